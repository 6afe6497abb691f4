"""`serve`: how long a save takes on a record of 100 deals, while twenty phones watch."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks import logs
from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND
from benchmarks.scoring import seconds_of

_ROUNDS, _WATCHERS = 21, 20
_EVERY = 0.6
"""Seconds between a phone's questions, as in `page.js`."""
_LINE = "all-pass 3 3 4"


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        served, added, game = Path(folder, "served.yaml"), Path(folder, "added.yaml"), logs.long_game(100)
        served.write_text(game)
        command, done = [TALLYHAND, "serve", str(served), "--port", "0"], Event()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"XDG_STATE_HOME": folder}
        ) as server:
            assert server.stdout
            scorer, watcher = (server.stdout.readline().split()[-1] for _ in range(2))
            phones = [Thread(target=_watch, args=(watcher, done, each / _WATCHERS)) for each in range(_WATCHERS)]
            try:
                for phone in phones:
                    phone.start()
                rounds = []
                for number in range(_ROUNDS):
                    added.write_text(game)
                    served.write_text(f"# {number}\n{game}")  # so that no page has been drawn before
                    time.sleep(2 * _EVERY)
                    adding = seconds_of([TALLYHAND, "add", str(added), _LINE])
                    rounds.append((_save(scorer), adding))
            finally:
                done.set()
                for phone in phones:
                    phone.join()
                server.terminate()
    saving, adding = map(median, zip(*rounds, strict=True))
    detail = f"{1000 * saving:.0f} ms against {1000 * adding:.0f} ms"
    yield Figure("a save with 20 watchers, against one add", saving / adding, at_most=1, detail=detail)


def _page(url: str, data: bytes | None = None) -> str:
    with build_opener(ProxyHandler({})).open(url, data) as response:
        return str(response.read().decode())


def _watch(link: str, done: Event, phase: float) -> None:
    seen = ""
    time.sleep(phase * _EVERY)
    while not done.wait(_EVERY):
        if (version := _page(f"{link}version")) != seen:
            seen, _ = version, _page(link)


def _save(link: str) -> float:
    """From the tap to the whole page that confirms it."""
    form = _page(f"{link}?{urlencode({'line': _LINE})}").partition('method="post"')[2].partition("</form>")[0]
    fields = [(name, unescape(value)) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form)]
    start = time.perf_counter()
    if "Saved." not in _page(link, urlencode(fields).encode()):
        raise RuntimeError("the deal was not saved")
    return time.perf_counter() - start

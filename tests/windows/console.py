"""The Windows command on Wine's console. This runs on Linux, which holds the other end; `run` sets it all up.

Wine's console keeps control codes as if they were text, so the tests look at what is sent, and not at a screen.
"""

import os
import pty
import re
import select
import termios
import time
from pathlib import Path

import pytest

from tests.records_by_hand import preference

PYTHON = Path(os.environ["WINEPREFIX"]).with_name("python")
CTRL_C, CTRL_D = "\x03", "\x04"


class Console:
    def __init__(self, folder, locale, program, *arguments):
        env = {key: value for key, value in os.environ.items() if not re.match("LANG|LC_|NO_COLOR", key)}
        env |= {"LC_CTYPE": f"{locale}.UTF-8", "LC_MESSAGES": f"{locale}.UTF-8", "TERM": "xterm"}
        self.process, self.keys = pty.fork()
        if not self.process:
            termios.tcsetwinsize(0, (200, 500))  # so that no text is broken by the end of a line
            os.chdir(folder)
            os.execvpe("wine", ["wine", PYTHON / program, *arguments], env)
        self.sent = b""

    def _read(self, deadline):
        assert select.select([self.keys], [], [], max(0, deadline - time.monotonic()))[0], self.sent
        self.sent += os.read(self.keys, 1 << 16)

    def until(self, text):
        deadline = time.monotonic() + 60
        while text.encode() not in self.sent:
            self._read(deadline)
        self.sent = self.sent.partition(text.encode())[2]

    def type(self, keys):
        """At the next prompt, which turns on bracketed paste once it reads keys."""
        self.until("\x1b[?2004h")
        self.press(keys)

    def press(self, keys):
        os.write(self.keys, keys.encode())

    def status(self):
        deadline = time.monotonic() + 60
        with pytest.raises(OSError, match="Errno 5"):  # noqa: PT012 (that is how a terminal ends)
            while True:
                self._read(deadline)
        assert b"Traceback" not in self.sent, self.sent
        return os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1])


@pytest.fixture
def console(tmp_path):
    opened = []

    def open_one(*arguments, locale="ru_RU", program="Scripts/tallyhand.exe"):
        opened.append(Console(tmp_path, locale, program, *arguments))
        return opened[-1]

    yield open_one
    for each in opened:
        os.close(each.keys)  # which hangs up on what still runs


@pytest.mark.parametrize(("locale", "word"), [("ru_RU", "Примеры"), ("it_IT", "Esempi")])
def test_a_console_follows_the_language_of_windows(console, locale, word):
    """Wine is told it by a variable that Windows does not have."""
    source = "import os; del os.environ['LC_MESSAGES']; from tallyhand.cli.main import main; main()"
    console("-c", source, "--help", locale=locale, program="python.exe").until(word)


def test_the_console_is_told_to_act_on_colours(console):
    source = """
import atexit, ctypes, msvcrt
from tallyhand.cli.main import main
def tell(mode=ctypes.c_ulong()):
    for number in (1, 2):
        ctypes.windll.kernel32.GetConsoleMode(msvcrt.get_osfhandle(number), ctypes.byref(mode))
        print("acts on codes:", bool(mode.value & 4))
atexit.register(tell)
main()
"""
    screen = console("-c", source, "score", "missing.yaml", program="python.exe")
    for text in ("\x1b[31m", "acts on codes: True", "acts on codes: True"):
        screen.until(text)


@pytest.mark.parametrize("locale", ["ru_RU", "it_IT"])
def test_keep_asks_completes_and_takes_any_name(console, tmp_path, locale):
    table = console("keep", "вечер.yaml", "--lang", "en", "--game", "scopone", locale=locale)
    for answer in ("Глеб, Niccolò", "", "", "", "", "3 2", "adjust Гл\t-1"):
        table.type(f"{answer}\r")
    table.type(CTRL_D)
    assert table.status() == 0
    text = (tmp_path / "вечер.yaml").read_text(encoding="utf-8")
    assert ("[Глеб, Niccolò]" in text, "Глеб: -1" in text) == (True, True)


def test_ctrl_c_drops_a_line_and_then_ends_keep(console, tmp_path):
    (tmp_path / "f.yaml").write_text(preference())
    table = console("keep", "f.yaml")
    table.type("Anna 7H #")
    table.until("#")
    table.press(CTRL_C)
    table.type(CTRL_C)
    assert (table.status(), (tmp_path / "f.yaml").read_text()) == (130, preference())


def test_play_shows_suits_and_keeps_the_game(console):
    table = console("play", "scopone", "--seed", "1", "--bots", "greedy", "--lang", "en")
    table.until("AppData\\Local\\tallyhand")
    table.until("Q♦")
    table.type("m1\r")
    table.type(CTRL_C)
    table.until('tallyhand play --resume "C:\\')
    assert table.status() == 130


def test_ctrl_c_ends_workers_quietly_and_leaves_no_draft(console, tmp_path):
    """Each worker's bot says when it is there, since a worker is not quiet until it has started."""
    (tmp_path / "bot.py").write_text(
        "import json, sys\n"
        "print('ready', file=sys.stderr, flush=True)\n"
        "for line in sys.stdin: print(json.dumps(json.loads(line)['legal'][0]), flush=True)"
    )
    bots = f'exec:"Z:{PYTHON}/python.exe" bot.py,greedy,greedy,greedy'
    flags = "--fixed-seats --show-stderr --deals 9999999 --jobs 2 --save games.yaml"
    run = console("simulate", "scopone", "--bots", bots, *flags.split())
    run.until("ready")
    run.until("ready")
    run.press(CTRL_C)
    assert (run.status(), [file.name for file in tmp_path.iterdir()]) == (130, ["bot.py"])


def test_ctrl_c_does_not_wait_for_a_busy_worker(console):
    source = """
import time
from tallyhand.play.parallel import ordered_map
try:
    for _ in ordered_map(time.sleep, [0, 600], jobs=2):
        print("busy")
except KeyboardInterrupt:
    print("ended")
"""
    run = console("-c", source, program="python.exe")
    run.until("busy")
    time.sleep(1)
    run.press(CTRL_C)
    run.until("ended")

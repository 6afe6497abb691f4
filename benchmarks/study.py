"""The manual's study of the conventions: its time and memory, and that memory does not grow with a study."""

import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND, run

_MANUAL = Path(__file__).parents[1] / "docs" / "conventions.md"
_CHEAP = "--bots", "simple", "--conventions", "greedy,predator"


def measure() -> Iterator[Figure]:
    few, many = (run(TALLYHAND, "compare", "--simulate", deals, *_CHEAP).megabytes for deals in (400, 4000))
    detail = f"{many:.0f} MB against {few:.0f}"
    yield Figure("memory of a study of 4,000 deals, against 400", many / few, at_most=1.2, detail=detail)
    [flags] = re.findall(r"^tallyhand (compare --simulate .*) --svg ", _MANUAL.read_text(encoding="utf-8"), re.M)
    study = run(TALLYHAND, *shlex.split(flags), "--format", "json")
    detail = (
        f"{json.loads(study.output)['games']} games, {study.cpu_seconds / 60:.1f} minutes of CPU; needs two idle cores"
    )
    yield Figure("the manual's study, minutes by the clock", study.seconds / 60, at_most=15, detail=detail)
    yield Figure("its largest process, MB", study.megabytes, at_most=300)

"""Problems as text, as JSON and as GitHub annotations."""

from typing import TextIO

from tallyhand.cli.output.page import Json
from tallyhand.cli.output.terminal import SEVERITIES, for_programs, inert, styled
from tallyhand.cli.output.text import width_of
from tallyhand.records.problems import Problem
from tallyhand.records.text.files import UNDECODABLE

_CONTEXT = 68
_JSON_KEYS = ("file", "line", "column", "severity", "code", "message", "record", "deal", "play", "id")


def as_text(problem: Problem, stream: TextIO) -> str:
    """One line; on a terminal also the source line, with a mark under the word."""
    colour = "red" if problem.severity == "error" else "yellow"
    place = styled(f"{inert(problem.file)}:{problem.line}:{problem.column}:", bold=True, stream=stream)
    severity = styled(inert(SEVERITIES[problem.severity]), colour, True, stream)
    line = f"{place} {severity}: {inert(problem.message)} [{problem.code}]"
    if not stream.isatty() or not any(problem.excerpt):
        return line
    before, word, after = (inert(part.replace("\t", " ").replace(UNDECODABLE, "?")) for part in problem.excerpt)
    word = word[:_CONTEXT]
    room = _CONTEXT - len(word)
    kept = max(room - len(after), room * 2 // 3)
    before = before if len(before) <= kept else "..." + before[len(before) - max(kept - 3, 0) :]
    room = max(room - len(before), 3)
    after = after if len(after) <= room else after[: room - 3] + "..."
    mark = " " * width_of(before) + styled("^" * max(1, width_of(word)), colour, True, stream)
    return f"{line}\n{problem.line:>6} | {before}{word}{after}\n{'':>6} | {mark}"


def as_json(problem: Problem) -> Json:
    return {name: getattr(problem, name) for name in _JSON_KEYS}


def as_annotation(problem: Problem) -> str:
    file = _escaped(problem.file).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={problem.line},col={problem.column},title={problem.code}"
    return f"::{problem.severity} {place}::{_escaped(problem.message)} [{problem.code}]"


def as_bare_annotation(message: str) -> str:
    return f"::error::{_escaped(message)}"


def _escaped(text: str) -> str:
    return inert(for_programs(text).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))

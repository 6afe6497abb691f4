"""What someone at the table is told: the effect of a line, or why it was refused."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import cast

import click

from tallyhand.cli.ending import Status, silence
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Lines, Table
from tallyhand.cli.output.problem_lines import as_text
from tallyhand.cli.output.text import text_lines, width_of, wrapped
from tallyhand.cli.pages.figures import decimal, signed
from tallyhand.cli.pages.titles import rules_line
from tallyhand.library.keeping import Done, RecordRefusedError
from tallyhand.library.language import ENGLISH
from tallyhand.library.saving import KeptFileError
from tallyhand.library.sources import Origin
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.words import AmbiguousError, IncompleteError, LineError, plain
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.text.files import lines_in
from tallyhand.records.verdict import Score, is_preference
from tallyhand.rules.wording import Term, cause_of, joined, msg, sentence

ROWS = 22
"""Of a screen of 24, beside the line that was typed and the next prompt."""


def at_a_terminal() -> bool:
    """Whether there is someone to ask."""
    return sys.stdin is not None and terminal.is_terminal(sys.stdin) and terminal.is_terminal(sys.stdout)


def piped_lines(encoding: str | None = None) -> Iterator[str]:
    if sys.stdin is not None:
        yield from lines_in(sys.stdin.buffer, encoding)


def say(text: str) -> None:
    terminal.out(terminal.printable(text))


def show_blocks(blocks: Iterable[Block]) -> None:
    for line in text_lines(blocks):
        terminal.out(line or "")


def help_table(rows: Sequence[Sequence[str]]) -> Table:
    return Table((msg("Line"), msg("Meaning")), rows, "ww", obvious=True)


def in_the_language(typed: str, words: Mapping[str, str], terms: Iterable[str]) -> dict[str, str]:
    """The terms as they are shown. Other spellings are offered only if none of those fits."""
    if terminal.language is ENGLISH:
        return dict(words)
    shown = (terminal.language(Term(term)) for term in terms)
    return {word: word for word in shown if fits(word, typed)} or dict(words)


def fits(word: str, typed: str) -> bool:
    return plain(word).startswith(plain(typed))


def terms_line(score: Score) -> str:
    if not is_preference(score):
        return sentence([rules_line(score.rules)])
    rounding = msg("payments rounded to {unit}", unit=decimal(score.rounding)) if score.rounding else ""
    return sentence([rules_line(score.rules, score.stake, score.currency), rounding])


def mismatches(kept: Kept) -> list[str]:
    """In a record that can go on, any error is an `expect` that differs."""
    return [problem.message for problem in kept.verdict.problems if problem.severity == "error"]


def running_blocks(score: Score, place: int | None, brief: bool = False) -> list[Block]:
    """What the deal or entry at this place wrote, if one is given, and how the game stands."""
    if isinstance(score, ScoponeScore):  # `add` does not pay for the other game's pages
        from tallyhand.cli.pages.scopone.score import ScoponeSheet

        page = ScoponeSheet(score, Origin("", 1))
        return [*([] if place is None else [page.entry_table(score.entries[place])]), *page.ending()]
    from tallyhand.cli.pages.preference.score import running_page

    return list(running_page(score, place, brief))


def show_done(done: Done, told: Collection[str] = ()) -> None:
    """The sheet is left out if it reads as before, and so are the warnings that were `told` already."""
    before, score, place = done.before.verdict.score, done.step.kept.score, done.step.place
    said, running = list(effects(done)), running_blocks(score, place)
    if said and before and running == running_blocks(before, None):
        running = []
    notes = [warning for warning in done.warnings if warning not in told]
    if place is not None or done.command == "set":
        notes += [note for note in score.notes if not before or note not in before.notes]
    lines = [line for line in text_lines([*said, *running]) if line is not None]
    if running and len(lines) + 2 * len(notes) > ROWS:
        lines = [line for line in text_lines([*said, *running_blocks(score, place, brief=True)]) if line]
    terminal.out("\n".join(lines))
    for note in notes:
        terminal.note(note)


def effects(done: Done) -> Iterator[Block]:
    before, (kept, _, dropped, others) = done.before.verdict.score, done.step
    if dropped:
        first, *rest = (line.strip() for line in dropped.splitlines())
        yield Lines([msg("Taken out: {text}", text=first), *rest])
    elif done.taken_back:
        yield Lines([msg("Taken back: {line}", line=done.taken_back)])
    if others:
        yield Lines(others)
    if before and (terms := terms_line(kept.score)) != terms_line(before):
        yield Lines([terms])
    if before and done.command in ("set", "dealer"):
        yield before_and_now(before, kept.score)


def before_and_now(before: Score, now: Score) -> Block:
    """What a change of the rules or of a dealer does to the figures so far."""
    if is_preference(before) and is_preference(now):
        change = [new - old for new, old in zip(now.balances, before.balances, strict=True)]
        names, columns = now.players, [signed(before.balances), signed(now.balances)]
    else:
        points = [cast(ScoponeScore, each).points for each in (before, now)]
        change = [new - old for old, new in zip(*points, strict=True)]
        names = cast(ScoponeScore, now).side_names
        columns = [[*map(str, each)] for each in points]
    if not any(change):
        return Lines([msg("No figure so far changes.")])
    rows = list(zip(names, *columns, signed(change), strict=True))
    return Table(("", msg("Before"), msg("Now"), msg("Change")), rows, "wrrr")


@contextmanager
def whatever_the_output() -> Iterator[None]:
    """For what is said of a change that is on disk. The status must tell that it is, or a script would repeat it."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        silence(sys.stdout)
        cause = cause_of(error)
        try:
            terminal.complain(msg("the record is kept, but the output cannot be written: {cause}", cause=cause))
        except OSError:
            silence(sys.stderr)


@contextmanager
def failures_told(line: str = "") -> Iterator[None]:
    """They end the command, each with its status."""
    try:
        yield
    except KeptFileError as error:
        terminal.complain(str(error))
        click.get_current_context().exit(Status.USAGE)
    except (LineError, RecordRefusedError) as error:
        show_refusal(error, line)
        click.get_current_context().exit(Status.RECORD_ERROR)


def show_refusal(error: LineError | RecordRefusedError, line: str, number: int = 0) -> None:
    """The `number` is that of the line among many."""
    cause = error.message
    if isinstance(error, IncompleteError):
        cause = msg("the line is incomplete. {question}", question=cause)
    if number:
        cause = msg("line {line}: {cause}", line=number, cause=cause)
    if isinstance(error, RecordRefusedError):
        for problem in error.problems:
            terminal.err(as_text(problem, sys.stderr))
        complain_wrapped(cause)
        return
    complain_wrapped(cause if sys.stderr.isatty() else joined(" ", [cause, f"[{error.code}]"]))
    if isinstance(error, AmbiguousError):
        return
    start = min(error.start, len(line))
    before, word = terminal.inert(line[max(0, start - 60) : start]), terminal.inert(line[start:].partition(" ")[0][:16])
    terminal.err(f"  {before}{terminal.inert(line[start : start + 76 - len(before)])}")
    terminal.err("  " + " " * width_of(before) + terminal.styled("^" * max(1, width_of(word)), "red", True, sys.stderr))


def complain_wrapped(text: str) -> None:
    indent = " " * len(f"{terminal.inert(terminal.SEVERITIES['error'])}: ")
    first, *others = wrapped(terminal.inert(text), terminal.width() - len(indent)) if sys.stderr.isatty() else [text]
    terminal.complain(first)
    for line in others:
        terminal.err(indent + line)

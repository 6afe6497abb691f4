"""What the keeper of a score is told: the effect of a line, or why it was refused."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn, cast

import click

from tallyhand.cli.ending import Status, silence
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Json, Lines, Table
from tallyhand.cli.output.printer import json_text
from tallyhand.cli.output.text import text_lines, width_of, wrapped
from tallyhand.cli.table.keeper import Done, Keeper, KeptFileError, RecordRefusedError
from tallyhand.library.sources import Origin
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.words import AmbiguousError, IncompleteError, LineError
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score, is_preference

_ROWS = 22
"""Of a screen of 24, beside the line that was typed and the next prompt."""


def at_a_terminal() -> bool:
    """Whether there is someone to ask."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def whatever_the_output() -> Iterator[None]:
    """For what is said of a change that is on disk. The status must tell that it is, or a script would repeat it."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        silence(sys.stdout)
        try:
            terminal.complain(f"the record is kept, but the output cannot be written: {error.strerror or error}")
        except OSError:
            silence(sys.stderr)


def show_state(kept: Kept) -> None:
    show_blocks(running_blocks(kept.score, None, brief=False))


def note_mismatches(kept: Kept) -> None:
    """In a record that can go on, any error is an `expect` that differs."""
    for problem in kept.verdict.problems:
        if problem.severity == "error":
            terminal.note(problem.message)


def terms_line(score: Score) -> str:
    from tallyhand.cli.pages.figures import decimal
    from tallyhand.cli.pages.titles import rules_line

    if not is_preference(score):
        return f"{rules_line(score.rules)}."
    rounding = f"; payments rounded to {decimal(score.rounding)}" if score.rounding else ""
    return f"{rules_line(score.rules, score.stake, score.currency)}{rounding}."


def show_done(done: Done) -> None:
    kept, place, dropped, effects = done.step
    said: list[Block] = [Lines([f"Taken back: {done.taken_back}"])] if done.taken_back else []
    if dropped:
        lines = [line.strip() for line in dropped.splitlines()]
        said = [Lines([f"Taken out: {lines[0]}", *lines[1:]])]
    said += [Lines(effects)] if effects else []
    if done.before and (terms := terms_line(kept.score)) != terms_line(done.before):
        said.append(Lines([terms]))
    if done.command in ("set", "dealer") and done.before:
        said.append(_before_and_now(done.before, kept.score))
    notes = [each.message for each in done.warnings]
    if place is not None or done.command == "set":
        told = done.before.notes if done.before else []
        notes += [note for note in kept.score.notes if note not in told]
    blocks = [*said, *running_blocks(kept.score, place, brief=False)]
    lines = [line for line in text_lines(blocks) if line is not None]
    if len(lines) + 2 * len(notes) > _ROWS:
        lines = [line for line in text_lines([*said, *running_blocks(kept.score, place, brief=True)]) if line]
    terminal.out("\n".join(lines))
    for note in notes:
        terminal.note(note)
    sys.stdout.flush()


def _before_and_now(before: Score, now: Score) -> Block:
    """What a change of the rules or of a dealer does to the figures so far."""
    from tallyhand.cli.pages.figures import signed

    if is_preference(before) and is_preference(now):
        change = [new - old for new, old in zip(now.balances, before.balances, strict=True)]
        names, columns = now.players, [signed(before.balances), signed(now.balances), signed(change)]
    else:
        points = [cast(ScoponeScore, each).points for each in (before, now)]
        names = tuple(map(" & ".join, cast(ScoponeScore, now).sides))
        change = [new - old for old, new in zip(*points, strict=True)]
        columns = [*(list(map(str, each)) for each in points), signed(change)]
    table = Table(("", "Before", "Now", "Change"), list(zip(names, *columns, strict=True)), "wrrr")
    return table if any(change) else Lines(["No figure so far changes."])


def show_refusal(error: LineError | RecordRefusedError, line: str, where: str = "") -> None:
    """`where` names the line among many."""
    if isinstance(error, RecordRefusedError):
        from tallyhand.cli.output.problem_lines import as_text

        for problem in error.problems:
            terminal.err(as_text(problem, sys.stderr))
        complain_wrapped(where + error.message)
        return
    cause = f"the line is incomplete. {error.message}" if isinstance(error, IncompleteError) else error.message
    complain_wrapped(f"{where}{cause}" + ("" if sys.stderr.isatty() else f" [{error.code}]"))
    if isinstance(error, AmbiguousError):
        return
    start = min(error.start, len(line))
    before, word = terminal.inert(line[max(0, start - 60) : start]), terminal.inert(line[start:].partition(" ")[0][:16])
    terminal.err(f"  {before}{terminal.inert(line[start : start + 76 - len(before)])}")
    terminal.err("  " + " " * width_of(before) + terminal.styled("^" * max(1, width_of(word)), "red", True, sys.stderr))


def complain_wrapped(text: str) -> None:
    first, *others = wrapped(text, terminal.width() - len("error: ")) if sys.stderr.isatty() else [text]
    terminal.complain(first)
    for line in others:
        terminal.err(f"       {terminal.inert(line)}")


def running_blocks(score: Score, place: int | None, brief: bool) -> list[Block]:
    """What the deal or entry at this place wrote, if one is given, and how the game stands."""
    if isinstance(score, ScoponeScore):
        from tallyhand.cli.pages.scopone.score import ScoponeSheet

        page = ScoponeSheet(score, Origin("", 1))
        return [*([] if place is None else [page.entry_table(score.entries[place])]), *page.ending()]
    from tallyhand.cli.pages.preference.score import running_page

    return list(running_page(score, place, brief))


def show_blocks(blocks: Iterable[Block]) -> None:
    for line in text_lines(blocks):
        terminal.out(line or "")


# MERGED `add` and `undo`: one change, and the end of the process.

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json"], case_sensitive=False),
    default="table",
    help="How to print.",
)


def take_step(file: str, line: str, output_format: str, encoding: str | None) -> NoReturn:
    status, in_json = Status.FINE, output_format == "json"
    try:
        done = Keeper(file, encoding).do(line)
        with whatever_the_output():
            if in_json:
                terminal.out(json_text(_done_json(done)))
            else:
                show_done(done)
    except KeptFileError as error:
        status = Status.USAGE
        terminal.complain(error.message)
    except (LineError, RecordRefusedError) as error:
        status = Status.RECORD_ERROR
        if in_json:
            terminal.out(json_text(_refusal_json(error)))
        else:
            show_refusal(error, line)
    click.get_current_context().exit(status)


def _done_json(done: Done) -> Json:
    from tallyhand.cli.commands.score import score_page

    kept = done.step.kept
    page = score_page(kept.score, Origin(kept.file, 1), last=True)
    return {
        "accepted": True,
        **page.json(),
        "taken_out": done.step.dropped or None,
        "effects": done.step.effects,
        "warnings": [each.message for each in done.warnings],
    }


def _refusal_json(error: LineError | RecordRefusedError) -> Json:
    from tallyhand.cli.output.problem_lines import as_json

    return {
        "accepted": False,
        "message": error.message,
        "code": error.code if isinstance(error, LineError) else "contradiction",
        "column": error.start + 1 if isinstance(error, LineError) else None,
        "question": error.message if isinstance(error, IncompleteError) else None,
        "readings": error.readings if isinstance(error, AmbiguousError) else [],
        "problems": [] if isinstance(error, LineError) else list(map(as_json, error.problems)),
    }

"""What `keep` does with a line, at a prompt or from a pipe."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from tallyhand.cli.keeping.help_lines import help_page
from tallyhand.cli.keeping.keeper import SHOWING, Keeper, RecordRefusedError, bare_line, command_of
from tallyhand.cli.keeping.kept_file import KeptFileError
from tallyhand.cli.keeping.showing import (
    note_mismatches,
    show_blocks,
    show_done,
    show_refusal,
    show_state,
    terms_line,
    whatever_the_output,
)
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Lines
from tallyhand.cli.output.whole_file import check_writable, whole_file
from tallyhand.cli.pages.preference.payments import settlement_page
from tallyhand.cli.score import score_page
from tallyhand.cli.status import Status
from tallyhand.library.origin import Origin
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.errors import LineError
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score, is_preference
from tallyhand.rules.wording import count


class Evening:
    def __init__(self, keeper: Keeper, svg: str | None, force: bool) -> None:
        self.keeper, self.svg = keeper, svg
        if svg is not None:
            if os.path.realpath(svg) == os.path.realpath(keeper.file):
                raise click.UsageError(f"{svg} is the record itself; name another file to write")
            check_writable(svg, force or (os.path.lexists(keeper.file) and _is_a_drawing(svg)))

    def open(self) -> Kept:
        """Show where the game stands. Raises RecordRefusedError if the record has errors."""
        kept = self._sound()
        score = kept.score
        show_blocks([Lines([f"{kept.file}, with {count(len(score.deals), 'deal')}: {terms_line(score)}"])])
        terminal.out()
        show_state(kept)
        note_mismatches(kept)
        sys.stdout.flush()
        self._draw(score)
        return kept

    def take(self, line: str) -> bool:
        """False for `quit`. Raises LineError, RecordRefusedError or KeptFileError, and then nothing has changed."""
        command, rest = command_of(line)
        if not line.strip() or line.lstrip().startswith("#"):
            return True
        if command not in SHOWING or line[rest:]:
            done = self.keeper.do(line)
            with whatever_the_output():
                show_done(done)
                self._draw(done.step.kept.score)
        elif command != "quit":
            score = self._sound().score
            with whatever_the_output():
                self._show(command, score)
        return command != "quit" or bool(line[rest:])

    def keep_from(self, lines: Iterable[str]) -> Status:
        """It stops at a refused line, since those after it were meant for a record that has it."""
        number, line = 0, ""
        try:
            self.open()
            for line in map(bare_line, lines):
                number += 1
                if line.strip():
                    with whatever_the_output():
                        terminal.out()
                if not self.take(line):
                    break
        except (LineError, RecordRefusedError) as error:
            show_refusal(error, line, f"line {number}: " if number else "")
            if number:
                terminal.note(f"nothing from line {number} on is written")
            return Status.RECORD_ERROR
        except KeptFileError as error:
            raise KeptFileError(f"line {number}: {error.message}" if number else error.message) from None
        return Status.FINE

    def _sound(self) -> Kept:
        kept = self.keeper.read()
        if kept.errors:
            raise RecordRefusedError(f"{kept.file} has errors; mend them first", kept.errors)
        return kept

    def _show(self, command: str, score: Score) -> None:
        origin = Origin(self.keeper.file, 1)
        if command == "help":
            show_blocks(help_page(score))
        elif command == "sheet":
            from tallyhand.cli.pages.deal_list import deal_list

            show_blocks([*([deal_list(score)] if score.deals else []), *score_page(score, origin).ending()])
        elif command == "settle":
            show_blocks(
                settlement_page(score, in_steps=True) if is_preference(score) else score_page(score, origin).ending()
            )
        elif isinstance(score, ScoponeScore):
            raise LineError("whist conventions belong to Preference")
        else:
            from tallyhand.cli.pages.preference.side_by_side import ComparisonPage
            from tallyhand.records.preference.comparison import Comparison

            show_blocks([ComparisonPage(Comparison.of(score), origin).balance_table()])

    def _draw(self, score: Score) -> None:
        """The deal is on record already, so a drawing that fails does not end the evening."""
        if self.svg is None:
            return
        from tallyhand.cli.drawing.record_drawing import drawing

        try:
            with whole_file(self.svg, force=True) as file:
                file.write(drawing(score))
        except OSError as error:
            terminal.complain(f"cannot draw {self.svg}: {error.strerror or error}")


def _is_a_drawing(name: str) -> bool:
    """One of ours, as an evening that is taken up again finds it."""
    from tallyhand.cli.drawing.canvas import PAPER

    path = Path(name)
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f'fill="{PAPER}"/>'.encode() in file.read(4096)

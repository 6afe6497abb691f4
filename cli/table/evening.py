"""What `keep` does with a line, at a prompt or from a pipe."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from tallyhand.cli.commands.score import score_page
from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Lines, Table
from tallyhand.cli.output.whole_file import check_writable, whole_file
from tallyhand.cli.pages.preference.score import settlement_page
from tallyhand.cli.table.keeper import (
    COMMANDS,
    SHOWING,
    Keeper,
    KeptFileError,
    RecordRefusedError,
    bare_line,
    command_of,
)
from tallyhand.cli.table.line_editor import LineEditor
from tallyhand.cli.table.showing import (
    note_mismatches,
    show_blocks,
    show_done,
    show_refusal,
    show_state,
    terms_line,
    whatever_the_output,
)
from tallyhand.library.sources import Origin
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.words import AmbiguousError, IncompleteError, LineError
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score, is_preference
from tallyhand.rules.preference.contracts import BIDS
from tallyhand.rules.preference.result import Part
from tallyhand.rules.wording import count

# MERGED The forms of a line, with the names of those who play.

_PREFERENCE = (
    ("{0} 6H 5 {1}", "declarer, contract, tricks (or -1, +1, =), whister"),
    ("{0} 7S {1} 2 {2} 1", "each whister with their tricks"),
    ("{0} 8NT pass", "nobody whisted; or half, or conceded"),
    ("{0} misere 0", "the declarer's tricks"),
    ("all-pass 3 3 4", "tricks from the dealer's left on, or by name"),
    ("... blind talon AS KS", "any other key of a deal, by its name"),
    ("joins Name, leaves {1}", "a change of players"),
    ("hill {2} +4", "an agreed adjustment; or pool, or whists A B"),
    ("target 20, stake 0.5 RUB", "the pool, and money a whist; also rounding 1"),
    ("set convention predator", "change a rule, and see what it does"),
    ("settle", "who pays whom, step by step"),
)
_SCOPONE = (
    ("3 2", "the points, those of {0}'s side first"),
    ("cards 22 diamonds 6 ...", "the counts of {0}'s side; the rest is asked for"),
    ("pile 7S 7H AD ...", "the cards that {0}'s side took"),
    ("... sweeps 1 0", "with counts or a pile"),
    ("adjust {1} -1", "agreed points"),
    ("target 21, set napola yes", "the points that win; any other rule"),
)
_COMMANDS = (
    ("undo", "take the last line back"),
    ("fix 3 ..., remove 3", "correct an earlier deal, or take it out"),
    ("insert 3 ..., dealer 3 {1}", "put in a forgotten deal; say who dealt one"),
    ("rename {1} Name", "correct a name"),
    ("sheet", "the deals by number, and the score"),
    ("compare", "the balances under each whist convention"),
    ("quit", "everything is saved already"),
)


def help_page(score: Score) -> Iterator[Block]:
    if isinstance(score, ScoponeScore):
        names, forms = score.players, [*_SCOPONE, *(row for row in _COMMANDS if row[0] != "compare")]
        words = "Italian words work too: 3 a 2, carte, denari, scope, pari."
    else:
        seating = score.game.course.seating
        names, forms = tuple(seating.names[seat] for seat in seating.active), [*_PREFERENCE, *_COMMANDS]
        words = "Russian works too: 6ч без одной, вист, пас, расп, роспись."
    yield Table(("Line", "Meaning"), [[cell.format(*names) for cell in row] for row in forms], "ww", obvious=True)
    yield Lines(["The start of a name is enough, and Tab completes.", words])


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
            from tallyhand.cli.pages.preference.compare import ComparisonPage
            from tallyhand.records.preference.comparison import Comparison

            show_blocks([ComparisonPage(Comparison.of(score), origin).balance_table()])

    def _draw(self, score: Score) -> None:
        """The deal is on record already, so a drawing that fails does not end the evening."""
        if self.svg is None:
            return
        from tallyhand.cli.drawing.record import drawing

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


# MERGED `keep` on a terminal: questions, completion and a history.


def keep_at_the_prompt(evening: Evening) -> Status:
    try:
        kept = evening.open()
    except RecordRefusedError as error:
        show_refusal(error, "")
        return Status.RECORD_ERROR
    terminal.out(terminal.printable(f"Type a line for each deal, such as '{_example(kept)}', or 'help'."))
    with suppress(EOFError):
        _Prompt(evening, kept).run()
    terminal.out(terminal.printable(f"It is all in {kept.file}."))
    return Status.FINE


class _Prompt:
    def __init__(self, evening: Evening, kept: Kept) -> None:
        self.evening, self.kept = evening, kept
        self.lines, self.answers = LineEditor(self._words, ends=True), LineEditor(self._words, ends=False)
        self.asked: set[str] = set()

    def run(self) -> None:
        draft, cursor = "", 0
        while True:
            line = self._ask_for_terms() or self.lines.typed(f"deal {len(self.kept.score.deals) + 1}> ", draft, cursor)
            draft, cursor = "", 0
            while line:
                try:
                    if not self.evening.take(line):
                        return
                    line = ""
                except IncompleteError as question:
                    answer = self._answer(question.message)
                    line = question.answered(line, answer) if answer else ""
                    if not line:
                        terminal.out("Nothing is written.")
                except AmbiguousError as error:
                    line = self._chosen(error, line)
                except (LineError, RecordRefusedError) as error:
                    show_refusal(error, line)
                    line, draft, cursor = (
                        "",
                        line,
                        _end_of_word(line, error.start) if isinstance(error, LineError) else len(line),
                    )
                except KeptFileError as error:
                    terminal.complain(error.message)
                    line, draft, cursor = "", line, len(line)
            if (known := self.evening.keeper.known) and not known.errors:
                self.kept = known

    def _ask_for_terms(self) -> str:
        """The line that sets the target or the stake, once, when the first half of a game of 1971 is over."""
        score = self.kept.score
        if isinstance(score, ScoponeScore) or not score.game.course.whole or score.game.course.part is Part.FIRST_HALF:
            return ""
        for key, value in (("stake", score.stake), ("target", score.rules.target)):
            if value is None and key not in self.asked:
                self.asked.add(key)
                if answer := self._answer(f"What is the {key}? (Enter for none)"):
                    return f"{key} {answer}"
        return ""

    def _chosen(self, error: AmbiguousError, line: str) -> str:
        """The line with the reading that the scorer picks. Anything else that they type stands in its place."""
        labels = {f"{letter}{number}": each for number, each in enumerate(error.readings, 1) for letter in "mм"}
        listed = [f"m{number}) {each}" for number, each in enumerate(error.readings, 1)]
        show_blocks([Lines(["This line can be read in more than one way:", *listed])])
        while (answer := self._answer("Which is meant? (Enter for none)")).isdecimal():
            terminal.out(f"Type its label, from m1 to m{len(listed)}.")
        if not answer:
            terminal.out("Nothing is written.")
        return answer and line[: error.start] + labels.get(answer.lower(), answer)

    def _answer(self, question: str) -> str:
        return (self.answers.typed(f"{terminal.inert(question)} ") or "").strip()

    def _words(self, typed: str, is_first: bool) -> dict[str, str]:
        """The start of a name is completed as that name."""
        score = self.kept.score
        if isinstance(score, ScoponeScore):
            words = {name: name for name in score.players}
        else:
            names = [score.players[seat] for seat in score.sheet.table]
            words = {word: word for word in (*names, *(map(str, BIDS) if typed else ()))}
        if typed and not any(folded(name).startswith(folded(typed)) for name in words):
            words |= (COMMANDS if is_first else {}) | self.kept.entering().grammar.known.spellings
        return words


def _example(kept: Kept) -> str:
    score = kept.score
    if isinstance(score, ScoponeScore):
        return "3 2"
    course = score.game.course
    first, second, _ = (course.names[seat] for seat in course.seating.active)
    return {Part.FIRST_HALF: "7H 7", Part.HALF_TIME: "3 3 4"}.get(course.part, f"{first} 7H 7 {second}")


def _end_of_word(line: str, start: int) -> int:
    end = line.find(" ", start)
    return len(line) if end < 0 else end

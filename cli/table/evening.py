"""What `keep` does with a line, at a prompt or from a pipe."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from tallyhand.cli.drawing.canvas import PAPER
from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.output.files import check_writable, whole_file
from tallyhand.cli.output.page import Block, Lines
from tallyhand.cli.pages.deal_list import deal_list
from tallyhand.cli.pages.drawing import drawing
from tallyhand.cli.pages.preference.compare import ComparisonPage
from tallyhand.cli.pages.preference.settlement import settlement_page
from tallyhand.cli.pages.score import score_page
from tallyhand.cli.table import showing
from tallyhand.library.keeping import SHOWING, Keeper, RecordRefusedError, command_of
from tallyhand.library.saving import KeptFileError
from tallyhand.library.sources import Origin
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.words import LineError
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.terms import in_notation
from tallyhand.records.text.files import UNDECODABLE
from tallyhand.records.text.folders import identity_of
from tallyhand.records.text.slips import NOT_TEXT
from tallyhand.records.verdict import Score, is_preference
from tallyhand.rules.scopone.deck import STANDARD
from tallyhand.rules.wording import Term, cause_of, msg, msg_in, plural

_NAME = msg_in("name", "Name")


class Evening:
    def __init__(self, keeper: Keeper, svg: str | None, force: bool) -> None:
        self.keeper, self._svg = keeper, svg
        self._mismatches: list[str] = []
        """They are told once, and again only if they change."""
        if svg is not None:
            self._refuse_one_file()
            check_writable(svg, force or (os.path.lexists(keeper.file) and _is_a_drawing(Path(svg))))

    def _refuse_one_file(self) -> None:
        if self._svg is not None and identity_of(self._svg) == identity_of(self.keeper.file):
            raise click.UsageError(msg("{file} is the record itself; name another file to write", file=self._svg))

    def open(self) -> Kept:
        """Show where the game stands. Raises RecordRefusedError if the record has errors."""
        self._refuse_one_file()  # only now that a new record exists can the file system say which names are its own
        kept = self.keeper.read_sound()
        deals, terms = plural("{n} deal", "{n} deals", len(kept.score.deals)), showing.terms_line(kept.score)
        title = msg("{file}, with {deals}: {terms}", file=kept.file, deals=deals, terms=terms)
        showing.show_blocks([Lines([title]), *showing.running_blocks(kept.score, None)])
        for mismatch in showing.mismatches(kept):
            terminal.note(mismatch)
        self._shown(kept)
        return kept

    def take(self, line: str) -> bool:
        """False for `quit`. Raises LineError, RecordRefusedError or KeptFileError, and then nothing has changed."""
        command, rest = command_of(line)
        if not line.strip() or line.lstrip().startswith("#"):
            return True
        if UNDECODABLE in line:
            raise LineError(NOT_TEXT, line.index(UNDECODABLE), "bad-encoding")
        if command not in SHOWING or line[rest:]:
            done = self.keeper.do(line)
            with showing.whatever_the_output():
                showing.show_done(done, told=self._mismatches)
                self._shown(done.step.kept)
        elif command == "quit":
            return False
        else:
            blocks = answer_to(command, self.keeper.read_sound().score)
            with showing.whatever_the_output():
                showing.show_blocks(blocks)
        return True

    def keep_from(self, lines: Iterable[str]) -> None:
        """It stops at a refused line, since those after it were meant for a record that has it."""
        self.open()
        for number, line in enumerate(lines, 1):
            if line.strip():
                with showing.whatever_the_output():
                    terminal.out()
            try:
                if not self.take(line):
                    return
            except (LineError, RecordRefusedError) as error:
                showing.show_refusal(error, line, number)
                terminal.note(msg("nothing from line {line} on is written", line=number))
                click.get_current_context().exit(Status.RECORD_ERROR)
            except KeptFileError as error:
                raise KeptFileError(msg("line {line}: {cause}", line=number, cause=str(error))) from None

    def _shown(self, kept: Kept) -> None:
        """The deal is on record already, so a drawing that fails does not end the evening."""
        self._mismatches = showing.mismatches(kept)
        sys.stdout.flush()
        if self._svg is not None:
            try:
                with whole_file(self._svg, force=True) as file:
                    file.write(drawing(kept.score))
            except OSError as error:
                terminal.complain(msg("cannot draw {file}: {cause}", file=self._svg, cause=cause_of(error)))


def _is_a_drawing(path: Path) -> bool:
    """One of ours, as an evening that is taken up again finds it."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f'fill="{PAPER}"/>'.encode() in file.read(4096)


def answer_to(command: str, score: Score) -> Iterable[Block]:
    origin = Origin(score.form.reader.record.file, 1)
    if command == "help":
        return _help(score)
    if command == "sheet":
        return [*([deal_list(score)] if score.deals else []), *score_page(score, origin).ending()]
    if command == "settle":
        return settlement_page(score, in_steps=True) if is_preference(score) else score_page(score, origin).ending()
    if is_preference(score):
        return [ComparisonPage(Comparison.of(score), origin).balance_table()]
    raise LineError(msg("whist conventions belong to Preference"))


def _help(score: Score) -> Iterator[Block]:
    """The forms of a line, with the names of those who play."""
    if isinstance(score, ScoponeScore):
        first, second, *_ = score.players
        pile = in_notation("pile {} {} {} ...", *(score.notation[STANDARD.index(card)] for card in ("7S", "7H", "AD")))
        forms = [
            ("3 2", msg("the points, those of {name}'s side first", name=first)),
            (Term("cards 22 diamonds 6 ..."), msg("the counts of {name}'s side; the rest is asked for", name=first)),
            (pile, msg("the cards that {name}'s side took", name=first)),
            (Term("... sweeps 1 0"), msg("with counts or a pile")),
            (in_notation("adjust {} -1", second), msg("agreed points")),
            (Term("target 21, set napola yes"), msg("the points that win; any other rule")),
        ]
        words = msg("Italian words work too: 3 a 2, carte, denari, scope, pari.")
    else:
        seating = score.game.course.seating
        first, second, third = (seating.names[seat] for seat in seating.active)
        forms = [
            (in_notation("{} 6H 5 {}", first, second), msg("declarer, contract, tricks (or -1, +1, =), whister")),
            (in_notation("{} 7S {} 2 {} 1", first, second, third), msg("each whister with their tricks")),
            (in_notation("{} 8NT pass", first), msg("nobody whisted; or half, or conceded")),
            (in_notation("{} misere 0", first), msg("the declarer's tricks")),
            (Term("all-pass 3 3 4"), msg("tricks from the dealer's left on, or by name")),
            (Term("... talon AS KS blind"), msg("any other key of a deal, by its name")),
            (in_notation("joins {}, leaves {}", _NAME, second), msg("a change of players")),
            (in_notation("hill {} +4", third), msg("an agreed adjustment; or pool, or whists A B")),
            (
                in_notation("target 20, stake {}", msg_in("line", "0.5 RUB")),
                msg("the pool, and money a whist; also rounding 1"),
            ),
            (Term("set convention predator"), msg("change a rule, and see what it does")),
            (Term("settle"), msg("who pays whom, step by step")),
        ]
        words = msg("Russian works too: 6ч без одной, вист, пас, расп, роспись.")
    commands = [
        (Term("undo"), msg("take the last line back")),
        (Term("fix 3 ..., remove 3"), msg("correct an earlier deal, or take it out")),
        (in_notation("insert 3 ..., dealer 3 {}", second), msg("put in a forgotten deal; say who dealt one")),
        (in_notation("rename {} {}", second, _NAME), msg("correct a name")),
        (Term("sheet"), msg("the deals by number, and the score")),
        *([(Term("compare"), msg("the balances under each whist convention"))] if is_preference(score) else []),
        (Term("quit"), msg("everything is saved already")),
    ]
    yield showing.help_table([*forms, *commands])
    yield Lines([msg("The start of a name is enough, and Tab completes."), words])

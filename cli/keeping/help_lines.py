"""The forms of a line, with the names of those who play."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Lines, Table
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score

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

"""The points of a deal, from what each side took."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.deck import DIAMONDS, REBELLO, SETTEBELLO
from tallyhand.rules.scopone.primiera import Primieras, best_cards, possible_primieras, total_of
from tallyhand.rules.scopone.switches import Rules

Pair: TypeAlias = tuple[int, int]


class Haul(NamedTuple):
    """What one side took. Counts made at the table may leave some of it unknown, which is None."""

    sweeps: int
    cards: int
    diamonds: int
    settebello: bool
    primiera: int | None = None
    primiera_cards: tuple[Card, ...] | None = None
    primiera_won: bool | None = None
    napola: int | None = None
    rebello: bool | None = None


Hauls: TypeAlias = tuple[Haul, Haul]


class Score(NamedTuple):
    hauls: Hauls
    awards: dict[str, Pair]
    """Each kind of point, and how many of it each side got."""
    points: Pair


def haul_of(pile: Cards, sweeps: int) -> Haul:
    best = best_cards(pile)
    return Haul(
        sweeps,
        cards=pile.bit_count(),
        diamonds=(pile & DIAMONDS).bit_count(),
        settebello=bool(pile >> SETTEBELLO & 1),
        primiera=total_of(best),
        primiera_cards=best,
        napola=napola_of(pile),
        rebello=bool(pile >> REBELLO & 1),
    )


def napola_of(pile: Cards) -> int:
    """The length of the run of diamonds from the ace, if it reaches the three."""
    run = 0
    while pile >> 4 * run & 1:
        run += 1
    return run if run >= 3 else 0


def score(hauls: Hauls, rules: Rules) -> Score:
    ours, theirs = hauls
    awards = {
        "sweeps": (ours.sweeps, theirs.sweeps),
        "cards": _to_higher(ours.cards, theirs.cards),
        "diamonds": _to_higher(ours.diamonds, theirs.diamonds),
        "settebello": _to_higher(ours.settebello, theirs.settebello),
        "primiera": primiera(hauls, four_suits=rules.primiera == "four-suits"),
    }
    if rules.napola:
        if ours.napola is None or theirs.napola is None:
            raise RuleError("cannot-score", "the switch 'napola' is on, but the counts do not give it", "counts")
        awards["napola"] = (ours.napola, theirs.napola)
    if rules.rebello:
        if ours.rebello is None or theirs.rebello is None:
            raise RuleError("cannot-score", "the switch 'rebello' is on, but the counts do not give it", "counts")
        awards["rebello"] = _to_higher(ours.rebello, theirs.rebello)
    first, second = map(sum, zip(*awards.values(), strict=True))
    return Score(hauls, awards, (first, second))


def primiera(hauls: Hauls, four_suits: bool) -> Pair:
    ours, theirs = hauls
    if ours.primiera is None or theirs.primiera is None:
        return _to_higher(bool(ours.primiera_won), bool(theirs.primiera_won))
    if not four_suits:
        return _to_higher(ours.primiera, theirs.primiera)
    winner, *others = {each.winner(four_suits) for each in primieras_of(hauls)}
    if others:
        message = "the switch 'primiera' is 'four-suits', and these totals do not show who has them: give the cards"
        raise RuleError("cannot-score", message, "primiera")
    return int(winner == 0), int(winner == 1)


def primieras_of(hauls: Hauls) -> Iterator[Primieras]:
    """The one that the cards show, or all that fit what was counted."""
    ours, theirs = hauls
    if ours.primiera_cards is not None and theirs.primiera_cards is not None:
        best = ours.primiera_cards, theirs.primiera_cards
        return iter([Primieras((total_of(best[0]), total_of(best[1])), (len(best[0]) == 4, len(best[1]) == 4))])
    possible = possible_primieras(ours.cards, ours.diamonds, ours.settebello)
    return (each for each in possible if ours.primiera is None or each.totals == (ours.primiera, theirs.primiera))


def hangs_on_four_suits(hauls: Hauls) -> bool:
    """Whether tables that differ on the four suits may give the primiera differently, as far as the totals show."""
    return hauls[0].primiera is not None and any(
        each.winner(True) != each.winner(False) for each in primieras_of(hauls)
    )


def _to_higher(ours: int, theirs: int) -> Pair:
    return int(ours > theirs), int(theirs > ours)

"""The points of a deal, from what each side took."""

from typing import NamedTuple, TypeAlias

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.cards import DIAMONDS, REBELLO, SETTEBELLO
from tallyhand.rules.scopone.primiera import best_cards, suits_behind, total_of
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


class Score(NamedTuple):
    hauls: tuple[Haul, Haul]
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


def score(hauls: tuple[Haul, Haul], rules: Rules) -> Score:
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


def primiera(hauls: tuple[Haul, Haul], four_suits: bool) -> Pair:
    """The higher total; with `four_suits`, among the sides that have them."""
    ours, theirs = hauls
    if ours.primiera is None or theirs.primiera is None:
        return _to_higher(bool(ours.primiera_won), bool(theirs.primiera_won))
    if not four_suits:
        return _to_higher(ours.primiera, theirs.primiera)
    if ours.primiera_cards is None or theirs.primiera_cards is None:
        possible = suits_behind((ours.primiera, theirs.primiera), int(theirs.settebello))
    else:
        possible = {(len(ours.primiera_cards) == 4, len(theirs.primiera_cards) == 4)}
    outcomes = {_to_higher(ours.primiera * we_may, theirs.primiera * they_may) for we_may, they_may in possible}
    if len(outcomes) != 1:
        message = "the switch 'primiera' is 'four-suits', and these totals do not show who has them: give the cards"
        raise RuleError("cannot-score", message, "primiera")
    return outcomes.pop()


def hangs_on_four_suits(hauls: tuple[Haul, Haul]) -> bool:
    """Whether tables that differ on the four suits would give the primiera differently."""
    known = hauls[0].primiera_cards is not None
    return known and primiera(hauls, four_suits=True) != primiera(hauls, four_suits=False)


def _to_higher(ours: int, theirs: int) -> Pair:
    return int(ours > theirs), int(theirs > ours)

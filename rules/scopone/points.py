"""The points of a deal, from what each side took."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.deck import DIAMONDS, REBELLO, SETTEBELLO
from tallyhand.rules.scopone.primiera import Primieras, best_cards, possible_primieras, total_of
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules

Pair: TypeAlias = tuple[int, int]


class Haul(NamedTuple):
    """What one side took. Counts made at the table may leave some of it unknown, which is None."""

    sweeps: int
    cards: int | None
    diamonds: int | None
    settebello: bool
    primiera: int | None = None
    primiera_cards: tuple[Card, ...] | None = None
    primiera_won: bool | None = None
    napola: int | None = None
    rebello: bool | None = None
    cards_won: bool = False
    diamonds_won: bool = False
    """These two speak where only the winner was named."""

    @property
    def possible_cards(self) -> range:
        return _possible(self.cards, self.cards_won, 40)

    @property
    def possible_diamonds(self) -> range:
        return _possible(self.diamonds, self.diamonds_won, 10)


Hauls: TypeAlias = tuple[Haul, Haul]


class Score(NamedTuple):
    rules: Rules
    hauls: Hauls | None
    """None if only the points are known."""
    awards: dict[str, Pair]
    """Each kind of point, and how many of it each side got."""
    points: Pair
    cappotto: int | None = None
    """The side that wins the match by it."""


def haul_of(pile: Cards, sweeps: int, rules: Rules = STANDARD_RULES) -> Haul:
    best = best_cards(pile)
    return Haul(
        sweeps,
        cards=pile.bit_count(),
        diamonds=(pile & DIAMONDS).bit_count(),
        settebello=bool(pile >> SETTEBELLO & 1),
        primiera=total_of(best, rules.primiera_courts),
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
        "cards": _to_higher(ours.cards or ours.cards_won, theirs.cards or theirs.cards_won),
        "diamonds": _to_higher(ours.diamonds or ours.diamonds_won, theirs.diamonds or theirs.diamonds_won),
        "settebello": _to_higher(ours.settebello, theirs.settebello),
    }
    if rules.primiera != "off":
        awards["primiera"] = primiera(hauls, rules)
    if rules.napola:
        if ours.napola is None or theirs.napola is None:
            raise _not_counted("napola")
        awards["napola"] = min(ours.napola, rules.napola_limit), min(theirs.napola, rules.napola_limit)
    if rules.rebello:
        if ours.rebello is None or theirs.rebello is None:
            raise _not_counted("rebello")
        awards["rebello"] = _to_higher(ours.rebello, theirs.rebello)
    first, second = map(sum, zip(*awards.values(), strict=True))
    return Score(rules, hauls, awards, (first, second), cappotto(hauls) if rules.cappotto else None)


def cappotto(hauls: Hauls) -> int | None:
    """The side that is known to have all ten diamonds."""
    return next((side for side, haul in enumerate(hauls) if 10 in (haul.diamonds, haul.napola)), None)


def may_hide_cappotto(scored: Score) -> bool:
    """Whether a side may have made one, though nothing that was counted says so."""
    if not scored.rules.cappotto or scored.cappotto is not None:
        return False
    if scored.hauls is None:
        return max(scored.points) >= 2  # the diamonds and the settebello
    return any(
        haul.diamonds_won
        and haul.settebello
        and haul.rebello is not False
        and haul.napola in (None, scored.rules.napola_limit)
        for haul in scored.hauls
    )


def primiera(hauls: Hauls, rules: Rules) -> Pair:
    ours, theirs = hauls
    if ours.primiera is None or theirs.primiera is None:
        if ours.primiera_won is None or theirs.primiera_won is None:
            raise _not_counted("primiera")
        return _to_higher(ours.primiera_won, theirs.primiera_won)
    if rules.primiera != "four-suits":
        return _to_higher(ours.primiera, theirs.primiera)
    winner, *others = {each.winner(four_suits=True) for each in primieras_of(hauls, rules)}
    if others:
        message = "the switch 'primiera' is 'four-suits', and these totals do not show who has them: give the cards"
        raise RuleError("cannot-score", message, "primiera")
    return int(winner == 0), int(winner == 1)


def primieras_of(hauls: Hauls, rules: Rules) -> Iterator[Primieras]:
    """The one that the cards show, or all that fit what was counted."""
    (ours, theirs), courts = hauls, rules.primiera_courts
    if ours.primiera_cards is not None and theirs.primiera_cards is not None:
        best = ours.primiera_cards, theirs.primiera_cards
        totals = total_of(best[0], courts), total_of(best[1], courts)
        return iter([Primieras(totals, (len(best[0]) == 4, len(best[1]) == 4))])
    possible = possible_primieras(ours.possible_cards, ours.possible_diamonds, ours.settebello, courts)
    return (each for each in possible if ours.primiera is None or each.totals == (ours.primiera, theirs.primiera))


def hangs_on_four_suits(scored: Score) -> bool:
    """Whether tables that differ on the four suits may give the primiera differently, as far as the totals show."""
    if scored.hauls is None or scored.hauls[0].primiera is None or scored.rules.primiera == "off":
        return False
    return any(each.winner(True) != each.winner(False) for each in primieras_of(scored.hauls, scored.rules))


def _to_higher(ours: int, theirs: int) -> Pair:
    return int(ours > theirs), int(theirs > ours)


def _possible(counted: int | None, won: bool, total: int) -> range:
    if counted is not None:
        return range(counted, counted + 1)
    return range(total // 2 + 1, total + 1) if won else range(total // 2)


def _not_counted(point: str) -> RuleError:
    return RuleError("cannot-score", f"the switch '{point}' is on, but the counts do not give it", "counts")

"""The points of a deal, from what each side took."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.deck import DIAMONDS, OF_VALUE, REBELLO, SETTEBELLO, value_of
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules
from tallyhand.rules.wording import msg

PRIME = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 10: 10, 9: 10, 8: 10}
"""What each value counts, best first."""
WORTHS = {"flat": PRIME, "graded": PRIME | {9: 9, 8: 8}}
"""By the switch `primiera-courts`."""
WORTHS |= {f"{name} sevens": {value: 8**worth for value, worth in each.items()} for name, each in WORTHS.items()}
"""For `primiera-by: sevens`, as sums in which a card outweighs any four lower ones."""
_WORTH_OF_CARD = {courts: [worths[value_of(card)] for card in range(40)] for courts, worths in WORTHS.items()}
SEVENS = OF_VALUE[7]
_SUIT_SIZE = len(PRIME)
_SUITS = tuple(DIAMONDS << suit for suit in range(4))
POINT_NAMES = {
    "sweeps": msg("sweeps"),
    "cards": msg("cards"),
    "diamonds": msg("diamonds"),
    "settebello": msg("settebello"),
    "primiera": msg("primiera"),
    "napola": msg("napola"),
    "rebello": msg("rebello"),
}
"""For people. Programs read the keys, which are those of a score's `awards`."""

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


class Primieras(NamedTuple):
    """Both sides' totals by the worths that decide, and whether each has all four suits."""

    totals: tuple[int, int]
    complete: tuple[bool, bool]

    def winner(self, four_suits: bool) -> int | None:
        """The higher total; with `four_suits`, among the sides that have them."""
        sides = zip(self.totals, self.complete, strict=True)
        ours, theirs = (total if has or not four_suits else 0 for total, has in sides)
        return None if ours == theirs else int(theirs > ours)


class Share(NamedTuple):
    """How a suit can be shared: what each side's best card counts, and how many cards that leaves the first side."""

    ours: int
    theirs: int
    fewest: int
    most: int


def haul_of(pile: Cards, sweeps: int, rules: Rules = STANDARD_RULES) -> Haul:
    best = best_cards(pile)
    cards, diamonds, primiera = pile.bit_count(), (pile & DIAMONDS).bit_count(), total_of(best, rules.primiera_courts)
    settebello, rebello = bool(pile >> SETTEBELLO & 1), bool(pile >> REBELLO & 1)
    return Haul(sweeps, cards, diamonds, settebello, primiera, best, None, napola_of(pile), rebello)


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
    if rules.primiera != "four-suits" and rules.primiera_by == "sum":
        return _to_higher(ours.primiera, theirs.primiera)
    winner, *others = {each.winner(rules.primiera == "four-suits") for each in primieras_of(hauls, rules)}
    if others:
        message = msg(
            "the switch 'primiera' is 'four-suits', and these totals do not show who has them: give the cards"
        )
        raise RuleError("cannot-score", message, "primiera")
    return int(winner == 0), int(winner == 1)


def primieras_of(hauls: Hauls, rules: Rules) -> Iterator[Primieras]:
    """The one that the cards show, or all that fit what was counted."""
    (ours, theirs), by_sevens = hauls, rules.primiera_by == "sevens"
    courts = f"{rules.primiera_courts} sevens" if by_sevens else rules.primiera_courts
    if ours.primiera_cards is not None and theirs.primiera_cards is not None:
        best = ours.primiera_cards, theirs.primiera_cards
        totals = total_of(best[0], courts), total_of(best[1], courts)
        return iter([Primieras(totals, (len(best[0]) == 4, len(best[1]) == 4))])
    if by_sevens and ours.primiera is not None:
        message = msg("the switch 'primiera-by' is 'sevens', which totals do not show: give the cards, or the winner")
        raise RuleError("cannot-score", message, "primiera")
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
    message = msg("the switch '{switch}' is on, but the counts do not give it", switch=point)
    return RuleError("cannot-score", message, "counts")


def best_cards(pile: Cards) -> tuple[Card, ...]:
    """The pile's best card in each suit that it has."""
    return tuple([_best_of_suit(cards) for suit in _SUITS if (cards := pile & suit)])


@cache
def _best_of_suit(cards: Cards) -> Card:
    return next(card.bit_length() - 1 for value in PRIME if (card := cards & OF_VALUE[value]))


def total_of(best: Iterable[Card], courts: str) -> int:
    return sum(map(_WORTH_OF_CARD[courts].__getitem__, best))


@cache
def shares(courts: str) -> dict[tuple[int, int], Share]:
    """One side has the seven, and with it every card that counts more than the other's best."""
    worths, top = list(WORTHS[courts].values()), WORTHS[courts][7]
    ours = [Share(top, best, worths.index(best), _SUIT_SIZE - 1) for best in dict.fromkeys(worths[1:])]
    ours.append(Share(top, 0, _SUIT_SIZE, _SUIT_SIZE))
    theirs = [Share(each.theirs, top, _SUIT_SIZE - each.most, _SUIT_SIZE - each.fewest) for each in ours]
    return {(each.ours, each.theirs): each for each in ours + theirs}


def possible_primieras(cards: range, diamonds: range, settebello: bool, courts: str) -> Iterator[Primieras]:
    """All that fit some of the numbers of cards and diamonds that the first side may have."""
    for share in shares(courts).values():
        low, high = max(share.fewest, diamonds[0]), min(share.most, diamonds[-1])
        if low <= high and (share.ours > share.theirs) == settebello:
            fewest_others, most_others = cards[0] - high, cards[-1] - low
            for (ours, theirs, fewest, most), (we_have, they_have) in _three_suits(courts):
                if fewest <= most_others and fewest_others <= most:
                    complete = we_have and share.ours > 0, they_have and share.theirs > 0
                    yield Primieras((ours + share.ours, theirs + share.theirs), complete)


@cache
def _three_suits(courts: str) -> list[tuple[Share, tuple[bool, bool]]]:
    return [
        (Share(*map(sum, zip(*suits, strict=True))), (all(s.ours for s in suits), all(s.theirs for s in suits)))
        for suits in combinations_with_replacement(shares(courts).values(), 3)
    ]

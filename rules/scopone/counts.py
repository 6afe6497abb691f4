"""Whether counts made at the table can be true."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.deck import (
    DIAMONDS,
    OF_SUIT,
    REBELLO,
    SETTEBELLO,
    STANDARD,
    Notation,
    diamonds_in,
    named,
    value_of,
)
from tallyhand.rules.scopone.points import (
    SEVENS,
    Haul,
    Hauls,
    Pair,
    napola_of,
    primieras_of,
    score,
    shares,
    total_of,
)
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import msg, plural

_OUTCOMES = (True, False), (False, True), (False, False)
"""Whether each side wins a point that can be tied."""


class _Diamonds(NamedTuple):
    """A way to share them: what the first side has, and each side's napola."""

    diamonds: int
    settebello: bool
    rebello: bool
    napola: Pair


def sweep_faults(hauls: Hauls, rules: Rules) -> Iterator[RuleError]:
    """A sweep takes two cards or more, also where an ace makes it."""
    for side, haul in enumerate(hauls):
        cards = haul.possible_cards[-1]
        if haul.sweeps > (most := min(cards // 2, 2 * rules.hand_size)):
            message = plural(
                "a pile of {n} card allows {sweeps} at most, not {given}",
                "a pile of {n} cards allows {sweeps} at most, not {given}",
                cards,
                sweeps=plural("{n} sweep", "{n} sweeps", most),
                given=haul.sweeps,
            )
            yield RuleError("impossible-count", message, "sweeps", seat=side)
            return
    if (total := hauls[0].sweeps + hauls[1].sweeps) > (most := most_sweeps(rules)):
        message = msg(
            "a sweep leaves the next player nothing to take, so a deal has {most} at most, not {given}",
            most=most,
            given=total,
        )
        yield RuleError("impossible-count", message, "sweeps")
    elif not _has_numbers(hauls) and not _can_be_true(hauls, rules):
        yield RuleError("impossible-count", msg("no two piles with these counts allow so many sweeps"), "sweeps")


def most_sweeps(rules: Rules) -> int:
    """Every other play. From an empty table those are the even ones, of which the last may not count."""
    every_other = 2 * rules.hand_size
    return every_other if rules.table_size or rules.last_card_sweep else every_other - 1


def can_be_won(pile: Cards, rules: Rules) -> bool:
    """A capture holds its value twice, and the deck's values are even too, so no pile's values make an odd sum.

    An ace that takes all is the exception.
    """
    return rules.ace_takes_all or sum(map(value_of, cards_in(pile))) % 2 == 0


def napola_fits(counted: int, run: int | None, rules: Rules) -> bool:
    """People stop counting at the limit."""
    return run is not None and counted in (run, min(run, rules.napola_limit))


@lru_cache(maxsize=256)
def can_be_scored(points: Pair, rules: Rules) -> bool:
    return can_be_scored_if(points, rules, lambda _hauls: True)


def can_be_scored_if(points: Pair, rules: Rules, fits: Callable[[Hauls], bool]) -> bool:
    """Tries each way to share the points of a deal, with sweeps for what the others leave."""
    for (ours, theirs), without_sweeps in _ways_to_score(rules):
        sweeps = points[0] - without_sweeps[0], points[1] - without_sweeps[1]
        if min(sweeps) >= 0 and sum(sweeps) <= most_sweeps(rules):
            hauls = ours._replace(sweeps=sweeps[0]), theirs._replace(sweeps=sweeps[1])
            if fits(hauls) and _can_be_true(hauls, rules):
                return True
    return False


@lru_cache(maxsize=16)
def _ways_to_score(rules: Rules) -> list[tuple[Hauls, Pair]]:
    return [(hauls, score(hauls, rules).points) for hauls in dict.fromkeys(_ways_to_share_points(rules))]


def _ways_to_share_points(rules: Rules) -> Iterator[Hauls]:
    def haul(side: int, way: _Diamonds, cards: tuple[bool, bool], primiera: tuple[bool, bool]) -> Haul:
        return Haul(
            sweeps=0,
            cards=None if any(cards) else 20,
            cards_won=cards[side],
            diamonds=10 - way.diamonds if side else way.diamonds,
            settebello=way.settebello != side,
            primiera_won=primiera[side],
            napola=way.napola[side] if rules.napola else None,
            rebello=way.rebello != side if rules.rebello else None,
        )

    every = product(_ways_to_share_diamonds(), _OUTCOMES, _OUTCOMES)
    return ((haul(0, *each), haul(1, *each)) for each in every)


def count_faults(hauls: Hauls, rules: Rules, notation: Notation) -> list[RuleError]:
    """Each step rests on the counts before it, so only the first that fails is reported."""
    if _has_numbers(hauls):
        return _faults_of_numbers(hauls, rules, notation)
    if faults := list(_total_faults(hauls, notation)):
        return faults
    for numbered in _with_numbers(hauls):
        if not (found := _faults_of_numbers(numbered, rules, notation)):
            return []
        faults = faults or found
    message = msg(
        "no two piles with these winners of the cards and the {suit} fit the other counts", suit=diamonds_in(notation)
    )
    return [RuleError("impossible-count", message, faults[0].fact)]


def _has_numbers(hauls: Hauls) -> bool:
    return hauls[0].cards is not None and hauls[0].diamonds is not None


def _with_numbers(hauls: Hauls) -> Iterator[Hauls]:
    """With every number for which a winner's name can stand, the closest results first."""
    ours, theirs = hauls
    numbers = product(ours.possible_cards, ours.possible_diamonds)
    for cards, diamonds in sorted(numbers, key=lambda each: abs(each[0] - 20) + abs(each[1] - 5)):
        yield ours._replace(cards=cards, diamonds=diamonds), theirs._replace(cards=40 - cards, diamonds=10 - diamonds)


def _can_be_true(hauls: Hauls, rules: Rules) -> bool:
    return any(
        not any(sweep_faults(each, rules)) and not _faults_of_numbers(each, rules, STANDARD)
        for each in _with_numbers(hauls)
    )


def _faults_of_numbers(hauls: Hauls, rules: Rules, notation: Notation) -> list[RuleError]:
    ours, theirs = hauls
    faults = list(_total_faults(hauls, notation)) or list(_diamond_faults(hauls, rules, notation))
    if faults or rules.primiera == "off":
        return faults
    if ours.primiera_cards is None or theirs.primiera_cards is None:
        return list(_primiera_faults(hauls, rules))
    return list(_best_card_faults(ours, (set_of(ours.primiera_cards), set_of(theirs.primiera_cards)), rules, notation))


def _total_faults(hauls: Hauls, notation: Notation) -> Iterator[RuleError]:
    ours, theirs = hauls
    if ours.cards is not None and (total := ours.cards + (theirs.cards or 0)) != 40:
        yield RuleError(
            "impossible-count", msg("the cards add up to {total}, but the deck has 40", total=total), "cards"
        )
    if ours.diamonds is not None and (total := ours.diamonds + (theirs.diamonds or 0)) != 10:
        message = msg("the {suit} add up to {total}, but the deck has 10", suit=diamonds_in(notation), total=total)
        yield RuleError("impossible-count", message, "diamonds")


def _diamond_faults(hauls: Hauls, rules: Rules, notation: Notation) -> Iterator[RuleError]:
    (ours, theirs), name = hauls, diamonds_in(notation)
    for side, haul in enumerate(hauls):
        [cards], [diamonds] = haul.possible_cards, haul.possible_diamonds
        if diamonds > cards:
            message = plural(
                "a pile of {n} card cannot hold {held} {suit}",
                "a pile of {n} cards cannot hold {held} {suit}",
                cards,
                held=diamonds,
                suit=name,
            )
            yield RuleError("impossible-count", message, "diamonds", seat=side)
            return

    def fits(way: _Diamonds, fact: str) -> bool:
        if fact != "napola":
            return getattr(ours, fact) in (None, getattr(way, fact))
        runs = zip(hauls, way.napola, strict=True)
        return all(haul.napola is None or napola_fits(haul.napola, run, rules) for haul, run in runs)

    ways = [way for way in _ways_to_share_diamonds() if way.diamonds == ours.diamonds]
    for fact in ("settebello", "rebello", "napola"):
        if not (ways := [way for way in ways if fits(way, fact)]):
            message = msg(
                "no way to share the {suit} {ours}-{theirs} fits this {key} and the rest",
                suit=name,
                ours=ours.diamonds,
                theirs=theirs.diamonds,
                key=repr(fact),
            )
            yield RuleError("impossible-count", message, fact)
            return


@cache
def _ways_to_share_diamonds() -> list[_Diamonds]:
    """The most even first."""
    diamonds = cards_in(DIAMONDS)
    piles = (set_of(diamonds[rank] for rank in cards_in(choice)) for choice in range(1 << len(diamonds)))
    ways = {
        _Diamonds(
            pile.bit_count(),
            bool(pile >> SETTEBELLO & 1),
            bool(pile >> REBELLO & 1),
            (napola_of(pile), napola_of(DIAMONDS ^ pile)),
        )
        for pile in piles
    }
    return sorted(ways, key=lambda way: (abs(way.diamonds - 5), way))


def _primiera_faults(hauls: Hauls, rules: Rules) -> Iterator[RuleError]:
    ours, theirs = hauls
    if ours.primiera is not None:
        if next(primieras_of(hauls, rules), None) is None:
            message = msg(
                "no two piles with these counts make a primiera of {ours} against {theirs}",
                ours=ours.primiera,
                theirs=theirs.primiera,
            )
            yield RuleError("impossible-count", message, "primiera")
        return
    named_winner = 0 if ours.primiera_won else 1 if theirs.primiera_won else None
    if all(each.winner(rules.primiera == "four-suits") != named_winner for each in primieras_of(hauls, rules)):
        yield RuleError(
            "impossible-count", msg("no two piles with these counts give the primiera this way"), "primiera"
        )


def _best_card_faults(haul: Haul, best: tuple[Cards, Cards], rules: Rules, notation: Notation) -> Iterator[RuleError]:
    """`haul` is the first side's."""
    if missing := SEVENS & ~(best[0] | best[1]):
        message = msg(
            "one side has the {card}, and it is the best of its suit", card=named(missing & -missing, notation)
        )
        yield RuleError("impossible-count", message, "primiera")
        return
    if bool(best[0] >> SETTEBELLO & 1) != haul.settebello:
        yield RuleError("contradiction", msg("the side with the settebello has the 7D in its primiera"), "primiera")
        return
    courts, [cards], [diamonds] = rules.primiera_courts, haul.possible_cards, haul.possible_diamonds
    of_diamonds, *others = (
        shares(courts)[total_of(cards_in(best[0] & suit), courts), total_of(cards_in(best[1] & suit), courts)]
        for suit in OF_SUIT
    )
    fewest, most = sum(each.fewest for each in others), sum(each.most for each in others)
    if not (of_diamonds.fewest <= diamonds <= of_diamonds.most and fewest <= cards - diamonds <= most):
        message = msg("these cards do not fit the counts of cards and {suit}", suit=diamonds_in(notation))
        yield RuleError("contradiction", message, "primiera")

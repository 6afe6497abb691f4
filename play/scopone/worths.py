"""What the expert plays for: the deal while the match is level at nothing, and after that the match."""

from functools import lru_cache
from random import Random
from statistics import pstdev

from tallyhand.play.compiling import Integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import MATCH_WIN, End, by_tally, new_work, position_of
from tallyhand.play.scopone.styles import styles_under
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.scopone.switches import Rules

POINT = 64
"""A point, in the units of these worths."""
CERTAIN = 10_000
WIN = 2
"""In a deal played for itself, winning it is worth so many points more, and losing it so many less."""
_FAR_POINTS, _FAR_DEALS = 21, 5
"""With the end of the match further off, a point is as good as any other."""
_BESIDE = 0.1
"""The points still count for so much beside the match, so that a side plays on when that is decided."""
_LEAST_SPREAD = 0.05
_SAMPLED_DEALS = 1000
_MOST_POINTS = 36
"""No deal gives more to both sides together."""


def aim(rules: Rules, totals: Pair, deals: int) -> Integers:
    """The worths in the deal after so many, which left these totals. The side that starts it is the first."""
    if not score_counts(rules, totals, deals):
        return _for_the_deal()
    return _for_the_match(rules, totals, 0 if rules.length == "none" else deals)


def score_counts(rules: Rules, totals: Pair, deals: int) -> bool:
    is_far = rules.target - max(totals) > _FAR_POINTS if rules.length == "none" else rules.length - deals > _FAR_DEALS
    return totals != (0, 0) and not is_far and _result(rules, totals, deals) is None


@lru_cache(maxsize=4)
def match_chances(rules: Rules, totals: Pair, deals: int) -> Integers:
    """As worths: by how much the chance of winning the match is above a half, where `CERTAIN` is 1."""
    return by_tally(
        lambda end: round(CERTAIN * (_after(rules, totals, deals, end) - 0.5)) if _can_be(end, rules) else 0
    )


def _can_be(end: End, rules: Rules) -> bool:
    return end.first + end.second <= _MOST_POINTS and (rules.cappotto or not end.cappotto)


@lru_cache(maxsize=1)
def _for_the_deal() -> Integers:
    return by_tally(lambda end: POINT * deal_worth(end))


def deal_worth(end: End) -> int:
    return end.margin + (MATCH_WIN * end.cappotto or WIN * ((end.margin > 0) - (end.margin < 0)))


@lru_cache(maxsize=256)
def _for_the_match(rules: Rules, totals: Pair, deals: int) -> Integers:
    """The chance of winning it, scaled to vary as much as a deal's worth does, so that a habit weighs the same."""
    ends = _usual_ends(rules)
    spread = pstdev(_after(rules, totals, deals, end) for end, times in ends for _ in range(times))
    scale = pstdev(deal_worth(end) for end, times in ends for _ in range(times)) / max(spread, _LEAST_SPREAD)

    def worth(end: End) -> int:
        if not _can_be(end, rules):
            return 0
        return round(POINT * (scale * (_after(rules, totals, deals, end) - 0.5) + _BESIDE * end.margin))

    return by_tally(worth)


@lru_cache(maxsize=1 << 14)
def chance(rules: Rules, totals: Pair, deals: int) -> float:
    """That the side which starts the next deal wins the match, among equal players. A draw counts as half."""
    if (result := _result(rules, totals, deals)) is not None:
        return result
    if rules.length == "none" and min(totals) >= rules.target:
        return 0.5  # a tie can go on for ever
    return sum(times * _after(rules, totals, deals, end) for end, times in _usual_ends(rules)) / _SAMPLED_DEALS


def _after(rules: Rules, totals: Pair, deals: int, end: End) -> float:
    """The chance of the side that started a deal which ended so. The other side starts the next."""
    if end.cappotto:
        return float(end.cappotto > 0)
    first, second = totals[0] + end.first, totals[1] + end.second
    if rules.length == "none":
        return 1 - chance(rules, (second, first), 0)
    return 1 - chance(rules, (second - first, 0), deals + 1)


def _result(rules: Rules, totals: Pair, deals: int) -> float | None:
    """For the first side, if the match is over."""
    match = Match(rules, deals=deals if rules.length == "none" else min(deals, rules.length))
    match.adjust(totals)
    return {0: 1.0, 1: 0.0, None: 0.5}[match.winner] if match.finished else None


@lru_cache(maxsize=8)
def _usual_ends(rules: Rules) -> list[tuple[End, int]]:
    """How often a deal ends in each way under these rules, with all four in the style of the playouts."""
    rng, tallies = Random("usual ends"), zeros(kernel.TALLIES)
    work = new_work(rng.getrandbits(60))
    for _ in range(_SAMPLED_DEALS // 10):
        position = position_of(Deal(*shuffled(rng, rules), rules))
        kernel.styled_playouts(work, position, styles_under(rules), kernel.PLAYOUT_STYLE, 10, tallies)
    return [(End.of(tally), times) for tally, times in enumerate(tallies) if times]

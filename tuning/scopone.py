"""The Scopone expert's styles and weights, from all zero. It only ever meets itself.

The styles that play best without search come from simultaneous-perturbation ascent. The rest is fitted to deals that
the expert has played.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy

from tallyhand.play.compiling import compile_now, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import ENDING, SETTLING, Search, Tuning, expert
from tallyhand.play.scopone.position import End, move_of, new_work, position_of
from tallyhand.play.scopone.styles import Style, Worth, styles_from, styles_under
from tallyhand.play.scopone.worths import deal_worth
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.points import score
from tallyhand.rules.scopone.switches import STANDARD_RULES

_TRAITS = len(Worth._fields)
_WEIGHTS = 2 * _TRAITS + len(Style._fields) - 3
"""All but the whim, which sets the scale and is not tuned."""
_TABLES, _DEALS_A_TABLE = 500, 40
_TABLES_A_ROUND = 16
_PERTURBATION = 5
_RATE = 2.0
_WHIM = 10
"""As much as makes a move e times as likely."""
_RIDGE = 1.0
_QUICK = 80
"""The effort of the experts who show what a play really brings."""


def tuned(share: float = 1) -> Iterator[tuple[str, object]]:
    """With a smaller `share` of the work, the numbers are rougher."""
    compile_now(kernel.__name__)

    def some(amount: int) -> int:
        return max(2, round(share * amount))

    yield "PLAYOUT", (playout := _far_sighted(some(8000)))
    yield "WARY", (wary := short_sighted(some(3000)))

    # The expert reads its partner by its own style, so that style is fitted again to the play that it brings about.
    style, habit = Style(whim=_WHIM), 0.0
    for generation in range(2):
        tuning = Tuning(styles_from(playout, style, wary), habit, solved=1)
        deals = _self_play(tuning, some(120), 1000, f"generation {generation}")
        style = style_of(deals)
    tuning = tuning._replace(styles=styles_from(playout, style, wary))
    yield "HABIT", (habit := _habit(tuning, deals, some(2500)))
    yield "SOLVED", (solved := _solved(tuning, deals, some(2500)))
    deals = _self_play(tuning._replace(habit=habit, solved=solved), some(200), 2000, "last generation")
    yield "EXPERT", style_of(deals)


def _style_with(weights: Sequence[int], whim: int) -> Style:
    taking, laying = Worth(*weights[:_TRAITS]), Worth(*weights[_TRAITS : 2 * _TRAITS])
    return Style(taking, laying, *weights[2 * _TRAITS :])._replace(whim=whim)


def _far_sighted(rounds: int) -> Style:
    return _ascent(lambda weights: _style_with(weights, whim=5), _WEIGHTS, rounds, "far-sighted")


def short_sighted(rounds: int) -> Style:
    """It gives a card one worth, whether it takes or lays it, and fears only a sweep."""

    def style(weights: Sequence[int]) -> Style:
        *worth, capture, sweep, left_open = weights
        return Style(Worth(*worth), Worth(*(-each for each in worth)), capture, sweep, left_open, whim=15)

    return _ascent(style, _TRAITS + 3, rounds, "short-sighted")


def _ascent(style: Callable[[Sequence[int]], Style], size: int, rounds: int, seed: str) -> Style:
    """Each round two styles on either side of the weights play each other, and the weights move towards the winner."""
    rng, weights, tallies = Random(seed), [0.0] * size, zeros(kernel.TALLIES)
    work = new_work(rng.getrandbits(60))
    starts = [[position_of(Deal(*shuffled(rng), first=first)) for _ in range(_TABLES)] for first in (0, 1)]
    for done in range(rounds):
        signs = [rng.choice((-1, 1)) for _ in weights]
        pair = tuple(
            style([round(weight + way * sign * _PERTURBATION) for weight, sign in zip(weights, signs, strict=True)])
            for way in (1, -1)
        )
        styles = styles_under(STANDARD_RULES, pair)
        positions = [position for side in starts for position in rng.sample(side, _TABLES_A_ROUND // 2)]
        points = sum(
            kernel.styled_playouts(work, position, styles, 1, _DEALS_A_TABLE, tallies) for position in positions
        )
        step = _RATE * (1 - done / rounds) * points / (_TABLES_A_ROUND * _DEALS_A_TABLE)
        weights = [weight + step * sign for weight, sign in zip(weights, signs, strict=True)]
    return style(list(map(round, weights)))


def _self_play(tuning: Tuning, deals: int, effort: int, seed: str) -> list[Deal]:
    rng = Random(seed)
    return [_played_out(Deal(*shuffled(rng)), tuning, effort, rng) for _ in range(deals)]


def style_of(deals: Sequence[Deal]) -> Style:
    """The weights under which these plays are likeliest: a conditional logit, by Newton's method."""
    units = tuple(_style_with([int(at == each) for each in range(_WEIGHTS)], 0) for at in range(_WEIGHTS))
    styles, choices = styles_under(STANDARD_RULES, units), []
    for deal, play in _decisions(deals):
        position, plays = position_of(deal), deal.legal_moves()
        terms = numpy.array(
            [[kernel.merit_of(position, styles, at, move_of(each)) for at in range(_WEIGHTS)] for each in plays]
        )
        choices.append(terms - terms[plays.index(play)])
    weights = numpy.zeros(_WEIGHTS)
    for _ in range(12):
        slope, curve = _RIDGE * weights, _RIDGE * numpy.eye(_WEIGHTS)
        for terms in choices:
            odds = numpy.exp(terms @ weights)
            mean = odds @ terms / odds.sum()
            slope += mean
            curve += (terms.T * odds) @ terms / odds.sum() - numpy.outer(mean, mean)
        weights -= numpy.linalg.solve(curve, slope)
    return _style_with([round(10 * float(weight)) for weight in weights], _WHIM)


def _habit(tuning: Tuning, deals: Sequence[Deal], pairs: int) -> float:
    """What a unit of merit foretells of the difference between two plays, beside a point in the playouts."""
    rng, terms, results = Random("habit"), [], []
    for search, plays, result in _trials(tuning, deals, pairs, rng, ending=False):
        one, other = search.totals(plays, 300)
        terms.append([(one - other) / 300, search.merit(plays[0]) - search.merit(plays[1])])
        results.append(result)
    by_playouts, by_merit = numpy.linalg.lstsq(numpy.array(terms), numpy.array(results), rcond=None)[0]
    return round(max(0.0, float(by_merit / by_playouts)), 3)


def _solved(tuning: Tuning, deals: Sequence[Deal], pairs: int) -> int:
    """The weight of the exact result beside a playout that best foretells the difference between two plays."""
    rng, rows = Random("solved"), []
    for search, plays, result in _trials(tuning, deals, pairs, rng, ending=True):
        (one, other), (with_one, with_other) = search.totals(plays, 300), search.totals(plays, 60, solved=1)
        rows.append([(one - other) / 300, (with_one - with_other) / 60 - (one - other) / 300, result])
    played, exact, results = numpy.array(rows).T
    return min((0, 1, 2, 4, 8), key=lambda weight: (((played + weight * exact) / (1 + weight) - results) ** 2).sum())


def _trials(
    tuning: Tuning, deals: Sequence[Deal], pairs: int, rng: Random, ending: bool
) -> Iterator[tuple[Search, list[Play], int]]:
    """The play that was made and another, with how much more the first brings when experts go on from each."""
    decisions = [(deal, play) for deal, play in _decisions(deals) if (deal.plays_left <= ENDING) == ending]
    for _ in range(pairs):
        deal, made = rng.choice(decisions)
        plays, worths = [made, rng.choice([play for play in deal.legal_moves() if play != made])], []
        for play in plays:
            after = deal.copy()
            after.push(play)
            worths.append(deal_worth(End(*score(_played_out(after, tuning, _QUICK, rng).result, deal.rules).points, 0)))
        search = Search(deal.view(deal.turn), rng, tuning)
        search.wander(SETTLING)
        yield search, plays, (worths[0] - worths[1]) * (-1 if deal.turn & 1 else 1)


def _decisions(deals: Sequence[Deal]) -> Iterator[tuple[Deal, Play]]:
    for deal in deals:
        replay = deal.restarted()
        for play in deal.moves:
            if len(replay.legal_moves()) > 1:
                yield replay.copy(), play
            replay.push(play)


def _played_out(deal: Deal, tuning: Tuning, effort: int, rng: Random) -> Deal:
    while not deal.finished:
        deal.push(expert(deal.view(deal.turn), rng, effort, tuning))
    return deal

"""What is fitted to deals that the Scopone expert has played against itself."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy

from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import ENDING, SETTLING, Search, Tuning, expert
from tallyhand.play.scopone.position import End, move_of, position_of
from tallyhand.play.scopone.styles import Style, styles_under
from tallyhand.play.scopone.worths import deal_worth
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.points import score
from tallyhand.rules.scopone.switches import STANDARD_RULES
from tuning.scopone_ascent import WEIGHTS, style_with

WHIM = 10
"""As much as makes a move e times as likely."""
_RIDGE = 1.0
_QUICK = 80
"""The effort of the experts who show what a play really brings."""


def self_play(tuning: Tuning, deals: int, effort: int, seed: str) -> list[Deal]:
    rng = Random(seed)
    return [_played_out(Deal(*shuffled(rng)), tuning, effort, rng) for _ in range(deals)]


def style_of(deals: Sequence[Deal]) -> Style:
    """The weights under which these plays are likeliest: a conditional logit, by Newton's method."""
    units = tuple(style_with([int(at == each) for each in range(WEIGHTS)], 0) for at in range(WEIGHTS))
    styles, choices = styles_under(STANDARD_RULES, units), []
    for deal, play in _decisions(deals):
        position, plays = position_of(deal), deal.legal_moves()
        terms = numpy.array(
            [[kernel.merit_of(position, styles, at, move_of(each)) for at in range(WEIGHTS)] for each in plays]
        )
        choices.append(terms - terms[plays.index(play)])
    weights = numpy.zeros(WEIGHTS)
    for _ in range(12):
        slope, curve = _RIDGE * weights, _RIDGE * numpy.eye(WEIGHTS)
        for terms in choices:
            odds = numpy.exp(terms @ weights)
            mean = odds @ terms / odds.sum()
            slope += mean
            curve += (terms.T * odds) @ terms / odds.sum() - numpy.outer(mean, mean)
        weights -= numpy.linalg.solve(curve, slope)
    return style_with([round(10 * float(weight)) for weight in weights], WHIM)


def habit(tuning: Tuning, deals: Sequence[Deal], pairs: int) -> float:
    """What a unit of merit foretells of the difference between two plays, beside a point in the playouts."""
    rng, terms, results = Random("habit"), [], []
    for search, plays, result in _trials(tuning, deals, pairs, rng, ending=False):
        one, other = search.totals(plays, 300)
        terms.append([(one - other) / 300, search.merit(plays[0]) - search.merit(plays[1])])
        results.append(result)
    by_playouts, by_merit = numpy.linalg.lstsq(numpy.array(terms), numpy.array(results), rcond=None)[0]
    return round(max(0.0, float(by_merit / by_playouts)), 3)


def solved(tuning: Tuning, deals: Sequence[Deal], pairs: int) -> int:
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

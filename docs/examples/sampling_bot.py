"""A Scopone bot that samples the hidden hands and searches, tried against the built-in `greedy`."""

import sys
from random import Random

import tallyhand
from tallyhand import scopone

SAMPLES, SOLVED = 12, 8
greedy = tallyhand.bot("greedy")


def margin(deal: scopone.Deal, move: scopone.Move, us: str, them: str) -> int:
    """After this move `greedy` plays for all four, and the solver makes the last plays."""
    deal.push(move)
    while deal.turn and len(deal.moves) < 36 - SOLVED:
        deal.push(greedy(deal.view(deal.turn), deal.legal_moves()))
    for play in tallyhand.solve(deal).line:
        deal.push(play)
    return deal.gains[us] - deal.gains[them]


def sampler(view: scopone.View, legal: list[scopone.Move]) -> scopone.Move:
    """The move that does best over the same few deals, each of which fits the view."""
    rng = Random(str(view.plays))
    deals = [view.sample(rng) for _ in range(SAMPLES)]
    them = view.plays[-1][0] if view.plays else view.dealer
    return max(legal, key=lambda move: sum(margin(deal.copy(), move, view.player, them) for deal in deals))


if __name__ == "__main__":
    figures = tallyhand.simulate("scopone", [sampler, greedy], deals=int(sys.argv[1]) if sys.argv[1:] else 20, seed=1)
    print(f"sampler gains {figures['margin']:+.2f} ± {figures['margin_ci95']:.2f} points a deal")

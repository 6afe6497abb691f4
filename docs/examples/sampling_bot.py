"""A Scopone bot that samples the hidden hands and solves the ending, tried against the built-in `greedy`."""

import sys
from random import Random

import tallyhand
from tallyhand import scopone

SAMPLES, CARDS = 24, 4
greedy = tallyhand.bot("greedy")


def margin(deal: scopone.Deal, move: scopone.Move, us: str, them: str) -> int:
    """After this move all four play their best with open cards."""
    deal.push(move)
    for play in tallyhand.solve(deal).line:
        deal.push(play)
    return deal.gains[us] - deal.gains[them]


def sampler(view: scopone.View, legal: list[scopone.Move]) -> scopone.Move:
    """As `greedy` until few cards are left. Then the move that does best over many deals that fit the view."""
    if len(view.hand) > CARDS or len(legal) == 1:
        return greedy(view, legal)
    rng, (them, _) = Random(str(view.plays)), view.plays[-1]
    deals = [view.sample(rng) for _ in range(SAMPLES)]
    return max(legal, key=lambda move: sum(margin(deal.copy(), move, view.player, them) for deal in deals))


if __name__ == "__main__":
    figures = tallyhand.simulate("scopone", [sampler, greedy], deals=int(sys.argv[1]) if sys.argv[1:] else 20, seed=1)
    print(f"sampler gains {figures['margin']:+.2f} ± {figures['margin_ci95']:.2f} points a deal")

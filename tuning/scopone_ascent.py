"""The styles that play best without search, by simultaneous-perturbation ascent in self-play."""

from collections.abc import Callable, Sequence
from random import Random

from tallyhand.play.compiling import zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import new_work, position_of
from tallyhand.play.scopone.styles import Style, Worth, styles_under
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.switches import STANDARD_RULES

TRAITS = len(Worth._fields)
WEIGHTS = 2 * TRAITS + len(Style._fields) - 3
"""All but the whim, which sets the scale and is not tuned."""
_TABLES, _DEALS_A_TABLE = 500, 40
_TABLES_A_ROUND = 16
_PERTURBATION = 5
_RATE = 2.0


def style_with(weights: Sequence[int], whim: int) -> Style:
    return Style(Worth(*weights[:TRAITS]), Worth(*weights[TRAITS : 2 * TRAITS]), *weights[2 * TRAITS :])._replace(
        whim=whim
    )


def far_sighted(rounds: int) -> Style:
    return _ascent(lambda weights: style_with(weights, whim=5), WEIGHTS, rounds, "far-sighted")


def short_sighted(rounds: int) -> Style:
    """It gives a card one worth, whether it takes or lays it, and fears only a sweep."""

    def style(weights: Sequence[int]) -> Style:
        *worth, capture, sweep, left_open = weights
        return Style(Worth(*worth), Worth(*(-each for each in worth)), capture, sweep, left_open, whim=15)

    return _ascent(style, TRAITS + 3, rounds, "short-sighted")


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

"""What the tuners of the nets share: fitting a count to hands, and writing weights as the kernels read them."""

import gzip
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy

from tallyhand.play.preference.bots.hand_kernel import MARKED, PLACES, ROWS, TRICK
from tallyhand.play.preference.bots.nets import WORDS, file_of

Array: TypeAlias = Any

UNITS = 4 * WORDS
SIDES: Array = numpy.repeat([-1.0, 1.0] * (WORDS // 2), 4).astype("float32")
"""Whether each unit counts for the answer or against."""
EPOCHS, BATCH, STEP, DECAY = 12, 256, 0.004, 0.5


class Hand(NamedTuple):
    cards: int
    marked: int
    place: int
    tricks: float


def packed(weights: Array, unit: int) -> Array:
    lanes = numpy.rint(weights * unit).astype("int64").reshape(-1, 4)
    return (lanes << numpy.arange(0, 64, 16)).sum(axis=1)


def saved(name: str, nets: Sequence[Array]) -> tuple[str, str]:
    size = file_of(name).write_bytes(gzip.compress(numpy.concatenate(nets).tobytes(), mtime=0))
    return file_of(name).name, f"{size} bytes"


def count_of(hands: Sequence[Hand], caution: float = 0.5) -> Array:
    """A packed net, by Adam. An overestimate weighs `caution` and an underestimate the rest, so 0.5 gives the mean.

    A holding's row is the sum of one of its own, which decays, and of those of its traits, which rare ones lean on.
    """
    cards, marked, places, tricks = (numpy.array(column) for column in zip(*hands, strict=True))
    rows = [(marked >> suit & 1) * MARKED + (cards >> 8 * suit & 255) for suit in range(4)] + [PLACES + places]
    features, luck, traits = numpy.array(rows).T, numpy.random.RandomState(len(hands)), _traits()
    weights = numpy.zeros((traits.shape[1], UNITS), "float32")
    weights[ROWS:] = luck.normal(0, 0.05, weights[ROWS:].shape)
    mean, square, steps = numpy.zeros_like(weights), numpy.zeros_like(weights), EPOCHS * len(hands) // BATCH
    for step in range(1, steps + 1):
        batch = luck.randint(len(hands), size=BATCH)
        present: Array = numpy.zeros((BATCH, ROWS), "float32")
        for column in features[batch].T:
            present[numpy.arange(BATCH), column] += 1
        sums = present @ (weights[:ROWS] + traits[:, ROWS:] @ weights[ROWS:])
        errors = numpy.maximum(sums, 0) @ SIDES - tricks[batch]
        errors *= numpy.where(errors > 0, caution, 1 - caution)
        slopes = traits.T @ (present.T @ (errors.astype("float32")[:, None] * SIDES * (sums > 0)))
        mean, square = 0.9 * mean + 0.1 * slopes, 0.999 * square + 0.001 * slopes**2
        size = STEP * min(step / 300, 1 - step / steps)
        weights -= size * mean / (numpy.sqrt(square / (1 - 0.999**step)) + 0.1)
        weights[:ROWS] *= 1 - size * DECAY
    return packed(traits @ weights, TRICK)


def _traits() -> Array:
    """For each row: itself; and its cards, its length, its top three, its bottom three, or else its place."""
    ranks = numpy.arange(256)[:, None] >> numpy.arange(8) & 1
    of_suit = numpy.hstack(
        [
            ranks,
            ranks.sum(axis=1)[:, None] > numpy.arange(8),
            numpy.eye(8)[numpy.arange(256) >> 5],
            numpy.eye(8)[numpy.arange(256) & 7],
        ]
    )
    both = numpy.block([[of_suit, 0 * of_suit], [of_suit, of_suit], [numpy.zeros((ROWS - PLACES, 64))]])
    at_place = numpy.eye(ROWS)[:, PLACES:]
    return numpy.hstack([numpy.eye(ROWS), both, at_place, at_place.sum(axis=1, keepdims=True)]).astype("float32")

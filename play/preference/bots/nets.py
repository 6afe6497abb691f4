"""What the two fitted kernels share: the form of a net, and luck that is the same compiled and plain.

A net adds up one row of weights for each feature, and keeps the sums that are positive. A row is WORDS integers of
four weights each, so that one addition serves four. The odd words count for the answer, and the even ones against.
"""

import gzip
from array import array
from math import exp, log
from pathlib import Path

from tallyhand.play.compiling import Integers, integers

WORDS = 6
LANES = sum(1 << shift for shift in range(0, 64, 16))
SIGNS = LANES << 14
"""Added to the sums, it leaves a bit set in each that is not negative."""

NAT = 128
"""Logarithms are in these parts of a factor of e."""
ODDS = tuple(round(1024 * exp(-behind / 8)) for behind in range(64))
"""Of a choice against the best one, by eighths of a factor of e."""
GUMBEL = tuple(round(-NAT * log(-log((step + 0.5) / 1024))) for step in range(1024))
"""With one of these added to each merit, a choice is the best as often as its ODDS say."""
MODULUS, MULTIPLIER = 2**31 - 1, 48271


def file_of(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.gz")


def fitted(*names: str) -> Integers:
    """The weights that `python -m tuning NAME` writes, one file after another."""
    return integers(array("q", b"".join(gzip.decompress(file_of(name).read_bytes()) for name in names)))

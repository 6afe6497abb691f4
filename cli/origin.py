"""Where a score comes from."""

from typing import NamedTuple

FLAGS = "<flags>"
"""The file of a hand that was given by flags."""


class Origin(NamedTuple):
    file: str
    record: int

    @property
    def is_hand(self) -> bool:
        return self.file == FLAGS

    def __str__(self) -> str:
        return "the hand" if self.is_hand else self.file + f", record {self.record}" * (self.record > 1)

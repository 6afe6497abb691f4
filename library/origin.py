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
        if self.is_hand:
            return "the hand"
        return f"{self.file}, record {self.record}" if self.record > 1 else self.file

"""What a total says of the records behind it: each that it passed over, left out or doubts."""

from typing import Literal, NamedTuple, TypeAlias

from tallyhand.library.sources import Origin

Kind: TypeAlias = Literal[
    "error",
    "unreadable",
    "empty",
    "undated",
    "unscored",
    "conflict",
    "overlap",
    "other-currency",
    "expect-differs",
    "no-currency",
    "copy",
    "given-again",
    "alike",
    "same-round",
    "carried-from-nowhere",
    "other-game",
    "not-opened",
    "unlike-boards",
]
LEFT_OUT: tuple[Kind, ...] = "error", "unreadable", "empty", "unscored"
_FAILING: tuple[Kind, ...] = *LEFT_OUT, "undated", "conflict", "overlap", "other-currency", "expect-differs"


class Remark(NamedTuple):
    kind: Kind
    origin: Origin
    """A whole file has the record 0."""
    counted: Origin | None = None
    """The record that counts in place of a copy, or beside one that is alike or of its round."""

    @property
    def fails(self) -> bool:
        """Whether the total cannot be relied on until somebody has looked."""
        return self.kind in _FAILING

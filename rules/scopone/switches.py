"""The house rules of Scopone."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from tallyhand.rules.house_rules import POSITIVE, check_settings, switch


@dataclass(frozen=True)
class Rules:
    game: ClassVar[str] = "Scopone"
    preset: str = "scopone"
    description: str = "Scopone with no house rules: nine cards each, four on the table, a match to 11"
    layout: Literal["9+4", "10+0"] = switch("9+4", "cards in each hand + cards on the table")
    target: int = switch(11, "the points that win the match", numbers=POSITIVE)
    sums: Literal["any", "fewest"] = switch("any", "take any sum, or only one with the fewest cards")
    last_card_sweep: bool = switch(False, "clearing the table with the last card is a sweep")
    primiera: Literal["any-suits", "four-suits"] = switch("any-suits", "whether the primiera needs all four suits")
    napola: bool = switch(False, "A 2 3 of diamonds score 3, and 1 for each that continues the run")
    rebello: bool = switch(False, "the king of diamonds scores 1")

    def __post_init__(self) -> None:
        check_settings(self)

    @property
    def hand_size(self) -> int:
        return int(self.layout.partition("+")[0])

    @property
    def table_size(self) -> int:
        return 40 - 4 * self.hand_size


STANDARD_RULES = Rules()
PRESETS = {STANDARD_RULES.preset: STANDARD_RULES}

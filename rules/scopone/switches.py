"""The house rules of Scopone."""

from dataclasses import dataclass
from typing import ClassVar

from tallyhand.rules.house_rules import POSITIVE, switch


@dataclass(frozen=True)
class Rules:
    game: ClassVar[str] = "Scopone"
    preset: str = "scopone"
    description: str = "Scopone with no house rules: nine cards each, four on the table, a match to 11"
    layout: str = switch("9+4", "cards in each hand + cards on the table", "9+4", "10+0")
    target: int = switch(11, "the points that win the match", numbers=POSITIVE)
    sums: str = switch("any", "take any sum, or only one with the fewest cards", "any", "fewest")
    last_card_sweep: bool = switch(False, "clearing the table with the last card is a sweep")
    primiera: str = switch("any-suits", "whether the primiera needs all four suits", "any-suits", "four-suits")
    napola: bool = switch(False, "A 2 3 of diamonds score 3, and 1 for each that continues the run")
    rebello: bool = switch(False, "the king of diamonds scores 1")

    @property
    def hand_size(self) -> int:
        return int(self.layout.partition("+")[0])

    @property
    def table_size(self) -> int:
        return 40 - 4 * self.hand_size


STANDARD_RULES = Rules()
PRESETS = {STANDARD_RULES.preset: STANDARD_RULES}

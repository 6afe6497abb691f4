"""The house rules of Scopone."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from tallyhand.rules.house_rules import POSITIVE, GameRules, switch
from tallyhand.rules.wording import Term, msg, plural

_DESCRIPTION = msg("Scopone with no house rules: nine cards each, four on the table, a match to 11")


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules(GameRules):
    game: ClassVar[str] = Term("Scopone")
    preset: str = "scopone"
    description: str = _DESCRIPTION
    layout: Literal["9+4", "10+0"] = switch("9+4", msg("cards in each hand + cards on the table"))
    target: int = switch(11, msg("the points that win the match"), numbers=POSITIVE)
    sums: Literal["any", "fewest"] = switch("any", msg("take any sum, or only one with the fewest cards"))
    last_card_sweep: bool = switch(False, msg("clearing the table with the last card is a sweep"))
    primiera: Literal["any-suits", "four-suits", "off"] = switch(
        "any-suits", msg("whether the primiera needs all four suits, or is not played")
    )
    primiera_courts: Literal["flat", "graded"] = switch("flat", msg("K, Q and J count 10 each, or 10, 9 and 8"))
    primiera_by: Literal["sum", "sevens"] = switch(
        "sum", msg("the primiera goes to the higher sum, or to more sevens, then sixes, then aces and so on")
    )
    napola: bool = switch(False, msg("A 2 3 of diamonds score 3, and 1 for each that continues the run"))
    napola_limit: int = switch(10, msg("the most that a napola scores"), numbers=range(3, 11))
    rebello: bool = switch(False, msg("the king of diamonds scores 1"))
    cappotto: bool = switch(False, msg("taking all ten diamonds wins the match"))
    ace: Literal["plain", "takes-all", "takes-all-sweep"] = switch(
        "plain", msg("whether an ace takes a whole table that holds no ace, and whether that is a sweep")
    )
    length: Literal["none"] | int = switch("none", msg("the deals of a match, whatever the target"), numbers=POSITIVE)
    redeal_up_to: Literal["none"] | int = switch(
        "none", msg("four table cards that add up to this or less are dealt again"), numbers=range(4, 31)
    )

    @property
    def hand_size(self) -> int:
        return 9 if self.layout == "9+4" else 10

    @property
    def table_size(self) -> int:
        return 40 - 4 * self.hand_size

    @property
    def ace_takes_all(self) -> bool:
        return self.ace != "plain"

    @property
    def match_in_words(self) -> str:
        if self.length == "none":
            return msg("a match to {target}", target=self.target)
        return plural("a match of {n} deal", "a match of {n} deals", self.length)

    def for_plays_under(self, own: "Rules") -> "Rules":
        """What was legal stays as the deal's own rules had it; what it was worth is for these."""
        ace = self.ace if self.ace_takes_all == own.ace_takes_all else own.ace
        return replace(self, layout=own.layout, sums=own.sums, ace=ace, redeal_up_to=own.redeal_up_to)


STANDARD_RULES = Rules()
PRESETS = {STANDARD_RULES.preset: STANDARD_RULES}

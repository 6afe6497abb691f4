"""The same deals, settled under each whist convention."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.conventions import CONVENTIONS


class Parting(NamedTuple):
    """A deal on which the conventions part, with what it does to each balance under each."""

    deal: ScoredDeal
    changes: dict[str, list[Points]]


@dataclass
class Comparison:
    """`scores` holds the record under each convention, and `own` is the one among them that it was played by."""

    own: PreferenceScore
    scores: dict[str, PreferenceScore]

    @classmethod
    def of(cls, score: PreferenceScore, deal: int | None = None) -> "Comparison":
        scores: dict[str, PreferenceScore] = {
            name: score.under(replace(score.rules, convention=name)) for name in CONVENTIONS
        }
        if deal is not None:
            scores = {name: each.only(deal) for name, each in scores.items()}
        return cls(scores[score.rules.convention], scores)

    @property
    def balance(self) -> dict[str, dict[str, Fraction]]:
        """Each player's balance in whists, by convention."""
        return {name: score.balance for name, score in self.scores.items()}

    @property
    def caveats(self) -> list[str]:
        if self.own.sheet.settled:
            return ["Balances alone cannot be rewritten under another convention: that takes the deals."]
        if not self.own.deals:
            return ["A sheet alone cannot be rewritten under another convention: that takes the deals."]
        if not self.own.picked and any(map(any, self.own.game.start.whists)):
            return ["The whists of the starting sheet stay as written; only the deals are rewritten."]
        return []

    @cached_property
    def partings(self) -> list[Parting]:
        partings = []
        for place, deal in enumerate(self.own.deals):
            changes = {name: self._change(score.deals[place]) for name, score in self.scores.items()}
            if any(change != changes[self.own.rules.convention] for change in changes.values()):
                partings.append(Parting(deal, changes))
        return partings

    def _change(self, deal: ScoredDeal) -> list[Points]:
        gains = deal.written.gains(self.own.rules.scale) if deal.written else []
        return gains + [0] * (len(self.own.players) - len(gains))

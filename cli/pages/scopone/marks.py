"""What a review adds to a replay."""

from collections.abc import Iterable

from tallyhand.cli.output.page import Block, Json
from tallyhand.records.scopone.scored import ScoredDeal
from tallyhand.rules.scopone.deck import Notation


class Marks:
    """Those of no review. Plays are numbered from 1."""

    def notes(self, deal: ScoredDeal, notation: Notation) -> dict[int, str]:
        return {}

    def figures(self, deal: ScoredDeal) -> dict[int, Json]:
        """For the JSON of the plays."""
        return {}

    def verdict(self, deal: ScoredDeal) -> list[str]:
        return []

    def deal_json(self, deal: ScoredDeal) -> Json:
        return {}

    def blocks(self) -> Iterable[Block]:
        """After the last deal."""
        return ()

    def json(self) -> Json:
        return {}

"""The last plays of Scopone deals, held against best open play."""

from tallyhand.cli.output.page import Json
from tallyhand.cli.pages.replay_wishes import HINDSIGHT
from tallyhand.cli.pages.scopone.marks import Marks
from tallyhand.cli.pages.scopone.plays import play_json
from tallyhand.play.scopone.review import Review, Slip, review
from tallyhand.records.scopone.scored import ScoredDeal
from tallyhand.rules.scopone.deck import Notation
from tallyhand.rules.scopone.moves import notated
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import count, listed


class Hindsight(Marks):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._reviews: dict[int, Review] = {}

    def notes(self, deal: ScoredDeal, notation: Notation) -> dict[int, str]:
        return {slip.number + 1: _note(slip, notation) for slip in self._slips(deal)}

    def figures(self, deal: ScoredDeal) -> dict[int, Json]:
        return {slip.number + 1: _figures(slip) for slip in self._slips(deal)}

    def verdict(self, deal: ScoredDeal) -> list[str]:
        if (found := self._review(deal)) is None:
            return ["Review: it needs all four hands."]
        if found.margin is None:
            return [f"Review: it starts at play {found.start + 1}, and the deal stops before that."]
        slips = f"{count(len(found.slips), 'play')} cost points, marked ?" if found.slips else "no play cost a point"
        return [
            f"Review from play {found.start + 1} on: {slips}. A cost is the loss in the difference between the sides.",
            HINDSIGHT,
        ]

    def deal_json(self, deal: ScoredDeal) -> Json:
        found = self._review(deal)
        return {"review": {"from_play": found and found.start + 1, "notes": self.verdict(deal)}}

    def _review(self, deal: ScoredDeal) -> Review | None:
        if deal.number not in self._reviews and deal.engine and deal.engine.hands_known:
            self._reviews[deal.number] = review(deal.engine.under(self.rules))
        return self._reviews.get(deal.number)

    def _slips(self, deal: ScoredDeal) -> list[Slip]:
        return found.slips if (found := self._review(deal)) else []


def _note(slip: Slip, notation: Notation) -> str:
    better = listed((notated(play, notation) for play in slip.better), "or")
    return f"? costs {'a cappotto' if slip.cappotto else count(slip.lost, 'point')}; better {better}"


def _figures(slip: Slip) -> Json:
    cappotto = {"cappotto": True} if slip.cappotto else {}
    return {"lost": slip.lost, "better": list(map(play_json, slip.better)), **cappotto}

"""What a review adds to a Scopone replay."""

from collections.abc import Iterator, Sequence
from functools import partial

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Json
from tallyhand.cli.pages.replay import HINDSIGHT, Fair, Mark, summary, summary_json
from tallyhand.cli.pages.scopone.advise import assumed_in_review
from tallyhand.cli.pages.scopone.plays import Marks, play_json
from tallyhand.play.scopone.advice import PROMPT
from tallyhand.play.scopone.review import Review, Slip, fair_review, review
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.scopone.deck import Notation, notated
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import count, either, listed


class FairMarks(Marks):
    """Each deal is judged once, when it is first asked about."""

    def __init__(self, score: ScoponeScore, deals: Sequence[ScoredDeal], fair: Fair) -> None:
        self.score, self.deals, self.seed = score, deals, fair.seed
        self.seats = [seat for seat, name in enumerate(score.seats) if fair.player in (None, name, score.name_of(seat))]
        self.players = [score.seats[seat] for seat in self.seats]
        self.effort = fair.effort or (PROMPT.here() if any(deal.engine for deal in deals) else PROMPT.plain)
        self._marks: dict[int, dict[int, Mark]] = {}

    def notes(self, deal: ScoredDeal, notation: Notation) -> dict[int, str]:
        spell = partial(notated, notation=notation)
        return {number: mark._replace(spell=spell).note for number, mark in self._of(deal).items()}

    def figures(self, deal: ScoredDeal) -> dict[int, Json]:
        return {number: _figures(mark) for number, mark in self._of(deal).items()}

    def verdict(self, deal: ScoredDeal) -> list[str]:
        """What the hands that are not on record keep the review from saying."""
        if deal.engine is None or deal.engine.hands_known:
            return []
        unknown = [self.score.seats[seat] for seat in self.seats if not deal.engine.is_known(seat)]
        not_judged = (
            [f"Review: it lacks the hand of {listed(unknown)}, and cannot judge those plays."] if unknown else []
        )
        return [*not_judged, "Review: to tell bad luck it needs all four hands."]

    def deal_json(self, deal: ScoredDeal) -> Json:
        decisions = [{"play": number, **mark.json()} for number, mark in self._of(deal).items()]
        return {"review": {"from_play": 1, "notes": self.verdict(deal)}, "decisions": decisions}

    def blocks(self) -> Iterator[Block]:
        return summary(self._all(), self.players, "points", assumed_in_review(self.score.rules, self.effort))

    def json(self) -> Json:
        return {"fair": summary_json(self._all(), self.players)}

    def _of(self, deal: ScoredDeal) -> dict[int, Mark]:
        if deal.number not in self._marks:
            marks = self._marks[deal.number] = {}
            engine = deal.engine and deal.engine.under(self.score.rules)
            for each in fair_review(engine, self.seats, self.effort, self.seed) if engine else ():
                marks[each.number + 1] = Mark(each, self.score.seats[each.seat], "points", notated)
                terminal.progress("plays judged", sum(map(len, self._marks.values())))
        return self._marks[deal.number]

    def _all(self) -> list[Mark]:
        return [mark for deal in self.deals for mark in self._of(deal).values()]


def _figures(mark: Mark) -> Json:
    """A play's `better` has the same shape as in a review with hindsight."""
    better = {"better": list(map(play_json, mark.judgement.better))} if mark.judgement.better else {}
    return mark.figures() | better


# MERGED The last plays of Scopone deals, held against best open play.


class Hindsight(Marks):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._reviews: dict[int, Review] = {}

    def notes(self, deal: ScoredDeal, notation: Notation) -> dict[int, str]:
        return {slip.number + 1: _hindsight_note(slip, notation) for slip in self._slips(deal)}

    def figures(self, deal: ScoredDeal) -> dict[int, Json]:
        return {slip.number + 1: _hindsight_figures(slip) for slip in self._slips(deal)}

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


def _hindsight_note(slip: Slip, notation: Notation) -> str:
    better = either(notated(play, notation) for play in slip.better)
    return f"? costs {'a cappotto' if slip.cappotto else count(slip.lost, 'point')}; better {better}"


def _hindsight_figures(slip: Slip) -> Json:
    cappotto = {"cappotto": True} if slip.cappotto else {}
    return {"lost": slip.lost, "better": list(map(play_json, slip.better)), **cappotto}

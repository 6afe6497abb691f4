"""A played Preference deal, held against best open play."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tallyhand.cli.output.page import Json
from tallyhand.cli.pages.replay_wishes import HINDSIGHT
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.wording import count

if TYPE_CHECKING:
    from tallyhand.play.preference.review import Mistake, Review

THREE_SIDES = "An all-pass has three sides and no single best play, so it has no exact answer."


class Hindsight:
    """The review of a deal; with no deal, an empty one."""

    def __init__(self, deal: Deal | None) -> None:
        self.review: Review | None = None
        self.mistakes: dict[int, Mistake] = {}
        self.lines: list[str] = []
        if deal is None:
            return
        if deal.contract == ALL_PASS:
            self.lines = [f"Review: {THREE_SIDES}"]
        elif deal.play and deal.contract and deal.declarer is not None and deal.hands_known and not deal.open_talon:
            from tallyhand.play.preference.review import review

            self.review = review(deal)
            self.mistakes = {mistake.play + 1: mistake for mistake in self.review.mistakes}
            self.lines = list(_verdict(deal, deal.declarer, self.review))
        elif any(deal.hands) and not deal.hands_known:
            self.lines = ["Review: it needs all three hands."]
        elif deal.hands_known:
            missing = "discard" if deal.contract else "contract"
            self.lines = [f"Review: it needs the {missing}; 'tallyhand solve' finds the best one."]

    def json(self) -> Json:
        review = self.review
        return {
            "certain": review and review.certain,
            "underbid": str(review.underbid) if review and review.underbid else None,
            "notes": self.lines,
        }


def _verdict(deal: Deal, declarer: int, review: "Review") -> Iterator[str]:
    name, result = deal.seating.names[declarer], deal.result
    yield f"Review: with best play on all sides {name} takes {count(review.certain, 'trick')} at {review.contract}."
    if review.underbid:
        yield f"{name} named less than was certain: {review.underbid} could not be beaten."
    if deal.play and deal.play.plays:
        yield (
            f"{count(len(review.mistakes), 'play')} cost tricks, marked ?."
            if review.mistakes
            else "No play cost a trick."
        )
    if review.revoke is not None:
        yield "The review stops at the revoke."
    elif deal.finished and result.tricks and result.tricks.get(declarer, review.outcome) != review.outcome:
        claimed = result.tricks[declarer]
        yield f"The record gives {name} {claimed}, but best play from the last recorded card gives {review.outcome}."
    yield HINDSIGHT

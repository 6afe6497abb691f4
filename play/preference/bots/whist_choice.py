"""Whist or pass: the defenders' short game with each other, scored under the convention in force."""

from collections.abc import Sequence
from typing import NamedTuple

from tallyhand.play.preference.bots import habits
from tallyhand.play.preference.bots.reception import Play
from tallyhand.play.preference.bots.stakes import Stakes, by_seat
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.whisting import Whist, WhistCalls


class _Sample(NamedTuple):
    tricks: list[int]
    partner: float
    """The partner's count of defensive tricks."""
    weight: float


class WhistChoice:
    """The partner is taken to answer in their own interest, knowing whether their hand is weak or strong."""

    def __init__(self, stakes: Stakes, declarer: Seat) -> None:
        self.view, self.declarer, self.stakes = stakes.view, declarer, stakes
        self.answers = self.view.answers(declarer)
        self.partner_said = next((call for seat, call in self.view.whists if seat != self.view.seat), None)

    def worths(self, calls: Sequence[Whist], defences: Sequence[tuple[Play, int]]) -> dict[Whist, list[float]]:
        """Of each call in each layout, less the first call's, and weighted by what the partner has said."""
        samples, seat = (
            sorted((self._sample(*each) for each in defences), key=lambda each: each.partner),
            self.view.seat,
        )
        ends = {call: self._ends(self.answers.after(call), samples) for call in calls}
        scale = len(samples) / sum(sample.weight for sample in samples)
        return {
            call: [
                scale * sample.weight * (self._after(end, sample, seat) - self._after(first, sample, seat))
                for sample, end, first in zip(samples, ends[call], ends[calls[0]], strict=True)
            ]
            for call in calls
        }

    def _sample(self, play: Play, share: int) -> _Sample:
        """A partner who whisted is more likely to be strong, and one who did not, weak."""
        result, partner = self.view.result, play.defences[self.view.seat == self.answers.defenders[0]]
        whists = habits.whists(partner, result.contract)
        weight = 1.0 if self.partner_said is None else whists if self.partner_said is Whist.WHIST else 1.01 - whists
        return _Sample(
            by_seat(result, self.declarer, play.taken, share), partner, weight * habits.trust(result, play.taken)
        )

    def _ends(self, answers: WhistCalls, samples: Sequence[_Sample]) -> list[Result]:
        """How the calls end in each layout."""
        if not answers.legal:
            return [answers.result] * len(samples)
        if answers.turn == self.view.seat:
            return self._best(answers, samples)
        half = len(samples) // 2
        return self._best(answers, samples[:half]) + self._best(answers, samples[half:])

    def _best(self, answers: WhistCalls, samples: Sequence[_Sample]) -> list[Result]:
        def total(ends: Sequence[Result]) -> float:
            both = zip(ends, samples, strict=True)
            return sum(sample.weight * self._after(end, sample, answers.turn) for end, sample in both)

        return max((self._ends(answers.after(call), samples) for call in answers.legal), key=total)

    def _after(self, end: Result, sample: _Sample, seat: Seat) -> float:
        return self.stakes.after(end, sample.tricks)[seat]

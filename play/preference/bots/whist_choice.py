"""Whist or pass: the defenders' short game with each other, scored under the convention in force."""

from collections.abc import Sequence

from tallyhand.play.preference.bots.forecasts import DefenceSample
from tallyhand.play.preference.bots.layouts import likelihood
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.stakes import by_seat
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls


def best_answer(view: View, declarer: Seat, samples: Sequence[DefenceSample]) -> Whist:
    answers = WhistCalls.of(view.result, declarer, view.rules)
    for _, call in view.whists:
        answers = answers.after(call)
    return _Lookahead(view, declarer).best(answers, sorted(samples, key=lambda sample: sample.partner))[0]


class _Lookahead:
    """The partner is taken to answer in their own interest, knowing whether their hand is weak or strong."""

    def __init__(self, view: View, declarer: Seat) -> None:
        self.view, self.declarer, self.stakes = view, declarer, Outlook(view)
        self.partner_said = next((call for seat, call in view.whists if seat != view.seat), None)

    def best(self, answers: WhistCalls, samples: Sequence[DefenceSample]) -> tuple[Whist, list[float]]:
        """The best answer of the player in turn, and what it gives each seat."""
        options = [(call, self._totals(answers.after(call), samples)) for call in answers.legal]
        return max(options, key=lambda option: option[1][answers.turn])

    def _totals(self, answers: WhistCalls, samples: Sequence[DefenceSample]) -> list[float]:
        if not answers.legal:
            return self._settled(answers, samples)
        if answers.turn == self.view.seat:
            return self.best(answers, samples)[1]
        half = len(samples) // 2
        weak, strong = self.best(answers, samples[:half])[1], self.best(answers, samples[half:])[1]
        return [a + b for a, b in zip(weak, strong, strict=True)]

    def _settled(self, answers: WhistCalls, samples: Sequence[DefenceSample]) -> list[float]:
        result, totals = answers.result, [0.0] * len(self.view.hands)
        for sample in samples:
            tricks = by_seat(result, self.declarer, sample.taken, sample.first_defender)
            weight = self._weight(sample)
            for seat, balance in enumerate(self.stakes.after(result, tricks)):
                totals[seat] += weight * balance
        return totals

    def _weight(self, sample: DefenceSample) -> float:
        """A partner who whisted is more likely to be strong, and one who did not, weak."""
        if self.partner_said is None:
            return 1.0
        spare = sample.partner - self.view.result.contract.duty / 2
        return likelihood(spare if self.partner_said is Whist.WHIST else -spare, width=1.0)

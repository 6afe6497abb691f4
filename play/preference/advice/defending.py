"""Whether to whist, and whether to have the hands laid open."""

from tallyhand.play.preference.advice.question import Outcome, Question
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.layouts import ASIDE, Layout
from tallyhand.play.preference.bots.maxims import Maxims
from tallyhand.play.preference.bots.reception import Play
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.bots.stakes import by_seat
from tallyhand.rules.cards import Seat, cards_in
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.moves import Word
from tallyhand.rules.preference.open_play import opened_after
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls

_FORGOES_HALF = 0.1
"""A partner may simply pass, so it is not free to pass a strong hand and count on taking the whist back."""


class _Defending(Question):
    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view)
        self.declarer, self.contract = declarer, view.result.contract

    def hands_in(self, layout: Layout) -> list[int]:
        held = dict(zip(self.seating.active, layout, strict=False))
        return [held.get(seat, 0) for seat in range(len(self.seating.names))]


class Whisting(_Defending):
    """A plan is an answer, and whether to whist if asked again. The others answer by counting their cards."""

    work = 3.0

    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view, declarer)
        answers = view.answers(declarer)
        while answers.turn != view.seat:  # a view leaves out the answers that were forced
            answers = answers.after(answers.legal[0])
        self._plans = [(answers.after(call), again) for call in answers.legal for again in (False, True)]
        self._plans.sort(key=lambda plan: plan[0].calls[-1][1] is not Whist.WHIST)
        self.moves = [after.calls[-1][1] for after, _ in self._plans]

    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        taken, hands = self.solved(layout, self.declarer, self.contract), self.hands_in(layout)
        first, second = (counting.defence(hands[seat], self.contract.trump) for seat in self._plans[0][0].defenders)
        share = round(Play(taken, (first, second)).first_defenders, 1)
        gains = (
            sum(chance * self._gain(result, taken, share) for result, chance in self._ends(after, again, hands))
            for after, again in self._plans
        )
        return tuple(Outcome(gain, self.declarer, self.contract, taken) for gain in gains)

    def whists_again(self, plan: int) -> bool:
        return self._plans[plan][1]

    def _ends(self, answers: WhistCalls, again: bool, hands: list[int]) -> list[tuple[Result, float]]:
        """How the answers may end, each with its chance."""
        if not (legal := answers.legal):
            return [(answers.result, 1.0)]
        if answers.turn == self.view.seat:
            calls = {next(call for call in legal if (call is Whist.WHIST) == again or len(legal) == 1): 1.0}
        else:
            seen = self.view._replace(seat=answers.turn, turn=answers.turn, hands=tuple(hands), whists=answers.calls)
            call = SimpleBot().whist(seen, legal)
            calls = {call if call in legal else legal[-1]: 1.0}
            if call is Whist.HALF and Whist.PASS in legal:
                calls = {Whist.HALF: 1 - _FORGOES_HALF, Whist.PASS: _FORGOES_HALF}
        return [
            (result, chance * further)
            for call, chance in calls.items()
            for result, further in self._ends(answers.after(call), again, hands)
        ]

    def _gain(self, result: Result, taken: int, share: float) -> float:
        """The solver gives only the pair's tricks. The first defender's `share` of them may lie between two numbers."""
        fewer, more = (
            self.gain(self.stakes.after(result, by_seat(result, self.declarer, taken, tricks)))
            for tricks in (int(share), min(int(share) + 1, TRICKS - taken))
        )
        return fewer + (more - fewer) * (share % 1)


class Opening(_Defending):
    """Best open play cannot tell the two apart, so each layout is played out both ways by a beginner's maxims."""

    work = 16.0

    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view, declarer)
        self.moves = [Word.OPEN, Word.CLOSED]

    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        return tuple(self._played(layout, self.view.result._replace(open=move is Word.OPEN)) for move in self.moves)

    def _played(self, layout: Layout, result: Result) -> Outcome:
        play = CardPlay(self.seating, self.hands_in(layout), self.contract.trump)
        opening, defenders = opened_after(result, self.view.rules), self.seating.defenders(self.declarer)
        while legal := cards_in(play.legal()):
            seat, shown = play.turn, defenders if opening is not None and len(play.plays) >= opening else ()
            seen = self.view._replace(
                seat=seat,
                turn=seat,
                hands=tuple(hand if holder in (seat, *shown) else None for holder, hand in enumerate(play.hands)),
                discard=layout[ASIDE] if seat == self.declarer else 0,
                plays=tuple(play.plays),
            )
            play.play(Maxims(seen).choose(legal) if len(legal) > 1 else legal[0])
        gain = self.gain(self.stakes.after(result, play.taken))
        return Outcome(gain, self.declarer, self.contract, play.taken[self.declarer])

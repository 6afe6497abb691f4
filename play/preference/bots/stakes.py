"""What an ending of this deal would be worth, by the real scoring of the rules in force."""

from collections.abc import Sequence

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls


class Stakes:
    """Each method gives every seat's balance after the deal, in whists; only their differences matter."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._known: dict[tuple[object, ...], list[float]] = {}

    def after(self, result: Result, tricks: Sequence[int]) -> list[float]:
        """`tricks` go by seat."""
        key = result, *tricks
        if key not in self._known:
            balances = self.view.game.balances_after(result._replace(tricks=dict(enumerate(tricks))))
            self._known[key] = list(map(float, balances))
        return self._known[key]

    def after_contract(self, start: Result, declarer: Seat, contract: Contract, taken: int) -> list[float]:
        """Before the defenders have spoken: they are taken to whist just when they can do their duty."""
        key = start, declarer, contract, taken
        if key not in self._known:
            self._known[key] = self.after(*answered(start, declarer, contract, taken, self.view.rules))
        return self._known[key]


def answered(start: Result, declarer: Seat, contract: Contract, taken: int, rules: Rules) -> tuple[Result, list[int]]:
    """The result and the tricks by seat, if the defenders whist just when they can do their duty."""
    left = TRICKS - taken
    answers = WhistCalls.of(start._replace(declarer=declarer, contract=contract), declarer, rules)
    wish = Whist.WHIST if left >= contract.duty else Whist.PASS
    return answers.settled(lambda _: wish).result, by_seat(start, declarer, taken, left // 2)


def by_seat(result: Result, declarer: Seat, taken: int, first_defender: int) -> list[int]:
    """Everyone's tricks, from the declarer's and the first defender's."""
    first, second = result.seating.defenders(declarer)
    tricks = {declarer: taken, first: first_defender, second: TRICKS - taken - first_defender}
    return [tricks.get(seat, 0) for seat in range(len(result.seating.names))]

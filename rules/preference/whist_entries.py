"""What the defence earns and owes at a contract. `conventions` then shares out what it earns."""

from collections.abc import Mapping

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points, divided
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.conventions import Whists
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import dealer_whisted, is_whisted
from tallyhand.rules.wording import count


def for_tricks(tricks: int, unit: int, label: str = "") -> Whists:
    return Whists(tricks * unit, f"{label}{count(tricks, 'trick')} at {unit}")


class WhistEntries:
    """`whisters` are those who write as such: a half-whister too, also one who only scores as one."""

    def __init__(self, result: Result, declarer: Seat, rules: Rules) -> None:
        self.result, self.declarer, self.rules = result, declarer, rules
        self.defenders = result.seating.defenders(declarer)
        self.tricks: Mapping[Seat, int] = result.tricks or {}
        self.whisters = self._whisters()

    def earned(self, unit: int) -> dict[Seat, Whists]:
        """Each whister's trick whists."""
        contract = self.result.contract
        if not is_whisted(contract, self.rules):
            consoled = contract != MISERE and self.rules.ten_consolation
            return dict.fromkeys(self.defenders, Whists(0, "")) if consoled else {}
        if self.result.unplayed:
            return dict.fromkeys(self.whisters, for_tricks(contract.duty // 2, unit, "half-whist, "))
        if len(self.whisters) == 1:
            return {self.whisters[0]: for_tricks(TRICKS - self.tricks[self.declarer], unit)}
        return {seat: for_tricks(self.tricks[seat], unit) for seat in self.defenders}

    def missing_tricks(self) -> dict[Seat, Points]:
        """What each whister lacks of the duty."""
        is_free = dealer_whisted(self.result) and self.rules.dealer_whists == "free"
        if not self.whisters or self.result.unplayed or is_free:
            return {}
        duty = self.result.contract.duty
        short = duty - (TRICKS - self.tricks[self.declarer])
        if short <= 0:
            return {}
        if len(self.whisters) == 1:
            return {self.whisters[0]: short}
        if duty > 1:
            lacking = {seat: max(0, duty // 2 - self.tricks[seat]) for seat in self.defenders}
            return {seat: min(lack, short) if self.rules.shortfall_cap else lack for seat, lack in lacking.items()}
        if self.rules.shortfall_at_eight == "second":
            return {self.defenders[1]: short}
        return dict.fromkeys(self.defenders, divided(short, 2) if self.rules.shortfall_at_eight == "split" else short)

    def _whisters(self) -> tuple[Seat, ...]:
        result = self.result
        if not is_whisted(result.contract, self.rules):
            return ()
        if result.half_whister is not None:
            return (result.half_whister,)
        if result.whisters == () and result.contract.level <= 7 and self.rules.both_pass == "half-whist":
            return self.defenders[1:]
        return result.whisters or ()

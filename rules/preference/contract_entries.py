"""What a contract writes on the sheet."""

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.aid import Pools
from tallyhand.rules.preference.amounts import Points, divided, figure
from tallyhand.rules.preference.conventions import CONVENTIONS, Defence, Whists
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.talon import talon_counts
from tallyhand.rules.preference.whist_entries import WhistEntries, for_tricks

FOUL_TRICKS = 3


def tricks_forfeited(result: Result, rules: Rules) -> int:
    """By a concession or a foul."""
    return rules.concede if result.conceded and isinstance(rules.concede, int) else FOUL_TRICKS


class ContractEntries:
    """`value` is the V of the rules, with bomb and blind play in it, and `unit` is U = V × scale."""

    def __init__(self, sheet: Sheet, result: Result, declarer: Seat, rules: Rules) -> None:
        self.sheet, self.result, self.declarer, self.rules = sheet, result, declarer, rules
        self.bomb = sheet.bombs[declarer][0] if sheet.bombs[declarer] else 0
        self.multiplier: int = 2 ** (self.bomb + result.blind)
        self.value = result.contract.value * self.multiplier
        self.unit = self.value * rules.scale
        self.whist = WhistEntries(result, declarer, rules)
        # An invited dealer shares all that is written for or against the declarer, and writes no whists.
        self.partners = (declarer, result.seating.dealer) if result.invited else (declarer,)
        self.dealer = None if result.invited else result.seating.resting
        self.shared = ", halved with the invited dealer" if result.invited else ""

    def write(self) -> None:
        result = self.result
        if result.broken_off:
            self._write_foul()
            return
        if result.undertricks:
            down = f"{result.contract} down {result.undertricks} at {self.unit}"
            self._charge_declarer(result.undertricks * self.unit, down)
        self._write_shortfall()
        self._write_defence()
        if talon_counts(result, self.rules):
            self._write_talon()
        if result.made:
            self._write_made()

    def write_excess(self) -> None:
        self._charge_declarer(divided(self.unit, 2), "more made contracts than are covered")

    def _write_foul(self) -> None:
        result, tricks = self.result, tricks_forfeited(self.result, self.rules)
        cost = tricks * self.unit
        foul = "conceded" if result.conceded else "played without discarding" if result.no_discard else "revoke"
        reason = f"{foul}: {tricks} tricks at {self.unit}"
        if result.revoke is None or result.revoke == self.declarer:
            self._charge_declarer(cost, reason)
        else:
            self.sheet.write(result.revoke, "hill", cost, reason)

    def _write_made(self) -> None:
        sheet, scale = self.sheet, self.rules.scale
        pools = Pools.of(sheet, self.result, self.rules, self.whist.whisters)
        share = divided(self.value, len(self.partners))
        split = self.rules.made_contract == "split" and not self.result.all_to_pool
        reason = f"{self.result.contract} made{self.shared}"
        for partner in self.partners:
            off_hill = min(divided(share, 2), divided(max(0, sheet.hill[partner]), scale)) if split else 0
            sheet.write(partner, "hill", -off_hill * scale, reason)
            pools.write(partner, share - off_hill, reason)
        if self.bomb:
            del sheet.bombs[self.declarer][0]

    def _write_shortfall(self) -> None:
        rate = divided(self.unit, 2) if self.rules.whist_liability == "half" else self.unit
        for whister, missing in self.whist.missing_tricks().items():
            reason = f"{figure(missing)} short of the whist's duty at {figure(rate)}"
            self.sheet.write(whister, "hill", missing * rate, reason)

    def _write_defence(self) -> None:
        rules, undertricks, earned = self.rules, self.result.undertricks, self.whist.earned(self.unit)
        if not earned:
            return
        rate = rules.consolation * self.multiplier if isinstance(rules.consolation, int) else self.unit
        consolation = Whists(undertricks * rate, f"consolation, {undertricks} down at {rate}")
        passers = tuple(seat for seat in self.whist.defenders if seat not in earned)
        dealer = None if self.dealer in earned else self.dealer
        defence = Defence(earned, passers, dealer, undertricks > 0, consolation, rules.dealer_consolation)
        for seat, whists in CONVENTIONS[rules.convention](defence):
            self._write_against_declarer(seat, *whists)

    def _write_talon(self) -> None:
        bonus = for_tricks(self.result.talon_tricks or 0, self.unit, "talon, ")
        if self.result.talon_refused:
            self.sheet.write(self.result.seating.dealer, "hill", self.unit, "the declarer left the talon")
        elif self.result.seating.resting is None:
            for defender in self.whist.defenders:
                self._write_against_declarer(defender, divided(bonus.amount, 2), f"half of the {bonus.reason}")
        elif self.dealer is not None:
            self._write_against_declarer(self.dealer, *bonus)

    def _charge_declarer(self, amount: Points, reason: str) -> None:
        for partner in self.partners:
            self.sheet.write(partner, "hill", divided(amount, len(self.partners)), reason + self.shared)

    def _write_against_declarer(self, writer: Seat, amount: Points, reason: str) -> None:
        for partner in self.partners:
            self.sheet.write(writer, "whists", divided(amount, len(self.partners)), reason + self.shared, partner)

"""The engine of the auction."""

from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE, Contract
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.switches import Rules


class Call(NamedTuple):
    """A bid, a pass (no bid) or "here", which repeats the standing bid."""

    bid: Contract | None = None
    blind: bool = False
    no_talon: bool = False
    here: bool = False

    def __str__(self) -> str:
        word = "here" if self.here else str(self.bid or "pass")
        return "blind " * self.blind + "no-talon " * (self.no_talon and not self.here) + word

    @property
    def height(self) -> Contract:
        """Its place among the bids: misere lies just above 8NT, or without the talon just above 9NT."""
        return Contract(8 + self.no_talon, 5) if self.bid == MISERE else self.bid or ALL_PASS


PASS = Call()


class Floor(NamedTuple):
    """The lowest level that may be bid, as the deals before have set it."""

    level: int = 6
    blind_all_passes: int = 0

    def lowest(self, after_blind_pass: bool, blind: bool) -> int:
        return max(self.level, 7 - blind + self.blind_all_passes) if after_blind_pass else self.level


class Auction:
    def __init__(self, seating: Seating, rules: Rules, floor: Floor) -> None:
        self.seating, self.rules, self.floor = seating, rules, floor
        self.turn = seating.eldest
        self.calls: list[tuple[Seat, Call]] = []
        self.bidding = list(seating.active)
        self.blind_passers: list[Seat] = []
        self.leader: Seat | None = None
        self.standing = PASS
        self._own_bid: dict[Seat, Contract] = {}
        self._sighted_bid = False

    @property
    def finished(self) -> bool:
        return len(self.bidding) == (self.leader is not None)

    def legal(self, blind: bool = False) -> list[Call]:
        """The calls open to the player in turn, after looking or before. A hold is listed as its bid."""
        bids = [Call(bid, blind, no_talon) for no_talon in (False, True) for bid in (*BIDS, MISERE)]
        return [call for call in (Call(blind=blind), *bids) if not self._objection(call)]

    def call(self, call: Call) -> None:
        seat = self.turn
        if call.here:
            call = call._replace(bid=self.standing.bid, no_talon=call.no_talon or self.standing.no_talon)
        if objection := self._objection(call):
            raise self._refusal(call, *objection)
        self.calls.append((seat, call))
        self.turn = self.bidding[(self.bidding.index(seat) + 1) % len(self.bidding)]
        if call.bid:
            self.leader, self.standing = seat, call
            self._own_bid[seat] = call.bid
            self._sighted_bid |= not call.blind
        else:
            self.bidding.remove(seat)
            if call.blind:
                self.blind_passers.append(seat)

    def may_declare(self, contract: Contract) -> bool:
        """Whether the winner may name this contract."""
        bid = self.standing.bid
        if bid is None or contract == ALL_PASS:
            return bid is None and contract == ALL_PASS
        if contract == MISERE:
            return bid == MISERE or self.standing.blind or self.rules.free_misere
        return bid != MISERE and contract.highest() >= bid

    def _objection(self, call: Call) -> tuple[str, str] | None:
        if self.finished:
            return "auction-over", "the auction is over"
        if call.blind and (objection := self._blind_objection(call)):
            return objection
        if call.bid is None:
            return ("cannot-hold", "there is no bid to hold") if call.here else None
        return self._misere_objection(call) or self._height_objection(call)

    def _blind_objection(self, call: Call) -> tuple[str, str] | None:
        if not self.rules.blind:
            return "switched-off", "the switch 'blind' is off"
        if call.bid is None and self.leader is not None:
            return "blind-too-late", "a blind pass is allowed only while nobody has bid"
        if self._sighted_bid:
            return "blind-too-late", "a blind bid is allowed only while nobody has bid after looking"
        return None

    def _misere_objection(self, call: Call) -> tuple[str, str] | None:
        own, needs_no_talon = self._own_bid.get(self.turn), self.rules.over_misere == "no-talon"
        if call.no_talon and not needs_no_talon:
            return "switched-off", "the switch 'over-misere' is 'nine', so nothing is bid without the talon"
        if own == MISERE and call.bid != MISERE:
            return "illegal-misere", "a player who bid misere can bid nothing else"
        if call.bid == MISERE and (own != MISERE if call.no_talon else own is not None):
            rule = "only the misere bidder may answer with it" if call.no_talon else "it must be a player's first call"
            return "illegal-misere", rule
        over_misere = needs_no_talon and MISERE in self._own_bid.values()
        if over_misere and not call.no_talon:
            return "over-misere", "only a nine or ten without the talon beats misere"
        if call.no_talon and not over_misere:
            return "over-misere", "a bid without the talon is made only over misere"
        return None

    def _height_objection(self, call: Call) -> tuple[str, str] | None:
        height, standing, active = call.height, self.standing.height, self.seating.active
        if height < standing:
            return "bid-too-low", f"the bid stands at {self.standing._replace(here=False)}"
        if self.leader is not None and height == standing:
            if not self.rules.hold:
                return "cannot-hold", "the switch 'hold' is off"
            if active.index(self.turn) > active.index(self.leader):
                return "cannot-hold", f"only a player who sits before {self.seating.names[self.leader]} may hold"
        if call.bid == MISERE:
            return None
        outbids_blind = self.standing.blind and not call.blind and self.standing.bid != MISERE
        if outbids_blind and height < standing._replace(level=standing.level + 1):
            return "bid-too-low", f"a sighted bid must be a whole level above the blind {standing}"
        if height.level < self.floor.lowest(bool(self.blind_passers), call.blind):
            cause = "the all-passes" if height.level < self.floor.level else "a blind pass"
            return "bid-too-low", f"it is too low after {cause}"
        return None

    def _refusal(self, call: Call, code: str, why: str) -> RuleError:
        if self.finished:
            return RuleError(code, f"'{call}' is a call too many: {why}")
        bids = [each for each in self.legal() if each.bid]
        plain = [f"{each} or higher" for each in bids if each.bid != MISERE][:1]
        allowed = ", ".join(["pass", *(str(each) for each in bids if each.bid == MISERE), *plain])
        return RuleError(code, f"{self.seating.names[self.turn]} cannot call '{call}': {why}; allowed: {allowed}")

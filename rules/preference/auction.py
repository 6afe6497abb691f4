"""The auction."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.contracts import ALL_PASS, CONTRACTS, MISERE, Contract
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import Term, joined, msg


class Call(NamedTuple):
    """A bid, a pass (no bid) or "here", which repeats the standing bid."""

    bid: Contract | None = None
    blind: bool = False
    no_talon: bool = False
    here: bool = False

    def __str__(self) -> str:
        word = "here" if self.here else str(self.bid or "pass")
        if self.no_talon and not self.here:
            word = f"no-talon {word}"
        return Term(f"blind {word}" if self.blind else word)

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


_LEGAL: defaultdict[object, dict[object, tuple[Call, ...]]] = defaultdict(dict)
"""By the rules and then the state, as far as the objections look at them. There are 53 calls to try."""


class Auction:
    """At `half_time` nobody may bid, and the only choice is whether to pass blind."""

    def __init__(self, seating: Seating, rules: Rules, floor: Floor, half_time: bool = False) -> None:
        self.seating, self.rules, self.floor, self.half_time = seating, rules, floor, half_time
        self.turn = seating.eldest
        self.calls: list[tuple[Seat, Call]] = []
        self.bidding = list(seating.active)
        self.blind_passers: list[Seat] = []
        self.leader: Seat | None = None
        self.standing = PASS
        self._own_bid: dict[Seat, Contract] = {}
        self.sighted_bid = self._misere_was_bid = self._may_hold = self.finished = False
        self._offered: tuple[Call, ...] = ()
        self._legal = _LEGAL[rules.blind, rules.hold, rules.over_misere, floor, half_time]

    def legal(self, blind: bool = False) -> tuple[Call, ...]:
        """The calls open to the player in turn, after looking or before. A hold is listed as its bid."""
        if self.finished:
            return ()
        own, has_misere = self._own_bid.get(self.turn), self._misere_was_bid
        calls = self.standing, self.sighted_bid, not self.blind_passers, has_misere
        state = calls, blind, own and own == MISERE, self._may_hold
        if (legal := self._legal.get(state)) is None:
            bids = [Call(bid, blind, no_talon) for no_talon in (False, True) for bid in CONTRACTS]
            legal = self._legal[state] = tuple(call for call in (Call(blind=blind), *bids) if not self._objection(call))
        self._offered = legal
        return legal

    def call(self, call: Call) -> None:
        seat = self.turn
        if call.here:
            call = call._replace(bid=self.standing.bid, no_talon=call.no_talon or self.standing.no_talon)
        if self.finished:
            raise call_too_many(call)
        if call not in self._offered and (objection := self._objection(call)):
            raise self._refusal(call, *objection)
        self._offered = ()
        self.calls.append((seat, call))
        self.turn = self.bidding[(self.bidding.index(seat) + 1) % len(self.bidding)]
        if call.bid:
            self.leader, self.standing = seat, call
            self._own_bid[seat] = call.bid
            self.sighted_bid |= not call.blind
            self._misere_was_bid |= call.bid == MISERE
        else:
            self.bidding.remove(seat)
            if call.blind:
                self.blind_passers.append(seat)
        place = self.seating.active.index
        self._may_hold = self.leader is not None and place(self.turn) < place(self.leader)
        self.finished = len(self.bidding) == (self.leader is not None)

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """Those that the winner may name."""
        return _contracts_after(self.standing, self.rules.free_misere)

    def declaration_fault(self, contract: Contract) -> RuleError | None:
        if _may_declare(contract, self.standing, self.rules.free_misere):
            return None
        why = self.outcome
        if self.standing.bid is not None and contract != ALL_PASS:
            if self.standing.bid == MISERE:
                why = msg("{outcome}, which is played as misere", outcome=why)
            elif contract == MISERE:
                why = msg("{outcome}, and misere must be bid while the switch 'free-misere' is false", outcome=why)
            else:
                why = msg("{outcome}, and the contract is no lower than the last bid", outcome=why)
        message = msg("{contract} cannot follow this auction: {why}", contract=contract, why=why)
        return RuleError("contract-not-bid", message, "contract")

    def unfinished(self) -> RuleError:
        message = msg("the auction is not over: {name} has yet to call", name=self.seating.names[self.turn])
        return RuleError("auction-unfinished", message, "auction")

    @property
    def outcome(self) -> str:
        """In words, once it is finished."""
        if self.leader is None:
            return msg("everyone passed")
        return msg(
            "{name} won it with {bid}", name=self.seating.names[self.leader], bid=self.standing._replace(here=False)
        )

    def _objection(self, call: Call) -> tuple[str, str] | None:
        if call.blind and (objection := self._blind_objection(call)):
            return objection
        if call.bid is None:
            return ("cannot-hold", msg("there is no bid to hold")) if call.here else None
        if self.half_time:
            return "wrong-part", msg("half-time deals are all-passes")
        return self._misere_objection(call) or self._height_objection(call)

    def _blind_objection(self, call: Call) -> tuple[str, str] | None:
        if not self.rules.blind:
            return "switched-off", msg("the switch 'blind' is off")
        if call.bid is None and self.leader is not None:
            return "blind-too-late", msg("a blind pass is allowed only while nobody has bid")
        if self.sighted_bid:
            return "blind-too-late", msg("a blind bid is allowed only while nobody has bid after looking")
        return None

    def _misere_objection(self, call: Call) -> tuple[str, str] | None:
        own, needs_no_talon = self._own_bid.get(self.turn), self.rules.over_misere == "no-talon"
        if call.no_talon and self.rules.over_misere == "nine":
            return "switched-off", msg("the switch 'over-misere' is 'nine', so nothing is bid without the talon")
        if call.no_talon and not self.rules.allows_no_talon(call.bid):
            return "switched-off", msg("the switch 'over-misere' is 'either', so only misere is bid without the talon")
        if own == MISERE and call.bid != MISERE:
            return "illegal-misere", msg("a player who bid misere can bid nothing else")
        if call.bid == MISERE and call.no_talon and own != MISERE:
            return "illegal-misere", msg("only the misere bidder may answer with it")
        if call.bid == MISERE and not call.no_talon and own is not None:
            return "illegal-misere", msg("it must be a player's first call")
        if needs_no_talon and self._misere_was_bid and not call.no_talon:
            return "over-misere", msg("only a nine or ten without the talon beats misere")
        if call.no_talon and not self._misere_was_bid:
            return "over-misere", msg("a bid without the talon is made only over misere")
        return None

    def _height_objection(self, call: Call) -> tuple[str, str] | None:
        height, standing = call.height, self.standing.height
        if height < standing:
            return "bid-too-low", msg("the bid stands at {bid}", bid=self.standing._replace(here=False))
        if self.leader is not None and height == standing:
            if not self.rules.hold:
                return "cannot-hold", msg("the switch 'hold' is off")
            if not self._may_hold:
                leader = self.seating.names[self.leader]
                return "cannot-hold", msg("only a player who sits before {name} may hold", name=leader)
        if call.bid == MISERE:
            return None
        outbids_blind = self.standing.blind and not call.blind and self.standing.bid != MISERE
        if outbids_blind and height < standing._replace(level=standing.level + 1):
            return "bid-too-low", msg("a sighted bid must be a whole level above the blind {bid}", bid=standing)
        if height.level < self.floor.level:
            return "bid-too-low", msg("it is too low after the all-passes")
        if self.blind_passers and height.level < self.floor.lowest(True, call.blind):
            return "bid-too-low", msg("it is too low after a blind pass")
        return None

    def _refusal(self, call: Call, code: str, why: str) -> RuleError:
        bids = [each for each in self.legal() if each.bid]
        plain = [msg("{bid} or higher", bid=each) for each in bids if each.bid != MISERE][:1]
        allowed = joined(", ", [str(PASS), *(str(each) for each in bids if each.bid == MISERE), *plain])
        message = msg(
            "{name} cannot call '{call}': {why}; allowed: {allowed}",
            name=self.seating.names[self.turn],
            call=call,
            why=why,
            allowed=allowed,
        )
        return RuleError(code, message)


def call_too_many(call: Call) -> RuleError:
    return RuleError("auction-over", msg("'{call}' is a call too many: the auction is over", call=call))


def _may_declare(contract: Contract, won: Call, free_misere: bool) -> bool:
    if won.bid is None or contract == ALL_PASS:
        return won.bid is None and contract == ALL_PASS
    if contract == MISERE:
        return won.bid == MISERE or won.blind or free_misere
    return won.bid != MISERE and contract.highest() >= won.bid


@cache
def _contracts_after(won: Call, free_misere: bool) -> tuple[Contract, ...]:
    return tuple(each for each in CONTRACTS if _may_declare(each, won, free_misere))

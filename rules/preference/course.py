"""The course of a game: who deals, which part it is, and what the deals so far mean for the next."""

from functools import cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import shallow_copy
from tallyhand.rules.preference.auction import Floor
from tallyhand.rules.preference.contracts import ALL_PASS, CONTRACTS, LEVELS, MISERE, Contract
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.sheet import BIGGEST_BOMB
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import is_whisted


class Terms(NamedTuple):
    """All that decides whether a deal is legal. The sheet has no part in that."""

    rules: Rules
    seating: Seating
    part: Part
    floor: Floor
    first_half_declarer: Seat
    owed: tuple[Contract, ...]
    """What that declarer has yet to play in the first half."""


FIRST_HALF_CONTRACTS = (*(Contract(level) for level in LEVELS), MISERE)
_DEALS_PER_PLAYER = {Part.FIRST_HALF: len(FIRST_HALF_CONTRACTS), Part.HALF_TIME: 2}
_DEALER_STAYS_FOR = 3
_NONE_PLAYED = dict.fromkeys(Part, 0)


def first_half_item(contract: Contract) -> Contract:
    """The first half asks for a level, whatever the trump."""
    return contract if contract == MISERE else Contract(contract.level)


@cache
def contracts_of_level(item: Contract) -> tuple[Contract, ...]:
    return tuple(each for each in CONTRACTS if first_half_item(each) == item)


class Course:
    """A `whole` game starts with the first half; any other is second-half deals alone."""

    def __init__(self, names: tuple[str, ...], rules: Rules, whole: bool) -> None:
        self.names, self.rules, self.whole = names, rules, whole
        self.table: tuple[Seat, ...] = tuple(range(len(names)))
        """Those who sit now, clockwise. `names` also has those who have left."""
        self.dealer = self.first_dealer = len(names) - 1
        self.part = Part.FIRST_HALF if whole else Part.SECOND_HALF
        self.played = _NONE_PLAYED.copy()
        self.owed: list[tuple[Contract, ...]] = [FIRST_HALF_CONTRACTS if whole else ()] * len(names)
        self.run = 0
        """The all-passes that set the price and the lowest bid."""
        self.dealer_run = self.blind_run = self.all_passes = self.made = self.charges = 0
        self.last_lap = self.lap_ended = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Course) and vars(self) == vars(other)

    def copy(self) -> "Course":
        twin = shallow_copy(self)
        twin.played, twin.owed = self.played.copy(), self.owed.copy()
        return twin

    @property
    def terms(self) -> Terms:
        """Of the next deal."""
        seating = self.seating
        declarer = seating.active[self.rules.first_half_declarer == "second"]
        return Terms(self.rules, seating, self.part, self.floor, declarer, self.owed[declarer])

    @property
    def seating(self) -> Seating:
        return Seating.of(self.names, self.dealer, self.table)

    @property
    def first_half_declarer(self) -> Seat:
        return self.terms.first_half_declarer

    @property
    def price(self) -> int:
        """What a trick costs if the next deal is an all-pass that nobody passed blind."""
        prices = self.rules.all_pass_prices
        return 1 if self.part is Part.HALF_TIME else prices[min(self.run, len(prices) - 1)]

    @property
    def floor(self) -> Floor:
        exits = self.rules.all_pass_exit
        return Floor(exits[min(self.run, len(exits)) - 1] if self.run else LEVELS[0], self.blind_run)

    @property
    def is_third_deal(self) -> bool:
        """Whether one more all-pass moves the deal on."""
        return self.rules.dealer_stays and self.dealer_run == _DEALER_STAYS_FOR - 1

    @property
    def uncovered(self) -> bool:
        """Whether one more made contract would be too many."""
        if not self.whole or self.part is not Part.SECOND_HALF or self.rules.excess == "off":
            return False
        counts = self.played[Part.FIRST_HALF], self.all_passes
        cover = {"sum": sum(counts), "min": min(counts), "max": max(counts)}[self.rules.excess]
        return self.made >= cover + self.charges

    def deals_left(self, part: Part) -> int:
        """In the first half or the half-time."""
        return _DEALS_PER_PLAYER[part] * len(self.names) - self.played[part]

    def begin(self, part: Part, dealer: Seat) -> None:
        """Follow a record, whose next deal may not be the one that was due."""
        self.part = part
        if not any(self.played.values()):
            self.first_dealer = dealer
        if dealer != self.dealer:
            self._hand_deal_to(dealer)

    def reseat(self, joins: str | None, leaves: Seat | None) -> Seat | None:
        """Seat a newcomer, and tell which is their seat: it is a leaver's, or else the one before the next dealer's."""
        newcomer, table = None, list(self.table)
        if joins is not None:
            if joins not in self.names:
                self.names, self.owed = (*self.names, joins), [*self.owed, ()]
            newcomer = self.names.index(joins)
            table.insert(table.index(self.dealer if leaves is None else leaves), newcomer)
        if leaves in (None, self.dealer):
            self.dealer = self.seating.eldest if newcomer is None else newcomer
        self.table = tuple(seat for seat in table if seat != leaves)
        return newcomer

    def advance(self, result: Result) -> None:
        self.last_lap |= result.last_lap
        self.all_passes += result.contract == ALL_PASS
        self.played[self.part] += 1
        if self.part is Part.SECOND_HALF:
            if self._dealer_stays_after(result):
                return
        elif self.deals_left(self.part) <= 0:
            self.part = Part.HALF_TIME if self.part is Part.FIRST_HALF else Part.SECOND_HALF
        if result.part is Part.FIRST_HALF and result.declarer is not None:
            done = first_half_item(result.contract)
            self.owed[result.declarer] = tuple(item for item in self.owed[result.declarer] if item != done)
        self._hand_deal_to(self.seating.eldest)
        self.lap_ended |= self.last_lap and self.dealer == self.first_dealer

    def _dealer_stays_after(self, result: Result) -> bool:
        if result.contract != ALL_PASS:
            if made := result.made:
                self.charges += self.uncovered
                self.made += 1
            if self._ends_the_run(result, made):
                self.run = 0
            return False
        stays = self.rules.dealer_stays and not self.is_third_deal
        self.run += 1
        self.dealer_run += 1
        self.blind_run = min(self.blind_run + 1, BIGGEST_BOMB - 1) if result.blind_pass else 0
        return stays

    def _ends_the_run(self, result: Result, made: bool) -> bool:
        if self.rules.all_pass_reset == "whisted-contract":
            return made and bool(result.whisters) and is_whisted(result.contract, self.rules)
        return made or self.rules.all_pass_reset == "any-contract"

    def _hand_deal_to(self, dealer: Seat) -> None:
        self.dealer = dealer
        self.dealer_run = self.blind_run = 0
        if self.rules.dealer_stays:
            self.run = 0

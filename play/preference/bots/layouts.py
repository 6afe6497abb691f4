"""Guesses at where the unseen cards lie: true to the cards played, and weighted by what the calls suggest."""

from collections.abc import Iterator
from functools import cached_property
from math import exp
from random import Random
from typing import NamedTuple, TypeAlias

from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.preference.bots import counting, habits, shuffling
from tallyhand.play.preference.bots.habits import Habit
from tallyhand.play.preference.bots.shuffling import TRICK
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View

Layout: TypeAlias = tuple[Cards, ...]
"""The three hands from eldest on, then the unseen cards that are in no hand: the talon or the discard."""

ASIDE = 3
_SETTLING_SWAPS, _SWAPS_PER_SAMPLE = 30, 3
"""For each unseen card."""
_THRIFT_AT_MISERE = 3
"""Far under `habits.THRIFT`, so that a few guesses cover every discard that a sly declarer might try."""
_BY_HOLDING = *counting.SIDE_WINNERS, *counting.GAIN_AS_TRUMPS, *counting.PLAIN_WINNERS, *counting.DANGER
TABLES = integers(round(TRICK * tricks) for tricks in _BY_HOLDING)


class Claim(NamedTuple):
    """That a player of this habit would, or would not, undertake a contract with so many tricks' help."""

    contract: Contract
    habit: Habit
    would: bool
    help: float = 0.0
    of_kept: bool = True
    """It is about the ten cards that were kept in this very strain, rather than those that were dealt in any."""

    def items(self, place: int) -> tuple[int, ...]:
        need, width = self.contract.level - self.help + self.habit.spare, round(TRICK * self.habit.width)
        return place, self.of_kept, _strain_of(self.contract), round(TRICK * need), width if self.would else -width


class Layouts:
    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng = view, rng
        active, possible, unseen = view.result.seating.active, view.possible(), view.unseen
        self.known = [view.hands[seat] or 0 for seat in active] + [0]
        self.played = [set_of(card for player, card in view.plays if player == seat) for seat in active]
        self.hidden = [place for place, seat in enumerate(active) if view.hands[seat] is None]
        self.room = [(view.hand_size - self.played[place].bit_count()) * (place in self.hidden) for place in range(3)]
        self.room.append(unseen.bit_count() - sum(self.room))
        self.allowed = [possible[seat] & unseen for seat in active] + [unseen]
        places = {
            card: [place for place, room in enumerate(self.room) if room and self.allowed[place] >> card & 1]
            for card in cards_in(unseen)
        }
        self.free = [1 << card for card, open_to in places.items() if len(open_to) == sum(map(bool, self.room))]
        self.bound = sorted((item for item in places.items() if 1 << item[0] not in self.free), key=lambda x: len(x[1]))
        self.declarer = None if view.result.declarer is None else active.index(view.result.declarer)
        self.talon = view.talon_taken
        # The count says nothing of the few cards of an ending.
        self.is_declarer_hidden = self.declarer in self.hidden and not view.gone

    def draw(self) -> Layout:
        """Any layout that the play allows, whatever the calls."""
        while (start := self._place_bound()) is None:
            pass
        hands, room = start
        cards, taken = sorted(self.free, key=lambda _: self.rng.random()), 0
        for place, count in enumerate(room):
            hands[place] |= sum(cards[taken : taken + count])
            taken += count
        return tuple(hands)

    def claims(self) -> Iterator[tuple[int, Claim]]:
        """What is known of the strength of the hidden hands, each with its place."""
        view = self.view
        for place in [] if view.gone else self.hidden:
            yield from ((place, claim) for claim in _of_calls(view.calls, view.result.seating.active[place]))
            if place == self.declarer:
                yield from ((place, claim) for claim in _of_contract(view.result))

    def weight(self, layout: Layout) -> float:
        """How well a layout explains the calls, the contract and the discard."""
        return exp(shuffling.log_weight(TABLES, self._told, integers(layout)) / shuffling.NAT)

    def likely(self, count: int) -> list[Layout]:
        """Layouts in proportion to their weight. Each call starts afresh."""
        found = self.walk(count, _SWAPS_PER_SAMPLE * self.view.unseen.bit_count())
        return [tuple(found[at : at + 4]) for at in range(0, len(found), 4)]

    def walk(self, count: int, swaps: int) -> Integers:
        """As `likely`, for a kernel: four items to a layout, and so many tries at a swap between two of them."""
        layout, unseen = integers(self.draw()), integers(1 << card for card in cards_in(self.view.unseen))
        if sum(map(bool, self.room)) < 2:
            return integers(list(layout) * count)
        for found, tries in (zeros(4), _SETTLING_SWAPS * len(unseen)), (zeros(4 * count), swaps):
            luck = self.rng.randrange(1, shuffling.MODULUS)
            shuffling.walk(TABLES, self._told, unseen, layout, tries, luck, found)
        return found

    @cached_property
    def _told(self) -> Integers:
        contract, declarer = self.view.result.contract, -1 if self.declarer is None else self.declarer
        thrift = round(shuffling.NAT * (_THRIFT_AT_MISERE if contract == MISERE else habits.THRIFT))
        facts = self.is_declarer_hidden, declarer, self.talon, _strain_of(contract), thrift
        claims = (item for place, claim in self.claims() for item in claim.items(place))
        return integers([*self.allowed, *self.played, *facts, *claims])

    def _place_bound(self) -> tuple[list[Cards], list[int]] | None:
        """Deal the cards that some hand cannot hold; None at a dead end."""
        hands, room = self.known[:], self.room[:]
        for card, places in self.bound:
            seats = [place for place in places for _ in range(room[place])]
            if not seats:
                return None
            place = self.rng.choice(seats)
            hands[place] |= 1 << card
            room[place] -= 1
        return hands, room


def _strain_of(contract: Contract) -> int:
    return shuffling.MISERE if contract == MISERE else contract.strain or 0


def _of_calls(calls: tuple[tuple[Seat, Call], ...], seat: Seat) -> list[Claim]:
    """A player's last bid, and the bid that they would not make. Blind play tells nothing."""
    telling, standing = {}, None
    for caller, call in calls:
        asked = call if call.bid else standing or Call(SIX_SPADES)
        is_plain_pass = asked.bid != MISERE and not any(each.blind for _, each in calls)
        if caller == seat and asked.bid and not call.blind and (call.bid or is_plain_pass):
            talon = 0 if asked.no_talon else counting.DISCARDED_DANGER if asked.bid == MISERE else counting.FROM_TALON
            habit = habits.of_bidding(asked.bid, is_first=standing is None)
            telling[bool(call.bid)] = Claim(asked.bid, habit, bool(call.bid), talon, of_kept=False)
        if call.bid:
            standing = call
    return list(telling.values())


def _of_contract(result: Result) -> Iterator[Claim]:
    """The level is what the hand is worth. In the first half it may have been the last one owed, and tells nothing."""
    if result.bid and result.contract != MISERE:
        if habits.is_raised(result):
            yield Claim(result.contract, habits.RAISES, True)
        if result.contract.level < 10:
            yield Claim(result.contract, habits.RAISES, False, help=-1)

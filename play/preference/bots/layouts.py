"""Where the unseen cards may lie, for all that the play has shown."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import TypeAlias

from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.view import View

Layout: TypeAlias = tuple[Cards, ...]
"""The three hands from eldest on, then the unseen cards that are in no hand: the talon or the discard."""

ASIDE = 3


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

    def every(self) -> Iterator[Layout]:
        """Those that follow each other differ little, which spares the solver most work."""
        places = [place for place in range(ASIDE + 1) if self.room[place]]
        return self._shared_out(tuple(self.known), self.view.unseen, places)

    def _shared_out(self, layout: Layout, cards: Cards, places: Sequence[int]) -> Iterator[Layout]:
        if not places:
            yield layout
            return
        place, *others = places
        forced = cards
        for other in others:
            forced &= ~self.allowed[other]
        if forced & ~self.allowed[place] or forced.bit_count() > self.room[place]:
            return
        free = [1 << card for card in cards_in(cards & self.allowed[place] & ~forced)] if others else []
        for chosen in combinations(free, self.room[place] - forced.bit_count()):
            hand = forced | sum(chosen)
            yield from self._shared_out((*layout[:place], hand, *layout[place + 1 :]), cards ^ hand, others)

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

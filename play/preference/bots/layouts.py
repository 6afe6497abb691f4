"""Guesses at where the unseen cards lie: true to the cards played, and weighted by what the calls suggest."""

from math import exp
from random import Random
from typing import TypeAlias

from tallyhand.play.preference.bots import counting
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.view import View

Layout: TypeAlias = tuple[Cards, ...]
"""The three hands from eldest on, then the unseen cards that are in no hand: the talon or the discard."""

ASIDE = 3
_SETTLING_SWAPS, _SWAPS_PER_SAMPLE = 80, 12


def likelihood(margin: float, width: float = 0.35) -> float:
    """That a player acts, with this many tricks to spare. Never quite 0, as other players have other styles."""
    return 0.002 + 1 / (1 + exp(-margin / width))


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
        self.said = [_telling_calls(view.calls, seat) for seat in active]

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

    def weight(self, layout: Layout) -> float:
        """How well a layout explains the calls, the contract and the discard."""
        weight = 1.0
        for place in self.hidden:
            dealt = kept = layout[place] | self.played[place]
            if place == self.declarer:
                twelve = kept | layout[ASIDE] if self.talon else kept
                dealt = twelve & ~self.talon
                weight *= self._contract_weight(kept, twelve)
            for bid, no_talon, sign in self.said[place]:
                weight *= likelihood(sign * counting.bidding_margin(dealt, bid, no_talon))
        return weight

    def likely(self, count: int) -> list[Layout]:
        """Layouts in proportion to their weight, by swapping cards (Metropolis): few plain draws fit a high bid."""
        layout, random = self.draw(), self.rng.random
        slots = [(place, 1 << card) for place, hand in enumerate(layout) for card in cards_in(hand & self.view.unseen)]
        cards = [card for _, card in slots]
        swaps = [(i, a, j, b) for i, (a, _) in enumerate(slots) for j, (b, _) in enumerate(slots[:i]) if a != b]
        if not swaps:
            return [layout] * count
        found, weight = [], self.weight(layout)
        for steps in [_SETTLING_SWAPS] + [_SWAPS_PER_SAMPLE] * (count - 1):
            for _ in range(steps):
                i, a, j, b = swaps[int(random() * len(swaps))]
                if cards[i] & self.allowed[b] and cards[j] & self.allowed[a]:
                    hands = list(layout)
                    hands[a] ^= cards[i] | cards[j]
                    hands[b] ^= cards[i] | cards[j]
                    if (new_weight := self.weight(swapped := tuple(hands))) > weight * random():
                        layout, weight, cards[i], cards[j] = swapped, new_weight, cards[j], cards[i]
            found.append(layout)
        return found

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

    def _contract_weight(self, kept: Cards, twelve: Cards) -> float:
        """A declarer keeps the cards that count, names the best strain, and the level that the hand is worth."""
        contract, bid = self.view.result.contract, self.view.result.bid
        fitness = counting.fitness(kept, contract)
        if contract == MISERE:
            return exp(2 * fitness)
        thrown_away = max(0.0, counting.fitness(twelve, contract) - fitness)
        better_strain = counting.best_tricks(kept, contract.strain or 0) - contract.level - fitness
        weight = exp(-3 * (thrown_away + better_strain))
        if bid is None:  # the level was named before the talon, and may have been the last one owed
            return weight
        if contract._replace(level=contract.level - 1) >= bid:
            weight *= likelihood(fitness)
        return weight * likelihood(1.4 - fitness) if contract.level < 10 else weight


def _telling_calls(calls: tuple[tuple[Seat, Call], ...], seat: Seat) -> list[tuple[Contract, bool, int]]:
    """A player's last bid (+1) and the bid that they would not make (-1). Blind play tells nothing."""
    telling, standing = {}, Call(SIX_SPADES)
    for caller, call in calls:
        if caller == seat and not call.blind:
            if call.bid:
                telling[1] = call.bid, call.no_talon, 1
            elif standing.bid and standing.bid != MISERE and not any(each.blind for _, each in calls):
                telling[-1] = standing.bid, standing.no_talon, -1
        if call.bid:
            standing = call
    return list(telling.values())

"""What the solver says of sampled layouts. Nothing here depends on the whist convention."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

from tallyhand.play.preference.bots import counting, habits
from tallyhand.play.preference.bots.closed_all_pass import PLAYOUTS_PER_SAMPLE, ends_if_all_pass
from tallyhand.play.preference.bots.layouts import ASIDE, Layout, Layouts
from tallyhand.play.preference.bots.reception import Play
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import BIDS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deck import HAND_SIZE
from tallyhand.rules.preference.view import View

Exchange: TypeAlias = tuple[Contract, Cards]
"""The lowest contract in a strain, and the discard."""


class Outcome(NamedTuple):
    declarer: Seat
    contract: Contract
    play: Play


class Prospect(NamedTuple):
    """One layout, if the player bids and if they pass: a contract, or some ends of an all-pass."""

    bidding: Outcome
    passing: Outcome | Sequence[int]


def prospects(view: View, rng: Random, samples: int, call: Call) -> list[Prospect]:
    """Layouts in which a rival would outbid the call are left out, as the call changes nothing there."""
    active, spoken = view.result.seating.active, dict(view.calls)
    rivals = [seat for seat in active if seat != view.seat and (seat not in spoken or spoken[seat].bid)]
    standing = next(((seat, made) for seat, made in reversed(view.calls) if made.bid), None)
    above = next((Call(bid) for bid in BIDS if bid > call.height), Call())
    opening, found = Call(SIX_SPADES), []
    ends = () if standing else ends_if_all_pass(view, rng, PLAYOUTS_PER_SAMPLE * samples)
    for number, layout in enumerate(Layouts(view, rng).likely(samples)):
        moods = [(seat, layout[active.index(seat)], rng.random()) for seat in rivals]
        if any(mood < habits.bids(hand, above, is_first=False) for _, hand, mood in moods):
            continue
        openers = ((seat, opening) for seat, hand, mood in moods if mood < habits.bids(hand, opening, is_first=True))
        rival = standing or next(openers, None)
        passing = _outcome(view, layout, *rival) if rival else ends[number::samples]
        found.append(Prospect(_outcome(view, layout, view.seat, call), passing))
    return found


def _outcome(view: View, layout: Layout, declarer: Seat, call: Call) -> Outcome:
    """The winner exchanges by counting, which looks at no other hand; then the solver plays.

    A good declarer names more than the bid only when sure of it, so the solver's tricks bound the level.
    """
    place = view.result.seating.active.index(declarer)
    contract, hand = _exchanged(layout[place] | (0 if call.no_talon else layout[ASIDE]), call)
    play = _played(layout, place, hand, contract)
    if contract != MISERE:
        counted = int(counting.fitness(hand, contract) + contract.level - habits.RAISES.spare)
        contract = contract._replace(level=max(contract.level, min(counted, play.taken)))
    return Outcome(declarer, contract, play)


def _exchanged(hand: Cards, call: Call) -> tuple[Contract, Cards]:
    if call.no_talon:
        return max(_lowest_after(call), key=lambda contract: counting.fitness(hand, contract)), hand
    contract, pair = counting.best_exchange(hand, _lowest_after(call))
    return contract, hand ^ pair


@cache
def _lowest_after(call: Call) -> list[Contract]:
    return [MISERE] if call.bid == MISERE else counting.cheapest(bid for bid in BIDS if bid >= call.height)


def _solved(layout: Layout, place: int, hand: Cards, contract: Contract) -> int:
    hands = [hand if other == place else layout[other] for other in range(ASIDE)]
    return tricks_to_come(hands, place, 0, contract.trump, contract == MISERE)


def _played(layout: Layout, place: int, hand: Cards, contract: Contract) -> Play:
    first, second = (counting.defence(layout[(place + step) % ASIDE], contract.trump) for step in (1, 2))
    return Play(_solved(layout, place, hand, contract), (first, second))


def promising_exchanges(view: View) -> list[Exchange]:
    """By the count. Ten cards have only the discard 0."""
    hand, talon, options = view.hand, set_of(view.talon), []
    for contract in counting.cheapest(view.contracts):
        pairs = [(counting.fitness(hand, contract), 0)]
        if hand.bit_count() > HAND_SIZE:
            pairs = counting.discards(hand, contract)[: 6 if contract == MISERE else 3]
            pairs += [(counting.fitness(hand & ~talon, contract), talon)] * view.rules.leave_talon
        options += [(fitness, contract, pair) for fitness, pair in dict.fromkeys(pairs)]
    options.sort(reverse=True)
    return [(contract, pair) for fitness, contract, pair in options[:6] if fitness > options[0][0] - 1.2]


def exchanges(view: View, rng: Random, samples: int, options: Sequence[Exchange]) -> dict[Exchange, list[int]]:
    """For each option, the tricks that it takes in each layout."""
    place, layouts = view.result.seating.active.index(view.seat), Layouts(view, rng).likely(samples)
    return {
        (contract, pair): [_solved(layout, place, view.hand & ~pair, contract) for layout in layouts]
        for contract, pair in options
    }


def defences(view: View, rng: Random, samples: int, declarer: Seat) -> list[tuple[Play, int]]:
    """Each with the first defender's tricks."""
    place, layouts = view.result.seating.active.index(declarer), Layouts(view, rng).likely(samples)
    plays = [_played(layout, place, layout[place], view.result.contract) for layout in layouts]
    return [(play, int(play.first_defenders + rng.random())) for play in plays]


def tricks_after(view: View, rng: Random, samples: int, cards: Sequence[Card], taker: Seat) -> dict[Card, list[int]]:
    """For each card, what one player ends with in each layout, when the other two play as one side."""
    active, contract, laid = view.result.seating.active, view.result.contract, [card for _, card in view.trick]
    place, leader = active.index(taker), active.index(view.trick[0][0] if laid else view.turn)

    @cache
    def after_each(layout: Layout) -> list[int]:
        hands, misere = layout[:ASIDE], contract == MISERE
        return [tricks_to_come(hands, place, leader, contract.trump, misere, [*laid, card]) for card in cards]

    found = list(map(after_each, Layouts(view, rng).likely(samples)))
    return {card: [view.taken[taker] + each[index] for each in found] for index, card in enumerate(cards)}

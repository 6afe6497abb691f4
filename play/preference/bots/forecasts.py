"""What the solver says of sampled layouts. Nothing here depends on the whist convention."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.all_pass import expected_balance
from tallyhand.play.preference.bots.layouts import ASIDE, Layout, Layouts
from tallyhand.play.preference.bots.simple import counted_contract, would_bid
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import BIDS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.view import View


class Outcome(NamedTuple):
    declarer: Seat
    contract: Contract
    taken: int


class Prospect(NamedTuple):
    """One layout, if the player bids and if they pass: a contract, or their balance after an all-pass."""

    bidding: Outcome
    passing: Outcome | float


class DefenceSample(NamedTuple):
    taken: int
    first_defender: int
    """The first defender's share of the other tricks."""
    partner: float
    """The partner's count of defensive tricks."""


def prospects(view: View, rng: Random, samples: int, call: Call) -> list[Prospect]:
    """Layouts in which a rival would outbid the call are left out, as the call changes nothing there."""
    active, spoken = view.result.seating.active, dict(view.calls)
    rivals = [seat for seat in active if seat != view.seat and (seat not in spoken or spoken[seat].bid)]
    standing = next(((seat, made) for seat, made in reversed(view.calls) if made.bid), None)
    above = next((Call(bid) for bid in BIDS if bid > call.height), Call())
    opening, found = Call(SIX_SPADES), []
    all_pass = 0.0 if standing else expected_balance(view, rng, samples)
    for layout in Layouts(view, rng).likely(samples):
        hands = dict(zip(active, layout, strict=False))
        if any(would_bid(hands[seat], above) for seat in rivals):
            continue
        rival = standing or next(((seat, opening) for seat in rivals if would_bid(hands[seat], opening)), None)
        passing = _outcome(view, layout, *rival) if rival else all_pass
        found.append(Prospect(_outcome(view, layout, view.seat, call), passing))
    return found


def _outcome(view: View, layout: Layout, declarer: Seat, call: Call) -> Outcome:
    """The winner exchanges and declares by counting, which looks at no other hand; then the solver plays."""
    place = view.result.seating.active.index(declarer)
    contracts = [MISERE] if call.bid == MISERE else [bid for bid in BIDS if bid >= call.height]
    hand = layout[place]
    if not call.no_talon:
        hand |= layout[ASIDE]
        hand &= ~counting.best_exchange(hand, contracts)[1]
    contract = counted_contract(hand, contracts)
    return Outcome(declarer, contract, _solved(layout, place, hand, contract))


def _solved(layout: Layout, place: int, hand: Cards, contract: Contract) -> int:
    hands = [hand if other == place else layout[other] for other in range(ASIDE)]
    return tricks_to_come(hands, place, 0, contract.trump, contract == MISERE)


def exchanges(view: View, rng: Random, samples: int) -> dict[tuple[Contract, Cards], Counter[int]]:
    """How often each promising strain and discard takes each number of tricks. Ten cards have only the discard 0."""
    hand, place = view.hand, view.result.seating.active.index(view.seat)
    layouts, talon = Layouts(view, rng).likely(samples), set_of(view.talon)
    options = []
    for contract in counting.cheapest(view.contracts):
        pairs = [(counting.fitness(hand, contract), 0)]
        if hand.bit_count() > HAND_SIZE:
            pairs = counting.discards(hand, contract)[: 6 if contract == MISERE else 3]
            pairs += [(counting.fitness(hand & ~talon, contract), talon)] * view.rules.leave_talon
        options += [(fitness, contract, pair) for fitness, pair in dict.fromkeys(pairs)]
    options.sort(reverse=True)
    return {
        (contract, pair): Counter(_solved(layout, place, hand & ~pair, contract) for layout in layouts)
        for fitness, contract, pair in options[:6]
        if fitness > options[0][0] - 1.2
    }


def defences(view: View, rng: Random, samples: int, declarer: Seat) -> list[DefenceSample]:
    """The solver gives only the pair's tricks, so they are shared out by the count of each hand."""
    active, contract = view.result.seating.active, view.result.contract
    place, defenders = active.index(declarer), view.result.seating.defenders(declarer)
    found = []
    for layout in Layouts(view, rng).likely(samples):
        taken = _solved(layout, place, layout[place], contract)
        first, second = (counting.defence(layout[active.index(seat)], contract.trump) for seat in defenders)
        share = int((TRICKS - taken) * (first + 0.1) / (first + second + 0.2) + rng.random())
        found.append(DefenceSample(taken, share, second if view.seat == defenders[0] else first))
    return found


def card_merits(view: View, rng: Random, samples: int, cards: Sequence[Card], declarer: Seat) -> list[float]:
    """For the player's side. The defenders play as one, whoever whisted."""
    active, contract, laid = view.result.seating.active, view.result.contract, [card for _, card in view.trick]
    place, leader = active.index(declarer), active.index(view.trick[0][0] if laid else view.turn)
    side, merits = 1 if view.turn == declarer else -1, [0.0] * len(cards)
    for layout, count in Counter(Layouts(view, rng).likely(samples)).items():
        for index, card in enumerate(cards):
            to_come = tricks_to_come(layout[:ASIDE], place, leader, contract.trump, contract == MISERE, [*laid, card])
            merits[index] += side * count * _worth(contract, view.taken[declarer] + to_come)
    return merits


def _worth(contract: Contract, taken: int) -> int:
    """To the declarer, roughly as every rule set pays: a trick counts, an undertrick more, and the first one most."""
    down = contract.undertricks(taken)
    return (0 if contract == MISERE else taken) - 2 * down - 2 * (down > 0)

"""What the solver says of sampled layouts, a round at a time. Nothing here depends on the whist convention."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from operator import sub
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from tallyhand.play.preference.bots import counting, habits
from tallyhand.play.preference.bots.closed_all_pass import PLAYOUTS_PER_SAMPLE, ends_if_all_pass
from tallyhand.play.preference.bots.layouts import ASIDE, Layout, Layouts
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import BIDS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.switches import CLASSIC, Rules
from tallyhand.rules.preference.view import View

Option = TypeVar("Option")
Forecast = TypeVar("Forecast")
Exchange: TypeAlias = tuple[Contract, Cards]
"""The lowest contract in a strain, and the discard."""

BATCHES = 1, 1, 2, 4, 4
"""The size of each round, in units of the bot's effort."""
TRIFLE = 0.08
"""An option is dropped when knowing its true worth would be expected to gain fewer whists than this."""
_NORMAL = NormalDist()


def race(
    options: Sequence[Option],
    batch: Callable[[int, Sequence[Option]], Mapping[Option, Sequence[float]]],
    rounds: int = len(BATCHES),
    surprise: float = 0.0,
    choice: Callable[[Option], object] = lambda option: option,
) -> list[Option]:
    """The best option, with any that are exactly as good. Sampling goes on only for those that may still be best.

    `batch` gets the number of a round and the options left, and gives their worth in the same layouts. `surprise` is
    what an outcome too rare to have been met might cost. Options of one `choice` need not be told apart yet.
    """
    samples: dict[Option, list[float]] = {option: [] for option in options}
    totals = dict.fromkeys(options, 0.0)
    for number in range(rounds):
        if len(set(map(choice, samples))) == 1 and number:
            break
        for option, values in batch(number, list(samples)).items():
            samples[option] += values
        totals = {option: round(sum(values), 6) for option, values in samples.items()}
        best = samples[max(totals, key=totals.__getitem__)]
        left = {
            option: each for option, each in samples.items() if each is best or _hope(best, each, surprise) > TRIFLE
        }
        if len(left) == 1:
            break
        samples = left | {option: each for option, each in samples.items() if each == best}
    most = max(totals.values())
    return [option for option in options if totals.get(option) == most]


def _hope(best: Sequence[float], other: Sequence[float], surprise: float) -> float:
    """By how much `other` is expected to be truly better, counting nothing where it is worse."""
    gaps, count = list(map(sub, best, other)), len(best)
    if count < 2:
        return float("inf")
    behind = sum(gaps) / count
    error = sqrt(sum((gap - behind) ** 2 for gap in gaps) + surprise**2) / count
    return error and error * _NORMAL.pdf(behind / error) - behind * _NORMAL.cdf(-behind / error)


class Sampler:
    """A bot's forecasts of one deal. If that is played again under another convention, it keeps them."""

    def __init__(self, samples: int, seed: str) -> None:
        self.samples, self.seed = samples, seed
        self._forecasts: dict[str, Any] = {}

    def forecast(
        self, topic: str, view: View, work: "partial[Forecast]", number: int, thoroughness: int = 1
    ) -> Forecast:
        """One round's. The work is shown neither the convention nor the whist calls, so it is done once for all."""
        result = view.result._replace(whisters=None, open=None)
        game = view.game.copy()
        game.course.rules = _whatever_the_convention(view.rules)
        view = view._replace(game=game, legal=(), result=result, whists=())
        key = f"{topic} {number} {work.keywords} {view}"
        if key not in self._forecasts:
            rng = Random(f"{self.seed} {topic} {number} {len(view.calls)} {view.hand} {len(view.plays)}")
            self._forecasts[key] = work(view, rng, thoroughness * BATCHES[number] * self.samples)
        return cast(Forecast, self._forecasts[key])


@cache
def _whatever_the_convention(rules: Rules) -> Rules:
    return replace(rules, convention=CLASSIC.convention)


class Solution(NamedTuple):
    """A layout as the solver plays it."""

    taken: int
    defences: tuple[float, float]
    """The count of the first defender's hand, and of the second's."""

    @property
    def first_defenders(self) -> float:
        """The solver gives only the pair's tricks, so they are shared out by the count of each hand."""
        first, second = self.defences
        return (TRICKS - self.taken) * (first + 0.1) / (first + second + 0.2)


class Declared(NamedTuple):
    declarer: Seat
    contract: Contract
    play: Solution


class Fork(NamedTuple):
    """One layout, if the player bids and if they pass: a contract, or some ends of an all-pass."""

    bidding: Declared
    passing: Declared | Sequence[int]


def prospects(view: View, rng: Random, samples: int, call: Call) -> list[Fork]:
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
        found.append(Fork(_outcome(view, layout, view.seat, call), passing))
    return found


def _outcome(view: View, layout: Layout, declarer: Seat, call: Call) -> Declared:
    """The winner exchanges by counting, which looks at no other hand; then the solver plays.

    A good declarer names more than the bid only when sure of it, so the solver's tricks bound the level.
    """
    place = view.result.seating.active.index(declarer)
    contract, hand = _exchanged(layout[place] | (0 if call.no_talon else layout[ASIDE]), call)
    play = _played(layout, place, hand, contract)
    if contract != MISERE:
        counted = int(counting.fitness(hand, contract) + contract.level - habits.RAISES.spare)
        contract = contract._replace(level=max(contract.level, min(counted, play.taken)))
    return Declared(declarer, contract, play)


def _exchanged(hand: Cards, call: Call) -> tuple[Contract, Cards]:
    if call.no_talon:
        return max(_lowest_after(call), key=lambda contract: counting.fitness(hand, contract)), hand
    contract, pair = counting.best_exchange(hand, _lowest_after(call))
    return contract, hand ^ pair


@cache
def _lowest_after(call: Call) -> list[Contract]:
    return [MISERE] if call.bid == MISERE else counting.cheapest(bid for bid in BIDS if bid >= call.height)


def solved(layout: Layout, place: int, contract: Contract, kept: Cards = 0) -> int:
    """The tricks of the declarer at this place, with best open play. The cards `kept` stand in for the layout's."""
    hands = list(layout[:ASIDE])
    hands[place] = kept or hands[place]
    return tricks_to_come(hands, place, 0, contract.trump, contract == MISERE)


def _played(layout: Layout, place: int, hand: Cards, contract: Contract) -> Solution:
    first, second = (counting.defence(layout[(place + step) % ASIDE], contract.trump) for step in (1, 2))
    return Solution(solved(layout, place, contract, hand), (first, second))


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
        (contract, pair): [solved(layout, place, contract, view.hand & ~pair) for layout in layouts]
        for contract, pair in options
    }


def defences(view: View, rng: Random, samples: int, declarer: Seat) -> list[tuple[Solution, int]]:
    """Each with the first defender's tricks."""
    place, layouts = view.result.seating.active.index(declarer), Layouts(view, rng).likely(samples)
    plays = [_played(layout, place, layout[place], view.result.contract) for layout in layouts]
    return [(play, int(play.first_defenders + rng.random())) for play in plays]


def tricks_after(view: View, rng: Random, samples: int, cards: Sequence[Card], taker: Seat) -> dict[Card, list[int]]:
    """For each card, what one player ends with in each layout."""
    found = list(map(cache(partial(tricks_by_card, view, cards, taker)), Layouts(view, rng).likely(samples)))
    return {card: [each[index] for each in found] for index, card in enumerate(cards)}


def tricks_by_card(view: View, cards: Sequence[Card], taker: Seat, layout: Layout) -> list[int]:
    """What one player ends with after each of the cards, when the other two play as one side."""
    active, contract, trick = view.result.seating.active, view.result.contract, view.trick
    place, leader = active.index(taker), active.index(trick[0][0] if trick else view.turn)
    hands, misere, laid, taken = layout[:ASIDE], contract == MISERE, [card for _, card in trick], view.taken[taker]
    return [taken + tricks_to_come(hands, place, leader, contract.trump, misere, [*laid, card]) for card in cards]

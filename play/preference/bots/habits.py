"""The policy of a player who counts and does not search: a bar for each choice, and a style that sways the count.

`simple` and `club` play by it, and the evaluation expects it of everyone else. A bar lies where the choice breaks even
under the rules in force, moved to where experts are seen to act: `python -m tuning habits` fits by how much.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from tallyhand.play.preference.bots import counting, odds
from tallyhand.play.preference.bots.counting import DANGER, Count
from tallyhand.play.preference.bots.nets import MODULUS
from tallyhand.play.preference.bots.outlook import bombs_worth, by_seat, deals_left, on_blank_sheet
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.entries import doubled_if_blind
from tallyhand.rules.preference.switches import SOCHI, Rules
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls

HEARTS = 3
"""Stands for any trump but spades, at which the whist may be forced."""
_PASSES = {6: 0.65, 7: 0.88}
"""How often a player is expected to pass when the lowest bid is of this level; above these, always."""
_WARY = 1.25
"""The count that whists a nine or a ten. Against sound declarers that hardly pays, but else any hand could name one."""
_STEPS = 16


class Style(NamedTuple):
    boldness: float = 0.0
    """The tricks added to a count."""
    spread: float = 0.0
    """The scale of the logistic error in a count, which is drawn for each kind of count once in a deal."""
    thrift: int = 40
    """An exchange that wastes a trick is e to the power of this less likely."""
    whim: int = 0
    """How loosely it chooses its cards, as `card_kernel` counts that."""
    foresight: float = 0.0
    """The share of open miseres that it works out with the solver."""
    opens: bool = True
    """As a lone whister."""
    adapts: bool = True
    """Whether it minds the rules and the score."""
    searches: bool = False
    """Then it knows more than the count, and avoids most mistakes of the policy."""


class Habit(NamedTuple):
    """Half of all experts act with `spare` tricks over what breaks even, and 73% with a `width` more."""

    spare: float
    width: float
    kind: int
    """Habits of one kind go by the same error in a deal."""
    sway: float = 1.0
    """How much of a style's boldness and error goes into it. A defender's tricks are few, and a nine's are plain."""


OPENS = Habit(spare=-0.25, width=0.21, kind=0)
OVERCALLS = Habit(spare=0.14, width=0.38, kind=0)
BIDS_MISERE = Habit(spare=-0.3, width=0.1, kind=1, sway=0.5)
RAISES = Habit(spare=-0.04, width=0.29, kind=2)
RAISES_HIGHER = Habit(spare=-0.55, width=0.1, kind=2, sway=0.4)
"""To seven or eight, and beyond."""
WHISTS = Habit(spare=0.19, width=0.46, kind=3, sway=0.5)
WHISTS_AGAIN = Habit(spare=1.11, width=0.44, kind=3, sway=0.5)
"""At six: the first word of each, and taking the whist back."""
WHISTS_AT_SEVEN = Habit(spare=-0.42, width=0.78, kind=3, sway=0.5)
WHISTS_AT_EIGHT = Habit(spare=-1.52, width=0.73, kind=3, sway=0.5)
_WHISTS_HIGHER = Habit(spare=0.0, width=0.6, kind=3, sway=0.5)
"""This one is not fitted: see `_WARY`."""


def mood(luck: int, habit: Habit, place: int = 0) -> float:
    """Between 0 and 1, and the lower the keener."""
    return (pow(luck + 4 * place + habit.kind, 5, MODULUS) + 0.5) / MODULUS


class Bar(NamedTuple):
    """A player acts whose count, with `fear` of each trick that an all-pass would bring, reaches the `need`."""

    habit: Habit
    counted: Count
    even: float
    fear: float = 0.0

    def need(self, style: Style) -> float:
        return self.even + self.habit.spare - self.habit.sway * style.boldness

    def width(self, style: Style) -> float:
        return self.habit.width if style.searches else max(0.02, self.habit.sway * style.spread)

    def tricks(self, hand: Cards) -> float:
        return self.counted.of(hand) + (self.fear and self.fear * DANGER.of(hand))

    def chance(self, hand: Cards, style: Style) -> float:
        """A player acts whose `mood` is under this."""
        return 1 / (1 + exp(min(50, (self.need(style) - self.tricks(hand)) / self.width(style))))


def lowest_bids(legal: Sequence[Call]) -> list[Call]:
    """Misere and the lowest other bid, where they are legal. A jump would only take contracts away."""
    misere = [call for call in legal if call.bid == MISERE]
    return misere + [call for call in legal if call.bid and call.bid != MISERE][:1]


def bidding(view: View, calls: Sequence[tuple[Seat, Call]], seat: Seat, call: Call, adapts: bool) -> Bar:
    """For a bid after these calls."""
    assert call.bid
    game, rules, seating = view.game, view.rules, view.result.seating
    bombs = tuple(game.sheet.bombs[seat] if adapts else ())
    place, players, factor = seating.active.index(seat), len(seating.table), 1 << sum(bombs[:1])
    if call.no_talon:
        return raising(call.bid, place)
    standing = next((_unsuited(made.bid) for _, made in reversed(calls) if made.bid), None)
    price = doubled_if_blind(game.course.price, any(made.blind for _, made in calls)) / rules.all_pass_prices[0]
    deals = deals_left(game.course, game.sheet) if bombs else 0
    forfeit = round((bombs_worth(bombs, deals, players) - bombs_worth(bombs[1:], deals, players)) / factor)
    stakes = (rules, players, price / factor, forfeit) if adapts else (SOCHI, players, 1, 0)
    even, fear = _bid_breaks_even(*stakes, place, _unsuited(call.bid), standing)
    habit = BIDS_MISERE if call.bid == MISERE else OVERCALLS if standing else OPENS
    return Bar(habit, counting.dealt(call.bid, place), even, fear)


def raising(contract: Contract, place: int) -> Bar:
    """For naming this contract, where a lower one of its strain would do."""
    return Bar(RAISES if contract.level in (7, 8) else RAISES_HIGHER, counting.kept(contract, place), contract.level)


def whisting(answers: WhistCalls, adapts: bool) -> Bar:
    """For a full whist by the defender in turn."""
    start, active, said = answers.start, answers.start.seating.active, tuple(call for _, call in answers.calls)
    count = counting.defence(start.contract, active.index(start.declarer or 0), active.index(answers.turn))
    rules = answers.rules if adapts else SOCHI
    level, at_six = start.contract.level, WHISTS_AGAIN if said == (Whist.PASS, Whist.HALF) else WHISTS
    habit = {6: at_six, 7: WHISTS_AT_SEVEN, 8: WHISTS_AT_EIGHT}.get(level, _WHISTS_HIGHER)
    return Bar(habit, count, _whist_breaks_even(rules, len(start.seating.table), level, said))


def short_of_whist(answers: WhistCalls) -> Whist:
    """The answer of one who does not reach the bar. A resting dealer sees no card, so whists only if it is free."""
    if answers.turn == answers.start.seating.resting and answers.rules.dealer_whists == "free":
        return Whist.WHIST
    return Whist.HALF if Whist.HALF in answers.legal else answers.legal[0]


def is_by_count(answers: WhistCalls) -> bool:
    return len(answers.legal) > 1 and answers.turn != answers.start.seating.resting


def _unsuited(bid: Contract) -> Contract:
    return bid if bid == MISERE else Contract(bid.level, HEARTS)


def _break_even(gain: Callable[[float], float], least: int, most: int) -> float:
    return (
        least + bisect(range(_STEPS * least, _STEPS * most), False, key=lambda step: gain(step / _STEPS) > 0) / _STEPS
    )


@lru_cache(maxsize=4096)
def _bid_breaks_even(
    rules: Rules, players: int, price: float, forfeit: int, place: int, bid: Contract, standing: Contract | None
) -> tuple[float, float]:
    """The count and the fear. A pass leads to another's contract, taken to be just made, or else to an all-pass."""
    outlook, rivals = on_blank_sheet(rules, players), standing or Contract(6, HEARTS)
    start = outlook.view.result
    defending = outlook.playing(start, (place + 1) % 3, rivals, odds.chances(rivals.level or -0.5, rivals))[place]
    all_pass = 0 if standing else _PASSES.get(max(6, bid.level), 1) ** (2 - place)

    def count_at(danger: float) -> float:
        ducking = price * outlook.all_passing(start, place, odds.all_pass_tricks(players, place, danger))
        passing = all_pass * ducking + (1 - all_pass) * defending + forfeit
        span = (-3, 1) if bid == MISERE else (3, TRICKS + 1)
        return _break_even(lambda count: outlook.exchanging(start, place, bid, count, True)[place] - passing, *span)

    low, high = (1, 2) if bid == MISERE else (2.5, 4.5)
    at_low = count_at(low)
    fear = (at_low - count_at(high)) / (high - low) if all_pass else 0
    return at_low + fear * low, fear


@lru_cache(maxsize=4096)
def _whist_breaks_even(rules: Rules, players: int, level: int, said: tuple[Whist, ...]) -> float:
    """Whoever speaks later is taken to whist with their share of the duty."""
    outlook, contract = on_blank_sheet(rules, players), Contract(level, HEARTS)
    answers = WhistCalls.of(outlook.view.result._replace(declarer=0, contract=contract), 0, rules)
    for call in said:
        answers = answers.after(call)
    if not is_by_count(answers):  # other rules than these have asked
        return contract.duty / 2
    seat, told = (
        answers.turn,
        sum(1 if call is Whist.WHIST else -1 for who, call in answers.calls if who != answers.turn),
    )

    def settled(own: Whist, partner_whists: bool) -> WhistCalls:
        def wish(now: WhistCalls) -> Whist:
            whists = own is Whist.WHIST if now.turn == seat else partner_whists and is_by_count(now)
            return Whist.WHIST if whists else short_of_whist(now)

        return answers.after(own).settled(wish)

    ends = [[settled(own, strong).result for own in (Whist.WHIST, short_of_whist(answers))] for strong in (False, True)]

    def gains(count: float) -> Iterator[float]:
        part = (count + 0.1) / (count + 0.1 + odds.PARTNERS_COUNT + told * odds.PARTNERS_WORD)
        down = odds.UNDERTRICKS.at(count) + told * odds.PARTNERS_WORD
        for taken, chance in odds.around(level - down, odds.UNDERTRICKS.spread):
            for own, of_these in odds.between(part * (TRICKS - taken)):
                partners = TRICKS - taken - own
                tricks = by_seat(answers.start, 0, taken, own if seat == 1 else partners)
                whisted, short = (outlook.after(end, tricks)[seat] for end in ends[partners >= contract.duty / 2])
                yield chance * of_these * (whisted - short)

    return min(_break_even(lambda count: sum(gains(count)), 0, 4), _WARY if level > 8 else 4)

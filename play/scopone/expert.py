"""The expert: it guesses the other hands from the plays so far, and tries each move on many such guesses."""

from functools import lru_cache
from random import Random
from statistics import pstdev
from typing import NamedTuple

from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import MATCH_WIN, End, by_tally, move_of, new_work, past_of, position_of
from tallyhand.rules.cards import Card, cards_in, set_of
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.deck import REBELLO, SETTEBELLO, Play, suit_of, value_of
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.scopone.view import View

# MERGED The kinds of player that the expert imagines, both to explain past plays and to play a deal out.
# MERGED `python -m tuning scopone` makes their weights.


class Worth(NamedTuple):
    """What a card counts for: the sum of the fields that describe it."""

    card: int = 0
    diamond: int = 0
    settebello: int = 0
    seven: int = 0
    six: int = 0
    ace: int = 0
    face: int = 0

    def of(self, card: Card, rules: Rules) -> int:
        value, diamond = value_of(card), suit_of(card) == 0
        scores = card == SETTEBELLO or (rules.rebello and card == REBELLO) or (rules.napola and diamond and value <= 3)
        prime = 0 if rules.primiera == "off" else value
        traits = (True, diamond, scores, prime == 7, prime == 6, prime == 1, value > 7)
        return sum(weight for weight, trait in zip(self, traits, strict=True) if trait)


class Style(NamedTuple):
    """A move's merit is the sum of the fields that describe it. A move 10 ahead is e times as likely to be made."""

    taking: Worth = Worth()
    """For each card that goes to the pile."""
    laying: Worth = Worth()
    """For the card that stays on the table."""
    capture: int = 0
    sweep: int = 0
    open: int = 0
    """The table left could be swept by an unseen card."""
    sweeper: int = 0
    """For each such card."""
    seven: int = 0
    """For each unseen seven that could take from the table left."""
    settebello: int = 0
    """There is such a seven, and the 7D is unseen or on the table."""
    twin: int = 0
    """For each other card in the hand that equals the one laid."""
    stranger: int = 0
    """For each unseen card that equals the one laid."""
    whim: int = 0
    """In playouts only: up to so much merit is added at random. With 0, merit is ignored and any move is made."""


PLAYOUT = Style(
    taking=Worth(card=50, diamond=35, settebello=14, seven=41, six=21, ace=11, face=-11),
    laying=Worth(card=13, diamond=-11, settebello=0, seven=-23, six=-15, ace=5, face=-20),
    capture=-26,
    sweep=25,
    open=-77,
    sweeper=-54,
    seven=-6,
    settebello=-34,
    twin=36,
    stranger=-19,
    whim=5,
)
"""The weights that play best without search. They are too sure of themselves to read plays by."""

EXPERT = Style(
    taking=Worth(card=9, diamond=11, settebello=18, seven=4, six=2, ace=3, face=-5),
    laying=Worth(card=4, diamond=-12, settebello=2, seven=-10, six=-4, ace=2, face=-9),
    capture=-4,
    sweep=23,
    open=-8,
    sweeper=-16,
    seven=-3,
    settebello=-3,
    twin=4,
    stranger=-8,
    whim=10,
)
"""The weights that best predict the expert's own plays."""

WARY = Style(
    taking=Worth(card=31, diamond=16, settebello=21, seven=44, six=21, ace=-10, face=7),
    laying=Worth(card=-31, diamond=-16, settebello=-21, seven=-44, six=-21, ace=10, face=-7),
    capture=-15,
    sweep=16,
    open=-149,
    sweeper=0,
    seven=0,
    settebello=0,
    twin=0,
    stranger=0,
    whim=15,
)
"""Takes the most and gives the least, unless that offers a sweep."""


def styles_from(playout: Style, expert: Style, wary: Style) -> tuple[Style, ...]:
    """In the kernel's order, with two more: the grasping player, who has no fear of a sweep, and the aimless one."""
    return playout, expert, wary, wary._replace(open=0), Style()


STYLES = styles_from(PLAYOUT, EXPERT, WARY)
"""Before they have played, the opponents are as likely to have any of the last four as another."""


@lru_cache(maxsize=32)
def styles_under(rules: Rules, styles: tuple[Style, ...] = STYLES) -> Integers:
    """Laid out for the kernel."""
    weights: list[int] = []
    for taking, laying, *others in styles:
        weights += [worth.of(card, rules) for worth in (taking, laying) for card in range(40)] + others
    return integers(weights)


# MERGED What the expert plays for: the deal while the match is level at nothing, and after that the match.

POINT = 64
"""A point, in the units of these worths."""
WIN = 2
"""In a deal played for itself, winning it is worth so many points more, and losing it so many less."""
_FAR_POINTS, _FAR_DEALS = 21, 5
"""With the end of the match further off, a point is as good as any other."""
_BESIDE = 0.1
"""The points still count for so much beside the match, so that a side plays on when that is decided."""
_LEAST_SPREAD = 0.05
_SAMPLED_DEALS = 1000
_MOST_POINTS = 36
"""No deal gives more to both sides together."""


def aim(rules: Rules, totals: Pair, deals: int) -> Integers:
    """The worths in the deal after so many, which left these totals. The side that starts it is the first."""
    is_far = rules.target - max(totals) > _FAR_POINTS if rules.length == "none" else rules.length - deals > _FAR_DEALS
    if totals == (0, 0) or is_far or _result(rules, totals, deals) is not None:
        return _for_the_deal()
    return _for_the_match(rules, totals, 0 if rules.length == "none" else deals)


@lru_cache(maxsize=1)
def _for_the_deal() -> Integers:
    return by_tally(lambda end: POINT * deal_worth(end))


def deal_worth(end: End) -> int:
    return end.margin + (MATCH_WIN * end.cappotto or WIN * ((end.margin > 0) - (end.margin < 0)))


@lru_cache(maxsize=256)
def _for_the_match(rules: Rules, totals: Pair, deals: int) -> Integers:
    """The chance of winning it, scaled to vary as much as a deal's worth does, so that a habit weighs the same."""
    ends = _usual_ends(rules)
    spread = pstdev(_after(rules, totals, deals, end) for end, times in ends for _ in range(times))
    scale = pstdev(deal_worth(end) for end, times in ends for _ in range(times)) / max(spread, _LEAST_SPREAD)

    def worth(end: End) -> int:
        if end.first + end.second > _MOST_POINTS or (end.cappotto and not rules.cappotto):
            return 0
        return round(POINT * (scale * (_after(rules, totals, deals, end) - 0.5) + _BESIDE * end.margin))

    return by_tally(worth)


@lru_cache(maxsize=1 << 14)
def chance(rules: Rules, totals: Pair, deals: int) -> float:
    """That the side which starts the next deal wins the match, among equal players. A draw counts as half."""
    if (result := _result(rules, totals, deals)) is not None:
        return result
    if rules.length == "none" and min(totals) >= rules.target:
        return 0.5  # a tie can go on for ever
    return sum(times * _after(rules, totals, deals, end) for end, times in _usual_ends(rules)) / _SAMPLED_DEALS


def _after(rules: Rules, totals: Pair, deals: int, end: End) -> float:
    """The chance of the side that started a deal which ended so. The other side starts the next."""
    if end.cappotto:
        return float(end.cappotto > 0)
    first, second = totals[0] + end.first, totals[1] + end.second
    if rules.length == "none":
        return 1 - chance(rules, (second, first), 0)
    return 1 - chance(rules, (second - first, 0), deals + 1)


def _result(rules: Rules, totals: Pair, deals: int) -> float | None:
    """For the first side, if the match is over."""
    match = Match(rules, deals=deals if rules.length == "none" else min(deals, rules.length))
    match.adjust(totals)
    return {0: 1.0, 1: 0.0, None: 0.5}[match.winner] if match.finished else None


@lru_cache(maxsize=8)
def _usual_ends(rules: Rules) -> list[tuple[End, int]]:
    """How often a deal ends in each way under these rules, with all four in the style of the playouts."""
    rng, tallies = Random("usual ends"), zeros(kernel.TALLIES)
    work = new_work(rng.getrandbits(60))
    for _ in range(_SAMPLED_DEALS // 10):
        position = position_of(Deal(*shuffled(rng, rules), rules))
        kernel.styled_playouts(work, position, styles_under(rules), kernel.PLAYOUT_STYLE, 10, tallies)
    return [(End.of(tally), times) for tally, times in enumerate(tallies) if times]


# MERGED Guesses at the hidden hands, each met as often as it explains the plays so far.

SETTLING = 200
"""The steps that it takes to get away from the first guess, which is blind."""
AT_A_TIME = 32
"""The most guesses for one call of the kernel, during which Ctrl-C has to wait."""


class Walk:
    """Among the deals that agree with a view. `position` is the current guess."""

    def __init__(self, view: View, rng: Random, worths: Integers, styles: tuple[Style, ...] = STYLES) -> None:
        self.position = position_of(imagined(view, rng))
        self.styles = styles_under(view.rules, styles)
        guess = zeros(kernel.GUESS_SIZE)
        guess[kernel.STYLE] = kernel.EXPERT_STYLE
        past = past_of(view.start_table, view.history)
        self.work = new_work(rng.getrandbits(60), worths)
        self.arrays = self.work, self.position, past, self.styles, guess
        """What each of the kernel's walking functions begins with."""

    def wander(self, steps: int) -> None:
        kernel.wander(*self.arrays, steps)


def imagined(view: View, rng: Random) -> Deal:
    """The deal so far, with the unseen cards shared out at random."""
    unseen = cards_in(view.unseen)
    rng.shuffle(unseen)
    hands = [set_of(card for card, _ in view.history[seat::4]) for seat in range(4)]
    hands[view.seat] |= view.hand
    for seat in range(4):
        while hands[seat].bit_count() < view.rules.hand_size:
            hands[seat] |= 1 << unseen.pop()
    deal = Deal(hands, view.start_table, view.rules)
    for play in view.history:
        deal.push(play)
    return deal


ENDING = 12
"""With so many plays left, each guess is also solved exactly."""
SOLVING = 4
"""How many playouts' effort that counts for."""

HABIT = 0.027
"""Before the ending, the points that a unit of merit adds to a move. A partner can read a player who keeps habits."""
SOLVED = 2
"""How many playouts an exact solution weighs."""


class Tuning(NamedTuple):
    """All that `python -m tuning scopone` makes."""

    styles: tuple[Style, ...] = STYLES
    habit: float = HABIT
    solved: int = SOLVED


TUNED = Tuning()


def expert(view: View, rng: Random, effort: int, tuning: Tuning = TUNED) -> Play:
    """The best play after about `effort` playouts. Each round drops the worse half of the plays."""
    plays = view.legal
    if len(plays) == 1:
        return plays[0]
    search = Search(view, rng, tuning)
    search.wander(min(effort, SETTLING))
    totals = dict.fromkeys(plays, 0.0)
    rounds = (len(plays) - 1).bit_length()
    for _ in range(rounds):
        for play, total in zip(plays, search.try_plays(plays, effort // (rounds * len(plays))), strict=True):
            totals[play] += total
        plays = sorted(plays, key=totals.__getitem__, reverse=True)[: (len(plays) + 1) // 2]
    return plays[0]


class Search(Walk):
    def __init__(self, view: View, rng: Random, tuning: Tuning = TUNED) -> None:
        super().__init__(view, rng, aim(view.rules, view.totals, view.number - 1), tuning.styles)
        self._tuning, self._is_ending = tuning, view.plays_left <= ENDING

    def try_plays(self, plays: list[Play], playouts: int) -> list[float]:
        """What each play brings in all, in points, with about so many playouts for each."""
        if self._is_ending:
            return self.totals(plays, max(1, playouts // (1 + SOLVING)), self._tuning.solved)
        guesses = max(1, playouts)
        totals = zip(plays, self.totals(plays, guesses), strict=True)
        return [total + guesses * self._tuning.habit * self.merit(play) for play, total in totals]

    def totals(self, plays: list[Play], guesses: int, solved: int = 0) -> list[float]:
        """Over so many new guesses, of a playout and of `solved` times the exact result."""
        moves, totals = integers(map(move_of, plays)), zeros(len(plays))
        for done in range(0, guesses, AT_A_TIME):
            kernel.try_moves(*self.arrays, moves, totals, min(AT_A_TIME, guesses - done), solved)
        return [total / POINT for total in totals]

    def merit(self, play: Play) -> int:
        return kernel.merit_of(self.position, self.styles, kernel.EXPERT_STYLE, move_of(play))

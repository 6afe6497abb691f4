"""What an ending of this deal would be worth in the whole game: its score, and what it leaves for the next deals."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from operator import add
from typing import TypeAlias

from tallyhand.play.preference.bots import odds
from tallyhand.play.preference.bots.bot import deals_in_time
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.entries import bombs_earned
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls, forced_whist

POOL_PER_DEAL = 2
"""About every other deal is a made contract, and those are worth about four."""

Endings: TypeAlias = list[tuple[Result, Sequence[int], float]]
"""Each with its tricks by seat, and its chance."""


def _answered(start: Result, declarer: Seat, contract: Contract, taken: int, rules: Rules) -> tuple[Result, list[int]]:
    """The result and the tricks by seat, if the defenders whist just when they can do their duty."""
    left = TRICKS - taken
    answers = WhistCalls.of(start._replace(declarer=declarer, contract=contract), declarer, rules)
    wish = Whist.WHIST if left >= contract.duty else Whist.PASS
    return answers.settled(lambda _: wish).result, by_seat(start, declarer, taken, left // 2)


def by_seat(result: Result, declarer: Seat, taken: int, first_defender: int) -> list[int]:
    """Everyone's tricks, from the declarer's and the first defender's."""
    first, second = result.seating.defenders(declarer)
    tricks = {declarer: taken, first: first_defender, second: TRICKS - taken - first_defender}
    return [tricks.get(seat, 0) for seat in range(len(result.seating.names))]


class Outlook:
    """By the real scoring of the rules in force. Each method gives every seat's balance after the deal, in whists."""

    def __init__(self, view: View) -> None:
        self.view, self.tariff = view, _Tariff(view.game)
        self._known: dict[tuple[object, ...], list[float]] = {}

    def scored(self, result: Result, tricks: Sequence[int]) -> list[float]:
        """Of this deal alone. `tricks` go by seat."""
        if result.declarer is not None and not (_has_fouls(result) or has_future(self.view.game)):
            return self.tariff.after(result, result.declarer, tricks)
        if (key := (result._replace(penalties=None) if result.penalties else result, *tricks)) not in self._known:
            balances = self.view.game.balances_after(result._replace(tricks=dict(enumerate(tricks))))
            self._known[key] = list(map(float, balances))
        return self._known[key]

    def after(self, result: Result, tricks: Sequence[int]) -> list[float]:
        """With the worth of the future added, as in all that follow. A single deal has none."""
        declarer = result.declarer
        made = declarer is not None and not result.broken_off
        made = made and (result.unplayed or not result.contract.undertricks(tricks[declarer or 0]))
        return list(map(add, self.scored(result, tricks), self.ahead(result, made)))

    def ahead(self, result: Result, made: bool) -> list[float]:
        """What the game is worth to each seat beyond its balance, once such a result is written."""
        key = result.declarer, made, made and bool(result.whisters), result.blind_pass
        if key not in self._known:
            self._known[key] = worth_after(self.view.game, result, made)
        return self._known[key]

    def playing(self, start: Result, declarer: Seat, contract: Contract, chances: odds.Chances) -> list[float]:
        """The mean over the declarer's tricks, for a player who only counts."""
        rules, defenders = self.view.rules, start.seating.defenders(declarer)
        named = start._replace(declarer=declarer, contract=contract)
        forced = forced_whist(named, rules)
        now = self.tariff.after_each(
            named,
            declarer,
            (chances, forced and len(forced.whisters)),
            lambda: [(*_answered(named, declarer, contract, taken, rules), chance) for taken, chance in chances],
        )
        if not has_future(self.view.game):
            return now
        made = sum(chance for taken, chance in chances if not contract.undertricks(taken))
        named = named._replace(whisters=defenders)
        both = zip(now, self.ahead(named, True), self.ahead(named, False), strict=True)
        return [balance + made * if_made + (1 - made) * if_down for balance, if_made, if_down in both]

    def conceding(self, start: Result, declarer: Seat, contract: Contract) -> list[float]:
        conceded = start._replace(declarer=declarer, contract=contract, conceded=True)
        return self.after(conceded, [0] * len(start.seating.names))

    def declaring(self, start: Result, declarer: Seat, lowest: Contract, count: float, raises: bool) -> list[float]:
        """With ten cards of this count: the best of the lowest contract, a higher one if it `raises`, and conceding."""
        chances = odds.chances(count, lowest)
        endings = [self.playing(start, declarer, lowest, chances)]
        if raises and lowest != MISERE:
            levels = range(max(lowest.level + 1, int(count)), min(TRICKS, int(count) + 1) + 1)
            endings += (self.playing(start, declarer, lowest._replace(level=level), chances) for level in levels)
        if self.view.rules.concede != "off":
            endings.append(self.conceding(start, declarer, lowest))
        return max(endings, key=lambda balances: balances[declarer])

    def exchanging(self, start: Result, declarer: Seat, lowest: Contract, count: float, raises: bool) -> list[float]:
        """As `declaring`, before the talon is seen."""
        counts = odds.after_talon(count, lowest)
        return mixed((self.declaring(start, declarer, lowest, kept, raises), chance) for kept, chance in counts)

    def all_passing(self, start: Result, seat: Seat, tricks: float) -> float:
        """To a player who expects so many tricks, if the other two share the rest."""
        seating, result = start.seating, start._replace(declarer=None, contract=ALL_PASS)
        dealers = int(seating.resting is not None and self.view.rules.all_pass_talon)
        left, right = seating.defenders(seat)
        total = 0.0
        for own, chance in odds.between(min(tricks, TRICKS - dealers)):
            rest = TRICKS - dealers - own
            taken = {seating.dealer: dealers} | {seat: own, left: rest // 2, right: rest - rest // 2}
            total += chance * self.after(result, [taken.get(each, 0) for each in range(len(seating.names))])[seat]
        return total


def _has_fouls(result: Result) -> bool:
    return any((result.misdeals, result.table_talk, result.penalties, result.no_discard, result.revoke is not None))


def mixed(endings: Iterable[tuple[Sequence[float], float]]) -> list[float]:
    """Each seat's mean over endings, given with their chances."""
    return [sum(seat) for seat in zip(*([chance * each for each in ending] for ending, chance in endings), strict=True)]


@lru_cache(maxsize=32)
def on_blank_sheet(rules: Rules, players: int, whole: bool = False) -> Outlook:
    """For what depends on the rules alone. The seats go from eldest on."""
    return Outlook(Deal(Game.new(tuple("1234"[:players]), rules, whole=whole)).view(0))


def has_future(game: Game) -> bool:
    """A single deal has neither the parts of 1971 nor a target to play to."""
    return game.course.whole or (not game.rules.halves and game.rules.all_pools(len(game.names)) is not None)


def worth_after(game: Game, result: Result, made: bool) -> list[float]:
    """To each seat, of the bombs and the price of an all-pass that this result leaves. They sum to zero."""
    gains = [0.0] * len(game.names)
    if not has_future(game):
        return gains
    course, bombs, rules = game.course.copy(), list(map(tuple, game.sheet.bombs)), game.rules
    if result.declarer is not None:
        bombs[result.declarer] = bombs[result.declarer][made:]
    elif result.blind_pass:
        for seat, size in bombs_earned(result.seating, result.blind_pass, course.blind_run + 1).items():
            bombs[seat] += (size,)
    course.advance(result._replace(tricks=None, conceded=not made))
    if not (deals := deals_left(course, game.sheet)):
        return gains
    players = len(course.table)
    held = {seat: rules.scale * bombs_worth(bombs[seat], deals, players) for seat in course.table}
    for seat, own in held.items():  # the others pay for a bomb in equal shares
        gains[seat] = own - (sum(held.values()) - own) / (players - 1)
    if course.run and rules.all_pass_scoring == "hill" and rules.all_pass_talon:
        # A dealer who stays has a whole deal more; otherwise the next deal is only dearer.
        rise = course.price - (0 if rules.dealer_stays else rules.all_pass_prices[0])
        usual = odds.ALL_PASS_TRICKS[players]
        for seat, tricks in zip((*course.seating.active, course.dealer), usual, strict=False):
            gains[seat] += odds.ALL_PASS_SHARE * rise * WHISTS_PER_POINT * (sum(usual) / players - tricks)
    return gains


def deals_left(course: Course, sheet: Sheet) -> int:
    """About how many deals with an auction are still to come."""
    players = len(course.table)
    if course.lap_ended:
        return 0
    if not course.whole:
        pools = [sheet.pool[seat] for seat in course.table]
        filled = sum(pools) if course.rules.race_prizes == "none" else players * max(pools)
        room = (course.rules.all_pools(players) or 0) - filled
        return max(1, int(room // POOL_PER_DEAL))
    if course.last_lap and course.part is Part.SECOND_HALF:
        return (course.first_dealer - course.dealer - 1) % players + 1
    return max(0, deals_in_time(course)) + (players + 1) // 2


@lru_cache(maxsize=4096)
def bombs_worth(bombs: Sequence[int], deals: int, players: int) -> float:
    """Each multiplies the gain of one made contract, if its holder makes enough of them in time to reach it."""
    made = min(deals * odds.MADE_SHARE / players, 50)
    total, reached = 0.0, 1.0
    for earlier, size in enumerate(bombs[:100]):
        reached -= odds.poisson(made, earlier)
        total += reached * (2**size - 1) * odds.GAIN_PER_MADE
    return total


class _Tariff:
    """What contracts pay, remembered from deal to deal: scoring one takes ten times as long as finding it here.

    Bombs and blind play multiply every entry of a contract, and who has which role changes none.
    """

    def __init__(self, game: Game) -> None:
        self.game, self._known, self._uncovered = game, _gains_by_role(game.rules), game.course.uncovered

    @cached_property
    def before(self) -> list[float]:
        return list(map(float, self.game.balances))

    def bomb_factor(self, declarer: Seat) -> int:
        return 1 << sum(self.game.sheet.bombs[declarer][:1])

    def after(self, result: Result, declarer: Seat, tricks: Sequence[int]) -> list[float]:
        """The balances after a contract that had no foul."""
        roles = _roles(result, declarer)
        ending = (
            result.whisters and tuple(map(roles.index, result.whisters)),
            None if result.half_whister is None else roles.index(result.half_whister),
            *map(tricks.__getitem__, roles),
        )
        return self.after_each(result, declarer, ending, lambda: [(result, tricks, 1.0)])

    def after_each(self, start: Result, declarer: Seat, name: object, endings: Callable[[], Endings]) -> list[float]:
        """The mean balances over endings of a contract. Their `name` stands for them in every later deal."""
        roles, factor = _roles(start, declarer), self.bomb_factor(declarer) << start.blind
        talon = start.talon_tricks, start.talon_refused, start.no_talon
        key = name, start.contract.level, len(roles), talon, start.invited, start.conceded, self._uncovered
        if key not in self._known:
            scored = [
                (self.game.gains(result._replace(tricks=dict(enumerate(tricks)))), chance)
                for result, tricks, chance in endings()
            ]
            self._known[key] = [sum(chance * float(gains[seat]) for gains, chance in scored) / factor for seat in roles]
        balances = self.before[:]
        for seat, gain in zip(roles, self._known[key], strict=True):
            balances[seat] += factor * gain
        return balances


@lru_cache(maxsize=16)
def _gains_by_role(rules: Rules) -> dict[tuple[object, ...], list[float]]:
    return {}


def _roles(result: Result, declarer: Seat) -> tuple[Seat, ...]:
    seating = result.seating
    return (declarer, *seating.defenders(declarer), seating.dealer)[: len(seating.table)]

"""A season of Preference: what each record adds to it, and then its games, its players and their luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations, zip_longest
from statistics import NormalDist
from sys import intern
from typing import NamedTuple

from tallyhand.library.season.boards import board_of, day_of, terms_of
from tallyhand.library.season.copies import Facts, Mark, mark_of
from tallyhand.library.season.dates import readings
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.sittings import Holding, Label, Seam, Season, Sitting, ranked
from tallyhand.play.statistics import Mean
from tallyhand.records.preference.scored import PreferenceScore, Purse, ScoredChange
from tallyhand.records.values.forms import Annotated
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import LEVELS, MISERE
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import balances, rounded
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import is_whisted

CONTRACTS = {**{level: str(level) for level in LEVELS}, MISERE.level: "misere"}
_FEWEST_DEALS = 30
"""Below this, one misere more or less decides, and the interval is not to be trusted with a verdict."""
_LITTLE = 2
"""In whists a deal."""
_FEWEST_GAMES = 8
"""Below this, the spread between games is itself mostly luck."""


class Balances(NamedTuple):
    final: Sequence[Points]
    brought: Sequence[Points]
    """Those of the starting sheet, if there is one."""

    @classmethod
    def of(cls, score: PreferenceScore) -> "Balances":
        has_sheet = score.form.sheet and not score.picked
        return cls(score.balances, score.game.restarted(score.rules).balances if has_sheet else ())


@dataclass(slots=True, kw_only=True, eq=False)
class PreferenceSitting(Sitting):
    outcome: Balances
    finished: bool
    goes_on: bool
    """Whether its sheet was carried over, by its own word or because another record ends there."""
    preset: str | None
    """None for a bare result that names no rules."""
    stake: Points | None
    purse: Purse
    gains: Sequence[Sequence[float]] = ()
    """For each of the `people`, what each deal gave."""
    deeds: Sequence[Sequence[str]] = ()
    """For each of them, a word for each thing to be counted."""

    @property
    def balances(self) -> Sequence[Points]:
        """What it adds to each of the `people`."""
        if not self.goes_on:
            return self.outcome.final
        return [now - before for now, before in zip_longest(*self.outcome, fillvalue=0)]


def sitting_of(score: PreferenceScore, whole: PreferenceScore, names: Names, with_play: bool) -> PreferenceSitting:
    """`score` may be one deal picked out of the `whole` record."""
    people, label, outcome = tuple(map(names.person, score.players)), Label.of(whole), Balances.of(score)
    sheet, start = score.own_sheet or score.sheet, None if score.picked else _start_of(score)
    seam = Seam(
        start and _figures(start, people),
        None if sheet.settled or score.picked else _figures(sheet, people),
        readings(label.date),
        is_bare=not score.lines and not score.carried,
    )
    sitting = PreferenceSitting(
        label=label,
        people=people,
        seam=seam,
        mark=_mark(whole, names, outcome.final if score is whole else whole.balances),
        deals=len(score.written),
        outcome=outcome,
        finished=score.finished,
        goes_on=score.carried,
        preset=None if sheet.settled and score.by_default else score.rules.preset,
        stake=score.stake,
        purse=score.purse,
    )
    if with_play:
        _add_the_play(sitting, score)
    return sitting


def _add_the_play(sitting: PreferenceSitting, score: PreferenceScore) -> None:
    """How each one played, which standings show and totals do not."""
    people, label, rules, holdings = sitting.people, sitting.label, score.rules, list[Holding]()
    gains: list[list[float]] = [[] for _ in people]
    deeds: list[list[str]] = [[] for _ in people]
    for deal in score.deals:
        if deal.written is None:
            continue
        seating = deal.written.result.seating
        gained, rough = _gains(tuple(deal.written.entries), len(seating.names), seating.table, rules.scale)
        for seat in seating.table:
            gains[seat].append(rough[seat])
        _note_deeds(deal.written.result, rules, deeds)
        if board := board_of(score, deal):
            seats = enumerate((*seating.others(seating.dealer), seating.dealer))
            terms, day = terms_of(rules, len(seating.table)), day_of(label, deal)
            hands = tuple(deal.engine.hands[seat] for seat in seating.active)
            cards = hands if deal.form and deal.form.hands and deal.form.talon else None
            gained = deal.written.without_prizes().gains(rules.scale) if deal.written.prize_entries else gained
            holdings += [
                Holding(board, terms, at, (people[seat],), gained[seat], label, day, cards) for at, seat in seats
            ]
    sitting.gains, sitting.deeds, sitting.holdings = tuple(map(tuple, gains)), tuple(map(tuple, deeds)), holdings


def _start_of(score: PreferenceScore) -> Sheet | None:
    """The sheet that may have been carried over. Unless the record says so, a blank one was not."""
    if not score.form.sheet or score.form.carried is False:
        return None
    start = score.game.start
    return start if score.carried or start != Sheet.blank(len(start.pool)) else None


def _mark(score: PreferenceScore, names: Names, final: Sequence[Points]) -> Mark:
    people = tuple(map(names.person, score.players))
    lines: list[tuple[Annotated | None, object]] = []
    for line in score.lines:
        if isinstance(line, ScoredChange):
            change = line.change
            agreed = sorted(
                f"{people[e.player]} {e.column} {e.amount} {_who(people, e.against)}" for e in change.adjustments
            )
            lines.append((line.form, (agreed, _who(people, change.leaves), bool(change.joins))))
        elif line.written:
            lines.append((line.form, _facts(line.written.result, people)))
    first, start, weight, sheet = next(iter(score.deals), None), None, 2 * len(lines), score.game.start
    seats = sorted(range(len(sheet.pool)), key=people.__getitem__)
    if score.form.sheet or score.form.balance:
        columns = filter(None, (sheet.pool, sheet.hill, *(sheet.whists[seat] for seat in seats), sheet.settled))
        figures = [column[seat] for column in columns for seat in seats]
        start, weight = list(map(str, figures)), weight + sum(2 if each % 10 else 1 for each in figures if each)
    cards = None
    if first and first.written and first.form and any(first.engine.hands):
        cards = sorted(zip(people, first.engine.hands, strict=False)), first.form.plays
    outcome = sorted(zip(people, map(str, final), strict=True))
    talons = sum(each.result.talon_tricks is not None for each in score.written)
    who, terms = [people[seat] for seat in seats], terms_of(score.rules, 0)
    return mark_of(score, Facts(who, start, terms, lines, cards, weight, outcome, talons, score.stake))


def _who(people: tuple[Person, ...], seat: Seat | None) -> Person | None:
    return None if seat is None else people[seat]


def _facts(result: Result, people: tuple[Person, ...]) -> object:
    """The same, however many of the tricks are spelt out. Rarer facts show in the outcome."""
    tricks, whisters, declarer = result.tricks or {}, result.whisters or (), result.declarer
    takers = (declarer,) if declarer is not None and len(whisters) < 2 else result.seating.table
    taken = sorted([(people[seat], seat in whisters, tricks.get(seat, 0)) for seat in takers])
    whister = people[whisters[0]] if len(whisters) == 1 else _who(people, result.half_whister)
    return _who(people, declarer), str(result.contract), len(whisters), whister, taken


def is_made(result: Result) -> bool:
    """A defender's revoke is not the declarer's failure."""
    return result.made or result.revoke not in (None, result.declarer)


@lru_cache(maxsize=4096)
def _gains(
    entries: tuple[Entry, ...], players: int, table: tuple[Seat, ...], scale: int
) -> tuple[list[Points], list[float]]:
    """Exact and rough. Over a season the same entries come again and again."""
    exact = balances(Sheet.blank(players, table).plus(entries), scale)
    return exact, list(map(float, exact))


def _figures(sheet: Sheet, people: tuple[Person, ...]) -> str:
    """As text, which takes least room. In carrying them, thirds may have been rounded, and whists set off in pairs."""
    seats, whists = sorted(sheet.table, key=people.__getitem__), sheet.whists
    figures = [column[seat] for seat in seats for column in (sheet.pool, sheet.hill)]
    figures += [whists[one][other] - whists[other][one] for one, other in combinations(seats, 2)]
    return " ".join([*(people[seat] for seat in seats), *(str(round(10 * each)) for each in figures)])


def _note_deeds(result: Result, rules: Rules, deeds: list[list[str]]) -> None:
    if result.declarer is not None:
        _note_contract(result, result.declarer, rules, deeds)
    elif result.tricks and not result.broken_off:
        for seat in result.seating.active:
            deeds[seat] += ["all_passes", *["all_pass_tricks"] * result.tricks[seat]]


def _note_contract(result: Result, declarer: Seat, rules: Rules, deeds: list[list[str]]) -> None:
    contract, made = CONTRACTS[result.contract.level], is_made(result)
    deeds[declarer].append(intern(f"played_{contract}"))
    if made:
        deeds[declarer].append(intern(f"made_{contract}"))
    if result.part is Part.FIRST_HALF:
        deeds[declarer].append("compulsory")
    if not is_whisted(result.contract, rules) or (result.whisters is None and result.half_whister is None):
        return
    whisters = result.whisters or ()
    for seat in whisters:
        deeds[seat] += ["whisted"] if made else ["whisted", "defeated"]
    for seat in result.seating.defenders(declarer):
        if seat not in whisters:
            deeds[seat].append("half_whisted" if seat == result.half_whister else "passed")


@dataclass(slots=True)
class Rate:
    """Whists a deal, and how much of them may be luck."""

    by_deal: Mean = field(default_factory=Mean)
    by_game: Mean = field(default_factory=Mean)

    def add_game(self, gains: Sequence[float]) -> None:
        self.by_game.add(sum(gains), len(gains))
        for gain in gains:
            self.by_deal.add(gain)

    @property
    def deals(self) -> int:
        return self.by_deal.count

    @property
    def mean(self) -> float | None:
        return self.by_deal.mean if self.deals else None

    @property
    def ci95(self) -> float | None:
        """A game's deals share opponents and the form of the day, so the interval by games counts if it is wider.

        Deals that all gave the same show no spread, which is no certainty.
        """
        widths = [self.by_deal.ci95, self.by_game.ci95 if self.by_game.groups >= _FEWEST_GAMES else None]
        return max((width for width in widths if width and width > 1e-5), default=None)

    @property
    def is_telling(self) -> bool:
        """Whether it shows who wins or loses, or else that there is little in it."""
        if self.deals < _FEWEST_DEALS or self.ci95 is None:
            return False
        return self.ci95 < max(abs(self.by_deal.mean), _LITTLE)


class Lead(Enum):
    SHARED = "shared"
    TOO_FEW = "too-few-deals"
    CLEAR = "clear"
    """The leader's interval lies wholly above that of the second."""
    WINNING = "winning"
    """It does not, but the leader wins more than the luckiest of so many equal players would."""
    BEHIND = "second-does-better"
    """The second's interval lies wholly above the leader's, whose balance comes from more deals or from none."""
    LUCK = "may-be-luck"


def lead_of(first: Rate, second: Rate, players: int) -> Lead:
    """Two at one table win from each other, so their errors add in full, and not as squares."""
    if min(first.deals, second.deals) < _FEWEST_DEALS or first.ci95 is None or second.ci95 is None:
        return Lead.TOO_FEW
    if first.by_deal.mean - first.ci95 > second.by_deal.mean + second.ci95:
        return Lead.CLEAR
    if second.by_deal.mean - second.ci95 > first.by_deal.mean + first.ci95:
        return Lead.BEHIND
    # Somebody always leads, so the chance of a false verdict is shared out among all who might have.
    widening = NormalDist().inv_cdf(1 - 0.025 / players) / NormalDist().inv_cdf(0.975)
    return Lead.WINNING if first.by_deal.mean > widening * first.ci95 else Lead.LUCK


class _Sum:
    """Exact. Adding fractions one by one would take longer than all else that a season counts."""

    __slots__ = ("_numerators",)

    def __init__(self) -> None:
        self._numerators: dict[int, int] = {}
        """By denominator, of which a season has few."""

    def add(self, amount: Points, times: Points = 1) -> None:
        parts = amount.denominator * times.denominator
        self._numerators[parts] = self._numerators.get(parts, 0) + amount.numerator * times.numerator

    @property
    def total(self) -> Points:
        return sum(whole if parts == 1 else Fraction(whole, parts) for parts, whole in self._numerators.items())


def _lead_over(own: Points, other: Points) -> int:
    """Positive if it is more, in a third of the time that fractions take to compare."""
    return own.numerator * other.denominator - other.numerator * own.denominator


class PreferenceGame(NamedTuple):
    sittings: list[PreferenceSitting]
    balance: dict[str, Points]

    @property
    def label(self) -> Label:
        return self.sittings[0].label

    @property
    def deals(self) -> int:
        return sum(sitting.deals for sitting in self.sittings)

    @property
    def rounded(self) -> dict[str, Points]:
        return rounded_by_name(self.balance)

    @property
    def whole_for(self) -> list[str]:
        """Those whose whole game it is, and not the rest of one whose beginning is not in the season."""
        first = self.sittings[0]
        return list(self.balance)[len(first.outcome.brought) if first.goes_on else 0 :]


def rounded_by_name(amounts: dict[str, Points], unit: Points | None = None) -> dict[str, Points]:
    """As a sheet shows them. Their order decides who gets a spare hundredth."""
    return dict(zip(amounts, rounded(list(amounts.values()), unit), strict=True)) if amounts else {}


@dataclass(slots=True)
class Showing:
    """How one player has played."""

    rate: Rate = field(default_factory=Rate)
    deeds: Counter[str] = field(default_factory=Counter)
    best: PreferenceGame | None = None
    worst: PreferenceGame | None = None


class Rivalry(NamedTuple):
    """Over the games that both played, as the one who did better sees it."""

    players: tuple[str, str]
    games: int
    ahead: int
    behind: int
    level: int
    difference: Points

    @classmethod
    def of(cls, one: str, other: str, games: list[PreferenceGame]) -> "Rivalry":
        ahead, behind, between = 0, 0, _Sum()
        for _, balance in games:
            between.add(balance[one])
            between.add(balance[other], -1)
            lead = _lead_over(balance[one], balance[other])
            ahead, behind = ahead + (lead > 0), behind + (lead < 0)
        level, difference = len(games) - ahead - behind, between.total
        if (difference, ahead) >= (0, behind):
            return cls((one, other), len(games), ahead, behind, level, difference)
        return cls((other, one), len(games), behind, ahead, level, -difference)


class PreferenceSeason(Season[PreferenceSitting]):
    """`games`, `balance` and `money` are by name, and exact."""

    game = "preference"

    def __init__(
        self, sittings: list[PreferenceSitting], parts: list[list[PreferenceSitting]], is_in_order: bool, names: Names
    ) -> None:
        super().__init__(sittings, parts, is_in_order, names)
        everyone = dict.fromkeys(person for sitting in sittings for person in sitting.people)
        self._name_of = {person: names.name_of(person) for person in everyone}
        self.games = dict.fromkeys(self._name_of.values(), 0)
        self.played = [PreferenceGame(game, {}) for game in parts]
        whists, money = defaultdict[str, _Sum](_Sum), defaultdict[str, _Sum](_Sum)
        for game in self.played:
            for name, added, stake in self._additions(game):
                game.balance[name] = game.balance[name] + added if name in game.balance else added
                whists[name].add(added)
                if stake is not None:
                    money[name].add(added, stake)
            for name in game.whole_for:
                self.games[name] += 1
        self.with_money = set(money)
        """Those who ever played for a stake."""
        self.balance = {name: whists[name].total for name in self.games}
        self.money = {name: money[name].total for name in self.games}
        self.staked = sum(any(sitting.stake is not None for sitting in game) for game in parts)
        """How many games have a stake."""
        self.carried_over = sum(game[0].goes_on and bool(game[0].outcome.brought) for game in parts)
        """How many have their beginning outside the season."""
        self.begun = len(parts) - self.carried_over

    def _additions(self, game: PreferenceGame) -> Iterator[tuple[str, Points, Points | None]]:
        for sitting in game.sittings:
            for person, added in zip(sitting.people, sitting.balances, strict=True):
                yield self._name_of[person], added, sitting.stake

    def money_of(self, game: PreferenceGame) -> dict[str, Points] | None:
        if all(sitting.stake is None for sitting in game.sittings):
            return None
        money: dict[str, Points] = dict.fromkeys(game.balance, 0)
        for name, added, stake in self._additions(game):
            money[name] += added * (stake or 0)
        return money

    def names_in(self, sitting: PreferenceSitting) -> list[str]:
        return [self._name_of[person] for person in sitting.people]

    @property
    def purse(self) -> Purse:
        """The sums are rounded once, if all the games round alike."""
        purses = [each.purse for each in self.sittings if each.stake is not None or not self.staked]
        units = {each.rounding for each in purses}
        currency = next((each.currency for each in purses if each.currency), None)
        return Purse(bool(self.staked), currency, units.pop() if len(units) == 1 else None)

    @cached_property
    def standings(self) -> list[tuple[int, str]]:
        return ranked(self.balance, self.balance.__getitem__)

    @cached_property
    def showings(self) -> dict[str, Showing]:
        showings = {name: Showing() for name in self.games}
        for game in self.played:
            dealt: defaultdict[str, list[float]] = defaultdict(list)
            for sitting in game.sittings:
                for name, gains, deeds in zip(self.names_in(sitting), sitting.gains, sitting.deeds, strict=True):
                    dealt[name] += gains
                    showings[name].deeds.update(deeds)
            for name, own in dealt.items():
                showings[name].rate.add_game(own)
            for name in game.whole_for:
                shown, balance = showings[name], game.balance[name]
                if shown.best is None or _lead_over(balance, shown.best.balance[name]) > 0:
                    shown.best = game
                if shown.worst is None or _lead_over(balance, shown.worst.balance[name]) < 0:
                    shown.worst = game
        return showings

    @property
    def lead(self) -> Lead:
        (_, first), (rank, second), *_ = self.standings
        return (
            Lead.SHARED
            if rank == 1
            else lead_of(self.showings[first].rate, self.showings[second].rate, len(self.games))
        )

    @cached_property
    def rivalries(self) -> list[tuple[int, Rivalry]]:
        shared: defaultdict[tuple[str, str], list[PreferenceGame]] = defaultdict(list)
        for game in self.played:
            for pair in combinations(sorted(game.whole_for, key=self.names.person), 2):
                shared[pair].append(game)
        return ranked((Rivalry.of(*pair, games) for pair, games in shared.items()), lambda each: each.difference)

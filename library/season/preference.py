"""A season of Preference: its games, its players, and each two of them head to head."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from itertools import combinations, zip_longest
from sys import intern
from typing import NamedTuple

from tallyhand.library.season.boards import Holding, board_of, day_of, terms_of
from tallyhand.library.season.copies import Facts, Mark, Seam, mark_of
from tallyhand.library.season.dates import readings
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.sittings import Label, Played, Sitting
from tallyhand.library.season.sums import Ledger, Sum, ranked, roughly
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

# MERGED What one Preference record adds to a season.

CONTRACTS = {**{level: str(level) for level in LEVELS}, MISERE.level: "misere"}


class Outcome(NamedTuple):
    balances: Sequence[Points]
    brought: Sequence[Points]
    """Those of the starting sheet, if there is one."""

    @classmethod
    def of(cls, score: PreferenceScore) -> "Outcome":
        has_sheet = score.form.sheet and not score.picked
        return cls(score.balances, balances(score.game.start, score.rules.scale) if has_sheet else ())


@dataclass(slots=True, kw_only=True, eq=False)
class PreferenceSitting(Sitting):
    outcome: Outcome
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
    def carried(self) -> tuple[Person, ...]:
        """Those who began the game in another record."""
        return self.people[: len(self.outcome.brought)] if self.goes_on else ()

    @property
    def balances(self) -> Sequence[Points]:
        """What it adds to each of the `people`."""
        if not self.goes_on:
            return self.outcome.balances
        return [now - before for now, before in zip_longest(*self.outcome, fillvalue=0)]


def sitting_of(score: PreferenceScore, whole: PreferenceScore, names: Names) -> PreferenceSitting:
    """`score` may be one deal picked out of the `whole` record."""
    people, label = tuple(map(names.person, score.players)), Label.of(whole)
    sheet, start = score.own_sheet or score.sheet, None if score.picked else _start_of(score)
    seam = Seam(
        start and _figures(start, people),
        None if sheet.settled or score.picked else _figures(sheet, people),
        readings(label.date),
        is_bare=not score.lines and not score.carried,
    )
    return PreferenceSitting(
        label=label,
        people=people,
        seam=seam,
        mark=_mark(whole, names),
        deals=len(score.written),
        outcome=Outcome.of(score),
        finished=score.finished,
        goes_on=score.carried,
        preset=None if sheet.settled and score.by_default else score.rules.preset,
        stake=score.stake,
        purse=score.purse,
    )


def add_the_play(sitting: PreferenceSitting, score: PreferenceScore) -> None:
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


def _mark(score: PreferenceScore, names: Names) -> Mark:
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
    outcome = sorted(zip(people, map(str, score.balances), strict=True))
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
    return exact, list(map(roughly, exact))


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
            deeds[seat] += ["all-pass", *["all-pass trick"] * result.tricks[seat]]


def _note_contract(result: Result, declarer: Seat, rules: Rules, deeds: list[list[str]]) -> None:
    contract, made = CONTRACTS[result.contract.level], is_made(result)
    deeds[declarer].append(intern(f"played {contract}"))
    if made:
        deeds[declarer].append(intern(f"made {contract}"))
    if result.part is Part.FIRST_HALF:
        deeds[declarer].append("compulsory")
    if not is_whisted(result.contract, rules) or (result.whisters is None and result.half_whister is None):
        return
    whisters = result.whisters or ()
    for seat in whisters:
        deeds[seat] += ["whisted"] if made else ["whisted", "defeated"]
    for seat in result.seating.defenders(declarer):
        if seat not in whisters:
            deeds[seat].append("half-whisted" if seat == result.half_whister else "passed")


# MERGED Whists a deal, and how much of them may be luck.

FEWEST_DEALS = 30
"""Below this, one misere more or less decides, and the interval is not to be trusted with a verdict."""
FEWEST_GAMES = 8
"""Below this, the spread between games is itself mostly luck."""


@dataclass(slots=True)
class Rate:
    by_deal: Mean = field(default_factory=Mean)
    by_game: Mean = field(default_factory=Mean)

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
        widths = [self.by_deal.ci95, self.by_game.ci95 if self.by_game.groups >= FEWEST_GAMES else None]
        return max((width for width in widths if width and width > 1e-5), default=None)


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
    if min(first.deals, second.deals) < FEWEST_DEALS or first.ci95 is None or second.ci95 is None:
        return Lead.TOO_FEW
    if first.by_deal.mean - first.ci95 > second.by_deal.mean + second.ci95:
        return Lead.CLEAR
    if second.by_deal.mean - second.ci95 > first.by_deal.mean + first.ci95:
        return Lead.BEHIND
    from statistics import NormalDist

    # Somebody always leads, so the chance of a false verdict is shared out among all who might have.
    widening = NormalDist().inv_cdf(1 - 0.025 / players) / NormalDist().inv_cdf(0.975)
    return Lead.WINNING if first.by_deal.mean > widening * first.ci95 else Lead.LUCK


def _ledger_of(sittings: list[PreferenceSitting]) -> Ledger:
    ledger = Ledger()
    for sitting in sittings:
        ledger.add(sitting.people, sitting.balances, sitting.stake)
    return ledger


class PreferenceGame:
    __slots__ = ("balance", "label", "sittings")

    def __init__(self, sittings: list[PreferenceSitting]) -> None:
        self.sittings, self.label = sittings, sittings[0].label
        self.balance: dict[Person, Points] = {}
        for sitting in sittings:
            for person, added in zip(sitting.people, sitting.balances, strict=True):
                self.balance[person] = self.balance[person] + added if person in self.balance else added

    @property
    def deals(self) -> int:
        return sum(sitting.deals for sitting in self.sittings)

    @property
    def money(self) -> dict[Person, Points] | None:
        ledger = _ledger_of(self.sittings)
        return ledger.money if any(map(ledger.has_money, self.balance)) else None

    @property
    def rounded(self) -> dict[Person, Points]:
        """As the game's own sheet shows them."""
        return dict(zip(self.balance, rounded(list(self.balance.values())), strict=True))

    @property
    def whole_for(self) -> list[Person]:
        """Those whose whole game it is, and not the rest of one whose beginning is not in the season."""
        return [person for person in self.balance if person not in self.sittings[0].carried]


@dataclass(slots=True)
class Player:
    person: Person
    games: int = 0
    balance: Points = 0
    money: Points = 0
    has_money: bool = False
    """Whether any of their games had a stake."""
    rate: Rate = field(default_factory=Rate)
    deeds: Counter[str] = field(default_factory=Counter)
    best: PreferenceGame | None = None
    worst: PreferenceGame | None = None

    def count_game(self, game: PreferenceGame) -> None:
        self.games += 1
        balance = roughly(game.balance[self.person])
        if self.best is None or balance > roughly(self.best.balance[self.person]):
            self.best = game
        if self.worst is None or balance < roughly(self.worst.balance[self.person]):
            self.worst = game


class Rivalry(NamedTuple):
    """Over the games that both played, as the first of them sees it."""

    people: tuple[Person, Person]
    ahead: int
    behind: int
    level: int
    difference: Points

    @classmethod
    def of(cls, people: tuple[Person, Person], games: list[PreferenceGame]) -> "Rivalry":
        ahead, behind, difference = 0, 0, Sum()
        for game in games:
            own, other = game.balance[people[0]], game.balance[people[1]]
            difference.add(own)
            difference.add(other, -1)
            lead = own.numerator * other.denominator - other.numerator * own.denominator
            ahead, behind = ahead + (lead > 0), behind + (lead < 0)
        return cls(people, ahead, behind, len(games) - ahead - behind, difference.total)

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level

    def from_the_front(self) -> "Rivalry":
        if (self.difference, self.ahead) >= (0, self.behind):
            return self
        return Rivalry((self.people[1], self.people[0]), self.behind, self.ahead, self.level, -self.difference)


class PreferenceSeason:
    def __init__(self, played: Played[PreferenceSitting]) -> None:
        self.sittings, self.is_in_order = played.sittings, played.is_in_order
        self.holdings = [holding for sitting in self.sittings for holding in sitting.holdings]
        self.games = list(map(PreferenceGame, played.games))
        everyone = dict.fromkeys(person for sitting in self.sittings for person in sitting.people)
        self.players = {person: Player(person) for person in everyone}
        self._add_up()
        for game in self.games:
            self._count(game)

    def _add_up(self) -> None:
        ledger = _ledger_of(self.sittings)
        balance, money = ledger.balance, ledger.money
        for person, player in self.players.items():
            player.balance, player.money, player.has_money = balance[person], money[person], ledger.has_money(person)

    def _count(self, game: PreferenceGame) -> None:
        dealt: defaultdict[Person, list[float]] = defaultdict(list)
        for sitting in game.sittings:
            for person, gains, deeds in zip(sitting.people, sitting.gains, sitting.deeds, strict=False):
                dealt[person] += gains
                self.players[person].deeds.update(deeds)
        for person, own in dealt.items():
            rate = self.players[person].rate
            rate.by_game.add(sum(own), len(own))
            for gain in own:
                rate.by_deal.add(gain)
        for person in game.whole_for:
            self.players[person].count_game(game)

    @cached_property
    def carried_over(self) -> int:
        """The games whose beginning is not in the season."""
        return sum(bool(game.sittings[0].carried) for game in self.games)

    @cached_property
    def staked(self) -> int:
        """The games that have a stake."""
        return sum(any(sitting.stake is not None for sitting in game.sittings) for game in self.games)

    @cached_property
    def standings(self) -> list[tuple[int, Player]]:
        return ranked(self.players.values(), lambda player: player.balance)

    @property
    def lead(self) -> Lead:
        (_, first), (rank, second), *_ = self.standings
        return Lead.SHARED if rank == 1 else lead_of(first.rate, second.rate, len(self.players))

    @cached_property
    def rivalries(self) -> list[tuple[int, Rivalry]]:
        shared: defaultdict[tuple[Person, Person], list[PreferenceGame]] = defaultdict(list)
        for game in self.games:
            for pair in combinations(sorted(game.whole_for), 2):
                shared[pair].append(game)
        return ranked((Rivalry.of(*each).from_the_front() for each in shared.items()), lambda each: each.difference)

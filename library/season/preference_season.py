"""A season of Preference: its games, its players, and each two of them head to head."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from tallyhand.library.season.luck import Lead, Rate, lead_of
from tallyhand.library.season.names import Person
from tallyhand.library.season.preference_record import PreferenceSitting
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.sittings import Played
from tallyhand.library.season.sums import Ledger, Sum, roughly
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.settlement import rounded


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

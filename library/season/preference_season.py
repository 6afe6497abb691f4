"""A season of Preference: its games, its players, and each two of them head to head."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from tallyhand.library.season.boards import Holding
from tallyhand.library.season.luck import Lead, Rate, lead_of
from tallyhand.library.season.names import Person
from tallyhand.library.season.preference_record import PreferenceRecord, PreferenceSitting
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.sittings import Label, games_of, in_order
from tallyhand.library.season.sums import Sum, roughly
from tallyhand.rules.preference.amounts import Points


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
        money: dict[Person, Points] = dict.fromkeys(self.balance, 0)
        staked = [(sitting, sitting.stake) for sitting in self.sittings if sitting.stake is not None]
        for sitting, stake in staked:
            for person, added in zip(sitting.people, sitting.balances, strict=True):
                money[person] += added * stake
        return money if staked else None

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
    rate: Rate = field(default_factory=Rate)
    deeds: Counter[str] = field(default_factory=Counter)
    best: tuple[Points, Label] | None = None
    worst: tuple[Points, Label] | None = None

    def count_game(self, balance: Points, label: Label) -> None:
        self.games += 1
        if self.best is None or roughly(balance) > roughly(self.best[0]):
            self.best = balance, label
        if self.worst is None or roughly(balance) < roughly(self.worst[0]):
            self.worst = balance, label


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
    """`add` every record, and then `close` it."""

    def __init__(self) -> None:
        self.sittings: list[PreferenceSitting] = []
        self.holdings: list[Holding] = []
        self.games: list[PreferenceGame] = []
        self.players: dict[Person, Player] = {}
        self.is_in_order = True

    def add(self, record: PreferenceRecord) -> None:
        self.sittings.append(record.sitting)
        self.holdings += record.holdings
        for person, gains, deeds in zip(record.sitting.people, record.gains, record.deeds, strict=True):
            if person not in self.players:
                self.players[person] = Player(person)
            player = self.players[person]
            player.deeds.update(deeds)
            for gain in gains:
                player.rate.by_deal.add(gain)

    def close(self) -> None:
        ordered = in_order(self.sittings)
        self.is_in_order = ordered is not None
        self.games = list(map(PreferenceGame, games_of(ordered or self.sittings)))
        self._add_up()
        for game in self.games:
            self._count(game)

    def _add_up(self) -> None:
        sums = {person: (Sum(), Sum()) for person in self.players}
        for sitting in self.sittings:
            for person, added in zip(sitting.people, sitting.balances, strict=True):
                balance, money = sums[person]
                balance.add(added)
                money.add(added, sitting.stake or 0)
        for person, (balance, money) in sums.items():
            self.players[person].balance, self.players[person].money = balance.total, money.total

    def _count(self, game: PreferenceGame) -> None:
        dealt: dict[Person, tuple[float, int]] = {}
        for sitting in game.sittings:
            for person, (gain, deals) in zip(sitting.people, sitting.dealt, strict=True):
                before = dealt.get(person, (0, 0))
                dealt[person] = before[0] + gain, before[1] + deals
        for person, own in dealt.items():
            self.players[person].rate.by_game.add(*own)
        for person in game.whole_for:
            self.players[person].count_game(game.balance[person], game.label)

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

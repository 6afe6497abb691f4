"""A season of Preference: its games, its players, and each two of them head to head."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from tallyhand.library.season.boards import Holding
from tallyhand.library.season.luck import Lead, Rate, lead_of
from tallyhand.library.season.names import Person
from tallyhand.library.season.preference_record import PreferenceRecord, PreferenceSitting
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.sittings import Label, games_of, in_order
from tallyhand.rules.preference.amounts import Points


class PreferenceGame:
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

    @cached_property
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
        if self.best is None or balance > self.best[0]:
            self.best = balance, label
        if self.worst is None or balance < self.worst[0]:
            self.worst = balance, label


@dataclass(slots=True)
class Rivalry:
    """Over the games that both played, as the first of them sees it."""

    people: tuple[Person, Person]
    ahead: int = 0
    behind: int = 0
    level: int = 0
    difference: Points = 0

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
        for game in self.games:
            self._count(game)

    def _count(self, game: PreferenceGame) -> None:
        dealt: defaultdict[Person, list[tuple[float, int]]] = defaultdict(list)
        for sitting in game.sittings:
            for person, own in zip(sitting.people, sitting.dealt, strict=True):
                dealt[person].append(own)
        money = game.money
        for person, balance in game.balance.items():
            player = self.players[person]
            player.balance += balance
            if money:
                player.money += money[person]
            player.rate.by_game.add(sum(gain for gain, _ in dealt[person]), sum(deals for _, deals in dealt[person]))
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
        found: dict[tuple[Person, Person], Rivalry] = {}
        for game in self.games:
            for pair in combinations(sorted(game.whole_for), 2):
                if pair not in found:
                    found[pair] = Rivalry(pair)
                rivalry, difference = found[pair], game.balance[pair[0]] - game.balance[pair[1]]
                rivalry.difference += difference
                rivalry.ahead += difference.numerator > 0
                rivalry.behind += difference.numerator < 0
                rivalry.level += not difference
        return ranked((each.from_the_front() for each in found.values()), lambda each: each.difference)

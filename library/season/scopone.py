"""A season of Scopone: what each record adds to it, and then its matches, its players and its pairs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from tallyhand.library.season.boards import board_of, day_of, terms_of
from tallyhand.library.season.copies import TELLING, Facts, Mark, mark_of
from tallyhand.library.season.dates import readings
from tallyhand.library.season.league import BY_WINS, League
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.sittings import Holding, Label, Seam, Season, Sitting, by_round, ranked, round_of
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore, ScoredDeal
from tallyhand.records.values.forms import Annotated
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.scopone.deck import DECK
from tallyhand.rules.scopone.match import starter
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.wording import joined

_USUAL_POINTS = "cards", "diamonds", "settebello", "primiera", "sweeps"

Side: TypeAlias = tuple[Person, ...]
"""In the order of their names. A side that is known only by a name of its own has that one."""


class MatchScore(NamedTuple):
    sides: tuple[Side, Side]
    start: Pair
    totals: Pair
    finished: bool
    winner: int | None

    @classmethod
    def of(cls, score: ScoponeScore, names: Names) -> "MatchScore":
        ours, theirs = names.sides_of(score)
        sides = tuple(sorted(map(names.person, ours))), tuple(sorted(map(names.person, theirs)))
        return cls(sides, score.start, score.points, score.finished, score.winner)

    def seen_as(self, sides: tuple[Side, Side]) -> "MatchScore":
        if sides == self.sides:
            return self
        winner = None if self.winner is None else 1 - self.winner
        return MatchScore(sides, self.start[::-1], self.totals[::-1], self.finished, winner)


@dataclass(slots=True, kw_only=True, eq=False)
class ScoponeSitting(Sitting):
    outcome: MatchScore
    players: tuple[str, ...]
    """As the record names them."""
    is_nameless: bool
    """Whether the record names no players, so that the points of the compass stand for them."""
    awards: dict[str, Pair] = field(default_factory=dict)
    """Each kind of point, over the deals that show them."""
    itemized: int = 0
    """How many those are."""
    is_to_come: bool = False
    bye: str = ""


def sitting_of(score: ScoponeScore, whole: ScoponeScore, names: Names, with_play: bool) -> ScoponeSitting:
    """`score` may be one deal picked out of the `whole` record."""
    label, outcome = Label.of(whole), MatchScore.of(score, names)
    sitting = ScoponeSitting(
        label=label,
        people=outcome.sides[0] + outcome.sides[1],
        seam=_seam(score, outcome.sides, label),
        mark=_mark(whole, outcome.sides),
        deals=sum(deal.score is not None for deal in score.deals),
        outcome=outcome,
        players=score.players,
        is_nameless=score.form.players is None,
        is_to_come=whole.is_to_come,
        bye=score.form.bye or "",
    )
    if with_play:
        _add_the_play(sitting, score)
    return sitting


def _seam(score: ScoponeScore, sides: tuple[Side, Side], label: Label) -> Seam:
    """Its figures are the same whichever side is named first."""

    def standing(totals: Pair) -> Hashable:
        return tuple(sorted(zip(sides, totals, strict=True)))

    match = score.own_match or score.match
    starts_from = standing(score.start) if any(score.start) else None
    return Seam(starts_from, None if match.finished else standing(match.points), readings(label.date))


def _mark(score: ScoponeScore, sides: tuple[Side, Side]) -> Mark:
    lines: list[tuple[Annotated | None, object]] = []
    weight, way = int(any(score.start)), 1 if sides[0] <= sides[1] else -1
    for entry in score.entries:
        if isinstance(entry, Adjustment):
            lines.append((entry.form, ("agreed", entry.points[::way])))
        elif entry.score:
            lines.append((entry.form, [pair[::way] for pair in (entry.score.points, *entry.score.awards.values())]))
            weight += 2 if entry.score.hauls else 1
    if score.is_bare:  # with its round, it is no chance that two sides end so twice
        lines.append((None, ("result", score.points[::way])))
        weight += TELLING if score.form.round else 1
    cards = _played(score.deals[0]) if score.deals else None
    return mark_of(score, Facts(sides[::way], score.start[::way], terms_of(score.rules, 4), lines, cards, weight))


def _played(deal: ScoredDeal) -> object:
    """Its plays, or else its piles, of which either tells the other."""
    if deal.engine:
        return deal.score and deal.engine.moves
    return deal.form and deal.form.piles and min(min(pile, DECK ^ pile) for pile in deal.form.piles.values())


def _whole_match(parts: Sequence[MatchScore]) -> MatchScore:
    """Only the first `start` counts. Other rules may end the match in an earlier record, and that result stands."""
    if len(parts) == 1:
        return parts[0]
    parts = [part.seen_as(parts[-1].sides) for part in parts]
    start, decisive = parts[0].start, next((part for part in parts if part.finished), parts[-1])
    ours, theirs = (start[side] + sum(part.totals[side] - part.start[side] for part in parts) for side in (0, 1))
    return decisive._replace(start=start, totals=(ours, theirs))


def _add_the_play(sitting: ScoponeSitting, score: ScoponeScore) -> None:
    """Who took which points, which standings show and totals do not."""
    label, sides, awards, holdings = sitting.label, sitting.outcome.sides, dict[str, Pair](), list[Holding]()
    for deal in score.deals:
        if deal.score is None:
            continue
        sitting.itemized += bool(deal.score.awards)
        for point, (ours, theirs) in deal.score.awards.items():
            before = awards.get(point, (0, 0))
            awards[point] = before[0] + ours, before[1] + theirs
        if board := board_of(score, deal):
            first, points, terms = starter(deal.dealer) % 2, deal.score.points, terms_of(score.rules, 4)
            for place, side in enumerate((first, 1 - first)):
                margin, day = points[side] - points[1 - side], day_of(label, deal)
                holdings.append(Holding(board, terms, place, sides[side], margin, label, day, _cards(deal)))
    sitting.awards, sitting.holdings = awards, holdings


def _cards(deal: ScoredDeal) -> Hashable | None:
    if deal.engine is None or not deal.engine.finished:
        return None
    hands, first = deal.engine.start_hands, deal.engine.first
    return hands[first:] + hands[:first]


class ScoponeMatch(NamedTuple):
    sittings: list[ScoponeSitting]
    outcome: MatchScore

    @property
    def label(self) -> Label:
        return self.sittings[0].label

    @property
    def is_to_come(self) -> bool:
        return self.sittings[0].is_to_come

    @property
    def fixture(self) -> Hashable:
        return round_of(self.label), frozenset(self.outcome.sides)


@dataclass(slots=True)
class Entrant:
    """A player or a pair."""

    matches: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    scored: int = 0
    conceded: int = 0
    deals: int = 0
    itemized: int = 0
    awards: Counter[str] = field(default_factory=Counter)
    met: list[tuple[Side, int]] = field(default_factory=list)
    """The other side of each finished match, with 0 for a win, 1 for a draw and 2 for a loss."""

    @property
    def net(self) -> int:
        return self.scored - self.conceded

    def count(self, match: ScoponeMatch, own: Side) -> None:
        for sitting in match.sittings:
            side = sitting.outcome.sides.index(own)
            self.deals += sitting.deals
            self.itemized += sitting.itemized
            for point, awarded in sitting.awards.items():
                self.awards[point] += awarded[side]
        outcome = match.outcome
        side = outcome.sides.index(own)
        self.matches += 1
        self.scored += outcome.totals[side]
        self.conceded += outcome.totals[1 - side]
        self.wins += outcome.winner == side
        self.losses += outcome.winner == 1 - side
        self.draws += outcome.finished and outcome.winner is None
        if outcome.finished:
            self.met.append((outcome.sides[1 - side], 1 if outcome.winner is None else 2 * (outcome.winner != side)))

    def points(self, league: League, against: Set[Person] | None = None) -> Points:
        """Over all its matches, or those against any of some people."""
        worths = league.points or (1, 0, 0)
        return sum(worths[end] for side, end in self.met if against is None or not against.isdisjoint(side))


def rows_of(side: Side, of_pairs: bool) -> list[Side]:
    return [side] if of_pairs else [(person,) for person in side]


def _in_order(entrants: dict[Side, Entrant], league: League) -> list[tuple[int, tuple[Side, Entrant]]]:
    """Each tie-break parts those whom the ones before it left level."""
    merits: dict[Side, tuple[Points, ...]] = {who: (each.points(league),) for who, each in entrants.items()}
    for tie_break in league.tie_breaks:
        level = defaultdict[object, set[Person]](set)
        for who, merit in merits.items():
            level[merit].update(who)
        for who, each in entrants.items():
            if tie_break == "head-to-head":
                merits[who] += (each.points(league, against=level[merits[who]]),)
            else:
                merits[who] += ({"difference": each.net, "for": each.scored, "wins": each.wins}[tie_break],)
    return ranked(entrants.items(), lambda each: merits[each[0]])


class ScoponeSeason(Season[ScoponeSitting]):
    """`games`, `wins`, `draws` and `points` are by name. In these a side that has one name keeps it."""

    game = "scopone"

    @cached_property
    def _matches(self) -> list[ScoponeMatch]:
        return [ScoponeMatch(match, _whole_match([each.outcome for each in match])) for match in self.parts]

    @cached_property
    def played(self) -> list[ScoponeMatch]:
        return [match for match in self._matches if not match.is_to_come]

    @cached_property
    def to_come(self) -> list[ScoponeMatch]:
        """Those whose records are not filled in, unless another record has them."""
        blank = {match.fixture: match for match in self._matches if match.is_to_come}
        for match in self.played if blank else ():
            blank.pop(match.fixture, None)
        return list(blank.values())

    def reported_twice(self) -> Iterator[tuple[Label, Label]]:
        """Within one file, two such matches are more likely a round's two legs."""
        first: dict[Hashable, Label] = {}
        for match in self.played if any(each.label.round for each in self.sittings) else ():
            label = match.label
            other = first.setdefault((match.fixture, label.date, label.title), label)
            if label.round and other.file != label.file:
                yield label, other

    @cached_property
    def rounds(self) -> dict[int | str, list[ScoponeMatch]]:
        """With the matches that are to come."""
        listed = {match.sittings[0] for match in (*self.played, *self.to_come)}
        return by_round((match for match in self._matches if match.sittings[0] in listed), lambda match: match.label)

    @cached_property
    def sides(self) -> dict[Side, str]:
        """Each as it is first named, with those that have had only a bye."""
        sides: dict[Side, str] = {}
        for sitting in self.sittings:
            for seat, side in enumerate(sitting.outcome.sides):
                sides.setdefault(side, joined(" & ", self.names_in(sitting)[seat::2]))
        for bye in filter(None, (sitting.bye for sitting in self.sittings)):
            sides.setdefault(self.names.side_named(bye), bye)
        return sides

    @property
    def with_two_partners(self) -> list[Side]:
        times = Counter(person for side in self.sides for person in side)
        return [(person,) for person in times if times[person] > 1]

    @cached_property
    def kinds(self) -> list[str]:
        """The five points, and those of any house rule that was played."""
        return list(dict.fromkeys([*_USUAL_POINTS, *(point for sitting in self.sittings for point in sitting.awards)]))

    def standings(self, of_pairs: bool, league: League = BY_WINS) -> list[tuple[int, tuple[Side, Entrant]]]:
        entrants: defaultdict[Side, Entrant] = defaultdict(Entrant)
        for match in self.played:
            for side in match.sittings[0].outcome.sides:
                for who in rows_of(side, of_pairs):
                    entrants[who].count(match, side)
        everyone = {who: entrants[who] for side in self.sides for who in rows_of(side, of_pairs)}
        return _in_order(entrants | everyone, league)

    def _who_in(self, sitting: ScoponeSitting) -> Sequence[Hashable]:
        players = sitting.players
        return sitting.outcome.sides if len(players) == 2 else [(self.names.person(name),) for name in players]

    @cached_property
    def _spellings(self) -> dict[Hashable, str]:
        first: dict[Hashable, str] = {}
        for sitting in self.sittings:
            for who, name in zip(self._who_in(sitting), sitting.players, strict=True):
                first.setdefault(who, name)
        return {who: self.names.shown(name) for who, name in first.items()}

    def names_in(self, sitting: ScoponeSitting) -> list[str]:
        return [self._spellings[who] for who in self._who_in(sitting)]

    @cached_property
    def by_name(self) -> dict[str, Entrant]:
        entrants = {name: Entrant() for name in self._spellings.values()}
        for match in self.played:
            for seat, name in enumerate(self.names_in(match.sittings[-1])):
                entrants[name].count(match, match.outcome.sides[seat % 2])
        return entrants

    @property
    def games(self) -> Counter[str]:
        return Counter({name: each.matches for name, each in self.by_name.items()})

    @property
    def wins(self) -> Counter[str]:
        return Counter({name: each.wins for name, each in self.by_name.items()})

    @property
    def draws(self) -> Counter[str]:
        return Counter({name: each.draws for name, each in self.by_name.items()})

    @property
    def points(self) -> Counter[str]:
        return Counter({name: each.scored for name, each in self.by_name.items()})

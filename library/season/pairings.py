"""Who meets whom in a tournament of Scopone: a round robin, or the next Swiss round."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set
from itertools import combinations
from typing import NamedTuple

from tallyhand.library.season.league import League
from tallyhand.library.season.names import Names
from tallyhand.library.season.scopone import ScoponeMatch, ScoponeSeason, Side
from tallyhand.library.season.sittings import round_of
from tallyhand.records.rule_choice.presets import rules_line
from tallyhand.records.spelling import quoted
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar
from tallyhand.records.text.nodes import Sequence as Items
from tallyhand.records.text.printing import as_yaml
from tallyhand.records.verdict import judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import msg

MOST_SIDES = 256


class PairingError(ValueError):
    """No pairings can be made as they were asked for."""


class Round(NamedTuple):
    number: int
    matches: list[tuple[str, str]]
    bye: str | None = None
    missed: Sequence[str] = ()
    """Those in it who were not in the round before: they may have withdrawn, or be spelt in two ways."""

    def records(self, rules: GameRules) -> Iterator[str]:
        """One for each match, to be filled in. The first names the bye, who may be in no other record yet."""
        for table, match in enumerate(self.matches):
            keys: dict[str, Node] = {"game": Scalar("scopone"), "round": Scalar(str(self.number))}
            if self.bye and not table:
                keys["bye"] = Quoted(self.bye)
            keys["players"] = Items(list(map(Quoted, match)))
            heading = as_yaml(Mapping([(Scalar(key), value) for key, value in keys.items()]))
            yield f"{heading}{rules_line(rules)}result:\n"

    def vet(self, rules: GameRules) -> None:
        """Its names must be ones that a record can hold."""
        for text in self.records(rules):
            for problem in judge(Record("", 1, 1, text)).problems:
                raise PairingError(problem.message)


def round_robin(entered: Sequence[str], names: Names) -> list[Round]:
    """By the circle method: one place stays, and the others move round it."""
    circle: list[str | None] = [*_distinct(entered, names).values(), *[None] * (len(entered) % 2)]
    _check_the_number(len(entered))
    rounds, half = [], len(circle) // 2
    for number in range(1, len(circle)):
        pairs = list(zip(circle[:half], reversed(circle[half:]), strict=True))
        if number % 2 == 0:  # the side that is named first starts, so the one that stays takes turns at it
            pairs[0] = pairs[0][::-1]
        bye = next((one or other for one, other in pairs if not (one and other)), None)
        rounds.append(Round(number, [(one, other) for one, other in pairs if one and other], bye))
        circle.insert(1, circle.pop())
    return rounds


def swiss_round(season: ScoponeSeason, league: League, joining: Sequence[str], leaving: Sequence[str]) -> Round:
    """A round of which no match is played yet has not begun, so it is paired afresh."""
    names = season.names
    for who in season.with_two_partners:
        message = msg(
            "{name} has played with two partners, and pairings are for pairs that stay together",
            name=quoted(names.together(who)),
        )
        raise PairingError(message)
    table = {side: season.sides[side] for _, (side, _) in season.standings(True, league)}
    for name in leaving:
        if names.side_named(name) not in season.sides:
            raise PairingError(msg("{name} is no side of this tournament", name=quoted(name)))
        table.pop(names.side_named(name), None)
    table |= dict(list(_distinct([*table.values(), *joining], names).items())[len(table) :])
    _check_the_number(len(table))

    begun = {name: matches for name, matches in season.rounds.items() if not all(each.is_to_come for each in matches)}
    drawn = [match for matches in begun.values() for match in matches]
    meetings = {(name, frozenset(match.outcome.sides)) for name, matches in begun.items() for match in matches}
    seated = Counter(side for _, both in meetings for side in both)
    rounds = max([sum(name != "" for name in begun), *seated.values()])
    number = max([rounds, *(name for name in begun if isinstance(name, int))]) + 1
    sides = list(table)

    def places(matches: list[ScoponeMatch]) -> set[frozenset[int]]:
        both = (match.outcome.sides for match in matches)
        return {frozenset(map(sides.index, each)) for each in both if all(side in table for side in each)}

    rested = [place for place, side in enumerate(sides) if seated[side] < rounds]
    pairs = nearest_pairs(len(sides), places(season.played), places(drawn), rested)
    if pairs is None:
        message = msg(
            "round {number} cannot be paired: every way has a match for the second time, or a second bye", number=number
        )
        raise PairingError(message)
    shown = list(table.values())
    bye = next((shown[one] for one, other in pairs if other == len(shown)), None)
    missed = [table[side] for side in _absent(season, begun.get(number - 1, [])) if side in table]
    return Round(number, [(shown[one], shown[other]) for one, other in pairs if other < len(shown)], bye, missed)


def _absent(season: ScoponeSeason, matches: list[ScoponeMatch]) -> list[Side]:
    """From a round. Where no record names a bye, one side alone that is not in it had the bye."""
    if not matches:
        return []
    byes = [each for each in season.sittings if each.bye]
    present = {side for match in matches for side in match.outcome.sides}
    present |= {
        season.names.side_named(each.bye) for each in byes if round_of(each.label) == round_of(matches[0].label)
    }
    absent = [side for side in season.sides if side not in present]
    return absent if byes or len(absent) > 1 else []


def nearest_pairs(
    size: int, met: Set[frozenset[int]], awaited: Set[frozenset[int]], rested: Collection[int]
) -> list[tuple[int, int]] | None:
    """Of places in the table, where the place `size` is the bye. None if there is no way.

    It has first the fewest `awaited` matches, then the lowest bye, and then the least sum of squared distances. Among
    equals, the top of the table is paired most closely.
    """
    import networkx  # it takes longer to load than most commands take to run

    step_of_distance, step_of_bye, awaited_match = size**4, size**8, size**10  # each outweighs all before it
    graph = networkx.Graph()
    for one, other in combinations(range(size), 2):
        if (pair := frozenset((one, other))) not in met:
            distance = (other - one) ** 2 * (step_of_distance + size - one)
            graph.add_edge(one, other, weight=-distance - awaited_match * (pair in awaited))
    if size % 2:
        graph.add_weighted_edges_from((one, size, one * step_of_bye) for one in range(size) if one not in rested)
    pairs = sorted((min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))
    return pairs if 2 * len(pairs) >= size else None


def _distinct(entered: Sequence[str], names: Names) -> dict[Side, str]:
    """As the standings will tell them apart."""
    sides, known = {}, dict[str, str]()
    for name in (" ".join(each.split()) for each in entered):
        if not name:
            raise PairingError(msg("a name is empty"))
        for person in (side := names.side_named(name)):
            if person in known:
                message = msg(
                    "{name} and {other} name the same player; if they are two people, add an initial to one",
                    name=quoted(known[person]),
                    other=quoted(name),
                )
                raise PairingError(message)
            known[person] = name
        sides[side] = name
    return sides


def _check_the_number(sides: int) -> None:
    if not 2 <= sides <= MOST_SIDES:
        raise PairingError(msg("pairings are for 2 to {most} sides, not {number}", most=MOST_SIDES, number=sides))

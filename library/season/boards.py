"""Deals that share a `board`: each result against those of the others who held the same cards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple, Protocol

from tallyhand.library.season.names import Person
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.sittings import Label
from tallyhand.records.heading import DealForm
from tallyhand.records.rule_choice.settings import with_settings
from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.preference.amounts import Points


class Holding(NamedTuple):
    board: str
    terms: Hashable
    """What else must be the same for two results to be compared."""
    place: int
    """From 0, for whoever plays first. The cards go with the place, whoever deals."""
    who: tuple[Person, ...]
    """A player, or a pair in the order of their names."""
    result: Points
    """Whists, or a side's points less the other's."""
    label: Label
    cards: Hashable | None = None
    """All that were dealt, if they are known."""


class Compared(NamedTuple):
    rank: int
    holding: Holding
    others: Fraction
    """The mean of their results."""

    @property
    def gain(self) -> Fraction:
        return self.holding.result - self.others


class _Deal(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def form(self) -> DealForm | None: ...


def board_of(score: Score, deal: _Deal) -> str:
    """A record's own board is a set of deals, if it has several."""
    if deal.form and deal.form.board:
        return deal.form.board
    shared = score.form.board or ""
    return f"{shared}/{deal.number}" if shared and len(score.deals) > 1 else shared


def terms_of(rules: GameRules, seats: int) -> Hashable:
    """How long a game lasts is no part of what one deal gives."""
    length = (("length", "none"),) if rules.game == "Scopone" else ()
    return with_settings(rules, (("target", 1), *length)), seats


def compared(holdings: Iterable[Holding]) -> Iterator[Compared]:
    """Board by board as they were first played. Cards that nobody else held on the same terms give no result."""
    boards: defaultdict[Hashable, defaultdict[int, list[Holding]]] = defaultdict(lambda: defaultdict(list))
    for holding in holdings:
        boards[folded(holding.board), holding.terms][holding.place].append(holding)
    for places in boards.values():
        for place in sorted(places):
            yield from _against_each_other(places[place])


def _against_each_other(holdings: list[Holding]) -> Iterator[Compared]:
    times = Counter(holding.who for holding in holdings)
    if len(times) < 2:
        return
    own: defaultdict[tuple[Person, ...], Points] = defaultdict(int)
    for holding in holdings:
        own[holding.who] += holding.result
    total = sum(own.values())
    for rank, holding in ranked(holdings, lambda each: each.result):
        yield Compared(rank, holding, Fraction(total - own[holding.who], len(holdings) - times[holding.who]))


def with_other_cards(holdings: Iterable[Holding]) -> list[str]:
    """The boards whose deals are compared, and are known not to be the same."""
    known = [each for each in holdings if each.cards is not None]
    return _differing(known, lambda each: (folded(each.board), each.terms), lambda each: each.cards)


def on_other_terms(holdings: Iterable[Holding]) -> list[str]:
    """The boards that were played under several rules, or at tables of several sizes."""
    return _differing(holdings, lambda each: folded(each.board), lambda each: each.terms)


def _differing(
    holdings: Iterable[Holding], group: Callable[[Holding], Hashable], fact: Callable[[Holding], Hashable]
) -> list[str]:
    groups = defaultdict(list)
    for holding in holdings:
        groups[group(holding)].append(holding)
    return list(dict.fromkeys(each[0].board for each in groups.values() if len(set(map(fact, each))) > 1))

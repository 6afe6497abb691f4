"""Deals that share a `board`: each result against those of the others who held the same cards."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from tallyhand.library.season.dates import readings
from tallyhand.library.season.names import Person
from tallyhand.library.season.sittings import Holding, Label, ranked
from tallyhand.records.heading import DealForm
from tallyhand.records.rule_choice.overrides import with_settings
from tallyhand.records.spelling import folded
from tallyhand.records.verdict import Score
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.preference.amounts import Points


class BoardResult(NamedTuple):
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


def day_of(label: Label, deal: _Deal) -> Hashable:
    date = (deal.form and deal.form.date) or label.date
    return readings(date) or folded(date)


def terms_of(rules: GameRules, seats: int) -> Hashable:
    """How long a game lasts is no part of what one deal gives."""
    length = "length" if rules.game == "Scopone" else "total-target"
    return with_settings(rules, (("target", 1), (length, "none"))), seats


def _by_cards(holdings: Sequence[Holding]) -> Iterator[tuple[Hashable, Holding]]:
    """Each with what stands for its cards. A club uses its labels again, so a label tells only within a day."""
    known = defaultdict(set)
    for each in holdings:
        if each.cards is not None:
            known[folded(each.board), each.day].add(each.cards)
    for each in holdings:
        board = folded(each.board)
        that_day = known.get((board, each.day), ())
        cards = each.cards or (next(iter(that_day)) if len(that_day) == 1 else each.day)
        yield (board, cards, each.terms), each


def results_of(holdings: Sequence[Holding]) -> Iterator[BoardResult]:
    """Board by board as they were first played. Cards that nobody else held on the same terms give no result."""
    boards: defaultdict[Hashable, defaultdict[int, list[Holding]]] = defaultdict(lambda: defaultdict(list))
    for cards, holding in _by_cards(holdings):
        boards[cards][holding.place].append(holding)
    for places in boards.values():
        for place in sorted(places):
            yield from _against_each_other(places[place])


def _against_each_other(holdings: list[Holding]) -> Iterator[BoardResult]:
    times = Counter(holding.who for holding in holdings)
    if len(times) < 2:
        return
    own: defaultdict[tuple[Person, ...], Points] = defaultdict(int)
    for holding in holdings:
        own[holding.who] += holding.result
    total = sum(own.values())
    for rank, holding in ranked(holdings, lambda each: each.result):
        yield BoardResult(rank, holding, Fraction(total - own[holding.who], len(holdings) - times[holding.who]))


def unlike(holdings: Sequence[Holding]) -> list[Label]:
    """The records that had a board of their day with other cards, rules or size of table than its first."""
    first: dict[Hashable, Hashable] = {}
    found = (e for cards, e in _by_cards(holdings) if first.setdefault((folded(e.board), e.day), cards) != cards)
    return list(dict.fromkeys(each.label for each in found))

"""A Scopone record, judged and scored."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from tallyhand.records.scopone.keys import DealForm, RecordForm
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import Notation, diamonds_in
from tallyhand.rules.scopone.match import Match, starter
from tallyhand.rules.scopone.points import Pair, Score, hangs_on_four_suits, may_hide_cappotto
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import joined, msg


@dataclass
class ScoredDeal:
    """A deal of a record: what was read, what the engine made of it, and what it scored."""

    number: int
    dealer: Seat
    form: DealForm | None = field(default=None, repr=False, compare=False)
    engine: Deal | None = None
    """As far as its recorded plays are legal."""
    score: Score | None = None
    """None if it is unfinished, or has an error."""
    totals: Pair = (0, 0)
    """The match after this deal."""
    faulty: bool = False
    odd_piles: bool = False
    """Whether it is recorded by piles that no play can give."""


@dataclass
class Adjustment:
    """Agreed points between two deals."""

    after: int
    """How many deals stand before it."""
    form: DealForm = field(repr=False, compare=False)
    points: Pair
    totals: Pair
    """The match after it."""

    @property
    def note(self) -> str:
        return self.form.note or ""


@dataclass
class ScoponeScore:
    """`points` are the totals of the two `sides`. `winner` is 0 or 1, or None if it goes on or is drawn."""

    form: RecordForm = field(repr=False, compare=False)
    players: tuple[str, ...]
    """Four names, or those of the two sides."""
    notation: Notation
    match: Match
    start: Pair = (0, 0)
    entries: list[ScoredDeal | Adjustment] = field(default_factory=list)
    picked: bool = False
    """Whether it is one deal picked out of a record."""
    as_counted: set[str] = field(default_factory=set)
    """Switches that were overridden, though some deal gives only what was counted under the record's own."""
    as_played: set[str] = field(default_factory=set)
    """Switches that were overridden, though they would have changed the play itself."""
    own_match: Match | None = field(default=None, repr=False, compare=False)
    """By the record's own rules, whatever others are in force."""
    say: Callable[[str], str] = field(default=str, repr=False, compare=False)
    """Puts the `notes` in a caller's language."""

    @property
    def title(self) -> str:
        return self.form.title or ""

    @property
    def rules(self) -> Rules:
        return self.match.rules

    @property
    def points(self) -> Pair:
        return self.match.points

    @property
    def winner(self) -> int | None:
        return self.match.winner

    @property
    def finished(self) -> bool:
        return self.match.finished

    @property
    def is_bare(self) -> bool:
        """Whether the match is known only by its `result`."""
        return bool(self.form.result)

    @property
    def is_to_come(self) -> bool:
        """A tournament's match whose record is not filled in yet."""
        return bool(self.form.round) and not (self.entries or self.is_bare or any(self.start))

    @cached_property
    def deals(self) -> list[ScoredDeal]:
        return [entry for entry in self.entries if isinstance(entry, ScoredDeal)]

    @property
    def adjustments(self) -> list[Adjustment]:
        return [entry for entry in self.entries if isinstance(entry, Adjustment)]

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.players[0::2], self.players[1::2]

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(joined(" & ", side) for side in self.sides)

    @property
    def seats(self) -> tuple[str, ...]:
        """Four names, also where the record has only the sides'."""
        return self.form.reader.names

    def name_of(self, seat: Seat) -> str:
        """A player's, or else their side's."""
        return self.players[seat % len(self.players)]

    @property
    def next_dealer(self) -> Seat:
        """An unfinished deal is still its dealer's."""
        last = self.deals[-1] if self.deals else None
        return 3 if last is None else starter(last.dealer) if last.score else last.dealer

    @property
    def notes(self) -> list[str]:
        other = "any-suits" if self.rules.primiera == "four-suits" else "four-suits"
        notes = [
            msg(
                "deal {number}: a side lacks a suit, so the primiera may go otherwise with --set primiera={other}",
                number=deal.number,
                other=other,
            )
            for deal in self.deals
            if deal.score and hangs_on_four_suits(deal.score)
        ]
        notes += [
            msg(
                "deal {number}: the values in a pile add up to an odd number, which no play can give; "
                "a card is probably missing or mistyped",
                number=deal.number,
            )
            for deal in self.deals
            if deal.odd_piles
        ]
        if any(deal.score and may_hide_cappotto(deal.score) for deal in self.deals):
            suit = diamonds_in(self.notation)
            notes.append(msg("a deal that does not give the number of {suit} counts as no cappotto", suit=suit))
        if self.is_bare and self.own_match and self.own_match.rules != self.rules:
            notes.append(msg("a match that is known only by its result stays as it ended, whatever the rules"))
        for name in sorted(self.as_counted):
            notes.append(msg("without its cards a deal stays as it was counted, whatever '{key}' is set to", key=name))
        for name in sorted(self.as_played):
            notes.append(msg("the captures stay as they were made, whatever '{key}' is set to", key=name))
        return list(map(self.say, notes))

    def dealer_of(self, number: int) -> str:
        return self.name_of(self.deals[number - 1].dealer)

    def only(self, number: int) -> "ScoponeScore":
        """One deal by itself."""
        deal = self.deals[number - 1]
        points = deal.score.points if deal.score else (0, 0)
        match = Match(self.rules, points=points)
        return replace(
            self, match=match, own_match=None, start=(0, 0), entries=[replace(deal, totals=points)], picked=True
        )

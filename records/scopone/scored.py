"""A Scopone record, judged and scored."""

from dataclasses import dataclass, field, replace

from tallyhand.records.scopone.keys import DealForm, RecordForm
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import Notation
from tallyhand.rules.scopone.match import starter
from tallyhand.rules.scopone.points import Pair, Score, hangs_on_four_suits
from tallyhand.rules.scopone.switches import Rules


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
class ScoponeScore:
    """`points` are the totals of the two `sides`, and `winner` is 0, 1 or None while the match goes on."""

    form: RecordForm = field(repr=False, compare=False)
    players: tuple[str, ...]
    rules: Rules
    notation: Notation
    deals: list[ScoredDeal] = field(default_factory=list)
    points: Pair = (0, 0)
    winner: int | None = None
    picked: bool = False
    """Whether it is one deal picked out of a record."""
    as_counted: set[str] = field(default_factory=set)
    """Switches that were overridden, though some deal gives only what was counted under the record's own."""

    @property
    def title(self) -> str:
        return self.form.title or ""

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.players[0::2], self.players[1::2]

    @property
    def next_dealer(self) -> Seat:
        """An unfinished deal is still its dealer's."""
        last = self.deals[-1] if self.deals else None
        return len(self.players) - 1 if last is None else starter(last.dealer) if last.score else last.dealer

    @property
    def notes(self) -> list[str]:
        other = "any-suits" if self.rules.primiera == "four-suits" else "four-suits"
        notes = [
            f"deal {deal.number}: a side lacks a suit, so the primiera may go otherwise with --set primiera={other}"
            for deal in self.deals
            if deal.score and hangs_on_four_suits(deal.score.hauls)
        ]
        notes += [
            f"deal {deal.number}: the values in a pile add up to an odd number, which no play can give; "
            "a card is probably missing or mistyped"
            for deal in self.deals
            if deal.odd_piles
        ]
        counted = "without its cards a deal stays as it was counted, whatever '{}' is set to"
        return notes + [counted.format(switch) for switch in sorted(self.as_counted)]

    def only(self, number: int) -> "ScoponeScore":
        """One deal by itself."""
        deal = self.deals[number - 1]
        points = deal.score.points if deal.score else (0, 0)
        return replace(self, deals=[replace(deal, totals=points)], points=points, winner=None, picked=True)

"""What the replays of both games share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import estimate
from tallyhand.play.advice import Judgement
from tallyhand.rules.wording import either

HINDSIGHT = "This is hindsight with all hands seen, which the players did not have."
COLUMNS = ("file", "record", "deal", "play", "player", "card", "takes", "table", "holds", "note")
NO_CARDS = "No cards are recorded for this deal."


class _Deal(Protocol):
    faulty: bool


Deal = TypeVar("Deal", bound=_Deal)


class Fair(NamedTuple):
    """How a review judges by what the players knew."""

    player: str | None
    """Only this one, spelt as the record has it."""
    effort: int | None
    seed: int


class Wishes(NamedTuple):
    deal: int | None
    hands: bool
    review: bool
    scored: bool
    """A record with an error gets no score."""
    fair: Fair | None = None

    def shown(self, deals: Sequence[Deal]) -> Sequence[Deal]:
        """The one that was asked for, or all up to the first with an error."""
        if self.deal:
            return [deals[self.deal - 1]]
        return deals[: next((number for number, deal in enumerate(deals, 1) if deal.faulty), None)]


# MERGED Decisions judged by what their players knew, in either game.

FAIR = (
    "A poor decision (?) lost on average, by what its player knew. "
    "An unlucky one was sound, and cost only as the cards lay."
)


class Mark(NamedTuple):
    judgement: Judgement[Any]
    player: str
    unit: str
    spell: Callable[[Any], str]

    @property
    def note(self) -> str:
        """Nothing for a sound decision."""
        judgement = self.judgement
        if judgement.verdict == "poor":
            lost = estimate(judgement.lost, judgement.ci95 or None, decimals=1).lstrip("+")
            return f"? loses {lost} {self.unit}; better {either(map(self.spell, judgement.better))}"
        if judgement.verdict == "unlucky":
            return f"unlucky: sound, but {self.spell(judgement.worked)} would have brought {judgement.cost:.1f} more"
        return ""

    def figures(self) -> Json:
        """What is added to the JSON of the move itself."""
        judgement = self.judgement
        poor = {"lost": judgement.lost, "ci95": judgement.ci95, "better": list(map(self.spell, judgement.better))}
        hindsight = {"cost": judgement.cost, "worked": self.spell(judgement.worked) if judgement.cost else None}
        return {"verdict": judgement.verdict, **(poor if judgement.verdict == "poor" else {}), **hindsight}

    def json(self) -> Json:
        judgement = self.judgement
        return {"player": self.player, "phase": judgement.phase, "move": self.spell(judgement.move), **self.figures()}


def marked(marks: Iterable[Mark]) -> Iterator[Block]:
    """Those that are not sound, for moves that have no row of their own."""
    if rows := [[each.player, CardText(each.spell(each.judgement.move)), CardText(each.note)] for each in marks]:
        yield Table(["Player", "Chose", ""], rows, "wlw")


class Tally(NamedTuple):
    decisions: int
    poor: int
    lost: float
    unlucky: int
    bad_luck: float


def tallies(marks: Sequence[Mark], players: Iterable[str]) -> dict[str, Tally]:
    found = {}
    for player in players:
        own = [each.judgement for each in marks if each.player == player]
        poor = [each.lost for each in own if each.verdict == "poor"]
        unlucky = [each.cost or 0.0 for each in own if each.verdict == "unlucky"]
        found[player] = Tally(len(own), len(poor), sum(poor, 0.0), len(unlucky), sum(unlucky, 0.0))
    return found


def summary(marks: Sequence[Mark], players: Iterable[str], unit: str, assumed: str) -> Iterator[Block]:
    rows = [
        [name, str(each.decisions), str(each.poor), f"{each.lost:.1f}", str(each.unlucky), f"{each.bad_luck:.1f}"]
        for name, each in tallies(marks, players).items()
    ]
    yield Heading("The fair review")
    yield Table(["Player", "Decisions", "Poor", f"Lost, in {unit}", "Unlucky", "Their cost"], rows, "wrrrrr")
    yield Lines([FAIR, assumed])


def summary_json(marks: Sequence[Mark], players: Iterable[str]) -> Json:
    return {name: each._asdict() for name, each in tallies(marks, players).items()}

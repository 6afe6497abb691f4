"""Decisions judged by what their players knew, in either game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Table
from tallyhand.cli.pages.estimates import estimate
from tallyhand.play.fairness import Judgement
from tallyhand.rules.wording import listed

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
            return f"? loses {lost} {self.unit}; better {listed(map(self.spell, judgement.better), 'or')}"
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

"""The advice on one decision, in either game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import estimate
from tallyhand.library.sources import Origin
from tallyhand.play.advice import Option
from tallyhand.rules.wording import count, listed

_COLUMNS = ("file", "record", "player", "phase", "move", "value", "ci95", "behind", "behind_ci95", "reason")
_SHOWN = 10
"""The most options in a table: all the cards of a hand, but not every hopeless contract."""


class Reasoned(NamedTuple):
    option: Option[Any]
    move: str
    """As a record spells it."""
    reason: str
    facts: Json
    """The figures of the reason, for programs."""
    shown: str = ""
    """For a person, if that is another spelling."""

    @property
    def name(self) -> str:
        return self.shown or self.move


@dataclass
class Advised:
    """What a game has to say of a decision."""

    game: str
    player: str
    phase: str
    question: str
    """A heading, such as 'Anna to call'."""
    unit: str
    options: Sequence[Reasoned]
    """Best first."""
    position: Sequence[str]
    """The rules, and what the player sees."""
    remarks: Sequence[str]
    """What bears on all the options."""
    assumed: Sequence[str]
    guesses: int
    seed: int
    exact: bool = False
    """Whether the options met every layout that there is."""
    tables: Sequence[Table] = ()
    facts: Json = field(default_factory=dict)

    @property
    def close(self) -> list[Reasoned]:
        """The best option, and those that cannot be told from it."""
        return [each for each in self.options if each.option.may_be_best]

    @property
    def verdict(self) -> str:
        best, *others = self.close
        if len(self.options) == 1:
            return f"The one option, {best.name}, is worth {self.worth(best)} {self.unit}."
        names, rest = listed(each.name for each in self.close), [e for e in self.options if not e.option.may_be_best]
        if not others:
            return f"Best: {best.name}, by {self._lead_over(rest[0])} over {rest[0].name}."
        tie = f"Best: {names} are worth the same." if self.exact else f"Too close to call: {names}."
        return f"{tie} {best.name} is {self._lead_over(rest[0])} ahead of {rest[0].name}." if rest else tie

    def _lead_over(self, other: Reasoned) -> str:
        lead = estimate(other.option.behind, None if self.exact else other.option.behind_ci95)
        return f"{lead.lstrip('+')} {self.unit}"

    def worth(self, each: Reasoned) -> str:
        return estimate(each.option.value, None if self.exact else each.option.ci95)


class AdvicePage:
    def __init__(self, advised: Advised, origin: Origin) -> None:
        self.advised, self.origin = advised, origin
        self._tricks = [round(chance, 6) for chance in advised.facts.get("tricks", ())]
        self.columns = (*_COLUMNS, *(f"tricks_{taken}" for taken in range(len(self._tricks))))

    def blocks(self) -> Iterator[Block]:
        advised = self.advised
        yield Heading(advised.question + ("" if self.origin.is_hand else f" ({self.origin})"))
        yield Lines(advised.position)
        yield Lines([CardText(advised.verdict)])
        rows = [[CardText(each.name), advised.worth(each), CardText(each.reason)] for each in advised.options[:_SHOWN]]
        yield Table(["Option", advised.unit.capitalize(), "Why"], rows, "lrw")
        remarks = list(advised.remarks)
        if (left := len(advised.options) - _SHOWN) > 0:
            remarks.insert(0, f"JSON and CSV also give {count(left, 'option')} worth less.")
        if remarks:
            yield Lines(remarks)
        yield from advised.tables
        yield Heading("What is assumed")
        yield Lines(advised.assumed)

    def json(self) -> Json:
        advised = self.advised
        return {
            "game": advised.game,
            **({} if self.origin.is_hand else self.origin._asdict()),
            "player": advised.player,
            "phase": advised.phase,
            "best": advised.options[0].move,
            "too_close": [each.move for each in advised.close] if len(advised.close) > 1 else [],
            "options": [
                {"move": each.move, **_figures(each.option), "reason": each.reason, **each.facts}
                for each in advised.options
            ],
            **advised.facts,
            "unit": advised.unit,
            "layouts": advised.guesses,
            "exact": advised.exact,
            "seed": advised.seed,
            "remarks": list(advised.remarks),
            "assumed": list(advised.assumed),
        }

    def rows(self) -> Iterator[Row]:
        advised = self.advised
        for each in advised.options:
            figures = (round(figure, 3) + 0.0 for figure in _figures(each.option).values())
            yield (*self.origin, advised.player, advised.phase, each.move, *figures, each.reason, *self._tricks)


def _figures(option: Option[Any]) -> dict[str, float]:
    return {"value": option.value, "ci95": option.ci95, "behind": option.behind, "behind_ci95": option.behind_ci95}

"""The advice on one decision, in either game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import estimate
from tallyhand.library.sources import Origin
from tallyhand.play.advice import Option
from tallyhand.rules.wording import joined, listed, msg, plural

Unit: TypeAlias = Literal["whists", "points"]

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
    name: str
    """The move, for a person."""


@dataclass
class Advised:
    """What a game has to say of a decision."""

    game: str
    player: str
    phase: str
    question: str
    """A heading, such as 'Anna to call'."""
    unit: Unit
    options: Sequence[Reasoned]
    """Best first."""
    position: Sequence[str]
    """The rules, and what the player sees."""
    remarks: Sequence[str]
    """What bears on all the options."""
    assumed: Sequence[str]
    """What this answer rests on. The method is told in `--help`."""
    guesses: int
    exact: bool
    """Whether the options met every layout that there is."""
    tables: Sequence[Table] = ()
    facts: Json = field(default_factory=dict)
    is_italian: bool = False
    """Then a terminal must not give the cards the signs of French suits."""

    @property
    def close(self) -> list[Reasoned]:
        """The best option, and those that cannot be told from it."""
        return [each for each in self.options if each.option.may_be_best]

    @property
    def verdict(self) -> str:
        close, rest = self.close, [each for each in self.options if not each.option.may_be_best]
        best, names = close[0], listed(each.name for each in close)
        if len(self.options) == 1 and self.facts.get("relative"):
            return msg("The one option is {move}.", move=best.name)
        if len(self.options) == 1:
            worth = amount(self.worth(best), self.unit)
            return msg("The one option, {move}, is worth {worth}.", move=best.name, worth=worth)
        tie = msg("Too close to call: {moves}.", moves=names)
        if self._is_sure:
            tie = msg("Best: {moves} are worth the same.", moves=names)
        if not rest:
            return tie
        other = rest[0]
        lead = amount(gap(other.option.behind, None if self._is_sure else other.option.behind_ci95), self.unit)
        if len(close) == 1:
            return msg("Best: {move}, by {lead} over {other}.", move=best.name, lead=lead, other=other.name)
        return joined(
            " ", [tie, msg("{move} is {lead} ahead of {other}.", move=best.name, lead=lead, other=other.name)]
        )

    @property
    def _is_sure(self) -> bool:
        """Where every layout is tried, the others' whims may still leave an interval."""
        return self.exact and all(each.option.ci95 < 1e-9 for each in self.options)

    def worth(self, each: Reasoned) -> str:
        return estimate(each.option.value, None if self._is_sure else each.option.ci95)


class AdvicePage:
    def __init__(self, advised: Advised, seed: int, origin: Origin) -> None:
        self.advised, self.seed, self.origin = advised, seed, origin
        self._tricks = [round(chance, 6) for chance in advised.facts.get("tricks", ())]
        self.columns = (*_COLUMNS, *(f"tricks_{taken}" for taken in range(len(self._tricks))))

    def blocks(self) -> Iterator[Block]:
        advised = self.advised
        placed = msg("{question} ({record})", question=advised.question, record=str(self.origin))
        yield Heading(advised.question if self.origin.is_hand else placed)
        yield Lines(advised.position)
        cards: Callable[[str], str] = str if advised.is_italian else CardText
        yield Lines([cards(advised.verdict)])
        rows = [[cards(each.name), advised.worth(each), cards(each.reason)] for each in advised.options[:_SHOWN]]
        yield Table(
            [msg("Option"), msg("Whists") if advised.unit == "whists" else msg("Points"), msg("Why")], rows, "lrw"
        )
        remarks = list(advised.remarks)
        if (left := len(advised.options) - _SHOWN) > 0:
            more = plural(
                "JSON and CSV also give {n} option worth less.", "JSON and CSV also give {n} options worth less.", left
            )
            remarks.insert(0, more)
        if remarks:
            yield Lines(remarks)
        yield from advised.tables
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
            "seed": self.seed,
            "remarks": list(advised.remarks),
            "assumed": list(advised.assumed),
        }

    def rows(self) -> Iterator[Row]:
        advised = self.advised
        for each in advised.options:
            figures = (round(figure, 3) + 0.0 for figure in _figures(each.option).values())
            yield (*self.origin, advised.player, advised.phase, each.move, *figures, each.reason, *self._tricks)


def amount(figure: str, unit: Unit) -> str:
    return msg("{figure} whists", figure=figure) if unit == "whists" else msg("{figure} points", figure=figure)


def gap(mean: float, ci95: float | None, decimals: int = 2) -> str:
    """How much more or less, where the sentence says which."""
    return estimate(mean, ci95, decimals=decimals, plus=False)


def percent(chance: float) -> str:
    """Rounding makes no certainty."""
    if 1e-9 < chance < 0.005:
        return msg("under 1%")
    return msg("over 99%") if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def _figures(option: Option[Any]) -> dict[str, float]:
    return {"value": option.value, "ci95": option.ci95, "behind": option.behind, "behind_ci95": option.behind_ci95}

"""The figures that a study shows, and how each is written so that it claims no more than is known."""

from typing import NamedTuple

from tallyhand.cli.pages.estimates import estimate
from tallyhand.play.jackknife import NOISE, Estimate, Figure
from tallyhand.play.preference import measures
from tallyhand.play.preference.study import ENOUGH, Effect, Study
from tallyhand.play.preference.summary import ROLES

_MOST_DECIMALS = 4


class Measure(NamedTuple):
    key: str
    title: str
    figure: Figure
    decimals: int = 1
    is_share: bool = False
    is_signed: bool = True
    role: str | None = None

    def touched(self, effect: Effect) -> int:
        return effect.touched_roles[self.role] if self.role else effect.touched

    def told(self, effect: Effect) -> Estimate | None:
        """The column's change, if enough deals touched it."""
        return effect.change(self.figure) if self.touched(effect) >= ENOUGH else None

    def value_cell(self, effect: Effect) -> str:
        if self.role:  # with the interval that `simulate` gives it
            mean = effect.summary.roles[self.role]
            value = Estimate(mean.mean, mean.ci95) if mean.count else None
        else:
            value = effect.value(self.figure)
        if value is None:
            return "-"
        if self.is_share:
            return estimate(*value, percent=True)
        return self.written(value) if self.is_signed else self.written(value).removeprefix("+")

    def change_cell(self, effect: Effect) -> str:
        if not effect.summary.playings:
            return "-"
        touched, change = self.touched(effect), self.told(effect)
        if not touched and effect.touched >= ENOUGH:
            return "none"
        if touched < ENOUGH:
            return f"too few ({touched})"
        if change is None:
            return "-"
        return "none" if abs(change.mean) < NOISE and (change.ci95 or 0) < NOISE else self.written(change)

    def written(self, value: Estimate) -> str:
        """With as many decimals as it takes to show the interval. A share is in points of a percent."""
        mean, ci95 = (each * (100 if self.is_share else 1) for each in (value.mean, value.ci95 or 0))
        for decimals in range(self.decimals, _MOST_DECIMALS + 1):
            if round(ci95, decimals):
                return estimate(mean, ci95, decimals=decimals)
        return estimate(mean, None, decimals=self.decimals)


OF_ROLES = [Measure(role, role.capitalize(), measures.role_gain(role), role=role) for role in ROLES]
WHISTING = Measure("whisting", "Defenders whist", measures.whisting, is_share=True, is_signed=False)
MADE = Measure("made", "Bid contracts made", measures.made, is_share=True, is_signed=False)
SWING = Measure("swing", "Swing", measures.swing, decimals=0, is_signed=False)
LENGTH = Measure("length", "Deals a game", measures.length, is_signed=False)


def of_kinds(study: Study) -> list[Measure]:
    decimals = 0 if study.setup.games else 1
    return [Measure(kind, kind, measures.gain(kind), decimals) for kind in study.kinds]


def of_the_stronger(kind: str) -> list[Measure]:
    return [
        Measure("whists_per_game", "Whists a game", measures.gain(kind), decimals=0),
        Measure("games_won", "Games won", measures.wins(kind), is_share=True, is_signed=False),
        Measure("edge", "Edge", measures.edge(kind), decimals=2),
    ]

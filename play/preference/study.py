"""What the rules of each column do: to the same results, and to bots that know which are in force."""

from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import zip_longest
from typing import TypeAlias

from tallyhand.play.jackknife import Estimate, Figure, Jackknife, Sums
from tallyhand.play.preference.measures import gain, sums_of
from tallyhand.play.preference.simulation import Playing, Simulation
from tallyhand.play.preference.summary import ROLES, Summary, roles_of
from tallyhand.play.preference.table import Outcome
from tallyhand.play.preference.trials import Trial, in_effect
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.switches import Rules

ENOUGH = 20
"""Deals that a rule must touch before its effect gets an interval. With fewer, one rare deal can undo it."""

Amounts: TypeAlias = Mapping[Hashable, float]


class Effect:
    """The playings of one column, each paired with that of the same cards under the simulation's own rules."""

    def __init__(self, players: int) -> None:
        self.summary = Summary(players)
        self.touched = 0
        """The deals that did not come out as their pair did."""
        self.touched_roles: Counter[str] = Counter()
        self.illegal = self.redealt = 0
        self._sums = Jackknife()

    def add(self, playing: Playing, sums: Amounts, played: Playing, played_sums: Amounts) -> None:
        self.summary.add(playing)
        self._sums.add(playing.group, sums)
        self._sums.add(playing.group, {("played", name): amount for name, amount in played_sums.items()})
        for deal, pair in zip_longest(playing.outcomes, played.outcomes):
            if deal != pair:
                self.touched += 1
                self.touched_roles.update(role for role in ROLES if _gains(deal, role) != _gains(pair, role))

    def value(self, figure: Figure) -> Estimate | None:
        return self._sums.estimate(figure)

    def change(self, figure: Figure) -> Estimate | None:
        """It is taken on the same cards, so its interval is narrower than those of the two figures that it compares."""
        return self._sums.estimate(lambda sums: figure(sums) - figure(_of_the_pairs(sums)))


def _gains(deal: Outcome | None, role: str) -> list[Points]:
    """Of two games on the same cards, the longer has deals with no pair."""
    return [deal.gains[seat] for each, seat in roles_of(deal.result) if each == role] if deal else []


def _of_the_pairs(sums: Sums) -> Sums:
    return lambda name: sums(("played", name))


class Study:
    """An `Effect` for each column, twice over. Add the trials in their order."""

    def __init__(self, setup: Simulation, columns: Mapping[str, Rules]) -> None:
        self.setup, self.columns = setup, columns
        self.fixed = {name: Effect(len(setup.bots)) for name in columns}
        self.adapted = {name: Effect(len(setup.bots)) for name in columns}
        self.deals = 0
        """Under the simulation's own rules."""
        self.sets_of_cards = 0

    def add(self, trial: Trial) -> None:
        played, bots = trial.played, self.setup.bots
        played_sums = sums_of(played, bots)
        self.deals += len(played.outcomes)
        self.sets_of_cards = played.group + 1
        rescored = {name: each.playing for name, each in trial.fixed.items()}
        for effects, playings in ((self.fixed, rescored), (self.adapted, trial.adapted)):
            for name, playing in playings.items():
                sums = played_sums if playing is played else sums_of(playing, bots)
                effects[name].add(playing, sums, played, played_sums)
        for name, each in trial.fixed.items():
            self.fixed[name].illegal += each.illegal
            self.fixed[name].redealt += each.redealt

    @property
    def others(self) -> list[str]:
        """The columns whose rules are not the simulation's own."""
        return [name for name, rules in self.columns.items() if in_effect(rules) != in_effect(self.setup.rules)]

    @property
    def kinds(self) -> list[str]:
        """The kinds of player, if there are several."""
        kinds = list(dict.fromkeys(self.setup.bots))
        return kinds if len(kinds) > 1 else []

    @property
    def ranking(self) -> list[str]:
        """The kinds of player, the strongest first. All the columns have a say, so that the choice favours none."""

        def gain_in_all(kind: str) -> float:
            return sum(each.mean for effect in self.adapted.values() if (each := effect.value(gain(kind))))

        return sorted(self.kinds, key=gain_in_all, reverse=True)

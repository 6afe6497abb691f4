"""What each whist convention does: to the same results, and to bots that know which one is in force."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.simulation import Playing, Simulation, play, run
from tallyhand.play.preference.summary import ROLES, Summary, roles_of
from tallyhand.play.statistics import GroupedMeans, Mean
from tallyhand.rules.preference.conventions import CONVENTIONS, Convention
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part


class Trial(NamedTuple):
    """The same cards under every convention."""

    played: Playing
    """Under the convention of the simulation's own rules."""
    fixed: dict[Convention, Playing]
    """That playing, scored again."""
    adapted: dict[Convention, Playing]
    """Played again, with the same luck for each bot."""


def trials(simulation: Simulation, jobs: int = 1) -> Generator[Trial, None, None]:
    """Lazy and in order, like `playings`."""
    return run(simulation, _trial, jobs)


def _trial(simulation: Simulation, bots: Sequence[Bot], number: int) -> Trial:
    played = play(simulation, bots, number)
    # Two names of one convention share a playing, so that they agree even with bots that do not repeat.
    by_rule = {CONVENTIONS[simulation.rules.convention]: played}
    for name, rule in CONVENTIONS.items():
        if rule not in by_rule:
            by_rule[rule] = play(replace(simulation, rules=replace(simulation.rules, convention=name)), bots, number)
    fixed = {name: _rescored(_under(played, name)) for name in CONVENTIONS}
    return Trial(played, fixed, {name: _under(by_rule[rule], name) for name, rule in CONVENTIONS.items()})


def _under(playing: Playing, convention: Convention) -> Playing:
    return playing._replace(rules=replace(playing.rules, convention=convention))


def _rescored(playing: Playing) -> Playing:
    game = Game.new(playing.names, playing.rules, whole=playing.outcomes[0].result.part is Part.FIRST_HALF)
    rescored = (each._replace(gains=game.write(each.result).gains(game.rules.scale)) for each in playing.outcomes)
    return playing._replace(outcomes=tuple(rescored))


class Study:
    """A `Summary` for each convention, twice over. Add the trials in their order."""

    def __init__(self, players: int) -> None:
        self.fixed = {name: Summary(players) for name in CONVENTIONS}
        self.adapted = {name: Summary(players) for name in CONVENTIONS}
        self._changes = GroupedMeans()

    def add(self, trial: Trial) -> None:
        self._changes.begin(trial.played.group)
        for name in CONVENTIONS:
            self.fixed[name].add(trial.fixed[name])
            self.adapted[name].add(trial.adapted[name])
            for played, rescored in zip(trial.played.outcomes, trial.fixed[name].outcomes, strict=True):
                for role, seat in roles_of(played.result):
                    self._changes.add((name, role), float(rescored.gains[seat] - played.gains[seat]))

    def change(self, convention: str) -> dict[str, Mean]:
        """What each role gains over the convention played, with the play held fixed.

        It is taken deal by deal, so its interval is far narrower than those of the two figures that it compares.
        """
        return {role: self._changes[convention, role] for role in ROLES}

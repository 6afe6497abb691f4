"""The same cards under the rules of each column: the same results scored again, and played again by bots that know."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.simulation import Playing, Simulation, play, run
from tallyhand.rules.preference.allowed import rewriting_faults
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import Rules


class Rescored(NamedTuple):
    playing: Playing
    illegal: int
    """How many of its deals the other rules would not have allowed."""
    redealt: int
    """How many would have had another dealer."""


class Trial(NamedTuple):
    played: Playing
    """Under the simulation's own rules."""
    fixed: dict[str, Rescored]
    """That playing, scored again by each column that has a figure for all its deals."""
    adapted: dict[str, Playing]
    """Played again, with the same luck for each bot."""


def in_effect(rules: Rules) -> Rules:
    """Two names of one convention are the same rules."""
    rule = CONVENTIONS[rules.convention]
    return replace(rules, convention=next(name for name in CONVENTIONS if CONVENTIONS[name] is rule))


def trials(simulation: Simulation, columns: Mapping[str, Rules], jobs: int = 1) -> Generator[Trial, None, None]:
    """Lazy and in order, like `playings`."""
    # Columns with the same rules share a playing, so that they agree even with bots that do not repeat.
    own = in_effect(simulation.rules)
    setups = {name: replace(simulation, rules=in_effect(rules)) for name, rules in columns.items()}
    alone = {name: replace(each.rules, convention=own.convention) == own for name, each in setups.items()}
    return run(simulation, partial(_trial, own, setups, alone), jobs)


def _trial(
    own: Rules,
    setups: Mapping[str, Simulation],
    convention_alone: Mapping[str, bool],
    simulation: Simulation,
    bots: Sequence[Bot],
    number: int,
) -> Trial:
    played = play(simulation, bots, number)
    adapted = {own: played}
    fixed: dict[Rules, Rescored | None] = {own: Rescored(played, 0, 0)}
    for name, setup in setups.items():
        if (rules := setup.rules) not in adapted:
            adapted[rules] = play(setup, bots, number)
            to_target = replace(rules, target=played.rules.target) if rules.target == own.target else rules
            fixed[rules] = _rescored(played, to_target, judged=not convention_alone[name])
    return Trial(
        played,
        {name: rescored for name, setup in setups.items() if (rescored := fixed[setup.rules])},
        {name: adapted[setup.rules] for name, setup in setups.items()},
    )


def _rescored(playing: Playing, rules: Rules, judged: bool) -> Rescored | None:
    whole = playing.outcomes[0].result.part is Part.FIRST_HALF
    if whole and not rules.halves:
        return None
    game, outcomes, illegal, redealt = Game.new(playing.names, rules, whole=whole), [], 0, 0
    for outcome in playing.outcomes:
        result, course = outcome.result, game.course
        if judged:
            if any(rewriting_faults(result, rules)):
                return None
            redealt += course.dealer != result.seating.dealer
            course.begin(result.part, result.seating.dealer)
            illegal += bool(faults(completed(result, course.terms), course.terms))
        outcomes.append(outcome._replace(gains=game.write(result).gains(rules.scale)))
    return Rescored(playing._replace(rules=rules, outcomes=tuple(outcomes)), illegal, redealt)

"""What the rules of each column do: to the same results, and to bots that know which are in force."""

from collections import Counter, defaultdict
from collections.abc import Generator, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from math import sqrt
from typing import NamedTuple, TypeAlias

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.simulation import DealFacts, Playing, Simulation, play
from tallyhand.play.preference.summary import ROLES, Summary, observed, roles_of
from tallyhand.play.simulation import adding
from tallyhand.play.statistics import Estimate, Figure, Jackknife, Sums
from tallyhand.rules.preference.allowed import rewriting_faults
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import Rules

ENOUGH = 20
"""Deals that a rule must touch before its effect gets an interval. With fewer, one rare deal can undo it."""

_Amounts: TypeAlias = Mapping[Hashable, float]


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


def _trial(columns: Mapping[str, Simulation], simulation: Simulation, bots: Sequence[Bot], number: int) -> Trial:
    """Columns with the same rules share a playing, so that they agree even with bots that do not repeat."""
    own, played = in_effect(simulation.rules), play(simulation, bots, number)
    adapted = {own: played}
    fixed: dict[Rules, Rescored | None] = {own: Rescored(played, 0, 0)}
    for setup in columns.values():
        if (rules := setup.rules) not in adapted:
            adapted[rules] = play(setup, bots, number)
            to_target = replace(rules, target=played.rules.target) if rules.target == own.target else rules
            fixed[rules] = _rescored(played, to_target, judged=replace(rules, convention=own.convention) != own)
    return Trial(
        played,
        {name: rescored for name, setup in columns.items() if (rescored := fixed[setup.rules])},
        {name: adapted[setup.rules] for name, setup in columns.items()},
    )


def _rescored(playing: Playing, rules: Rules, judged: bool) -> Rescored | None:
    """A convention alone makes no result illegal, so under one that is all that differs nothing need be `judged`."""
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


def _sums_of(playing: Playing) -> _Amounts:
    """The total and the count of all that is observed in it."""
    sums: dict[Hashable, float] = defaultdict(float)
    squares = (("square", float(balance) ** 2) for balance in playing.balances)
    for name, value in (*observed(playing), *squares, ("length", len(playing.outcomes))):
        sums["total", name] += value
        sums["count", name] += 1
    return sums


def mean_of(*names: Hashable) -> Figure:
    """Of all that is observed under these names."""
    return lambda sums: sum(sums(("total", name)) for name in names) / sum(sums(("count", name)) for name in names)


def swing(sums: Sums) -> float:
    """The standard deviation of a player's result. Its mean is zero, since the balances sum to that."""
    return sqrt(max(mean_of("square")(sums), 0))


class Effect:
    """The playings of one column, each paired with that of the same cards under the simulation's own rules."""

    def __init__(self, players: int) -> None:
        self.summary = Summary(players)
        self.touched = 0
        """The deals that did not come out as their pair did."""
        self.touched_roles: Counter[str] = Counter()
        self.illegal = self.redealt = 0
        self._sums = Jackknife()

    def add(self, playing: Playing, played: Playing, played_sums: _Amounts) -> None:
        self.summary.add(playing)
        self._sums.add(playing.group, played_sums if playing is played else _sums_of(playing))
        self._sums.add(playing.group, {("played", name): amount for name, amount in played_sums.items()})
        for deal, pair in zip_longest(playing.outcomes, played.outcomes):
            if deal != pair:
                self.touched += 1
                self.touched_roles.update(role for role in ROLES if _gains(deal, role) != _gains(pair, role))

    def value(self, figure: Figure) -> Estimate | None:
        return self._sums.estimate(figure)

    def change(self, figure: Figure) -> Estimate | None:
        """It is taken on the same cards, so its interval is narrower than those of the two figures that it compares."""
        return self._sums.estimate(lambda sums: figure(sums) - figure(lambda name: sums(("played", name))))


def _gains(deal: DealFacts | None, role: str) -> list[Points]:
    """Of two games on the same cards, the longer has deals with no pair."""
    return [deal.gains[seat] for each, seat in roles_of(deal.result) if each == role] if deal else []


class Study:
    """An `Effect` for each column, twice over. They grow as the `trials` are read."""

    def __init__(self, setup: Simulation, columns: Mapping[str, Rules]) -> None:
        self._setups = {name: replace(setup, rules=in_effect(rules)) for name, rules in columns.items()}
        self.setup, self.columns = setup, columns
        self.fixed = {name: Effect(len(setup.bots)) for name in columns}
        self.adapted = {name: Effect(len(setup.bots)) for name in columns}
        self.deals = 0
        """Under the simulation's own rules."""
        self.sets_of_cards = 0

    def trials(self, jobs: int = 1) -> Generator[Trial, None, None]:
        return adding(self._add, self.setup.run(partial(_trial, self._setups), jobs))

    def _add(self, trial: Trial) -> None:
        played, played_sums = trial.played, _sums_of(trial.played)
        self.deals += len(played.outcomes)
        self.sets_of_cards = played.group + 1
        for name, playing in trial.adapted.items():
            self.adapted[name].add(playing, played, played_sums)
        for name, each in trial.fixed.items():
            self.fixed[name].add(each.playing, played, played_sums)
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
            return sum(each.mean for effect in self.adapted.values() if (each := effect.value(self.gain(kind))))

        return sorted(self.kinds, key=gain_in_all, reverse=True)

    @property
    def has_a_clear_leader(self) -> bool:
        """Whether the strongest kind is ahead of the next in every column, by more than luck."""
        first, second, *_ = map(self.gain, self.ranking)
        leads = [effect.value(lambda sums: first(sums) - second(sums)) for effect in self.adapted.values()]
        return all(lead and lead.mean > 0 and lead.is_clear for lead in leads)

    def gain(self, kind: str) -> Figure:
        """Whists in a playing."""
        return self._of_kind("balance", kind)

    def wins(self, kind: str) -> Figure:
        return self._of_kind("wins", kind)

    def edge(self, kind: str) -> Figure:
        """The gain as a share of the swing. Rules that only raise the stakes leave it as it is."""
        gain = self.gain(kind)
        return lambda sums: gain(sums) / swing(sums)

    def _of_kind(self, name: str, kind: str) -> Figure:
        """Players with the same bot are of one kind."""
        return mean_of(*((name, place) for place, bot in enumerate(self.setup.bots) if bot == kind))

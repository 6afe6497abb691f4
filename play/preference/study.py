"""What the rules of each column do: to the same results, and to bots that know which are in force."""

from collections import Counter, defaultdict
from collections.abc import Generator, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from math import sqrt
from typing import NamedTuple, TypeAlias

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.simulation import Playing, Simulation, play, run
from tallyhand.play.preference.summary import ROLES, Summary, roles_of
from tallyhand.play.preference.table import Outcome
from tallyhand.play.statistics import Estimate, Figure, Jackknife, Sums
from tallyhand.rules.preference.allowed import rewriting_faults
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import Whist

# MERGED The same cards under the rules of each column: the same results scored again, and played again by bots that know.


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


# MERGED What a study measures. Each figure is made of sums over the playings.


def sums_of(playing: Playing, bots: Sequence[str]) -> dict[Hashable, float]:
    """`bots` are those of the simulation. Players with the same bot are of one kind."""
    sums: dict[Hashable, float] = defaultdict(float)
    sums["playings"], sums["deals"], sums["seats"] = 1, len(playing.outcomes), len(bots)
    for deal in playing.outcomes:
        for role, seat in roles_of(deal.result):
            sums["role", role] += 1
            sums["role's gain", role] += float(deal.gains[seat])
        sums["choices"] += len(deal.whists)
        sums["whists"] += deal.whists.count(Whist.WHIST)
        if deal.result.part is Part.SECOND_HALF:  # nobody bids for those of the first half
            sums["contracts"] += deal.result.declarer is not None
            sums["made"] += deal.result.made
    balances = [sum(gains) for gains in zip(*(deal.gains for deal in playing.outcomes), strict=True)]
    for bot, balance in zip(playing.bots, balances, strict=True):
        sums["kind", bots[bot]] += 1
        sums["kind's gain", bots[bot]] += float(balance)
        sums["kind's wins", bots[bot]] += balance > 0 and balance == max(balances)
        sums["squares"] += float(balance) ** 2
    return sums


def role_gain(role: str) -> Figure:
    """Whists in a deal in which a player has the role."""
    return lambda sums: sums(("role's gain", role)) / sums(("role", role))


def gain(kind: str) -> Figure:
    """Whists in a playing."""
    return lambda sums: sums(("kind's gain", kind)) / sums(("kind", kind))


def wins(kind: str) -> Figure:
    """How often such a player ends with the highest balance, alone or not."""
    return lambda sums: sums(("kind's wins", kind)) / sums(("kind", kind))


def edge(kind: str) -> Figure:
    """The gain as a share of the swing. Rules that only raise the stakes leave it as it is."""
    return lambda sums: gain(kind)(sums) / swing(sums)


def swing(sums: Sums) -> float:
    """The standard deviation of a player's result. Its mean is zero, since the balances sum to that."""
    return sqrt(max(sums("squares"), 0) / sums("seats"))


def length(sums: Sums) -> float:
    return sums("deals") / sums("playings")


def whisting(sums: Sums) -> float:
    return sums("whists") / sums("choices")


def made(sums: Sums) -> float:
    return sums("made") / sums("contracts")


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

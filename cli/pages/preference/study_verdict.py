"""What a study comes to, in words. It names a difference only where the interval leaves out zero."""

from collections.abc import Iterator, Mapping, Sequence

from tallyhand.cli.pages.preference.study_figures import LENGTH, OF_ROLES, SWING, Measure, of_kinds, of_the_stronger
from tallyhand.play.preference.measures import gain
from tallyhand.play.preference.study import ENOUGH, Effect, Study
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.wording import count, listed


def reference_of(study: Study) -> str:
    """What the simulation's own rules are called."""
    own = study.setup.rules
    if study.columns.keys() <= CONVENTIONS.keys():
        return own.convention
    return next((name for name, rules in study.columns.items() if rules == own), "the rules as given")


def verdict(study: Study) -> list[str]:
    if not study.others:
        return ["Every column has the rules as given, so there is nothing to compare."]
    touched = {name: max(study.fixed[name].touched, study.adapted[name].touched) for name in study.others}
    few = [f"{deals} of {study.deals} under {name}" for name, deals in touched.items() if deals < ENOUGH]
    too_few = [f"Too few deals touched the rule to tell what it does: {listed(few)}."] if few else []
    if len(few) == len(touched):
        return too_few
    return [*(_of_games(study) if study.setup.games else _of_deals(study)), *too_few]


def _of_deals(study: Study) -> list[str]:
    for play, effects in (("the play held fixed", study.fixed), ("bots that adapt", study.adapted)):
        if moves := _greatest_moves(effects, OF_ROLES, "the {}", "whists a deal"):
            return [f"Against {reference_of(study)}, with {play}, {moves}."]
    return [f"Against {reference_of(study)}, these deals cannot tell whether any role gains or loses."]


def _of_games(study: Study) -> Iterator[str]:
    effects = {name: study.adapted[name] for name in study.others}
    yield f"Against {reference_of(study)}, with bots that adapt:"
    yield _either_way(effects, SWING, "an evening's result swings", ("more", "less"), " whists")
    yield _either_way(effects, LENGTH, "a game lasts", ("longer", "less long"), " deals")
    if study.kinds:
        *_, edge = of_the_stronger(stronger := study.ranking[0])
        yield _either_way(effects, edge, f"the edge of the stronger player, {stronger}, is", ("greater", "smaller"), "")
        moves = _greatest_moves(effects, of_kinds(study), "{}", "whists a game")
        yield f"Of the players, {moves}." if moves else "These games cannot tell whether any kind of player gains."


def _either_way(effects: Mapping[str, Effect], measure: Measure, what: str, ways: tuple[str, str], unit: str) -> str:
    clear = {name: change for name, each in effects.items() if (change := measure.told(each)) and change.is_clear}
    parts = []
    for way, sign in zip(ways, (1, -1), strict=True):
        if under := [f"{name} ({measure.written(each)}{unit})" for name, each in clear.items() if sign * each.mean > 0]:
            parts.append(f"{way} under {listed(under)}")
    if not parts:
        return f"These games cannot tell whether {what} {ways[0]} or {ways[1]}."
    return f"{what[0].upper()}{what[1:]} {', and '.join(parts)}."


def _greatest_moves(effects: Mapping[str, Effect], measures: Sequence[Measure], who: str, unit: str) -> str:
    clear = [
        (change, name, measure)
        for name, effect in effects.items()
        for measure in measures
        if (change := measure.told(effect)) and change.is_clear
    ]
    clear.sort(key=lambda each: each[0].mean)
    return ", and ".join(
        f"{who.format(measure.key)} {verb} most, under {name} ({measure.written(change)} {unit})"
        for verb, sign, end in (("gains", 1, clear[-1:]), ("loses", -1, clear[:1]))
        for change, name, measure in end
        if sign * change.mean > 0
    )


def caveats(study: Study) -> Iterator[str]:
    setup = study.setup
    for name, effect in study.fixed.items():
        held = f"With the play held fixed, under {name}"
        if left_out := setup.count - effect.summary.playings:
            playings = count(setup.count, "game" if setup.games else "deal")
            yield f"{held} {left_out} of the {playings} cannot be scored, and are left out of that column."
        if effect.illegal:
            yield f"{held} {count(effect.illegal, 'deal')} would not have been legal; they are scored as played."
        if effect.redealt:
            yield f"{held} the dealer would have changed at {count(effect.redealt, 'deal')}; they are scored as dealt."
    for name, effect in study.adapted.items():
        if setup.games and (unfinished := effect.summary.playings - effect.summary.finished_games):
            yield f"Under {name}, {count(unfinished, 'game')} had to be broken off before the pools were full."
    if setup.games and study.kinds and not _has_a_clear_leader(study):
        first, second, *_ = study.ranking
        yield f"{first} came out ahead, but these games cannot tell that it is stronger than {second}."
    if deaf := [bot for bot in ("random", "simple") if bot in setup.bots]:
        yield f"Among these bots, {listed(deaf)} cannot adapt to what the rules pay."


def _has_a_clear_leader(study: Study) -> bool:
    first, second, *_ = map(gain, study.ranking)
    leads = [effect.value(lambda sums: first(sums) - second(sums)) for effect in study.adapted.values()]
    return all(lead and lead.mean > 0 and lead.is_clear for lead in leads)

"""What a study comes to, in words. It names a difference only where the interval leaves out zero."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from tallyhand.cli.pages.preference.study_figures import LENGTH, OF_ROLES, SWING, Measure, of_kinds, of_the_stronger
from tallyhand.play.preference.measures import gain
from tallyhand.play.preference.study import ENOUGH, Effect, Study
from tallyhand.play.preference.whole_game import LAPS_IN_TIME
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.wording import count, listed

_ENOUGH_SETS = 10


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
    if not study.setup.games and 0 in touched.values():
        too_few.append("A rule about runs of deals, bombs or the pool shows only in whole games, with --games.")
    if len(few) == len(touched):
        return too_few
    if study.sets_of_cards < _ENOUGH_SETS:
        sets = count(study.sets_of_cards, "set")
        return [f"With only {sets} of cards an interval is a rough guess; a verdict takes {_ENOUGH_SETS}.", *too_few]
    return [*(_of_games(study) if study.setup.games else _of_deals(study)), *too_few]


def _plays(study: Study) -> Iterator[tuple[str, Mapping[str, Effect]]]:
    """What bots do about a rule comes first. Where that is lost in their luck, the same results may still tell."""
    for words, effects in (("with bots that adapt", study.adapted), ("with the play held fixed", study.fixed)):
        yield words, {name: effects[name] for name in study.others}


def _of_deals(study: Study) -> list[str]:
    for play, effects in _plays(study):
        if moves := _greatest_moves(effects, OF_ROLES, "the {}", "whists a deal"):
            return [f"Against {reference_of(study)}, {play}, {moves}."]
    return [f"Against {reference_of(study)}, these deals cannot tell whether any role gains or loses."]


def _of_games(study: Study) -> list[str]:
    questions: dict[str, Callable[[Mapping[str, Effect]], str]] = {
        "the swing": partial(_either_way, SWING, "an evening swings", ("more", "less"), " whists"),
        "the length of a game": partial(_either_way, LENGTH, "a game is", ("longer", "shorter"), " deals"),
    }
    if study.kinds:
        *_, edge = of_the_stronger(stronger := study.ranking[0])
        what = f"the edge of the stronger player, {stronger}, is"
        questions["the stronger player's edge"] = partial(_either_way, edge, what, ("greater", "smaller"), "")
        questions["what any kind of player gains"] = partial(
            _greatest_moves, measures=of_kinds(study), who="{}", unit="whists a game"
        )
    lines, open_questions = [], []
    for question, answer in questions.items():
        answers = (f"{play}, {words}." for play, effects in _plays(study) if (words := answer(effects)))
        if line := next(answers, None):
            lines.append(f"Against {reference_of(study)}, {line}")
        else:
            open_questions.append(question)
    if open_questions:
        lines.append(f"These games show no clear difference in {listed(open_questions, 'or')}.")
    return lines


def _either_way(measure: Measure, what: str, ways: tuple[str, str], unit: str, effects: Mapping[str, Effect]) -> str:
    clear = {name: change for name, each in effects.items() if (change := measure.told(each)) and change.is_clear}
    parts = []
    for way, sign in zip(ways, (1, -1), strict=True):
        if under := [f"{name} ({measure.written(each)}{unit})" for name, each in clear.items() if sign * each.mean > 0]:
            parts.append(f"{way} under {listed(under)}")
    return f"{what} {', and '.join(parts)}" if parts else ""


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
    if setup.games and any(rules.halves for rules in study.columns.values()):
        yield (
            "In a game of 1971 the roles count the forced contracts of the first half too, "
            f"and time runs out after {LAPS_IN_TIME * len(setup.bots)} deals of the second."
        )
    if not setup.fixed_seats and setup.count % len(setup.bots):
        yield f"The last cards did not go round every seat; a multiple of {len(setup.bots)} is fairer to the players."
    if setup.games and study.kinds and not _has_a_clear_leader(study):
        first, second, *_ = study.ranking
        yield f"{first} came out ahead, but these games cannot tell that it is stronger than {second}."
    if deaf := [bot for bot in ("random", "simple") if bot in setup.bots]:
        yield f"Among these bots, {listed(deaf)} cannot adapt to what the rules pay."


def _has_a_clear_leader(study: Study) -> bool:
    first, second, *_ = map(gain, study.ranking)
    leads = [effect.value(lambda sums: first(sums) - second(sums)) for effect in study.adapted.values()]
    return all(lead and lead.mean > 0 and lead.is_clear for lead in leads)

"""What a table is asked before a new game, unless the flags have said it."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from tallyhand.library.beginning import Beginning
from tallyhand.records.heading import GAMES
from tallyhand.records.rule_choice.presets import SWITCHES, preset_named, read_overrides
from tallyhand.records.rule_choice.spoken import (
    YES_OR_NO,
    lone_rule,
    meant_by,
    setting_said,
    stake_and_currency,
    with_a_point,
)
from tallyhand.records.rule_choice.words import is_scientifico, setting_told_by
from tallyhand.records.terms import words_for
from tallyhand.rules.house_rules import settings
from tallyhand.rules.preference.switches import PRESETS
from tallyhand.rules.wording import Numeral, Term, either, msg, msg_in

_YES_AND_NO = "yes", "no"
_OTHER_LISTS = {"all-pass-prices": ("1", "2", "1-2-3", "2-4-6", "1-2-4"), "all-pass-exit": ("6", "6-7", "6-7-8")}
_AGREED = {
    "convention": msg("Which whist: greedy, modern-gentleman, or another?"),
    "six-spades-whist": msg("Stalingrad: must both whist at six spades?"),
    "all-pass-prices": msg("What does a trick cost in all-passes in a row?"),
    "all-pass-exit": msg("The lowest bid as all-passes go on, such as 6-7-8?"),
    "ten": msg("Is a ten whisted, or checked?"),
    "layout": msg("Cards in hand and on the table: 9+4 or 10+0?"),
    "napola": msg("With the napola?"),
    "rebello": msg("With the rebello?"),
}
"""The switches of either game that tables agree on before they start."""


class Asking(NamedTuple):
    question: str
    words: Sequence[str]
    """Answers that can be picked."""
    usual: str
    """What an empty answer means, if there may be one."""
    refusal: str
    """Why the last answer was not taken."""


Questions: TypeAlias = Generator[Asking, str, Beginning]
"""It is sent each answer, and ends with all that is agreed."""


def questions(start: Beginning) -> Questions:
    given = start.overrides
    asks_for_rules = given.preset is None and not given.switches
    if start.known_game is None:
        start = yield from _asked(start, msg("Which game, preference or scopone?"), _with_game, GAMES)
    if start.game == "scientifico":
        start = yield from _asked_for_switch(start._replace(game="scopone"), "layout")
    is_preference = start.known_game == "preference"
    if start.players is None:
        three_or_four = msg("Three or four names, clockwise; the last deals first. Who plays?")
        four_or_two = msg("Four names in order of play, or two sides; the last deals first. Who plays?")
        start = yield from _asked(start, three_or_four if is_preference else four_or_two, _with_players)
    if is_preference and asks_for_rules:
        presets = sorted(PRESETS, key=lambda name: name == "classic")
        start = yield from _asked(
            start, msg("Which rules: {presets} (1971)?", presets=either(map(Term, presets))), _with_preset, presets
        )
    if start.whole is None and getattr(start.rules, "halves", False):
        start = yield from _asked(
            start, msg("Start with the first half, yes or no?"), _with_whole, _YES_AND_NO, Term("no")
        )
    for name in _AGREED if asks_for_rules else ():
        if (
            name in settings(start.rules)
            and name not in dict(start.overrides.switches)
            and not (name == "convention" and given.convention)
        ):
            start = yield from _asked_for_switch(start, name)
    if asks_for_rules and not start.whole:
        if given.target is None:
            pool, points = (msg("How big is the pool?"), msg("no limit")), (msg("To how many points?"), "11")
            (question, usual), others = (pool, ("10", "20", "30", "50")) if is_preference else (points, ("16", "21"))
            start = yield from _asked(start, question, _with_target, others, usual)
        if is_preference and given.stake is None:
            question = msg("How much money a whist, such as 0.5 RUB?")
            start = yield from _asked(start, question, _with_stake, usual=msg_in("stake", "none"))
        if start.currency:
            question = msg("Round payments to which amount?")
            start = yield from _asked(start, question, _with_rounding, ("1", "10"), Numeral("0.01"))
    return start


def after(start: Beginning, answers: Iterable[str]) -> tuple[list[str], Asking | Beginning]:
    """The answers up to the first that is refused, and what comes next."""
    asked, taken = questions(start), list[str]()
    try:
        asking = next(asked)
        for answer in answers:
            taken.append(answer)
            if (asking := asked.send(answer)).refusal:
                return taken[:-1], asking
    except StopIteration as end:
        return taken, end.value
    return taken, asking


def _asked(
    start: Beginning,
    question: str,
    read: Callable[[Beginning, str], Beginning],
    words: Iterable[str] = (),
    usual: str = "",
) -> Questions:
    """Until `read` raises no ValueError."""
    asking = Asking(question, [*map(Term, words)], usual, "")
    while True:
        try:
            return read(start, (yield asking).strip())
        except ValueError as error:
            asking = asking._replace(refusal=str(error))


def _asked_for_switch(start: Beginning, name: str) -> Questions:
    usual = settings(start.rules)[name]
    if isinstance(usual, tuple):
        shown = "-".join(map(str, dict.fromkeys((6, *usual)) if name == "all-pass-exit" else usual))
    else:
        shown = Term(("yes" if usual else "no") if isinstance(usual, bool) else usual)

    def read(start: Beginning, text: str) -> Beginning:
        if name == "convention":  # the liability is said of the whist too
            start, text = _with_rules_among(start, text, setting_told_by)
        if name in dict(start.overrides.switches) and not text:
            return start
        try:
            setting = setting_said(name, text) if text else usual
        except ValueError:
            if SWITCHES[name].is_list:
                raise
            raise _none_of(words) from None
        return start.overridden(switches=(*start.overrides.switches, (name, setting)))

    words = SWITCHES[name].words or (_YES_AND_NO if SWITCHES[name].is_flag else _OTHER_LISTS[name])
    return _asked(start, _AGREED[name], read, words, shown)


def _with_rules_among(
    start: Beginning, text: str, rule_of: Callable[[str], tuple[str, str] | None]
) -> tuple[Beginning, str]:
    """With each rule that a word of an answer gives, and the rest of the answer."""
    rules = {word: rule_of(word) for word in text.replace(",", " ").split()}
    told = read_overrides(None, filter(None, rules.values()), None, None, None).switches
    rest = " ".join(word for word, rule in rules.items() if not rule) if told else text
    return _sound(start.overridden(switches=(*start.overrides.switches, *told))), rest


def _one_of(text: str, words: Mapping[str, str], shown: Iterable[str]) -> str:
    if meant := meant_by(text, words):
        return meant
    raise _none_of(shown)


def _none_of(words: Iterable[str]) -> ValueError:
    return ValueError(msg("answer {words}", words=either(map(Term, words))))


def _sound(start: Beginning) -> Beginning:
    start.record()
    return start


def _with_game(start: Beginning, text: str) -> Beginning:
    if is_scientifico(text):
        return start._replace(game="scientifico")
    return start._replace(game=_one_of(text, words_for(*GAMES), GAMES))


def _with_players(start: Beginning, text: str) -> Beginning:
    """With no comma, spaces divide the names."""
    players = text if "," in text else ",".join(text.split()) or ","
    return _sound(start._replace(players=players, whole=None))._replace(whole=start.whole)


def _with_preset(start: Beginning, text: str) -> Beginning:
    start, text = _with_rules_among(start, text, lone_rule)
    if not text:
        raise _none_of(PRESETS)
    return _sound(start.overridden(preset=preset_named(meant_by(text, words_for(*PRESETS)) or text)))


def _with_whole(start: Beginning, text: str) -> Beginning:
    return start._replace(whole=_one_of(text or "no", YES_OR_NO, _YES_AND_NO) == "yes")


def _with_target(start: Beginning, text: str) -> Beginning:
    return start.overridden(target=read_overrides(None, (), None, text or None, None).target)


def _with_stake(start: Beginning, text: str) -> Beginning:
    amount, currency = stake_and_currency(text)
    stake = read_overrides(None, (), None, None, amount or None).stake
    return _sound(start.overridden(stake=stake)._replace(currency=currency))


def _with_rounding(start: Beginning, text: str) -> Beginning:
    return _sound(start._replace(rounding=with_a_point(text)))

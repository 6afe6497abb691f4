"""What is said at the table beside the deals: commands, rules and money, and the players' own terms."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from tallyhand.records.lines.words import plain
from tallyhand.records.rule_choice.presets import SWITCHES, preset_named, read_overrides, switch_named
from tallyhand.records.rule_choice.words import names_of, setting_told_by, settings_of
from tallyhand.records.spelling import keyword
from tallyhand.records.terms import words_for
from tallyhand.rules.house_rules import GameRules, Setting, switches_of
from tallyhand.rules.wording import either, msg

YES_OR_NO = words_for("yes", "no") | {"true": "yes", "on": "yes", "y": "yes", "false": "no", "n": "no"}
_COMMON = "convention", "all-pass-prices", "all-pass-exit", "ten", "amnesty", "napola", "layout", "rebello"


def meant_by(text: str, words: Mapping[str, str]) -> str | None:
    """A word, or a start that fits words of only one meaning."""
    start = plain(text).replace(" ", "-")
    fitting = {meant for word, meant in words.items() if start and word.startswith(start)}
    return words.get(start) or (fitting.pop() if len(fitting) == 1 else None)


def is_none(text: str) -> bool:
    return keyword(text) in ("none", "no", "нет", "nessuno", "nessuna")


def stake_and_currency(text: str) -> tuple[str, str | None]:
    """From `0,5 ₽ за вист` or `€0.5`."""
    amount = re.sub(r"(?i)\s*(?:\b(?:за|a|per|for a)\s|/)\s*(?:вист|whist)\w*\s*$", "", text)
    if not (money := re.fullmatch(r"([^\d\s.,+-]*)\s*([\d.,/]+)\s*(\D*)", amount)):
        return text, None
    before, stake, after = money.groups()
    return with_a_point(stake), (before or after).strip() or None


def with_a_point(amount: str) -> str:
    return re.sub(r"(?<=\d),(?=\d{1,2}$)", ".", amount)


def setting_said(name: str, text: str) -> Setting:
    """Raises ValueError. Clubs name the way out of all-passes from the usual six on: `6-7-8` is the setting [7, 8]."""
    switch = SWITCHES[name]
    if switch.words[:1] == ("none",) and is_none(text):
        text = "none"
    elif switch.is_list:
        numbers = re.split(r"[\s,\-–/]+", text.strip(" []"))
        text = ",".join(numbers[name == "all-pass-exit" and len(numbers) > 1 and numbers[0] == "6" :])
    else:
        words = YES_OR_NO if switch.is_flag else {word: word for word in switch.words} | settings_of(switch)
        text = meant_by(text, words) or text
    [(_, setting)] = read_overrides(None, [(name, text)], None, None, None).switches
    return setting


def rule_said(text: str, rules: GameRules) -> tuple[str, Setting | GameRules]:
    """A switch and its value, a flag alone, or a preset. Raises ValueError."""
    words = text.replace("=", " ").replace(":", " ").split() or [text]
    others = [word for word in words if keyword(word) not in ("whist", "вист")]  # as in `жлобский вист`
    words = list(setting_told_by(" ".join(others)) or words)
    for length in range(len(words), 0, -1):
        if name := _switch_said("-".join(words[:length])):
            value, switch = " ".join(words[length:]), SWITCHES[name]
            if name not in switches_of(rules):
                raise ValueError(msg("'{switch}' is no rule of {game}", switch=name, game=rules.game))
            if not value and not switch.is_flag:
                raise ValueError(msg("'{switch}' needs a value: {values}", switch=name, values=switch.allowed))
            return name, setting_said(name, value or "true")
    if len(words) > 1 and plain(words[0]) != "preset":
        switch_named(words[0])  # for its advice
    try:
        preset = preset_named(words[-1])
    except ValueError:
        common = either(name for name in _COMMON if name in switches_of(rules))
        message = msg("'{word}' is no preset and no switch, such as {switches}", word=words[-1], switches=common)
        raise ValueError(message) from None
    if preset.game != rules.game:
        raise ValueError(msg("'{preset}' is no preset of {game}", preset=preset.preset, game=rules.game))
    return "preset", preset


def _switch_said(text: str) -> str | None:
    with suppress(ValueError):
        return switch_named(plain(text))
    return None


def lone_rule(word: str) -> tuple[str, str] | None:
    """The switch and the setting that one word gives, such as `полуответственный` or `амнистия`."""
    name = _switch_said(word)
    return (name, "true") if name and SWITCHES[name].is_flag else setting_told_by(word)


class TableWord(NamedTuple):
    spellings: str
    """Divided by spaces, with the usual one first."""
    meaning: str
    switches: str


GLOSSARY = (
    TableWord(
        "pulya pulka пуля пулька",
        msg("the pool, and also a whole game"),
        "target total-target made-contract aid clean-all-pass",
    ),
    TableWord("gora гора penalità", msg("the hill of penalties"), "scale whist-liability amnesty all-pass-scoring"),
    TableWord("prikup прикуп monte", msg("the talon"), "talon-bonus talon-bonus-for-three all-pass-talon leave-talon"),
    TableWord(
        "raspasy raspasovka распасы распасовка tutti-passano",
        msg("an all-pass"),
        "all-pass-prices all-pass-reset all-pass-exit all-pass-scoring all-pass-talon clean-all-pass amnesty",
    ),
    TableWord("stalingrad сталинград stalingrado", msg("the forced whist at six spades"), "six-spades-whist"),
    TableWord(
        "vist вист висты",
        msg("whist, as a call and as the unit of a balance"),
        "convention whist-liability dealer-whists",
    ),
    TableWord("polvista полвиста mezzo-whist", msg("a half-whist"), "both-pass whist-pass-half"),
    TableWord("mizer мизер misère", msg("misere"), "over-misere free-misere"),
    TableWord("skachki скачки скак corsa", msg("a race to the target, with prizes"), "race-prizes"),
    TableWord("vtemnuyu bomba втёмную бомба buio", msg("blind play, and the bombs that a blind pass earns"), "blind"),
    TableWord("scopa scope скопа скопы", msg("a sweep of the table"), "last-card-sweep ace"),
    TableWord("denari ori", msg("the suit of coins, which is diamonds"), "napola napola-limit rebello cappotto"),
    TableWord("settanta", msg("the primiera"), "primiera primiera-courts primiera-by"),
    TableWord(
        "scientifico scopone-scientifico", msg("the name that books give to either layout, 9+4 or 10+0"), "layout"
    ),
    TableWord("asso-pigliatutto pigliatutto", msg("the ace that takes all"), "ace"),
)


def term_of(word: str) -> TableWord | None:
    sought = plain(keyword(word))
    if term := next((each for each in GLOSSARY if sought in map(plain, each.spellings.split())), None):
        return term
    if told := setting_told_by(word):
        return TableWord(keyword(word), msg("the setting '{setting}'", setting="=".join(told)), told[0])
    return None


def switches_about(word: str, say: Callable[[str], str]) -> list[str]:
    """Those of a player's word, or else those that have the word in a name or, as it is said, in their meaning."""
    if term := term_of(word):
        return term.switches.split()

    def has_it(text: str) -> bool:
        return f" {plain(keyword(word))} " in f" {plain(text.replace(',', ''))} "

    return [
        name
        for name, each in SWITCHES.items()
        if any(map(has_it, (name, *names_of(each), *each.words, *settings_of(each), each.meaning, say(each.meaning))))
    ]

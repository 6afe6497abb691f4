"""A rule as it is said at the table, in answer to a question or after `set`."""

import re
from typing import NamedTuple

from tallyhand.records.lines.words import plain, vocabulary
from tallyhand.records.rule_choice.presets import SWITCHES, preset_named, read_overrides, switch_named
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.house_rules import GameRules, Setting, switches_of
from tallyhand.rules.wording import either

_SWITCHES = vocabulary(
    {
        "convention": "whist вист конвенция",
        "all-pass-prices": "распасы распасовка прогрессия",
        "all-pass-exit": "выход",
        "ten": "десятерная десятка",
        "amnesty": "амнистия",
        "napola": "napoli",
        "layout": "carte",
    }
)
_VALUES = vocabulary(
    {
        "true": "y yes on да si",
        "false": "n no нет",
        "greedy": "жлобский жлоб",
        "modern-gentleman": "джентльменский джентельменский джентльмен",
        "checked": "проверяется проверка",
        "whisted": "вистуется вист",
    }
)


def setting_said(name: str, text: str) -> Setting:
    """Raises ValueError. Clubs name the way out of all-passes from the usual six on: `6-7-8` is the setting [7, 8]."""
    switch, word = SWITCHES[name], plain(text)
    if switch.is_list:
        numbers = re.split(r"[\s,\-–/]+", text.strip(" []"))
        text = ",".join(numbers[name == "all-pass-exit" and len(numbers) > 1 and numbers[0] == "6" :])
    elif word not in switch.words:
        allowed = {each: meant for each, meant in _VALUES.items() if meant in switch.words or switch.is_flag}
        fitting = {
            meant
            for each, meant in (allowed | dict(zip(switch.words, switch.words, strict=True))).items()
            if each.startswith(word)
        }
        text = allowed.get(word) or (fitting.pop() if len(fitting) == 1 else text)
    [(_, setting)] = read_overrides(None, [(name, text)], None, None, None).switches
    return setting


def rule_said(text: str, rules: GameRules) -> tuple[str, Setting | GameRules]:
    """A switch and its value, a flag alone, or a preset. Raises ValueError."""
    words = text.replace("=", " ").replace(":", " ").split()
    for length in range(len(words), 0, -1):
        typed, value = "-".join(words[:length]), " ".join(words[length:])
        if name := _switch(typed):
            if name not in switches_of(rules):
                raise ValueError(f"'{name}' is no rule of {rules.game}")
            if not value and not SWITCHES[name].is_flag:
                raise ValueError(f"'{name}' needs a value: {SWITCHES[name].allowed}")
            return name, setting_said(name, value or "true")
    if len(words) > 1 and plain(words[0]) != "preset":
        switch_named(words[0])
    try:
        preset = preset_named(words[-1])
    except ValueError:
        common = [name for name in (*dict.fromkeys(_SWITCHES.values()), "rebello") if name in switches_of(rules)]
        raise ValueError(f"'{words[-1]}' is no preset and no switch, such as {either(common)}") from None
    if preset.game != rules.game:
        raise ValueError(f"'{preset.preset}' is no preset of {rules.game}")
    return "preset", preset


def _switch(typed: str) -> str | None:
    word = plain(typed).replace(" ", "-")
    return _SWITCHES.get(word) or next((name for name, each in SWITCHES.items() if word in (name, *each.also)), None)


# MERGED The players' own words, and the switches that they bear on.


class Term(NamedTuple):
    spellings: str
    """Divided by spaces, with the usual one first."""
    meaning: str
    switches: str


GLOSSARY = (
    Term("pulya pulka пуля пулька", "the pool, and also a whole game", "target made-contract aid clean-all-pass"),
    Term("gora гора", "the hill of penalties", "scale whist-liability amnesty all-pass-scoring"),
    Term("prikup прикуп", "the talon", "talon-bonus talon-bonus-for-three all-pass-talon leave-talon"),
    Term(
        "raspasy raspasovka распасы распасовка",
        "an all-pass",
        "all-pass-prices all-pass-reset all-pass-exit all-pass-scoring all-pass-talon clean-all-pass amnesty",
    ),
    Term("stalingrad сталинград", "the forced whist at six spades", "six-spades-whist"),
    Term("vist вист", "whist, as a call and as the unit of a balance", "convention whist-liability dealer-whists"),
    Term("polvista полвиста", "a half-whist", "both-pass whist-pass-half"),
    Term("mizer мизер", "misere", "over-misere free-misere"),
    Term("vtemnuyu bomba втемную бомба", "blind play, and the bombs that a blind pass earns", "blind"),
    Term("scopa scope", "a sweep of the table", "last-card-sweep ace"),
    Term("denari ori", "the suit of coins, which is diamonds", "napola napola-limit rebello cappotto"),
    Term("settanta", "the primiera", "primiera primiera-courts"),
    Term("scientifico", "Scopone with ten cards each and none on the table", "layout"),
    Term("asso-pigliatutto pigliatutto", "the ace that takes all", "ace"),
)


def term_of(word: str) -> Term | None:
    return next((term for term in GLOSSARY if keyword(word) in term.spellings.split()), None)


def switches_about(word: str) -> list[str]:
    """Those of a player's word, or else those that have the word in their name or their meaning."""
    if term := term_of(word):
        return term.switches.split()
    sought = f"-{keyword(word)}-"
    return [
        name
        for name, switch in SWITCHES.items()
        if any(sought in f"-{keyword(text)}-" for text in (name, *switch.words, switch.meaning.replace(",", "")))
    ]

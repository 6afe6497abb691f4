"""What is said at the table beside the deals: commands, rules and money, and the players' own terms."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from tallyhand.records.lines.words import plain, vocabulary
from tallyhand.records.rule_choice.presets import SWITCHES, preset_named, read_overrides, switch_named
from tallyhand.records.spelling import keyword
from tallyhand.rules.house_rules import GameRules, Setting, switches_of
from tallyhand.rules.wording import either, msg

_COMMANDS = {
    "undo": "отмена отменить annulla",
    "fix": "исправить исправь correggi",
    "insert": "вставить вставь inserisci",
    "remove": "delete убрать удалить togli elimina",
    "rename": "переименовать имя rinomina",
    "set": "rule rules правило правила regola regole",
    "sheet": "лист пулька foglio",
    "settle": "роспись расписать расчёт расчет итог conti",
    "compare": "сравнить",
    "help": "? помощь справка aiuto",
    "quit": "exit выход esci",
    "target": "до traguardo",
    "stake": "ставка",
    "currency": "валюта",
    "rounding": "округление округлять",
    "hint": "совет consiglio",
    "auto": "авто",
    "last": "последняя ultima",
    "last-lap": "последний-круг",
}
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
YES_OR_NO = vocabulary({"true": "y yes on да si", "false": "n no нет"})
_SETTINGS = YES_OR_NO | vocabulary(
    {
        "greedy": "жлобский жлоб",
        "modern-gentleman": "джентльменский джентельменский джентльмен",
        "checked": "проверяется проверка",
        "whisted": "вистуется вист",
    }
)


def command_words(*commands: str) -> dict[str, str]:
    """From each spelling to its command, for those that a prompt has."""
    return vocabulary({command: words for command, words in _COMMANDS.items() if command in commands})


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
    return re.sub(r"(?<=\d),(?=\d{1,2}$)", ".", stake), (before or after).strip() or None


def setting_said(name: str, text: str) -> Setting:
    """Raises ValueError. Clubs name the way out of all-passes from the usual six on: `6-7-8` is the setting [7, 8]."""
    switch = SWITCHES[name]
    if switch.is_list:
        numbers = re.split(r"[\s,\-–/]+", text.strip(" []"))
        text = ",".join(numbers[name == "all-pass-exit" and len(numbers) > 1 and numbers[0] == "6" :])
    else:
        words = {word: meant for word, meant in _SETTINGS.items() if meant in switch.words or switch.is_flag}
        text = meant_by(text, words | {word: word for word in switch.words}) or text
    [(_, setting)] = read_overrides(None, [(name, text)], None, None, None).switches
    return setting


def rule_said(text: str, rules: GameRules) -> tuple[str, Setting | GameRules]:
    """A switch and its value, a flag alone, or a preset. Raises ValueError."""
    words = text.replace("=", " ").replace(":", " ").split() or [text]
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
        common = either(name for name in (*dict.fromkeys(_SWITCHES.values()), "rebello") if name in switches_of(rules))
        message = msg("'{word}' is no preset and no switch, such as {switches}", word=words[-1], switches=common)
        raise ValueError(message) from None
    if preset.game != rules.game:
        raise ValueError(msg("'{preset}' is no preset of {game}", preset=preset.preset, game=rules.game))
    return "preset", preset


def _switch_said(text: str) -> str | None:
    with suppress(ValueError):
        return _SWITCHES.get(plain(text)) or switch_named(plain(text))
    return None


class TableWord(NamedTuple):
    spellings: str
    """Divided by spaces, with the usual one first."""
    meaning: str
    switches: str


GLOSSARY = (
    TableWord(
        "pulya pulka пуля пулька", msg("the pool, and also a whole game"), "target made-contract aid clean-all-pass"
    ),
    TableWord("gora гора", msg("the hill of penalties"), "scale whist-liability amnesty all-pass-scoring"),
    TableWord("prikup прикуп", msg("the talon"), "talon-bonus talon-bonus-for-three all-pass-talon leave-talon"),
    TableWord(
        "raspasy raspasovka распасы распасовка",
        msg("an all-pass"),
        "all-pass-prices all-pass-reset all-pass-exit all-pass-scoring all-pass-talon clean-all-pass amnesty",
    ),
    TableWord("stalingrad сталинград", msg("the forced whist at six spades"), "six-spades-whist"),
    TableWord(
        "vist вист", msg("whist, as a call and as the unit of a balance"), "convention whist-liability dealer-whists"
    ),
    TableWord("polvista полвиста", msg("a half-whist"), "both-pass whist-pass-half"),
    TableWord("mizer мизер", msg("misere"), "over-misere free-misere"),
    TableWord("vtemnuyu bomba втемную бомба", msg("blind play, and the bombs that a blind pass earns"), "blind"),
    TableWord("scopa scope", msg("a sweep of the table"), "last-card-sweep ace"),
    TableWord("denari ori", msg("the suit of coins, which is diamonds"), "napola napola-limit rebello cappotto"),
    TableWord("settanta", msg("the primiera"), "primiera primiera-courts"),
    TableWord("scientifico", msg("Scopone with ten cards each and none on the table"), "layout"),
    TableWord("asso-pigliatutto pigliatutto", msg("the ace that takes all"), "ace"),
)


def term_of(word: str) -> TableWord | None:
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

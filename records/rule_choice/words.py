"""What players call the switches and their settings."""

from tallyhand.records.spelling import keyword
from tallyhand.records.terms import SPELLINGS, other_words, vocabulary
from tallyhand.rules.house_rules import Switch
from tallyhand.rules.wording import msg

_SWITCHES = {
    "convention": f"whist вист {SPELLINGS['convention']}",
    "whist-liability": "ответственность responsabilità",
    "six-spades-whist": "stalingrado",
    "all-pass-prices": "распасы распасовка прогрессия",
    "all-pass-exit": "выход",
    "ten": "десятерная десятка dieci",
    "amnesty": "амнистия amnistia",
    "consolation": "консоляция consolazione",
    "over-misere": "перебой-мизера",
    "total-target": "общая-пуля сумма-пуль traguardo-totale",
    "race-prizes": "скачки призы skachki corsa premi",
    "redeal-up-to": "пересдача a-monte",
    "layout": "carte",
    "ace": "asso",
    "cappotto": "каппотто",
    **{name: SPELLINGS[name] for name in ("blind", "primiera", "napola", "rebello")},
}
_SETTINGS = {
    "convention": {name: SPELLINGS[name] for name in ("greedy", "normal", "gentleman", "predator", "modern-gentleman")},
    "whist-liability": {
        "full": "ответственный responsabile",
        "half": "полуответственный полу-ответственный semiresponsabile semi-responsabile",
    },
    "ten": {name: SPELLINGS[name] for name in ("checked", "whisted")},
    "primiera-by": {"sevens": "семёрки семерки setti"},
    "ace": {"takes-all": "pigliatutto asso-pigliatutto"},
}
"""Each of these words tells its switch too."""
_TELLING = {word: (name, value) for name, words in _SETTINGS.items() for word, value in vocabulary(words).items()}

TWO_LAYOUTS = msg(
    "books call two layouts 'scientifico': set 'layout' to 9+4, for nine cards each and four on the table, "
    "or to 10+0, for ten each and none"
)


def is_scientifico(text: str) -> bool:
    return keyword(text).removeprefix("scopone-").removeprefix("layout-") in ("scientifico", "научный")


def names_of(switch: Switch) -> tuple[str, ...]:
    """Beside its own."""
    return *switch.also, *vocabulary({switch.name: _SWITCHES.get(switch.name, "")})


def settings_of(switch: Switch) -> dict[str, str]:
    """From each word but the switch's own to the setting."""
    return vocabulary(_SETTINGS[switch.name]) if switch.name in _SETTINGS else other_words(switch.words)


def setting_told_by(word: str) -> tuple[str, str] | None:
    """The switch and its setting, as `жлобский` tells them."""
    return _TELLING.get(keyword(word))

"""What `keep` asks before a new game, unless the flags have said it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import click
from prompt_toolkit import prompt
from prompt_toolkit.completion import WordCompleter

from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.table.keeper import COMMANDS, Beginning, stake_and_currency
from tallyhand.records.heading import GAMES
from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES, read_overrides
from tallyhand.records.rule_choice.spoken import setting_said
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.house_rules import settings
from tallyhand.rules.preference import switches as preference
from tallyhand.rules.wording import either

T = TypeVar("T")

_GAMES = {"преферанс": "preference", "preferans": "preference", "скопоне": "scopone"} | {game: game for game in GAMES}
_HELP = "These questions start the record. Tab completes, and 'quit' leaves with no file."
_AGREED = {
    "preference": {
        "convention": "Which whist: greedy, modern-gentleman, or another?",
        "six-spades-whist": "Stalingrad: must both whist at six spades?",
        "all-pass-prices": "What does a trick cost in all-passes in a row?",
        "all-pass-exit": "The lowest bid as all-passes go on, such as 6-7-8?",
        "ten": "Is a ten whisted, or checked?",
    },
    "scopone": {
        "layout": "Cards in hand and on the table: 9+4 or 10+0?",
        "napola": "With the napola?",
        "rebello": "With the rebello?",
    },
}
"""What tables agree on before they start."""
_YES_OR_NO = dict.fromkeys(("yes", "да", "sì", "si"), True) | dict.fromkeys(("no", "нет"), False)


def completed(start: Beginning, file: str) -> Beginning:
    terminal.out(terminal.printable(f"{file} is new."))
    asks_for_rules = start.overrides.preset is None and not start.overrides.switches
    if start.known_game is None:
        start = _asked(
            "Which game, preference or scopone?", GAMES, lambda text: start._replace(game=_one_of(_GAMES, text))
        )
    is_preference = start.known_game == "preference"
    if start.players is None:
        who = "Three or four names, clockwise" if is_preference else "Four names in order of play, or two sides"
        start = _asked(f"{who}; the last deals first. Who plays?", (), lambda text: _with_players(start, text))
    if is_preference and asks_for_rules:
        presets = [*sorted(preference.PRESETS, key=lambda name: name == "classic")]
        start = _asked(f"Which rules: {either(presets)} (1971)?", presets, lambda text: _with_preset(start, text))
    if start.whole is None and is_preference and start.overrides.in_force(preference.CLASSIC).halves:
        question = "Start with the first half, yes or no? (Enter for no)"
        start = _asked(question, ("yes", "no"), lambda text: start._replace(whole=_one_of(_YES_OR_NO, text or "no")))
    for name in _AGREED[start.known_game or ""] if asks_for_rules else ():
        start = _with_rule(start, name)
    if asks_for_rules and not start.whole:
        target = "How big is the pool? (Enter for no limit)" if is_preference else "To how many points? (Enter for 11)"
        if start.overrides.target is None:
            start = _asked(target, (), partial(_with_target, start))
        if is_preference and start.overrides.stake is None:
            start = _asked("How much money a whist, such as 0.5 RUB? (Enter for none)", (), partial(_with_stake, start))
        if start.money:
            start = _asked("Round payments to which amount? (Enter for 0.01)", (), partial(_with_rounding, start))
    return start


def _asked(question: str, words: Sequence[str], read: Callable[[str], Beginning]) -> Beginning:
    terminal.out(question)
    text = ""
    while True:
        try:
            text = prompt("> ", default=text, completer=WordCompleter(list(words)), reserve_space_for_menu=0)
            match COMMANDS.get(keyword(text)):
                case "help":
                    terminal.out(f"{_HELP}\n{question}")
                    text = ""
                case "quit":
                    raise EOFError
                case _:
                    return read(text.strip())
        except EOFError:
            click.get_current_context().exit(Status.FINE)
        except (ValueError, click.UsageError) as error:
            terminal.complain(str(error))


def _one_of(words: dict[str, T], text: str) -> T:
    fitting = {meant for word, meant in words.items() if text and word.startswith(keyword(text))}
    if len(fitting) != 1:
        raise ValueError(
            f"answer {either(word for word in words if word.isascii() and word not in ('preferans', 'si'))}"
        )
    return fitting.pop()


def _with_players(start: Beginning, text: str) -> Beginning:
    """With no comma, spaces divide the names."""
    start = start._replace(players=text if "," in text else ",".join(text.split()) or ",")
    start._replace(whole=None).text()
    return start


def _with_preset(start: Beginning, text: str) -> Beginning:
    fitting = [name for name in preference.PRESETS if text and name.startswith(keyword(text))]
    if not text:
        raise ValueError(f"answer {either(preference.PRESETS)}")
    preset = PRESETS[fitting[0]] if len(fitting) == 1 else read_overrides(text, (), None, None, None).preset
    start = start._replace(overrides=start.overrides._replace(preset=preset))
    start.text()
    return start


def _with_rule(start: Beginning, name: str) -> Beginning:
    if name == "convention" and start.overrides.convention:
        return start
    usual = settings(start.overrides.in_force(start.default_rules))[name]

    def read(text: str) -> Beginning:
        switches = (*start.overrides.switches, (name, setting_said(name, text) if text else usual))
        return start._replace(overrides=start.overrides._replace(switches=switches))

    if isinstance(usual, tuple):
        shown = "-".join(map(str, dict.fromkeys((6, *usual)) if name == "all-pass-exit" else usual))
    else:
        shown = {True: "yes", False: "no"}[usual] if isinstance(usual, bool) else str(usual)
    words = ("yes", "no") if isinstance(usual, bool) else SWITCHES[name].words
    return _asked(f"{_AGREED[start.known_game or ''][name]} (Enter for {shown})", words, read)


def _with_target(start: Beginning, text: str) -> Beginning:
    target = read_overrides(None, (), None, text or None, None).target
    return start._replace(overrides=start.overrides._replace(target=target))


def _with_stake(start: Beginning, text: str) -> Beginning:
    amount, currency = stake_and_currency(text)
    stake = read_overrides(None, (), None, None, amount or None).stake
    start = start._replace(
        overrides=start.overrides._replace(stake=stake), money=(("currency", currency),) if currency else ()
    )
    start.text()
    return start


def _with_rounding(start: Beginning, text: str) -> Beginning:
    start = start._replace(money=(*start.money, ("rounding", text)))
    start.text()
    return start

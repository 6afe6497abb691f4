"""Short ways to write a record and to look at what comes of it."""

from pathlib import Path

import tallyhand
from tallyhand.rules.cards import set_of
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.scopone.deck import STANDARD

SAMPLES = Path(__file__).resolve().parents[1] / "sample_games"
PLAYERS = ("Anna", "Boris", "Vera", "Gleb")


def preference(*deals, players=3, rules="classic", **keys):
    """Each deal is the inside of a flow mapping. The first deal is on line 5, and the last player deals it."""
    if ":" in rules:
        rules = f"{{{rules}}}"
    lines = ["game: preference", f"players: [{', '.join(PLAYERS[:players])}]", f"rules: {rules}", "deals:"]
    lines += [f"  - {{{deal}}}" for deal in deals]
    for key, value in keys.items():
        if isinstance(value, list):
            lines += [f"{key.replace('_', '-')}:" + " []" * (not value), *(f"  - {{{deal}}}" for deal in value)]
        else:
            lines.append(f"{key}: {value}")
    return "\n".join([*lines, ""])


def scopone(*deals, rules=""):
    """The first deal is on line 4."""
    return "\n".join(["game: scopone", f"rules: {{{rules}}}", "deals:", *(f"  - {{{deal}}}" for deal in deals), ""])


def sample(name):
    return (SAMPLES / f"{name}.yaml").read_text(encoding="utf-8")


def scored(text, **overrides):
    [record] = tallyhand.loads(text)
    return tallyhand.score(record, **overrides)


def sheet(*deals, **keys):
    return scored(preference(*deals, **keys)).sheet


def against(seat, written):
    """Each player's whists against one."""
    return [row[seat] for row in written.whists]


def problems(text):
    return tallyhand.check(*tallyhand.loads(text))


def codes(text):
    return [problem.code for problem in problems(text)]


def marked(text):
    """Each problem's code, and the word at which it points."""
    lines, found = text.split("\n"), []
    for problem in problems(text):
        assert lines[problem.line - 1][problem.column - 1 :].startswith(problem.excerpt[1])
        found.append((problem.code, problem.excerpt[1]))
    return found


def scopone_cards(text):
    return set_of(map(STANDARD.index, text.split()))


def preference_cards(text):
    return set_of(map(NAMES.index, text.split()))

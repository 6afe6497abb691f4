"""What a player of Preference is asked, and the words in which they may answer."""

import re
from collections.abc import Sequence

from tallyhand.cli.playing.screen import Choice, in_order
from tallyhand.records.lines.words import vocabulary
from tallyhand.records.preference.line_words import KNOWN
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.cards import Cards, set_of
from tallyhand.rules.preference.deck import NAMES, OF_SUIT
from tallyhand.rules.preference.moves import Move, notated
from tallyhand.rules.preference.view import View

INVITATION = vocabulary({"accept": "yes да принять", "decline": "no нет отказ"})
HELP = (
    ("m3", "the move with that label; Enter, if there is only one"),
    ("6H, pass, here, misere", "a call or a contract; also 6ч, пас, здесь, мизер"),
    ("look, blind 6S", "see your cards, or call without: blind pass"),
    ("7S 8D, or m3 m12", "the discard, both cards or one at a time"),
    ("whist, half-whist", "a defender's answer; then open or closed"),
    ("AS, 10h, Тп", "a card"),
    ("claim", "the other tricks are your side's; the solver checks it"),
    ("last-lap", "in 1971, time is up: the game ends with this lap"),
)
_QUESTIONS = {
    "auction": "Your call:",
    "level": "Your pledge:",
    "talon": "The talon is yours to take or leave:",
    "contract": "Your contract:",
    "whist": "Your answer:",
    "open": "You whist alone. Open, you play both hands:",
}
_AS_IN_A_LINE = {
    **{kind: kind for kind in ("whist", "pass", "half-whist", "open", "all-to-pool", "blind-pass")},
    "conceded": "concede",
    "invited": "invite",
    "talon-refused": "leave",
}
_WORDS = vocabulary(
    {
        "look": "смотреть смотрю",
        "take": "взять беру",
        "leave": "оставить",
        "closed": "закрытая в-закрытую стоя",
        "claim": "мои все-мои остальные-мои",
        "invite": "приглашаю",
    }
)
_MANNERS = {"blind": r"\b(?:blind|в ?т[её]мную)\b", "no-talon": r"\b(?:no[-_ ]talon|без[- ]прикупа)\b"}


def choice_of(view: View, volunteered: Sequence[Move], put_aside: Cards) -> Choice:
    moves, others = list(map(notated, view.legal)), list(map(notated, volunteered))
    match view.phase:
        case "blind":
            calls = [move.removeprefix("blind ") for move in moves[1:]]
            return Choice("m1) look at your cards, or call blind:", moves, (), calls, first_label=2)
        case "discard":
            question = f"With {NAMES[put_aside.bit_length() - 1]}, put away:" if put_aside else "Put away two:"
            return Choice(question, _named(view.hand & ~put_aside), others)
        case "play":
            whose = "Your card:" if view.turn == view.seat else f"From {view.game.names[view.turn]}'s hand:"
            return Choice(whose, _named(set_of(card for card in view.legal if isinstance(card, int))))
    return Choice(_QUESTIONS[view.phase], moves, others)


def _named(cards: Cards) -> list[str]:
    return [NAMES[card] for card in in_order(cards, OF_SUIT)]


def in_plain_words(text: str, view: View) -> str:
    """A move as the library reads it. At a table 'blind' may also follow the call, and closed play is called so."""
    said = (move for kind, move in _AS_IN_A_LINE.items() if KNOWN.value(text, kind))
    if word := _WORDS.get(keyword(text)) or next(said, None):
        return word
    if view.phase == "level":
        return re.sub(r"(?i)^level\s*", "", text)
    if view.phase == "open" and re.fullmatch(_MANNERS["blind"], text, re.IGNORECASE):
        return "closed"
    manners = [manner for manner, said in _MANNERS.items() if re.search(said, text, re.IGNORECASE)]
    return " ".join([*manners, re.sub("|".join(_MANNERS.values()), "", text, flags=re.IGNORECASE).strip()]).strip()

"""Between the engine's moves and their text."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from tallyhand.library.moves import Card, IllegalMoveError, Move, read_move
from tallyhand.records.preference import words
from tallyhand.records.preference.plays import plays
from tallyhand.records.values.spelling import keyword, quoted
from tallyhand.rules.cards import Cards, by_bytes, cards_in, set_of
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference import moves
from tallyhand.rules.preference.auction import PASS
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.whisting import Whist

M = TypeVar("M")

CARDS = tuple(map(Card, NAMES))

_WORDS: dict[str, moves.Move] = {str(word): word for word in (*moves.Word, Whist.WHIST, Whist.HALF)}


def cards_of(cards: Cards) -> tuple[Card, ...]:
    return tuple(CARDS[card] for card in cards_in(cards))


def spelt(move: moves.Move) -> Move:
    return CARDS[move] if isinstance(move, int) else Move(move)


moves_of: Callable[[Cards], list[Move]] = by_bytes(CARDS)
DISCARDS = moves.Discards(spelt)
SPELT = Memo(spelt)
_lists: dict[int, tuple[object, list[Move]]] = {}


def all_spelt(legal: Sequence[moves.Move]) -> list[Move]:
    """For the long lists of calls. The engine has each just once, so its identity will do for a key."""
    if id(legal) not in _lists:
        _lists[id(legal)] = legal, list(map(spelt, legal))
    return _lists[id(legal)][1][:]


@lru_cache(maxsize=4096)
def read(text: str, phase: moves.Phase) -> moves.Move:
    """The phase decides whether `7S` is a bid, a contract or a card, as its key does in a record."""
    if (word := _WORDS.get(keyword(text))) is not None:
        return word
    if phase in ("level", "contract"):
        return read_move(words.contract.read, text)
    if phase in ("talon", "discard"):
        pair = read_move(words.two_cards.read, text)
        return moves.Discard(set_of(pair or ()))
    if phase in ("blind", "auction"):
        return _only(read_move(words.calls.read, text), text)
    if phase in ("whist", "open") and words.DECK.card(text) is None:
        return _answer(text)
    return _only(read_move(plays.read, text), text)


def _answer(text: str) -> Whist:
    try:
        if read_move(words.calls.read, text) == [PASS]:
            return Whist.PASS
    except IllegalMoveError:
        pass
    raise IllegalMoveError(
        "bad-value", f"{quoted(text)} is not a defender's answer: whist, pass, half-whist, open or closed"
    )


def _only(found: list[M] | None, text: str) -> M:
    if not found or len(found) > 1:
        raise IllegalMoveError("bad-value", f"{quoted(text)} is not one move")
    return found[0]

"""The words of a Preference record: cards, contracts and calls."""

import re
from itertools import islice

from tallyhand.records.text.nodes import Node, Scalar, Sequence, Word
from tallyhand.records.values.card_names import SUIT_WORD, SUIT_WORDS
from tallyhand.records.values.card_words import compiled
from tallyhand.records.values.decks import BY_SUITS, CARD_LIST, CYRILLIC_RANKS, SUITS, TENS, Advice, Deck
from tallyhand.records.values.kinds import SCALAR, kind, read_each, text_of, wrong_shape
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import compact, quoted
from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, LEVELS, MISERE, NO_TRUMPS, STRAINS, Contract
from tallyhand.rules.preference.deck import NAMES, RANKS

DECK = Deck(
    NAMES,
    {rank: rank for rank in RANKS} | dict.fromkeys(TENS, "10") | CYRILLIC_RANKS,
    SUITS,
    lambda _word: Advice("ranks are 7 8 9 10 J Q K A and suits S C D H, as in 10H"),
)

_OWN_NAMES = {str(each): each for each in (*BIDS, *map(Contract, LEVELS), MISERE, ALL_PASS)}
_STRAINS = (
    {typed: STRAINS.index(suit) for typed, suit in SUITS.items()}
    | {name: STRAINS.index(SUITS[sign]) for name, sign in SUIT_WORDS.items()}
    | dict.fromkeys(("NT", "N", "БК", "Б/К", "NOTRUMP", "NOTRUMPS", "БЕЗКОЗЫРЯ"), NO_TRUMPS)
)
_OTHER_NAMES = dict.fromkeys(("MISERE", "MISÈRE", "MISÉRE", "MIZER", "МИЗЕР"), MISERE) | dict.fromkeys(
    ("ALLPASS", "RASPASY", "РАСПАСЫ", "РАСПАСОВКА"), ALL_PASS
)
_LEVEL_AND_STRAIN = re.compile(r"(\D*)0?([6-9]|10)(\D*)")

_MOST_CALLS = 120
_LEVEL_APART = rf"\d+ (?=(?:[^\s,\d]{{1,2}}|б/к|{SUIT_WORD})(?![^\s,]))"
_CALL = rf"(?i)(?:(?:blind|втемную|no[-_ ]talon)[\s_-]+){{0,2}}(?:{_LEVEL_APART})?[^\s,]+"
_PREFIX = re.compile(r"(?:(blind|втемную)|no[-_ ]talon)[\s_-]+", re.IGNORECASE)
_PREFIXES = re.compile(r"(?:(?:blind|втемную|no[-_ ]talon) ?){1,2}", re.IGNORECASE)
_OWN_CALLS = {str(call): call for call in (PASS, Call(here=True), *map(Call, (*BIDS, MISERE)))}
_OTHER_CALLS = {"PASS": PASS, "ПАС": PASS, "HERE": Call(here=True), "ЗДЕСЬ": Call(here=True)}


def contract_named(text: str) -> Contract | None:
    if text in _OWN_NAMES:
        return _OWN_NAMES[text]
    word = re.sub(r"[-_\u2010-\u2015]", "", compact(text[:40]))
    match = _LEVEL_AND_STRAIN.fullmatch(word)
    if not match or word.startswith(("-", "+")) or text.lstrip().startswith("-"):
        return _OTHER_NAMES.get(word)
    strain = match[1] + match[3]
    if strain and ((match[1] and match[3]) or strain not in _STRAINS):
        return None
    return Contract(int(match[2]), _STRAINS.get(strain))


@kind({"enum": [*_OWN_NAMES, *LEVELS]}, {"type": "string"})
def contract(reader: Reader, node: Node) -> Contract:
    text = text_of(reader, node, "a contract")
    found = contract_named(text)
    if found is None:
        message = f"{quoted(text)} is not a contract; they are 6S to 10NT (or a bare level), misere and all-pass"
        raise reader.error(node, "bad-value", message)
    return found


@kind(*CARD_LIST, BY_SUITS)
def hand(reader: Reader, node: Node) -> Cards:
    return DECK.read_set(reader, node)


@kind(*CARD_LIST)
def two_cards(reader: Reader, node: Node) -> list[Card] | None:
    cards = DECK.read_distinct(reader, node)
    if len(cards) not in (0, 2):
        raise reader.error(node, "card-count", f"expected two cards, found {len(cards)}")
    return cards or None


@kind({"type": "string"}, {"type": "array", "items": SCALAR})
def calls(reader: Reader, node: Node) -> list[Call] | None:
    if isinstance(node, Scalar):
        words = node.text.split(None, _MOST_CALLS)
        if _OWN_CALLS.keys() >= set(words):
            return list(map(_OWN_CALLS.__getitem__, words)) or None
    return read_each(reader, call_words(reader, node), _read_call) or None


hand.writes(lambda _writer, cards: DECK.write(cards_in(cards)))
two_cards.writes(lambda _writer, cards: DECK.write(cards))
calls.writes(lambda _writer, said: Scalar(" ".join(map(str, said))))


def call_words(reader: Reader, node: Node) -> list[Word]:
    """Each call, with the `blind` or `no-talon` that stands before it."""
    items = node.items if isinstance(node, Sequence) else [node]
    words: list[Word] = []
    for item in items:
        if not isinstance(item, Scalar):
            raise wrong_shape(reader, item, "calls such as '6S pass 6C here'")
        words += islice(item.words(compiled(_CALL)), _MOST_CALLS + 1)
        if len(words) > _MOST_CALLS:
            raise reader.error(node, "auction-over", "there are more calls here than any auction has")
    calls: list[Word] = []
    for word in words:
        if calls and _PREFIXES.fullmatch(calls[-1].text):  # as an item of its own, or before a comma
            calls[-1].text += " " + word.text
        else:
            calls.append(word)
    return calls


def _read_call(reader: Reader, word: Word) -> Call:
    text, blind, no_talon = word.text.strip("“”"), False, False
    while prefix := _PREFIX.match(text):
        blind, no_talon, text = blind or bool(prefix[1]), no_talon or not prefix[1], text[prefix.end() :]
    call, bid = _OTHER_CALLS.get(compact(text[:40])), contract_named(text)
    if call is None and bid is not None and bid != ALL_PASS and bid.strain is not None:
        call = Call(bid)
    if call is None or (no_talon and call == PASS):
        advice = "calls are pass, here, misere and 6S to 10NT, with 'blind' or 'no-talon' before one"
        raise reader.error(word, "bad-value", f"{quoted(word.text)} is not a call; {advice}")
    return call._replace(blind=blind, no_talon=no_talon)

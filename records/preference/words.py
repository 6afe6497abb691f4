"""The words of a Preference record: cards, contracts, calls and plays."""

import re
from itertools import islice
from typing import Any

from tallyhand.records.logged_plays import NUMBERED, one_card, seat_number
from tallyhand.records.spelling import compact, quoted
from tallyhand.records.terms import pattern_of, words_for
from tallyhand.records.text.nodes import Lines, Mapping, Node, Scalar, Sequence, Word
from tallyhand.records.values.cards import (
    BY_SUITS,
    CARD_LIST,
    CYRILLIC_RANKS,
    MOST_WORDS,
    SUIT_WORD,
    SUIT_WORDS,
    SUITS,
    TENS,
    Advice,
    Deck,
    nodes_of_plays,
    plays_schemas,
)
from tallyhand.records.values.forms import Form, key
from tallyhand.records.values.kinds import SCALAR, Writer, kind, read_each, read_plays, text_of, wrong_shape
from tallyhand.records.values.players import player
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.cards import Card, Cards, Seat, cards_in
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, LEVELS, MISERE, NO_TRUMPS, STRAINS, Contract
from tallyhand.rules.preference.deck import NAMES, RANKS
from tallyhand.rules.wording import msg

DECK = Deck(
    NAMES,
    {rank: rank for rank in RANKS} | dict.fromkeys(TENS, "10") | CYRILLIC_RANKS,
    SUITS,
    lambda _word: Advice(msg("ranks are 7 8 9 10 J Q K A and suits S C D H, as in 10H")),
)

_OWN_NAMES = {str(each): each for each in (*BIDS, *map(Contract, LEVELS), MISERE, ALL_PASS)}
_STRAINS = (
    {typed: STRAINS.index(suit) for typed, suit in SUITS.items()}
    | {name: STRAINS.index(SUITS[sign]) for name, sign in SUIT_WORDS.items()}
    | dict.fromkeys(("NT", "N", "SA", "БК", "Б/К", "NOTRUMP", "NOTRUMPS", "БЕЗКОЗЫРЯ"), NO_TRUMPS)
)
_OTHER_NAMES = {
    word.replace("-", "").upper(): _OWN_NAMES[name] for word, name in words_for("misere", "all-pass").items()
}
_LEVEL_AND_STRAIN = r"(\D*)0?([6-9]|10)(\D*)"

_MOST_CALLS = 120
_LEVEL_APART = rf"\d+ (?=(?:[^\s,\d]{{1,2}}|б/к|{SUIT_WORD})(?![^\s,]))"
_BLIND, _NO_TALON = pattern_of("blind"), pattern_of("no-talon")
_CALL = rf"(?i)(?:(?:{_BLIND}|{_NO_TALON})[\s_-]+){{0,2}}(?:{_LEVEL_APART})?[^\s,]+"
_PREFIX = rf"(?i)(?:({_BLIND})|{_NO_TALON})[\s_-]+"
_PREFIXES = rf"(?i)(?:(?:{_BLIND}|{_NO_TALON}) ?){{1,2}}"
_OWN_CALLS = {str(call): call for call in (PASS, Call(here=True), *map(Call, (*BIDS, MISERE)))}
_OTHER_CALLS = {word.upper(): _OWN_CALLS[name] for word, name in words_for("pass", "here").items()}


def contract_named(text: str) -> Contract | None:
    if text in _OWN_NAMES:
        return _OWN_NAMES[text]
    word = re.sub(r"[-_\u2010-\u2015]", "", compact(text[:40]))
    match = re.fullmatch(_LEVEL_AND_STRAIN, word)
    if not match or word.startswith(("-", "+")) or text.lstrip().startswith("-"):
        return _OTHER_NAMES.get(word)
    strain = match[1] + match[3]
    if strain and ((match[1] and match[3]) or strain not in _STRAINS):
        return None
    return Contract(int(match[2]), _STRAINS.get(strain))


@kind({"enum": [*_OWN_NAMES, *LEVELS]}, {"type": "string"})
def contract(reader: Reader, node: Node) -> Contract:
    if isinstance(node, Scalar) and node.text in _OWN_NAMES:
        return _OWN_NAMES[node.text]
    text = text_of(reader, node, msg("a contract"))
    found = contract_named(text)
    if found is None:
        message = msg(
            "{word} is not a contract; they are 6S to 10NT (or a bare level), misere and all-pass", word=quoted(text)
        )
        raise reader.error(node, "bad-value", message)
    return found


@kind(*CARD_LIST, BY_SUITS)
def hand(reader: Reader, node: Node) -> Cards:
    return DECK.read_set(reader, node)


@kind(*CARD_LIST)
def two_cards(reader: Reader, node: Node) -> list[Card] | None:
    cards = DECK.read_distinct(reader, node)
    if len(cards) not in (0, 2):
        raise reader.error(node, "card-count", msg("expected two cards, found {size}", size=len(cards)))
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
            raise wrong_shape(reader, item, msg("calls such as '6S pass 6C here'"))
        words += islice(item.words(re.compile(_CALL)), _MOST_CALLS + 1)
        if len(words) > _MOST_CALLS:
            raise reader.error(node, "auction-over", msg("there are more calls here than any auction has"))
    calls: list[Word] = []
    for word in words:
        if calls and re.fullmatch(_PREFIXES, calls[-1].text):  # as an item of its own, or before a comma
            calls[-1].text += " " + word.text
        else:
            calls.append(word)
    return calls


def _read_call(reader: Reader, word: Word) -> Call:
    text, blind, no_talon = word.text.strip("“”"), False, False
    while prefix := re.match(_PREFIX, text):
        blind, no_talon, text = blind or bool(prefix[1]), no_talon or not prefix[1], text[prefix.end() :]
    call, bid = _OTHER_CALLS.get(compact(text[:40])), contract_named(text)
    if call is None and bid is not None and bid != ALL_PASS and bid.strain is not None:
        call = Call(bid)
    if call is None or (no_talon and call == PASS):
        message = msg(
            "{word} is not a call; calls are pass, here, misere and 6S to 10NT, with 'blind' or 'no-talon' before one",
            word=quoted(word.text),
        )
        raise reader.error(word, "bad-value", message)
    return call._replace(blind=blind, no_talon=no_talon)


class SeatedPlays(list[Card]):
    """Cards of which some say whose they are."""

    seats: list[Seat | None]


@kind(SCALAR)
def _seat(reader: Reader, node: Node) -> Seat:
    if (number := seat_number(reader, node)) is None:
        return player.read(reader, node)
    if reader.players_changed:
        message = msg("after a change of players a seat goes by name, since a number could mean two players")
        raise reader.error(node, "ambiguous-value", message)
    if number not in list(NUMBERED)[: len(reader.names) or None]:
        raise wrong_shape(reader, node, msg("a name, or a seat's place in 'players', counting from 0"))
    return NUMBERED[number]


class PlayForm(Form):
    """A play as programs log it."""

    what = msg("a play")
    card = key(one_card(lambda _reader: DECK), msg("the card played"))
    seat = key(_seat, msg("whose card it is, to be checked: a name, or a place in 'players', counting from 0"))


@kind(*plays_schemas(PlayForm))
def plays(reader: Reader, node: Node) -> list[Card]:
    if (tidy := DECK.tidy_cards(node)) is not None:
        return tidy
    if isinstance(node, Sequence) and (tidy := _tidy_mappings(reader, node.items)):
        return tidy
    read = read_plays(reader, _play_nodes(reader, node), _read_play)
    return _seated([card for card, _ in read], [seat for _, seat in read])


@plays.writes
def _write_plays(_writer: Writer, cards: list[Card]) -> Node:
    return Lines([DECK.write(cards[start : start + 3]) for start in range(0, len(cards), 3)])


def _play_nodes(reader: Reader, node: Node) -> list[Word | Mapping]:
    if isinstance(node, Mapping):
        raise wrong_shape(reader, node, msg("cards"))
    return nodes_of_plays(reader, node, DECK.words)


def part_of(reader: Reader, node: Node, place: int, name: str = "card") -> Node:
    """Where to point for the card or the seat of a play that has been read."""
    play = _play_nodes(reader, node)[place]
    return PlayForm(reader, play).at(name) if isinstance(play, Mapping) else play


def _tidy_mappings(reader: Reader, items: list[Any]) -> list[Card] | None:
    """In the deck's own names. Any other key, word or shape fails a look-up, and is read play by play."""
    if len(items) > MOST_WORDS or reader.players_changed or not reader.seats.keys().isdisjoint(NUMBERED):
        return None
    known = dict(islice(NUMBERED.items(), len(reader.names))) | reader.seats
    try:
        given = [{name.text: value.text for name, value in item.pairs} for item in items]
        if any(len(item.pairs) != 1 + ("seat" in each) for item, each in zip(items, given, strict=True)):
            return None
        seats = [known[each["seat"]] if "seat" in each else None for each in given]
        return _seated([DECK.own[each["card"]] for each in given], seats)
    except (KeyError, AttributeError):
        return None


def _read_play(reader: Reader, node: Word | Mapping) -> tuple[Card, Seat | None]:
    if isinstance(node, Word):
        return DECK.read_card(reader, node), None
    form = PlayForm(reader, node).read()
    if not form.require("card") or form.unreadable or form.card is None:
        raise ReportedError
    return form.card, form.seat


def _seated(cards: list[Card], seats: list[Seat | None]) -> list[Card]:
    if seats.count(None) == len(seats):
        return cards
    seated = SeatedPlays(cards)
    seated.seats = seats
    return seated

"""The plays of a Preference deal: cards in order, or as programs log them, `{card: AS, seat: 0}`."""

from itertools import islice
from typing import Any

from tallyhand.records.preference.words import DECK
from tallyhand.records.text.nodes import Lines, Mapping, Node, Quoted, Scalar, Sequence, Word
from tallyhand.records.values.card_words import MOST_WORDS
from tallyhand.records.values.forms import Form, key
from tallyhand.records.values.kinds import SCALAR, Writer, kind, read_plays, wrong_shape
from tallyhand.records.values.play_lists import nodes_of_plays, plays_schemas
from tallyhand.records.values.players import player
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.records.values.spelling import quoted
from tallyhand.rules.cards import Card, Seat

_NUMBERED = {str(seat): seat for seat in range(4)}


class SeatedPlays(list[Card]):
    """Cards of which some say whose they are."""

    seats: list[Seat | None]


@kind({"type": "string"})
def _card(reader: Reader, node: Node) -> Card:
    if not isinstance(node, Scalar):
        raise wrong_shape(reader, node, "one card")
    return DECK.read_card(reader, node)


@kind(SCALAR)
def _seat(reader: Reader, node: Node) -> Seat:
    if not isinstance(node, Scalar) or not node.text.lstrip("+-").isdecimal():
        return player.read(reader, node)
    if reader.seat_of(node.text) is not None:
        if isinstance(node, Quoted) or node.text not in _NUMBERED:
            return player.read(reader, node)
        if not reader.is_json:
            message = f"{quoted(node.text)} is a seat's number and also a player's name: put the name in quotes"
            raise reader.error(node, "ambiguous-value", message)
    if reader.players_changed:
        message = "after a change of players a seat goes by name, since a number could mean two players"
        raise reader.error(node, "ambiguous-value", message)
    if node.text not in list(_NUMBERED)[: len(reader.names) or None]:
        raise wrong_shape(reader, node, "a name, or a seat's place in 'players', counting from 0")
    return _NUMBERED[node.text]


class PlayForm(Form):
    what = "a play"
    card = key(_card, "the card played")
    seat = key(_seat, "whose card it is, to be checked: a name, or a place in 'players', counting from 0")


@kind(*plays_schemas(PlayForm))
def plays(reader: Reader, node: Node) -> list[Card]:
    if (tidy := DECK.tidy_cards(node)) is not None:
        return tidy
    if isinstance(node, Sequence) and (tidy := _tidy_mappings(reader, node.items)):
        return tidy
    read = read_plays(reader, play_nodes(reader, node), _read_play)
    return _seated([card for card, _ in read], [seat for _, seat in read])


@plays.writes
def _write_plays(_writer: Writer, cards: list[Card]) -> Node:
    return Lines([DECK.write(cards[start : start + 3]) for start in range(0, len(cards), 3)])


def play_nodes(reader: Reader, node: Node) -> list[Word | Mapping]:
    if isinstance(node, Mapping):
        raise wrong_shape(reader, node, "cards")
    return nodes_of_plays(reader, node, DECK.words)


def part_of(reader: Reader, node: Node, place: int, name: str = "card") -> Node:
    """Where to point for the card or the seat of a play that has been read."""
    play = play_nodes(reader, node)[place]
    return PlayForm(reader, play).at(name) if isinstance(play, Mapping) else play


def _tidy_mappings(reader: Reader, items: list[Any]) -> list[Card] | None:
    """In the deck's own names. Any other key, word or shape fails a look-up, and is read play by play."""
    if len(items) > MOST_WORDS or reader.players_changed or not reader.seats.keys().isdisjoint(_NUMBERED):
        return None
    known = dict(islice(_NUMBERED.items(), len(reader.names))) | reader.seats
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

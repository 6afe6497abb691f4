"""Plays as programs log them and bots speak them, `{card: 7D, takes: [4H, 3C], seat: 0}`, alone or among words."""

from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from tallyhand.records.logged_plays import NUMBERED, one_card, seat_number
from tallyhand.records.scopone import words
from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence, Word
from tallyhand.records.values.cards import MOST_WORDS, nodes_of_plays, plays_schemas
from tallyhand.records.values.forms import Form, key
from tallyhand.records.values.kinds import NOTHING, SCALAR, kind, read_plays, wrong_shape
from tallyhand.records.values.players import player
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.cards import Card, Seat
from tallyhand.rules.scopone.deck import WrittenPlay
from tallyhand.rules.wording import msg


class Place(NamedTuple):
    """Who is said to make a play."""

    seat: Seat
    by_name: bool
    """A name gives a seat of the table, and a number counts from whoever plays first in the deal."""


class Plays(NamedTuple):
    made: list[WrittenPlay]
    places: dict[int, Place]
    """By the index of each play that gives one."""


_NUMBERED = {word: Place(seat, by_name=False) for word, seat in NUMBERED.items()}


@kind(SCALAR)
def _place(reader: Reader, node: Node) -> Place:
    if not isinstance(node, Scalar):
        raise wrong_shape(reader, node, msg("a number from 0 to 3, or a name"))
    if (number := seat_number(reader, node)) is None:
        return Place(player.read(reader, node), by_name=True)
    if number not in _NUMBERED:
        raise wrong_shape(reader, node, msg("a seat from 0, who plays first in this deal, to 3"))
    return _NUMBERED[number]


class PlayForm(Form):
    what = msg("a play")
    card = key(one_card(words.deck_of), msg("the card played"))
    takes = key(words.cards, msg("the cards that it takes; [] says that it took none"))
    seat = key(_place, msg("who plays it, to be checked: a name, or 0 for whoever plays first in this deal, up to 3"))


@kind(*plays_schemas(PlayForm))
def plays(reader: Reader, node: Node) -> Plays:
    if not isinstance(node, Sequence) or all(map(isinstance, node.items, repeat(Scalar))):
        return Plays(words.plays.read(reader, node), {})
    if tidy := _tidy_plays(reader, node.items):
        return tidy
    read = read_plays(reader, play_nodes(reader, node), _read_play)
    return Plays([play for play, _ in read], {index: place for index, (_, place) in enumerate(read) if place})


plays.writes(lambda writer, given: words.plays.write(writer, given.made))


def play_nodes(reader: Reader, node: Node) -> list[Word | Mapping]:
    return nodes_of_plays(reader, node, words.play_words)


def part_of(reader: Reader, play: Word | Mapping, name: str) -> Node:
    """Where to point for the `card`, `takes` or `seat` of a play that has been read."""
    return PlayForm(reader, play).at(name) if isinstance(play, Mapping) else play


def taken_word(reader: Reader, play: Word | Mapping, card: Card) -> Word:
    if isinstance(play, Word):
        return words.taken_word(reader, play, card)
    return words.deck_of(reader).word_of(reader, part_of(reader, play, "takes"), 1 << card)[0]


def _tidy_plays(reader: Reader, items: list[Any]) -> Plays | None:
    """Mappings in the deck's own names. Any other key, word or shape fails a look-up, and is read play by play."""
    own, made, places = words.deck_of(reader).own, list[WrittenPlay](), dict[int, Place]()
    known = _plain_places(reader.names)
    try:
        for index, item in enumerate(items[:MOST_WORDS]):
            card = takes = None
            for name, value in item.pairs:
                if (text := name.text) == "card" and card is None:
                    card = own[value.text]
                elif text == "takes" and takes is None:
                    takes = 0
                    for taken in value.items:
                        takes |= 1 << own[taken.text]
                    if takes.bit_count() != len(value.items):
                        return None
                elif text == "seat" and index not in places:
                    places[index] = known[value.text]
                else:
                    return None
            if card is None:
                return None
            made.append((card, takes))
    except (KeyError, AttributeError):
        return None
    return Plays(made, places) if len(made) == len(items) else None


@lru_cache(maxsize=16)
def _plain_places(names: tuple[str, ...]) -> dict[str, Place]:
    """The words for a seat that can mean only one thing."""
    named = {name: Place(seat, by_name=True) for seat, name in enumerate(names) if name not in NOTHING}
    return {word: place for word, place in (named | _NUMBERED).items() if not (word in named and word in _NUMBERED)}


def _read_play(reader: Reader, node: Word | Mapping) -> tuple[WrittenPlay, Place | None]:
    if isinstance(node, Word):
        return words.read_play(reader, node), None
    form = PlayForm(reader, node)
    taken = form.nodes.get("takes")
    if isinstance(taken, Scalar) and taken.text in words.DASHES:
        form.takes = 0
    if not form.read().require("card") or form.unreadable or form.card is None:
        raise ReportedError
    return (form.card, form.takes), form.seat

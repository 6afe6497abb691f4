"""Names, and values given for each player or each side."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar

from tallyhand.records.text.nodes import Mapping, Node, Quoted, Rows, Scalar, Sequence
from tallyhand.records.values.kinds import (
    NOTHING,
    SCALAR,
    WORD,
    Kind,
    Schema,
    Writer,
    is_empty,
    items_of,
    kind,
    read_each,
    text_of,
    write_list,
    wrong_shape,
)
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.records.values.spelling import folded, nearest, quoted
from tallyhand.rules.cards import Seat
from tallyhand.rules.wording import either, listed

T = TypeVar("T")

LONGEST_NAME = 200
COMMA_HINT = "inside { } or [ ] a comma ends a value, so write 1.5 for 1,5, and [Boris, Vera] for two names"
_NAME = re.compile(r"[^,\s][^,\n]*")
_TIDY_NAMES = re.compile(rf"[!-~ ]{{1,{LONGEST_NAME}}}")
_NAMES: tuple[Schema, ...] = SCALAR, {"type": "array", "items": SCALAR}


def table_of(sizes: Collection[int], game: str) -> Kind[tuple[str, ...]]:
    """The `players` of a record."""

    @kind(*_NAMES)
    def players(reader: Reader, node: Node) -> tuple[str, ...]:
        items = items_of(reader, node, "a list of names", _NAME)
        if len(items) in sizes and (tidy := _tidy_names(items)):
            return tidy
        if len(items) not in sizes:
            message = f"{game} is for {either(map(str, sizes))} players, not {len(items)}; commas divide names"
            raise reader.error(node, "player-count", message)
        names: dict[str, str] = {}
        for item in items:
            name = new_name(reader, item)
            if not (key := folded(name)):
                raise wrong_shape(reader, item, "a name")
            if key in names:
                message = f"{quoted(name)} and {quoted(names[key])} are one name: case does not tell players apart"
                raise reader.error(item, "repeated-name", message)
            names[key] = name
        return tuple(names.values())

    players.writes(lambda _writer, names: Sequence(list(map(Quoted, names))))
    return players


def _tidy_names(items: list[Node]) -> tuple[str, ...] | None:
    """Single words that differ need no closer look."""
    names = tuple([item.text for item in items if isinstance(item, Scalar)])
    return names if len(names) == len(items) and _are_tidy(names) else None


@lru_cache(maxsize=1)
def _are_tidy(names: tuple[str, ...]) -> bool:
    """A log often has the same players in record after record."""
    joined = " ".join(names)
    is_tidy = _TIDY_NAMES.fullmatch(joined) and NOTHING.isdisjoint(names) and joined.count(" ") < len(names)
    return bool(is_tidy) and len(set(joined.lower().split())) == len(names)


def new_name(reader: Reader, node: Node) -> str:
    """`Null` is a name, but `null` is what a program writes for an empty seat, and a dash what a person does."""
    if type(node) is Scalar and node.text in NOTHING - {"", "Null", "NULL"}:
        message = f"{quoted(node.text)} stands for nobody; leave it out, or put it in quotes if it is a name"
        raise reader.error(node, "bad-value", message)
    name = text_of(reader, node, "a name")
    if len(name) > LONGEST_NAME:
        raise reader.error(node, "too-big", f"a name may have {LONGEST_NAME} characters, and no more")
    return name


@kind(SCALAR)
def player(reader: Reader, node: Node) -> Seat:
    if isinstance(node, Scalar) and node.text in reader.seats and node.text != "null":
        return reader.seats[node.text]
    if not reader.names:
        raise ReportedError
    if isinstance(node, Scalar) and node.text == "null" and is_empty(reader, node):
        raise reader.error(node, "unknown-player", f"'null' stands for nobody; the players are {listed(reader.names)}")
    name = text_of(reader, node, "a player's name")
    seat = reader.seat_of(name)
    if seat is not None:
        return seat
    spelt = {folded(each): each for each in reader.names}
    if folded(name) in spelt:
        raise reader.error(node, "unknown-player", f"{spelt[folded(name)]} has left the table, with a final balance")
    if ":" in name:
        advice = "a colon needs a space after it"
    elif name.isdecimal():
        advice = COMMA_HINT
    elif meant := nearest(folded(name), spelt):
        advice = f"did you mean {quoted(spelt[meant])}?"
    else:
        advice = f"the players are {listed(reader.seats)}"
    raise reader.error(node, "unknown-player", f"{quoted(name)} is not a player; {advice}")


@player.writes
def _write_player(writer: Writer, seat: Seat) -> Node:
    return Quoted(writer.names[seat])


def is_word(reader: Reader, node: Node, words: Collection[str], otherwise: str) -> bool:
    """Whether a keyword stands where a name could. If a player is called that, it is not guessed."""
    if not isinstance(node, Scalar) or folded(node.text) not in words:
        return False
    if reader.seat_of(node.text) is not None:
        raise reader.error(node, "ambiguous-value", f"{quoted(node.text)} is also a player's name: {otherwise}")
    return True


def _name_nodes(reader: Reader, node: Node) -> list[Node]:
    if isinstance(node, Scalar) and reader.seat_of(node.text) is not None:
        return [node]  # a name may itself hold a comma
    return items_of(reader, node, "names", _NAME)


@kind(*_NAMES)
def mentions(reader: Reader, node: Node) -> tuple[Seat, ...]:
    """Names that may repeat, or `none`."""
    if is_word(reader, node, ("none", "nobody"), "write [] for nobody, or put the name in [ ]"):
        return ()
    return tuple(read_each(reader, _name_nodes(reader, node), player.read))


@kind(*_NAMES)
def some_players(reader: Reader, node: Node) -> tuple[Seat, ...]:
    seats = mentions.read(reader, node)
    for place, seat in enumerate(seats):
        if seat in seats[:place]:
            raise reader.error(
                _name_nodes(reader, node)[place], "repeated-name", f"{reader.names[seat]} is named twice"
            )
    return seats


mentions.writes(write_list(player))
some_players.writes(write_list(player))


def per_player(
    value: Kind[T], sides: bool = False, in_one_string: bool = False, in_rows: bool = False
) -> Kind[dict[Seat, T]]:
    """A mapping by name, or a list in the order of `players`. With `sides`, partners share the value of seat 0 or 1.

    Values that are too long to share a line are written `in_rows`.
    """
    owner = "side" if sides else "player"
    wanted = f"a value for each {owner}"

    def read(reader: Reader, node: Node) -> dict[Seat, T]:
        if not reader.names:
            raise ReportedError
        size = 2 if sides else len(reader.names)
        if isinstance(node, Mapping):
            nodes = _by_name(reader, node, size)
        elif reader.players_changed:
            message = "after a change of players figures go by name, since a list could mean two orders"
            raise reader.error(node, "ambiguous-value", message)
        else:
            nodes = dict(enumerate(items_of(reader, node, wanted, WORD if in_one_string else None)))
            if len(nodes) != size:
                hint = f"; {COMMA_HINT}" if len(nodes) > size else "; or give them by name"
                message = f"expected {size} values, one for each {owner} in order, found {len(nodes)}{hint}"
                raise reader.error(node, "bad-value", message)
        values, failed = {}, False
        for seat, each in nodes.items():
            try:
                if not (isinstance(each, Scalar) and each.text in NOTHING and is_empty(reader, each)):
                    values[seat] = value.read(reader, each)
            except ReportedError:
                failed = True
        if failed:
            raise ReportedError
        return values

    def write(writer: Writer, values: dict[Seat, T]) -> Node:
        if len(values) == (2 if sides else len(writer.names)) and not in_rows and not writer.players_changed:
            return Sequence([value.write(writer, values[seat]) for seat in sorted(values)])
        pairs = [(player.write(writer, seat), value.write(writer, each)) for seat, each in values.items()]
        return Rows(pairs) if in_rows else Mapping(pairs)

    item = {"anyOf": [value.schema, {"type": "null"}]}
    by_name, in_order = {"type": "object", "additionalProperties": item}, {"type": "array", "items": item}
    return Kind(
        read, {"anyOf": [by_name, in_order, {"type": "string"}] if in_one_string else [by_name, in_order]}, write
    )


def _by_name(reader: Reader, node: Mapping, size: int) -> dict[Seat, Node]:
    nodes = {reader.seats.get(name.text, size): value for name, value in node.pairs if isinstance(name, Scalar)}
    if len(nodes) == len(node.pairs) and (not nodes or max(nodes) < size):  # each is spelt as in `players`, once
        return nodes
    nodes, seats = {}, read_each(reader, [name for name, _ in node.pairs], player.read)
    for place, (name, value) in enumerate(node.pairs):
        if (seat := seats[place] % size) in nodes:
            whose = reader.names[seat] if size > 2 else f"the side of {reader.names[seat]}"
            raise reader.error(name, "repeated-name", f"{whose} is given twice")
        nodes[seat] = value
    return nodes


def node_of(reader: Reader, node: Node, seat: Seat, sides: bool = False) -> Node:
    """One player's value within a value per player that has been read."""
    size = 2 if sides else len(reader.names)
    if isinstance(node, Mapping):
        return next((value for name, value in node.pairs if player.read(reader, name) % size == seat), node)
    return node.items[seat] if isinstance(node, Sequence) else node


def mention_of(reader: Reader, node: Node, seat: Seat) -> Node:
    """One player's name within a list of names."""
    names = _name_nodes(reader, node)
    return next((name for name in names if isinstance(name, Scalar) and reader.seat_of(name.text) == seat), node)

"""Names, and values given for each player or each side."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar

from tallyhand.records.spelling import folded, nearest, quoted
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Rows, Scalar, Sequence
from tallyhand.records.values.kinds import (
    COLON_HINT,
    COMMA_HINT,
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
from tallyhand.rules.cards import Seat
from tallyhand.rules.wording import Term, either, joined, listed, msg

T = TypeVar("T")

LONGEST_NAME = 200
_A_LIST, _A_NAME, _SOME_NAMES = msg("a list of names"), msg("a name"), msg("names")
_NOBODY_HINT = msg("write [] for nobody, or put the name in [ ]")
_NAME = re.compile(r"[^,\s][^,\n]*")
_TIDY_NAMES = re.compile(rf"[!-~ ]{{1,{LONGEST_NAME}}}")
_NAMES: tuple[Schema, ...] = SCALAR, {"type": "array", "items": SCALAR}


def table_of(sizes: Collection[int], game: str) -> Kind[tuple[str, ...]]:
    """The `players` of a record."""

    @kind(*_NAMES)
    def players(reader: Reader, node: Node) -> tuple[str, ...]:
        items = items_of(reader, node, _A_LIST, _NAME)
        if len(items) in sizes and (tidy := _tidy_names(items)):
            return tidy
        if len(items) not in sizes:
            message = msg(
                "{game} is for {sizes} players, not {found}; commas divide names",
                game=Term(game),
                sizes=either(map(str, sizes)),
                found=len(items),
            )
            raise reader.error(node, "player-count", message)
        names: dict[str, str] = {}
        for item in items:
            name = new_name(reader, item)
            if not (key := folded(name)):
                raise wrong_shape(reader, item, _A_NAME)
            if key in names:
                message = msg(
                    "{name} and {other} are one name: case does not tell players apart",
                    name=quoted(name),
                    other=quoted(names[key]),
                )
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
    text = " ".join(names)
    is_tidy = _TIDY_NAMES.fullmatch(text) and NOTHING.isdisjoint(names) and text.count(" ") < len(names)
    return bool(is_tidy) and len(set(text.lower().split())) == len(names)


def new_name(reader: Reader, node: Node) -> str:
    """`Null` is a name, but `null` is what a program writes for an empty seat, and a dash what a person does."""
    if type(node) is Scalar and node.text in NOTHING - {"", "Null", "NULL"}:
        message = msg(
            "{word} stands for nobody; leave it out, or put it in quotes if it is a name", word=quoted(node.text)
        )
        raise reader.error(node, "bad-value", message)
    name = text_of(reader, node, _A_NAME)
    if len(name) > LONGEST_NAME:
        raise reader.error(node, "too-big", msg("a name may have {most} characters, and no more", most=LONGEST_NAME))
    return name


@kind(SCALAR)
def player(reader: Reader, node: Node) -> Seat:
    if isinstance(node, Scalar) and node.text in reader.seats and node.text != "null":
        return reader.seats[node.text]
    if not reader.names:
        raise ReportedError
    if isinstance(node, Scalar) and node.text == "null" and is_empty(reader, node):
        raise reader.error(
            node, "unknown-player", msg("'null' stands for nobody; the players are {names}", names=listed(reader.names))
        )
    name = text_of(reader, node, msg("a player's name"))
    seat = reader.seat_of(name)
    if seat is not None:
        return seat
    spelt = {folded(each): each for each in reader.names}
    if folded(name) in spelt:
        raise reader.error(
            node, "unknown-player", msg("{name} has left the table, with a final balance", name=spelt[folded(name)])
        )
    if ":" in name:
        advice = COLON_HINT
    elif name.isdecimal():
        advice = COMMA_HINT
    elif meant := nearest(folded(name), spelt):
        advice = msg("did you mean {name}?", name=quoted(spelt[meant]))
    else:
        advice = msg("the players are {names}", names=listed(reader.seats))
    raise reader.error(
        node, "unknown-player", msg("{name} is not a player; {advice}", name=quoted(name), advice=advice)
    )


player.writes(lambda writer, seat: Quoted(writer.names[seat]))


def is_word(reader: Reader, node: Node, words: Collection[str], otherwise: str) -> bool:
    """Whether a keyword stands where a name could. If a player is called that, it is not guessed."""
    if not isinstance(node, Scalar) or folded(node.text) not in words:
        return False
    if reader.seat_of(node.text) is not None:
        raise reader.error(
            node,
            "ambiguous-value",
            msg("{word} is also a player's name: {advice}", word=quoted(node.text), advice=otherwise),
        )
    return True


def _name_nodes(reader: Reader, node: Node) -> list[Node]:
    if isinstance(node, Scalar) and reader.seat_of(node.text) is not None:
        return [node]  # a name may itself hold a comma
    return items_of(reader, node, _SOME_NAMES, _NAME)


@kind(*_NAMES)
def mentions(reader: Reader, node: Node) -> tuple[Seat, ...]:
    """Names that may repeat, or `none`."""
    if is_word(reader, node, ("none", "nobody"), _NOBODY_HINT):
        return ()
    return tuple(read_each(reader, _name_nodes(reader, node), player.read))


@kind(*_NAMES)
def some_players(reader: Reader, node: Node) -> tuple[Seat, ...]:
    seats = mentions.read(reader, node)
    for place, seat in enumerate(seats):
        if seat in seats[:place]:
            raise reader.error(
                _name_nodes(reader, node)[place], "repeated-name", msg("{name} is named twice", name=reader.names[seat])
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
    wanted = msg("a value for each side") if sides else msg("a value for each player")

    def read(reader: Reader, node: Node) -> dict[Seat, T]:
        if not reader.names:
            raise ReportedError
        size = 2 if sides else len(reader.names)
        if isinstance(node, Mapping):
            nodes = _by_name(reader, node, size)
        elif reader.players_changed:
            message = msg("after a change of players figures go by name, since a list could mean two orders")
            raise reader.error(node, "ambiguous-value", message)
        else:
            nodes = dict(enumerate(items_of(reader, node, wanted, WORD if in_one_string else None)))
            if len(nodes) != size:
                raise reader.error(node, "bad-value", _wrong_number(size, len(nodes), sides))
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


def _wrong_number(size: int, found: int, sides: bool) -> str:
    if sides:
        fact = msg("expected 2 values, one for each side in order, found {found}", found=found)
    else:
        fact = msg("expected {size} values, one for each player in order, found {found}", size=size, found=found)
    return joined("; ", (fact, COMMA_HINT if found > size else msg("or give them by name")))


def _by_name(reader: Reader, node: Mapping, size: int) -> dict[Seat, Node]:
    nodes = {reader.seats.get(name.text, size): value for name, value in node.pairs if isinstance(name, Scalar)}
    if len(nodes) == len(node.pairs) and (not nodes or max(nodes) < size):  # each is spelt as in `players`, once
        return nodes
    nodes, seats = {}, read_each(reader, [name for name, _ in node.pairs], player.read)
    for place, (name, value) in enumerate(node.pairs):
        if (seat := seats[place] % size) in nodes:
            who = reader.names[seat]
            message = (
                msg("{name} is given twice", name=who)
                if size > 2
                else msg("the side of {name} is given twice", name=who)
            )
            raise reader.error(name, "repeated-name", message)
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

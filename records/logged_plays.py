"""What both games share in reading a play as programs log it: `{card: 7D, seat: 0}`."""

from collections.abc import Callable

from tallyhand.records.spelling import quoted
from tallyhand.records.text.nodes import Node, Quoted, Scalar
from tallyhand.records.values.cards import Deck
from tallyhand.records.values.kinds import Kind, wrong_shape
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Card
from tallyhand.rules.wording import msg

NUMBERED = {str(seat): seat for seat in range(4)}


def one_card(deck_of: Callable[[Reader], Deck]) -> Kind[Card]:
    def read(reader: Reader, node: Node) -> Card:
        if not isinstance(node, Scalar):
            raise wrong_shape(reader, node, msg("one card"))
        return deck_of(reader).read_card(reader, node)

    return Kind(read, {"type": "string"})


def seat_number(reader: Reader, node: Node) -> str | None:
    """The number as written, unless it is a name. Where it could be both, quotes make it the name, as in JSON."""
    if not isinstance(node, Scalar) or not node.text.lstrip("+-").isdecimal():
        return None
    if reader.seat_of(node.text) is None:
        return node.text
    if isinstance(node, Quoted) or node.text not in NUMBERED:
        return None
    if not reader.is_json:
        message = msg(
            "{word} is a seat's number and also a player's name: put the name in quotes", word=quoted(node.text)
        )
        raise reader.error(node, "ambiguous-value", message)
    return node.text

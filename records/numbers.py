"""Numbers, read exactly: `2`, `2.5`, `2,5` or `5/2`."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from tallyhand.records.kinds import Kind, Schema, kind, text_of, wrong_shape
from tallyhand.records.nodes import Node
from tallyhand.records.reader import Reader
from tallyhand.records.spelling import quoted
from tallyhand.rules.switches import POSITIVE

MOST_DIGITS = 15

_NUMBER = re.compile(r"([+-]?)(?=[.,]?[0-9])([0-9]*)(?:([.,])([0-9]+)|\.| ?/ ?([0-9]+))?")
_SIGNS = str.maketrans("−–⁄", "--/")
_SCHEMAS: tuple[Schema, ...] = {"type": "number"}, {"type": "string", "pattern": r"^[+-]?[0-9]+([.,/][0-9]+)?$"}


class Figure(NamedTuple):
    """A number as someone wrote it down."""

    value: int | Fraction
    last_digit: int | Fraction
    """The unit of its last digit; 0 for a fraction, which is exact."""
    node: Node


@kind(*_SCHEMAS)
def figure(reader: Reader, node: Node) -> Figure:
    text = text_of(reader, node, "a number")
    if not text.isascii():
        text = re.sub(r"[\uff00-\uffef]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text).translate(_SIGNS)
    match = _NUMBER.fullmatch(text)
    if not match:
        raise wrong_shape(reader, node, "a number such as 2, 2.5 or 5/2")
    sign, units, point, decimals, denominator = match.groups("")
    if len(units + decimals + denominator) > MOST_DIGITS:
        raise reader.error(node, "too-big", f"a number may have {MOST_DIGITS} digits, and no more")
    if point == "," and len(decimals) == 3 and 0 < len(units) <= 3 and int(units):
        message = f"{quoted(text)} may mean {units}{decimals} or {units}.{decimals}: write one of those"
        raise reader.error(node, "ambiguous-value", message)
    if not decimals and not denominator:
        return Figure(int(sign + units), 1, node)
    if denominator and not int(denominator):
        raise reader.error(node, "bad-value", f"{quoted(text)} divides by zero")
    parts = int(denominator or 10 ** len(decimals))
    value = Fraction(int(sign + units + decimals), parts)
    return Figure(value if value.denominator > 1 else int(value), 0 if denominator else Fraction(1, parts), node)


@kind(*_SCHEMAS)
def amount(reader: Reader, node: Node) -> int | Fraction:
    value = figure.read(reader, node).value
    if value < 0:
        raise wrong_shape(reader, node, "a number that is not negative")
    return value


def whole(allowed: range) -> Kind[int]:
    low, high = allowed[0], allowed[-1]
    bounded = high < POSITIVE[-1]
    wanted = f"a whole number from {low}" + f" to {high}" * bounded

    def read(reader: Reader, node: Node) -> int:
        text = text_of(reader, node, wanted)
        value = int(text) if len(text) < 3 and text.isdecimal() else figure.read(reader, node).value
        if not isinstance(value, int) or value not in allowed:
            raise wrong_shape(reader, node, wanted)
        return value

    return Kind(read, {"type": "integer", "minimum": low} | ({"maximum": high} if bounded else {}))


count = whole(range(POSITIVE.stop))

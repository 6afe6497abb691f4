"""Numbers, read exactly: `2`, `2.5`, `2,5` or `5/2`."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from tallyhand.records.spelling import quoted, unquoted
from tallyhand.records.text.nodes import Node, Scalar
from tallyhand.records.values.kinds import Kind, Schema, Writer, kind, text_of, wrong_shape
from tallyhand.records.values.reader import Reader
from tallyhand.rules.house_rules import POSITIVE
from tallyhand.rules.wording import msg

MOST_DIGITS = 15
MOST_PARTS = 1000
"""A record may have any denominators up to this one."""
_MOST_RARE_PARTS = 10**60
"""The most that its larger ones may multiply to, so that its sums stay short."""

_FLOAT_DIGITS, _FLOAT_DECIMALS = 17, 20
_ARITHMETIC = "^[-+−–－＋]|[/⁄／eEｅＥ]"

_NUMBER = r"([+-]?)(?=[.,]?[0-9])([0-9]*)(?:([.,])([0-9]+)|\.| ?/ ?([0-9]+))?"
_WITH_EXPONENT = r"[+-]?[0-9]{1,17}(?:\.[0-9]{1,17})?[eE][+-]?[0-9]{1,2}"
_SIGNS = str.maketrans("−–⁄", "--/")
_SCHEMAS: tuple[Schema, ...] = {"type": "number"}, {"type": "string", "pattern": r"^[+-]?[0-9]+([.,/][0-9]+)?$"}


class Figure(NamedTuple):
    """A number as someone wrote it down."""

    numerator: int
    denominator: int
    """As written: 100 for two decimals."""
    is_fraction: bool
    node: Node

    @property
    def value(self) -> int | Fraction:
        whole, remainder = divmod(self.numerator, self.denominator)
        return Fraction(self.numerator, self.denominator) if remainder else whole

    @classmethod
    def exactly(cls, value: int | Fraction) -> "Figure":
        """In decimals if a few will do, or if a fraction would have too many parts to be read back."""
        most = 6 if value.denominator <= MOST_PARTS else _FLOAT_DECIMALS
        for denominator in (10**decimals for decimals in range(most + 1)):
            if denominator % value.denominator == 0:
                return cls(int(value * denominator), denominator, False, Scalar(""))
        return cls(value.numerator, value.denominator, True, Scalar(""))

    def agrees_with(self, exact: int | Fraction, rounded: bool = False) -> bool:
        """If it may be `rounded`, it can be off by less than one unit of its last digit. A fraction is not."""
        off = abs(self.numerator * exact.denominator - exact.numerator * self.denominator)
        return off < exact.denominator if rounded and not self.is_fraction else not off


@kind(*_SCHEMAS)
def figure(reader: Reader, node: Node) -> Figure:
    if isinstance(node, Scalar) and len(node.text) <= MOST_DIGITS and (plain := _plain(node.text)):
        return Figure(*plain, node)
    return _spelt_freely(reader, node, text_of(reader, node, msg("a number")))


@lru_cache(maxsize=1024)
def _plain(text: str) -> tuple[int, int, bool] | None:
    """The parts of a `Figure`, for a whole number or a fraction as programs write them."""
    units, slash, parts = text.partition("/")
    is_plain = text.isascii() and units.removeprefix("-").isdigit() and (not slash or parts.strip("0").isdigit())
    return (int(units), int(parts or 1), bool(slash)) if is_plain else None


def _spelt_freely(reader: Reader, node: Node, text: str) -> Figure:
    if not text.isascii():
        text = re.sub(r"[\uff00-\uffef]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text).translate(_SIGNS)
    match = re.fullmatch(_NUMBER, f"{Decimal(text):f}" if re.fullmatch(_WITH_EXPONENT, text) else text)
    if not match:
        raise wrong_shape(reader, node, msg("a number such as 2, 2.5 or 5/2"))
    sign, units, point, decimals, denominator = match.groups("")
    if len(units + decimals + denominator) > MOST_DIGITS:
        if _is_float(units, decimals):
            return _without_noise(int(sign + units + decimals), 10 ** len(decimals), node)
        raise reader.error(node, "too-big", msg("a number may have {most} digits, and no more", most=MOST_DIGITS))
    if point == "," and len(decimals) == 3 and 0 < len(units) <= 3 and int(units):
        message = msg(
            "{word} may mean {units}{decimals} or {units}.{decimals}: write one of those",
            word=quoted(text),
            units=units,
            decimals=decimals,
        )
        raise reader.error(node, "ambiguous-value", message)
    if denominator and not int(denominator):
        raise reader.error(node, "bad-value", msg("{word} divides by zero", word=quoted(text)))
    return Figure(int(sign + units + decimals), int(denominator or 10 ** len(decimals)), bool(denominator), node)


def _is_float(units: str, decimals: str) -> bool:
    """Whether a program may have written these digits for a double."""
    fits = len(units) <= MOST_DIGITS and 0 < len(decimals) <= _FLOAT_DECIMALS
    return fits and len((units + decimals).lstrip("0")) <= _FLOAT_DIGITS


def _without_noise(numerator: int, denominator: int, node: Node) -> Figure:
    """A double holds 15 digits for sure: 3.3333333333333335 is 10/3, and 0.30000000000000004 is 0.3."""
    written = Fraction(numerator, denominator)
    simple = written.limit_denominator(MOST_PARTS)
    if abs(simple - written) * 10 ** (MOST_DIGITS - 1) <= abs(written):
        return Figure(simple.numerator, simple.denominator, True, node)
    noise = 10 ** max(0, len(str(abs(numerator))) - MOST_DIGITS)
    return Figure(round(Fraction(numerator, noise)), denominator // noise, False, node)


@kind(*_SCHEMAS)
def amount(reader: Reader, node: Node) -> int | Fraction:
    value = summable.read(reader, node).value
    if value < 0:
        raise wrong_shape(reader, node, msg("a number that is not negative"))
    return value


@kind(*_SCHEMAS)
def summable(reader: Reader, node: Node) -> Figure:
    """A figure of either sign that goes into sums."""
    value = (written := figure.read(reader, node)).value
    if value.denominator > MOST_PARTS and 10**_FLOAT_DECIMALS % value.denominator:
        if (parts := lcm(reader.rare_parts, value.denominator)) > _MOST_RARE_PARTS:
            message = msg(
                "a record may have only a few different denominators over {most:,}; write decimals", most=MOST_PARTS
            )
            raise reader.error(node, "too-big", message)
        reader.rare_parts = parts
    return written


@kind({"type": "integer", "minimum": 0})
def written_count(reader: Reader, node: Node) -> Figure:
    """A count is no arithmetic: people write `8/8` for eight of eight, and `+1` for an overtrick."""
    written = figure.read(reader, node)
    if isinstance(node, Scalar) and not node.text.isdigit() and re.search(_ARITHMETIC, text := unquoted(node.text)):
        message = msg("{word} is not a count; write it in plain digits, with no sign or slash", word=quoted(text))
        raise reader.error(node, "bad-value", message)
    return written


def _write_figure(_writer: Writer, value: Figure) -> Node:
    """With as many digits as it had, since they say how closely it must agree."""
    if value.is_fraction:
        return Scalar(f"{value.numerator}/{value.denominator}")
    decimals = len(str(value.denominator)) - 1
    units, rest = divmod(abs(value.numerator), 10**decimals)
    digits = f"{units}.{rest:0{decimals}}" if decimals else str(units)
    return Scalar(f"-{digits}" if value.numerator < 0 else digits)


figure.writes(_write_figure)
amount.writes(lambda writer, value: _write_figure(writer, Figure.exactly(value)))
summable.writes(_write_figure)
written_count.writes(_write_figure)


def whole(allowed: range) -> Kind[int]:
    low, high = allowed[0], allowed[-1]
    bounded = high < POSITIVE[-1]
    wanted = (
        msg("a whole number from {low} to {high}", low=low, high=high)
        if bounded
        else msg("a whole number from {low}", low=low)
    )
    small = {str(value): value for value in allowed[:41]}

    def read(reader: Reader, node: Node) -> int:
        if isinstance(node, Scalar) and node.text in small:
            return small[node.text]
        if not (isinstance(node, Scalar) and any(map(str.isdigit, node.text[:40]))):
            raise wrong_shape(reader, node, wanted)
        value = written_count.read(reader, node).value
        if not isinstance(value, int) or value not in allowed:
            raise wrong_shape(reader, node, wanted)
        return value

    return Kind(read, {"type": "integer", "minimum": low} | ({"maximum": high} if bounded else {}))


count = whole(range(POSITIVE.stop))

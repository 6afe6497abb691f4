"""From nodes to the values of JSON, for what a record says in its own words."""

import re
from decimal import Decimal
from typing import Any

from tallyhand.records.text.nodes import NULLS, Mapping, Node, Quoted, Scalar, Sequence

_WORDS = {"true": True, "false": False} | dict.fromkeys(NULLS)
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,99}")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3})?")


def plain(node: Node) -> Any:
    """A number stays a number, unless a float would change its value."""
    if isinstance(node, Sequence):
        return list(map(plain, node.items))
    if isinstance(node, Mapping):
        return {key.text if isinstance(key, Scalar) else str(plain(key)): plain(value) for key, value in node.pairs}
    text = node.text
    if isinstance(node, Quoted):
        return text
    if _WHOLE.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and Decimal(repr(float(text))) == Decimal(text):
        return float(text)
    return _WORDS.get(text, text)

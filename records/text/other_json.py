"""Telling a file such as `package.json` from a log. In doubt it is a log, and its problems are reported."""

import json
import re

from tallyhand.records.text.json_lines import STRING
from tallyhand.records.text.source import Record
from tallyhand.records.values.spelling import keyword, nearest

_GAMES = ("scopone", "preference")
_TELLING_KEYS = ("game", "deals", "sheet", "first-half", "half-time", "plays", "hands", "piles", "contract", "declarer")
_BESIDE_PLAYERS = {"rules", "target", "stake", "balance", "expect"}
_NAMES_A_GAME = re.compile(rf'"game\\*"\s*:\s*\\*"(?:{"|".join(_GAMES)})', re.IGNORECASE)
"""At any depth, and within a string too: records that are wrapped in something are still meant to be checked."""
_COMMENT_OR_LAST_COMMA = re.compile(rf"({STRING.pattern})|(?<!\S)//.*|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/|,(?=\s*[\]}}])")
"""Files of settings have them, such as `tsconfig.json`."""
_MOST_KEYS = 50


def may_be_a_record(record: Record) -> bool:
    if record.fault or record.too_big or _NAMES_A_GAME.search(record.text):
        return True
    try:
        value = json.loads(_COMMENT_OR_LAST_COMMA.sub(r"\1", record.text))
    except (ValueError, RecursionError):
        return True
    return isinstance(value, dict) and _has_keys_of_a_record({keyword(key): each for key, each in value.items()})


def _has_keys_of_a_record(keys: dict[str, object]) -> bool:
    if not keys.keys().isdisjoint(_TELLING_KEYS) or ("players" in keys and not _BESIDE_PLAYERS.isdisjoint(keys)):
        return True
    return any(_is_misspelt(key, value) for key, value in list(keys.items())[:_MOST_KEYS])


def _is_misspelt(key: str, value: object) -> bool:
    if isinstance(value, str):
        return key != "name" and bool(nearest(key, ["game"], 0.5) and nearest(keyword(value), _GAMES, 0.7))
    return isinstance(value, list) and bool(nearest(key, ["deals"], 0.8))

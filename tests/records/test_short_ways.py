"""The short ways for tidy text give what the full parser gives, or nothing."""

import json
from random import Random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import tallyhand
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Sequence
from tallyhand.records.text.parsing import parse, parse_tidy
from tests.records_by_hand import SAMPLES

GAMES = [next(tallyhand.load(file)) for file in sorted(SAMPLES.glob("*.yaml"))]
WRITTEN = [tallyhand.dumps(game, format=form) for game in GAMES for form in ("yaml", "json")]
SMALL = [
    "a: b c\nd:\n- e: [f, {g: 'h', i: -1}]\n  j:\n    - k, l\n    - \"m\"\n- n\no:\n  p: []\n",
    '{"a": [1, -2.5e3, true, null, {}], "b": {"c": "d\\n\\u00e9\\/", "c": NaN}}',
]
SLIPS = [
    *" \n\t\r:,-#&*!|>?%@`'\"\\[]{}~.0aяe\x7f\x85\u2028\ufeff",
    ": ",
    "- ",
    ", ",
    "\n  ",
    " #",
    "<<",
    "---",
    "\\ud83d",
]


def shape(node):
    if isinstance(node, Mapping):
        return {"pairs": [(shape(key), shape(value)) for key, value in node.pairs]}
    return list(map(shape, node.items)) if isinstance(node, Sequence) else (type(node), node.text)


def agrees(text):
    record = Record("", 1, 1, text)
    short = parse_tidy(record)
    return short is None or shape(short) == shape(parse(record))


def slipped(text, rng):
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(text))
        text = text[:place] + rng.choice(["", rng.choice(SLIPS)]) + text[place + rng.randint(0, 2) :]
    return text


@pytest.mark.parametrize("text", [*SMALL, *WRITTEN], ids=lambda text: text[:12])
def test_what_programs_write_takes_the_short_way(text):
    assert (parse_tidy(Record("", 1, 1, text)) is not None, agrees(text)) == (True, True)


@pytest.mark.parametrize("text", SMALL, ids=["yaml", "json"])
def test_no_slip_is_read_otherwise(text):
    rng = Random(1)
    assert [each for each in (slipped(text, rng) for _ in range(10_000)) if not agrees(each)] == []


TEXTS = st.text("ab7 -,:'#я", max_size=4) | st.text(max_size=2)
VALUES = st.recursive(
    TEXTS | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
)


@given(st.dictionaries(st.sampled_from("abc"), VALUES), st.sampled_from([None, 2, 4]), st.booleans())
def test_no_value_is_read_otherwise(value, indent, escaped):
    assert agrees(json.dumps(value, indent=indent, ensure_ascii=escaped))
    assert agrees(yaml.safe_dump(value, indent=indent, allow_unicode=not escaped, default_flow_style=indent and False))


@pytest.mark.parametrize(
    "text",
    [
        '{"a": ' + "[" * 32 + "]" * 32 + "}",
        '{"a": ' + "[" * 5000 + "]" * 5000 + "}",
        '{"' + "a" * 1100 + '": 1}',
        '{"a"\n: 1}',
        "a: " + "[" * 32 + "]" * 32,
        "".join(f"{' ' * depth}a:\n{' ' * depth}- a:\n" for depth in range(0, 36, 3)) + " " * 36 + "a: b",
        "a" * 1100 + ": b",
    ],
    ids=lambda text: text[:12],
)
def test_what_the_full_parser_refuses_is_left_to_it(text):
    assert parse_tidy(Record("", 1, 1, text)) is None

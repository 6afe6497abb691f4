"""All valid JSON is read as JSON, and its problems have their places."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tallyhand
from tests.records_by_hand import codes, marked, problems, scored

TEXTS = st.text("ab7 -,:'\"\\#[]{}я\x7f\x92\t\U0001f0a1", max_size=4)
VALUES = st.recursive(
    TEXTS | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


@given(VALUES, st.sampled_from([None, 0, "\t"]), st.sampled_from([":", "\n: "]), st.booleans())
def test_a_problem_is_placed_after_any_value(value, indent, colon, escaped):
    record = {"game": "scopone", "x-any": value, "deals": [{"piles": {"South": "7D 1X"}}]}
    text = json.dumps(record, indent=indent, separators=(",", colon), ensure_ascii=escaped)
    [problem] = problems(text)
    assert text.split("\n")[problem.line - 1][problem.column - 1 :].startswith("1X")


def test_an_emoji_is_read_whole_and_half_of_one_is_replaced():
    assert scored(r'{"game": "scopone", "title": "\ud83c\udca1 \ud83c \\ud83c"}').title == "🂡 \ufffd \\ud83c"


def test_a_byte_that_is_not_text_is_refused():
    [problem] = tallyhand.check(*tallyhand.loads(b'{"game": "scopone", "note": "caf\xe9"}'))
    assert (problem.code, problem.column) == ("bad-encoding", 33)


def test_a_repeated_key_is_not_dropped():
    assert marked('{"game": "scopone", "target": 11, "target": 21}') == [("repeated-key", "target")]


def test_what_is_not_json_may_still_be_yaml():
    assert codes('{"game": scopone, "deals": [],}') == []


@pytest.mark.parametrize(
    ("value", "found"),
    [
        ("[" * 31 + "]" * 31, []),
        ("[" * 32 + "]" * 32, ["too-big"]),
        ("[" * 5000 + "]" * 5000, ["too-big"]),
        ("[" + "1," * 1_000_000 + "1]", ["too-big"]),
    ],
    ids=["at the limit", "one level too deep", "nesting", "nodes"],
)
def test_the_limits_hold(value, found):
    assert codes(f'{{"game": "scopone", "x-big": {value}}}') == found

"""A record is changed within its own text, and nothing else moves."""

import json
from pathlib import Path
from random import Random

import pytest

from tallyhand.records.text.files import records_of
from tallyhand.records.text.nodes import Mapping, Quoted, Rows, Scalar
from tallyhand.records.text.splicing import SpliceError, appended, removed, replaced, with_value
from tallyhand.records.verdict import judge

SAMPLES = sorted((Path(__file__).parents[2] / "sample_games").glob("*.yaml"))
ITEM = Mapping([(Scalar("n"), Scalar("9"))])
AWKWARD = Rows([(Scalar("note"), Quoted('Вера: "a, b" # \n😀\U000e0001'))])
LISTS = [
    "",
    "KEY:",
    "KEY:   # none yet\n  # - {a: 1}",
    "KEY: []",
    "KEY: [ ]  # none",
    "KEY: [\n]",
    "KEY: [ # none\n  ]",
    "KEY:\n- a: 1",
    "KEY:\n    - a: 1  # one\n\n    # two\n    -\n      a: 2\n      # inner\n      b:\n    # after",
    "KEY: &all\n  - &one {a: 1}\n  - *one",
    "KEY:\n  - a: 1\n  - note: |\n      # text\n\n      - more",
    "KEY:\n  - note: >+\n      text\n\n",
    "KEY:\n  - note: two\n      lines",
    "KEY:\n  – {a: 1, b: 2},\n  •\ta: Вера😀",
    "KEY:\n\u00a0\u00a0- a: 1\ufeff",
    "KEY: [{a: 1}, {a: 2}]",
    "KEY: [ {a: 1}, ] # c",
    "KEY: [\n  {a: 1}, # one, two\n  {a: 2} # two, three\n]",
    "KEY: [\n  {a: 1},\n  {a: 2,\n   # inner\n   b: 3}, # two\n  # end\n]",
    "KEY: [\n  {a: 1},\n  {a: 2}]",
    "KEY:\n  [ {a: 1}\n  , {a: 2}\n  ]",
    "KEY: [\n  {a: 1}\n  ,\n  {a: 2}\n  ,\n]",
]


def layout_drawn_by(rng):
    key = rng.choice(["deals", "half-time", "first-half"])
    lists = LISTS[3:] if key == "first-half" else LISTS
    spelt = rng.choice([key, key.upper().replace("-", "_"), f'"{key}"'])
    body = [
        rng.choice(["game: preference", "title: Пуля 😀 # c\nrules:\n  a: 1\n  # b", "note: |\n  text"]),
        rng.choice(lists).replace("KEY", spelt),
        rng.choice(["", "# the end", "\n# about it\nexpect:\n  a: 1"]),
        rng.choice(["", "first-half: []" if key == "deals" else "deals:\n  - {a: 1}"]),
    ]
    margin = rng.choice(["", "", "  "])
    lines = [margin + line for line in "\n".join(filter(None, body)).split("\n")]
    opening = rng.choice(["", "---\n", "# top\n\n--- # c\n", "%YAML 1.1\n---\n"])
    ending = rng.choice(["", "\n", "\n\n", "\n...\n", "\n...", "\n---\n"])
    return key, (opening + "\n".join(lines) + ending).replace("\n", rng.choice(["\n", "\r\n", "\r"]))


def test_adding_and_removing_gives_the_same_text():
    for rng in map(Random, range(600)):
        key, text = layout_drawn_by(rng)
        texts = [text]
        for item in rng.choices([ITEM, AWKWARD], k=rng.randint(1, 3)):
            texts.append(appended(texts[-1], key, item))
        while len(texts) > 1:
            assert removed(texts.pop(), key, -1) == texts[-1]


@pytest.mark.parametrize("layout", [each for each in LISTS if "&" not in each])
def test_any_item_can_be_replaced_or_removed(layout):
    text = appended(f"game: x\n{layout.replace('KEY', 'deals')}\n", "deals", ITEM)
    text = appended(text, "deals", ITEM)
    for index in (0, 1, -2, -1):
        for changed in (removed(text, "deals", index), replaced(text, "deals", index, AWKWARD)):
            assert all(changed.count(each) == text.count(each) for each in ("# inner", "# after", "# end"))


@pytest.mark.parametrize("key", ["deals", "half-time"])
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_samples_come_back_the_same(sample, key):
    text = sample.read_text(encoding="utf-8")
    assert removed(appended(text, key, ITEM), key, -1) == text


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
@pytest.mark.parametrize("deals", [[], [{"a": 1}], [{"a": 1}, {"a": "😀"}]])
@pytest.mark.parametrize("in_array", [False, True])
def test_json_stays_json(indent, deals, in_array):
    def wrapped(**more):
        record = {"game": "scopone", "title": "😀", "deals": deals} | more
        return [record] if in_array else record

    text = json.dumps(wrapped(), indent=indent)
    longer = appended(text, "deals", ITEM)
    assert json.loads(longer) == wrapped(deals=[*deals, {"n": 9}])
    assert removed(longer, "deals", -1) == text
    assert json.loads(with_value(text, "stake", Scalar("0.5"))) == wrapped(stake=0.5)


@pytest.mark.parametrize(
    ("text", "key", "longer", "back"),
    [
        ("a: 1\r\ndeals:\r\n", "deals", "a: 1\r\ndeals:\r\n  - {n: 9}\r\n", None),
        ("a: 1", "deals", "a: 1\ndeals:\n- {n: 9}", None),
        ("deals: []\na: 1\n", "deals", "deals: [\n  {n: 9}]\na: 1\n", None),
        ("first-half: [] # c\n", "first-half", "first-half: # c\n  - {n: 9}\n", None),
        ("a: 1\n# c\ndeals:\n", "half-time", "a: 1\nhalf-time:\n  - {n: 9}\n# c\ndeals:\n", None),
        ("deals:\n", "half-time", "half-time:\n  - {n: 9}\ndeals:\n", None),
        ("deals: null # c\n", "deals", "deals: # c\n  - {n: 9}\n", "deals: # c\n"),
        ("a: 1\n", "first-half", "a: 1\nfirst-half:\n  - {n: 9}\n", "a: 1\nfirst-half: []\n"),
        ('{"a": 1}', "deals", '{"a": 1, "deals": [{"n": 9}]}', '{"a": 1, "deals": []}'),
        ('{"deals": null}', "deals", '{"deals": [{"n": 9}]}', '{"deals": []}'),
    ],
)
def test_the_first_item(text, key, longer, back):
    assert appended(text, key, ITEM) == longer
    assert removed(longer, key, 0) == (back or text)


def test_a_deal_added_among_odd_bullets_is_scored():
    text = "game: scopone\nplayers: [A, B, C, D]\ndeals:\n  • points: [3, 1]\n"
    longer = appended(text, "deals", Mapping([(Scalar("points"), Scalar("2 2"))]))
    assert len(judge(next(records_of(longer, "f"))).score.deals) == 2


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Stake: 1   # each\n", "Stake: 5   # each\n"),
        ("stake: # each\n", "stake: 5 # each\n"),
        ("a: 1\n\n# c\nfirst-half: []", "a: 1\nstake: 5\n\n# c\nfirst-half: []"),
        ("{a: 1}", "{a: 1, stake: 5}"),
    ],
)
def test_a_value_is_set_in_place(text, changed):
    assert with_value(text, "stake", Scalar("5")) == changed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "no record"),
        ("a: 1\n---\na: 2\n", "several records"),
        ('{"game": "x"}\n{"game": "y"}\n', "several records"),
        ("words", "not a record"),
        ("a: 1\ndeals: [\n", "line "),
        ('{"deals"\n: []}', "unusual layout"),
        ("deals: 3\n", "not a list"),
        ("deals: []\nDeals: []\n", "twice"),
        ("a: &a []\ndeals: *a\n", "alias"),
        ("<<: {deals: []}\n", "merge"),
        ("deals: &a []\nb: *a\n", "more of the record"),
        ("a: 1\u2028deals:\u2028", "line ends"),
    ],
)
def test_what_cannot_be_extended_safely_is_refused(text, cause):
    with pytest.raises(SpliceError, match=cause):
        appended(text, "deals", ITEM)


def test_an_item_that_is_referred_to_or_is_not_there_is_refused():
    text = "deals:\n  - {a: &x 1}\n  - {a: *x}\n"
    with pytest.raises(SpliceError, match="anchor &x"):
        removed(text, "deals", 0)
    with pytest.raises(SpliceError, match="no such item"):
        replaced(text, "deals", 2, ITEM)

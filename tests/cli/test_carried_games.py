"""Games that go on in another record, in `standings`, `score --total` and `compare --total`."""

import json
from itertools import permutations

import pytest

from tests.records_by_hand import preference

WHISTED = "declarer: Anna, contract: 8H, whisters: Boris, tricks: 8"
EIGHT = "declarer: Boris, contract: 8H, whisters: none"


def shown(run, command, records, *flags):
    return json.loads(run(*command.split(), "-", "--format", "json", *flags, stdin="---\n".join(records)).stdout)


def part(start, *deals, keys=""):
    return f"game: scopone\nplayers: [A, B]\nstart: {start}\n{keys}\ndeals: [{', '.join(deals)}]\n"


def figures_of_a(run, records, *flags):
    """Matches, wins and points, in which the two commands must agree."""
    row = next(row for row in shown(run, "standings", records, *flags)["rows"] if row["player"] == "A")
    total = shown(run, "score --total", records, *flags)
    assert [total[key]["A"] for key in ("matches", "wins", "points")] == [row["matches"], row["wins"], row["for"]]
    return row["matches"], row["wins"], row["for"]


def test_a_match_is_one_in_whatever_order_its_records_stand(run):
    parts = [part([0, 0], "points: 4-1"), part([4, 1]), part([4, 1], "points: 4-1"), part([8, 2], "points: 4-1")]
    assert {figures_of_a(run, each) for each in permutations(parts)} == {(1, 1, 12)}


def test_no_match_goes_on_from_a_later_one(run):
    records = [
        part([0, 0], "points: 4-1", keys="date: 2026-10-01"),
        part([4, 1], "points: 4-1", keys="date: 2026-09-01"),
    ]
    assert figures_of_a(run, records) == figures_of_a(run, records[::-1]) == (2, 0, 12)


def test_one_record_has_one_sequel(run):
    assert figures_of_a(run, [part([0, 0], "points: 4-1"), *[part([4, 1], "points: 4-1")] * 2]) == (2, 0, 16)


def test_other_rules_do_not_part_a_match(run):
    keys = "rules: {target: 11}"
    records = [part([8, 2], "points: 4-1", keys=keys), part([0, 0], "points: 4-1", "points: 4-1", keys=keys)]
    assert figures_of_a(run, records, "--target", 7) == (1, 1, 12)


def test_compare_counts_the_match_once_and_says_whose_wins_change(run):
    records = [part([8, 2], "points: 4-1"), part([0, 0], "points: 4-1", "points: 4-1")]
    found = shown(run, "compare --total", records, "--vary", "target=7,21")
    assert [found["points"][column]["A"] for column in found["columns"]] == [12, 12]
    assert (
        found["verdict"]
        == "A would have won 1 match under target=7, but none under target=21. No deal's points change."
    )
    assert "over 1 match" in run("compare", "-", "--total", "--vary", "target=7,21", stdin="---\n".join(records)).stdout


@pytest.mark.parametrize("flags", [(), ("--preset", "leningrad")])
@pytest.mark.parametrize(
    ("sheet", "is_one"),
    [
        ("{pool: [6, 0, 0], whists: {Boris: {Anna: 12}}}", True),
        ("{pool: [6, 0, 0], whists: {Boris: {Anna: 14}, Anna: {Boris: 2}}}", True),
        ("{pool: [6, 0, 0], whists: {Boris: {Anna: 40}}}", False),
        ("{pool: [0, 0, 30], hill: [50, 0, 0]}", False),
    ],
)
def test_a_sheet_goes_on_only_from_the_record_that_wrote_it(run, flags, sheet, is_one):
    records = [preference(WHISTED, rules="sochi"), preference(EIGHT, rules="sochi", sheet=sheet, carried="true")]
    rows = shown(run, "standings", records, "--by", "game", *flags)["rows"]
    assert [len(row["records"]) for row in rows] == ([2] if is_one else [1, 1])


def test_the_rest_of_a_game_is_not_called_a_game(run):
    rest = preference(EIGHT, rules="sochi", sheet="{pool: [6, 0, 0]}", carried="true")
    page, found = run("standings", "-", stdin=rest).stdout, shown(run, "standings", [rest])
    assert (page.startswith("Preference: the rest of 1 game"), "Head to head" in page) == (True, False)
    assert (found["games"], found["carried_over"]) == (0, 1)

"""The reference cases, most of whose figures come from other people's programs and books."""

import re
from fractions import Fraction

import pytest
import yaml

import tallyhand

LEGAL = [
    "scopone-*.yaml",
    "preference-deals-*.yaml",
    "preference-published.yaml",
    "preference-conventions.yaml",
    "preference-played.yaml",
    "preference-classic-*.yaml",
    "as-typed/*.yaml",
    "club/*.yaml",
    "written/*.yaml",
]


def files(cases, pattern):
    found = sorted(cases.glob(pattern))
    assert found
    return found


@pytest.mark.parametrize("pattern", LEGAL)
def test_legal_records_have_no_problem(cases, pattern):
    assert tallyhand.check(*files(cases, pattern)) == []


def test_of_the_whole_games_one_goes_on_past_its_end(cases):
    assert [problem.code for problem in tallyhand.check(cases / "preference-games.yaml")] == ["after-the-end"]


def test_all_valid_json_is_read(cases):
    assert tallyhand.check(*files(cases, "json/*.json")) == []
    assert [(each.severity, each.play) for each in tallyhand.check(*files(cases, "json/*.jsonl"))] == [("error", 2)]


def line_of(file, problem):
    return file.read_text(encoding="utf-8").split("\n")[problem.line - 1]


@pytest.mark.parametrize("pattern", ["illegal*/*.yaml", "refused*/*.yaml"])
def test_an_illegal_record_is_refused_first_at_its_marked_line(cases, pattern):
    for file in files(cases, pattern):
        errors = [problem for problem in tallyhand.check(file) if problem.severity == "error"]
        assert errors, file
        assert "# error" in line_of(file, errors[0]), errors[0]


def test_a_slip_is_read_as_it_was_meant_or_is_the_first_problem(cases):
    for file in files(cases, "slips/*.yaml"):
        if found := tallyhand.check(file):
            assert "# slip" in line_of(file, found[0]), found[0]
        else:
            assert "\nexpect:" in file.read_text(encoding="utf-8"), file


@pytest.mark.parametrize("name", ["impossible-points", "capture-left-out"])
def test_a_clubs_impossible_scopone_is_refused_at_its_marked_line(cases, name):
    [problem] = tallyhand.check(file := cases / "refused-club" / f"{name}.yaml")
    assert problem.severity == "error"
    assert "# error" in line_of(file, problem)


@pytest.mark.parametrize("file", ["scopone-rules.yaml", "club/scopone.yaml"])
def test_the_winner_of_a_match(cases, file):
    matches = [record for record in tallyhand.load(cases / file) if "x-winner:" in record.text]
    assert matches
    for record in matches:
        assert tallyhand.score(record).winner == yaml.safe_load(record.text)["x-winner"]


@pytest.mark.parametrize("pattern", [*LEGAL[:-1], "preference-games.yaml"])
def test_any_one_figure_of_an_expect_that_is_two_off_is_an_error(cases, pattern):
    tried = 0
    for file in files(cases, pattern):
        records = [record for record in tallyhand.load(file) if "expect:" in record.text]
        for record in records[:: len(records) // 8 + 1]:
            text = record.text
            end = text.find("x-winner:") if "x-winner:" in text else len(text)
            for number in re.compile(r"-?\d+(\.\d+)?").finditer(text, text.rindex("expect:"), end):
                off = text[: number.start()] + str(Fraction(number[0]) + 2) + text[number.end() :]
                assert "error" in [problem.severity for problem in tallyhand.check(record._replace(text=off))], off
                tried += 1
    assert tried

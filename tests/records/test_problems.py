"""Where problems point, and which are reported together."""

import ast
import re
from pathlib import Path

import pytest

import tallyhand
from tallyhand.records.problems import CODES
from tests.records_by_hand import codes, marked, preference, problems, sample, scopone

EIGHT = "declarer: Anna, contract: 8H, whisters: none"


@pytest.mark.parametrize(
    ("pile", "line", "column"),
    [
        ("7D 2S 7D", 4, 20),
        ("'7D 2S 7D'", 4, 21),
        ('"7D,2S,  7D"', 4, 23),
        ("&7D-twice 7D 2S 7D", 4, 30),
        ("[7D, 2S, 7D]", 4, 23),
        ("7D 2S\n        3S 7D", 5, 12),
        ("|  # 7D first\n        7D 2S\n        7D", 6, 9),
        ("\n        - 7D\n        - 2S 7D", 6, 14),
    ],
)
def test_a_problem_points_at_its_word_in_any_style_of_yaml(pile, line, column):
    [problem] = problems(f"game: scopone\ndeals:\n  - piles:\n      South: {pile}\n")
    assert (problem.line, problem.column, problem.excerpt[1]) == (line, column, "7D")


def test_lines_count_from_the_start_of_the_file():
    text = f"{scopone()}---\n# a comment\n{scopone('piles: {South: 1X}')}"
    assert [(problem.line, problem.column) for problem in problems(text)] == [(9, 21)]


def test_a_broken_record_hides_no_other():
    text = "---\n".join(
        [scopone("piles: {South: 1X}"), "game: [scopone\n", "note: 'open\n", scopone("piles: {South: 1Y}")]
    )
    assert codes(text) == ["unknown-card", "bad-yaml", "bad-yaml", "unknown-card"]


def test_a_bad_byte_hides_no_other_record(tmp_path):
    (file := tmp_path / "log.yaml").write_bytes(b"game: scopone\nnote: caf\xe9\n---\ngame: bridge\n")
    assert [(each.line, each.column, each.code) for each in tallyhand.check(file)] == [
        (2, 10, "bad-encoding"),
        (4, 7, "bad-value"),
    ]


def test_records_are_found_across_the_blocks_of_a_long_file():
    records = list(tallyhand.loads(f"---\ngame: scopone\nnote: {'x' * 1000}\n" * 300))
    assert [(each.number, each.line) for each in records] == [(number + 1, 3 * number + 1) for number in range(300)]


def test_independent_problems_are_all_reported_in_order():
    record = preference(
        "declarer: Ana, contract: 5H",
        "declarer: Anna, contract: 7H, whisters: Anna, tricks: [7, 2, 2], invited: true",
        f"{EIGHT}, nte: fine",
        rules="sochi",
    )
    assert codes(record) == [
        "unknown-player",
        "bad-value",
        "illegal-whist",
        "trick-count",
        "switched-off",
        "unknown-key",
    ]


def test_a_misspelt_key_is_not_also_reported_as_missing():
    assert codes(preference("declarer: Anna, contract: 7H, whisers: Boris, tricks: 7")) == ["unknown-key"]


def test_after_an_error_the_deal_moves_on_but_no_expect_is_checked():
    deals = [
        "contract: all-pass, tricks: [9, 9, 9, 9]",
        "declarer: Anna, contract: 5H",
        "declarer: Anna, contract: 8H, conceded: true",
    ]
    assert codes(preference(*deals, players=4, expect="{pool: [9, 9, 9, 9]}")) == [
        "trick-count",
        "bad-value",
        "resting-dealer",
    ]


def test_while_the_dealer_is_in_doubt_nothing_is_judged_by_it():
    deals = [f"{EIGHT}, dealer: Borris", EIGHT, f"{EIGHT}, dealer: Anna"]
    assert codes(preference(*deals, players=4)) == ["unknown-player", "resting-dealer"]


def test_a_slip_that_is_carried_forward_is_reported_once():
    deals = [f"{EIGHT}, expect: {{pool: {{Anna: {pool}}}}}" for pool in (8, 14, 21, 24)]
    assert marked(preference(*deals)) == [("expect-mismatch", "8"), ("expect-mismatch", "21")]


@pytest.mark.parametrize(
    ("written", "agrees"),
    [
        ("13.33", True),
        ("13.34", True),
        ("13.32", False),
        ("13", True),
        ("14", True),
        ("12", False),
        ("40/3", True),
        ("27/2", False),
    ],
)
def test_a_balance_may_be_off_by_less_than_its_last_digit(written, agrees):
    record = preference(sheet="{pool: [2, 0, 0]}", expect=f"{{balance: {{Anna: {written}}}}}")
    assert codes(record) == ([] if agrees else ["expect-mismatch"])


def test_a_whole_unit_off_is_too_much_and_other_figures_are_exact():
    assert codes(preference(sheet="{pool: [3, 0, 0]}", expect="{balance: {Anna: 21}}")) == ["expect-mismatch"]
    assert codes(preference(sheet="{pool: [2.5, 0, 0]}", expect="{pool: {Anna: 2}}")) == ["expect-mismatch"]
    assert codes(preference(sheet="{bombs: {Anna: [1, 2]}}", expect="{bombs: {Anna: [2, 1]}}")) == ["expect-mismatch"]


def test_a_dealer_out_of_turn_is_a_warning_but_not_on_the_first_deal():
    assert codes(preference(f"{EIGHT}, dealer: Anna", f"{EIGHT}, dealer: Boris", f"{EIGHT}, dealer: Anna")) == [
        "out-of-turn"
    ]
    assert codes(scopone("piles: {South: 7D 7H}, dealer: East", "piles: {South: 7D 7H}, dealer: East")) == [
        "out-of-turn"
    ]


def test_a_scopone_deal_after_the_end_is_a_warning():
    assert codes(sample("scopone-match").replace("expect: {points: [11, 10]}", "  - piles: {Anna: 7D 7H}")) == [
        "after-the-end"
    ]


@pytest.mark.parametrize(
    "value",
    [
        "a" * (8 << 20),
        "[" * 100_000,
        "[" * 32 + "]" * 32,
        "&a " + "[" * 20 + "]" * 20 + "\nx-b: " + "[" * 20 + "*a" + "]" * 20,
        "&a0 [x]\n" + "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 9)),
        "[" + "1," * 1_000_000 + "]",
        "1\ntarget: 1234567890123456",
    ],
    ids=["bytes", "nesting", "one level too deep", "nesting through an alias", "aliases", "nodes", "digits"],
)
def test_a_record_beyond_a_limit_is_refused_and_the_next_is_read(value):
    assert codes(f"game: scopone\nx-big: {value}\n---\ngame: bridge") == ["too-big", "bad-value"]


def test_a_record_at_the_limits_is_read():
    assert codes(f"game: scopone\ntarget: 123456789012345\nx-deep: {'[' * 31}{']' * 31}") == []


def test_every_code_that_is_raised_is_explained_and_the_other_way_round():
    root, raised = Path(__file__).resolve().parents[2], set()
    for file in (*(root / "rules").rglob("*.py"), *(root / "records").rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            name = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
            if name in ("RuleError", "ParseError", "Fault", "error", "warn"):
                raised.add(getattr(node.args[name not in ("RuleError", "Fault")], "value", None))
            elif name in ("Problem", "_problem") or (name == "_replace" and file.name == "problems.py"):
                raised.update(re.findall(r"'([a-z]+-[a-z]+)'", ast.unparse(node)))
            elif file.name == "auction.py" and isinstance(node, ast.Tuple) and len(node.elts) == 2:
                raised.add(getattr(node.elts[0], "value", None))
    assert {code for code in raised if isinstance(code, str)} == set(CODES)


@pytest.mark.parametrize(
    ("deal", "found"),
    [
        (
            "declarer: Anna, contract: 7H, whisters: Anna, tricks: [5, 5, 5], misdeals: x",
            ["illegal-whist", "trick-count", "bad-value"],
        ),
        (
            "auction: 6H 6S pass, contract: 7H, tricks: [5, 5, 5], invited: true",
            ["bid-too-low", "trick-count", "switched-off"],
        ),
        ("auction: 7H pass pass, contract: 6H, whisters: Anna, tricks: 6", ["contract-not-bid", "illegal-whist"]),
    ],
)
def test_one_error_hides_no_independent_one_in_its_deal(deal, found):
    assert codes(preference(deal, rules="sochi")) == found


@pytest.mark.parametrize(
    "rules", [{"rules": "preset: sochi, scale: 3"}, {"rules": "preset: sochi, conv: predator"}, {"preset": "sochi"}]
)
def test_where_the_rules_cannot_be_read_only_what_is_wrong_under_any_is_reported(rules):
    deals = "declarer: Anna, contract: 6S, half-whist: Vera", "contract: all-pass, tricks: [5, 5, 5]"
    assert set(codes(preference(*deals, expect="{pool: [9, 9, 9]}", **rules))) - {"bad-value", "unknown-key"} == {
        "trick-count"
    }
    assert codes(scopone("piles: {South: 7D 7H}, sweeps: [5, 0]", rules="napola: maybe")) == [
        "bad-value",
        "impossible-count",
    ]

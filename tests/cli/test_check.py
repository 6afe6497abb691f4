import json
from pathlib import Path

import pytest

import tallyhand
from tests.records_by_hand import preference

GOOD = preference("declarer: Anna, contract: 8H, whisters: none")
BAD = preference("contract: 5H")
WARNED = GOOD + "  - {dealer: Vera, declarer: Anna, contract: 8H, whisters: none}\n"


@pytest.fixture
def logs(tmp_path):
    files = {"b/2.yml": BAD, "b/1.YAML": WARNED, "a.yaml": f"{GOOD}---\n{BAD}", "c.txt": BAD, ".hidden/x.yaml": BAD}
    for name, text in files.items():
        (file := tmp_path / "logs" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return "logs"


def test_folders_are_walked_in_order_and_a_count_ends_the_report(run, logs):
    lines = run("check", logs, status=1).stdout.splitlines()
    assert [Path(line.partition(": ")[0]).as_posix() for line in lines[:-1]] == [
        "logs/a.yaml:11:16",
        "logs/b/1.YAML:6:14",
        "logs/b/2.yml:5:16",
    ]
    assert lines[-1] == "4 records in 3 files: 2 errors, 1 warning"


def test_the_report_is_the_same_whatever_the_jobs(run, logs, tmp_path):
    (tmp_path / logs / "long.yaml").write_text(f"{GOOD}---\n{BAD}---\n" * 1500)
    assert run("check", logs, "--jobs", 3, status=1).stdout == run("check", logs, status=1).stdout


def test_json_is_one_object(run, logs):
    report = json.loads(run("check", logs, "missing.yaml", "--format", "json", status=2).stdout)
    assert (report["files"], report["records"], len(report["problems"]), len(report["unreadable"])) == (3, 4, 3, 1)
    assert list(report["problems"][0]) == [
        "file",
        "line",
        "column",
        "severity",
        "code",
        "message",
        "record",
        "deal",
        "play",
        "id",
    ]


def test_github_annotations_are_escaped(run, tmp_path):
    (tmp_path / "a,b:c.yaml").write_text(preference("contract: 100%"))
    line = run("check", "a,b:c.yaml", "--format", "github", status=1).stdout.splitlines()[0]
    assert line.startswith("::error file=a%2Cb%3Ac.yaml,line=5,col=16,title=bad-value::'100%25' is not a contract")


@pytest.mark.parametrize(
    ("text", "flags", "status"),
    [
        (GOOD, "--strict", 0),
        (WARNED, "", 0),
        (WARNED, "--strict", 1),
        (WARNED, "--strict --ignore out-of-turn", 0),
        (BAD, "", 1),
        ("# nothing\n", "", 2),
    ],
)
def test_the_exit_status_is_all_that_quiet_gives(run, text, flags, status):
    assert run("check", "-", "--quiet", *flags.split(), stdin=text, status=status).output == ""


@pytest.mark.parametrize("codes", ["bad-value", "bad-value,not-judged"])
def test_ignoring_an_error_passes_nothing_that_it_kept_from_being_judged(run, codes):
    result = run("check", "-", "--ignore", codes, stdin=BAD, status=1)
    assert ("(1 ignored)" in result.stdout, "[not-judged]" in result.stdout) == (True, True)


@pytest.mark.parametrize(
    ("play", "flags", "code"),
    [
        ("{card: 7S, x-ms: 5}, {card: 8S}", "", None),
        ("{card: 7S, x-ms: 5}, {card: 7C}", "", "must-follow-suit"),
        ("{card: 7S, ms: 5}, {card: 8S}", "--ignore unknown-key", None),
        ("{card: 7S, ms: 5}, {card: 7C}", "--ignore unknown-key", "must-follow-suit"),
        ("{crad: 7S}, {card: 8S}", "--ignore unknown-key", "not-judged"),
    ],
)
def test_a_play_with_a_key_of_ones_own_is_judged(run, play, flags, code):
    hands = "hands: {Anna: ♠7 ♦AKQJ ♥AKQJ10, Boris: ♠8 ♣AKQJ10987 ♦10, Vera: ♠AKQJ109 ♦987 ♥9}"
    text = preference(f"{hands}, declarer: Anna, contract: 6H, whisters: Boris, plays: [{play}]", rules="sochi")
    flags = ["--strict", "--ignore", "unfinished-deal", "--format", "json", *flags.split()]
    report = json.loads(run("check", "-", *flags, stdin=text, status=int(bool(code))).stdout)
    assert [problem["code"] for problem in report["problems"]] == [code] * bool(code)


def test_deals_under_an_ignored_key_do_not_pass(run):
    text = GOOD.replace("deals:", "smazzate:")
    assert "[swallowed-key]" in run("check", "-", "--ignore", "unknown-key", stdin=text, status=1).stdout


def test_a_misspelt_code_is_wrong_usage(run):
    assert "did you mean 'out-of-turn'" in run("check", "-", "--ignore", "out-of-trun", status=2).stderr


@pytest.mark.parametrize("name", ["empty.yaml", "empty.json", "empty.jsonl.gz"])
def test_an_empty_file_among_others_fails_a_strict_check(run, tmp_path, name):
    (tmp_path / name).touch()
    (tmp_path / "good.yaml").write_text(GOOD)
    assert f"{name}:1:1: warning: this file holds no record" in run("check", ".").stdout
    run("check", ".", "--strict", status=1)
    run("check", ".", "--strict", "--allow-empty")
    assert [problem.code for problem in tallyhand.check(".")] == ["empty-file"]


@pytest.mark.parametrize("keys", ["plays: [{card: 7D, capture: [KS]}]", "moves: [7D x KS], points: [3, 1]"])
def test_another_programs_word_for_a_play_is_never_passed_unjudged(run, keys):
    text = f"game: scopone\ndeals:\n  - {{{keys}}}\n"
    assert "[not-judged]" in run("check", "-", "--ignore", "unknown-key", stdin=text, status=1).stdout

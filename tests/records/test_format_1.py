"""Records keep opening: what a released version read or wrote, every later one reads.

Each folder of `released/` holds what the commit of that name wrote.
"""

import json
import shutil
from pathlib import Path

import pytest

import tallyhand
from tallyhand import preference, scopone
from tests.records_by_hand import preference as record

RELEASED = sorted(Path(__file__).with_name("released").glob("*/*"))


def test_every_key_of_format_1_opens_and_scores_as_it_did():
    found = tallyhand.check(Path(__file__).with_name("format_1"))
    assert [problem.code for problem in found] == ["part-length", "part-length"]


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_what_a_release_wrote_opens_and_goes_on(run, file):
    assert {problem.code for problem in tallyhand.check(file)} <= {"unfinished-deal"}
    for each in tallyhand.load(file):
        game = (scopone if "scopone" in file.name else preference).Game.from_record(each)
        assert game.deals
    run("replay", copy := shutil.copyfile(file, file.name))
    if file.name.startswith("keep"):
        run("add", copy, "3 2" if "scopone" in file.name else "all-pass 3 3 4")
    elif file.name.startswith("play"):
        before = file.read_text(encoding="utf-8")
        run("play", "--resume", copy, stdin="m1")
        assert Path(copy).read_text(encoding="utf-8") != before


def test_a_game_that_the_first_release_scored_otherwise_gets_every_answer(run, cases):
    [file] = (cases / "released").iterdir()
    for command in ("score", "score --total", "compare", "compare --total", "replay", "standings"):
        done = run(*command.split(), file, status=1)
        assert ("194.5" in done.stdout, "the record expects 269.5" in done.stderr) == (True, True), command
    assert "tricks" in run("solve", file, "--deal", 1, status=1).stdout
    assert run("check", file, status=1).stdout.endswith("4 errors\n")
    assert "expects 269.5" in run("add", shutil.copyfile(file, "f.yaml"), "hill simple-1 4").stderr


DOWN = "declarer: Anna, contract: 6H, whisters: Boris, tricks: 5"


@pytest.mark.parametrize(
    "text", [record(DOWN, expect="{hill: [9, 0, 0]}"), record(f"{DOWN}, expect: {{hill: [9, 0, 0]}}")]
)
def test_an_expect_that_differs_withholds_no_answer(run, text):
    [wrong], [right] = tallyhand.loads(text), tallyhand.loads(record(DOWN))
    for function in (tallyhand.score, tallyhand.compare):
        with pytest.raises(tallyhand.RecordError, match="expects 9") as raised:
            function(wrong, preset="leningrad")
        assert raised.value.answer.balance == function(right, preset="leningrad").balance
    game = preference.Game.from_record(wrong)
    game.add(game.pop())
    assert (game.balance, "expect" in tallyhand.dumps(wrong)) == (tallyhand.score(right).balance, True)
    assert json.loads(run("score", "-", "--format", "json", stdin=text, status=1).stdout)["sheet"]["hill"]["Anna"] == 2


def test_any_other_error_carries_no_answer():
    with pytest.raises(tallyhand.RecordError) as raised:
        tallyhand.score(*tallyhand.loads(record("contract: 6H", expect="{hill: [9, 0, 0]}")))
    assert raised.value.answer is None

"""`keep` off a terminal, `add` and `undo`."""

import json
import subprocess
import time
from pathlib import Path
from random import Random

import pytest

import tallyhand
from tests.conftest import COMMAND
from tests.records_by_hand import preference, sample, scored

NEW = "keep", "f.yaml", "--players", "Anna,Boris,Vera", "--preset", "sochi"
EIGHT = "declarer: Anna, contract: 8H, whisters: none"


def kept():
    return scored(Path("f.yaml").read_text(encoding="utf-8"))


def test_off_a_terminal_it_goes_on_after_a_refused_line_and_then_fails(run):
    result = run(*NEW, "--target", 20, "--stake", "0,5", stdin="a 6h 5 b\nb 7s\n\nv 6x 6 a\nрасп 3 3 4\n", status=1)
    assert [line.split(":")[1] for line in result.stderr.splitlines() if "error" in line] == [" line 2", " line 4"]
    assert "Who whisted" in result.stderr
    assert (len(kept().deals), kept().rules.target, kept().stake) == (2, 20, 0.5)
    assert "Deal 3, dealt by Boris" in run("keep", "f.yaml", stdin="a 8h pass\nquit\na 8h pass\n").stdout
    assert len(kept().deals) == 3


@pytest.mark.parametrize(
    "flags", [[], ["--game", "preference"], ["--preset", "sochi", "--players", "A,B"], [*NEW[2:], "--whole"]]
)
def test_a_file_that_cannot_begin_is_not_made(run, flags):
    run("keep", "f.yaml", *flags, stdin="", status=2)
    assert not Path("f.yaml").exists()


def test_a_whole_game_of_1971_goes_through_its_parts(run):
    first_half = [f"{item} {0 if item == 'misere' else item}" for item in (6, 7, 8, 9, 10, "misere") for _ in range(3)]
    lines = [*first_half, *["3 3 4"] * 6, "stake 0.1", "a 8h pass"]
    run("keep", "f.yaml", "--game", "preference", "--players", "Anna,Boris,Vera", "--whole", stdin="\n".join(lines))
    assert [deal.engine.part.key for deal in kept().deals] == ["first-half"] * 18 + ["half-time"] * 6 + ["second-half"]
    run("check", "--strict", "f.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_add_and_undo_give_the_same_bytes_back(run, encoding):
    before = sample("preference-starter").replace("Anna", "Аня").replace("\n", "\r\n").encode(encoding)
    Path("f.yaml").write_bytes(before)
    flags = ["--encoding", encoding] if encoding == "cp1251" else []
    assert "down 1" in run("add", "f.yaml", "а", "6H", "-1", "Boris", *flags).stdout
    assert "declarer: Аня" in run("undo", "f.yaml", *flags).stdout
    assert Path("f.yaml").read_bytes() == before


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        (preference(EIGHT, expect="{pool: [6, 0, 0]}", rules="sochi"), 2, "'expect'"),
        (preference("hands: {Anna: ♠AKQJ ♦AKQ ♥AKQ}"), 2, "no result"),
        (preference() + "---\n" + preference(), 2, "2 records"),
        (preference("contract: 6H"), 1, "has errors"),
        ("game: preference\nbalance: {Anna: 1, Boris: -1, Vera: 0}\n", 1, "only by its 'balance'"),
    ],
)
def test_a_file_that_cannot_be_extended_is_refused_with_the_cause(run, text, status, cause):
    Path("f.yaml").write_text(text, encoding="utf-8")
    assert cause in run("add", "f.yaml", "Anna 8H pass", status=status).stderr
    assert Path("f.yaml").read_text(encoding="utf-8") == text


def test_an_earlier_deal_is_corrected_and_keeps_its_note(run):
    Path("f.yaml").write_text(
        preference(f"{EIGHT}, note: lucky", "contract: all-pass, tricks: [3, 3, 4]", rules="sochi")
    )
    run("add", "f.yaml", "fix 1 all-pass 4 3 3")
    assert ([deal.value for deal in kept().written], kept().deals[0].form.note) == ([1, 2], "lucky")
    run("undo", "f.yaml", "--deal", 1)
    assert kept().sheet.hill == [0, 0, 1]


def test_a_correction_that_a_later_deal_contradicts_changes_nothing(run):
    Path("f.yaml").write_text(text := preference(EIGHT, EIGHT.replace("Anna", "Gleb"), players=4, rules="sochi"))
    assert "deal 1 would be wrong" in run("undo", "f.yaml", "--deal", 1, status=1).stderr
    assert Path("f.yaml").read_text() == text


@pytest.mark.parametrize("correction", ["fix 1 a 9h pass", "remove 1", "stake 5"])
def test_undo_after_a_correction_takes_that_back_and_no_deal(run, correction):
    run(*NEW, stdin="a 8h pass\nb 8h pass\n")
    before = Path("f.yaml").read_text()
    assert f"Taken back: {correction}" in run("keep", "f.yaml", stdin=f"{correction}\nv 8h pass\nundo\nundo\n").stdout
    assert Path("f.yaml").read_text() == before


def test_no_deal_is_removed_from_the_middle_of_a_first_half(run):
    Path("f.yaml").write_text(preference(first_half=["contract: 6H, tricks: 6", "contract: 7H, tricks: 3"]))
    assert "another declarer" in run("undo", "f.yaml", "--deal", 1, status=1).stderr


def test_undo_takes_out_a_last_deal_that_has_an_error(run):
    Path("f.yaml").write_text(preference(EIGHT, "contract: 6H"))
    run("undo", "f.yaml")
    assert len(kept().deals) == 1


def test_a_program_gets_json(run):
    run("keep", "f.yaml", "--game", "scopone", "--players", "Noi,Loro", stdin="3 2\n")
    added = json.loads(run("add", "f.yaml", "1", "3", "--format", "json").stdout)
    assert (added["accepted"], added["points"], [deal["number"] for deal in added["deals"]]) == (True, [4, 5], [2])
    refused = json.loads(run("add", "f.yaml", "3", "--format", "json", status=1).stdout)
    assert (refused["accepted"], refused["question"]) == (False, "And Loro?")
    assert json.loads(run("undo", "f.yaml", "--format", "json").stdout)["points"] == [3, 2]


def test_the_drawing_follows_each_deal_and_replaces_nothing_else(run):
    Path("notes.svg").write_text("mine")
    run(*NEW, "--svg", "notes.svg", stdin="", status=2)
    run(*NEW, "--svg", "p.svg", stdin="a 8h pass\n")
    run("keep", "f.yaml", "--svg", "p.svg", stdin="b 9h pass\n")
    assert Path("p.svg").read_text(encoding="utf-8") == run("score", "f.yaml", "--svg", "-").stdout
    assert Path("notes.svg").read_text() == "mine"


@pytest.mark.parametrize("name", ["preference-evening", "scopone-match"])
def test_score_shows_only_the_last_deal(run, name):
    text, deals = sample(name), len(scored(sample(name)).deals)
    whole, last = (run("score", "-", *flags, stdin=text).stdout for flags in ([], ["--last"]))
    assert whole.endswith(last[last.index(f"Deal {deals},") :])
    assert last.count("dealt by") == 1
    for command in ("score", "replay"):
        assert (
            run(command, "-", "--deal", "last", stdin=text).stdout
            == run(command, "-", "--deal", deals, stdin=text).stdout
        )


def test_two_writers_at_once_lose_nothing(run):
    run(*NEW, stdin="")
    writers = [
        subprocess.Popen([*COMMAND, "keep", "f.yaml"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) for _ in "ab"
    ]
    for writer, name in zip(writers, "ab", strict=True):
        writer.stdin.write(f"{name} 8h pass\n".encode() * 25)
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0]
    assert kept().sheet.pool == [150, 150, 0]


def test_a_kill_at_any_moment_leaves_every_confirmed_deal_in_a_sound_file(run):
    run(*NEW, stdin="")
    rng = Random(1)
    for _ in range(8):
        before = len(kept().deals)
        with subprocess.Popen([*COMMAND, "keep", "f.yaml"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper:
            keeper.stdin.write(b"a 8h pass\n" * 30)
            keeper.stdin.flush()
            next(line for line in keeper.stdout if line.startswith(b"Deal "))
            time.sleep(rng.uniform(0, 0.03))
            keeper.kill()
            confirmed = 1 + sum(line.startswith(b"Deal ") for line in keeper.stdout)
        assert tallyhand.check("f.yaml") == []
        assert len(kept().deals) - before in (confirmed, confirmed + 1)

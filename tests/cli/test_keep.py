"""`keep` off a terminal, `add` and `undo`."""

import json
import os
import re
import subprocess
import time
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryFile

import pytest
import yaml

import tallyhand
from tests.conftest import COMMAND, unix_only
from tests.records_by_hand import codes, preference, sample, scored

NEW = "keep", "f.yaml", "--players", "Anna,Boris,Vera", "--preset", "sochi"
EIGHT = "declarer: Anna, contract: 8H, whisters: none"
ALL_PASS = "contract: all-pass, tricks: [3, 3, 4]"


def kept():
    return scored(Path("f.yaml").read_text(encoding="utf-8"))


def test_off_a_terminal_it_stops_at_the_first_refused_line(run):
    lines = "a 6h 5 b\n\nb 7s\nall-pass 0 2 8\nundo\nundo\n"
    result = run(*NEW, "--target", 20, "--stake", "0,5", stdin=lines, status=1)
    assert [line.split(":")[1] for line in result.stderr.splitlines() if "error" in line] == [" line 3"]
    assert "Who whisted" in result.stderr
    assert (len(kept().deals), kept().rules.target, kept().stake) == (1, 20, 0.5)
    assert "Deal 2, dealt by Anna" in run("keep", "f.yaml", stdin="a 8h pass\nquit\na 8h pass\n").stdout
    assert len(kept().deals) == 2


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
    six = "declarer: Anna, contract: 6H, whisters: none"
    Path("f.yaml").write_text(text := preference(EIGHT, six, rules="preset: sochi, all-pass-exit: [7]"))
    assert "deal 2 would be wrong" in run("add", "f.yaml", "fix 1 all-pass 3 3 4", status=1).stderr
    assert Path("f.yaml").read_text() == text


def dealers():
    return [kept().dealer_of(number) for number in range(1, len(kept().deals) + 1)]


@pytest.mark.parametrize("shape", ["flow", "block", "json"])
@pytest.mark.parametrize("number", [1, 2])
def test_removing_a_deal_moves_no_dealer_and_no_talons_bonus(run, shape, number):
    deal = "declarer: Anna, contract: 8H, whisters: none, talon: AS AC"
    text = preference(f"dealer: Boris, {deal}", deal, deal, players=4)
    dump = {"flow": lambda _: text, "block": yaml.safe_dump, "json": json.dumps}[shape]
    Path("f.yaml").write_text(dump(yaml.safe_load(text)))
    before = kept()
    assert "is still dealt by" in run("undo", "f.yaml", "--deal", number).stdout
    assert kept().written == [deal.written for deal in before.deals if deal.number != number]


def test_a_correction_that_would_let_the_dealer_stay_moves_no_dealer(run):
    Path("f.yaml").write_text(preference(EIGHT, ALL_PASS, ALL_PASS, EIGHT))
    before = dealers()
    run("add", "f.yaml", "fix 1 all-pass 3 3 4")
    assert dealers() == before


def test_removing_a_deal_of_scopone_moves_no_dealer(run):
    run("keep", "f.yaml", "--game", "scopone", "--players", "A,B,C,D", stdin="3 1\n2 2\n1 3\nremove 1\n")
    assert dealers() == ["A", "B"]


def test_no_edit_gives_a_newcomer_another_seat(run):
    Path("f.yaml").write_text(text := preference(EIGHT, "joins: Gleb", EIGHT, rules="sochi"))
    assert "another seat" in run("undo", "f.yaml", "--deal", 1, status=1).stderr
    assert Path("f.yaml").read_text() == text


def test_an_edit_says_which_later_figures_it_changes(run):
    Path("f.yaml").write_text(preference(ALL_PASS, ALL_PASS, EIGHT, rules="sochi"))
    changed = json.loads(run("add", "f.yaml", "fix 1 Anna 8H pass", "--format", "json").stdout)
    assert changed["effects"] == ["Deal 2 now costs 1 a trick, not 2."]


def test_a_correction_keeps_every_comment(run):
    lines = (
        "- declarer: Anna  # one",
        "  # two",
        "  contract: 8H # three",
        "  note: 'no # four'",
        "  whisters: [] # five",
    )
    deal = "\n".join(lines)
    Path("f.yaml").write_text(preference(rules="sochi") + deal)
    run("add", "f.yaml", "fix 1 Boris 9H pass")
    assert sorted(re.findall("# [a-z]+", Path("f.yaml").read_text())) == [
        "# five",
        "# four",
        "# one",
        "# three",
        "# two",
    ]


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    ("text", "lines", "figure"),
    [
        (
            preference(EIGHT, rules="sochi", expect="{pool: [6, 0, 0]}  # by hand"),
            ["Anna 8H pass", "hill Vera 4"],
            "[6",
        ),
        (
            preference(rules="sochi", deals=[], sheet="{hill: [7, 0, 0]}", expect="{hill: [7, 0, 0]}").replace(
                "deals:\n", ""
            ),
            ["Anna 6H 5 Vera"],
            "[7",
        ),
        ("game: scopone\nexpect:\n  points: [7, 1]\ndeals: [{points: 4-0}, {points: 3-1}]\n", ["3 2", "1 3"], "[7"),
    ],
)
def test_a_final_expect_goes_on_speaking_of_the_deal_that_it_followed(run, text, lines, figure, as_json):
    Path("f.yaml").write_text(text := json.dumps(yaml.safe_load(text), indent=None) if as_json else text)
    for line in lines:
        run("add", "f.yaml", line)
        run("check", "--strict", "f.yaml")
    longer = Path("f.yaml").read_text()
    assert codes("[5".join(longer.rsplit(figure, 1))) == ["expect-mismatch"]
    for _ in lines:
        run("undo", "f.yaml")
    assert Path("f.yaml").read_text() == text


def test_a_last_deal_that_is_typed_again_meets_its_expect_again(run):
    Path("f.yaml").write_text(text := preference(EIGHT, EIGHT, rules="sochi", expect="{pool: [12, 0, 0]}"))
    assert "expects 12" in run("undo", "f.yaml").stderr
    run("add", "f.yaml", "Anna 8H pass")
    assert Path("f.yaml").read_text() == text.replace("none}\nexpect", "[]}\nexpect")


@unix_only
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device")
@pytest.mark.parametrize(
    ("arguments", "status", "deals"),
    [
        ("add f.yaml a 8h pass", 0, 2),
        ("add f.yaml a 8h pass --format json", 0, 2),
        ("undo f.yaml", 0, 0),
        ("add f.yaml a", 1, 1),
    ],
)
def test_the_status_tells_whether_the_deal_was_stored_whatever_the_output(run, arguments, status, deals):
    run(*NEW, stdin="a 8h pass")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, *arguments.split()], stdout=full, stderr=subprocess.DEVNULL if status else full
        )
    assert (done.returncode, len(kept().deals)) == (status, deals)


def test_a_new_record_has_todays_date_or_the_one_given(run):
    run(*NEW, stdin="a 8h pass")
    assert '"games": 1' in run("standings", "f.yaml", "--since", date.today(), "--format", "json").stdout
    run("keep", "g.yaml", *NEW[2:], "--date", "2 окт 2026", stdin="a 8h pass")
    assert "2026-10-02" in run("standings", "g.yaml", "--by", "game").stdout
    assert "may be two" in run("keep", "h.yaml", *NEW[2:], "--date", "03/04/2026", status=2).stderr


@pytest.mark.parametrize("flags", ["--players Anna,Vera,Boris", "--preset rostov", "--stake 5", "--set scale=2"])
def test_no_deal_goes_into_an_older_game_than_the_flags_speak_of(run, flags):
    run(*NEW, stdin="a 8h pass")
    run(*NEW, stdin="a 8h pass")
    assert "holds a game already" in run("keep", "f.yaml", *flags.split(), stdin="a 8h pass", status=2).stderr
    assert len(kept().deals) == 2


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


def keeper_of(lines):
    """A process that keeps these lines, and its output."""
    from tests.cli.terminals import forked  # where there is no fork, the test is skipped

    ours, theirs = os.pipe()
    with TemporaryFile() as stdin:
        stdin.write(lines.encode())
        stdin.seek(0)
        return forked(Path.cwd(), ["keep", "f.yaml"], stdin.fileno(), theirs, ours), os.fdopen(ours)


def test_two_writers_at_once_lose_nothing(run):
    run(*NEW, stdin="")
    for writer, output in [keeper_of(f"{name} 8h pass\n" * 25) for name in "ab"]:
        with output:
            assert output.read().count("dealt by") == 25
        writer.join()
    assert (kept().sheet.pool, [*map(str, Path().iterdir())]) == ([150, 150, 0], ["f.yaml"])


def test_a_kill_at_any_moment_leaves_every_confirmed_deal_in_a_sound_file(run):
    run(*NEW, stdin="")
    rng = Random(1)
    for _ in range(8):
        before = len(kept().deals)
        keeper, output = keeper_of("a 8h pass\n" * 30)
        with output:
            next(line for line in output if line.startswith("Deal "))
            time.sleep(rng.uniform(0, 0.03))
            keeper.kill()
            confirmed = 1 + sum(line.startswith("Deal ") for line in output)
        keeper.join()
        assert tallyhand.check("f.yaml") == []
        assert len(kept().deals) - before in (confirmed, confirmed + 1)
    run("undo", "f.yaml")
    assert [*map(str, Path().iterdir())] == ["f.yaml"]


def test_an_expect_that_differs_is_told_once_in_an_evening_and_by_every_add(run):
    Path("f.yaml").write_text(preference(EIGHT, rules="sochi", expect="{pool: [5, 0, 0]}"))
    assert run("keep", "f.yaml", stdin="b 8h pass\nv 8h pass\n").stderr.count("expects 5") == 1
    assert "expects 5" in run("add", "f.yaml", "a 8h pass").stderr


def test_a_record_with_no_date_takes_the_one_given(run):
    Path("f.yaml").write_text(preference(EIGHT))
    run("keep", "f.yaml", "--date", "2026-10-02", stdin="")
    assert kept().form.date == "2026-10-02"


def test_undo_in_a_list_in_brackets_names_only_the_deal_that_goes(run, tmp_path):
    (tmp_path / "m.yaml").write_text("game: scopone\ndeals: [\n  {points: [3, 2]},\n  {points: [1, 4]}\n]\n")
    assert run("undo", "m.yaml").stdout.count("points: [") == 1

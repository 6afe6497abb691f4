"""`keep` on a real pseudo-terminal of 80 by 24."""

import os
import signal

import pytest
import yaml

from tests.cli.terminals import BACKSPACE, CTRL_C, CTRL_D, UP, terminals
from tests.records_by_hand import preference, sample, scored


@pytest.fixture
def terminal(tmp_path):
    yield from terminals(tmp_path, "keep")


def test_an_evening_with_a_mistake_an_undo_and_a_restart(terminal, tmp_path):
    table = terminal("f.yaml")
    table.until(">", "Which game")
    table.type("help\r", ">", "Tab completes")
    for answer, question in [
        ("pref", "Who plays"),
        ("Аня Boris Vera", "Which rules"),
        ("sochi", "Which whist"),
        ("", "Stalingrad"),
        ("", "all-passes in a row"),
        ("", "lowest bid"),
        ("", "whisted, or checked"),
        ("", "pool"),
        ("4", "money"),
    ]:
        table.type(f"{answer}\r", ">", question)
    assert "Vera deals next." in table.type("0.1\r", "deal 1>")
    assert "consolation, 1 down at 2" in table.type("а 6ч 5 b\r", "deal 2>")

    marked = table.type("b 7s 7 Verra\r", "deal 2> b 7s 7 Verra", "did you mean 'Vera'")
    assert "  b 7s 7 Verra\n         ^^^^^" in marked
    table.type(f"{BACKSPACE * 3}\t", "deal 2> b 7s 7 Vera")
    assert "Boris plays 7S; Vera whists" in table.type("\r", "deal 3>")

    table.type("v 9h\r", "Who whisted: Аня, Boris, both or pass?")
    assert "The game is over." in table.type("pass\r", "deal 4>")
    assert "Boris deals next." in table.type("undo\r", "deal 3>")
    table.type(UP * 2, "deal 3> v 9h")
    table.type(CTRL_C, "deal 3>")
    assert table.leave(CTRL_D) == 0

    table = terminal("f.yaml")
    assert "with 2 deals" in table.until("deal 3>")
    assert "pays" in table.type("v 9h pass\r", "deal 4>", "The game is over.")
    assert table.leave("quit\r") == 0
    assert scored((tmp_path / "f.yaml").read_text(encoding="utf-8")).sheet.pool == [4, 4, 4]


@pytest.mark.parametrize(
    ("flags", "answers", "agreed"),
    [
        (
            ("--game", "preference", "--players", "Аня,Борис,Вера"),
            {
                "Which rules": "сочи",
                "(Enter for greedy)": "джентльменский",
                "Stalingrad": "да",
                "(Enter for 1-2-3)": "2-4-6",
                "(Enter for 6)": "6-7-8",
                "(Enter for whisted)": "проверяется",
                "How big": "20",
                "money": "0,5 ₽",
                "Round": "10",
            },
            "rules: {preset: sochi, convention: modern-gentleman, six-spades-whist: true, all-pass-prices: [2, 4, 6], "
            "all-pass-exit: [7, 8], ten: checked}\ntarget: 20\nstake: 0.5\ncurrency: ₽\nrounding: 10",
        ),
        (
            ("--game", "scopone", "--players", "Noi,Loro"),
            {"(Enter for 9+4)": "10+0", "napola": "sì", "rebello": "", "points": "21"},
            "rules: {preset: scopone, layout: 10+0, napola: true}\ntarget: 21",
        ),
    ],
)
def test_it_asks_for_what_tables_agree_on(terminal, tmp_path, flags, answers, agreed):
    table, typed = terminal("f.yaml", *flags), ""
    for question, answer in answers.items():
        table.type(typed, ">", question)
        typed = f"{answer}\r"
    table.type(typed, "deal 1>")
    assert yaml.safe_load(agreed).items() <= yaml.safe_load((tmp_path / "f.yaml").read_text(encoding="utf-8")).items()


def test_a_line_of_two_meanings_is_written_as_the_scorer_picks(terminal, tmp_path):
    (tmp_path / "f.yaml").write_text(preference(rules="sochi"))
    table = terminal("f.yaml")
    table.until("deal 1>")
    table.type("Anna 7 без 7 Boris\r", "Which is meant? (Enter for none)", "m1) Anna plays 7NT and takes 7")
    table.type("2\r", "Which is meant? (Enter for none)", "Type its label")
    assert "made with 7 tricks" in table.type("m1\r", "deal 2>")
    assert "deal 2> help\n" in table.type("help\r", "deal 2>", "Tab completes.")


def test_after_the_first_half_it_asks_for_the_stake_and_the_target(terminal, tmp_path):
    deals = [f"contract: {item}, tricks: 5" for item in (6, 7, 8, 9, 10, "misere") for _ in range(3)]
    (tmp_path / "f.yaml").write_text(preference(first_half=deals[:-1]))
    table = terminal("f.yaml")
    assert "Vera still owes misere." in table.until("deal 18>")
    table.type("мизер 1\r", "What is the stake? (Enter for none)")
    table.type("0,5\r", "What is the target? (Enter for none)")
    table.type("10\r", "deal 19>")
    score = scored((tmp_path / "f.yaml").read_text())
    assert (score.stake, score.rules.target) == (0.5, 10)


def test_the_longest_deal_of_1971_fits_the_screen(terminal, tmp_path):
    (tmp_path / "f.yaml").write_text(
        preference(players=4, target=4, sheet="{hill: [3, 3, 3, 3], bombs: [1, [2, 1], 3, 1]}")
    )
    table = terminal("f.yaml")
    table.until("deal 1>")
    line = "a 9h 9 b 1 v 0 blind invited talon AS KS misdeals 1 table-talk b"
    assert f"deal 1> {line}\nDeal 1" in table.type(f"{line}\r", "deal 2>")


def test_a_match_of_scopone(terminal, tmp_path):
    (tmp_path / "f.yaml").write_text(sample("scopone-starter"))
    table = terminal("f.yaml")
    table.until("deal 3>")
    table.type("carte 22 denari 6 settebello c scope 0 0\r", "Who won the primiera, or was it a tie?")
    table.type("pari\r", "deal 4>")
    assert "win the match" in table.type("8 1\r", "deal 5>")
    assert table.leave(CTRL_C) == 130


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM, None])
def test_it_ends_with_its_terminal(terminal, tmp_path, ending):
    (tmp_path / "f.yaml").write_text(preference())
    table = terminal("f.yaml")
    table.until("deal 1>")
    table.type("a 6h", "deal 1> a 6h")
    if ending != signal.SIGTERM:
        os.close(table.keys)
    if ending:
        table.send(ending)
    assert table.status() in (-ending if ending else 0, 0, 2)
    assert (tmp_path / "f.yaml").read_text() == preference()

"""`play` on a real pseudo-terminal of 80 by 24."""

import signal

import pytest

import tallyhand
from tests.cli.terminals import CTRL_C, CTRL_D, terminals

LONG_NAME = "Maximiliana Wilhelmina von Hohenzollern-Sigmaringen 山田太郎"
SCOPONE = "scopone", "--seed", "1", "--bots", "greedy"


@pytest.fixture
def terminal(tmp_path):
    yield from terminals(tmp_path, "play")


def test_a_deal_with_a_slip_an_undo_and_a_restart(terminal, tmp_path):
    table = terminal(*SCOPONE, "--save", "g.yaml")
    assert "Your hand  Q♦ 7♦   Q♥ 4♥ 2♥   4♠ 3♠   5♣ 2♣" in table.until(">", "Your play")
    table.type("7d\r", ">", "can take 6H AH or 6S AH")
    table.type("q", "> q")
    table.type(CTRL_C, ">")
    table.type("m1\r", ">", "Bruno plays 7♣ and takes 6♥ A♥.")
    table.type("un\t", "> undo")
    table.type("\rm2\r", ">", "Player plays 7♦ and takes 6♥ A♥.")
    assert table.leave(CTRL_D) == 0

    table = terminal("--resume", "g.yaml")
    assert "Player plays 7♦ and takes 6♥ A♥." in table.until(">", "Your play")
    table.type("m1\r" * 7, ">", "Your play:  m1) 2♣")
    assert "Settebello" in table.type("\r", ">", "Press Enter")
    table.type("\r", ">", "Deal 2, dealt by Player")
    assert table.leave("quit\r") == 0
    assert [problem.code for problem in tallyhand.check(tmp_path / "g.yaml")] == ["unfinished-deal"]


@pytest.mark.parametrize("ending", [CTRL_C, signal.SIGKILL, signal.SIGHUP])
def test_with_no_file_named_the_game_is_kept_however_it_ends(terminal, tmp_path, ending):
    table = terminal(*SCOPONE)
    table.until(">", "Every move is saved in")
    assert not (tmp_path / "state").exists()
    table.type("m1\r", ">", "Dario plays 3♥.")
    if ending == CTRL_C:
        assert table.leave(ending) == 130
    else:
        table.send(ending)
        assert table.status() == -ending
    [file] = (tmp_path / "state" / "tallyhand").iterdir()
    terminal("--resume", str(file)).until(">", "Table      K♠ Q♦ 3♥")


@pytest.mark.parametrize(
    "table",
    [
        ("preference", "--bots", "random", "--seat", "4", "--deals", "3"),
        ("preference", "--bots", "simple", "--players", "4", "--whole", "--deals", "2"),
        ("scopone", "--bots", "random", "--deals", "1", "--set", "napola=true", "--set", "rebello=true"),
    ],
)
def test_every_screen_fits_even_with_a_long_name(terminal, table):
    """The line that was typed must still be there above the answer to it, and no line may have wrapped."""
    seat = terminal(*table, "--seed", "2", "--name", LONG_NAME, "--save", "g.yaml")
    screen, turn = seat.until(">"), 0
    while "The game is saved" not in screen:
        turn += 1
        typed = ("sheet", "last", "help")[turn // 5 % 3] if turn % 5 == 0 else "" if "Press Enter" in screen else "m1"
        screen = seat.answer(typed)
        assert "Wilhelmina" not in screen
    assert (turn > 9, seat.status()) == (True, 0)

import json

import pytest

from tallyhand.play.bots import BotError
from tallyhand.play.preference.simulation import Simulation, playings
from tallyhand.rules.preference.switches import CLASSIC
from tests.conftest import python_bot

PROGRAM = """
import json, sys
with open(sys.argv[1], "a") as log:
    for line in sys.stdin:
        print(line, end="", file=log, flush=True)
        question = json.loads(line)
        liked = [move for move in ("invite", "all-to-pool", "accept", 3) if move in question["legal"]]
        move = [*liked, *question["legal"]][0]
        print(json.dumps(eval(sys.argv[2])), flush=True)
"""
NEW_DECISIONS, NEW_MOVES = {"invitation", "target"}, ("invite", "all-to-pool", "concede")


def game_of(tmp_path, answer):
    """One game among four such programs, and what they were asked."""
    (tmp_path / "bot.py").write_text(PROGRAM)
    name = python_bot(tmp_path / "bot.py", tmp_path / "log", answer)
    [playing] = playings(Simulation(CLASSIC, (name,) * 4, 1, games=True))
    return playing, list(map(json.loads, (tmp_path / "log").read_text().splitlines()))


@pytest.mark.parametrize("answer", ["move", "{'move': move, 'whole_game': False}"])
def test_a_program_that_has_not_asked_for_the_whole_game_meets_nothing_new(tmp_path, answer):
    _, questions = game_of(tmp_path, answer)
    assert NEW_DECISIONS.isdisjoint(question["decision"] for question in questions)
    assert not [move for question in questions for move in question["legal"] if move in NEW_MOVES]


def test_a_program_that_asks_for_the_whole_game_invites_accepts_and_sets_the_target(tmp_path):
    playing, questions = game_of(tmp_path, "{'move': move, 'whole_game': True}")
    first, second = (outcome.result for outcome in playing.outcomes[:2])
    assert (first.invited, second.invited, second.all_to_pool) == (False, True, True)  # the first dealer has not spoken
    [target] = [question for question in questions if question["decision"] == "target"]
    hills = target["sheet"]["hill"]
    assert (hills[target["seat"]], target["legal"][-1], playing.rules.target) == (max(hills), int(min(hills)), 3)
    assert all(each["seat"] == each["dealer"] for each in questions if each["decision"] == "invitation")
    assert len({tuple(question) for question in questions}) == 1


@pytest.mark.parametrize("answer", ["{'whole_game': True}", "{'move': 'x'}", "{'move': move, 'whole_game': 1}"])
def test_a_wish_without_a_legal_move_is_refused(tmp_path, answer):
    with pytest.raises(BotError, match="illegal"):
        game_of(tmp_path, answer)

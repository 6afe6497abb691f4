"""What an `exec:` bot is told, and who sits where."""

import json

import pytest

import tallyhand
from tallyhand import scopone
from tests.conftest import python_bot

LISTENER = """
import json, sys
for line in sys.stdin:
    print(line, end="", file=sys.stderr, flush=True)
    if legal := json.loads(line)["legal"]:
        print(json.dumps(legal[0] | WISH), flush=True)
"""


def overheard(process, wish, *flags):
    bot = python_bot("-c", LISTENER.replace("WISH", repr(wish)))
    done = process("simulate", "scopone", "--bots", f"{bot},random,random,random", "--games", 1, "--save", "-", *flags)
    return list(map(json.loads, done.stderr.splitlines())), done.stdout


def test_a_bot_is_sent_what_the_library_shows_and_the_results_that_it_asks_for(process):
    lines, saved = overheard(process, {"results": True}, "--show-stderr", "--set", "length=3")
    played, game, views = scopone.Game.from_record(*tallyhand.loads(saved)), scopone.Game(rules={"length": 3}), []
    for each in played.deals:
        moves = each.moves
        while each.moves:
            each.pop()
        deal = game.deal(hands=each.hands)
        for move in moves:
            if deal.turn == "South":
                views.append(deal.view("South").as_dict())
            deal.push(move)
        views.append(last := deal.view("South").as_dict())
        side = last["seat"] % 2
        assert (last["score"][side], last["result"]["points"][side]) == (game.points[0], deal.gains["South"])
        game.add(deal)
    assert sorted(lines, key=lambda line: (line["deal"], len(line["history"]))) == views
    assert lines[0]["rules"] == game.rules


def test_a_bot_that_does_not_ask_gets_only_questions(process):
    lines, _ = overheard(process, {}, "--show-stderr", "--set", "length=2")
    assert [bool(line["legal"]) for line in lines] == [True] * 18


def test_standard_error_is_shown_only_on_request(process):
    assert overheard(process, {}, "--set", "length=1")[0] == []


def test_the_standard_error_of_a_preference_bot_is_shown_too(process):
    bot = python_bot("-c", LISTENER.replace("WISH", "{}").replace(" | {}", ""))
    done = process("simulate", "preference", "--bots", f"{bot},simple,simple", "--deals", 1, "--show-stderr")
    assert b'"game": "preference"' in done.stderr


def test_four_bots_take_a_seat_each_and_change_sides():
    seats = []

    def mine(view, legal):
        seats.append(view.player)
        return legal[0]

    figures = tallyhand.simulate("scopone", ["greedy", "random", mine, "random"], deals=2, seed=1)
    assert [side["bot"] for side in figures["sides"]] == ["greedy & mine", "random"]
    assert seats == ["North"] * 9 + ["West"] * 9


def test_two_bots_named_twice_are_the_same_two_sides():
    two, four = (tallyhand.simulate("scopone", ["greedy", "random"] * n, deals=6, seed=1) for n in (1, 2))
    assert two == four


def test_three_bots_are_refused():
    with pytest.raises(ValueError, match="one bot, two or four"):
        tallyhand.simulate("scopone", ["random"] * 3, deals=1)


def test_drawn_matches_count_as_played_and_not_as_won():
    figures = tallyhand.simulate("scopone", "random", games=40, seed=1, switches={"length": 2})
    assert (figures["games"], figures["deals"]) == (40, 80)
    assert 0 < figures["draws"] == 40 - sum(side["games_won"] for side in figures["sides"])

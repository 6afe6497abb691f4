from random import Random

import pytest
import yaml

from tallyhand.play import compiling
from tallyhand.play.preference import kernel, solver
from tallyhand.play.preference.solver import best_line, best_tricks, card_values, takes_at_least, tricks_to_come
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.contracts import STRAINS
from tallyhand.rules.preference.tricks import CardPlay
from tests.play.preference.minimax import GAMES, THREE, after, cards, dealt, minimax, played_at_random

each_game = pytest.mark.parametrize(("trump", "misere"), GAMES, ids=[*STRAINS, "misere"])


@pytest.fixture(autouse=True)
def compiled():
    """Whether the search is compiled, as it is wherever it can be."""
    assert compiling.compile_now(kernel.__name__) == compiling.CAN_COMPILE
    return compiling.CAN_COMPILE


@pytest.fixture(params=["compiled", "plain"])
def either_way(request, monkeypatch):
    solver.forget()
    if request.param == "plain":
        monkeypatch.setattr(compiling, "PATIENCE", float("inf"))


@each_game
@pytest.mark.usefixtures("either_way")
def test_the_solver_agrees_with_minimax_on_random_endings(trump, misere):
    rng = Random(f"endings {trump} {misere}")
    for plays in [18, 18, *range(19, 31), *range(19, 25), *range(21, 27)]:
        play, declarer = played_at_random(rng, trump, plays)
        expected = {card: minimax(after(play, card), declarer, misere) for card in cards_in(play.legal())}
        choose = max if (play.turn == declarer) != misere else min
        assert card_values(play, declarer, misere) == expected
        assert best_tricks(play, declarer, misere) == choose(expected.values(), default=play.taken[declarer])


@each_game
def test_a_position_is_worth_its_best_card_at_every_point_of_a_deal(trump, misere, compiled):
    """Too deep for minimax, but a wrong bound would set a position at odds with those that follow it."""
    rng = Random(f"whole deals {trump} {misere}")
    for _ in range(40 if compiled else 2):
        play, declarer = played_at_random(rng, trump, 0)
        while not play.finished:
            values = card_values(play, declarer, misere)
            choose = max if (play.turn == declarer) != misere else min
            assert best_tricks(play, declarer, misere) == choose(values.values())
            card = rng.choice(list(values))
            play.play(card)
            assert best_tricks(play, declarer, misere) == values[card]


@each_game
@pytest.mark.usefixtures("either_way")
def test_bare_hands_give_the_tricks_still_to_come_and_each_test_of_them(trump, misere):
    rng = Random(f"masks {trump} {misere}")
    for plays in range(19, 28):
        play, declarer = played_at_random(rng, trump, plays)
        active = play.seating.active
        hands = [play.hands[seat] for seat in active]
        leader = active.index(play.winners[-1])
        position = (hands, active.index(declarer), leader, trump, misere, [card for _, card in play.trick])
        expected = minimax(play, declarer, misere) - play.taken[declarer]
        assert [need for need in range(-1, 12) if takes_at_least(need, *position)] == list(range(-1, expected + 1))
        assert tricks_to_come(*position) == expected


@each_game
def test_a_best_line_from_the_middle_of_a_trick_never_changes_the_result(trump, misere):
    play, declarer = played_at_random(Random(f"line {trump} {misere}"), trump, 19)
    total = minimax(play, declarer, misere)
    line = best_line(play, declarer, misere)
    assert len(play.plays) == 19
    for card in line:
        play.play(card)
        assert minimax(play, declarer, misere) == total
    assert play.finished


def test_every_reference_deal_gets_its_tricks_and_a_line_that_replays_to_them(cases):
    texts = [path.read_text(encoding="utf-8") for path in (cases / "solve").glob("*.yaml")]
    records = [record for text in texts for record in yaml.safe_load_all(text)]
    assert records
    for record in records:
        (deal,) = record["deals"]
        misere = deal["contract"] == "misere"
        trump = None if misere or deal["contract"].endswith("NT") else STRAINS.index(deal["contract"][-1])
        play = CardPlay(THREE, [cards(deal["hands"][name]) for name in record["players"]], trump)
        declarer = record["players"].index(deal["declarer"])
        assert best_tricks(play, declarer, misere) == record["x-declarer-tricks"], deal
        end = after(play, *best_line(play, declarer, misere))
        assert end.finished
        assert end.taken[declarer] == record["x-declarer-tricks"], deal


def test_what_earlier_searches_left_behind_changes_no_result():
    hands, _ = dealt(Random(1), THREE)
    questions = [(declarer, leader, *game) for declarer in range(3) for leader in range(2) for game in GAMES]
    together = [tricks_to_come(hands, *question) for question in questions]
    for question, tricks in zip(questions, together, strict=True):
        solver.forget()
        assert tricks_to_come(hands, *question) == tricks


@pytest.mark.parametrize("hands", [(1, 2, 12), (1, 2, 2), (1, 2, 1 << 32), (1, 2, -4)])
def test_hands_that_cannot_be_are_refused(hands):
    with pytest.raises(ValueError, match="three hands"):
        tricks_to_come(hands, 0, 0, None)


def test_an_all_pass_has_no_best_result():
    hands, talon = dealt(Random(1), THREE)
    with pytest.raises(ValueError, match="three sides"):
        best_tricks(CardPlay(THREE, hands, None, cards_in(talon)), 0, misere=False)

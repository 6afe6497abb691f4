import os
import subprocess
import sys
from random import Random

import pytest
import yaml

from tallyhand.play import compiling
from tallyhand.play.preference import solver
from tallyhand.play.preference.solver import best_line, best_tricks, card_values, takes_at_least, tricks_to_come
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.contracts import STRAINS
from tallyhand.rules.preference.tricks import CardPlay
from tests.play.preference.minimax import GAMES, THREE, after, cards, dealt, minimax, played_at_random

each_game = pytest.mark.parametrize(("trump", "misere"), GAMES, ids=[*STRAINS, "misere"])


@each_game
def test_the_solver_agrees_with_minimax_on_random_endings(trump, misere):
    rng = Random(f"endings {trump} {misere}")
    for plays in [18, 18, *range(19, 31), *range(19, 25), *range(21, 27)]:
        play, declarer = played_at_random(rng, trump, plays)
        expected = {card: minimax(after(play, card), declarer, misere) for card in cards_in(play.legal())}
        choose = max if (play.turn == declarer) != misere else min
        assert card_values(play, declarer, misere) == expected
        assert best_tricks(play, declarer, misere) == choose(expected.values(), default=play.taken[declarer])


@each_game
def test_a_position_is_worth_its_best_card_at_every_point_of_a_deal(trump, misere):
    """Too deep for minimax, but a wrong bound would set a position at odds with those that follow it."""
    rng = Random(f"whole deals {trump} {misere}")
    for _ in range(40 if compiling.COMPILED else 2):
        play, declarer = played_at_random(rng, trump, 0)
        while not play.finished:
            values = card_values(play, declarer, misere)
            choose = max if (play.turn == declarer) != misere else min
            assert best_tricks(play, declarer, misere) == choose(values.values())
            card = rng.choice(list(values))
            play.play(card)
            assert best_tricks(play, declarer, misere) == values[card]


@each_game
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


def run_python(*arguments, cwd=None, **environment):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA_", "XDG_"))}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=inherited | environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


compiled_only = pytest.mark.skipif(not compiling.COMPILED, reason="this run is in plain Python")


@compiled_only
def test_plain_python_agrees_with_minimax_too():
    chosen = "random_endings or bare_hands"
    run_python("-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", chosen, TALLYHAND_PLAIN="1")


def test_the_solver_runs_without_numba_and_numpy():
    program = """
import sys
sys.modules["numba"] = sys.modules["numpy"] = None
from tallyhand.play import compiling
from tallyhand.play.preference.solver import tricks_to_come
print(compiling.COMPILED, tricks_to_come([0b110000, 0b1100, 0b11], 0, 1, None))
"""
    assert run_python("-c", program, TALLYHAND_PLAIN="0").split() == ["False", "2"]


SMALL_KERNEL = """
from tallyhand.play import compiling
compiling.before_compiling(lambda: print("compiling"))

@compiling.kernel()
def double(n):
    return 2 * n

@compiling.kernel()
def less(n):
    return n - 1

@compiling.kernel("int64(int64)")
def power(n):
    return double(power(less(n))) if n else 1

print(double(power(4)))
"""


@compiled_only
def test_only_the_first_compilation_is_announced(tmp_path):
    (tmp_path / "small.py").write_text(SMALL_KERNEL)
    assert run_python("small.py", cwd=tmp_path).split() == ["compiling", "32"]
    assert run_python("small.py", cwd=tmp_path).split() == ["32"]


@compiled_only
def test_a_cache_folder_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "small.py").write_text(SMALL_KERNEL)
    # A file where the folder should be stops even the superuser, whom permissions do not.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    assert run_python("small.py", cwd=tmp_path, HOME=str(blocked)).split() == ["compiling", "32"]
    assert not list(tmp_path.rglob("*.nbi"))


@compiled_only
@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_is_no_error(tmp_path):
    (tmp_path / "small.py").write_text(SMALL_KERNEL)
    program = "import numba, resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); import small"
    assert run_python("-c", program, cwd=tmp_path).split() == ["compiling", "32"]

"""Random play through the public library, against python-chess with `legal_moves` and `push`."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median

import chess

from benchmarks.measure import Figure
from tallyhand import preference, scopone

ROUNDS = 7
NAMES = ("Anna", "Boris", "Vera", "Gleb")


def measure() -> Iterator[Figure]:
    games: dict[str, preference.Game | scopone.Game] = {
        "Scopone": scopone.Game(NAMES),
        "Preference, sochi": preference.Game(NAMES[:3], rules="sochi"),
        "Preference, classic for four": preference.Game(NAMES, rules="classic"),
    }
    for name, game in games.items():
        # Taking turns keeps a change in the machine's load from favouring one of them.
        rounds = [(_rate(partial(_deals, game), seed), _rate(_chess_games, seed)) for seed in range(ROUNDS)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        detail = f"{ours:,.0f} moves a second against {theirs:,.0f}"
        yield Figure(f"random play, {name}, against python-chess", ours / theirs, at_least=6, detail=detail)


def _rate(play: Callable[[Random], int], seed: int) -> float:
    start = time.process_time()
    return play(Random(seed)) / (time.process_time() - start)


def _deals(game: preference.Game | scopone.Game, rng: Random) -> int:
    """Shuffling is timed too."""
    moves = 0
    for _ in range(2000):
        deal = game.deal(rng.getrandbits(32))
        while not deal.finished:
            deal.push(rng.choice(deal.legal_moves()))
            moves += 1
    return moves


def _chess_games(rng: Random) -> int:
    moves = 0
    for _ in range(100):
        board = chess.Board()
        while len(board.move_stack) < 80 and (legal := list(board.legal_moves)):
            board.push(rng.choice(legal))
            moves += 1
    return moves

"""Whether whole games of 1971 among `club` bots look like people's, and whether their records are sound."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND, run
from tallyhand.play.preference.simulation import Simulation, playings
from tallyhand.rules.preference.switches import CLASSIC

GAMES, TIMED_GAMES = 60, 20
SEED = 1971


def measure() -> Iterator[Figure]:
    for players in (3, 4):
        yield from _games(players)
    club, simple = _seconds_a_deal("club"), _seconds_a_deal("simple")
    detail = f"{1000 * club:.1f} ms and {1000 * simple:.1f} ms of CPU"
    yield Figure("A deal among club bots against one among simple", club / simple, at_most=4, detail=detail)


def _games(players: int) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        saved = Path(folder, "games.jsonl")
        table = "--bots", "club", "--players", players, "--fixed-seats", "--jobs", 1
        played = "--games", GAMES, "--seed", SEED, "--save", saved, "--format", "json"
        figures = json.loads(run(TALLYHAND, "simulate", "preference", *table, *played).output)
        checked = json.loads(run(TALLYHAND, "check", "--strict", "--format", "json", saved).output)
    name, made = f"{GAMES} games of 1971, {players} club bots", figures["made_after_auction"]
    each = {event: figure["mean"] for event, figure in figures["per_game"].items()}
    detail = f"{each['bombs_earned']:.1f} earned and {each['bombs_spent']:.1f} spent in a game"
    yield Figure(f"{name}: with bombs, %", 100 * figures["games_with_bombs"]["share"], at_least=50, detail=detail)
    detail = f"and {each['blind_passes']:.1f} blind passes, in {figures['deals'] / GAMES:.0f} deals"
    yield Figure(f"{name}: blind bids a game", each["blind_bids"], at_least=0.1, detail=detail)
    detail = f"± {100 * made['ci95']:.1f}"
    yield Figure(f"{name}: bid contracts made, %", 100 * made["share"], at_least=70, at_most=80, detail=detail)
    yield Figure(f"{name}: records checked", checked["records"], at_least=GAMES)
    yield Figure(f"{name}: problems under --strict", len(checked["problems"]), at_most=0)


def _seconds_a_deal(bot: str) -> float:
    """In the second of two runs, when the bot has learnt the rules."""
    for seed in (SEED, SEED + 1):
        simulation = Simulation(CLASSIC, (bot,) * 3, TIMED_GAMES, games=True, seed=seed, fixed_seats=True)
        start = process_time()
        deals = sum(len(playing.outcomes) for playing in playings(simulation))
    return (process_time() - start) / deals

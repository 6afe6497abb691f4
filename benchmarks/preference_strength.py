"""How well the Preference expert plays, what it costs, and whether a table of experts looks like one of people."""

from collections.abc import Iterator
from time import process_time

from benchmarks.measure import Figure, UnavailableError
from benchmarks.processes import TALLYHAND, run
from tallyhand.play.compiling import compile_now
from tallyhand.play.preference.expert import KERNELS
from tallyhand.play.preference.simulation import Simulation, playings
from tallyhand.play.preference.summary import Summary
from tallyhand.rules.preference.switches import CLASSIC, SOCHI, Rules

MATCH_DEALS = 900
TABLE_DEALS = 150
SEED = 1971


def measure() -> Iterator[Figure]:
    yield _jobs()
    if not all(map(compile_now, KERNELS)):
        raise UnavailableError("the expert's targets are for the compiled kernels: install the extra 'fast'")
    yield from _match()
    for rules in (CLASSIC, SOCHI):
        for players in (3, 4):
            yield from _experts(rules, players)


def _jobs() -> Figure:
    command = TALLYHAND, "simulate", "preference", "--deals", 6000, "--jobs"
    rounds = [[run(*command, jobs).seconds for jobs in (1, 2)] for _ in range(3)]
    one, two = map(min, zip(*rounds, strict=True))
    detail = f"{one:.1f} s and {two:.1f} s by the clock; needs two idle cores"
    return Figure("Preference simulation: two jobs against one", one / two, at_least=1.7, detail=detail)


def _played(simulation: Simulation) -> tuple[Summary, float]:
    """The figures, and the processor's seconds for a deal."""
    summary, start = Summary(len(simulation.bots)), process_time()
    for playing in playings(simulation):
        summary.add(playing)
    return summary, (process_time() - start) / summary.deals


def _match() -> Iterator[Figure]:
    """Not against `simple`, on whose play some numbers are fitted."""
    summary, seconds = _played(Simulation(CLASSIC, ("expert", "club:strong", "club:strong"), MATCH_DEALS, seed=SEED))
    expert, name = summary.seats[0], "Preference expert against two club:strong"
    detail = f"± {expert.ci95:.2f} over {summary.deals} deals; the target is that interval"
    yield Figure(f"{name}: whists a deal", expert.mean, at_least=expert.ci95, detail=detail)
    yield Figure(f"{name}: seconds a deal", seconds, at_most=1)


def _experts(rules: Rules, players: int) -> Iterator[Figure]:
    # Swapping seats among equal bots would only repeat the cards.
    summary, seconds = _played(Simulation(rules, ("expert",) * players, TABLE_DEALS, seed=SEED, fixed_seats=True))
    name = f"Preference, {players} experts, {rules.preset}"
    shares = {kind: 100 * share.mean for kind, share in summary.share.items()}
    all_passes, sixes = shares.pop("all-pass"), shares.pop("6")
    runner_up = max(shares, key=shares.__getitem__)
    yield Figure(f"{name}: all-passes, %", all_passes, at_least=15, at_most=45, detail=f"{summary.deals} deals")
    yield Figure(f"{name}: sixes, %", sixes, at_least=shares[runner_up], detail=f"next comes {runner_up}")
    yield Figure(f"{name}: contracts made, %", 100 * summary.all_made.mean, at_least=70)
    yield Figure(f"{name}: seconds a deal", seconds, at_most=1)

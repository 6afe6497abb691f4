"""What advice costs beside loading the kernels, and `--exact` beside the C++ baseline. All are whole processes."""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Any

from benchmarks.measure import Figure, UnavailableError
from benchmarks.processes import TALLYHAND, Run, run
from benchmarks.solver import MISERE_STRAIN, baseline_in, line_of, run_baseline
from tallyhand.play.compiling import CAN_COMPILE
from tallyhand.records.preference.words import contract_named
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deck import DECK, HAND_SIZE, NAMES, TRICKS

ROUNDS = 3
SAMPLED = 400
LAYOUTS = 184_756
_LOAD = (
    "import tallyhand.play.{0}.kernel as kernel; from tallyhand.play.compiling import compile_now; "
    "compile_now(kernel.__name__)"
)
_HAND, _SOCHI = "AS KS JS 9S AC 8C KD QD 7D 9H", ("--preset", "sochi")
_CATCH = "--hand", "8S QS KS 10C QC AC 7D JD 9H QH", "--partner", "10S AS JC KC 10D QD KD 10H KH AH"
DECISIONS = {
    "a call": ("--hand", _HAND, *_SOCHI),
    "a call with misere": ("--hand", "7S 9S QS 7C 8C 9C 8D 9D 7H KH", *_SOCHI),
    "a discard": ("--hand", _HAND, "--talon", "8S 7H", *_SOCHI),
    "a contract": ("--hand", _HAND, "--discard", "8H 7H", *_SOCHI),
    "odds and a lead": ("--hand", _HAND, "--discard", "8H 7H", "--contract", "6S", *_SOCHI),
    "a misere": ("--hand", "7S 9S JS 7C 8C 9C 8D 9D 7H JH", "--discard", "AH KD", "--contract", "misere", "--seat", 2),
    "a whist": ("--hand", "AS 8S QC 9C 7C KD 9D 8D JH 7H", "--seat", 2, "--declarer", 1, "--contract", "6H", *_SOCHI),
    "a catch": (*_CATCH, "--seat", 1, "--declarer", 2, "--contract", "misere", "--talon", "8H AD", *_SOCHI),
    "an all-pass card": ("--hand", _HAND, "--contract", "all-pass", "--talon", "8S", *_SOCHI),
    "a Scopone play": ("--hand", "7D AH 3S 3C 5S JD QC KH KS", "--table", "2H 4S 7C KD"),
}
DECLARERS = (
    ("6S", 1, "AS KS JS 9S 8S AC 10C KD QD 7H", "8D 9H"),
    ("6H", 2, "AH QH 10H 9H AD KD 8D KC 9C AS", "7S 8S"),
    ("7NT", 3, "AS KS QS 7S AC QC AD 9D KH JH", "7C 7D"),
    ("misere", 2, "7S 8S 10S 7C 9C JC 8D 9D 7H JH", "AH KD"),
)
"""The contract, the seat, the hand and the discard."""
CHECKED_IN_FULL = DECLARERS[1]


def measure() -> Iterator[Figure]:
    if not CAN_COMPILE:
        raise UnavailableError("the targets of advice are for the compiled kernels: install the extra 'fast'")
    for name, flags in DECISIONS.items():
        yield from _default(name, flags)
    with tempfile.TemporaryDirectory() as folder:
        program = baseline_in(folder)
        for declarer in DECLARERS:
            yield from _exact(program, *declarer)


def _advise(*flags: object) -> Run:
    return run(TALLYHAND, "advise", *flags, "--format", "json")


def _default(name: str, flags: tuple[object, ...]) -> Iterator[Figure]:
    load = _LOAD.format("scopone" if "--table" in flags else "preference")
    rounds = [(_advise(*flags), run(sys.executable, "-c", load)) for _ in range(1 + ROUNDS)][1:]
    advice, loading = (min(each.cpu_seconds for each in runs) for runs in zip(*rounds, strict=True))
    detail = f"{advice:.2f} s against {loading:.2f} s; {json.loads(rounds[0][0].output)['layouts']} layouts"
    yield Figure(f"advice on {name}, times loading the kernel", advice / loading, at_most=3, detail=detail)
    yield Figure(f"advice on {name}, peak memory, MB", rounds[0][0].megabytes, at_most=300)


def _exact(program: str, contract: str, seat: int, hand: str, discard: str) -> Iterator[Figure]:
    flags = "--hand", hand, "--discard", discard, "--contract", contract, "--seat", seat, *_SOCHI
    ours, sampled = _advise(*flags, "--exact"), json.loads(_advise(*flags).output)
    exact, deals = json.loads(ours.output), _layouts(contract, seat, hand, discard)
    theirs = (
        sum(run_baseline(program, "".join(Random(1).sample(deals, SAMPLED))).milliseconds) / SAMPLED * LAYOUTS / 1e3
    )
    detail = f"{ours.cpu_seconds:.1f} s against {theirs:.0f} s"
    yield Figure(f"--exact at {contract}, times the baseline", ours.cpu_seconds / theirs, at_most=0.1, detail=detail)
    yield Figure(f"--exact at {contract}, peak memory, MB", ours.megabytes, at_most=300)
    yield Figure(f"sampled chance of {contract}, intervals from the exact", _off(sampled, exact), at_most=1)
    if (contract, seat, hand, discard) == CHECKED_IN_FULL:
        counts = Counter(run_baseline(program, "".join(deals)).tricks)
        unlike = sum(abs(round(exact["tricks"][tricks] * LAYOUTS) - counts[tricks]) for tricks in range(TRICKS + 1))
        yield Figure(f"--exact at {contract}, layouts unlike the baseline", unlike, at_most=0, detail=f"of {LAYOUTS}")


def _off(sampled: dict[str, Any], exact: dict[str, Any]) -> float:
    return float(abs(sampled["open_cards"]["makes"] - exact["makes"]) / sampled["open_cards"]["makes_ci95"])


def _layouts(contract: str, seat: int, hand: str, discard: str) -> list[str]:
    named, (own, aside) = contract_named(contract), (set_of(map(NAMES.index, each.split())) for each in (hand, discard))
    assert named is not None
    unseen, strain = DECK ^ own ^ aside, MISERE_STRAIN if named == MISERE else named.strain or 0
    firsts = map(set_of, combinations(cards_in(unseen), HAND_SIZE))
    return [line_of((own, first, unseen ^ first), 0, strain, (1 - seat) % 3) for first in firsts]

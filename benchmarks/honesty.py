"""Whether the chances that advice states come true, on contracts that bots bid."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from benchmarks.measure import Figure, UnavailableError
from tallyhand.play.compiling import compile_now
from tallyhand.play.preference import kernel
from tallyhand.play.preference.advice.adviser import Budget, advise, weigh_contract
from tallyhand.play.preference.roster import ROSTER
from tallyhand.play.preference.solver import best_tricks
from tallyhand.play.preference.table import move_of
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.preference.whisting import Whist

CONTRACTS = 6000
BOTS = "club:bold", "club:bold", "club"
"""Bold players, so that there are contracts in every fifth of the range."""
EFFORT = Budget(60)
"""Far less than advice takes. The noise that this adds counts against it."""
SEED = 16


def measure() -> Iterator[Figure]:
    if not compile_now(kernel.__name__):
        raise UnavailableError("this takes hours in plain Python: install the extra 'fast'")
    declarers, defenders = [], []
    for number, deal in zip(range(CONTRACTS), _contracts(), strict=False):
        contract, declarer = deal.result.contract, deal.declarer
        assert deal.play is not None
        assert declarer is not None
        made = not contract.undertricks(best_tricks(deal.play, declarer, contract == MISERE))
        own = deal.view(declarer)
        declarers.append(
            (weigh_contract(own._replace(hands=_only(own.hands, declarer)), number, EFFORT).odds(contract).makes, made)
        )
        if deal.phase == "whist" and number % 3 == 0:
            defenders.append((advise(deal.view(deal.turn), number, EFFORT).odds(Whist.WHIST).makes, made))
    yield from _fifths("the declarer", declarers, at_most=5)
    yield from _fifths("the first defender", defenders)


def _only(hands: tuple[int | None, ...], seat: int) -> tuple[int | None, ...]:
    """At misere the defenders' hands may be open already."""
    return tuple(hand if holder == seat else None for holder, hand in enumerate(hands))


def _contracts() -> Iterator[Deal]:
    """Each as soon as it is named."""
    rng, game = Random(SEED), Game.new(("A", "B", "C"), SOCHI)
    bots = [ROSTER.make(name) for name in BOTS]
    while True:
        rng.shuffle(bots)
        deal = Deal.shuffled(game, rng)
        for bot in bots:
            bot.begin(str(rng.random()))
        while deal.play is None and not deal.finished:
            deal.push(move_of(deal, bots))
        if deal.declarer is not None and not deal.finished:
            yield deal


def _fifths(whose: str, told: list[tuple[float, bool]], at_most: float | None = None) -> Iterator[Figure]:
    for fifth in range(5):
        name = f"told {whose} {20 * fifth}% to {20 * fifth + 20}%: points off"
        met = [(chance, made) for chance, made in told if min(4, int(5 * chance + 1e-9)) == fifth]
        stated, came = (100 * fmean(column) for column in zip(*met, strict=True)) if met else (0, 100)
        yield Figure(
            name, abs(stated - came), at_most=at_most, detail=f"told {stated:.1f}%, made {came:.1f}% of {len(met)}"
        )

"""Whether the chances that advice states come true, when an expert plays the deal out at each kind of table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.measure import Figure, UnavailableError
from tallyhand.play.compiling import compile_now
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference.advice import opponents
from tallyhand.play.preference.advice.adviser import Budget, Prospect, advise, weigh_contract
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.expert import KERNELS
from tallyhand.play.preference.roster import ROSTER
from tallyhand.play.preference.table import move_of, play_out
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.preference.whisting import Whist

DEALS = {"declarer": 2000, "defender": 2000, "misere": 1200, "catcher": 500}
"""Each with a contract at which the advised player has this role."""
TABLES = "club:bold", "club", "club:cautious", "club:strong", "expert:8"
UNNAMED = TABLES[:3]
EFFORT = Budget(100)
"""Far less than advice takes. The noise that this adds counts against it."""
SEED = 28


class Told(NamedTuple):
    table: str
    named: float
    unnamed: Prospect | None
    made: bool


def measure(deals: dict[str, int] = DEALS, seed: int = SEED) -> Iterator[Figure]:
    if not all(map(compile_now, KERNELS)):
        raise UnavailableError("this takes days in plain Python: install the extra 'fast'")
    for role, count in deals.items():
        told = list(ordered_map(partial(_told, role, seed), range(count), 2, 10))
        yield from _fifths(f"{role}, named", [(each.named, each.made) for each in told])
        yield from _fifths(f"{role}, unnamed", [(e.unnamed.makes or 0, e.made) for e in told if e.unnamed])
        for table in TABLES:
            met = [each for each in told if each.table == table]
            yield _off(f"{role}, named {table}", [(each.named, each.made) for each in met])
            if ranges := [each.unnamed.makes_range or (0, 0) for each in met if each.unnamed]:
                low, high, made = *map(fmean, zip(*ranges, strict=True)), fmean(each.made for each in met)
                detail = f"told {low:.1%} to {high:.1%}, made {made:.1%}"
                outside = 100 * max(0, low - made, made - high)
                yield Figure(f"{role}, unnamed {table}: points outside", outside, at_most=0, detail=detail)
        if role == "catcher":
            certain = [each.made for each in told if not each.named]
            yield Figure("catches called certain that failed", sum(certain), at_most=0, detail=f"of {len(certain)}")


def _told(role: str, seed: int, number: int) -> Told:
    rng = Random(f"honesty {seed} {role} {number}")
    table, seat, bots, deal = _reached(role, rng)
    bots[seat] = _bot("expert:8", rng)
    view, named = deal.view(seat), opponents.named([table])
    assert named

    def prospect(tables: Sequence[opponents.Opponents]) -> Prospect:
        if role in ("declarer", "misere"):  # asked before the defenders have answered, or shown their cards
            own = tuple(hand if holder == seat else None for holder, hand in enumerate(view.hands))
            return weigh_contract(view._replace(hands=own), number, EFFORT, tables).prospect(view.result.contract)
        advice = advise(view, number, EFFORT, tables=tables)
        return advice.prospect(Whist.WHIST if role == "defender" else advice.options[0].move)

    chance, unnamed = prospect([named]).makes or 0, prospect(()) if table in UNNAMED else None
    if role == "catcher":  # the defenders consult
        bots[3 - seat - (deal.declarer or 0)] = bots[seat]
        deal.push(advise(view, number, EFFORT, tables=[named]).options[0].move)
    if role == "defender":
        deal.push(Whist.WHIST)
    start = deal.copy()
    play_out(deal, bots)
    if deal.result.unplayed:  # the chance is that if the cards are played
        deal = start
        while deal.phase == "whist":
            deal.push(Whist.WHIST)
        play_out(deal, bots)
    return Told(table, chance, unnamed, deal.result.made)


def _bot(name: str, rng: Random) -> Bot:
    bot = ROSTER.make(name)
    bot.begin(str(rng.random()))
    bot.volunteers = False
    return bot


def _reached(role: str, rng: Random) -> tuple[str, Seat, list[Bot], Deal]:
    """The advised player bids boldly at every table, so that there are chances in every fifth."""
    game, has_experts = Game.new(("A", "B", "C"), SOCHI), rng.randrange(len(TABLES)) == len(TABLES) - 1
    while True:
        table, seat, deal = (
            TABLES[-1] if has_experts else rng.choice(TABLES[:-1]),
            rng.randrange(3),
            Deal.shuffled(game, rng),
        )
        # Experts take long to bid, and misere is rare, so hands that are plainly of no use are dealt again.
        ducks = [counting.dealt(MISERE, place).of(hand) > -1.3 for place, hand in enumerate(deal.hands)]
        if (role == "misere" and not ducks[seat]) or (role == "catcher" and sum(ducks) == ducks[seat]):
            continue
        bots = [_bot("club:bold" if each == seat else table, rng) for each in range(3)]
        while deal.phase == "auction":
            is_forced = role == "misere" and deal.turn == seat and Call(MISERE) in deal.asked_moves()
            deal.push(Call(MISERE) if is_forced else move_of(deal, bots))
        if deal.declarer is None or (deal.declarer == seat) != (role in ("declarer", "misere")):
            continue
        if (deal.contract == MISERE) != (role in ("misere", "catcher")):
            continue
        while not deal.finished and (deal.play is None or (deal.declarer != seat and deal.turn != seat)):
            deal.push(move_of(deal, bots))
        return table, seat, bots, deal


def _off(name: str, told: Sequence[tuple[float, bool]]) -> Figure:
    stated, came = (100 * fmean(column) for column in zip(*told, strict=True))
    luck = 196 * sqrt(sum((made - chance) ** 2 for chance, made in told)) / len(told)
    detail = f"told {stated:.1f}%, made {came:.1f}% ± {luck:.1f} of {len(told)}"
    return Figure(f"{name}: points off", abs(stated - came), at_most=4, detail=detail)


def _fifths(name: str, told: Sequence[tuple[float, bool]]) -> Iterator[Figure]:
    fifths = defaultdict(list)
    for chance, made in told:
        fifths[min(4, int(5 * chance + 1e-9))].append((chance, made))
    return (_off(f"{name}, {20 * fifth}% to {20 * fifth + 20}%", met) for fifth, met in sorted(fifths.items()))

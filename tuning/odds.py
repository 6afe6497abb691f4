"""The figures of `play/preference/bots/odds.py`, from the play of bots that only count."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean, linear_regression, pstdev

from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.habits import Style
from tallyhand.play.preference.bots.odds import Line
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.simulation import Simulation, play
from tallyhand.rules.cards import set_of
from tallyhand.rules.preference.contracts import BIDS, MISERE
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import shuffled
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import CLASSIC, SOCHI
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

SEED = 31_337
HANDS, DEALS, GAMES = 12_000, 8000, 80
MISJUDGING = Style(boldness=0.1, spread=0.25, thrift=12, whim=12, adapts=False)

Pairs = list[tuple[float, float]]


class _Misjudger(SimpleBot):
    """It always whists, and notes what it would have said."""

    word = Whist.WHIST

    def whist(self, view: View) -> Whist:
        self.word = super().whist(view)
        return Whist.WHIST


def tuned() -> Iterator[tuple[str, object]]:
    yield from _exchanges()
    yield from _defences()
    yield from _games()


def _line(pairs: Pairs) -> Line:
    slope, start = linear_regression(*zip(*pairs, strict=True))
    spread = pstdev(y - start - slope * x for x, y in pairs)
    return Line(round(start, 2), round(slope, 2), round(spread, 2))


def _exchanges() -> Iterator[tuple[str, object]]:
    """Of the better hands, since only those are bid."""
    rng = Random(SEED)
    dealt = [(hands[0], hands[0] | set_of(talon)) for hands, talon in (shuffled(rng) for _ in range(HANDS))]
    for name, contracts in ("KEPT", BIDS), ("KEPT_MISERE", (MISERE,)):
        count, strains = counting.dealt(contracts[0]), counting.Strains.of(contracts)
        pairs = sorted((count.of(ten), strains.exchanges(twelve, counting.ANY_PLACE)[0].score) for ten, twelve in dealt)
        yield name, _line(pairs[-HANDS // (2 if name == "KEPT" else 12) :])


def _defences() -> Iterator[tuple[str, object]]:
    bots = [_Misjudger(MISJUDGING) for _ in range(3)]
    simulation = Simulation(SOCHI, ("simple",) * 3, DEALS, seed=SEED, fixed_seats=True, keep_deals=True)
    by_word: dict[bool, Pairs] = {False: [], True: []}
    for number in range(DEALS):
        [deal] = play(simulation, bots, number).deals
        result = deal.result
        if result.declarer is not None and result.whisters and result.tricks:
            first, second = result.seating.defenders(result.declarer)
            down = result.contract.level - result.tricks[result.declarer]
            count = counting.defence(result.contract, result.declarer, second).of(deal.hands[second])
            by_word[bots[first].word is Whist.WHIST].append((count, down))
    both = by_word[False] + by_word[True]
    line = _line(both)
    passed, whisted = (fmean(down - line.at(count) for count, down in pairs) for pairs in by_word.values())
    yield "UNDERTRICKS", line
    yield "PARTNERS_WORD", round((whisted - passed) / 2, 2)
    yield "PARTNERS_COUNT", round(fmean(count for count, _ in both), 2)


def _games() -> Iterator[tuple[str, object]]:
    lines: defaultdict[str, Pairs] = defaultdict(list)
    by_place: defaultdict[int, list[list[int]]] = defaultdict(list)
    dangers, gains, made = list[float](), list[float](), list[bool]()
    for players in (3, 4):
        simulation = Simulation(CLASSIC, ("simple",) * players, GAMES, True, SEED, fixed_seats=True, keep_deals=True)
        for number in range(GAMES):
            playing = play(simulation, [SimpleBot(Style(adapts=False))] * players, number)
            for deal, outcome in zip(playing.deals, playing.outcomes, strict=True):
                result, seating, tricks = deal.result, deal.seating, deal.result.tricks
                if result.declarer is not None and tricks:
                    count = counting.kept(result.contract, seating.active.index(result.declarer)).of(_kept(deal))
                    kind = "misere" if result.contract == MISERE else deal.part.key
                    if kind != "misere" or count > -2:
                        lines[kind].append((count, tricks[result.declarer]))
                elif tricks:
                    danger = {seat: counting.DANGER.of(deal.hands[seat]) for seat in seating.active}
                    lines["all-pass"] += [(own - fmean(danger.values()), tricks[seat]) for seat, own in danger.items()]
                    by_place[players].append([tricks[seat] for seat in (*seating.active, seating.dealer)[:players]])
                    if deal.part is Part.SECOND_HALF:
                        dangers += danger.values()
                if deal.part is Part.SECOND_HALF:
                    made.append(result.made)
                    if result.declarer is not None:
                        gains.append(float(outcome.gains[result.declarer]) / 2**outcome.bomb)
    yield "TAKEN", _line(lines[Part.SECOND_HALF.key])
    yield "CAUGHT", _line(lines["misere"])
    means = {
        size: tuple(round(fmean(place), 2) for place in zip(*rows, strict=True)) for size, rows in by_place.items()
    }
    yield "ALL_PASS_TRICKS", means
    yield "TRICKS_PER_DANGER", _line(lines["all-pass"]).slope
    yield "PASSERS_DANGER", round(fmean(dangers), 2)
    yield "ALL_PASS_SHARE", round(1 - len(gains) / len(made), 2)
    yield "MADE_SHARE", round(fmean(made), 2)
    yield "GAIN_PER_MADE", round(sum(gains) / sum(made), 1)


def _kept(deal: Deal) -> int:
    return (deal.hands[deal.declarer or 0] | set_of(deal.talon if deal.result.takes_talon else ())) & ~deal.discard

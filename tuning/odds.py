"""The figures of `play/preference/bots/odds.py`, from the play of bots that only count, and so do not use them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, linear_regression, pstdev

from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.odds import Line, count_for
from tallyhand.play.preference.bots.simple import SimpleBot, lowest_bids
from tallyhand.play.preference.simulation import Simulation, play
from tallyhand.rules.cards import Seat, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import BIDS, MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import shuffled
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import CLASSIC, SOCHI
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

SEED = 31_337
HANDS, DEALS, GAMES = 4000, 4000, 80
MISJUDGEMENT = 0.4, 0.6
"""The mean and the standard deviation, in tricks, with which a counter declares about as `club` does."""

Pairs = list[tuple[float, float]]


class _Misjudger(SimpleBot):
    """It bids and declares on a count that is off. It always whists, and notes what it would have said."""

    word, error = Whist.WHIST, 0.0

    def begin(self, seed: str) -> None:
        self.error = Random(seed).gauss(*MISJUDGEMENT)

    def call(self, view: View, legal: Sequence[Call]) -> Call:
        margins = {call: counting.bidding_margin(view.hand, call.bid) for call in lowest_bids(legal) if call.bid}
        return next((call for call, margin in margins.items() if margin + self.error >= 0), PASS)

    def declare(self, view: View, legal: Sequence[Contract]) -> Contract:
        counted = super().declare(view, legal)
        levels = [each for each in legal if each.strain == counted.strain]
        return max((each for each in levels if counting.fitness(view.hand, each) + self.error >= 0), default=levels[0])

    def whist(self, view: View, legal: Sequence[Whist]) -> Whist:
        self.word = super().whist(view, legal)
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
    """Of the better half of all hands, since only those are bid."""
    rng = Random(SEED)
    dealt = [(hands[0], hands[0] | set_of(talon)) for hands, talon in (shuffled(rng) for _ in range(HANDS))]
    for name, item, contracts in ("KEPT", Contract(6), BIDS), ("KEPT_DANGER", MISERE, [MISERE]):
        pairs = sorted(
            (count_for(ten, item), count_for(twelve & ~counting.best_exchange(twelve, contracts)[1], item))
            for ten, twelve in dealt
        )
        yield name, _line(pairs[: HANDS // 2] if item == MISERE else pairs[HANDS // 2 :])


def _defences() -> Iterator[tuple[str, object]]:
    bots = [_Misjudger() for _ in range(3)]
    simulation = Simulation(SOCHI, ("simple",) * 3, DEALS, seed=SEED, fixed_seats=True, keep_deals=True)
    by_word: dict[bool, Pairs] = {False: [], True: []}
    for number in range(DEALS):
        [deal] = play(simulation, bots, number).deals
        result = deal.result
        if result.declarer is not None and result.whisters and result.tricks:
            first, second = result.seating.defenders(result.declarer)
            down = result.contract.level - result.tricks[result.declarer]
            count = counting.defence(deal.hands[second], result.contract.trump)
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
            playing = play(simulation, [SimpleBot()] * players, number)
            for deal, outcome in zip(playing.deals, playing.outcomes, strict=True):
                result, seating, tricks = deal.result, deal.seating, deal.result.tricks
                if result.declarer is not None and tricks:
                    count = count_for(_kept(deal, result.declarer), result.contract)
                    kind = "misere" if result.contract == MISERE else deal.part.key
                    lines[kind].append((count, tricks[result.declarer]))
                elif tricks:
                    danger = {seat: counting.danger(deal.hands[seat]) for seat in seating.active}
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


def _kept(deal: Deal, declarer: Seat) -> int:
    return (deal.hands[declarer] | set_of(deal.talon if deal.result.takes_talon else ())) & ~deal.discard

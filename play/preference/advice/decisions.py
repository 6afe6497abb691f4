"""The question that each kind of decision asks, in the order of a deal."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from tallyhand.play.preference.advice.questions import Question, Upshot, work_of
from tallyhand.play.preference.bots import counting, ducking
from tallyhand.play.preference.bots.closed_all_pass import Playouts
from tallyhand.play.preference.bots.forecasts import Solution, tricks_by_card
from tallyhand.play.preference.bots.layouts import ASIDE, Layout
from tallyhand.play.preference.bots.maxims import Maxims
from tallyhand.play.preference.bots.outlook import by_seat, worth_after
from tallyhand.play.preference.bots.simple import SimpleBot, counted_contract, lowest_bids, would_bid
from tallyhand.play.preference.solver import lowest_equals
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference.auction import PASS, Auction, Call
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.course import contracts_of_level
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS, shuffled
from tallyhand.rules.preference.entries import talon_tricks
from tallyhand.rules.preference.moves import Discard, Move, Word
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls, is_whisted, lone_whister, opened_after

_NO_MISERE = -2.0
"""A misere that the count misses by more tricks than this is slow to solve, and no option."""
_PROMISING, _KEPT = 14, 5
"""So many trials that count best get a first look, and so many of those the whole sample."""
_OUT_OF_REACH = 2.0
"""A trial that counts so many tricks less than the best is slow to solve, and never wins."""
_FORGOES_HALF = 0.1
"""A partner may simply pass, so it is not free to pass a strong hand and count on taking the whist back."""
_SHRINKS = 0.5
"""What a trick less leaves of a search."""


class _BeforeTheTalon(Question):
    def declared(self, layout: Layout, start: Result, declarer: Seat, contracts: tuple[Contract, ...]) -> Upshot:
        """The winner exchanges and declares by counting, which looks at no other hand; then the solver plays."""
        cards = layout[self.seating.active.index(declarer)]
        if not start.no_talon:
            cards |= layout[ASIDE]
            start = start._replace(talon_tricks=talon_tricks(cards_in(layout[ASIDE])))
        contract, kept = _counted(cards, contracts)
        return self.defended(start, declarer, contract, self.solved(layout, declarer, contract, kept), kept)


@lru_cache(maxsize=1024)
def _counted(cards: Cards, contracts: tuple[Contract, ...]) -> tuple[Contract, Cards]:
    """The player's own hand meets only 231 talons."""
    kept = cards & ~counting.best_exchange(cards, contracts)[1] if cards.bit_count() > HAND_SIZE else cards
    # The count takes side winners on trust, which a short trump suit does not protect.
    sound = [each for each in contracts if each.trump is None or counting.holding(kept, each.trump).bit_count() > 3]
    return counted_contract(kept, sound or contracts), kept


class Calling(_BeforeTheTalon):
    """After the call, all three go on by counting their cards. A jump only takes contracts away, and is left out."""

    def __init__(self, view: View, also: Sequence[Move]) -> None:
        super().__init__(view)
        calls = [move for move in view.legal if isinstance(move, Call)]
        bids = [call for call in lowest_bids(calls) if call.bid != MISERE or self._may_be_misere(call)]
        likely = [move for move in view.legal if not isinstance(move, Call) or not move.bid or move in bids]
        self.moves = list(dict.fromkeys([*likely, *also]))
        self.work = 1 + sum(work_of(move.bid) + 1 if isinstance(move, Call) and move.bid else 1 for move in self.moves)
        self._all_pass, self._bombs = Playouts(view), Memo(self._worth_of_bombs)

    def upshots(self, layout: Layout) -> tuple[Upshot, ...]:
        found, known = [], dict[object, Upshot]()
        for move in self.moves:
            auction = self._auction_after(move, layout)
            if (end := (auction.leader, auction.standing, *auction.blind_passers)) not in known:
                known[end] = self._upshot(auction, layout)
            found.append(known[end])
        return tuple(found)

    def _may_be_misere(self, call: Call) -> bool:
        return not call.blind and counting.bidding_margin(self.view.hand, MISERE, call.no_talon) > _NO_MISERE

    def _worth_of_bombs(self, blind_pass: tuple[Seat, ...]) -> float:
        """They are the whole point of a blind pass, though they pay only in later deals."""
        game, plain = self.view.game, self.view.result._replace(blind_pass=())
        blind = plain._replace(blind_pass=blind_pass)
        return worth_after(game, blind, False)[self.view.seat] - worth_after(game, plain, False)[self.view.seat]

    def _auction_after(self, move: Move, layout: Layout) -> Auction:
        view = self.view
        auction = Auction(self.seating, view.rules, view.game.course.floor, view.result.part is Part.HALF_TIME)
        for call in [*self._calls_so_far(), *([] if move is Word.LOOK else [move])]:
            assert isinstance(call, Call)
            auction.call(call)
        while not auction.finished:
            hand = layout[self.seating.active.index(auction.turn)]
            auction.call(next((call for call in lowest_bids(auction.legal()) if would_bid(hand, call)), PASS))
        return auction

    def _calls_so_far(self) -> list[Call]:
        """A view leaves out those of the half-time, which can only be passes."""
        view, active = self.view, self.seating.active
        if view.result.part is not Part.HALF_TIME:
            return [call for _, call in view.calls]
        return [Call(blind=seat in view.result.blind_pass) for seat in active[: active.index(view.seat)]]

    def _upshot(self, auction: Auction, layout: Layout) -> Upshot:
        won, start = auction.standing, self.view.result._replace(blind_pass=tuple(auction.blind_passers))
        if auction.leader is None:
            tricks = self._all_pass.tricks(layout)
            gain = self.gain(self.stakes.after(start, tricks)) + self._bombs[start.blind_pass]
            return Upshot(gain, None, ALL_PASS, tricks[self.view.seat])
        start = start._replace(bid=won.bid, blind=won.blind, no_talon=won.no_talon)
        return self.declared(layout, start, auction.leader, auction.contracts)


class Pledging(_BeforeTheTalon):
    """Every level must be played once, so each is worth what this hand gains at it over a hand dealt at random."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view)
        self._rng, self.moves = rng, list(view.legal)
        self._contracts = [contracts_of_level(level) for level in self.moves if isinstance(level, Contract)]
        self.work = 3 * sum(work_of(contracts[0]) for contracts in self._contracts)

    def upshots(self, layout: Layout) -> tuple[Upshot, ...]:
        hands, talon = shuffled(self._rng)
        others = self._at_each_level((*hands, set_of(talon)))
        pairs = zip(self._at_each_level(layout), others, strict=True)
        return tuple(own._replace(gain=own.gain - other.gain) for own, other in pairs)

    def _at_each_level(self, layout: tuple[Cards, ...]) -> list[Upshot]:
        return [self.declared(layout, self.view.result, self.view.seat, each) for each in self._contracts]


class Trial(NamedTuple):
    """One search in each layout, which answers for every level of a strain."""

    discard: Cards
    lowest: Contract


class _Plan(NamedTuple):
    move: Move
    start: Result
    trial: Trial
    contract: Contract


class Declaring(Question):
    """`view.hand` holds the talon, if that is still to be taken or put away."""

    def __init__(self, view: View, trials: Iterable[Trial], words: Sequence[Move] = ()) -> None:
        super().__init__(view)
        self.trials, self._words = list(dict.fromkeys(trials)), words
        self.plans = [plan for trial in self.trials for plan in self._plans_of(trial)]
        self.moves = [plan.move for plan in self.plans] + [word for word in words if word is Word.CONCEDE]
        self.work = sum(work_of(trial.lowest) for trial in self.trials)
        self._known: dict[tuple[int, ...], tuple[Upshot, ...]] = {}

    @classmethod
    def of_contracts(cls, view: View, words: Sequence[Move] = ()) -> "Declaring":
        return cls(view, (Trial(0, lowest) for lowest in counting.cheapest(view.contracts)), words)

    @classmethod
    def of_exchange(cls, view: View, also: Sequence[Move], first_look: Iterable[Layout]) -> "Declaring":
        """There are hundreds of trials, so the count and then a few layouts choose among them."""
        strains = counting.cheapest(view.contracts)
        counted = [(fit, Trial(pair, each)) for each in strains for fit, pair in counting.discards(view.hand, each)]
        counted.sort(reverse=True)
        promising = [trial for fit, trial in counted[:_PROMISING] if fit > counted[0][0] - _OUT_OF_REACH]
        pairs = [set_of(view.talon)] if view.phase == "talon" else [e.cards for e in also if isinstance(e, Discard)]
        asked = [[Trial(pair, each) for each in strains] for pair in pairs]
        ranked = cls(view, [*promising, *(trial for each in asked for trial in each)])._ranked(first_look)
        trials = ranked[:_KEPT] + [min(each, key=ranked.index) for each in asked]
        return cls(view, trials, [move for move in also if move is Word.CONCEDE])

    def upshots(self, layout: Layout) -> tuple[Upshot, ...]:
        seat, hand = self.view.seat, self.view.hand
        tricks = tuple([self.solved(layout, seat, lowest, hand & ~discard) for discard, lowest in self.trials])
        if tricks not in self._known:
            taken = dict(zip(self.trials, tricks, strict=True))
            played = [
                self.defended(start, seat, contract, taken[trial], hand & ~trial.discard)
                for _, start, trial, contract in self.plans
            ]
            self._known[tricks] = (*played, *([self._conceded()] if Word.CONCEDE in self._words else []))
        return self._known[tricks]

    def _plans_of(self, trial: Trial) -> Iterable[_Plan]:
        view, start = self.view, self.view.result
        for contract in view.contracts:
            if not counting.same_strain(contract, trial.lowest):
                continue
            if view.phase == "discard":
                yield _Plan(Discard(trial.discard), start, trial, contract)
            elif view.phase == "talon":
                yield _Plan(Word.TAKE, start, trial, contract)
                if trial.discard == set_of(view.talon):
                    yield _Plan(Word.LEAVE, start._replace(talon_refused=True), trial, contract)
            else:
                yield _Plan(contract, start, trial, contract)
                if Word.INVITE in self._words:
                    yield _Plan(Word.INVITE, start._replace(invited=True), trial, contract)
                if Word.ALL_TO_POOL in self._words:
                    yield _Plan(Word.ALL_TO_POOL, start._replace(all_to_pool=True), trial, contract)

    def _conceded(self) -> Upshot:
        result = self.view.result._replace(contract=self.view.contracts[0], conceded=True)
        gain = self.gain(list(map(float, self.view.game.balances_after(result))))
        return Upshot(gain, self.view.seat, result.contract, None)

    def _ranked(self, layouts: Iterable[Layout]) -> list[Trial]:
        """By the best contract of each."""
        totals = [0.0] * len(self.plans)
        for upshots, count in Counter(map(self.upshots, layouts)).items():
            totals = [total + count * each.gain for total, each in zip(totals, upshots, strict=True)]
        best_first = sorted(range(len(totals)), key=lambda plan: -totals[plan])
        return list(dict.fromkeys(self.plans[plan].trial for plan in best_first))


class _Defending(Question):
    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view)
        self.declarer, self.contract = declarer, view.result.contract

    def hands_in(self, layout: Layout) -> list[int]:
        held = dict(zip(self.seating.active, layout, strict=False))
        return [held.get(seat, 0) for seat in range(len(self.seating.names))]


class Whisting(_Defending):
    """A plan is an answer, and whether to whist if asked again. The others answer by counting their cards."""

    work = 3.0

    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view, declarer)
        answers = view.answers(declarer)
        while answers.turn != view.seat:  # a view leaves out the answers that were forced
            answers = answers.after(answers.legal[0])
        self._plans = [(answers.after(call), again) for call in answers.legal for again in (False, True)]
        self._plans.sort(key=lambda plan: plan[0].calls[-1][1] is not Whist.WHIST)
        self.moves = [after.calls[-1][1] for after, _ in self._plans]

    def upshots(self, layout: Layout) -> tuple[Upshot, ...]:
        taken, hands = self.solved(layout, self.declarer, self.contract), self.hands_in(layout)
        first, second = (counting.defence(hands[seat], self.contract.trump) for seat in self._plans[0][0].defenders)
        share = round(Solution(taken, (first, second)).first_defenders, 1)
        gains = (
            sum(chance * self._gain(result, taken, share) for result, chance in self._ends(after, again, hands))
            for after, again in self._plans
        )
        return tuple(Upshot(gain, self.declarer, self.contract, taken) for gain in gains)

    def whists_again(self, plan: int) -> bool:
        return self._plans[plan][1]

    def _ends(self, answers: WhistCalls, again: bool, hands: list[int]) -> list[tuple[Result, float]]:
        """How the answers may end, each with its chance."""
        if not (legal := answers.legal):
            return [(answers.result, 1.0)]
        if answers.turn == self.view.seat:
            calls = {next(call for call in legal if (call is Whist.WHIST) == again or len(legal) == 1): 1.0}
        else:
            seen = self.view._replace(seat=answers.turn, turn=answers.turn, hands=tuple(hands), whists=answers.calls)
            call = SimpleBot().whist(seen, legal)
            calls = {call if call in legal else legal[-1]: 1.0}
            if call is Whist.HALF and Whist.PASS in legal:
                calls = {Whist.HALF: 1 - _FORGOES_HALF, Whist.PASS: _FORGOES_HALF}
        return [
            (result, chance * further)
            for call, chance in calls.items()
            for result, further in self._ends(answers.after(call), again, hands)
        ]

    def _gain(self, result: Result, taken: int, share: float) -> float:
        """The solver gives only the pair's tricks. The first defender's `share` of them may lie between two numbers."""
        fewer, more = (
            self.gain(self.stakes.after(result, by_seat(result, self.declarer, taken, tricks)))
            for tricks in (int(share), min(int(share) + 1, TRICKS - taken))
        )
        return fewer + (more - fewer) * (share % 1)


class Opening(_Defending):
    """Best open play cannot tell the two apart, so each layout is played out both ways by a beginner's maxims."""

    work = 16.0

    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view, declarer)
        self.moves = [Word.OPEN, Word.CLOSED]

    def upshots(self, layout: Layout) -> tuple[Upshot, ...]:
        return tuple(self._played(layout, self.view.result._replace(open=move is Word.OPEN)) for move in self.moves)

    def _played(self, layout: Layout, result: Result) -> Upshot:
        play = CardPlay(self.seating, self.hands_in(layout), self.contract.trump)
        opening, defenders = opened_after(result, self.view.rules), self.seating.defenders(self.declarer)
        while legal := cards_in(play.legal()):
            seat, shown = play.turn, defenders if opening is not None and len(play.plays) >= opening else ()
            seen = self.view._replace(
                seat=seat,
                turn=seat,
                hands=tuple(hand if holder in (seat, *shown) else None for holder, hand in enumerate(play.hands)),
                discard=layout[ASIDE] if seat == self.declarer else 0,
                plays=tuple(play.plays),
            )
            play.play(Maxims(seen).choose(legal) if len(legal) > 1 else legal[0])
        gain = self.gain(self.stakes.after(result, play.taken))
        return Upshot(gain, self.declarer, self.contract, play.taken[self.declarer])


class _Playing(Question):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        lowest = lowest_equals(view, [card for card in view.legal if isinstance(card, int)])
        self.moves, self.cards = list(lowest), list(dict.fromkeys(lowest.values()))
        self._places = list(map(self.cards.index, lowest.values()))

    def upshots(self, layout: Layout) -> tuple[Upshot, ...]:
        return tuple(map(self.after_each_card(layout).__getitem__, self._places))

    @abstractmethod
    def after_each_card(self, layout: Layout) -> list[Upshot]:
        """Of `cards`, which has one of any that are as good as each other."""


class PlayingContract(_Playing):
    """The defenders are one side: a passer could gain by letting a whister fall short, and is not advised to."""

    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view)
        self.declarer, self.result = declarer, _whisted(view, declarer)
        if view.seat not in (declarer, lone_whister(self.result)) and self.result.whisters:
            self.side = self.seating.defenders(declarer)
        search = work_of(self.result.contract) * _SHRINKS ** (HAND_SIZE - view.hand.bit_count())
        self.work = 1 + len(self.cards) * (0.1 + search / 2)
        self._upshot = Memo(self._taking)

    def after_each_card(self, layout: Layout) -> list[Upshot]:
        return [self._upshot[taken] for taken in tricks_by_card(self.view, self.cards, self.declarer, layout)]

    def _taking(self, taken: int) -> Upshot:
        if self.result is not self.view.result and self.view.seat == self.declarer and not self.view.plays:
            return self.defended(self.view.result, self.declarer, self.result.contract, taken, 0)
        first, second = (self.view.taken[seat] for seat in self.seating.defenders(self.declarer))
        tricks = by_seat(self.result, self.declarer, taken, first + (TRICKS - taken - first - second) // 2)
        return Upshot(self.gain(self.stakes.after(self.result, tricks)), self.declarer, self.result.contract, taken)


def _whisted(view: View, declarer: Seat) -> Result:
    """Where a position does not say who whisted, both did."""
    result = view.result
    if result.whisters is None and is_whisted(result.contract, view.rules):
        return result._replace(whisters=result.seating.defenders(declarer))
    return result


class PlayingAllPass(_Playing):
    kernel = ducking.__name__

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._playouts, self.work = Playouts(view), 1.5 + 0.2 * len(self.cards)

    def after_each_card(self, layout: Layout) -> list[Upshot]:
        return [
            Upshot(self.gain(self.stakes.after(self.view.result, tricks)), None, ALL_PASS, tricks[self.view.seat])
            for tricks in (self._playouts.tricks(layout, card) for card in self.cards)
        ]

"""The plans that each kind of decision weighs, in the order of a deal."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tallyhand.play.compiling import integers
from tallyhand.play.preference.advice import one_line
from tallyhand.play.preference.advice.future import Future, Upshot
from tallyhand.play.preference.advice.guesses import Guess
from tallyhand.play.preference.bots import counting, habits
from tallyhand.play.preference.bots.counting import Exchange, Strains
from tallyhand.play.preference.bots.layouts import Layout
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.planner import first_half_of
from tallyhand.play.preference.bots.playouts import usual_card
from tallyhand.play.preference.solver import lowest_equals, solved
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.course import contracts_of_level
from tallyhand.rules.preference.deck import HAND_SIZE
from tallyhand.rules.preference.moves import Discard, Move, Word
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, is_whisted

_NO_MISERE = -2.0
"""A misere that counts to more tricks than this is slow to solve, and no option."""
_EXCHANGES, _OUT_OF_REACH = 6, 1.2
"""So many that count best are tried, unless they count so many tricks less than the best."""
_SHRINKS = 0.5
"""What a trick less leaves of a search."""


class Question(ABC):
    """`moves` holds the first move of each plan. A move with several plans is worth the best of them on average."""

    moves: list[Move]
    work: float
    """What one layout takes, in searches of a whole deal."""
    care = 8
    """The most that an expert spends on it, in units of its effort."""

    def __init__(self, view: View) -> None:
        self.view, self.outlook = view, Outlook(view)
        self.side: Sequence[Seat] = (view.seat,)
        """Whose gain counts."""
        self.equals: dict[Card, Card] = {}
        """For each card that may be played, the one of its run that has a plan."""

    @abstractmethod
    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot: ...

    def upshots(self, plans: Sequence[int], future: Future, guesses: Sequence[Guess]) -> list[Sequence[Upshot]]:
        """For each plan, in each guess."""
        return list(zip(*([self.upshot(plan, future, guess) for plan in plans] for guess in guesses), strict=True))

    def gain(self, result: Result, tricks: Sequence[int]) -> float:
        balances, before = self.outlook.scored(result, tricks), self.outlook.tariff.before
        return sum([balances[seat] - before[seat] for seat in self.side])

    def discard_of(self, plan: int) -> Cards:
        return 0

    def of_all(self, guesses: list[Guess]) -> list[Guess]:
        """Every layout that there is, made ready."""
        return guesses

    def with_open_cards(self, layout: Layout) -> Hashable:
        """Layouts that agree in this come to the same when all cards are open."""
        return layout


def _work_of(contract: Contract) -> float:
    """A misere has few bounds to cut its search short."""
    return 4.0 if contract == MISERE else 1.0


class Calling(Question):
    """A jump only takes contracts away, and is left out. The bombs and prices that the deal leaves count too."""

    def __init__(self, view: View, also: Sequence[Move], passes: int = 0) -> None:
        """A bid is taken to be followed by so many `passes`."""
        super().__init__(view)
        self._passes = (PASS,) * passes
        active, calls = view.result.seating.active, [move for move in view.legal if isinstance(move, Call)]
        may_duck = counting.dealt(MISERE, active.index(view.seat)).of(view.hand) > _NO_MISERE and view.phase != "blind"
        bids = [call for call in habits.lowest_bids(calls) if call.bid != MISERE or may_duck]
        likely = [move for move in view.legal if not isinstance(move, Call) or not move.bid or move in bids]
        self.moves = list(dict.fromkeys([*likely, *also]))
        self.work = 3 + sum(_work_of(move.bid) + 1 if isinstance(move, Call) and move.bid else 1 for move in self.moves)
        # A view leaves out the calls of the half-time, which can only be passes.
        passed = (Call(blind=seat in view.result.blind_pass) for seat in active[: active.index(view.seat)])
        self._calls = tuple(passed if view.result.part is Part.HALF_TIME else (call for _, call in view.calls))
        failed = view.result._replace(declarer=view.seat, contract=MISERE, whisters=None)
        self._before = self.outlook.tariff.before[view.seat] + self.outlook.ahead(failed, made=False)[view.seat]

    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot:
        move = self.moves[plan]
        calls = (move, *self._passes * bool(move.bid)) if isinstance(move, Call) else ()
        return future.called(self._calls + calls, guess)

    def gain(self, result: Result, tricks: Sequence[int]) -> float:
        return self.outlook.after(result, tricks)[self.view.seat] - self._before


class Pledging(Question):
    """Every level must be played once, so each is worth what this hand gains at it over a later hand."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        owed, half = [e for e in view.legal if isinstance(e, Contract)], first_half_of(view.rules, len(view.hands))
        self.moves, before = list(owed), frozenset(owed)
        self._plans = [(contracts_of_level(each), half.owing(before - {each}) - half.owing(before)) for each in owed]
        self.work = 3 + 4 * (MISERE in owed)

    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot:
        (contracts, spared), view = self._plans[plan], self.view
        upshot = future.exchanged(view.result, view.seat, contracts, guess)
        return upshot._replace(gain=upshot.gain + spared)


class Plan(NamedTuple):
    move: Move
    named: Result
    discard: Cards


class Declaring(Question):
    """`view.hand` holds the talon, if that is still to be taken or put away."""

    def __init__(self, view: View, also: Sequence[Move], every: bool) -> None:
        """With `every`, a hand of ten cards is tried in all strains, however hopeless."""
        super().__init__(view)
        self._place, strains = view.result.seating.active.index(view.seat), Strains.of(view.contracts)
        ranked = strains.exchanges(view.hand, self._place)
        tried = [each for each in ranked[:_EXCHANGES] if each.score > ranked[0].score - _OUT_OF_REACH]
        if view.phase == "contract" and every:
            tried = [Exchange(0, lowest, 0) for lowest in sorted(strains.lowest.values())]
        asked = [set_of(view.talon)] if view.phase == "talon" else [e.cards for e in also if isinstance(e, Discard)]
        tried += (strains.exchanges(view.hand ^ pair, self._place)[0]._replace(discard=pair) for pair in asked)
        self.plans = list(dict.fromkeys(plan for each in tried for plan in self._plans_of(each, also, every)))
        self._trials = {(each.discard, each.lowest) for each in tried}
        self.work = sum(_work_of(lowest) for _, lowest in self._trials) + len(self.plans) ** 2 / 50
        if Word.CONCEDE in also:
            conceded = view.result._replace(contract=view.contracts[0], conceded=True)
            self.plans.append(Plan(Word.CONCEDE, conceded, 0))
            self.plans += [Plan(Word.INVITE, conceded._replace(invited=True), 0)] * (Word.INVITE in also)
        self.moves = [plan.move for plan in self.plans]

    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot:
        _, named, discard = self.plans[plan]
        if named.conceded:
            return Upshot(self.gain(named, [0] * len(self.view.hands)), named.declarer, named.contract)
        if discard:
            guess = guess._replace(layout=self._after(discard, guess.layout))
        return future.played(named, guess) if named.whisters else future.answered(named, (), guess)

    def with_open_cards(self, layout: Layout) -> Hashable:
        view = self.view
        return tuple([solved(view, self._after(pair, layout), view.seat, lowest) for pair, lowest in self._trials])

    def discard_of(self, plan: int) -> Cards:
        return self.plans[plan].discard

    def _after(self, discard: Cards, layout: Layout) -> Layout:
        hands = list(layout)
        hands[self._place] ^= discard
        hands[-1] |= discard
        return tuple(hands)

    def _plans_of(self, exchange: Exchange, also: Sequence[Move], every: bool) -> Iterator[Plan]:
        view, discard = self.view, exchange.discard
        for contract in counting.of_strain(view.contracts, exchange.lowest):
            if contract != exchange.lowest and contract.level > exchange.score + 2 and not (every and not discard):
                return
            named = view.result
            if contract != named.contract:  # the answers to one contract do not hold for another
                named = named._replace(contract=contract, whisters=None, half_whister=None, open=None)
            if view.phase == "discard":
                yield Plan(Discard(discard), named, discard)
            elif view.phase == "talon":
                yield Plan(Word.TAKE, named, discard)
                if discard == set_of(view.talon):
                    yield Plan(Word.LEAVE, named._replace(talon_refused=True), discard)
            else:
                yield Plan(contract, named, 0)
                if Word.INVITE in also:
                    yield Plan(Word.INVITE, named._replace(invited=True), 0)
                if Word.ALL_TO_POOL in also:
                    yield Plan(Word.ALL_TO_POOL, named._replace(all_to_pool=True), 0)


class Whisting(Question):
    """A plan is an answer, and whether to whist if asked again."""

    work, care = 3.0, 16

    def __init__(self, view: View) -> None:
        super().__init__(view)
        answers = view.answers(view.result.declarer or 0)
        while answers.turn != view.seat:  # a view leaves out the answers that were forced
            answers = answers.after(answers.legal[0])
        said, calls = [call for _, call in answers.calls], sorted(answers.legal, key=lambda e: e is not Whist.WHIST)
        self.plans = [((*said, call), again) for call in calls for again in (False, True)[: 1 if said else 2]]
        self.moves = [said[-1] for said, _ in self.plans]

    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot:
        said, again = self.plans[plan]
        return future.answered(self.view.result, said, guess, again=again)


class Opening(Question):
    work = 2.0

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.moves = [Word.OPEN, Word.CLOSED]

    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot:
        return future.played(self.view.result._replace(open=self.moves[plan] is Word.OPEN), guess)


class _Playing(Question):
    """A plan is one of any cards that are as good as each other. The policy's comes first, and so wins a tie."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.equals = lowest_equals(view, [card for card in view.legal if isinstance(card, int)])
        self.cards = list(dict.fromkeys([self.equals[usual_card(view)], *self.equals.values()]))
        self.moves = list(self.cards)


class PlayingContract(_Playing):
    """A passer could gain by letting a whister fall short, and is not advised to: there both defenders' gain counts."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._result = result = view.result
        self._certain, defenders = list[Card](), result.seating.defenders(result.declarer or 0)
        is_unanswered = result.whisters is None and is_whisted(result.contract, view.rules)
        self._is_first_lead = is_unanswered and view.seat == result.declarer and not (view.plays or view.gone)
        if is_unanswered and not self._is_first_lead:
            self._result = result._replace(whisters=defenders)
        if view.seat in defenders and self._result.whisters and view.seat not in self._result.whisters:
            self.side = defenders
        self._lie_open = view.seat != result.declarer and all(view.hands[seat] is not None for seat in defenders)
        search = _work_of(result.contract) * _SHRINKS ** (HAND_SIZE - view.hand.bit_count())
        self.work = 1.5 + len(self.cards) * (0.3 + search / 2)

    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot:
        card = self.cards[plan]
        if self._is_first_lead:
            return future.answered(self._result, (), guess, card)
        if self._certain and card not in self._certain:  # the hope of a slip does not pay for a certainty
            guess = guess._replace(luck=0)
        return future.played(self._result, guess, card)

    def of_all(self, guesses: list[Guess]) -> list[Guess]:
        if self._lie_open:
            guesses, self._certain = one_line.lined(self.view, self.cards, guesses)
        return guesses

    def with_open_cards(self, layout: Layout) -> Hashable:
        return layout if self._lie_open else tuple([self._solved(layout, card) for card in self.cards])

    def _solved(self, layout: Layout, card: Card) -> int:
        return solved(self.view, layout, self._result.declarer or 0, self._result.contract, card)


class PlayingAllPass(_Playing):
    work, care = 1.0, 64

    def upshot(self, plan: int, future: Future, guess: Guess) -> Upshot:
        return self.upshots([plan], future, [guess])[0][0]

    def upshots(self, plans: Sequence[int], future: Future, guesses: Sequence[Guess]) -> list[Sequence[Upshot]]:
        play, lucks = future.plays[self.view.result], [guess.luck for guess in guesses]
        layouts = integers(chain.from_iterable(guess.layout for guess in guesses))
        ends = (play.playouts.ends(layouts, lucks, self.cards[plan]) for plan in plans)
        return [list(map(play.ducked.__getitem__, each)) for each in ends]


def question_of(view: View, also: Sequence[Move], every: bool) -> Question:
    match view.phase:
        case "blind" | "auction":
            return Calling(view, also)
        case "level":
            return Pledging(view)
        case "talon" | "discard" | "contract":
            return Declaring(view, also, every)
        case "whist":
            return Whisting(view)
        case "open":
            return Opening(view)
    return PlayingAllPass(view) if view.result.declarer is None else PlayingContract(view)

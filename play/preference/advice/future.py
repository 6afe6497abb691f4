"""The one look-ahead: how a deal goes on from any point, in one layout and at one kind of table.

Everyone calls, exchanges and whists by habit. The cards are then played twice: by the policy, and by the solver. Where
the two differ one side has erred, and the solver's result stands as often as that side would have seen its way.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tallyhand.play.compiling import integers
from tallyhand.play.preference.advice.guesses import Guess, Guesses, auction_after
from tallyhand.play.preference.advice.opponents import EXPERT, OPEN_CARDS, Opponents
from tallyhand.play.preference.bots import habits, odds
from tallyhand.play.preference.bots.counting import Strains, of_strain
from tallyhand.play.preference.bots.habits import Bar, Style
from tallyhand.play.preference.bots.layouts import ASIDE
from tallyhand.play.preference.bots.outlook import by_seat
from tallyhand.play.preference.bots.playouts import Playouts
from tallyhand.play.preference.solver import solved
from tallyhand.rules.cards import Card, Seat, cards_in
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference.auction import PASS, Auction, Call
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.entries import talon_tricks
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls, lone_whister, may_open, opened_after

INSIGHT = {
    "declarer": 0.46,
    "defence": 0.0,
    "open defence": 1.0,
    "misere on lead": 0.15,
    "misere defence": 0.89,
    "missed": 0.21,
}
"""The share of the policy's mistakes that an expert avoids. A declarer who sees the defenders' hands makes none.
The last is the share of a weak defence's mistakes at misere that an expert does not provoke."""
_LUCKY = 0.005
"""Anyone may find the right card, so nothing is certain that best play would undo."""
_FORGOES_HALF = 7
"""One partner in so many simply passes, so it is not free to pass a strong hand and count on taking the whist back."""

Said: TypeAlias = tuple[Whist, ...]
Gain: TypeAlias = Callable[[Result, Sequence[int]], float]
"""The whists of a result, with its tricks by seat, to whoever asks."""


class Upshot(NamedTuple):
    gain: float
    declarer: Seat | None
    contract: Contract
    chances: odds.Chances = ()
    """Of the declarer's tricks if the cards are played, or in an all-pass of the player's; none after a concession."""
    solved: int = 0
    """The declarer's tricks with open cards."""

    @property
    def makes(self) -> float:
        return sum(chance for taken, chance in self.chances if not self.contract.undertricks(taken))

    @property
    def open_makes(self) -> bool:
        return not self.contract.undertricks(self.solved)

    @property
    def tricks(self) -> float:
        return sum(taken * chance for taken, chance in self.chances)


class Play:
    """The cards of one result."""

    def __init__(self, view: View, result: Result, styles: Sequence[Style], gain: Gain) -> None:
        self.view, self.result, self._gain, active = view, result, gain, result.seating.active
        self._styles, whister = dict(zip(active, styles, strict=True)), lone_whister(result)
        self._opening = opened_after(result, view.rules)
        if self._opening is not None and (whister is not None or view.seat != result.declarer):
            style = EXPERT if whister is None else self._styles.get(whister, EXPERT)  # one plays both, or they consult
            self._styles |= dict.fromkeys(result.seating.defenders(result.declarer or 0), style)
        self.playouts = Playouts(view, result, [self._styles[seat].whim for seat in active])
        self.ducked, self.upshots = Memo(self._of_all_pass), Memo(self._of_contract)

    def _insight(self, of_declarer: bool) -> float:
        declarer, misere, is_open = self.result.declarer or 0, self.result.contract == MISERE, self._opening is not None
        own = self._styles[declarer]
        if of_declarer:
            is_on_lead = self._opening and self.view.phase != "play"  # that card is led before the hands are opened
            share = INSIGHT["misere on lead"] if is_on_lead else 1 if is_open else INSIGHT["declarer"]
            return max(_LUCKY, share * (own.foresight if misere else own.searches))
        share = INSIGHT["misere defence" if misere else "open defence" if is_open else "defence"]
        both = [self._styles[seat] for seat in self.result.seating.defenders(declarer)]
        missed = INSIGHT["missed"] * own.searches
        seen = (share if each.searches else misere * (each.foresight + (1 - each.foresight) * missed) for each in both)
        return max(_LUCKY, sum(seen) / 2)

    def _of_all_pass(self, end: int) -> Upshot:
        tricks = self.playouts.tricks(end)
        return Upshot(self._gain(self.result, tricks), None, ALL_PASS, ((tricks[self.view.seat], 1.0),))

    def _of_contract(self, found: tuple[int, int | None, int | None]) -> Upshot:
        """From the solver's tricks, those of the defenders' one line if they have one, and the end of a playout."""
        (solved, line, end), result, declarer = found, self.result, self.result.declarer or 0
        best, usual = solved if line is None else line, self.view.taken if end is None else self.playouts.tricks(end)
        if end is not None and usual[declarer] == best:
            return Upshot(self._gain(result, usual), declarer, result.contract, ((best, 1.0),), solved)
        # The solver gives only the pair's tricks, so they are shared as the playout's were.
        had, (first, second) = self.view.taken, result.seating.defenders(declarer)
        part = (usual[first] - had[first] + 0.25) / (usual[first] + usual[second] - had[first] - had[second] + 0.5)
        shares = odds.between(had[first] + part * (TRICKS - best - had[first] - had[second]))
        gain = sum(chance * self._gain(result, by_seat(result, declarer, best, own)) for own, chance in shares)
        has_erred = (usual[declarer] < best) != (result.contract == MISERE)
        if end is None or (seen := 1 if line is not None and not has_erred else self._insight(has_erred)) == 1:
            return Upshot(gain, declarer, result.contract, ((best, 1.0),), solved)
        gain = seen * gain + (1 - seen) * self._gain(result, usual)
        return Upshot(gain, declarer, result.contract, ((best, seen), (usual[declarer], 1 - seen)), solved)


class Future:
    def __init__(self, guesses: Guesses, table: Opponents, gain: Gain) -> None:
        self.view = view = guesses.view
        self._styles, self._gain, self._sees_all = table.by_place(view), gain, table is OPEN_CARDS
        self._place, self._claims = view.result.seating.active.index, guesses.claims
        self._auctions, self._answers, self._bars = Memo(self._auction), Memo(self._answers_to), Memo(self._bar)
        self._pays_for_talon = view.result.seating.resting is not None or view.rules.talon_bonus_for_three
        self.plays = Memo[Result, Play](lambda result: Play(view, result, self._styles, gain))

    def called(self, calls: tuple[Call, ...], guess: Guess) -> Upshot:
        """After these calls, from the first on."""
        auction, bids, start = self._auctions[calls]
        if not auction.finished:
            bid = next((call for call, bar in bids if self._acts(auction.turn, bar, guess)), PASS)
            return self.called((*calls, bid), guess)
        if auction.leader is not None:
            return self.exchanged(start, auction.leader, auction.contracts, guess)
        play = self.plays[start]
        return play.ducked[play.playouts.ends(integers(guess.layout), [guess.luck])[0]]

    def exchanged(self, start: Result, declarer: Seat, contracts: tuple[Contract, ...], guess: Guess) -> Upshot:
        place, layout = self._place(declarer), list(guess.layout)
        talon, thrift = 0 if start.no_talon else layout[ASIDE], self._styles[place].thrift
        thrift = Style().thrift if declarer == self.view.seat else thrift
        _, contract, discard = Strains.of(contracts).exchange(layout[place] | talon, place, thrift, guess.luck + 1)
        if talon:
            layout[place], layout[ASIDE] = (layout[place] | talon) ^ discard, discard
        guess = guess._replace(layout=tuple(layout))
        for higher in _levels(contracts, contract)[1:]:
            is_counted = self._acts(declarer, habits.raising(higher, place), guess)
            if not is_counted and higher.level > odds.sure_tricks(layout[place], higher.trump):
                break
            contract = higher
        shown = talon_tricks(cards_in(talon)) if talon and self._pays_for_talon else None
        named = start._replace(declarer=declarer, contract=contract, talon_tricks=shown)
        return self.answered(named, (), guess, talon=talon)

    def answered(
        self, named: Result, said: Said, guess: Guess, card: Card = -1, again: bool | None = None, talon: int = 0
    ) -> Upshot:
        """After these answers to a contract. `again` is whether the player who asks would whist if asked once more."""
        answers, result = self._answers[named, said]
        if not answers.legal:
            return self.played(result, guess, card, talon)
        whists, short = False, answers.legal[0] if self._sees_all else habits.short_of_whist(answers)
        if answers.turn == self.view.seat and again is not None:
            whists = again
        elif self._sees_all:
            whists = self._can_do_duty(named, guess, card)
        elif habits.is_by_count(answers):
            whists = self._acts(answers.turn, self._bars[named, said], guess)
            if whists and named.declarer == self.view.seat and named.contract.level > 7:
                # A table soon learns of a declarer who names less than is sure, so its fines are not counted on.
                whists = self._can_do_duty(named, guess, card)
        if short is Whist.HALF and again and guess.luck % _FORGOES_HALF == 1:
            short = Whist.PASS
        call = Whist.WHIST if whists and Whist.WHIST in answers.legal else short
        return self.answered(named, (*said, call), guess, card, again, talon)

    def played(self, result: Result, guess: Guess, card: Card = -1, talon: int = 0) -> Upshot:
        """Of a contract whose whisters are settled. `talon` is for one that the view has yet to see."""
        play, end = self.plays[result], None
        if talon:
            play.playouts.after_talon(talon)
        if not self._sees_all and guess.luck:
            end = play.playouts.ends(integers(guess.layout), [guess.luck], card)[0]
        taken = solved(self.view, guess.layout, result.declarer or 0, result.contract, card)
        return play.upshots[taken, guess.line[card] if guess.line else None, end]

    def _can_do_duty(self, named: Result, guess: Guess, card: Card) -> bool:
        contract = named.contract
        return TRICKS - solved(self.view, guess.layout, named.declarer or 0, contract, card) >= contract.duty

    def _acts(self, seat: Seat, bar: Bar, guess: Guess) -> bool:
        """A player's mood agrees with what they have done already. The player who asks has none."""
        place = self._place(seat)
        hand, style, low, high = guess.layout[place], self._styles[place], 0.0, 1.0
        if seat == self.view.seat:
            return bar.tricks(hand) >= bar.need(style)
        for whose, earlier, reached in self._claims(style.adapts):
            if whose == place and earlier.habit.kind == bar.habit.kind:
                chance = earlier.chance(hand, style)
                low, high = (low, min(high, chance)) if reached else (max(low, chance), high)
        return low + (high - low) * habits.mood(guess.luck, bar.habit, place) < bar.chance(hand, style)

    def _auction(self, calls: tuple[Call, ...]) -> tuple[Auction, list[tuple[Call, Bar]], Result]:
        view, auction = self.view, auction_after(self.view, calls)
        won, seat, adapts = auction.standing, auction.turn, self._styles[self._place(auction.turn)].adapts
        calls_now, passed = habits.lowest_bids(auction.legal()), tuple(auction.blind_passers)
        start = view.result._replace(bid=won.bid, blind=won.blind, no_talon=won.no_talon, blind_pass=passed)
        return auction, [(bid, habits.bidding(view, auction.calls, seat, bid, adapts)) for bid in calls_now], start

    def _answers_to(self, point: tuple[Result, Said]) -> tuple[WhistCalls, Result]:
        named, said = point
        if said:
            answers = self._answers[named, said[:-1]][0].after(said[-1])
        else:
            answers = WhistCalls.of(named, named.declarer or 0, self.view.rules)
        whister = None if answers.legal else may_open(answers.result, self.view.rules)
        opens = whister is not None and self._styles[self._place(whister)].opens
        return answers, answers.result._replace(open=True) if opens else answers.result

    def _bar(self, point: tuple[Result, Said]) -> Bar:
        answers = self._answers[point][0]
        return habits.whisting(answers, self._styles[self._place(answers.turn)].adapts)


_levels = lru_cache(maxsize=256)(of_strain)

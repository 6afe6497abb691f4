"""The bot `club`: a sound player with a person's faults. Its settings are a model, not measured from people."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from tallyhand.play.preference.bots import counting, odds
from tallyhand.play.preference.bots.maxims import Maxims
from tallyhand.play.preference.bots.outlook import Outlook, by_seat
from tallyhand.play.preference.bots.planner import Planner
from tallyhand.play.preference.bots.simple import lowest_bids
from tallyhand.rules.cards import Card, Seat, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import NAMES, TRICKS
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls


class Temper(NamedTuple):
    tricks: float
    """Added to the count of every hand."""
    whists: float
    """Added to the worth of a blind pass, and of sharing another's contract."""
    gambles: float
    """The share of deals in which it bids six blind for the sport of it, if it may."""


class Skill(NamedTuple):
    """The first two are standard deviations, drawn afresh for each deal."""

    misjudges: float
    """The count of a hand, in tricks."""
    miscalculates: float
    """The worth of a blind pass or of an invitation, in whists."""
    forgets: float
    """The share of the cards of past tricks that it thinks are still out."""


TEMPERS = {"bold": Temper(0.6, 3, 0.05), "": Temper(0.15, -3, 0.02), "cautious": Temper(-0.4, -9, 0)}
SKILLS = {"strong": Skill(0.25, 3, 0.03), "": Skill(0.6, 6, 0.15), "weak": Skill(1.0, 10, 0.4)}

PLAIN_MARGINS = -1.2, 1.0
"""With fewer tricks to spare than the first it passes without thought, and with more than the second it bids."""
PASSES = {6: 0.65, 7: 0.88}
"""How often it expects a player to pass when the lowest bid is of this level; above these, always."""
DEFENCE_OPTIMISM = 0.5
"""A defender's tricks are fewer than a declarer's, and are misjudged by this much less."""


def club_with(traits: Collection[str]) -> "ClubBot":
    temper = next((each for word, each in TEMPERS.items() if word in traits), TEMPERS[""])
    return ClubBot(temper, next((each for word, each in SKILLS.items() if word in traits), SKILLS[""]))


class ClubBot(Planner):
    def __init__(self, temper: Temper = TEMPERS[""], skill: Skill = SKILLS[""]) -> None:
        self.temper, self.skill = temper, skill
        self.begin("")

    def begin(self, seed: str) -> None:
        """All the luck of a deal is drawn here, so that a move depends only on the seed and the view."""
        rng = Random(seed)
        self.optimism = self.temper.tricks + rng.gauss(0, self.skill.misjudges)
        self.whim = self.temper.whists + rng.gauss(0, self.skill.miscalculates)
        self.gambles = rng.random() < self.temper.gambles
        self.forgettable = set_of(card for card in range(len(NAMES)) if rng.random() < self.skill.forgets)

    def call(self, view: View, legal: Sequence[Call]) -> Call:
        gains = {PASS: 0.0}
        for call in lowest_bids(legal):
            assert call.bid
            margin = counting.bidding_margin(view.hand, call.bid, call.no_talon) + self.optimism
            if margin > PLAIN_MARGINS[1] and call.bid != MISERE:
                return call
            if margin > PLAIN_MARGINS[0]:
                gains[call] = self._gain_over_passing(view, call, call.bid)
        return max(gains, key=gains.__getitem__)

    def declare(self, view: View, legal: Sequence[Contract]) -> Contract:
        """In the strain that suits the hand, the level that pays best."""
        outlook, counted = Outlook(view), super().declare(view, legal)
        if counted == MISERE:
            return counted
        chances = self.trick_chances(view, counted)
        likely = sum(taken * chance for taken, chance in chances)
        levels = [each for each in legal if each.strain == counted.strain and each != MISERE]
        near = sorted(levels, key=lambda each: abs(each.level - likely))[:3]
        return max(near, key=lambda each: outlook.playing(view.result, view.seat, each, chances)[view.seat])

    def whist(self, view: View, legal: Sequence[Whist]) -> Whist:
        gains = whist_gains(view, self.optimism)
        return max(legal, key=gains.__getitem__)

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        past = view.plays[: len(view.plays) - len(view.trick)]
        return Maxims(view, forgotten=self.forgettable & set_of(card for _, card in past)).choose(legal)

    def opens(self, view: View) -> bool:
        """Its maxims make no more of two open hands than the declarer does."""
        return False

    def accepts(self, view: View) -> bool:
        """It sees only the level, and takes an invitation to mean a hand that is a little short of it."""
        outlook, declarer, lowest = Outlook(view), view.result.declarer, view.contracts[0]
        assert declarer is not None
        count = 1.5 if lowest == MISERE else min(lowest.level - 1, 6 if view.result.part is Part.FIRST_HALF else 9)
        shared, alone = (
            outlook.declaring(view.result._replace(invited=invited), declarer, lowest, count, raises=False)[view.seat]
            for invited in (True, False)
        )
        return shared + self.whim > alone

    def _gain_over_passing(self, view: View, call: Call, bid: Contract) -> float:
        outlook, seat, start = Outlook(view), view.seat, view.result._replace(bid=bid, no_talon=call.no_talon)
        if bid == MISERE:
            count = odds.count_for(view.hand, bid, self.optimism)
        else:
            count = counting.best_tricks(view.hand, bid.strain or 0) + self.optimism
        return outlook.exchanging(start, seat, bid, count, raises=True)[seat] - self._passing(outlook, bid)

    def _passing(self, outlook: Outlook, bid: Contract) -> float:
        """Its balance if it passes: another's contract, which it expects to be just made, or else an all-pass."""
        view, spoken = outlook.view, dict(outlook.view.calls)
        seat, seating = view.seat, view.result.seating
        if standing := next(((rival, call.bid) for rival, call in reversed(view.calls) if call.bid), None):
            return self._defending(outlook, *standing)
        rivals = [rival for rival in seating.active if rival != seat and rival not in spoken]
        tricks = odds.all_pass_tricks(len(seating.table), seating.active.index(seat), counting.danger(view.hand))
        all_pass = outlook.all_passing(view.result, seat, tricks)
        if not rivals or bid == MISERE:
            return all_pass
        chance = PASSES.get(bid.level, 1) ** len(rivals)
        return chance * all_pass + (1 - chance) * self._defending(outlook, rivals[0], bid)

    def _defending(self, outlook: Outlook, rival: Seat, bid: Contract) -> float:
        chances = odds.chances(0.5 if bid == MISERE else bid.level, bid)
        return outlook.playing(outlook.view.result, rival, bid, chances)[outlook.view.seat]


def whist_gains(view: View, optimism: float) -> dict[Whist, float]:
    """The player's balance after each legal answer. Whoever speaks later whists with their share of the duty."""
    declarer, outlook = view.result.declarer, Outlook(view)
    assert declarer is not None
    answers = view.answers(declarer)
    share, gains = view.result.contract.duty / 2, dict.fromkeys(answers.legal, 0.0)
    endings = list(_endings(view, declarer, optimism))
    for call in gains:
        said = answers.after(call)
        weak, strong = (_settled(said, view.seat, partner_whists).result for partner_whists in (False, True))
        for tricks, chance in endings:
            partners = TRICKS - tricks[declarer] - tricks[view.seat]
            gains[call] += chance * outlook.after(strong if partners >= share else weak, tricks)[view.seat]
    return gains


def _settled(answers: WhistCalls, seat: Seat, partner_whists: bool) -> WhistCalls:
    """A player who is asked again keeps to their word, and a weak partner takes a half-whist if there is one."""
    own = answers.calls[-1][1]

    def wish(now: WhistCalls) -> Whist:
        if now.turn == seat:
            return own
        if now.turn == now.start.seating.resting:
            return Whist.WHIST if now.rules.dealer_whists == "free" else Whist.PASS
        return Whist.WHIST if partner_whists else Whist.HALF

    return answers.settled(wish)


def _endings(view: View, declarer: Seat, optimism: float) -> Iterator[tuple[list[int], float]]:
    """Everyone's tricks, with their chance. A resting dealer sees no card, and has heard that both hands are weak."""
    result, contract = view.result, view.result.contract
    rests = view.seat == result.seating.resting
    count = odds.PARTNERS_COUNT if rests else counting.defence(view.hand, contract.trump)
    hope = DEFENCE_OPTIMISM * optimism
    told = sum(1 if call is Whist.WHIST else -1 for seat, call in view.whists if seat != view.seat)
    down = odds.UNDERTRICKS.at(count) + told * odds.PARTNERS_WORD + hope
    own = max(0.0, count + hope) + 0.1
    part = own / (own + odds.PARTNERS_COUNT + told * odds.PARTNERS_WORD)
    is_first = view.seat == result.seating.defenders(declarer)[0]
    for taken, chance in odds.around(contract.level - down, odds.UNDERTRICKS.spread):
        left = TRICKS - taken
        for tricks, of_these in odds.between(part * left):
            yield by_seat(result, declarer, taken, tricks if is_first else left - tricks), chance * of_these

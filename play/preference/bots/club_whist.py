"""Whist or pass by the count of a hand, scored under the convention in force."""

from collections.abc import Iterator

from tallyhand.play.preference.bots import counting, odds
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.stakes import by_seat
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls

DEFENCE_OPTIMISM = 0.5
"""A defender's tricks are fewer than a declarer's, and are misjudged by this much less."""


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

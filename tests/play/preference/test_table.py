from random import Random

import pytest

from tallyhand.play.preference.bots.bot import Bot, RandomBot
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.table import play_out
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import SIX_SPADES, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Discard, Word
from tallyhand.rules.preference.switches import CLASSIC, SOCHI
from tests.records_by_hand import PLAYERS

VOLUNTEERED = (Word.INVITE, Word.ALL_TO_POOL, Word.CONCEDE)


class Cheat(Bot):
    """Eldest bids 8H, and in one phase makes a move of its own."""

    def __init__(self, phase, move):
        self.phase, self.cheat = phase, move

    def move(self, view, legal):
        if view.phase == "auction":
            return PASS if view.calls else Call(Contract(8, 3))
        return self.cheat if view.phase == self.phase else legal[0]


@pytest.mark.parametrize(
    ("phase", "move", "code"), [("contract", SIX_SPADES, "contract-not-bid"), ("discard", Discard(0), "card-count")]
)
def test_a_bot_cannot_make_a_move_that_check_would_refuse(phase, move, code):
    with pytest.raises(RuleError) as refusal:
        play_out(Deal.shuffled(Game.new(PLAYERS[:3], SOCHI), Random(1)), [Cheat(phase, move)] * 3)
    assert refusal.value.code == code


class Listener(RandomBot):
    def __init__(self, volunteers):
        super().__init__()
        self.volunteers, self.offers = volunteers, []

    def move(self, view, legal):
        self.offers.append(legal)
        return super().move(view, legal)


@pytest.mark.parametrize("volunteers", [False, True])
def test_a_bot_is_asked_only_where_it_has_a_choice_and_volunteers_only_if_it_can(volunteers):
    bot, rng = Listener(volunteers), Random(1)
    for _ in range(20):
        play_out(Deal.shuffled(Game.new(PLAYERS, CLASSIC), rng), [bot] * 4)
    assert min(map(len, bot.offers)) == 2
    assert {word for legal in bot.offers for word in VOLUNTEERED if word in legal} == set(
        VOLUNTEERED if volunteers else ()
    )


class Host(SimpleBot):
    """It invites whenever it may, and as the dealer gives one answer."""

    volunteers = True

    def __init__(self, answer, insists=False):
        super().__init__()
        self.answer, self.insists, self.asked = answer, insists, []

    def move(self, view, legal):
        if view.phase == "contract" and (self.insists or Word.INVITE in legal):
            return Word.INVITE
        return super().move(view, view.legal)

    def accepts(self, view):
        self.asked.append(view.seat)
        return self.answer


@pytest.mark.parametrize("answer", [False, True])
def test_an_invitation_stands_only_if_the_dealer_accepts(answer):
    bot, deal = Host(answer), Deal.shuffled(Game.new(PLAYERS, CLASSIC, whole=True), Random(1))
    play_out(deal, [bot] * 4)
    assert (deal.result.invited, bot.asked) == (answer, [3])


def test_a_declarer_cannot_insist_on_an_invitation_that_was_declined():
    with pytest.raises(RuleError, match="declined"):
        play_out(Deal.shuffled(Game.new(PLAYERS, CLASSIC, whole=True), Random(1)), [Host(False, insists=True)] * 4)

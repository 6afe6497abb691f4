from contextlib import suppress
from random import Random

import pytest

from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.switches import SOCHI
from tests.records_by_hand import PLAYERS


@pytest.mark.parametrize("seed", range(120))
def test_cards_in_one_go_leave_the_deal_as_one_by_one(seed):
    rng = Random(seed)
    deal = Deal.shuffled(Game.new(PLAYERS[: 3 + seed % 2], SOCHI), rng)
    while deal.phase not in ("play", "finished"):
        deal.push(rng.choice(deal.asked_moves()))
    ahead, twin = deal.copy(), deal.copy()
    while not ahead.finished:
        ahead.push(rng.choice(ahead.asked_moves()))
    cards = ahead.moves[len(deal.moves) :][: rng.choice([7, 29, 30])] + rng.choice([[], [0]])
    if cards and seed % 3 == 0:
        cards[rng.randrange(len(cards))] = rng.choice(cards)
    with suppress(RuleError):
        for card in cards:
            deal.push(card)
    with suppress(RuleError):
        twin.push_cards(cards)
    assert (twin.moves, twin.phase, twin.turn, twin.result) == (deal.moves, deal.phase, deal.turn, deal.result)
    assert deal.play is None or vars(twin.play) == vars(deal.play)

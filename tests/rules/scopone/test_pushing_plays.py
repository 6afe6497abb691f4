from random import Random

import pytest

from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.switches import Rules

RULES = Rules(), Rules(layout="10+0", sums="fewest", last_card_sweep=True), Rules(ace="takes-all")


def refusal_of(push, plays):
    try:
        push(plays)
    except RuleError as error:
        return error.code, error.message
    return None


@pytest.mark.parametrize("seed", range(300))
def test_plays_in_one_go_leave_the_deal_as_one_by_one(seed):
    rng, rules = Random(seed), RULES[seed % 3]
    hands, table = shuffled(rng, rules)
    ahead = Deal(hands, table, rules, first=seed % 4)
    while not ahead.finished:
        ahead.push(rng.choice(ahead.legal_moves()))
    plays = [*ahead.moves, (0, None)][: rng.choice([7, 35, 36, 40, 41])]
    place = rng.randrange(len(plays))
    card, takes = plays[place]
    plays[place] = rng.choice([(card, takes), (card, None), (card, 0), (card, table), (rng.randrange(40), takes)])
    if seed % 5 == 0:
        hands[1] = 0
    deal, twin = (Deal(hands, table, rules, first=seed % 4) for _ in range(2))

    expected = refusal_of(lambda plays: list(map(deal.push, plays)), plays)
    assert (refusal_of(twin.push_plays, plays[:3]) or refusal_of(twin.push_plays, plays[3:])) == expected
    assert vars(twin) | {"_choices": twin.legal_moves()} == vars(deal) | {"_choices": deal.legal_moves()}

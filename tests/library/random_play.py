"""Games of every preset, played by random legal moves."""

import json

import pytest

import tallyhand
from tallyhand import preference, scopone
from tests.records_by_hand import PLAYERS

HOUSE = {
    "free-misere": True,
    "hold": False,
    "ten": "whisted",
    "both-pass": "nothing",
    "all-pass-exit": [7, 8],
    "first-half-declarer": "second",
    "first-half-open": False,
}
CLUB = {
    "preset": "leningrad",
    "dealer-whists": "liable",
    "whist-pass-half": True,
    "talon-bonus": True,
    "talon-bonus-for-three": True,
    "all-pass-reset": "whisted-contract",
}
TABLES = {
    **{
        f"{preset} for {size}": lambda preset=preset, size=size: preference.Game(PLAYERS[:size], rules=preset)
        for preset in ("classic", "sochi", "leningrad", "rostov")
        for size in (3, 4)
    },
    "1971": lambda: preference.Game(PLAYERS[:3], whole=True),
    "house rules": lambda: preference.Game(PLAYERS, rules=HOUSE, whole=True),
    "club for 3": lambda: preference.Game(PLAYERS[:3], rules=CLUB | {"concede": 2}),
    "club for 4": lambda: preference.Game(PLAYERS, rules=CLUB | {"concede": "off", "invite": True}),
    "scopone": lambda: scopone.Game(PLAYERS),
    "napoletano": lambda: scopone.Game(
        PLAYERS, notation="italian", rules={"layout": "10+0", "sums": "fewest", "last-card-sweep": True, "napola": True}
    ),
}
every_table = pytest.mark.parametrize("new_game", TABLES.values(), ids=TABLES)


def any_move(deal, rng):
    """With a leaning to the first choices, so that low contracts and all-passes come up too."""
    legal = deal.legal_moves()
    is_modest = deal.phase in ("blind", "auction", "contract") and rng.random() < 0.8
    return rng.choice(legal[: rng.choice((1, 2, 3))] if is_modest else legal)


def played_out(deal, rng):
    while not deal.finished:
        deal.push(any_move(deal, rng))
    return deal


def positions(game, rng, deals):
    """The next deal before each of its moves. It is added to the game once it is finished."""
    for _ in range(deals):
        deal = game.deal(rng.random())
        while not deal.finished:
            yield deal
            deal.push(any_move(deal, rng))
        game.add(deal)


def views(game, deal):
    return [deal.view(name) for name in game.players]


def as_mapping(game, current=None):
    game = game.copy()
    game.current = current
    return json.loads(tallyhand.dumps(game, format="json"))


def errors(source):
    return [problem for problem in tallyhand.check(source) if problem.severity == "error"]

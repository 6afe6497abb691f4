import json
import runpy
from random import Random

import pytest
import yaml

import tallyhand
from tallyhand import IllegalMoveError, preference, scopone
from tallyhand.rules.preference.deck import NAMES
from tests.conftest import python_bot
from tests.library.random_play import any_move
from tests.records_by_hand import PLAYERS, SAMPLES

EXAMPLES = SAMPLES.parent / "docs" / "examples"


def minimax(deal, worth, maximizers):
    if deal.finished:
        return worth(deal)
    best, values = max if deal.turn in maximizers else min, []
    for move in deal.legal_moves():
        deal.push(move)
        values.append(minimax(deal, worth, maximizers))
        deal.pop()
    return best(values)


def margin(deal):
    return deal.gains["Anna"] - deal.gains["Boris"]


@pytest.mark.parametrize("left", [0, 1, 6, 9, 10])
def test_a_scopone_ending_is_solved_as_minimax_solves_it(left):
    deal, rng = scopone.Game(PLAYERS).deal(left), Random(left)
    for _ in range(36 - left):
        deal.push(any_move(deal, rng))
    value, line = tallyhand.solve(deal)
    assert value == minimax(deal, margin, ("Anna", "Vera"))
    for move in line:
        deal.push(move)
    assert margin(deal) == value


@pytest.mark.parametrize("rules", ["sochi", "classic"])
def test_a_preference_deal_is_solved_from_its_contract_on_and_the_line_can_be_pushed(rules):
    deal = preference.Game(PLAYERS, rules=rules).deal(1)
    for move in ("6S", "pass", "pass", " ".join(deal.talon), "6H"):
        deal.push(move)
    value, line = tallyhand.solve(deal)
    for move in line[:-8]:
        deal.push(move)
    assert tallyhand.solve(deal) == (value, line[-8:])
    assert minimax(deal, lambda end: end.tricks["Anna"], ["Anna"]) == value


def test_every_reference_deal_is_solved_from_its_record(cases):
    records = list(tallyhand.load(cases / "solve" / "preference-open-deals.yaml"))
    for record in records:
        deal = preference.Game.from_record(record).current
        value, line = tallyhand.solve(deal)
        for move in line:
            deal.push(move)
        assert value == deal.tricks[deal.declarer] == yaml.safe_load(record.text)["x-declarer-tricks"]
    assert records


@pytest.mark.parametrize(
    ("game", "moves", "why"),
    [
        (scopone.Game(), [], "only the last 24 plays"),
        (preference.Game(PLAYERS), ["pass"] * 3, "three sides"),
        (preference.Game(PLAYERS), ["6S", "pass", "pass"], "its discard and its contract"),
    ],
)
def test_what_has_no_exact_answer_is_not_solved(game, moves, why):
    deal = game.deal(1)
    for move in moves:
        deal.push(move)
    with pytest.raises(ValueError, match=why):
        tallyhand.solve(deal)


@pytest.mark.parametrize(
    ("game", "bots", "keywords", "flags"),
    [
        ("scopone", ["greedy", "random"], {"deals": 20, "switches": {"napola": True}}, "--deals 20 --set napola=on"),
        ("preference", ["simple"], {"games": 1, "preset": "sochi", "target": 3}, "--games 1 --preset sochi --target 3"),
    ],
)
def test_simulate_returns_what_the_command_prints(run, game, bots, keywords, flags):
    printed = run("simulate", game, "--bots", ",".join(bots), "--seed", 5, "--format", "json", *flags.split()).stdout
    assert tallyhand.simulate(game, bots, seed=5, **keywords) == json.loads(printed)


@pytest.mark.parametrize(("game", "others"), [("scopone", ["greedy"]), ("preference", ["simple", "random"])])
def test_a_function_plays_as_a_program_with_the_same_answers_does(game, others):
    program = python_bot(EXAMPLES / "first_legal_bot.py")

    def eager(view, legal):
        assert view.turn == view.player
        return legal[0]

    ours, theirs = (json.dumps(tallyhand.simulate(game, [bot, *others], deals=12, seed=1)) for bot in (eager, program))
    assert ours.replace('"eager"', json.dumps(program)) == theirs


@pytest.mark.parametrize("game", ["scopone", "preference"])
@pytest.mark.parametrize("answer", ["AS", None])
def test_a_functions_illegal_move_is_never_scored(game, answer):
    with pytest.raises(IllegalMoveError):
        tallyhand.simulate(game, lambda _view, _legal: answer, deals=1, seed=1)


@pytest.mark.parametrize(
    ("game", "bots", "keywords"),
    [
        ("scopa", "random", {"deals": 1}),
        ("scopone", "random", {}),
        ("scopone", "simple", {"deals": 1}),
        ("scopone", ["random"] * 3, {"deals": 1}),
        ("scopone", "random", {"deals": 1, "preset": "sochi"}),
        ("preference", ["random"] * 2, {"deals": 1}),
        ("preference", ["random"] * 3, {"deals": 1, "players": 4}),
    ],
)
def test_a_simulation_that_cannot_be_played_is_a_value_error(game, bots, keywords):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        tallyhand.simulate(game, bots, **keywords)


def test_the_example_bot_beats_chance(capsys):
    runpy.run_path(str(EXAMPLES / "python_bot.py"), run_name="__main__")
    assert int(capsys.readouterr().out.split()[2].rstrip("%")) > 70


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on agents' names, rendering and dictionaries
@pytest.mark.parametrize(
    "game", [scopone.Game(), preference.Game(PLAYERS), preference.Game(PLAYERS[:3], rules="sochi")]
)
def test_the_example_environment_passes_pettingzoos_own_test(game, capsys):
    api_test = pytest.importorskip("pettingzoo.test").api_test
    api_test(runpy.run_path(str(EXAMPLES / "pettingzoo_env.py"))["DealEnv"](game), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(24))
def test_a_printed_ending_is_solved_as_minimax_solves_it(seed, run):
    rng, size = Random(seed), 3 + seed % 2
    deck, names = rng.sample(NAMES, 3 * size), PLAYERS[:3]
    hands = {name: deck[seat::3] for seat, name in enumerate(names)}
    printed = {
        name: " ".join(f"{suit}:" + "".join(card[:-1] for card in hand if card[-1] == suit) for suit in "SCDH")
        for name, hand in hands.items()
    }
    contract, tricks = rng.choice(["6S", "7D", "6NT", "misere"]), [8 - size, 1, 1]
    deal = {"hands": printed, "declarer": "Anna", "contract": contract, "leader": rng.choice(names), "tricks": tricks}
    record = {"game": "preference", "players": names, "rules": "sochi", "deals": [deal]}
    ending = preference.Game.from_record(record).current
    assert (ending.turn, {name: set(hand) for name, hand in ending.hands.items()}) == (
        deal["leader"],
        {name: set(hand) for name, hand in hands.items()},
    )
    best = minimax(ending, lambda end: end.tricks["Anna"], names[1:] if contract == "misere" else ["Anna"])
    solved = json.loads(run("solve", "-", "--format", "json", stdin=json.dumps(record)).stdout)
    assert tallyhand.solve(ending).value == solved["deals"][0]["declarer_tricks"] == best


def test_a_functions_invitation_is_for_the_dealer_to_accept():
    invitations, shared = [], []

    def inviting(view, legal):
        shared.append(view.as_dict()["invited"])
        invitations.append("invite" in legal)
        return "invite" if "invite" in legal else next((move for move in legal if move == "6S"), legal[0])

    tallyhand.simulate("preference", [inviting, "simple", "simple", "simple"], deals=12, seed=1)
    assert (any(invitations), any(shared)) == (True, False)

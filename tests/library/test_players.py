"""Samples of a view, advice and the built-in bots, as a program uses them."""

import json
import runpy
from random import Random

import pytest

import tallyhand
from tallyhand import preference, scopone
from tests.library.random_play import TABLES, any_move, as_mapping, every_table, played_out, positions, views
from tests.records_by_hand import PLAYERS, SAMPLES


def after(game, moves, seed=1):
    deal, rng = game.deal(seed), Random(seed)
    for _ in range(moves):
        deal.push(any_move(deal, rng))
    return deal


@every_table
def test_a_sample_gives_its_player_the_same_view_and_can_be_played_out(new_game):
    game, rng = new_game(), Random(3)
    for deal in positions(game, rng, 30 if isinstance(game, preference.Game) else 3):
        for view in views(game, deal):
            sample = view.sample(rng)
            assert sample.view(view.player) == view
            assert (sample.phase, sample.turn, sample.dealer) == (deal.phase, deal.turn, deal.dealer)
        if rng.random() < 0.05:
            game.copy().add(played_out(sample, rng))
    for deal in game.deals:
        for view in views(game, deal):
            sample = view.sample(rng)
            assert (sample.view(view.player), sample.gains) == (view, deal.gains)


@pytest.mark.parametrize(("table", "moves"), [("sochi for 3", 0), ("sochi for 4", 12), ("scopone", 9)])
def test_a_sample_owes_nothing_to_the_hidden_cards(table, moves):
    deal = after(TABLES[table](), moves)
    view = deal.view(deal.turn)
    other = view.sample(Random(1))
    assert deal.hands != other.hands != view.sample(Random(2)).hands
    assert other.view(view.player).sample(Random(2)).hands == view.sample(Random(2)).hands


@pytest.mark.parametrize(
    "file", [*sorted(SAMPLES.glob("*-played.yaml")), SAMPLES / "preference-puzzle.yaml"], ids=lambda file: file.stem
)
def test_a_recorded_deal_is_sampled_as_far_as_it_is_known(file):
    [record] = tallyhand.load(file)
    game = (scopone if "scopone" in file.stem else preference).Game.from_record(record)
    for deal in filter(None, [*game.deals, game.current]):
        for view in map(deal.view, deal.hands):
            if view.plays or view.hand:
                assert view.sample(Random(1)).view(view.player) == view


@pytest.mark.parametrize(
    ("module", "deal"),
    [(preference, {"declarer": "Anna", "contract": 7, "whisters": "none"}), (scopone, {"points": [3, 1]})],
)
def test_a_deal_that_was_recorded_without_cards_has_no_sample(module, deal):
    game = module.Game(PLAYERS, rules="sochi" if module is preference else None)
    game.add(deal)
    with pytest.raises(ValueError, match="cards"):
        game.deals[0].view("Anna").sample(Random(1))


def test_an_ending_is_sampled_with_the_tricks_before_it():
    hands = {"Anna": "AS 7H", "Boris": "7S 8H", "Vera": "8S 9H"}
    ending = {"hands": hands, "declarer": "Anna", "contract": "7S", "leader": "Anna", "tricks": [5, 2, 1]}
    deal = preference.Game.from_record({"game": "preference", "players": PLAYERS[:3], "deals": [ending]}).current
    for card in "AS", "7S", "8S", "7H":
        deal.push(card)
        assert deal.view("Boris").sample(Random(1)).view("Boris") == deal.view("Boris")


def test_a_sample_is_solved_for_the_same_side_as_its_deal_when_sides_are_named():
    game = scopone.Game(["Us", "Them"])
    game.add(played_out(game.deal(1), Random(1)))
    deal = after(game, 35)
    sample = deal.view(deal.turn).sample(Random(1))
    assert tallyhand.solve(sample) == tallyhand.solve(deal)
    assert played_out(sample, Random(1)).gains == played_out(deal, Random(1)).gains


def test_a_scopone_view_has_the_piles_and_the_sweeps_of_its_side_first():
    hands = {
        "Anna": "KC QH QD 7S 6S 5H 3H 2D 2S",
        "Boris": "KS KH KD QS QC JD JH JS JC",
        "Vera": "7H 7C 6D 6H 6C 5D 5S 5C 4D",
    }
    deal = scopone.Game(PLAYERS).deal(hands=hands, table="7D AS AC AH")
    deal.push("KC")
    ours, theirs, taken = deal.view("Vera"), deal.view("Boris"), {"KC", "7D", "AS", "AC", "AH"}
    assert (list(map(set, ours.piles)), ours.sweeps) == ([taken, set()], (1, 0))
    assert (theirs.piles, theirs.sweeps) == (ours.piles[::-1], (0, 1))


@pytest.mark.parametrize(("table", "moves"), [("sochi for 3", 1), ("sochi for 3", 25), ("scopone", 9)])
def test_advice_is_that_of_the_command(run, table, moves):
    game = TABLES[table]()
    deal = after(game, moves)
    advice = tallyhand.advise(deal.view(deal.turn), effort=16, seed=3)
    flags = "--effort", 16, "--seed", 3, "--format", "json"
    printed = json.loads(run("advise", "-", *flags, stdin=json.dumps(as_mapping(game, deal))).stdout)
    keys = "move", "value", "ci95", "behind", "behind_ci95"
    assert (advice.best, advice.too_close) == (printed["best"], printed["too_close"])
    assert [vars(each) for each in advice.options] == [{key: each[key] for key in keys} for each in printed["options"]]
    assert {each.move for each in advice.options} <= set(deal.legal_moves())


@pytest.mark.parametrize("ask", [tallyhand.advise, lambda view: tallyhand.bot("random")(view, [])])
def test_only_the_player_in_turn_is_answered(ask):
    deal = scopone.Game(PLAYERS).deal(1)
    with pytest.raises(ValueError, match="it is Anna's turn, not Boris's"):
        ask(deal.view("Boris"))
    with pytest.raises(TypeError, match="expected a View"):
        ask(deal)
    with pytest.raises(ValueError, match="finished"):
        ask(played_out(deal, Random(1)).view("Anna"))


@every_table
def test_a_bot_plays_every_seat_and_its_seed_decides_its_luck(new_game):
    def moves(name, seed):
        game, bot = new_game(), tallyhand.bot(name, seed)
        for number in range(4):
            deal = game.deal(number)
            while not deal.finished:
                deal.push(bot(deal.view(deal.turn), deal.legal_moves()))
            game.add(deal)
        return [deal.moves for deal in game.deals]

    name = "greedy" if isinstance(new_game(), scopone.Game) else "club:bold"
    assert moves(name, 1) == moves(name, 1)
    assert moves("random", 1) == moves("random", 1) != moves("random", 2)


@pytest.mark.parametrize("name", ["gredy", "expert:0", "exec:true"])
def test_a_name_that_is_no_built_in_bots_is_refused_at_once(name):
    with pytest.raises(ValueError, match="bot"):
        tallyhand.bot(name)


def first(_view, legal):
    return legal[0]


@pytest.mark.parametrize(
    ("game", "rules", "flags"),
    [
        ("scopone", {"napola": True, "target": 16}, ["--set", "napola", "--target", 16]),
        ("preference", "sochi", ["--preset", "sochi"]),
    ],
)
def test_a_simulation_saves_what_the_command_saves(run, tmp_path, game, rules, flags):
    ours, theirs = tmp_path / "ours.jsonl", tmp_path / "theirs.jsonl"
    figures = tallyhand.simulate(game, tallyhand.bot("random"), deals=6, seed=1, rules=rules, save=ours)
    printed = run("simulate", game, "--bots", "random", "--deals", 6, *flags, "--save", theirs, "--format", "json")
    assert (figures, ours.read_text()) == (json.loads(printed.stdout), theirs.read_text())
    with pytest.raises(FileExistsError):
        tallyhand.simulate(game, first, deals=2, save=ours)
    tallyhand.simulate(game, first, deals=2, save=ours, force=True)
    assert (len(list(tallyhand.load(ours))), tallyhand.check(ours)) == (2, [])


@pytest.mark.parametrize("game", ["scopone", "preference"])
def test_jobs_change_no_figure(game):
    assert tallyhand.simulate(game, first, deals=8, seed=1, jobs=2) == tallyhand.simulate(game, first, deals=8, seed=1)


def test_the_sampling_example_is_short_and_ends_a_deal_better_than_greedy():
    file = SAMPLES.parent / "docs" / "examples" / "sampling_bot.py"
    example, deals = runpy.run_path(str(file)), [after(scopone.Game(PLAYERS), 28, seed) for seed in range(30)]

    def total(bot):
        moves = [bot(deal.view("Anna"), deal.legal_moves()) for deal in deals]
        return sum(
            example["margin"](deal.copy(), move, "Anna", "Boris") for deal, move in zip(deals, moves, strict=True)
        )

    assert total(example["sampler"]) > total(example["greedy"])
    assert len(file.read_text(encoding="utf-8").splitlines()) <= 40

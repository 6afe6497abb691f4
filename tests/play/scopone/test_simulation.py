import json
import os
import statistics
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from tallyhand.play.bots import BotError
from tallyhand.play.scopone.simulation import Simulation, Summary, simulate
from tallyhand.rules.scopone.deck import STANDARD
from tallyhand.rules.scopone.points import score
from tallyhand.rules.scopone.switches import Rules
from tests.conftest import python_bot
from tests.play.scopone.tables import ALL_SWITCHES, cards, margin

EXAMPLE = python_bot(Path(__file__).parents[3] / "docs/examples/first_legal_bot.py")
SPY = """
import json, os, sys
for line in sys.stdin:
    view = json.loads(line)
    with open(sys.argv[1], "a") as log:
        print(json.dumps([os.getpid(), view]), file=log)
    print(json.dumps(view["legal"][-1]), flush=True)
"""
FUSSY = """
import json, sys
for line in sys.stdin:
    view = json.loads(line)
    if view["start_table"] == sys.argv[1:]:
        {failure}
    print(json.dumps(view["legal"][0]), flush=True)
"""


def python(source, *arguments):
    return python_bot("-S", "-c", source, *arguments)


def deals_of(bots, count, seed=1, jobs=1, **options):
    playings = simulate(Simulation(bots, count, seed=seed, keep_deals=True, **options), jobs)
    return [deal for playing in playings for deal in playing.deals]


def figures_of(simulation, jobs=1):
    summary = Summary(simulation)
    for playing in simulate(simulation, jobs):
        summary.add(playing)
    return summary.figures()


def test_random_play_has_the_shares_of_di_palma_and_lanzi():
    figures = figures_of(Simulation(("random", "random"), 5000, seed=1, fixed_seats=True))
    shares = [figures["sides"][0]["wins"] / 50, figures["sides"][1]["wins"] / 50, figures["ties"] / 50]
    assert shares == pytest.approx([41.7, 45.7, 12.6], abs=2)
    assert [figures["first_side_wins"], figures["dealer_side_wins"]] == [side["wins"] for side in figures["sides"]]


@pytest.mark.parametrize(
    ("bots", "count", "games"),
    [(("random", "greedy"), 101, False), (("greedy", "random"), 5, True), (("expert:5", EXAMPLE), 3, False)],
    ids=["deals", "games", "expert and exec"],
)
def test_a_seed_gives_the_same_plays_whatever_the_jobs(bots, count, games):
    alone, shared = ([deal.moves for deal in deals_of(bots, count, jobs=jobs, games=games)] for jobs in (1, 3))
    assert alone == shared
    assert alone != [deal.moves for deal in deals_of(bots, count, seed=2, games=games)]


def test_the_cards_do_not_depend_on_the_bots():
    one, other = (deals_of(bots, 2, games=True)[:2] for bots in [("random", "random"), ("greedy", "greedy")])
    assert [deal.start_hands for deal in one] == [deal.start_hands for deal in other]


def test_each_deal_is_played_again_with_the_seats_swapped_and_every_playing_counts():
    playings = list(simulate(Simulation(("random", "greedy"), 5, seed=1, keep_deals=True)))
    assert [playing.seating for playing in playings] == [(0, 1), (1, 0), (0, 1), (1, 0), (0, 1)]
    hands = [playing.deals[0].start_hands for playing in playings]
    assert [hands.index(hand) for hand in hands] == [0, 0, 2, 2, 4]


def test_with_fixed_seats_the_first_bot_plays_first_in_deals_that_all_differ():
    deals = deals_of((EXAMPLE, "random"), 4, fixed_seats=True)
    assert len({deal.start_hands for deal in deals}) == 4
    assert all(deal.first == 0 and deal.moves[0] == deal.restarted().legal_moves()[0] for deal in deals)


def test_swapping_cancels_the_luck_of_the_cards():
    figures = figures_of(Simulation(("greedy", "greedy"), 20, seed=1))
    assert (figures["margin"], figures["margin_ci95"]) == (0, 0)


def test_the_figures_are_those_of_the_deals_played():
    bots = ("greedy", "random")
    deals, figures = (
        deals_of(bots, 62, rules=ALL_SWITCHES),
        figures_of(Simulation(bots, 62, seed=1, rules=ALL_SWITCHES)),
    )
    margins = [margin(deal) * (-1) ** number for number, deal in enumerate(deals)]
    pairs = [(one + other) / 2 for one, other in zip(margins[::2], margins[1::2], strict=True)]
    assert {deal.rules for deal in deals} == {ALL_SWITCHES}
    assert (figures["deals"], figures["seed"], figures["ties"]) == (62, 1, margins.count(0))
    assert figures["margin"] == pytest.approx(statistics.mean(margins))
    assert figures["margin_ci95"] == pytest.approx(2.042 * statistics.stdev(pairs) / 31**0.5, rel=1e-3)
    assert figures["dealer_margin"] == pytest.approx(-statistics.mean(map(margin, deals)))
    for bot, side in enumerate(figures["sides"]):
        sides = [(deal, (bot + number) % 2) for number, deal in enumerate(deals)]
        assert (side["bot"], side["wins"]) == (bots[bot], sum(points * (-1) ** bot > 0 for points in margins))
        assert side["sweeps_per_deal"] == sum(deal.sweeps[at] for deal, at in sides) / 62
        assert side["points_per_deal"] == sum(score(deal.result, deal.rules).points[at] for deal, at in sides) / 62


def test_a_game_goes_round_the_table_until_a_side_leads_with_the_target():
    simulation, won, deals = Simulation(("greedy", "random"), 9, seed=1, rules=Rules(target=16), games=True), [0, 0], 0
    for playing in simulate(simulation):
        totals, over = [0, 0], []
        for number, (first, points, _) in enumerate(playing.outcomes):
            assert first == number % 4
            totals = [totals[0] + points[0], totals[1] + points[1]]
            over.append(max(totals) >= 16 and totals[0] != totals[1])
        assert over.index(True) == len(over) - 1
        won[playing.seating[totals.index(max(totals))]] += 1
        deals += len(over)
    figures = figures_of(simulation)
    assert (figures["games"], figures["deals"], [side["games_won"] for side in figures["sides"]]) == (9, deals, won)


def test_playings_are_made_only_as_they_are_asked_for():
    assert len(list(islice(simulate(Simulation(("random", "random"), 10**12, seed=1)), 3))) == 3


def test_an_exec_bot_is_started_once_for_each_seat_and_told_what_that_seat_knows(tmp_path):
    deals = deals_of((python(SPY, tmp_path / "log"), "random"), 1, games=True)
    asked = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert len({pid for pid, _ in asked}) == len({(pid, view["seat"]) for pid, view in asked}) == 4

    def plays(worded):
        return [(STANDARD.index(play["card"]), cards(" ".join(play["takes"]))) for play in worded]

    views, match_keys = (view for _, view in asked), ["rules", "deal", "score"]
    for played in deals:
        deal = played.restarted()
        for number, play in enumerate(played.moves):
            if deal.turn % 2 == 0:
                view = next(views)
                assert list(view) == ["game", "seat", "hand", "table", "start_table", "history", "legal", *match_keys]
                assert (view["game"], view["seat"]) == ("scopone", number % 4)
                shown = [cards(" ".join(view[key])) for key in ("hand", "table", "start_table")]
                assert shown == [deal.hands[deal.turn], deal.table, deal.start_table]
                assert [made["seat"] for made in view["history"]] == [n % 4 for n in range(number)]
                assert (plays(view["history"]), plays(view["legal"])) == (deal.moves, deal.legal_moves())
                assert play == deal.legal_moves()[-1]
            deal.push(play)


@pytest.mark.parametrize(
    ("failure", "complaint", "jobs"),
    [("sys.exit(3)", "exit status 3", 1), ("print('{}', flush=True)", "illegal", 2), ("continue", "no answer", 2)],
)
def test_a_failing_bot_ends_the_run_after_the_playings_so_far(failure, complaint, jobs):
    table = deals_of(("random", "random"), 5)[4].start_table
    name = python(FUSSY.format(failure=failure), *(STANDARD[card] for card in range(40) if table >> card & 1))
    playings = simulate(Simulation(("random", name), 100, seed=1, timeout=1.5 if failure == "continue" else 10), jobs)
    assert len(list(islice(playings, 4))) == 4
    with pytest.raises(BotError, match=complaint) as caught:
        next(playings)
    assert repr(name) in str(caught.value)


@pytest.mark.parametrize(("bots", "plain"), [(("random", "greedy"), "0"), (("expert:1", "random"), "1")])
def test_numba_and_numpy_are_imported_only_for_a_compiled_expert(bots, plain):
    source = f"""
import sys
from tallyhand.play.scopone import simulation
assert len(list(simulation.simulate(simulation.Simulation({bots}, 1)))) == 1
assert not sys.modules.keys() & {{"numba", "numpy"}}
"""
    subprocess.run([sys.executable, "-c", source], env={**os.environ, "TALLYHAND_PLAIN": plain}, check=True)

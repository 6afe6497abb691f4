from math import exp
from random import Random

import pytest

from tallyhand.play.compiling import CAN_COMPILE, compile_now
from tallyhand.play.preference import solver, table
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.habits import Habit
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of, position_of
from tallyhand.play.scopone.styles import EXPERT, styles_under
from tallyhand.rules.preference.deal import Deal as PreferenceDeal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.scopone.deal import Deal, shuffled

pytestmark = pytest.mark.skipif(not CAN_COMPILE, reason="the tuners need the extra 'fast'")
pytest.importorskip("numpy")

from tuning import counting as counting_tuner  # noqa: E402
from tuning import habits as habits_tuner  # noqa: E402
from tuning import merits as merits_tuner  # noqa: E402
from tuning import scopone as scopone_tuner  # noqa: E402


@pytest.mark.parametrize("misere", [False, True])
def test_the_merits_spare_the_solver_positions_on_deals_that_they_were_not_tuned_on(misere):
    compile_now(solver.kernel.__name__)
    deals = merits_tuner.problems(120, "a test", misere, size=9)
    *_, unordered = merits_tuner.searched({}, deals)
    *_, ordered = merits_tuner.searched(solver.MERITS, deals)
    assert ordered < unordered * 0.85


def test_the_merits_tuner_starts_from_nothing_and_finds_fewer_positions():
    found = dict(merits_tuner.tuned(deals=12, steps=[16]))
    assert [list(each) for each in found.values()] == [list(solver.FOR_TRICKS), list(solver.FOR_MISERE)]
    deals = merits_tuner.problems(12, "merits", misere=False, size=9)
    assert max(merits_tuner.searched(found["FOR_TRICKS"], deals)) < max(merits_tuner.searched({}, deals))
    solver.forget()


def test_the_ascent_soon_learns_to_take_cards_and_to_fear_a_sweep():
    compile_now(kernel.__name__)
    style = scopone_tuner.short_sighted(60)
    assert style.taking.card > 0 > style.open
    assert style == scopone_tuner.short_sighted(60)


def test_the_fit_finds_again_the_style_that_made_the_plays():
    compile_now(kernel.__name__)
    rng, deals = Random(1), []
    for _ in range(60):
        deals.append(deal := Deal(*shuffled(rng)))
        while not deal.finished:
            plays, position, styles = deal.legal_moves(), position_of(deal), styles_under(deal.rules)
            odds = [exp(kernel.merit_of(position, styles, kernel.EXPERT_STYLE, move_of(play)) / 10) for play in plays]
            deal.push(rng.choices(plays, odds)[0])
    fitted = scopone_tuner.style_of(deals)
    for name in ("twin", "stranger", "seven"):
        assert getattr(fitted, name) == pytest.approx(getattr(EXPERT, name), abs=2)
    assert fitted.taking.diamond == pytest.approx(EXPERT.taking.diamond, abs=3)


def test_a_smaller_fit_of_the_count_comes_close_to_the_committed_one():
    compile_now(solver.kernel.__name__)
    found = dict(counting_tuner.tuned(contracts=2500, miseres=100))
    for name in ("AS_SIDE_SUIT", "IN_DEFENCE", "FROM_TALON"):
        assert found[name] == pytest.approx(getattr(counting, name), abs=0.15)


def test_the_fit_of_a_habit_finds_again_the_one_that_made_the_calls():
    rng, habit = Random(1), Habit(spare=0.4, width=0.3)
    spares = [rng.uniform(-2, 2) for _ in range(4000)]
    fitted = habits_tuner._habit([(spare, rng.random() < habit.chance(spare)) for spare in spares])
    assert fitted == pytest.approx(habit, abs=0.05)


@pytest.mark.parametrize(("name", "values"), [("THRIFT", (0, 8)), ("DOUBT", (1, 32))])
def test_a_figure_that_the_tuner_tries_reaches_the_code_that_reads_it(name, values):
    """If it did not, every value would explain the deals equally well, and the first would be taken."""
    truths, chance = [], habits_tuner._chance_of_discard if name == "THRIFT" else habits_tuner._chance_of_hands
    for seed in range(12):
        deal = PreferenceDeal.shuffled(Game.new(("1", "2", "3"), SOCHI), Random(seed))
        while deal.phase not in ("whist", "play"):
            deal.push(table.move_of(deal, [SimpleBot()] * 3))
        if name == "THRIFT" and deal.phase == "whist":
            truths.append((deal.view(deal.turn), habits_tuner._layout(deal)))
        elif name == "DOUBT" and deal.declarer is None:
            truths += habits_tuner._ducked(deal, [SimpleBot()] * 3)
    assert habits_tuner._likeliest(name, values, chance, truths) == (name, values[1])

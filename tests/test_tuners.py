from math import exp
from random import Random
from statistics import fmean

import pytest

from tallyhand.play.compiling import CAN_COMPILE, compile_now, integers
from tallyhand.play.preference import solver
from tallyhand.play.preference.bots import counting, hand_kernel
from tallyhand.play.preference.bots.habits import Style
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of, position_of
from tallyhand.play.scopone.styles import EXPERT, styles_under
from tallyhand.rules.scopone.deal import Deal, shuffled

pytestmark = pytest.mark.skipif(not CAN_COMPILE, reason="the tuners need the extra 'fast'")
pytest.importorskip("numpy")

from tuning import declaring, nets  # noqa: E402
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


def test_a_small_fit_of_a_count_comes_close_to_the_committed_one():
    hands = declaring.solved(0, 0, 6000)
    weights, fresh = integers(nets.count_of(hands * 4, declaring.CAUTION)), declaring.solved(0, -1, 100)
    both = (
        [hand_kernel.count(each, 0, *hand[:3]) / hand_kernel.TRICK for each in (weights, counting.WEIGHTS)]
        for hand in fresh
    )
    assert fmean(abs(own - committed) for own, committed in both) < 0.35


def test_the_fit_of_a_habit_finds_again_the_one_that_made_the_calls():
    rng = Random(1)
    spares = [rng.uniform(-2, 2) for _ in range(4000)]
    acts = [(spare, rng.random() < 1 / (1 + exp((0.4 - spare) / 0.3))) for spare in spares]
    assert habits_tuner.logistic(acts) == pytest.approx((0.4, 0.3), abs=0.05)


def test_the_fit_finds_again_the_thrift_of_the_players():
    deals = [habits_tuner.played(number, SimpleBot(Style(thrift=8)))[0] for number in range(150)]
    contracts = [deal for deal in deals if deal.declarer is not None]
    assert max((3, 8, 20), key=lambda each: sum(habits_tuner.exchanged(deal, each) for deal in contracts)) == 8

from dataclasses import replace
from random import Random

import pytest

from tallyhand.play.preference.bots import odds, outlook
from tallyhand.play.preference.bots.bot import RandomBot
from tallyhand.play.preference.bots.club import ClubBot, Skill, Temper
from tallyhand.play.preference.bots.outlook import Outlook, _answered, mixed
from tallyhand.play.preference.bots.planner import BLIND_PASS
from tallyhand.play.preference.expert import ExpertBot
from tallyhand.play.preference.table import move_of, play_out
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import DECK
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Word
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import CLASSIC, LENINGRAD, PRESETS, SOCHI
from tests.play.preference.test_bots import cards
from tests.records_by_hand import PLAYERS


def faultless():
    return ClubBot(Temper(0, 0, 0), Skill(0, 40, 0, 1, 0))


PLANNERS = pytest.mark.parametrize("make", [faultless, lambda: ExpertBot(4)], ids=["club", "expert"])
STRONG, WEAK = "AH KH QH JH 10H AS KS QS AC KC", "7S 9S QS 7C 10C KC 8D JD 8H QH"
CLUB_RULES = replace(CLASSIC, dealer_whists="liable", talon_bonus_for_three=True, concede=2, excess="min")


def game_at(part, players=3, rules=CLASSIC, played=0):
    game = Game.new(PLAYERS[:players], rules, whole=True)
    game.course.part = part
    game.course.played |= {Part.FIRST_HALF: 0 if part is Part.FIRST_HALF else 6 * players, Part.SECOND_HALF: played}
    return game


def dealt(game, eldest, talon="7D 9D"):
    hand, aside = set_of(cards(eldest)), cards(talon)
    rest = cards_in(DECK & ~hand & ~set_of(aside))
    return Deal(game, [hand, set_of(rest[::2]), set_of(rest[1::2]), 0][: len(game.names)], aside)


def result_after(deal, bot, *moves):
    for move in moves:
        deal.push(move)
    play_out(deal, [bot] * 4)
    return deal.result


def endings(rules, players, count):
    """Each deal of a game played anyhow, with bombs on its sheet, before it is written."""
    game, rng, bot = Game.new(PLAYERS[:players], rules), Random(1), RandomBot()
    bot.volunteers, bot.consults_dealer = True, False
    for _ in range(count):
        game.sheet.bombs[rng.randrange(players)].append(rng.randint(1, 3))
        deal = Deal.shuffled(game, rng)
        play_out(deal, [bot, faultless(), faultless(), bot])
        yield deal.view(0)
        game.write(deal.result)


def plain(view, result, tricks):
    return list(map(float, view.game.balances_after(result._replace(tricks=dict(enumerate(tricks))))))


@pytest.mark.parametrize("rules", [*PRESETS.values(), CLUB_RULES], ids=[*PRESETS, "club-rules"])
@pytest.mark.parametrize("players", [3, 4])
def test_with_no_next_deal_the_outlook_is_the_plain_score(rules, players):
    for view in endings(rules, players, 25):
        result, outlook = view.result, Outlook(view)
        assert outlook.after(result._replace(tricks=None), view.taken) == pytest.approx(plain(view, result, view.taken))
        if result.declarer is not None:
            start = result._replace(whisters=None, half_whister=None, conceded=False), result.declarer, result.contract
            chances = (4, 0.25), (7, 0.75)
            ends = ((plain(view, *_answered(*start, taken, rules)), chance) for taken, chance in chances)
            assert outlook.playing(*start, chances) == pytest.approx(mixed(ends))


def test_the_future_is_that_of_the_bombs_which_the_engine_would_leave():
    for view in endings(replace(CLASSIC, halves=False, target=500, all_pass_talon=False), 4, 25):
        game = view.game.copy()
        game.write(view.result)
        deals = outlook.deals_left(game.course, view.game.sheet)
        held = [outlook.bombs_worth(tuple(bombs), deals, 4) for bombs in game.sheet.bombs]
        worth = outlook.worth_after(view.game, view.result, view.result.made)
        assert worth == pytest.approx([(4 * own - sum(held)) / 3 for own in held])


def test_a_bomb_is_worth_less_behind_others_and_near_the_end():
    first = outlook.bombs_worth((1,), 24, 3)
    assert first == pytest.approx(odds.GAIN_PER_MADE, rel=0.05)
    assert outlook.bombs_worth((2,), 24, 3) == pytest.approx(3 * first)
    assert outlook.bombs_worth((1,) * 9, 24, 3) - outlook.bombs_worth((1,) * 8, 24, 3) < first / 4
    assert outlook.bombs_worth((1,), 1, 3) < first / 4


@pytest.mark.parametrize(("rules", "gainer"), [(CLASSIC, 3), (LENINGRAD, 0)])
def test_an_all_pass_makes_the_next_dearer_which_favours_whoever_then_rests(rules, gainer):
    game = Game.new(PLAYERS, replace(rules, halves=False, target=20))
    worth = outlook.worth_after(game, Deal(game).result, made=False)
    assert [seat for seat, gain in enumerate(worth) if gain > 0] == [gainer]
    assert sum(worth) == pytest.approx(0)


def test_nothing_is_left_to_weigh_in_the_last_deal_of_the_last_lap():
    game = game_at(Part.SECOND_HALF, played=26)
    game.course.last_lap, game.course.dealer, game.sheet.bombs[0] = True, 1, [3]
    result = Deal(game).result
    assert outlook.worth_after(game, result._replace(declarer=2, contract=SIX_SPADES), made=True) == [0, 0, 0]
    assert outlook.worth_after(game, result, made=False)[0] > 0  # after an all-pass the dealer stays


@PLANNERS
def test_it_passes_blind_for_a_bomb_at_half_time_and_looks_where_a_bomb_is_of_no_use(make):
    assert move_of(dealt(game_at(Part.HALF_TIME), WEAK), [make()] * 3) == BLIND_PASS
    assert move_of(dealt(Game.new(PLAYERS, CLASSIC), WEAK), [make()] * 4) is Word.LOOK


def test_a_big_bomb_is_not_spent_on_a_bare_six():
    calls = []
    for bombs in [], [3]:
        game = game_at(Part.SECOND_HALF)
        game.sheet.bombs[0] = bombs
        deal = dealt(game, "AH KH 9H 8H AS 8S 7S KC 8C 8D")
        deal.push(Word.LOOK)
        calls.append(move_of(deal, [faultless()] * 3))
    assert calls == [Call(SIX_SPADES), PASS]


@PLANNERS
@pytest.mark.parametrize(("hand", "level"), [(STRONG, (9, 10)), ("7S 8S 9S 7C 8C 10C 8D JD 7H 8H", (MISERE.level,))])
def test_the_first_half_gives_the_best_hands_to_the_top_levels_and_the_lowest_to_misere(make, hand, level):
    assert move_of(dealt(game_at(Part.FIRST_HALF), hand), [make()] * 3).level in level


@PLANNERS
@pytest.mark.parametrize(
    ("hand", "rules", "conceded"),
    [(WEAK, CLASSIC, True), (STRONG, CLASSIC, False), (WEAK, replace(CLASSIC, concede="off"), False)],
)
def test_a_hopeless_contract_is_conceded_where_the_rules_allow(make, hand, rules, conceded):
    assert result_after(dealt(game_at(Part.FIRST_HALF, 3, rules), hand), make(), Contract(10)).conceded == conceded


@PLANNERS
@pytest.mark.parametrize(("hand", "invited"), [(WEAK, True), (STRONG, False)])
def test_a_declarer_offers_to_share_a_loss_and_a_sound_dealer_declines(make, hand, invited):
    bot = make()
    assert not result_after(dealt(game_at(Part.FIRST_HALF, 4), hand), bot, Contract(9)).invited
    bot.accepts = lambda _view: True
    assert result_after(dealt(game_at(Part.FIRST_HALF, 4), hand), bot, Contract(9)).invited == invited


@pytest.mark.parametrize(("switch", "whisters"), [("free", (3,)), ("liable", ())])
def test_a_resting_dealer_whists_after_two_passes_only_if_it_costs_nothing(switch, whisters):
    deal = dealt(Game.new(PLAYERS, replace(SOCHI, dealer_whists=switch)), STRONG)
    for move in Call(Contract(9, 3)), PASS, PASS:
        deal.push(move)
    while deal.phase != "whist":
        deal.push(move_of(deal, [faultless()] * 4))
    assert result_after(deal, faultless(), *[deal.asked_moves()[0]] * 2).whisters == whisters


@pytest.mark.parametrize("optimism", [-2, 0, 2])
def test_however_it_misjudges_it_names_ten_with_ten_top_tricks(optimism):
    bot = ClubBot(Temper(optimism, 0, 0))
    deal = dealt(Game.new(PLAYERS[:3], SOCHI), STRONG)
    assert result_after(deal, bot, Call(SIX_SPADES), PASS, PASS).contract.level == 10

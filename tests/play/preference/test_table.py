from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tallyhand.play.preference.bots.bot import Bot, RandomBot
from tallyhand.play.preference.bots.expert import ExpertBot
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.table import play_deal
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.deck import DECK, OF_SUIT, shuffled
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import CLASSIC, LENINGRAD, ROSTOV, SOCHI
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.whisting import opened_after

NAMES = ("Anna", "Boris", "Vera", "Gleb")
HOUSE = replace(
    CLASSIC,
    free_misere=True,
    hold=False,
    ten="whisted",
    both_pass="nothing",
    all_pass_exit=(7, 8),
    first_half_declarer="second",
    first_half_open=False,
)
METHODS = {
    "blind": "blind_call",
    "call": "call",
    "level": "pledge",
    "talon": "takes_talon",
    "discard": "discard",
    "contract": "declare",
    "whist": "whist",
    "open": "opens",
    "card": "card",
}


class Wanderer(Bot):
    """Random, but with a leaning to the first choices, so that low contracts and all-passes come up too."""

    def __init__(self, seed):
        self.rng, self.log = Random(seed), []

    def choose(self, decision, view, legal):
        modest = decision in ("blind", "call", "contract") and self.rng.random() < 0.85
        choice = self.rng.choice(legal[: self.rng.choice((1, 2, 3))] if modest else legal)
        self.log.append((decision, view, legal, choice))
        return choice


@cache
def wanderings(rules, players, count=260):
    """The deals of one long game, each with its faults and the decisions that were taken."""
    game, bot, rng, found = Game(NAMES[:players], rules, whole=rules.halves), Wanderer(1), Random(2), []
    for _ in range(count):
        course, bot.log = Game(game.names, rules).course, []
        vars(course).update(vars(game.course), owed=list(game.course.owed), played=dict(game.course.played))
        found.append((play_deal(game, [bot] * players, *shuffled(rng)), course, bot.log))
    return found


TABLES = [(CLASSIC, 3), (CLASSIC, 4), (HOUSE, 4), (SOCHI, 3), (LENINGRAD, 4), (ROSTOV, 4)]


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_every_played_deal_is_legal_and_its_cards_give_its_result(rules, players):
    for deal, course, _ in wanderings(rules, players):
        result, hands = deal.result, list(deal.hands)
        assert faults(result, course) == []
        assert completed(result, course) == result
        assert sum(deal.gains) == 0
        if deal.discard:
            hands[result.declarer] = (hands[result.declarer] | set_of(deal.talon)) & ~deal.discard
        leads = deal.talon if result.declarer is None and rules.all_pass_talon else ()
        play = CardPlay(result.seating, hands, result.contract.trump, leads)
        for seat, card in deal.plays:
            assert seat == play.turn
            play.play(card)
        assert result.tricks == (None if result.unplayed else dict(enumerate(play.taken)))
        assert play.finished != result.unplayed


def test_the_table_reaches_every_part_of_the_game():
    deals = [deal for table in TABLES for deal, _, _ in wanderings(*table)]
    results = [deal.result for deal in deals]
    for fact in ("blind", "blind_pass", "no_talon", "talon_refused", "open"):
        assert any(getattr(result, fact) for result in results), fact
    assert {result.part for result in results} == set(Part)
    assert any(result.blind_pass and result.part is Part.HALF_TIME for result in results)
    assert any(result.half_whister is not None for result in results)
    assert any(len(deal.whists) == 3 and deal.result.whisters for deal in deals)
    assert any(deal.result.whisters and not deal.whists for deal in deals)


def test_a_lone_whister_in_open_play_chooses_the_partners_cards_and_nobody_else_does():
    borrowed = 0
    for deal, _, log in wanderings(SOCHI, 3):
        for view in (view for decision, view, _, _ in log if decision == "card"):
            if deal.result.open and view.turn != deal.result.declarer:
                assert (view.seat,) == deal.result.whisters
                borrowed += view.seat != view.turn
            else:
                assert view.seat == view.turn
    assert borrowed


def hidden_from(decision, view, deal, rules):
    """By the rules of the game and the true deal, without trusting the view's own account of the cards."""
    result, played = deal.result, len(view.plays)
    seen = set_of(card for _, card in deal.plays[:played]) | (0 if decision == "blind" else deal.hands[view.seat])
    if decision in ("blind", "call", "level"):
        return DECK & ~seen
    if result.declarer is None:
        return DECK & ~seen & ~set_of(deal.talon[: (played // 3 + 1) * rules.all_pass_talon])
    opening = opened_after(result, rules)
    if decision == "card" and opening is not None and played >= opening:
        seen |= sum(deal.hands[seat] for seat in result.seating.defenders(result.declarer))
    return DECK & ~seen & ~(0 if result.no_talon else set_of(deal.talon))


class Reached(Exception):  # noqa: N818
    pass


class Script(Bot):
    """Repeats choices, and stops the deal at the next decision, or at one that the new cards do not allow."""

    def __init__(self, choices):
        self.choices = choices

    def choose(self, decision, view, legal):
        if not self.choices or self.choices[0] not in legal:
            raise Reached(view, legal)
        return self.choices.pop(0)


def with_cards_moved(moves, deal, course, log):
    """The view and the choices after the logged decisions, had the cards lain otherwise."""

    def moved(cards):
        return set_of(moves.get(card, card) for card in cards_in(cards))

    game = Game(course.names, course.rules)
    game.course = course
    script = Script([moved(choice) if decision == "discard" else choice for decision, _, _, choice in log])
    hands = [moved(deal.hands[seat]) for seat in course.seating.active]
    with pytest.raises(Reached) as stop:
        play_deal(game, [script] * len(course.names), hands, tuple(moves.get(card, card) for card in deal.talon))
    return stop.value.args


@pytest.mark.parametrize(("rules", "players"), [(CLASSIC, 4), (SOCHI, 3), (ROSTOV, 4)])
def test_neither_the_view_nor_the_move_changes_when_the_unseen_cards_are_shuffled(rules, players):
    rng, decisions = Random(3), set()
    for deal, course, log in wanderings(rules, players)[:70]:
        for index in {rng.randrange(len(log)), rng.randrange(min(len(log), 10))}:
            decision, view, _, _ = log[index]
            hidden = hidden_from(decision, view, deal, rules)
            # Once cards are played, a shuffle within each suit keeps those plays legal.
            lots = [cards_in(hidden & suit) for suit in (OF_SUIT if view.plays else [DECK])]
            moves = {old: new for lot in lots for old, new in zip(lot, rng.sample(lot, len(lot)), strict=True)}
            true, other = (with_cards_moved(each, deal, course, log[:index]) for each in ({}, moves))
            assert true == other
            for make in (RandomBot, SimpleBot, lambda: ExpertBot(1)):
                assert getattr(make(), METHODS[decision])(*true) == getattr(make(), METHODS[decision])(*other)
            decisions.add(decision)
    assert decisions >= (set(METHODS) - {"open"} if rules is CLASSIC else {"call", "discard", "whist", "card"})

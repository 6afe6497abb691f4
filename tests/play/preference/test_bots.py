import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from tallyhand.play.bots import BotError
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.advice.opponents import EXPERTS
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.expert import ExpertBot
from tallyhand.play.preference.roster import seated
from tallyhand.play.preference.simulation import Simulation, play, playings
from tallyhand.play.preference.summary import Summary
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.auction import PASS, Auction, Call, Floor
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deck import DECK, NAMES, OF_SUIT
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Discard
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.switches import CLASSIC, SOCHI
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist
from tests.conftest import python_bot

THREE = Seating.of(("Anna", "Boris", "Vera"), 2)
THINKERS = pytest.mark.parametrize("make", [SimpleBot, lambda: ExpertBot(10)], ids=["simple", "expert"])


def cards(text):
    return [NAMES.index(word) for word in text.split()]


def view_of(hand, seat=0, contract=ALL_PASS, declarer=None, rules=SOCHI, **facts):
    hands = tuple(set_of(cards(hand)) if each == seat else None for each in range(3))
    result = Result(THREE, contract, declarer=declarer, bid=None if declarer is None else SIX_SPADES)
    game = Game.new(THREE.names, rules)
    return View(seat, "play", seat, (), game, result, hands, (), BIDS, (), 0, (), (), (0, 0, 0))._replace(**facts)


def move_of(bot, view, phase, legal):
    return bot.move(view._replace(phase=phase, legal=tuple(legal)), legal)


@THINKERS
@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("AH KH QH JH 9H AS KS AC 7D 8D", Call(SIX_SPADES)),
        ("7S 9S QS 7C 10C KC 8D JD 8H QH", PASS),
        ("7S 8S 9S 7C 8C 10C 7D 9D 7H 8H", Call(MISERE)),
    ],
)
def test_a_strong_hand_bids_a_weak_one_passes_and_low_cards_bid_misere(make, hand, call):
    assert move_of(make(), view_of(hand), "auction", Auction(THREE, SOCHI, Floor()).legal()) == call


@THINKERS
def test_the_declarer_throws_the_losers_and_names_what_is_certain(make):
    kept = "AH KH QH JH 10H AS KS QS 7C 8C"
    view = view_of("AH KH QH JH 10H AS KS QS AC KC 7D 8D", 0, SIX_SPADES, 0, talon=tuple(cards("AC KC")))
    assert move_of(make(), view, "discard", ()) == Discard(set_of(cards("7D 8D")))
    view = view_of(kept, 0, SIX_SPADES, 0, talon=tuple(cards("7D 8D")), discard=set_of(cards("7D 8D")))
    assert move_of(make(), view, "contract", BIDS).level == 8


@THINKERS
@pytest.mark.parametrize(
    ("hand", "answer"), [("KH JH 9H AS KS 7S AC 8C AD 9D", Whist.WHIST), ("7S 8S 9S 7C 8C 9C 7D 8D 9D 7H", Whist.PASS)]
)
def test_a_defender_whists_with_tricks_and_passes_without(make, hand, answer):
    view = view_of(hand, 1, Contract(6, 3), 0, talon=tuple(cards("10D 10C")))
    assert move_of(make(), view, "whist", [Whist.PASS, Whist.WHIST]) is answer


def test_the_expert_leaves_the_whist_to_its_partner_only_where_a_passer_is_paid_as_much():
    answers = {}
    for convention in ("greedy", "predator"):
        rules = replace(SOCHI, convention=convention)
        view = view_of("KH 9H AS 8S 7S AC 8C JD 9D 7D", 2, Contract(6, 3), 0, rules, talon=tuple(cards("10D 10C")))
        view = view._replace(whists=((1, Whist.WHIST),))
        answers[convention] = move_of(ExpertBot(10), view, "whist", [Whist.PASS, Whist.WHIST])
    assert answers == {"greedy": Whist.WHIST, "predator": Whist.PASS}


@THINKERS
def test_in_an_all_pass_the_last_hand_ducks_as_high_as_it_can(make):
    plays = tuple(zip((0, 1), cards("KS 9S"), strict=True))
    view = view_of("7S QS AS 7C 8C 9C 7D 8D 7H 8H", 2, talon=tuple(cards("10S")), plays=plays)
    assert NAMES[move_of(make(), view, "play", cards("7S QS AS"))] == "QS"


class Watcher(SimpleBot):
    def __init__(self):
        super().__init__()
        self.views = []

    def card(self, view, legal):
        self.views.append(view)
        return super().card(view, legal)


def test_a_sampled_layout_has_every_card_once_and_makes_the_plays_so_far_legal():
    bot = Watcher()
    for number in range(25):
        play(Simulation(CLASSIC, ("simple",) * 4, 1, fixed_seats=True), [bot] * 4, number)
    for view in bot.views[::3]:
        layouts, result = Guesses(view, [EXPERTS], Random(1)), view.result
        for layout in (layouts.draw(), *(guess.layout for guess in layouts.sample(2))):
            hands = [0] * 4
            for seat, hand in zip(result.seating.active, layout, strict=False):
                hands[seat] = hand | set_of(card for player, card in view.plays if player == seat)
                assert hands[seat].bit_count() == 10
                assert view.hands[seat] in (None, hand)
                assert seat == result.declarer or not hands[seat] & set_of(view.talon)
            assert set_of(cards_in(sum(hands))) == sum(hands) == sum(hands) & DECK & ~layout[3] & ~view.discard
            assert sum(hands).bit_count() == 30
            replay = CardPlay(result.seating, hands, result.contract.trump, view.leads)
            for _, card in view.plays:
                replay.play(card)


def test_sampled_layouts_give_the_declarer_the_trumps_that_the_contract_promises():
    view = view_of("7S 9S QS 7C 10C KC 8D JD 8H QH", 1, Contract(8, 3), 0, talon=tuple(cards("10D 8C")))
    layouts = Guesses(view, [EXPERTS], Random(1))

    def trumps(sample):
        return sum((layout[0] & OF_SUIT[3]).bit_count() for layout in sample) / len(sample)

    assert trumps([guess.layout for guess in layouts.sample(200)]) > trumps([layouts.draw() for _ in range(200)]) + 1


@pytest.mark.parametrize(
    ("bots", "deals"), [(("simple", "random", "random"), 60), (("expert:3", "club:bold:weak", "club:bold:weak"), 90)]
)
def test_a_bot_beats_two_of_a_weaker_kind(bots, deals):
    summary = Summary(3)
    for playing in playings(Simulation(SOCHI, bots, deals, seed=1)):
        summary.add(playing)
    assert summary.seats[0].mean > summary.seats[0].ci95


def test_the_experts_effort_comes_from_its_name():
    with seated(["expert:3", "expert"]) as bots:
        assert [bot.samples for bot in bots] == [3, 20]


@pytest.mark.parametrize(
    ("name", "hint"), [("simpel", "did you mean 'simple'"), ("greedy", "random, simple"), ("expert:0", "from 1")]
)
def test_an_unknown_bot_is_refused_with_a_hint(name, hint):
    with pytest.raises(BotError, match=hint):
        Simulation(SOCHI, (name,) * 3, 1)


def test_a_run_without_an_expert_does_not_import_numba():
    code = (
        "import sys; from tallyhand.play.preference import study, simulation as s\n"
        "list(s.playings(s.Simulation(s.Rules(), ('simple', 'random', 'simple'), 3)))\n"
        "print('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


PROGRAM = """
import json, sys
with open(sys.argv[1], "a") as log:
    for line in sys.stdin:
        print(line, end="", file=log, flush=True)
        question = json.loads(line)
        print(json.dumps(question["legal"][len(question["history"]) % 2 - 1]), flush=True)
"""


class Twin(Bot):
    def move(self, view, legal):
        return legal[len(view.plays) % 2 - 1]


def test_a_program_is_asked_in_json_and_its_answers_are_played(tmp_path):
    (tmp_path / "bot.py").write_text(PROGRAM)
    name = python_bot(tmp_path / "bot.py", tmp_path / "log")
    simulation = Simulation(CLASSIC, (name, "simple", "simple"), 1, games=True)
    assert list(playings(simulation)) == [play(simulation, [Twin(), SimpleBot(), SimpleBot()], 0)]
    questions = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert {(question["game"], question["seat"]) for question in questions} == {("preference", 0)}
    assert {question["decision"] for question in questions} >= {"blind", "level", "talon", "contract", "card"}
    for question in questions:
        assert (question["hand"] is None) == (question["decision"] == "blind")
        if question["decision"] == "card" and question["turn"] == 0:
            assert set(question["legal"]) <= set(question["hand"])


def test_the_stakes_include_the_charge_for_too_many_made_contracts():
    game = Game.new(THREE.names, CLASSIC, whole=True)
    game.course.part = Part.SECOND_HALF  # with no first half behind it, nothing is covered
    view = view_of("", contract=Contract(7, 3), declarer=0)._replace(game=game)
    result = view.result._replace(whisters=(1,))
    foreseen = Outlook(view).scored(result, [7, 2, 1])
    written = game.write(result._replace(tricks={0: 7}))
    assert "more made contracts than are covered" in [entry.reason for entry in written.entries]
    assert foreseen == list(map(float, game.balances))

import csv
import json
import re
from random import Random

import pytest

import tallyhand
from tallyhand import preference
from tallyhand.cli.output.page import CardText
from tallyhand.rules.wording import Term, msg
from tests.library.random_play import TABLES, as_mapping, errors, positions
from tests.records_by_hand import PLAYERS, SAMPLES

HAND, KEPT, PUT_AWAY = "♠AKJ9 ♣A8 ♦KQ7 ♥9", "♠AKJ98 ♣A8 ♦KQ7", "9H 7H"
WEAK = "♠A8 ♣Q97 ♦K98 ♥J7"
PREFERENCE = {name: new for name, new in TABLES.items() if isinstance(new(), preference.Game)}


@pytest.fixture
def advise(run):
    def invoke(*flags, stdin=None, effort=20):
        return json.loads(run("advise", *flags, "--effort", effort, "--format", "json", stdin=stdin).stdout)

    return invoke


def moves(advice):
    return [option["move"] for option in advice["options"]]


def one_of_each_phase(game, deals=7):
    """Plays are taken late, where they are quick to solve."""
    seen = set()
    for deal in positions(game, Random(5), deals):
        view = deal.view(deal.turn).as_dict()
        kind = deal.phase, view["contract"] in ("misere", "all-pass") and view["contract"], view["part"]
        if kind not in seen and (deal.phase != "play" or len(view["history"]) >= 13):
            seen.add(kind)
            yield deal


def with_hidden_cards_swapped(game, deal, rng):
    """Records that differ from this one only in cards that the player in turn cannot see."""
    record, view = as_mapping(game, deal), deal.view(deal.turn)
    part = next(key for key in ("deals", "half-time", "first-half") if record.get(key))
    last = record[part][-1]
    cards = [rank + suit for rank in ("7", "8", "9", "10", "J", "Q", "K", "A") for suit in "SCDH"]
    hidden = [card for card in cards if f'"{card}"' not in json.dumps(view.as_dict() | {"legal": []})]
    swapped = record
    for _ in range(30 if len(hidden) > 1 else 0):
        a, b = rng.sample(hidden, 2)
        lying = {key: swapped[part][-1][key] for key in ("hands", "talon", "discard") if key in last}
        text = re.sub(rf"\b({a}|{b})\b", lambda found, a=a, b=b: a if found[0] == b else b, json.dumps(lying))
        other = swapped | {part: [*record[part][:-1], last | json.loads(text)]}
        if not errors(other) and preference.Game.from_record(other).current.view(deal.turn) == view:
            swapped = other
    return record, swapped


@pytest.mark.parametrize("table", ["sochi for 3", "classic for 4", "club for 4", "house rules"])
def test_every_decision_gets_legal_advice_that_the_hidden_cards_do_not_change(advise, table):
    game, rng, changed = PREFERENCE[table](), Random(1), 0
    for deal in one_of_each_phase(game):
        record, swapped = with_hidden_cards_swapped(game, deal, rng)
        advice = advise("-", stdin=json.dumps(record), effort=4)
        assert (advice["player"], advice["phase"]) == (deal.turn, deal.phase)
        assert set(moves(advice)) <= set(deal.legal_moves())
        assert deal.phase in ("blind", "auction", "discard") or set(moves(advice)) == set(deal.legal_moves())
        values = [option["value"] for option in advice["options"]]
        assert values == pytest.approx(sorted(values, reverse=True))
        assert advice["best"] == moves(advice)[0]
        assert advise("-", stdin=json.dumps(swapped), effort=4) == advice
        changed += swapped != record
    assert changed >= 5


def test_a_strong_hand_bids_and_a_weak_one_passes(advise):
    strong, weak = (advise("--hand", hand, "--preset", "sochi", effort=40) for hand in (HAND, WEAK))
    assert (strong["player"], strong["phase"], strong["best"], weak["best"]) == ("Eldest", "auction", "6S", "pass")
    assert strong["options"][0]["makes"] > 0.9
    assert "AD" in strong["remarks"][1]
    assert strong["too_close"] == []


def test_whoever_gives_their_hand_has_looked_at_it(advise):
    assert advise("--hand", HAND)["phase"] == "auction"
    game = preference.Game(PLAYERS[:3])
    record = json.dumps(as_mapping(game, game.deal(1)))
    assert [advise("-", *flag, stdin=record, effort=2)["phase"] for flag in ((), ("--looked",))] == ["blind", "auction"]


@pytest.mark.parametrize("preset", ["classic", "sochi", "leningrad", "rostov"])
def test_a_certain_contract_is_worth_what_the_engine_writes(advise, preset):
    advice = advise("--hand", "♠AKQJ10987 ♣AK", "--discard", "7C 8C", "--preset", preset)
    game = preference.Game(PLAYERS[:3], rules=preset)
    passed = {"whisters": []} if game.rules["ten"] == "whisted" else {"tricks": 10}
    game.add({"declarer": "Anna", "contract": "10S", **passed})
    best = advice["options"][0]
    assert (best["move"], best["makes"]) == ("10S", 1)
    assert best["value"] == pytest.approx(float(tallyhand.score(game).balance["Anna"]))


def test_the_convention_changes_what_a_pass_is_worth(advise):
    flags = "--hand", WEAK, "--seat", 3, "--declarer", 1, "--contract", "6H", "--whists", "whist", "--preset", "sochi"
    greedy, predator = (
        {option["move"]: option["value"] for option in advise(*flags, "--convention", name)["options"]}
        for name in ("greedy", "predator")
    )
    assert predator["pass"] > greedy["pass"] + 2


def test_a_declarer_is_taken_to_hold_a_hand_that_was_worth_a_bid(advise):
    advice = advise("--hand", WEAK, "--seat", 2, "--declarer", 1, "--contract", "6H", "--preset", "sochi", effort=60)
    assert advice["options"][0]["makes"] > 0.6


@pytest.mark.parametrize(("seat", "phase"), [(1, "play"), (2, "contract"), (3, "contract")])
def test_a_declarers_ten_cards_get_eleven_chances(advise, seat, phase):
    advice = advise("--hand", KEPT, "--discard", PUT_AWAY, "--contract", "7S", "--seat", seat)
    assert (advice["phase"], len(advice["tricks"])) == (phase, 11)
    assert sum(advice["tricks"]) == pytest.approx(1)
    assert advice["makes"] == pytest.approx(sum(advice["tricks"][7:]))
    assert min(advice["tricks_ci95"]) > 0


def test_a_misere_is_caught_in_the_suit_with_the_hole(advise):
    flags = "--discard", "AS KS", "--contract", "misere", "--seat", 2
    [holed] = advise("--hand", "♠987 ♣987 ♦97 ♥J10", *flags)["options"]
    assert (holed["caught_in"], "in hearts" in holed["reason"]) == (["hearts"], True)
    assert advise("--hand", "♠987 ♣987 ♦97 ♥97", *flags)["tricks"][0] == 1


@pytest.mark.parametrize(
    "flags",
    [
        ("--hand", KEPT, "--talon", "8S 7H"),
        ("--hand", HAND, "--talon", "8S 7H"),
        ("--hand", f"{KEPT} ♥97", "--talon", "8S 7H"),
        ("--hand", f"{KEPT} ♥97"),
    ],
)
def test_a_hand_is_given_as_dealt_or_as_held(advise, flags):
    rest = "--discard", PUT_AWAY, "--contract", "7S", "--seat", 2, "--preset", "sochi"
    given = advise(*flags, *rest)
    assert given["open_cards"] == advise("--hand", KEPT, *rest)["open_cards"]
    assert "--talon" not in flags or given == advise("--hand", HAND, "--talon", "8S 7H", *rest)


def test_a_hand_may_leave_out_the_cards_that_it_played(advise):
    flags = "--discard", PUT_AWAY, "--contract", "7S", "--plays", "AS 7S 10S"
    advice = advise("--hand", "♠KJ98 ♣A8 ♦KQ7", *flags)
    assert advice == advise("--hand", KEPT, *flags)
    assert len(advice["options"]) == 9


def test_twelve_cards_ask_for_a_discard_and_a_contract_narrows_it(advise):
    advice = advise("--hand", f"{KEPT} ♥97", "--also", "AS KS")
    assert (advice["phase"], advice["options"][0]["contract"][1:]) == ("discard", "S")
    assert {"7H 9H", "KS AS", "concede"} <= set(moves(advice))
    bound = advise("--hand", HAND, "--talon", "8S 7H", "--contract", "6NT", "--preset", "sochi")
    assert (bound["phase"], {option["contract"] for option in bound["options"]}) == ("discard", {"6NT"})


def test_the_first_trick_of_an_all_pass_needs_only_the_turned_card(advise):
    advice = advise("--hand", WEAK, "--auction", "pass pass pass", "--talon", "7D", "--preset", "sochi")
    assert (advice["phase"], sorted(moves(advice))) == ("play", ["8D", "9D", "KD"])


@pytest.mark.parametrize(
    ("flags", "player", "phase"),
    [
        (("--hand", KEPT, "--discard", PUT_AWAY, "--contract", "7S", "--auction", "pass pass 6S"), "Third", "contract"),
        (("--hand", f"{KEPT} ♥97", "--auction", "pass 6S pass"), "Second", "discard"),
        (("--hand", HAND, "--talon", "8S 7H", "--auction", "pass 6S pass"), "Second", "discard"),
        (("--hand", HAND, "--auction", "pass 6S 6C"), "Second", "auction"),
        (("--hand", HAND, "--seat", 3), "Third", "auction"),
        (("--hand", WEAK, "--auction", "6S pass pass", "--contract", "6H", "--plays", "AH 8H"), "Third", "play"),
        (("--hand", WEAK, "--contract", "all-pass", "--talon", "7D", "--plays", "AD"), "Second", "play"),
        (("--hand", "7D AH 3S 3C 5S JD QC KH KS", "--table", "2H 4S 7C KD", "--plays", "AD 3H"), "North", "play"),
    ],
)
def test_the_seat_follows_from_the_position(advise, flags, player, phase):
    advice = advise(*flags, *(() if "--table" in flags else ("--preset", "sochi")), effort=2)
    assert (advice["player"], advice["phase"]) == (player, phase)


def test_a_slip_in_a_flag_is_the_only_error(run):
    [error] = run("advise", "--hand", HAND, "--contract", "8X", status=1).stderr.splitlines()
    assert "--contract: '8X' is not a contract" in error


def test_a_huge_hand_whists_rather_than_counting_on_a_second_chance(advise):
    flags = "--hand", "♠AK ♣AK ♦AK7 ♥AKQ", "--seat", 2, "--declarer", 1, "--contract", "6S", "--preset", "sochi"
    whist, passing = advise(*flags)["options"]
    assert (whist["move"], passing["reason"]) == ("whist", "then take the whist back, if your partner half-whists")


def test_a_declarer_on_lead_is_told_of_a_better_level(advise):
    flags = "--hand", "♠AKQJ10987 ♣AK", "--discard", "7C 8C", "--contract", "6S", "--preset", "sochi"
    assert advise(*flags)["remarks"][1].startswith("Naming 10S instead")


ENDING = """
game: preference
rules: sochi
players: [Anna, Boris, Vera]
deals:
  - hands: {Anna: ♠AQ, Boris: ♠K7, Vera: ♣87}
    declarer: Anna
    contract: 6NT
    whisters: [Boris]
    leader: Anna
    tricks: {Anna: 5, Boris: 2, Vera: 1}
"""


def test_an_ending_hides_only_how_its_cards_are_shared(advise):
    advice = advise("-", stdin=ENDING)
    assert (advice["exact"], advice["layouts"], advice["best"]) == (True, 6, "AS")
    assert advice["options"][0]["mean_tricks"] == pytest.approx(6 + 4 / 6)
    assert advise("-", stdin=ENDING + "    open: true\n")["layouts"] == 1


def test_exact_is_the_same_on_two_jobs_and_the_sample_agrees(advise):
    flags = "--hand", "♠98 ♣8 ♦KQ7", "--discard", PUT_AWAY, "--contract", "7S", "--preset", "sochi"
    flags += "--plays", "AS 7S 10S KS QS 8H AC 7C 9C JS 10C 10H"
    flags = (*flags, "--auction", "6S pass pass")
    exact = advise(*flags, "--exact")
    assert (exact["exact"], exact["layouts"], exact["options"][0]["ci95"]) == (True, 924, 0)
    assert advise(*flags, "--exact", "--jobs", 2) == exact
    makes = {option["move"]: option["makes"] for option in exact["options"]}
    for option in advise(*flags, "--opponents", "expert", effort=200)["options"]:
        assert option["open_makes"] == pytest.approx(makes[option["move"]], abs=0.15)


def test_eight_sure_tricks_are_told_how_high_to_bid(advise):
    strong, weak = (advise("--hand", hand, "--preset", "sochi", effort=200) for hand in ("♠AKQJ10 ♣AK ♦87 ♥A", WEAK))
    assert (strong["best"], strong["up_to"][0] in "89", weak["up_to"]) == ("6S", True, None)
    assert advise("--hand", "♠7 ♣7 ♦AK ♥AKQJ109", "--preset", "sochi", effort=400)["up_to"] in (
        "8H",
        "8NT",
        "9S",
        "9C",
        "9D",
        "9H",
    )
    assert f"Bid up to {strong['up_to']}" in strong["remarks"][0]


def test_a_sample_states_no_certainty(advise):
    flags = "--hand", "♠987 ♣987 ♦87 ♥87", "--seat", 2, "--declarer", 1, "--contract", "10H", "--preset", "sochi"
    reasons = [each["reason"] for seed in range(5) for each in advise(*flags, "--seed", seed, effort=4)["options"]]
    reasons += [each["reason"] for each in advise("--hand", "♠AKQJ10987 ♣AK", "--preset", "sochi")["options"]]
    assert not re.search(r"\b(100|0)%", " ".join(reasons))
    assert "you declare in over 85%" in " ".join(reasons)


def test_fines_that_are_written_anyway_change_no_advice(advise):
    plain, fined = (
        json.dumps({"game": "preference", "players": PLAYERS[:3], "deals": [{"hands": {"Anna": HAND}, **fines}]})
        for fines in ({}, {"penalties": {"Boris": 2}, "misdeals": 1})
    )
    assert advise("-", stdin=fined) == advise("-", stdin=plain)


def test_cards_keep_their_text_however_often_they_are_made_a_string():
    text = CardText(Term("7C"))
    assert [tallyhand.translate(msg("{cards}", cards=str(text)), "ru") for _ in range(2)] == ["7♣", "7♣"]


def test_the_table_is_named_or_else_given_as_a_range(advise):
    flags = "--hand", WEAK, "--seat", 2, "--declarer", 1, "--contract", "7H", "--preset", "sochi"
    unnamed, named = advise(*flags, effort=600), advise(*flags, "--opponents", "Bold")
    assert [each["name"] for each in unnamed["opponents"]] == ["bold", "plain", "cautious", "expert"]
    assert unnamed["remarks"][0].startswith("Tables differ here")
    assert named["options"] == advise(*flags, "--opponents", "club:bold,bold")["options"]
    assert named["options"][0]["makes_range"] == [named["options"][0]["makes"]] * 2


def test_a_table_that_keeps_going_down_is_taken_to_be_bold(advise):
    down = [{"declarer": name, "contract": "6H", "whisters": "Anna", "tricks": 5} for name in ("Boris", "Vera") * 6]
    record = {
        "game": "preference",
        "players": PLAYERS[:3],
        "rules": "sochi",
        "deals": [*down, {"hands": {"Anna": HAND}}],
    }
    assert advise("-", stdin=json.dumps(record))["opponents"][0] == {
        "name": "bold",
        "share": pytest.approx(0.92, abs=0.08),
        "best": "6S",
    }


def test_a_misere_with_a_hole_is_made_more_often_at_a_table_than_with_open_cards(advise):
    flags = "--hand", "♠J97 ♣987 ♦98 ♥J7", "--discard", "AH KD", "--contract", "misere", "--seat", 2
    advice = advise(*flags, "--opponents", "weak", effort=100)
    assert advice["makes"] > advice["open_cards"]["makes"] + 0.05


def test_only_cards_that_catch_a_misere_whatever_was_put_away_are_called_certain(advise, cases):
    advice = advise(cases / "advice" / "misere-one-line-for-all-discards.yaml")
    assert {each["move"] for each in advice["options"] if each["makes"] == 0} == {"8C", "9C", "8H", "10H"}
    assert set(moves(advice)[:4]) == {"8C", "9C", "8H", "10H"}


def test_equal_cards_are_too_close_to_call(run):
    flags = "--hand", "♠98 ♣8 ♦KQ7", "--discard", PUT_AWAY, "--contract", "7S", "--effort", 20
    text = run("advise", *flags, "--plays", "AS 7S 10S KS QS 8H AC 7C 9C JS 10C 10H").stdout
    assert re.search(r"Too close to call: .*QD.* KD", text)
    assert "\nThe defenders' answers are not given" in text
    assert "A chance is that at the table" in " ".join(run("advise", "--help").stdout.split())
    assert max(map(len, text.splitlines())) <= 80


def test_csv_has_a_row_for_each_option(run):
    rows = list(csv.DictReader(run("advise", "--hand", HAND, "--effort", 4, "--format", "csv").stdout.splitlines()))
    assert [(row["move"], row["phase"]) for row in rows] == [("6S", "auction"), ("pass", "auction")]
    flags = "--hand", "♠AKQJ10987 ♣AK", "--discard", "7C 8C", "--contract", "6S", "--effort", 2, "--format", "csv"
    assert {row["tricks_10"] for row in csv.DictReader(run("advise", *flags).stdout.splitlines())} == {"1.0"}


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ((), 2, "your cards with --hand"),
        ((SAMPLES / "preference-played.yaml",), 2, "no unfinished last deal"),
        ((SAMPLES / "preference-played.yaml", "--seat", 1), 2, "--seat cannot go with the file"),
        ((SAMPLES / "preference-puzzle.yaml", "--player", "Zed"), 2, "'Zed' is not a player"),
        (("--hand", "♠AKQJ7 ♣AKQJ7"), 2, "add --game"),
        (("--hand", "♠AKQJ9"), 1, "--hand: Eldest has 5 cards"),
        (("--hand", "AS KS 1X", "--game", "preference"), 1, "--hand: '1X' is not a card"),
        (("--hand", HAND, "--talon", "AS 7H"), 1, "AS is in the talon and also in Eldest's hand [repeated-card]"),
        (("--hand", HAND, "--contract", "6S", "--plays", "AS 7S AS"), 1, "--plays, play 3: Third cannot play AS"),
        (("--hand", HAND, "--auction", "7S 6S"), 1, "--auction: Second cannot call '6S'"),
        (("--hand", HAND, "--seat", 3, "--auction", "pass"), 2, "it is Second's turn"),
        (("--hand", KEPT, "--discard", PUT_AWAY, "--auction", "pass 6S pass", "--seat", 1), 2, "declarer is in seat 2"),
        (("--hand", HAND, "--auction", "pass pass pass", "--talon", "8H", "--plays", "9H AH KH"), 2, "second card"),
        (("--hand", HAND, "--seat", 4), 2, "--seat is 1, 2 or 3"),
        (("--hand", HAND, "--auction", "6S pass pass"), 2, "has seen the talon"),
        (("--hand", HAND, "--contract", "all-pass"), 2, "has seen the talon"),
        (("--hand", HAND, "--discard", "9H 7D"), 2, "--discard is still in --hand"),
        (("--hand", HAND, "--declarer", 2, "--contract", "6H"), 2, "--whists"),
        (("--hand", HAND, "--declarer", 2, "--contract", "6H", "--whists", "pass pass"), 2, "over without play"),
        (("--hand", HAND, "--declarer", 2, "--contract", "6H", "--whists", "maybe"), 2, "--whists: 'maybe'"),
        (("--hand", HAND, "--whists", "pass"), 2, "--whists needs a contract"),
        (("--hand", HAND, "--exact"), 2, "184,756 layouts at most"),
        (("--hand", HAND, "--opponents", "random"), 2, "'random' does not name the opponents"),
        (("--hand", HAND, "--opponents", "bold,bold,bold"), 2, "once for each of the 2"),
        (("--hand", HAND, "--also", "5S"), 2, "--also: '5S' is not a call"),
        (("--hand", HAND, "--auction", "pass", "--table", "7S"), 2, "--table cannot go with Preference"),
    ],
)
def test_what_cannot_be_advised_on_is_refused_with_the_reason(run, flags, status, message):
    result = run("advise", *flags, status=status)
    assert (message in " ".join(result.stderr.split()), result.stdout) == (True, ""), result.stderr

"""Advice from flags where the defenders' hands lie open."""

import json

import pytest

DECLARER, FIRST, SECOND = "♠KJ109 ♣A ♦A ♥AKQ10", "♠A8 ♣Q97 ♦K98 ♥J7", "♠Q7 ♣KJ8 ♦J107 ♥98"
REST = "10C QD"
HANDS = {"Eldest": DECLARER, "Second": FIRST, "Third": SECOND}
DEFENDER = "--hand", FIRST, "--partner", SECOND, "--seat", 2, "--declarer", 1
OPEN_SIX = "--contract", "6H", "--whists", "whist pass open"


def advised(run, *flags, stdin=None):
    advice = json.loads(
        run("advise", *flags, "--preset", "sochi", "--effort", 20, "--format", "json", stdin=stdin).stdout
    )
    return advice["player"], advice["options"]


def record(known, **deal):
    deal |= {"hands": {name: HANDS[name] for name in known}, "declarer": "Eldest"}
    return json.dumps({"game": "preference", "players": list(HANDS), "deals": [deal]})


@pytest.mark.parametrize(
    ("flags", "keys", "plays", "player", "moves"),
    [
        (["--contract", "misere"], {"contract": "misere"}, "9S", "Second", {"8S", "AS"}),
        (["--contract", "misere"], {"contract": "misere"}, "9S 8S", "Third", {"7S", "QS"}),
        (["--contract", "10H", "--set", "ten=checked"], {"contract": "10H"}, "AH", "Second", {"7H", "JH"}),
        (OPEN_SIX, {"contract": "6H", "whisters": "Second", "open": True}, "AH 7H", "Second", {"8H", "9H"}),
    ],
)
def test_a_defender_gets_the_advice_of_the_record_for_either_hand(run, flags, keys, plays, player, moves):
    name, options = advised(run, *DEFENDER, *flags, "--plays", plays)
    assert (name, {each["move"] for each in options}) == (player, moves)
    assert (
        options == advised(run, "-", "--set", "ten=checked", stdin=record(["Second", "Third"], plays=plays, **keys))[1]
    )


def test_the_partners_hand_may_be_as_dealt_or_as_held_and_the_talon_may_be_known(run):
    flags = *OPEN_SIX, "--plays", "AH 7H 8H KH", "--talon", REST
    assert advised(run, *DEFENDER, *flags) == advised(run, *DEFENDER, "--partner", SECOND[:-1], *flags)


def test_the_first_lead_against_a_misere_is_advised_with_the_talon_known_and_for_the_partner_too(run):
    flags = "--hand", FIRST, "--partner", SECOND, "--declarer", 3, "--contract", "misere", "--talon", REST
    own, partners = (run("advise", *flags, "--seat", seat, "--effort", 2) for seat in (1, 2))
    assert (own.stdout.partition("\n")[0], "not yours" in own.stderr) == ("Eldest to play", False)
    assert "not yours to choose, so this is the advice for Eldest" in partners.stderr


def test_a_declarer_gives_both_hands_and_nothing_is_left_to_chance(run):
    flags = "--hand", DECLARER, "--left", FIRST, "--right", SECOND, "--declarer", 1, *OPEN_SIX
    name, options = advised(run, *flags, "--plays", "AH 7H 8H", "--opponents", "expert")
    assert (name, len(options), {each["ci95"] for each in options}) == ("Eldest", 9, {0})


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--contract", "6H"], "do not lie open here"),
        (["--contract", "6H", "--plays", "AH"], "do not lie open here"),
        (["--contract", "6H", "--whists", "whist whist", "--plays", "AH"], "do not lie open here"),
        (["--contract", "6H", "--whists", "whist pass closed", "--plays", "AH"], "do not lie open here"),
        (["--contract", "misere"], "only once the declarer has led"),
        ([*OPEN_SIX, "--talon", REST], "it is the declarer's turn"),
        ([*OPEN_SIX, "--partner", "QS 7S"], "--partner has 2 cards; give all 10"),
        ([*OPEN_SIX, "--partner", "ZZ"], "--partner: 'ZZ' is not a card"),
        ([*OPEN_SIX, "--partner", "AS"], "both --hand and --partner have AS"),
        ([*OPEN_SIX, "--seat", 1], "a defender gives --partner, and the declarer both"),
        ([*OPEN_SIX, "--left", DECLARER], "a defender gives --partner, and the declarer both"),
    ],
)
def test_a_partners_hand_that_cannot_be_seen_is_refused(run, flags, complaint):
    assert complaint in run("advise", *DEFENDER, *flags, "--preset", "sochi", status=2).stderr


def test_a_partner_needs_the_seats(run):
    assert "needs your --seat" in run("advise", *DEFENDER[:4], "--contract", "misere", status=2).stderr

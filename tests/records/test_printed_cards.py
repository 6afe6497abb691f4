"""Cards, plays and rules as books and programs print them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tallyhand
from tallyhand.rules.preference.deck import NAMES
from tests.records_by_hand import codes, marked, preference, problems, scopone, scored

LATIN = {"10": "10"}
CYRILLIC = {"J": "В", "Q": "Д", "K": "К", "A": "Т"}
SIGNS, LETTERS = "♠♣♦♥", "scdh"
RUSSIAN, ENGLISH = ("пики", "трефы", "бубны", "червы"), ("Spades", "Clubs", "Diamonds", "Hearts")

# The suits' names, what follows one, the ranks, what divides them, a void, and what divides the suits.
WAYS = [
    (SIGNS, "", LATIN, "", "", " "),
    (SIGNS, "", {"10": "T"}, "", "-", ""),
    (SIGNS, "", {"10": "X"}, "", "—", " / "),
    (SIGNS, " ", CYRILLIC, " ", "-", " "),
    (SIGNS, "\ufe0f ", CYRILLIC | {"10": "Х"}, "", "", "\n"),
    (LETTERS, ":", {"10": "T"}, "", "", " "),
    (LETTERS.upper(), ": ", LATIN, " ", "-", "; "),
    (RUSSIAN, ": ", CYRILLIC, " ", "-", ", "),
    (("пика", "трефа", "бубна", "черва"), " – ", CYRILLIC, ", ", "", ", "),
    (ENGLISH, " - ", {"A": "a", "K": "k"}, " ", "", ", "),
]


def by_suits(cards, ranks, divider):
    return [divider.join(ranks.get(card[:-1], card[:-1]) for card in cards if card[-1] == suit) for suit in "SCDH"]


def hand_read(hand):
    [record] = tallyhand.loads(
        json.dumps({"game": "preference", "players": "A, B, C", "deals": [{"hands": {"A": hand}}]})
    )
    return set(tallyhand.preference.Game.from_record(record).current.hands["A"])


hands = st.permutations(NAMES).map(lambda deck: deck[:10])


@pytest.mark.parametrize(("suits", "after", "ranks", "divider", "void", "between"), WAYS)
@given(cards=hands)
def test_a_hand_reads_the_same_however_it_is_printed(suits, after, ranks, divider, void, between, cards):
    held = by_suits(cards, ranks, divider)
    assert hand_read(between.join(f"{suit}{after}{own or void}" for suit, own in zip(suits, held, strict=True))) == set(
        cards
    )


@given(hands, st.sampled_from([SIGNS, LETTERS, RUSSIAN]))
def test_a_hand_may_map_suits_to_ranks_or_list_them(cards, suits):
    held = dict(zip(suits, by_suits(cards, CYRILLIC, " "), strict=True))
    assert hand_read(held) == hand_read([f"{suit}: {own}" for suit, own in held.items()]) == set(cards)


@pytest.mark.parametrize(
    "hand",
    [
        "Т♠ 10♣ B♣ K♣ 8♦ 9♦ Т♦ 7♥ B♥ K♥",
        "♠Т ♣KB10 ♦Т98 ♥KB7",
        "пики Т трефы К В 10 бубны Т 9 8 червы К В 7",
        "AS X♣ JC KC 8D 9D AD 7H JH KH",
        "туз пик, 10 треф, валет треф, король треф, 8 бубен 9 бубен, туз бубен, 7 червей, Bч, king of hearts",
    ],
)
def test_cards_one_by_one(hand):
    assert hand_read(hand) == {"AS", "10C", "JC", "KC", "8D", "9D", "AD", "7H", "JH", "KH"}


@pytest.mark.parametrize(
    ("hand", "found"),
    [
        ("♠Т ♣КВT ♦Т98 ♥КВ7", ("ambiguous-value", "T")),
        ("{s: Т, c: К В T, d: Т 9 8, h: К В 7}", ("ambiguous-value", "T")),
        ("пик T треф 10 9 8 бубен 10 9 8 червей 10 9 8", ("ambiguous-value", "T")),
        ("T пик 10C JC KC 8D 9D AD 7H JH KH", ("ambiguous-value", "T пик")),
        ("♠ 7♣ KJ10 ♦ A98 ♥ KJ7", ("ambiguous-value", "7♣")),
        ("♠AK ♣KJ ♦A98 KJ7♥", ("ambiguous-value", "KJ7♥")),
        ("♠AK ♣KJ ♦A98 7 пик 8 пик 9 пик", ("ambiguous-value", "9 пик")),
        ("♠AKx ♣AK7 ♦A7 ♥A7", ("ambiguous-value", "x")),
        ("♠A ♣KB10 ♦A98 ♥KJ7", ("unknown-card", "B")),
        ("AS 10C B♣ KC 8D 9D AD 7H JH KH", ("unknown-card", "B♣")),
        ("♠A ♣KJ10 ♦A96 ♥KJ7", ("unknown-card", "6")),
        ("♠A ♣KJ10 ♦A9 8H ♥KJ7", ("unknown-card", "H")),
        ("s:A c:KJT d:A98 e:7 h:KJ", ("unknown-card", "7")),
        ("♠A ♣KJ10 ♦A98 ♥KJJ", ("repeated-card", "J")),
    ],
)
def test_a_slip_in_a_printed_hand_is_marked(hand, found):
    assert marked(f"game: preference\nplayers: [A, B, C]\ndeals:\n- hands:\n    A: {hand}\n") == [found]


def test_a_latin_t_is_refused_in_json_too():
    with pytest.raises(tallyhand.RecordError, match="Latin T"):
        hand_read("♠Т ♣КВT ♦Т98 ♥КВ7")


@pytest.mark.parametrize("notation", ["standard", "italian"])
def test_italian_words(notation):
    def pile(cards):
        return scored(f"{scopone(f'piles: {{South: {cards!r}}}')}notation: {notation}\n").deals[0].score

    words = "settebello, sette di coppe, 7 spade, asso di ori 2denari, Fante di Spade, cavallo di ori, re di denari"
    assert pile(words) == pile("7♦ 7♥ 7♠ A♦ 2♦ J♠ Q♦ K♦") != pile("7♦ 7♥ 7♠ A♣ 2♣ J♠ Q♣ K♣ 3♣ 4♣ 5♣ 6♣")


@pytest.mark.parametrize("pile", ["denari 7 6, 5 coppe, 4 spade", "coppe 7 denari"])
def test_suits_that_stand_now_first_and_now_last_are_refused(pile):
    assert set(codes(scopone(f"piles: {{South: '{pile}'}}"))) == {"ambiguous-value"}


def test_a_donna_in_words_is_no_card():
    assert marked(scopone("piles: {South: donna di coppe 7D}")) == [("unknown-card", "donna di coppe")]


HANDS = "hands: [♠AJ ♣AQ7 ♦Q87 ♥A7, ♠K1087 ♣K ♦K10 ♥QJ8, ♠Q9 ♣J1098 ♦AJ9 ♥9], declarer: Anna, contract: 6S"


def played(plays, **keys):
    return preference(f"{HANDS}, whisters: both, plays: {plays}", rules="sochi", **keys)


def moves(record):
    return tallyhand.preference.Game.from_record(*tallyhand.loads(record)).current.moves[-4:]


@pytest.mark.parametrize(
    "plays",
    [
        "JS 10S QS / JD",
        "JS 10S QS; JD",
        "JS 10S QS|JD",
        "[{card: JS, seat: 0}, {card: 10S, seat: 1}, {seat: 2, card: QS}, {card: JD}]",
        "[[{card: J♠, seat: anna}, 10S, {Card: QS, seat: Vera}], [{card: JD, seat: null}]]",
    ],
)
def test_plays_in_any_form(plays):
    assert moves(played(plays)) == ["JS", "10S", "QS", "JD"]


@pytest.mark.parametrize(
    ("second", "found"),
    [
        ("{card: 10S, seat: 2}", ("contradiction", "2")),
        ("{card: 10S, seat: Vera}", ("contradiction", "Vera")),
        ("{card: 10S, seat: 3}", ("bad-value", "3")),
        ("{card: KC, seat: 1}", ("must-follow-suit", "KC")),
        ("{card: 1S}", ("unknown-card", "1S")),
        ("1S", ("unknown-card", "1S")),
        ("{seat: 1}", ("missing-key", "{")),
        ("{card: 10S, card: 10S}", ("repeated-key", "card")),
        ("{card: 10S, takes: []}", ("unknown-key", "takes")),
    ],
)
def test_a_bad_play_is_marked_and_numbered(second, found):
    record = played(f"[{{card: JS, seat: 0}}, {second}]")
    assert marked(record) == [found]
    assert problems(record)[0].play == 2


@pytest.mark.parametrize(
    ("word", "preset"),
    [("сочи", "sochi"), ("Питер", "leningrad"), ("piter", "leningrad"), ("ростов", "rostov"), ("klassika", "classic")],
)
def test_a_preset_by_its_russian_name(word, preset):
    assert scored(preference(rules=word)).rules == scored(preference(), preset=word).rules
    assert scored(preference(rules=word)).rules.preset == preset


def test_russian_contracts_and_stalingrad():
    deal = "auction: 6 пик пас 6 треф здесь пас, contract: 6 треф, whisters: оба, tricks: [6, 2, 2]"
    assert scored(preference(deal, rules="sochi")).sheet.pool == [2, 0, 0]
    unwhisted = "declarer: Anna, contract: 6 пик, whisters: none"
    assert codes(preference(unwhisted, rules="preset: сочи, stalingrad: true")) == ["forced-whist"]
    assert codes(preference(rules="stalingrad: true, six-spades-whist: false")) == ["repeated-key"]


def test_scopone_plays_in_words_and_with_any_divider():
    def followed(plays):
        deal = {"hands": {"South": "♦A234567 ♠JQ"}, "table": "♥34 ♣7K", "plays": plays}
        return tallyhand.scopone.Game.from_record({"game": "scopone", "deals": [deal]}).current.moves

    words = "settebello x sette di bastoni / 7 spade x tre di coppe + 4coppe; re di ori x re di bastoni | 2C"
    assert followed(words) == followed("7D x 7C, 7S x 3H 4H, KD x KC, 2C")

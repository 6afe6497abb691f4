"""The hands of a recorded Preference deal: as they are given, or as the plays show them."""

from functools import partial
from typing import NoReturn

from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.words import DECK
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards, set_of
from tallyhand.rules.preference import deck
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.talon import leading_cards
from tallyhand.rules.preference.tricks import hands_shown_by


def hands_given(form: DealForm, seating: Seating) -> list[Cards]:
    """Three hands of ten and the talon, with no card twice."""
    hands, talon = [0] * len(seating.names), form.talon or ()
    for seat, hand in (form.hands or {}).items():
        hands[seat] = hand
    eldest, second, third = (hands[seat] for seat in seating.active)
    three_tens = eldest.bit_count() == second.bit_count() == third.bit_count() == HAND_SIZE
    all_differ = (eldest | second | third | set_of(talon)).bit_count() == 3 * HAND_SIZE + len(talon)
    if not (three_tens and all_differ and sum(hands) == eldest + second + third):
        _refuse_hands(form, seating)
    return hands


def _refuse_hands(form: DealForm, seating: Seating) -> NoReturn:
    reader, hands = form.reader, form.hands or {}
    find = partial(node_of, reader, form.at("hands"))
    if seating.resting is not None and hands.get(seating.resting):
        message = f"{seating.names[seating.resting]} deals and rests, so holds no cards"
        raise reader.error(find(seating.resting), "resting-dealer", message)
    for seat in seating.active:
        if (size := hands.get(seat, 0).bit_count()) != HAND_SIZE:
            reader.error(find(seat), "card-count", f"{seating.names[seat]} has {size} cards, but a hand is {HAND_SIZE}")
    holdings = [(f"{seating.names[seat]}'s hand", hand, partial(find, seat)) for seat, hand in hands.items()]
    DECK.dealt_once(reader, [*holdings, ("the talon", set_of(form.talon or ()), partial(form.at, "talon"))])
    raise ReportedError


def hands_from_plays(form: DealForm, result: Result, rules: Rules) -> list[Cards]:
    if len(form.plays or ()) < 3 * TRICKS:
        raise form.error("hands", "missing-key", "plays that stop early need the 'hands'")
    cards = DECK.read_distinct(form.reader, form.at("plays"))[: 3 * TRICKS]
    leads = leading_cards(form.talon or (), result.declarer, rules)
    hands, talon = hands_shown_by(cards, result.seating, result.contract.trump, leads), set_of(form.talon or ())
    if talon and result.declarer is not None and result.takes_talon:
        hands[result.declarer] = (hands[result.declarer] | deck.DECK ^ sum(hands)) & ~talon
    if strays := talon & sum(hands):
        word, name = DECK.word_of(form.reader, form.at("plays"), strays)
        raise form.reader.error(word, "card-not-held", f"{name} lay in the talon, so this player cannot hold it")
    return hands

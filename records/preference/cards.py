"""The cards of a recorded Preference deal: the hands, the exchange and the plays."""

from functools import partial
from itertools import combinations
from typing import NoReturn

from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import PreferenceDeal
from tallyhand.records.preference.words import DECK
from tallyhand.records.values.decks import words_of
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference import deck
from tallyhand.rules.preference.contracts import ALL_PASS, Contract
from tallyhand.rules.preference.deck import HAND_SIZE, NAMES, TRICKS, named
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.talon import talon_tricks
from tallyhand.rules.preference.tricks import CardPlay


def check_hands(form: DealForm, deal: PreferenceDeal) -> None:
    """Three hands of ten and the talon, with no card twice."""
    hands, talon = [0] * len(deal.seating.names), form.talon or ()
    for seat, hand in (form.hands or {}).items():
        hands[seat] = hand
    eldest, second, third = (hands[seat] for seat in deal.seating.active)
    three_tens = eldest.bit_count() == second.bit_count() == third.bit_count() == HAND_SIZE
    all_differ = (eldest | second | third | set_of(talon)).bit_count() == 3 * HAND_SIZE + len(talon)
    if not (three_tens and all_differ and sum(hands) == eldest + second + third):
        _refuse_hands(form, deal.seating)
    deal.hands = hands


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


def play_out(form: DealForm, deal: PreferenceDeal, contract: Contract, rules: Rules) -> None:
    """Make the exchange and replay the plays, as far as the record has them."""
    leads = _leads(form, contract, rules)
    if contract.strain is None:
        message = f"with cards on record the contract needs its trump, as in {contract}H or {contract}NT"
        raise form.error("contract", "missing-key", message)
    if deal.hands is None:
        deal.hands = _hands_from_plays(form, deal, contract, leads)
    hands = list(deal.hands)
    if deal.declarer is not None and takes_talon(form):
        hands[deal.declarer] = _after_exchange(form, deal, hands[deal.declarer])
    play = CardPlay(deal.seating, hands, contract.trump, leads)
    if deal.declarer is not None and deal.exchange_open and not form.no_discard:
        _replay_any_discard(form, deal, play, deal.declarer)
    else:
        deal.play = play
        _report(form, play, _replay(form, play))


def takes_talon(form: DealForm) -> bool:
    return form.contract != ALL_PASS and not form.no_talon and not form.talon_refused


def _leads(form: DealForm, contract: Contract, rules: Rules) -> list[int]:
    if contract != ALL_PASS or not rules.all_pass_talon:
        return []
    if form.talon is None and form.plays:
        raise form.error("talon", "missing-key", "the plays of an all-pass need its 'talon', which leads two tricks")
    return form.talon or cards_in(deck.DECK ^ sum((form.hands or {}).values()))  # with no plays, the order is no matter


def _hands_from_plays(form: DealForm, deal: PreferenceDeal, contract: Contract, leads: list[int]) -> list[Cards]:
    if len(form.plays or ()) < 3 * TRICKS:
        raise form.error("hands", "missing-key", "plays that stop early need the 'hands'")
    hands = [0] * len(deal.seating.names)
    walk = CardPlay(deal.seating, hands, contract.trump, leads)
    for card in DECK.read_distinct(form.reader, form.at("plays"))[: 3 * TRICKS]:
        hands[walk.turn] |= 1 << card
        walk.lay(card)
    talon, unplayed = set_of(form.talon or ()), deck.DECK ^ sum(hands)
    if talon and deal.declarer is not None and takes_talon(form):
        hands[deal.declarer] = (hands[deal.declarer] | unplayed) & ~talon
    if strays := talon & sum(hands):
        word, name = DECK.word_of(form.reader, form.at("plays"), strays)
        raise form.reader.error(word, "card-not-held", f"{name} lay in the talon, so this player cannot hold it")
    return hands


def _after_exchange(form: DealForm, deal: PreferenceDeal, hand: Cards) -> Cards:
    """The declarer's ten cards, or all twelve if the record does not show which two were put away."""
    discard = set_of(form.discard or ())
    # With no talon on record the hand is given as after the exchange, and the discard is what no hand holds.
    left_over = deck.DECK ^ sum(deal.hands or ())
    twelve = hand | left_over
    if strays := discard & ~(twelve if form.talon else left_over):
        word, name = DECK.word_of(form.reader, form.at("discard"), strays)
        held = f"is not among {named(twelve)}" if form.talon else "is still in a hand, as given after the exchange"
        raise form.reader.error(word, "card-not-held", f"the declarer cannot discard {name}: it {held}")
    if (
        form.talon_tricks is not None
        and not form.talon
        and form.talon_tricks not in map(talon_tricks, combinations(cards_in(twelve), 2))
    ):
        form.error("talon-tricks", "contradiction", f"no two of the declarer's cards are worth {form.talon_tricks}")
    discard = discard or (twelve & ~set_of(form.plays or ()) if form.talon else left_over)
    deal.exchange_open = bool(form.no_discard) or discard.bit_count() != 2
    deal.discard = 0 if deal.exchange_open else discard
    return twelve & ~deal.discard


def _replay_any_discard(form: DealForm, deal: PreferenceDeal, play: CardPlay, declarer: Seat) -> None:
    """The plays are legal if they are so after some discard. If not, the one that gets furthest shows the fault."""
    attempts = []
    for pair in combinations(cards_in(play.hands[declarer]), 2) if form.plays else [()]:
        attempt = CardPlay(deal.seating, [hand & ~set_of(pair) for hand in play.hands], play.trump)
        attempts.append((attempt, _replay(form, attempt)))
    furthest, fault = max(attempts, key=lambda each: (len(each[0].plays), each[1] is None))
    deal.play = play
    for _, card in furthest.plays:
        play.lay(card)
    _report(form, furthest, fault)


def _replay(form: DealForm, play: CardPlay) -> RuleError | None:
    revoked = False
    for card in form.plays or ():
        try:
            play.play(card)
        except RuleError as fault:
            if not play.is_revoke(card) or play.finished or play.turn != form.revoke:
                return fault
            revoked = True
            play.lay(card)
    if form.revoke is not None and form.plays and not revoked:
        message = f"the plays show no revoke by {play.seating.names[form.revoke]}, up to {NAMES[form.plays[-1]]}"
        return RuleError("contradiction", message, "revoke")
    return None


def _report(form: DealForm, play: CardPlay, fault: RuleError | None) -> None:
    if fault:
        node = form.at(fault.fact) if fault.fact else words_of(form.reader, form.at("plays"))[len(play.plays)]
        raise form.reader.error(node, fault.code, fault.message)

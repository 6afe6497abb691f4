"""The hands of a recorded Preference deal: as they are given, or as the plays show them."""

from functools import partial
from typing import NoReturn

from tallyhand.records.preference.facts import tricks_as_written
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.plays import part_of
from tallyhand.records.preference.words import DECK
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards, Seat, set_of
from tallyhand.rules.preference import deck
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.talon import leading_cards
from tallyhand.rules.preference.tricks import Ending, hands_shown_by


def hand_size(form: DealForm) -> int:
    """Ten, unless three equal hands of fewer make the deal an ending."""
    sizes = [hand.bit_count() for hand in (form.hands or {}).values() if hand]
    return sizes[0] if len(sizes) == 3 and len(set(sizes)) == 1 and sizes[0] < HAND_SIZE else HAND_SIZE


def hands_given(form: DealForm, seating: Seating, unfinished: bool) -> list[Cards]:
    """Three hands and the talon, with no card twice. An `unfinished` deal may give only the hands that are known."""
    hands, talon = [0] * len(seating.names), set_of(form.talon or ())
    for seat, hand in (form.hands or {}).items():
        hands[seat] = hand
    eldest, second, third = (hands[seat] for seat in seating.active)
    sizes = eldest.bit_count(), second.bit_count(), third.bit_count()
    size = hand_size(form) if unfinished else HAND_SIZE
    all_differ = (eldest | second | third | talon).bit_count() == sum(sizes) + talon.bit_count()
    are_whole = sizes == (size,) * 3 or (unfinished and set(sizes) == {0, HAND_SIZE})
    if not (are_whole and all_differ and sum(hands) == eldest + second + third):
        _refuse_hands(form, seating, size, unfinished)
    if talon and sizes.count(0) == 1:
        hands[seating.active[sizes.index(0)]] = deck.DECK ^ talon ^ sum(hands)
    return hands


def ending_given(form: DealForm, seating: Seating, rules: Rules, declarer: Seat | None) -> Ending:
    """An ending starts after the exchange, and after the tricks that the talon leads."""
    size, names = hand_size(form), seating.names
    for name in ("talon", "discard"):
        if name in form.nodes:
            raise form.error(
                name, "contradiction", f"with hands of {size} the deal is an ending, which has no '{name}'"
            )
    if form.leader is None or form.tricks is None:
        needs = "'leader', who is to lead" if form.leader is None else "'tricks', those already taken"
        raise form.error("hands", "missing-key", f"with hands of {size} the deal is an ending, which needs {needs}")
    if form.leader not in seating.active:
        raise form.error("leader", "resting-dealer", f"{names[form.leader]} deals and holds no cards")
    if declarer is None and rules.all_pass_talon and size == HAND_SIZE - 1:
        raise form.error("hands", "card-count", "the ending of an all-pass starts after the talon's two tricks")
    taken, played = dict(tricks_as_written(form, declarer, form.contract or ALL_PASS) or {}), TRICKS - size
    total, missing = sum(taken.values()), [seat for seat in seating.active if seat not in taken]
    if total > played or (total < played and not missing):
        raise form.error("tricks", "trick-count", f"the tricks add up to {total}, but hands of {size} leave {played}")
    if len(missing) == 1:
        taken[missing[0]] = played - total
    if declarer is not None and declarer not in taken and total < played:
        raise form.error("tricks", "missing-key", f"'tricks' must give those that {names[declarer]} has taken")
    if declarer is not None and seating.resting is not None and taken.get(seating.resting):
        raise form.error("tricks", "resting-dealer", f"{names[seating.resting]} deals and cannot take a trick")
    after_the_talon = declarer is None and rules.all_pass_talon and played == 2
    if taken.get(form.leader, played - total) == 0 and not after_the_talon:
        raise form.error("leader", "contradiction", f"{names[form.leader]} has taken no trick, so cannot be on lead")
    if form.whisters == () or form.half_whist is not None:
        key = "whisters" if form.half_whist is None else "half-whist"
        raise form.error(key, "contradiction", "nobody whisted in full, so no card was played and there is no ending")
    return Ending(form.leader, taken)


def _refuse_hands(form: DealForm, seating: Seating, due: int, unfinished: bool) -> NoReturn:
    reader, hands = form.reader, form.hands or {}
    find = partial(node_of, reader, form.at("hands"))
    if seating.resting is not None and hands.get(seating.resting):
        message = f"{seating.names[seating.resting]} deals and rests, so holds no cards"
        raise reader.error(find(seating.resting), "resting-dealer", message)
    for seat in seating.active:
        if (size := hands.get(seat, 0).bit_count()) != due and (size or not unfinished or not any(hands.values())):
            reader.error(find(seat), "card-count", f"{seating.names[seat]} has {size} cards, but a hand is {HAND_SIZE}")
    holdings = [(f"{seating.names[seat]}'s hand", hand, partial(find, seat)) for seat, hand in hands.items()]
    DECK.dealt_once(reader, [*holdings, ("the talon", set_of(form.talon or ()), partial(form.at, "talon"))])
    raise ReportedError


def hands_from_plays(form: DealForm, result: Result, rules: Rules) -> list[Cards]:
    if len(form.plays or ()) < 3 * TRICKS:
        raise form.error("hands", "missing-key", "plays that stop early need the 'hands'")
    for place, card in enumerate(cards := form.plays or []):
        if card in cards[:place]:
            raise _refused_play(form, place, "repeated-card", f"{deck.NAMES[card]} is given twice")
    cards = cards[: 3 * TRICKS]
    leads = leading_cards(form.talon or (), result.declarer, rules)
    hands, talon = hands_shown_by(cards, result.seating, result.contract.trump, leads), set_of(form.talon or ())
    if talon and result.declarer is not None and result.takes_talon:
        hands[result.declarer] = (hands[result.declarer] | deck.DECK ^ sum(hands)) & ~talon
    if strays := talon & sum(hands):
        place = next(place for place, card in enumerate(cards) if strays >> card & 1)
        message = f"{deck.NAMES[cards[place]]} lay in the talon, so this player cannot hold it"
        raise _refused_play(form, place, "card-not-held", message)
    return hands


def _refused_play(form: DealForm, place: int, code: str, message: str) -> ReportedError:
    return form.reader.error(part_of(form.reader, form.at("plays"), place), code, message, play=place + 1)

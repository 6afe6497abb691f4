"""A position of Preference from flags, as a record in which only the player's own hand is known."""

from contextlib import suppress

import click

from tallyhand.cli.advising.asked import Position
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Json
from tallyhand.library.moves import IllegalMoveError, read_move
from tallyhand.records.preference import words
from tallyhand.records.preference.plays import plays as read_plays
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.cards import Card, Cards, cards_in, set_of
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.deck import DECK, HAND_SIZE, NAMES, named, rank_of
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.switches import CLASSIC, Rules
from tallyhand.rules.preference.talon import leading_cards
from tallyhand.rules.preference.tricks import hands_shown_by

SEATS = ("Eldest", "Second", "Third", "Dealer")


def record_of(position: Position, overrides: Overrides) -> tuple[Json, Json]:
    """The head and the deal. What cannot be read is left as it was typed, for the record to say why."""
    names, seat = SEATS[: position.players or 3], position.seat or _seat_in_turn(position)
    if seat > 3:
        raise click.UsageError("--seat is 1, 2 or 3 in Preference, as a resting dealer holds no cards")
    contract, hand, talon = _contract_of(position), position.hand, position.talon
    with suppress(IllegalMoveError):
        seating = Seating.of(names, len(names) - 1)
        hand, talon = _as_dealt(position, seating, seat - 1, contract, overrides.as_own(CLASSIC))
    has_declarer = contract != ALL_PASS and (talon or position.discard or contract)
    declarer = position.declarer or (seat if has_declarer and not position.auction else None)
    if position.discard and declarer not in (None, seat):
        raise click.UsageError("--discard is known to the declarer alone")
    deal = {
        "hands": {names[seat - 1]: [hand]},
        "talon": talon,
        "auction": position.auction,
        "declarer": declarer and names[declarer - 1],
        "discard": position.discard,
        "contract": position.contract,
        "plays": position.plays,
        "phase": "discard" if _holds_twelve(position) and not (position.discard or position.contract) else None,
    }
    return {"game": "preference", "players": names}, deal


def _seat_in_turn(position: Position) -> int:
    """Where only one or two calls are given, the next is the player's."""
    with suppress(IllegalMoveError):
        if len(calls := read_move(words.calls.read, position.auction or "") or ()) < 3:
            return len(calls) + 1
    return 1


def _contract_of(position: Position) -> Contract | None:
    if position.contract is not None:
        return words.contract_named(position.contract)
    with suppress(IllegalMoveError):
        bids = [call.bid for call in read_move(words.calls.read, position.auction or "") or ()]
        if bids == [None] * 3:
            return ALL_PASS
        return MISERE if [bid for bid in bids if bid][-1:] == [MISERE] else None
    return None


def _holds_twelve(position: Position) -> bool:
    with suppress(IllegalMoveError):
        return read_move(words.hand.read, position.hand).bit_count() == HAND_SIZE + 2
    return False


def _as_dealt(
    position: Position, seating: Seating, seat: int, contract: Contract | None, rules: Rules
) -> tuple[str, str | None]:
    """The hand and the talon. A player may give the cards that they were dealt, or those that they now hold."""
    hand, discard = read_move(words.hand.read, position.hand), read_move(words.hand.read, position.discard or "")
    talon, plays = (
        read_move(words.DECK.read_distinct, position.talon or ""),
        read_move(read_plays.read, position.plays or ""),
    )
    if contract == ALL_PASS and len(talon) == 1 and len(plays) < 3:  # the other is not seen before the second trick
        talon += cards_in(DECK & ~(hand | set_of([*talon, *plays])))[:1]
    if contract and hand.bit_count() < HAND_SIZE:
        leads = leading_cards(talon, None if contract == ALL_PASS else seat, rules)
        hand |= hands_shown_by(plays[: 3 * HAND_SIZE], seating, contract.trump, leads)[seat]
    if hand.bit_count() == HAND_SIZE + 2 and not talon:
        talon = _some_talon(hand, discard, seating, rules)
    if ((hand | discard) & ~set_of(talon)).bit_count() == HAND_SIZE and _has_taken(hand, talon, discard):
        hand = (hand | discard) & ~set_of(talon)
    elif discard and discard & hand and not talon:
        raise click.UsageError("--discard is still in --hand: give the --talon too, or the ten cards that you kept")
    return named(hand), " ".join(NAMES[card] for card in talon) or None


def _has_taken(hand: Cards, talon: list[Card], discard: Cards) -> bool:
    return bool(talon) and not set_of(talon) & ~(hand | discard)


def _some_talon(twelve: Cards, discard: Cards, seating: Seating, rules: Rules) -> list[Card]:
    """Which two came from the talon matters only for its bonus."""
    if rules.talon_bonus and (seating.resting is not None or rules.talon_bonus_for_three):
        terminal.note("no --talon is given, so it is taken to be the two lowest cards, and to earn no bonus")
    return sorted(cards_in(twelve), key=rank_of)[:2]

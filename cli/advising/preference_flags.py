"""A position of Preference from flags, as a record in which only the player's own hand is known."""

from typing import NamedTuple

import click

from tallyhand.cli.advising.asked import Position
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Json
from tallyhand.library.games import IllegalMoveError, read_move
from tallyhand.records.preference import words
from tallyhand.records.preference.words import plays as read_plays
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import Auction, Floor
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.deck import DECK, HAND_SIZE, NAMES, named, rank_of
from tallyhand.rules.preference.entries import leading_cards
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.switches import CLASSIC, Rules
from tallyhand.rules.preference.tricks import CardPlay

SEATS = ("Eldest", "Second", "Third", "Dealer")


class _Typed(NamedTuple):
    hand: Cards
    talon: list[Card]
    discard: Cards
    plays: list[Card]
    auction: Auction | None
    contract: Contract | None

    @classmethod
    def read(cls, position: Position, seating: Seating, rules: Rules) -> "_Typed":
        auction, contract = None, read_move(words.contract.read, position.contract) if position.contract else None
        if position.auction:
            auction = Auction(seating, rules, Floor())
            for call in read_move(words.calls.read, position.auction) or ():
                auction.call(call)
            if auction.finished and auction.standing.bid in (None, MISERE):
                contract = contract or auction.standing.bid or ALL_PASS
        return cls(
            read_move(words.hand.read, position.hand),
            read_move(words.DECK.read_distinct, position.talon or ""),
            read_move(words.hand.read, position.discard or ""),
            read_move(read_plays.read, position.plays or ""),
            auction,
            contract,
        )

    @property
    def has_exchanged(self) -> bool:
        """Only a declarer can tell such things."""
        return bool(self.discard) or self.hand.bit_count() == HAND_SIZE + 2


def record_of(position: Position, overrides: Overrides) -> tuple[Json, Json]:
    """The head and the deal."""
    if (position.seat or 1) > 3:
        raise click.UsageError("--seat is 1, 2 or 3 in Preference, as a resting dealer holds no cards")
    names, rules = SEATS[: position.players or 3], overrides.as_own(CLASSIC)
    seating = Seating.of(names, len(names) - 1)
    deal: Json = {key: getattr(position, key) for key in ("talon", "auction", "discard", "contract", "plays")}
    try:
        typed = _Typed.read(position, seating, rules)
    except (IllegalMoveError, RuleError):  # the record says why, at the flag
        return {"game": "preference", "players": names}, deal | {"hands": {names[0]: [position.hand]}}
    seat, declarer = _seats(position, typed, seating, rules)
    hand, talon = _as_dealt(typed, seat, seating, rules)
    deal |= {
        "hands": {names[seat]: [named(hand)]},
        "talon": " ".join(NAMES[card] for card in talon) or None,
        "declarer": None if declarer is None else names[declarer],
    }
    if declarer is None and not (typed.auction or typed.contract) and seat:
        terminal.note("with no --auction, those before you are taken to have passed")
        deal["auction"] = " ".join(["pass"] * seat)
    if typed.hand.bit_count() == HAND_SIZE + 2 and not (typed.discard or typed.contract):
        deal["phase"] = "discard"
    return {"game": "preference", "players": names}, deal


def _seats(position: Position, typed: _Typed, seating: Seating, rules: Rules) -> tuple[Seat, Seat | None]:
    """The player's, and the declarer's if there is one."""
    auction, seat = typed.auction, position.seat and position.seat - 1
    declarer = position.declarer - 1 if position.declarer else auction.leader if auction and auction.finished else None
    if auction and not auction.finished:
        return auction.turn if seat is None else seat, declarer
    if declarer is None and typed.contract != ALL_PASS and (typed.contract or typed.talon or typed.has_exchanged):
        if typed.plays and not typed.has_exchanged:
            terminal.note("you are taken to be the declarer; --declarer or --auction names another")
        return seat or 0, seat or 0
    if declarer is not None and (typed.has_exchanged or not typed.contract):
        if typed.has_exchanged and seat not in (None, declarer):
            raise click.UsageError(f"the declarer is in seat {declarer + 1}, and alone has twelve cards or a discard")
        return declarer if seat is None else seat, declarer
    if seat is None and (typed.plays or typed.contract == ALL_PASS):
        return _replayed(typed, seating, rules).turn, declarer
    return seat or 0, declarer


def _replayed(typed: _Typed, seating: Seating, rules: Rules) -> CardPlay:
    """The plays, whoever may hold what."""
    leads = leading_cards(typed.talon, None, rules) if typed.contract == ALL_PASS else ()
    if len(leads) == 1 and len(typed.plays) >= 3:
        raise click.UsageError("--talon needs its second card, which leads the second trick")
    play = CardPlay(seating, [0] * len(seating.names), typed.contract and typed.contract.trump, leads)
    for card in typed.plays[: 3 * HAND_SIZE]:
        play.lay(card)
    return play


def _as_dealt(typed: _Typed, seat: Seat, seating: Seating, rules: Rules) -> tuple[Cards, list[Card]]:
    """The hand and the talon. A player may give the cards that they were dealt, or those that they now hold."""
    hand, talon, discard = typed[:3]
    played = set_of(card for player, card in _replayed(typed, seating, rules).plays if player == seat)
    if hand.bit_count() < HAND_SIZE:
        hand |= played
    if typed.contract == ALL_PASS and len(talon) == 1:  # the other is not seen before the second trick
        talon = [*talon, *cards_in(DECK & ~(hand | set_of([*talon, *typed.plays])))[:1]]
    if hand.bit_count() == HAND_SIZE + 2 and not talon:
        talon = _some_talon(hand, seating, rules)
    if not talon and discard & hand:
        raise click.UsageError("--discard is still in --hand: give the --talon too, or the ten cards that you kept")
    twelve = hand | discard
    has_taken = bool(talon) and not set_of(talon) & ~twelve and twelve.bit_count() == HAND_SIZE + 2
    return twelve & ~set_of(talon) if has_taken else hand, talon


def _some_talon(twelve: Cards, seating: Seating, rules: Rules) -> list[Card]:
    """Which two came from the talon matters only for its bonus."""
    if rules.talon_bonus and (seating.resting is not None or rules.talon_bonus_for_three):
        terminal.note("no --talon is given, so it is taken to be the two lowest cards, and to earn no bonus")
    return sorted(cards_in(twelve), key=rank_of)[:2]

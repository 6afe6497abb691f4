"""Judges one Preference deal: its hands, its auction, its plays and its result."""

from collections.abc import Iterable
from contextlib import suppress

from tallyhand.records.preference.calls import run_auction
from tallyhand.records.preference.cards import check_hands, play_out, takes_talon
from tallyhand.records.preference.facts import card_faults, result_as_written
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import PreferenceDeal
from tallyhand.records.values.players import mention_of, node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.claims import claimed
from tallyhand.rules.preference.contracts import ALL_PASS, Contract
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, declarer_faults, faults
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.tricks import CardPlay

_BEAR_ON_THE_PLAY = {"hands", "talon", "discard", "plays", "no-talon", "talon-refused", "no-discard", "revoke"}


def judge_deal(form: DealForm, deal: PreferenceDeal, game: Game, is_last: bool) -> None:
    """Fill in the deal, or report its independent errors and raise ReportedError."""
    reader, errors_before, unreadable = form.reader, form.reader.errors, form.unreadable - {"expect"}
    unfinished = is_last and not unreadable and _has_no_result(form)
    deal.talon = form.talon
    if form.hands is not None:
        with suppress(ReportedError):
            check_hands(form, deal)
    try:
        if form.auction is not None:
            run_auction(form, deal, game.auction(), unfinished)
    except ReportedError:
        form.unreadable.add("auction")
    deal.contract = form.contract = form.contract or (ALL_PASS if deal.part is Part.HALF_TIME else None)
    deal.declarer = None if "auction" in form.unreadable else form.declarer
    if deal.declarer is None and deal.part is Part.FIRST_HALF:
        deal.declarer = game.course.first_half_declarer

    if deal.contract is not None:
        _judge_result(form, deal, deal.contract, game, unfinished)
    elif unfinished and not form.plays and not form.discard:
        refuse(form, declarer_faults(deal.seating, deal.declarer))
        deal.exchange_open = bool(form.talon) and takes_talon(form)
    else:
        raise form.error("contract", "missing-key", f"a deal needs its 'contract': {form.keys['contract'].meaning}")
    if unreadable or reader.errors > errors_before:
        raise ReportedError
    deal.finished = not unfinished
    if deal.declarer is not None and deal.declarer in (form.table_talk or ()):
        message = f"{reader.names[deal.declarer]} declares, and has no partner to advise; the point is written as given"
        reader.warn(mention_of(reader, form.at("table-talk"), deal.declarer), "declarer-talks", message)
    if unfinished:
        reader.warn(form.node, "unfinished-deal", "this deal has no result yet, so it writes nothing")


def refuse(form: DealForm, found: Iterable[RuleError]) -> None:
    """Report the faults, each at its word, and give up if there are any."""
    errors = []
    for fault in found:
        node = form.nodes.get(fault.fact)
        if node is None or fault.seat is None:
            supplied = node is None and form.auction is not None and fault.code != "missing-key"
            errors.append(form.error("auction" if supplied else fault.fact, fault.code, fault.message))
        else:
            find = node_of if fault.fact == "tricks" else mention_of
            errors.append(form.reader.error(find(form.reader, node, fault.seat), fault.code, fault.message))
    if errors:
        raise errors[0]


def _has_no_result(form: DealForm) -> bool:
    ended = form.conceded or form.no_discard or form.revoke is not None
    unplayed = form.whisters == () or form.half_whist is not None
    told = form.tricks is not None or len(form.plays or ()) >= 3 * TRICKS
    return form.hands is not None and not (ended or unplayed or told)


def _judge_result(form: DealForm, deal: PreferenceDeal, contract: Contract, game: Game, unfinished: bool) -> None:
    result = completed(result_as_written(form, deal, contract), game.course)
    found = list(card_faults(form, result, game.rules))
    has_cards = form.hands is not None or bool(form.plays)
    played = (
        has_cards
        and all(fault.fact not in ("discard", "plays") for fault in found)
        and _play_out(form, deal, contract, game)
    )
    tricks_known = not unfinished and (played or not form.plays)
    if played and deal.play and _can_be_claimed(result, deal.play):
        try:
            if (tricks := claimed(result.tricks or {}, deal.play) or None) != result.tricks:
                result = result._replace(tricks=tricks)
        except RuleError as fault:
            found.append(fault)
            tricks_known = False
    deal.result = result
    refuse(form, found + faults(result, game.course, unfinished=not tricks_known))
    if has_cards and not played:
        raise ReportedError


def _can_be_claimed(result: Result, play: CardPlay) -> bool:
    """Tricks that do not add up have their own error, and those of a deal that broke off are not its result."""
    if result.unplayed or (result.broken_off and not play.finished):
        return False
    return sum((result.tricks or {}).values()) <= TRICKS


def _play_out(form: DealForm, deal: PreferenceDeal, contract: Contract, game: Game) -> bool:
    """False if the cards have an error, or cannot be played because something that they rest on has one."""
    hands_failed = form.hands is not None and deal.hands is None
    if hands_failed or form.unreadable & _BEAR_ON_THE_PLAY:
        return False
    if (deal.declarer in deal.seating.active) == (contract == ALL_PASS):
        return False
    try:
        play_out(form, deal, contract, game.rules)
    except ReportedError:
        return False
    return True

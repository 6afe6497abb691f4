"""The keys of a Preference deal as a result, and the keys that do not fit it."""

from collections.abc import Iterator, Mapping

from tallyhand.records.preference.keys import DealForm
from tallyhand.rules.cards import Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.auction import Auction
from tallyhand.rules.preference.contract_entries import tricks_forfeited
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.moves import Won
from tallyhand.rules.preference.refusals import unplayed_refusal
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.talon import talon_tricks
from tallyhand.rules.preference.trick_counts import talon_faults
from tallyhand.rules.wording import listed

NOTED = frozenset({"last-lap", "table-talk", "misdeals", "penalties", "talon-tricks"})
"""The keys that bear on the score, and that no move makes."""
_TOLD_BY_THE_AUCTION = frozenset({"declarer", "blind", "no-talon", "blind-pass"})


def noted(form: DealForm, course: Course) -> Result | None:
    if NOTED.isdisjoint(form.nodes):
        return None
    return Result(
        course.seating,
        ALL_PASS,
        course.part,
        talon_tricks=None if form.talon else form.talon_tricks,
        last_lap=bool(form.last_lap),
        table_talk=form.table_talk or (),
        misdeals=form.misdeals or 0,
        penalties=form.penalties,
    )


def won_as_written(form: DealForm) -> Won:
    return Won(form.declarer, None, bool(form.blind), bool(form.no_talon), form.blind_pass or ())


def won_by(auction: Auction) -> Won:
    won = auction.standing
    return Won(auction.leader, won.bid, won.blind, won.no_talon, tuple(sorted(auction.blind_passers)))


def tricks_as_written(form: DealForm, declarer: Seat | None, contract: Contract) -> Mapping[Seat, int] | None:
    if contract == ALL_PASS and (isinstance(form.tricks, int) or form.down is not None):
        key = "tricks" if form.down is None else "down"
        raise form.error(key, "bad-value", "an all-pass has no declarer, so 'tricks' gives each player's")
    if declarer is None:
        return None if isinstance(form.tricks, int) else form.tricks
    tricks = {declarer: form.tricks} if isinstance(form.tricks, int) else form.tricks
    if form.down is None:
        return tricks
    if declarer in (tricks or {}) or form.down > (TRICKS if contract == MISERE else contract.level):
        if not tricks or declarer not in tricks or contract.undertricks(tricks[declarer]) != form.down:
            raise form.error("down", "contradiction", f"with these tricks {contract} is not {form.down} down")
        return tricks
    return {declarer: form.down if contract == MISERE else contract.level - form.down, **(tricks or {})}


def result_as_written(form: DealForm, deal: Deal, won: Won, contract: Contract) -> Result:
    whisters = form.whisters
    if isinstance(whisters, str):
        whisters = (
            deal.seating.defenders(won.declarer)
            if won.declarer is not None and won.declarer in deal.seating.active
            else deal.seating.active[:2]
        )
    return Result(
        deal.seating,
        contract,
        deal.part,
        won.declarer,
        bid=won.bid,
        whisters=whisters,
        half_whister=form.half_whist,
        tricks=None if deal.ending else tricks_as_written(form, won.declarer, contract),
        talon_tricks=talon_tricks(form.talon) if form.talon else form.talon_tricks,
        open=form.open,
        blind=won.blind,
        blind_pass=won.blind_pass,
        no_talon=won.no_talon,
        talon_refused=bool(form.talon_refused),
        invited=bool(form.invited),
        all_to_pool=bool(form.all_to_pool),
        conceded=bool(form.conceded),
        no_discard=bool(form.no_discard),
        last_lap=deal.noted.last_lap,
        revoke=form.revoke,
        table_talk=deal.noted.table_talk,
        misdeals=deal.noted.misdeals,
        penalties=deal.noted.penalties,
    )


def auction_faults(form: DealForm, auction: Auction) -> Iterator[RuleError]:
    """Keys that say otherwise than a finished auction."""
    if _TOLD_BY_THE_AUCTION.isdisjoint(form.nodes):
        return
    won = won_by(auction)
    given = {
        "declarer": (form.declarer, won.declarer),
        "blind": (form.blind, won.blind),
        "no-talon": (form.no_talon, won.no_talon),
    }
    for name, (said, shown) in given.items():
        if said is not None and said != shown:
            yield RuleError("contradiction", f"'{name}' does not agree with the auction: {auction.outcome}", name)
    if form.blind_pass is not None and tuple(sorted(form.blind_pass)) != won.blind_pass:
        passers = listed(auction.seating.names[seat] for seat in won.blind_pass)
        message = f"'blind-pass' does not agree with the auction: {passers} passed blind"
        yield RuleError("contradiction", message, "blind-pass")


def card_faults(form: DealForm, result: Result, rules: Rules) -> Iterator[RuleError]:
    """Cards on record that the rest of the deal rules out."""
    if form.talon_tricks is not None and form.talon_tricks != result.talon_tricks:
        message = f"the talon's cards are worth {result.talon_tricks}, not {form.talon_tricks}"
        yield RuleError("contradiction", message, "talon-tricks")
    if form.talon and not form.plays:
        yield from talon_faults(result, form.talon, rules)
    if form.discard and (form.no_discard or not result.takes_talon):
        why = "'no-discard' says that there was none" if form.no_discard else "nobody took the talon"
        yield RuleError("contradiction", f"there is a discard, but {why}", "discard")
    if form.down is not None and result.broken_off and form.down != (cost := tricks_forfeited(result, rules)):
        yield RuleError("contradiction", f"this deal was given up, which is {cost} down and not {form.down}", "down")
    if result.conceded and len(form.plays or ()) >= 3 * TRICKS:
        yield RuleError("contradiction", "all ten tricks were played, so the contract was not conceded", "conceded")
    if form.plays and result.unplayed:
        yield unplayed_refusal()

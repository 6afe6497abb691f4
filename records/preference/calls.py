"""A recorded auction, and the facts of the deal that it supplies."""

from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import PreferenceDeal
from tallyhand.records.preference.words import call_words
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.auction import Auction
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE
from tallyhand.rules.preference.result import Part
from tallyhand.rules.wording import listed


def run_auction(form: DealForm, deal: PreferenceDeal, auction: Auction, may_be_unfinished: bool) -> None:
    """Replay the calls, and fill in the form with what they show."""
    if deal.part is Part.FIRST_HALF:
        raise form.error("auction", "wrong-part", "the first half has no auction: the declarer is a fixed seat")
    deal.auction = auction
    try:
        for call in form.auction or ():
            auction.call(call)
    except RuleError as error:
        word = call_words(form.reader, form.at("auction"))[len(auction.calls)]
        raise form.reader.error(word, error.code, error.message) from None
    if auction.finished:
        _supply(form, auction)
    elif not may_be_unfinished or form.contract is not None or form.declarer is not None:
        message = f"the auction is not over: {deal.seating.names[auction.turn]} has yet to call"
        raise form.error("auction", "auction-unfinished", message)


def _supply(form: DealForm, auction: Auction) -> None:
    won, contradicted = auction.standing, None
    blind_pass = tuple(sorted(auction.blind_passers))
    shown = {"declarer": auction.leader, "blind": won.blind, "no-talon": won.no_talon, "blind-pass": blind_pass}
    for name in shown.keys() & form.nodes.keys():
        given = getattr(form, form.keys[name].attribute)
        if (tuple(sorted(given)) if isinstance(given, tuple) else given) != shown[name]:
            passers = listed(auction.seating.names[seat] for seat in blind_pass)
            why = f"{passers} passed blind" if name == "blind-pass" else _outcome(auction)
            contradicted = form.error(name, "contradiction", f"'{name}' does not agree with the auction: {why}")
    form.declarer, form.blind, form.no_talon, form.blind_pass = auction.leader, won.blind, won.no_talon, blind_pass
    if form.contract is None and won.bid in (None, MISERE):
        form.contract = won.bid or ALL_PASS
    elif form.contract is not None and not auction.may_declare(form.contract):
        message = f"{form.contract} cannot follow this auction: {_outcome(auction)}{_rule(form, auction)}"
        error = form.error("contract", "contract-not-bid", message)
        if (form.contract == ALL_PASS) != (won.bid is None):  # otherwise the rest of the deal can still be judged
            raise error
    if contradicted:
        raise contradicted


def _outcome(auction: Auction) -> str:
    if auction.leader is None:
        return "everyone passed"
    return f"{auction.seating.names[auction.leader]} won it with {auction.standing._replace(here=False)}"


def _rule(form: DealForm, auction: Auction) -> str:
    if auction.standing.bid is None or form.contract == ALL_PASS:
        return ""
    if auction.standing.bid == MISERE:
        return ", which is played as misere"
    if form.contract == MISERE:
        return ", and misere must be bid while the switch 'free-misere' is false"
    return ", and the contract is no lower than the last bid"

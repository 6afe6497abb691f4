"""The keys of a Preference deal as a result, and the cards that do not fit it."""

from collections.abc import Iterable, Mapping

from tallyhand.records.preference.cards import takes_talon
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import PreferenceDeal
from tallyhand.rules.cards import Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.contracts import ALL_PASS, Contract
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.talon import talon_tricks
from tallyhand.rules.preference.trick_counts import talon_faults


def result_as_written(form: DealForm, deal: PreferenceDeal, contract: Contract) -> Result:
    tricks: Mapping[Seat, int] | None
    if not isinstance(form.tricks, int):
        tricks = form.tricks
    elif contract == ALL_PASS:
        raise form.error("tricks", "bad-value", "an all-pass has no declarer, so 'tricks' gives each player's")
    else:
        tricks = None if deal.declarer is None else {deal.declarer: form.tricks}
    return Result(
        deal.seating,
        contract,
        deal.part,
        deal.declarer,
        bid=deal.auction.standing.bid if deal.auction else None,
        whisters=form.whisters,
        half_whister=form.half_whist,
        tricks=tricks,
        talon_tricks=talon_tricks(form.talon) if form.talon else form.talon_tricks,
        open=form.open,
        blind=bool(form.blind),
        blind_pass=form.blind_pass or (),
        no_talon=bool(form.no_talon),
        talon_refused=bool(form.talon_refused),
        invited=bool(form.invited),
        all_to_pool=bool(form.all_to_pool),
        conceded=bool(form.conceded),
        no_discard=bool(form.no_discard),
        last_lap=bool(form.last_lap),
        revoke=form.revoke,
        table_talk=form.table_talk or (),
        misdeals=form.misdeals or 0,
        penalties=form.penalties,
    )


def card_faults(form: DealForm, result: Result, rules: Rules) -> Iterable[RuleError]:
    """Cards on record that the rest of the deal rules out."""
    if form.talon_tricks is not None and form.talon_tricks != result.talon_tricks:
        message = f"the talon's cards are worth {result.talon_tricks}, not {form.talon_tricks}"
        yield RuleError("contradiction", message, "talon-tricks")
    if form.talon and not form.plays:
        yield from talon_faults(result, form.talon, rules)
    if form.discard and (form.no_discard or not takes_talon(form)):
        why = "'no-discard' says that there was none" if form.no_discard else "nobody took the talon"
        yield RuleError("contradiction", f"there is a discard, but {why}", "discard")
    if result.conceded and len(form.plays or ()) >= 3 * TRICKS:
        yield RuleError("contradiction", "all ten tricks were played, so the contract was not conceded", "conceded")
    if form.plays and result.unplayed:
        yield RuleError("contradiction", "nobody whisted, so the contract counts as made without play", "plays")

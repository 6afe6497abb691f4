"""Which facts of a deal need a switch to be on."""

from collections.abc import Iterator

from tallyhand.rules.engine import RuleError
from tallyhand.rules.house_rules import settings, spelt
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import dealer_whisted, is_whisted
from tallyhand.rules.wording import msg


def switched_off(fact: str, switch: str, rules: Rules) -> RuleError:
    message = msg(
        "'{fact}' is not part of these rules ({preset}): the switch '{switch}' is {setting}",
        fact=fact,
        preset=rules.preset,
        switch=switch,
        setting=spelt(settings(rules)[switch]),
    )
    return RuleError("switched-off", message, fact)


def _unscorable(result: Result, rules: Rules) -> Iterator[RuleError]:
    """Facts for which the rules have no figure, so that the deal cannot be rewritten under them either."""
    if result.blind and not rules.blind:
        yield switched_off("blind", "blind", rules)
    if result.blind_pass and not rules.blind:
        yield switched_off("blind-pass", "blind", rules)
    if result.invited and not rules.invite:
        yield switched_off("invited", "invite", rules)
    if result.talon_refused and not rules.leave_talon:
        yield switched_off("talon-refused", "leave-talon", rules)
    if result.no_talon and not rules.allows_no_talon(result.contract):
        yield switched_off("no-talon", "over-misere", rules)
    if result.conceded and rules.concede == "off":
        yield switched_off("conceded", "concede", rules)


def forbidden(result: Result, rules: Rules) -> Iterator[RuleError]:
    """Facts that cannot happen at a table that plays by these rules."""
    yield from _unscorable(result, rules)
    if result.all_to_pool and rules.made_contract != "split":
        yield switched_off("all-to-pool", "made-contract", rules)
    if result.last_lap and not rules.halves:
        yield switched_off("last-lap", "halves", rules)
    if result.half_whister is not None and rules.both_pass != "nothing":
        message = msg(
            "these rules ({preset}) have no half-whist call: by the switch 'both-pass', two passes score as one",
            preset=rules.preset,
        )
        yield RuleError("switched-off", message, "half-whist")


def rewriting_faults(result: Result, rules: Rules) -> Iterator[RuleError]:
    """Why a deal that was legal under its own rules cannot be scored under these."""
    yield from _unscorable(result, rules)
    if dealer_whisted(result) and rules.dealer_whists == "off":
        message = msg("the dealer whisted here, which cannot be scored while the switch 'dealer-whists' is off")
        yield RuleError("switched-off", message, "whisters")
    if is_whisted(result.contract, rules) and result.whisters is None and not (result.unplayed or result.broken_off):
        message = msg(
            "this ten was checked, so nobody chose to whist; it cannot be scored with the switch 'ten' at whisted"
        )
        yield RuleError("cannot-score", message, "contract")

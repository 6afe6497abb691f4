"""When the defenders' hands are laid open, and who then plays them."""

from tallyhand.rules.cards import Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import dealer_whisted, is_whisted, lone_whister


def always_open(result: Result, rules: Rules) -> bool:
    if result.declarer is None:
        return False
    if dealer_whisted(result) or not is_whisted(result.contract, rules):
        return True
    return result.part is Part.FIRST_HALF and rules.first_half_open


def may_open(result: Result, rules: Rules) -> Seat | None:
    """Who chooses whether the defenders' hands are laid open, if anyone does."""
    return None if always_open(result, rules) else lone_whister(result)


def opened_after(result: Result, rules: Rules) -> int | None:
    """How many cards are played before the defenders' hands are laid open; None if they stay closed."""
    if not (result.open or always_open(result, rules)):
        return None
    leads_first = result.contract == MISERE or result.contract.level == 10
    return int(leads_first and result.declarer == result.seating.eldest)


def players_of_hands(result: Result, rules: Rules) -> list[Seat]:
    """Who chooses each seat's cards: in open play a lone whister plays both defending hands."""
    whister, seats = lone_whister(result), range(len(result.seating.names))
    if whister is None or opened_after(result, rules) is None:
        return list(seats)
    return [seat if seat == result.declarer else whister for seat in seats]


def open_fault(result: Result, rules: Rules) -> RuleError | None:
    if result.open is False and always_open(result, rules):
        why = "the dealer whists" if dealer_whisted(result) else "the switch 'first-half-open' is true"
        if not is_whisted(result.contract, rules):
            why = f"it is {result.contract}"
        return RuleError("illegal-open", f"this deal is played open: {why}", "open")
    if result.open and result.whisters is not None and len(result.whisters) != 1 and not always_open(result, rules):
        return RuleError("illegal-open", "only a lone whister may have the hands laid open", "open")
    return None

"""The defenders' choices: when they have one, and when the rules make it for them."""

from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.contracts import BIDS, LEVELS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules


class Forced(NamedTuple):
    whisters: tuple[Seat, ...]
    rule: str


def is_whisted(contract: Contract, rules: Rules) -> bool:
    """Nobody whists at misere, in an all-pass, or at a checked ten."""
    return contract.level in LEVELS and (contract.level < 10 or rules.ten == "whisted")


def may_half_whist(contract: Contract, rules: Rules) -> bool:
    return contract.level in (6, 7) and rules.both_pass == "nothing"


def forced_whist(result: Result, rules: Rules) -> Forced | None:
    """Who must whist at a whisted contract, if the defenders have no choice."""
    if result.declarer is None:
        return None
    both, contract = result.seating.defenders(result.declarer), result.contract
    if result.part is Part.FIRST_HALF:
        if rules.first_half_whist == "both":
            return Forced(both, "both defenders whist in the first half")
        return Forced(both[:1], "in the first half the first defender whists and the second passes")
    if rules.six_spades_whist and contract == SIX_SPADES:
        return Forced(both, "both defenders must whist at six spades")
    bid = result.bid
    if result.blind and bid and contract.highest() <= (bound := bid._replace(level=bid.level + 1)):
        return Forced(both, f"both defenders must whist against a blind winner, up to {min(bound, BIDS[-1])}")
    return None


def always_open(result: Result, rules: Rules) -> bool:
    if result.declarer is None:
        return False
    return not is_whisted(result.contract, rules) or (result.part is Part.FIRST_HALF and rules.first_half_open)


def opened_after(result: Result, rules: Rules) -> int | None:
    """How many cards are played before the defenders' hands are laid open; None if they stay closed."""
    if not (result.open or always_open(result, rules)):
        return None
    leads_first = result.contract == MISERE or result.contract.level == 10
    return int(leads_first and result.declarer == result.seating.eldest)


def writing_whisters(result: Result, rules: Rules) -> tuple[Seat, ...]:
    """Those who write as whisters: a half-whister too, also one who only scores as such."""
    if result.declarer is None or not is_whisted(result.contract, rules):
        return ()
    if result.half_whister is not None:
        return (result.half_whister,)
    if result.whisters == () and result.contract.level <= 7 and rules.both_pass == "half-whist":
        return result.seating.defenders(result.declarer)[1:]
    return result.whisters or ()

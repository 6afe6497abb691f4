"""Why a deal refuses a move. Where a record could hold the same move, this is what `check` says of it."""

from typing import TYPE_CHECKING, Any

from tallyhand.rules.cards import Card, cards_in
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.deck import NAMES, named
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.moves import Discard, Move, Word, notated
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.whisting import Whist

if TYPE_CHECKING:
    from tallyhand.rules.preference.deal import Deal

_FACTS: dict[object, dict[str, Any]] = {
    Word.LEAVE: {"talon_refused": True},
    Word.OPEN: {"open": True},
    Word.CLOSED: {"open": False},
    Word.INVITE: {"invited": True},
    Word.CONCEDE: {"conceded": True},
    Word.ALL_TO_POOL: {"all_to_pool": True},
}
_DUE = {
    "level": "name a level",
    "talon": "take or leave the talon",
    "discard": "discard two cards",
    "contract": "name the contract",
    "whist": "whist or pass",
    "open": "choose open or closed play",
    "play": "play a card",
}


def refusal(deal: "Deal", move: Move) -> RuleError:
    phase, name = deal.phase, deal.seating.names[deal.turn]
    if isinstance(move, Call):
        return _call_refusal(deal, move)
    if phase in ("blind", "auction"):
        return deal.auction.unfinished()
    if isinstance(move, Discard) and phase == "discard":
        return _discard_refusal(deal, move)
    if isinstance(move, Contract) and phase in ("level", "contract"):
        return _contract_refusal(deal, move)
    if fault := _as_a_fact(deal, _facts_of(deal, move)):
        return fault
    if phase == "finished":
        return _too_late(deal, move)
    is_early = isinstance(move, int) or (isinstance(move, Whist) and deal.play is None)
    return RuleError(
        "missing-key" if is_early else "contradiction",
        f"{name} is to {_DUE[phase]}, so '{notated(move)}' cannot come now",
    )


def unplayed_refusal() -> RuleError:
    return RuleError("contradiction", "nobody whisted, so the contract counts as made without play", "plays")


def trump_missing(contract: Contract) -> RuleError:
    message = f"with cards on record the contract needs its trump, as in {contract}H or {contract}NT"
    return RuleError("missing-key", message, "contract")


def _call_refusal(deal: "Deal", call: Call) -> RuleError:
    if deal.phase == "auction":
        name = deal.seating.names[deal.turn]
        return RuleError("blind-too-late", f"{name} cannot call '{call}': it is too late after looking at the cards")
    if deal.part is Part.FIRST_HALF:
        return RuleError("wrong-part", "the first half has no auction: the declarer is a fixed seat", "auction")
    return RuleError("auction-over", f"'{call}' is a call too many: the auction is over")


def _discard_refusal(deal: "Deal", discard: Discard) -> RuleError:
    if (size := discard.cards.bit_count()) != 2:
        return RuleError("card-count", f"expected two cards, found {size}", "discard")
    stray: Card = cards_in(discard.cards & ~deal.discardable)[0]
    if deal.talon:
        why = f"it is not among {named(deal.discardable)}"
    else:
        why = "it is still in a hand, as given after the exchange"
    return RuleError("card-not-held", f"the declarer cannot discard {NAMES[stray]}: {why}", "discard", stray)


def _contract_refusal(deal: "Deal", contract: Contract) -> RuleError:
    if deal.auction.calls and (fault := deal.auction.declaration_fault(contract)):
        return fault
    if fault := _as_a_fact(deal, {"declarer": deal.turn, "contract": contract}):
        return fault
    if deal.phase == "level":
        message = f"the level is named before the talon is shown, and the trump after it: say {contract.level}"
        return RuleError("wrong-part", message, "contract")
    if contract.strain is None:
        return trump_missing(contract)
    message = f"{contract} cannot follow: {deal.seating.names[deal.turn]} named {deal.result.contract} before the talon"
    return RuleError("contract-not-bid", message, "contract")


def _facts_of(deal: "Deal", move: Move) -> dict[str, Any]:
    """What a record would say, had the move been made."""
    if not isinstance(move, Whist):
        return _FACTS.get(move, {})
    if deal.play is None or deal.result.broken_off:
        return {}
    if deal.whists is None:
        return {"whisters": (deal.turn,)}
    seat, calls = deal.whists.turn, deal.whists.calls
    whisters = tuple(each for each, call in dict([*calls, (seat, move)]).items() if call is Whist.WHIST)
    if move is Whist.HALF:
        return {"whisters": whisters or None, "half_whister": seat}
    return {"whisters": whisters}


def _as_a_fact(deal: "Deal", facts: dict[str, Any]) -> RuleError | None:
    if not facts:
        return None
    found = faults(completed(deal.result._replace(**facts), deal.terms), deal.terms, unfinished=True)
    return found[-1] if found else None


def _too_late(deal: "Deal", move: Move) -> RuleError:
    if isinstance(move, int) and deal.result.unplayed:
        return unplayed_refusal()
    if isinstance(move, int) and deal.play and deal.play.finished:
        return RuleError("too-many-plays", f"{NAMES[move]} comes after the last trick")
    return RuleError("contradiction", f"'{notated(move)}' comes after the end of the deal")

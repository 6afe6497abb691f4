"""Why a deal refuses a move. Where a record could hold the same move, this is what `check` says of it."""

from typing import Any

from tallyhand.rules.cards import Card, cards_in
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import Call, call_too_many
from tallyhand.rules.preference.contracts import NO_TRUMPS, STRAINS, Contract
from tallyhand.rules.preference.deck import NAMES, named
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.moves import (
    Discard,
    Move,
    Word,
    notated,
)
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.state import DealState
from tallyhand.rules.preference.tricks import card_too_many
from tallyhand.rules.preference.whisting import Whist
from tallyhand.rules.wording import msg

_FACTS: dict[object, dict[str, Any]] = {
    Word.LEAVE: {"talon_refused": True},
    Word.OPEN: {"open": True},
    Word.CLOSED: {"open": False},
    Word.INVITE: {"invited": True},
    Word.CONCEDE: {"conceded": True},
    Word.ALL_TO_POOL: {"all_to_pool": True},
}


def refusal(deal: DealState, move: Move) -> RuleError:
    phase = deal.phase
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
    message = msg("{due}, so '{move}' cannot come now", due=_due(deal), move=notated(move))
    return RuleError("missing-key" if is_early else "contradiction", message)


def unplayed_refusal() -> RuleError:
    return RuleError("contradiction", msg("nobody whisted, so the contract counts as made without play"), "plays")


def trump_missing(contract: Contract) -> RuleError:
    hearts, no_trumps = Contract(contract.level, STRAINS.index("H")), Contract(contract.level, NO_TRUMPS)
    message = msg(
        "with cards on record the contract needs its trump, as in {one} or {other}", one=hearts, other=no_trumps
    )
    return RuleError("missing-key", message, "contract")


def _due(deal: DealState) -> str:
    name = deal.seating.names[deal.turn]
    return {
        "level": msg("{name} is to name a level", name=name),
        "talon": msg("{name} is to take or leave the talon", name=name),
        "discard": msg("{name} is to discard two cards", name=name),
        "contract": msg("{name} is to name the contract", name=name),
        "whist": msg("{name} is to whist or pass", name=name),
        "open": msg("{name} is to choose open or closed play", name=name),
        "play": msg("{name} is to play a card", name=name),
    }[deal.phase]


def _call_refusal(deal: DealState, call: Call) -> RuleError:
    if deal.phase == "auction":
        name = deal.seating.names[deal.turn]
        message = msg("{name} cannot call '{call}': it is too late after looking at the cards", name=name, call=call)
        return RuleError("blind-too-late", message)
    if deal.part is Part.FIRST_HALF:
        return RuleError("wrong-part", msg("the first half has no auction: the declarer is a fixed seat"), "auction")
    return call_too_many(call)


def _discard_refusal(deal: DealState, discard: Discard) -> RuleError:
    if (size := discard.cards.bit_count()) != 2:
        return RuleError("card-count", msg("expected two cards, found {size}", size=size), "discard")
    stray: Card = cards_in(discard.cards & ~deal.discardable)[0]
    if deal.talon:
        why = msg("it is not among {cards}", cards=named(deal.discardable))
    else:
        why = msg("it is still in a hand, as given after the exchange")
    message = msg("the declarer cannot discard {card}: {why}", card=NAMES[stray], why=why)
    return RuleError("card-not-held", message, "discard", stray)


def _contract_refusal(deal: DealState, contract: Contract) -> RuleError:
    if deal.auction.calls and (fault := deal.auction.declaration_fault(contract)):
        return fault
    if fault := _as_a_fact(deal, {"declarer": deal.turn, "contract": contract}):
        return fault
    if deal.phase == "level":
        message = msg(
            "the level is named before the talon is shown, and the trump after it: say {level}", level=contract.level
        )
        return RuleError("wrong-part", message, "contract")
    if contract.strain is None:
        return trump_missing(contract)
    message = msg(
        "{contract} cannot follow: {name} named {level} before the talon",
        contract=contract,
        name=deal.seating.names[deal.turn],
        level=deal.result.contract,
    )
    return RuleError("contract-not-bid", message, "contract")


def _facts_of(deal: DealState, move: Move) -> dict[str, Any]:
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


def _as_a_fact(deal: DealState, facts: dict[str, Any]) -> RuleError | None:
    if not facts:
        return None
    found = faults(completed(deal.result._replace(**facts), deal.terms), deal.terms, unfinished=True)
    return found[-1] if found else None


def _too_late(deal: DealState, move: Move) -> RuleError:
    if isinstance(move, int) and deal.result.unplayed:
        return unplayed_refusal()
    if isinstance(move, int) and deal.play and deal.play.finished:
        return card_too_many(move)
    return RuleError("contradiction", msg("'{move}' comes after the end of the deal", move=notated(move)))

"""What one player has seen happen in a deal of Preference. Nothing here is given more than a view."""

from collections.abc import Iterator

from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.deck import NAMES, TRICKS
from tallyhand.rules.preference.open_play import opened_after
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, forced_whist, is_whisted
from tallyhand.rules.wording import listed

_ANSWERS = {Whist.PASS: "passes", Whist.WHIST: "whists", Whist.HALF: "half-whists"}


def story_of(view: View) -> list[str]:
    return [*_opening(view), *_exchange(view), *_defence(view), *_tricks(view)]


def _opening(view: View) -> Iterator[str]:
    result, names, course = view.result, view.game.names, view.game.course
    if result.part is Part.HALF_TIME and not course.played[Part.HALF_TIME]:
        target = f"The target is {view.rules.target}" if view.rules.target else "There is no target"
        yield f"The first half is over. {target}."
    if result.part is Part.HALF_TIME and result.blind_pass:
        yield f"Passed blind: {listed(names[seat] for seat in result.blind_pass)}."
    if view.calls:
        yield "Auction: " + ", ".join(f"{names[seat]} {call}" for seat, call in view.calls) + "."
    if result.part is Part.FIRST_HALF and result.declarer is not None:
        yield f"{names[result.declarer]} pledges {first_half_item(result.contract)}."
    if view.contract_is_named and result.contract == ALL_PASS:
        yield "It is an all-pass: take as few tricks as you can."


def _exchange(view: View) -> Iterator[str]:
    result, names = view.result, view.game.names
    if result.declarer is None:
        return
    declarer = names[result.declarer]
    if view.talon:
        talon = f"The talon is {' '.join(NAMES[card] for card in view.talon)}"
        deed = "leaves" if result.talon_refused else "takes"
        yield f"{talon}." if view.phase == "talon" else f"{talon}, and {declarer} {deed} it."
    if result.invited:
        yield f"{declarer} invites {names[result.seating.dealer]}, who shares the deal."
    if result.all_to_pool:
        yield f"{declarer} will put all of a made contract in the pool."
    if view.contract_is_named:
        yield f"{declarer} {'concedes' if result.conceded else 'plays'} {result.contract}."


def _defence(view: View) -> Iterator[str]:
    result, names = view.result, view.game.names
    if result.declarer is None or not view.contract_is_named or result.conceded:
        return
    if view.whists:
        yield ", ".join(f"{names[seat]} {_ANSWERS[answer]}" for seat, answer in view.whists) + "."
    elif is_whisted(result.contract, view.rules) and (forced := forced_whist(result, view.rules)):
        yield f"{listed(names[seat] for seat in forced.whisters)} must whist: {forced.rule}."
    if view.phase in ("play", "finished") and not result.unplayed:
        opening = opened_after(result, view.rules)
        if opening is not None:
            yield f"The defenders' hands are laid open{' after the first card' if opening else ''}."
        elif len(result.whisters or ()) == 1:
            yield "The hands stay closed."


def _tricks(view: View) -> Iterator[str]:
    """With no hand known, the engine still says who takes each trick."""
    names, seating = view.game.names, view.result.seating
    play = CardPlay(seating, [0] * len(names), view.result.contract.trump, view.leads)
    for number in range(TRICKS):
        cards = [f"the talon {NAMES[card]}" for card in view.leads[number : number + 1]]
        for seat, card in view.plays[3 * number : 3 * number + 3]:
            play.lay(card)
            cards.append(f"{names[seat]} {NAMES[card]}")
        if cards:
            taker = f"; {names[play.winners[number]]} takes it" if len(play.winners) > number else ""
            yield f"Trick {number + 1}: {', '.join(cards)}{taker}."

"""From a view back to a deal. It is built from the view alone, so it cannot give away a hidden card."""

from random import Random

from tallyhand.play.preference.bots.layouts import Layouts
from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.auction import PASS
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.moves import UNKNOWN, Discard, Move, Won, Word
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.tricks import Ending
from tallyhand.rules.preference.view import View
from tallyhand.rules.wording import msg

_NOTED = "last_lap", "table_talk", "misdeals", "penalties"


def imagined(view: View, rng: Random) -> Deal:
    """The same moves, with the unseen cards wherever the play allows."""
    result, seating, declarer = view.result, view.result.seating, view.result.declarer
    if result.no_discard or result.revoke is not None:
        raise ValueError(msg("after a foul there is no telling where the cards may lie"))
    *held, aside = Layouts(view, rng).draw()
    hands, talon, discard = [0] * len(view.hands), list(view.talon), view.discard or aside
    for seat, hand in zip(seating.active, held, strict=True):
        hands[seat] = hand | set_of(card for player, card in view.plays if player == seat)
    if declarer is not None and view.talon_taken:
        hands[declarer] = (hands[declarer] | discard) & ~view.talon_taken
    elif declarer is None or result.no_talon:  # any other talon is not on record, and the hands are as after it
        talon += rng.sample(cards_in(aside), aside.bit_count())
    facts = {name: getattr(result, name) for name in _NOTED}
    noted = Result(seating, ALL_PASS, result.part, talon_tricks=None if talon else result.talon_tricks, **facts)

    def dealt(ending: Ending | None) -> Deal:
        deal = Deal(view.game, hands, talon, noted, ending)
        for _, call in view.calls:
            deal.push(call)
        while (move := _next_move(deal, view, discard)) is not None:
            deal.push(move)
        deal.push_cards([card for _, card in view.plays])
        return deal

    deal = dealt(Ending(view.plays[0][0] if view.plays else view.turn, {}) if view.gone else None)
    if deal.ending and deal.play:  # the tricks from before the ending are those that its plays do not account for
        before = {seat: view.taken[seat] - deal.play.taken[seat] for seat in seating.table}
        deal = dealt(deal.ending._replace(taken=before))
    if view.phase == "finished":
        deal.conclude(result)
    else:
        deal.announce_early(result.invited, result.all_to_pool)
    return deal


def _next_move(deal: Deal, view: View, discard: Cards) -> Move | None:
    """After the calls and before the first card; None once the deal has come as far as the view."""
    result, phase, is_there = view.result, deal.phase, (deal.phase, deal.turn) == (view.phase, view.turn)
    if phase == "contract" and result.invited != deal.result.invited:
        return Word.INVITE
    if phase == "contract" and result.all_to_pool != deal.result.all_to_pool:
        return Word.ALL_TO_POOL
    if phase == "whist" and deal.whists and view.whists[len(deal.whists.calls) :]:
        return view.whists[len(deal.whists.calls)][1]
    if is_there or phase in ("play", "finished"):
        return None
    if phase == "blind" and (view.phase, view.turn) == ("auction", deal.turn):
        return Word.LOOK
    is_conceded = result.conceded and deal.contracts[:1] == (result.contract,) and not (view.whists or view.plays)
    match phase:
        case "blind" | "auction" if deal.part is Part.HALF_TIME:
            return PASS._replace(blind=deal.turn in result.blind_pass)
        case "blind" | "auction":
            return Won(result.declarer, result.bid, result.blind, result.no_talon, result.blind_pass)
        case "level":
            return first_half_item(result.contract)
        case "talon":
            return Word.LEAVE if result.talon_refused else Word.TAKE
        case "discard" if discard:
            return Discard(discard)
        case "discard" | "contract" if is_conceded and Word.CONCEDE in deal.volunteered_moves():
            return Word.CONCEDE
        case "contract":
            return result.contract
        case "whist" if deal.whists and deal.whists.forced and (view.phase == "whist" or result.whisters):
            return deal.whists.legal[0]
        case "open":
            return Word.OPEN if result.open else Word.CLOSED
    return UNKNOWN

"""The keys of a recorded Preference deal as moves of the engine, and its refusals as problems at their words."""

from itertools import combinations

from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.plays import SeatedPlays, part_of
from tallyhand.records.preference.words import DECK, call_words
from tallyhand.rules.cards import Seat, cards_in, set_of
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.moves import NO_DISCARD, UNKNOWN, Discard, Foul, Move, Won, Word
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.talon import talon_tricks
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.whisting import dealer_may_whist

_UNSAID = {("blind", "auction"): Word.LOOK, ("talon", "discard"): Word.TAKE, ("open", "play"): Word.CLOSED}
"""The move from one phase to the next that only a later move would show."""


def follow_auction(form: DealForm, deal: Deal) -> None:
    for place, call in enumerate(form.auction or ()):
        try:
            _call(deal, call)
        except RuleError as error:
            node = form.at(error.fact) if error.fact else call_words(form.reader, form.at("auction"))[place]
            raise form.reader.error(node, error.code, error.message) from None


def follow_exchange(form: DealForm, deal: Deal, result: Result, contract: Contract | None) -> None:
    """Up to the naming of the contract, or as far as the record goes if that is None."""
    if deal.phase in ("blind", "auction"):
        _follow_unrecorded_auction(deal, result)
    elif deal.phase == "level":
        _insist(deal, first_half_item(result.contract))
    if result.talon_refused and deal.phase in ("talon", "discard"):
        _insist(deal, Word.LEAVE)
    elif result.takes_talon and (contract or form.discard):
        _follow_discard(form, deal, result)
    if deal.phase in ("talon", "discard"):
        deal.announce_early(result.invited, result.all_to_pool)
    elif deal.phase == "contract":
        if result.invited:
            _insist(deal, Word.INVITE)
        if result.all_to_pool:
            _insist(deal, Word.ALL_TO_POOL)
        if contract:
            _insist(deal, Word.CONCEDE if _concedes_at_once(form, deal, result) else contract)


def follow_whists(form: DealForm, deal: Deal, result: Result, declarer: Seat) -> None:
    """Answers that cannot be true are reported with the result, and the plays are judged all the same."""
    _follow_answers(form, deal)
    is_told = form.whisters is not None or form.half_whist is not None
    if deal.phase == "whist" and (is_told or form.plays or deal.ending):
        may_whist = {
            *deal.seating.defenders(declarer),
            *((deal.seating.dealer,) if dealer_may_whist(result, deal.rules) else ()),
        }
        can_be = (result.whisters is not None or is_told) and may_whist.issuperset(result.whisters or ())
        while can_be and deal.whists and (call := deal.whists.answer_behind(result)) in deal.whists.legal:
            deal.push(call)
        if deal.phase == "whist":
            deal.push(UNKNOWN)
    if deal.phase == "open" and (form.plays or deal.ending or form.open is not None):
        deal.push(Word.OPEN if form.open else Word.CLOSED)


def follow_to_the_end(form: DealForm, deal: Deal, result: Result | None, unfinished: bool) -> None:
    """`answers` and `phase` tell of moves that leave no other trace, and must agree with the rest of the deal."""
    if form.answers:
        _hold_against_answers(form, deal, result)
    if form.phase is None:
        return
    if not unfinished:
        raise form.error("phase", "contradiction", "only a last deal with 'hands' and no result has a 'phase'")
    if (unsaid := _UNSAID.get((deal.phase, form.phase))) is not None:
        deal.push(unsaid)
    if deal.phase != form.phase:
        message = f"the other keys leave this deal in the phase '{deal.phase}', not '{form.phase}'"
        raise form.error("phase", "contradiction", message)


def follow_plays(form: DealForm, deal: Deal) -> None:
    play, revoker = deal.play, form.revoke
    if play is None or not form.plays:
        return
    seats = form.plays.seats if isinstance(form.plays, SeatedPlays) else None
    try:
        if revoker is None and not seats:
            deal.push_cards(form.plays)
            return
        for card in form.plays:
            if seats and not deal.finished:
                _check_seat(form, deal, play, seats[len(play.plays)])
            if revoker is not None and play.turn == revoker and not deal.finished and play.is_revoke(card):
                deal.push(Foul(card))
            else:
                deal.push(card)
    except RuleError as error:
        word = part_of(form.reader, form.at("plays"), len(play.plays))
        raise form.reader.error(word, error.code, error.message, play=len(play.plays) + 1) from None
    if revoker is not None and deal.result.revoke is None:
        message = f"the plays show no revoke by {deal.seating.names[revoker]}, up to {NAMES[form.plays[-1]]}"
        raise form.error("revoke", "contradiction", message)


def _check_seat(form: DealForm, deal: Deal, play: CardPlay, seat: Seat | None) -> None:
    """In open play a log may name the hand that a card comes from, or the whister who plays it."""
    if seat not in (None, play.turn, deal.turn):
        names, place = deal.seating.names, len(play.plays)
        message = f"this play is given to {names[seat or 0]}, but it is {names[play.turn]}'s turn"
        raise form.reader.error(
            part_of(form.reader, form.at("plays"), place, "seat"), "contradiction", message, play=place + 1
        )


def stops_at_the_exchange(form: DealForm, result: Result) -> bool:
    """Whether the `contract` of an unfinished deal only binds the declarer, with the talon yet to come."""
    is_bound = result.contract == MISERE or (result.part is Part.FIRST_HALF and result.contract.strain is None)
    is_named = result.contract == MISERE and (form.discard or not result.takes_talon) and form.contract is not None
    is_named = is_named and form.phase != "contract"
    return is_bound and bool(form.talon) and not (is_named or form.plays or form.whisters)


def _call(deal: Deal, call: Call) -> None:
    if deal.phase == "blind" and not call.blind:
        deal.push(Word.LOOK)
    deal.push(call)


def _insist(deal: Deal, move: Move) -> None:
    """For a move whose fault is one of the deal's result, and is reported with that."""
    try:
        deal.push(move)
    except RuleError:
        deal.push(Foul(move))


def _follow_unrecorded_auction(deal: Deal, result: Result) -> None:
    """At half-time those who passed blind tell all of it."""
    if deal.auction.calls:
        return
    if deal.part is Part.HALF_TIME and deal.rules.blind and result.declarer is None:
        for seat in deal.seating.active:
            _call(deal, PASS._replace(blind=seat in result.blind_pass))
    else:
        deal.push(Won(result.declarer, result.bid, result.blind, result.no_talon, result.blind_pass))


def _follow_answers(form: DealForm, deal: Deal) -> None:
    for answer in form.answers or ():
        try:
            deal.push(answer)
        except RuleError as error:
            raise form.error("answers", error.code, error.message) from None


def _hold_against_answers(form: DealForm, deal: Deal, result: Result | None) -> None:
    if result is None or deal.whists is None or not deal.whists.calls:
        raise form.error("answers", "contradiction", "'answers' follow the cards and a contract that can be whisted")
    if deal.whists.legal and form.whisters is None and form.half_whist is None:
        return
    told, shown = ((set(each.whisters or ()), each.half_whister) for each in (result, deal.whists.result))
    if result.whisters is None and result.half_whister is None:
        message = "the defenders have all answered, so 'whisters' or 'half-whist' must say how it ended"
        raise form.error("answers", "missing-key", message)
    if deal.whists.legal or told != shown:
        raise form.error("answers", "contradiction", "these answers do not lead to the whisters that the deal names")


def _follow_discard(form: DealForm, deal: Deal, result: Result) -> None:
    if deal.phase == "talon":
        deal.push(Word.TAKE)
    if deal.phase != "discard":
        return
    if form.talon_tricks is not None and not form.talon:
        worths = map(talon_tricks, combinations(cards_in(deal.held(deal.turn)), 2))
        if form.talon_tricks not in worths:
            form.error("talon-tricks", "contradiction", f"no two of the declarer's cards are worth {form.talon_tricks}")
    discard = _discard_of(form, deal)
    if discard is UNKNOWN and _concedes_at_once(form, deal, result) and not (result.invited or result.all_to_pool):
        discard = Word.CONCEDE
    try:
        deal.push(discard)
    except RuleError as error:
        word, _ = DECK.word_of(form.reader, form.at("discard"), 1 << (error.card or 0))
        raise form.reader.error(word, error.code, error.message) from None


def _discard_of(form: DealForm, deal: Deal) -> Move:
    """It may follow from the plays, or from hands that are given as after the exchange."""
    if form.no_discard:
        return NO_DISCARD
    if deal.ending:
        return UNKNOWN
    if form.discard:
        return Discard(set_of(form.discard))
    unplayed = deal.discardable & ~set_of(form.plays or ()) if form.talon else deal.discardable
    return Discard(unplayed) if unplayed.bit_count() == 2 else UNKNOWN


def _concedes_at_once(form: DealForm, deal: Deal, result: Result) -> bool:
    """Rather than after naming a higher contract than was bid, or hearing the defenders."""
    return result.conceded and not form.plays and form.whisters is None and deal.contracts[:1] == (result.contract,)

"""From the keys of a recorded Preference deal to the engine: its hands, and then its moves.

What the engine refuses becomes a problem at the word that made the move.
"""

from collections.abc import Mapping
from functools import partial
from itertools import combinations
from typing import NoReturn

from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.words import DECK, SeatedPlays, call_words, part_of
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference import deck
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import HAND_SIZE, NAMES, TRICKS
from tallyhand.rules.preference.entries import leading_cards, talon_tricks
from tallyhand.rules.preference.moves import NO_DISCARD, UNKNOWN, Discard, Foul, Move, Won, Word
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.tricks import CardPlay, Ending, hands_shown_by
from tallyhand.rules.preference.whisting import dealer_may_whist
from tallyhand.rules.wording import msg, plural, short_by

_UNSAID = {("blind", "auction"): Word.LOOK, ("talon", "discard"): Word.TAKE, ("open", "play"): Word.CLOSED}
"""The move from one phase to the next that only a later move would show."""


def hand_size(form: DealForm) -> int:
    """Ten, unless three equal hands of fewer make the deal an ending."""
    sizes = [hand.bit_count() for hand in (form.hands or {}).values() if hand]
    return sizes[0] if len(sizes) == 3 and len(set(sizes)) == 1 and sizes[0] < HAND_SIZE else HAND_SIZE


def hands_given(form: DealForm, seating: Seating, unfinished: bool) -> list[Cards]:
    """Three hands and the talon, with no card twice. An `unfinished` deal may give only the hands that are known."""
    given, talon = form.hands or {}, set_of(form.talon or ())
    hands = [given.get(seat, 0) for seat in range(len(seating.names))]
    eldest, second, third = map(hands.__getitem__, seating.active)
    sizes = eldest.bit_count(), second.bit_count(), third.bit_count()
    size = hand_size(form) if unfinished else HAND_SIZE
    all_differ = (eldest | second | third | talon).bit_count() == sum(sizes) + talon.bit_count()
    are_whole = sizes == (size,) * 3 or (unfinished and set(sizes) == {0, HAND_SIZE})
    if not (are_whole and all_differ and sum(hands) == eldest + second + third):
        _refuse_hands(form, seating, size, unfinished)
    if talon and sizes.count(0) == 1:
        hands[seating.active[sizes.index(0)]] = deck.DECK ^ talon ^ sum(hands)
    return hands


def ending_given(form: DealForm, seating: Seating, rules: Rules, declarer: Seat | None) -> Ending:
    """An ending starts after the exchange, and after the tricks that the talon leads."""
    size, names = hand_size(form), seating.names
    for name in ("talon", "discard"):
        if name in form.nodes:
            message = msg("with hands of {size} the deal is an ending, which has no '{key}'", size=size, key=name)
            raise form.error(name, "contradiction", message)
    if form.leader is None:
        message = msg("with hands of {size} the deal is an ending, which needs 'leader', who is to lead", size=size)
        raise form.error("hands", "missing-key", message)
    if form.tricks is None:
        message = msg(
            "with hands of {size} the deal is an ending, which needs 'tricks', those already taken", size=size
        )
        raise form.error("hands", "missing-key", message)
    if form.leader not in seating.active:
        raise form.error("leader", "resting-dealer", msg("{name} deals and holds no cards", name=names[form.leader]))
    if declarer is None and rules.all_pass_talon and size == HAND_SIZE - 1:
        raise form.error("hands", "card-count", msg("the ending of an all-pass starts after the talon's two tricks"))
    taken, played = dict(tricks_as_written(form, declarer, form.contract or ALL_PASS) or {}), TRICKS - size
    total, missing = sum(taken.values()), [seat for seat in seating.active if seat not in taken]
    if total > played or (total < played and not missing):
        message = msg(
            "the tricks add up to {total}, but hands of {size} leave {played}", total=total, size=size, played=played
        )
        raise form.error("tricks", "trick-count", message)
    if len(missing) == 1:
        taken[missing[0]] = played - total
    if declarer is not None and declarer not in taken and total < played:
        message = msg("'tricks' must give those that {name} has taken", name=names[declarer])
        raise form.error("tricks", "missing-key", message)
    if declarer is not None and seating.resting is not None and taken.get(seating.resting):
        message = msg("{name} deals and cannot take a trick", name=names[seating.resting])
        raise form.error("tricks", "resting-dealer", message)
    after_the_talon = declarer is None and rules.all_pass_talon and played == 2
    if taken.get(form.leader, played - total) == 0 and not after_the_talon:
        message = msg("{name} has taken no trick, so cannot be on lead", name=names[form.leader])
        raise form.error("leader", "contradiction", message)
    if form.whisters == () or form.half_whist is not None:
        key = "whisters" if form.half_whist is None else "half-whist"
        message = msg("nobody whisted in full, so no card was played and there is no ending")
        raise form.error(key, "contradiction", message)
    return Ending(form.leader, taken)


def tricks_as_written(form: DealForm, declarer: Seat | None, contract: Contract) -> Mapping[Seat, int] | None:
    if contract == ALL_PASS and (isinstance(form.tricks, int) or form.down is not None):
        key = "tricks" if form.down is None else "down"
        raise form.error(key, "bad-value", msg("an all-pass has no declarer, so 'tricks' gives each player's"))
    if declarer is None:
        return None if isinstance(form.tricks, int) else form.tricks
    tricks = {declarer: form.tricks} if isinstance(form.tricks, int) else form.tricks
    if form.down is None:
        return tricks
    if declarer in (tricks or {}) or form.down > (TRICKS if contract == MISERE else contract.level):
        if not tricks or declarer not in tricks or contract.undertricks(tricks[declarer]) != form.down:
            message = msg(
                "with these tricks {contract} is not {down} down", contract=contract, down=short_by(form.down)
            )
            raise form.error("down", "contradiction", message)
        return tricks
    return {declarer: form.down if contract == MISERE else contract.level - form.down, **(tricks or {})}


def _refuse_hands(form: DealForm, seating: Seating, due: int, unfinished: bool) -> NoReturn:
    reader, hands = form.reader, form.hands or {}
    find = partial(node_of, reader, form.at("hands"))
    if seating.resting is not None and hands.get(seating.resting):
        message = msg("{name} deals and rests, so holds no cards", name=seating.names[seating.resting])
        raise reader.error(find(seating.resting), "resting-dealer", message)
    for seat in seating.active:
        if (size := hands.get(seat, 0).bit_count()) != due and (size or not unfinished or not any(hands.values())):
            name = seating.names[seat]
            message = plural(
                "{name} has {n} card, but a hand is 10", "{name} has {n} cards, but a hand is 10", size, name=name
            )
            reader.error(find(seat), "card-count", message)
    holdings = [
        (msg("{name}'s hand", name=seating.names[seat]), hand, partial(find, seat)) for seat, hand in hands.items()
    ]
    DECK.dealt_once(reader, [*holdings, (msg("the talon"), set_of(form.talon or ()), partial(form.at, "talon"))])
    raise ReportedError


def hands_from_plays(form: DealForm, result: Result, rules: Rules) -> list[Cards]:
    if len(form.plays or ()) < 3 * TRICKS:
        raise form.error("hands", "missing-key", msg("plays that stop early need the 'hands'"))
    for place, card in enumerate(cards := form.plays or []):
        if card in cards[:place]:
            raise _refused_play(form, place, "repeated-card", msg("{card} is given twice", card=NAMES[card]))
    cards = cards[: 3 * TRICKS]
    leads = leading_cards(form.talon or (), result.declarer, rules)
    hands, talon = hands_shown_by(cards, result.seating, result.contract.trump, leads), set_of(form.talon or ())
    if talon and result.declarer is not None and result.takes_talon:
        hands[result.declarer] = (hands[result.declarer] | deck.DECK ^ sum(hands)) & ~talon
    if strays := talon & sum(hands):
        place = next(place for place, card in enumerate(cards) if strays >> card & 1)
        message = msg("{card} lay in the talon, so this player cannot hold it", card=NAMES[cards[place]])
        raise _refused_play(form, place, "card-not-held", message)
    return hands


def _refused_play(form: DealForm, place: int, code: str, message: str, part: str = "card") -> ReportedError:
    return form.reader.error(part_of(form.reader, form.at("plays"), place, part), code, message, play=place + 1)


def follow_auction(form: DealForm, deal: Deal) -> None:
    try:
        for call in form.auction or ():
            _call(deal, call)
    except RuleError as error:
        node = (
            form.at(error.fact) if error.fact else call_words(form.reader, form.at("auction"))[len(deal.auction.calls)]
        )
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
    try:
        for answer in form.answers or ():
            deal.push(answer)
    except RuleError as error:
        raise form.error("answers", error.code, error.message) from None
    is_told = form.whisters is not None or form.half_whist is not None
    if deal.phase == "whist" and (is_told or form.plays or deal.ending):
        may_whist = set(deal.seating.defenders(declarer))
        if dealer_may_whist(result, deal.rules):
            may_whist.add(deal.seating.dealer)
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
        raise form.error("phase", "contradiction", msg("only a last deal with 'hands' and no result has a 'phase'"))
    if (unsaid := _UNSAID.get((deal.phase, form.phase))) is not None:
        deal.push(unsaid)
    if deal.phase != form.phase:
        message = msg(
            "the other keys leave this deal in the phase '{phase}', not '{given}'", phase=deal.phase, given=form.phase
        )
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
        raise _refused_play(form, len(play.plays), error.code, error.message) from None
    if revoker is not None and deal.result.revoke is None:
        message = msg(
            "the plays show no revoke by {name}, up to {card}",
            name=deal.seating.names[revoker],
            card=NAMES[form.plays[-1]],
        )
        raise form.error("revoke", "contradiction", message)


def _check_seat(form: DealForm, deal: Deal, play: CardPlay, seat: Seat | None) -> None:
    """In open play a log may name the hand that a card comes from, or the whister who plays it."""
    if seat not in (None, play.turn, deal.turn):
        names = deal.seating.names
        message = msg(
            "this play is given to {name}, but it is {due}'s turn", name=names[seat or 0], due=names[play.turn]
        )
        raise _refused_play(form, len(play.plays), "contradiction", message, "seat")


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


def _hold_against_answers(form: DealForm, deal: Deal, result: Result | None) -> None:
    if result is None or deal.whists is None or not deal.whists.calls:
        message = msg("'answers' follow the cards and a contract that can be whisted")
        raise form.error("answers", "contradiction", message)
    if deal.whists.legal and form.whisters is None and form.half_whist is None:
        return
    told, shown = ((set(each.whisters or ()), each.half_whister) for each in (result, deal.whists.result))
    if result.whisters is None and result.half_whister is None:
        message = msg("the defenders have all answered, so 'whisters' or 'half-whist' must say how it ended")
        raise form.error("answers", "missing-key", message)
    if deal.whists.legal or told != shown:
        message = msg("these answers do not lead to the whisters that the deal names")
        raise form.error("answers", "contradiction", message)


def _follow_discard(form: DealForm, deal: Deal, result: Result) -> None:
    if deal.phase == "talon":
        deal.push(Word.TAKE)
    if deal.phase != "discard":
        return
    if form.talon_tricks is not None and not form.talon:
        worths = map(talon_tricks, combinations(cards_in(deal.held(deal.turn)), 2))
        if form.talon_tricks not in worths:
            message = msg("no two of the declarer's cards are worth {tricks}", tricks=form.talon_tricks)
            form.error("talon-tricks", "contradiction", message)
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

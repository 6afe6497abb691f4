"""Judges one Preference deal: its hands, its auction, its plays and its result."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import NoReturn

from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.records.preference.words import DECK, SeatedPlays, call_words, part_of
from tallyhand.records.values.players import mention_of, node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference import deck
from tallyhand.rules.preference.auction import PASS, Auction, Call
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE, Contract
from tallyhand.rules.preference.course import Course, first_half_item
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import HAND_SIZE, NAMES, TRICKS
from tallyhand.rules.preference.entries import leading_cards, talon_tricks, tricks_forfeited
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults, for_both_hands, talon_faults
from tallyhand.rules.preference.moves import NO_DISCARD, UNKNOWN, Discard, Foul, Move, Won, Word
from tallyhand.rules.preference.refusals import trump_missing, unplayed_refusal
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.tricks import CardPlay, Ending, hands_shown_by
from tallyhand.rules.preference.whisting import dealer_may_whist
from tallyhand.rules.wording import listed

# MERGED The keys of a Preference deal as a result, and the keys that do not fit it.

NOTED = frozenset({"last-lap", "table-talk", "misdeals", "penalties", "talon-tricks"})
"""The keys that bear on the score, and that no move makes."""
_TOLD_BY_THE_AUCTION = frozenset({"declarer", "blind", "no-talon", "blind-pass"})


def noted(form: DealForm, course: Course) -> Result | None:
    if NOTED.isdisjoint(form.nodes):
        return None
    return Result(
        course.seating,
        ALL_PASS,
        course.part,
        talon_tricks=None if form.talon else form.talon_tricks,
        last_lap=bool(form.last_lap),
        table_talk=form.table_talk or (),
        misdeals=form.misdeals or 0,
        penalties=form.penalties,
    )


def won_as_written(form: DealForm) -> Won:
    return Won(form.declarer, None, bool(form.blind), bool(form.no_talon), form.blind_pass or ())


def won_by(auction: Auction) -> Won:
    won = auction.standing
    return Won(auction.leader, won.bid, won.blind, won.no_talon, tuple(sorted(auction.blind_passers)))


def tricks_as_written(form: DealForm, declarer: Seat | None, contract: Contract) -> Mapping[Seat, int] | None:
    if contract == ALL_PASS and (isinstance(form.tricks, int) or form.down is not None):
        key = "tricks" if form.down is None else "down"
        raise form.error(key, "bad-value", "an all-pass has no declarer, so 'tricks' gives each player's")
    if declarer is None:
        return None if isinstance(form.tricks, int) else form.tricks
    tricks = {declarer: form.tricks} if isinstance(form.tricks, int) else form.tricks
    if form.down is None:
        return tricks
    if declarer in (tricks or {}) or form.down > (TRICKS if contract == MISERE else contract.level):
        if not tricks or declarer not in tricks or contract.undertricks(tricks[declarer]) != form.down:
            raise form.error("down", "contradiction", f"with these tricks {contract} is not {form.down} down")
        return tricks
    return {declarer: form.down if contract == MISERE else contract.level - form.down, **(tricks or {})}


def result_as_written(form: DealForm, deal: Deal, won: Won, contract: Contract) -> Result:
    whisters = form.whisters
    if isinstance(whisters, str):
        whisters = (
            deal.seating.defenders(won.declarer)
            if won.declarer is not None and won.declarer in deal.seating.active
            else deal.seating.active[:2]
        )
    return Result(
        deal.seating,
        contract,
        deal.part,
        won.declarer,
        bid=won.bid,
        whisters=whisters,
        half_whister=form.half_whist,
        tricks=None if deal.ending else tricks_as_written(form, won.declarer, contract),
        talon_tricks=talon_tricks(form.talon) if form.talon else form.talon_tricks,
        open=form.open,
        blind=won.blind,
        blind_pass=won.blind_pass,
        no_talon=won.no_talon,
        talon_refused=bool(form.talon_refused),
        invited=bool(form.invited),
        all_to_pool=bool(form.all_to_pool),
        conceded=bool(form.conceded),
        no_discard=bool(form.no_discard),
        last_lap=deal.noted.last_lap,
        revoke=form.revoke,
        table_talk=deal.noted.table_talk,
        misdeals=deal.noted.misdeals,
        penalties=deal.noted.penalties,
    )


def auction_faults(form: DealForm, auction: Auction) -> Iterator[RuleError]:
    """Keys that say otherwise than a finished auction."""
    if _TOLD_BY_THE_AUCTION.isdisjoint(form.nodes):
        return
    won = won_by(auction)
    given = {
        "declarer": (form.declarer, won.declarer),
        "blind": (form.blind, won.blind),
        "no-talon": (form.no_talon, won.no_talon),
    }
    for name, (said, shown) in given.items():
        if said is not None and said != shown:
            yield RuleError("contradiction", f"'{name}' does not agree with the auction: {auction.outcome}", name)
    if form.blind_pass is not None and tuple(sorted(form.blind_pass)) != won.blind_pass:
        passers = listed(auction.seating.names[seat] for seat in won.blind_pass)
        message = f"'blind-pass' does not agree with the auction: {passers} passed blind"
        yield RuleError("contradiction", message, "blind-pass")


def card_faults(form: DealForm, result: Result, rules: Rules) -> Iterator[RuleError]:
    """Cards on record that the rest of the deal rules out."""
    if form.talon_tricks is not None and form.talon_tricks != result.talon_tricks:
        message = f"the talon's cards are worth {result.talon_tricks}, not {form.talon_tricks}"
        yield RuleError("contradiction", message, "talon-tricks")
    if form.talon and not form.plays:
        yield from talon_faults(result, form.talon, rules)
    if form.discard and (form.no_discard or not result.takes_talon):
        why = "'no-discard' says that there was none" if form.no_discard else "nobody took the talon"
        yield RuleError("contradiction", f"there is a discard, but {why}", "discard")
    if form.down is not None and result.broken_off and form.down != (cost := tricks_forfeited(result, rules)):
        yield RuleError("contradiction", f"this deal was given up, which is {cost} down and not {form.down}", "down")
    if result.conceded and len(form.plays or ()) >= 3 * TRICKS:
        yield RuleError("contradiction", "all ten tricks were played, so the contract was not conceded", "conceded")
    if form.plays and result.unplayed:
        yield unplayed_refusal()


# MERGED The hands of a recorded Preference deal: as they are given, or as the plays show them.


def hand_size(form: DealForm) -> int:
    """Ten, unless three equal hands of fewer make the deal an ending."""
    sizes = [hand.bit_count() for hand in (form.hands or {}).values() if hand]
    return sizes[0] if len(sizes) == 3 and len(set(sizes)) == 1 and sizes[0] < HAND_SIZE else HAND_SIZE


def hands_given(form: DealForm, seating: Seating, unfinished: bool) -> list[Cards]:
    """Three hands and the talon, with no card twice. An `unfinished` deal may give only the hands that are known."""
    hands, talon = [0] * len(seating.names), set_of(form.talon or ())
    for seat, hand in (form.hands or {}).items():
        hands[seat] = hand
    eldest, second, third = (hands[seat] for seat in seating.active)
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
            raise form.error(
                name, "contradiction", f"with hands of {size} the deal is an ending, which has no '{name}'"
            )
    if form.leader is None or form.tricks is None:
        needs = "'leader', who is to lead" if form.leader is None else "'tricks', those already taken"
        raise form.error("hands", "missing-key", f"with hands of {size} the deal is an ending, which needs {needs}")
    if form.leader not in seating.active:
        raise form.error("leader", "resting-dealer", f"{names[form.leader]} deals and holds no cards")
    if declarer is None and rules.all_pass_talon and size == HAND_SIZE - 1:
        raise form.error("hands", "card-count", "the ending of an all-pass starts after the talon's two tricks")
    taken, played = dict(tricks_as_written(form, declarer, form.contract or ALL_PASS) or {}), TRICKS - size
    total, missing = sum(taken.values()), [seat for seat in seating.active if seat not in taken]
    if total > played or (total < played and not missing):
        raise form.error("tricks", "trick-count", f"the tricks add up to {total}, but hands of {size} leave {played}")
    if len(missing) == 1:
        taken[missing[0]] = played - total
    if declarer is not None and declarer not in taken and total < played:
        raise form.error("tricks", "missing-key", f"'tricks' must give those that {names[declarer]} has taken")
    if declarer is not None and seating.resting is not None and taken.get(seating.resting):
        raise form.error("tricks", "resting-dealer", f"{names[seating.resting]} deals and cannot take a trick")
    after_the_talon = declarer is None and rules.all_pass_talon and played == 2
    if taken.get(form.leader, played - total) == 0 and not after_the_talon:
        raise form.error("leader", "contradiction", f"{names[form.leader]} has taken no trick, so cannot be on lead")
    if form.whisters == () or form.half_whist is not None:
        key = "whisters" if form.half_whist is None else "half-whist"
        raise form.error(key, "contradiction", "nobody whisted in full, so no card was played and there is no ending")
    return Ending(form.leader, taken)


def _refuse_hands(form: DealForm, seating: Seating, due: int, unfinished: bool) -> NoReturn:
    reader, hands = form.reader, form.hands or {}
    find = partial(node_of, reader, form.at("hands"))
    if seating.resting is not None and hands.get(seating.resting):
        message = f"{seating.names[seating.resting]} deals and rests, so holds no cards"
        raise reader.error(find(seating.resting), "resting-dealer", message)
    for seat in seating.active:
        if (size := hands.get(seat, 0).bit_count()) != due and (size or not unfinished or not any(hands.values())):
            reader.error(find(seat), "card-count", f"{seating.names[seat]} has {size} cards, but a hand is {HAND_SIZE}")
    holdings = [(f"{seating.names[seat]}'s hand", hand, partial(find, seat)) for seat, hand in hands.items()]
    DECK.dealt_once(reader, [*holdings, ("the talon", set_of(form.talon or ()), partial(form.at, "talon"))])
    raise ReportedError


def hands_from_plays(form: DealForm, result: Result, rules: Rules) -> list[Cards]:
    if len(form.plays or ()) < 3 * TRICKS:
        raise form.error("hands", "missing-key", "plays that stop early need the 'hands'")
    for place, card in enumerate(cards := form.plays or []):
        if card in cards[:place]:
            raise _refused_play(form, place, "repeated-card", f"{deck.NAMES[card]} is given twice")
    cards = cards[: 3 * TRICKS]
    leads = leading_cards(form.talon or (), result.declarer, rules)
    hands, talon = hands_shown_by(cards, result.seating, result.contract.trump, leads), set_of(form.talon or ())
    if talon and result.declarer is not None and result.takes_talon:
        hands[result.declarer] = (hands[result.declarer] | deck.DECK ^ sum(hands)) & ~talon
    if strays := talon & sum(hands):
        place = next(place for place, card in enumerate(cards) if strays >> card & 1)
        message = f"{deck.NAMES[cards[place]]} lay in the talon, so this player cannot hold it"
        raise _refused_play(form, place, "card-not-held", message)
    return hands


def _refused_play(form: DealForm, place: int, code: str, message: str) -> ReportedError:
    return form.reader.error(part_of(form.reader, form.at("plays"), place), code, message, play=place + 1)


# MERGED The keys of a recorded Preference deal as moves of the engine, and its refusals as problems at their words.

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


_BEAR_ON_THE_PLAY = {"hands", "talon", "discard", "plays", "no-talon", "talon-refused", "no-discard", "revoke"}


class DealJudge:
    """It fills in `deal` as far as the record is legal, and reports each error that does not follow from another."""

    def __init__(self, form: DealForm, number: int, game: Game, is_last: bool) -> None:
        self.form, self.reader, self.errors_before = form, form.reader, form.reader.errors
        self.unreadable = form.unreadable - {"expect"}
        may_be_unfinished = is_last and _has_no_result(form)
        self.unfinished = may_be_unfinished and not self.unreadable
        self.auction_failed = "auction" in self.unreadable
        hands: list[Cards] = []
        if form.hands is not None:
            with suppress(ReportedError):
                hands = hands_given(
                    form, game.course.seating, may_be_unfinished and (self.unfinished or _lacks_hands(form))
                )
        self.deal = ScoredDeal(number, Deal(game, hands, form.talon or (), noted(form, game.course)), form)

    def judge(self) -> None:
        """Raises ReportedError if the deal has an error."""
        form, deal = self.form, self.deal
        won = self._follow_auction()
        if self.unfinished and any(deal.engine.hands):
            self._find_ending(won)
        if form.leader not in (None, deal.seating.eldest) and hand_size(form) == HAND_SIZE:
            eldest = self.reader.names[deal.seating.eldest]
            form.error(
                "leader", "contradiction", f"{eldest} is eldest and leads to the first trick; 'leader' is for an ending"
            )
        if (contract := self._contract(won)) is not None:
            self._judge_result(won, contract)
        elif self.unfinished and not form.plays and not (form.discard and deal.engine.phase == "level"):
            self._judge_opening(won)
        else:
            raise self._no_contract()
        if self.unreadable or self.reader.errors > self.errors_before:
            raise ReportedError
        follow_to_the_end(form, deal.engine, deal.result, self.unfinished)
        if self.unfinished:
            self.reader.warn(form.node, "unfinished-deal", "this deal has no result yet, so it writes nothing")
        elif deal.result:
            deal.engine.conclude(deal.result)
        if won.declarer is not None and won.declarer in (form.table_talk or ()):
            name = self.reader.names[won.declarer]
            message = f"{name} declares, and has no partner to advise; the point is written as given"
            self.reader.warn(mention_of(self.reader, form.at("table-talk"), won.declarer), "declarer-talks", message)

    def refuse(self, found: Iterable[RuleError]) -> None:
        """Report the faults, each at its word, and give up if there are any."""
        errors = [self._report(fault) for fault in found]
        if errors:
            raise errors[0]

    def _report(self, fault: RuleError) -> ReportedError:
        form, node = self.form, self.form.nodes.get(fault.fact)
        if (
            fault.fact == "tricks"
            and form.down is not None
            and (node is None or (isinstance(form.tricks, dict) and fault.seat not in form.tricks))
        ):
            return form.error("tricks" if node else "down", fault.code, fault.message)
        if fault.code == "missing-key" and self.auction_failed:
            return ReportedError()
        if node is None or fault.seat is None:
            supplied = node is None and form.auction is not None and fault.code != "missing-key"
            return form.error("auction" if supplied else fault.fact, fault.code, fault.message)
        find = node_of if fault.fact == "tricks" else mention_of
        return self.reader.error(find(self.reader, node, fault.seat), fault.code, fault.message)

    def _no_contract(self) -> ReportedError:
        message = f"a deal needs its 'contract': {self.form.keys['contract'].meaning}"
        return self._report(RuleError("missing-key", message, "contract"))

    def _follow_auction(self) -> Won:
        """Who declares, and how they won. After an error in the auction that is not known."""
        form, engine = self.form, self.deal.engine
        won, auction = won_as_written(form), engine.auction
        try:
            if form.auction is not None:
                follow_auction(form, engine)
                if auction.finished:
                    won = won_by(auction)
                    self._hold_against_auction(won)
                elif not self.unfinished or form.contract is not None or form.declarer is not None:
                    self.refuse([auction.unfinished()])
        except ReportedError:
            self.auction_failed = True
        if self.auction_failed:
            won = won._replace(declarer=None)
        if won.declarer is None and engine.part is Part.FIRST_HALF:
            return won._replace(declarer=engine.terms.first_half_declarer)
        return won

    def _hold_against_auction(self, won: Won) -> None:
        contract, auction = self.form.contract, self.deal.engine.auction
        found = list(auction_faults(self.form, auction))
        if contract is not None and (fault := auction.declaration_fault(contract)):
            if (contract == ALL_PASS) != (won.bid is None):
                found.append(fault)
            else:  # the rest of the deal can still be judged
                self._report(fault)
        self.refuse(found)

    def _find_ending(self, won: Won) -> None:
        form, engine = self.form, self.deal.engine
        if hand_size(form) < HAND_SIZE:
            if self._contract(won) is None:
                raise self._no_contract()
            if won.declarer is None and self._contract(won) != ALL_PASS:
                self.refuse(faults(Result(engine.seating, self._contract(won) or ALL_PASS), engine.terms))
            engine.ending = ending_given(form, engine.seating, engine.rules, won.declarer)
            self.deal.engine = engine.with_cards(engine.hands, ())

    def _contract(self, won: Won) -> Contract | None:
        engine = self.deal.engine
        if self.form.contract is not None:
            return self.form.contract
        if engine.auction.finished and won.bid in (None, MISERE):
            return won.bid or ALL_PASS
        return ALL_PASS if engine.part is Part.HALF_TIME else None

    def _judge_opening(self, won: Won) -> None:
        """A deal that stops before its contract must be able to go on with some contract."""
        form, engine = self.form, self.deal.engine
        if won.declarer is None:
            if form.discard:
                raise self._no_contract()
            return
        some_contract = next(iter(engine.terms.owed), BIDS[-1]) if engine.part is Part.FIRST_HALF else BIDS[-1]
        result = result_as_written(form, engine, won, some_contract)._replace(whisters=None, open=None)
        self.refuse(card_faults(form, result, engine.rules))
        self.refuse(faults(result := completed(result, engine.terms), engine.terms, unfinished=True))
        if any(engine.hands) and engine.part is not Part.FIRST_HALF:
            follow_exchange(form, engine, result, None)

    def _judge_result(self, won: Won, contract: Contract) -> None:
        form, terms = self.form, self.deal.engine.terms
        result = completed(result_as_written(form, self.deal.engine, won, contract), terms)
        found = list(card_faults(form, result, terms.rules))
        has_cards = form.hands is not None or bool(form.plays)
        played = has_cards and all(fault.fact not in ("discard", "plays") for fault in found) and self._play(result)
        tricks_known = not self.unfinished and (played or not form.plays)
        if (
            not (played and _are_own_tricks(result, self.deal.engine))
            and (both := for_both_hands(result)) is not result.tricks
        ):
            result = result._replace(tricks=both)
        if played and _can_be_claimed(result, self.deal.engine):
            try:
                if (tricks := self.deal.engine.claim(result.tricks or {}) or None) != result.tricks:
                    result = result._replace(tricks=tricks)
            except RuleError as fault:
                found.append(fault)
                tricks_known = False
        self.deal.result = result
        self.refuse(found + faults(result, terms, unfinished=not tricks_known))
        if has_cards and not played:
            raise ReportedError

    def _play(self, result: Result) -> bool:
        """False if the cards have an error, or cannot be played because something that they rest on has one."""
        form, engine = self.form, self.deal.engine
        if (form.hands is not None and not any(engine.hands)) or self.unreadable & _BEAR_ON_THE_PLAY:
            return False
        if (result.declarer in engine.seating.active) == (result.contract == ALL_PASS):
            return False
        if engine.declarer != result.declarer and (engine.auction.calls or engine.part is Part.FIRST_HALF):
            return False
        try:
            self._follow_cards(result)
        except ReportedError:
            return False
        return True

    def _follow_cards(self, result: Result) -> None:
        form, engine, contract = self.form, self.deal.engine, result.contract
        if self.unfinished and stops_at_the_exchange(form, result):
            follow_exchange(form, engine, result, None)
            return
        is_calling = engine.part is Part.HALF_TIME and engine.phase in ("blind", "auction")
        if is_calling and self.unfinished and self.form.nodes.keys().isdisjoint(("contract", "plays", "blind-pass")):
            return
        if contract == ALL_PASS and engine.rules.all_pass_talon and form.talon is None and form.plays:
            message = "the plays of an all-pass need its 'talon', which leads two tricks"
            self.refuse([RuleError("missing-key", message, "talon")])
        if contract.strain is None:
            self.refuse([trump_missing(contract)])
        if form.hands is None:
            engine = self.deal.engine = engine.with_cards(hands_from_plays(form, result, engine.rules), engine.talon)
        follow_exchange(form, engine, result, contract)
        if result.declarer is not None:
            follow_whists(form, engine, result, result.declarer)
        follow_plays(form, engine)


def _has_no_result(form: DealForm) -> bool:
    ended = form.conceded or form.no_discard or form.revoke is not None
    unplayed = form.whisters == () or form.half_whist is not None
    told = form.tricks is not None or form.down is not None or len(form.plays or ()) >= 3 * TRICKS
    return form.hands is not None and not ended and (not (unplayed or told) or _is_an_ending(form))


def _lacks_hands(form: DealForm) -> bool:
    """Rather than cards of them. Beside a key that cannot be read, that is no second error."""
    return sum(map(bool, (form.hands or {}).values())) < 3


def _is_an_ending(form: DealForm) -> bool:
    """Short hands beside all ten tricks are a slip in a whole deal."""
    if (size := hand_size(form)) == HAND_SIZE:
        return False
    taken = sum(form.tricks.values()) if isinstance(form.tricks, dict) else form.tricks
    return form.leader is not None or (taken is not None and taken + size <= TRICKS)


def _are_own_tricks(result: Result, deal: Deal) -> bool:
    """A lone whister's tricks count for both hands, unless the plays show them to be the whister's own."""
    play, tricks = deal.play, result.tricks or {}
    left = TRICKS - len(play.winners) if play else 0
    return bool(play and play.plays and all(given == play.taken[seat] + left for seat, given in tricks.items()))


def _can_be_claimed(result: Result, deal: Deal) -> bool:
    """Tricks that do not add up have their own error, and those of a deal that broke off are not its result."""
    if deal.play is None or deal.ending or result.unplayed or (result.broken_off and not deal.play.finished):
        return False
    return sum((result.tricks or {}).values()) <= TRICKS

"""Judges one Preference deal: what its keys say, how far the engine can follow them, and whether the two agree."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from tallyhand.records.preference.following import (
    ending_given,
    follow_auction,
    follow_exchange,
    follow_plays,
    follow_to_the_end,
    follow_whists,
    hand_size,
    hands_from_plays,
    hands_given,
    tricks_as_written,
)
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.records.values.players import mention_of, node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import Auction
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE, Contract
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.entries import talon_tricks, tricks_forfeited
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults, for_both_hands, talon_faults
from tallyhand.rules.preference.moves import Won
from tallyhand.rules.preference.refusals import trump_missing, unplayed_refusal
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import listed, msg, short_by

NOTED = frozenset({"last-lap", "table-talk", "misdeals", "penalties", "talon-tricks"})
"""The keys that bear on the score, and that no move makes."""
_TOLD_BY_THE_AUCTION = frozenset({"declarer", "blind", "no-talon", "blind-pass"})
_BEAR_ON_THE_PLAY = {"hands", "talon", "discard", "plays", "no-talon", "talon-refused", "no-discard", "revoke"}


class DealJudge:
    """It fills in `deal` as far as the record is legal, and reports each error that does not follow from another."""

    def __init__(self, form: DealForm, number: int, game: Game, is_last: bool) -> None:
        self.form, self.reader, self.errors_before = form, form.reader, form.reader.errors
        self.unreadable = form.unreadable - {"expect"}
        has_no_result = is_last and _has_no_result(form)
        self.unfinished = has_no_result and not self.unreadable
        self.auction_failed = "auction" in self.unreadable
        hands: list[Cards] = []
        if form.hands is not None:
            # Beside a key that cannot be read, a hand that is left out is no second error.
            may_lack = has_no_result and (self.unfinished or sum(map(bool, form.hands.values())) < 3)
            with suppress(ReportedError):
                hands = hands_given(form, game.course.seating, may_lack)
        self.deal = ScoredDeal(number, Deal(game, hands, form.talon or (), _noted(form, game.course)), form)

    def judge(self) -> None:
        """Raises ReportedError if the deal has an error."""
        form, deal = self.form, self.deal
        won = self._follow_auction()
        if self.unfinished and any(deal.engine.hands) and hand_size(form) < HAND_SIZE:
            self._find_ending(won)
        if form.leader not in (None, deal.seating.eldest) and hand_size(form) == HAND_SIZE:
            eldest = self.reader.names[deal.seating.eldest]
            message = msg("{name} is eldest and leads to the first trick; 'leader' is for an ending", name=eldest)
            form.error("leader", "contradiction", message)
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
            self.reader.warn(form.node, "unfinished-deal", msg("this deal has no result yet, so it writes nothing"))
        elif deal.result:
            deal.engine.conclude(deal.result)
        if won.declarer is not None and won.declarer in (form.table_talk or ()):
            name = self.reader.names[won.declarer]
            message = msg("{name} declares, and has no partner to advise; the point is written as given", name=name)
            self.reader.warn(mention_of(self.reader, form.at("table-talk"), won.declarer), "declarer-talks", message)

    def refuse(self, found: Iterable[RuleError]) -> None:
        """Report the faults, each at its word, and give up if there are any."""
        error = None
        for fault in found:
            error = self._report(fault)
        if error:
            raise error

    def _report(self, fault: RuleError) -> ReportedError:
        form, node = self.form, self.form.nodes.get(fault.fact)
        is_unnamed = node is None or (isinstance(form.tricks, dict) and fault.seat not in form.tricks)
        if fault.fact == "tricks" and form.down is not None and is_unnamed:
            return form.error("tricks" if node else "down", fault.code, fault.message)
        if fault.code == "missing-key" and self.auction_failed:
            return ReportedError()
        if node is None or fault.seat is None:
            supplied = node is None and form.auction is not None and fault.code != "missing-key"
            return form.error("auction" if supplied else fault.fact, fault.code, fault.message)
        find = node_of if fault.fact == "tricks" else mention_of
        return self.reader.error(find(self.reader, node, fault.seat), fault.code, fault.message)

    def _no_contract(self) -> ReportedError:
        message = msg("a deal needs its 'contract': {meaning}", meaning=self.form.keys["contract"].meaning)
        return self._report(RuleError("missing-key", message, "contract"))

    def _follow_auction(self) -> Won:
        """Who declares, and how they won. After an error in the auction that is not known."""
        form, engine = self.form, self.deal.engine
        won = Won(form.declarer, None, bool(form.blind), bool(form.no_talon), form.blind_pass or ())
        auction = engine.auction
        try:
            if form.auction is not None:
                follow_auction(form, engine)
                if auction.finished:
                    bid, blind, no_talon, _ = auction.standing
                    won = Won(auction.leader, bid, blind, no_talon, tuple(sorted(auction.blind_passers)))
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
        found = list(_auction_faults(self.form, auction, won))
        if contract is not None and (fault := auction.declaration_fault(contract)):
            if (contract == ALL_PASS) != (won.bid is None):
                found.append(fault)
            else:  # the rest of the deal can still be judged
                self._report(fault)
        self.refuse(found)

    def _find_ending(self, won: Won) -> None:
        engine = self.deal.engine
        if (contract := self._contract(won)) is None:
            raise self._no_contract()
        if won.declarer is None and contract != ALL_PASS:
            self.refuse(faults(Result(engine.seating, contract), engine.terms))
        engine.ending = ending_given(self.form, engine.seating, engine.rules, won.declarer)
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
        result = _result_as_written(form, engine, won, some_contract)._replace(whisters=None, open=None)
        self.refuse(_card_faults(form, result, engine.rules))
        self.refuse(faults(result := completed(result, engine.terms), engine.terms, unfinished=True))
        if any(engine.hands) and engine.part is not Part.FIRST_HALF:
            follow_exchange(form, engine, result, None)

    def _judge_result(self, won: Won, contract: Contract) -> None:
        form, terms = self.form, self.deal.engine.terms
        result = completed(_result_as_written(form, self.deal.engine, won, contract), terms)
        found = list(_card_faults(form, result, terms.rules))
        has_cards = form.hands is not None or bool(form.plays)
        played = has_cards and all(fault.fact not in ("discard", "plays") for fault in found) and self._play(result)
        tricks_known = not self.unfinished and (played or not form.plays)
        both = for_both_hands(result)
        if both is not result.tricks and not (played and _are_own_tricks(result, self.deal.engine)):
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
        if self.unfinished and _stops_at_the_exchange(form, result):
            follow_exchange(form, engine, result, None)
            return
        is_calling = engine.part is Part.HALF_TIME and engine.phase in ("blind", "auction")
        if is_calling and self.unfinished and self.form.nodes.keys().isdisjoint(("contract", "plays", "blind-pass")):
            return
        if contract == ALL_PASS and engine.rules.all_pass_talon and form.talon is None and form.plays:
            message = msg("the plays of an all-pass need its 'talon', which leads two tricks")
            self.refuse([RuleError("missing-key", message, "talon")])
        if contract.strain is None:
            self.refuse([trump_missing(contract)])
        if form.hands is None:
            engine = self.deal.engine = engine.with_cards(hands_from_plays(form, result, engine.rules), engine.talon)
        follow_exchange(form, engine, result, contract)
        if result.declarer is not None:
            follow_whists(form, engine, result, result.declarer)
        follow_plays(form, engine)


def _noted(form: DealForm, course: Course) -> Result | None:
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


def _result_as_written(form: DealForm, deal: Deal, won: Won, contract: Contract) -> Result:
    whisters, active = form.whisters, deal.seating.active
    if isinstance(whisters, str):
        whisters = (
            deal.seating.defenders(won.declarer) if won.declarer is not None and won.declarer in active else active[:2]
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


def _auction_faults(form: DealForm, auction: Auction, won: Won) -> Iterator[RuleError]:
    """Keys that say otherwise than a finished auction."""
    if _TOLD_BY_THE_AUCTION.isdisjoint(form.nodes):
        return
    given = {
        "declarer": (form.declarer, won.declarer),
        "blind": (form.blind, won.blind),
        "no-talon": (form.no_talon, won.no_talon),
    }
    for name, (said, shown) in given.items():
        if said is not None and said != shown:
            message = msg("'{key}' does not agree with the auction: {outcome}", key=name, outcome=auction.outcome)
            yield RuleError("contradiction", message, name)
    if form.blind_pass is not None and tuple(sorted(form.blind_pass)) != won.blind_pass:
        passers = listed(auction.seating.names[seat] for seat in won.blind_pass)
        message = msg("'blind-pass' does not agree with the auction: {names} passed blind", names=passers)
        yield RuleError("contradiction", message, "blind-pass")


def _card_faults(form: DealForm, result: Result, rules: Rules) -> Iterator[RuleError]:
    """Cards on record that the rest of the deal rules out."""
    if form.talon_tricks is not None and form.talon_tricks != result.talon_tricks:
        message = msg(
            "the talon's cards are worth {worth}, not {given}", worth=result.talon_tricks, given=form.talon_tricks
        )
        yield RuleError("contradiction", message, "talon-tricks")
    if form.talon and not form.plays:
        yield from talon_faults(result, form.talon, rules)
    if form.discard and form.no_discard:
        message = msg("there is a discard, but 'no-discard' says that there was none")
        yield RuleError("contradiction", message, "discard")
    elif form.discard and not result.takes_talon:
        yield RuleError("contradiction", msg("there is a discard, but nobody took the talon"), "discard")
    if form.down is not None and result.broken_off and form.down != (cost := tricks_forfeited(result, rules)):
        message = msg(
            "this deal was given up, which is {due} down and not {given}", due=short_by(cost), given=short_by(form.down)
        )
        yield RuleError("contradiction", message, "down")
    if result.conceded and len(form.plays or ()) >= 3 * TRICKS:
        message = msg("all ten tricks were played, so the contract was not conceded")
        yield RuleError("contradiction", message, "conceded")
    if form.plays and result.unplayed:
        yield unplayed_refusal()


def _has_no_result(form: DealForm) -> bool:
    ended = form.conceded or form.no_discard or form.revoke is not None
    unplayed = form.whisters == () or form.half_whist is not None
    told = form.tricks is not None or form.down is not None or len(form.plays or ()) >= 3 * TRICKS
    return form.hands is not None and not ended and (not (unplayed or told) or _is_an_ending(form))


def _is_an_ending(form: DealForm) -> bool:
    """Short hands beside all ten tricks are a slip in a whole deal."""
    taken = sum(form.tricks.values()) if isinstance(form.tricks, dict) else form.tricks
    if form.leader is None and taken is None:
        return False
    size = hand_size(form)
    return size < HAND_SIZE and (form.leader is not None or size + (taken or 0) <= TRICKS)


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


def _stops_at_the_exchange(form: DealForm, result: Result) -> bool:
    """Whether the `contract` of an unfinished deal only binds the declarer, with the talon yet to come."""
    is_bound = result.contract == MISERE or (result.part is Part.FIRST_HALF and result.contract.strain is None)
    is_named = result.contract == MISERE and (form.discard or not result.takes_talon) and form.contract is not None
    is_named = is_named and form.phase != "contract"
    return is_bound and bool(form.talon) and not (is_named or form.plays or form.whisters)

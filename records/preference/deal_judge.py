"""Judges one Preference deal: its hands, its auction, its plays and its result."""

from collections.abc import Iterable
from contextlib import suppress

from tallyhand.records.preference import facts, following
from tallyhand.records.preference.dealt import ending_given, hand_size, hands_from_plays, hands_given
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.records.values.players import mention_of, node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.moves import Won
from tallyhand.rules.preference.refusals import trump_missing
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.trick_counts import for_both_hands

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
        self.deal = ScoredDeal(number, Deal(game, hands, form.talon or (), facts.noted(form, game.course)), form)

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
        following.follow_to_the_end(form, deal.engine, deal.result, self.unfinished)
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
        won, auction = facts.won_as_written(form), engine.auction
        try:
            if form.auction is not None:
                following.follow_auction(form, engine)
                if auction.finished:
                    won = facts.won_by(auction)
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
        found = list(facts.auction_faults(self.form, auction))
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
        result = facts.result_as_written(form, engine, won, some_contract)._replace(whisters=None, open=None)
        self.refuse(facts.card_faults(form, result, engine.rules))
        self.refuse(faults(result := completed(result, engine.terms), engine.terms, unfinished=True))
        if any(engine.hands) and engine.part is not Part.FIRST_HALF:
            following.follow_exchange(form, engine, result, None)

    def _judge_result(self, won: Won, contract: Contract) -> None:
        form, terms = self.form, self.deal.engine.terms
        result = completed(facts.result_as_written(form, self.deal.engine, won, contract), terms)
        found = list(facts.card_faults(form, result, terms.rules))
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
        if self.unfinished and following.stops_at_the_exchange(form, result):
            following.follow_exchange(form, engine, result, None)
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
        following.follow_exchange(form, engine, result, contract)
        if result.declarer is not None:
            following.follow_whists(form, engine, result, result.declarer)
        following.follow_plays(form, engine)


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

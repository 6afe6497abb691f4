"""Runs a Scopone record through the rules."""

from functools import partial

from tallyhand.records.heading import read_only
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone.hauls import hauls_of
from tallyhand.records.scopone.keys import DealForm, Expect, RecordForm
from tallyhand.records.scopone.plays import dealt, play_out
from tallyhand.records.scopone.scored import ScoponeDeal, ScoponeScore
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.text.nodes import Node
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.counts import can_be_won
from tallyhand.rules.scopone.deal import COMPASS
from tallyhand.rules.scopone.match import Match, starter
from tallyhand.rules.scopone.points import Pair, score
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules

_RULE_KEYS = {"rules", "target"}
_ANY_RULES = (STANDARD_RULES, Rules(layout="10+0", napola=True, rebello=True, primiera="four-suits"))
"""Where the rules cannot be read, what is wrong under both of these is wrong whatever they were."""


def judge(reader: Reader, node: Node, overrides: Overrides) -> ScoponeScore | None:
    form = RecordForm(reader, node).read("players", "notation")
    if "players" not in form.unreadable:
        reader.seat_players(form.players or COMPASS)
    if "notation" in form.unreadable:
        return None
    reader.notation = form.notation or reader.notation
    form.read()
    if "players" in form.unreadable:
        read_only(reader, DealForm, form.deals or ())
        return None
    if form.unreadable & _RULE_KEYS:
        reader.keep_common(partial(_judge_blind, form, rules) for rules in _ANY_RULES)
        return None
    own = form.own_rules(form.rules, STANDARD_RULES, overrides)
    return _Judge(form, own, overrides.in_force(own)).run()


def _judge_blind(form: RecordForm, rules: Rules) -> None:
    _Judge(form, rules, rules).run()


class _Judge:
    """Keeps two matches: one by the record's own rules, for its checks, and one by the rules in force."""

    def __init__(self, form: RecordForm, own: Rules, in_force: Rules) -> None:
        self.form, self.reader, self.own, self.in_force = form, form.reader, own, in_force
        self.rules_known = not form.unreadable & _RULE_KEYS
        self.match, self.shown = Match(own.target), Match(in_force.target)
        self.result = ScoponeScore(form.title or "", self.reader.names, in_force, deck_of(self.reader).names)
        self.totals_known = self.rules_known and "deals" not in form.unreadable
        self.dealer_known = True
        self.end_reported = False

    def run(self) -> ScoponeScore:
        for number, node in enumerate(self.form.deals or (), 1):
            deal = ScoponeDeal(number, self.match.dealer)
            self.result.deals.append(deal)
            try:
                self._judge_deal(deal, DealForm(self.reader, node).read())
            except ReportedError:
                self.totals_known, deal.faulty = False, True
            self.match.dealer = starter(deal.dealer)
            deal.totals = self.shown.points
        if self.totals_known:
            self._check(self.form.expect, self.match.points, "in all")
        self.result.points, self.result.winner = self.shown.points, self.shown.winner
        return self.result

    def _judge_deal(self, deal: ScoponeDeal, form: DealForm) -> None:
        deal.dealer = form.dealt_by(deal.dealer, is_first=deal.number == 1 or not self.dealer_known)
        self.dealer_known = form.dealer is not None or (self.dealer_known and "dealer" not in form.unreadable)
        if self.match.winner is not None and self.totals_known and not self.end_reported:
            self.end_reported = True
            ours, theirs = self.match.points
            self.reader.warn(form.node, "after-the-end", f"the match was over before this deal, at {ours}-{theirs}")
        by_cards = form.plays is not None or form.hands is not None or form.table is not None
        if form.unreadable - {"expect"} or (by_cards and not self.dealer_known):
            raise ReportedError
        if by_cards:
            deal.engine = dealt(form, self.own, first=starter(deal.dealer))
            play_out(form, deal.engine)
        self._score(deal, form)

    def _score(self, deal: ScoponeDeal, form: DealForm) -> None:
        engine, hauls = deal.engine, hauls_of(form, deal.engine, self.own)
        if hauls is None:
            played, due = len(form.plays or ()), 4 * self.own.hand_size
            message = f"the deal stops after {played} of its {due} plays, and adds no points"
            self.reader.warn(form.at("plays"), "unfinished-deal", message)
            self._check(form.expect, (0, 0), "for an unfinished deal")
            return
        deal.odd_piles = not all(map(can_be_won, (form.piles or {}).values()))
        try:
            deal.score = own = score(hauls, self.own)
            if self.in_force is not self.own:
                if engine and engine.finished:
                    hauls = engine.hauls(self.in_force)
                elif self.in_force.last_card_sweep != self.own.last_card_sweep:
                    self.result.as_counted.add("last-card-sweep")
                if hauls[0].primiera is None and self.in_force.primiera != self.own.primiera:
                    self.result.as_counted.add("primiera")
                deal.score = score(hauls, self.in_force)
        except RuleError as error:
            deal.score = None
            raise (form.counts or form).error(error.fact, error.code, error.message) from None
        self.match.add(own.points)
        self.shown.add(deal.score.points)
        self._check(form.expect, own.points, "in this deal")

    def _check(self, expect: Expect | None, points: Pair, where: str) -> None:
        for side, written in expect.points.items() if self.rules_known and expect and expect.points else ():
            if written.value != points[side]:
                who = " and ".join(self.reader.names[side::2])
                message = f"{who} score {points[side]} {where}, but the record expects {written.value}"
                self.reader.error(written.node, "expect-mismatch", message)

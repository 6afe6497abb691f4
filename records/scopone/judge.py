"""Runs a Scopone record through the rules."""

from dataclasses import replace
from functools import partial

from tallyhand.records.heading import read_only
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone.following import dealt, follow_plays
from tallyhand.records.scopone.hauls import hauls_of
from tallyhand.records.scopone.keys import DealForm, Expect, RecordForm
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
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
        reader.keep_common(partial(_judge_deals, form, rules, rules) for rules in _ANY_RULES)
        return None
    own = form.own_rules(form.rules, STANDARD_RULES, overrides)
    return _judge_deals(form, own, overrides.in_force(own))


def _judge_deals(form: RecordForm, own: Rules, in_force: Rules) -> ScoponeScore:
    reader = form.reader
    scorer = Scorer(reader, Match(own.target), own, in_force)
    scorer.rules_known = not form.unreadable & _RULE_KEYS
    scorer.totals_known = scorer.rules_known and "deals" not in form.unreadable
    for node in form.deals or ():
        scorer.add(node)
    if scorer.totals_known:
        scorer.check(form.expect, scorer.match.points, "in all")
    shown, notation = scorer.shown, deck_of(reader).names
    return ScoponeScore(
        form, reader.names, in_force, notation, scorer.deals, shown.points, shown.winner, as_counted=scorer.as_counted
    )


class Scorer:
    """Keeps two matches: one by the record's own rules, for its checks, and one by the rules in force."""

    def __init__(self, reader: Reader, match: Match, own: Rules, in_force: Rules) -> None:
        self.reader, self.own, self.in_force = reader, own, in_force
        self.match, self.shown = match, replace(match, target=in_force.target)
        self.deals: list[ScoredDeal] = []
        self.as_counted: set[str] = set()
        self.rules_known = self.totals_known = self.dealer_known = True
        self.end_reported = False

    def add(self, node: Node) -> None:
        """Judge the next deal, and add it to the match."""
        self.deals.append(deal := ScoredDeal(len(self.deals) + 1, self.match.dealer))
        self.reader.deal_number = deal.number
        try:
            deal.form = DealForm(self.reader, node).read()
            self._judge_deal(deal, deal.form)
        except ReportedError:
            self.totals_known, deal.faulty = False, True
        self.match.dealer = starter(deal.dealer)
        deal.totals = self.shown.points
        self.reader.deal_number = None

    def _judge_deal(self, deal: ScoredDeal, form: DealForm) -> None:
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
            follow_plays(form, deal.engine)
        self._score(deal, form)

    def _score(self, deal: ScoredDeal, form: DealForm) -> None:
        engine, hauls = deal.engine, hauls_of(form, deal.engine, self.own)
        if hauls is None:
            played, due = len(form.plays or ()), 4 * self.own.hand_size
            message = f"the deal stops after {played} of its {due} plays, and adds no points"
            self.reader.warn(form.at("plays"), "unfinished-deal", message)
            self.check(form.expect, (0, 0), "for an unfinished deal")
            return
        deal.odd_piles = not all(map(can_be_won, (form.piles or {}).values()))
        try:
            deal.score = own = score(hauls, self.own)
            if self.in_force is not self.own:
                if engine and engine.finished:
                    hauls = engine.hauls_under(self.in_force)
                elif self.in_force.last_card_sweep != self.own.last_card_sweep:
                    self.as_counted.add("last-card-sweep")
                if hauls[0].primiera is None and self.in_force.primiera != self.own.primiera:
                    self.as_counted.add("primiera")
                deal.score = score(hauls, self.in_force)
        except RuleError as error:
            deal.score = None
            raise (form.counts or form).error(error.fact, error.code, error.message) from None
        self.match.add(own.points)
        self.shown.add(deal.score.points)
        self.check(form.expect, own.points, "in this deal")

    def check(self, expect: Expect | None, points: Pair, where: str) -> None:
        for side, written in expect.points.items() if self.rules_known and expect and expect.points else ():
            if written.value != points[side]:
                who = " and ".join(self.reader.names[side::2])
                message = f"{who} score {points[side]} {where}, but the record expects {written.value}"
                self.reader.error(written.node, "expect-mismatch", message)

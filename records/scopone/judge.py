"""Runs a Scopone record through the rules."""

from functools import partial

from tallyhand.records.heading import read_only
from tallyhand.records.missing_deals import NO_SKIPS, Skips, judged_minding_the_dealer
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone.deal_judge import pair_of, score_of
from tallyhand.records.scopone.following import Follower, dealt
from tallyhand.records.scopone.keys import DealExpect, DealForm, Expect, RecordForm, Won
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore, ScoredDeal
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.spelling import folded
from tallyhand.records.text.nodes import Node
from tallyhand.records.values.forms import Annotated
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.counts import can_be_won
from tallyhand.rules.scopone.deal import COMPASS, Deal
from tallyhand.rules.scopone.match import Match, can_end_at, starter
from tallyhand.rules.scopone.points import POINT_NAMES, Pair, Score, score
from tallyhand.rules.scopone.rescoring import left_as_counted, rescored
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules
from tallyhand.rules.wording import joined, listed, msg

_RULE_KEYS = {"rules", "target"}
_ANY_RULES = (
    STANDARD_RULES,
    Rules(layout="10+0", napola=True, rebello=True, primiera="four-suits"),
    Rules(ace="takes-all", primiera="off"),
    Rules(primiera_courts="graded"),
    Rules(primiera_by="sevens"),
)
"""Where the rules cannot be read, what is wrong under all of these is wrong whatever they were."""


def judge(reader: Reader, node: Node, overrides: Overrides) -> ScoponeScore | None:
    form = RecordForm(reader, node).read("players", "notation")
    if "players" not in form.unreadable:
        reader.seat_players(_seats_of(form.players or COMPASS))
    if "notation" in form.unreadable:
        return None
    reader.notation = form.notation or reader.notation
    form.read()
    if "players" in form.unreadable:
        read_only(reader, DealForm, form.deals or ())
        return None
    judge_deals = partial(_judge_deals, form, overrides.explicit_captures or form.captures == "explicit")
    if form.unreadable & _RULE_KEYS:
        reader.keep_common(partial(judge_deals, rules, rules) for rules in _ANY_RULES)
        return None
    own = form.own_rules(form.rules, STANDARD_RULES, overrides)
    return judged_minding_the_dealer(reader, partial(judge_deals, own, overrides.in_force(own)), len(COMPASS))


def _seats_of(players: tuple[str, ...]) -> tuple[str, ...]:
    """Four different names. Two `players` are the two sides, and each then also stands for its side's first seat."""
    seats = list(players)
    while len(seats) < 4:
        name = f"{seats[-2]}'s partner"
        while folded(name) in map(folded, seats):
            name += "'s partner"
        seats.append(name)
    return tuple(seats)


def _judge_deals(
    form: RecordForm, explicit: bool, own: Rules, in_force: Rules, skips: Skips = NO_SKIPS
) -> ScoponeScore:
    reader, players, start = form.reader, form.players or COMPASS, pair_of(form.start)
    scorer = Scorer(reader, players, Match.starting(own, start), explicit)
    if in_force is not own and in_force != own:
        scorer.shown = Match.starting(in_force, start)
    scorer.rules_known = not form.unreadable & _RULE_KEYS
    scorer.totals_known = scorer.rules_known and form.unreadable.isdisjoint(("deals", "start", "result"))
    if form.result and scorer.totals_known:
        scorer.conclude(form, start)
    if form.bye and reader.seat_of(form.bye) is not None:
        form.error("bye", "contradiction", msg("{name} plays this match, and so has no bye", name=form.bye))
    scorer.skips = skips
    lines = form.deals or []
    expected_at = form.expected_at(len(lines))
    for place in range(len(lines) + 1):
        if place == expected_at and scorer.totals_known:
            scorer.check_totals(form.expect)
        if place < len(lines):
            scorer.add(lines[place])
    return ScoponeScore(
        form,
        players,
        deck_of(reader).names,
        scorer.shown,
        start,
        scorer.entries,
        as_counted=scorer.as_counted,
        as_played=scorer.as_played,
        own_match=scorer.match,
    )


def _no_such_result(points: Pair, rules: Rules, start: Pair) -> str:
    facts = {"match": rules.match_in_words, "result": "{}-{}".format(*points)}
    if any(start):
        message = msg("{match} cannot go from {start} to its end at {result}", start="{}-{}".format(*start), **facts)
    else:
        message = msg("{match} cannot end at {result}", **facts)
    draw = msg("a draw needs the switch 'length'") if points[0] == points[1] and rules.length == "none" else ""
    cappotto = msg("if a cappotto ended it, record that deal after a 'start'") if rules.cappotto else ""
    return joined("; ", (message, draw, cappotto))


class Scorer:
    """`match` goes by the record's own rules, for its checks. If others are in force, `shown` is a second, by those."""

    def __init__(self, reader: Reader, players: tuple[str, ...], match: Match, explicit: bool) -> None:
        self.reader, self.players, self.explicit = reader, players, explicit
        self.match = self.shown = match
        self.entries: list[ScoredDeal | Adjustment] = []
        self.deals = 0
        self.as_counted: set[str] = set()
        self.as_played: set[str] = set()
        self.rules_known = self.totals_known = self.dealer_known = True
        self.end_reported = False
        self.skips = NO_SKIPS

    def add(self, node: Node) -> None:
        """Judge the next deal or adjustment, and add it to the match."""
        deal = ScoredDeal(self.deals + 1, self.match.dealer)
        if deal.number in self.skips:
            deal.dealer, self.totals_known = (deal.dealer + self.skips[deal.number]) % len(COMPASS), False
        self.reader.deal_number = deal.number
        try:
            deal.form = DealForm(self.reader, node)
            if deal.form.is_adjustment():
                self.reader.deal_number = None
                self._adjust(deal.form.read())
                return
            self._judge_deal(deal, deal.form.read())
        except ReportedError:
            self.totals_known, deal.faulty = False, True
        self.entries.append(deal)
        self.deals += 1
        self.match.dealer = starter(deal.dealer)
        deal.totals = self.shown.points
        self.reader.deal_number = None

    def conclude(self, form: RecordForm, start: Pair) -> None:
        """End the match at the record's `result`."""
        points, rules = pair_of(form.result), self.match.rules
        if form.deals:
            message = msg("'result' stands in place of 'deals'; to have the totals checked, put them under 'expect'")
            form.error("result", "contradiction", message)
        elif len(form.result or ()) < 2:
            form.error("result", "bad-value", msg("'result' needs the points of both sides"))
        elif not can_end_at(points, rules, start):
            form.error("result", "impossible-result", _no_such_result(points, rules, start))
        else:
            self.match, self.shown = (Match.ended_at(each.rules, points) for each in (self.match, self.shown))
            return
        self.totals_known = False

    def _adjust(self, form: DealForm) -> None:
        strays = [name for name in form.nodes if name != "adjust" and name not in Annotated.keys]
        for name in strays:
            message = msg("an adjustment is no deal, so '{key}' needs an entry of its own", key=name)
            form.error(name, "contradiction", message)
        if strays or not form.adjust or not form.adjust.require("points"):
            self.totals_known = False
            return
        points = pair_of(form.adjust.points)
        self.match.adjust(points)
        if self.shown is not self.match:
            self.shown.adjust(points)
        self.entries.append(Adjustment(self.deals, form, points, self.shown.points))

    def _judge_deal(self, deal: ScoredDeal, form: DealForm) -> None:
        deal.dealer = self._dealer(form, deal.dealer, is_first=deal.number == 1 or not self.dealer_known)
        self.dealer_known = form.dealer is not None or (self.dealer_known and "dealer" not in form.unreadable)
        if self.match.finished and self.totals_known and not self.end_reported:
            self.end_reported = True
            ours, theirs = self.match.points
            message = msg("the match was over before this deal, at {ours}-{theirs}", ours=ours, theirs=theirs)
            self.reader.warn(form.node, "after-the-end", message)
        by_cards = form.plays is not None or form.hands is not None or form.table is not None
        if form.unreadable - {"expect"} or (by_cards and not self.dealer_known):
            raise ReportedError
        if by_cards:
            follower = Follower(form, starter(deal.dealer), self.explicit, by_sides=len(self.players) == 2)
            deal.engine = dealt(follower, self.match.rules)
            follower.follow(deal.engine)
        self._score(deal, form)

    def _dealer(self, form: DealForm, due: Seat, is_first: bool) -> Seat:
        """A side's name stands for whichever of its two is next to deal."""
        if len(self.players) == 4 or form.dealer not in (0, 1):
            return form.dealt_by(due, is_first)
        return due if form.dealt_by(due % 2, is_first) == due % 2 else starter(due)

    def _score(self, deal: ScoredDeal, form: DealForm) -> None:
        rules = self.match.rules
        try:
            own = score_of(form, deal.engine, rules)
            deal.score = self._in_force(own, form, deal.engine) if own and self.shown is not self.match else own
        except RuleError as error:
            raise (form.counts or form).error(error.fact, error.code, error.message) from None
        if own is None or deal.score is None:
            played, due = len(form.plays.made) if form.plays else 0, 4 * rules.hand_size
            message = msg(
                "the deal stops after {played} of its {due} plays, and adds no points", played=played, due=due
            )
            self.reader.warn(form.at("plays"), "unfinished-deal", message)
            self._check_deal(form.expect, None, deal)
            return
        deal.odd_piles = form.piles is not None and not all(can_be_won(pile, rules) for pile in form.piles.values())
        self.match.add(own.points, own.cappotto)
        if self.shown is not self.match:
            self.shown.add(deal.score.points, deal.score.cappotto)
        self._check_deal(form.expect, own, deal)

    def _in_force(self, own: Score, form: DealForm, engine: Deal | None) -> Score:
        rules = self.shown.rules
        if engine and engine.finished:
            if rules.ace_takes_all != own.rules.ace_takes_all:
                self.as_played.add("ace")
            return score(engine.under(rules).result, rules)
        self.as_counted |= left_as_counted(own, rules, from_piles=bool(form.piles))
        return rescored(own, rules)

    def check_totals(self, expect: Expect | None) -> None:
        self.check(expect, self.match.points, None)
        if expect:
            self._check_who(expect, "winner", msg("the match"), (self.match.winner == 0, self.match.winner == 1))

    def _check_deal(self, expect: DealExpect | None, own: Score | None, deal: ScoredDeal) -> None:
        """`own` is None for an unfinished deal."""
        if expect is None or not self.rules_known:
            return
        ours, theirs = points = own.points if own else (0, 0)
        self.check(expect, points, deal)
        self._check_who(expect, "winner", msg("this deal"), (ours > theirs, theirs > ours))
        for point in filter(expect.nodes.__contains__, POINT_NAMES):
            if not (awarded := own and own.awards.get(point)):
                message = msg("this deal does not show who got the point '{key}', so it cannot be checked", key=point)
                self.reader.differ(expect.at(point), message)
            elif point != "sweeps":
                self._check_who(expect, point, msg("the point '{key}'", key=point), (awarded[0] > 0, awarded[1] > 0))
            elif awarded != (given := pair_of(expect.sweeps)):
                made, expected = (f"{one}-{other}" for one, other in (awarded, given))
                message = msg("the sweeps are {made}, but the record expects {given}", made=made, given=expected)
                self.reader.differ(expect.at(point), message)

    def _check_who(self, expect: Expect, key: str, what: str, won: Won) -> None:
        if (given := getattr(expect, key)) not in (None, won):
            winners, expected = (listed(self.players[each[1] :: 2] if any(each) else ()) for each in (won, given))
            message = msg(
                "{what} is won by {winners}, but the record expects {given}", what=what, winners=winners, given=expected
            )
            self.reader.differ(expect.at(key), message)

    def check(self, expect: Expect | None, points: Pair, deal: ScoredDeal | None) -> None:
        """The points of one deal, or else the totals."""
        for side, written in expect.points.items() if self.rules_known and expect and expect.points else ():
            if written.value == points[side]:
                continue
            facts = {"side": listed(self.players[side::2]), "points": points[side], "given": written.value}
            if deal is None:
                message = msg("{side} score {points} in all, but the record expects {given}", **facts)
            elif deal.score:
                message = msg("{side} score {points} in this deal, but the record expects {given}", **facts)
            else:
                message = msg("{side} score {points} for an unfinished deal, but the record expects {given}", **facts)
            self.reader.differ(written.node, message)

"""A match of Scopone, deal by deal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import cast

from tallyhand.library import games
from tallyhand.library.scopone.notation import notation_named
from tallyhand.library.scopone.public_deal import Deal
from tallyhand.library.sources import record_from
from tallyhand.records.scopone.judge import Scorer
from tallyhand.records.scopone.keys import DealForm
from tallyhand.records.scopone.recording import record_of
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore, ScoredDeal
from tallyhand.records.scopone.words import DECKS
from tallyhand.records.text import nodes
from tallyhand.records.values.forms import Values
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.scopone.deal import COMPASS, shuffled
from tallyhand.rules.scopone.deal import Deal as Engine
from tallyhand.rules.scopone.match import Match, starter
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.scopone.switches import Rules


class Game(games.Game[Deal, Match]):
    """A match for four, named in order of play. The first and the third are partners, and the last deals first.

    Two names are the two sides. `rules` is a mapping of house rules and `start` the totals so far, as in a record.
    What a record could not say raises RecordError, which is a ValueError.
    """

    _NAME = "scopone"
    _rules: Rules
    _named: tuple[str, ...]
    _explicit: bool

    def __init__(
        self,
        players: Sequence[str] = COMPASS,
        *,
        rules: str | Mapping[str, object] | None = None,
        target: int | None = None,
        notation: str | None = None,
        start: Sequence[int] | Mapping[str, int] | None = None,
    ) -> None:
        self._start(players, notation=notation, rules=rules, target=target, start=start)

    @property
    def players(self) -> tuple[str, ...]:
        return self._named

    @property
    def finished(self) -> bool:
        return self._states[-1].finished

    @property
    def winner(self) -> int | None:
        """0 for the first player's side and 1 for the other; None while the match goes on, and after a draw."""
        return self._states[-1].winner

    @property
    def dealer(self) -> str:
        return self._named[self._states[-1].dealer % len(self._named)]

    @property
    def points(self) -> Pair:
        """The totals so far, with the first player's side first."""
        return self._states[-1].points

    def deal(
        self,
        seed: int | str | None = None,
        *,
        hands: Mapping[str, Iterable[str]] | None = None,
        table: Iterable[str] | None = None,
    ) -> Deal:
        """The next deal: shuffled, or from `hands` by name. The game stays as it is until the deal is added.

        Either the `table` or one hand may be left out, and is the cards that are left.
        """
        match = self._states[-1]
        if hands is None:
            if table is not None:
                raise ValueError("a table needs the hands that go with it")
            engine = self._engine(*shuffled(Random(seed), self._rules), match.first)
        elif seed is not None:
            raise ValueError("give either a seed or the hands")
        else:
            engine = cast(Deal, self._judged(record_from({"hands": hands, "table": table}))[0])._engine
            if not engine.hands_known:
                raise ValueError("of the four hands and the table, only one may be left out")
        return Deal(engine, self._named, notation_named(self._writer.notation), match)

    def _engine(self, hands: Sequence[Cards], table: Cards, first: Seat) -> Engine:
        return Engine(hands, table, self._rules, first, self._writer.names, DECKS[self._writer.notation].names)

    def _follow(self, score: ScoponeScore) -> None:
        self._named, self._writer = score.players, self._writer._replace(names=score.seats)
        self._states, self._explicit = [Match.starting(score.rules, score.start)], score.form.captures == "explicit"
        unfinished = next((last for last in score.deals[-1:] if last.score is None), None)
        for entry in score.entries:
            if isinstance(entry, Adjustment):
                self._deals.append(entry.form.values())
                self._states.append(match := replace(self._states[-1]))
                match.adjust(entry.points)
            elif entry is not unfinished:
                self._deals.append(followed := self._deal_of(entry))
                self._states.append(self._after(followed))
        self.current = self._deal_of(unfinished) if unfinished else None

    def _judge(self, reader: Reader, node: nodes.Node) -> tuple[Deal | Values, Match]:
        scorer = Scorer(reader, self._named, replace(self._states[-1]), self._explicit)
        scorer.add(node)
        if reader.errors:
            return {}, scorer.match
        [entry] = scorer.entries
        return entry.form.values() if isinstance(entry, Adjustment) else self._deal_of(entry), scorer.match

    def _deal_of(self, scored: ScoredDeal) -> Deal:
        engine = scored.engine or self._engine([0] * 4, 0, starter(scored.dealer))
        if scored.score:
            engine.conclude(scored.score.hauls or engine.result)
        values = scored.form.values() if scored.form else {}
        return Deal(engine, self._named, notation_named(self._writer.notation), self._states[-1], values, scored.score)

    def _after(self, deal: Deal) -> Match:
        """A record may hold a deal that broke off, which only passes the cards on."""
        match = replace(self._states[-1])
        if deal.finished:
            scored = deal._score()
            match.add(scored.points, scored.cappotto)
        match.dealer = deal._engine.first
        return match

    def _deal_node(self, deal: Deal | Values) -> nodes.Mapping:
        return DealForm.write(self._writer, self._values_of(deal))

    def _record_of(self, deals: list[Deal | Values], ending: Values) -> nodes.Mapping:
        return record_of(self._heading, list(map(self._values_of, deals)), ending, self._writer)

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
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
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

    `rules` is a mapping of house rules, as in a record. What a record could not say raises RecordError, which is a
    ValueError.
    """

    _NAME = "scopone"
    _rules: Rules

    def __init__(
        self,
        players: Sequence[str] = COMPASS,
        *,
        rules: str | Mapping[str, object] | None = None,
        target: int | None = None,
        notation: str | None = None,
    ) -> None:
        self._start(players, notation=notation, rules=rules, target=target)

    @property
    def finished(self) -> bool:
        return self._states[-1].winner is not None

    @property
    def dealer(self) -> str:
        return self.players[self._states[-1].dealer]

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
        return Deal(engine, notation_named(self._writer.notation), match)

    def _engine(self, hands: Sequence[Cards], table: Cards, first: Seat) -> Engine:
        return Engine(hands, table, self._rules, first, self.players, DECKS[self._writer.notation].names)

    def _follow(self, score: ScoponeScore) -> None:
        self._states = [Match(score.rules.target)]
        for scored in score.deals:
            followed = self._deal_of(scored)
            if scored.score is None and scored is score.deals[-1]:
                self.current = followed
            else:
                self._deals.append(followed)
                self._states.append(self._after(followed))

    def _judge(self, reader: Reader, node: nodes.Node) -> tuple[Deal, Match]:
        scorer = Scorer(reader, replace(self._states[-1]), self._rules, self._rules)
        scorer.add(node)
        return self._deal_of(scorer.deals[0]), scorer.match

    def _deal_of(self, scored: ScoredDeal) -> Deal:
        engine = scored.engine or self._engine([0] * 4, 0, starter(scored.dealer))
        if scored.score:
            engine.conclude(scored.score.hauls)
        values = scored.form.values() if scored.form and not scored.faulty else {}
        return Deal(engine, notation_named(self._writer.notation), self._states[-1], values)

    def _after(self, deal: Deal) -> Match:
        """A record may hold a deal that broke off, which adds nothing."""
        match = replace(self._states[-1], dealer=self.players.index(deal.dealer))
        match.add(deal._points() if deal.finished else (0, 0))
        return match

    def _deal_node(self, deal: Deal | Values) -> nodes.Mapping:
        return DealForm.write(self._writer, self._values_of(deal))

    def _record_of(self, deals: list[Deal | Values], ending: Values) -> nodes.Mapping:
        return record_of(self._heading, list(map(self._values_of, deals)), ending, self._writer)

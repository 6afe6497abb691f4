"""A game of Preference, deal by deal."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import cast

from tallyhand.library import games
from tallyhand.library.preference.public_deal import Deal
from tallyhand.library.sources import record_from
from tallyhand.records.preference.recording import node_of_line, record_of
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.preference.scorer import Scorer
from tallyhand.records.text import nodes
from tallyhand.records.values.forms import Values
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader
from tallyhand.rules.preference import deal, game
from tallyhand.rules.preference.result import Part


class Game(games.Game[Deal, game.Game]):
    """A game for three or four, named clockwise. The last deals first.

    `rules` is a preset's name or a mapping of switches, as in a record. With `whole`, a game of 1971 starts with its
    first half. What a record could not say raises RecordError, which is a ValueError.
    """

    _NAME = "preference"

    def __init__(
        self,
        players: Sequence[str],
        *,
        rules: str | Mapping[str, object] | None = None,
        target: int | None = None,
        stake: str | float | Decimal | Fraction | None = None,
        whole: bool = False,
    ) -> None:
        self._start(players, rules=rules, target=target, stake=stake, **({"first-half": []} if whole else {}))
        if whole and not self._states[0].course.whole:
            raise ValueError(f"these rules ({self._rules.preset}) have no first half: the switch 'halves' is false")

    @property
    def players(self) -> tuple[str, ...]:
        """Those at the table now, clockwise."""
        course = self._states[-1].course
        return tuple(course.names[seat] for seat in course.table)

    @property
    def finished(self) -> bool:
        return self._states[-1].finished

    @property
    def dealer(self) -> str:
        return self._names()[self._states[-1].course.dealer]

    @property
    def balance(self) -> dict[str, Fraction]:
        """The balance so far of everyone who has sat, in whists."""
        return dict(zip(self._names(), map(Fraction, self._states[-1].balances), strict=True))

    def deal(
        self,
        seed: int | str | None = None,
        *,
        hands: Mapping[str, Iterable[str]] | None = None,
        talon: Iterable[str] | None = None,
        last_lap: bool = False,
    ) -> Deal:
        """The next deal: shuffled, or from three `hands` by name. The game stays as it is until the deal is added.

        The `talon` is in the order turned; without one it is the two cards that are left. With `last_lap`, time runs
        out during this deal of a game of 1971.
        """
        state = self._open_sheet()
        if hands is None:
            if talon is not None:
                raise ValueError("a talon needs the hands that go with it")
            engine = deal.Deal.shuffled(state, Random(seed))
        elif seed is not None or not hands:
            raise ValueError("give either a seed or the three hands")
        else:
            engine = cast(Deal, self._judged(record_from({"hands": hands, "talon": talon}))[0])._engine
            if not engine.hands_known:
                raise ValueError("give either a seed or the three hands")
        if last_lap:
            if not state.rules.halves or engine.part is Part.FIRST_HALF:
                raise ValueError("only a game of 1971 has a time limit, and only after its first half")
            engine = deal.Deal(state, engine.hands, engine.talon, engine.noted._replace(last_lap=True))
        return Deal(engine, state.names, state)

    def _names(self) -> tuple[str, ...]:
        return self._states[-1].names

    def _open_sheet(self) -> game.Game:
        if self._states[-1].sheet.settled:
            raise ValueError("this game is known only by its balances, so it has no sheet to go on with")
        return self._states[-1]

    def _follow(self, score: PreferenceScore) -> None:
        self._states = [score.game.restarted(score.rules)]
        for line in score.lines:
            if isinstance(line, ScoredChange):
                self._deals.append(line.form.values())
                self._states.append(self._states[-1].copy())
                self._states[-1].change(line.change)
            elif line.written:
                self._deals.append(followed := self._deal_of(line))
                self._states.append(self._after(followed))
            else:
                self.current = self._deal_of(line)

    def _judge(self, reader: Reader, node: nodes.Node) -> tuple[Deal | Values, game.Game]:
        scorer = Scorer(reader, state := self._open_sheet().copy(), state.rules)
        scorer.changes_of_players = self._changes_of_players()
        reader.seat_players(state.names, state.course.table)
        reader.players_changed = scorer.changes_of_players > 0
        scorer.add(state.course.part, node, is_last=True)
        if reader.errors:
            return {}, state
        [line] = scorer.lines
        return line.form.values() if isinstance(line, ScoredChange) else self._deal_of(line), state

    def _changes_of_players(self) -> int:
        return sum(isinstance(line, dict) and bool(line.keys() & {"joins", "leaves"}) for line in self._deals)

    def _deal_of(self, scored: ScoredDeal) -> Deal:
        """The judge's game has gone on since, so the deal gets the one that it was dealt in."""
        engine, before = scored.engine, self._states[-1]
        if not engine.talon and engine.phase in ("blind", "auction", "level"):
            engine = engine.with_cards(engine.hands, engine.aside)
        engine.game = before.copy()
        engine.game.course.begin(engine.part, engine.seating.dealer)
        return Deal(engine, before.names, before, scored.form.values() if scored.form and not scored.faulty else {})

    def _after(self, deal: Deal) -> game.Game:
        state = self._states[-1].copy()
        state.write(deal._engine.result)
        return state

    def _deal_node(self, deal: Deal | Values) -> nodes.Mapping:
        return node_of_line(self._roll_writer(), self._values_of(deal))

    def _record_of(self, deals: list[Deal | Values], ending: Values) -> nodes.Mapping:
        by_part = [
            (each._engine.part, each._values()) if isinstance(each, Deal) else (before.course.part, each)
            for each, before in zip(deals, self._states, strict=False)
        ]
        return record_of(self._heading, by_part, ending, self._roll_writer(), self._states[0].course.whole)

    def _roll_writer(self) -> Writer:
        by_name = self._changes_of_players() > 0 or "players" not in self._heading
        return Writer(self._names(), players_changed=by_name)

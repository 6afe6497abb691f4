"""A match of Scopone, deal by deal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, cast

from tallyhand.library import games
from tallyhand.library.games import Card, IllegalMoveError, Move, read_move
from tallyhand.library.sources import record_from
from tallyhand.play.scopone.roster import question
from tallyhand.records.scopone import words
from tallyhand.records.scopone.judge import Scorer
from tallyhand.records.scopone.keys import DealForm
from tallyhand.records.scopone.recording import record_of, recorded
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore, ScoredDeal
from tallyhand.records.scopone.words import DECKS
from tallyhand.records.text import nodes
from tallyhand.records.values.forms import Values
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import quoted
from tallyhand.rules.cards import Cards, Seat, cards_in
from tallyhand.rules.scopone import deal, view
from tallyhand.rules.scopone.captures import Spelling
from tallyhand.rules.scopone.deal import COMPASS, shuffled
from tallyhand.rules.scopone.deal import Deal as Engine
from tallyhand.rules.scopone.deck import WrittenPlay, notated
from tallyhand.rules.scopone.match import Match, starter
from tallyhand.rules.scopone.points import Pair, Score, score
from tallyhand.rules.scopone.switches import Rules

# MERGED Between the engine's moves and their text.


class Play(Move):
    """A card and what it takes, such as `7D x 4H 3C`."""

    __slots__ = ()

    @property
    def card(self) -> Card:
        return Card(self.partition(" ")[0])

    @property
    def takes(self) -> tuple[Card, ...]:
        return tuple(map(Card, self.split()[2:]))


class Notation:
    """`standard` or `italian`."""

    def __init__(self, name: str) -> None:
        self._name, self.cards = name, words.DECKS[name].names
        self._plays: dict[str, WrittenPlay] = {}
        self.spelling = Spelling(self.spelt)

    def cards_of(self, cards: Cards) -> tuple[Card, ...]:
        return tuple(Card(self.cards[card]) for card in cards_in(cards))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return notation_named, (self._name,)

    def spelt(self, play: WrittenPlay) -> Play:
        text = Play(notated(play, self.cards))
        self._plays[text] = play[0], play[1] or None  # as in a record, a bare card takes what it must
        return text

    def read(self, text: str, _phase: str = "play") -> WrittenPlay:
        if text in self._plays:
            return self._plays[text]
        plays = read_move(words.plays.read, text, self._name)
        if len(plays) != 1:
            raise IllegalMoveError("bad-value", f"{quoted(text)} is not one play")
        return plays[0]


@cache
def notation_named(name: str) -> Notation:
    return Notation(name)


# MERGED What one player knows of a Scopone deal.


@dataclass(frozen=True, repr=False)
class View(games.View):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    _view: view.View
    _notation: Notation

    @property
    def player(self) -> str:
        return self._view.names[self._view.seat]

    @property
    def phase(self) -> str:
        return "finished" if self._view.finished else "play"

    @property
    def turn(self) -> str | None:
        return None if self._view.finished else self._view.names[len(self._view.history) % 4]

    @property
    def hand(self) -> tuple[Card, ...]:
        """From ace to king."""
        return self._notation.cards_of(self._view.hand)

    @property
    def dealer(self) -> str:
        return self._view.names[-1]

    @property
    def table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._view.table)

    @property
    def start_table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._view.start_table)

    @property
    def plays(self) -> tuple[tuple[str, Play], ...]:
        """Each play so far, after its player's name."""
        names, spelt = self._view.names, self._notation.spelt
        return tuple((names[number % 4], spelt(play)) for number, play in enumerate(self._view.history))

    @property
    def points(self) -> tuple[int, int]:
        """The match before this deal, with this player's side first."""
        side = self._view.seat % 2
        return self._view.totals[side], self._view.totals[1 - side]

    def __hash__(self) -> int:
        return hash((self._view.seat, self._view.hand, self._view.start_table, self._view.history))

    def _question(self) -> dict[str, Any]:
        return question(self._view, self._notation.cards)


# MERGED A deal of Scopone, play by play.


class Deal(games.Deal[deal.Deal, Play, View]):
    """One deal, play by play. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _before: Match

    def __init__(
        self,
        engine: deal.Deal,
        players: tuple[str, ...],
        notation: Notation,
        before: Match,
        recorded: Values | None = None,
        counted: Score | None = None,
    ) -> None:
        super().__init__(engine, tuple(engine.names), before, recorded)
        self._named, self._counted = players, counted
        self._notation, self._read = notation, notation.read

    @property
    def dealer(self) -> str:
        return self._named[(self._engine.first - 1) % len(self._named)]

    @property
    def hands(self) -> dict[str, tuple[Card, ...]]:
        """What each player holds now, as far as it is known. This is the referee's knowledge, not a player's."""
        return dict(zip(self._players, map(self._notation.cards_of, self._engine.hands), strict=True))

    @property
    def table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._engine.table)

    @property
    def gains(self) -> dict[str, int]:
        """The points of each player's side. Raises ValueError unless the deal is finished."""
        points = self._score().points
        return {name: points[seat % 2] for seat, name in enumerate(self._named)}

    def legal_moves(self) -> list[Play]:
        """Each card of the player in turn, with each capture that it can make."""
        return self._engine.legal_moves(self._notation.spelling)

    def _spell(self, move: WrittenPlay) -> Play:
        return self._notation.spelt(move)

    def _score(self) -> Score:
        self._must_be_finished()
        if self._counted and not self._changed:
            return self._counted
        return score(self._engine.result, self._engine.rules)

    def _view(self, seat: int) -> View:
        return View(self._engine.view(seat, self._before), self._notation)

    def _worth(self) -> object:
        return self.gains

    def _played(self) -> Values:
        return recorded(self._engine)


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

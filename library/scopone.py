"""Scopone for a program to play: the text of its moves, a view, a deal and a match."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle
from random import Random
from typing import Any, TypeVar

from tallyhand.library import games
from tallyhand.library.games import Card, IllegalMoveError, Move, read_move
from tallyhand.play.scopone.roster import question
from tallyhand.records.scopone import words
from tallyhand.records.scopone.judge import Scorer
from tallyhand.records.scopone.keys import DealForm
from tallyhand.records.scopone.recording import record_of, recorded
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore, ScoredDeal
from tallyhand.records.spelling import quoted
from tallyhand.records.text import nodes
from tallyhand.records.values.forms import Values
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Cards, Seat, cards_in
from tallyhand.rules.scopone import view
from tallyhand.rules.scopone.captures import Spelling
from tallyhand.rules.scopone.deal import COMPASS, imagined, shuffled
from tallyhand.rules.scopone.deal import Deal as Engine
from tallyhand.rules.scopone.deck import WrittenPlay, notated
from tallyhand.rules.scopone.match import Match, starter
from tallyhand.rules.scopone.points import Pair, Score, score
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import msg

T = TypeVar("T")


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
        self.name, self.cards = name, words.DECKS[name].names
        self._plays: dict[str, WrittenPlay] = {}
        self.spelling = Spelling(self.spelt)

    def cards_of(self, cards: Cards) -> tuple[Card, ...]:
        return tuple(Card(self.cards[card]) for card in cards_in(cards))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return notation_named, (self.name,)

    def spelt(self, play: WrittenPlay) -> Play:
        text = Play(notated(play, self.cards))
        self._plays[text] = play[0], play[1] or None  # as in a record, a bare card takes what it must
        return text

    def read(self, text: str, _phase: str = "play") -> WrittenPlay:
        if text in self._plays:
            return self._plays[text]
        plays = read_move(words.plays.read, text, self.name)
        if len(plays) != 1:
            raise IllegalMoveError("bad-value", msg("{text} is not one play", text=quoted(text)))
        return plays[0]


@cache
def notation_named(name: str) -> Notation:
    """Each is made once, since views are equal only if they share it."""
    return Notation(name)


def _from_side(seat: Seat, pair: Sequence[T]) -> tuple[T, T]:
    return pair[seat & 1], pair[~seat & 1]


@dataclass(frozen=True, repr=False)
class View(games.View):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    _view: view.View
    _notation: Notation
    _seats: tuple[str, ...] = COMPASS
    _named: tuple[str, ...] = COMPASS
    """The game's `players`, who may be two sides."""

    @property
    def phase(self) -> str:
        return "finished" if self._view.finished else "play"

    @property
    def turn(self) -> str | None:
        return None if self._view.finished else self._names[len(self._view.history) % 4]

    @property
    def hand(self) -> tuple[Card, ...]:
        """From ace to king."""
        return self._notation.cards_of(self._view.hand)

    @property
    def dealer(self) -> str:
        return self._names[-1]

    @property
    def table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._view.table)

    @property
    def start_table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._view.start_table)

    @property
    def plays(self) -> tuple[tuple[str, Play], ...]:
        """Each play so far, after its player's name."""
        return tuple(zip(cycle(self._names), map(self._notation.spelt, self._view.history)))

    @property
    def points(self) -> tuple[int, int]:
        """The match before this deal, with this player's side first."""
        return _from_side(self._view.seat, self._view.totals)

    @property
    def piles(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """The cards that each side has taken, with this player's side first."""
        return _from_side(self._view.seat, [*map(self._notation.cards_of, imagined(self._view, Random(0)).piles)])

    @property
    def sweeps(self) -> tuple[int, int]:
        """Each side's in this deal, with this player's side first."""
        return _from_side(self._view.seat, imagined(self._view, Random(0)).sweeps)

    def sample(self, rng: Random) -> "Deal":
        """A deal in which this player has this view, with the hidden cards drawn at random."""
        seen, first = self._view, self._seats.index(self._names[0])
        if seen.finished and seen.plays_left:
            raise ValueError("this deal was counted without all its plays, so no cards can be dealt to it")
        match = Match(seen.rules, first - 1 & 3, _from_side(first, seen.totals), seen.number - 1)
        return Deal(imagined(seen, rng, first, self._notation.cards), self._named, match, self._notation)

    def __hash__(self) -> int:
        return hash((self._view.seat, self._view.hand, self._view.start_table, self._view.history))

    @property
    def _names(self) -> Sequence[str]:
        return self._view.names

    def _question(self) -> dict[str, Any]:
        return question(self._view, self._notation.cards)


class Deal(games.Deal[Engine, Play, View]):
    """One deal, play by play. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _before: Match
    _played = staticmethod(recorded)

    def __init__(
        self,
        engine: Engine,
        named: tuple[str, ...],
        before: Match,
        notation: Notation,
        recorded: Values | None = None,
        counted: Score | None = None,
    ) -> None:
        super().__init__(engine, tuple(engine.names), before, recorded)
        self._named, self._counted, self._notation = named, counted, notation
        self._read, self._spell = self._notation.read, self._notation.spelt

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

    def _score(self) -> Score:
        self._must_be_finished()
        if self._counted and not self._changed:
            return self._counted
        return score(self._engine.result, self._engine.rules)

    def _view(self, seat: int) -> View:
        return View(self._engine.view(seat, self._before), self._notation, self._players, self._named)


class Game(games.Game[Deal, Match]):
    """A match for four, named in order of play. The first and the third are partners, and the last deals first.

    Two names are the two sides. `rules` is a mapping of house rules and `start` the totals so far, as in a record.
    What a record could not say raises RecordError, which is a ValueError.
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
        start: Sequence[int] | Mapping[str, int] | None = None,
    ) -> None:
        self._start(players, notation=notation, rules=rules, target=target, start=start)

    @property
    def players(self) -> tuple[str, ...]:
        return self._named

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
        if hands is None and table is not None:
            raise ValueError("a table needs the hands that go with it")
        if hands is None:
            engine = self._engine(*shuffled(Random(seed), self._rules), self._open_match().first)
        elif seed is not None:
            raise ValueError("give either a seed or the hands")
        elif not (engine := self._dealt(hands=hands, table=table)._engine).hands_known:
            raise ValueError("of the four hands and the table, only one may be left out")
        return Deal(engine, self._named, self._states[-1], self._notation)

    @property
    def _names(self) -> tuple[str, ...]:
        return self._writer.names

    def _engine(self, hands: Sequence[Cards], table: Cards, first: Seat) -> Engine:
        return Engine(hands, table, self._rules, first, self._names, self._notation.cards)

    def _open_match(self) -> Match:
        if self._is_bare:
            raise ValueError(msg("this match is known only by its result, so no deal can be added to it"))
        return self._states[-1]

    def _follow(self, score: ScoponeScore) -> None:
        self._notation: Notation = notation_named(score.form.reader.notation)
        self._named, self._writer = score.players, Writer(score.seats, self._notation.name)
        self._states = [score.match if score.is_bare else Match.starting(score.rules, score.start)]
        self._is_bare, self._explicit = score.is_bare, score.form.captures == "explicit"
        unfinished = next((last for last in score.deals[-1:] if last.score is None), None)
        for scored in score.entries:
            if isinstance(scored, Adjustment):
                (match := replace(self._states[-1])).adjust(scored.points)
                self._write(scored.form.values(), match)
            elif scored is not unfinished:
                self._write(followed := self._deal_of(scored), self._after(followed))
        self.current = self._deal_of(unfinished) if unfinished else None

    def _judge(self, reader: Reader, node: nodes.Node) -> tuple[Sequence[object], Match]:
        reader.seat_players(self._names)
        reader.notation = self._notation.name
        scorer = Scorer(reader, self._named, replace(self._open_match()), self._explicit)
        scorer.add(node)
        return scorer.entries, scorer.match

    def _line_of(self, scored: ScoredDeal | Adjustment) -> Deal | Values:
        return scored.form.values() if isinstance(scored, Adjustment) else self._deal_of(scored)

    def _deal_of(self, scored: ScoredDeal) -> Deal:
        engine = scored.engine or self._engine([0] * 4, 0, starter(scored.dealer))
        if scored.score:
            engine.conclude(scored.score.hauls or engine.result)
        values = scored.form.values() if scored.form else {}
        return Deal(engine, self._named, self._states[-1], self._notation, values, scored.score)

    def _after(self, deal: Deal) -> Match:
        """A record may hold a deal that broke off, which only passes the cards on."""
        match = replace(self._states[-1])
        if deal.finished:
            scored = deal._score()
            match.add(scored.points, scored.cappotto)
        match.dealer = deal._engine.first
        return match

    def _node_of(self, line: Values) -> nodes.Mapping:
        return DealForm.write(self._writer, line)

    def _record_of(self, deals: list[Deal | Values], ending: Values) -> nodes.Mapping:
        lines = [each._values() if isinstance(each, Deal) else each for each in deals]
        return record_of(self._heading, lines, ending, self._writer)

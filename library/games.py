"""What the playable games share: an engine behind names and text, and the record of its deals.

A move or a card is the text that players write, so it prints, sorts and compares as that.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from tallyhand.library.sources import record_from
from tallyhand.records.problems import RecordError
from tallyhand.records.spelling import folded
from tallyhand.records.text import nodes
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Node, Scalar
from tallyhand.records.text.parsing import parse
from tallyhand.records.text.printing import as_json
from tallyhand.records.text.slips import ParseError
from tallyhand.records.values.forms import Annotated, Values
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.records.verdict import Score, judge
from tallyhand.rules.engine import Engine, RuleError
from tallyhand.rules.house_rules import GameRules, Setting, described
from tallyhand.rules.wording import listed, msg

T = TypeVar("T")
S = TypeVar("S", bound="_State")
E = TypeVar("E", bound=Engine[Any, Any, Any])
M = TypeVar("M", bound="Move")
V = TypeVar("V", bound="View")
D = TypeVar("D", bound="Deal[Any, Any, Any]")
G = TypeVar("G", bound="Game[Any, Any]")

_DEALS, _EXPECT = ("first-half", "half-time", "deals"), ("expect", "expect-after")


class IllegalMoveError(ValueError):
    """A move that the rules refuse, or text that is no move. `code` and `message` are those that `check` gives."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


class Move(str):
    """A move, such as `6S`, `pass`, `7S 8D` or `7D x 4H 3C`."""

    __slots__ = ()


class Card(Move):
    """A card, such as `10H`. In Preference, playing it is a move."""

    __slots__ = ()

    @property
    def rank(self) -> str:
        return self[:-1]

    @property
    def suit(self) -> str:
        return self[-1]


def read_move(read: Callable[[Reader, Node], T], text: str, notation: str = "standard") -> T:
    """Text in any spelling that a record allows."""
    reader = Reader(Record("", 1, 1, text))
    reader.notation = notation
    try:
        return read(reader, Scalar(text))
    except ReportedError:
        raise IllegalMoveError(reader.problems[0].code, reader.problems[0].message) from None


class View(ABC):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    _view: Any

    @property
    def player(self) -> str:
        """Whose view it is."""
        return self._names[cast(int, self._view.seat)]

    @property
    @abstractmethod
    def phase(self) -> str:
        """What is being decided, or `finished`."""

    @property
    @abstractmethod
    def turn(self) -> str | None:
        """Who decides."""

    @property
    @abstractmethod
    def hand(self) -> tuple[Card, ...] | None:
        """The player's own cards."""

    @abstractmethod
    def sample(self, rng: Random) -> "Deal[Any, Any, Any]":
        """A deal in which this player has this view, with the hidden cards drawn at random where they can lie."""

    def as_dict(self) -> dict[str, Any]:
        """What an `exec:` bot in this seat is sent, with the cards as this game writes them.

        Its `legal` is empty while another player decides, and `push` takes each item of it.
        """
        sent: dict[str, Any] = json.loads(json.dumps(self._question()))
        return sent

    def __repr__(self) -> str:
        return f"<View of {self.player}, {self.phase}: {' '.join(self.hand or ['no cards'])}>"

    @property
    @abstractmethod
    def _names(self) -> Sequence[str]: ...

    @abstractmethod
    def _question(self) -> dict[str, Any]: ...


class Deal(ABC, Generic[E, M, V]):
    """One deal, move by move. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _NOTED: ClassVar[frozenset[str]] = frozenset()
    """Keys that stay true whatever moves are made, beside the dealer and the free ones."""
    _read: Callable[[str, Any], Any]
    """From text and the phase to the engine's move."""
    _spell: Callable[[Any], M]
    _played: Callable[[E], Values]
    """The cards and the moves, as a record holds them."""

    def __init__(self, engine: E, players: tuple[str, ...], before: object, recorded: Values | None = None) -> None:
        self._engine, self._players, self._before = engine, players, before
        self._recorded, self._changed = recorded, False

    @property
    def phase(self) -> str:
        """What is being decided, or `finished`."""
        return self._engine.phase

    @property
    def turn(self) -> str | None:
        """The name of the player who decides, or None once the deal is finished."""
        return None if self._engine.finished else self._players[self._engine.turn]

    @property
    def finished(self) -> bool:
        return self._engine.finished

    @property
    def moves(self) -> list[M]:
        """Those made so far. In a recorded deal `?` stands for what the record leaves out, and `!` marks a foul."""
        return list(map(self._spell, self._engine.moves))

    @abstractmethod
    def legal_moves(self) -> list[M]:
        """Every choice of the player in turn, a forced one too."""

    def push(self, move: str | Mapping[str, Any] | list[str]) -> None:
        """Make one of the legal moves, as text or as `as_dict` gives it. Any other raises IllegalMoveError."""
        if not isinstance(move, str):
            move = _as_text(move)
        try:
            self._engine.push(self._read(move, self._engine.phase))
        except RuleError as error:
            raise IllegalMoveError(error.code, error.message) from None
        self._changed = True

    def pop(self) -> M:
        """Take back the last move, and return it. Raises IndexError if there is none."""
        if not self._engine.moves:
            raise IndexError("no move has been made")
        self._changed = True
        return self._spell(self._engine.pop())

    def copy(self: D) -> D:
        """An independent deal in the same position, with the same moves behind it."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _engine=self._engine.copy())
        return twin

    __copy__ = copy

    def view(self, name: str) -> V:
        """All that this player may know now, and nothing else."""
        return self._view(self._seat_of(name))

    @property
    @abstractmethod
    def dealer(self) -> str: ...

    @property
    @abstractmethod
    def gains(self) -> Mapping[str, object]: ...

    def __repr__(self) -> str:
        state = "finished" if self.finished else f"{self.phase}, {self.turn} to move"
        return f"<Deal by {self.dealer}, {state}>"

    @abstractmethod
    def _view(self, seat: int) -> V: ...

    def _values(self) -> Values:
        if self._recorded is not None and not self._changed:
            return self._recorded
        kept = {"dealer", *Annotated.keys, *self._NOTED}
        notes = {key: value for key, value in (self._recorded or {}).items() if key in kept or key[0] in "xX"}
        return notes | self._played(self._engine)

    def _seat_of(self, name: str) -> int:
        if name in self._players:
            return self._players.index(name)
        for seat, player in enumerate(self._players):
            if isinstance(name, str) and folded(player) == folded(name):
                return seat
        raise ValueError(
            msg("{name} is not a player; the players are {names}", name=repr(name), names=listed(self._players))
        )

    def _must_be_finished(self) -> None:
        if not self.finished:
            raise ValueError(msg("the deal is not finished: {name} is to move", name=self.turn))


def _as_text(move: object) -> str:
    match move:
        case {"card": str(card), "takes": [_, *_] as takes}:
            return f"{card} x {' '.join(takes)}"
        case {"card": str(card)}:
            return card
        case [str(one), str(other)]:
            return f"{one} {other}"
    raise TypeError(f"a move is one of legal_moves() or its text, not {type(move).__name__}")


class _State(Protocol):
    """The engine's game. It is never changed once it is made, so that copies of a game and its deals can share it."""

    @property
    def finished(self) -> bool: ...


class Game(ABC, Generic[D, S]):
    """Deals added one after another, and the record of them."""

    _NAME: ClassVar[str]

    current: D | None
    """The unfinished last deal of the record. Set it to a deal in progress, and `dumps` writes that too."""

    _rules: GameRules
    _heading: Values
    _ending: Values
    """The keys of its record that stand after the deals."""
    _recorded: int
    """How many deals an `expect` among those speaks of."""
    _deals: list[D | Values]
    """With the entries that are no deals among them."""
    _states: list[S]
    """Before each of those, and after the last."""

    @classmethod
    def from_record(cls: type[G], record: Record | Mapping[str, Any]) -> G:
        """The game as far as it was recorded. Raises RecordError for any error but an `expect` that differs."""
        if not isinstance(record, Record | Mapping):
            raise TypeError(f"expected one record from load() or loads(), not a {type(record).__name__}")
        return cls._of(_scored(record if isinstance(record, Record) else record_from(record)))

    @property
    @abstractmethod
    def players(self) -> tuple[str, ...]:
        """Those at the table now, clockwise."""

    @property
    def rules(self) -> dict[str, Setting]:
        """The preset and every switch, by name."""
        return described(self._rules)

    @property
    def deals(self) -> list[D]:
        """Copies of the deals that were added."""
        return [deal.copy() for deal in self._deals if isinstance(deal, Deal)]

    @property
    def finished(self) -> bool:
        """Whether the game is over. Deals can still be added, and `check` then warns of them."""
        return self._states[-1].finished

    @property
    @abstractmethod
    def dealer(self) -> str:
        """Who deals next."""

    def add(self, deal: D | Mapping[str, Any]) -> None:
        """Write a finished deal, or a mapping as a record holds one, in place of any `current` deal.

        The mapping may also be an entry that is no deal, such as `{"adjust": ...}` or `{"joins": "Gleb"}`.
        It raises ValueError (RecordError, for a mapping with errors) and changes nothing if that cannot be done.
        """
        added: D | Values
        if isinstance(deal, Mapping):
            added, state = self._judged(record_from(deal))
        else:
            self._must_be_next(deal)
            deal._must_be_finished()
            is_plain = deal._recorded is None and deal._before is self._states[-1]
            added, state = (deal.copy(), self._after(deal)) if is_plain else self._judged_again(deal)
        if isinstance(added, Deal):
            added._must_be_finished()
        self._write(added, state)
        self.current = None

    def pop(self) -> Any:
        """Take back the last deal, and return it; an entry comes back as a mapping. With none it raises IndexError."""
        if not self._deals:
            raise IndexError("the game has no deals")
        last = self._deals[-1]
        popped = last.copy() if isinstance(last, Deal) else json.loads(as_json(self._node_of(last)))
        del self._deals[-1], self._states[-1]
        self.current = None
        if len(self._deals) < self._recorded:
            self._recorded = -1
        return popped

    def copy(self: G) -> G:
        """An independent game with the same deals."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _deals=self._deals[:], _states=self._states[:])
        twin.current = self.current and self.current.copy()
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        return f"<Game of {self._NAME.capitalize()} for {', '.join(self.players)}; deals: {len(self.deals)}>"

    @classmethod
    def _of(cls: type[G], score: Score) -> G:
        game = cls.__new__(cls)
        game._open(score)
        return game

    def _start(self, players: object, **keys: object) -> None:
        given = {key: value for key, value in keys.items() if value is not None}
        self._open(_scored_start(record_from({"game": self._NAME, "players": players, **given})))

    def _open(self, score: Score) -> None:
        if score.form.game != self._NAME:
            raise ValueError(
                msg("this is a record of {game}, not of {other}", game=score.rules.game, other=self._NAME.capitalize())
            )
        values = score.form.values()
        keys = list(values)
        cut = next((place for place, key in enumerate(keys) if key in (*_DEALS, *_EXPECT)), len(keys))
        self._heading = {key: values[key] for key in keys[:cut]}
        self._ending = {key: values[key] for key in keys[cut:] if key not in _DEALS}
        self._rules, self._deals, self.current = score.rules, [], None
        self._follow(score)
        self._recorded = len(self._deals)

    def _write(self, line: D | Values, state: S) -> None:
        self._deals.append(line)
        self._states.append(state)

    def _record(self) -> nodes.Mapping:
        ending, deals = self._ending, self._deals
        if len(deals) != self._recorded:
            ending = {key: value for key, value in ending.items() if key not in _EXPECT}
        if current := self.current:
            self._must_be_next(current)
            if current.finished and "leader" not in current._values():
                _ = current.gains  # raises for a deal that cannot be scored, whose record could not be read
            deals = [*deals, current]
        return self._record_of(deals, ending)

    def _must_be_next(self, deal: D) -> None:
        is_of_this_kind = isinstance(deal, Deal) and type(deal._before) is type(self._states[0])
        if not is_of_this_kind or deal._players != self._names:
            raise ValueError("this is no deal of this game's table")
        if deal.dealer != self.dealer and "dealer" not in (deal._recorded or ()):
            raise ValueError(f"{deal.dealer} dealt this deal, but it is {self.dealer}'s turn; was it added already?")
        if deal._before is not self._states[-1] and any(deal._before is state for state in self._states):
            raise ValueError("the game has gone on since this deal was dealt; was it added already?")

    def _dealt(self, **cards: object) -> D:
        """The next deal from its cards, which are read as a record's are."""
        return cast(D, self._judged(record_from(cards))[0])

    def _judged_again(self, deal: D) -> tuple[D | Values, S]:
        gains = deal.gains
        added, state = self._judged(Record("<deal>", 1, 1, as_json(self._node_of(deal._values()))), may_differ=True)
        if isinstance(added, Deal) and added.finished and added.gains != gains:
            raise ValueError("this deal was dealt under other rules or after other deals, and would score otherwise")
        return added, state

    def _judged(self, record: Record, may_differ: bool = False) -> tuple[D | Values, S]:
        """The next deal from its text, and the state after it. The `expect` of a deal from a record `may_differ`."""
        reader = Reader(record)
        try:
            lines, state = self._judge(reader, parse(reader.record))
        except ParseError as error:
            reader.error(Scalar("", error.start), error.code, error.message)
            raise RecordError(reader.problems) from None
        errors = sorted(problem for problem in reader.problems if problem.severity == "error")
        if reader.errors or (errors and not may_differ):
            raise RecordError(errors)
        [line] = lines
        return self._line_of(line), state

    @property
    @abstractmethod
    def _names(self) -> tuple[str, ...]:
        """Everyone who has sat."""

    @abstractmethod
    def _follow(self, score: Any) -> None:
        """Take the deals and the states from a record."""

    @abstractmethod
    def _judge(self, reader: Reader, node: Node) -> tuple[Sequence[object], S]:
        """What the judge of records makes of the next deal or entry, and the state after it."""

    @abstractmethod
    def _line_of(self, scored: Any) -> D | Values:
        """From the judge's deal or entry, which is the next, to this game's own."""

    @abstractmethod
    def _after(self, deal: D) -> S: ...

    @abstractmethod
    def _node_of(self, line: Values) -> nodes.Mapping: ...

    @abstractmethod
    def _record_of(self, deals: list[D | Values], ending: Values) -> nodes.Mapping: ...


def _scored(record: Record) -> Score:
    verdict = judge(record)
    if verdict.score is None:
        raise RecordError(verdict.problems)
    return verdict.score


_scored_start = lru_cache(maxsize=16)(_scored)
"""A program may well make a new game for each deal."""


# For tallyhand's own commands, since bots and advice work on the engine. They only read: moves go through the deal.


def engine_of(deal: Deal[E, Any, Any]) -> E:
    return deal._engine


def view_of(deal: Deal[Any, Any, Any], seat: int) -> Any:
    return deal._view(seat)._view


def state_of(game: Game[Any, S]) -> S:
    """The engine's game after the deals that were added."""
    return game._states[-1]


def restated(game: G, heading: Values) -> G:
    """The same deals under other keys of the heading, such as the `target`. None takes a key out."""
    twin = game.copy()
    twin._heading = game._heading | heading
    return game.from_record(Record("<game>", 1, 1, as_json(twin._record())))

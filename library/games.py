"""What the games of both kinds share: deals added one after another, and the record of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from tallyhand.library.deals import Deal
from tallyhand.library.sources import record_from
from tallyhand.records.problems import RecordError
from tallyhand.records.text import nodes
from tallyhand.records.text.causes import ParseError
from tallyhand.records.text.parsing import parsable, parse
from tallyhand.records.text.printing import as_json
from tallyhand.records.text.source import Record
from tallyhand.records.values.forms import Values
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader
from tallyhand.records.verdict import Score, judge
from tallyhand.rules.house_rules import GameRules, Setting, described

D = TypeVar("D", bound=Deal[Any, Any, Any])
S = TypeVar("S")
G = TypeVar("G", bound="Game[Any, Any]")

_DEALS = ("first-half", "half-time", "deals")


class Ending(NamedTuple):
    """The keys of a record that stand after its deals."""

    values: Values
    deals: int
    """How many deals its `expect` speaks of."""


class Game(ABC, Generic[D, S]):
    """A state, `S`, is never changed once it is made, so that copies of a game and its deals can share them."""

    _NAME: ClassVar[str]

    current: D | None
    """The unfinished last deal of the record. Set it to a deal in progress, and `dumps` writes that too."""

    _writer: Writer
    _rules: GameRules
    _heading: Values
    _ending: Ending
    _deals: list[D]
    _states: list[S]
    """Before each deal, and after the last."""

    @classmethod
    def from_record(cls: type[G], record: Record | Mapping[str, Any]) -> G:
        """The game as far as it was recorded. Raises RecordError if the record has errors."""
        if not isinstance(record, Record | Mapping):
            raise TypeError(f"expected one record from load() or loads(), not a {type(record).__name__}")
        return cls._of(_scored(record if isinstance(record, Record) else record_from(record)))

    @property
    def players(self) -> tuple[str, ...]:
        return self._writer.names

    @property
    def rules(self) -> dict[str, Setting]:
        """The preset and every switch, by name."""
        return described(self._rules)

    @property
    def deals(self) -> list[D]:
        """Copies of the deals that were added."""
        return [deal.copy() for deal in self._deals]

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether the game is over. Deals can still be added, and `check` then warns of them."""

    @property
    @abstractmethod
    def dealer(self) -> str:
        """Who deals next."""

    def add(self, deal: D | Mapping[str, Any]) -> None:
        """Write a finished deal, or a mapping as a record holds one, in place of any `current` deal.

        It raises ValueError (RecordError, for a mapping with errors) and changes nothing if that cannot be done.
        """
        if isinstance(deal, Mapping):
            added, state = self._judged(record_from(deal))
        else:
            self._must_be_next(deal)
            deal._must_be_finished()
            if deal._recorded is None and deal._before is self._states[-1]:
                added, state = deal.copy(), self._after(deal)
            else:
                added, state = self._judged(Record("<deal>", 1, 1, as_json(self._deal_node(deal))))
        added._must_be_finished()
        self._deals.append(added)
        self._states.append(state)
        self.current = None

    def pop(self) -> D:
        """Take back the last deal that was added, and return it. Raises IndexError if there is none."""
        if not self._deals:
            raise IndexError("the game has no deals")
        self._states.pop()
        self.current = None
        if len(self._deals) <= self._ending.deals:
            self._ending = self._ending._replace(deals=-1)
        return self._deals.pop().copy()

    def copy(self: G) -> G:
        """An independent game with the same deals."""
        twin = copy(self)
        twin._deals, twin._states = self._deals[:], self._states[:]
        twin.current = self.current and self.current.copy()
        return twin

    def __repr__(self) -> str:
        return f"<Game of {self._NAME.capitalize()} for {', '.join(self.players)}; deals: {len(self._deals)}>"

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
            raise ValueError(f"this is a record of {score.rules.game}, not of {self._NAME.capitalize()}")
        values = score.form.values()
        keys = list(values)
        cut = next((place for place, key in enumerate(keys) if key in (*_DEALS, "expect")), len(keys))
        self._writer, self._rules = Writer(score.players, score.form.reader.notation), score.rules
        self._heading = {key: values[key] for key in keys[:cut]}
        self._deals, self.current = [], None
        self._follow(score)
        self._ending = Ending({key: values[key] for key in keys[cut:] if key not in _DEALS}, len(self._deals))

    def _record(self) -> nodes.Mapping:
        ending, deals = self._ending.values, self._deals
        if len(deals) != self._ending.deals:
            ending = {key: value for key, value in ending.items() if key != "expect"}
        if self.current:
            self._must_be_next(self.current)
            deals = [*deals, self.current]
        return self._record_of(deals, ending)

    def _must_be_next(self, deal: D) -> None:
        if (
            not isinstance(deal, Deal)
            or deal._players != self.players
            or type(deal._before) is not type(self._states[0])
        ):
            raise ValueError("this is no deal of this game's table")
        if deal.dealer != self.dealer and "dealer" not in (deal._recorded or ()):
            raise ValueError(f"{deal.dealer} dealt this deal, but it is {self.dealer}'s turn; was it added already?")

    def _judged(self, record: Record) -> tuple[D, S]:
        """The next deal from its text, and the state after it."""
        reader = Reader(parsable(record))
        reader.seat_players(self.players)
        reader.notation = self._writer.notation
        try:
            judged = self._judge(reader, parse(reader.record))
        except ParseError as error:
            reader.error(nodes.Scalar("", error.start), error.code, error.message)
            raise RecordError(reader.problems) from None
        if reader.errors:
            raise RecordError(sorted(problem for problem in reader.problems if problem.severity == "error"))
        return judged

    @abstractmethod
    def _follow(self, score: Any) -> None:
        """Take the deals and the states from a record."""

    @abstractmethod
    def _judge(self, reader: Reader, node: nodes.Node) -> tuple[D, S]: ...

    @abstractmethod
    def _after(self, deal: D) -> S: ...

    @abstractmethod
    def _deal_node(self, deal: D) -> nodes.Mapping: ...

    @abstractmethod
    def _record_of(self, deals: list[D], ending: Values) -> nodes.Mapping: ...


def _scored(record: Record) -> Score:
    verdict = judge(record)
    if verdict.score is None:
        raise RecordError(verdict.problems)
    return verdict.score


_scored_start = lru_cache(maxsize=16)(_scored)
"""A program may well make a new game for each deal."""

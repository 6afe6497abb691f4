"""What the tables of both games share. A table says what is due and makes moves, and never prints or asks.

The record is all its state, since the cards and the bots draw only on the seed and the moment.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from tallyhand.library.beginning import Beginning
from tallyhand.library.games import Deal, Game, IllegalMoveError, engine_of
from tallyhand.library.scoring import score_of
from tallyhand.play import compiling
from tallyhand.play.bots import Roster
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, plain
from tallyhand.records.text.nodes import Sequence as NodeList
from tallyhand.records.values.forms import Values
from tallyhand.records.verdict import Score
from tallyhand.rules.cards import Card, Cards, Seat, cards_in
from tallyhand.rules.wording import msg

D = TypeVar("D", bound=Deal[Any, Any, Any])
G = TypeVar("G", bound=Game[Any, Any])

KEY = "x-play"


class Arrangement(NamedTuple):
    """What a saved game holds beside its deals, so that it goes on as it would have."""

    seat: int
    """The person's place in `players`, from 1."""
    bots: tuple[str, ...]
    """From the person's left on."""
    seed: int
    deals: int | None = None
    """The deals after which play stops, unless the game is over sooner."""
    target: int | None = None
    """Agreed before a first half, which may lower it."""

    @classmethod
    def read(cls, heading: Values) -> "Arrangement | None":
        """None unless the key is there, and is as `written` made it."""
        given = plain(heading[KEY]) if KEY in heading else None
        if not isinstance(given, dict):
            return None
        seat, bots, seed, deals, target = map(given.get, cls._fields)
        if not (isinstance(seat, int) and isinstance(seed, int) and isinstance(bots, list)):
            return None
        if not all(isinstance(bot, str) for bot in bots) or not 1 <= seat <= len(bots) + 1:
            return None
        if not all(each is None or (type(each) is int and each > 0) for each in (deals, target)):
            return None
        return cls(seat, tuple(bots), seed, deals, target)

    def written(self) -> Values:
        pairs: list[tuple[Node, Node]] = [
            (Scalar(name), NodeList(list(map(Quoted, value))) if isinstance(value, tuple) else Scalar(str(value)))
            for name, value in self._asdict().items()
            if value is not None
        ]
        return {KEY: Mapping(pairs)}


class Choice(NamedTuple):
    """What the person is asked."""

    question: str
    labelled: Sequence[str] = ()
    """Moves as they are typed."""
    others: Sequence[str] = ()
    """Those that have no label, since a slip must not make them."""
    shown: Sequence[str] = ()
    """In place of the labelled moves' own text."""
    first_label: int = 1
    """The moves before this one are named in the question."""


class RefusedError(Exception):
    """What was typed changes nothing. The message holds no hidden card."""


class DeclinedError(RefusedError):
    """The line was right, and the dealer said no."""


class CardTable(ABC, Generic[G, D]):
    KIND: ClassVar[str]
    GAME: ClassVar[type[Game[Any, Any]]]
    ROSTER: ClassVar[Roster[Any]]
    COMPANY: ClassVar[tuple[str, ...]]
    """Names for the bots, with one to spare."""
    PLAIN_EXPERT: ClassVar[str]
    """The expert that answers promptly when the search is not compiled."""

    def __init__(self, game: G, arrangement: Arrangement) -> None:
        self.arrangement, self.seat = arrangement, arrangement.seat - 1
        stand_ins = {} if compiling.CAN_COMPILE else {"expert": self.PLAIN_EXPERT}
        seated = {(self.seat + n) % len(game.players): bot for n, bot in enumerate(arrangement.bots, 1)}
        self.bot_names: dict[Seat, str] = {seat: stand_ins.get(bot, bot) for seat, bot in sorted(seated.items())}
        self._take_up(game)

    def _take_up(self, game: G) -> None:
        self.game = game
        self.deal: D | None = game.current
        """The one on the table, which stays there for a while once it is finished and written."""
        self.played = len(deals := game.deals)
        self.previous: D | None = deals[-1] if deals and is_playable(deals[-1]) else None

    @property
    def is_over(self) -> bool:
        most = self.arrangement.deals
        return self.game.current is None and (self.game.finished or (most is not None and self.played >= most))

    @property
    def number(self) -> int:
        """Of the deal on the table, or else of the next."""
        return self.played + (self.deal is None or not self.deal.finished)

    def go_on(self) -> None:
        """Deal, or make one move for which the person is not asked."""
        if self.deal is None:
            self.deal = self._dealt(self.luck("cards"))
            self.game.current = self.deal
        else:
            self._move_unasked(self.deal)

    def clear(self) -> None:
        """Take a finished deal off the table."""
        self.previous, self.deal = self.deal, None

    def undo(self) -> None:
        """Go back to the person's last decision, in this deal or an earlier one."""
        game, played = self.game.copy(), self.played
        deal = game.current
        while True:
            if deal is None or not deal.moves:
                last, played = game.pop() if played else None, played - 1
                if not isinstance(last, Deal) or not is_playable(last):
                    raise RefusedError(msg("there is no move of yours to take back"))
                deal = cast(D, last)
            deal.pop()
            if self._was_asked(deal, played + 1):
                break
        game.current = deal
        self._take_up(game)

    def call_time(self) -> None:
        raise RefusedError(msg("only the Preference of 1971 has a last lap"))

    def score(self) -> Score:
        """Of the finished deals."""
        game = self.game.copy()
        game.current = None
        return score_of(game)

    def luck(self, purpose: str, *moment: object) -> str:
        """It depends on nothing that went before, so that a game goes the same way after `undo` or `--resume`."""
        return " ".join(map(str, (self.arrangement.seed, purpose, self.number, *moment)))

    def _push(self, deal: D, move: str) -> None:
        try:
            deal.push(move)
        except IllegalMoveError as error:
            # The engine would say who has the card.
            is_telling = error.code == "card-not-held" and deal.phase == "play"
            raise RefusedError(self._not_held(deal) if is_telling else error.message) from None
        if deal.finished:
            self.game.add(deal)
            self.played += 1

    @staticmethod
    @abstractmethod
    def with_an_end(start: Beginning, deals: int | None) -> Beginning:
        """So that the game is over some time."""

    @abstractmethod
    def seat_bots(self, running: ExitStack, show_stderr: bool) -> None: ...

    @abstractmethod
    def choice(self) -> Choice | None:
        """None while the person is not asked."""

    @abstractmethod
    def answer(self, text: str) -> None:
        """A move as it was typed. Raises RefusedError."""

    @abstractmethod
    def _dealt(self, seed: str) -> D: ...

    @abstractmethod
    def _move_unasked(self, deal: D) -> None: ...

    @abstractmethod
    def _was_asked(self, deal: D, number: int) -> bool: ...

    @abstractmethod
    def _not_held(self, deal: D) -> str: ...


def is_playable(deal: Deal[Any, Any, Any]) -> bool:
    """One that was written into the file by hand may lack cards or moves."""
    engine = engine_of(deal)
    is_whole = engine.hands_known and not getattr(engine, "ending", None)
    return is_whole and not any(move[-1] in "?!" for move in deal.moves) and bool(deal.moves or not deal.finished)


def in_order(cards: Cards, suits: Sequence[Cards]) -> list[Card]:
    """As a hand is held: by suit, and from the highest down."""
    return [card for suit in suits for card in reversed(cards_in(cards & suit))]

"""A game of Preference, deal by deal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, TypeVar, cast

from tallyhand.library import games
from tallyhand.library.games import Card, IllegalMoveError, Move, read_move
from tallyhand.library.sources import record_from
from tallyhand.play.preference.roster import question
from tallyhand.records.preference import words
from tallyhand.records.preference.deal_judge import NOTED
from tallyhand.records.preference.judge import Scorer
from tallyhand.records.preference.recording import node_of_line, record_of, recorded
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.preference.words import plays
from tallyhand.records.text import nodes
from tallyhand.records.values.forms import Values
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import keyword, quoted
from tallyhand.rules.cards import Cards, by_bytes, cards_in, set_of
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference import deal, game, moves, view
from tallyhand.rules.preference.auction import PASS
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.whisting import Whist, players_of_hands

# MERGED Between the engine's moves and their text.

M = TypeVar("M")

CARDS = tuple(map(Card, NAMES))

_WORDS: dict[str, moves.Move] = {str(word): word for word in (*moves.Word, Whist.WHIST, Whist.HALF)}


def cards_of(cards: Cards) -> tuple[Card, ...]:
    return tuple(CARDS[card] for card in cards_in(cards))


def spelt(move: moves.Move) -> Move:
    return CARDS[move] if isinstance(move, int) else Move(move)


moves_of: Callable[[Cards], list[Move]] = by_bytes(CARDS)
DISCARDS = moves.Discards(spelt)
SPELT = Memo(spelt)
_lists: dict[int, tuple[object, list[Move]]] = {}


def all_spelt(legal: Sequence[moves.Move]) -> list[Move]:
    """For the long lists of calls. The engine has each just once, so its identity will do for a key."""
    if id(legal) not in _lists:
        _lists[id(legal)] = legal, list(map(spelt, legal))
    return _lists[id(legal)][1][:]


@lru_cache(maxsize=4096)
def read(text: str, phase: moves.Phase) -> moves.Move:
    """The phase decides whether `7S` is a bid, a contract or a card, as its key does in a record."""
    if (word := _WORDS.get(keyword(text))) is not None:
        return word
    if phase in ("level", "contract"):
        return read_move(words.contract.read, text)
    if phase in ("talon", "discard"):
        pair = read_move(words.two_cards.read, text)
        return moves.Discard(set_of(pair or ()))
    if phase in ("blind", "auction"):
        return _only(read_move(words.calls.read, text), text)
    if phase in ("whist", "open") and words.DECK.card(text) is None:
        return _answer(text)
    return _only(read_move(plays.read, text), text)


def _answer(text: str) -> Whist:
    try:
        if read_move(words.calls.read, text) == [PASS]:
            return Whist.PASS
    except IllegalMoveError:
        pass
    raise IllegalMoveError(
        "bad-value", f"{quoted(text)} is not a defender's answer: whist, pass, half-whist, open or closed"
    )


def _only(found: list[M] | None, text: str) -> M:
    if not found or len(found) > 1:
        raise IllegalMoveError("bad-value", f"{quoted(text)} is not one move")
    return found[0]


# MERGED What one player knows of a Preference deal.


@dataclass(frozen=True, repr=False)
class View(games.View):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    _view: view.View

    @property
    def player(self) -> str:
        return self._names[self._view.seat]

    @property
    def phase(self) -> str:
        return self._view.phase

    @property
    def turn(self) -> str | None:
        seen = self._view
        if seen.phase == "play":
            return self._names[players_of_hands(seen.result, seen.rules)[seen.turn]]
        return None if seen.phase == "finished" else self._names[seen.turn]

    @property
    def hand(self) -> tuple[Card, ...] | None:
        """By suit from spades, and rising. None before the player has looked, and empty for a resting dealer."""
        own = self._view.hands[self._view.seat]
        return None if own is None else cards_of(own)

    @property
    def dealer(self) -> str:
        return self._names[self._view.result.seating.dealer]

    @property
    def auction(self) -> tuple[tuple[str, Move], ...]:
        """Each call, after its player's name."""
        return tuple((self._names[seat], spelt(call)) for seat, call in self._view.calls)

    @property
    def declarer(self) -> str | None:
        declarer = self._view.result.declarer
        return None if declarer is None else self._names[declarer]

    @property
    def contract(self) -> str | None:
        """Once it is named. It may be `all-pass`."""
        return str(self._view.result.contract) if self._view.contract_is_named else None

    @property
    def talon(self) -> tuple[Card, ...]:
        """The cards of it that have been turned up."""
        return tuple(CARDS[card] for card in self._view.talon)

    @property
    def discard(self) -> tuple[Card, ...]:
        """The player's own."""
        return cards_of(self._view.discard)

    @property
    def whisters(self) -> tuple[str, ...]:
        return tuple(self._names[seat] for seat in self._view.result.whisters or ())

    @property
    def open_hands(self) -> dict[str, tuple[Card, ...]]:
        """The other players' hands that lie open."""
        hands = zip(self._names, self._view.hands, strict=True)
        return {name: cards_of(hand) for name, hand in hands if hand and name != self.player}

    @property
    def plays(self) -> tuple[tuple[str, Card], ...]:
        """Each card so far, after the name of the hand that it came from."""
        return tuple((self._names[seat], CARDS[card]) for seat, card in self._view.plays)

    @property
    def trick(self) -> tuple[tuple[str, Card], ...]:
        """The same, for the trick in progress."""
        return tuple((self._names[seat], CARDS[card]) for seat, card in self._view.trick)

    @property
    def tricks(self) -> dict[str, int]:
        """How many each player has taken."""
        return dict(zip(self._names, self._view.taken, strict=True))

    def __hash__(self) -> int:
        seen = self._view
        return hash((seen.seat, seen.phase, seen.hands, seen.calls, seen.talon, seen.whists, seen.plays))

    @property
    def _names(self) -> tuple[str, ...]:
        return self._view.game.names

    def _question(self) -> dict[str, Any]:
        return question(self._view)


# MERGED A deal of Preference, move by move.


class Deal(games.Deal[deal.Deal, Move, View]):
    """One deal, move by move. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _NOTED = NOTED
    _read = staticmethod(read)

    @property
    def dealer(self) -> str:
        return self._players[self._engine.seating.dealer]

    @property
    def hands(self) -> dict[str, tuple[Card, ...]]:
        """What each player holds now, as far as the hands are known. A referee knows this, and no player."""
        engine = self._engine
        known = [seat for seat in engine.seating.active if engine.hands[seat]]
        return {self._players[seat]: cards_of(engine.held(seat)) for seat in known}

    @property
    def talon(self) -> tuple[Card, ...]:
        """As dealt, in the order turned."""
        return tuple(CARDS[card] for card in self._engine.talon)

    @property
    def declarer(self) -> str | None:
        return None if self._engine.declarer is None else self._players[self._engine.declarer]

    @property
    def contract(self) -> str | None:
        """Once it is settled. It may be `all-pass`."""
        return None if self._engine.contract is None else str(self._engine.contract)

    @property
    def tricks(self) -> dict[str, int]:
        """Those taken so far, or those that the record gives."""
        engine = self._engine
        taken = engine.result.tricks or dict(enumerate(engine.play.taken if engine.play else ()))
        return {self._players[seat]: tricks for seat, tricks in sorted(taken.items())}

    @property
    def gains(self) -> dict[str, Fraction]:
        """What `add` would do to each balance, in whists. Raises ValueError unless the deal is finished."""
        self._must_be_finished()
        engine = self._engine
        if engine.ending:
            raise ValueError("an ending can be solved and played out, but only a whole deal is scored")
        result = completed(engine.result, engine.terms)
        for fault in faults(result, engine.terms):  # a position may have been played out without its whisters
            raise ValueError(fault.message)
        return dict(zip(self._players, map(Fraction, engine.game.gains(result)), strict=True))

    def legal_moves(self) -> list[Move]:
        """Every choice of the player in turn, a forced one too. What they may volunteer comes last."""
        engine = self._engine
        if engine.phase == "play" and engine.play:
            return moves_of(engine.play.legal())
        if engine.phase == "auction":
            return all_spelt(engine.auction.legal())
        if engine.phase == "blind":
            return [SPELT[moves.Word.LOOK], *all_spelt(engine.auction.legal(blind=True))]
        if engine.phase == "discard":
            asked = DISCARDS.of(engine.discardable)
            return [*asked, *map(SPELT.__getitem__, engine.volunteered_moves())]
        return list(map(SPELT.__getitem__, engine.legal_moves()))

    def _spell(self, move: moves.Move) -> Move:
        return spelt(move)

    def _view(self, seat: int) -> View:
        return View(self._engine.view(seat))

    def _worth(self) -> object:
        return self.gains

    def _played(self) -> Values:
        return recorded(self._engine)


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

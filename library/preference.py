"""Preference for a program to play: the text of its moves, a view, a deal and a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from tallyhand.library import games
from tallyhand.library.games import Card, IllegalMoveError, Move, read_move
from tallyhand.play.preference.roster import question
from tallyhand.records.preference import words
from tallyhand.records.preference.deal_judge import NOTED
from tallyhand.records.preference.judge import Scorer
from tallyhand.records.preference.recording import node_of_line, record_of, recorded
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.spelling import keyword, quoted
from tallyhand.records.terms import other_words
from tallyhand.records.text import nodes
from tallyhand.records.values.forms import Values
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Cards, by_bytes, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference import deal, game, moves, view
from tallyhand.rules.preference.auction import PASS
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.whisting import Whist, players_of_hands
from tallyhand.rules.wording import Term, either, msg

M = TypeVar("M")

_CARDS = tuple(map(Card, NAMES))
_WORDS: dict[str, moves.Move] = {str(word): word for word in (*moves.Word, Whist.WHIST, Whist.HALF)}
_WORDS |= {word: _WORDS[term] for word, term in other_words(_WORDS).items()}


def _cards_of(cards: Cards) -> tuple[Card, ...]:
    return tuple(_CARDS[card] for card in cards_in(cards))


def spelt(move: moves.Move) -> Move:
    return _CARDS[move] if isinstance(move, int) else Move(move)


# A program asks for the legal moves at every turn, so their text is looked up.
_plays_of: Callable[[Cards], list[Move]] = by_bytes(_CARDS)
_DISCARDS, _SPELT = moves.Discards(spelt), Memo(spelt)
_CALLS: dict[int, tuple[object, list[Move]]] = {}


def _calls_of(legal: Sequence[moves.Move]) -> list[Move]:
    """The engine has each list of calls just once, so its identity will do for a key."""
    if id(legal) not in _CALLS:
        _CALLS[id(legal)] = legal, list(map(spelt, legal))
    return _CALLS[id(legal)][1][:]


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
        with suppress(IllegalMoveError):
            if read_move(words.calls.read, text) == [PASS]:
                return Whist.PASS
        answers = either(map(Term, ("whist", "pass", "half-whist", "open", "closed")))
        message = msg("{text} is not a defender's answer: {answers}", text=quoted(text), answers=answers)
        raise IllegalMoveError("bad-value", message)
    return _only(read_move(words.plays.read, text), text)


def _only(found: list[M] | None, text: str) -> M:
    if not found or len(found) > 1:
        raise IllegalMoveError("bad-value", msg("{text} is not one move", text=quoted(text)))
    return found[0]


@dataclass(frozen=True, repr=False)
class View(games.View):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    _view: view.View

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
        return None if own is None else _cards_of(own)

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
        return tuple(_CARDS[card] for card in self._view.talon)

    @property
    def discard(self) -> tuple[Card, ...]:
        """The player's own."""
        return _cards_of(self._view.discard)

    @property
    def whisters(self) -> tuple[str, ...]:
        return tuple(self._names[seat] for seat in self._view.result.whisters or ())

    @property
    def open_hands(self) -> dict[str, tuple[Card, ...]]:
        """The other players' hands that lie open."""
        hands = zip(self._names, self._view.hands, strict=True)
        return {name: _cards_of(hand) for name, hand in hands if hand and name != self.player}

    @property
    def plays(self) -> tuple[tuple[str, Card], ...]:
        """Each card so far, after the name of the hand that it came from."""
        return tuple((self._names[seat], _CARDS[card]) for seat, card in self._view.plays)

    @property
    def trick(self) -> tuple[tuple[str, Card], ...]:
        """The same, for the trick in progress."""
        return tuple((self._names[seat], _CARDS[card]) for seat, card in self._view.trick)

    @property
    def tricks(self) -> dict[str, int]:
        """How many each player has taken."""
        return dict(zip(self._names, self._view.taken, strict=True))

    def sample(self, rng: Random) -> "Deal":
        """A deal in which this player has this view, with the hidden cards drawn at random where they can lie.

        The calls make no hand likelier than another. Raises ValueError after a foul, and for a recorded deal
        whose result no cards can give, such as a contract with no trump named.
        """
        from tallyhand.play.preference.imagining import imagined  # it loads a kernel

        try:
            return Deal(imagined(self._view, rng), self._names, self._view.game)
        except RuleError as error:
            raise ValueError(error.message) from None

    def __hash__(self) -> int:
        seen = self._view
        return hash((seen.seat, seen.phase, seen.hands, seen.calls, seen.talon, seen.whists, seen.plays))

    @property
    def _names(self) -> tuple[str, ...]:
        return self._view.game.names

    def _question(self) -> dict[str, Any]:
        return question(self._view)


class Deal(games.Deal[deal.Deal, Move, View]):
    """One deal, move by move. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _NOTED = NOTED
    _read, _spell, _played = staticmethod(read), staticmethod(spelt), staticmethod(recorded)

    @property
    def dealer(self) -> str:
        return self._players[self._engine.seating.dealer]

    @property
    def hands(self) -> dict[str, tuple[Card, ...]]:
        """What each player holds now, as far as the hands are known. A referee knows this, and no player."""
        engine = self._engine
        known = [seat for seat in engine.seating.active if engine.hands[seat]]
        return {self._players[seat]: _cards_of(engine.held(seat)) for seat in known}

    @property
    def talon(self) -> tuple[Card, ...]:
        """As dealt, in the order turned."""
        return tuple(_CARDS[card] for card in self._engine.talon)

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
            raise ValueError(msg("an ending can be solved and played out, but only a whole deal is scored"))
        result = completed(engine.result, engine.terms)
        for fault in faults(result, engine.terms):  # a position may have been played out without its whisters
            raise ValueError(fault.message)
        gains = engine.game.copy().write(result).gains(engine.game.rules.scale)
        return dict(zip(self._players, map(Fraction, gains), strict=True))

    def legal_moves(self) -> list[Move]:
        """Every choice of the player in turn, a forced one too. What they may volunteer comes last."""
        engine = self._engine
        if engine.phase == "play" and engine.play:
            return _plays_of(engine.play.legal())
        if engine.phase == "auction":
            return _calls_of(engine.auction.legal())
        if engine.phase == "blind":
            return [_SPELT[moves.Word.LOOK], *_calls_of(engine.auction.legal(blind=True))]
        if engine.phase == "discard":
            return [*_DISCARDS.of(engine.discardable), *map(_SPELT.__getitem__, engine.volunteered_moves())]
        return list(map(_SPELT.__getitem__, engine.legal_moves()))

    def _view(self, seat: int) -> View:
        return View(self._engine.view(seat))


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
            preset = self._rules.preset
            raise ValueError(
                msg("these rules ({preset}) have no first half: the switch 'halves' is false", preset=preset)
            )

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._names[seat] for seat in self._states[-1].course.table)

    @property
    def dealer(self) -> str:
        return self._names[self._states[-1].course.dealer]

    @property
    def balance(self) -> dict[str, Fraction]:
        """The balance so far of everyone who has sat, in whists."""
        return dict(zip(self._names, map(Fraction, self._states[-1].balances), strict=True))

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
        if hands is None and talon is not None:
            raise ValueError("a talon needs the hands that go with it")
        if hands is None:
            engine = deal.Deal.shuffled(state, Random(seed))
        elif seed is not None or not hands or not (engine := self._dealt(hands=hands, talon=talon)._engine).hands_known:
            raise ValueError("give either a seed or the three hands")
        if last_lap:
            if not state.rules.halves or engine.part is Part.FIRST_HALF:
                raise ValueError(msg("only a game of 1971 has a time limit, and only after its first half"))
            engine = deal.Deal(state, engine.hands, engine.talon, engine.noted._replace(last_lap=True))
        return Deal(engine, state.names, state)

    @property
    def _names(self) -> tuple[str, ...]:
        return self._states[-1].names

    def _open_sheet(self) -> game.Game:
        if self._states[-1].sheet.settled:
            raise ValueError(msg("this game is known only by its balances, so it has no sheet to go on with"))
        return self._states[-1]

    def _follow(self, score: PreferenceScore) -> None:
        self._states = [score.game.restarted(score.rules)]
        for scored in score.lines:
            if isinstance(scored, ScoredChange):
                (state := self._states[-1].copy()).change(scored.change)
                self._write(scored.form.values(), state)
            elif scored.written:
                self._write(followed := self._deal_of(scored), self._after(followed))
            else:
                self.current = self._deal_of(scored)

    def _judge(self, reader: Reader, node: nodes.Node) -> tuple[Sequence[object], game.Game]:
        scorer = Scorer(reader, state := self._open_sheet().copy(), state.rules)
        scorer.changes_of_players = self._changes_of_players()
        reader.seat_players(state.names, state.course.table)
        reader.players_changed = scorer.changes_of_players > 0
        scorer.add(state.course.part, node, is_last=True)
        return scorer.lines, state

    def _line_of(self, scored: ScoredDeal | ScoredChange) -> Deal | Values:
        return scored.form.values() if isinstance(scored, ScoredChange) else self._deal_of(scored)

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

    def _node_of(self, line: Values) -> nodes.Mapping:
        return node_of_line(self._writer(), line)

    def _record_of(self, deals: list[Deal | Values], ending: Values) -> nodes.Mapping:
        by_part = [
            (each._engine.part, each._values()) if isinstance(each, Deal) else (before.course.part, each)
            for each, before in zip(deals, self._states, strict=False)
        ]
        return record_of(self._heading, by_part, ending, self._writer(), self._states[0].course.whole)

    def _writer(self) -> Writer:
        by_name = self._changes_of_players() > 0 or "players" not in self._heading
        return Writer(self._names, players_changed=by_name)

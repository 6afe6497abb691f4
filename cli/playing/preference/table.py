"""A person and two or three bots play Preference."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import cast

from tallyhand.cli.keeping.showing import running_blocks
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Lines
from tallyhand.cli.pages.preference.payments import payment_lines
from tallyhand.cli.playing.arrangement import Arrangement
from tallyhand.cli.playing.preference import choices, targets
from tallyhand.cli.playing.preference.person import InvitedError, Person
from tallyhand.cli.playing.preference.scene import scene_of, score_table
from tallyhand.cli.playing.preference.story import story_of
from tallyhand.cli.playing.screen import Choice, Scene
from tallyhand.cli.playing.table import DeclinedError, RefusedError, Table, Tip
from tallyhand.library.deals import engine_of
from tallyhand.library.games import state_of
from tallyhand.library.moves import IllegalMoveError
from tallyhand.library.preference import notation
from tallyhand.library.preference.public_deal import Deal
from tallyhand.library.preference.public_game import Game
from tallyhand.library.solving import solve
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.roster import ROSTER, seated
from tallyhand.play.preference.table import move_of
from tallyhand.play.preference.whole_game import time_is_up
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.preference.words import DECK
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deck import TRICKS, named
from tallyhand.rules.preference.moves import Discard, Word, notated
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View


class GameTable(Table[Game, Deal]):
    PLAIN_EXPERT = "expert:4"

    def __init__(self, game: Game, arrangement: Arrangement) -> None:
        super().__init__(game, arrangement)
        self._bots: list[Bot] = []
        self._person = Person()
        self._declined_in: Deal | None = None
        self._claims: dict[int, int] = {}
        """For each deal that was claimed, how many moves it had then."""
        self._put_aside = 0
        """The first card of a discard that is made one at a time."""

    def seat_bots(self, names: Sequence[str], running: ExitStack, show_stderr: bool) -> None:
        self._bots = running.enter_context(seated(list(filter(None, names)), show_stderr))
        self._bots.insert(self.seat, self._person)

    def choice(self) -> Choice | None:
        deal = self.deal
        if deal is None:
            return targets.choice(self.game, self.seat)
        if self._person.is_invited:
            return Choice(f"{deal.declarer} invites you to share the deal, win or lose:", ("accept", "decline"))
        if not self._decides(deal):
            return None
        return choices.choice_of(self._view(deal), self._volunteered(deal), self._put_aside)

    def answer(self, text: str) -> None:
        if self.deal is None:
            self.game = targets.chosen(self.game, text)
        elif not self._person.is_invited:
            self._make(self.deal, choices.in_plain_words(text, self._view(self.deal)))
        elif reply := choices.INVITATION.get(keyword(text)):
            self._person.reply(reply == "accept", self.number, len(self.deal.moves))
        else:
            raise RefusedError("answer accept or decline")

    def advice(self) -> Tip:
        from tallyhand.cli.advising.hints import hint

        if self.deal is None:
            return targets.advice(self.game)
        if self._person.is_invited:
            reply = "accept" if self._adviser().accepts(self._view(self.deal)) else "decline"
            return Tip(reply, [f"The bot club:strong would {reply}."])
        view, seed = self._view(self.deal), self._advice_seed(self.deal)
        found = hint(view, seed, terminal.width(), volunteered=self._volunteered(self.deal))
        return Tip(notated(found.move), found.lines)

    def undo(self) -> None:
        if self._put_aside:
            self._put_aside = 0
            return
        before = self.game
        super().undo()
        self._person.forget()
        self._claims = {number: moves for number, moves in self._claims.items() if number < self.number}
        if state_of(self.game).course.part is Part.FIRST_HALF:
            self._take_up(targets.taken_back(before, self.game, self.seat, self.arrangement.target))

    def call_time(self) -> None:
        state, deal = state_of(self.game), self.game.current
        if not state.rules.halves or state.course.part is Part.FIRST_HALF:
            raise RefusedError("only a game of 1971 has a last lap, and only after its first half")
        if state.course.last_lap or (deal and engine_of(deal).result.last_lap):
            raise RefusedError("this is the last lap already")
        if deal is None:
            raise RefusedError("time runs out during a deal: say it in the next one")
        names, engine = self.game.players, engine_of(deal)
        hands = {names[seat]: named(engine.hands[seat]).split() for seat in engine.seating.active}
        self.deal = self.game.current = again = self.game.deal(hands=hands, talon=deal.talon, last_lap=True)
        for move in deal.moves:
            again.push(move)

    def scene(self) -> Scene:
        if self.deal is None:
            return Scene("The first half is over", [score_table(state_of(self.game), self.seat)], [])
        return scene_of(self._view(self.deal), self.numbered)

    def story(self, deal: Deal) -> list[str]:
        return story_of(self._view(deal))

    def sheet(self) -> list[Block]:
        return running_blocks(self._score(), None, brief=True)

    def result(self, brief: bool) -> list[Block]:
        score = cast(PreferenceScore, self._score())
        *written, standing = running_blocks(score, len(score.lines) - 1, brief)
        if self.is_over and not score.finished:
            standing = payment_lines(score.players, score.money, score.purse)
        claimed = [Lines(["The claim holds."])] * (len(score.deals) in self._claims)
        return [*claimed, *written, standing]

    def help_rows(self) -> Sequence[tuple[str, str]]:
        return choices.HELP

    def _make(self, deal: Deal, text: str) -> None:
        """The engine lets `look` and `closed` go without saying, which at a table would be a move made by accident."""
        engine = engine_of(deal)
        if text == "claim":
            self._claim(deal)
            return
        if deal.phase == "discard" and (card := DECK.card(text)) is not None and engine.discardable >> card & 1:
            if not self._put_aside & ~(1 << card):
                self._put_aside = 1 << card
                return
            text = named(self._put_aside | 1 << card)
        with suppress(IllegalMoveError):
            move = notation.read(text, engine.phase)
            if deal.phase == "blind" and isinstance(move, Call) and not move.blind:
                raise RefusedError(f"you have not seen your cards: 'look' first, or call 'blind {move}'")
            if deal.phase == "open" and isinstance(move, int):
                raise RefusedError("say first whether the play is open or closed")
            if move is Word.INVITE and move in engine.volunteered_moves():
                self._invite(deal)
            if deal.phase == "talon" and isinstance(move, Discard):
                self._push(deal.copy(), text)
                self._push(deal, str(Word.TAKE))
        self._push(deal, text)
        self._put_aside = 0

    def _claim(self, deal: Deal) -> None:
        """All the tricks that are left, or at misere none. Best play then lays the cards, so the record has them."""
        from tallyhand.play.preference.solver import wants_tricks

        engine = engine_of(deal)
        play, declarer = engine.play, engine.declarer
        if deal.phase != "play" or play is None or declarer is None:
            raise RefusedError("tricks can be claimed only in the play of a contract")
        left, is_misere = TRICKS - len(play.winners), engine.contract == MISERE
        claimed = play.taken[declarer] + left * wants_tricks(self.seat, declarer, is_misere)
        if (best := solve(deal)).value != claimed:
            raise RefusedError("the claim does not hold against best play; play on")
        self._claims[self.number] = len(deal.moves)
        for move in best.line:
            self._push(deal, move)

    def _invite(self, deal: Deal) -> None:
        engine = engine_of(deal)
        (dealer := self._bots[engine.seating.dealer]).begin(self._luck("invited"))
        if not dealer.accepts(engine.view(engine.seating.dealer)):
            self._declined_in = deal
            raise DeclinedError(f"{deal.dealer} declines the invitation")

    def _volunteered(self, deal: Deal) -> list[Word]:
        words = engine_of(deal).volunteered_moves()
        return [word for word in words if word is not Word.INVITE or deal is not self._declined_in]

    def _adviser(self) -> Bot:
        """For an invitation, which is no move of the deal. The other bots always decline."""
        (bot := ROSTER.make("club:strong")).begin(self._luck("advice"))
        return bot

    def _dealt(self, seed: str) -> Deal:
        if (setter := state_of(self.game).target_setter) is not None:
            self._bots[setter].begin(self._luck("target"))
            self.game = targets.settled(self.game, self._bots[setter])
        self._person.forget()
        return self.game.deal(seed, last_lap=time_is_up(state_of(self.game)))

    def _move_unasked(self, deal: Deal) -> None:
        engine = engine_of(deal)
        # The talon, the discard and the contract are one plan, so they share their luck.
        moment = len(engine.auction.calls), len(engine.whists.calls if engine.whists else ()), engine.phase == "blind"
        for seat, bot in enumerate(self._bots):
            bot.begin(self._luck("bot", seat, *moment, len(engine.play.plays if engine.play else ())))
        with suppress(InvitedError):
            self._push(deal, notated(move_of(engine, self._bots)))

    def _decides(self, deal: Deal) -> bool:
        """A person lays every card themselves, and is spared any other move that is forced."""
        is_in_turn = not deal.finished and engine_of(deal).turn == self.seat
        return is_in_turn and (deal.phase == "play" or len(deal.legal_moves()) > 1)

    def _was_asked(self, deal: Deal, number: int) -> bool:
        if len(deal.moves) > self._claims.get(number, len(deal.moves)):
            return False
        return self._decides(deal) or self._person.replied_at == (number, len(deal.moves))

    def _not_held(self, deal: Deal) -> str:
        view = self._view(deal)
        whose = "your" if view.turn == view.seat else f"{view.game.names[view.turn]}'s"
        return f"that card is not in {whose} hand; you may play {' '.join(map(notated, view.legal))}"

    def _view(self, deal: Deal) -> View:
        return engine_of(deal).view(self.seat)

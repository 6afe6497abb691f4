"""A person and three bots play Scopone."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from random import Random
from typing import cast

from tallyhand.cli.keeping.showing import running_blocks
from tallyhand.cli.output import page, terminal
from tallyhand.cli.pages.deal_list import deal_list
from tallyhand.cli.playing.arrangement import Arrangement
from tallyhand.cli.playing.scopone.scene import scene_of, story_of
from tallyhand.cli.playing.screen import Choice, Scene, in_order
from tallyhand.cli.playing.table import Table, Tip
from tallyhand.library.deals import engine_of, view_of
from tallyhand.library.scopone.public_deal import Deal
from tallyhand.library.scopone.public_game import Game
from tallyhand.play.scopone.roster import Bot, ProgramBot, bot_named
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deck import OF_SUIT, STANDARD
from tallyhand.rules.scopone.moves import notated
from tallyhand.rules.scopone.view import View


class GameTable(Table[Game, Deal]):
    PLAIN_EXPERT = "expert:100"

    def __init__(self, game: Game, arrangement: Arrangement) -> None:
        super().__init__(game, arrangement)
        self._notation = engine_of(game.deal(0)).notation
        self.has_suit_signs = self._notation == STANDARD
        self._bots: dict[Seat, Bot] = {}

    def seat_bots(self, names: Sequence[str], running: ExitStack, show_stderr: bool) -> None:
        for seat, name in enumerate(names):
            if name:
                self._bots[seat] = running.enter_context(bot_named(name, show_stderr=show_stderr))

    def choice(self) -> Choice | None:
        if self.deal is None or not self._was_asked(self.deal, self.number):
            return None
        return Choice("Your play:", self._plays(self.deal))

    def answer(self, text: str) -> None:
        assert self.deal
        self._push(self.deal, text)

    def advice(self) -> Tip:
        from tallyhand.cli.advising.hints import hint

        assert self.deal
        found = hint(self._view(self.deal), self._advice_seed(self.deal), terminal.width(), self._notation)
        return Tip(notated(found.move, self._notation), found.lines)

    def scene(self) -> Scene:
        assert self.deal
        return scene_of(self._view(self.deal), self._notation, self.numbered)

    def story(self, deal: Deal) -> list[str]:
        return story_of(self._view(deal), self._notation)

    def result(self, brief: bool) -> list[page.Block]:
        score = cast(ScoponeScore, self._score())
        return running_blocks(score, len(score.entries) - 1, brief)

    def sheet(self) -> list[page.Block]:
        table = deal_list(score := self._score())
        return [table._replace(rows=table.rows[-12:]), *running_blocks(score, None, brief=False)]

    def help_rows(self) -> Sequence[tuple[str, str]]:
        six, four, two = (self._notation[STANDARD.index(card)] for card in ("6H", "4C", "2S"))
        return (
            ("m3", "the play with that label; Enter, if there is only one"),
            (f"{six}, sei di coppe", "a card, which takes what it must"),
            (f"{six} x {four} {two}", "a card and what it takes, where there is a choice"),
        )

    def _dealt(self, seed: str) -> Deal:
        return self.game.deal(seed)

    def _move_unasked(self, deal: Deal) -> None:
        seat = engine_of(deal).turn
        play = self._bots[seat](self._view(deal, seat), Random(self._luck("bot", len(deal.moves))))
        self._push(deal, notated(play, self._notation))

    def _push(self, deal: Deal, move: str) -> None:
        super()._push(deal, move)
        for seat, bot in self._bots.items() if deal.finished else ():
            if isinstance(bot, ProgramBot):
                with suppress(KeyError):  # in a game that was resumed, its program may have had no card left to play
                    bot.tell_result(self._view(deal, seat))

    def _was_asked(self, deal: Deal, number: int) -> bool:
        return not deal.finished and engine_of(deal).turn == self.seat

    def _not_held(self, deal: Deal) -> str:
        hand = " ".join(self._notation[card] for card in in_order(self._view(deal).hand, OF_SUIT))
        return f"that card is not in your hand, which is {hand}"

    def _plays(self, deal: Deal) -> list[str]:
        """In the order of the hand."""
        view = self._view(deal)
        return [
            notated(play, self._notation)
            for card in in_order(view.hand, OF_SUIT)
            for play in view.legal
            if play[0] == card
        ]

    def _view(self, deal: Deal, seat: Seat | None = None) -> View:
        view: View = view_of(deal, self.seat if seat is None else seat)
        return view

"""A person and three bots play Scopone."""

from contextlib import ExitStack, suppress
from random import Random

from tallyhand.library.beginning import Beginning
from tallyhand.library.games import engine_of, view_of
from tallyhand.library.playing.table import Arrangement, CardTable, Choice, in_order
from tallyhand.library.scopone import Deal, Game
from tallyhand.play.scopone.roster import ROSTER, Bot, ProgramBot, bot_named
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deck import OF_SUIT, notated
from tallyhand.rules.scopone.view import View
from tallyhand.rules.wording import joined, msg, msg_in


class ScoponeTable(CardTable[Game, Deal]):
    KIND, GAME, ROSTER, PLAIN_EXPERT = "scopone", Game, ROSTER, "expert:100"
    COMPANY = msg_in("name", "Bruno"), msg_in("name", "Carla"), msg_in("name", "Dario"), msg_in("name", "Anna")

    def __init__(self, game: Game, arrangement: Arrangement) -> None:
        super().__init__(game, arrangement)
        self.notation = engine_of(game.deal(0)).notation
        self._bots: dict[Seat, Bot] = {}

    @staticmethod
    def with_an_end(start: Beginning, deals: int | None) -> Beginning:
        """So many deals are a match of that length, unless another end was given."""
        switches = start.overrides.switches
        has_an_end = start.overrides.target or {"target", "length"} & dict(switches).keys()
        return start.overridden(switches=(*switches, ("length", deals))) if deals and not has_an_end else start

    def seat_bots(self, running: ExitStack, show_stderr: bool) -> None:
        for seat, name in self.bot_names.items():
            self._bots[seat] = running.enter_context(bot_named(name, show_stderr=show_stderr))

    def view(self, deal: Deal) -> View:
        view: View = view_of(deal, self.seat)
        return view

    def choice(self) -> Choice | None:
        if self.deal is None or not self._was_asked(self.deal, self.number):
            return None
        view = self.view(self.deal)
        plays = [play for card in in_order(view.hand, OF_SUIT) for play in view.legal if play[0] == card]
        return Choice(msg("Your play:"), [notated(play, self.notation) for play in plays])

    def answer(self, text: str) -> None:
        assert self.deal
        self._push(self.deal, text)

    def _dealt(self, seed: str) -> Deal:
        return self.game.deal(seed)

    def _move_unasked(self, deal: Deal) -> None:
        seat = engine_of(deal).turn
        play = self._bots[seat](view_of(deal, seat), Random(self.luck("bot", len(deal.moves))))
        self._push(deal, notated(play, self.notation))

    def _push(self, deal: Deal, move: str) -> None:
        super()._push(deal, move)
        for seat, bot in self._bots.items() if deal.finished else ():
            if isinstance(bot, ProgramBot):
                with suppress(KeyError):  # in a game that was resumed, its program may have had no card left to play
                    bot.tell_result(view_of(deal, seat))

    def _was_asked(self, deal: Deal, number: int) -> bool:
        return not deal.finished and engine_of(deal).turn == self.seat

    def _not_held(self, deal: Deal) -> str:
        hand = joined(" ", [self.notation[card] for card in in_order(self.view(deal).hand, OF_SUIT)])
        return msg("that card is not in your hand, which is {cards}", cards=hand)

"""A person and three bots play Scopone."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from random import Random
from typing import cast

from tallyhand.cli.output import page, terminal
from tallyhand.cli.output.page import Table
from tallyhand.cli.pages.deal_list import deal_list
from tallyhand.cli.table.screen import Choice, Scene, by_suit, cards_table, in_order
from tallyhand.cli.table.showing import running_blocks
from tallyhand.cli.table.table import Arrangement, CardTable, Tip
from tallyhand.library.games import engine_of, view_of
from tallyhand.library.scopone import Deal, Game
from tallyhand.play.scopone.roster import Bot, ProgramBot, bot_named
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deal import Deal as EngineDeal
from tallyhand.rules.scopone.deck import DIAMONDS, OF_SUIT, SETTEBELLO, STANDARD, Notation, diamonds_in, named, notated
from tallyhand.rules.scopone.view import View

# MERGED A deal of Scopone as one player sees it. Nothing here is given more than a view.


def scene_of(view: View, notation: Notation, numbered: str) -> Scene:
    deal, own = _unplayed(view), view.seat % 2
    deal.push_plays([(card, takes or None) for card, takes in view.history])
    rows = [
        [
            " & ".join(f"{view.names[seat]}{' (you)' if seat == view.seat else ''}" for seat in seats),
            *map(str, (view.totals[side], pile.bit_count(), (pile & DIAMONDS).bit_count(), deal.sweeps[side])),
            "settebello" if pile >> SETTEBELLO & 1 else "",
        ]
        for side, seats in ((own, (view.seat, view.seat ^ 2)), (1 - own, ((view.seat + 1) % 4, (view.seat + 3) % 4)))
        for pile in [deal.piles[side]]
    ]
    header = "", "Points", "Cards", diamonds_in(notation).capitalize(), "Sweeps", ""
    hand = "   ".join(filter(None, by_suit(view.hand, OF_SUIT, notation)))
    goal = f"; the match is to {view.rules.target}" if view.rules.length == "none" else ""
    return Scene(
        f"{numbered}, dealt by {view.names[-1]}{goal}",
        [Table(header, rows, "lrrrrl")],
        [cards_table([("Table", named(view.table, notation) or "empty"), ("Your hand", hand)])],
    )


def story_of(view: View, notation: Notation) -> list[str]:
    return list(_events(view, notation))


def _events(view: View, notation: Notation) -> Iterator[str]:
    deal = _unplayed(view)
    if view.start_table:
        yield f"{view.names[-1]} deals {named(view.start_table, notation)} to the table."
    for card, takes in view.history:
        name, sweeps = view.names[deal.turn], sum(deal.sweeps)
        deal.push((card, takes or None))
        taken = f" and takes {named(takes, notation)}" if takes else ""
        yield f"{name} plays {notation[card]}{taken}{': a sweep!' if sum(deal.sweeps) > sweeps else '.'}"
    if deal.left_over:
        side = " and ".join(view.names[deal.last_taker :: 2])
        yield f"{side} took last, and get {named(deal.left_over, notation)} from the table."


def _unplayed(view: View) -> EngineDeal:
    """With no hand known, the engine still counts the piles and the sweeps."""
    return EngineDeal([0] * 4, view.start_table, view.rules)


class GameTable(CardTable[Game, Deal]):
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

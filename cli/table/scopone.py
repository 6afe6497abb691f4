"""What a player of Scopone is shown. Of a deal in progress nothing here is given more than their view."""

from collections.abc import Sequence
from typing import cast

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Table
from tallyhand.cli.pages.deal_list import deal_list
from tallyhand.cli.table.hints import hint
from tallyhand.cli.table.screen import YOUR_HAND, Scene, Scenes, Tip, by_suit, cards_table, with_you
from tallyhand.cli.table.showing import running_blocks
from tallyhand.library.playing.scopone import ScoponeTable
from tallyhand.library.scopone import Deal
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.rules.scopone.deal import Deal as Engine
from tallyhand.rules.scopone.deck import DIAMONDS, OF_SUIT, SETTEBELLO, STANDARD, named, notated
from tallyhand.rules.scopone.view import View
from tallyhand.rules.wording import joined, listed, msg

_DEALS_ON_THE_SHEET = 12


class ScoponeScenes(Scenes[ScoponeTable]):
    @property
    def has_suit_signs(self) -> bool:
        return self.table.notation == STANDARD

    def help_rows(self) -> Sequence[tuple[str, str]]:
        six, four, two = (self.table.notation[STANDARD.index(card)] for card in ("6H", "4C", "2S"))
        return (
            ("m3", msg("the play with that label; Enter, if there is only one")),
            (six if self.has_suit_signs else f"{six}, sei di coppe", msg("a card, which takes what it must")),
            (joined(" ", [six, "x", four, two]), msg("a card and what it takes, where there is a choice")),
        )

    def scene(self) -> Scene:
        assert self.table.deal
        view, notation = self.table.view(self.table.deal), self.table.notation
        (engine := _unplayed(view)).push_plays([(card, takes or None) for card, takes in view.history])
        names, rows = with_you(view.names, view.seat), []
        for seat in (view.seat, (view.seat + 1) % 4):
            side, pile = seat % 2, engine.piles[seat % 2]
            counts = view.totals[side], pile.bit_count(), (pile & DIAMONDS).bit_count(), engine.sweeps[side]
            settebello = msg("settebello") if pile >> SETTEBELLO & 1 else ""
            rows.append([joined(" & ", [names[seat], names[seat ^ 2]]), *map(str, counts), settebello])
        diamonds = msg("Diamonds") if self.has_suit_signs else msg("Denari")
        goal = msg("the match is to {target}", target=view.rules.target) if view.rules.length == "none" else ""
        hand = joined("   ", by_suit(view.hand, OF_SUIT, notation))
        return Scene(
            joined("; ", [self._title(view.names[-1]), goal]),
            [Table(("", msg("Points"), msg("Cards"), diamonds, msg("Sweeps"), ""), rows, "lrrrrl")],
            [cards_table([(msg("Table"), named(view.table, notation) or msg("empty")), (YOUR_HAND, hand)])],
        )

    def story(self, deal: Deal) -> list[str]:
        view, notation = self.table.view(deal), self.table.notation
        engine, names, dealt = _unplayed(view), view.names, named(view.start_table, notation)
        told = [msg("{name} deals {cards} to the table.", name=names[-1], cards=dealt)] if dealt else []
        for card, takes in view.history:
            name, sweeps = names[engine.turn], sum(engine.sweeps)
            engine.push((card, takes or None))
            told.append(_play(name, notation[card], named(takes or 0, notation), sum(engine.sweeps) > sweeps))
        if engine.left_over:
            side, cards = listed(names[engine.last_taker :: 2]), named(engine.left_over, notation)
            told.append(msg("{side} took last, and get {cards} from the table.", side=side, cards=cards))
        return told

    def sheet(self) -> list[Block]:
        deals = deal_list(score := self.table.score())
        return [deals._replace(rows=deals.rows[-_DEALS_ON_THE_SHEET:]), *running_blocks(score, None)]

    def result(self, brief: bool) -> list[Block]:
        score = cast(ScoponeScore, self.table.score())
        return running_blocks(score, len(score.entries) - 1, brief)

    def advice(self) -> Tip:
        table = self.table
        assert table.deal
        found = hint(table.view(table.deal), self._advice_seed(), terminal.width(), table.notation)
        return Tip(notated(found.move, table.notation), found.lines)


def _unplayed(view: View) -> Engine:
    """With no hand known, the engine still counts the piles and the sweeps."""
    return Engine([0] * 4, view.start_table, view.rules)


def _play(name: str, card: str, taken: str, is_sweep: bool) -> str:
    if is_sweep:
        return msg("{name} plays {card} and takes {cards}: a sweep!", name=name, card=card, cards=taken)
    if taken:
        return msg("{name} plays {card} and takes {cards}.", name=name, card=card, cards=taken)
    return msg("{name} plays {card}.", name=name, card=card)

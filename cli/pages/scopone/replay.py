"""Scopone deals, play by play."""

from collections.abc import Iterator
from functools import partial

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.replay import COLUMNS, NO_CARDS, Marks, Review, Wishes
from tallyhand.cli.pages.scopone.plays import Step, cards_json, left_over_line, play_json, steps_from
from tallyhand.cli.pages.scopone.score import ScoponeSheet
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import STANDARD, named, notated
from tallyhand.rules.wording import joined, msg


class ScoponeReplay:
    columns = COLUMNS

    def __init__(self, score: ScoponeScore, origin: Origin, wishes: Wishes) -> None:
        self.origin, self.wishes, self.names = origin, wishes, score.seats
        self.deals = wishes.shown(score.deals)
        self.score = score.only(wishes.deal) if wishes.deal else score
        self.sheet = ScoponeSheet(self.score, origin)
        self._adjustments, self.review = self.score.adjustments, wishes.review or Review()

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules)])
        if self.wishes.scored:
            yield from self.sheet.beginning()
            yield from self._adjustments_after(0)
        for deal in self.deals:
            yield Heading(self.sheet.caption(deal))
            if deal.engine:
                yield from self._plays(deal, deal.engine)
            elif not deal.faulty:
                yield Lines([NO_CARDS])
            if self.wishes.scored:
                yield self.sheet.deal_table(deal, "" if deal.score else msg("The deal"))
                yield from self._adjustments_after(deal.number)
        if self.wishes.scored:
            yield from self.sheet.ending()
        yield from self.review.blocks()

    def _adjustments_after(self, deals: int) -> Iterator[Block]:
        return (self.sheet.adjusted(each) for each in self._adjustments if each.after == deals)

    def _plays(self, deal: ScoredDeal, engine: Deal) -> Iterator[Block]:
        known = _known_seats(engine)
        dealt = [[self.names[seat], self._cards(engine.start_hands[seat])] for seat in known]
        start = [*dealt, [msg("Table"), self._cards(engine.start_table) or msg("empty")]]
        yield Table((msg("Dealt to"), msg("Cards")), start, "lw", obvious=True)
        hands, notation = self.wishes.hands and bool(known), self.score.notation
        marks = self.review.marks(deal, partial(notated, notation=notation))
        rows = [
            [
                str(step.number),
                self.names[step.seat],
                self.sheet.cards(notated(step.play, notation)),
                self._cards(step.table),
                *([self._cards(step.holds) if step.seat in known else "?"] if hands else []),
                self.sheet.cards(_note(step, marks)),
            ]
            for step in self._steps(engine)
        ]
        header = (
            "",
            msg("Player"),
            msg("Plays x takes"),
            msg("Table after"),
            *([msg("Still holds")] if hands else []),
            "",
        )
        yield Table(header, rows, "r" + "w" * (len(header) - 1), steps=True)
        if engine.left_over:
            yield Lines([left_over_line(engine, self.sheet.sides, notation)])
        if marks.lines:
            yield Lines(marks.lines)

    def json(self) -> Json:
        whole = self.sheet.json()
        if not self.wishes.scored:
            said = origin_json(self.score, self.sheet.origin)
            whole = {key: whole[key] for key in ("game", *said, "sides")}
        deals = [self._deal_json(deal) for deal in self.deals]
        return whole | {"rules": described(self.score.rules), "deals": deals} | self.review.json()

    def _deal_json(self, deal: ScoredDeal) -> Json:
        scored, engine = self.sheet.deal_json(deal) if self.wishes.scored else {"number": deal.number}, deal.engine
        if engine is None:
            return scored | {"plays": []}
        marks, known = self.review.marks(deal, notated), engine.hands_known
        hands = {self.names[seat]: cards_json(engine.start_hands[seat]) for seat in _known_seats(engine)}
        return scored | {
            "hands": hands if known else None,
            **({} if known else {"known_hands": hands}),
            "table": cards_json(engine.start_table),
            "plays": [
                self._step_json(step, engine.is_known(step.seat)) | marks.figures.get(step.number, {})
                for step in self._steps(engine)
            ],
            **marks.json(),
        }

    def _step_json(self, step: Step, hand_known: bool) -> Json:
        shown = {
            "player": self.names[step.seat],
            **play_json(step.play),
            "table": cards_json(step.table),
            "sweep": step.sweep,
        }
        if self.wishes.hands and hand_known:
            shown["holds"] = cards_json(step.holds)
        return shown

    def rows(self) -> Iterator[Row]:
        for deal in self.deals:
            marks = self.review.marks(deal, notated)
            for step in self._steps(deal.engine) if deal.engine else ():
                (card, takes), known = step.play, deal.engine and deal.engine.is_known(step.seat)
                cards = STANDARD[card], named(takes), named(step.table), named(step.holds) if known else None
                yield *self.origin, deal.number, step.number, self.names[step.seat], *cards, _note(step, marks)

    def _cards(self, cards: Cards) -> str:
        return self.sheet.cards(named(cards, self.score.notation))

    def _steps(self, engine: Deal) -> Iterator[Step]:
        return steps_from(engine.restarted(self.score.rules.for_plays_under(engine.rules)), engine.moves)


def _known_seats(engine: Deal) -> list[Seat]:
    return [seat for seat in range(4) if engine.is_known(seat)]


def _note(step: Step, marks: Marks) -> str:
    return joined("; ", [step.remark, marks.notes.get(step.number, "")])

"""Scopone deals, play by play."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tallyhand.cli.origin import Origin
from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.replay_wishes import COLUMNS, HINDSIGHT, NO_CARDS, Wishes
from tallyhand.cli.pages.scopone.plays import Step, cards_json, left_over_line, play_json, steps_from
from tallyhand.cli.pages.scopone.scoresheet import ScoponeSheet
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import STANDARD, Notation, named
from tallyhand.rules.scopone.moves import notated
from tallyhand.rules.wording import count, listed

if TYPE_CHECKING:
    from tallyhand.play.scopone.review import Review, Slip


class ScoponeReplay:
    columns = COLUMNS

    def __init__(self, score: ScoponeScore, origin: Origin, wishes: Wishes) -> None:
        self.origin, self.wishes, self.names = origin, wishes, score.seats
        self.deals = wishes.shown(score.deals)
        self.score = score.only(wishes.deal) if wishes.deal else score
        self.sheet = ScoponeSheet(self.score, origin)
        self._adjustments = self.score.adjustments

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules)])
        if self.wishes.scored:
            yield from self.sheet.beginning()
            yield from self._adjustments_after(0)
        for deal in self.deals:
            yield Heading(self.sheet.caption(deal))
            if deal.engine:
                yield from self._plays(deal.engine)
            elif not deal.faulty:
                yield Lines([NO_CARDS])
            if self.wishes.scored:
                yield self.sheet.deal_table(deal, "" if deal.score else "The deal")
                yield from self._adjustments_after(deal.number)
        if self.wishes.scored:
            yield from self.sheet.ending()

    def _adjustments_after(self, deals: int) -> Iterator[Block]:
        return (self.sheet.adjusted(each) for each in self._adjustments if each.after == deals)

    def _plays(self, engine: Deal) -> Iterator[Block]:
        known = _known_seats(engine)
        dealt = [[self.names[seat], self._cards(engine.start_hands[seat])] for seat in known]
        start = [*dealt, ["Table", self._cards(engine.start_table) or "empty"]]
        yield Table(("Dealt to", "Cards"), start, "lw", obvious=True)
        review, hands = self._review(engine), self.wishes.hands and bool(known)
        steps, notation = self._steps(engine, review), self.score.notation
        rows = [
            [
                str(step.number),
                self.names[step.seat],
                self.sheet.cards(notated(step.play, notation)),
                self._cards(step.table),
                *([self._cards(step.holds) if step.seat in known else "?"] if hands else []),
                self.sheet.cards(_note(step, slip, notation)),
            ]
            for step, slip in steps
        ]
        header = ("", "Player", "Plays x takes", "Table after", *(["Still holds"] if hands else []), "")
        yield Table(header, rows, "r" + "w" * (len(header) - 1), steps=True)
        if engine.left_over:
            yield Lines([left_over_line(engine, self.sheet.sides, notation)])
        if self.wishes.review:
            yield Lines(_verdict(review))

    def json(self) -> Json:
        whole = self.sheet.json()
        if not self.wishes.scored:
            said = origin_json(self.score, self.sheet.origin)
            whole = {key: whole[key] for key in ("game", *said, "sides")}
        return whole | {"rules": described(self.score.rules), "deals": [self._deal_json(deal) for deal in self.deals]}

    def _deal_json(self, deal: ScoredDeal) -> Json:
        scored, engine = self.sheet.deal_json(deal) if self.wishes.scored else {"number": deal.number}, deal.engine
        if engine is None:
            return scored | {"plays": []}
        review, known = self._review(engine), engine.hands_known
        hands = {self.names[seat]: cards_json(engine.start_hands[seat]) for seat in _known_seats(engine)}
        return scored | {
            "hands": hands if known else None,
            **({} if known else {"known_hands": hands}),
            "table": cards_json(engine.start_table),
            "plays": [
                self._step_json(step, slip, engine.is_known(step.seat)) for step, slip in self._steps(engine, review)
            ],
            **(
                {"review": {"from_play": review and review.start + 1, "notes": _verdict(review)}}
                if self.wishes.review
                else {}
            ),
        }

    def _step_json(self, step: Step, slip: "Slip | None", hand_known: bool) -> Json:
        shown = {
            "player": self.names[step.seat],
            **play_json(step.play),
            "table": cards_json(step.table),
            "sweep": step.sweep,
        }
        if self.wishes.hands and hand_known:
            shown["holds"] = cards_json(step.holds)
        if slip:
            shown |= {"lost": slip.lost, "better": list(map(play_json, slip.better))}
            if slip.cappotto:
                shown["cappotto"] = True
        return shown

    def rows(self) -> Iterator[Row]:
        for deal in self.deals:
            for step, slip in self._steps(deal.engine, self._review(deal.engine)) if deal.engine else ():
                (card, takes), known = step.play, deal.engine and deal.engine.is_known(step.seat)
                cards = STANDARD[card], named(takes), named(step.table), named(step.holds) if known else None
                yield *self.origin, deal.number, step.number, self.names[step.seat], *cards, _note(step, slip, STANDARD)

    def _cards(self, cards: Cards) -> str:
        return self.sheet.cards(named(cards, self.score.notation))

    def _review(self, engine: Deal) -> "Review | None":
        if not (self.wishes.review and engine.hands_known):
            return None
        from tallyhand.play.scopone.review import review

        return review(engine.under(self.score.rules))

    def _steps(self, engine: Deal, review: "Review | None") -> "list[tuple[Step, Slip | None]]":
        start = engine.restarted(self.score.rules.for_plays_under(engine.rules))
        slips = {slip.number + 1: slip for slip in review.slips} if review else {}
        return [(step, slips.get(step.number)) for step in steps_from(start, engine.moves)]


def _known_seats(engine: Deal) -> list[Seat]:
    return [seat for seat in range(4) if engine.is_known(seat)]


def _note(step: Step, slip: "Slip | None", notation: Notation) -> str:
    notes = [step.remark] if step.remark else []
    if slip:
        better = listed((notated(play, notation) for play in slip.better), "or")
        cost = "a cappotto" if slip.cappotto else count(slip.lost, "point")
        notes.append(f"? costs {cost}; better {better}")
    return "; ".join(notes)


def _verdict(review: "Review | None") -> list[str]:
    if review is None:
        return ["Review: it needs all four hands."]
    if review.margin is None:
        return [f"Review: it starts at play {review.start + 1}, and the deal stops before that."]
    found = f"{count(len(review.slips), 'play')} cost points, marked ?" if review.slips else "no play cost a point"
    return [
        f"Review from play {review.start + 1} on: {found}. A cost is the loss in the difference between the sides.",
        HINDSIGHT,
    ]

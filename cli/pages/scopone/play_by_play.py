"""Scopone deals, play by play."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tallyhand.cli.origin import Origin
from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.replay_wishes import COLUMNS, HINDSIGHT, NO_CARDS, Wishes
from tallyhand.cli.pages.scopone.scoresheet import ScoponeSheet
from tallyhand.cli.pages.titles import rules_line, title_of
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import STANDARD, Notation, named
from tallyhand.rules.scopone.moves import Play, notated
from tallyhand.rules.wording import count, listed

if TYPE_CHECKING:
    from tallyhand.play.scopone.review import Review, Slip


class _Step(NamedTuple):
    number: int
    seat: Seat
    play: Play
    table: Cards
    holds: Cards
    sweep: bool
    slip: "Slip | None"


class ScoponeReplay:
    columns = COLUMNS

    def __init__(self, score: ScoponeScore, origin: Origin, wishes: Wishes) -> None:
        self.origin, self.wishes, self.names = origin, wishes, score.players
        self.deals = wishes.shown(score.deals)
        self.score = score.only(wishes.deal) if wishes.deal else score
        self.sheet = ScoponeSheet(self.score, origin)

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules)])
        for deal in self.deals:
            yield Heading(self.sheet.caption(deal))
            if deal.engine:
                yield from self._plays(deal.engine)
            elif not deal.faulty:
                yield Lines([NO_CARDS])
            if self.wishes.scored:
                yield self.sheet.deal_table(deal, "" if deal.score else "The deal")
        if self.wishes.scored:
            yield from self.sheet.ending()

    def _plays(self, engine: Deal) -> Iterator[Block]:
        dealt = [[name, self._cards(hand)] for name, hand in zip(self.names, engine.start_hands, strict=True)]
        start = [*dealt * engine.hands_known, ["Table", self._cards(engine.start_table) or "empty"]]
        yield Table(("Dealt to", "Cards"), start, "lw", obvious=True)
        review, hands = self._review(engine), self.wishes.hands and engine.hands_known
        steps, notation = _steps(engine, review), self.score.notation
        rows = [
            [
                str(step.number),
                self.names[step.seat],
                self.sheet.cards(notated(step.play, notation)),
                self._cards(step.table),
                *[self._cards(step.holds)] * hands,
                self.sheet.cards(_note(step, notation)),
            ]
            for step in steps
        ]
        header = ("", "Player", "Plays x takes", "Table after", *["Still holds"] * hands, "")
        yield Table(header, rows, "r" + "w" * (len(header) - 1), steps=True)
        if engine.left_over:
            side = self.sheet.sides[engine.last_taker]
            yield Lines([f"{side} took last, and get what is left: {named(engine.left_over, notation)}."])
        if self.wishes.review:
            yield Lines(_verdict(review))

    def json(self) -> Json:
        whole = self.sheet.json()
        if not self.wishes.scored:
            whole = {key: whole[key] for key in ("game", "file", "record", "title", "sides")}
        return whole | {"rules": described(self.score.rules), "deals": [self._deal_json(deal) for deal in self.deals]}

    def _deal_json(self, deal: ScoredDeal) -> Json:
        scored, engine = self.sheet.deal_json(deal) if self.wishes.scored else {"number": deal.number}, deal.engine
        if engine is None:
            return scored | {"plays": []}
        review, known = self._review(engine), engine.hands_known
        return scored | {
            "hands": dict(zip(self.names, map(_listed, engine.start_hands), strict=True)) if known else None,
            "table": _listed(engine.start_table),
            "plays": [self._step_json(step, known) for step in _steps(engine, review)],
            **(
                {"review": {"from_play": review and review.start + 1, "notes": _verdict(review)}}
                if self.wishes.review
                else {}
            ),
        }

    def _step_json(self, step: _Step, hands_known: bool) -> Json:
        shown = {
            "player": self.names[step.seat],
            **_play_json(step.play),
            "table": _listed(step.table),
            "sweep": step.sweep,
        }
        if self.wishes.hands and hands_known:
            shown["holds"] = _listed(step.holds)
        return shown | (
            {"lost": step.slip.lost, "better": list(map(_play_json, step.slip.better))} if step.slip else {}
        )

    def rows(self) -> Iterator[Row]:
        for deal in self.deals:
            for step in _steps(deal.engine, self._review(deal.engine)) if deal.engine else ():
                (card, takes), known = step.play, deal.engine and deal.engine.hands_known
                cards = STANDARD[card], named(takes), named(step.table), named(step.holds) if known else None
                yield *self.origin, deal.number, step.number, self.names[step.seat], *cards, _note(step, STANDARD)

    def _cards(self, cards: Cards) -> str:
        return self.sheet.cards(named(cards, self.score.notation))

    def _review(self, engine: Deal) -> "Review | None":
        if not (self.wishes.review and engine.hands_known):
            return None
        from tallyhand.play.scopone.review import review

        # What was legal stays as the record's rules had it; what it was worth is for the rules in force.
        rules = replace(self.score.rules, layout=engine.rules.layout, sums=engine.rules.sums)
        again = engine.restarted(rules)
        for play in engine.moves:
            again.push(play)
        return review(again)


def _steps(engine: Deal, review: "Review | None") -> list[_Step]:
    again, steps = engine.restarted(), []
    slips = {slip.number: slip for slip in review.slips} if review else {}
    for index, play in enumerate(engine.moves):
        seat, sweeps = again.turn, sum(again.sweeps)
        again.push(play)
        table, swept = again.table | again.left_over, sum(again.sweeps) > sweeps
        steps.append(_Step(index + 1, seat, play, table, again.hands[seat], swept, slips.get(index)))
    return steps


def _note(step: _Step, notation: Notation) -> str:
    notes = ["sweep!"] if step.sweep else ["last card: no sweep"] * (not step.table)
    if step.slip:
        better = listed((notated(play, notation) for play in step.slip.better), "or")
        notes.append(f"? costs {count(step.slip.lost, 'point')}; better {better}")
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


def _listed(cards: Cards) -> list[str]:
    return named(cards).split()


def _play_json(play: Play) -> Json:
    return {"card": STANDARD[play[0]], "takes": _listed(play[1])}

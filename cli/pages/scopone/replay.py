"""Scopone deals, play by play."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.replay import COLUMNS, HINDSIGHT, NO_CARDS, Fair, Mark, Wishes, summary, summary_json
from tallyhand.cli.pages.scopone.advise import assumed_in_review
from tallyhand.cli.pages.scopone.plays import Step, cards_json, left_over_line, play_json, steps_from
from tallyhand.cli.pages.scopone.score import ScoponeSheet
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.sources import Origin
from tallyhand.play.scopone.advice import PROMPT
from tallyhand.play.scopone.review import Review, Slip, fair_review, review
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import STANDARD, Notation, named, notated
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import count, either, listed

# MERGED What a review adds to a replay.


class Marks:
    """Those of no review. Plays are numbered from 1."""

    def notes(self, deal: ScoredDeal, notation: Notation) -> dict[int, str]:
        return {}

    def figures(self, deal: ScoredDeal) -> dict[int, Json]:
        """For the JSON of the plays."""
        return {}

    def verdict(self, deal: ScoredDeal) -> list[str]:
        return []

    def deal_json(self, deal: ScoredDeal) -> Json:
        return {}

    def blocks(self) -> Iterable[Block]:
        """After the last deal."""
        return ()

    def json(self) -> Json:
        return {}


class ScoponeReplay:
    columns = COLUMNS

    def __init__(self, score: ScoponeScore, origin: Origin, wishes: Wishes) -> None:
        self.origin, self.wishes, self.names = origin, wishes, score.seats
        self.deals = wishes.shown(score.deals)
        self.score = score.only(wishes.deal) if wishes.deal else score
        self.sheet = ScoponeSheet(self.score, origin)
        self._adjustments, self.marks = self.score.adjustments, self._marks()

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
                yield self.sheet.deal_table(deal, "" if deal.score else "The deal")
                yield from self._adjustments_after(deal.number)
        if self.wishes.scored:
            yield from self.sheet.ending()
        yield from self.marks.blocks()

    def _adjustments_after(self, deals: int) -> Iterator[Block]:
        return (self.sheet.adjusted(each) for each in self._adjustments if each.after == deals)

    def _plays(self, deal: ScoredDeal, engine: Deal) -> Iterator[Block]:
        known = _known_seats(engine)
        dealt = [[self.names[seat], self._cards(engine.start_hands[seat])] for seat in known]
        start = [*dealt, ["Table", self._cards(engine.start_table) or "empty"]]
        yield Table(("Dealt to", "Cards"), start, "lw", obvious=True)
        hands, notation = self.wishes.hands and bool(known), self.score.notation
        notes = self.marks.notes(deal, notation)
        rows = [
            [
                str(step.number),
                self.names[step.seat],
                self.sheet.cards(notated(step.play, notation)),
                self._cards(step.table),
                *([self._cards(step.holds) if step.seat in known else "?"] if hands else []),
                self.sheet.cards(_note(step, notes)),
            ]
            for step in self._steps(engine)
        ]
        header = ("", "Player", "Plays x takes", "Table after", *(["Still holds"] if hands else []), "")
        yield Table(header, rows, "r" + "w" * (len(header) - 1), steps=True)
        if engine.left_over:
            yield Lines([left_over_line(engine, self.sheet.sides, notation)])
        if verdict := self.marks.verdict(deal):
            yield Lines(verdict)

    def json(self) -> Json:
        whole = self.sheet.json()
        if not self.wishes.scored:
            said = origin_json(self.score, self.sheet.origin)
            whole = {key: whole[key] for key in ("game", *said, "sides")}
        deals = [self._deal_json(deal) for deal in self.deals]
        return whole | {"rules": described(self.score.rules), "deals": deals} | self.marks.json()

    def _deal_json(self, deal: ScoredDeal) -> Json:
        scored, engine = self.sheet.deal_json(deal) if self.wishes.scored else {"number": deal.number}, deal.engine
        if engine is None:
            return scored | {"plays": []}
        figures, known = self.marks.figures(deal), engine.hands_known
        hands = {self.names[seat]: cards_json(engine.start_hands[seat]) for seat in _known_seats(engine)}
        return scored | {
            "hands": hands if known else None,
            **({} if known else {"known_hands": hands}),
            "table": cards_json(engine.start_table),
            "plays": [
                self._step_json(step, engine.is_known(step.seat)) | figures.get(step.number, {})
                for step in self._steps(engine)
            ],
            **self.marks.deal_json(deal),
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
            notes = self.marks.notes(deal, STANDARD)
            for step in self._steps(deal.engine) if deal.engine else ():
                (card, takes), known = step.play, deal.engine and deal.engine.is_known(step.seat)
                cards = STANDARD[card], named(takes), named(step.table), named(step.holds) if known else None
                yield *self.origin, deal.number, step.number, self.names[step.seat], *cards, _note(step, notes)

    def _cards(self, cards: Cards) -> str:
        return self.sheet.cards(named(cards, self.score.notation))

    def _steps(self, engine: Deal) -> Iterator[Step]:
        return steps_from(engine.restarted(self.score.rules.for_plays_under(engine.rules)), engine.moves)

    def _marks(self) -> Marks:
        """Only a review pays for importing the search."""
        if self.wishes.review and self.wishes.fair:
            return FairMarks(self.score, self.deals, self.wishes.fair)
        if self.wishes.review:
            return Hindsight(self.score.rules)
        return Marks()


def _known_seats(engine: Deal) -> list[Seat]:
    return [seat for seat in range(4) if engine.is_known(seat)]


def _note(step: Step, notes: dict[int, str]) -> str:
    return "; ".join(filter(None, (step.remark, notes.get(step.number))))


# MERGED The fair review of a Scopone record.


class FairMarks(Marks):
    """Each deal is judged once, when it is first asked about."""

    def __init__(self, score: ScoponeScore, deals: Sequence[ScoredDeal], fair: Fair) -> None:
        self.score, self.deals, self.seed = score, deals, fair.seed
        self.seats = [seat for seat, name in enumerate(score.seats) if fair.player in (None, name, score.name_of(seat))]
        self.players = [score.seats[seat] for seat in self.seats]
        self.effort = fair.effort or (PROMPT.here() if any(deal.engine for deal in deals) else PROMPT.plain)
        self._marks: dict[int, dict[int, Mark]] = {}

    def notes(self, deal: ScoredDeal, notation: Notation) -> dict[int, str]:
        spell = partial(notated, notation=notation)
        return {number: mark._replace(spell=spell).note for number, mark in self._of(deal).items()}

    def figures(self, deal: ScoredDeal) -> dict[int, Json]:
        return {number: _figures(mark) for number, mark in self._of(deal).items()}

    def verdict(self, deal: ScoredDeal) -> list[str]:
        """What the hands that are not on record keep the review from saying."""
        if deal.engine is None or deal.engine.hands_known:
            return []
        unknown = [self.score.seats[seat] for seat in self.seats if not deal.engine.is_known(seat)]
        not_judged = (
            [f"Review: it lacks the hand of {listed(unknown)}, and cannot judge those plays."] if unknown else []
        )
        return [*not_judged, "Review: to tell bad luck it needs all four hands."]

    def deal_json(self, deal: ScoredDeal) -> Json:
        decisions = [{"play": number, **mark.json()} for number, mark in self._of(deal).items()]
        return {"review": {"from_play": 1, "notes": self.verdict(deal)}, "decisions": decisions}

    def blocks(self) -> Iterator[Block]:
        return summary(self._all(), self.players, "points", assumed_in_review(self.score.rules, self.effort))

    def json(self) -> Json:
        return {"fair": summary_json(self._all(), self.players)}

    def _of(self, deal: ScoredDeal) -> dict[int, Mark]:
        if deal.number not in self._marks:
            marks = self._marks[deal.number] = {}
            engine = deal.engine and deal.engine.under(self.score.rules)
            for each in fair_review(engine, self.seats, self.effort, self.seed) if engine else ():
                marks[each.number + 1] = Mark(each, self.score.seats[each.seat], "points", notated)
                terminal.progress("plays judged", sum(map(len, self._marks.values())))
        return self._marks[deal.number]

    def _all(self) -> list[Mark]:
        return [mark for deal in self.deals for mark in self._of(deal).values()]


def _figures(mark: Mark) -> Json:
    """A play's `better` has the same shape as in a review with hindsight."""
    better = {"better": list(map(play_json, mark.judgement.better))} if mark.judgement.better else {}
    return mark.figures() | better


# MERGED The last plays of Scopone deals, held against best open play.


class Hindsight(Marks):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._reviews: dict[int, Review] = {}

    def notes(self, deal: ScoredDeal, notation: Notation) -> dict[int, str]:
        return {slip.number + 1: _hindsight_note(slip, notation) for slip in self._slips(deal)}

    def figures(self, deal: ScoredDeal) -> dict[int, Json]:
        return {slip.number + 1: _hindsight_figures(slip) for slip in self._slips(deal)}

    def verdict(self, deal: ScoredDeal) -> list[str]:
        if (found := self._review(deal)) is None:
            return ["Review: it needs all four hands."]
        if found.margin is None:
            return [f"Review: it starts at play {found.start + 1}, and the deal stops before that."]
        slips = f"{count(len(found.slips), 'play')} cost points, marked ?" if found.slips else "no play cost a point"
        return [
            f"Review from play {found.start + 1} on: {slips}. A cost is the loss in the difference between the sides.",
            HINDSIGHT,
        ]

    def deal_json(self, deal: ScoredDeal) -> Json:
        found = self._review(deal)
        return {"review": {"from_play": found and found.start + 1, "notes": self.verdict(deal)}}

    def _review(self, deal: ScoredDeal) -> Review | None:
        if deal.number not in self._reviews and deal.engine and deal.engine.hands_known:
            self._reviews[deal.number] = review(deal.engine.under(self.rules))
        return self._reviews.get(deal.number)

    def _slips(self, deal: ScoredDeal) -> list[Slip]:
        return found.slips if (found := self._review(deal)) else []


def _hindsight_note(slip: Slip, notation: Notation) -> str:
    better = either(notated(play, notation) for play in slip.better)
    return f"? costs {'a cappotto' if slip.cappotto else count(slip.lost, 'point')}; better {better}"


def _hindsight_figures(slip: Slip) -> Json:
    cappotto = {"cappotto": True} if slip.cappotto else {}
    return {"lost": slip.lost, "better": list(map(play_json, slip.better)), **cappotto}

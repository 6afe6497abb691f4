"""Scopone endings, solved with open cards."""

from collections import deque
from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.scopone.plays import cards_json, left_over_line, play_json, steps_from
from tallyhand.cli.pages.scopone.score import ScoponeSheet
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.sources import Origin
from tallyhand.play.scopone.solver import MOST_PLAYS, QUICK_PLAYS, Ending, Obstacle, Outcome, ending_of
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.cards import Cards
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import Play, named, notated
from tallyhand.rules.scopone.points import score as points_of
from tallyhand.rules.wording import count, either


class EndingsPage:
    columns = ("file", "record", "deal", "answer", "player", "card", "takes", "margin", "cappotto")

    def __init__(self, score: ScoponeScore, origin: Origin, after: int | None) -> None:
        self.score, self.origin, self.after, self.names = score, origin, after, score.seats
        self.sheet = ScoponeSheet(score, origin)
        self.starts = {deal.number: ending_of(deal.engine, score.rules, after) for deal in score.deals}
        self.unanswered = deque((number, start) for number, start in self.starts.items() if isinstance(start, Deal))
        self.answers: dict[int, Ending] = {}

    def add(self, answer: Ending) -> None:
        self.answers[self.unanswered.popleft()[0]] = answer

    def why_unsolved(self, deal: ScoredDeal) -> str:
        obstacle = self.starts[deal.number]
        if obstacle is Obstacle.HIDDEN_CARDS or deal.engine is None:
            return "it takes all four hands; 'advise' needs only one's own"
        plays, made = 4 * deal.engine.rules.hand_size, len(deal.engine.moves)
        if obstacle is Obstacle.PLAYED_OUT:
            return (
                f"it is played out; '--after {plays - QUICK_PLAYS}' solves its last {QUICK_PLAYS} plays, "
                "and 'replay --review' marks those that cost points"
            )
        left, least = plays - min(made, made if self.after is None else self.after), plays - MOST_PLAYS
        remedy = f"give '--after {least}' or more" if made >= least else "'advise' takes any position"
        return f"it has {left} plays left, and only the last {MOST_PLAYS} can be solved; {remedy}"

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules), "All four see every card and play their best."])
        for deal in self.score.deals:
            yield Heading(self.sheet.caption(deal))
            if ending := self.answers.get(deal.number):
                yield from self._ending(deal, ending)
            else:
                yield Lines([f"Not solved: {self.why_unsolved(deal)}."])

    def _ending(self, deal: ScoredDeal, ending: Ending) -> Iterator[Block]:
        start, outcomes, end = ending
        held = [[name, self._cards(hand) or "nothing"] for name, hand in zip(self.names, start.hands, strict=True)]
        caption = f"After {count(len(start.moves), 'play')}, {self.names[start.turn]} is to play:"
        yield Table(("Holder", "Cards"), [*held, ["Table", self._cards(start.table) or "empty"]], "lw", caption, True)
        yield Lines(list(map(self.sheet.cards, self._findings(ending))))
        rows = [[self._play(play), f"{each.margin:+}", _cappotto(each)] for play, each in outcomes.items()]
        caption = f"The points of {self.sheet.sides[start.turn & 1]} less the others', in the whole deal:"
        yield Table(("Plays x takes", "Points", ""), rows, "lrl", caption)
        rows = [
            [str(step.number), self.names[step.seat], self._play(step.play), self._cards(step.table), step.remark]
            for step in steps_from(start, ending.line)
        ]
        yield Table(("", "Player", "Plays x takes", "Table after", ""), rows, "rwwww", "A best line:")
        if end.left_over:
            yield Lines([left_over_line(end, self.sheet.sides, self.score.notation)])
        yield self.sheet.points_table(points_of(end.result, end.rules), "The deal after that line")

    def _findings(self, ending: Ending) -> list[str]:
        best = either(notated(play, self.score.notation) for play in ending.best)
        ours, theirs = points_of(ending.end.result, ending.end.rules).points
        sides = self.sheet.sides
        return [f"Best is {best}.", f"The deal then ends {sides[0]} {ours}, {sides[1]} {theirs}."]

    def json(self) -> Json:
        return {
            "game": "scopone",
            **origin_json(self.score, self.origin),
            "sides": self.score.sides,
            "rules": described(self.score.rules),
            "deals": [self._deal_json(deal) for deal in self.score.deals],
        }

    def _deal_json(self, deal: ScoredDeal) -> Json:
        if (ending := self.answers.get(deal.number)) is None:
            unsolved = {"points": None, "margin": None, "line": [], "notes": [self.why_unsolved(deal)]}
            return {"number": deal.number} | unsolved
        start, outcomes, end = ending
        scored = points_of(end.result, end.rules)
        return {
            "number": deal.number,
            "played": len(start.moves),
            "player": self.names[start.turn],
            "hands": dict(zip(self.names, map(cards_json, start.hands), strict=True)),
            "table": cards_json(start.table),
            "points": scored.points,
            "margin": scored.points[0] - scored.points[1],
            "cappotto": scored.cappotto,
            "best": notated(ending.best[0]),
            "options": [
                {"move": notated(play), **play_json(play), "value": outcome.margin, "cappotto": outcome.cappotto}
                for play, outcome in outcomes.items()
            ],
            "line": list(map(notated, end.moves)),
            "notes": self._findings(ending),
        }

    def rows(self) -> Iterator[Row]:
        """Margins are those of the row's player."""
        for number, ending in self.answers.items():
            start, best = ending.start, ending.outcomes[ending.best[0]]
            for play, outcome in ending.outcomes.items():
                yield self._row(number, "option", start.turn, play, outcome)
            for step in steps_from(start, ending.line):
                sign = -1 if (step.seat - start.turn) & 1 else 1
                yield self._row(number, "line", step.seat, step.play, Outcome(sign * best.cappotto, sign * best.margin))

    def _row(self, number: int, answer: str, seat: int, play: Play, outcome: Outcome) -> Row:
        cards = named(1 << play[0]), named(play[1])
        return *self.origin, number, answer, self.names[seat], *cards, outcome.margin, outcome.cappotto

    def _cards(self, cards: Cards) -> str:
        return self.sheet.cards(named(cards, self.score.notation))

    def _play(self, play: Play) -> str:
        return self.sheet.cards(notated(play, self.score.notation))


def _cappotto(outcome: Outcome) -> str:
    return {1: "makes a cappotto", 0: "", -1: "allows a cappotto"}[outcome.cappotto]

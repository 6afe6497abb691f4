"""Scopone endings, solved with open cards."""

from collections import deque
from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.scopone.plays import cards_json, left_over_line, play_json, steps_from
from tallyhand.cli.pages.scopone.score import ScoponeSheet
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.sources import Origin
from tallyhand.play.scopone.solver import MOST_PLAYS, QUICK_PLAYS, Ending, Worth, start_of
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.cards import Cards
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deck import Play, named, notated
from tallyhand.rules.scopone.points import score as points_of
from tallyhand.rules.wording import either, joined, msg, plural

_CAPPOTTO = {1: msg("makes a cappotto"), 0: "", -1: msg("allows a cappotto")}


class EndingsPage:
    columns = ("file", "record", "deal", "answer", "player", "card", "takes", "margin", "cappotto")

    def __init__(self, score: ScoponeScore, origin: Origin, after: int | None) -> None:
        self.score, self.origin, self.after, self.names = score, origin, after, score.seats
        self.sheet = ScoponeSheet(score, origin)
        self.starts = {deal.number: start_of(deal.engine, score.rules, after) for deal in score.deals}
        self.unanswered = deque(
            (number, start)
            for number, start in self.starts.items()
            if start and not start.finished and start.plays_left <= MOST_PLAYS
        )
        self.answers: dict[int, Ending] = {}

    def add(self, answer: Ending) -> None:
        self.answers[self.unanswered.popleft()[0]] = answer

    def why_unsolved(self, deal: ScoredDeal) -> str:
        start = self.starts[deal.number]
        if start is None or deal.engine is None:
            return msg("it takes all four hands; 'advise' needs only one's own")
        plays = 4 * start.rules.hand_size
        if start.finished:
            return msg(
                "it is played out; '--after {after}' solves its last {last} plays, and 'replay --review' marks those "
                "that cost points",
                after=plays - QUICK_PLAYS,
                last=QUICK_PLAYS,
            )
        problem = plural(
            "it has {n} play left, and only the last {most} can be solved",
            "it has {n} plays left, and only the last {most} can be solved",
            start.plays_left,
            most=MOST_PLAYS,
        )
        if len(deal.engine.moves) < plays - MOST_PLAYS:
            return joined("; ", [problem, msg("'advise' takes any position")])
        return joined("; ", [problem, msg("give '--after {least}' or more", least=plays - MOST_PLAYS)])

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules), msg("All four see every card and play their best.")])
        for deal in self.score.deals:
            yield Heading(self.sheet.caption(deal))
            if ending := self.answers.get(deal.number):
                yield from self._ending(deal, ending)
            else:
                yield Lines([msg("Not solved: {reason}.", reason=self.why_unsolved(deal))])

    def _ending(self, deal: ScoredDeal, ending: Ending) -> Iterator[Block]:
        start, outcomes, end = ending
        held = [[name, self._cards(hand) or msg("nothing")] for name, hand in zip(self.names, start.hands, strict=True)]
        held.append([msg("Table"), self._cards(start.table) or msg("empty")])
        caption = plural(
            "After {n} play, {name} is to play:",
            "After {n} plays, {name} is to play:",
            len(start.moves),
            name=self.names[start.turn],
        )
        yield Table((msg("Holder"), msg("Cards")), held, "lw", caption, True)
        yield Lines(list(map(self.sheet.cards, self._findings(ending))))
        rows = [[self._play(play), f"{each.margin:+}", _CAPPOTTO[each.cappotto]] for play, each in outcomes.items()]
        caption = msg(
            "The points of {side} less the others', in the whole deal:", side=self.sheet.sides[start.turn & 1]
        )
        yield Table((msg("Plays x takes"), msg("Points"), ""), rows, "lrl", caption)
        rows = [
            [str(step.number), self.names[step.seat], self._play(step.play), self._cards(step.table), step.remark]
            for step in steps_from(start, ending.line)
        ]
        yield Table(
            ("", msg("Player"), msg("Plays x takes"), msg("Table after"), ""), rows, "rwwww", msg("A best line:")
        )
        if end.left_over:
            yield Lines([left_over_line(end, self.sheet.sides, self.score.notation)])
        yield self.sheet.points_table(points_of(end.result, end.rules), msg("The deal after that line"))

    def _findings(self, ending: Ending) -> list[str]:
        best = either(notated(play, self.score.notation) for play in ending.best)
        ours, theirs = points_of(ending.end.result, ending.end.rules).points
        first, second = self.sheet.sides
        ends = msg(
            "The deal then ends {first} {ours}, {second} {theirs}.",
            first=first,
            ours=ours,
            second=second,
            theirs=theirs,
        )
        return [msg("Best is {plays}.", plays=best), ends]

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
                yield self._row(number, "line", step.seat, step.play, Worth(sign * best.cappotto, sign * best.margin))

    def _row(self, number: int, answer: str, seat: int, play: Play, outcome: Worth) -> Row:
        cards = named(1 << play[0]), named(play[1])
        return *self.origin, number, answer, self.names[seat], *cards, outcome.margin, outcome.cappotto

    def _cards(self, cards: Cards) -> str:
        return self.sheet.cards(named(cards, self.score.notation))

    def _play(self, play: Play) -> str:
        return self.sheet.cards(notated(play, self.score.notation))

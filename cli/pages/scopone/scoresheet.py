"""The score of a Scopone record."""

from collections.abc import Iterator

from tallyhand.cli.origin import Origin
from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.titles import SCORE_COLUMNS, origin_json, rules_line, title_of
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deck import STANDARD
from tallyhand.rules.scopone.points import Haul, Score
from tallyhand.rules.scopone.primiera import total_of


class ScoponeSheet:
    columns = SCORE_COLUMNS

    def __init__(self, score: ScoponeScore, origin: Origin) -> None:
        self.score, self.origin = score, origin
        self.sides = [" & ".join(side) for side in score.sides]

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules)])
        for deal in self.score.deals:
            yield self.deal_table(deal, self.caption(deal))
        yield from self.ending()

    def caption(self, deal: ScoredDeal) -> str:
        return f"Deal {deal.number}, dealt by {self.score.players[deal.dealer]}" if not self.origin.is_hand else ""

    def deal_table(self, deal: ScoredDeal, caption: str) -> Table:
        header = ("Point", *self.sides, "Why")
        if deal.score is None:
            return Table(header, [], "lrrw", f"{caption}: unfinished, so no points")
        rows = [
            [point.capitalize(), *(str(each or "-") for each in awarded), self._why(point, deal.score)]
            for point, awarded in deal.score.awards.items()
        ]
        rows.append(["This deal", *map(str, deal.score.points), ""])
        if len(self.score.deals) > 1:
            rows.append(["Total", *map(str, deal.totals), ""])
        return Table(header, rows, "lrrw", caption)

    def ending(self) -> Iterator[Block]:
        score, (ours, theirs) = self.score, self.score.points
        standing = f"{self.sides[0]} {ours}, {self.sides[1]} {theirs}"
        if score.picked or self.origin.is_hand:
            yield Lines([f"This deal alone: {standing}."])
        elif score.winner is not None:
            yield Lines([f"{self.sides[score.winner]} win the match: {standing}."])
        else:
            dealer = score.players[score.next_dealer]
            yield Lines([f"The match goes on to {score.rules.target}: {standing}. {dealer} deals."])

    def json(self) -> Json:
        score = self.score
        return {
            "game": "scopone",
            **origin_json(score, self.origin),
            "sides": score.sides,
            "rules": described(score.rules),
            "deals": [self.deal_json(deal) for deal in score.deals],
            "points": score.points,
            "winner": score.winner,
            "notes": score.notes,
        }

    def deal_json(self, deal: ScoredDeal) -> Json:
        hauls = deal.score.hauls if deal.score else deal.engine.result if deal.engine else ()
        return {
            "number": deal.number,
            "dealer": self.score.players[deal.dealer],
            "finished": deal.score is not None,
            "sides": [self._side_json(haul, side, deal.score) for side, haul in enumerate(hauls)],
            "totals": deal.totals,
        }

    def rows(self) -> Iterator[Row]:
        for deal in self.score.deals:
            for point, awarded in deal.score.awards.items() if deal.score else ():
                why = self._why(point, deal.score) if deal.score else ""
                yield from (
                    (*self.origin, deal.number, self.sides[side], point, None, awarded[side], why) for side in (0, 1)
                )
        for side, points in enumerate(self.score.points):
            yield (
                *self.origin,
                "total",
                self.sides[side],
                "points",
                None,
                points,
                "winner" * (self.score.winner == side),
            )

    def _side_json(self, haul: Haul, side: int, score: Score | None) -> Json:
        best, rules = haul.primiera_cards, self.score.rules
        return {
            **{name: getattr(haul, name) for name in ("sweeps", "cards", "diamonds", "settebello", "primiera")},
            **{name: getattr(haul, name) for name in ("napola", "rebello") if getattr(rules, name)},
            "primiera_cards": None if best is None else [STANDARD[card] for card in best],
            "awards": {point: awarded[side] for point, awarded in score.awards.items()} if score else {},
            "points": score.points[side] if score else 0,
        }

    def cards(self, text: str) -> str:
        """Italian letters are not those that a terminal turns into suit signs."""
        return CardText(text) if self.score.notation == STANDARD else text

    def _why(self, point: str, score: Score) -> str:
        (ours, theirs), awarded = score.hauls, score.awards[point]
        if point in ("cards", "diamonds"):
            return f"{getattr(ours, point)} against {getattr(theirs, point)}" + ", a tie" * (not any(awarded))
        if point == "primiera":
            if ours.primiera is None:
                return "as counted" if any(awarded) else "a tie, as counted"
            tie = ", a tie" * (ours.primiera == theirs.primiera and not any(awarded))
            return self.cards(f"{self._primiera(ours)} against {self._primiera(theirs)}{tie}")
        if point == "napola":
            return (
                f"a run of {max(awarded)} diamonds from the ace" if any(awarded) else "neither has ace, two and three"
            )
        if point == "sweeps":
            return "one for each" if any(awarded) else "none"
        return "the seven of diamonds" if point == "settebello" else "the king of diamonds"

    def _primiera(self, haul: Haul) -> str:
        if haul.primiera_cards is None:
            return str(haul.primiera)
        best = sorted(haul.primiera_cards, key=lambda card: -total_of((card,)))
        lacks = " lacking a suit" * (0 < len(best) < 4)
        return f"{haul.primiera} ({' '.join(self.score.notation[card] for card in best) or 'no cards'}){lacks}"

"""The score of a Scopone record."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.scopone.plays import card_text
from tallyhand.cli.pages.titles import SCORE_COLUMNS, origin_json, rules_line, since_last, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore, ScoredDeal
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deck import STANDARD, diamonds_in, suit_name, suit_of
from tallyhand.rules.scopone.points import Haul, Hauls, Pair, Score, total_of
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import count, listed

_AS_COUNTED = "as counted"


class ScoponeSheet:
    columns = SCORE_COLUMNS

    def __init__(self, score: ScoponeScore, origin: Origin, last: bool = False) -> None:
        """With `last`, the deals and adjustments before the last deal are left out."""
        self.score, self.origin = score, origin
        self.entries = since_last(score.entries, score.deals) if last else score.entries
        self.sides = [" & ".join(side) for side in score.sides]
        self._diamonds = diamonds_in(score.notation)

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules)])
        yield from self.beginning()
        yield from map(self.entry_table, self.entries)
        yield from self.ending()

    def entry_table(self, entry: ScoredDeal | Adjustment) -> Table:
        return self.adjusted(entry) if isinstance(entry, Adjustment) else self.deal_table(entry, self.caption(entry))

    def caption(self, deal: ScoredDeal) -> str:
        return f"Deal {deal.number}, dealt by {self.score.name_of(deal.dealer)}" if not self.origin.is_hand else ""

    def beginning(self) -> Iterator[Block]:
        if any(self.score.start):
            yield Lines([f"Before the first deal: {self._standing(self.score.start)}."])

    def adjusted(self, adjustment: Adjustment) -> Table:
        rows = [
            ["Adjustment", *(f"{each:+}" if each else "-" for each in adjustment.points), adjustment.note or "agreed"],
            ["Total", *map(str, adjustment.totals), ""],
        ]
        caption = f"After deal {adjustment.after}" if adjustment.after else "Before the first deal"
        return Table(("Point", *self.sides, "Why"), rows, "lrrw", caption)

    def deal_table(self, deal: ScoredDeal, caption: str) -> Table:
        if deal.score is None:
            return Table(("Point", *self.sides, "Why"), [], "lrrw", f"{caption}: unfinished, so no points")
        has_others = len(self.score.entries) > 1 or any(self.score.start)
        return self.points_table(deal.score, caption, deal.totals if has_others else None)

    def points_table(self, score: Score, caption: str, totals: Pair | None = None) -> Table:
        rows = [
            [self._label(point), *(str(each or "-") for each in awarded), why]
            for point, awarded, why in self._awards(score)
        ]
        rows.append(["This deal", *map(str, score.points), self._remark(score)])
        if totals:
            rows.append(["Total", *map(str, totals), ""])
        return Table(("Point", *self.sides, "Why"), rows, "lrrw", caption)

    def ending(self) -> Iterator[Block]:
        score, standing = self.score, self._standing(self.score.points)
        dealer, length = score.name_of(score.next_dealer), score.rules.length
        if score.picked or self.origin.is_hand:
            text = f"This deal alone: {standing}."
        elif score.winner is not None and score.match.by_cappotto:
            text = f"{self.sides[score.winner]} win the match by a cappotto: {standing}."
        elif score.winner is not None:
            text = f"{self.sides[score.winner]} win the match: {standing}."
        elif score.finished:
            text = f"The match is drawn: {standing}."
        elif length == "none":
            text = f"The match goes on to {score.rules.target}: {standing}. {dealer} deals."
        else:
            left = count(length - score.match.deals, "more deal")
            text = f"The match goes on for {left}: {standing}. {dealer} deals."
        yield Lines([text])

    def json(self) -> Json:
        score = self.score
        return {
            "game": "scopone",
            **origin_json(score, self.origin),
            "sides": score.sides,
            "rules": described(score.rules),
            "start": score.start,
            "deals": [self.deal_json(deal) for deal in self.entries if isinstance(deal, ScoredDeal)],
            "adjustments": [
                {"after_deal": each.after, "points": each.points, "totals": each.totals, "note": each.note or None}
                for each in self.entries
                if isinstance(each, Adjustment)
            ],
            "points": score.points,
            "finished": score.finished,
            "winner": score.winner,
            "notes": score.notes,
        }

    def deal_json(self, deal: ScoredDeal) -> Json:
        hauls = deal.score.hauls or (None, None) if deal.score else deal.engine.result if deal.engine else ()
        return {
            "number": deal.number,
            "dealer": self.score.name_of(deal.dealer),
            "finished": deal.score is not None,
            "sides": [self._side_json(haul, side, deal.score) for side, haul in enumerate(hauls)],
            "totals": deal.totals,
        }

    def rows(self) -> Iterator[Row]:
        score = self.score
        if any(score.start):
            yield from self._pair_of_rows("start", "points", score.start, "before the first deal")
        for entry in self.entries:
            if isinstance(entry, Adjustment):
                yield from self._pair_of_rows(
                    f"after {entry.after}", "adjustment", entry.points, entry.note or "agreed"
                )
            elif entry.score:
                for award in list(self._awards(entry.score)) or [("points", entry.score.points, _AS_COUNTED)]:
                    yield from self._pair_of_rows(entry.number, *award)
        for side, points in enumerate(score.points):
            outcome = "winner" if score.winner == side else "draw" if score.finished and score.winner is None else ""
            yield *self.origin, "total", self.sides[side], "points", None, points, outcome

    def _pair_of_rows(self, deal: int | str, column: str, points: Pair, why: str) -> Iterator[Row]:
        return ((*self.origin, deal, self.sides[side], column, None, points[side], why) for side in (0, 1))

    def _side_json(self, haul: Haul | None, side: int, score: Score | None) -> Json:
        """What was not counted is null."""
        best, rules = haul.primiera_cards if haul else None, self.score.rules
        facts = ["sweeps", "cards", "diamonds", "settebello", "primiera"]
        facts += [name for name in ("napola", "rebello") if getattr(rules, name)]
        return {
            **{name: getattr(haul, name) if haul else None for name in facts},
            **({"cappotto": score is not None and score.cappotto == side} if rules.cappotto else {}),
            "primiera_cards": None if best is None else [STANDARD[card] for card in best],
            "awards": {point: awarded[side] for point, awarded in score.awards.items()} if score else {},
            "points": score.points[side] if score else 0,
        }

    def cards(self, text: str) -> str:
        return card_text(text, self.score.notation)

    def _standing(self, points: Pair) -> str:
        return f"{self.sides[0]} {points[0]}, {self.sides[1]} {points[1]}"

    def _label(self, point: str) -> str:
        return (self._diamonds if point == "diamonds" else point).capitalize()

    def _remark(self, score: Score) -> str:
        if score.cappotto is not None:
            return f"a cappotto: all ten {self._diamonds}"
        return "" if score.hauls else _AS_COUNTED

    def _awards(self, score: Score) -> Iterator[tuple[str, Pair, str]]:
        """Each point, what each side got of it, and why."""
        if score.hauls:
            for point, awarded in score.awards.items():
                yield point, awarded, self._why(point, any(awarded), score.hauls, score.rules)

    def _why(self, point: str, is_won: bool, hauls: Hauls, rules: Rules) -> str:
        if point == "sweeps":
            return "one for each" if is_won else "none"
        if point == "settebello":
            return f"the seven of {self._diamonds}"
        if point == "rebello":
            return f"the king of {self._diamonds}"
        ours, theirs = (getattr(haul, point) for haul in hauls)
        if point == "napola":
            run = f"a run of {max(ours, theirs)} {self._diamonds} from the ace"
            if max(ours, theirs) > rules.napola_limit:
                return f"{run}, which scores {rules.napola_limit} at most"
            return run if is_won else "neither has ace, two and three"
        if ours is None:
            return _AS_COUNTED if is_won else "a tie, as counted"
        tie = ", a tie" if ours == theirs and not is_won else ""
        if point == "primiera":
            return self.cards(f"{self._primiera(hauls[0], rules)} against {self._primiera(hauls[1], rules)}{tie}")
        return f"{ours} against {theirs}{tie}"

    def _primiera(self, haul: Haul, rules: Rules) -> str:
        if haul.primiera_cards is None:
            return str(haul.primiera)
        notation = self.score.notation
        best = sorted(haul.primiera_cards, key=lambda card: -total_of((card,), rules.primiera_courts))
        shown = f"{haul.primiera} ({' '.join(notation[card] for card in best) or 'no cards'})"
        if not 0 < len(best) < 4:
            return shown
        if notation == STANDARD:
            return f"{shown} lacking a suit"
        lacking = (suit_name(suit, notation) for suit in range(4) if suit not in map(suit_of, best))
        return f"{shown} lacking {listed(lacking)}"

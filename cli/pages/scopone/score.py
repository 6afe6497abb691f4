"""The score of a Scopone record."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.scopone.plays import card_text
from tallyhand.cli.pages.titles import SCORE_COLUMNS, after_deal, origin_json, rules_line, since_last, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore, ScoredDeal
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deck import ITALIAN, STANDARD, suit_name, suit_of
from tallyhand.rules.scopone.points import Haul, Hauls, Pair, Score, total_of
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import joined, listed, msg, msg_in, plural, remarked

_AS_COUNTED = msg("as counted")
_POINTS = {
    "sweeps": msg("Sweeps"),
    "cards": msg("Cards"),
    "diamonds": msg("Diamonds"),
    "settebello": msg("Settebello"),
    "primiera": msg("Primiera"),
    "napola": msg("Napola"),
    "rebello": msg("Rebello"),
}


class ScoponeSheet:
    columns = SCORE_COLUMNS

    def __init__(self, score: ScoponeScore, origin: Origin, last: bool = False) -> None:
        """With `last`, the deals and adjustments before the last deal are left out."""
        self.score, self.origin = score, origin
        self.entries = since_last(score.entries, score.deals) if last else score.entries
        self.sides = score.side_names
        self._diamonds = msg_in("of a suit", "denari") if score.notation == ITALIAN else msg_in("of a suit", "diamonds")

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules)])
        yield from self.beginning()
        yield from map(self.entry_table, self.entries)
        yield from self.ending()

    def entry_table(self, entry: ScoredDeal | Adjustment) -> Table:
        return self.adjusted(entry) if isinstance(entry, Adjustment) else self.deal_table(entry, self.caption(entry))

    def caption(self, deal: ScoredDeal) -> str:
        name = self.score.name_of(deal.dealer)
        return "" if self.origin.is_hand else msg("Deal {number}, dealt by {name}", number=deal.number, name=name)

    def beginning(self) -> Iterator[Block]:
        if any(self.score.start):
            yield Lines([msg("Before the first deal: {score}.", score=self._standing(self.score.start))])
        if self.score.is_bare:
            yield Lines([msg("Only the result is on record.")])

    def adjusted(self, adjustment: Adjustment) -> Table:
        points = (f"{each:+}" if each else "-" for each in adjustment.points)
        rows = [[msg("Adjustment"), *points, adjustment.note or msg("agreed")]]
        return self._table(rows, adjustment.totals, after_deal(adjustment.after))

    def deal_table(self, deal: ScoredDeal, caption: str) -> Table:
        if deal.score is None:
            return self._table([], None, msg("{deal}: unfinished, so no points", deal=caption))
        has_others = len(self.score.entries) > 1 or any(self.score.start)
        return self.points_table(deal.score, caption, deal.totals if has_others else None)

    def points_table(self, score: Score, caption: str, totals: Pair | None = None) -> Table:
        rows = [
            [self._label(point), *(str(each or "-") for each in awarded), why]
            for point, awarded, why in self._awards(score)
        ]
        return self._table([*rows, [msg("This deal"), *map(str, score.points), self._remark(score)]], totals, caption)

    def _table(self, rows: list[list[str]], totals: Pair | None, caption: str) -> Table:
        if totals:
            rows.append([msg("Total"), *map(str, totals), ""])
        return Table((msg("Point"), *self.sides, msg("Why")), rows, "lrrw", caption)

    def ending(self) -> Iterator[Block]:
        score, standing = self.score, self._standing(self.score.points)
        dealer, length = msg("{name} deals.", name=score.name_of(score.next_dealer)), score.rules.length
        if score.picked or self.origin.is_hand:
            told = [msg("This deal alone: {score}.", score=standing)]
        elif score.winner is not None and score.match.by_cappotto:
            told = [msg("{side} win the match by a cappotto: {score}.", side=self.sides[score.winner], score=standing)]
        elif score.winner is not None:
            told = [msg("{side} win the match: {score}.", side=self.sides[score.winner], score=standing)]
        elif score.finished:
            told = [msg("The match is drawn: {score}.", score=standing)]
        elif length == "none":
            told = [msg("The match goes on to {target}: {score}.", target=score.rules.target, score=standing), dealer]
        else:
            left = plural("{n} more deal", "{n} more deals", length - score.match.deals)
            told = [msg("The match goes on for {deals}: {score}.", deals=left, score=standing), dealer]
        yield Lines([joined(" ", told)])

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
            yield from self._pair_of_rows("start", "points", score.start, msg("before the first deal"))
        for entry in self.entries:
            if isinstance(entry, Adjustment):
                why = entry.note or msg("agreed")
                yield from self._pair_of_rows(f"after {entry.after}", "adjustment", entry.points, why)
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
        return joined(", ", (joined(" ", (side, str(own))) for side, own in zip(self.sides, points, strict=True)))

    def _label(self, point: str) -> str:
        return msg("Denari") if point == "diamonds" and self.score.notation != STANDARD else _POINTS[point]

    def _remark(self, score: Score) -> str:
        if score.cappotto is not None:
            return msg("a cappotto: all ten {diamonds}", diamonds=self._diamonds)
        return "" if score.hauls else _AS_COUNTED

    def _awards(self, score: Score) -> Iterator[tuple[str, Pair, str]]:
        """Each point, what each side got of it, and why."""
        if score.hauls:
            for point, awarded in score.awards.items():
                yield point, awarded, self._why(point, any(awarded), score.hauls, score.rules)

    def _why(self, point: str, is_won: bool, hauls: Hauls, rules: Rules) -> str:
        if point == "sweeps":
            return msg("one for each") if is_won else msg("none")
        if point == "settebello":
            return msg("the seven of {diamonds}", diamonds=self._diamonds)
        if point == "rebello":
            return msg("the king of {diamonds}", diamonds=self._diamonds)
        ours, theirs = (getattr(haul, point) for haul in hauls)
        if point == "napola":
            run = msg("a run of {length} {diamonds} from the ace", length=max(ours, theirs), diamonds=self._diamonds)
            if max(ours, theirs) > rules.napola_limit:
                return msg("{run}, which scores {most} at most", run=run, most=rules.napola_limit)
            return run if is_won else msg("neither has ace, two and three")
        if ours is None:
            return _AS_COUNTED if is_won else msg("a tie, as counted")
        tie = msg("a tie") if ours == theirs and not is_won else ""
        if point == "primiera":
            ours, theirs = (self._primiera(haul, rules) for haul in hauls)
        return self.cards(joined(", ", (msg("{ours} against {theirs}", ours=ours, theirs=theirs), tie)))

    def _primiera(self, haul: Haul, rules: Rules) -> str:
        if haul.primiera_cards is None:
            return str(haul.primiera)
        notation = self.score.notation
        best = sorted(haul.primiera_cards, key=lambda card: -total_of((card,), rules.primiera_courts))
        cards = joined(" ", [notation[card] for card in best]) or msg("no cards")
        shown = remarked(str(haul.primiera), cards) if rules.primiera_by == "sum" else cards
        if not 0 < len(best) < 4:
            return shown
        if notation == STANDARD:
            return msg("{primiera} lacking a suit", primiera=shown)
        lacking = (suit_name(suit, notation) for suit in range(4) if suit not in map(suit_of, best))
        return msg("{primiera} lacking {suits}", primiera=shown, suits=listed(lacking))

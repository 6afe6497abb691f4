"""The score of a Preference record."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row
from tallyhand.cli.pages.figures import as_cell
from tallyhand.cli.pages.preference.entries import caption, change_json, change_table, deal_json, entries_table
from tallyhand.cli.pages.preference.payments import settlement_json, settlement_page
from tallyhand.cli.pages.preference.standing import standing_json, standing_lines
from tallyhand.cli.pages.preference.steps import steps_json
from tallyhand.cli.pages.titles import SCORE_COLUMNS, origin_json, rules_line, since_last, title_of
from tallyhand.library.origin import Origin
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.settlement import payments, rounded


class PreferenceSheet:
    columns = SCORE_COLUMNS

    def __init__(self, score: PreferenceScore, origin: Origin, last: bool = False, in_steps: bool = False) -> None:
        """With `last`, the deals and entries before the last deal are left out."""
        self.score, self.origin, self.in_steps = score, origin, in_steps
        self.lines = since_last(score.lines, score.deals) if last else score.lines

    def blocks(self) -> Iterator[Block]:
        score, part = self.score, None
        yield Heading(title_of(score, self.origin))
        yield Lines([rules_line(score.rules, score.stake, score.currency)])
        for deal in self.lines:
            if isinstance(deal, ScoredChange):
                yield change_table(deal, score.players)
                continue
            if score.game.course.whole and deal.engine.part is not part:
                part = deal.engine.part
                yield Heading(part.value.capitalize())
            yield entries_table(deal, caption(deal) if not self.origin.is_hand else "The deal")
        yield from self.ending()

    def ending(self) -> Iterator[Block]:
        score = self.score
        yield from settlement_page(score, self.in_steps)
        if score.picked or self.origin.is_hand or score.sheet.settled:
            return
        if score.finished:
            yield Lines(["The game is over."])
        else:
            yield Heading("Where the game stands")
            yield Lines(list(standing_lines(score.game)))

    def json(self) -> Json:
        score = self.score
        return {
            "game": "preference",
            **origin_json(score, self.origin),
            "players": score.players,
            "rules": described(score.rules),
            "deals": [deal_json(deal) for deal in self.lines if not isinstance(deal, ScoredChange)],
            "changes": [change_json(line, score.players) for line in self.lines if isinstance(line, ScoredChange)],
            "carried": score.carried,
            **settlement_json(score),
            **({"steps": None if score.sheet.settled else steps_json(score)} if self.in_steps else {}),
            "finished": score.finished,
            "next": None if score.finished or score.picked else standing_json(score.game),
            "notes": score.notes,
        }

    def rows(self) -> Iterator[Row]:
        score, names, sheet = self.score, self.score.players, self.score.sheet
        for line in self.lines:
            place: int | str
            if isinstance(line, ScoredChange):
                place, entries = f"after {line.after}", line.entries
            else:
                place, entries = line.number, line.written.entries if line.written else []
            for player, column, amount, reason, against in entries:
                other = None if against is None else names[against]
                yield *self.origin, place, names[player], column, other, as_cell(amount), reason
        total = (*self.origin, "total")
        columns = {"pool": sheet.pool, "hill": sheet.hill, "balance": rounded(score.balances)}
        for seat, name in enumerate(names):
            for other_name, whists in zip(names, sheet.whists[seat], strict=True):
                if other_name != name:
                    yield *total, name, "whists", other_name, as_cell(whists), None
        for label, amounts in (columns | ({} if score.stake is None else {"money": rounded(score.money)})).items():
            yield from ((*total, name, label, None, as_cell(amounts[seat]), None) for seat, name in enumerate(names))
        for payer, payee, amount in payments(rounded(score.money, score.rounding)):
            yield *total, names[payer], "pays", names[payee], as_cell(amount), None

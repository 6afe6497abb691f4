"""A flat table for a spreadsheet: a row for each finished deal, under one header whatever the game or the players."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Json, Row
from tallyhand.cli.pages.figures import as_cell
from tallyhand.library.season.boards import board_of
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.preference import is_made
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score
from tallyhand.rules.wording import msg

_RECORD = ("date", "game", "file", "record", "title", "deal", "board")
_DEAL = ("part", "dealer", "declarer", "contract", "whisters", "half_whister", "tricks", "made")
_SEATS = tuple(f"{column}_{seat}" for seat in (1, 2, 3, 4) for column in ("player", "tricks", "gain"))


class DealRows:
    """It is a page for CSV alone."""

    columns = (*_RECORD, *_DEAL, *_SEATS)

    def __init__(self, score: Score, origin: Origin, last: bool, whole: Score) -> None:
        """`score` may be one deal picked out of the `whole` record."""
        self.score, self.origin, self.last, self.whole = score, origin, last, whole

    @property
    def notes(self) -> list[str]:
        score = self.score
        if isinstance(score, ScoponeScore):
            is_all = not any(score.start) and not score.adjustments and not score.is_bare
        else:
            brought = not score.carried and not score.picked and any(score.game.restarted(score.rules).balances)
            is_all = not brought and not any(line.change.adjustments for line in score.changes)
        lack = msg("only deals have rows, so the gains lack starting figures, adjustments and bare results")
        return [] if is_all else [lack]

    def blocks(self) -> list[Block]:
        return []

    def json(self) -> Json:
        return {}

    def rows(self) -> Iterator[Row]:
        score = self.score
        cells = _scopone(score) if isinstance(score, ScoponeScore) else _preference(score)
        for number, own in enumerate(cells):
            deal = score.deals[number]
            if own and deal.form and (not self.last or deal is score.deals[-1]):
                date, board = deal.form.date or score.form.date or "", board_of(self.whole, deal)
                record = as_iso(date), score.rules.game.lower(), *self.origin, score.title, deal.number, board
                yield *record, *map(own.get, (*_DEAL, *_SEATS))


def _preference(score: PreferenceScore) -> Iterator[Json]:
    for deal in score.deals:
        if deal.written is None:
            yield {}
            continue
        result, gains = deal.written.result, deal.written.gains(score.rules.scale)
        names, tricks = result.seating.names, result.tricks or {}
        cells: Json = {
            "part": result.part.key if score.game.course.whole else None,
            "dealer": names[result.seating.dealer],
            "contract": str(result.contract),
            "whisters": " & ".join(names[seat] for seat in result.whisters or ()),
            "half_whister": None if result.half_whister is None else names[result.half_whister],
        }
        if (declarer := result.declarer) is not None:
            cells |= {"declarer": names[declarer], "tricks": tricks.get(declarer), "made": int(is_made(result))}
        for place, seat in enumerate(result.seating.table, 1):
            cells[f"player_{place}"], cells[f"tricks_{place}"] = names[seat], tricks.get(seat)
            cells[f"gain_{place}"] = as_cell(gains[seat])
        yield cells


def _scopone(score: ScoponeScore) -> Iterator[Json]:
    """Each partner gains the points of the side."""
    for deal in score.deals:
        if deal.score is None:
            yield {}
            continue
        cells: Json = {"dealer": score.name_of(deal.dealer)}
        for seat, name in enumerate(score.players):
            cells[f"player_{seat + 1}"], cells[f"gain_{seat + 1}"] = name, deal.score.points[seat % 2]
        yield cells

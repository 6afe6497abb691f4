"""A scored record as a drawing."""

from tallyhand.cli.drawing.canvas import FAINT, document, element, fitted, text
from tallyhand.cli.drawing.chart import Series, chart, chart_height
from tallyhand.cli.drawing.pulka import Pulka, Sector
from tallyhand.cli.pages.figures import signed
from tallyhand.cli.pages.titles import rules_line
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.settlement import balances
from tallyhand.rules.preference.sheet import Sheet

_HEAD, _WIDTH = 62, 756


def drawing(score: Score) -> str:
    return _scopone(score) if isinstance(score, ScoponeScore) else _preference(score)


def _head(title: str, rules: str, width: float) -> list[str]:
    return [
        text(fitted(title, 19, width - 60), 30, 32, 19, font_weight="bold"),
        text(fitted(rules, 10, width - 60), 30, 53, 12, FAINT),
    ]


def _scopone(score: ScoponeScore) -> str:
    series = [
        Series(" & ".join(names), [0, *(deal.totals[side] for deal in score.deals)], str(score.points[side]))
        for side, names in enumerate(score.sides)
    ]
    title = score.title or "Scopone"
    parts = [
        *_head(title, rules_line(score.rules), _WIDTH),
        *chart("Running totals", series, _HEAD + 16, _WIDTH, score.rules.target),
    ]
    return document(title, _WIDTH, _HEAD + 16 + chart_height(2), parts)


def _preference(score: PreferenceScore) -> str:
    names, size = score.players, len(score.players)
    sheets = [Sheet.blank(size) if score.picked else score.game.start]
    for deal in score.written:
        sheets.append(sheets[-1].plus(deal.entries))
    sectors = [
        Sector(
            name,
            _running([figure(sheet.hill[seat]) for sheet in sheets]),
            _running([figure(sheet.pool[seat]) for sheet in sheets]),
            [
                (names[other], _running([figure(sheet.whists[seat][other]) for sheet in sheets]))
                for other in ((seat + step) % size for step in range(1, size))
            ],
            score.sheet.bombs[seat],
        )
        for seat, name in enumerate(names)
    ]
    pulka, title = Pulka(sectors, score.rules.target), score.title or "Preference"
    history = [balances(sheet, score.rules.scale) for sheet in sheets]
    finals = signed(score.balances)
    series = [Series(name, [float(each[seat]) for each in history], finals[seat]) for seat, name in enumerate(names)]
    parts = [
        *_head(title, rules_line(score.rules, score.stake), pulka.size),
        element(
            "g", "\n".join(pulka.parts()), transform=f"translate({pulka.size / 2:.0f} {_HEAD + pulka.size / 2:.0f})"
        ),
        *chart("Balance in whists", series, _HEAD + pulka.size, pulka.size),
    ]
    return document(title, pulka.size, _HEAD + pulka.size + chart_height(size), parts)


def _running(figures: list[str]) -> list[str]:
    """A scorekeeper writes a new figure only when it changes."""
    return [now for before, now in zip(["0", *figures], figures, strict=False) if now != before]

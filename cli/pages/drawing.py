"""A scored record as a drawing."""

from collections.abc import Iterator

from tallyhand.cli.drawing.canvas import FAINT, document, element, fitted, picture, text
from tallyhand.cli.drawing.chart import Series, chart, chart_height, colour_of
from tallyhand.cli.drawing.pulka import Pulka, Sector
from tallyhand.cli.pages.figures import decimal, signed
from tallyhand.cli.pages.titles import rules_line
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore
from tallyhand.records.verdict import Score
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.settlement import balances
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.wording import joined, msg

_HEAD, _WIDTH, _TIGHT = 62, 756, 200


def drawing(score: Score) -> str:
    return _scopone(score) if isinstance(score, ScoponeScore) else _preference(score)


def pulka_alone(score: PreferenceScore) -> str:
    """For a page that has its own heading. It is shrunk to fit a phone, so it is no larger than its figures need."""
    pulka = Pulka(_sectors(score, score.history), _centre(score), _TIGHT)
    return picture(msg("The pulka"), pulka.size, pulka.size, [_placed(pulka, 0, for_a_phone_too=True)])


def _centre(score: PreferenceScore) -> str:
    rules = score.rules
    return str(rules.target or "–") if rules.total_target == "none" else f"∑{rules.total_target}"


def _sectors(score: PreferenceScore, sheets: list[Sheet]) -> list[Sector]:
    return [_sector(seat, score, sheets) for seat in score.sheet.table]


def _placed(pulka: Pulka, top: float, for_a_phone_too: bool = False) -> str:
    middle = pulka.size / 2
    return element(
        "g", "\n".join(pulka.parts(for_a_phone_too)), transform=f"translate({middle:.0f} {top + middle:.0f})"
    )


def _head(title: str, rules: str, width: float) -> list[str]:
    return [
        text(fitted(title, 19, width - 60), 30, 32, 19, font_weight="bold"),
        text(fitted(rules, 10, width - 60), 30, 53, 12, FAINT),
    ]


def _scopone(score: ScoponeScore) -> str:
    """An adjustment is drawn with the deal before it."""
    totals = [score.start]
    for entry in score.entries:
        if isinstance(entry, Adjustment):
            totals.pop()
        totals.append(entry.totals)
    series = [
        Series(name, [each[side] for each in totals], str(score.points[side]))
        for side, name in enumerate(score.side_names)
    ]
    goal = score.rules.target if score.rules.length == "none" else None
    title = score.title or msg("Scopone")
    parts = [
        *_head(title, rules_line(score.rules), _WIDTH),
        *chart(msg("Running totals"), series, _HEAD + 16, _WIDTH, goal),
    ]
    return document(title, _WIDTH, _HEAD + 16 + chart_height(2), parts)


def _preference(score: PreferenceScore) -> str:
    names, sheets, title = score.players, score.history, score.title or msg("Preference")
    history, finals = [balances(sheet, score.rules.scale) for sheet in sheets], signed(score.balances)
    series = [Series(name, [float(each[seat]) for each in history], finals[seat]) for seat, name in enumerate(names)]
    width, top, parts = float(_WIDTH), _HEAD + 16.0, []
    if not score.sheet.settled:
        pulka = Pulka(_sectors(score, sheets), _centre(score))
        width, top = pulka.size, _HEAD + pulka.size
        parts.append(_placed(pulka, _HEAD))
    for line in _whists_of_leavers(score):
        parts.append(text(fitted(line, 11, width - 60), 30, top, 13))
        top += 22
    head = _head(title, rules_line(score.rules, score.stake, score.currency), width)
    return document(
        title,
        width,
        top + chart_height(len(names)),
        [*head, *parts, *chart(msg("Balance in whists"), series, top, width)],
    )


def _sector(seat: Seat, score: PreferenceScore, sheets: list[Sheet]) -> Sector:
    table, place = score.sheet.table, score.sheet.table.index(seat)
    others = [
        *table[place + 1 :],
        *table[:place],
        *(other for other in range(len(score.players)) if other not in table),
    ]
    return Sector(
        score.players[seat],
        _running([decimal(sheet.hill[seat]) for sheet in sheets]),
        _running([decimal(sheet.pool[seat]) for sheet in sheets]),
        [
            (score.players[other], _running([decimal(sheet.whists[seat][other]) for sheet in sheets]))
            for other in others
        ],
        score.sheet.bombs[seat],
        colour_of(seat),
    )


def _whists_of_leavers(score: PreferenceScore) -> Iterator[str]:
    """They have no sector any more."""
    names = score.players
    for seat, row in enumerate(score.sheet.whists):
        if seat not in score.sheet.table:
            on = [
                msg("{whists} on {name}", whists=decimal(each), name=name)
                for name, each in zip(names, row, strict=True)
                if each
            ]
            if on:
                yield msg("{name} has left, with whists of {whists}", name=names[seat], whists=joined(", ", on))
            else:
                yield msg("{name} has left, with no whists", name=names[seat])


def _running(figures: list[str]) -> list[str]:
    """A scorekeeper writes a new figure only when it changes."""
    return [now for before, now in zip(["0", *figures], figures, strict=False) if now != before]

"""The season as one web page, which needs no other file, no script and no network."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tallyhand.cli.drawing.canvas import picture
from tallyhand.cli.drawing.chart import Series, chart, chart_height
from tallyhand.cli.output import terminal
from tallyhand.cli.output.html import has_a_long_word, templates
from tallyhand.cli.output.page import Block, Heading, Table, by_columns
from tallyhand.cli.pages.drawing import pulka_alone
from tallyhand.cli.pages.figures import cents, decimal, signed
from tallyhand.cli.pages.preference.entries import change_table, story
from tallyhand.cli.pages.preference.standings import GamesByRound, Players, game_results
from tallyhand.cli.pages.scopone.standings import Entrants, Matches, Rounds
from tallyhand.cli.pages.standings import UNORDERED, Boards, day, name_of_round, season_heading, within
from tallyhand.cli.pages.titles import rules_line
from tallyhand.cli.pages.totals import doubts
from tallyhand.library.language import language_named
from tallyhand.library.season.league import League
from tallyhand.library.season.preference import PreferenceSeason
from tallyhand.library.season.reading import Period
from tallyhand.library.season.scopone import ScoponeSeason, rows_of
from tallyhand.library.season.sittings import Label
from tallyhand.library.season.total import Total
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.wording import joined, msg

_MOST_LINES = 7
"""As many as have a colour of their own."""
_WIDTHS = 756, 380
"""A chart is drawn twice, since lettering that suits a sheet of paper is too small on a phone."""
_PROVISIONAL = msg("These standings are provisional: some records are left out, or in doubt.")
"""Members know nothing of files, so the remarks themselves are for whoever runs the command."""
_WORDS = {
    "preference": msg("Preference"),
    "scopone": msg("Scopone"),
    "games": msg("games"),
    "every_game": msg("Every game"),
    "carried_on": msg("Carried on"),
    "deals": msg("The deals"),
    "unordered": UNORDERED,
}


class _Record(NamedTuple):
    rules: str
    place: str
    figures: Table
    pulka: str = ""
    """Markup."""
    deals: Sequence[str] = ()


class _Section(NamedTuple):
    season: PreferenceSeason | ScoponeSeason
    ranking: Iterable[Block]
    charts: list[list[str]]
    details: list[Block]
    results: list[str]
    """Of each game."""
    names: Mapping[Label, str]


def web_page(
    total: Total, drawn: Mapping[Label, object], period: Period, title: str | None, league: League
) -> Iterator[str]:
    """Each record that counts has been `drawn` by `draw_record`."""
    environment = templates()
    environment.globals.update(day=day, season_heading=season_heading)
    sections = [_preference(total.preference)] if total.preference.records else []
    sections += [_scopone(total.scopone, league)] if total.scopone.records else []
    return environment.get_template("pages/web_page.html").generate(
        language=terminal.language.code,
        title=title or msg("Standings"),
        words=_WORDS | {"no_games": within(period, msg("No games"))},
        remarks=[*[_PROVISIONAL] * any(each.fails for each in total.remarks), *doubts(total)],
        period=period,
        sections=sections,
        drawn=drawn,
    )


def _names(season: PreferenceSeason | ScoponeSeason) -> dict[Label, str]:
    """For games with no date. Members know nothing of files."""
    labels = [game.label for game in season.played]
    return {
        label: label.title or (name_of_round(label) if label.round else msg("Game {number}", number=number))
        for number, label in enumerate(labels, 1)
    }


def _has_rounds(season: PreferenceSeason | ScoponeSeason) -> bool:
    return any(sitting.label.round for sitting in season.sittings)


def _preference(season: PreferenceSeason) -> _Section:
    names = _names(season)
    players = Players(season, names.__getitem__)
    rounds = GamesByRound(season, lambda label: label.title).blocks() if _has_rounds(season) else ()
    legend = {name: cents(players.balance[name], signed=True) for _, name in season.standings}
    return _Section(
        season,
        players.ranking(only_telling=True),
        _charts(msg("Balance in whists"), msg("games"), (game.balance for game in season.played), legend),
        [*rounds, *players.details(), *players.rivals(), *_boards(Boards(season))],
        [joined(", ", (_result(*each) for each in game_results(game))) for game in season.played],
        names,
    )


def _result(name: str, balance: str) -> str:
    """They stay on one line, unless the name is so long that the figure might be cut."""
    return joined(" " if has_a_long_word(name) else "\N{NO-BREAK SPACE}", (name, balance))


def _scopone(season: ScoponeSeason, league: League) -> _Section:
    """Partners who always play together have one row."""
    of_pairs = not season.with_two_partners and any(len(side) > 1 for side in season.sides)
    players, together = Entrants(season, league, of_pairs), season.names.together
    legend = {together(who): f"{each.net:+}" for _, (who, each) in players.standings}
    outcomes = [match.outcome for match in season.played]
    margins = (
        {
            together(who): each.totals[side] - each.totals[1 - side]
            for side in (0, 1)
            for who in rows_of(each.sides[side], of_pairs)
        }
        for each in outcomes
    )
    return _Section(
        season,
        players.ranking(),
        _charts(msg("Net points"), msg("matches"), margins, legend) if outcomes else [],
        [*(Rounds(season).blocks() if _has_rounds(season) else ()), *players.details(), *_boards(players.boards)],
        list(map(Matches(season).result, outcomes)),
        _names(season),
    )


def _boards(boards: Boards) -> list[Block]:
    return [Heading(msg("Boards")), *boards.blocks()] if boards.results else []


def _charts(title: str, unit: str, games: Iterable[Mapping[str, Points]], legend: Mapping[str, str]) -> list[list[str]]:
    """Each player's running figure. `legend` has the final ones, the best first. Steady partners share a line."""
    lines: dict[str, dict[int, float]] = {name: {0: 0.0} for name in legend}
    totals, number = dict.fromkeys(legend, 0.0), 0
    for number, game in enumerate(games, 1):
        for name, gain in game.items():
            lines[name][number - 1] = totals[name]
            lines[name][number] = totals[name] = totals[name] + float(gain)
    alike: defaultdict[tuple[tuple[int, float], ...], list[str]] = defaultdict(list)
    for name in legend:
        alike[tuple((lines[name] | {number: totals[name]}).items())].append(name)
    series = []
    for line, names in alike.items():
        steps, values = zip(*line, strict=True)
        series.append(Series(joined(" & ", names), values, legend[names[0]], steps))
    charts, parts = [], -(-len(series) // _MOST_LINES)
    for part, (start, end) in enumerate(pairwise(len(series) * cut // parts for cut in range(parts + 1)), 1):
        own = title if parts == 1 else msg("{title}, {part} of {parts}", title=title, part=part, parts=parts)
        some, height = series[start:end], chart_height(end - start) + 10
        charts.append([picture(own, width, height, chart(own, some, 14, width, unit=unit)) for width in _WIDTHS])
    return charts


def draw_record(language: str, score: Score) -> _Record:
    if terminal.language.code != language:  # in a worker
        terminal.speak(language_named(language))
    place = score.form.place or ""
    if isinstance(score, ScoponeScore):
        return _Record(rules_line(score.rules), place, _points(score))
    if score.sheet.settled:
        return _Record(msg("Only the result is on record"), place, _figures(score))
    rules, deals = rules_line(score.rules, score.stake, score.currency), [_told(line, score) for line in score.lines]
    return _Record(rules, place, _figures(score), pulka_alone(score), deals)


def _figures(score: PreferenceScore) -> Table:
    """The last figures of the pulka, and what they come to."""
    sheet, columns = score.sheet, dict[str, Sequence[str] | None]({msg("Player"): score.players})
    if not sheet.settled:
        for title, column in ((msg("Pool"), sheet.pool), (msg("Hill"), sheet.hill)):
            columns[title] = [decimal(each) if seat in sheet.table else msg("left") for seat, each in enumerate(column)]
        columns[msg("Whists")] = [decimal(sum(row)) for row in sheet.whists]
    money = None if score.stake is None else signed(score.money, decimals=True)
    return by_columns(columns | {msg("Balance"): signed(score.balances), msg("Money"): money})


def _told(line: ScoredDeal | ScoredChange, score: PreferenceScore) -> str:
    if isinstance(line, ScoredChange):
        return change_table(line, score.players).caption
    return joined(". ", (str(line.number), story(line.written) if line.written else msg("unfinished.")))


def _points(score: ScoponeScore) -> Table:
    rows = [[msg("Start"), *map(str, score.start)]] if any(score.start) else []
    for entry in score.entries:
        if isinstance(entry, Adjustment):
            rows.append([msg("Agreed"), *map(str, entry.points)])
        elif entry.score:
            rows.append([str(entry.number), *map(str, entry.score.points)])
    return Table(
        ("" if score.is_bare else msg("Deal"), *score.side_names),
        [*rows, [msg("Result") if score.is_bare else msg("Total"), *map(str, score.points)]],
        "lrr",
    )

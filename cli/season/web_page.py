"""The season as one web page, which needs no other file, no script and no network."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import pairwise, starmap
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from tallyhand.cli.drawing.canvas import picture
from tallyhand.cli.drawing.chart import Series, chart, chart_height
from tallyhand.cli.output.page import Block, Heading, Lines, Table
from tallyhand.cli.output.terminal import inert
from tallyhand.cli.output.text import width_of
from tallyhand.cli.pages.figures import cents
from tallyhand.cli.pages.preference.standings import HeadToHead, PreferenceGames, PreferencePlayers
from tallyhand.cli.pages.scopone.standings import ScoponeEntrants, ScoponeMatches
from tallyhand.cli.pages.standings import UNORDERED, Boards, Scope, heading_of, name_of_game, without_folder
from tallyhand.cli.pages.totals import sentences
from tallyhand.cli.season.reading import Seasons
from tallyhand.cli.season.sheets import Sheet
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.names import Person
from tallyhand.library.season.scopone import ScoponeMatch
from tallyhand.library.season.sittings import Sitting
from tallyhand.rules.preference.amounts import Points

# MERGED Each player's running figure over a season.

_MOST_LINES = 7
"""As many as have a colour of their own."""
_WIDE, _NARROW = 756, 380


class Chart(NamedTuple):
    """Drawn twice, since lettering that suits a sheet of paper is too small on a phone."""

    wide: str
    narrow: str


def season_charts(
    title: str, unit: str, games: Iterable[Mapping[Person, Points]], legend: Mapping[Person, tuple[str, str]]
) -> list[Chart]:
    """`legend` has each player's name and final figure, in the order of the standings. Steady partners share a line."""
    lines: dict[Person, dict[int, float]] = {person: {0: 0.0} for person in legend}
    totals, number = dict.fromkeys(legend, 0.0), 0
    for number, game in enumerate(games, 1):
        for person, gain in game.items():
            lines[person][number - 1] = totals[person]
            lines[person][number] = totals[person] = totals[person] + float(gain)
    alike: defaultdict[tuple[tuple[int, float], ...], list[Person]] = defaultdict(list)
    for person in legend:
        alike[tuple((lines[person] | {number: totals[person]}).items())].append(person)
    series = []
    for line, people in alike.items():
        steps, values = zip(*line, strict=True)
        series.append(Series(" & ".join(legend[each][0] for each in people), values, legend[people[0]][1], steps))
    charts = -(-len(series) // _MOST_LINES)
    cuts = [len(series) * part // charts for part in range(charts + 1)]
    return [
        _chart(title if charts == 1 else f"{title}, {part} of {charts}", series[start:end], unit)
        for part, (start, end) in enumerate(pairwise(cuts), 1)
    ]


def _chart(title: str, series: Sequence[Series], unit: str) -> Chart:
    height = chart_height(len(series)) + 10
    return Chart(
        *(picture(title, width, height, chart(title, series, 14, width, unit=unit)) for width in (_WIDE, _NARROW))
    )


class Game(NamedTuple):
    title: str
    date: str
    result: str
    sheets: list[Sheet]


class Section(NamedTuple):
    name: str
    heading: str
    ranking: list[Block]
    charts: list[Chart]
    details: list[Block]
    games: list[Game]
    remark: str


def web_page(seasons: Seasons, scope: Scope, title: str | None) -> Iterator[str]:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_inert
    )
    environment.tests.update(
        heading=lambda block: isinstance(block, Heading),
        table=lambda block: isinstance(block, Table),
        long=_has_a_long_word,
    )
    template = environment.from_string(files("tallyhand.cli.season").joinpath("page.html").read_text("utf-8"))
    sections = [_preference(seasons, scope)] if seasons.preference.games else []
    sections += [_scopone(seasons, scope)] if seasons.scopone.matches else []
    said = sentences(seasons.tally.remarks, scope.names, without_folder)
    remarks = [Lines(said)] if said else []
    return template.generate(title=title or "Standings", period=scope.period, sections=sections, remarks=remarks)


def _has_a_long_word(text: str, letters: int = 10) -> bool:
    """Such a word may be broken, so that it pushes no figure off a phone. A date stays whole."""
    return any(width_of(word) > letters and any(map(str.isalpha, word)) for word in inert(text).split())


def _inert(value: object) -> object:
    """Escaping leaves alone the marks that would turn the rest of a line around."""
    return inert(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _preference(seasons: Seasons, scope: Scope) -> Section:
    season, names = seasons.preference, scope.names
    players, games = PreferencePlayers(season, names), PreferenceGames(season, names)
    legend = {each.person: (name, cents(players.balance[each.person], signed=True)) for name, each in players.players}
    rivals = [Heading("Head to head"), *HeadToHead(season, names).blocks()] if season.rivalries else []
    return Section(
        "preference",
        heading_of("preference", len(season.games) - season.carried_over, scope, season.carried_over),
        list(players.ranking()),
        season_charts("Balance in whists", "games", (game.balance for game in season.games), legend),
        [*players.details(), *rivals, *_boards(Boards(season.holdings, names, of_pairs=False))],
        [_game(game.sittings, ", ".join(starmap(_result, games.results(game))), seasons) for game in season.games],
        "" if season.is_in_order else UNORDERED,
    )


def _result(name: str, balance: str) -> str:
    """They stay on one line, unless the name is so long that the figure might be cut."""
    return (" " if _has_a_long_word(name) else "\N{NO-BREAK SPACE}").join((name, balance))


def _scopone(seasons: Seasons, scope: Scope) -> Section:
    season, names = seasons.scopone, scope.names
    players, matches = ScoponeEntrants(season, names), ScoponeMatches(season, names)
    legend = {
        each.who[0]: (players.together(each.who), f"{each.scored - each.conceded:+}") for _, each in players.standings
    }
    return Section(
        "scopone",
        heading_of("scopone", len(season.matches), scope),
        list(players.ranking()),
        season_charts("Net points", "matches", map(_margins, season.matches), legend),
        [*players.details(), *players.pairs(), *_boards(players.boards)],
        [_game(match.sittings, matches.result(match.outcome), seasons) for match in season.matches],
        "" if season.is_in_order else UNORDERED,
    )


def _margins(match: ScoponeMatch) -> dict[str, int]:
    sides, totals = match.outcome.sides, match.outcome.totals
    return {person: totals[side] - totals[1 - side] for side in (0, 1) for person in sides[side]}


def _boards(boards: Boards) -> list[Block]:
    return [Heading("Boards"), *boards.blocks()] if boards.results else []


def _game(sittings: Sequence[Sitting], result: str, seasons: Seasons) -> Game:
    label = sittings[0].label
    title = label.title if label.date else name_of_game(label)
    return Game(title, as_iso(label.date), result, [seasons.sheets[each.label] for each in sittings])

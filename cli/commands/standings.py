"""`tallyhand standings`."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import Any

import click

from tallyhand.cli import flags, options
from tallyhand.cli.inputs import Inputs, check_not_read
from tallyhand.cli.output import terminal
from tallyhand.cli.output.files import check_writable, whole_file
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.standings import Games, GamesByRound, HeadToHead, Players
from tallyhand.cli.pages.scopone.standings import Entrants, Matches, Rounds
from tallyhand.cli.pages.standings import Boards, Listing, StandingsPage
from tallyhand.cli.pages.totals import sentence
from tallyhand.cli.totalling import league_options, show_totals, totalling
from tallyhand.library.season.dates import readings
from tallyhand.library.season.league import League
from tallyhand.library.season.reading import Period, PeriodError, Reading, no_date, read_into
from tallyhand.library.season.sittings import Label
from tallyhand.library.season.total import Total
from tallyhand.library.sources import Origin
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.wording import msg, plural

_MOST_NOTES = 5


def _listings(league: League) -> dict[str, dict[str, Callable[[Any], Listing]]]:
    return {
        "player": {"preference": Players, "scopone": partial(Entrants, league=league)},
        "pair": {"preference": HeadToHead, "scopone": partial(Entrants, league=league, of_pairs=True)},
        "game": {"preference": Games, "scopone": Matches},
        "round": {"preference": GamesByRound, "scopone": Rounds},
        "board": {"preference": Boards, "scopone": Boards},
    }


def _date(text: str) -> str:
    if not readings(text):
        raise click.BadParameter(terminal.inert(no_date(text)))
    return text


@flags.command(
    msg(
        "Rank the players of many games, and show how each of them plays.\n\n"
        "Preference is ranked by balance, and says whether the lead is more than luck. Scopone is ranked by wins, and "
        "then by the difference in points. Whatever is left out is named, and if the table is then incomplete the exit "
        "status is 1."
    ),
    "standings club/",
    "standings club/ --since 2026-09-01 --same Anna=Anya --html season.html",
    "standings club/ --by pair --format csv",
    "standings cup.yaml --by pair --league 3,1,0 --tie-break head-to-head,difference",
)
@options.paths_argument("PATH...")
@flags.section(options.INPUT)
@flags.option(
    "--since", metavar="DATE", type=_date, help=msg("Only games of this day or later; a month or a year will do.")
)
@flags.option("--until", metavar="DATE", type=_date, help=msg("Only games of this day or earlier."))
@options.same_option
@options.encoding_option
@options.jobs_option
@flags.section(options.OUTPUT)
@flags.option(
    "--by",
    type=click.Choice(list(_listings(League())), case_sensitive=False),
    default="player",
    help=msg("What a row is. In Preference a pair is two players head to head."),
)
@league_options
@options.format_option
@flags.option("--html", metavar="FILE", type=click.Path(), help=msg("Also write one page, with charts and every game."))
@flags.option("--title", metavar="TEXT", help=msg("With --html: the heading of the page."))
@options.force_option
@options.rule_options
def standings(
    paths: tuple[str, ...],
    since: str | None,
    until: str | None,
    by: str,
    league: League,
    same: tuple[str, ...],
    html: str | None,
    title: str | None,
    force: bool,
    overrides: Overrides,
    output_format: str,
    jobs: int,
    encoding: str | None,
) -> None:
    inputs, draw = Inputs(overrides, encoding, None, None), None
    _check_the_page(html, force, paths, encoding)
    if html is not None:
        from tallyhand.cli.pages import web_page  # only the page needs Jinja and the drawings

        draw = partial(web_page.draw_record, terminal.language.code)
    try:
        period = Period(since, until)
        with (
            totalling(inputs, same) as total,
            closing(read_into(total, inputs.records(paths), overrides, period, jobs, draw)) as each_reading,
        ):
            drawn, notes = _reported(each_reading, inputs)
    except PeriodError as error:
        raise click.UsageError(terminal.inert(str(error))) from None
    _show_notes(notes)
    for flag in flags.given("--league", "--tie-break") if total.seasons == [total.preference] else ():
        raise click.UsageError(msg("{flag} is for Scopone, and there is no record of it here", flag=flag))
    if by not in ("player", "pair") and html is None:
        flags.note_unused("--league", "--tie-break", beside=f"'--by {by}'")
    if html == "-" and total.sittings:
        click.echo("".join(web_page.web_page(total, drawn, period, title, league)).encode(), nl=False)
    elif html and total.sittings:
        with whole_file(html, force) as file:
            file.writelines(web_page.web_page(total, drawn, period, title, league))
    if html != "-":
        show_totals(_pages(total, by, period, league), total, Printer(output_format))
    else:
        for remark in total.remarks:
            if not remark.fails:  # the others have been told as errors
                terminal.note(sentence(remark))
    inputs.exit()


def _check_the_page(html: str | None, force: bool, paths: tuple[str, ...], encoding: str | None) -> None:
    flags.note_unused_in_writing("--html", html)
    if html is None:
        flags.note_unused("--title", without="--html")
    elif html == "-":
        flags.note_unused("--by", beside="'--html -'")
    else:
        check_not_read(html, paths, encoding)
        check_writable(html, force)


def _reported(each_reading: Iterable[Reading], inputs: Inputs) -> tuple[dict[Label, object], dict[str, Origin]]:
    """What was drawn, and each note with the first record that has it."""
    drawn, notes = {}, dict[str, Origin]()
    for done, reading in enumerate(each_reading, 1):
        inputs.report(reading.problems)
        inputs.count(reading.origin, reading.problems, reading.rules, reading.matters)
        for note in reading.notes:
            notes.setdefault(note, reading.origin)
        if reading.sitting and reading.drawn:
            drawn[reading.sitting.label] = reading.drawn
        terminal.progress(msg("records read"), done)
    return drawn, notes


def _show_notes(notes: dict[str, Origin]) -> None:
    for note, origin in list(notes.items())[:_MOST_NOTES]:
        terminal.note(msg("{origin}: {note}", origin=origin, note=note))
    if len(notes) > _MOST_NOTES:
        terminal.note(
            plural(
                "'tallyhand score --total' shows {n} more note on these records",
                "'tallyhand score --total' shows {n} more notes on these records",
                len(notes) - _MOST_NOTES,
            )
        )


def _pages(total: Total, by: str, period: Period, league: League) -> list[StandingsPage]:
    """A game that was not played in the period has a page only if the other was not either. They share one header."""
    seasons = [season for season in total.seasons if season.records] or total.seasons
    listings = {season: _listings(league)[by][season.game](season) for season in seasons}
    columns = ("game", *dict.fromkeys(column for listing in listings.values() for column in listing.columns))
    undated = sum(each.kind == "undated" for each in total.remarks)
    return [StandingsPage(season, listing, by, period, undated, columns) for season, listing in listings.items()]

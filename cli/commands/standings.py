"""`tallyhand standings`."""

from collections.abc import Iterator

import click

from tallyhand.cli import options
from tallyhand.cli.inputs import Inputs, is_input
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.output.whole_file import check_writable, whole_file
from tallyhand.cli.season.same import Same, same_option
from tallyhand.records.rule_choice.overrides import Overrides


@click.command(
    short_help="Rank a club's players over a season.",
    epilog=options.examples(
        "standings club/",
        "standings club/ --since 2026-09-01 --same Anna=Anya --html season.html",
        "standings club/ --by pair --format csv",
    ),
)
@options.paths_argument("PATH...")
@click.option("--since", metavar="DATE", help="Only games of this day or later; a month or a year will do.")
@click.option("--until", metavar="DATE", help="Only games of this day or earlier.")
@click.option(
    "--by",
    type=click.Choice(["player", "pair", "game", "board"], case_sensitive=False),
    default="player",
    help="What a row is. In Preference a pair is two players head to head.",
)
@same_option
@click.option("--html", metavar="FILE", type=click.Path(), help="Also write one page, with charts and every game.")
@click.option("--title", metavar="TEXT", help="With --html: the heading of the page.")
@options.force_option
@options.rule_options
@options.format_option
@options.jobs_option
@options.encoding_option
def standings(
    paths: tuple[str, ...],
    since: str | None,
    until: str | None,
    by: str,
    same: Same,
    html: str | None,
    title: str | None,
    force: bool,
    overrides: Overrides,
    output_format: str,
    jobs: int,
    encoding: str | None,
) -> None:
    """Rank the players of many games, and show how each of them plays.

    Preference is ranked by balance, and says whether the lead is more than luck. Scopone is ranked by wins, and then by
    the difference in points. Whatever is left out is named, and if the table is then incomplete the exit status is 1.
    """
    from tallyhand.cli.pages.season.choosing import pages_of
    from tallyhand.cli.pages.standings import Scope
    from tallyhand.cli.season.dating import Dating
    from tallyhand.cli.season.reading import Seasons
    from tallyhand.cli.season.tallying import show_totals

    inputs, dating = Inputs(overrides, encoding, None, None), Dating.of(since, until)
    _check_the_page(html, force, paths, encoding)
    seasons = Seasons(inputs, same, dating, paths, jobs, drawn=html is not None)
    scope = Scope(seasons.tally.names, since, until, sum(each.kind == "undated" for each in seasons.tally.remarks))
    if html is not None and seasons.games:
        from tallyhand.cli.season.web_page import web_page

        _write(web_page(seasons, scope, title), html, force)
    if html != "-":
        show_totals(pages_of(seasons, by, scope), seasons.tally, Printer(output_format))
    inputs.exit()


def _check_the_page(html: str | None, force: bool, paths: tuple[str, ...], encoding: str | None) -> None:
    options.note_unused_in_writing("--html", html)
    if html is None:
        options.note_unused("--title", when="without --html")
    elif html == "-":
        options.note_unused("--by", when="with '--html -'")
    elif is_input(html, paths, (), encoding):
        raise click.UsageError(f"{html} is one of the records; name another file to write")
    else:
        check_writable(html, force)


def _write(page: Iterator[str], html: str, force: bool) -> None:
    if html == "-":
        click.echo("".join(page).encode(), nl=False)
        return
    with whole_file(html, force) as file:
        file.writelines(page)

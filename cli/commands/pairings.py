"""`tallyhand pairings`."""

from contextlib import closing
from pathlib import Path

import click

from tallyhand.cli import flags, options
from tallyhand.cli.ending import Status
from tallyhand.cli.inputs import Inputs, check_not_read
from tallyhand.cli.output import terminal
from tallyhand.cli.output.files import as_document, check_writable, log_file
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.scopone.pairings import PairingsPage
from tallyhand.cli.totalling import league_options, totalling
from tallyhand.library.season.league import League
from tallyhand.library.season.names import Names, Same
from tallyhand.library.season.pairings import PairingError, round_robin, swiss_round
from tallyhand.library.season.reading import Period, read_into
from tallyhand.library.season.scopone import ScoponeSeason
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.spelling import quoted
from tallyhand.records.text.folders import SUFFIXES, is_named
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.scopone.switches import STANDARD_RULES
from tallyhand.rules.wording import msg, plural

_SWISS = msg("A Swiss round")


@flags.command(
    msg(
        "Say who meets whom in a tournament of Scopone.\n\n"
        "From the names of the sides it makes a round robin. With --after it reads the results so far, and makes the "
        "next Swiss round: near in the table, no match twice and no second bye."
    ),
    "pairings 'Anna & Carla' 'Bruno & Dario' 'Elena & Gina' --target 21 --records cup.yaml",
    "pairings Alba Brio Cima Duna Elmo --rounds 1 --records cup/1.yaml",
    "pairings --after cup/ --league 3,1,0 --records cup/2.yaml",
)
@options.paths_argument("NAME... | --after PATH...")
@flags.option("--rounds", metavar="N", type=flags.between(1), help=msg("Only the first N rounds of a round robin."))
@flags.section(_SWISS)
@flags.option("--after", is_flag=True, help=msg("The arguments are the files or folders of the results so far."))
@league_options
@flags.option("--with", "joining", metavar="NAME", multiple=True, help=msg("A side that is in no record yet."))
@flags.option("--without", "leaving", metavar="NAME", multiple=True, help=msg("A side that has withdrawn."))
@options.same_option
@options.encoding_option
@flags.section(options.OUTPUT)
@options.format_option
@flags.option(
    "--records", metavar="FILE", type=click.Path(), help=msg("Also write a record for each match, to be filled in.")
)
@options.force_option
@options.rule_options
def pairings(
    paths: tuple[str, ...],
    rounds: int | None,
    after: bool,
    league: League,
    joining: tuple[str, ...],
    leaving: tuple[str, ...],
    same: tuple[str, ...],
    encoding: str | None,
    output_format: str,
    records: str | None,
    force: bool,
    overrides: Overrides,
) -> None:
    rules: GameRules = options.sound_rules(overrides, STANDARD_RULES)
    _check_the_file(records, force, paths if after else (), encoding)
    try:
        if after:
            flags.note_unused("--rounds", beside="--after")
            season, rules = _results(paths, Inputs(overrides, encoding, None, None), same)
            made = [swiss_round(season, league, joining, leaving)]
        else:
            _check_the_names(paths)
            made = round_robin(paths, Names(Same([])))[:rounds]
        made[0].vet(rules)
    except PairingError as error:
        raise click.UsageError(terminal.inert(str(error))) from None
    for name in made[0].missed:
        terminal.warn(
            msg(
                "{name} was not in the last round; --without leaves out a side, and --same joins two spellings",
                name=quoted(name),
            )
        )
    texts = [text for each in made for text in each.records(rules)] if records else []
    if records == "-":
        click.echo("".join(map(as_document, texts)).encode(), nl=False)
        return
    if records:
        with log_file(records, force) as write:
            for text in texts:
                write(text)
    Printer(output_format).show(PairingsPage(made))


def _check_the_file(records: str | None, force: bool, paths: tuple[str, ...], encoding: str | None) -> None:
    flags.note_unused_in_writing("--records", records)
    if records is not None and records != "-":
        check_not_read(records, paths, encoding)
        check_writable(records, force)


def _check_the_names(names: tuple[str, ...]) -> None:
    flags.note_unused("--league", "--tie-break", "--with", "--without", "--same", "--encoding", without="--after")
    for name in names:
        if is_named(name, SUFFIXES) or (len(names) == 1 and Path(name).exists()):
            raise click.UsageError(msg("{file} is no name; to pair from its results, add --after", file=name))


def _results(paths: tuple[str, ...], inputs: Inputs, same: tuple[str, ...]) -> tuple[ScoponeSeason, GameRules]:
    """With the rules of the last match, by which the next round is played."""
    rules = None
    with (
        totalling(inputs, same) as total,
        closing(read_into(total, inputs.records(paths), inputs.overrides, Period(None, None), 1, None)) as readings,
    ):
        for reading in readings:
            inputs.report(reading.problems)
            inputs.count(reading.origin, reading.problems, reading.rules)
            rules = reading.rules if reading.rules and reading.rules.game == STANDARD_RULES.game else rules
    if inputs.status is not Status.FINE:
        terminal.complain(msg("no round is paired from a table that may be wrong"))
        inputs.exit()
    if rules is None:
        raise PairingError(msg("pairings are for Scopone, and there is no record of it here"))
    season = total.scopone
    if n := len(season.to_come) + sum(not match.outcome.finished for match in season.played):
        terminal.warn(plural("{n} match has no result yet", "{n} matches have no result yet", n))
    return season, rules

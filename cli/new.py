"""`tallyhand new`."""

from importlib.resources import files

import click

from tallyhand.cli import flags, options
from tallyhand.records.heading import GAMES
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.wording import listed


def samples_of(game: str) -> dict[str, bytes]:
    """The files of `sample_games` are called GAME-NAME.yaml."""
    found = sorted(files("tallyhand.sample_games").iterdir(), key=lambda file: file.name)
    return {
        file.name.removeprefix(f"{game}-").removesuffix(".yaml"): file.read_bytes()
        for file in found
        if file.name.startswith(f"{game}-")
    }


def _complete_sample(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return sorted(
        {name for game in options.games_typed(context) for name in samples_of(game) if name.startswith(typed)}
    )


def _sample_help() -> str:
    return " ".join(f"{game.capitalize()} has {listed(samples_of(game))}." for game in GAMES)


@click.command(
    short_help="Print a starter record, or a sample game.",
    epilog=options.examples("new preference > friday.yaml", "new scopone --sample match | tallyhand score -"),
)
@click.argument("game", type=click.Choice(GAMES, case_sensitive=False))
@click.option("--sample", metavar="NAME", default="starter", shell_complete=_complete_sample, help=_sample_help())
@click.option("--list", "list_them", is_flag=True, help="List the game's samples.")
def new(game: str, sample: str, list_them: bool) -> None:
    """Print a commented record to start from, or one of the made-up sample games."""
    samples = samples_of(game)
    name = keyword(sample).removeprefix(f"{game}-").removesuffix(".yaml")
    if list_them:
        flags.note_unused("--sample", when="with --list")
        for each, text in samples.items():
            click.echo(f"{each:<12}{text.decode().splitlines()[0].removeprefix('# ')}")
    elif name in samples:
        click.echo(samples[name], nl=False)
    else:
        raise click.BadParameter(f"there is no {sample!r}; the samples are {listed(samples)}", param_hint="--sample")

"""`tallyhand new`."""

import re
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


def _in_notation(sample: str, notation: str) -> str:
    """The text itself is changed, since the comments are half of a sample."""
    from tallyhand.records.scopone.words import DECKS

    line = re.search(r"^notation: (\w+).*\n", sample, re.MULTILINE)
    own = line[1] if line else "standard"
    if own == notation:
        return sample
    names = dict(zip(DECKS[own].names, DECKS[notation].names, strict=True))
    text = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), sample)
    if line:
        return text.replace(line[0], "")
    explained = "# the suits are denari, coppe, spade, bastoni; the courts fante, cavallo, re"
    return text.replace("game: scopone\n", f"game: scopone\nnotation: {notation}  {explained}\n")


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
@options.notation_option
def new(game: str, sample: str, list_them: bool, notation: str | None) -> None:
    """Print a commented record to start from, or one of the made-up sample games."""
    if notation and game != "scopone":
        raise click.UsageError("--notation is for Scopone")
    samples = samples_of(game)
    name = keyword(sample).removeprefix(f"{game}-").removesuffix(".yaml")
    if list_them:
        flags.note_unused("--sample", "--notation", when="with --list")
        for each, text in samples.items():
            click.echo(f"{each:<12}{text.decode().splitlines()[0].removeprefix('# ')}")
    elif name in samples:
        click.echo(_in_notation(samples[name].decode(), notation).encode() if notation else samples[name], nl=False)
    else:
        raise click.BadParameter(f"there is no {sample!r}; the samples are {listed(samples)}", param_hint="--sample")

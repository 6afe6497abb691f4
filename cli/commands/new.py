"""`tallyhand new`."""

import re
from importlib.resources import files

import click

from tallyhand.cli import flags, options
from tallyhand.cli.output import terminal
from tallyhand.records.heading import GAMES
from tallyhand.records.rule_choice.overrides import NO_OVERRIDES, Overrides
from tallyhand.records.rule_choice.presets import PRESETS, rules_line
from tallyhand.records.scopone.words import DECKS
from tallyhand.records.spelling import keyword
from tallyhand.records.text.files import Record
from tallyhand.records.verdict import judge
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.wording import Term, borrowed, joined, listed, msg


def _samples_of(game: str) -> dict[str, str]:
    """The files of `sample_games` are called GAME-NAME.yaml. Those of a whole season are in a folder of that name."""
    folder = files("tallyhand.sample_games")
    found = sorted(folder.iterdir(), key=lambda file: file.name)
    return {
        file.name.removeprefix(f"{game}-").removesuffix(".yaml"): file.read_text("utf-8")
        for file in found
        if file.name.startswith(f"{game}-")
    } | {"season": (folder / "season" / f"{game}.yaml").read_text("utf-8")}


def _in_notation(sample: str, notation: str) -> str:
    """The text itself is changed, since the comments are half of a sample."""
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


def _with_rules(starter: str, game: str, overrides: Overrides) -> str:
    """Made-up deals that these rules do not allow stay as comments."""
    start = PRESETS["sochi" if game == "preference" else game]
    rules = options.sound_rules(overrides, start)
    lines = {"rules": rules_line(rules)}
    if game == "preference" and (rules.target is not None or getattr(rules, "total_target", "") != "none"):
        lines["target"] = ""
    if overrides.stake is not None:
        lines["stake"] = f"stake: {figure(overrides.stake)}\n"
    text = re.sub(r"^(\w+):.*\n", lambda line: lines.get(line[1], line[0]), starter, flags=re.MULTILINE)
    if judge(Record("", 1, 1, text)).problems:
        heading, key, deals = text.partition("deals:\n")
        text = heading + key + re.sub(r"^  (?!#)", "  # ", deals, flags=re.MULTILINE)
    return text


def _complete_sample(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return sorted(
        {name for game in options.games_typed(context) for name in _samples_of(game) if name.startswith(typed)}
    )


def _sample_help() -> str:
    samples = {Term(game.capitalize()): listed(_samples_of(game)) for game in GAMES}
    return joined(" ", (msg("{game} has {samples}.", game=game, samples=names) for game, names in samples.items()))


@flags.command(
    msg(
        "Print a commented record to start from, or one of the made-up sample games.\n\n"
        "Rules that are given are copied into the record, which then needs no other file."
    ),
    "new preference --rules club.yaml > friday.yaml",
    "new scopone --sample match | tallyhand score -",
)
@click.argument("game", type=options.game_type)
@flags.option("--sample", metavar="NAME", default="starter", shell_complete=_complete_sample, help=_sample_help())
@flags.option("--list", "list_them", is_flag=True, help=msg("List the game's samples."))
@options.notation_option
@options.house_rule_options
def new(game: str, sample: str, list_them: bool, notation: str | None, overrides: Overrides) -> None:
    if notation and game != "scopone":
        raise click.UsageError(msg("--notation is for Scopone"))
    samples = _samples_of(game)
    name = keyword(sample).removeprefix(f"{game}-").removesuffix(".yaml")
    if list_them:
        flags.note_unused("--sample", "--notation", *options.RULE_FLAGS, beside="--list")
        for each, contents in samples.items():
            terminal.out(f"{each:<12}{terminal.printable(borrowed(contents.splitlines()[0].removeprefix('# ')))}")
    elif name in samples:
        text = samples[name]
        if overrides != NO_OVERRIDES:
            if name != "starter":
                raise click.UsageError(msg("a sample game keeps the rules that it was played by; leave out --sample"))
            text = _with_rules(text, game, overrides)
        click.echo((_in_notation(text, notation) if notation else text).encode(), nl=False)
    else:
        message = msg("there is no {sample!r}; the samples are {samples}", sample=sample, samples=listed(samples))
        raise click.BadParameter(message, param_hint="--sample")

"""The text of a record before its first deal."""

from datetime import date
from typing import NamedTuple

import click

from tallyhand.cli import options
from tallyhand.library.season.dates import readings
from tallyhand.records.rule_choice.club_file import rules_line
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS
from tallyhand.records.rule_choice.settings import with_settings
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.printing import as_yaml
from tallyhand.records.text.source import Record
from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.preference.amounts import figure


class Beginning(NamedTuple):
    game: str | None
    players: str | None
    whole: bool | None
    overrides: Overrides
    notation: str | None
    date: str | None
    money: tuple[tuple[str, str], ...] = ()
    """The `currency` and the `rounding`, if they were agreed."""

    @property
    def known_game(self) -> str | None:
        """A preset belongs to one game."""
        preset = self.overrides.preset
        return self.game or (preset.game.lower() if preset else None)

    @property
    def default_rules(self) -> GameRules:
        """Once the game is known."""
        return PRESETS["classic" if self.known_game == "preference" else "scopone"]

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in as_typed(self.players or "").split(",") if name.strip()]

    def text(self, as_json: bool = False) -> str:
        """Raises UsageError if no record can begin so."""
        game, overrides = self.known_game, self.overrides
        if game is None or (game == "preference" and self.players is None):
            needed = "--game and --players" if game is None else "--players"
            raise click.UsageError(f"a new file needs {needed}, since there is no terminal at which to ask")
        default = self.default_rules
        options.refuse_other_game(overrides, default)
        rules = overrides.in_force(default)
        if self.whole and not getattr(rules, "halves", False):
            raise click.UsageError(f"--whole is for the game of 1971, and these rules ({rules.preset}) have no halves")
        if self.notation and game != "scopone":
            raise click.UsageError("--notation is for Scopone")
        names: list[Node] = [Quoted(name) for name in self.names]
        day = Scalar(self.date or date.today().isoformat())
        named = _lines({"game": Scalar(game), "date": day, "players": Sequence(names) if self.players else None})
        terms = {
            "notation": self.notation,
            "target": rules.target != default.target and str(rules.target),
            "stake": overrides.stake is not None and figure(overrides.stake),
            **dict(self.money),
        }
        text = named + rules_line(with_settings(rules, (("target", default.target),)))
        text += _lines({key: Scalar(value) for key, value in terms.items() if value})
        text += "first-half: []\n" if self.whole else "deals:\n"
        for problem in judge(Record("", 1, 1, text)).problems:
            raise click.UsageError(problem.message)
        if as_json:
            from tallyhand.library.functions import dumps

            return dumps(Record("", 1, 1, text), format="json") + "\n"
        return text

    def differences(self, score: Score) -> list[str]:
        """The flags that say otherwise than a record which exists."""
        overrides, rules, form = self.overrides, score.rules, score.form
        names = list(map(folded, self.names))
        differs = {
            "--game": self.game not in (None, form.game),
            "--players": names and names != list(map(folded, form.players or score.players)),
            "--notation": self.notation not in (None, form.reader.notation),
            "--whole": self.whole and "first-half" not in form.nodes,
            "--date": self.date and form.date and readings(self.date) != readings(form.date),
            "--stake": overrides.stake not in (None, getattr(score, "stake", None)),
            "the rules": overrides._replace(preset=None).in_force(rules) != rules
            or (overrides.preset and overrides.preset.preset != rules.preset),
        }
        return [flag for flag, is_other in differs.items() if is_other]


def _one_day(_context: click.Context, _parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and len(readings(text)) != 1:
        raise click.BadParameter(f"{text!r} is no date, or may be two; write it like 2026-12-25 or 25 Dec 2026")
    return text and text.strip()


date_option = click.option(
    "--date", metavar="DATE", callback=_one_day, help="For a new game: its date, if not today's."
)


def as_typed(argument: str) -> str:
    """Where the locale knows only ASCII, other letters come as the bytes of UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise click.UsageError(f"{argument!r} is not text in this locale, nor in UTF-8") from None


def _lines(keys: dict[str, Node | None]) -> str:
    return as_yaml(Mapping([(Scalar(key), value) for key, value in keys.items() if value is not None]))

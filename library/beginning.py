"""What a table agrees on before the first deal, and the record that starts from it."""

from datetime import date
from typing import NamedTuple

from tallyhand.library.keeping import Keeper
from tallyhand.library.language import ENGLISH, Language
from tallyhand.library.saving import create, wants_json
from tallyhand.library.scoring import dumps
from tallyhand.library.season.dates import readings
from tallyhand.records.rule_choice.overrides import Overrides, with_settings
from tallyhand.records.rule_choice.presets import PRESETS, rules_line
from tallyhand.records.spelling import folded
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.printing import as_yaml
from tallyhand.records.verdict import Score, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.wording import Term, listed, msg


class BeginningError(ValueError):
    """No game can begin so."""


class Beginning(NamedTuple):
    """None is for what has not been said."""

    game: str | None
    players: str | None
    """With commas between them."""
    whole: bool | None
    overrides: Overrides
    notation: str | None
    date: str | None
    language: Language = ENGLISH
    """Of those at the table."""
    currency: str | None = None
    rounding: str | None = None

    @property
    def known_game(self) -> str | None:
        """A preset belongs to one game."""
        preset = self.overrides.preset
        return self.game or (preset.game.lower() if preset else None)

    @property
    def rules(self) -> GameRules:
        """Once the game is known."""
        return self.overrides.in_force(self._usual_rules)

    def overridden(self, **changes: object) -> "Beginning":
        return self._replace(overrides=self.overrides._replace(**changes))  # type: ignore[arg-type]

    def record(self) -> Record:
        """Once the game is known. Raises BeginningError."""
        rules, usual, stake = self.rules, self._usual_rules, self.overrides.stake
        for flag in self.overrides.foreign_to(usual):
            raise BeginningError(msg("{flag} is not a rule of {game}", flag=flag, game=usual.game))
        if self.whole and not getattr(rules, "halves", False):
            raise BeginningError(
                msg(
                    "--whole is for the game of 1971, and these rules ({preset}) have no halves",
                    preset=Term(rules.preset),
                )
            )
        if self.notation and self.known_game != "scopone":
            raise BeginningError(msg("--notation is for Scopone"))
        players = self.players and Sequence(list(map(Quoted, self._names)))
        text = _lines(game=self.known_game, date=self.date or date.today().isoformat(), players=players)
        text += rules_line(with_settings(rules, (("target", usual.target),)))
        text += _lines(
            notation=self.notation
            or ("italian" if (self.known_game, self.language.code) == ("scopone", "it") else None),
            target=None if rules.target == usual.target else str(rules.target),
            stake=None if stake is None else figure(stake),
            currency=self.currency,
            rounding=self.rounding,
        )
        record = Record("", 1, 1, text + ("first-half: []\n" if self.whole else "deals:\n"))
        for problem in judge(record).problems:
            raise BeginningError(problem.message)
        return record

    def start(self, file: str) -> None:
        """Make the file. Raises BeginningError or KeptFileError."""
        record = self.record()
        create(file, dumps(record, format="json") + "\n" if wants_json(file) else record.text)

    def take_up(self, keeper: Keeper) -> None:
        """No deal may go into an older game than the one that was meant. A record with no date gains this one."""
        if (score := keeper.read().verdict.score) is None:
            return
        if flags := self._differences(score):
            raise BeginningError(
                msg(
                    "{file} holds a game already, which differs in {flags}; name a new file",
                    file=keeper.file,
                    flags=listed(flags),
                )
            )
        if self.date and not score.form.date:
            keeper.apply(lambda kept: kept.set("date", self.date))

    @property
    def _usual_rules(self) -> GameRules:
        return PRESETS["classic" if self.known_game == "preference" else "scopone"]

    @property
    def _names(self) -> list[str]:
        return [name.strip() for name in (self.players or "").split(",") if name.strip()]

    def _differences(self, score: Score) -> list[str]:
        overrides, rules, form = self.overrides, score.rules, score.form
        names = list(map(folded, self._names))
        differs = {
            "--game": self.game not in (None, form.game),
            "--players": names and names != list(map(folded, form.players or score.players)),
            "--notation": self.notation not in (None, form.reader.notation),
            "--whole": self.whole and "first-half" not in form.nodes,
            "--date": self.date and form.date and readings(self.date) != readings(form.date),
            "--stake": overrides.stake not in (None, getattr(score, "stake", None)),
        }
        is_other_preset = overrides.preset and overrides.preset.preset != rules.preset
        are_other_rules = is_other_preset or overrides._replace(preset=None).in_force(rules) != rules
        return [flag for flag, is_other in differs.items() if is_other] + [msg("the rules")] * bool(are_other_rules)


def _lines(**keys: Node | str | None) -> str:
    pairs = [(Scalar(key), Scalar(each) if isinstance(each, str) else each) for key, each in keys.items() if each]
    return as_yaml(Mapping(list(pairs)))

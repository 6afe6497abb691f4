"""The presets, the switches and the problem codes."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.output.terminal import SEVERITIES
from tallyhand.records.problems import CODES
from tallyhand.records.rule_choice.presets import PRESETS
from tallyhand.records.rule_choice.spoken import TableWord
from tallyhand.rules.house_rules import Switch, settings, spelt, switches_of
from tallyhand.rules.wording import Term, joined, msg, remarked


class RulesPage(NamedTuple):
    presets: list[str]
    only: Collection[str] | None = None
    """The switches to list, in place of the presets and all of theirs."""
    term: TableWord | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return "preset", "switch", "setting", "values", "meaning"

    def blocks(self) -> Iterator[Block]:
        if self.term:
            yield Lines(
                [
                    msg(
                        "{term} is {meaning}.",
                        term=self.term.spellings.split()[0].capitalize(),
                        meaning=self.term.meaning,
                    )
                ]
            )
        if len(self.presets) == 1 and self.only is None:
            [name] = self.presets
            yield Heading(joined(": ", (name, PRESETS[name].description)))
            rows = [[switch.name, _setting(name, switch), _meaning(switch)] for switch in self._switches(name)]
            yield Table((msg("Switch"), msg("Setting"), msg("Meaning")), rows, "llw")
            return
        if self.only is None:
            yield Heading(msg("Presets"))
            rows = [[name, PRESETS[name].description] for name in self.presets]
            yield Table((msg("Preset"), msg("Meaning")), rows, "lw")
        for game, names in self._games().items():
            yield Heading(msg("Switches of {game}", game=game))
            rows = [
                [each.name, joined(". ", (_meaning(each), _settings(names, each)))] for each in self._switches(names[0])
            ]
            yield Table((msg("Switch"), msg("Meaning (values). Setting")), rows, "lw")
        yield Lines([msg("Change one with --set SWITCH=VALUE, or under 'rules' in a record.")])

    def json(self) -> Json:
        described = {
            game.lower(): {
                each.name: {"meaning": each.meaning, "values": each.allowed} for each in self._switches(names[0])
            }
            for game, names in self._games().items()
        }
        presets = {
            name: {each.name: settings(PRESETS[name])[each.name] for each in self._switches(name)}
            for name in self.presets
        }
        return {"presets": presets, "switches": described}

    def rows(self) -> Iterator[Row]:
        for name in self.presets:
            yield from (
                (name, each.name, _setting(name, each), each.allowed, each.meaning) for each in self._switches(name)
            )

    def _switches(self, preset: str) -> list[Switch]:
        return [each for name, each in switches_of(PRESETS[preset]).items() if self.only is None or name in self.only]

    def _games(self) -> dict[str, list[str]]:
        games: dict[str, list[str]] = {}
        for name in self.presets:
            games.setdefault(PRESETS[name].game, []).append(name)
        return games


class CodesPage(NamedTuple):
    codes: list[str]

    @property
    def columns(self) -> tuple[str, ...]:
        return "code", "severity", "meaning", "advice"

    def blocks(self) -> Iterator[Block]:
        for name in self.codes:
            yield Heading(remarked(name, SEVERITIES[CODES[name].severity]))
            yield Lines([CODES[name].meaning, CODES[name].advice])

    def json(self) -> Json:
        return {"codes": [dict(zip(self.columns, row, strict=True)) for row in self.rows()]}

    def rows(self) -> Iterator[Row]:
        return ((name, CODES[name].severity, CODES[name].meaning, CODES[name].advice) for name in self.codes)


def _setting(preset: str, switch: Switch) -> str:
    return spelt(settings(PRESETS[preset])[switch.name])


def _meaning(switch: Switch) -> str:
    return switch.meaning if switch.is_flag else remarked(switch.meaning, switch.allowed)


def _settings(presets: list[str], switch: Switch) -> str:
    by_setting: dict[str, list[str]] = {}
    for name in presets:
        by_setting.setdefault(_setting(name, switch), []).append(name)
    if len(by_setting) == 1:
        return msg("Default: {setting}", setting=next(iter(by_setting)))
    return joined(
        "; ", (joined(": ", (joined(", ", map(Term, names)), setting)) for setting, names in by_setting.items())
    )

"""What the writers of both games share."""

import json
import re
from collections.abc import Iterable

from tallyhand.records.heading import FORMAT
from tallyhand.rules.house_rules import GameRules, departures, spelt


def scalar(text: str) -> str:
    """Quoted unless it is a plain word. A JSON string is a YAML one."""
    return text if re.fullmatch(r"[A-Za-z][\w-]*", text, re.ASCII) else json.dumps(text)


def flow_list(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def heading_lines(names: Iterable[str], rules: GameRules, preset: GameRules, note: str) -> list[str]:
    """The start of a record, with the marker that divides it from the one before."""
    switches = [
        f"{name}: {flow_list(value) if isinstance(value, tuple) else spelt(value)}"
        for name, value in departures(rules, preset).items()
    ]
    return [
        "---",
        f"game: {rules.game.lower()}",
        f"format: {FORMAT}",
        f"note: {scalar(note)}",
        f"players: {flow_list(map(scalar, names))}",
        f"rules: {{preset: {preset.preset}, {', '.join(switches)}}}" if switches else f"rules: {preset.preset}",
    ]

"""What the pages of a record begin with: its name, and the rules in force."""

from collections.abc import Sequence
from typing import TypeVar

from tallyhand.cli.output.page import Json
from tallyhand.library.sources import Origin
from tallyhand.records.rule_choice.presets import PRESETS
from tallyhand.records.text.nodes import Scalar, plain
from tallyhand.records.verdict import Score
from tallyhand.rules.house_rules import departures, spelt
from tallyhand.rules.preference import switches as preference
from tallyhand.rules.preference.amounts import Points, figure
from tallyhand.rules.scopone import switches as scopone
from tallyhand.rules.wording import count

T = TypeVar("T")

SCORE_COLUMNS = ("file", "record", "deal", "player", "column", "against", "amount", "reason")


def title_of(score: Score, origin: Origin) -> str:
    if origin.is_hand:
        return "One hand"
    return f"{score.title} ({origin})" if score.title else str(origin)


def rules_line(
    rules: preference.Rules | scopone.Rules, stake: Points | None = None, currency: str | None = None
) -> str:
    changed = departures(rules, PRESETS[rules.preset])
    changed.pop("target", None)
    changed.pop("convention", None)
    if isinstance(rules, scopone.Rules):
        length = f"of {count(rules.length, 'deal')}" if isinstance(rules.length, int) else f"to {rules.target}"
        changed.pop("length", None)
        parts = [f"Scopone, {'house' if changed else 'standard'} rules", f"a match {length}"]
    else:
        alias = " (the 1971 name of greedy)" if rules.convention == "normal" else ""
        parts = [f"Preference, {rules.preset} rules", f"{rules.convention} whist{alias}"]
        if rules.target is not None:
            parts.append(f"a pool of {rules.target}")
        if stake is not None:
            parts.append(" ".join(filter(None, (figure(stake), currency, "a whist"))))
    return "; ".join([*parts, *(f"{name}={spelt(value)}" for name, value in changed.items())])


def origin_json(score: Score, origin: Origin) -> Json:
    """What leads back to the record: where it stands, and what it says of itself."""
    said: Json = {"id": None, "date": None, "place": None}
    for key, value in score.form.node.pairs:
        text = key.text if isinstance(key, Scalar) else ""
        name = score.form.name_of(text)
        if name.startswith("x-"):
            said[text] = plain(value)
        elif name in said:
            said[name] = plain(value)
    file = None if origin.is_hand else origin.file
    return {"file": file, "record": origin.record, "title": score.title or None, **said}


def since_last(lines: list[T], deals: Sequence[T]) -> list[T]:
    """The last deal, and the entries after it."""
    return lines[next((place for place, line in enumerate(lines) if line is deals[-1]), 0) :] if deals else lines

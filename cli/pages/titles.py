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
from tallyhand.rules.wording import Term, joined, msg, msg_in, remarked

T = TypeVar("T")

SCORE_COLUMNS = ("file", "record", "deal", "player", "column", "against", "amount", "reason")
_NAMED_APART = "target", "total-target", "convention", "length"


def title_of(score: Score, origin: Origin) -> str:
    if origin.is_hand:
        return msg("One hand")
    return remarked(score.title, str(origin)) if score.title else str(origin)


def rules_line(
    rules: preference.Rules | scopone.Rules, stake: Points | None = None, currency: str | None = None
) -> str:
    changed = departures(rules, PRESETS[rules.preset])
    switches = [_setting(name, spelt(value)) for name, value in changed.items() if name not in _NAMED_APART]
    if isinstance(rules, scopone.Rules):
        parts = [msg("Scopone, house rules") if switches else msg("Scopone, standard rules")]
        parts.append(rules.match_in_words)
    else:
        whist = msg("{convention} whist", convention=Term(rules.convention))
        parts = [
            msg("Preference, {preset} rules", preset=Term(rules.preset)),
            remarked(whist, msg("the 1971 name of greedy")) if rules.convention == "normal" else whist,
        ]
        parts.append(size_of(rules))
        if stake is not None:
            parts.append(msg("{stake} a whist", stake=joined(" ", (figure(stake), currency or ""))))
    return joined("; ", [*parts, *switches])


def _setting(name: str, value: str) -> str:
    """As `--set` takes it, in the players' words where they have any."""
    return joined("=", (msg_in("switch", name), msg_in("switch" if value in ("true", "false") else name, value)))


def size_of(rules: preference.Rules) -> str:
    if rules.total_target != "none":
        return msg("pools of {target} in all", target=rules.total_target)
    return msg("a pool of {target}", target=rules.target) if rules.target else ""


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


def after_deal(number: int) -> str:
    return msg("After deal {number}", number=number) if number else msg("Before the first deal")


def since_last(lines: list[T], deals: Sequence[T]) -> list[T]:
    """The last deal, and the entries after it."""
    return lines[next((place for place, line in enumerate(lines) if line is deals[-1]), 0) :] if deals else lines

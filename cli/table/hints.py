"""Advice in a few lines, for a person at the table of `play`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tallyhand.cli.output.page import CardText
from tallyhand.cli.output.terminal import printable
from tallyhand.cli.output.text import wrapped
from tallyhand.rules.preference.view import View as PreferenceView
from tallyhand.rules.scopone.deck import STANDARD, Notation
from tallyhand.rules.scopone.view import View as ScoponeView

_OPTIONS, _LINES = 4, 8


class Hint(NamedTuple):
    move: Any
    """The engine's."""
    lines: list[str]


def hint(
    view: PreferenceView | ScoponeView,
    seed: int,
    width: int = 80,
    notation: Notation = STANDARD,
    volunteered: Sequence[Any] = (),
    bots: Sequence[str] = (),
) -> Hint:
    """`volunteered` are the legal moves that a view leaves out, such as a concession. `bots` go from the left."""
    # These load the search, which a game without hints does without.
    from tallyhand.cli.pages.preference import advise as preference
    from tallyhand.cli.pages.scopone import advise as scopone
    from tallyhand.library.advising import preference_hint, scopone_hint

    if isinstance(view, PreferenceView):
        advised = preference.in_words(preference_hint(view, seed, volunteered, bots))
    else:
        advised = scopone.in_words(view, scopone_hint(view, seed), notation)
    shown = advised.options[:_OPTIONS]
    rows = [list(map(printable, (each.name, advised.worth(each), each.reason))) for each in shown]
    names, worths = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = wrapped(printable(advised.verdict), width)
    for name, worth, reason in rows:
        start = f"{name:<{names}}  {worth:>{worths}}  "
        first, *rest = wrapped(reason, max(20, width - len(start)))
        if len(lines) + len(rest) < _LINES:
            lines += [start + first, *(" " * len(start) + line for line in rest)]
    return Hint(shown[0].option.move, list(map(CardText, lines)))

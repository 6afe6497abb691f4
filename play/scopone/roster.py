"""The Scopone bots by name, the two simple ones among them, and the line of JSON that an `exec:` bot is sent."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from typing import Any, TypeAlias

from tallyhand.play.bots import PREFIX, TIMEOUT, Breed, Effort, Program, Roster
from tallyhand.rules.cards import Card, Cards, Seat, cards_in
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.captures import is_sweep
from tallyhand.rules.scopone.deck import (
    ACES,
    OF_VALUE,
    REBELLO,
    SETTEBELLO,
    STANDARD,
    Notation,
    Play,
    suit_of,
    value_of,
)
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.scopone.view import View
from tallyhand.rules.wording import msg

Bot: TypeAlias = Callable[[View, Random], Play]
"""A bot keeps nothing from one play to the next, and takes all its chance from the generator that it is given."""

_RESULTS = "results"
"""The key of an answer by which a bot asks for the result of each deal."""
_POINT = 24
"""A whole point, in the units of a card's worth."""
_FOR_PRIMIERA = {7: 7, 6: 3, 1: 2, 5: 1}


def greedy(view: View, rng: Random) -> Play:
    """The best capture, else the cheapest card, avoiding a table that can be swept."""
    unseen, table, rules = view.unseen, view.table, view.rules
    return max(
        view.legal, key=lambda play: _gain(view, *play) - _risk(table ^ (play[1] or 1 << play[0]), unseen, rules)
    )


def _gain(view: View, card: Card, takes: Cards) -> int:
    if not takes:
        return -_worth(card, view.rules)
    sweep = _POINT if takes == view.table and is_sweep(card, takes, False, view.rules) else 0
    return sweep + sum(_worth(taken, view.rules) for taken in cards_in(takes | 1 << card))


def _risk(table: Cards, unseen: Cards, rules: Rules) -> int:
    total = sum(map(value_of, cards_in(table)))
    sweepers = (unseen & OF_VALUE[total]).bit_count() if total <= 10 else 0
    if rules.ace == "takes-all-sweep" and table and not table & ACES:
        sweepers += (unseen & ACES).bit_count()
    return _POINT * sweepers // (sweepers + 1)


def _worth(card: Card, rules: Rules) -> int:
    value, diamond = value_of(card), suit_of(card) == 0
    scores = card == SETTEBELLO or (rules.rebello and card == REBELLO) or (rules.napola and diamond and value <= 3)
    for_primiera = 0 if rules.primiera == "off" else _FOR_PRIMIERA.get(value, 0)
    return 3 + 4 * diamond + for_primiera + _POINT * scores


def _at_random(view: View, rng: Random) -> Play:
    """Any legal move, evenly."""
    return rng.choice(view.legal)


def _expert(playouts: int) -> Bot:
    """Only the expert pays for importing the kernel."""
    from tallyhand.play.scopone.expert import expert

    return partial(expert, effort=playouts)


ROSTER = Roster[Bot](
    "Scopone",
    random=Breed(lambda: _at_random),
    greedy=Breed(lambda: greedy),
    expert=Breed(_expert, Effort(4000, 9_999_999, msg("the effort is a count of playouts from 1 to 9999999"))),
)


def question(view: View, notation: Notation = STANDARD) -> dict[str, Any]:
    """After the last card it has the `result` too, and asks nothing."""

    def names(cards: Cards) -> list[str]:
        return [notation[card] for card in cards_in(cards)]

    def worded(play: Play) -> dict[str, Any]:
        return {"card": notation[play[0]], "takes": names(play[1])}

    line: dict[str, Any] = {
        "game": "scopone",
        "seat": view.seat,
        "hand": names(view.hand),
        "table": names(view.table),
        "start_table": names(view.start_table),
        "history": [{"seat": number % 4, **worded(play)} for number, play in enumerate(view.history)],
        "legal": [worded(play) for play in view.legal],
        "rules": described(view.rules),
        "deal": view.number,
        "score": view.totals,
    }
    if result := view.result:
        line["result"] = {"points": result.points, "awards": result.awards, "cappotto": result.cappotto}
    return line


class ProgramBot:
    """An `exec:` bot, which starts its program once for each seat in which it plays."""

    def __init__(self, start: Callable[[], Program]) -> None:
        self._start = start
        self._programs: dict[Seat, Program] = {}

    def __call__(self, view: View, _rng: Random) -> Play:
        if view.seat not in self._programs:
            self._programs[view.seat] = self._start()
        return view.legal[self._programs[view.seat].ask(question(view), may_wish=(_RESULTS,))]

    def tell_result(self, view: View) -> None:
        """Of a finished deal, if the program that played this seat has asked for results."""
        if _RESULTS in (program := self._programs[view.seat]).wishes:
            program.tell(question(view))


@contextmanager
def bot_named(name: str, timeout: float = TIMEOUT, show_stderr: bool = False) -> Iterator[Bot]:
    """A bot that can play in any seat. The programs that it starts end with the block."""
    if not name.startswith(PREFIX):
        yield ROSTER.make(name)
        return
    with ExitStack() as running:
        yield ProgramBot(lambda: running.enter_context(Program(name, timeout, show_stderr)))

"""What a comparison comes to, in words: who would have gained, and what would not have happened at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from tallyhand.cli.output.page import Json, Table
from tallyhand.cli.output.text import width_of
from tallyhand.cli.pages.figures import as_number, cents
from tallyhand.records.comparing import Causes, Compared, Figures, Parting, Upset, less
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count, listed

# MERGED Figures in the columns of a comparison, for either game.

Columns: TypeAlias = Mapping[str, Figures]
Cells: TypeAlias = Callable[[Iterable[Figures]], list[list[str]]]
"""Writes out several lists of figures alike."""

_BETWEEN_SWITCHES = re.compile(r",(?=[^,]*=)")
_PAGE_WIDTH = 80
"""Not the terminal's, so that a table lies the same way wherever it is printed."""


def _parts_of(column: str) -> list[str]:
    return _BETWEEN_SWITCHES.split(column)


def heading_of(column: str) -> str:
    """A combination may be broken after each of its switches."""
    return ", ".join(_parts_of(column))


def together(some: Sequence[str], columns: Iterable[str]) -> list[str]:
    """Names for some of the columns. Where they are all those that have certain values, those values name them."""
    common = [part for part in _parts_of(some[0]) if all(part in _parts_of(column) for column in some)]
    alike = [column for column in columns if set(common) <= set(_parts_of(column))]
    return [", ".join(common)] if common and len(alike) == len(some) else list(map(heading_of, some))


def side_by_side(what: str, names: Sequence[str], cells: Mapping[str, Sequence[str]]) -> Table:
    """A row for each name, or for each column where that fits the page better."""
    headings = list(map(heading_of, cells))
    upright = _width(names, headings)
    if upright > _PAGE_WIDTH and _width(headings, names) < upright:
        rows = [[heading, *row] for heading, row in zip(headings, cells.values(), strict=True)]
        return Table(("Under", *names), rows, "w" + "r" * len(names))
    rows = [list(row) for row in zip(names, *cells.values(), strict=True)]
    return Table((what, *headings), rows, "w" + "r" * len(cells))


def _width(down: Sequence[str], across: Sequence[str]) -> int:
    return max(map(width_of, down)) + sum(2 + max(width_of(each), 7) for each in across)


def differences(columns: Columns, own: Figures) -> Columns:
    return {column: less(figures, own) for column, figures in columns.items()}


def by_name(names: Sequence[str], columns: Columns) -> Json:
    return {column: dict(zip(names, map(float, figures), strict=True)) for column, figures in columns.items()}


def partings_table(names: Sequence[str], deals: Mapping[str, Parting], reference: str | None, cells: Cells) -> Table:
    """What each column changes on each deal. Those that change nothing have no row, and those that agree share one."""
    found = [(deal, *row) for deal, parting in deals.items() for row in _moves(parting, reference)]
    rows, last = [], ""
    for (deal, under, _), figures in zip(found, cells(moved for _, _, moved in found), strict=True):
        rows.append(["" if deal == last else deal, under, *figures])
        last = deal
    return Table(("Deal", "Under", *names), rows, "ww" + "r" * len(names))


def _moves(parting: Parting, reference: str | None) -> Iterator[tuple[str, Figures]]:
    alike = defaultdict(list)
    for column, moved in differences(parting.changes, parting.changes[reference] if reference else parting.own).items():
        if any(moved):
            alike[tuple(moved)].append(column)
    return (("; ".join(together(columns, parting.changes)), moved) for moved, columns in alike.items())


AS_PLAYED = "the rules as played"
_NO_DEAL = "the starting sheet and the entries between deals"
_MOST_LISTED = 5


class Case(NamedTuple):
    """All that a verdict rests on."""

    names: Sequence[str]
    columns: Columns
    own: Figures
    reference: str | None
    causes: Causes
    partings: int
    unit: str

    @property
    def changes(self) -> Columns:
        return differences(self.columns, self.columns[self.reference] if self.reference else self.own)

    def extreme(self, sign: int) -> tuple[str, list[int], Points] | None:
        """The column with the greatest gain, or for -1 loss; those who have it; and its size as the tables round it."""
        changes = self.changes
        most = max((sign * amount for figures in changes.values() for amount in figures), default=0)
        for column, figures in changes.items() if most > 0 else ():
            if seats := [seat for seat, amount in enumerate(figures) if sign * amount == most]:
                return column, seats, most if most.denominator == 1 else sign * rounded(figures)[seats[0]]
        return None

    def sources(self, column: str, seat: int) -> dict[str, Points]:
        """What each cause adds to this player's change, where it adds anything."""
        sources: dict[str, Points] = defaultdict(int)
        for each, sign in ((column, 1), (self.reference, -1)):
            for cause, figures in self.causes[each].items() if each else ():
                sources[cause] += sign * figures[seat]
        sources[_NO_DEAL] = self.changes[column][seat] - sum(sources.values())
        return {cause: amount for cause, amount in sources.items() if amount}


def case_of(comparison: Compared[Any], names: Sequence[str], unit: str) -> Case:
    own, partings = comparison.figures_of(comparison.own), len(comparison.partings)
    return Case(names, comparison.figures, own, comparison.reference, comparison.causes, partings, unit)


def verdict(case: Case, subject: str = "columns") -> str:
    gain, loss, against = case.extreme(1), case.extreme(-1), case.reference or AS_PLAYED
    if gain and loss:
        column, seats, amount = loss
        lost = f"The greatest loss is {_amount(amount, case.unit)}, for {_who(case, seats)} under {column}."
        return f"Against {against}, {_moved(case, 'gained', 1, *gain)} {lost}"
    if gain:
        return f"Against {against}, {_moved(case, 'gained', 1, *gain)}"
    if loss:
        return f"Against {against}, nobody would have gained, and {_moved(case, 'lost', -1, *loss)}"
    if case.partings:
        return f"The {subject} part on {count(case.partings, 'deal')}, but the totals come out the same."
    if case.reference is None:
        return f"There is only one column, {listed(case.columns)}, and it agrees with {AS_PLAYED} on every deal."
    return f"The {subject} agree on every deal."


def _moved(case: Case, verb: str, sign: int, column: str, seats: list[int], amount: Points) -> str:
    each_sources = [case.sources(column, seat) for seat in seats]
    chief = dict.fromkeys(max(sources, key=lambda cause: sign * sources[cause]) for sources in each_sources)
    share = "all" if all(len(sources) == 1 for sources in each_sources) else "chiefly"
    size = _amount(amount, case.unit) + (" each" if len(seats) > 1 else "")
    return f"{_who(case, seats)} would have {verb} most: {size} under {column}, {share} from {listed(chief)}."


def _who(case: Case, seats: list[int]) -> str:
    if len(seats) == len(case.names):
        return "both sides" if len(seats) == 2 else "everyone"
    return listed(case.names[seat] for seat in seats)


def _amount(amount: Points, unit: str) -> str:
    return count(int(amount), unit) if amount.denominator == 1 else f"{cents(amount)} {unit}s"


def upset_lines(comparison: Compared[Any]) -> list[str]:
    """Columns of which the same is to be said share a line."""
    columns: dict[str, list[str]] = defaultdict(list)
    for column, problems in comparison.refusals.items():
        where = f"deal {problems[0].deal}" if problems[0].deal else "the record"
        columns[f"{where} cannot be scored, so there are no figures: {problems[0].message}."].append(column)
    for column, upsets in comparison.upsets.items():
        for clause in _clauses(upsets, comparison.own, comparison.scores[column]):
            columns[clause].append(column)
    every = [*comparison.scores, *comparison.refusals]
    lines = [f"Under {listed(together(each, every))}, {clause}" for clause, each in columns.items()]
    if comparison.refusals and comparison.own.form.rules is None:
        lines.append("No rules are named, so each column's are taken for those that were played by.")
    return lines


def _clauses(upsets: Sequence[Upset], own: Any, other: Any) -> Iterator[str]:
    illegal, dealer, ended = ([each for each in upsets if each.kind == kind] for kind in ("illegal", "dealer", "ended"))
    if len(illegal) == 1:
        yield f"deal {illegal[0].deal} would not have been legal: {illegal[0].detail}. It is scored as it was played."
    elif illegal:
        first = f"deal {illegal[0].deal}: {illegal[0].detail}"
        yield f"{_deals(illegal)} would not have been legal ({first}). They are scored as they were played."
    if dealer:
        first = f"{dealer[0].detail} would have dealt deal {dealer[0].deal}"
        who = f"the dealer changes at {_deals(dealer)}: {first}" if len(dealer) > 1 else f"the dealer changes: {first}"
        if all(a.seating == b.seating for a, b in zip(own.deals, other.deals, strict=True)):
            yield f"{who}. The deals are scored as they were dealt."
        else:
            yield f"{who}. The record names no rules, so the deals are scored with those dealers."
    if ended:
        yield f"the game would have been over before deal {ended[0].deal}. The later deals still count."


def _deals(upsets: Sequence[Upset]) -> str:
    numbers = [str(each.deal) for each in upsets]
    if len(numbers) > _MOST_LISTED:
        numbers[_MOST_LISTED - 1 :] = [f"{len(numbers) - _MOST_LISTED + 1} more"]
    return f"deals {listed(numbers)}"


def upset_records(upset: Mapping[str, Counter[str]]) -> list[str]:
    """For totals."""
    sentences = {
        "illegal": "Under {}, {} would have had a deal that was not legal.",
        "dealer": "Under {}, {} would have had another dealer for some deal.",
        "ended": "Under {}, {} would have been over sooner.",
    }
    lines = [
        sentences[kind].format(column, count(records, "game"))
        for column, kinds in upset.items()
        for kind, records in kinds.items()
    ]
    return lines and [*lines, "All their deals count. Without --total each is named."]


def verdict_json(case: Case, words: str) -> Json:
    gained = None
    if gain := case.extreme(1):
        column, seats, _ = gain
        gained = [
            {
                "player": case.names[seat],
                "column": column,
                "amount": as_number(case.changes[column][seat]),
                "from": {cause: as_number(each) for cause, each in case.sources(column, seat).items()},
            }
            for seat in seats
        ]
    return {"columns": list(case.columns), "reference": case.reference, "verdict": words, "gained_most": gained or []}


def upsets_json(comparison: Compared[Any]) -> Json:
    return {
        "upsets": {column: [each._asdict() for each in upsets] for column, upsets in comparison.upsets.items()},
        "unscored": {
            column: [{"deal": each.deal, "code": each.code, "message": each.message} for each in problems]
            for column, problems in comparison.refusals.items()
        },
    }

"""A comparison of either game: its columns side by side, who would have gained, and what would not have happened."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tallyhand.cli.output.page import Block, Heading, Json, Table
from tallyhand.cli.output.text import width_of
from tallyhand.cli.pages.figures import as_number
from tallyhand.library.comparing import NO_DEAL, Case, Columns, Extreme, differences
from tallyhand.records.comparing import Compared, Figures, Parting, Upset
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.wording import Term, joined, listed, msg, plural

AS_PLAYED = msg("the rules as played")
_BETWEEN_SWITCHES = re.compile(r",(?=[^,]*=)")
_PAGE_WIDTH = 80
"""Not the terminal's, so that a table lies the same way wherever it is printed."""
_MOST_LISTED = 5
_CAUSES = {
    NO_DEAL: msg("the starting sheet and the entries between deals"),
    "all-passes": msg("all-passes"),
    "miseres": msg("miseres"),
    "made contracts": msg("made contracts"),
    "failed contracts": msg("failed contracts"),
    "the prizes": msg("the prizes"),
    "the cards": msg("the cards"),
    "the diamonds": msg("the diamonds"),
    "the settebello": msg("the settebello"),
    "the primiera": msg("the primiera"),
    "the sweeps": msg("the sweeps"),
    "the napola": msg("the napola"),
    "the rebello": msg("the rebello"),
}
"""By their keys in JSON."""


class Unit(NamedTuple):
    """How a game's figures are put."""

    amount: Callable[[Points], str]
    cells: Callable[[Iterable[Figures]], list[list[str]]]
    """Several lists of changes, written out alike."""
    more_than: Callable[[str], str]


def name_of(column: str) -> str:
    """A convention has a name in each language. A switch and its value stay as they are typed."""
    return Term(column) if column in CONVENTIONS else column


def heading_of(column: str) -> str:
    """A combination may be broken after each of its switches."""
    return joined(", ", map(name_of, _BETWEEN_SWITCHES.split(column)))


def _together(some: Sequence[str], columns: Iterable[str]) -> list[str]:
    """Names for some of the columns. Where they are all those that have certain values, those values name them."""
    parts = {column: _BETWEEN_SWITCHES.split(column) for column in columns}
    common = [part for part in parts[some[0]] if all(part in parts[column] for column in some)]
    alike = sum(set(common) <= set(each) for each in parts.values())
    return [heading_of(",".join(common))] if common and alike == len(some) else list(map(heading_of, some))


def only_conventions(columns: Iterable[str]) -> bool:
    return all(column in CONVENTIONS for column in columns)


def side_by_side(
    what: str, names: Sequence[str], columns: Columns, cells: Sequence[Sequence[str]], is_all: bool = True
) -> Table:
    """A row for each name, or for each column where that fits the page better. If all agree, they are one column."""
    headings = list(map(heading_of, columns))
    if is_all and len(columns) > 1 and len(set(map(tuple, columns.values()))) == 1:
        headings, cells = [msg("Under each")], cells[:1]
    upright = _width(names, headings)
    if upright > _PAGE_WIDTH and _width(headings, names) < upright:
        rows = [[heading, *row] for heading, row in zip(headings, cells, strict=True)]
        return Table((msg("Under"), *names), rows, "w" + "r" * len(names))
    return Table((what, *headings), list(zip(names, *cells, strict=True)), "w" + "r" * len(cells))


def _width(down: Sequence[str], across: Sequence[str]) -> int:
    return max(map(width_of, down)) + sum(2 + max(width_of(each), 7) for each in across)


def changes_table(heading: str, names: Sequence[str], changes: Columns, unit: Unit) -> Iterator[Block]:
    """Unless nothing changes."""
    if any(map(any, changes.values())):
        yield Heading(heading)
        yield side_by_side(msg("Player"), names, changes, unit.cells(changes.values()))


def partings_table(case: Case, deals: Sequence[tuple[str, Parting]], of: int, unit: Unit) -> Iterator[Block]:
    """What each column changes on each deal. Those that change nothing have no row, and those that agree share one."""
    labels, moves = [], []
    for deal, (_, changes, own) in deals:
        alike = defaultdict(list)
        for column, moved in differences(changes, changes[case.reference] if case.reference else own).items():
            if any(moved):
                alike[tuple(moved)].append(column)
        labels += [
            ("" if row else deal, joined("; ", _together(each, changes))) for row, each in enumerate(alike.values())
        ]
        moves += list(alike)
    rows = [[*label, *cells] for label, cells in zip(labels, unit.cells(moves), strict=True)]
    header, caption = (msg("Deal"), msg("Under"), *case.names), unit.more_than(case.reference or AS_PLAYED)
    yield Heading(_how_often(case, of))
    yield Table(header, rows, "ww" + "r" * len(case.names), caption)


def parted(case: Case, deals: int) -> list[str]:
    """For totals. Where the columns never part, the verdict has said so."""
    return [msg("{sentence}.", sentence=_how_often(case, deals))] if case.partings else []


def _how_often(case: Case, deals: int) -> str:
    some = case.partings
    if only_conventions(case.columns):
        return plural(
            "The conventions part on {some} of {n} deal",
            "The conventions part on {some} of {n} deals",
            deals,
            some=some,
        )
    return plural("The columns part on {some} of {n} deal", "The columns part on {some} of {n} deals", deals, some=some)


def verdict(case: Case, unit: Unit) -> str:
    gain, loss, rules = case.extreme(1), case.extreme(-1), case.reference or AS_PLAYED
    if gain:
        who, how = _who(case, gain), _how_much(case, gain, 1, unit)
        gained = msg("Against {rules}, {who} would have gained most: {how}.", rules=name_of(rules), who=who, how=how)
        if not loss:
            return gained
        size, who = unit.amount(loss.size), _who(case, loss)
        lost = msg(
            "The greatest loss is {size}, for {who} under {rules}.", size=size, who=who, rules=name_of(loss.column)
        )
        return joined(" ", (gained, lost))
    if not loss:
        return _agreement(case)
    who, how = _who(case, loss), _how_much(case, loss, -1, unit)
    return msg(
        "Against {rules}, nobody would have gained, and {who} would have lost most: {how}.",
        rules=name_of(rules),
        who=who,
        how=how,
    )


def _who(case: Case, extreme: Extreme) -> str:
    if len(extreme.seats) == len(case.names):
        return msg("both sides") if len(case.names) == 2 else msg("everyone")
    return listed(case.names[seat] for seat in extreme.seats)


def _how_much(case: Case, extreme: Extreme, sign: int, unit: Unit) -> str:
    column, seats, size = extreme
    each_sources = [case.sources(column, seat) for seat in seats]
    chief = dict.fromkeys(max(sources, key=lambda cause: sign * sources[cause]) for sources in each_sources)
    amount = msg("{amount} each", amount=unit.amount(size)) if len(seats) > 1 else unit.amount(size)
    causes = listed(_CAUSES[cause] for cause in chief)
    if all(len(sources) == 1 for sources in each_sources):
        return msg("{amount} under {rules}, all from {causes}", amount=amount, rules=name_of(column), causes=causes)
    return msg("{amount} under {rules}, chiefly from {causes}", amount=amount, rules=name_of(column), causes=causes)


def _agreement(case: Case) -> str:
    if case.partings and only_conventions(case.columns):
        return plural(
            "The conventions part on {n} deal, but the totals come out the same.",
            "The conventions part on {n} deals, but the totals come out the same.",
            case.partings,
        )
    if case.partings:
        return plural(
            "The columns part on {n} deal, but the totals come out the same.",
            "The columns part on {n} deals, but the totals come out the same.",
            case.partings,
        )
    if case.reference is None:
        [column] = case.columns
        return msg(
            "There is only one column, {rules}, and it agrees with the rules as played on every deal.",
            rules=name_of(column),
        )
    if only_conventions(case.columns):
        return msg("The conventions agree on every deal.")
    return msg("The columns agree on every deal.")


def upset_lines(comparison: Compared[Any]) -> list[str]:
    """Columns of which the same is to be said share a line."""
    refused, upset = defaultdict(list), defaultdict(list)
    for column, (problem, *_) in comparison.refusals.items():
        refused[problem.deal, problem.message].append(column)
    for column, upsets in comparison.upsets.items():
        pairs = zip(comparison.own.deals, comparison.scores[column].deals, strict=True)
        for kind in ("illegal", "dealer", "ended"):
            if found := [each for each in upsets if each.kind == kind]:
                is_redealt = kind == "dealer" and any(one.seating != other.seating for one, other in pairs)
                upset[found[0], tuple(each.deal for each in found), is_redealt].append(column)
    every = [*comparison.scores, *comparison.refusals]
    lines = [_refusal(listed(_together(columns, every)), *facts) for facts, columns in refused.items()]
    lines += [joined(" ", _upset(listed(_together(columns, every)), *facts)) for facts, columns in upset.items()]
    if comparison.refusals and comparison.own.form.rules is None:
        lines.append(msg("No rules are named, so each column's are taken for those that were played by."))
    return lines


def _refusal(rules: str, deal: int | None, why: str) -> str:
    if deal:
        return msg(
            "Under {rules}, deal {deal} cannot be scored, so there are no figures: {why}.",
            rules=name_of(rules),
            deal=deal,
            why=why,
        )
    return msg(
        "Under {rules}, the record cannot be scored, so there are no figures: {why}.", rules=name_of(rules), why=why
    )


def _upset(rules: str, first: Upset, deals: Sequence[int], is_redealt: bool) -> Iterator[str]:
    numbers = list(map(str, deals))
    if len(numbers) > _MOST_LISTED:
        numbers[_MOST_LISTED - 1 :] = [msg("{n} more", n=len(numbers) - _MOST_LISTED + 1)]
    one = {"rules": rules, "deal": first.deal, "detail": first.detail}
    several = {**one, "deals": listed(numbers)}
    if first.kind == "ended":
        yield msg(
            "Under {rules}, the game would have been over before deal {deal}.", rules=name_of(rules), deal=first.deal
        )
        yield msg("The later deals still count.")
    elif first.kind == "illegal" and len(deals) == 1:
        yield msg(
            "Under {rules}, deal {deal} would not have been legal: {detail}. It is scored as it was played.", **one
        )
    elif first.kind == "illegal":
        yield msg("Under {rules}, deals {deals} would not have been legal (deal {deal}: {detail}).", **several)
        yield msg("They are scored as they were played.")
    elif len(deals) == 1:
        yield msg("Under {rules}, the dealer changes: {detail} would have dealt deal {deal}.", **one)
    else:
        yield msg(
            "Under {rules}, the dealer changes at deals {deals}: {detail} would have dealt deal {deal}.", **several
        )
    if is_redealt:
        yield msg("The record names no rules, so the deals are scored with those dealers.")
    elif first.kind == "dealer":
        yield msg("The deals are scored as they were dealt.")


def upset_records(upset: Mapping[str, Counter[str]]) -> list[str]:
    """For totals."""
    lines = []
    for column, kinds in upset.items():
        for kind, records in kinds.items():
            facts = {"rules": column, "games": plural("{n} game", "{n} games", records)}
            sentences = {
                "illegal": msg("Under {rules}, {games} would have had a deal that was not legal.", **facts),
                "dealer": msg("Under {rules}, {games} would have had another dealer for some deal.", **facts),
                "ended": msg("Under {rules}, {games} would have been over sooner.", **facts),
            }
            lines.append(sentences[kind])
    return lines and [*lines, msg("All their deals count. Without --total each is named.")]


def by_name(names: Sequence[str], columns: Columns, kind: Callable[[Points], object] = float) -> Json:
    return {column: dict(zip(names, map(kind, figures), strict=True)) for column, figures in columns.items()}


def verdict_json(case: Case, words: str) -> Json:
    column, seats, _ = case.extreme(1) or Extreme("", [], 0)
    gained = [
        {
            "player": case.names[seat],
            "column": column,
            "amount": as_number(case.changes[column][seat]),
            "from": {cause: as_number(each) for cause, each in case.sources(column, seat).items()},
        }
        for seat in seats
    ]
    return {"columns": list(case.columns), "reference": case.reference, "verdict": words, "gained_most": gained}


def upsets_json(comparison: Compared[Any]) -> Json:
    return {
        "upsets": {column: [each._asdict() for each in upsets] for column, upsets in comparison.upsets.items()},
        "unscored": {
            column: [{"deal": each.deal, "code": each.code, "message": each.message} for each in problems]
            for column, problems in comparison.refusals.items()
        },
    }

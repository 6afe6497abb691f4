"""What one Preference record adds to a season."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, zip_longest
from sys import intern
from typing import NamedTuple

from tallyhand.library.season.boards import Holding, board_of, day_of, terms_of
from tallyhand.library.season.copies import Facts, Mark, mark_of
from tallyhand.library.season.dates import readings
from tallyhand.library.season.joining import Seam
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.sittings import Label, Sitting
from tallyhand.library.season.sums import roughly
from tallyhand.records.preference.scored import PreferenceScore, Purse, ScoredChange
from tallyhand.records.values.forms import Annotated
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import LEVELS, MISERE
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import balances
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import is_whisted

CONTRACTS = {**{level: str(level) for level in LEVELS}, MISERE.level: "misere"}


class Outcome(NamedTuple):
    balances: Sequence[Points]
    brought: Sequence[Points]
    """Those of the starting sheet, if there is one."""

    @classmethod
    def of(cls, score: PreferenceScore) -> "Outcome":
        has_sheet = score.form.sheet and not score.picked
        return cls(score.balances, balances(score.game.start, score.rules.scale) if has_sheet else ())


@dataclass(slots=True, kw_only=True, eq=False)
class PreferenceSitting(Sitting):
    outcome: Outcome
    finished: bool
    goes_on: bool
    """Whether its sheet was carried over, by its own word or because another record ends there."""
    preset: str | None
    """None for a bare result that names no rules."""
    stake: Points | None
    purse: Purse
    gains: Sequence[Sequence[float]] = ()
    """For each of the `people`, what each deal gave."""
    deeds: Sequence[Sequence[str]] = ()
    """For each of them, a word for each thing to be counted."""

    @property
    def carried(self) -> tuple[Person, ...]:
        """Those who began the game in another record."""
        return self.people[: len(self.outcome.brought)] if self.goes_on else ()

    @property
    def balances(self) -> Sequence[Points]:
        """What it adds to each of the `people`."""
        if not self.goes_on:
            return self.outcome.balances
        return [now - before for now, before in zip_longest(*self.outcome, fillvalue=0)]


def sitting_of(score: PreferenceScore, whole: PreferenceScore, names: Names) -> PreferenceSitting:
    """`score` may be one deal picked out of the `whole` record."""
    people, label = tuple(map(names.person, score.players)), Label.of(whole)
    sheet, start = score.own_sheet or score.sheet, None if score.picked else _start_of(score)
    seam = Seam(
        start and _figures(start, people),
        None if sheet.settled or score.picked else _figures(sheet, people),
        readings(label.date),
        is_bare=not score.lines and not score.carried,
    )
    return PreferenceSitting(
        label=label,
        people=people,
        seam=seam,
        mark=_mark(whole, names),
        deals=len(score.written),
        outcome=Outcome.of(score),
        finished=score.finished,
        goes_on=score.carried,
        preset=None if sheet.settled and score.by_default else score.rules.preset,
        stake=score.stake,
        purse=score.purse,
    )


def add_the_play(sitting: PreferenceSitting, score: PreferenceScore) -> None:
    """How each one played, which standings show and totals do not."""
    people, label, rules, holdings = sitting.people, sitting.label, score.rules, list[Holding]()
    gains: list[list[float]] = [[] for _ in people]
    deeds: list[list[str]] = [[] for _ in people]
    for deal in score.deals:
        if deal.written is None:
            continue
        seating = deal.written.result.seating
        gained, rough = _gains(tuple(deal.written.entries), len(seating.names), seating.table, rules.scale)
        for seat in seating.table:
            gains[seat].append(rough[seat])
        _note_deeds(deal.written.result, rules, deeds)
        if board := board_of(score, deal):
            seats = enumerate((*seating.others(seating.dealer), seating.dealer))
            terms, day = terms_of(rules, len(seating.table)), day_of(label, deal)
            hands = tuple(deal.engine.hands[seat] for seat in seating.active)
            cards = hands if deal.form and deal.form.hands and deal.form.talon else None
            holdings += [
                Holding(board, terms, at, (people[seat],), gained[seat], label, day, cards) for at, seat in seats
            ]
    sitting.gains, sitting.deeds, sitting.holdings = tuple(map(tuple, gains)), tuple(map(tuple, deeds)), holdings


def _start_of(score: PreferenceScore) -> Sheet | None:
    """The sheet that may have been carried over. Unless the record says so, a blank one was not."""
    if not score.form.sheet or score.form.carried is False:
        return None
    start = score.game.start
    return start if score.carried or start != Sheet.blank(len(start.pool)) else None


def _mark(score: PreferenceScore, names: Names) -> Mark:
    people = tuple(map(names.person, score.players))
    lines: list[tuple[Annotated | None, object]] = []
    for line in score.lines:
        if isinstance(line, ScoredChange):
            change = line.change
            agreed = sorted(
                f"{people[e.player]} {e.column} {e.amount} {_who(people, e.against)}" for e in change.adjustments
            )
            lines.append((line.form, (agreed, _who(people, change.leaves), bool(change.joins))))
        elif line.written:
            lines.append((line.form, _facts(line.written.result, people)))
    first, start, weight, sheet = next(iter(score.deals), None), None, 2 * len(lines), score.game.start
    seats = sorted(range(len(sheet.pool)), key=people.__getitem__)
    if score.form.sheet or score.form.balance:
        columns = filter(None, (sheet.pool, sheet.hill, *(sheet.whists[seat] for seat in seats), sheet.settled))
        figures = [column[seat] for column in columns for seat in seats]
        start, weight = list(map(str, figures)), weight + sum(2 if each % 10 else 1 for each in figures if each)
    cards = None
    if first and first.written and first.form and any(first.engine.hands):
        cards = sorted(zip(people, first.engine.hands, strict=False)), first.form.plays
    outcome = sorted(zip(people, map(str, score.balances), strict=True))
    talons = sum(each.result.talon_tricks is not None for each in score.written)
    who, terms = [people[seat] for seat in seats], terms_of(score.rules, 0)
    return mark_of(score, Facts(who, start, terms, lines, cards, weight, outcome, talons, score.stake))


def _who(people: tuple[Person, ...], seat: Seat | None) -> Person | None:
    return None if seat is None else people[seat]


def _facts(result: Result, people: tuple[Person, ...]) -> object:
    """The same, however many of the tricks are spelt out. Rarer facts show in the outcome."""
    tricks, whisters, declarer = result.tricks or {}, result.whisters or (), result.declarer
    takers = (declarer,) if declarer is not None and len(whisters) < 2 else result.seating.table
    taken = sorted([(people[seat], seat in whisters, tricks.get(seat, 0)) for seat in takers])
    whister = people[whisters[0]] if len(whisters) == 1 else _who(people, result.half_whister)
    return _who(people, declarer), str(result.contract), len(whisters), whister, taken


def is_made(result: Result) -> bool:
    """A defender's revoke is not the declarer's failure."""
    return result.made or result.revoke not in (None, result.declarer)


@lru_cache(maxsize=4096)
def _gains(
    entries: tuple[Entry, ...], players: int, table: tuple[Seat, ...], scale: int
) -> tuple[list[Points], list[float]]:
    """Exact and rough. Over a season the same entries come again and again."""
    exact = balances(Sheet.blank(players, table).plus(entries), scale)
    return exact, list(map(roughly, exact))


def _figures(sheet: Sheet, people: tuple[Person, ...]) -> str:
    """As text, which takes least room. In carrying them, thirds may have been rounded, and whists set off in pairs."""
    seats, whists = sorted(sheet.table, key=people.__getitem__), sheet.whists
    figures = [column[seat] for seat in seats for column in (sheet.pool, sheet.hill)]
    figures += [whists[one][other] - whists[other][one] for one, other in combinations(seats, 2)]
    return " ".join([*(people[seat] for seat in seats), *(str(round(10 * each)) for each in figures)])


def _note_deeds(result: Result, rules: Rules, deeds: list[list[str]]) -> None:
    if result.declarer is not None:
        _note_contract(result, result.declarer, rules, deeds)
    elif result.tricks and not result.broken_off:
        for seat in result.seating.active:
            deeds[seat] += ["all-pass", *["all-pass trick"] * result.tricks[seat]]


def _note_contract(result: Result, declarer: Seat, rules: Rules, deeds: list[list[str]]) -> None:
    contract, made = CONTRACTS[result.contract.level], is_made(result)
    deeds[declarer].append(intern(f"played {contract}"))
    if made:
        deeds[declarer].append(intern(f"made {contract}"))
    if result.part is Part.FIRST_HALF:
        deeds[declarer].append("compulsory")
    if not is_whisted(result.contract, rules) or (result.whisters is None and result.half_whister is None):
        return
    whisters = result.whisters or ()
    for seat in whisters:
        deeds[seat] += ["whisted"] if made else ["whisted", "defeated"]
    for seat in result.seating.defenders(declarer):
        if seat not in whisters:
            deeds[seat].append("half-whisted" if seat == result.half_whister else "passed")

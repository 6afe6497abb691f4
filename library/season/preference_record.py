"""What one Preference record adds to a season."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from tallyhand.library.season.boards import Holding, board_of, terms_of
from tallyhand.library.season.dates import readings
from tallyhand.library.season.joining import Seam
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.sittings import Label, Sitting
from tallyhand.library.season.sums import roughly
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import LEVELS, MISERE
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import balances
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import is_whisted

if TYPE_CHECKING:
    from tallyhand.records.preference.scored import PreferenceScore

CONTRACTS = {**{level: str(level) for level in LEVELS}, MISERE.level: "misere"}


@dataclass(slots=True, kw_only=True)
class PreferenceSitting(Sitting):
    finished: bool
    carried: tuple[Person, ...]
    """Those who are said to have begun the game in another record."""
    preset: str | None
    """None for a bare result that names no rules."""
    stake: Points | None
    balances: list[Points]
    """What it adds to each of the `people`."""
    dealt: list[tuple[float, int]]
    """For each of them, what the deals alone gave, and how many they were."""


class PreferenceRecord(NamedTuple):
    sitting: PreferenceSitting
    gains: list[list[float]]
    deeds: list[list[str]]
    """For each seat, a word for each thing to be counted."""
    holdings: list[Holding]


def summary(score: "PreferenceScore", names: Names) -> PreferenceRecord:
    people, label, rules = tuple(map(names.person, score.players)), Label.of(score), score.rules
    gains: list[list[float]] = [[] for _ in people]
    deeds: list[list[str]] = [[] for _ in people]
    holdings, deals = [], 0
    for deal in score.deals:
        if deal.written is None:
            continue
        deals += 1
        seating = deal.written.result.seating
        gained, rough = _gains(tuple(deal.written.entries), len(seating.names), seating.table, rules.scale)
        for seat in seating.table:
            gains[seat].append(rough[seat])
        _note_deeds(deal.written.result, rules, deeds)
        if board := board_of(score, deal):
            seats = enumerate((*seating.others(seating.dealer), seating.dealer))
            terms = terms_of(rules, len(seating.table))
            holdings += [Holding(board, terms, place, (people[seat],), gained[seat], label) for place, seat in seats]
    start = score.game.start if score.carried else None
    sheet = score.own_sheet or score.sheet
    ends_at = None if sheet.settled else _figures(sheet, people)
    sitting = PreferenceSitting(
        label=label,
        people=people,
        seam=Seam(start and _figures(start, people), ends_at, readings(label.date)),
        deals=deals,
        finished=score.finished,
        carried=people[: len(start.pool)] if start else (),
        preset=None if sheet.settled and score.by_default else rules.preset,
        stake=score.stake,
        balances=score.added if start else score.balances,
        dealt=[(sum(own), len(own)) for own in gains],
    )
    return PreferenceRecord(sitting, gains, deeds, holdings)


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
    """As text, which takes least room. Two players' whists on each other may have been set off in carrying them."""
    seats, whists = sorted(sheet.table, key=people.__getitem__), sheet.whists
    columns = [f"{people[seat]} {sheet.pool[seat]} {sheet.hill[seat]}" for seat in seats]
    return " ".join(columns + [str(whists[one][other] - whists[other][one]) for one, other in combinations(seats, 2)])


def _note_deeds(result: Result, rules: Rules, deeds: list[list[str]]) -> None:
    if result.declarer is not None:
        _note_contract(result, result.declarer, rules, deeds)
    elif result.tricks and not result.broken_off:
        for seat in result.seating.active:
            deeds[seat] += ["all-pass", *["all-pass trick"] * result.tricks[seat]]


def _note_contract(result: Result, declarer: Seat, rules: Rules, deeds: list[list[str]]) -> None:
    contract, made = CONTRACTS[result.contract.level], is_made(result)
    deeds[declarer].append(f"played {contract}")
    if made:
        deeds[declarer].append(f"made {contract}")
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

"""A Preference record, judged and scored."""

from collections.abc import Callable
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tallyhand.records.preference.keys import ChangeForm, DealForm, RecordForm
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.entries import bonus_unknown
from tallyhand.rules.preference.game import Change, Game, WrittenDeal
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.settlement import balances, payments, rounded
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import PRESETS, Rules
from tallyhand.rules.wording import msg

_BONUS_NEEDS_A_DEALER = msg(
    "'talon-bonus' pays a resting dealer, so at a table of three it writes nothing without 'talon-bonus-for-three'"
)
_PRIZES_ADDED = msg("the race is over on the 'sheet', so its prizes are added; if it has them, write 'carried: true'")
_PRIZES_CARRIED = msg("the race is over on the carried 'sheet', which is taken to have its prizes already")
_NO_RULES = msg("no rules are named, so this is the game of 1971; --preset chooses sochi, leningrad or rostov")


class Purse(NamedTuple):
    """How a game is paid for."""

    is_money: bool = False
    """Without a stake it is settled in whists."""
    currency: str | None = None
    rounding: Points | None = None


class ScoredDeal:
    """A deal of a record: what was read, what the engine made of it as far as it is legal, and what it wrote."""

    result: Result | None = None
    """As it is recorded, once there is a contract."""
    written: WrittenDeal | None = None
    """None if it is unfinished, or has an error."""

    def __init__(self, number: int, engine: Deal, form: DealForm | None = None, faulty: bool = False) -> None:
        self.number, self.engine, self.form, self.faulty = number, engine, form, faulty

    @property
    def dealer_name(self) -> str:
        return self.seating.names[self.seating.dealer]

    @property
    def seating(self) -> Seating:
        return self.engine.seating

    @property
    def declarer(self) -> Seat | None:
        return self.result.declarer if self.result else self.engine.declarer

    @property
    def contract(self) -> Contract | None:
        return self.result.contract if self.result else None


class ScoredChange(NamedTuple):
    """An entry of a record that is no deal."""

    after: int
    """How many deals come before it."""
    part: Part
    form: ChangeForm
    change: Change
    entries: list[Entry]


class PreferenceScore:
    """`balance` is in whists and `payments` in money, or in whists with no stake. Both are exact."""

    picked: bool = False
    """Whether it is one deal picked out of a record."""
    bonus_asked_for: bool = False
    """Whether `talon-bonus` was set by name, rather than by a preset."""
    by_default: bool = False
    """Whether nothing chose the rules."""
    own_sheet: Sheet | None = None
    """The last sheet by the record's own rules, if others have rewritten it."""
    say: Callable[[str], str] = str
    """Puts the `notes` in a caller's language."""

    def __init__(
        self, form: RecordForm, stake: Points | None, game: Game, lines: list[ScoredDeal | ScoredChange]
    ) -> None:
        self.form, self.stake, self.game, self.lines = form, stake, game, lines

    def __repr__(self) -> str:
        return f"PreferenceScore(balance={self.balance})"

    @property
    def title(self) -> str:
        return self.form.title or ""

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who sat."""
        return self.deals[0].seating.names if self.picked else self.game.names

    @cached_property
    def deals(self) -> list[ScoredDeal]:
        return [line for line in self.lines if isinstance(line, ScoredDeal)]

    @property
    def changes(self) -> list[ScoredChange]:
        return [line for line in self.lines if isinstance(line, ScoredChange)]

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def finished(self) -> bool:
        return self.game.finished

    @property
    def written(self) -> list[WrittenDeal]:
        return [deal.written for deal in self.deals if deal.written]

    @property
    def sheet(self) -> Sheet:
        if not self.picked:
            return self.game.sheet
        [deal] = self.deals
        return deal.written.alone() if deal.written else Sheet.blank(len(self.players), deal.seating.table)

    @property
    def history(self) -> list[Sheet]:
        """The sheet before the first deal and after each, with room on all for everyone who sat."""
        if self.picked:
            return [Sheet.blank(len(self.players), self.sheet.table), *(deal.alone() for deal in self.written)]
        game, sheets = self.game.restarted(self.rules), []
        for line in self.lines:
            if isinstance(line, ScoredDeal) and line.written:
                sheets.append(game.sheet.copy())
            _rewritten(line, game)
        for sheet in (sheets := [*sheets, game.sheet]):
            sheet.widen(len(self.players))
        return sheets

    @property
    def carried(self) -> bool:
        return bool(self.form.carried) and not self.picked

    @property
    def balances(self) -> list[Points]:
        return balances(self.sheet, self.rules.scale)

    @property
    def money(self) -> list[Points]:
        return [balance * (1 if self.stake is None else self.stake) for balance in self.balances]

    @property
    def currency(self) -> str | None:
        return self.form.currency

    @property
    def rounding(self) -> Points | None:
        return self.form.rounding

    @property
    def purse(self) -> Purse:
        return Purse(self.stake is not None, self.currency, self.rounding)

    @property
    def balance(self) -> dict[str, Fraction]:
        return dict(zip(self.players, map(Fraction, self.balances), strict=True))

    @property
    def payments(self) -> list[tuple[str, str, Fraction]]:
        """Who pays, to whom, and how much."""
        return self._paying(self.money)

    @property
    def rounded_payments(self) -> list[tuple[str, str, Fraction]]:
        """As they are paid: in multiples of the `rounding`, or else of a hundredth."""
        return self._paying(rounded(self.money, self.rounding))

    def _paying(self, amounts: list[Points]) -> list[tuple[str, str, Fraction]]:
        return [(self.players[a], self.players[b], Fraction(amount)) for a, b, amount in payments(amounts)]

    @property
    def notes(self) -> list[str]:
        notes, rules = [], self.rules
        if unknown := [deal for deal in self.deals if deal.written and bonus_unknown(deal.written.result, rules)]:
            which = msg("deal {number}", number=unknown[0].number)
            if len(unknown) > 1:
                which = msg("deal {number} and {others} more", number=unknown[0].number, others=len(unknown) - 1)
            if unknown[0].seating.resting is None:
                notes.append(msg("no talon is recorded for {deals}, so the defenders have no bonus there", deals=which))
            else:
                notes.append(msg("no talon is recorded for {deals}, so the dealer has no bonus there", deals=which))
        if self.bonus_asked_for and rules.talon_bonus and not rules.talon_bonus_for_three and len(self.players) == 3:
            notes.append(_BONUS_NEEDS_A_DEALER)
        if self.form.balance and sum(each.value for each in self.form.balance.values()):
            notes.append(msg("the balances were rounded, and what they are off from zero is shared out among them"))
        if rules.race_prizes != "none" and rules.target is None and not (self.sheet.settled or self.game.course.whole):
            notes.append(msg("a race needs a 'target': without one it has no end, and no prizes"))
        if self.form.sheet and not self.picked and self.game.restarted(rules).prizes:
            notes.append(_PRIZES_CARRIED if self.carried else _PRIZES_ADDED)
        if rules.convention == "gentleman" and not PRESETS[rules.preset].halves:
            notes.append(msg("'gentleman' is the 1971 rule; today's players mean 'modern-gentleman' by that word"))
        return list(map(self.say, notes))

    @property
    def hints(self) -> list[str]:
        """For a person at the command line, and no part of the score."""
        return [_NO_RULES] if self.by_default and not self.game.course.whole and not self.sheet.settled else []

    def dealer_of(self, number: int) -> str:
        return self.deals[number - 1].dealer_name

    def game_before(self, place: int) -> Game:
        """A copy of the game as it stood before one of the `lines`, or after them all."""
        if place == len(self.lines):
            return self.game.copy()
        game = self.game.restarted(self.rules)
        for line in self.lines[:place]:
            _rewritten(line, game)
        return game

    def game_of(self, deal: ScoredDeal) -> Game:
        """A copy of the game as it stood before one of the `deals`."""
        return self.game_before(next(place for place, line in enumerate(self.lines) if line is deal))

    def under(self, rules: Rules) -> "PreferenceScore":
        """The same results, written by other rules."""
        game = self.game.restarted(rules)
        other = self._with([_rewritten(line, game) for line in self.lines])
        other.game, other.own_sheet = game, self.own_sheet or self.game.sheet
        return other

    def only(self, number: int) -> "PreferenceScore":
        """One deal by itself, with the prices and bombs that it had in its game."""
        one = self._with([self.deals[number - 1]])
        one.picked = True
        return one

    def _with(self, lines: list[ScoredDeal | ScoredChange]) -> "PreferenceScore":
        twin = copy(self)
        twin.lines, twin.deals = lines, [line for line in lines if isinstance(line, ScoredDeal)]
        return twin


def _rewritten(line: ScoredDeal | ScoredChange, game: Game) -> ScoredDeal | ScoredChange:
    if isinstance(line, ScoredChange):
        return line._replace(entries=game.change(line.change))
    twin = copy(line)
    twin.written = line.written and game.write(line.written.result)
    return twin

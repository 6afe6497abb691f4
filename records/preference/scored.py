"""A Preference record, judged and scored."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from tallyhand.records.preference.keys import DealForm, RecordForm
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game, WrittenDeal
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.settlement import balances, payments
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import PRESETS, Rules
from tallyhand.rules.preference.talon import bonus_unknown


@dataclass
class ScoredDeal:
    """A deal of a record: what was read, what the engine made of it, and what it wrote."""

    number: int
    engine: Deal
    """As far as the recorded moves are legal."""
    form: DealForm | None = None
    result: Result | None = None
    """As it is recorded, once there is a contract."""
    written: WrittenDeal | None = None
    """None if it is unfinished, or has an error."""
    faulty: bool = False

    @property
    def seating(self) -> Seating:
        return self.engine.seating

    @property
    def declarer(self) -> Seat | None:
        return self.result.declarer if self.result else self.engine.declarer

    @property
    def contract(self) -> Contract | None:
        return self.result.contract if self.result else None


@dataclass
class PreferenceScore:
    """`balance` is in whists and `payments` in money, or in whists with no stake. Both are exact."""

    form: RecordForm = field(repr=False, compare=False)
    stake: Points | None
    game: Game
    deals: list[ScoredDeal]
    picked: bool = False
    """Whether it is one deal picked out of a record."""
    bonus_asked_for: bool = False
    """Whether `talon-bonus` was set by name, rather than by a preset."""

    @property
    def title(self) -> str:
        return self.form.title or ""

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.names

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
        return Sheet.blank(len(self.players)).plus(entry for deal in self.written for entry in deal.entries)

    @property
    def balances(self) -> list[Points]:
        return balances(self.sheet, self.rules.scale)

    @property
    def money(self) -> list[Points]:
        return [balance * (1 if self.stake is None else self.stake) for balance in self.balances]

    @property
    def balance(self) -> dict[str, Fraction]:
        return dict(zip(self.players, map(Fraction, self.balances), strict=True))

    @property
    def payments(self) -> list[tuple[str, str, Fraction]]:
        """Who pays, to whom, and how much."""
        return [(self.players[a], self.players[b], Fraction(amount)) for a, b, amount in payments(self.money)]

    @property
    def notes(self) -> list[str]:
        notes, rules = [], self.rules
        if unknown := [deal for deal in self.deals if deal.written and bonus_unknown(deal.written.result, rules)]:
            which = f"deal {unknown[0].number}"
            if len(unknown) > 1:
                which += f" and {len(unknown) - 1} more"
            notes.append(f"no talon is recorded for {which}, so the dealer has no bonus there")
        if self.bonus_asked_for and rules.talon_bonus and len(self.players) == 3:
            notes.append("'talon-bonus' pays a resting dealer, so at a table of three it writes nothing")
        if rules.convention == "gentleman" and not PRESETS[rules.preset].halves:
            notes.append("'gentleman' is the 1971 rule; today's players mean 'modern-gentleman' by that word")
        return notes

    def under(self, rules: Rules) -> "PreferenceScore":
        """The same results, written by other rules."""
        game = self.game.restarted(rules)
        written = [deal.written and game.write(deal.written.result) for deal in self.deals]
        deals = [replace(deal, written=each) for deal, each in zip(self.deals, written, strict=True)]
        return replace(self, game=game, deals=deals)

    def only(self, number: int) -> "PreferenceScore":
        """One deal by itself, with the prices and bombs that it had in its game."""
        return replace(self, deals=[self.deals[number - 1]], picked=True)

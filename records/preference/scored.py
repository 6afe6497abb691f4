"""A Preference record, judged and scored."""

from dataclasses import dataclass, replace
from fractions import Fraction

from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.auction import Auction
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.game import Game, WrittenDeal
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.settlement import balances, payments
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import PRESETS, Rules
from tallyhand.rules.preference.talon import bonus_unknown
from tallyhand.rules.preference.tricks import CardPlay


@dataclass
class PreferenceDeal:
    """One deal, filled in as far as it is recorded and legal."""

    number: int
    part: Part
    seating: Seating
    hands: list[Cards] | None = None
    """As dealt if the talon is known, else as held after the exchange."""
    talon: list[Card] | None = None
    auction: Auction | None = None
    declarer: Seat | None = None
    contract: Contract | None = None
    discard: Cards = 0
    exchange_open: bool = False
    """The talon is there to be taken, and the record does not show what was put away."""
    play: CardPlay | None = None
    result: Result | None = None
    finished: bool = False
    faulty: bool = False
    written: WrittenDeal | None = None


@dataclass
class PreferenceScore:
    """`balance` is in whists and `payments` in money, or in whists with no stake. Both are exact."""

    title: str
    stake: Points | None
    game: Game
    deals: list[PreferenceDeal]
    picked: bool = False
    """Whether it is one deal picked out of a record."""
    bonus_asked_for: bool = False
    """Whether `talon-bonus` was set by name, rather than by a preset."""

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
            which = f"deal {unknown[0].number}" + f" and {len(unknown) - 1} more" * (len(unknown) > 1)
            notes.append(f"no talon is recorded for {which}, so the dealer has no bonus there")
        if self.bonus_asked_for and rules.talon_bonus and len(self.players) == 3:
            notes.append("'talon-bonus' pays a resting dealer, so at a table of three it writes nothing")
        if rules.convention == "gentleman" and not PRESETS[rules.preset].halves:
            notes.append("'gentleman' is the 1971 rule; today's players mean 'modern-gentleman' by that word")
        return notes

    def under(self, rules: Rules) -> "PreferenceScore":
        """The same results, written by other rules."""
        game = Game(self.players, rules, self.game.start, self.game.course.whole)
        written = [game.write(deal.result) if deal.finished and deal.result else None for deal in self.deals]
        deals = [replace(deal, written=each) for deal, each in zip(self.deals, written, strict=True)]
        return replace(self, game=game, deals=deals)

    def only(self, number: int) -> "PreferenceScore":
        """One deal by itself, with the prices and bombs that it had in its game."""
        return replace(self, deals=[self.deals[number - 1]], picked=True)

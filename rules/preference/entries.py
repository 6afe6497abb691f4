"""What a contract writes on the sheet."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tallyhand.rules.cards import Card, Seat, set_of
from tallyhand.rules.preference.amounts import Points, divided, figure
from tallyhand.rules.preference.contracts import LEVELS, MISERE
from tallyhand.rules.preference.conventions import CONVENTIONS, Defence, Whists
from tallyhand.rules.preference.deck import ACE, KING, OF_SUIT, QUEEN, TRICKS, rank_of, suit_of
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import dealer_whisted, is_whisted
from tallyhand.rules.wording import count

# MERGED What the defence earns and owes at a contract. `conventions` then shares out what it earns.


def for_tricks(tricks: int, unit: int, label: str = "") -> Whists:
    return Whists(tricks * unit, f"{label}{count(tricks, 'trick')} at {unit}")


class WhistEntries:
    """`whisters` are those who write as such: a half-whister too, also one who only scores as one."""

    def __init__(self, result: Result, declarer: Seat, rules: Rules) -> None:
        self.result, self.declarer, self.rules = result, declarer, rules
        self.defenders = result.seating.defenders(declarer)
        self.tricks: Mapping[Seat, int] = result.tricks or {}
        self.whisters = self._whisters()

    def earned(self, unit: int) -> dict[Seat, Whists]:
        """Each whister's trick whists."""
        contract = self.result.contract
        if not is_whisted(contract, self.rules):
            consoled = contract != MISERE and self.rules.ten_consolation
            return dict.fromkeys(self.defenders, Whists(0, "")) if consoled else {}
        if self.result.unplayed:
            return dict.fromkeys(self.whisters, for_tricks(contract.duty // 2, unit, "half-whist, "))
        if len(self.whisters) == 1:
            return {self.whisters[0]: for_tricks(TRICKS - self.tricks[self.declarer], unit)}
        return {seat: for_tricks(self.tricks[seat], unit) for seat in self.defenders}

    def missing_tricks(self) -> dict[Seat, Points]:
        """What each whister lacks of the duty."""
        is_free = dealer_whisted(self.result) and self.rules.dealer_whists == "free"
        if not self.whisters or self.result.unplayed or is_free:
            return {}
        duty = self.result.contract.duty
        short = duty - (TRICKS - self.tricks[self.declarer])
        if short <= 0:
            return {}
        if len(self.whisters) == 1:
            return {self.whisters[0]: short}
        if duty > 1:
            lacking = {seat: max(0, duty // 2 - self.tricks[seat]) for seat in self.defenders}
            return {seat: min(lack, short) if self.rules.shortfall_cap else lack for seat, lack in lacking.items()}
        if self.rules.shortfall_at_eight == "second":
            return {self.defenders[1]: short}
        return dict.fromkeys(self.defenders, divided(short, 2) if self.rules.shortfall_at_eight == "split" else short)

    def _whisters(self) -> tuple[Seat, ...]:
        result = self.result
        if not is_whisted(result.contract, self.rules):
            return ()
        if result.half_whister is not None:
            return (result.half_whister,)
        if result.whisters == () and result.contract.level <= 7 and self.rules.both_pass == "half-whist":
            return self.defenders[1:]
        return result.whisters or ()


# MERGED Writing in a pool that may be full.


class Pools(NamedTuple):
    """The pools as one deal finds them. With no target they just grow."""

    sheet: Sheet
    seating: Seating
    target: int | None
    scale: int
    barred: Collection[Seat | None]

    @classmethod
    def of(cls, sheet: Sheet, result: Result, rules: Rules, whisters: Collection[Seat] = ()) -> "Pools":
        aided = rules.aid != "off" and result.part is not Part.FIRST_HALF
        barred = (*whisters, result.seating.resting) if rules.aid == "passers" else ()
        return cls(sheet, result.seating, rules.target if aided else None, rules.scale, barred)

    def write(self, player: Seat, points: Points, reason: str) -> None:
        """What the pool cannot hold overflows, in ways that each leave every balance as it would have been."""
        held = min(points, self._room(player)) if self.target else points
        self.sheet.write(player, "pool", held, reason)
        if points > held:
            self._overflow(player, points - held, reason)

    def _room(self, player: Seat) -> Points:
        return max(0, (self.target or 0) - self.sheet.pool[player])

    def _overflow(self, player: Seat, points: Points, reason: str) -> None:
        sheet, clockwise = self.sheet, self.seating.others(player)
        aid = f"aid from {self.seating.names[player]}"
        for other in sorted(clockwise, key=lambda seat: -sheet.pool[seat]):
            given = 0 if other in self.barred else min(points, self._room(other))
            sheet.write(other, "pool", given, aid)
            self._repay(player, other, given, reason)
            points -= given
        points -= self._off_hill(player, points, f"{reason}, with a full pool")
        for other in sorted(clockwise, key=lambda seat: -sheet.hill[seat]):
            given = self._off_hill(other, points, aid)
            self._repay(player, other, given, reason)
            points -= given
        sheet.write(player, "pool", points, f"{reason}, past the target")

    def _off_hill(self, player: Seat, points: Points, reason: str) -> Points:
        used = min(points, divided(max(0, self.sheet.hill[player]), self.scale))
        self.sheet.write(player, "hill", -used * self.scale, reason)
        return used

    def _repay(self, giver: Seat, taker: Seat, points: Points, reason: str) -> None:
        rate = WHISTS_PER_POINT * self.scale
        self.sheet.write(giver, "whists", points * rate, f"{reason}: aid of {figure(points)} at {rate}", against=taker)


# MERGED What the talon is worth to the resting dealer.


def talon_tricks(talon: Sequence[Card]) -> int:
    """Two aces 3, ace and king of one suit 2, one ace 1, king and queen of one suit 1."""
    return _tricks_of(*talon)


@cache
def _tricks_of(first: Card, second: Card) -> int:
    low, high = sorted((rank_of(first), rank_of(second)))
    suited = suit_of(first) == suit_of(second)
    if high == ACE:
        return 3 if low == ACE else 2 if low == KING and suited else 1
    return int(suited and (low, high) == (QUEEN, KING))


def leading_cards(talon: Sequence[Card], declarer: Seat | None, rules: Rules) -> Sequence[Card]:
    """The talon leads the first two tricks of an all-pass."""
    return talon if declarer is None and rules.all_pass_talon else ()


def dealers_tricks(talon: Sequence[Card]) -> range:
    """What the talon's cards can win for the resting dealer when they lead an all-pass."""
    sure = hopeless = 0
    for card in talon:
        rivals = OF_SUIT[suit_of(card)] & ~set_of(talon)
        sure += not rivals >> card
        hopeless += not rivals & (1 << card) - 1
    return range(sure, len(talon) - hopeless + 1)


def talon_counts(result: Result, rules: Rules) -> bool:
    """Whether the talon can write anything. At misere it can only cost a resting dealer, by being left."""
    if not rules.talon_bonus or result.no_talon or result.broken_off:
        return False
    if result.seating.resting is None:
        return rules.talon_bonus_for_three and result.contract.level in LEVELS and not result.talon_refused
    return result.contract.level in LEVELS or (result.contract == MISERE and result.talon_refused)


def bonus_unknown(result: Result, rules: Rules) -> bool:
    """Whether a bonus could be due that the deal does not record."""
    return talon_counts(result, rules) and result.talon_tricks is None and not (result.talon_refused or result.invited)


FOUL_TRICKS = 3


def tricks_forfeited(result: Result, rules: Rules) -> int:
    """By a concession or a foul."""
    return rules.concede if result.conceded and isinstance(rules.concede, int) else FOUL_TRICKS


class ContractEntries:
    """`value` is the V of the rules, with bomb and blind play in it, and `unit` is U = V × scale."""

    def __init__(self, sheet: Sheet, result: Result, declarer: Seat, rules: Rules) -> None:
        self.sheet, self.result, self.declarer, self.rules = sheet, result, declarer, rules
        self.bomb = sheet.bombs[declarer][0] if sheet.bombs[declarer] else 0
        self.multiplier: int = 2 ** (self.bomb + result.blind)
        self.value = result.contract.value * self.multiplier
        self.unit = self.value * rules.scale
        self.whist = WhistEntries(result, declarer, rules)
        # An invited dealer shares all that is written for or against the declarer, and writes no whists.
        self.partners = (declarer, result.seating.dealer) if result.invited else (declarer,)
        self.dealer = None if result.invited else result.seating.resting
        self.shared = ", halved with the invited dealer" if result.invited else ""

    def write(self) -> None:
        result = self.result
        if result.broken_off:
            self._write_foul()
            return
        if result.undertricks:
            down = f"{result.contract} down {result.undertricks} at {self.unit}"
            self._charge_declarer(result.undertricks * self.unit, down)
        self._write_shortfall()
        self._write_defence()
        if talon_counts(result, self.rules):
            self._write_talon()
        if result.made:
            self._write_made()

    def write_excess(self) -> None:
        self._charge_declarer(divided(self.unit, 2), "more made contracts than are covered")

    def _write_foul(self) -> None:
        result, tricks = self.result, tricks_forfeited(self.result, self.rules)
        cost = tricks * self.unit
        foul = "conceded" if result.conceded else "played without discarding" if result.no_discard else "revoke"
        reason = f"{foul}: {tricks} tricks at {self.unit}"
        if result.revoke is None or result.revoke == self.declarer:
            self._charge_declarer(cost, reason)
        else:
            self.sheet.write(result.revoke, "hill", cost, reason)

    def _write_made(self) -> None:
        sheet, scale = self.sheet, self.rules.scale
        pools = Pools.of(sheet, self.result, self.rules, self.whist.whisters)
        share = divided(self.value, len(self.partners))
        split = self.rules.made_contract == "split" and not self.result.all_to_pool
        reason = f"{self.result.contract} made{self.shared}"
        for partner in self.partners:
            off_hill = min(divided(share, 2), divided(max(0, sheet.hill[partner]), scale)) if split else 0
            sheet.write(partner, "hill", -off_hill * scale, reason)
            pools.write(partner, share - off_hill, reason)
        if self.bomb:
            del sheet.bombs[self.declarer][0]

    def _write_shortfall(self) -> None:
        rate = divided(self.unit, 2) if self.rules.whist_liability == "half" else self.unit
        for whister, missing in self.whist.missing_tricks().items():
            reason = f"{figure(missing)} short of the whist's duty at {figure(rate)}"
            self.sheet.write(whister, "hill", missing * rate, reason)

    def _write_defence(self) -> None:
        rules, undertricks, earned = self.rules, self.result.undertricks, self.whist.earned(self.unit)
        if not earned:
            return
        rate = rules.consolation * self.multiplier if isinstance(rules.consolation, int) else self.unit
        consolation = Whists(undertricks * rate, f"consolation, {undertricks} down at {rate}")
        passers = tuple(seat for seat in self.whist.defenders if seat not in earned)
        dealer = None if self.dealer in earned else self.dealer
        defence = Defence(earned, passers, dealer, undertricks > 0, consolation, rules.dealer_consolation)
        for seat, whists in CONVENTIONS[rules.convention](defence):
            self._write_against_declarer(seat, *whists)

    def _write_talon(self) -> None:
        bonus = for_tricks(self.result.talon_tricks or 0, self.unit, "talon, ")
        if self.result.talon_refused:
            self.sheet.write(self.result.seating.dealer, "hill", self.unit, "the declarer left the talon")
        elif self.result.seating.resting is None:
            for defender in self.whist.defenders:
                self._write_against_declarer(defender, divided(bonus.amount, 2), f"half of the {bonus.reason}")
        elif self.dealer is not None:
            self._write_against_declarer(self.dealer, *bonus)

    def _charge_declarer(self, amount: Points, reason: str) -> None:
        for partner in self.partners:
            self.sheet.write(partner, "hill", divided(amount, len(self.partners)), reason + self.shared)

    def _write_against_declarer(self, writer: Seat, amount: Points, reason: str) -> None:
        for partner in self.partners:
            self.sheet.write(writer, "whists", divided(amount, len(self.partners)), reason + self.shared, partner)


# MERGED What an all-pass writes on the sheet.

WHISTS_PER_TRICK = 5


def doubled_if_blind(price: int, blind_pass: bool) -> int:
    return 2 * price if blind_pass else price


def write_all_pass(sheet: Sheet, result: Result, rules: Rules, price: int) -> None:
    seating, in_whists = result.seating, rules.all_pass_scoring == "whists"
    known = (result.tricks or {}) if result.revoke is None else {result.revoke: TRICKS}
    resting = () if seating.resting is None or in_whists else (seating.resting,)
    tricks = {seat: known.get(seat, 0) for seat in (*seating.active, *resting)}
    if in_whists:
        _write_whists(sheet, tricks, price)
    else:
        _write_hills(sheet, tricks, price, amnesty=min(tricks.values()) if rules.amnesty else 0)

    pools = Pools.of(sheet, result, rules)
    for seat, taken in tricks.items():
        if taken or (seat == seating.resting and not rules.clean_dealer):
            continue
        if rules.clean_all_pass == "hill" and not in_whists:
            sheet.write(seat, "hill", -min(price, max(0, sheet.hill[seat])), "no trick")
        else:
            pools.write(seat, price, "no trick")


def _write_hills(sheet: Sheet, tricks: Mapping[Seat, int], price: int, amnesty: int) -> None:
    forgiven = f", less {amnesty} by amnesty," if amnesty else ""
    for seat, taken in tricks.items():
        sheet.write(seat, "hill", (taken - amnesty) * price, f"{count(taken, 'trick')}{forgiven} at {price}")


def _write_whists(sheet: Sheet, tricks: Mapping[Seat, int], price: int) -> None:
    fewest, rate = min(tricks.values()), WHISTS_PER_TRICK * price
    winners = [seat for seat, taken in tricks.items() if taken == fewest]
    for winner in winners:
        for loser, taken in tricks.items():
            if taken > fewest:
                whole = f"{count(taken, 'trick')} at {rate}"
                reason = f"half of {whole}" if len(winners) > 1 else whole
                sheet.write(winner, "whists", divided(taken * rate, len(winners)), reason, against=loser)


def bombs_earned(seating: Seating, blind_passers: tuple[Seat, ...], size: int) -> dict[Seat, int]:
    """Blind passers get the full size, and so does the resting dealer if all were blind; the rest get one less."""
    everyone = len(blind_passers) == len(seating.active)
    sizes = {seat: size - (not everyone and seat not in blind_passers) for seat in sorted(seating.table)}
    return {seat: each for seat, each in sizes.items() if each}

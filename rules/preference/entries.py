"""What a deal writes on the sheet: a contract, its whists, an all-pass, a pool that overflows, and the talon's worth.

Bots score thousands of endings, so the reasons that come again and again are made once.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

from tallyhand.rules.cards import Card, Seat, set_of
from tallyhand.rules.preference.amounts import Points, divided, figure
from tallyhand.rules.preference.contracts import LEVELS, MISERE, Contract
from tallyhand.rules.preference.conventions import CONVENTIONS, Defence, Whists, half_of
from tallyhand.rules.preference.deck import ACE, KING, OF_SUIT, QUEEN, TRICKS, rank_of, suit_of
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import dealer_whisted, is_whisted
from tallyhand.rules.wording import msg, plural, short_by

_FOUL_TRICKS = 3
_WHISTS_PER_TRICK = 5
_NO_TRICK = msg("no trick")

_remembered = lru_cache(maxsize=512)


class ContractEntries:
    """`value` is the V of the rules, with bomb and blind play in it, and `unit` is U = V × scale."""

    def __init__(self, sheet: Sheet, result: Result, declarer: Seat, rules: Rules) -> None:
        self.sheet, self.result, self.declarer, self.rules = sheet, result, declarer, rules
        self.bomb = sheet.bombs[declarer][0] if sheet.bombs[declarer] else 0
        self.multiplier: int = 2 ** (self.bomb + result.blind)
        self.value = result.contract.value * self.multiplier
        self.unit = self.value * rules.scale
        self.whist = _WhistEntries(result, declarer, rules)
        # An invited dealer shares all that is written for or against the declarer, and writes no whists.
        self.partners = (declarer, result.seating.dealer) if result.invited else (declarer,)
        self.dealer = None if result.invited else result.seating.resting

    def write(self) -> None:
        result = self.result
        if result.broken_off:
            self._write_foul()
            return
        if undertricks := result.undertricks:
            self._charge_declarer(undertricks * self.unit, _down(result.contract, undertricks, self.unit))
        self._write_shortfall()
        self._write_defence(undertricks)
        if _talon_counts(result, self.rules):
            self._write_talon()
        if not undertricks:
            self._write_made()

    def write_excess(self) -> None:
        self._charge_declarer(divided(self.unit, 2), msg("more made contracts than are covered"))

    def _write_foul(self) -> None:
        result, tricks = self.result, tricks_forfeited(self.result, self.rules)
        cost, worth = _for_tricks(tricks, self.unit)
        if result.conceded:
            reason = msg("conceded: {tricks}", tricks=worth)
        elif result.no_discard:
            reason = msg("played without discarding: {tricks}", tricks=worth)
        else:
            reason = msg("revoke: {tricks}", tricks=worth)
        if result.revoke is None or result.revoke == self.declarer:
            self._charge_declarer(cost, reason)
        else:
            self.sheet.write(result.revoke, "hill", cost, reason)

    def _write_made(self) -> None:
        sheet, scale = self.sheet, self.rules.scale
        pools = _Pools(sheet, self.result, self.rules, self.whist.whisters)
        share = divided(self.value, len(self.partners))
        split = self.rules.made_contract == "split" and not self.result.all_to_pool
        reason = self._shared(_made(self.result.contract))
        for partner in self.partners:
            off_hill = min(divided(share, 2), divided(max(0, sheet.hill[partner]), scale)) if split else 0
            sheet.write(partner, "hill", -off_hill * scale, reason)
            pools.write(partner, share - off_hill, reason)
        if self.bomb:
            del sheet.bombs[self.declarer][0]

    def _write_shortfall(self) -> None:
        rate = divided(self.unit, 2) if self.rules.whist_liability == "half" else self.unit
        for whister, missing in self.whist.missing_tricks().items():
            self.sheet.write(whister, "hill", missing * rate, _short(missing, rate))

    def _write_defence(self, undertricks: int) -> None:
        rules, earned = self.rules, self.whist.earned(self.unit)
        if not earned:
            return
        rate = rules.consolation * self.multiplier if isinstance(rules.consolation, int) else self.unit
        consolation = _consolation(undertricks, rate)
        passers = tuple(seat for seat in self.whist.defenders if seat not in earned)
        dealer = None if self.dealer in earned else self.dealer
        defence = Defence(earned, passers, dealer, undertricks > 0, consolation, rules.dealer_consolation)
        for seat, whists in CONVENTIONS[rules.convention](defence):
            self._write_against_declarer(seat, *whists)

    def _write_talon(self) -> None:
        of_three = self.result.seating.resting is None
        bonus = _for_talon(self.result.talon_tricks or 0, self.unit, of_three)
        if self.result.talon_refused:
            self.sheet.write(self.result.seating.dealer, "hill", self.unit, msg("the declarer left the talon"))
        elif of_three:
            for defender in self.whist.defenders:
                self._write_against_declarer(defender, *bonus)
        elif self.dealer is not None:
            self._write_against_declarer(self.dealer, *bonus)

    def _charge_declarer(self, amount: Points, reason: str) -> None:
        for partner in self.partners:
            self.sheet.write(partner, "hill", divided(amount, len(self.partners)), self._shared(reason))

    def _write_against_declarer(self, writer: Seat, amount: Points, reason: str) -> None:
        for partner in self.partners if amount else ():
            self.sheet.write(writer, "whists", divided(amount, len(self.partners)), self._shared(reason), partner)

    def _shared(self, reason: str) -> str:
        return msg("{reason}, halved with the invited dealer", reason=reason) if self.result.invited else reason


def tricks_forfeited(result: Result, rules: Rules) -> int:
    """By a concession or a foul."""
    return rules.concede if result.conceded and isinstance(rules.concede, int) else _FOUL_TRICKS


class _WhistEntries:
    """What the defence earns and owes. `conventions` then shares out what it earns.

    `whisters` are those who write as such: a half-whister too, also one who only scores as one.
    """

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
            return dict.fromkeys(self.whisters, _for_half_whist(contract.duty_share, unit))
        if len(self.whisters) == 1:
            return {self.whisters[0]: _for_tricks(TRICKS - self.tricks[self.declarer], unit)}
        return {seat: _for_tricks(self.tricks[seat], unit) for seat in self.defenders}

    def missing_tricks(self) -> dict[Seat, Points]:
        """What each whister lacks of the duty."""
        is_free = dealer_whisted(self.result) and self.rules.dealer_whists == "free"
        if not self.whisters or self.result.unplayed or is_free:
            return {}
        contract = self.result.contract
        short = contract.duty - (TRICKS - self.tricks[self.declarer])
        if short <= 0:
            return {}
        if len(self.whisters) == 1:
            return {self.whisters[0]: short}
        if contract.duty_share:
            lacking = {seat: max(0, contract.duty_share - self.tricks[seat]) for seat in self.defenders}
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

    pools = _Pools(sheet, result, rules)
    for seat, taken in tricks.items():
        if taken or (seat == seating.resting and not rules.clean_dealer):
            continue
        if rules.clean_all_pass == "hill" and not in_whists:
            sheet.write(seat, "hill", -min(price, max(0, sheet.hill[seat])), _NO_TRICK)
        else:
            pools.write(seat, price, _NO_TRICK)


def _write_hills(sheet: Sheet, tricks: Mapping[Seat, int], price: int, amnesty: int) -> None:
    for seat, taken in tricks.items():
        reason = _amnestied(taken, amnesty, price) if amnesty else _for_tricks(taken, price).reason
        sheet.write(seat, "hill", (taken - amnesty) * price, reason)


def _write_whists(sheet: Sheet, tricks: Mapping[Seat, int], price: int) -> None:
    fewest, rate = min(tricks.values()), _WHISTS_PER_TRICK * price
    winners = [seat for seat, taken in tricks.items() if taken == fewest]
    for winner in winners:
        for loser, taken in tricks.items():
            if taken > fewest:
                whole = _for_tricks(taken, rate)
                sheet.write(winner, "whists", *half_of(whole) if len(winners) > 1 else whole, against=loser)


def bombs_earned(seating: Seating, blind_passers: tuple[Seat, ...], size: int) -> dict[Seat, int]:
    """Blind passers get the full size, and so does the resting dealer if all were blind; the rest get one less."""
    everyone = len(blind_passers) == len(seating.active)
    sizes = {seat: size - (not everyone and seat not in blind_passers) for seat in sorted(seating.table)}
    return {seat: each for seat, each in sizes.items() if each}


class _Pools:
    """The pools as one deal finds them. With no target they just grow."""

    def __init__(self, sheet: Sheet, result: Result, rules: Rules, whisters: Collection[Seat] = ()) -> None:
        self.sheet, self.seating, self.scale = sheet, result.seating, rules.scale
        # A race is over with the first full pool. Aid would fill a second, and hand its owner half of the prize.
        has_aid = rules.aid != "off" and rules.race_prizes == "none" and result.part is not Part.FIRST_HALF
        self.target = rules.target if has_aid else None
        self.barred = (*whisters, result.seating.resting) if rules.aid == "passers" else ()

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
        aid = msg("aid from {name}", name=self.seating.names[player])
        for other in sorted(clockwise, key=lambda seat: -sheet.pool[seat]):
            given = 0 if other in self.barred else min(points, self._room(other))
            sheet.write(other, "pool", given, aid)
            self._repay(player, other, given, reason)
            points -= given
        if not points:
            return
        points -= self._off_hill(player, points, msg("{reason}, with a full pool", reason=reason))
        for other in sorted(clockwise, key=lambda seat: -sheet.hill[seat]):
            given = self._off_hill(other, points, aid)
            self._repay(player, other, given, reason)
            points -= given
        if points:
            sheet.write(player, "pool", points, msg("{reason}, past the target", reason=reason))

    def _off_hill(self, player: Seat, points: Points, reason: str) -> Points:
        used = min(points, divided(max(0, self.sheet.hill[player]), self.scale))
        self.sheet.write(player, "hill", -used * self.scale, reason)
        return used

    def _repay(self, giver: Seat, taker: Seat, points: Points, reason: str) -> None:
        if points:
            rate = WHISTS_PER_POINT * self.scale
            reason = msg("{reason}: aid of {points} at {rate}", reason=reason, points=figure(points), rate=rate)
            self.sheet.write(giver, "whists", points * rate, reason, against=taker)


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


def _talon_counts(result: Result, rules: Rules) -> bool:
    """Whether the talon can write anything. At misere it can only cost a resting dealer, by being left."""
    if not rules.talon_bonus or result.no_talon or result.broken_off:
        return False
    if result.seating.resting is None:
        return rules.talon_bonus_for_three and result.contract.level in LEVELS and not result.talon_refused
    return result.contract.level in LEVELS or (result.contract == MISERE and result.talon_refused)


def bonus_unknown(result: Result, rules: Rules) -> bool:
    """Whether a bonus could be due that the deal does not record."""
    return _talon_counts(result, rules) and result.talon_tricks is None and not (result.talon_refused or result.invited)


@_remembered
def _made(contract: Contract) -> str:
    return msg("{contract} made", contract=contract)


@_remembered
def _down(contract: Contract, undertricks: int, unit: int) -> str:
    if contract == MISERE:
        return plural("misere down {n} at {unit}", "misere down {n} at {unit}", undertricks, unit=unit)
    return msg(
        "{contract} down {undertricks} at {unit}", contract=contract, undertricks=short_by(undertricks), unit=unit
    )


@_remembered
def _short(missing: Points, rate: Points) -> str:
    return msg(
        "{missing} short of the whist's duty at {rate}",
        missing=short_by(missing) if missing % 1 == 0 else figure(missing),
        rate=figure(rate),
    )


@_remembered
def _amnestied(tricks: int, amnesty: int, price: int) -> str:
    return plural(
        "{n} trick, less {amnesty} by amnesty, at {price}",
        "{n} tricks, less {amnesty} by amnesty, at {price}",
        tricks,
        amnesty=amnesty,
        price=price,
    )


@_remembered
def _for_tricks(tricks: int, unit: int) -> Whists:
    return Whists(tricks * unit, plural("{n} trick at {unit}", "{n} tricks at {unit}", tricks, unit=unit))


@_remembered
def _for_half_whist(tricks: int, unit: int) -> Whists:
    return Whists(tricks * unit, msg("half-whist, {tricks}", tricks=_for_tricks(tricks, unit).reason))


@_remembered
def _for_talon(tricks: int, unit: int, halved: bool) -> Whists:
    amount, worth = _for_tricks(tricks, unit)
    if halved:
        return Whists(divided(amount, 2), msg("half of the talon, {tricks}", tricks=worth))
    return Whists(amount, msg("talon, {tricks}", tricks=worth))


@_remembered
def _consolation(undertricks: int, rate: int) -> Whists:
    return Whists(undertricks * rate, msg("consolation, {down} down at {rate}", down=short_by(undertricks), rate=rate))

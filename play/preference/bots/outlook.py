"""What an ending of this deal would be worth in the whole game: its score, and what it leaves for the next deals."""

from collections.abc import Iterable, Sequence
from operator import add

from tallyhand.play.preference.bots import future, odds
from tallyhand.play.preference.bots.stakes import Stakes, answered
from tallyhand.play.preference.bots.tariff import Tariff
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import forced_whist


class Outlook(Stakes):
    """As `Stakes`, with the worth of the future added. A single deal has none."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.tariff = Tariff(view.game)
        self._ahead: dict[tuple[object, ...], list[float]] = {}

    def after(self, result: Result, tricks: Sequence[int]) -> list[float]:
        declarer = result.declarer
        if declarer is None or _has_fouls(result):
            now = super().after(result, tricks)
        else:
            now = self.tariff.after(result, declarer, tricks)
        made = declarer is not None and not result.broken_off
        made = made and (result.unplayed or not result.contract.undertricks(tricks[declarer or 0]))
        return list(map(add, now, self.ahead(result, made)))

    def ahead(self, result: Result, made: bool) -> list[float]:
        """What the game is worth to each seat beyond its balance, once such a result is written."""
        key = result.declarer, made, made and bool(result.whisters), result.blind_pass
        if key not in self._ahead:
            self._ahead[key] = future.worth_after(self.view.game, result, made)
        return self._ahead[key]

    def playing(self, start: Result, declarer: Seat, contract: Contract, chances: odds.Chances) -> list[float]:
        """The mean of `after_contract` over the declarer's tricks."""
        rules, defenders = self.view.rules, start.seating.defenders(declarer)
        named = start._replace(declarer=declarer, contract=contract)
        if _has_fouls(named):
            return mixed((self.after_contract(start, declarer, contract, taken), chance) for taken, chance in chances)
        forced = forced_whist(named, rules)
        now = self.tariff.after_each(
            named,
            declarer,
            (chances, forced and len(forced.whisters)),
            lambda: [(*answered(named, declarer, contract, taken, rules), chance) for taken, chance in chances],
        )
        if not future.has_future(self.view.game):
            return now
        made = sum(chance for taken, chance in chances if not contract.undertricks(taken))
        named = named._replace(whisters=defenders)
        both = zip(now, self.ahead(named, True), self.ahead(named, False), strict=True)
        return [balance + made * if_made + (1 - made) * if_down for balance, if_made, if_down in both]

    def conceding(self, start: Result, declarer: Seat, contract: Contract) -> list[float]:
        conceded = start._replace(declarer=declarer, contract=contract, conceded=True)
        return self.after(conceded, [0] * len(start.seating.names))

    def declaring(self, start: Result, declarer: Seat, lowest: Contract, count: float, raises: bool) -> list[float]:
        """With ten cards of this count: the best of the lowest contract, a higher one if it `raises`, and conceding."""
        chances = odds.chances(count, lowest)
        endings = [self.playing(start, declarer, lowest, chances)]
        if raises and lowest != MISERE:
            levels = range(max(lowest.level + 1, int(count)), min(TRICKS, int(count) + 1) + 1)
            endings += (self.playing(start, declarer, lowest._replace(level=level), chances) for level in levels)
        if self.view.rules.concede != "off":
            endings.append(self.conceding(start, declarer, lowest))
        return max(endings, key=lambda balances: balances[declarer])

    def exchanging(self, start: Result, declarer: Seat, lowest: Contract, count: float, raises: bool) -> list[float]:
        """As `declaring`, before the talon is seen."""
        counts = [(count, 1.0)] if start.no_talon else odds.after_talon(count, lowest)
        return mixed((self.declaring(start, declarer, lowest, kept, raises), chance) for kept, chance in counts)

    def all_passing(self, start: Result, seat: Seat, tricks: float) -> float:
        """To a player who expects so many tricks, if the other two share the rest."""
        seating, result = start.seating, start._replace(declarer=None, contract=ALL_PASS)
        dealers = int(seating.resting is not None and self.view.rules.all_pass_talon)
        left, right = seating.defenders(seat)
        total = 0.0
        for own, chance in odds.between(min(tricks, TRICKS - dealers)):
            rest = TRICKS - dealers - own
            taken = {seating.dealer: dealers} | {seat: own, left: rest // 2, right: rest - rest // 2}
            total += chance * self.after(result, [taken.get(each, 0) for each in range(len(seating.names))])[seat]
        return total


def _has_fouls(result: Result) -> bool:
    return any((result.misdeals, result.table_talk, result.penalties, result.no_discard, result.revoke is not None))


def mixed(endings: Iterable[tuple[Sequence[float], float]]) -> list[float]:
    """Each seat's mean over endings, given with their chances."""
    return [sum(seat) for seat in zip(*([chance * each for each in ending] for ending, chance in endings), strict=True)]


def on_blank_sheet(rules: Rules, players: int, whole: bool = False) -> Outlook:
    """For what depends on the rules alone. The seats go from eldest on."""
    return Outlook(Deal(Game.new(tuple("1234"[:players]), rules, whole=whole)).view(0))

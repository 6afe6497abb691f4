"""What contracts pay, remembered from deal to deal: scoring one takes ten times as long as finding it here."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules

Endings: TypeAlias = list[tuple[Result, Sequence[int], float]]
"""Each with its tricks by seat, and its chance."""


@lru_cache(maxsize=16)
def _gains_by_role(rules: Rules) -> dict[tuple[object, ...], list[float]]:
    return {}


class Tariff:
    """Bombs and blind play multiply every entry of a contract, and who has which role changes none."""

    def __init__(self, game: Game) -> None:
        self.game, self._known, self._uncovered = game, _gains_by_role(game.rules), game.course.uncovered

    @cached_property
    def before(self) -> list[float]:
        return list(map(float, self.game.balances))

    def bomb_factor(self, declarer: Seat) -> int:
        return 1 << sum(self.game.sheet.bombs[declarer][:1])

    def after(self, result: Result, declarer: Seat, tricks: Sequence[int]) -> list[float]:
        """The balances after a contract that had no foul."""
        roles = _roles(result, declarer)
        ending = (
            result.whisters and tuple(map(roles.index, result.whisters)),
            None if result.half_whister is None else roles.index(result.half_whister),
            *map(tricks.__getitem__, roles),
        )
        return self.after_each(result, declarer, ending, lambda: [(result, tricks, 1.0)])

    def after_each(self, start: Result, declarer: Seat, name: object, endings: Callable[[], Endings]) -> list[float]:
        """The mean balances over endings of a contract. Their `name` stands for them in every later deal."""
        roles, factor = _roles(start, declarer), self.bomb_factor(declarer) << start.blind
        talon = start.talon_tricks, start.talon_refused, start.no_talon
        key = name, start.contract.level, len(roles), talon, start.invited, start.conceded, self._uncovered
        if key not in self._known:
            scored = [
                (self.game.gains(result._replace(tricks=dict(enumerate(tricks)))), chance)
                for result, tricks, chance in endings()
            ]
            self._known[key] = [sum(chance * float(gains[seat]) for gains, chance in scored) / factor for seat in roles]
        balances = self.before[:]
        for seat, gain in zip(roles, self._known[key], strict=True):
            balances[seat] += factor * gain
        return balances


def _roles(result: Result, declarer: Seat) -> tuple[Seat, ...]:
    seating = result.seating
    return (declarer, *seating.defenders(declarer), seating.dealer)[: len(seating.table)]

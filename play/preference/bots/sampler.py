"""A bot's forecasts of one deal, round by round. A deal that is played again under another convention keeps them."""

from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Any, TypeVar, cast

from tallyhand.play.preference.bots.racing import BATCHES
from tallyhand.rules.preference.switches import CLASSIC, Rules
from tallyhand.rules.preference.view import View

Forecast = TypeVar("Forecast")


class Sampler:
    def __init__(self, samples: int, seed: str) -> None:
        self.samples, self.seed = samples, seed
        self._forecasts: dict[str, Any] = {}

    def forecast(
        self, topic: str, view: View, work: "partial[Forecast]", number: int, thoroughness: int = 1
    ) -> Forecast:
        """One round's. The work is shown neither the convention nor the whist calls, so it is done once for all."""
        result = view.result._replace(whisters=None, open=None)
        game = view.game.copy()
        game.course.rules = _whatever_the_convention(view.rules)
        view = view._replace(game=game, legal=(), result=result, whists=())
        key = f"{topic} {number} {work.keywords} {view}"
        if key not in self._forecasts:
            rng = Random(f"{self.seed} {topic} {number} {len(view.calls)} {view.hand} {len(view.plays)}")
            self._forecasts[key] = work(view, rng, thoroughness * BATCHES[number] * self.samples)
        return cast(Forecast, self._forecasts[key])


@cache
def _whatever_the_convention(rules: Rules) -> Rules:
    return replace(rules, convention=CLASSIC.convention)

"""The figures of a simulation, added up as its playings arrive."""

from typing import Any

from tallyhand.play.scopone.simulation import Playing, Simulation
from tallyhand.play.statistics import GroupedMeans
from tallyhand.rules.house_rules import described


class Summary:
    """Pairs of figures are by team. The intervals take all playings of the same cards as one observation."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self._points, self._sweeps = [0, 0], [0, 0]
        self._first_side_wins = self._draws = 0
        self._means = GroupedMeans()

    def add(self, playing: Playing) -> None:
        means, first_bots_side = self._means, playing.seating.index(0)
        means.begin(playing.group)
        for first, points, sweeps in playing.outcomes:
            dealers_margin = points[1 - first % 2] - points[first % 2]
            self._first_side_wins += dealers_margin < 0
            means.add("dealer's margin", dealers_margin)
            means.add("margin", points[first_bots_side] - points[1 - first_bots_side])
            for side, bot in enumerate(playing.seating):
                self._points[bot] += points[side]
                self._sweeps[bot] += sweeps[side]
                means.add(("wins", bot), points[side] > points[1 - side])
        if self.simulation.games:
            self._draws += playing.winner is None
            for side, bot in enumerate(playing.seating):
                means.add(("games", bot), side == playing.winner)

    def as_json(self) -> dict[str, Any]:
        """What `simulate scopone` prints."""
        return {"game": "scopone", **self.figures(), "rules": described(self.simulation.rules)}

    def figures(self) -> dict[str, Any]:
        """For the playings so far. An interval is None until there are two groups."""
        margin, dealers_margin = self._means["margin"], self._means["dealer's margin"]
        sides = [self._side(bot) for bot in (0, 1)]
        decided = sides[0]["wins"] + sides[1]["wins"]
        return {
            **({"games": self._means["games", 0].count} if self.simulation.games else {}),
            **({"draws": self._draws} if self.simulation.games and self.simulation.rules.length != "none" else {}),
            "deals": margin.count,
            "seed": self.simulation.seed,
            "ties": margin.count - decided,
            "margin": margin.mean,
            "margin_ci95": margin.ci95,
            "sides": sides,
            "first_side_wins": self._first_side_wins,
            "dealer_side_wins": decided - self._first_side_wins,
            "dealer_margin": dealers_margin.mean,
            "dealer_margin_ci95": dealers_margin.ci95,
        }

    def _side(self, bot: int) -> dict[str, Any]:
        wins, games = self._means["wins", bot], self._means["games", bot]
        side = {
            "bot": self.simulation.teams[bot],
            "wins": wins.total,
            "win_share": wins.mean,
            "win_share_ci95": wins.ci95,
            "points_per_deal": self._points[bot] / max(wins.count, 1),
            "sweeps_per_deal": self._sweeps[bot] / max(wins.count, 1),
        }
        if self.simulation.games:
            side |= {"games_won": games.total, "game_share": games.mean, "game_share_ci95": games.ci95}
        return side

"""The figures of a Preference simulation, in constant memory. Playings of the same cards count as one observation."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from tallyhand.play.preference.simulation import DealFacts, Playing, Simulation
from tallyhand.play.statistics import GroupedMeans, Mean
from tallyhand.rules.cards import Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, MISERE
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.whisting import Whist, dealer_whisted

ROLES = ("declarer", "whister", "passer", "dealer")
_KINDS = (str(ALL_PASS), *map(str, LEVELS), str(MISERE))
_EVENTS: dict[str, Callable[[DealFacts], int]] = {
    "blind_passes": lambda deal: sum(call.bid is None for _, call in deal.blind_calls),
    "blind_bids": lambda deal: sum(call.bid is not None for _, call in deal.blind_calls),
    "bombs_earned": lambda deal: len(deal.bombs_earned),
    "bombs_spent": lambda deal: bool(deal.bomb and deal.result.made),
    "concessions": lambda deal: deal.result.conceded,
    "invitations": lambda deal: deal.result.invited,
    "all_to_pool": lambda deal: deal.result.all_to_pool,
}
"""The rarer things of a whole game, each counted in one deal. An invitation counts only if it was accepted."""


def roles_of(result: Result) -> Iterator[tuple[str, Seat]]:
    """Every deal has a dealer, who at a table of three may have another role too. A half-whister is a whister."""
    yield "dealer", result.seating.dealer
    if result.declarer is None:
        return
    yield "declarer", result.declarer
    if dealer_whisted(result):
        yield "whister", result.seating.dealer
    if result.whisters is not None or result.half_whister is not None:
        for seat in result.seating.defenders(result.declarer):
            yield "whister" if seat in (*(result.whisters or ()), result.half_whister) else "passer", seat


def observed(playing: Playing) -> Iterator[tuple[Hashable, float]]:
    """What both a simulation and a study take the means of, each under its name."""
    for deal in playing.outcomes:
        result = deal.result
        for role, seat in roles_of(result):
            yield ("role", role), float(deal.gains[seat])
        for last_word in deal.whists:  # of those who had a choice; a half-whist is not a whist
            yield "whisting", last_word is Whist.WHIST
        if result.declarer is not None and result.part is Part.SECOND_HALF:  # nobody bids in the first half
            yield "made as bid", result.made
    balances = playing.balances
    for bot, balance in zip(playing.bots, balances, strict=True):
        yield ("balance", bot), float(balance)
        yield ("wins", bot), balance > 0 and balance == max(balances)  # alone or not


class Summary:
    """Add the playings in their order. A bot is its place in `Simulation.bots`, wherever it sat."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.playings = self.deals = self.finished_games = 0
        self.means = GroupedMeans()

    def add(self, playing: Playing) -> None:
        means, deals = self.means, playing.outcomes
        self.playings += 1
        self.deals += len(deals)
        self.finished_games += playing.finished
        means.begin(playing.group)
        for name, value in observed(playing):
            means.add(name, value)
        for event, count in _EVENTS.items():
            means.add(("event", event), sum(map(count, deals)))
        means.add("bombed", any(deal.bomb for deal in deals))
        for result, gains, *_ in deals:
            kind = str(first_half_item(result.contract))
            for each in _KINDS:
                means.add(("share", each), each == kind)
            if result.declarer is not None:
                means.add(("made", kind), result.made)
                means.add("made", result.made)
            for bot, gain in zip(playing.bots, gains, strict=True):
                means.add(("seat", bot), float(gain))

    @property
    def share(self) -> dict[str, Mean]:
        """Of all deals, by the kind of contract."""
        return {kind: self.means["share", kind] for kind in _KINDS}

    @property
    def made(self) -> dict[str, Mean]:
        """How often a contract was made, for the kinds that were played."""
        return {kind: mean for kind in _KINDS if (mean := self.means["made", kind]).count}

    @property
    def all_made(self) -> Mean:
        return self.means["made"]

    @property
    def seats(self) -> list[Mean]:
        """Whists a deal of each bot."""
        return [self.means["seat", bot] for bot in range(self.players)]

    @property
    def roles(self) -> dict[str, Mean]:
        """Whists a deal in which a player had the role."""
        return {role: self.means["role", role] for role in ROLES}

    @property
    def whisting(self) -> Mean:
        return self.means["whisting"]

    @property
    def events(self) -> dict[str, Mean]:
        """How many of each there are in a playing."""
        return {event: self.means["event", event] for event in _EVENTS}

    @property
    def bombed(self) -> Mean:
        """The share of playings in which a contract was played on a bomb."""
        return self.means["bombed"]

    @property
    def made_as_bid(self) -> Mean:
        return self.means["made as bid"]

    def figures(self, setup: Simulation) -> dict[str, Any]:
        """The JSON of `simulate preference`."""
        seats: list[dict[str, Any]] = [
            {"bot": bot, "whists_per_deal": mean.mean, "ci95": mean.ci95}
            for bot, mean in zip(setup.bots, self.seats, strict=True)
        ]
        for bot, seat in enumerate(seats) if setup.games else ():
            balance, wins = self.means["balance", bot], self.means["wins", bot]
            seat |= {"whists_per_game": balance.mean, "whists_per_game_ci95": balance.ci95, "games_won": wins.total}
        of_games = {
            "per_game": {event: {"mean": each.mean, "ci95": each.ci95} for event, each in self.events.items()},
            "games_with_bombs": _share(self.bombed),
            "made_after_auction": _share(self.made_as_bid),
        }
        return {
            "game": "preference",
            **({"games": self.playings, "finished_games": self.finished_games} if setup.games else {}),
            "deals": self.deals,
            "seed": setup.seed,
            "share": {kind: each.mean for kind, each in self.share.items()},
            "made": {kind: each.mean for kind, each in self.made.items()},
            "seats": seats,
            "roles": self.role_figures(),
            "whisting": _share(self.whisting),
            **(of_games if setup.games else {}),
            "rules": described(setup.rules),
        }

    def role_figures(self) -> dict[str, Any]:
        return {
            role: {"whists_per_deal": each.mean, "ci95": each.ci95, "count": each.count}
            for role, each in self.roles.items()
        }


def _share(mean: Mean) -> dict[str, float | None]:
    return {"share": mean.mean, "ci95": mean.ci95}

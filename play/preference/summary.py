"""The figures of a simulation, in constant memory. Playings of the same cards count as one observation."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tallyhand.play.preference.simulation import Playing, Simulation
from tallyhand.play.preference.table import Outcome
from tallyhand.play.statistics import GroupedMeans, Mean
from tallyhand.rules.cards import Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, MISERE
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import Whist, dealer_whisted

# MERGED How often the rarer things of a whole game happen.

EVENTS: dict[str, Callable[[Outcome], int]] = {
    "blind_passes": lambda deal: sum(call.bid is None for _, call in deal.blind_calls),
    "blind_bids": lambda deal: sum(call.bid is not None for _, call in deal.blind_calls),
    "bombs_earned": lambda deal: len(deal.bombs_earned),
    "bombs_spent": lambda deal: bool(deal.bomb and deal.result.made),
    "concessions": lambda deal: deal.result.conceded,
    "invitations": lambda deal: deal.result.invited,
    "all_to_pool": lambda deal: deal.result.all_to_pool,
}
"""Each counts its events in one deal. An invitation counts only if it was accepted."""


def possible_events(rules: Rules, players: int) -> list[str]:
    allowed = {
        "concessions": rules.concede != "off",
        "invitations": rules.invite and players == 4,
        "all_to_pool": rules.made_contract == "split",
    }
    return [event for event in EVENTS if allowed.get(event, rules.blind)]


KINDS = (str(ALL_PASS), *map(str, LEVELS), str(MISERE))
ROLES = ("declarer", "whister", "passer", "dealer")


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


def role_figures(roles: Mapping[str, Mean]) -> dict[str, Any]:
    return {
        role: {"whists_per_deal": each.mean, "ci95": each.ci95, "count": each.count} for role, each in roles.items()
    }


class Summary:
    """Add the playings in their order."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.playings = self.deals = self.finished_games = 0
        self._means = GroupedMeans()

    def add(self, playing: Playing) -> None:
        self.playings += 1
        self.finished_games += playing.finished
        self._means.begin(playing.group)
        for deal in playing.outcomes:
            self._add_deal(deal, playing.bots)
        totals = [sum(deal.gains[seat] for deal in playing.outcomes) for seat in range(self.players)]
        for bot, total in zip(playing.bots, totals, strict=True):
            self._means.add(("playing", bot), float(total))
            self._means.add(("wins", bot), total > 0 and total == max(totals))
        for event, count in EVENTS.items():
            self._means.add(("event", event), sum(map(count, playing.outcomes)))
        self._means.add("bombed", any(deal.bomb for deal in playing.outcomes))

    def _add_deal(self, deal: Outcome, bots: tuple[int, ...]) -> None:
        means, result, gains = self._means, deal.result, list(map(float, deal.gains))
        self.deals += 1
        kind = str(first_half_item(result.contract))
        for each in KINDS:
            means.add(("share", each), each == kind)
        if result.declarer is not None:
            means.add(("made", kind), result.made)
            means.add("made", result.made)
            if result.part is Part.SECOND_HALF:
                means.add("made as bid", result.made)
        for bot, gain in zip(bots, gains, strict=True):
            means.add(("seat", bot), gain)
        for role, seat in roles_of(result):
            means.add(("role", role), gains[seat])
        for last_word in deal.whists:
            means.add("whisting", last_word is Whist.WHIST)

    def figures(self, setup: Simulation) -> dict[str, Any]:
        """The JSON of `simulate preference`."""
        seats: list[dict[str, Any]] = [
            {"bot": bot, "whists_per_deal": mean.mean, "ci95": mean.ci95}
            for bot, mean in zip(setup.bots, self.seats, strict=True)
        ]
        for seat, per_game, wins in zip(seats, self.per_playing, self.wins, strict=True) if setup.games else ():
            seat |= {"whists_per_game": per_game.mean, "whists_per_game_ci95": per_game.ci95, "games_won": wins.total}
        return {
            "game": "preference",
            **({"games": self.playings, "finished_games": self.finished_games} if setup.games else {}),
            "deals": self.deals,
            "seed": setup.seed,
            "share": {kind: each.mean for kind, each in self.share.items()},
            "made": {kind: each.mean for kind, each in self.made.items()},
            "seats": seats,
            "roles": role_figures(self.roles),
            "whisting": {"share": self.whisting.mean, "ci95": self.whisting.ci95},
            **(self._game_figures() if setup.games else {}),
            "rules": described(setup.rules),
        }

    def _game_figures(self) -> dict[str, Any]:
        shares = {"games_with_bombs": self.bombed, "made_after_auction": self.made_as_bid}
        return {
            "per_game": {event: {"mean": each.mean, "ci95": each.ci95} for event, each in self.events.items()},
            **{name: {"share": each.mean, "ci95": each.ci95} for name, each in shares.items()},
        }

    @property
    def events(self) -> dict[str, Mean]:
        """How many of each there are in a playing."""
        return {event: self._means["event", event] for event in EVENTS}

    @property
    def bombed(self) -> Mean:
        """The share of playings in which a contract was played on a bomb."""
        return self._means["bombed"]

    @property
    def made_as_bid(self) -> Mean:
        """How often a contract was made, without those that the first half forces on a player."""
        return self._means["made as bid"]

    @property
    def share(self) -> dict[str, Mean]:
        """Of all deals, by the kind of contract."""
        return {kind: self._means["share", kind] for kind in KINDS}

    @property
    def made(self) -> dict[str, Mean]:
        """How often a contract was made, for the kinds that were played."""
        return {kind: mean for kind in KINDS if (mean := self._means["made", kind]).count}

    @property
    def all_made(self) -> Mean:
        return self._means["made"]

    @property
    def seats(self) -> list[Mean]:
        """Whists per deal of each bot, in the order of `Simulation.bots`, wherever it sat."""
        return [self._means["seat", bot] for bot in range(self.players)]

    @property
    def per_playing(self) -> list[Mean]:
        """Each bot's final balance: whists per game, when games are played."""
        return [self._means["playing", bot] for bot in range(self.players)]

    @property
    def wins(self) -> list[Mean]:
        """How often each bot ended with the highest balance, alone or not."""
        return [self._means["wins", bot] for bot in range(self.players)]

    @property
    def roles(self) -> dict[str, Mean]:
        """Whists per deal in which a player had the role."""
        return {role: self._means["role", role] for role in ROLES}

    @property
    def whisting(self) -> Mean:
        """How often a defender who had the choice whisted. A half-whist is not a whist."""
        return self._means["whisting"]

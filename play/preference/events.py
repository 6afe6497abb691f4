"""How often the rarer things of a whole game happen."""

from collections.abc import Callable

from tallyhand.play.preference.table import Outcome
from tallyhand.rules.preference.switches import Rules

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

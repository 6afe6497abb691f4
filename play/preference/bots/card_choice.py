"""The cards that the expert finds best. There may be several, and then the maxims choose."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from statistics import fmean

from tallyhand.play.preference.bots import closed_all_pass, forecasts
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.racing import race
from tallyhand.play.preference.bots.sampler import Sampler
from tallyhand.play.preference.bots.stakes import Stakes, by_seat
from tallyhand.play.preference.equal_cards import lowest_equals
from tallyhand.rules.cards import Card, Seat
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.view import View


def best_cards(view: View, legal: Sequence[Card], sampler: Sampler) -> list[Card]:
    cards, declarer = sorted(set(lowest_equals(view, legal).values())), view.result.declarer
    if len(cards) == 1:
        return cards
    if declarer is None:
        return _for_ducking(view, cards, sampler)
    cards = _for_side(view, cards, sampler, declarer)
    is_one_of_two_whisters = view.turn != declarer and len(view.result.whisters or ()) == 2
    return _for_own_tricks(view, cards, sampler) if is_one_of_two_whisters and len(cards) > 1 else cards


def all_pass_worth(stakes: Stakes) -> Callable[[int], float]:
    """Of an end of `closed_all_pass`, to the player who looks."""
    view = stakes.view
    return cache(lambda end: stakes.after(view.result, closed_all_pass.tricks_by_seat(view, end))[view.seat])


def _for_ducking(view: View, cards: Sequence[Card], sampler: Sampler) -> list[Card]:
    worth = all_pass_worth(Outlook(view))

    def batch(number: int, left: Sequence[Card]) -> dict[Card, list[float]]:
        ends = sampler.forecast("card", view, partial(closed_all_pass.ends_after, cards=left), number)
        return {card: list(map(worth, each)) for card, each in ends.items()}

    return race(cards, batch, rounds=3)


def _for_side(view: View, cards: Sequence[Card], sampler: Sampler, declarer: Seat) -> list[Card]:
    """The defenders play as one, for those of them who whist."""
    stakes, result = Outlook(view), view.result
    side = (declarer,) if view.turn == declarer else result.whisters or result.seating.defenders(declarer)

    @cache
    def worth(taken: int) -> float:
        balances = stakes.after(result, by_seat(result, declarer, taken, (TRICKS - taken) // 2))
        return fmean(balances[seat] for seat in side)

    def batch(number: int, left: Sequence[Card]) -> dict[Card, list[float]]:
        tricks = sampler.forecast("card", view, partial(forecasts.tricks_after, cards=left, taker=declarer), number)
        return {card: list(map(worth, each)) for card, each in tricks.items()}

    return race(cards, batch, rounds=4)


def _for_own_tricks(view: View, cards: Sequence[Card], sampler: Sampler) -> list[Card]:
    """Each of two whisters writes their own tricks, so these keep the most that the partner cannot take away."""
    own = sampler.forecast("own", view, partial(forecasts.tricks_after, cards=cards, taker=view.turn), 0)
    most = max(map(sum, own.values()))
    return [card for card in cards if sum(own[card]) == most]

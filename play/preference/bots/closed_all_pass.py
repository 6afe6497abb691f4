"""The expert in an all-pass: layouts that explain the cards so far, played out by three who see only their own."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, cycle
from pathlib import Path
from random import Random

from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.preference.bots import ducking, habits
from tallyhand.play.preference.bots.layouts import Layout, Layouts
from tallyhand.rules.cards import Card, set_of
from tallyhand.rules.preference.auction import PASS
from tallyhand.rules.preference.view import View

PLAYOUTS_PER_SAMPLE = 8
"""A playout costs far less than a search, so an all-pass gets this many layouts for each sample of effort."""
DRAWN_PER_PLAYOUT, SWAPS = 6, 8

WEIGHTS = integers(json.loads(Path(__file__).with_name("ducking.json").read_bytes()))
_work = zeros(ducking.WORK_SIZE)


def listed(cards: Iterable[Card]) -> int:
    return sum(ducking.LISTED + card << ducking.CARD_BITS * place for place, card in enumerate(cards))


class Playouts:
    """For layouts that come one at a time."""

    def __init__(self, view: View) -> None:
        self._view, self._story, self._orders = view, _story(view), cycle((1, 2))

    def tricks(self, layout: Layout, card: Card = -1) -> list[int]:
        """Everyone's at the end, by seat, after this card or else the policy's own."""
        # The kernel turns an unseen talon one way in the first layout of a batch, and the other way in the second.
        batch = layout * (1 if self._view.talon or card >= 0 else next(self._orders))
        return tricks_by_seat(self._view, _played_out(self._story, integers(batch), card)[-1])


def ends_after(view: View, rng: Random, samples: int, cards: Sequence[Card]) -> dict[Card, Sequence[int]]:
    """For each card, the tricks to come in each layout, as `tricks_by_seat` reads them."""
    count, story = PLAYOUTS_PER_SAMPLE * samples, _story(view)
    drawn = Layouts(view, rng).walk(DRAWN_PER_PLAYOUT * count, SWAPS)
    kept = resampled(explained(view, drawn), count, rng)
    layouts = integers(item for each in kept for item in drawn[4 * each : 4 * each + 4])
    return {card: _played_out(story, layouts, card) for card in cards}


def explained(view: View, layouts: Integers) -> Integers:
    """In proportion to how likely each layout makes the cards that the others chose."""
    likelihoods = zeros(len(layouts) // 4)
    ducking.explain(_work, WEIGHTS, _story(view), layouts, likelihoods)
    return likelihoods


def ends_if_all_pass(view: View, rng: Random, samples: int) -> Sequence[int]:
    """During the auction: the others then hold hands too weak to bid."""
    spoken = dict(view.calls)
    passes = tuple((seat, PASS) for seat in view.result.seating.active if seat not in spoken)
    layouts = Layouts(view._replace(calls=view.calls + passes), rng).walk(samples, 4 * SWAPS)
    return _played_out(_story(view), layouts, -1)


def tricks_by_seat(view: View, end: int) -> list[int]:
    tricks, seating = list(view.taken), view.result.seating
    for place, seat in enumerate((*seating.active, seating.dealer)):
        tricks[seat] += end >> ducking.TRICK_BITS * place & 15
    return tricks


def _played_out(story: Integers, layouts: Integers, card: int) -> Integers:
    ends = zeros(len(layouts) // 4)
    ducking.play_out(_work, WEIGHTS, story, layouts, card, ends)
    return ends


def resampled(weights: Sequence[int], count: int, rng: Random) -> list[int]:
    """So many of their places, at even steps along the weights."""
    sums, start = list(accumulate(weights)), rng.randrange(count)
    return [bisect_right(sums, sums[-1] * (step * count + start) // count**2) for step in range(count)]


def _story(view: View) -> Integers:
    seating, plays = view.result.seating, view.plays
    leader = plays[0][0] if plays else view.turn if view.phase == "play" else seating.eldest
    played = (set_of(card for player, card in plays if player == seat) for seat in seating.active)
    seats = seating.active.index(view.seat), seating.active.index(leader), seating.resting is not None
    talon = view.rules.all_pass_talon, set_of(view.leads), listed(view.leads), len(view.leads)
    return integers([*played, *seats, *talon, habits.DOUBT, *(card for _, card in plays)])

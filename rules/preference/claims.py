"""A written result beside the cards: can it still come of them?"""

from collections.abc import Iterator, Mapping
from copy import copy
from itertools import combinations

from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.deck import HAND_SIZE, OF_SUIT, TRICKS
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.wording import count

SEARCH_LIMIT = 2000
"""Cards tried in looking for a way to the result: enough for any three tricks. Beyond it a claim is believed."""


def claimed(written: Mapping[Seat, int], play: CardPlay) -> Mapping[Seat, int]:
    """The tricks that the plays and a written result give together. The result must be possible, if not likely."""
    left, counted = TRICKS - len(play.winners), dict(enumerate(play.taken))
    if not left and written.items() <= counted.items():
        return counted
    more = sum(max(0, tricks - play.taken[seat]) for seat, tricks in written.items())
    for seat, tricks in written.items():
        taken = play.taken[seat]
        if not taken <= tricks <= taken + _open_to(seat, play) or (tricks > taken and more > left):
            rest = f", with {count(left, 'trick')} left to play" if left else ""
            message = f"{play.seating.names[seat]} is given {count(tricks, 'trick')}, but the plays give {taken}{rest}"
            raise RuleError("contradiction", message, "tricks", seat=seat)
    if written and not any(map(_Search(written, SEARCH_LIMIT).may_reach, _after_any_discard(play))):
        raise RuleError("contradiction", "no way of playing the cards that are left gives these tricks", "tricks")
    return {**counted, **written} if more == left else written


def _after_any_discard(play: CardPlay) -> Iterator[CardPlay]:
    holder = max(range(len(play.hands)), key=lambda seat: play.start_hands[seat].bit_count())
    for discard in combinations(cards_in(play.hands[holder]), play.start_hands[holder].bit_count() - HAND_SIZE):
        after = copy(play)
        after.hands = [hand & ~set_of(discard) for hand in play.hands]
        yield after


def _open_to(seat: Seat, play: CardPlay) -> int:
    """The tricks still to be played in which this player has a card."""
    return max(0, (len(play.leads) if seat == play.seating.resting else TRICKS) - len(play.winners))


def _top_trumps(seat: Seat, play: CardPlay) -> int:
    """Trumps above all those of the others, which win whenever they are played."""
    if play.trump is None:
        return 0
    trumps, own = OF_SUIT[play.trump], play.hands[seat]
    others: Cards = (sum(play.hands) - own + sum(1 << card for _, card in play.trick)) & trumps
    return ((own & trumps) >> others.bit_length()).bit_count()


class _Search:
    def __init__(self, written: Mapping[Seat, int], limit: int) -> None:
        self.written, self.limit = written, limit

    def may_reach(self, play: CardPlay) -> bool:
        if not self._within_bounds(play):
            return False
        if play.finished or self.limit <= 0:
            return True
        for card in cards_in(play.legal()):
            self.limit -= 1
            if self.may_reach(play.after(card)):
                return True
        return False

    def _within_bounds(self, play: CardPlay) -> bool:
        due = 0
        for seat, taken in enumerate(play.taken):
            sure = _top_trumps(seat, play)
            needed = self.written[seat] - taken if seat in self.written else sure
            if not sure <= needed <= _open_to(seat, play):
                return False
            due += needed
        return due <= TRICKS - len(play.winners)

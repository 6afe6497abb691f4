"""A written result beside the cards: can it still come of them?"""

from collections.abc import Mapping, Sequence
from functools import cache

from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.deck import OF_SUIT, TRICKS, rank_of, suit_of
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.wording import msg, plural

SEARCH_LIMIT = 2000
"""Cards tried in looking for a way to the result: enough for any three tricks. Beyond it a claim is believed."""
_GLANCE = 60
"""The same, where a search seldom ends: before the first card, unless the claim is of all the tricks or of none."""


def claimed(written: Mapping[Seat, int], play: CardPlay, declarer: Seat | None = None) -> Mapping[Seat, int]:
    """The tricks that the plays and a written result give together. The result must be possible, if not likely."""
    left, counted = TRICKS - len(play.winners), dict(enumerate(play.taken))
    if not left and written.items() <= counted.items():
        return counted
    more = sum(max(0, tricks - play.taken[seat]) for seat, tricks in written.items())
    for seat, tricks in written.items():
        taken = play.taken[seat]
        if not taken <= tricks <= taken + _open_to(seat, play) or (tricks > taken and more > left):
            given, name = plural("{n} trick", "{n} tricks", tricks), play.seating.names[seat]
            message = msg("{name} is given {tricks}, but the plays give {taken}", name=name, tricks=given, taken=taken)
            if left:
                message = plural(
                    "{fault}, with {n} trick left to play", "{fault}, with {n} tricks left to play", left, fault=message
                )
            raise RuleError("contradiction", message, "tricks", seat=seat)
    all_or_none = any(
        written.get(seat) in (0, TRICKS) for seat in (play.seating.active if declarer is None else [declarer])
    )
    if (
        written
        and not _Search(written, play.copy(), SEARCH_LIMIT if play.plays or all_or_none else _GLANCE).may_reach()
    ):
        raise RuleError("contradiction", msg("no way of playing the cards that are left gives these tricks"), "tricks")
    return {**counted, **written} if more == left else written


def _open_to(seat: Seat, play: CardPlay) -> int:
    """The tricks still to be played in which this player has a card."""
    return max(0, (len(play.leads) if seat == play.seating.resting else TRICKS) - len(play.winners))


def _may_beat(own: Cards, led: Cards, trump: int | None) -> bool:
    if trump is not None and own & OF_SUIT[trump] and led & ~OF_SUIT[trump]:
        return True
    return any(own & suit > (led & suit & -(led & suit)) > 0 for suit in OF_SUIT)


@cache
def _unbeaten(own: int, others: int) -> int:
    """Of one suit as eight bits: the cards that are left when each of the others' beats one, if it can."""
    higher = unbeaten = 0
    for rank in reversed(range(8)):
        higher += others >> rank & 1
        if own >> rank & 1:
            unbeaten += not higher
            higher = max(0, higher - 1)
    return unbeaten


class _Search:
    """Depth first, with all three players helping the claim along."""

    def __init__(self, written: Mapping[Seat, int], play: CardPlay, limit: int) -> None:
        self.written, self.play, self.limit = written, play, limit
        self.dead_ends: set[tuple[int, ...]] = set()

    def may_reach(self) -> bool:
        play = self.play
        if not self._within_bounds():
            return False
        if play.finished or self.limit <= 0:
            return True
        position = (play.turn, *play.taken, *map(play.may_hold, play.seating.active))
        if position in self.dead_ends:
            return False
        self.dead_ends.add(position)
        return self._may_finish_trick()

    def _may_finish_trick(self) -> bool:
        play = self.play
        for card in self._cards_to_try():
            self.limit -= 1
            play.play(card)
            reached = self._may_finish_trick() if len(play.plays) % 3 else self.may_reach()
            play.undo()
            if reached:
                return True
        return False

    def _cards_to_try(self) -> list[Card]:
        """One of each run of equal cards. Whoever lacks most tricks tries high ones first, and the others low ones."""
        play, legal = self.play, self.play.legal()
        others = set_of([*(card for _, card in play.trick), *play.leads])
        for seat in play.seating.active:
            others |= 0 if seat == play.turn else play.may_hold(seat)
        cards = []
        for card in cards_in(legal):
            above = (legal | others) & OF_SUIT[suit_of(card)] & -(2 << card)
            if others >> card & 1 or not above & -above & ~others:
                cards.append(card)
        lacking = {seat: tricks - play.taken[seat] for seat, tricks in self.written.items()}
        unclaimed = TRICKS - len(play.winners) - sum(lacking.values())
        return sorted(
            cards, key=rank_of, reverse=lacking.get(play.turn, unclaimed) >= max(unclaimed, *lacking.values())
        )

    def _within_bounds(self) -> bool:
        play, due, most, in_reach = self.play, 0, 0, self._in_reach()
        for seat, taken in enumerate(play.taken):
            sure = self._sure_trumps(seat)
            needed = self.written[seat] - taken if seat in self.written else sure
            possible = _open_to(seat, play) if seat in in_reach else 0
            if not sure <= needed <= possible:
                return False
            due, most = due + needed, most + (needed if seat in self.written else possible)
        return due <= TRICKS - len(play.winners) <= most

    def _in_reach(self) -> Sequence[Seat]:
        """Who may yet take a trick: the leader, and whoever can beat a card of someone who may lead."""
        play = self.play
        if play.trick or len(play.winners) <= len(play.leads) > 0:
            return range(len(play.taken))
        reached = [play.turn]
        for leader in reached:
            reached += [
                seat
                for seat in play.seating.active
                if seat not in reached and _may_beat(play.may_hold(seat), play.may_hold(leader), play.trump)
            ]
        return reached

    def _sure_trumps(self, seat: Seat) -> int:
        """Trumps that win whenever they are played. A hand that is not certain may lack some of those that it lists."""
        play = self.play
        if play.trump is None:
            return 0
        own, others, held = play.may_hold(seat), 0, TRICKS - len(play.winners)
        for other in play.seating.active:
            others |= 0 if other == seat else play.may_hold(other)
        for player, card in play.trick:
            others |= 1 << card
            held -= player == seat
        shift = 8 * play.trump
        unbeaten = _unbeaten(own >> shift & 0xFF, others >> shift & 0xFF)
        return max(0, unbeaten - max(0, own.bit_count() - held))

"""The play: ten tricks, card by card."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.engine import RuleError, shallow_copy
from tallyhand.rules.preference.deck import HAND_SIZE, NAMES, OF_SUIT, TRICKS, named, suit_name, suit_of
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.wording import msg


class Ending(NamedTuple):
    """Where a position starts that leaves out its first tricks."""

    leader: Seat
    taken: Mapping[Seat, int]
    """As far as they are known."""


class CardPlay:
    """`hands` has an item for each seat, 0 for a resting dealer. `leads` are the talon cards that lead an all-pass."""

    turn: Seat
    _first: Seat
    _winning: Seat
    _led: Cards
    _beating: Cards  # the cards that would take the trick as it stands

    def __init__(
        self,
        seating: Seating,
        hands: Sequence[Cards],
        trump: int | None,
        leads: Sequence[Card] = (),
        ending: Ending | None = None,
    ) -> None:
        self.seating, self.trump, self.leads, self.ending = seating, trump, leads, ending
        self.length = TRICKS if ending is None else hands[ending.leader].bit_count()
        """In tricks."""
        self.start_hands = tuple(hands)
        self.hands = list(hands)
        self.taken = [0] * len(hands) if ending is None else [ending.taken.get(seat, 0) for seat in range(len(hands))]
        self.plays: list[tuple[Seat, Card]] = []
        self.winners: list[Seat] = []
        self._trumps = 0 if trump is None else OF_SUIT[trump]
        self._beaten_by = _beaten_by(self._trumps)
        eldest, second, third = seating.active
        self._left_of = {eldest: second, second: third, third: eldest}
        self._begin_trick(eldest if ending is None else ending.leader)

    def restarted(self) -> "CardPlay":
        """The same hands, before the first card."""
        return type(self)(self.seating, self.start_hands, self.trump, self.leads, self.ending)

    def copy(self) -> "CardPlay":
        twin = shallow_copy(self)
        twin.hands, twin.taken, twin.plays, twin.winners = self.hands[:], self.taken[:], self.plays[:], self.winners[:]
        return twin

    @property
    def finished(self) -> bool:
        return len(self.winners) == self.length

    @property
    def trick(self) -> list[tuple[Seat, Card]]:
        """The cards that the players have put to the trick in progress."""
        return self.plays[3 * len(self.winners) :]

    def legal(self) -> Cards:
        """Follow suit; if void, trump; if void of both, play anything."""
        hand = self.hands[self.turn]
        return (hand & self._led or hand & self._trumps or hand) if self._led else hand

    def may_hold(self, seat: Seat) -> Cards:
        """The seat's cards; in an `UncertainPlay`, all that could be among them."""
        return self.hands[seat]

    def is_revoke(self, card: Card) -> bool:
        """Whether the player in turn has this card, and could be holding one that must be played instead."""
        hand = self.may_hold(self.turn)
        due = self._led and (hand & self._led or hand & self._trumps)
        return bool(due and (hand & ~due) >> card & 1)

    def play(self, card: Card, checked: bool = True) -> None:
        seat, played = self.turn, 1 << card
        if checked and not self.legal() & played:
            raise self._refusal(card)
        self.hands[seat] &= ~played
        self.plays.append((seat, card))
        if not self._led:
            self._led = self._beating = OF_SUIT[card >> 3]
        if played & self._beating:
            self._winning, self._beating = seat, self._beaten_by[card]
        self.turn = self._left_of[seat]
        if self.turn == self._first:
            self.taken[self._winning] += 1
            self.winners.append(self._winning)
            # Eldest plays first to the tricks that the talon leads, and leads to the next.
            self._begin_trick(self.seating.eldest if len(self.winners) <= len(self.leads) else self._winning)

    def play_all(self, cards: Sequence[Card]) -> None:
        """As `play` for each, but whole tricks at a time where a player leads them."""
        start = len(self.plays)
        for card in cards:
            if not self._led:
                break
            self.play(card)
        self._play_whole_tricks(iter(cards[len(self.plays) - start :]))
        for card in cards[len(self.plays) - start :]:
            self.play(card)

    def _play_whole_tricks(self, cards: Iterator[Card]) -> None:
        """Up to the first with a card that is not legal, which is left for `play` to refuse."""
        hands, trumps, beaten_by, left_of = self.hands, self._trumps, self._beaten_by, self._left_of
        for lead, second, third in zip(cards, cards, cards, strict=False):
            leader, led = self.turn, OF_SUIT[lead >> 3]
            middle = left_of[leader]
            last = left_of[middle]
            second_may = hands[middle] & led or hands[middle] & trumps or hands[middle]
            third_may = hands[last] & led or hands[last] & trumps or hands[last]
            if not hands[leader] >> lead & second_may >> second & third_may >> third & 1:
                return
            hands[leader] ^= 1 << lead
            hands[middle] ^= 1 << second
            hands[last] ^= 1 << third
            self.plays += (leader, lead), (middle, second), (last, third)
            winner, best = (middle, second) if beaten_by[lead] >> second & 1 else (leader, lead)
            self.turn = self._first = self._winning = winner = last if beaten_by[best] >> third & 1 else winner
            self.taken[winner] += 1
            self.winners.append(winner)

    def lay(self, card: Card) -> None:
        """Put a card to the trick without asking whether it may be played."""
        self.play(card, checked=False)

    def undo(self) -> None:
        """Take back the last card, by laying again those that came before it in its trick."""
        trick = self.plays[(len(self.plays) - 1) // 3 * 3 :]
        del self.plays[-len(trick) :]
        if len(trick) == 3:
            self.taken[self.winners.pop()] -= 1
        seat, card = trick[-1]
        self.hands[seat] |= self.start_hands[seat] & 1 << card
        self._begin_trick(trick[0][0])
        for _, earlier in trick[:-1]:
            CardPlay.play(self, earlier, checked=False)

    def _begin_trick(self, first: Seat) -> None:
        self.turn = self._first = self._winning = first
        self._led = self._beating = 0
        if len(self.winners) < len(self.leads):
            card = self.leads[len(self.winners)]
            self._led = self._beating = OF_SUIT[suit_of(card)]
            if self.seating.resting is not None:
                self._winning = self.seating.resting
                self._beating = self._beaten_by[card]

    def _refusal(self, card: Card) -> RuleError:
        if self.finished:
            return card_too_many(card)
        legal = self.legal()
        due = named(legal) if legal.bit_count() == 1 else msg("one of {cards}", cards=named(legal))
        facts = {"name": self.seating.names[self.turn], "card": NAMES[card], "due": due}
        if not self.is_revoke(card):
            message = msg("{name} cannot play {card}: {why}; the play is {due}", why=self._whereabouts(card), **facts)
            return RuleError("card-not-held", message)
        facts["suit"] = suit_name(OF_SUIT.index(self._led))
        if legal & self._led:
            return RuleError("must-follow-suit", msg("{name} must follow {suit} with {due}, not {card}", **facts))
        return RuleError("must-trump", msg("{name} has no {suit} and must trump with {due}, not {card}", **facts))

    def _whereabouts(self, card: Card) -> str:
        names = self.seating.names
        for place, (seat, earlier) in enumerate(self.plays):
            if earlier == card:
                trick = TRICKS - self.length + place // 3 + 1
                return msg("{name} played it to trick {number}", name=names[seat], number=trick)
        for seat in self.seating.active:
            if self.may_hold(seat) >> card & 1:
                return msg("it is {name}'s", name=names[seat])
        return msg("it lies in the talon or the discard") if self.ending is None else msg("it is no longer in play")


def card_too_many(card: Card) -> RuleError:
    return RuleError("too-many-plays", msg("{card} comes after the last trick", card=NAMES[card]))


def hands_shown_by(cards: Sequence[Card], seating: Seating, trump: int | None, leads: Sequence[Card]) -> list[Cards]:
    """The cards that each seat put down, if these were played in this order."""
    hands = [0] * len(seating.names)
    play = CardPlay(seating, hands, trump, leads)
    for card in cards:
        hands[play.turn] |= 1 << card
        play.lay(card)
    return hands


@cache
def _beaten_by(trumps: Cards) -> tuple[Cards, ...]:
    """For each card, the higher ones of its suit, and every trump unless it is one."""
    return tuple(
        OF_SUIT[suit_of(card)] & -(2 << card) | (0 if trumps >> card & 1 else trumps) for card in range(len(NAMES))
    )


class UncertainPlay(CardPlay):
    """The play of a record that leaves out a hand or the discard.

    A hand of more than ten lists all that could be in it. A card is legal if some ten of them make it so.
    """

    def __init__(
        self,
        seating: Seating,
        hands: Sequence[Cards],
        trump: int | None,
        leads: Sequence[Card] = (),
        ending: Ending | None = None,
    ) -> None:
        super().__init__(seating, hands, trump, leads, ending)
        self._possible = [tuple(hands)]
        """What each seat could hold: at the start, and after each card."""
        self._uncertain = [seat for seat, hand in enumerate(hands) if hand.bit_count() > HAND_SIZE]

    def copy(self) -> CardPlay:
        twin = super().copy()
        vars(twin).update(_possible=self._possible[:])
        return twin

    def may_hold(self, seat: Seat) -> Cards:
        return self._possible[-1][seat]

    def legal(self) -> Cards:
        if self.turn not in self._uncertain:
            return super().legal()
        return set_of(filter(self._may_play, cards_in(self.may_hold(self.turn))))

    def play(self, card: Card, checked: bool = True) -> None:
        is_certain, possible = self.turn not in self._uncertain, self._after(card, checked)
        if checked and not is_certain and not self._may_play(card):
            raise self._refusal(card)
        super().play(card, checked and is_certain)
        self._possible.append(possible)

    def play_all(self, cards: Sequence[Card]) -> None:
        for card in cards:
            self.play(card)

    def undo(self) -> None:
        super().undo()
        self._possible.pop()

    def _may_play(self, card: Card) -> bool:
        may_hold = not self.finished and self.may_hold(self.turn) >> card & 1
        return bool(may_hold) and self._can_be_dealt(self._after(card, checked=True))

    def _after(self, card: Card, checked: bool) -> tuple[Cards, ...]:
        """Whoever does not follow has none of the suit, and whoever does not trump either has no trump."""
        possible = [hand & ~(1 << card) for hand in self._possible[-1]]
        if checked and self._led and not self._led >> card & 1:
            possible[self.turn] &= ~self._led if self._trumps >> card & 1 else ~(self._led | self._trumps)
        return tuple(possible)

    def _can_be_dealt(self, possible: Sequence[Cards]) -> bool:
        """Hall's condition, once the player in turn has played: any hands together have enough cards to come from."""
        have_played = [self.turn, *(seat for seat, _ in self.trick)]
        for size in range(1, len(self._uncertain) + 1):
            for seats in combinations(self._uncertain, size):
                cards = needed = 0
                for seat in seats:
                    cards |= possible[seat]
                    needed += HAND_SIZE - len(self.winners) - (seat in have_played)
                if cards.bit_count() < needed:
                    return False
        return True

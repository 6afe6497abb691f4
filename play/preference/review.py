"""A played deal held against best open play. This is hindsight: the players did not see all the hands."""

from typing import NamedTuple

from tallyhand.play.preference.analysis import tricks_by_strain
from tallyhand.play.preference.solver import best_tricks, card_values
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.contracts import LEVELS, MISERE, NO_TRUMPS, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.tricks import CardPlay


class Mistake(NamedTuple):
    """A card that cost its side tricks."""

    play: int
    """Its index in `CardPlay.plays`."""
    seat: Seat
    card: Card
    lost: int
    better: Cards
    """The cards that would have lost nothing."""


class Review(NamedTuple):
    contract: Contract
    certain: int
    """The declarer's tricks with best play from the first card."""
    best_strain: int
    """The strain in which the same ten cards take most: the one played if it is among them, else the highest."""
    certain_in_best: int
    """At misère no other strain is looked at, and this is `certain`."""
    mistakes: tuple[Mistake, ...]
    outcome: int
    """The declarer's tricks with best play after the last card reviewed."""
    revoke: int | None
    """The index of the play at which the review stopped, because it broke the rules."""
    is_of_an_ending: bool = False

    @property
    def underbid(self) -> Contract | None:
        """The best contract that was certain, if it is of a higher level than the one named."""
        if self.contract.level in LEVELS and not self.is_of_an_ending and self.certain_in_best > self.contract.level:
            return Contract(self.certain_in_best, self.best_strain)
        return None


def review(deal: Deal) -> Review:
    """Review the cards played so far, which need not be all thirty. The hands and the discard must be known."""
    play, declarer, contract = deal.play, deal.declarer, deal.result.contract
    if play is None or declarer is None:
        raise ValueError("only a contract is reviewed: an all-pass has three sides, and no single best result")
    misere = contract == MISERE
    again = play.restarted()
    certain = outcome = best_tricks(again, declarer, misere)
    mistakes, revoke = [], None
    for index, (seat, card) in enumerate(play.plays):
        values = card_values(again, declarer, misere)
        if card not in values:
            revoke = index
            break
        if values[card] != outcome:
            better = set_of(other for other, value in values.items() if value == outcome)
            mistakes.append(Mistake(index, seat, card, abs(values[card] - outcome), better))
        outcome = values[card]
        again.play(card)
    strain, tricks = (NO_TRUMPS, certain) if misere else _best_strain(play, declarer, certain)
    return Review(contract, certain, strain, tricks, tuple(mistakes), outcome, revoke, play.ending is not None)


def _best_strain(play: CardPlay, declarer: Seat, certain: int) -> tuple[int, int]:
    played = NO_TRUMPS if play.trump is None else play.trump
    if play.ending:
        return played, certain
    tricks = tricks_by_strain(play.seating, play.start_hands, declarer)
    best = max(range(len(tricks)), key=lambda strain: (tricks[strain], strain == played, strain))
    return best, tricks[best]

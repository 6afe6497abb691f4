"""What open play tells about a deal: the tricks of each contract, the best discard, a best line, and the mistakes.

`hands` has an item for each seat, 0 for a resting dealer. Eldest leads, whoever declares.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tallyhand.play.preference.solver import best_line, best_tricks, card_values, takes_at_least, tricks_to_come
from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.preference.contracts import (
    ALL_PASS,
    BIDS,
    LEVELS,
    MISERE,
    NO_TRUMPS,
    SIX_SPADES,
    STRAINS,
    Contract,
)
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import HAND_SIZE, RANKS, rank_of, suit_of
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.tricks import CardPlay


class TableRow(NamedTuple):
    """What one player would take as the declarer."""

    by_strain: tuple[int, ...]
    """In the order of STRAINS."""
    misere: int


class Exchange(NamedTuple):
    """A discard for a contract, and the declarer's tricks after it."""

    contract: Contract
    discard: Cards
    tricks: int


def _tricks_by_strain(seating: Seating, hands: Sequence[Cards], declarer: Seat) -> tuple[int, ...]:
    """The declarer's tricks with these ten cards, in the order of STRAINS."""
    held, place = _from_eldest(seating, hands, declarer)
    return tuple(tricks_to_come(held, place, 0, bid.trump) for bid in BIDS[: len(STRAINS)])


def trick_table(seating: Seating, hands: Sequence[Cards]) -> dict[Seat, TableRow]:
    """A row for each of the three hands of ten, from eldest on."""
    held = [hands[seat] for seat in seating.active]
    return {
        seat: TableRow(_tricks_by_strain(seating, hands, seat), tricks_to_come(held, place, 0, None, misere=True))
        for place, seat in enumerate(seating.active)
    }


def best_discard(seating: Seating, hands: Sequence[Cards], declarer: Seat, contract: Contract) -> Exchange:
    """The discard that leaves the most tricks, or at misère the fewest.

    The declarer's hand includes the talon. A hand of ten has nothing to put away, and its discard is empty.
    """
    held, place = _from_eldest(seating, hands, declarer)
    trump, misere = contract.trump, contract == MISERE
    first, *others = _discards(held[place], trump, misere)
    best, tricks = first, tricks_to_come(_without(held, first), place, 0, trump, misere)
    for discard in others:
        kept = _without(held, discard)
        # Most discards are no better, which is quicker to show than what they are worth.
        if takes_at_least(tricks if misere else tricks + 1, kept, place, 0, trump, misere) != misere:
            best, tricks = discard, tricks_to_come(kept, place, 0, trump, misere)
    return Exchange(contract, best, tricks)


def highest_contract(
    seating: Seating, hands: Sequence[Cards], declarer: Seat, at_least: Contract = SIX_SPADES
) -> Exchange | None:
    """The highest of 6S to 10NT that no defence beats, or None if all from `at_least` up can be beaten.

    The declarer's hand includes the talon, as for `best_discard`.
    """
    held, place = _from_eldest(seating, hands, declarer)
    lowest = Contract(at_least.level, at_least.strain or 0)
    beaten: set[int | None] = set()
    highest = None
    for contract in BIDS:
        if contract < lowest or contract.strain in beaten:
            continue
        for discard in _discards(held[place], contract.trump, misere=False):
            if takes_at_least(contract.level, _without(held, discard), place, 0, contract.trump):
                # If another trick were there, a higher contract would take this one's place.
                highest = Exchange(contract, discard, contract.level)
                break
        else:
            beaten.add(contract.strain)
    return highest


def _from_eldest(seating: Seating, hands: Sequence[Cards], declarer: Seat) -> tuple[list[Cards], int]:
    return [hands[seat] for seat in seating.active], seating.active.index(declarer)


def _without(hands: Sequence[Cards], discard: Cards) -> list[Cards]:
    return [hand & ~discard for hand in hands]


def _discards(hand: Cards, trump: int | None, misere: bool) -> list[Cards]:
    """Every discard, the natural ones first, so that of equally good ones a natural one is named."""

    def reluctance(card: Card) -> int:
        return -rank_of(card) if misere else rank_of(card) + len(RANKS) * (suit_of(card) == trump)

    choices = combinations(cards_in(hand), max(hand.bit_count() - HAND_SIZE, 0))
    return [set_of(cards) for cards in sorted(choices, key=lambda cards: sum(map(reluctance, cards)))]


class Answer(NamedTuple):
    """All that open play can tell about a deal, however far it has got."""

    contract: Contract | None
    """The one that was solved: as named, or else the highest that cannot be beaten."""
    discard: Cards
    line: CardPlay | None
    """The whole deal: the cards already played, then best play."""
    played: int
    highest: dict[Seat, Exchange | None]
    """For whoever may yet choose a discard or a contract."""
    table: dict[Seat, TableRow]


def answer(deal: Deal, wants_table: bool = False, after: int | None = None) -> Answer:
    """From where the plays stop, or from the first card of a finished deal, or `after` so many cards."""
    seating, declarer, contract, talon = deal.seating, deal.declarer, deal.contract, deal.open_talon
    hands = deal.trial(declarer, MISERE, deal.discard).hands if deal.discard else deal.hands
    undecided = contract is None or (talon and contract not in (MISERE, ALL_PASS))
    choosers = () if not undecided else seating.active if declarer is None else (declarer,)
    highest = {seat: highest_contract(seating, _with_talon(hands, talon, seat), seat) for seat in choosers}
    table = trick_table(seating, hands) if (wants_table or contract is None) and not deal.ending else {}
    if contract is None and declarer is not None and (best := highest[declarer]):
        contract = best.contract
    if contract is None or declarer is None:
        return Answer(contract, 0, None, 0, highest, table)

    discard = best_discard(seating, _with_talon(hands, talon, declarer), declarer, contract).discard if talon else 0
    play = deal.trial(declarer, contract, discard or deal.discard or set_of(deal.aside))
    for card in cards_to_follow(deal)[: 0 if after is None and deal.finished else after]:
        if play.is_revoke(card):  # the deal ended there
            break
        play.play(card)
    played = len(play.plays)
    play.play_all(best_line(play, declarer, contract == MISERE))
    return Answer(contract, discard, play, played, highest, table)


def cards_to_follow(deal: Deal) -> list[Card]:
    """Those that were played, unless the discard is still to be found."""
    return [card for _, card in deal.play.plays] if deal.play and not deal.open_talon else []


def _with_talon(hands: Sequence[Cards], talon: Cards, taker: Seat) -> list[Cards]:
    return [hand | talon if seat == taker else hand for seat, hand in enumerate(hands)]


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
    """A played deal held against best open play. This is hindsight: the players did not see all the hands."""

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
    tricks = _tricks_by_strain(play.seating, play.start_hands, declarer)
    best = max(range(len(tricks)), key=lambda strain: (tricks[strain], strain == played, strain))
    return best, tricks[best]

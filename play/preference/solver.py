"""What the declarer takes when all three see every card and play their best.

The declarer plays for the most tricks, or at misère for the fewest, and the two defenders together for the opposite.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from tallyhand.play.compiling import Integers, zeros
from tallyhand.play.preference import kernel
from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import DECK, OF_SUIT, TRICKS, suit_of
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.view import View

_Position: TypeAlias = tuple[Cards, Cards, Cards, int, int, int]
"""As the kernel takes it: the hands from the declarer's on, the strain, the leader and the trick so far."""

# The merits that order the solver's moves, by their names in the kernel. `python -m tuning merits` makes them.
FOR_TRICKS = {
    "OWN_SUIT": -72,
    "SOLID_SUIT": 48,
    "TOP_CARD": 32,
    "LOSER": 0,
    "LOSER_PER_OWN": -4,
    "LOSER_PER_OTHER": -10,
    "DRAWING": 0,
    "INTO_A_RUFF": -16,
    "AT_A_VOID": -64,
    "WINNER": 32,
    "COSTLY_WINNER": 0,
    "TO_PARTNER": 32,
    "LOW_CARD": 0,
    "LEAD_PER_OWN": 2,
    "LEAD_PER_DECLARERS": -8,
    "FOR_A_RUFF": 36,
    "THROW_PER_OWN": 8,
    "THROW_PER_WINNER": 0,
    "THROW_PER_LOWER": 0,
    "IDLE_SUIT": 0,
    "LONG_CARD": 0,
    "GUARD": -32,
    "HOPELESS": 32,
    "OTHER_THROW": 0,
    "OTHER_THROW_PER_LOWER": 0,
}
FOR_MISERE = {
    "SAFE_EXIT": -32,
    "UNSAFE_EXIT": 36,
    "NO_EXIT": 32,
    "LAST_OF_SUIT": -64,
    "EXIT_PER_OTHER": 0,
    "EXIT_PER_OWN": 0,
    "EXIT_PER_RUN": -8,
    "GIVING_A_THROW": -32,
    "CATCH": 18,
    "STRIPPING": 36,
    "PROBING": 32,
    "HUNT_PER_DECLARERS": -8,
    "HUNT_PER_RUN": -4,
    "SAFE_THROW": -48,
    "IDLE_THROW": -64,
    "UNSAFE_THROW": 0,
    "RID_PER_LOWER": 2,
    "RID_PER_OWN": -8,
    "UNBLOCK_PER_LOWER": 8,
}
MERITS = FOR_TRICKS | FOR_MISERE


def _new_facts(order: Mapping[str, int]) -> Integers:
    facts = zeros(kernel.FACTS_SIZE)
    for name, merit in order.items():
        facts[getattr(kernel, name)] = merit
    return facts


# Both hold only what is true of every deal, so they are shared by all searches and never need clearing.
_facts = _new_facts(MERITS)
_table = zeros(kernel.TABLE_SIZE)


def forget(order: Mapping[str, int] = MERITS) -> None:
    """Start cold, for a test, or for the tuner with other merits. It changes no result."""
    global _facts, _table
    _facts, _table = _new_facts(order), zeros(kernel.TABLE_SIZE)


def searched() -> int:
    """The positions, since the start, that neither a bound nor the table could answer."""
    return _facts[kernel.SEARCHED]


def tricks_to_come(
    hands: Sequence[Cards],
    declarer: int,
    leader: int,
    trump: int | None,
    misere: bool = False,
    trick: Sequence[Card] = (),
) -> int:
    """The declarer's tricks from here on, counting the one in progress.

    `hands` are the three hands in clockwise order, and `declarer` and `leader` are places among them. `trick` holds up
    to three cards laid legally to this trick, the leader's first; the hands may be given with or without them.
    """
    return kernel.search(_facts, _table, *_position(hands, declarer, leader, trump, misere, trick), 0, TRICKS)


def takes_at_least(
    need: int,
    hands: Sequence[Cards],
    declarer: int,
    leader: int,
    trump: int | None,
    misere: bool = False,
    trick: Sequence[Card] = (),
) -> bool:
    """Whether `tricks_to_come` is `need` or more, which is quicker to find than the number."""
    return (
        kernel.search(_facts, _table, *_position(hands, declarer, leader, trump, misere, trick), need - 1, need) == need
    )


def position_in(view: View, hands: Sequence[Cards], declarer: Seat, contract: Contract, card: Card = -1) -> _Position:
    """With these hands from eldest on, and after this card unless it is -1."""
    active, trick = view.result.seating.active, view.trick if card < 0 else (*view.trick, (view.turn, card))
    leader, laid = active.index(trick[0][0]) if trick else 0, [card for _, card in trick]
    return _position(hands[:3], active.index(declarer), leader, contract.trump, contract == MISERE, laid)


def solved(view: View, hands: Sequence[Cards], declarer: Seat, contract: Contract, card: Card = -1) -> int:
    """The declarer's tricks in all, from that position."""
    return view.taken[declarer] + _to_come(position_in(view, hands, declarer, contract, card))


@lru_cache(maxsize=1 << 13)
def _to_come(position: _Position) -> int:
    return kernel.search(_facts, _table, *position, 0, TRICKS)


def memory() -> tuple[Integers, Integers]:
    """For another kernel that calls the search."""
    return _facts, _table


def best_tricks(play: CardPlay, declarer: Seat, misere: bool) -> int:
    """The declarer's total for the deal, counting the tricks already taken."""
    return _total(play, declarer, misere)


def card_values(play: CardPlay, declarer: Seat, misere: bool) -> dict[Card, int]:
    """The declarer's total after each card that may be played now."""
    return {card: _total(play, declarer, misere, (card,)) for card in cards_in(play.legal())}


def best_line(play: CardPlay, declarer: Seat, misere: bool) -> list[Card]:
    """The rest of the play, each card the lowest-numbered that is best for its side. `play` is left as it is."""
    line = zeros(sum(play.hands[seat].bit_count() for seat in play.seating.active))
    kernel.best_line(_facts, _table, line, *_position_of(play, declarer, misere))
    return list(line)


def wants_tricks(seat: Seat, declarer: Seat, misere: bool) -> bool:
    """Whether this player gains when the declarer takes more."""
    return (seat == declarer) != misere


def _total(play: CardPlay, declarer: Seat, misere: bool, then: Sequence[Card] = ()) -> int:
    return play.taken[declarer] + kernel.search(_facts, _table, *_position_of(play, declarer, misere, then), 0, TRICKS)


def _position_of(play: CardPlay, declarer: Seat, misere: bool, then: Sequence[Card] = ()) -> _Position:
    if play.leads:
        raise ValueError("an all-pass has three sides, and no single best result")
    active, laid = play.seating.active, play.trick
    hands = [play.hands[seat] for seat in active]
    leader = active.index(laid[0][0] if laid else play.turn)
    trick = [*(card for _, card in laid), *then]
    return _position(hands, active.index(declarer), leader, play.trump, misere, trick)


def _position(
    hands: Sequence[Cards], declarer: int, leader: int, trump: int | None, misere: bool, trick: Sequence[Card]
) -> _Position:
    held, laid = list(hands), 0
    for place, card in enumerate(trick):
        held[(leader + place) % 3] |= 1 << card
        laid |= kernel.MOVE + card << kernel.MOVE_BITS * place
    own, first, second = held[declarer], held[declarer - 2], held[declarer - 1]
    # Compiled code checks no index, so hands that cannot be must not reach it.
    size, cards = own.bit_count(), own | first | second
    if cards & ~DECK or cards.bit_count() != 3 * size or not size == first.bit_count() == second.bit_count():
        raise ValueError("the three hands must be of one size, with no card in two of them")
    strain = kernel.MISERE if misere else kernel.NO_TRUMPS if trump is None else trump
    return own, first, second, strain, (leader - declarer) % 3, laid


def lowest_equals(view: View, legal: Sequence[Card]) -> dict[Card, Card]:
    """For each card, the lowest of its run: of those that no card still in play divides."""
    done = len(view.plays) // 3
    gone = view.gone | set_of(card for _, card in view.plays[: 3 * done]) | view.discard | set_of(view.leads[:done])
    lowest = {legal[0]: legal[0]}
    for lower, card in pairwise(legal):
        is_apart = not OF_SUIT[suit_of(card)] >> lower & 1 or (1 << card) - (2 << lower) & ~gone
        lowest[card] = card if is_apart else lowest[lower]
    return lowest

"""All that open play can tell about a deal, however far it has got."""

from typing import NamedTuple

from tallyhand.play.preference.analysis import Exchange, TableRow, best_discard, highest_contract, trick_table
from tallyhand.play.preference.solver import best_line
from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.tricks import CardPlay


class Question(NamedTuple):
    seating: Seating
    hands: tuple[Cards, ...]
    """Ten cards each."""
    talon: Cards = 0
    """If it is still to be taken."""
    declarer: Seat | None = None
    contract: Contract | None = None
    played: tuple[Card, ...] = ()
    wants_table: bool = False


class Answer(NamedTuple):
    contract: Contract | None
    """The one that was solved: as named, or else the highest that cannot be beaten."""
    discard: Cards
    line: CardPlay | None
    """The whole deal: the cards already played, then best play."""
    played: int
    highest: dict[Seat, Exchange | None]
    """For whoever may yet choose a discard or a contract."""
    table: dict[Seat, TableRow]


def answer(question: Question) -> Answer:
    seating, declarer, contract = question.seating, question.declarer, question.contract
    undecided = contract is None or (question.talon and contract not in (MISERE, ALL_PASS))
    choosers = () if not undecided else seating.active if declarer is None else (declarer,)
    highest = {seat: highest_contract(seating, _with_talon(question, seat), seat) for seat in choosers}
    table = trick_table(seating, question.hands) if question.wants_table or contract is None else {}
    if contract is None and declarer is not None and (best := highest[declarer]):
        contract = best.contract
    if contract is None or declarer is None:
        return Answer(contract, 0, None, 0, highest, table)

    hands = _with_talon(question, declarer)
    discard = best_discard(seating, hands, declarer, contract).discard if question.talon else 0
    play = CardPlay(seating, [hand & ~discard for hand in hands], contract.trump)
    for card in question.played:
        if play.is_revoke(card):  # the deal ended there
            break
        play.play(card)
    played = len(play.plays)
    for card in best_line(play, declarer, contract == MISERE):
        play.play(card)
    return Answer(contract, discard, play, played, highest, table)


def _with_talon(question: Question, taker: Seat) -> list[Cards]:
    return [hand | question.talon if seat == taker else hand for seat, hand in enumerate(question.hands)]

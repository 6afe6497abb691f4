"""All that open play can tell about a deal, however far it has got."""

from collections.abc import Sequence
from typing import NamedTuple

from tallyhand.play.preference.analysis import Exchange, TableRow, best_discard, highest_contract, trick_table
from tallyhand.play.preference.solver import best_line
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.tricks import CardPlay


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
    for card in best_line(play, declarer, contract == MISERE):
        play.play(card)
    return Answer(contract, discard, play, played, highest, table)


def cards_to_follow(deal: Deal) -> list[Card]:
    """Those that were played, unless the discard is still to be found."""
    return [card for _, card in deal.play.plays] if deal.play and not deal.open_talon else []


def _with_talon(hands: Sequence[Cards], talon: Cards, taker: Seat) -> list[Cards]:
    return [hand | talon if seat == taker else hand for seat, hand in enumerate(hands)]

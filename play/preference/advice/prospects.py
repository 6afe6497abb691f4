"""What an option leads to, in a player's terms."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import comb
from typing import NamedTuple

from tallyhand.play.advice import interval
from tallyhand.play.preference.advice.evidence import Evidence, Outcomes
from tallyhand.play.preference.advice.question import Outcome, Question
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.layouts import Layout
from tallyhand.play.preference.solver import best_line
from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import DECK, TRICKS, suit_of
from tallyhand.rules.preference.tricks import CardPlay, Ending

_LINES = 30
"""The caught miseres that are played out, to see in which suit."""
_HELPS = 0.6
"""The tricks by the count that make a talon card worth naming."""


class Prospect(NamedTuple):
    """Of the player's own contracts where there is still an auction to win."""

    contract: Contract
    """The commonest."""
    makes: float | None
    """None for an all-pass and a concession."""
    tricks: float | None
    """On average: the declarer's, or in an all-pass the player's."""
    discard: Cards
    declares: float
    all_pass: float
    """How often the player declares, and how often nobody does."""


def prospect(question: Question, shares: Mapping[Outcomes, float], plan: int) -> Prospect:
    seat, met = question.view.seat, [(outcomes[plan], share) for outcomes, share in shares.items()]
    own = [(outcome, share) for outcome, share in met if outcome.declarer == seat]
    nobodys = [(outcome, share) for outcome, share in met if outcome.declarer is None]
    told = own or nobodys or met
    total, contracts = sum(share for _, share in told), defaultdict[Contract, float](float)
    for outcome, share in told:
        contracts[outcome.contract] += share
    first, is_conceded = told[0][0], told[0][0].taken is None
    return Prospect(
        max(contracts, key=contracts.__getitem__),
        None if is_conceded or told is nobodys else sum(share for each, share in told if is_made(each)) / total,
        None if is_conceded else sum((outcome.taken or 0) * share for outcome, share in told) / total,
        question.view.hand & ~first.kept if question.view.phase in ("talon", "discard") and first.kept else 0,
        min(1.0, sum(share for _, share in own)),
        min(1.0, sum(share for _, share in nobodys)),
    )


def is_made(outcome: Outcome) -> bool:
    return outcome.taken is not None and not outcome.contract.undertricks(outcome.taken)


class Odds(NamedTuple):
    """The chances of taking 0 to 10 tricks."""

    contract: Contract
    chances: list[float]
    ci95: list[float]
    makes: float
    makes_ci95: float
    layouts: int
    exact: bool


def odds(evidence: Evidence, plan: int) -> Odds:
    contract = evidence.examples[0][1][plan].contract
    means = [evidence.means(lambda each: each.taken == tricks, plan) for tricks in range(TRICKS + 1)]  # noqa: B023
    means.append(evidence.means(is_made, plan))
    chances, widths = [sum(each) / len(each) for each in means], [interval(each, 1.0) for each in means]
    return Odds(contract, chances[:-1], widths[:-1], chances[-1], widths[-1], evidence.layouts, evidence.exact)


def caught_in(question: Question, evidence: Evidence, plan: int) -> list[int]:
    """The suits of the next trick that a caught misere takes, the commonest first, without the rare ones."""
    met = [(layout, outcomes[plan]) for layout, outcomes in evidence.examples]
    caught = [
        (layout, outcome)
        for layout, outcome in met
        if outcome.contract == MISERE
        and outcome.declarer in (question.view.seat, question.view.result.declarer)
        and (outcome.taken or 0) > question.view.taken[outcome.declarer or 0]
    ]
    suits = Counter(_suit_of_catch(question, plan, *each) for each in caught[:: 1 + len(caught) // _LINES])
    return [suit for suit, count in suits.most_common() if 5 * count >= suits.total()]


def _suit_of_catch(question: Question, plan: int, layout: Layout, outcome: Outcome) -> int:
    seating, declarer = question.seating, outcome.declarer or 0
    leader, laid = question.trick_after(question.moves[plan])
    hands = [0] * len(seating.names)
    for place, seat in enumerate(seating.active):
        hands[seat] = outcome.kept if seat == declarer and outcome.kept else layout[place]
    for seat, card in question.view.trick:
        hands[seat] |= 1 << card
    play = CardPlay(seating, hands, None, ending=Ending(leader, {}))
    for card in laid:
        play.play(card)
    for card in best_line(play, declarer, misere=True):
        play.play(card)
    return suit_of(play.plays[3 * play.winners.index(declarer)][1])


class Help(NamedTuple):
    cards: Cards
    chance: float
    """That the talon holds at least one of them, if it may hold any two unseen cards."""


def talon_help(hand: Cards, bid: Contract) -> Help:
    """The cards that would add most to the hand's count, each in place of its worst card."""
    unseen, now = cards_in(DECK ^ hand), counting.bidding_margin(hand, bid)
    gains = [_best_margin(hand | 1 << card, bid) - now for card in unseen]
    # Any harmless card lets a misere throw a bad one, so there only those count that do nearly as well as the best.
    least = max(_HELPS / 3, 0.8 * max(gains)) if bid == MISERE else _HELPS
    cards: Sequence[int] = [card for card, gain in zip(unseen, gains, strict=True) if gain >= least]
    return Help(set_of(cards), 1 - comb(len(unseen) - len(cards), 2) / comb(len(unseen), 2))


def _best_margin(eleven: Cards, bid: Contract) -> float:
    return max(counting.bidding_margin(eleven ^ 1 << card, bid) for card in cards_in(eleven))

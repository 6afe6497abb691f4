"""A recorded deal gone through again, each decision held against the advice that its player could have had."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Literal

from tallyhand.play.advice import Judgement, judged
from tallyhand.play.preference.advice.adviser import SEARCHES, Advice, Budget, advise
from tallyhand.play.preference.advice.future import Future
from tallyhand.play.preference.advice.guesses import Guess, Guesses
from tallyhand.play.preference.advice.opponents import EXPERTS, OPEN_CARDS, Opponents
from tallyhand.play.preference.bots.layouts import Layout
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import HAND_SIZE
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import UNKNOWN, Foul, Move, Unknown, Won, Word
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

LEAST = 1.5
"""In whists."""
_GLANCE, _SECOND_LOOK = 24, 2
"""So many times less work than advice gets. Most decisions are plainly sound, and need no second look."""
_ONLY_IF_ASKED = {Word.LOOK: "blind", Word.TAKE: "talon", Word.OPEN: "open", Word.CLOSED: "open"}


def fair_review(
    recorded: Deal,
    game: Game,
    tables: Mapping[Seat, Sequence[Opponents]],
    is_named: bool,
    seed: int,
    layouts: int | None,
) -> Iterator[Judgement[Move]]:
    """Those of the seats in `tables` that were a choice, up to any foul. `game` is as it stood before the deal."""
    for deal, move in _steps(_restarted(recorded, game), recorded):
        if isinstance(move, Foul):
            return
        view, number, others = deal.view(deal.turn), len(deal.moves), deal.volunteered_moves()
        if isinstance(move, Won | Unknown) or deal.turn not in tables or cannot_advise(view):
            continue
        if view.phase in ("auction", "level") and deal.turn == recorded.declarer and _is_as_exchanged(recorded):
            continue
        if isinstance(move, Call) and move.here:
            move = deal.auction.standing._replace(blind=move.blind, here=False)
        if move not in (*view.legal, *others) or len(view.legal) + len(others) == 1:
            continue
        glance = Budget(layouts and max(2, layouts // _GLANCE), SEARCHES / _GLANCE)
        # Unless the table is named, nobody is blamed for a card that did not count on a blunder.
        asked = [*others, move], [EXPERTS] if view.phase == "play" and not is_named else tables[deal.turn]
        advice = advise(view, (seed, number), glance, *asked)
        if _may_be_poor(advice, move):
            advice = advise(view, (seed, number, "again"), Budget(layouts, SEARCHES / _SECOND_LOOK), *asked)
        yield judged(number, deal.turn, view.phase, move, advice.options, _hindsight(deal, advice, move), LEAST)


def replayed(recorded: Deal, game: Game) -> Deal:
    """In its game, and under the rules in force."""
    deal = _restarted(recorded, game)
    for _ in _steps(deal, recorded):
        pass
    return deal


def _restarted(recorded: Deal, game: Game) -> Deal:
    game = game.copy()
    game.course.begin(recorded.part, recorded.seating.dealer)
    return Deal(game, recorded.hands, recorded.talon, recorded.noted, recorded.ending)


def _steps(deal: Deal, recorded: Deal) -> Iterator[tuple[Deal, Move]]:
    """The deal before each move. Other rules may not ask what the record's own did, or raise RuleError at a move."""
    for move in recorded.moves:
        asked_in = "whist" if isinstance(move, Whist) else _ONLY_IF_ASKED.get(move) if isinstance(move, Word) else None
        if asked_in not in (None, deal.phase):
            continue
        if move == UNKNOWN and deal.phase == "talon":
            deal.push(Word.TAKE)
        if move != UNKNOWN or deal.phase in ("discard", "whist"):
            yield deal, move
            deal.push(move)


def cannot_advise(view: View) -> Literal["hand", "talon", "discard"] | None:
    """What the player in turn would know, but the record does not tell."""
    result, hand = view.result, view.hands[view.turn]
    if hand is None and view.phase != "blind":
        return "hand"
    talon_leads = view.phase == "play" and result.contract == ALL_PASS and view.rules.all_pass_talon and not view.gone
    if (view.phase in ("talon", "discard") or talon_leads) and not view.talon:
        return "talon"
    before_discard = view.phase in ("talon", "discard")
    held = (hand or 0).bit_count() + sum(seat == view.turn for seat, _ in view.plays)
    return "discard" if held > HAND_SIZE and not before_discard else None


def _is_as_exchanged(deal: Deal) -> bool:
    """With no talon on record, the declarer's hand is not the one that was dealt."""
    return deal.result.takes_talon and not deal.talon


def _may_be_poor(advice: Advice, move: Move) -> bool:
    made = next(option for option in advice.options if option.move == move)
    return made.behind >= LEAST / 2 and made.behind_ci95 > 0


def _hindsight(deal: Deal, advice: Advice, move: Move) -> tuple[Move, float] | None:
    """The only place that looks at the hidden cards. What is chosen unseen, or for later deals, has none."""
    if deal.phase in ("blind", "level", "open") or (layout := _as_they_lie(deal, advice.view)) is None:
        return None
    future = Future(Guesses(advice.view, [OPEN_CARDS], Random(0)), OPEN_CARDS, advice.question.gain)
    # It is no bad luck that a reckless bid would have come off.
    thinkable = [each.move for each in advice.options if each.may_be_best or not _is_bid(each.move)]
    gains = {
        each: advice.question.upshot(advice.plans[each], future, Guess(layout, 0, [1])).gain
        for each in (move, *thinkable)
    }
    worked = max(gains, key=gains.__getitem__)
    return worked, gains[worked] - gains[move]


def _is_bid(move: Move) -> bool:
    return isinstance(move, Call) and move.bid is not None


def _as_they_lie(deal: Deal, view: View) -> Layout | None:
    if not deal.hands_known or (deal.play and deal.open_talon):
        return None
    if deal.phase == "auction" and not deal.talon:  # the hands may be those held after the exchange
        return None
    hands = [view.hands[seat] or deal.held(seat) for seat in deal.seating.active]
    return (*hands, view.unseen & ~sum(hands))

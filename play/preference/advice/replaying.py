"""A recorded deal, move by move, in its game and under the rules in force."""

from collections.abc import Iterator
from typing import Literal

from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import HAND_SIZE
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import UNKNOWN, Move, Word
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

_ONLY_IF_ASKED = {Word.LOOK: "blind", Word.TAKE: "talon", Word.OPEN: "open", Word.CLOSED: "open"} | dict.fromkeys(
    Whist, "whist"
)


def steps(recorded: Deal, game: Game) -> Iterator[tuple[Deal, Move]]:
    """One deal, as it stands before each move. Raises RuleError at a move that the game's rules refuse."""
    return _steps(_restarted(recorded, game), recorded)


def replayed(recorded: Deal, game: Game) -> Deal:
    deal = _restarted(recorded, game)
    for _ in _steps(deal, recorded):
        pass
    return deal


def _restarted(recorded: Deal, game: Game) -> Deal:
    game = game.copy()
    game.course.begin(recorded.part, recorded.seating.dealer)
    return Deal(game, recorded.hands, recorded.talon, recorded.noted, recorded.ending)


def _steps(deal: Deal, recorded: Deal) -> Iterator[tuple[Deal, Move]]:
    """Other rules may not ask what the record's own did."""
    for move in recorded.moves:
        if isinstance(move, Word | Whist) and _ONLY_IF_ASKED.get(move, deal.phase) != deal.phase:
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

"""Every play of a deal, judged by what its player knew."""

from collections.abc import Container, Iterator
from dataclasses import replace

from tallyhand.play.advice import Option, weighed
from tallyhand.play.compiling import integers, zeros
from tallyhand.play.fairness import Judgement, judged
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.advice import PROMPT, advice
from tallyhand.play.scopone.expert import ENDING
from tallyhand.play.scopone.position import move_of, new_work, position_of
from tallyhand.play.scopone.styles import PLAYOUT, styles_under
from tallyhand.play.scopone.worths import MATCH_WIN, margins
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.moves import Play

LEAST_LOSS = 0.5
"""In points. A smaller one may be no more than a difference between the player's way of going on and the playouts'."""
LEAST_COST = 1.0
"""With the hands known, some other play nearly always does a little better. Less than a point is no bad luck."""
_LOOSE = PLAYOUT._replace(whim=60)
"""With the hands fixed, a sure style would play one line again and again, and a cost would be that line's accident."""
_MOST_PLAYOUTS = 400


def fair_review(
    deal: Deal, seats: Container[Seat] = range(4), effort: int = PROMPT.compiled, seed: int = 0
) -> Iterator[Judgement[Play]]:
    """Of the plays that had a choice, by those of these seats whose hand is known."""
    replay = deal.restarted()
    for number, play in enumerate(deal.moves):
        seat = replay.turn
        if seat in seats and deal.is_known(seat) and len(replay.legal_moves()) > 1:
            options = advice(replay.view(seat), effort, seed).options
            lay = _as_the_cards_lay(replay, min(effort, _MOST_PLAYOUTS), seed) if deal.hands_known else []
            made = next((option for option in lay if option.move == play), None)
            hindsight = (lay[0].move, made.behind) if made else None
            judgement = judged(number, seat, "play", play, options, hindsight, LEAST_LOSS)
            if made and judgement.verdict == "unlucky" and (made.behind < LEAST_COST or made.may_be_best):
                judgement = replace(judgement, verdict="sound")
            yield judgement
        replay.push(play)


def _as_the_cards_lay(deal: Deal, playouts: int, seed: int) -> list[Option[Play]]:
    """The plays ranked with the real hands."""
    plays, solved = deal.legal_moves(), deal.plays_left <= ENDING
    work = new_work(seed % 2**60, margins(MATCH_WIN))
    position, styles = position_of(deal), styles_under(deal.rules, (_LOOSE,))
    moves, results = integers(map(move_of, plays)), []
    for _ in range(1 if solved else max(playouts, 2)):
        shares = zeros(len(plays) * kernel.SHARES_SIZE)
        kernel.weigh_moves(work, position, styles, moves, shares, solved)
        results.append(shares[kernel.IN_ALL :: kernel.SHARES_SIZE])
    return weighed(dict(zip(plays, zip(*results, strict=True), strict=True)))

"""The plays of a deal reviewed: the last ones in hindsight, or all by what their players knew."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import NamedTuple

from tallyhand.play.advice import Judgement, Option, judged, weighed
from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.advice import PROMPT, advice, worths_for
from tallyhand.play.scopone.expert import ENDING
from tallyhand.play.scopone.position import move_of, new_work, parts_of, position_of
from tallyhand.play.scopone.styles import PLAYOUT, styles_under
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.view import View

LAST_PLAYS = 16
"""Four plays more take forty times as long, which is too long for plain Python."""
LEAST_LOSS = 0.5
"""In points. A smaller one may be no more than a difference between the player's way of going on and the playouts'."""
LEAST_COST = 1.0
"""With the hands known, some other play nearly always does a little better. Less than a point is no bad luck."""
_LOOSE = PLAYOUT._replace(whim=60)
"""With the hands fixed, a sure style would play one line again and again, and a cost would be that line's accident."""
_MOST_PLAYOUTS = 400


class Slip(NamedTuple):
    """A play that cost points, or that missed or allowed a cappotto."""

    number: int
    """Its index in `Deal.moves`."""
    seat: Seat
    lost: int
    """By how much it lowered its side's points less the other side's."""
    better: list[Play]
    """Every play that would have lost nothing."""
    cappotto: bool = False
    """Whether a cappotto hung on it. That outweighs any points, so `lost` may then be 0 or less."""


class Review(NamedTuple):
    start: int
    """The index of the first play that is looked at. A deal that broke off before it has no review."""
    margin: int | None
    """Side 0's final points less side 1's, with best play from there; None if the deal broke off earlier."""
    slips: list[Slip]


def review(deal: Deal, last_plays: int = LAST_PLAYS) -> Review:
    """Review those of a whole deal's last plays that were made, under the deal's rules. All hands must be known."""
    replay, work = deal.restarted(), new_work()
    start = max(0, replay.plays_left - last_plays)
    for play in deal.moves[:start]:
        replay.push(play)
    if len(deal.moves) <= start:
        return Review(start, None, [])

    margin, slips = None, []
    for number, play in enumerate(deal.moves[start:], start):
        position = position_of(replay)
        kept = kernel.solve(work, position, move_of(play), -kernel.BEYOND, kernel.BEYOND)
        best, better = _better_than(kept, [other for other in replay.legal_moves() if other != play], work, position)
        if better:
            (best_cappotto, most), (cappotto, points) = parts_of(best), parts_of(kept)
            slips.append(Slip(number, replay.turn, most - points, better, cappotto != best_cappotto))
        if margin is None:
            _, margin = parts_of(-best if replay.turn & 1 else best)
        replay.push(play)
    return Review(start, margin, slips)


def _better_than(kept: int, plays: list[Play], work: Integers, position: Integers) -> tuple[int, list[Play]]:
    """The best margin, and the plays that reach it if it is more than was kept."""
    best, better = kept, list[Play]()
    for play in plays:
        floor = max(kept, best - 1)
        margin = kernel.solve(work, position, move_of(play), floor, kernel.BEYOND)
        if margin > best:
            best, better = margin, [play]
        elif margin > floor:
            better.append(play)
    return best, better


def fair_review(
    deal: Deal,
    seats: Container[Seat] = range(4),
    effort: int = PROMPT.compiled,
    seed: int = 0,
    match: Match | None = None,
) -> Iterator[Judgement[Play]]:
    """Of the plays that had a choice, by those of these seats whose hand is known. `match` is as it stood before."""
    replay = deal.restarted()
    for number, play in enumerate(deal.moves):
        seat = replay.turn
        if seat in seats and deal.is_known(seat) and len(replay.legal_moves()) > 1:
            options = advice(view := replay.view(seat, match), effort, seed).options
            lay = _as_the_cards_lay(replay, view, min(effort, _MOST_PLAYOUTS), seed) if deal.hands_known else []
            made = next((option for option in lay if option.move == play), None)
            hindsight = (lay[0].move, made.behind) if made else None
            judgement = judged(number, seat, "play", play, options, hindsight, LEAST_LOSS)
            if made and judgement.verdict == "unlucky" and (made.behind < LEAST_COST or made.may_be_best):
                judgement = replace(judgement, verdict="sound")
            yield judgement
        replay.push(play)


def _as_the_cards_lay(deal: Deal, view: View, playouts: int, seed: int) -> list[Option[Play]]:
    """The plays ranked with the real hands."""
    plays, solved = deal.legal_moves(), deal.plays_left <= ENDING
    (worths, point), hands = worths_for(view), deal.start_hands
    turned = Deal(
        hands[deal.first :] + hands[: deal.first], deal.start_table, deal.rules
    )  # the worths are the starter's
    turned.push_plays(deal.moves)
    work, position, styles = new_work(seed % 2**60, worths), position_of(turned), styles_under(deal.rules, (_LOOSE,))
    moves, results = integers(map(move_of, plays)), []
    for _ in range(1 if solved else max(playouts, 2)):
        shares = zeros(len(plays) * kernel.SHARES_SIZE)
        kernel.weigh_moves(work, position, styles, moves, shares, solved)
        results.append([worth / point for worth in shares[kernel.IN_ALL :: kernel.SHARES_SIZE]])
    return weighed(dict(zip(plays, zip(*results, strict=True), strict=True)))

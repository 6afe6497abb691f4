"""The counts of a defender and of an all-pass: what hands take when the policy of `cards` plays the deal out."""

from collections.abc import Iterator

from tallyhand.play.compiling import compiled, zeros
from tallyhand.play.preference.bots import card_kernel
from tallyhand.play.preference.bots.card_kernel import ALL_PASS, DECLARER, DECLARING, RESTS, STRAIN, TRICK_BITS
from tallyhand.play.preference.bots.nets import fitted
from tallyhand.play.preference.kernel import NO_TRUMPS
from tuning.cards import dealer
from tuning.nets import Hand, count_of, saved

CONTRACTS, ALL_PASSES = 400_000, 100_000


def tuned() -> Iterator[tuple[str, object]]:
    trumps, plain = list[Hand](), list[Hand]()
    for hand in _played(DECLARING, CONTRACTS):
        (plain if hand.marked == 1 << NO_TRUMPS else trumps).append(hand)
    yield saved("defending", [count_of(trumps), count_of(plain), count_of(list(_played(ALL_PASS, ALL_PASSES)))])


def _played(game: int, deals: int) -> Iterator[Hand]:
    play_out, deal = compiled(card_kernel.__name__)["play_out"], dealer(game, seed=1)
    work, weights, end = zeros(card_kernel.WORK_SIZE), fitted("cards"), zeros(1)
    for _ in range(deals):
        story, layout = deal()
        story[RESTS], declarer = 0, story[DECLARER]
        play_out(work, weights, story, layout, -1, end)
        for player in {0, 1, 2} - {declarer}:
            place = 0 if declarer < 0 else 2 * declarer + (player - declarer) % 3 - 1
            yield Hand(layout[player], 1 << story[STRAIN], place, end[0] >> TRICK_BITS * player & 15)

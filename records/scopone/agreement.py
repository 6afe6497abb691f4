"""Where a Scopone deal is given in more than one form, how they disagree."""

from collections.abc import Iterator, Sequence

from tallyhand.records.scopone.keys import Counts
from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import named, suit_of
from tallyhand.rules.scopone.points import Haul, Hauls, Pair, primiera
from tallyhand.rules.scopone.primiera import total_of
from tallyhand.rules.scopone.switches import Rules


def piles_against_plays(piles: tuple[Cards, Cards], deal: Deal) -> Iterator[RuleError]:
    for side, name in enumerate(deal.names[:2]):
        if strays := deal.piles[side] & ~piles[side]:
            message = f"by the plays, {named(strays, deal.notation)} went to {name}'s side"
            yield RuleError("contradiction", message, "piles")
            return


def sweeps_against_plays(sweeps: Pair, deal: Deal) -> Iterator[RuleError]:
    for side, name in enumerate(deal.names[:2]):
        if not 0 <= sweeps[side] - deal.sweeps[side] <= (deal.plays_left + 1) // 2:
            message = f"the sweeps of {name}'s side are given as {sweeps[side]}, but the plays show {deal.sweeps[side]}"
            yield RuleError("contradiction", message, "sweeps", seat=side)
            return


def counts_against_plays(hauls: Hauls, deal: Deal) -> Iterator[RuleError]:
    """Counts beside plays that stop early hold at least what those plays took."""
    for fact in ("cards", "diamonds", "settebello"):
        if any(getattr(so_far, fact) > getattr(haul, fact) for so_far, haul in zip(deal.result, hauls, strict=True)):
            yield RuleError("contradiction", f"the plays so far do not leave room for this count of {fact}", fact)
            return


def counts_against_cards(counts: Counts, hauls: Hauls, rules: Rules) -> Iterator[RuleError]:
    """Beside the cards themselves, the counts may be partial."""
    for fact in ("cards", "diamonds", "napola"):
        shown = [getattr(haul, fact) for haul in hauls]
        if any(shown[side] != given for side, given in (getattr(counts, fact) or {}).items()):
            yield RuleError("contradiction", f"the cards show {fact} {shown[0]}-{shown[1]}", fact)
    for fact, seat in (("settebello", counts.settebello), ("rebello", counts.rebello)):
        if seat is not None and not getattr(hauls[seat % 2], fact):
            holder = counts.reader.names[1 - seat % 2]
            yield RuleError("contradiction", f"the cards show the {fact} with {holder}'s side", fact)
    if isinstance(counts.primiera, tuple):
        agrees = counts.primiera == primiera(hauls, rules.primiera == "four-suits")
    else:
        agrees = all(_is_primiera_of(hauls[side], given) for side, given in (counts.primiera or {}).items())
    if not agrees:
        message = f"the cards show a primiera of {hauls[0].primiera} against {hauls[1].primiera}"
        yield RuleError("contradiction", message, "primiera")


def _is_primiera_of(haul: Haul, given: int | list[Card]) -> bool:
    return given == haul.primiera if isinstance(given, int) else _worths(given) == _worths(haul.primiera_cards or ())


def _worths(best: Sequence[Card]) -> list[tuple[int, int]]:
    """The court cards of a suit count the same, so any of them may be shown."""
    return sorted((suit_of(card), total_of([card])) for card in best)

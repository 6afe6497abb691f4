"""Where a Scopone deal is given in more than one form, how they disagree."""

from collections.abc import Iterator, Sequence

from tallyhand.records.scopone.keys import Counts
from tallyhand.records.scopone.words import deck_of
from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.counts import napola_fits
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import diamonds_in, named, suit_of
from tallyhand.rules.scopone.points import Haul, Hauls, Pair, Score, score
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
    sides = [(_most(so_far), _most(haul)) for so_far, haul in zip(deal.result, hauls, strict=True)]
    for fact in sides[0][0]:
        if any(so_far[fact] > room[fact] for so_far, room in sides):
            name = diamonds_in(deal.notation) if fact == "diamonds" else fact
            yield RuleError("contradiction", f"the plays so far do not leave room for this count of {name}", fact)
            return


def _most(haul: Haul) -> dict[str, int]:
    return {"cards": haul.possible_cards[-1], "diamonds": haul.possible_diamonds[-1], "settebello": haul.settebello}


def counts_against_cards(counts: Counts, hauls: Hauls, rules: Rules) -> Iterator[RuleError]:
    """Beside the cards themselves, the counts may be partial."""
    awards = score(hauls, rules).awards
    for fact, name in (("cards", "cards"), ("diamonds", diamonds_in(deck_of(counts.reader).names))):
        shown, given = [getattr(haul, fact) for haul in hauls], getattr(counts, fact) or {}
        if given != awards[fact] if isinstance(given, tuple) else any(shown[side] != given[side] for side in given):
            yield RuleError("contradiction", f"the cards show {name} {shown[0]}-{shown[1]}", fact)
    if not all(napola_fits(run, hauls[side].napola, rules) for side, run in (counts.napola or {}).items()):
        yield RuleError("contradiction", f"the cards show napola {hauls[0].napola}-{hauls[1].napola}", "napola")
    for fact, seat in (("settebello", counts.settebello), ("rebello", counts.rebello)):
        if seat is not None and not getattr(hauls[seat % 2], fact):
            holder = counts.reader.names[1 - seat % 2]
            yield RuleError("contradiction", f"the cards show the {fact} with {holder}'s side", fact)
    if isinstance(counts.primiera, tuple):
        agrees = counts.primiera == awards["primiera"]
    else:
        agrees = all(_is_primiera_of(hauls[side], each, rules) for side, each in (counts.primiera or {}).items())
    if not agrees:
        message = f"the cards show a primiera of {hauls[0].primiera} against {hauls[1].primiera}"
        yield RuleError("contradiction", message, "primiera")


def points_against_score(points: Pair, scored: Score) -> Iterator[RuleError]:
    if points != scored.points:
        awards = ", ".join(f"{point} {ours}-{theirs}" for point, (ours, theirs) in scored.awards.items())
        message = f"the rest of this deal gives {scored.points[0]}-{scored.points[1]}: {awards}"
        yield RuleError("contradiction", message, "points")


def _is_primiera_of(haul: Haul, given: int | list[Card], rules: Rules) -> bool:
    if isinstance(given, int):
        return given == haul.primiera
    return _worths(given, rules) == _worths(haul.primiera_cards or (), rules)


def _worths(best: Sequence[Card], rules: Rules) -> list[tuple[int, int]]:
    """Where the court cards of a suit count the same, any of them may be shown."""
    return sorted((suit_of(card), total_of([card], rules.primiera_courts)) for card in best)

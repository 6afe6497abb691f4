"""Whether counts made at the table can be true."""

from collections.abc import Iterator
from functools import cache

from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.cards import DIAMONDS, REBELLO, SETTEBELLO, STANDARD, Notation, named
from tallyhand.rules.scopone.points import Haul, napola_of
from tallyhand.rules.scopone.primiera import SEVENS, suits_behind
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import count


def sweep_faults(hauls: tuple[Haul, Haul], rules: Rules) -> Iterator[RuleError]:
    for side, haul in enumerate(hauls):
        most = min(haul.cards // 2, 2 * rules.hand_size)
        if haul.sweeps > most:
            message = f"{count(haul.sweeps, 'sweep')} are too many: a pile of {haul.cards} cards allows {most}"
            yield RuleError("impossible-count", message, "sweeps", seat=side)


def count_faults(hauls: tuple[Haul, Haul], notation: Notation = STANDARD) -> Iterator[RuleError]:
    ours, theirs = hauls
    totals = {"cards": (ours.cards + theirs.cards, 40), "diamonds": (ours.diamonds + theirs.diamonds, 10)}
    wrong = [(fact, total, due) for fact, (total, due) in totals.items() if total != due]
    for fact, total, due in wrong:
        yield RuleError("impossible-count", f"the {fact} add up to {total}, but the deck has {due}", fact)
    if not wrong:
        yield from _diamond_faults(hauls)
    yield from _primiera_faults(hauls, notation)


def _diamond_faults(hauls: tuple[Haul, Haul]) -> Iterator[RuleError]:
    for side, haul in enumerate(hauls):
        if haul.diamonds > haul.cards:
            message = f"a pile of {count(haul.cards, 'card')} cannot hold {haul.diamonds} diamonds"
            yield RuleError("impossible-count", message, "diamonds", seat=side)
            return
    ours, theirs = hauls
    ways = [way for way in _ways_to_share_diamonds() if way["diamonds"] == ours.diamonds]
    facts = {"settebello": ours.settebello, "rebello": ours.rebello, "napola": (ours.napola, theirs.napola)}
    for fact, given in facts.items():
        if given not in (None, (None, None)) and not (ways := [way for way in ways if way[fact] == given]):
            message = f"no way to share the diamonds {ours.diamonds}-{theirs.diamonds} fits this {fact} and the rest"
            yield RuleError("impossible-count", message, fact)
            return


@cache
def _ways_to_share_diamonds() -> list[dict[str, object]]:
    diamonds = cards_in(DIAMONDS)
    piles = (set_of(diamonds[rank] for rank in cards_in(choice)) for choice in range(1 << len(diamonds)))
    ways = {
        (pile.bit_count(), pile >> SETTEBELLO & 1, pile >> REBELLO & 1, (napola_of(pile), napola_of(DIAMONDS ^ pile)))
        for pile in piles
    }
    return [dict(zip(("diamonds", "settebello", "rebello", "napola"), way, strict=True)) for way in ways]


def _primiera_faults(hauls: tuple[Haul, Haul], notation: Notation) -> Iterator[RuleError]:
    ours, theirs = hauls
    if ours.primiera_cards is not None and theirs.primiera_cards is not None:
        shown = set_of(ours.primiera_cards), set_of(theirs.primiera_cards)
        if missing := SEVENS & ~(shown[0] | shown[1]):
            message = f"one side has the {named(missing & -missing, notation)}, and it is the best of its suit"
            yield RuleError("impossible-count", message, "primiera")
        elif bool(shown[0] >> SETTEBELLO & 1) != ours.settebello:
            yield RuleError("contradiction", "the side with the settebello has the 7D in its primiera", "primiera")
        elif any(
            bool(cards & DIAMONDS) != bool(haul.diamonds) or cards.bit_count() > haul.cards
            for cards, haul in zip(shown, hauls, strict=True)
        ):
            yield RuleError("contradiction", "these cards do not fit the counts of cards and diamonds", "primiera")
    elif ours.primiera is not None and theirs.primiera is not None:
        if not suits_behind((ours.primiera, theirs.primiera), int(theirs.settebello)):
            message = f"no two piles make a primiera of {ours.primiera} against {theirs.primiera} with this settebello"
            yield RuleError("impossible-count", message, "primiera")
    elif any(not haul.cards and not other.primiera_won for haul, other in (hauls, hauls[::-1])):
        yield RuleError("contradiction", "a side that took every card has the primiera", "primiera")

"""Whether counts made at the table can be true."""

from collections.abc import Iterator
from functools import cache

from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.deck import DIAMONDS, OF_SUIT, REBELLO, SETTEBELLO, Notation, named, value_of
from tallyhand.rules.scopone.points import Haul, Hauls, napola_of, primieras_of
from tallyhand.rules.scopone.primiera import SEVENS, shares, total_of
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import count


def sweep_faults(hauls: Hauls, rules: Rules) -> Iterator[RuleError]:
    for side, haul in enumerate(hauls):
        most = min(haul.cards // 2, 2 * rules.hand_size)
        if haul.sweeps > most:
            message = f"a pile of {count(haul.cards, 'card')} allows {count(most, 'sweep')} at most, not {haul.sweeps}"
            yield RuleError("impossible-count", message, "sweeps", seat=side)
            return
    if (total := hauls[0].sweeps + hauls[1].sweeps) > (most := most_sweeps(rules)):
        message = f"a sweep leaves the next player nothing to take, so a deal has {most} at most, not {total}"
        yield RuleError("impossible-count", message, "sweeps")


def most_sweeps(rules: Rules) -> int:
    """Every other play. From an empty table those are the even ones, of which the last may not count."""
    every_other = 2 * rules.hand_size
    return every_other if rules.table_size or rules.last_card_sweep else every_other - 1


def can_be_won(pile: Cards) -> bool:
    """A capture holds its value twice, and the deck's values are even too, so no pile's values make an odd sum."""
    return sum(map(value_of, cards_in(pile))) % 2 == 0


def count_faults(hauls: Hauls, rules: Rules, notation: Notation) -> list[RuleError]:
    """Each step rests on the counts before it, so only the first that fails is reported."""
    ours, theirs = hauls
    if faults := list(_total_faults(hauls)) or list(_diamond_faults(hauls)):
        return faults
    if ours.primiera_cards is None or theirs.primiera_cards is None:
        return list(_primiera_faults(hauls, rules))
    return list(_best_card_faults(ours, (set_of(ours.primiera_cards), set_of(theirs.primiera_cards)), notation))


def _total_faults(hauls: Hauls) -> Iterator[RuleError]:
    ours, theirs = hauls
    for fact, total, due in (
        ("cards", ours.cards + theirs.cards, 40),
        ("diamonds", ours.diamonds + theirs.diamonds, 10),
    ):
        if total != due:
            yield RuleError("impossible-count", f"the {fact} add up to {total}, but the deck has {due}", fact)


def _diamond_faults(hauls: Hauls) -> Iterator[RuleError]:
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


def _primiera_faults(hauls: Hauls, rules: Rules) -> Iterator[RuleError]:
    ours, theirs = hauls
    if ours.primiera is not None:
        if next(primieras_of(hauls), None) is None:
            message = f"no two piles with these counts make a primiera of {ours.primiera} against {theirs.primiera}"
            yield RuleError("impossible-count", message, "primiera")
        return
    named_winner = 0 if ours.primiera_won else 1 if theirs.primiera_won else None
    if all(each.winner(rules.primiera == "four-suits") != named_winner for each in primieras_of(hauls)):
        yield RuleError("impossible-count", "no two piles with these counts give the primiera this way", "primiera")


def _best_card_faults(haul: Haul, best: tuple[Cards, Cards], notation: Notation) -> Iterator[RuleError]:
    """`haul` is the first side's."""
    if missing := SEVENS & ~(best[0] | best[1]):
        message = f"one side has the {named(missing & -missing, notation)}, and it is the best of its suit"
        yield RuleError("impossible-count", message, "primiera")
        return
    if bool(best[0] >> SETTEBELLO & 1) != haul.settebello:
        yield RuleError("contradiction", "the side with the settebello has the 7D in its primiera", "primiera")
        return
    diamonds, *others = (
        shares()[total_of(cards_in(best[0] & suit)), total_of(cards_in(best[1] & suit))] for suit in OF_SUIT
    )
    fewest, most = sum(each.fewest for each in others), sum(each.most for each in others)
    if not (diamonds.fewest <= haul.diamonds <= diamonds.most and fewest <= haul.cards - haul.diamonds <= most):
        yield RuleError("contradiction", "these cards do not fit the counts of cards and diamonds", "primiera")

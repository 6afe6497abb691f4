"""A Scopone deal as it was counted at the table."""

from tallyhand.records.scopone.keys import Counts, Won, refuse
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import set_of
from tallyhand.rules.scopone.counts import count_faults
from tallyhand.rules.scopone.deck import suit_of
from tallyhand.rules.scopone.points import Haul, Hauls, Pair
from tallyhand.rules.scopone.primiera import total_of
from tallyhand.rules.scopone.switches import Rules


def pair_of(given: dict[int, int] | None, total: int = 0) -> Pair:
    """Where the total is fixed, a missing figure is the rest, and elsewhere 0."""
    given = given or {}
    rest = max(0, total - sum(given.values())) if total else 0
    return given.get(0, rest), given.get(1, rest)


def counted_hauls(counts: Counts, sweeps: Pair, rules: Rules) -> Hauls:
    needed = ["cards", "diamonds", "settebello"]
    if rules.primiera != "off":
        needed.append("primiera")
    if rules.rebello:
        needed.append("rebello")
    if not counts.require(*needed):
        raise ReportedError
    reader, deck = counts.reader, deck_of(counts.reader)
    ours, theirs = (_with_primiera(counts, side, _haul(counts, side, sweeps[side], rules), rules) for side in range(2))
    if (ours.primiera_cards is None) != (theirs.primiera_cards is None):  # one side's cards, and the other's total
        ours, theirs = ours._replace(primiera_cards=None), theirs._replace(primiera_cards=None)
    if shared := set_of(ours.primiera_cards or ()) & set_of(theirs.primiera_cards or ()):
        word, name = deck.word_of(reader, node_of(reader, counts.at("primiera"), 1, sides=True), shared)
        raise reader.error(word, "repeated-card", f"{name} is in the primiera of both sides")
    refuse(counts, count_faults((ours, theirs), rules, deck.names))
    return ours, theirs


def _haul(counts: Counts, side: int, sweeps: int, rules: Rules) -> Haul:
    cards, cards_won = _share(counts.cards, side, 40)
    diamonds, diamonds_won = _share(counts.diamonds, side, 10)
    return Haul(
        sweeps,
        cards=cards,
        cards_won=cards_won,
        diamonds=diamonds,
        diamonds_won=diamonds_won,
        settebello=counts.settebello in (side, side + 2),
        napola=pair_of(counts.napola)[side] if rules.napola else None,
        rebello=counts.rebello in (side, side + 2) if rules.rebello else None,
    )


def _share(given: dict[int, int] | Won | None, side: int, total: int) -> tuple[int | None, bool]:
    """A side's number, which a tie gives too; or else whether it is the winner."""
    if not isinstance(given, tuple):
        return pair_of(given, total)[side], False
    return None if any(given) else total // 2, given[side]


def _with_primiera(counts: Counts, side: int, haul: Haul, rules: Rules) -> Haul:
    if rules.primiera == "off":
        return haul
    if isinstance(counts.primiera, tuple):
        return haul._replace(primiera_won=counts.primiera[side])
    given = (counts.primiera or {}).get(side)
    if given is None:
        message = "'primiera' needs both sides' cards or totals, or the winner's name"
        raise counts.error("primiera", "missing-key", message)
    if isinstance(given, int):
        return haul._replace(primiera=given)
    if len({suit_of(card) for card in given}) < len(given):
        node = node_of(counts.reader, counts.at("primiera"), side, sides=True)
        raise counts.reader.error(node, "impossible-count", "a primiera is a side's one best card in each suit")
    return haul._replace(primiera=total_of(given, rules.primiera_courts), primiera_cards=tuple(given))

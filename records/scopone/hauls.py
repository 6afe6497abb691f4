"""What each side took, from whichever of plays, piles and counts a deal gives; each is checked against the others."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TypeAlias

from tallyhand.records.forms import Form
from tallyhand.records.players import node_of
from tallyhand.records.reader import ReportedError
from tallyhand.records.scopone.format import Counts, DealForm
from tallyhand.records.scopone.words import deck_of
from tallyhand.rules.cards import Cards, set_of
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.cards import DECK, named, suit_of
from tallyhand.rules.scopone.counts import count_faults, sweep_faults
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.points import Haul, Pair, haul_of, primiera
from tallyhand.rules.scopone.primiera import total_of
from tallyhand.rules.scopone.switches import Rules

Hauls: TypeAlias = tuple[Haul, Haul]


def hauls_of(form: DealForm, deal: Deal | None, rules: Rules) -> Hauls | None:
    """None for a deal that is unfinished."""
    sweeps = _pair(form.sweeps or {})
    piles = _piles(form, form.piles) if form.piles else None
    if deal is not None:
        _check_against_plays(form, deal, piles)
    if form.counts:
        _check_house_rules(form.counts, rules)
    if deal is not None and deal.finished:
        hauls = deal.hauls()
    else:
        if deal is not None and form.sweeps is None:
            sweeps = deal.sweeps[0], deal.sweeps[1]
        if piles:
            hauls = haul_of(piles[0], sweeps[0]), haul_of(piles[1], sweeps[1])
        elif form.counts:
            hauls = _counted(form.counts, sweeps, rules)
            if deal is not None:
                _refuse(form.counts, _outgrown(hauls, deal))
        elif deal is not None:
            return None
        else:
            raise form.error("plays", "missing-key", "a deal needs 'plays', 'piles' or 'counts'")
        _refuse(form, sweep_faults(hauls, rules))
    if form.counts and (piles or (deal is not None and deal.finished)):
        _check_counts(form.counts, hauls, rules)
    return hauls


def _pair(given: dict[int, int], total: int | None = None) -> Pair:
    """Where the total is fixed, a missing figure is the rest."""
    rest = 0 if total is None else max(0, total - sum(given.values()))
    return given.get(0, rest), given.get(1, rest)


def _refuse(form: Form, faults: Iterable[RuleError]) -> None:
    errors = []
    for fault in faults:
        node = form.at(fault.fact)
        node = node if fault.seat is None else node_of(form.reader, node, fault.seat, sides=True)
        errors.append(form.reader.error(node, fault.code, fault.message))
    if errors:
        raise errors[0]


def _piles(form: DealForm, given: dict[int, Cards]) -> tuple[Cards, Cards]:
    reader, deck = form.reader, deck_of(form.reader)
    find = partial(node_of, reader, form.at("piles"), sides=True)
    taken = deck.dealt_once(
        reader, [(f"{reader.names[side]}'s pile", given[side], partial(find, side)) for side in given]
    )
    if len(given) == 2 and taken != DECK:
        raise form.error("piles", "card-count", f"neither pile holds {named(DECK ^ taken, deck.names)}")
    return given.get(0, DECK ^ taken), given.get(1, DECK ^ taken)


def _check_against_plays(form: DealForm, deal: Deal, piles: tuple[Cards, Cards] | None) -> None:
    faults = []
    for side, name in enumerate(deal.names[:2]):
        if piles and (strays := deal.piles[side] & ~piles[side]):
            message = f"by the plays, {named(strays, deal.notation)} went to {name}'s side"
            faults.append(RuleError("contradiction", message, "piles"))
        written, made = (form.sweeps or {}).get(side, 0), deal.sweeps[side]
        if form.sweeps is not None and not made <= written <= made + (deal.plays_left + 1) // 2:
            message = f"the sweeps of {name}'s side are given as {written}, but the plays show {made}"
            faults.append(RuleError("contradiction", message, "sweeps", seat=side))
    _refuse(form, {fault.fact: fault for fault in faults}.values())


def _outgrown(hauls: Hauls, deal: Deal) -> Iterator[RuleError]:
    """Counts beside plays that stop early hold at least what those plays took."""
    for fact in ("cards", "diamonds", "settebello"):
        if any(getattr(so_far, fact) > getattr(haul, fact) for so_far, haul in zip(deal.hauls(), hauls, strict=True)):
            yield RuleError("contradiction", f"the plays so far do not leave room for this count of {fact}", fact)
            return


def _check_house_rules(counts: Counts, rules: Rules) -> None:
    off = [name for name, is_on in (("napola", rules.napola), ("rebello", rules.rebello)) if not is_on]
    message = "'{0}' is not part of these rules: the switch '{0}' is false"
    _refuse(counts, (RuleError("switched-off", message.format(name), name) for name in off if name in counts.nodes))


def _counted(counts: Counts, sweeps: Pair, rules: Rules) -> Hauls:
    counts.require("cards", "diamonds", "settebello", "primiera", *["rebello"] * rules.rebello)
    if counts.unreadable or counts.settebello is None:
        raise ReportedError
    cards, diamonds = _pair(counts.cards or {}, 40), _pair(counts.diamonds or {}, 10)
    napola = _pair(counts.napola or {})
    ours, theirs = (
        _with_primiera(
            counts, side, Haul(sweeps[side], cards[side], diamonds[side], counts.settebello % 2 == side)
        )._replace(
            napola=napola[side] if rules.napola else None,
            rebello=None if counts.rebello is None else counts.rebello % 2 == side,
        )
        for side in range(2)
    )
    if (ours.primiera_cards is None) != (theirs.primiera_cards is None):  # one side's cards, and the other's total
        ours, theirs = ours._replace(primiera_cards=None), theirs._replace(primiera_cards=None)
    if shared := set_of(ours.primiera_cards or ()) & set_of(theirs.primiera_cards or ()):
        word, name = deck_of(counts.reader).word_of(
            counts.reader, node_of(counts.reader, counts.at("primiera"), 1, True), shared
        )
        raise counts.reader.error(word, "repeated-card", f"{name} is in the primiera of both sides")
    _refuse(counts, count_faults((ours, theirs), rules, deck_of(counts.reader).names))
    return ours, theirs


def _with_primiera(counts: Counts, side: int, haul: Haul) -> Haul:
    if isinstance(counts.primiera, tuple):
        return haul._replace(primiera_won=counts.primiera[side])
    given = (counts.primiera or {}).get(side)
    if given is None:
        raise counts.error(
            "primiera", "missing-key", "'primiera' needs both sides' cards or totals, or the winner's name"
        )
    if isinstance(given, int):
        return haul._replace(primiera=given)
    if len({suit_of(card) for card in given}) < len(given):
        node = node_of(counts.reader, counts.at("primiera"), side, sides=True)
        raise counts.reader.error(node, "impossible-count", "a primiera is a side's one best card in each suit")
    return haul._replace(primiera=total_of(tuple(given)), primiera_cards=tuple(given))


def _check_counts(counts: Counts, hauls: Hauls, rules: Rules) -> None:
    """Counts beside the cards themselves may be partial, but must agree with them."""
    names, faults = counts.reader.names, []
    for fact in ("cards", "diamonds", "napola"):
        shown = [getattr(haul, fact) for haul in hauls]
        if any(shown[side] != given for side, given in (getattr(counts, fact) or {}).items()):
            faults.append(RuleError("contradiction", f"the cards show {fact} {shown[0]}-{shown[1]}", fact))
    for fact, seat in (("settebello", counts.settebello), ("rebello", counts.rebello)):
        if seat is not None and not getattr(hauls[seat % 2], fact):
            faults.append(
                RuleError("contradiction", f"the cards show the {fact} with {names[1 - seat % 2]}'s side", fact)
            )
    if isinstance(counts.primiera, tuple):
        agrees = counts.primiera == primiera(hauls, rules.primiera == "four-suits")
    else:
        agrees = all(_is_primiera_of(hauls[side], given) for side, given in (counts.primiera or {}).items())
    if not agrees:
        message = f"the cards show a primiera of {hauls[0].primiera} against {hauls[1].primiera}"
        faults.append(RuleError("contradiction", message, "primiera"))
    _refuse(counts, faults)


def _is_primiera_of(haul: Haul, given: int | list[int]) -> bool:
    if isinstance(given, int):
        return given == haul.primiera
    # The court cards of a suit count the same, so any of them may be shown.
    best = haul.primiera_cards or ()
    return {(suit_of(card), total_of((card,))) for card in given} == {
        (suit_of(card), total_of((card,))) for card in best
    }

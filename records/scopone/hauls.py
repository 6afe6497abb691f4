"""What each side took, from whichever of plays, piles and counts a deal gives."""

from functools import partial

from tallyhand.records.scopone import agreement
from tallyhand.records.scopone.counted import counted_hauls, pair_of
from tallyhand.records.scopone.keys import Counts, DealForm, refuse
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.values.players import node_of
from tallyhand.rules.cards import Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.counts import sweep_faults
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DECK, named
from tallyhand.rules.scopone.points import Hauls, haul_of
from tallyhand.rules.scopone.switches import Rules


def hauls_of(form: DealForm, deal: Deal | None, rules: Rules) -> Hauls | None:
    """The fullest form decides, and the others must agree with it. None for a deal that is unfinished."""
    counts, piles = form.counts, _piles(form, form.piles) if form.piles else None
    sweeps = (deal.sweeps[0], deal.sweeps[1]) if deal and form.sweeps is None else pair_of(form.sweeps)
    if deal and (piles or form.sweeps is not None):
        piles_faults = agreement.piles_against_plays(piles, deal) if piles else ()
        refuse(form, [*piles_faults, *agreement.sweeps_against_plays(sweeps, deal)])
    if counts:
        _refuse_house_points(counts, rules)

    if deal and deal.finished:
        hauls = deal.result
    elif piles:
        hauls = haul_of(piles[0], sweeps[0]), haul_of(piles[1], sweeps[1])
    elif counts:
        hauls = counted_hauls(counts, sweeps, rules)
        refuse(counts, agreement.counts_against_plays(hauls, deal) if deal else ())
    elif deal:
        return None
    else:
        raise form.error("plays", "missing-key", "a deal needs 'plays', 'piles' or 'counts'")

    if form.sweeps:
        refuse(form, sweep_faults(hauls, rules))
    if counts and (piles or (deal and deal.finished)):
        refuse(counts, agreement.counts_against_cards(counts, hauls, rules))
    return hauls


def _piles(form: DealForm, given: dict[int, Cards]) -> tuple[Cards, Cards]:
    reader, deck = form.reader, deck_of(form.reader)
    find = partial(node_of, reader, form.at("piles"), sides=True)
    holdings = [(f"{reader.names[side]}'s pile", pile, partial(find, side)) for side, pile in given.items()]
    rest = DECK ^ deck.dealt_once(reader, holdings)
    if len(given) == 2 and rest:
        raise form.error("piles", "card-count", f"neither pile holds {named(rest, deck.names)}")
    return given.get(0, rest), given.get(1, rest)


def _refuse_house_points(counts: Counts, rules: Rules) -> None:
    off = [name for name, is_on in (("napola", rules.napola), ("rebello", rules.rebello)) if not is_on]
    message = "'{0}' is not part of these rules: the switch '{0}' is false"
    refuse(counts, (RuleError("switched-off", message.format(name), name) for name in off if name in counts.nodes))

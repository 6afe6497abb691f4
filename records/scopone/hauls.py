"""What each side took and scored, from whichever of plays, piles, counts and points a deal gives."""

from functools import partial

from tallyhand.records.scopone import agreement
from tallyhand.records.scopone.counted import counted_hauls, pair_of
from tallyhand.records.scopone.keys import Counts, DealForm, refuse
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.values.players import node_of
from tallyhand.rules.cards import Cards
from tallyhand.rules.errors import RuleError
from tallyhand.rules.house_rules import spelt
from tallyhand.rules.scopone.counts import can_be_scored, can_be_scored_if, sweep_faults
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DECK, named
from tallyhand.rules.scopone.points import Hauls, Pair, Score, haul_of, score
from tallyhand.rules.scopone.switches import Rules


def score_of(form: DealForm, deal: Deal | None, rules: Rules) -> Score | None:
    """The fullest form decides, and the others must agree with it. None for a deal that is unfinished."""
    hauls = _hauls(form, deal, rules)
    if not form.points:
        return hauls and score(hauls, rules)
    points = pair_of(form.points)
    if hauls is None:
        _refuse_impossible(form, points, deal, rules)
        return Score(rules, None, {}, points)
    scored = score(hauls, rules)
    refuse(form, agreement.points_against_score(points, scored))
    return scored


def _refuse_impossible(form: DealForm, points: Pair, deal: Deal | None, rules: Rules) -> None:
    """Points that stand alone, or beside no more than sweeps and plays that stop early."""

    def fits(hauls: Hauls) -> bool:
        sweeps = hauls[0].sweeps, hauls[1].sweeps
        if form.sweeps is not None and sweeps != pair_of(form.sweeps):
            return False
        return not deal or not [
            *agreement.sweeps_against_plays(sweeps, deal),
            *agreement.counts_against_plays(hauls, deal),
        ]

    ours, theirs = points
    if not can_be_scored(points, rules):
        why = "" if ours or theirs else ": the settebello is always somebody's"
        raise form.error("points", "impossible-count", f"no deal gives {ours}-{theirs} under these rules{why}")
    if (deal or form.sweeps is not None) and not can_be_scored_if(points, rules, fits):
        others = "plays" if deal else "sweeps"
        raise form.error("points", "contradiction", f"no deal with these {others} gives {ours}-{theirs}")


def _hauls(form: DealForm, deal: Deal | None, rules: Rules) -> Hauls | None:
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
        hauls = haul_of(piles[0], sweeps[0], rules), haul_of(piles[1], sweeps[1], rules)
    elif counts:
        hauls = counted_hauls(counts, sweeps, rules)
        refuse(counts, agreement.counts_against_plays(hauls, deal) if deal else ())
    elif deal or form.points:
        return None
    else:
        raise form.error("plays", "missing-key", "a deal needs 'plays', 'piles', 'counts' or 'points'")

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
    off = {
        "primiera": rules.primiera == "off",
        "napola": not rules.napola,
        "rebello": not rules.rebello,
    }
    message = "'{0}' is not part of these rules: the switch '{0}' is {1}"
    given = (name for name in off if off[name] and name in counts.nodes)
    refuse(
        counts, (RuleError("switched-off", message.format(name, spelt(getattr(rules, name))), name) for name in given)
    )

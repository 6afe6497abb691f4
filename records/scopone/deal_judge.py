"""What each side took and scored, from whichever of plays, piles, counts and points a deal gives."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tallyhand.records.scopone.keys import RESULT_HINT, Counts, DealForm, Won, refuse
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Card, Cards, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.house_rules import spelt
from tallyhand.rules.scopone.counts import can_be_scored, can_be_scored_if, count_faults, napola_fits, sweep_faults
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DECK, diamonds_in, named, suit_of
from tallyhand.rules.scopone.match import can_end_at
from tallyhand.rules.scopone.points import POINT_NAMES, Haul, Hauls, Pair, Score, haul_of, score, total_of
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import joined, msg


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
    if points != scored.points:
        awards = joined(
            ", ", [joined(" ", [POINT_NAMES[point], _dashed(pair)]) for point, pair in scored.awards.items()]
        )
        message = msg("the rest of this deal gives {points}: {awards}", points=_dashed(scored.points), awards=awards)
        raise form.error("points", "contradiction", message)
    return scored


def _refuse_impossible(form: DealForm, points: Pair, deal: Deal | None, rules: Rules) -> None:
    """Points that stand alone, or beside no more than sweeps and plays that stop early."""

    def fits(hauls: Hauls) -> bool:
        sweeps = hauls[0].sweeps, hauls[1].sweeps
        if form.sweeps is not None and sweeps != pair_of(form.sweeps):
            return False
        return not deal or not [*_sweeps_against_plays(sweeps, deal), *_counts_against_plays(hauls, deal)]

    if not can_be_scored(points, rules):
        message = msg("no deal gives {points} under these rules", points=_dashed(points))
        why = "" if any(points) else msg("the settebello is always somebody's")
        hint = RESULT_HINT if can_end_at(points, rules) else ""
        raise form.error("points", "impossible-count", joined("; ", [joined(": ", [message, why]), hint]))
    if (deal or form.sweeps is not None) and not can_be_scored_if(points, rules, fits):
        if deal:
            message = msg("no deal with these plays gives {points}", points=_dashed(points))
        else:
            message = msg("no deal with these sweeps gives {points}", points=_dashed(points))
        raise form.error("points", "contradiction", message)


def _hauls(form: DealForm, deal: Deal | None, rules: Rules) -> Hauls | None:
    counts, piles = form.counts, _piles(form, form.piles) if form.piles else None
    sweeps = (deal.sweeps[0], deal.sweeps[1]) if deal and form.sweeps is None else pair_of(form.sweeps)
    if deal and (piles or form.sweeps is not None):
        piles_faults = _piles_against_plays(piles, deal) if piles else ()
        refuse(form, [*piles_faults, *_sweeps_against_plays(sweeps, deal)])
    if counts:
        _refuse_house_points(counts, rules)

    if deal and deal.finished:
        hauls = deal.result
    elif piles:
        hauls = haul_of(piles[0], sweeps[0], rules), haul_of(piles[1], sweeps[1], rules)
    elif counts:
        hauls = _counted_hauls(counts, sweeps, rules)
        refuse(counts, _counts_against_plays(hauls, deal) if deal else ())
    elif deal or form.points:
        return None
    else:
        raise form.error("plays", "missing-key", msg("a deal needs 'plays', 'piles', 'counts' or 'points'"))

    if form.sweeps:
        refuse(form, sweep_faults(hauls, rules))
    if counts and (piles or (deal and deal.finished)):
        refuse(counts, _counts_against_cards(counts, hauls, rules))
    return hauls


def _piles(form: DealForm, given: dict[int, Cards]) -> tuple[Cards, Cards]:
    reader, deck = form.reader, deck_of(form.reader)
    find = partial(node_of, reader, form.at("piles"), sides=True)
    holdings = [
        (msg("{name}'s pile", name=reader.names[side]), pile, partial(find, side)) for side, pile in given.items()
    ]
    rest = DECK ^ deck.dealt_once(reader, holdings)
    if len(given) == 2 and rest:
        raise form.error("piles", "card-count", msg("neither pile holds {cards}", cards=named(rest, deck.names)))
    return given.get(0, rest), given.get(1, rest)


def _refuse_house_points(counts: Counts, rules: Rules) -> None:
    faults = []
    for name, is_on in (("primiera", rules.primiera != "off"), ("napola", rules.napola), ("rebello", rules.rebello)):
        if name in counts.nodes and not is_on:
            setting = spelt(getattr(rules, name))
            message = msg(
                "'{key}' is not part of these rules: the switch '{key}' is {setting}", key=name, setting=setting
            )
            faults.append(RuleError("switched-off", message, name))
    refuse(counts, faults)


def pair_of(given: dict[int, int] | None, total: int = 0) -> Pair:
    """Where the total is fixed, a missing figure is the rest, and elsewhere 0."""
    given = given or {}
    rest = max(0, total - sum(given.values())) if total else 0
    return given.get(0, rest), given.get(1, rest)


def _counted_hauls(counts: Counts, sweeps: Pair, rules: Rules) -> Hauls:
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
        raise reader.error(word, "repeated-card", msg("{card} is in the primiera of both sides", card=name))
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
        message = msg("'primiera' needs both sides' cards or totals, or the winner's name")
        raise counts.error("primiera", "missing-key", message)
    if isinstance(given, int):
        return haul._replace(primiera=given)
    if len({suit_of(card) for card in given}) < len(given):
        node = node_of(counts.reader, counts.at("primiera"), side, sides=True)
        raise counts.reader.error(node, "impossible-count", msg("a primiera is a side's one best card in each suit"))
    return haul._replace(primiera=total_of(given, rules.primiera_courts), primiera_cards=tuple(given))


def _piles_against_plays(piles: tuple[Cards, Cards], deal: Deal) -> Iterator[RuleError]:
    for side, name in enumerate(deal.names[:2]):
        if strays := deal.piles[side] & ~piles[side]:
            message = msg("by the plays, {cards} went to {name}'s side", cards=named(strays, deal.notation), name=name)
            yield RuleError("contradiction", message, "piles")
            return


def _sweeps_against_plays(sweeps: Pair, deal: Deal) -> Iterator[RuleError]:
    for side, name in enumerate(deal.names[:2]):
        if not 0 <= sweeps[side] - deal.sweeps[side] <= (deal.plays_left + 1) // 2:
            message = msg(
                "the sweeps of {name}'s side are given as {given}, but the plays show {shown}",
                name=name,
                given=sweeps[side],
                shown=deal.sweeps[side],
            )
            yield RuleError("contradiction", message, "sweeps", seat=side)
            return


def _counts_against_plays(hauls: Hauls, deal: Deal) -> Iterator[RuleError]:
    """Counts beside plays that stop early hold at least what those plays took."""
    sides = [(_most(so_far), _most(haul)) for so_far, haul in zip(deal.result, hauls, strict=True)]
    for fact in sides[0][0]:
        if any(so_far[fact] > room[fact] for so_far, room in sides):
            name = diamonds_in(deal.notation) if fact == "diamonds" else POINT_NAMES[fact]
            message = msg("the plays so far do not leave room for this count of {point}", point=name)
            yield RuleError("contradiction", message, fact)
            return


def _most(haul: Haul) -> dict[str, int]:
    return {"cards": haul.possible_cards[-1], "diamonds": haul.possible_diamonds[-1], "settebello": haul.settebello}


def _counts_against_cards(counts: Counts, hauls: Hauls, rules: Rules) -> Iterator[RuleError]:
    """Beside the cards themselves, the counts may be partial."""
    awards = score(hauls, rules).awards
    for fact, name in (("cards", POINT_NAMES["cards"]), ("diamonds", diamonds_in(deck_of(counts.reader).names))):
        shown, given = [getattr(haul, fact) for haul in hauls], getattr(counts, fact) or {}
        if given != awards[fact] if isinstance(given, tuple) else any(shown[side] != given[side] for side in given):
            message = msg("the cards show {point} {counts}", point=name, counts=_dashed(shown))
            yield RuleError("contradiction", message, fact)
    if not all(napola_fits(run, hauls[side].napola, rules) for side, run in (counts.napola or {}).items()):
        message = msg("the cards show napola {counts}", counts=_dashed(haul.napola for haul in hauls))
        yield RuleError("contradiction", message, "napola")
    for fact, seat in (("settebello", counts.settebello), ("rebello", counts.rebello)):
        if seat is not None and not getattr(hauls[seat % 2], fact):
            holder = counts.reader.names[1 - seat % 2]
            message = msg("the cards show the {point} with {name}'s side", point=POINT_NAMES[fact], name=holder)
            yield RuleError("contradiction", message, fact)
    if isinstance(counts.primiera, tuple):
        agrees = counts.primiera == awards["primiera"]
    else:
        agrees = all(_is_primiera_of(hauls[side], each, rules) for side, each in (counts.primiera or {}).items())
    if not agrees:
        notation = deck_of(counts.reader).names
        ours, theirs = (
            haul.primiera if rules.primiera_by == "sum" else named(set_of(haul.primiera_cards or ()), notation)
            for haul in hauls
        )
        message = msg("the cards show a primiera of {ours} against {theirs}", ours=ours, theirs=theirs)
        yield RuleError("contradiction", message, "primiera")


def _is_primiera_of(haul: Haul, given: int | list[Card], rules: Rules) -> bool:
    if isinstance(given, int):
        return given == haul.primiera
    return _worths(given, rules) == _worths(haul.primiera_cards or (), rules)


def _worths(best: Sequence[Card], rules: Rules) -> list[tuple[int, int]]:
    """Where the court cards of a suit count the same, any of them may be shown."""
    return sorted((suit_of(card), total_of([card], rules.primiera_courts)) for card in best)


def _dashed(pair: Iterable[int | None]) -> str:
    return "-".join(map(str, pair))

"""What each side took and scored, from whichever of plays, piles, counts and points a deal gives."""

from collections.abc import Iterator, Sequence
from functools import partial

from tallyhand.records.scopone.keys import Counts, DealForm, Won, refuse
from tallyhand.records.scopone.logged_plays import part_of, play_nodes, taken_word
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.house_rules import spelt
from tallyhand.rules.scopone.counts import can_be_scored, can_be_scored_if, count_faults, napola_fits, sweep_faults
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DECK, WrittenPlay, diamonds_in, named, suit_of
from tallyhand.rules.scopone.points import Haul, Hauls, Pair, Score, haul_of, score, total_of
from tallyhand.rules.scopone.switches import Rules

# MERGED Where a Scopone deal is given in more than one form, how they disagree.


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


# MERGED A Scopone deal as it was counted at the table.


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
    refuse(form, points_against_score(points, scored))
    return scored


def _refuse_impossible(form: DealForm, points: Pair, deal: Deal | None, rules: Rules) -> None:
    """Points that stand alone, or beside no more than sweeps and plays that stop early."""

    def fits(hauls: Hauls) -> bool:
        sweeps = hauls[0].sweeps, hauls[1].sweeps
        if form.sweeps is not None and sweeps != pair_of(form.sweeps):
            return False
        return not deal or not [
            *sweeps_against_plays(sweeps, deal),
            *counts_against_plays(hauls, deal),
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
        piles_faults = piles_against_plays(piles, deal) if piles else ()
        refuse(form, [*piles_faults, *sweeps_against_plays(sweeps, deal)])
    if counts:
        _refuse_house_points(counts, rules)

    if deal and deal.finished:
        hauls = deal.result
    elif piles:
        hauls = haul_of(piles[0], sweeps[0], rules), haul_of(piles[1], sweeps[1], rules)
    elif counts:
        hauls = counted_hauls(counts, sweeps, rules)
        refuse(counts, counts_against_plays(hauls, deal) if deal else ())
    elif deal or form.points:
        return None
    else:
        raise form.error("plays", "missing-key", "a deal needs 'plays', 'piles', 'counts' or 'points'")

    if form.sweeps:
        refuse(form, sweep_faults(hauls, rules))
    if counts and (piles or (deal and deal.finished)):
        refuse(counts, counts_against_cards(counts, hauls, rules))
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


# MERGED A Scopone deal that is recorded card by card.


class Follower:
    """Takes one deal's plays up to the first that is said to be another player's than the one in turn."""

    def __init__(self, form: DealForm, first: Seat, explicit: bool, by_sides: bool) -> None:
        self.form, self.first = form, first
        self.plays, places = form.plays or ([], {})
        self.out_of_turn: int | None = None
        for index, (seat, by_name) in places.items():
            due = first + index if by_name else index
            if (seat - due) % (2 if by_name and by_sides and seat < 2 else 4):
                self.plays, self.out_of_turn = self.plays[:index], index
                break
        if explicit:
            self.plays = [(card, takes or 0) for card, takes in self.plays]

    def follow(self, deal: Deal) -> None:
        reader = self.form.reader
        try:
            deal.push_plays(self.plays)
        except RuleError as error:
            node = play_nodes(reader, self.form.at("plays"))[len(deal.moves)]
            word = part_of(reader, node, "card") if error.card is None else taken_word(reader, node, error.card)
            raise reader.error(word, error.code, error.message, play=len(deal.moves) + 1) from None
        self.refuse_wrong_seat()

    def refuse_wrong_seat(self) -> None:
        if (index := self.out_of_turn) is not None:
            reader = self.form.reader
            word = part_of(reader, play_nodes(reader, self.form.at("plays"))[index], "seat")
            message = (
                f"play {index + 1} is for {reader.names[(self.first + index) % 4]}, in seat {index % 4}; "
                "seat 0 plays first in this deal, and follows the dealer"
            )
            raise reader.error(word, "contradiction", message, play=index + 1)


def dealt(follower: Follower, rules: Rules) -> Deal:
    """The engine before the first play. Hands and table that are left out follow from the rest."""
    form, first = follower.form, follower.first
    reader, deck = form.reader, deck_of(form.reader)
    hands, table = dict(form.hands or {}), form.table
    known = DECK if _is_whole_deck(hands, table or 0, rules) else _cards_given(form, rules)

    table_known = table is not None or not rules.table_size
    missing = [seat for seat in range(4) if seat not in hands]
    if table_known and len(missing) == 1:
        hands[missing[0]], known = DECK & ~known, DECK
    elif missing:
        known = _add_played(form, follower.plays[: 4 * rules.hand_size], hands, known, first)
    if not table_known and known.bit_count() + rules.table_size != 40:
        follower.refuse_wrong_seat()
        message = "without all the plays, a deal needs its 'table', or all four 'hands'"
        raise form.error("table", "missing-key", message)
    try:
        start_table = (table or 0) if table_known else DECK & ~known
        return Deal([hands[seat] for seat in range(4)], start_table, rules, first, reader.names, deck.names)
    except RuleError as error:
        raise form.error("table", error.code, error.message) from None


def _is_whole_deck(hands: dict[Seat, Cards], table: Cards, rules: Rules) -> bool:
    """Forty cards add up to the deck only if no two are the same."""
    sizes = list(map(int.bit_count, hands.values()))
    is_forty = sizes == [rules.hand_size] * 4 and table.bit_count() == rules.table_size
    return is_forty and sum(hands.values(), table) == DECK


def _cards_given(form: DealForm, rules: Rules) -> Cards:
    """Those of the hands and the table, which must each have their size and share no card."""
    reader, hands, table = form.reader, form.hands or {}, form.table
    holdings = [] if table is None else [("the table", table, rules.table_size, partial(form.at, "table"))]
    for seat, hand in hands.items():
        find = partial(node_of, reader, form.at("hands"), seat)
        holdings.append((f"{reader.names[seat]}'s hand", hand, rules.hand_size, find))
    wrong_sizes = [
        reader.error(
            find(), "card-count", f"{owner} has {cards.bit_count()} cards, but the layout {rules.layout} deals {due}"
        )
        for owner, cards, due, find in holdings
        if cards.bit_count() != due
    ]
    known = deck_of(reader).dealt_once(reader, [(owner, cards, find) for owner, cards, _, find in holdings])
    if wrong_sizes:
        raise ReportedError
    return known


def _add_played(form: DealForm, plays: list[WrittenPlay], hands: dict[Seat, Cards], known: Cards, first: Seat) -> Cards:
    """Give each player without a hand the cards that they play."""
    missing = {seat: 0 for seat in range(4) if seat not in hands}
    for number, (card, _) in enumerate(plays):
        seat = (first + number) % 4
        if seat in missing:
            if known >> card & 1:
                name = deck_of(form.reader).names[card]
                message = f"{form.reader.names[seat]} cannot play {name}: it was dealt elsewhere, or is played already"
                word = part_of(form.reader, play_nodes(form.reader, form.at("plays"))[number], "card")
                raise form.reader.error(word, "card-not-held", message, play=number + 1)
            missing[seat] |= 1 << card
            known |= 1 << card
    hands.update(missing)
    return known

"""A Scopone deal that is recorded card by card, followed in the engine."""

from functools import partial

from tallyhand.records.scopone.keys import DealForm
from tallyhand.records.scopone.logged_plays import part_of, play_nodes, taken_word
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DECK, WrittenPlay
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import msg, plural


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
            message = msg(
                "play {number} is for {name}, in seat {seat}; seat 0 plays first in this deal, and follows the dealer",
                number=index + 1,
                name=reader.names[(self.first + index) % 4],
                seat=index % 4,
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
        message = msg("without all the plays, a deal needs its 'table', or all four 'hands'")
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
    holdings = [] if table is None else [(msg("the table"), table, rules.table_size, partial(form.at, "table"))]
    for seat, hand in hands.items():
        find = partial(node_of, reader, form.at("hands"), seat)
        holdings.append((msg("{name}'s hand", name=reader.names[seat]), hand, rules.hand_size, find))
    wrong_sizes = [holding for holding in holdings if holding[1].bit_count() != holding[2]]
    for owner, cards, due, find in wrong_sizes:
        message = plural(
            "{owner} has {n} card, but the layout {layout} deals {due}",
            "{owner} has {n} cards, but the layout {layout} deals {due}",
            cards.bit_count(),
            owner=owner,
            layout=rules.layout,
            due=due,
        )
        reader.error(find(), "card-count", message)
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
                message = msg(
                    "{name} cannot play {card}: it was dealt elsewhere, or is played already",
                    name=form.reader.names[seat],
                    card=name,
                )
                word = part_of(form.reader, play_nodes(form.reader, form.at("plays"))[number], "card")
                raise form.reader.error(word, "card-not-held", message, play=number + 1)
            missing[seat] |= 1 << card
            known |= 1 << card
    hands.update(missing)
    return known

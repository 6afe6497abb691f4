"""A Scopone deal that is recorded card by card."""

from functools import partial

from tallyhand.records.scopone.keys import DealForm
from tallyhand.records.scopone.words import deck_of, play_words, taken_word
from tallyhand.records.values.players import node_of
from tallyhand.records.values.reader import ReportedError
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DECK
from tallyhand.rules.scopone.switches import Rules


def dealt(form: DealForm, rules: Rules, first: Seat) -> Deal:
    """The engine before the first play. Hands and table that are left out follow from the rest."""
    reader, deck = form.reader, deck_of(form.reader)
    hands, table = dict(form.hands or {}), form.table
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
    known = deck.dealt_once(reader, [(owner, cards, find) for owner, cards, _, find in holdings])
    if wrong_sizes:
        raise ReportedError

    table_known = table is not None or not rules.table_size
    missing = [seat for seat in range(4) if seat not in hands]
    if table_known and len(missing) == 1:
        hands[missing[0]], known = DECK & ~known, DECK
    elif missing:
        known = _add_played(form, hands, known, first, rules)
    if not table_known and known.bit_count() + rules.table_size != 40:
        raise form.error("table", "missing-key", "without all the plays, a deal needs its 'hands' or its 'table'")
    try:
        start_table = (table or 0) if table_known else DECK & ~known
        return Deal([hands[seat] for seat in range(4)], start_table, rules, first, reader.names, deck.names)
    except RuleError as error:
        raise form.error("table", error.code, error.message) from None


def _add_played(form: DealForm, hands: dict[Seat, Cards], known: Cards, first: Seat, rules: Rules) -> Cards:
    """Give each player without a hand the cards that they play."""
    missing = {seat: 0 for seat in range(4) if seat not in hands}
    for number, (card, _) in enumerate((form.plays or [])[: 4 * rules.hand_size]):
        seat = (first + number) % 4
        if seat in missing:
            if known >> card & 1:
                name = deck_of(form.reader).names[card]
                message = f"{form.reader.names[seat]} cannot play {name}: it was dealt elsewhere, or is played already"
                word = play_words(form.reader, form.at("plays"))[number]
                raise form.reader.error(word, "card-not-held", message, play=number + 1)
            missing[seat] |= 1 << card
            known |= 1 << card
    hands.update(missing)
    return known


def follow_plays(form: DealForm, deal: Deal) -> None:
    try:
        for play in form.plays or ():
            deal.push(play)
    except RuleError as error:
        word = play_words(form.reader, form.at("plays"))[len(deal.moves)]
        if error.card is not None:
            word = taken_word(form.reader, word, error.card)
        raise form.reader.error(word, error.code, error.message, play=len(deal.moves) + 1) from None

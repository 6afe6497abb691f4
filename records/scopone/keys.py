"""The keys of a Scopone record."""

from collections.abc import Iterable
from typing import TypeAlias

from tallyhand.records import heading
from tallyhand.records.rule_choice.settings import rules_kind
from tallyhand.records.scopone import words
from tallyhand.records.text.nodes import Node, Scalar
from tallyhand.records.values.decks import CARD_LIST
from tallyhand.records.values.forms import Form, key
from tallyhand.records.values.kinds import SCALAR, Writer, choice, kind
from tallyhand.records.values.numbers import count, whole, written_count
from tallyhand.records.values.players import is_word, node_of, per_player, player, table_of
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import folded
from tallyhand.rules.cards import Card
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.switches import PRESETS

Primiera: TypeAlias = dict[int, int | list[Card]] | tuple[bool, bool]
"""Each side's total or cards; or only whether each side won it."""


@kind(count.schema, *CARD_LIST)
def _primiera_hand(reader: Reader, node: Node) -> int | list[Card]:
    if isinstance(node, Scalar) and node.text.strip().isdecimal():
        return count.read(reader, node)
    return words.deck_of(reader).read_distinct(reader, node)


@_primiera_hand.writes
def _write_primiera_hand(writer: Writer, given: int | list[Card]) -> Node:
    return count.write(writer, given) if isinstance(given, int) else words.DECKS[writer.notation].write(given)


_NOBODY = ("tie", "none", "nobody")
_primiera_hands = per_player(_primiera_hand, sides=True)


@kind(_primiera_hands.schema, SCALAR)
def _primiera(reader: Reader, node: Node) -> Primiera:
    if not isinstance(node, Scalar):
        return _primiera_hands.read(reader, node)
    if is_word(reader, node, _NOBODY, "give the totals, or the partner's name"):
        return False, False
    side = player.read(reader, node) % 2
    return side == 0, side == 1


@_primiera.writes
def _write_primiera(writer: Writer, given: Primiera) -> Node:
    """By a word that is not also a name, or a name that is not also such a word."""
    if not isinstance(given, tuple):
        return _primiera_hands.write(writer, given)
    names = list(map(folded, writer.names))
    if not any(given):
        return Scalar(next(word for word in _NOBODY if word not in names))
    return player.write(writer, next(seat for seat in range(4) if given[seat % 2] and names[seat] not in _NOBODY))


_per_side = per_player(count, sides=True, in_one_string=True)


class Counts(Form):
    what = "the counts"
    cards = key(_per_side, "how many cards each side took")
    diamonds = key(_per_side, "how many diamonds each side took")
    settebello = key(player, "a player of the side that took the 7D")
    primiera = key(_primiera, "each side's best cards or total, or a winner's name, or 'tie'")
    napola = key(per_player(whole(range(11)), sides=True, in_one_string=True), "the length of a side's run from the AD")
    rebello = key(player, "a player of the side that took the KD")


class Expect(Form):
    what = "'expect'"
    points = key(per_player(written_count, sides=True), "each side's points, as someone wrote them down")


class DealForm(heading.DealForm):
    table = key(words.cards, "the cards dealt face up")
    hands = key(per_player(words.cards, in_rows=True), "each player's cards as dealt")
    plays = key(words.plays, "the plays in order, such as '7S x 7D, 5C'")
    piles = key(per_player(words.cards, sides=True, in_rows=True), "the cards that each side took; one pile is enough")
    counts = key(Counts.kind(), "the points as counted at the table")
    sweeps = key(_per_side, "each side's sweeps")
    expect = key(Expect.kind(), "this deal's points, to be checked")

    def home_of(self, name: str) -> str | None:
        return "counts" if name in Counts.keys else None


class RecordForm(heading.RecordForm):
    players = key(table_of((4,), "Scopone"), "four names in order of play; the first and third are partners")
    notation = key(choice(words.DECKS, "a notation"), "'italian' for the suits D C S B and the courts F C R")
    rules = key(rules_kind(PRESETS), "the house rules")
    deals = key(heading.deal_list("scopone"), "the deals in order")
    expect = key(Expect.kind(), "the totals, to be checked")

    def home_of(self, name: str) -> str | None:
        return heading.home_of(name, DealForm, PRESETS)


def refuse(form: Form, faults: Iterable[RuleError]) -> None:
    """Report the faults, each at its key or at one side's value, and give up if there are any."""
    error = None
    for fault in faults:
        node = form.at(fault.fact)
        node = node if fault.seat is None else node_of(form.reader, node, fault.seat, sides=True)
        error = form.reader.error(node, fault.code, fault.message)
    if error:
        raise error

"""The keys of a Scopone record."""

import re
from collections.abc import Iterable
from typing import TypeAlias, TypeVar

from tallyhand.records import heading
from tallyhand.records.rule_choice.overrides import rules_kind
from tallyhand.records.scopone import logged_plays, words
from tallyhand.records.spelling import folded, quoted
from tallyhand.records.text.nodes import Node, Scalar, Sequence
from tallyhand.records.values.cards import CARD_LIST
from tallyhand.records.values.forms import Form, key
from tallyhand.records.values.kinds import SCALAR, Kind, Writer, choice, free, is_empty, kind, wrong_shape
from tallyhand.records.values.numbers import count, figure, whole, written_count
from tallyhand.records.values.players import is_word, new_name, node_of, per_player, player, table_of
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Card
from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.switches import PRESETS
from tallyhand.rules.wording import msg

T = TypeVar("T")

Won: TypeAlias = tuple[bool, bool]
"""Whether each side won a point, where no more is said."""
Primiera: TypeAlias = dict[int, int | list[Card]] | Won
"""Each side's total or cards."""

RESULT_HINT = msg("a whole match's points are written as 'result', in place of 'deals'")
_NOBODY = ("tie", "none", "nobody", "pari", "поровну", "ничья")
_SCORE, _DIGITS = re.compile(r"\d{1,15} ?[-–:] ?\d{1,15}"), re.compile(r"\d+")
_FIGURES = re.compile(r"[-+\d\s,.—~]*")


@kind(count.schema, *CARD_LIST)
def _primiera_hand(reader: Reader, node: Node) -> int | list[Card]:
    if isinstance(node, Scalar) and node.text.strip().isdecimal():
        return count.read(reader, node)
    return words.deck_of(reader).read_distinct(reader, node)


@_primiera_hand.writes
def _write_primiera_hand(writer: Writer, given: int | list[Card]) -> Node:
    return count.write(writer, given) if isinstance(given, int) else words.DECKS[writer.notation].write(given)


@kind(SCALAR)
def _winner(reader: Reader, node: Node) -> Won:
    is_called_pari = isinstance(node, Scalar) and folded(node.text) == "pari" and reader.seat_of("pari") is not None
    if not is_called_pari and is_word(reader, node, _NOBODY, msg("give the totals, or the partner's name")):
        return False, False
    side = player.read(reader, node) % 2
    return side == 0, side == 1


@_winner.writes
def _write_winner(writer: Writer, won: Won) -> Node:
    """By a word that is not also a name, or a name that is not also such a word."""
    names = list(map(folded, writer.names))
    if not any(won):
        return Scalar(next(word for word in _NOBODY if word not in names))
    return player.write(writer, next(seat for seat in range(4) if won[seat % 2] and names[seat] not in _NOBODY))


def _or_winner(by_side: Kind[T], in_one_string: bool = False) -> Kind[T | Won]:
    """A value for each side, or only the winner's name."""

    def read(reader: Reader, node: Node) -> T | Won:
        if not isinstance(node, Scalar):
            return by_side.read(reader, node)
        is_figures = in_one_string and _FIGURES.fullmatch(node.text)
        if is_figures and node.text.isdecimal() and reader.seat_of(node.text) is not None:
            message = msg(
                "{word} is a number and also a player's name: give both sides' numbers", word=quoted(node.text)
            )
            raise reader.error(node, "ambiguous-value", message)
        return by_side.read(reader, node) if is_figures else _winner.read(reader, node)

    def write(writer: Writer, given: T | Won) -> Node:
        return (_winner if isinstance(given, tuple) else by_side).write(writer, given)

    return Kind(read, {"anyOf": [by_side.schema, SCALAR]}, write)


@kind({"type": "integer"})
def _change(reader: Reader, node: Node) -> int:
    written = figure.read(reader, node)
    if written.is_fraction or not isinstance(written.value, int):
        raise wrong_shape(reader, node, msg("a whole number of points, such as 2 or -1"))
    return written.value


def _score(value: Kind[T]) -> Kind[dict[int, T]]:
    """A sheet says `3-2` or `3:2`."""
    by_side = per_player(value, sides=True, in_one_string=True)

    def read(reader: Reader, node: Node) -> dict[int, T]:
        if isinstance(node, Scalar) and _SCORE.fullmatch(node.text):
            node = Sequence(list(node.words(_DIGITS)), node.start)
        return by_side.read(reader, node)

    return Kind(read, by_side.schema, by_side.write)


_per_side, _points = per_player(count, sides=True, in_one_string=True), _score(count)
_name = Kind(new_name, SCALAR, free.write)
_majority = _or_winner(_per_side, in_one_string=True)
_primiera = _or_winner(per_player(_primiera_hand, sides=True))


class Counts(Form):
    what = "'counts'"
    cards = key(_majority, msg("how many cards each side took, or a winner's name, or 'tie'"), also=("carte",))
    diamonds = key(_majority, msg("how many diamonds each side took, or a winner's name, or 'tie'"), also=("denari",))
    settebello = key(player, msg("a player of the side that took the 7D"))
    primiera = key(_primiera, msg("each side's best cards or total, or a winner's name, or 'tie'"))
    napola = key(
        per_player(whole(range(11)), sides=True, in_one_string=True), msg("the length of a side's run from the AD")
    )
    rebello = key(player, msg("a player of the side that took the KD"))


class Adjust(Form):
    what = msg("an adjustment")
    points = key(per_player(_change, sides=True, in_one_string=True), msg("what is added to each side, or taken off"))


@kind(SCALAR)
def _side(reader: Reader, node: Node) -> Won:
    """Also 0 or 1, as JSON gives a `winner`."""
    if isinstance(node, Scalar) and node.text in ("0", "1") and reader.seat_of(node.text) is None:
        return node.text == "0", node.text == "1"
    return _winner.read(reader, node)


_side.writes(_winner.write)


class Expect(Form):
    what = "'expect'"
    points = key(_score(written_count), msg("each side's points, as someone wrote them down"))
    winner = key(_side, msg("a player of the side that won, or 'none'"))


_WHO = msg("a player of the side that got this point, or 'none'")


class DealExpect(Expect):
    sweeps = key(_per_side, msg("each side's sweeps"), also=("scope",))
    cards = key(_side, _WHO, also=("carte",))
    diamonds = key(_side, _WHO, also=("denari",))
    settebello = key(_side, _WHO)
    primiera = key(_side, _WHO)
    napola = key(_side, _WHO)
    rebello = key(_side, _WHO)


class DealForm(heading.DealForm):
    table = key(words.cards, msg("the cards dealt face up"))
    hands = key(per_player(words.cards, in_rows=True), msg("each player's cards as dealt"))
    plays = key(logged_plays.plays, msg("the plays in order, such as '7S x 7D, 5C', or a mapping for each"))
    piles = key(
        per_player(words.cards, sides=True, in_rows=True), msg("the cards that each side took; one pile is enough")
    )
    counts = key(Counts.kind(), msg("the points as counted at the table"))
    sweeps = key(_per_side, msg("each side's sweeps"), also=("scope",))
    points = key(_points, msg("each side's points in this deal"))
    adjust = key(Adjust.kind(), msg("agreed points, as an entry of its own that is no deal"))
    expect = key(DealExpect.kind(), msg("this deal's points, to be checked"))

    def is_adjustment(self) -> bool:
        """It is known before any value is read, so that no problem of one is put down to a deal."""
        return "adjust" in self.nodes and not is_empty(self.reader, self.nodes["adjust"])

    def home_of(self, name: str) -> str | None:
        return "counts" if Counts.name_of(name) in Counts.keys else None


class RecordForm(heading.RecordForm):
    players = key(
        table_of((2, 4), "Scopone"), msg("four names in order of play, with partners opposite; or the two sides")
    )
    notation = key(choice(words.DECKS, msg("a notation")), msg("'italian' for the suits D C S B and the courts F C R"))
    rules = key(rules_kind(PRESETS), msg("the house rules"))
    captures = key(
        choice(("implied", "explicit"), msg("a way to write captures")), msg("'explicit': a bare card took nothing")
    )
    start = key(_points, msg("each side's total before the first deal"))
    deals = key(heading.deal_list("scopone"), msg("the deals in order"))
    result = key(_points, msg("each side's final points, for a match with no deals on record"))
    bye = key(_name, msg("in a tournament, the side that has no match in this record's round"))
    expect = key(Expect.kind(), msg("the totals, to be checked"))

    def home_of(self, name: str) -> str | None:
        return heading.home_of(DealForm.name_of(name), DealForm, PRESETS)

    def hint_for(self, name: str) -> str:
        return RESULT_HINT if name == "points" else ""


def refuse(form: Form, faults: Iterable[RuleError]) -> None:
    """Report the faults, each at its key or at one side's value, and give up if there are any."""
    error = None
    for fault in faults:
        node = form.at(fault.fact)
        node = node if fault.seat is None else node_of(form.reader, node, fault.seat, sides=True)
        error = form.reader.error(node, fault.code, fault.message)
    if error:
        raise error

"""The keys of a Preference record."""

from typing import Final, Literal, get_args

from tallyhand.records import heading
from tallyhand.records.preference import words
from tallyhand.records.preference.words import plays
from tallyhand.records.rule_choice.overrides import rules_kind
from tallyhand.records.spelling import folded
from tallyhand.records.terms import other_words, words_for
from tallyhand.records.text.nodes import Node, Quoted, Scalar, Sequence
from tallyhand.records.values.forms import Annotated, Form, key
from tallyhand.records.values.kinds import (
    SCALAR,
    WORD,
    Writer,
    choice,
    flag,
    items_of,
    kind,
    read_each,
    text_of,
    write_list,
    wrong_shape,
)
from tallyhand.records.values.numbers import Figure, amount, count, figure, summable, whole
from tallyhand.records.values.players import mentions, new_name, per_player, player, some_players, table_of
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.moves import Phase
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.sheet import BIGGEST_BOMB
from tallyhand.rules.preference.switches import PRESETS
from tallyhand.rules.preference.whisting import Whist
from tallyhand.rules.wording import msg

PARTS = {Part.FIRST_HALF: "first-half", Part.HALF_TIME: "half-time", Part.SECOND_HALF: "deals"}
"""The key under which the deals of each part stand."""

_trick_count = whole(range(TRICKS + 1))
_trick_counts = per_player(_trick_count, in_one_string=True)
_each_hand = per_player(words.hand, in_rows=True)
_bomb = whole(range(1, BIGGEST_BOMB + 1))


@kind(_trick_count.schema, _trick_counts.schema)
def _tricks(reader: Reader, node: Node) -> int | dict[Seat, int]:
    if isinstance(node, Scalar) and len(WORD.findall(node.text[:80])) <= 1:
        return _trick_count.read(reader, node)
    return _trick_counts.read(reader, node)


@kind({"type": "array", "items": _bomb.schema}, _bomb.schema)
def _bombs(reader: Reader, node: Node) -> list[int]:
    return read_each(reader, items_of(reader, node, msg("a list of bombs' sizes"), WORD), _bomb.read)


@kind(_bombs.schema)
def _written_bombs(reader: Reader, node: Node) -> tuple[list[int], Node]:
    return _bombs.read(reader, node), node


@kind(_each_hand.schema)
def _hands(reader: Reader, node: Node) -> dict[Seat, Cards] | None:
    hands = {} if isinstance(node, Sequence) and not node.items else _each_hand.read(reader, node)
    return hands or None


_tricks.writes(
    lambda writer, tricks: (_trick_count if isinstance(tricks, int) else _trick_counts).write(writer, tricks)
)
_bombs.writes(write_list(_bomb))
_written_bombs.writes(lambda writer, written: _bombs.write(writer, written[0]))
_hands.writes(_each_hand.write)


BOTH: Final = "both"


_WORDS_FOR_BOTH = words_for("both")


@kind(some_players.schema)
def _whisters(reader: Reader, node: Node) -> tuple[Seat, ...] | Literal["both"]:
    if isinstance(node, Scalar) and reader.seat_of(node.text) is None and folded(node.text) in _WORDS_FOR_BOTH:
        return BOTH
    return some_players.read(reader, node)


@_whisters.writes
def _write_whisters(writer: Writer, whisters: tuple[Seat, ...] | Literal["both"]) -> Node:
    return Scalar(BOTH) if whisters == BOTH else some_players.write(writer, whisters)


_ANSWERS = [answer.value for answer in Whist]
_answer = choice(_ANSWERS, msg("a defender's answer"), other_words(_ANSWERS))


@kind({"type": "string"}, {"type": "array", "items": _answer.schema})
def _answers(reader: Reader, node: Node) -> list[Whist] | None:
    said = items_of(reader, node, msg("answers such as 'pass half-whist'"), WORD)
    return list(map(Whist, read_each(reader, said, _answer.read))) or None


_answers.writes(lambda _writer, answers: Scalar(" ".join(map(str, answers))))


@kind(SCALAR)
def _newcomer(reader: Reader, node: Node) -> str:
    """Someone who comes back keeps the first spelling of their name."""
    name = new_name(reader, node)
    if not folded(name) or ("," in name and type(node) is Scalar):
        raise wrong_shape(reader, node, msg("one name"))
    return next((known for known in reader.names if folded(known) == folded(name)), name)


_newcomer.writes(lambda _writer, name: Quoted(name))
_balances = per_player(summable)


@kind({"type": "string"})
def _currency(reader: Reader, node: Node) -> str:
    text = text_of(reader, node, msg("a currency"))
    if len(text) > 20 or any(map(str.isdigit, text)):
        raise wrong_shape(reader, node, msg("a currency such as ₽ or EUR, with no figure"))
    return text


@kind(amount.schema)
def _rounding(reader: Reader, node: Node) -> Points:
    unit = amount.read(reader, node)
    if not unit or (100 * unit).denominator != 1:
        raise wrong_shape(reader, node, msg("the amount to round to, such as 0.01, 0.5, 1 or 10"))
    return unit


_currency.writes(lambda _writer, text: Quoted(text))
_rounding.writes(amount.write)


class SheetForm(Form):
    what = msg("the sheet")
    pool = key(per_player(amount), msg("each player's pool"))
    hill = key(per_player(amount), msg("each player's hill"))
    whists = key(per_player(per_player(amount)), msg("for each writer, the whists against each other player"))
    bombs = key(per_player(_bombs), msg("each player's bombs by size, oldest first"))


class Expect(Form):
    what = "'expect'"
    pool = key(per_player(figure), msg("pools, as someone wrote them down"))
    hill = key(per_player(figure), msg("hills, as someone wrote them down"))
    whists: dict[Seat, dict[Seat, Figure]] | None = key(per_player(per_player(figure)), msg("whists, by writer"))
    bombs = key(per_player(_written_bombs), msg("bombs by size, oldest first"))
    balance = key(per_player(figure), msg("balances; each may be off by less than a unit of its last digit"))


class Adjust(Form):
    what = msg("an adjustment")
    pool = key(per_player(summable), msg("points to add to pools; they may be negative, and give no aid"))
    hill = key(per_player(summable), msg("points to add to hills"))
    whists = key(per_player(per_player(summable)), msg("for each writer, whists to add against each other player"))


@kind(Expect.schema())
def _expect(reader: Reader, node: Node) -> Expect:
    """It may also name those who have left."""
    if not reader.players_changed:
        return _plain_expect.read(reader, node)
    table = list(reader.seats.values())
    reader.seat_players(reader.names)
    try:
        return _plain_expect.read(reader, node)
    finally:
        reader.seat_players(reader.names, table)


_plain_expect = Expect.kind()
_expect.writes(Expect.write)


class ChangeForm(Annotated):
    what = msg("an entry that is no deal")
    adjust = key(Adjust.kind(), msg("agreed points to write in any column"))
    leaves = key(player, msg("who leaves the table"))
    joins = key(_newcomer, msg("who sits down, and deals next; beside 'leaves', in that seat"))
    expect = key(_expect, msg("the sheet after this entry, to be checked"))

    def home_of(self, name: str) -> str | None:
        return "adjust" if name in Adjust.keys else None


CHANGES = frozenset({"adjust", "leaves", "joins"})
"""The keys that make an item of the deals no deal."""


class DealForm(heading.DealForm):
    contract = key(words.contract, msg("6S to 10NT or a bare level, misere, or all-pass"))
    declarer = key(player, msg("who played the contract"))
    whisters = key(_whisters, msg("who whisted: names, 'both' or 'none'"))
    half_whist = key(player, msg("the defender who half-whisted"))
    tricks = key(_tricks, msg("each player's tricks, or the declarer's alone"))
    down = key(_trick_count, msg("the declarer's undertricks, in place of 'tricks'"))
    leader = key(player, msg("in an ending, whose hands have fewer than ten cards: who is to lead"))
    talon = key(words.two_cards, msg("its two cards, in the order turned"))
    talon_tricks = key(whole(range(4)), msg("what the talon is worth to the dealer, in place of its cards"))
    hands = key(_hands, msg("ten cards each as dealt; with no 'talon', as held after the exchange"))
    auction = key(words.calls, msg("the calls from eldest on, such as '6S pass 6C here pass'"))
    discard = key(words.two_cards, msg("the two cards put away"))
    answers = key(_answers, msg("the defenders' answers in order, such as 'pass half-whist whist'"))
    plays = key(plays, msg("the cards in order, usually a trick to an item"))
    open = key(flag, msg("the defenders' hands were laid open"))
    blind = key(flag, msg("the declarer won the auction blind"))
    blind_pass = key(some_players, msg("who passed before looking"))
    no_talon = key(flag, msg("the winning bid was without the talon"))
    talon_refused = key(flag, msg("the declarer left the talon after seeing it"))
    invited = key(flag, msg("the declarer invited the resting dealer to share the deal"))
    all_to_pool = key(flag, msg("the declarer put all of a made contract in the pool"))
    conceded = key(flag, msg("the declarer gave up without play"))
    no_discard = key(flag, msg("the declarer played without discarding"))
    last_lap = key(flag, msg("time ran out during this deal"))
    table_talk = key(mentions, msg("who gave advice, once for each time"))
    revoke = key(player, msg("who failed to follow suit or to trump"))
    misdeals = key(count, msg("how many misdeals came before this deal"))
    penalties = key(per_player(amount), msg("other agreed points on the hill"))
    phase = key(choice(get_args(Phase)[:-1], msg("a phase")), msg("in an unfinished deal: what is being decided"))
    expect = key(_expect, msg("the sheet after this deal, to be checked"))


class RecordForm(heading.RecordForm):
    players = key(table_of((3, 4), "Preference"), msg("three or four names, clockwise; the last deals first"))
    rules = key(rules_kind(PRESETS), msg("a preset, or switches on top of one"))
    stake = key(amount, msg("money per whist"))
    currency = key(_currency, msg("the sign or name that stands after an amount of money"))
    rounding = key(_rounding, msg("what is paid is a multiple of this, such as 1 or 10"))
    sheet = key(SheetForm.kind(), msg("the sheet before the first deal"))
    carried = key(flag, msg("the sheet was carried over from another record, so totals count only what this one adds"))
    balance = key(_balances, msg("for a game known only by its result: each player's balance in whists"))
    first_half = key(heading.deal_list("preference"), msg("the first half of a whole classic game"))
    half_time = key(heading.deal_list("preference"), msg("the all-passes between the halves"))
    deals = key(heading.deal_list("preference"), msg("the deals in order; in a whole classic game, the second half"))
    expect = key(_expect, msg("the final sheet and balances, to be checked"))

    def home_of(self, name: str) -> str | None:
        if name in SheetForm.keys:
            return "sheet"
        return "deals" if name in CHANGES else heading.home_of(name, DealForm, PRESETS)

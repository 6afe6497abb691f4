"""The words and phrases of a Scopone line, such as `3 2` or `carte 22 denari 6 settebello Anna ...`."""

from collections.abc import Iterator
from typing import TypeAlias

from tallyhand.records.lines import grammar
from tallyhand.records.lines.grammar import Grammar, need
from tallyhand.records.lines.words import Vocabulary, Word, Words, cards_at, plain
from tallyhand.records.scopone.words import DECKS

Said: TypeAlias = grammar.Said[tuple[str, ...]]
"""The table is the record's players."""

_TEENS = "undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove"
_UNITS = "uno due tre quattro cinque sei sette otto nove"
_NUMBERS = dict(enumerate(_TEENS.split(), 11)) | {20: "venti twenty", 30: "trenta thirty", 40: "quaranta"}
_NUMBERS |= {
    tens + unit: (stem[:-1] if word[0] in "uo" else stem) + word
    for tens, stem in ((20, "venti"), (30, "trenta"))
    for unit, word in enumerate(_UNITS.split(), 1)
}
_CARDS = "cards carte cart lunga lungo allunga allungo carte-a-lungo карты карт"
_DIAMONDS = "diamonds coins denari den danari denaro ori oro quadri бубны бубен бубей монеты денари"
_PRIMIERA = "primiera prim prime primera premiera settanta primavera примьера примьеру примера примеру прима приму"
_NAPOLA = "napola napoli nap napoletana напола"
_SWEEP = "sweep scopa скопа скопу"
_SWEEPS = "sweeps scope scopas скопы скоп"

KNOWN = Vocabulary(
    {f"number/{number}": words for number, words in _NUMBERS.items()}
    | {
        "count/cards": _CARDS,
        "count/diamonds": _DIAMONDS,
        "count/primiera": _PRIMIERA,
        "count/napola": f"{_NAPOLA} napola-a napoli-a",
        "count/sweeps": f"{_SWEEP} {_SWEEPS}",
        "point/cards": _CARDS,
        "point/diamonds": _DIAMONDS,
        "point/primiera": _PRIMIERA,
        "point/settebello": "settebello sette sett sette-bello 7-bello 7-b 7-di-denari 7-d-oro sette-di-denari "
        "sette-d-oro seven-of-diamonds seven-of-coins сеттебелло семёрка семёрка-бубен бубновая-семёрка",
        "point/rebello": "rebello re-bello re-di-denari king-of-diamonds ребелло",
        "point/napola": _NAPOLA,
        "point/sweep": _SWEEP,
        "point/sweeps": _SWEEPS,
        "own/noi": "nostro nostra nostri nostre",
        "own/voi": "vostro vostra vostri vostre loro",
        "own/loro": "voi vostro vostra vostri vostre",
        "own/us": "we ours",
        "own/them": "they theirs",
        "point/rest": "everything rest everything-else tutto resto tutto-il-resto всё остальное",
        "others": "others gli-altri altri avversari gli-avversari",
        "except": "except but tranne eccetto meno senza кроме",
        "and": "+ plus più piu плюс",
        "the": "the le la il i gli lo",
        "points": "points point score punti punto очки очка очков счёт",
        "to": "to a ad contro against vs su на против",
        "for": "to for a ad per di da у для в-пользу a-favore-di",
        "of": "of di da al fino-al fino-a",
        "took": "took takes take has have had got gets win wins won made make makes scored ha hanno fa fanno fatto "
        "ha-fatto hanno-fatto prende prendono preso ha-preso hanno-preso vince vincono con abbiamo avete facciamo fate "
        "prendiamo abbiamo-fatto avete-fatto abbiamo-preso avete-preso vinto взял взяла взяли набрал набрала набрали",
        "ending/won": "win wins won beat beats vince vincono vinciamo vincete vinto ha-vinto hanno-vinto abbiamo-vinto "
        "batte battono выиграл выиграла выиграли",
        "ending/lost": "lose loses lost perde perdono perdiamo perdete ha-perso hanno-perso abbiamo-perso проиграл "
        "проиграла проиграли",
        "by": "by per di",
        "we": "abbiamo abbiamo-fatto facciamo",
        "tie": "tie tied even level draw split nobody none alla-pari in-parità pari patta patte patti pattati pattate "
        "parità pareggio nessuno nulla ничья поровну никто",
        "each": "each all apiece pari a-testa ciascuno per-parte по",
        "no": "no none without nessuna nessuno nessun niente senza né ne нет без не-было",
        "pile": "pile piles prese mazzo mazzetto mazzetti стопки",
        "adjust": "adjust rettifica correzione bonus поправка",
        "penalty": "penalty penalità penale multa штраф",
        "minus": "minus meno минус",
        "dealer": "dealer mazziere cartaro cartaio сдавал сдавала",
        "dealt": "dealt deals dà ha-dato сдавал сдавала",
    }
)


def _is_card(text: str) -> bool:
    return any(deck.style_of(text) for deck in DECKS.values())


def _side(words: Words, place: int) -> Iterator[Word]:
    """A name, or those of two partners; or `nostro`, where a side is called `Noi`."""
    for own in () if words.at(place, "name") else words.at(place, "own"):
        yield from (own.meaning(name) for name in words.names if plain(name) == own.value)
    for name in words.at(place, "name"):
        if KNOWN.value(name.text, "no") and plain(name.text) != plain(name.value):  # not the start of `Noi`
            continue
        yield name
        for after in (name.after, *(joint.after for joint in words.at(name.after, "and"))):
            for partner in words.at(after, "name"):
                is_joined = partner.after > name.after + 1 or words.text(name.after) == "/"
                if is_joined and words.names.index(partner.value) % 2 == words.names.index(name.value) % 2:
                    yield name._replace(after=partner.after)


def _best_cards(words: Words, place: int) -> Iterator[Word]:
    """A lone card in words is rather a count, as `6 denari` is."""
    return (each for each in cards_at(words, place, _is_card, 4) if len(each.text) <= 3 or not _is_card(each.text))


GRAMMAR: Grammar[tuple[str, ...]] = Grammar(
    KNOWN,
    {
        "side": _side,
        "pile_cards": lambda words, place: cards_at(words, place, _is_card),
        "best_cards": _best_cards,
        "figure": lambda words, place: words.at(place, "number") + [no.meaning(0) for no in words.at(place, "no")],
        "no_side": lambda words, place: [tie.meaning("") for tie in words.at(place, "tie")],
    },
)
phrase = GRAMMAR.phrase


def side_of(said: Said, name: str) -> str:
    return str(said.table.index(name) % 2)


def _begin(said: Said) -> None:
    """A point that waits for its owner has none if something else comes first."""
    need(said.before.last != "owner" or said.last == "owned")
    for point in said.each("waiting"):
        said.say(said.facts.pop(("waiting", point)), "unowned", point)


def _take_a_side(said: Said, is_named: bool) -> None:
    """A line speaks from the first side, unless a name comes before its first figure."""
    said.facts.setdefault(("standpoint",), Word("named" if is_named else "first"))


def _stands_alone(said: Said, point: Word) -> None:
    """In `denari 1 scopa` the figure agrees with the word after it."""
    is_after_one = any(word.after == point.after - 1 and word.value == "1" for word in said.facts.values())
    need(not (point.value == "sweep" and is_after_one))


def _figure_of_the_other_side(said: Said, key: str, figure: Word) -> None:
    said.say_once(figure, key, "1" if said.of(key, "0") else "0")


def _sweeps_of(said: Said, player: Word, figure: Word) -> None:
    """Partners' sweeps add up. In `3 e una scopa` nothing tells whether it is one of the three."""
    need(said.before.last != "points_and")
    side = side_of(said, player.value)
    if (before := said.word("sweeps", side)) and said.of("swept", side) not in (None, player.value):
        figure = figure.meaning(int(before.value) + int(figure.value))
        del said.facts["sweeps", side], said.facts["swept", side]
    else:
        said.say(player, "swept", side)
    said.say_once(figure, "sweeps", side)


def _won(said: Said, point: str, winner: Word) -> None:
    """`winner` is a name, or has no value for a tie."""
    if winner.value:
        said.facts["last_named",] = winner
    if point == "sweep":
        need(winner.value)
        _sweeps_of(said, winner, winner.meaning("1"))
    elif point in ("sweeps", "napola"):
        if KNOWN.value(winner.text, "no") or winner.text.lower() in ("nobody", "nulla", "никто"):
            said.say_once(winner.meaning("0"), point, "0")
        else:
            said.say(winner, "lacks", point)
    else:
        need(winner.value or point not in ("settebello", "rebello"))
        said.say_once(winner, "winner", point)


# The points alone


@phrase("points? NUMBER points? each", "each NUMBER points?")
@phrase("points? NUMBER to? NUMBER2 points?", "NUMBER points to NUMBER2")
def _score(said: Said, number: Word, number2: Word | None = None) -> None:
    _begin(said)
    said.say_once(number, "points", "0")
    said.say_once(number2 or number, "points", "1")


@phrase("points? NUMBER points?")
def _one_figure_of_the_score(said: Said, number: Word) -> None:
    need(not said.facts or (said.before.last == "score" and said.before.comma))
    said.say_once(number, "points", str(len(said.each("points"))))
    said.last = "score"


@phrase("tie NUMBER to? NUMBER2", "NUMBER to? NUMBER2 tie")
def _drawn_score(said: Said, number: Word, number2: Word) -> None:
    need(number.value == number2.value)
    _score(said, number, number2)


@phrase("SIDE ENDING SIDE2? by? NUMBER to? NUMBER2", "ENDING SIDE by? NUMBER to? NUMBER2")
@phrase("NUMBER to? NUMBER2 for SIDE", "SIDE by NUMBER to? NUMBER2")
def _score_of_a_winner(said: Said, side: Word, number: Word, number2: Word, **others: Word) -> None:
    need("side2" not in others or side_of(said, others["side2"].value) != side_of(said, side.value))
    has_won = "ending" not in others or others["ending"].value == "won"
    _score_of_the_named(said, side, *sorted((number, number2), key=lambda each: int(each.value), reverse=has_won))


@phrase("for? SIDE TOOK? NUMBER to? NUMBER2", "NUMBER to? NUMBER2 SIDE")
def _score_of_the_named(said: Said, side: Word, number: Word, number2: Word, took: Word | None = None) -> None:
    need(not (took and KNOWN.value(took.text, "won")))
    _score(said, *((number, number2) if side_of(said, side.value) == "0" else (number2, number)))


@phrase("SIDE NUMBER to? NUMBER2", "NUMBER to? NUMBER2 SIDE")
def _score_won_by_the_named(said: Said, side: Word, number: Word, number2: Word) -> None:
    need(int(number.value) < int(number2.value))
    _score_of_the_named(said, side, number2, number)


@phrase("points? for? SIDE took? NUMBER points?", "points? NUMBER points? for? SIDE")
def _points_of(said: Said, side: Word, number: Word) -> None:
    need(said.before.last != "score")
    _begin(said)
    said.say_once(number, "points", side_of(said, side.value))
    said.last = "points"


@phrase("WE NUMBER points?")
def _our_points(said: Said, we: Word, number: Word) -> None:
    need(ours := [name for name in said.table if plain(name) == "noi"])
    _points_of(said, we.meaning(ours[0]), number)


@phrase("SIDE SIGNED points?")
def _points_with_a_plus(said: Said, side: Word, signed: Word) -> None:
    """For both sides they may be a deal's."""
    need(signed.value[0] == "+")
    said.say(signed, "plus", side_of(said, side.value))
    _points_of(said, side, signed.meaning(signed.value[1:]))


@phrase("SIDE to? SIDE2 NUMBER to? NUMBER2", "SIDE NUMBER to NUMBER2 SIDE2")
def _score_of_both_by_name(said: Said, side: Word, side2: Word, number: Word, number2: Word) -> None:
    need(side_of(said, side.value) != side_of(said, side2.value))
    _score_of_the_named(said, side, number, number2)


@phrase("others NUMBER points?")
def _points_of_the_others(said: Said, number: Word) -> None:
    need(len(said.each("points")) == 1)
    _figure_of_the_other_side(said, "points", number)


# The counts


@phrase("the? COUNT NUMBER each", "NUMBER COUNT each")
@phrase("the? COUNT NUMBER to? NUMBER2", "NUMBER COUNT to NUMBER2", "NUMBER to NUMBER2 COUNT")
def _count_of_both(said: Said, count: Word, number: Word, number2: Word | None = None) -> None:
    _begin(said)
    _take_a_side(said, is_named=bool(said.of("last_named")))
    said.say_once(number, count.value, "0")
    said.say_once(number2 or number, count.value, "1")


@phrase("NUMBER COUNT to NUMBER2 for? SIDE", "NUMBER to NUMBER2 COUNT for SIDE")
@phrase("the? COUNT NUMBER to? NUMBER2 for? SIDE")
def _count_won_by_the_named(said: Said, count: Word, side: Word, number: Word, number2: Word) -> None:
    low, high = sorted((number, number2), key=lambda each: int(each.value))
    _count_of(said, count, side, high)
    said.say_once(low, count.value, str(1 - int(side_of(said, side.value))))


@phrase("the? COUNT of? FIGURE", "FIGURE of? COUNT")
def _count_of_nobody_named(said: Said, count: Word, figure: Word) -> None:
    """It is the first side's if the line speaks from there. Otherwise it may be that of whoever was named."""
    need((not said.before.subject or said.before.comma) and said.before.last != "points_and")
    need(not (_speaks_of_one_side(said) and figure.value != "0"))
    _begin(said)
    _take_a_side(said, is_named=bool(said.of("last_named")))
    said.say_once(figure, "lone", count.value)
    follows_a_name = said.before.last == "won" and not said.before.comma and figure.start < count.start
    is_the_manuals = count.text in ("cards", "diamonds") and count.start < figure.start and not said.each("named")
    named = said.word("last_named")
    if named and not is_the_manuals and (said.of("standpoint") == "named" or follows_a_name):
        said.say(named.meaning(side_of(said, named.value)), "perhaps", count.value)
    said.last = "count"


@phrase("the? COUNT for? SIDE took? of? FIGURE", "the? COUNT of? FIGURE for? SIDE", "FIGURE of? COUNT for? SIDE")
def _count_of(said: Said, count: Word, side: Word, figure: Word) -> None:
    _begin(said)
    if count.value == "sweeps":
        _sweeps_of(said, side, figure)
    else:
        said.say_once(figure, count.value, side_of(said, side.value))
    said.facts["last_named",] = side
    said.facts["named", count.value, side_of(said, side.value)] = side
    said.last, said.listing = "name_first" if side.start < figure.start else "figure_first", count.value


@phrase("SIDE FIGURE", "FIGURE for? SIDE")
def _count_of_the_other_side(said: Said, side: Word, figure: Word) -> None:
    need(KNOWN.value(said.before.listing, "count"))
    _count_of(said, side.meaning(said.before.listing), side, figure)


@phrase("to NUMBER")
def _count_of_the_side_that_is_left(said: Said, number: Word) -> None:
    need(KNOWN.value(key := said.before.listing, "count") and not said.before.comma)
    _figure_of_the_other_side(said, key, number)
    said.subject = said.before.subject


@phrase("the? POINT")
def _point_before_its_owner(said: Said, point: Word) -> None:
    need(said.before.last != "owner")
    _stands_alone(said, point)
    said.say_once(point, "waiting", point.value)
    said.last = "waiting"


@phrase("for? SIDE", "SIDE:no_side")
def _owner_of_the_points_before(said: Said, side: Word) -> None:
    """In a line that speaks from the first side, a point with no name after it may be theirs: it is asked for."""
    waiting = said.each("waiting")
    need(waiting and said.before.last == "waiting" and not said.before.comma)
    need(len(waiting) == 1 or not said.each("lone") or said.of("joined"))
    for point in waiting:
        del said.facts["waiting", point]
        _won(said, point, side)
    said.last = "won"


@phrase("for? SIDE took?", "SIDE:no_side")
def _owner_of_what_follows(said: Said, side: Word) -> None:
    need(said.before.last != "owner")
    _begin(said)
    said.facts["first_owner",] = side.meaning("" if said.facts else side.value)
    said.facts["owner",] = side
    said.last = said.subject = "owner"


def _speaks_of_one_side(said: Said) -> bool:
    """Whether the line began with a name, and has gone on with what that side took."""
    return bool(said.before.subject and said.of("owner") and said.of("first_owner") == said.of("owner"))


def _owner(said: Said) -> Word:
    need(said.before.subject and not (said.before.last == "owner" and said.before.comma))
    said.last, said.subject = "owned", "owner"
    return said.facts["owner",]


@phrase("the? POINT")
def _point_after_its_owner(said: Said, point: Word) -> None:
    _stands_alone(said, point)
    _won(said, point.value, _owner(said))


@phrase("except the? POINT")
def _point_that_is_left_out(said: Said, point: Word) -> None:
    need((rest := said.of("winner", "rest")) and point.value not in ("rest", "sweep", "sweeps", "napola"))
    said.facts["owner",] = other = point.meaning(said.table[1 - int(side_of(said, rest or ""))])
    _won(said, point.value, other)
    said.last, said.subject = "owned", "owner" * (not said.before.comma)


@phrase("the? COUNT NUMBER NUMBER2")
def _both_figures_after_their_owner(said: Said, count: Word, number: Word, number2: Word) -> None:
    need(_speaks_of_one_side(said))
    _count_after_its_owner(said, count, number)
    _figure_of_the_other_side(said, count.value, number2)


@phrase("the? COUNT of? FIGURE", "FIGURE of? COUNT")
def _count_after_its_owner(said: Said, count: Word, figure: Word) -> None:
    need((owner := _owner(said)).value)
    _count_of(said, count, owner, figure)
    said.last = "owned"


@phrase("and")
def _and(said: Said) -> None:
    need(said.before.last not in ("", "owner", "score") or said.each("points"))
    said.go_on()
    if said.last == "waiting":
        said.facts["joined",] = Word("true")
    said.last = "points_and" if said.last == "points" else said.last


# The cards, and what is no count


@phrase("pile SIDE? PILE_CARDS", "SIDE pile PILE_CARDS")
def _pile(said: Said, pile_cards: Word, side: Word | None = None) -> None:
    _begin(said)
    said.say_once(pile_cards, "piles", side_of(said, side.value) if side else "0")
    _take_a_side(said, is_named=bool(side))
    if side:
        said.facts["last_named",] = side
    said.listing = "piles"


@phrase("SIDE PILE_CARDS")
def _other_pile(said: Said, side: Word, pile_cards: Word) -> None:
    need(said.before.listing == "piles")
    _pile(said, pile_cards, side)


@phrase("PRIMIERA? SIDE BEST_CARDS")
def _primiera_by_its_cards(said: Said, side: Word, best_cards: Word, primiera: Word | None = None) -> None:
    need(primiera or said.before.listing == "primiera")
    _count_of(said, side.meaning("primiera"), side, best_cards)


@phrase("dealer SIDE", "SIDE dealt")
def _dealer(said: Said, side: Word) -> None:
    _begin(said)
    said.say(side, "dealer")


@phrase("SIDE AMOUNT:signed points?")
@phrase("adjust for? SIDE AMOUNT points?", "adjust AMOUNT points? for? SIDE", "SIDE adjust AMOUNT points?")
def _adjustment(said: Said, side: Word, amount: Word) -> None:
    said.say_once(amount, "adjust", side_of(said, side.value))
    said.listing = "adjust"


@phrase("SIDE AMOUNT")
def _adjustment_of_the_other_side(said: Said, side: Word, amount: Word) -> None:
    need(said.before.listing == "adjust")
    _adjustment(said, side, amount)


@phrase("adjust AMOUNT AMOUNT2?")
def _adjustment_in_order(said: Said, **amounts: Word) -> None:
    for name, amount in zip(said.table, amounts.values(), strict=False):
        _adjustment(said, amount.meaning(name), amount)


@phrase("penalty for? SIDE of? AMOUNT points?", "penalty of? AMOUNT points? for? SIDE")
@phrase("SIDE AMOUNT points? of? penalty", "AMOUNT points? of? penalty for? SIDE", "SIDE penalty of? AMOUNT points?")
def _penalty(said: Said, side: Word, amount: Word) -> None:
    need(not amount.value.startswith("+"))
    _adjustment(said, side, amount.meaning(f"-{amount.value.lstrip('-')}"))

"""The phrases of a Preference line, such as `Anna 6H 5 Boris`. Each says only what it can mean where it stands.

A figure is said as a player's `tricks`, as the declarer's `own`, or as a `number` whose owner is still open. An answer
is a player's `answer`, or `unnamed`. The facts with an underscore are marks of how a thing was put.
"""

from typing import TypeAlias

from tallyhand.records.lines import grammar
from tallyhand.records.lines.grammar import Grammar, need
from tallyhand.records.lines.words import Word
from tallyhand.records.preference.line_words import FINDERS, KNOWN
from tallyhand.records.preference.words import contract_named
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Part
from tallyhand.rules.wording import msg, short_by

Said: TypeAlias = grammar.Said[Course]


def _hint(said: Said) -> str:
    return msg("expected the contract, such as 6H or misere") if said.facts.keys() == {("declarer",)} else ""


GRAMMAR: Grammar[Course] = Grammar(KNOWN, FINDERS, _hint)
phrase = GRAMMAR.phrase


def contract_of(said: Said) -> Contract | None:
    return contract_named(said.of("contract") or "")


def _declared(said: Said) -> Contract:
    """For a phrase that speaks of a contract with a declarer."""
    contract = contract_of(said)
    need(contract and contract != ALL_PASS)
    return contract or ALL_PASS


def _can_be_subject(name: str | None, verb: Word | None) -> bool:
    """A Russian verb in the feminine is not said of a name that ends in a consonant."""
    return not (name and verb and verb.text.lower().endswith("ла") and name[-1].lower() in "бвгджзйклмнпрстфхцчшщ")


def _is_bound(said: Said) -> bool:
    """Whether a defender was spoken of just now, with no comma since."""
    return said.before.subject not in ("", said.of("declarer")) and not said.before.comma


# Who plays what


@phrase("by? NAME")
def _declarer_first(said: Said, name: Word) -> None:
    need(not said.of("contract") and not said.of("declarer") and not said.before.listing)
    need(said.before.comma or not said.each("named") or said.of("before_its_verb", said.before.subject))
    said.say(name, "declarer")


@phrase("NAME DECLARES", "DECLARES NAME", "declarer NAME")
def _declarer_by_a_word(said: Said, name: Word, declares: Word | None = None) -> None:
    if declares and KNOWN.value(declares.text, "at_least"):
        said.say(declares, "made_by_default")
    said.say(name, "declarer")


@phrase("by? NAME")
def _declarer_after_the_contract(said: Said, name: Word) -> None:
    need(said.before.last == "contract" and not said.before.comma and not said.of("declarer"))
    _declared(said)
    said.say(name, "declarer")


@phrase("at? contract? LEVEL:special")
@phrase("contract? LEVEL ordinal? contract?", "contract? LEVEL ordinal? contract? in? STRAIN")
def _bid(said: Said, level: Word, strain: Word | None = None) -> None:
    said.say_once(level.meaning(level.value + (strain.value if strain else "")), "contract")
    said.last = "contract"


@phrase("AHEAD")
def _contract_that_is_named_later(said: Said, ahead: Word) -> None:
    need(not said.facts)
    said.say(ahead, "ahead")
    _bid(said, ahead)


@phrase("at? LEVEL STRAIN?", "at? LEVEL:special")
def _contract_after_its_result(said: Said, level: Word, strain: Word | None = None) -> None:
    ahead = said.facts.pop(("ahead",), None)
    need(ahead and (ahead.start, ahead.value) == (level.start, level.value + (strain.value if strain else "")))
    said.last = "contract"


@phrase("STRAIN LEVEL")
def _bid_with_its_suit_first(said: Said, level: Word, strain: Word) -> None:
    """A letter that stands apart is a name's, and `без` before a number is what is lacking."""
    is_joined = strain.start + len(strain.text) == level.start
    need((is_joined or len(strain.text) > 2 or not strain.text.isalpha()) and not KNOWN.value(strain.text, "without"))
    _bid(said, level, strain)


@phrase("STALINGRAD")
def _stalingrad(said: Said, stalingrad: Word) -> None:
    said.say(stalingrad.meaning(SIX_SPADES), "contract")
    _both(said, stalingrad)


# The defenders


@phrase("by? NAME")
def _name_alone(said: Said, name: Word) -> None:
    """A defender who is only named has whisted. It takes a comma to come back from a key's own list of names."""
    need(said.of("contract") and (said.before.comma or not said.before.listing))
    if name.value != said.of("declarer"):
        need(said.before.last != "and" or said.each("tricks"))
        _mention(said, name)
    said.subject = name.value


def _mention(said: Said, name: Word) -> None:
    if said.before.last == "contract" and not said.before.comma and not said.of("declarer"):
        said.say(name, "beside_the_contract")
    said.facts.setdefault(("named", name.value), name)


@phrase("ALONE? NAME ALONE? ANSWER", "ANSWER ALONE? by? NAME")
def _answer_of(said: Said, name: Word, answer: Word, alone: Word | None = None) -> None:
    if alone:
        said.say(name, "alone")
    need(name.value != said.of("declarer"))
    need(said.before.comma or not said.before.listing or answer.start < name.start)
    if name.start < answer.start:
        _mention(said, name)
        said.say(name, "before_its_verb", name.value)
    said.facts.setdefault(("named", name.value), name)
    said.say_once(name.meaning(answer.value), "answer", name.value)
    said.last, said.subject = answer.value, name.value


@phrase("NAME not")
def _and_not_the_other(said: Said, name: Word) -> None:
    need("whist" in (answer.value for answer in said.each("answer").values()))
    _answer_of(said, name, name.meaning("pass"))


@phrase("whist MANNER NAME", "against NAME", "whisters NAME")
def _whist_of(said: Said, name: Word, manner: Word | None = None) -> None:
    _answer_of(said, name, Word("whist"))
    if manner and manner.value == "open":
        said.say(manner.meaning("true"), "open")


@phrase("ANSWER")
def _answer_after_the_tricks(said: Said, answer: Word) -> None:
    need(said.before.last == "figure" and _is_bound(said))
    _answer_of(said, answer.meaning(said.before.subject), answer)


@phrase("ANSWER")
def _answer_of_nobody_named(said: Said, answer: Word) -> None:
    _declared(said)
    need(not (_is_bound(said) and said.before.last == ""))
    said.add(answer, "unnamed")
    said.last = "unnamed"


@phrase("NAME and NAME2 ANSWER?", "ANSWER NAME and NAME2", "against NAME and NAME2")
def _answer_of_two(said: Said, name: Word, name2: Word, answer: Word | None = None) -> None:
    _declared(said)
    for each in (name, name2):
        _answer_of(said, each, answer or each.meaning("whist"))
    said.say(name, "named_together")
    said.last, said.subject = "both", ""


@phrase("NAME NAME2 ANSWER:pass")
def _two_passes(said: Said, name: Word, name2: Word, answer: Word) -> None:
    need(said.before.comma or not (said.each("number") or said.of("own")))
    _answer_of_two(said, name, name2, answer)


@phrase("took? NUMBER and NUMBER2 tricks?")
def _tricks_of_the_two_just_named(said: Said, number: Word, number2: Word) -> None:
    need(said.before.last == "both" and len(names := said.each("answer")) == 2)
    for name, taken in zip(names, (number, number2), strict=True):
        said.say(taken, "tricks", name)


@phrase("whist? NAME and NAME2 whist? took? each NUMBER tricks?", "NAME and NAME2 whist? took? NUMBER tricks? each")
@phrase("NAME and NAME2 whist? took? NUMBER and? NUMBER2", "whist NAME and NAME2 took? NUMBER and? NUMBER2")
def _tricks_of_two(said: Said, name: Word, name2: Word, number: Word, number2: Word | None = None) -> None:
    need(said.of("contract"))
    for each, taken in ((name, number), (name2, number2 or number)):
        said.facts.setdefault(("named", each.value), each)
        said.say(taken, "tricks", each.value)


@phrase("BOTH whist?", "whist BOTH", "whisters BOTH")
def _both(said: Said, both: Word) -> None:
    _declared(said)
    said.say(both.meaning("both"), "both")
    if len(numbers := said.each("number")) == 1:
        said.say(said.facts.pop(("number", *numbers)), "own")
    said.last = "both"


@phrase("WHISTERS took? each NUMBER tricks?", "WHISTERS took? NUMBER tricks? each")
@phrase("whist? took? each NUMBER tricks?", "took? NUMBER tricks? each")
def _as_many_for_both(said: Said, number: Word, whisters: Word | None = None) -> None:
    if whisters or said.before.last != "both":
        need(whisters or not said.each("named"))
        _both(said, whisters or number)
    said.say(number, "each")


@phrase("gave NUMBER tricks?", "whisters took NUMBER tricks?")
def _tricks_of_the_defence(said: Said, number: Word) -> None:
    need(_declared(said) != MISERE and not _is_bound(said) and int(number.value) <= TRICKS)
    said.say(number.meaning(TRICKS - int(number.value)), "own")
    said.last = "own"


@phrase("whisters? NOBODY whist?", "NOBODY:both pass", "pass NOBODY:both", "whist NOBODY")
def _nobody(said: Said, nobody: Word) -> None:
    _declared(said)
    said.say(nobody.meaning("none"), "nobody")


@phrase("and")
def _and(said: Said) -> None:
    """After a bare name it joins two names, which share what follows."""
    need(said.before.last not in ("", "and"))
    said.last, said.subject = "and", said.before.subject * (said.before.last != "figure")


@phrase("ALONE")
def _alone(said: Said, alone: Word) -> None:
    need(_is_bound(said) and said.before.last != "figure")
    said.say(alone.meaning(said.before.subject), "alone")
    said.go_on()


# The tricks


@phrase("TOOK? NUMBER tricks?", "caught took? NUMBER tricks?")
def _tricks_of_the_last_named(said: Said, number: Word, took: Word | None = None) -> None:
    name = said.before.subject
    need(name and _can_be_subject(name, took) and (said.before.last != "and" or took))
    said.say_once(number, "tricks", name)
    said.last, said.subject = "figure", name


@phrase("NUMBER tricks?")
def _figure_of_nobody_named(said: Said, number: Word) -> None:
    """After a defender's name it is theirs, unless they passed, or it is too high to be taken for granted."""
    if said.table.part is Part.HALF_TIME:
        said.facts.setdefault(("contract",), number.meaning(ALL_PASS))
    before = said.before
    need(said.of("contract") and before.subject != said.of("declarer") and (before.comma or not before.listing))
    need(before.last != "and")
    if said.each("named") and not before.comma and before.last not in ("number", "both", "unnamed", "contract"):
        need(before.subject and before.last != "figure" and (before.last == "pass" or int(number.value) >= LEVELS[0]))
        said.say(number, "the_only_figure")
    said.add(number, "number")
    said.last = "number"


@phrase("and NUMBER tricks?")
def _last_figure_of_a_row(said: Said, number: Word) -> None:
    need(said.before.last == "number")
    _figure_of_nobody_named(said, number)


@phrase("TOOK NUMBER tricks?", "NUMBER tricks? TOOK", "caught took? NUMBER tricks?", "TOOK NUMBER:all tricks?")
def _tricks_of_the_declarer(said: Said, number: Word, took: Word | None = None) -> None:
    _declared(said)
    need(not (took and said.of("failed") and KNOWN.value(took.text, "so_many")))
    is_after_and = said.before.last == "and" and not said.of("before_its_verb", said.before.subject)
    is_free = not _is_bound(said) or said.before.last in ("figure", "pass") or is_after_and
    is_other_gender = not _can_be_subject(said.before.subject, took)
    is_masculine = took and took.text.lower().endswith("л")
    has_a_verb = said.before.last == "whist" and is_masculine and said.before.subject[-1] in "ая"
    need((is_free or is_other_gender or has_a_verb) and _can_be_subject(said.of("declarer"), took))
    said.say(number, "own")
    said.last = "own"


@phrase("NUMBER tricks? NAME")
def _figure_before_its_name(said: Said, number: Word, name: Word) -> None:
    need(said.of("contract") and (said.before.comma or not said.before.listing))
    _tricks_before_their_taker(said, number, name)
    said.say(name, "after_its_figure", name.value)
    if not said.before.comma and name.value != said.of("declarer"):
        said.say(name, "figure_first", name.value)


@phrase("NUMBER tricks? by NAME", "NUMBER tricks? TOOK NAME")
def _tricks_before_their_taker(said: Said, number: Word, name: Word, took: Word | None = None) -> None:
    need(said.of("contract") and _can_be_subject(name.value, took))
    said.facts.setdefault(("named", name.value), name)
    said.say_once(number, "tricks", name.value)
    said.last = "figure"


@phrase("NAME took? others", "others by? NAME")
def _the_rest(said: Said, name: Word) -> None:
    need(contract_of(said) == ALL_PASS)
    said.say(name, "the_rest")


@phrase("by? in? talon_hand took? NUMBER tricks?")
def _tricks_of_the_resting_dealer(said: Said, number: Word) -> None:
    need(contract_of(said) == ALL_PASS and len(said.table.table) > 3)
    said.say(number, "of_the_dealer")


@phrase("tricks NAME NUMBER")
def _tricks_by_their_key(said: Said, name: Word, number: Word) -> None:
    """Here a name says nothing of whether the player whisted."""
    need(said.before.last not in ("figure", "number", "own") or said.before.comma)
    said.say(number, "tricks", name.value)
    said.listing = "tricks"


@phrase("tricks NUMBER")
def _figures_by_their_key(said: Said, number: Word) -> None:
    need(said.of("contract") and (said.before.last not in ("figure", "number", "own") or said.before.comma))
    said.add(number, "number")
    said.last = "number"


def _ended(said: Said, word: Word, over: int) -> None:
    """So many tricks above the contract. At misere any difference is the tricks taken."""
    contract = _declared(said)
    taken = abs(over) if contract == MISERE else contract.level + over
    if not 0 <= taken <= TRICKS:
        too_many = msg("{contract} cannot end {tricks} over", contract=contract, tricks=over)
        too_few = msg("{contract} cannot end {tricks} down", contract=contract, tricks=short_by(-over))
        said.say(word.meaning(too_many if over > 0 else too_few), "fault")
    said.say(word.meaning(taken), "own")
    said.last = "own"


@phrase("AT_LEAST")
def _made_with_tricks_to_spare(said: Said, at_least: Word) -> None:
    """It says no more than that, if the defenders' figures are given."""
    need(_declared(said) != MISERE and not _is_bound(said))
    said.say(at_least, "at_least")
    said.last = "own"


@phrase("FAILED")
def _failed(said: Said, failed: Word) -> None:
    need(_declared(said) != MISERE and not _is_bound(said) and not KNOWN.value(failed.text, "down"))
    need(len(failed.text) > 3 or not failed.text.isascii())
    said.say(failed.meaning("true"), "failed")
    said.last = "contract"


@phrase("MADE NUMBER")
def _overtricks_as_at_bridge(said: Said, made: Word, number: Word) -> None:
    need(made.text.lower() == "made" and int(number.value) < 3 and _declared(said) != MISERE)
    _over(said, number)


@phrase("made? SIGNED tricks?")
def _signed(said: Said, signed: Word) -> None:
    need(not said.before.listing)
    _ended(said, signed, int(signed.value))


@phrase("NUMBER:made", "made NUMBER:made", "made? took? NUMBER:one_over tricks?")
@phrase("made? took? over so_many? NUMBER tricks?", "made? took? so_many? NUMBER tricks? over")
def _over(said: Said, number: Word) -> None:
    _ended(said, number, int(number.value))


_DOWN = (
    "VERB:failed? down so_many? NUMBER tricks?",
    "VERB:fell so_many? NUMBER tricks?",
    "VERB:failed? NUMBER tricks? down",
    "VERB:failed? without NUMBER:fewer tricks?",
    "VERB:short NUMBER tricks?",
    "took? so_many? NUMBER tricks? VERB:short",
)


@phrase(*_DOWN)
def _down(said: Said, number: Word, verb: Word | None = None) -> None:
    need(_can_be_subject(said.of("declarer"), verb))
    _ended(said, number, -int(number.value))


@phrase("failed? without FEWER")
def _conceded_by_its_cost(said: Said, fewer: Word) -> None:
    need(fewer.value == str(said.table.rules.concede) and _declared(said) != MISERE)
    said.say(fewer.meaning("true"), "conceded")
    said.say(fewer, "unwhisted")


@phrase(*_DOWN, "VERB:took? NUMBER:due")
def _short_of_the_duty(said: Said, number: Word, verb: Word | None = None) -> None:
    """After a comma it takes a verb to go on speaking of the whister."""
    name, declarer = said.before.subject, said.of("declarer") or " "
    agrees = verb and verb.text.endswith("ла" if name[-1:] in "ая" else "л") and declarer[-1] in "ая"
    is_spoken_of = _is_bound(said) or agrees or (verb and said.of("before_its_verb", name))
    need(name and name != said.of("declarer") and is_spoken_of and _can_be_subject(name, verb))
    need(said.before.last in ("", "whist", "and") and int(number.value) <= _declared(said).duty)
    said.say(number, "short", name)
    said.last, said.subject = "figure", name


@phrase("SIGNED tricks?")
def _signed_after_a_whister(said: Said, signed: Word) -> None:
    need(int(signed.value) < 0)
    _short_of_the_duty(said, signed.meaning(signed.value[1:]))


@phrase("took? DUE")
def _the_contract(said: Said, due: Word) -> None:
    need(not _is_bound(said) or said.before.last not in ("", "whist"))
    _ended(said, due, 0)


@phrase("made? CLEAN", "took CLEAN")
def _clean(said: Said, clean: Word) -> None:
    if _is_bound(said):
        _tricks_of_the_last_named(said, clean)
    else:
        need(_declared(said) == MISERE)
        said.say(clean, "own")


@phrase("caught")
def _caught(said: Said) -> None:
    need(_declared(said) == MISERE)
    said.go_on()


@phrase("CLEAN misere")
def _clean_misere(said: Said, clean: Word) -> None:
    _bid(said, clean.meaning(MISERE))
    said.say(clean, "own")


# The other keys of a deal


@phrase("FLAG TRUTH?")
def _flag(said: Said, flag: Word, truth: Word | None = None) -> None:
    need(not (flag.value == "conceded" != flag.text and _is_bound(said) and said.before.last == ""))
    said.say(flag.meaning(truth.value if truth else "true"), flag.value)
    said.last = said.before.last * (said.before.last in ("contract", "number"))


@phrase("MANNER", "OPEN TRUTH")
def _manner(said: Said, manner: Word | None = None, open: Word | None = None, truth: Word | None = None) -> None:
    if open and truth:
        said.say(open.meaning(truth.value), "open")
    elif manner and manner.value == "open":
        said.say(manner.meaning("true"), "open")
    elif manner and KNOWN.value(manner.text, "blind"):
        need(said.before.last in ("", "whist", "unnamed", "both") and (said.before.subject or said.before.last))
    said.go_on()


@phrase("LIST NAME")
def _list(said: Said, list: Word, name: Word) -> None:
    said.add(name, list.value)
    said.listing = list.value


@phrase("and? NAME")
def _more_of_a_list(said: Said, name: Word) -> None:
    need(said.before.listing in ("blind-pass", "table-talk"))
    _list(said, name.meaning(said.before.listing), name)


@phrase("KEY:count VALUE:number", "KEY:pair VALUE:two_cards", "KEY:auction VALUE:calls", "KEY:plays VALUE:cards")
@phrase("KEY:role VALUE:name", "VALUE:name KEY:deed")
def _key_and_value(said: Said, key: Word, value: Word) -> None:
    """Before the contract, `plays` is the declarer's verb."""
    need(key.value != "plays" or any(fact[0] in ("contract", "auction", "hands") for fact in said.facts))
    said.say(value, key.value)


@phrase("HANDS? NAME CARDS")
def _hand(said: Said, name: Word, cards: Word, hands: Word | None = None) -> None:
    need(hands or said.before.listing == "hands")
    said.say(cards, "hands", name.value)
    said.listing = "hands"


# Penalties, and the entries that are no deals


@phrase("COLUMN:penalties to? NAME AMOUNT points? hill", "COLUMN:penalties AMOUNT points? hill to? NAME")
@phrase("COLUMN:penalties NAME AMOUNT", "NAME COLUMN:penalties AMOUNT points? hill")
@phrase("COLUMN to? NAME AMOUNT points?", "COLUMN AMOUNT points? to? NAME")
def _points_after_their_column(said: Said, name: Word, amount: Word, column: Word) -> None:
    said.say_once(amount, column.value, name.value)
    said.listing = column.value


@phrase("writes AMOUNT points? to? NAME COLUMN", "writes NAME AMOUNT points? COLUMN", "writes AMOUNT COLUMN to? NAME")
@phrase("NAME writes? COLUMN AMOUNT points?", "NAME writes? AMOUNT points? COLUMN", "AMOUNT points? COLUMN to? NAME")
def _points_before_their_column(said: Said, name: Word, amount: Word, column: Word) -> None:
    need(not said.of("contract") or said.before.comma)
    _points_after_their_column(said, name, amount, column)


@phrase("NAME and NAME2 each AMOUNT points? COLUMN", "everyone each? AMOUNT points? COLUMN")
def _points_for_several(said: Said, amount: Word, column: Word, **names: Word) -> None:
    everyone = [amount.meaning(said.table.names[seat]) for seat in said.table.table]
    for name in names.values() or everyone:
        _points_before_their_column(said, name, amount, column)


@phrase("BECAUSE REST")
def _reason_for_the_points(said: Said, because: Word, rest: Word) -> None:
    need(said.before.listing in ("hill", "pool", "penalties") and not said.of("contract"))
    need(not any(map(str.isdigit, rest.text)))
    said.say(rest.meaning(f"{because.text} {rest.text}"), "note", "note")


@phrase("NAME writes_off? AMOUNT points? COLUMN:off", "NAME writes_off? COLUMN:off AMOUNT points?")
@phrase("writes_off NAME AMOUNT points? COLUMN:off", "writes_off? COLUMN:off NAME AMOUNT")
@phrase("NAME writes_off AMOUNT points? COLUMN", "NAME writes_off COLUMN AMOUNT")
def _points_off(said: Said, name: Word, amount: Word, column: Word) -> None:
    said.say(amount.meaning(f"-{amount.value.lstrip('+-')}"), column.value, name.value)


@phrase("and? NAME AMOUNT points?")
def _more_points(said: Said, name: Word, amount: Word) -> None:
    need(said.before.listing in ("hill", "pool", "penalties", "tricks"))
    _points_after_their_column(said, name, amount, name.meaning(said.before.listing))


@phrase("NAME writes? on NAME2 AMOUNT whists?", "NAME writes? AMOUNT whists on NAME2")
@phrase("whists NAME on? NAME2 AMOUNT", "NAME writes? whists on? NAME2 AMOUNT")
def _whists(said: Said, name: Word, name2: Word, amount: Word) -> None:
    said.say_once(amount, "whists", name.value, name2.value)
    said.listing = "whists"


@phrase("NAME NAME2 AMOUNT")
def _more_whists(said: Said, name: Word, name2: Word, amount: Word) -> None:
    need(said.before.listing == "whists")
    _whists(said, name, name2, amount)


@phrase("joins NEWCOMER", "NEWCOMER joins", "leaves NAME", "NAME leaves")
@phrase("joins? NEWCOMER joins? replaces NAME", "replaces NAME joins NEWCOMER")
def _change_of_players(said: Said, newcomer: Word | None = None, name: Word | None = None) -> None:
    need(not said.of("contract"))
    for key, word in (("joins", newcomer), ("leaves", name)):
        if word:
            said.say(word, key)
    said.last = "change"

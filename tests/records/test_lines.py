"""Deals typed as short lines."""

import json
from contextlib import nullcontext
from operator import attrgetter
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tallyhand
from tallyhand.records.lines.words import AmbiguousError, IncompleteError, LineError
from tallyhand.records.preference.entering import Entering
from tallyhand.records.preference.line_words import KNOWN
from tallyhand.records.scopone.entering import Entering as ScoponeEntering
from tallyhand.records.scopone.line import KNOWN as KNOWN_IN_SCOPONE
from tallyhand.records.text.printing import as_json
from tests.records.lines_of import kept, outcome, preference_line, scopone_line
from tests.records_by_hand import preference, sample, scored

THREE, FOUR = preference(rules="sochi"), preference(players=4)
RUSSIAN = "game: preference\nplayers: [Аня, Борис, Вера]\nrules: sochi\ndeals:\n"
MATCH = "game: scopone\nplayers: [Anna, Bruno, Carla, Dario]\ndeals:\n"


def written(record, line):
    return kept(record).add(line).kept.text.removeprefix(record).strip().removeprefix("- ")[1:-1]


@pytest.mark.parametrize(
    ("record", "line", "keys"),
    [
        (THREE, "Anna 6H 5 Boris", "declarer: Anna, contract: 6H, whisters: Boris, tricks: 5"),
        (THREE, "a 6h -1 b", "declarer: Anna, contract: 6H, whisters: Boris, tricks: 5"),
        (THREE, "an 6 +1 v", "declarer: Anna, contract: 6, whisters: Vera, tricks: 7"),
        (
            THREE,
            "Anna 7 hearts = Boris 2 Vera pass",
            "declarer: Anna, contract: 7H, whisters: Boris, tricks: {Anna: 7, Boris: 2}",
        ),
        (
            THREE,
            "Anna 7S Boris 2 Vera 1",
            "declarer: Anna, contract: 7S, whisters: [Boris, Vera], tricks: {Boris: 2, Vera: 1}",
        ),
        (THREE, "Anna 8NT pass pass", "declarer: Anna, contract: 8NT, whisters: none"),
        (THREE, "Anna 6H 5 Boris pass, Vera", "declarer: Anna, contract: 6H, whisters: Vera, tricks: 5"),
        (THREE, "all pass 3,3,4", "contract: all-pass, tricks: [3, 3, 4]"),
        (
            THREE.replace("Anna", "Ivan Petrov"),
            "Ivan Pet 8H pass",
            "declarer: Ivan Petrov, contract: 8H, whisters: none",
        ),
        (MATCH, "pile 7 denari sette di coppe sweeps 1", "piles: {Anna: 7D 7H}, sweeps: {Anna: 1}"),
        (THREE, "Anna 8NT pass", "declarer: Anna, contract: 8NT, whisters: none"),
        (THREE, "Anna 6D half", "declarer: Anna, contract: 6D, half-whist: Vera"),
        (THREE, "Anna 7C conceded", "declarer: Anna, contract: 7C, conceded: true"),
        (THREE, "Anna misere -1", "declarer: Anna, contract: misere, tricks: 1"),
        (THREE, "all-pass Anna 3 Boris 3", "contract: all-pass, tricks: {Anna: 3, Boris: 3}"),
        (FOUR, "all-pass 3 3 3", "contract: all-pass, tricks: {Anna: 3, Boris: 3, Vera: 3}"),
        (
            FOUR,
            "v 8c 8 a talon A♠ KS note at last",
            'declarer: Vera, contract: 8C, whisters: Anna, tricks: 8, talon: AS KS, note: "at last"',
        ),
        (THREE, "joins Anna Maria leaves b", 'joins: "Anna Maria", leaves: Boris'),
        (THREE, "hill Vera +4 whists a b -6", "adjust: {hill: {Vera: 4}, whists: {Anna: {Boris: -6}}}"),
        (RUSSIAN, "Аня 6ч 5 Борис", "declarer: Аня, contract: 6H, whisters: Борис, tricks: 5"),
        (RUSSIAN, "б 7 треф полвиста", "declarer: Борис, contract: 7C, half-whist: Аня"),
        (RUSSIAN, "расп 3 3 4", "contract: all-pass, tricks: {Аня: 3, Борис: 3, Вера: 4}"),
        (MATCH, "3 2", "points: [3, 2]"),
        (MATCH, "3-2", "points: [3, 2]"),
        (MATCH, "adjust b -1", "adjust: {points: {Bruno: -1}}"),
        (
            MATCH,
            "carte 22 denari 6 settebello a primiera Bruno scope 1 0",
            "counts: {cards: {Anna: 22}, diamonds: {Anna: 6}, settebello: Anna, primiera: Bruno}, sweeps: [1, 0]",
        ),
        (MATCH, "pile 7S 7H AD AS", "piles: {Anna: AS 7S 7H AD}"),
    ],
)
def test_a_line_is_written_in_the_ordinary_keys_with_whole_names(record, line, keys):
    assert tallyhand.dumps(*tallyhand.loads(kept(record).add(line).kept.text)).split() == (
        tallyhand.dumps(*tallyhand.loads(f"{record}  - {{{keys}}}")).split()
    )


@pytest.mark.parametrize(
    ("record", "line", "questions", "whole"),
    [
        (THREE, "Anna", {"contract": "6H", "whisted": "b", "Anna take": "-1"}, "Anna 6H 5 Boris"),
        (THREE, "Anna 8S", {"whisted": "pass"}, "Anna 8S pass"),
        (THREE, "6H 5", {"declared": "v", "whisted": "both", "Anna take": "3"}, "Vera 6H down 1, both, Anna 3"),
        (FOUR, "a 7H 7 table-talk v", {"whisted": "b"}, "a 7H 7 b table-talk v"),
        (FOUR, "all-pass 3", {"Boris take": "3", "Vera take": "4"}, "all-pass 3 3 4"),
        (preference(rules="preset: sochi, whist-pass-half: true"), "a 6H half", {"half-whisted": "b"}, "a 6H b half"),
        (THREE, "6H, Boris 2, Vera 2", {"declared": "a"}, "Anna 6H Boris 2 Vera 2"),
        (THREE.replace("Vera", "Annabel"), "Anna 6H b", {"Anna take": "6"}, "Anna 6H 6 b"),
        (MATCH, "Bruno 3", {"Anna & Carla": "1"}, "Bruno 3 Anna 1"),
        (MATCH, "3", {"Bruno & Dario": "2"}, "3 2"),
        (
            MATCH,
            "cards 22",
            {"sweeps": "1 0", "diamonds": "5", "settebello": "b", "primiera": "tie"},
            "cards 22 sweeps 1 0 diamonds 5 settebello b primiera tie",
        ),
    ],
)
def test_an_incomplete_line_gets_questions(record, line, questions, whole):
    for asked, answer in questions.items():
        with pytest.raises(IncompleteError, match=asked) as caught:
            written(record, line)
        line = caught.value.answered(line, answer)
    assert written(record, line).replace("both", "[Anna, Boris]") == written(record, whole)


@pytest.mark.parametrize(
    ("record", "line", "word", "cause"),
    [
        (THREE, "Anna 6H 5 Boriss", "Boriss", "did you mean 'Boris'"),
        (THREE, "Anna 5 Boris", "5", "expected the contract"),
        (THREE, "Anna 6H 11 Boris", "11", "from 0 to 10"),
        (THREE, "Anna 10H +1 Boris", "+1", "cannot end"),
        (THREE, "Anna 6H 5 Boris 3 Boris 2", "2", "does not fit"),
        (THREE, "Anna 8H half", "half", "six or seven"),
        (THREE, "Anna 6H 6 Boris no-talon", "no-talon", "'over-misere'"),
        (THREE, "all-pass 3 3 3 1", "1", "only 3 players"),
        (FOUR, "Gleb 8H pass", "Gleb", "deals"),
        (FOUR, "a 7H 7 b talon AS 6S", "6S", "not a card"),
        (THREE, "Anna 6H Vera pass half", "half", "only the second defender"),
        (THREE, "Anna 6H 6 Boris pass both", "Anna", "not as the line of one deal"),
        (THREE, "joins Gleb after Anna", "after", "no word of a line"),
        (RUSSIAN, "Аня 6п 6 чистый", "чистый", "does not fit here; .help"),
        (RUSSIAN, "Аня 6п 6 Борис вистуетт", "вистуетт", "did you mean .вистует"),
        (MATCH, "pile 7S 9X", "9X", "not a card"),
        (MATCH, "cards 41 diamonds 5 settebello a primiera b", "41", "40"),
    ],
)
def test_a_wrong_line_is_marked_at_its_word(record, line, word, cause):
    with pytest.raises(LineError, match=cause) as caught:
        written(record, line)
    assert not isinstance(caught.value, IncompleteError)
    assert line[caught.value.start :].split()[0] == word


@pytest.mark.parametrize(
    ("record", "line", "meanings"),
    [
        (RUSSIAN, "Аня 8 без 8 Вера", ["Аня 8NT 8 Вера", "Аня 8 0 Вера"]),
        (THREE, "Anna 6H 5 Vera pass Boris", ["Anna 6H 5 Vera", "Anna 6H 5 Boris"]),
        (THREE, "Anna 6H Boris -1", ["Anna 6H 5 Boris", "Anna 6H Boris 3"]),
        (THREE.replace("Vera", "Anton"), "An 6H pass", ["Anna 6H pass", "Anton 6H pass"]),
        (THREE.replace("Vera", "Pass"), "Anna 6H 6 pass", ["Anna 6H none", 'Anna 6H 6 "Pass"']),
        (MATCH, "pile Bruno 7D 7H sweeps 1", ["pile Bruno 7D 7H sweeps 1 0", "pile Bruno 7D 7H sweeps 0 1"]),
    ],
)
def test_a_line_of_two_meanings_is_refused_with_a_line_for_each(record, line, meanings):
    with pytest.raises(AmbiguousError) as caught:
        written(record, line)
    assert sorted(repr(outcome(record, each)) for each in caught.value.readings) == (
        sorted(repr(outcome(record, each)) for each in meanings)
    )


@pytest.mark.parametrize(
    ("line", "is_asked"),
    [
        ("carte 22 denari 6 settebello a primiera b scope 0 0", True),
        ("carte a denari a settebello a primiera b scope 0 0", True),
        ("carte 22 denari 2 settebello b primiera b scope 0 0", True),
        ("carte 22 denari 6 settebello a primiera b napola 0 scope 0 0", False),
        ("pile 7D 7H", False),
        ("3 2", False),
    ],
)
def test_a_napola_that_nobody_mentioned_is_asked_for(line, is_asked):
    with pytest.raises(IncompleteError, match="napola") if is_asked else nullcontext():
        assert written(MATCH.replace("deals", "rules: {napola: true}\ndeals"), line)


def faults(path):
    """The lines of a file of `typed => meaning | ask` that are misread, and those that get a needless question."""
    misread, refused = [], []
    for row in path.read_text(encoding="utf-8").splitlines():
        if row.startswith("{"):
            record = row
        elif row and not row.startswith("#"):
            typed, _, meanings = row.partition(" => ")
            meant, *may_ask = meanings.split(" | ")
            try:
                if outcome(record, typed) != (meant != "ask" and outcome(record, meant)):
                    misread.append(typed)
            except LineError:
                refused += [] if may_ask or meant == "ask" else [typed]
    return misread, refused


@pytest.mark.parametrize("name", ["preference", "scopone", "napola"])
def test_the_lines_of_the_cases(cases, name):
    assert faults(cases / "lines" / f"{name}.txt") == ([], [])


def test_lines_in_the_words_of_each_table():
    assert faults(Path(__file__).with_name("typed_lines.txt")) == ([], [])


OFTEN = 'a b v g Anna "b" 6H 7 10NT 0 3 4 10 22 -1 +2 = 1,5 3-2 AS 7D note ² ٣'
WORDS = [*KNOWN.spellings, *KNOWN_IN_SCOPONE.spellings, *OFTEN.split() * 8]


@given(
    st.sampled_from([THREE, FOUR, MATCH, preference(first_half=[])]),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=7),
)
def test_any_words_are_refused_or_leave_a_sound_record(record, words):
    try:
        text = kept(record).add(" ".join(words)).kept.text
    except LineError as error:
        assert 0 <= error.start <= len(" ".join(words))  # noqa: PT017
    else:
        assert len(text) > len(record)
        assert "error" not in {problem.severity for problem in tallyhand.check(*tallyhand.loads(text))}


def is_of_results(score):
    return score.deals and not any(deal.form.nodes.keys() & {"hands", "plays", "table"} for deal in score.deals)


def typed_again(record):
    """The score of the record, and that of its deals typed as lines after the same beginning.

    Keeping judges the whole record after each line, so the early lines of a long one are only read at their places.
    """
    score = tallyhand.score(record)
    if not is_of_results(score):
        return None
    if score.form.game == "scopone":
        game, entering, figures = tallyhand.scopone.Game.from_record(record), ScoponeEntering, attrgetter("points")
        lines = [scopone_line(entry, score) for entry in score.entries]
    else:
        game, entering, figures = tallyhand.preference.Game.from_record(record), Entering, attrgetter("sheet")
        lines = [preference_line(entry, [f'"{name}"' for name in score.players]) for entry in score.lines]
    for _ in lines:
        game.pop()
    early = len(lines) - 2 if len(lines) > 20 else 0
    for place, line in enumerate(lines[:early]):
        game.add(json.loads(as_json(entering(score, place, replaces=False).item(line))))
    typed = kept(tallyhand.dumps(game))
    for line in lines[early:]:
        typed = typed.add(line).kept
    return figures(score), figures(typed.score)


@pytest.mark.parametrize(
    "pattern", ["scopone-*.yaml", "preference-*.yaml", "as-typed/*.yaml", "club/*.yaml", "written/*.yaml"]
)
def test_every_deal_of_results_can_be_typed_and_scores_the_same(cases, pattern):
    records = [record for file in sorted(cases.glob(pattern)) for record in tallyhand.load(file)]
    typed = {(record.file, record.line): both for record in records if (both := typed_again(record))}
    assert typed
    assert [where for where, (before, after) in typed.items() if before != after] == []


ORDINARY = {"declarer", "contract", "whisters", "half-whist", "tricks", "conceded", "note", "expect"}


@pytest.mark.parametrize("russian", [False, True])
def test_the_ordinary_deals_of_the_samples_take_under_18_characters(russian):
    lengths = []
    for name in ("preference-evening", "preference-classic", "preference-starter"):
        text = sample(name)
        for english, word in (
            {"Anna": "Аня", "Boris": "Борис", "Vera": "Вера", "Gleb": "Глеб"}.items() if russian else ()
        ):
            text = text.replace(english, word)
        score = scored(text)
        starts = [player[0].lower() for player in score.players]
        for deal in score.deals:
            line = preference_line(deal, starts, russian)
            assert kept(text).fix(deal.number, line).kept.score.sheet == score.sheet
            if deal.form.nodes.keys() <= ORDINARY:
                lengths.append(len(line))
    assert len(lengths) > 20
    assert mean(lengths) < 18

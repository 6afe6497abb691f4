"""Input as people type it, and as their editors save it."""

import json
from fractions import Fraction

import pytest
import yaml

import tallyhand
from tallyhand.records.preference.words import DECK, contract_named
from tallyhand.records.scopone.words import DECKS
from tests.records_by_hand import codes, preference, problems, sample, scopone, scored

CLEAN = """\
game: preference
players: [Аня, José, Vera]
rules: {preset: sochi, aid: off}
deals:
  - {declarer: Аня, contract: 7H, whisters: José, tricks: 6}
  - {contract: all-pass, tricks: [2, 3, 5]}
"""
BALANCES = [Fraction(-112, 3), Fraction(110, 3), Fraction(2, 3)]


def saved(tmp_path, data, **options):
    (file := tmp_path / "game.yaml").write_bytes(data)
    return list(tallyhand.load(file, **options))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.replace("sochi", "ｓｏｃｈｉ"),
        CLEAN.replace("all-pass", "All Pass").replace("7H", "7 ♥️"),
        CLEAN.replace("all-pass", "распасы").replace("7H", "7ч"),
        CLEAN.replace("all-pass", "all–pass").replace("7H", "“7H”"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("whisters: José", "whisters: [' jose\u0301 ']"),
        CLEAN.replace("[Аня, José, Vera]", "Аня,José , Vera"),
        CLEAN.replace("[2, 3, 5]", "2 3 5"),
        CLEAN.replace("tricks: 6", "tricks: 06.0, talon: , revoke: null, discard: ~, x-Mood: [good]"),
        CLEAN.replace("aid: off", "aid: false, hold: Yes"),
        CLEAN.replace("deals:", "x-usual: &usual {Tricks: 9, contract: 7H}\ndeals:").replace(
            "contract: 7H, w", "<<: *usual, w"
        ),
        f"%YAML 1.1\n---\n# Friday\n---\n{CLEAN}...\n--- ~\n",
        CLEAN + 'note: "\\ud83c\\udca1"\n',
        json.dumps(yaml.safe_load(CLEAN) | {"note": "🂡"}, indent="\t"),
    ],
)
def test_an_ordinary_record_gives_the_same_result_as_a_clean_one(text):
    assert scored(text).balances == BALANCES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_unicode_with_any_line_ends(tmp_path, encoding, line_end):
    first, second = saved(tmp_path, f"{CLEAN}---\n{CLEAN}".replace("\n", line_end).encode(encoding))
    assert (tallyhand.score(first).balances, second.line) == (BALANCES, 7)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    data = CLEAN.replace("José", "Jose").encode(encoding)
    [problem] = tallyhand.check(*saved(tmp_path, data))
    assert (problem.code, "--encoding" in problem.message) == ("bad-encoding", True)
    [record] = saved(tmp_path, data, encoding=encoding[:6])
    assert tallyhand.score(record).players[0] == "Аня"


def test_names_that_yaml_would_mistype_stay_names():
    record = (
        "game: preference\nplayers: [No, Null, 007]\ndeals: [{declarer: Null, contract: 8H, whisters: 007, tricks: 8}]"
    )
    assert scored(record).balance == {"No": -20, "Null": 28, "007": -8}
    assert scored(record.replace("tricks: 8", "tricks: 8, revoke: null")).balance["Null"] == 28


def test_a_keyword_that_is_also_a_name_is_not_guessed():
    record = "game: preference\nplayers: [A, None, C]\ndeals: [{{declarer: A, contract: 8H, whisters: {}, tricks: 8}}]"
    assert (codes(record.format("none")), codes(record.format("[None]"))) == (["ambiguous-value"], [])


@pytest.mark.parametrize("typed", ["10H", "10h", "TH", "H10", "10♥", "♥10", "10♡", "10♥️", "10ч", "１０Ｈ"])
def test_spellings_of_a_card(typed):
    assert DECK.names[DECK.card(typed)] == "10H"


@pytest.mark.parametrize(
    ("typed", "card"), [("Тп", "AS"), ("Вб", "JD"), ("Дт", "QC"), ("Кч", "KH"), ("Тт", "AC"), ("Т♠", "AS")]
)
def test_cyrillic_cards(typed, card):
    assert DECK.names[DECK.card(typed)] == card


@pytest.mark.parametrize(
    ("notation", "typed", "card"),
    [
        ("standard", "1D", "AD"),
        ("standard", "8h", "JH"),
        ("standard", "9S", "QS"),
        ("standard", "10C", "KC"),
        ("italian", "7C", "7H"),
        ("italian", "FB", "JC"),
        ("italian", "cs", "QS"),
        ("italian", "10D", "KD"),
        ("italian", "R♣", "KC"),
    ],
)
def test_scopone_cards_by_number_and_in_italian(notation, typed, card):
    assert DECKS[notation].card(typed) == DECKS["standard"].card(card)


@pytest.mark.parametrize(
    ("typed", "contract"),
    [
        ("6♠", "6S"),
        ("7БК", "7NT"),
        ("7 nt", "7NT"),
        ("8 hearts", "8H"),
        ("10", "10"),
        ("Misère", "misere"),
        ("мизер", "misere"),
        ("raspasy", "all-pass"),
    ],
)
def test_spellings_of_a_contract(typed, contract):
    assert str(contract_named(typed)) == contract


@pytest.mark.parametrize("typed", ["5H", "11S", "-6", "6X", "S6H", "6 7", "", "m"])
def test_a_contract_is_not_guessed(typed):
    assert contract_named(typed) is None


@pytest.mark.parametrize(
    ("typed", "value"),
    [("2.5", 2.5), ("2,5", 2.5), ("5/2", 2.5), ("010", 10), (".5", 0.5), ("0,125", 0.125), ("+2", 2)],
)
def test_spellings_of_a_number(typed, value):
    assert scored(preference(stake=typed)).stake == value


@pytest.mark.parametrize(
    ("text", "code", "advice"),
    [
        (preference(stake="1,500"), "ambiguous-value", "may mean 1500 or 1.500"),
        (preference(stake="1/0"), "bad-value", "divides by zero"),
        (preference(stake="-1"), "bad-value", "not negative"),
        (preference(sheet="{hill: {Anna: 1,5}}"), "unknown-player", "a comma ends a value"),
        (preference(sheet="{hill: [1,5, 2, 3]}"), "bad-value", "a comma ends a value"),
        (preference(sheet="{hill: {Anna:5}}"), "unknown-player", "a colon needs a space"),
        (
            preference("declarer: Anna, contract: 8H, whisters: Boris, Vera, tricks: 8"),
            "unknown-key",
            "a comma ends a value",
        ),
        (
            preference("declarer: Anna, contract: 8H, whisters: none, talon: ТS 7D"),
            "ambiguous-value",
            "Latin and Cyrillic",
        ),
        (preference("declarer: Anna, contract: 8H, whisters: none, talon: 8С 7D"), "unknown-card", "a Cyrillic letter"),
        (preference(convention="predator"), "unknown-key", "belongs under 'rules'"),
        (preference(rules="ten: whistd"), "bad-value", "did you mean 'whisted'"),
        (preference(rules="amnsty: true"), "unknown-key", "did you mean 'amnesty'"),
        (preference(rules="target: 10", target=20), "contradiction", "20 here, but 10"),
        (scopone("piles: {South: 7B 7D}"), "unknown-card", "notation: italian"),
        (scopone("piles: {South: 7D, North: 7H}"), "repeated-name", "the side of South"),
        (scopone("plays: [7D 7H]"), "bad-value", "commas between plays"),
        ("gmae: scopone", "unknown-key", "did you mean 'game'"),
        ("players: [A, B, C]", "missing-key", "game: scopone"),
        ("game: scopone\nformat: 2\nwhatever: 1", "newer-format", "written by a newer version"),
        ("game: scopone\ngame: scopone", "repeated-key", "'---' divides records"),
        ("game: scopone\nnote: !!python/name:os.getcwd", "bad-yaml", "no YAML tags"),
        ("game: scopone\nnote: &a [*a]", "bad-yaml", "no finished anchor"),
        ("game: scopone\ndeals: [{piles: 7D}\nnote: x", "bad-yaml", "not closed"),
        ("```yaml\ngame: scopone\n```", "bad-yaml", "Markdown code fence"),
        ("- game: scopone", "bad-value", "expected a record"),
    ],
)
def test_what_cannot_be_read_gets_a_message_that_names_the_cause(text, code, advice):
    [problem] = problems(text)
    assert (problem.code, advice in problem.message) == (code, True), problem


@pytest.mark.parametrize("x", ["x", " × ", "X", " х "])
def test_spellings_of_a_capture(x):
    assert scored(sample("scopone-played").replace(" x ", x)).points == (1, 6)

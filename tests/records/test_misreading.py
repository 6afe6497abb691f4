"""Slips that could change a figure in silence: each is refused, warned of, or read as it was meant."""

import json
from fractions import Fraction

import pytest

import tallyhand
from tests.records_by_hand import codes, marked, preference, problems, scopone, scored

SIX = "declarer: Anna, contract: 6H, whisters: Boris"
DEAL = f"{{{SIX}, tricks: 6}}"
HEAD = "game: preference\nplayers: [Anna, Boris, Vera]\n"
PILE = "game: scopone\ndeals:\n  - piles: {South: 7D 7H 2S 2C}\n"
COUNTS = "cards: [20, 20], diamonds: [5, 5], settebello: South, primiera: tie"


@pytest.mark.parametrize("typed", ["+1", "1/1", "2/2", "-0", "1e0", "＋1", "1⁄1", "１／１"])
@pytest.mark.parametrize(
    "record",
    [
        preference(f"{SIX}, tricks: N!"),
        preference(f"{SIX}, tricks: {{Anna: N!}}"),
        preference("contract: all-pass, tricks: N! 4 5"),
        preference(f"{SIX}, tricks: 6, misdeals: N!"),
        preference(f"{SIX}, tricks: 6, talon-tricks: N!", players=4),
        preference(target="N!"),
        preference(format="N!"),
        preference(rules="scale: N!"),
        preference(rules="all-pass-prices: [N!, 2]"),
        preference(sheet="{bombs: {Anna: [N!]}}"),
        preference(expect="{bombs: {Anna: N!}}"),
        scopone("piles: {South: 7D 7H}, sweeps: [N!, 0]"),
        scopone("piles: {South: 7D 7H}, expect: {points: {South: N!}}"),
        scopone(f"counts: {{{COUNTS.replace('[5, 5]', '[N!, 9]')}}}"),
        scopone(f"counts: {{{COUNTS}, napola: [N!, 0]}}", rules="napola: true"),
    ],
)
def test_a_count_is_not_arithmetic(record, typed):
    assert marked(record.replace("N!", typed)) == [("bad-value", typed)]


@pytest.mark.parametrize(
    ("flags", "status"),
    [("--pile 7D,7H --sweeps 2/1", 1), ("--contract 8 --whisters 1 --tricks 8/8", 1), ("--pile 7D --target 22/2", 2)],
)
def test_a_count_in_a_flag_is_not_arithmetic(run, flags, status):
    assert "no sign or slash" in run("score", *flags.split(), status=status).stderr


def test_a_fraction_is_not_a_newer_format():
    assert codes(preference(format="4/2")) == ["bad-value"]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (0.1 + 0.2, "3/10"),
        (10 / 3, "10/3"),
        (0.00005, "1/20000"),
        ("5E-02", "1/20"),
        (1 / 300, "1/300"),
        ("0.333333333333333", "1/3"),
        ("0.12340000000000001", "0.1234"),
        (3.141592653589793, "3.14159265358979"),
    ],
)
def test_a_programs_float_is_the_figure_that_it_stands_for(written, value):
    assert scored(preference(stake=written)).stake == Fraction(value)


def test_a_balance_written_as_a_float_is_checked():
    assert codes(preference(sheet="{pool: [2, 0, 0]}", expect=f"{{balance: {[40 / 3, -20 / 3, -20 / 3]}}}")) == []
    assert codes(preference(sheet="{pool: [2, 0, 0]}", expect=f"{{balance: {{Anna: {41 / 3}}}}}")) == [
        "expect-mismatch"
    ]


@pytest.mark.parametrize("free", ["note", "date", "title", "place", "source"])
@pytest.mark.parametrize(
    ("text", "word"),
    [
        (f"{HEAD}deals:\n  - {DEAL}\nFREE:\n  - {DEAL}\n", "declarer"),
        (f"{HEAD}deals:\n- {DEAL}\nFREE:\n- tea\n- {DEAL}\n", "declarer"),
        (f"{HEAD}FREE:\n  deals:\n    - {DEAL}\n", "deals"),
        (f"{HEAD}FREE:\n  Rules: leningrad\n", "Rules"),
        (f"{HEAD}rules:\n  preset: sochi\nFREE:\n  convention: predator\n", "convention"),
        (f"{HEAD}FREE: |\n  a good evening\n\n  stake: 2  # agreed\n", "stake"),
        (f"{HEAD}FREE: >-\n  a good evening\n  - {{note: late, {SIX}}}\n", "declarer"),
        (f"{HEAD}FREE: 'a good evening\n  rules: sochi'\n", "rules"),
        (f"{HEAD}deals:\n  - contract: all-pass\n    tricks: 2 3 5\n    FREE:\n    - {DEAL}\n", "declarer"),
        (f"{PILE}    FREE:\n      sweeps: [1, 0]\n", "sweeps"),
        (f"{PILE}    FREE: >\n      close\n      sweeps: [1, 0]\n", "sweeps"),
        (f"{PILE}    FREE:\n      rules: {{napola: true}}\n", "rules"),
        (f"{PILE}FREE:\n  • piles: {{South: 7D 7H}}\n", "piles"),
    ],
)
def test_what_free_text_swallows_is_an_error(text, word, free):
    text = text.replace("FREE", free)
    assert marked(text) == [("swallowed-key", word)]
    assert (problems(text)[0].severity, f"inside '{free}'" in problems(text)[0].message) == ("error", True)


def test_a_record_whose_rules_slipped_under_a_note_gets_no_score(run):
    result = run("score", "-", stdin=f"{HEAD}note:\n  rules: leningrad\ndeals:\n  - {DEAL}\n", status=1)
    assert ("[swallowed-key]" in result.stderr, result.stdout) == (True, "")


@pytest.mark.parametrize(
    "note",
    [
        "note: [tea, cake]",
        "place: {club: Neva, table: 3}",
        "source:\n  format: pdf\n  rules: Rozaliev, 1991\n  deals: 12\n  date: 1991",
        "note:\n  dealer: was very slow\n  players: tired",
        "note: |\n  rules: as Vera remembers them\n  We said, stake: 2",
        "note: 'rules: sochi'\nstake: 2",
        "note: |\n  time: late\nstake: 2",
        f"note: &usual {DEAL}\nx-again: *usual",
        f"x-dropped:\n  - {DEAL}",
    ],
)
def test_an_innocent_note_gets_no_warning(note):
    assert codes(f"{HEAD}{note}\n") == []


@pytest.mark.parametrize(
    "cards",
    ["talon: T♠ Д♦", "talon: Д♦ T♠", "talon: T♠ 7♦, discard: [8♦, к♥]", "discard: Вб 8б, talon: T♠ 7♦"],
)
def test_a_latin_t_among_cyrillic_ranks_is_refused(cards):
    assert marked(preference(f"{SIX}, tricks: 6, {cards}")) == [("ambiguous-value", "T♠")]


def test_a_latin_t_among_cyrillic_ranks_is_refused_in_scopone_too():
    assert marked(scopone("table: Д♦ 2♠ 3♠ 4♠, plays: [T♠]")) == [("ambiguous-value", "T♠")]


def test_a_latin_t_is_a_ten_whatever_the_names_the_notes_and_the_other_deals():
    deals = f"{SIX}, tricks: 6, talon: T♠ 7ч, note: Д♦, x-was: Д♦", f"{SIX}, tricks: 6, talon: Т♠ Д♦"
    record = preference(*deals).replace("Boris", "Кт")
    assert [deal.engine.talon for deal in scored(record).deals] == [
        deal.engine.talon for deal in scored(record.replace("T♠", "10S").replace("Т♠", "AS")).deals
    ]


def italian(deal):
    return scopone(deal) + "notation: italian\n"


@pytest.mark.parametrize("deal", ["piles: {South: 7D DC}", "piles: {South: DC}", "table: 7D 2S 3S 4S, plays: DC"])
def test_dc_among_cards_written_rank_first_is_refused(deal):
    assert marked(italian(deal)) == [("ambiguous-value", "DC")]
    assert "donna" in problems(italian(deal))[0].message


@pytest.mark.parametrize("pile", ["D7 DC DR DA CC", "7D CD DR DA CC"])
def test_a_first_d_is_denari_where_it_cannot_be_a_donna(pile):
    assert scored(italian(f"piles: {{South: {pile}}}")).deals == scored(italian("piles: {South: 7D CD RD AD CC}")).deals


def test_another_donna_is_told_how_to_be_written():
    assert "donna" in problems(italian("piles: {South: 7D DS}"))[0].message


@pytest.mark.parametrize("nobody", ["null", "~", "—"])
def test_an_empty_seat_is_not_a_player(nobody):
    assert marked(f"game: preference\nplayers: [Anna, Boris, Vera, {nobody}]") == [("bad-value", nobody)]


@pytest.mark.parametrize("name", ["Null", "null"])
def test_jsons_null_is_not_the_player_of_that_name(name):
    def record(**keys):
        deal = {"declarer": "Anna", "contract": "8H", "whisters": [name], "tricks": 8} | keys
        return json.dumps({"game": "preference", "players": ["Anna", name, "Vera"], "deals": [deal]})

    assert scored(record(revoke=None)).balance == scored(record()).balance
    assert marked(record(whisters=[None])) == [("unknown-player", "null")]


RARE = [f"1/{10**13 + odd}" for odd in (1, 3, 7, 9)]


@pytest.mark.parametrize(
    ("template", "at_the_limit", "beyond"),
    [
        ("game: preference\nplayers: [A, B, VALUE]", "x" * 200, "x" * 201),
        (preference(f"{SIX}, tricks: 6, table-talk: 'VALUE'"), "Vera, " * 1000, "Vera, " * 1001),
        (preference(rules="all-pass-prices: [VALUE]"), "1, " * 1000, "1, " * 1001),
        (preference(sheet="{bombs: {Anna: VALUE}}"), "1 " * 1000, "1 " * 1001),
        (preference(sheet=f"{{hill: {RARE[:3]}, pool: [{RARE[3]}, VALUE, 0]}}"), "1/1500", "1/12345678901237"),
        (preference(stake="VALUE"), "0.12345678901234567", "0.123456789012345678"),
        (f"{HEAD}x-a: &a {'x' * 100_000}\nx-b: [VALUE]", "*a, " * 900, "*a, " * 1000),
    ],
    ids=["name", "names", "switch", "bombs", "denominators", "float", "aliased text"],
)
def test_a_limit_is_where_the_manual_says(template, at_the_limit, beyond):
    assert (codes(template.replace("VALUE", at_the_limit)), codes(template.replace("VALUE", beyond))) == (
        [],
        ["too-big"],
    )


@pytest.mark.parametrize("output_format", ["table", "json", "csv"])
def test_every_denominator_at_once_can_be_added_up(run, output_format):
    records = [preference(sheet=f"{{hill: {{Anna: 1/{n}}}}}", stake=f"1/{n}") for n in range(1, 1001)]
    assert "Anna" in run("score", "-", "--total", "--format", output_format, stdin="---\n".join(records)).stdout


def test_each_of_many_bad_words_in_one_value_has_its_own_place():
    text = f"{HEAD}deals:\n  - table-talk: 'Ann, Anna,\n      Ann, X,   Anna, Ann'\n"
    assert [(each.line, each.column) for each in problems(text)] == [(4, 18), (5, 7), (5, 12), (5, 23)]


def test_a_stake_from_python_may_be_any_float():
    [record] = tallyhand.loads(preference())
    assert tallyhand.score(record, stake=1 / 3).stake == Fraction(1, 3)


@pytest.mark.parametrize("note", ["nice\n  stake:0.5", "\n  stake: 1,500", "\n  stake: 0.5 euro"])
def test_a_stake_under_a_note_is_an_error_however_it_is_typed(note):
    assert codes(preference(note=note)) == ["swallowed-key"]

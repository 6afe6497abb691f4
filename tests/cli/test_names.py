"""Names over many records, in `score --total`."""

import json
import shlex

import pytest


def result(*names):
    balance = dict(zip(names, (30, -10, -20), strict=True))
    return f"---\ngame: preference\nbalance: {json.dumps(balance, ensure_ascii=False)}\n"


def total(run, text, *flags, status=0):
    done = run("score", "-", "--total", "--format", "json", *flags, stdin=text, status=status)
    return json.loads(done.stdout or "null"), done.stderr


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Лёня", "Леня"),
        ("Аня", "Aня"),
        ("Вера", "Bepa"),
        ("Niccolò", "Niccolo'"),
        ("Anna M.", "Anna M"),
        ("Gian Luca", "Gianluca"),
        ("Anna Rossi", "Rossi Anna"),
        ("Дмитрий", "Dmitry"),
        ("Ol\u00adga", "Olga"),
        ("=Лёня", "=Леня"),
    ],
)
def test_like_names_get_a_warning_whose_advice_joins_them(run, one, other):
    text = result(one, "X", "Z") + result(other, "X", "Z")
    apart, warning = total(run, text)
    assert (apart["similar_names"], apart["balance"][other]) == ([[one, other]], 30)
    advice = shlex.split(warning[warning.index("--same") : warning.index(" joins them")])
    joined, warning = total(run, text, *advice)
    assert (joined["balance"], joined["games"][one], warning) == ({one: 60, "X": -20, "Z": -40}, 2, "")


@pytest.mark.parametrize(
    ("one", "other"), [("Maria", "Mario"), ("P1", "P2"), ("Anna", "ANNA"), ("राम", "रीमा"), (".", "..")]
)
def test_other_names_get_none(run, one, other):
    assert total(run, result(one, "X", "Z") + result(other, "X", "Z"))[1] == ""


def test_the_warning_names_a_letter_of_another_alphabet(run):
    assert (
        "'Aня' (with a Latin A, in <stdin>, record 2)"
        in total(run, result("Аня", "X", "Z") + result("Aня", "X", "Z"))[1]
    )


def test_those_who_sat_at_one_table_are_two_people(run):
    text = result("Лёня", "X", "Z") + result("Лёня", "Леня", "Z")
    assert total(run, text)[1] == ""
    assert (
        "sat at one table in <stdin>, record 2" in total(run, text, "--same", "Лёня=A", "--same", "A=Леня", status=2)[1]
    )


def test_whoever_left_may_come_back_under_another_spelling(run):
    text = "game: preference\nplayers: [Лёня, B, C, D]\nrules: sochi\ndeals:\n- {leaves: Лёня}\n- {joins: Леня}\n"
    assert "may be one person" in total(run, text)[1]
    assert total(run, text, "--same", "Лёня=Леня")[0]["games"] == {"Лёня": 1, "B": 1, "C": 1, "D": 1}


@pytest.mark.parametrize("flags", ["--same c=b --same B=a", "--same b=a --same C=B", "--same c=A=b"])
def test_a_chain_is_one_person_under_its_first_name_as_a_record_spells_it(run, flags):
    text = "".join(result(name, "X", "Z") for name in "ABC")
    assert total(run, text, *flags.split())[0]["balance"] == {"C": 90, "X": -30, "Z": -60}


def test_an_unknown_name_is_warned_of_and_renames_nobody(run):
    shown, warning = total(run, result("Boris", "X", "Z"), "--same", "Borsi=Boris")
    assert ("Boris" in shown["balance"], "did you mean 'Boris'" in warning) == (True, True)


@pytest.mark.parametrize("value", ["Anna", "Anna=", "=Anna"])
def test_same_takes_two_names(run, value):
    assert "is not NAME=NAME" in total(run, result(*"ABC"), "--same", value, status=2)[1]


def test_a_comma_parts_several_joins(run):
    text = result("A", "C", "Z") + result("B", "D", "Z")
    assert total(run, text, "--same", "A=B, C=D")[0]["balance"] == {"A": 60, "C": -20, "Z": -40}


def test_a_name_may_hold_a_comma(run):
    text = "".join(result(name, "X", "Z") for name in ("A", "B, C", "D"))
    assert total(run, text, "--same", "B, C=A")[0]["balance"]["B, C"] == 60
    assert total(run, text, "--same", r"A=B\, C=D")[0]["balance"]["A"] == 90
    assert "may be a list of joins, or name 'B, C'" in total(run, text, "--same", "A=B, C=D", status=2)[1]


@pytest.mark.parametrize("command", ["score --total", "compare --total", "standings"])
@pytest.mark.parametrize("flags", ["--same A=B;C=D", "--same A=B,C=D,", "--same Q=A --same Q=D"])
def test_no_chain_passes_through_a_name_that_is_in_no_game(run, command, flags):
    done = run(*command.split(), "-", *flags.split(), stdin=result(*"ACZ") + result(*"BDZ"), status=2)
    assert (done.stdout, "who is in no game" in done.stderr) == ("", True)


def test_a_chain_may_pass_through_a_name_from_outside_the_period(run):
    text = "".join(
        result(name, "X", "Z") + f"date: {day}\n" for name, day in zip("ABC", ("2026-01", 2025, 2026), strict=True)
    )
    assert "+60.00" in run("standings", "-", "--since", "2026", "--same", "A=B=C", stdin=text).stdout


def test_many_like_names_give_one_doubt_each(run):
    text = "".join(result(f"A{'.' * dots}", "X", "Z") for dots in range(30))
    assert len(total(run, text)[0]["similar_names"]) == 29


def test_the_csv_of_totals_is_ranked(run):
    text = (
        result(*"ABC")
        + result(*"DCB")
        + "---\ngame: scopone\nplayers: [N, L]\nrules: {length: 1}\ndeals: [points: 2-2]"
    )
    assert run("score", "-", "--total", "--format", "csv", stdin=text).stdout.splitlines() == [
        "game,player,games,balance,money,wins,points,draws,rank",
        "preference,A,1,30,,,,,1",
        "preference,D,1,30,,,,,1",
        "preference,B,2,-30,,,,,3",
        "preference,C,2,-30,,,,,3",
        "scopone,N,1,,,0,2,1,1",
        "scopone,L,1,,,0,2,1,1",
    ]


def test_a_match_that_goes_on_in_another_record_counts_once(run):
    first = "game: scopone\nplayers: [N, L]\ndeals: [points: 4-1, points: 4-0]\n"
    shown, _ = total(run, first + "---\ngame: scopone\nplayers: [L, N]\nstart: [1, 8]\ndeals: [points: 1-3]")
    assert [shown[key]["N"] for key in ("matches", "wins", "points")] == [1, 1, 11]

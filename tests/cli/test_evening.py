"""An evening from start to settlement: corrections, changed rules, the steps and the money."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import tallyhand
from tallyhand.rules.preference.settlement import rounded, steps
from tests.records_by_hand import SAMPLES, codes, preference, sample, scored

EIGHT = "declarer: Anna, contract: 8H, whisters: none"
DOWN = "declarer: Boris, contract: 6H, whisters: Vera, tricks: 4"


@pytest.fixture
def keep(run):
    def typed(text, lines, status=0):
        Path("f.yaml").write_text(text, encoding="utf-8")
        result = run("keep", "f.yaml", stdin=lines.replace("; ", "\n"), status=status)
        result.text = Path("f.yaml").read_text(encoding="utf-8")
        return result

    return typed


def reshaped(text, shape):
    dump = {"flow": lambda _: text, "block": yaml.safe_dump, "json": json.dumps}[shape]
    return dump(yaml.safe_load(text))


@pytest.mark.parametrize("shape", ["flow", "block", "json"])
def test_a_forgotten_deal_is_put_in_at_a_table_of_four(keep, shape):
    whole = preference(EIGHT, DOWN, "declarer: Vera, contract: 7H, whisters: Gleb, tricks: 6", players=4, rules="sochi")
    text = reshaped(whole.replace(f"  - {{{DOWN}}}\n", ""), shape)
    inserted = keep(text, "insert 2 Boris 6H 4 Vera")
    assert "Deal 3 is still dealt by Anna. If Boris dealt it, type 'dealer 3 Boris'." in inserted.stdout
    assert scored(inserted.text).deals[2].written == scored(text).deals[1].written
    mended = keep(inserted.text, "dealer 3 Boris").text
    assert (scored(mended).sheet, codes(mended)) == (scored(whole).sheet, [])
    assert keep(text, "insert 2 Boris 6H 4 Vera; undo").text == text


def test_a_deal_is_removed_at_a_table_of_four_and_no_dealer_can_become_the_declarer(keep):
    text = preference(EIGHT, DOWN, "declarer: Vera, contract: 8H, whisters: none", players=4, rules="sochi")
    assert len(scored(keep(text, "remove 2; dealer 2 Anna").text).deals) == 2
    refused = keep(text, "dealer 2 Boris", status=1)
    assert ("deal 2 would be wrong" in refused.stderr, refused.text) == (True, text)


@pytest.mark.parametrize("shape", ["flow", "block", "json"])
@pytest.mark.parametrize(("line", "name"), [("rename Boris Борис", "Борис"), ('rename bo to "No: 1"', "No: 1")])
def test_a_name_is_corrected_wherever_it_is_a_name(keep, shape, line, name):
    text = preference(
        f"{DOWN}, note: Boris", "contract: all-pass, tricks: {Boris: 3, Anna: 3}", "leaves: Boris", players=4
    )
    text = text.replace("Anna: 3", "Vera: 3, Gleb: 4").replace("classic", "sochi")
    before, after = scored(text), scored(keep(reshaped(text, shape), line).text)
    assert (after.players[1], after.sheet, after.deals[0].form.note) == (name, before.sheet, "Boris")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rename Boris Vera", "another player's name"),
        ("rename Ivan Petr", "not one player's name"),
        ("rename Boris", "expected two names"),
        ("insert 5 a 8h pass", "no deal 5"),
        ("set napola", "no rule of Preference"),
        ("set convention", "needs a value"),
        ("set =", "no preset and no switch"),
        ("set scopone", "no preset of Preference"),
        ("rounding 0", "amount to round to"),
        ("currency 5", "with no figure"),
    ],
)
def test_a_wrong_command_changes_nothing(keep, line, cause):
    refused = keep(text := preference(DOWN), line, status=1)
    assert (cause in refused.stderr, refused.text) == (True, text)


@pytest.mark.parametrize("rules", ["sochi", "preset: sochi, convention: greedy"])
def test_a_changed_rule_shows_what_it_does_to_the_balances(keep, rules):
    text = preference(DOWN, rules=rules)
    changed = keep(text, "правило вист джентльменский")
    assert scored(changed.text).sheet == scored(text, convention="modern-gentleman").sheet
    assert [row.split()[-1] for row in changed.stdout.split("Change\n")[1].splitlines()[1:4]] == ["+6", "0", "-6"]
    assert keep(text, "set leningrad; undo").text == text


def test_the_sheet_lists_the_deals_by_number_in_both_games(keep):
    assert "2  Anna    Boris plays 6H; Vera whists; down 2" in keep(preference(EIGHT, DOWN), "sheet").stdout
    rows = keep("game: scopone\nplayers: [Noi, Loro]\n", "3 a 2; 1 a 4; foglio").stdout.split("Total\n")[-1]
    assert [row.split() for row in rows.splitlines()[1:3]] == [
        ["1", "Loro", "3", "2", "3-2"],
        ["2", "Noi", "1", "4", "4-6"],
    ]


def test_people_see_decimals_and_programs_exact_figures(keep, run):
    text = preference("leaves: Gleb", players=4, rules="sochi", sheet="{hill: [0, 0, 1, 0]}")
    text += "title: x\n"
    shown = keep(text, "sheet; settle").stdout + run("score", "f.yaml", "--svg", "f.svg").stdout
    assert ("0.83" in shown, "/6" in shown + Path("f.svg").read_text(encoding="utf-8").replace("/2000", "")) == (
        True,
        False,
    )
    assert Fraction(5, 6) in {abs(whists) for row in scored(text).sheet.whists for whists in row}


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("preference-*.yaml")), ids=lambda file: file.stem)
def test_the_steps_come_to_the_balances(file):
    score = scored(file.read_text(encoding="utf-8"))
    assert list(map(sum, steps(score.sheet, score.rules.scale).set_off)) == score.balances


def test_the_steps_are_those_on_paper(keep, run):
    sheet = "{pool: [10, 8, 6], hill: [4, 8, 12], whists: {Anna: {Boris: 20}, Boris: {Anna: 6, Vera: 30}}}"
    shown = keep(preference(rules="sochi", sheet=sheet), "роспись").stdout
    rows = [" ".join(row.split()) for row in shown.splitlines()]
    assert {
        "Hill less pool -6 0 6",
        "2. Amnesty: the lowest, -6, comes off everyone's",
        "Hill that is left 0 6 12",
        "Whists for each of the others 0 20 40",
        "Anna Boris 20 + 20 6 +34",
        "Boris -34 +50 +16",
    } <= set(rows)
    assert shown.partition("The sheet")[2] in run("score", "f.yaml", "--steps").stdout
    answer = json.loads(run("score", "f.yaml", "--steps", "--format", "json").stdout)
    assert answer["steps"]["set_off"]["Vera"] == {"Anna": -40, "Boris": -50}


def test_payments_are_in_the_currency_and_rounded(keep, run):
    shown = keep(sample("preference-starter"), "stake 0,37 ₽; rounding 5; settle").stdout
    answer = json.loads(run("score", "f.yaml", "--format", "json").stdout)
    assert answer["rounded_payments"]
    for payment in answer["rounded_payments"]:
        assert payment["amount"] % 5 == 0
        assert "{from} pays {to} {amount} ₽".format_map(payment) in shown


def test_money_of_two_currencies_is_not_added(run):
    for name, currency in (("a", "₽"), ("b", "EUR")):
        Path(f"{name}.yaml").write_text(preference(DOWN, stake=1, currency=currency, id=name), encoding="utf-8")
    assert "currency" in run("score", "--total", "a.yaml", "b.yaml", status=1).stdout


@given(
    st.lists(st.builds(Fraction, st.integers(-6000, 6000), st.integers(1, 12)), min_size=2, max_size=4),
    st.sampled_from(["1/2", "1", "50"]),
)
def test_rounded_amounts_sum_to_zero_and_each_is_within_a_unit(amounts, unit):
    amounts, unit = [*amounts, -sum(amounts)], Fraction(unit)
    paid = rounded(amounts, unit)
    assert sum(paid) == 0
    assert all(each % unit == 0 and abs(each - exact) < unit for each, exact in zip(paid, amounts, strict=True))


def test_a_stake_is_confirmed_and_can_be_taken_out(keep):
    staked = keep(preference(), "ставка 0,5 руб за вист; rounding 10")
    assert "0.5 руб a whist; payments rounded to 10." in " ".join(staked.stdout.split())
    assert keep(staked.text, "stake none; currency нет; rounding none").text == preference()


def test_the_money_of_a_record_is_in_the_library_and_stays_in_a_game():
    text = preference(DOWN, rules="sochi", stake=1, currency="€", rounding=25)
    score = scored(tallyhand.dumps(tallyhand.preference.Game.from_record(*tallyhand.loads(text))))
    assert (score.currency, score.rounded_payments) == ("€", [("Boris", "Anna", 25), ("Boris", "Vera", 25)])


@pytest.mark.parametrize(("keys", "kinds"), [({"currency": "euro"}, []), ({}, ["no-currency"])])
def test_one_currency_has_several_names_and_a_game_with_none_is_named(run, keys, kinds):
    text = f"{preference(DOWN, stake=1, currency='€', id=1)}---\n{preference(DOWN, stake=1, id=2, **keys)}"
    total = json.loads(run("score", "--total", "-", "--format", "json", stdin=text).stdout)
    assert ([each["kind"] for each in total["remarks"]], total["money"]) == (kinds, total["balance"])


@pytest.mark.parametrize("file", ["f.json", "f.jsonl"])
def test_a_new_file_is_json_if_it_is_named_so(run, file):
    run("keep", file, "--players", "A,B,C", "--preset", "sochi", stdin="A 8H pass\nstake 0,5")
    assert [json.loads(line)["stake"] for line in Path(file).read_text().splitlines()] == [0.5]


def test_a_sheet_that_a_line_leaves_as_it_was_is_not_shown_again(keep):
    assert keep(preference(DOWN), "rounding 10").stdout.count("deals next") == 1
    assert keep(preference(DOWN), "rename Vera Nina").stdout.count("deals next") == 2


def test_a_change_names_the_deals_that_it_leaves_in_doubt(keep):
    counts = "carte 22 denari 6 settebello Noi primiera Loro scope 0 0"
    assert "had one: 2." in keep("game: scopone\nplayers: [Noi, Loro]\n", f"3 1; {counts}; set napola").stdout
    assert "no names: 1." in keep(preference("contract: all-pass, tricks: {Anna: 10}"), "dealer 1 Anna").stdout

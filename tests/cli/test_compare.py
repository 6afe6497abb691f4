import csv
import io
import json
import re
from fractions import Fraction

import pytest

import tallyhand
from tallyhand.rules.house_rules import spelt, switches_of
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.scopone.switches import STANDARD_RULES
from tests.records_by_hand import SAMPLES, preference, sample, scopone
from tests.rules.preference.test_switches import ALL_PASS, DOWN, EXAMPLES

EVENING, WHOLE_GAME = SAMPLES / "preference-evening.yaml", SAMPLES / "preference-classic.yaml"
PILE = "piles: {South: AD 2D 3D 4D 5D KD 7S 7H 6C KS}"
SCOPONE_SETTINGS = {"target": "3", "napola-limit": "3", "length": "1", "redeal-up-to": "30"}


@pytest.fixture
def compared(run):
    def one_object(*arguments, **keys):
        return json.loads(run("compare", *arguments, "--format", "json", **keys).stdout)

    return one_object


def said(result):
    return " ".join(result.stdout.split())


def scored_or_none(text, switch, setting):
    try:
        return tallyhand.score(*tallyhand.loads(text), switches={switch: setting})
    except tallyhand.RecordError:
        return None


@pytest.mark.parametrize("switch", switches_of(CLASSIC))
def test_varying_a_switch_of_preference_gives_what_setting_it_gives(compared, switch):
    setting, deals, keys = EXAMPLES[switch]
    keys = {"players": 4, "sheet": "{hill: [9, 9, 9, 9]}", "rules": "preset: classic", **keys}
    usual = getattr(CLASSIC, switch.replace("-", "_"))
    usual = "30" if usual is None else f"[{spelt(usual)}]" if isinstance(usual, tuple) else spelt(usual)
    records = [
        preference(*deals, **keys),
        preference(*deals, **keys | {"rules": f"{keys['rules']}, {switch}: {setting}"}),
    ]
    legal = [
        text for text in records if all(each.severity != "error" for each in tallyhand.check(*tallyhand.loads(text)))
    ]
    for text in [*legal, sample("preference-classic"), sample("preference-evening").replace("rules: sochi", "")]:
        scores = {f"{switch}={each}": scored_or_none(text, switch, each) for each in (usual, setting)}
        if not any(scores.values()):
            continue
        found = compared("-", "--vary", f"{switch}={usual},{setting}", stdin=text, status=int(not all(scores.values())))
        balances = {
            key: {name: Fraction(x) for name, x in each.items()} for key, each in found["exact_balance"].items()
        }
        assert balances == {key: score.balance for key, score in scores.items() if score}
        assert list(found["unscored"]) == [key for key, score in scores.items() if not score]
    assert legal


@pytest.mark.parametrize("switch", switches_of(STANDARD_RULES).values(), ids=lambda switch: switch.name)
def test_varying_a_switch_of_scopone_gives_what_setting_it_gives(compared, switch):
    values = ["true", "false"] if switch.is_flag else [*switch.words]
    values += [SCOPONE_SETTINGS[switch.name], "10"] if switch.numbers else []
    played = sample("scopone-played") + "rules: scopone\n"
    for text in (played, sample("scopone-napoletano"), scopone(PILE, PILE, rules="napola: true")):
        scores = {f"{switch.name}={each}": scored_or_none(text, switch.name, each) for each in values}
        found = compared(
            "-", "--vary", f"{switch.name}={','.join(values)}", stdin=text, status=int(not all(scores.values()))
        )
        assert found["points"] == {key: list(score.points) for key, score in scores.items() if score}
        assert found["winner"] == {key: score.winner for key, score in scores.items() if score}


def test_each_combination_is_a_column_and_the_other_flags_go_under_it(run, compared):
    varied = "--vary", "preset=sochi,leningrad", "--vary", "all-pass-prices=[1,2],[3]"
    found = compared(EVENING, *varied, "--set", "scale=2", "--conventions", "predator")
    assert len(found["balance"]) == 4
    flags = "--preset leningrad --set scale=2 --set all-pass-prices=1,2 --convention predator --format json"
    alone = json.loads(run("score", EVENING, *flags.split()).stdout)
    assert found["balance"]["convention=predator,preset=leningrad,all-pass-prices=[1,2]"] == alone["balance"]


@pytest.mark.parametrize(
    ("flag", "switch", "values"), [("--convention", "convention", "greedy,predator"), ("--target", "target", "1,9")]
)
def test_a_column_goes_on_top_of_a_flag_for_its_own_switch(compared, flag, switch, values):
    alone, under = (
        compared(EVENING, "--vary", f"{switch}={values}", *more) for more in ((), (flag, values.split(",")[1]))
    )
    assert (under["balance"], under["upsets"].keys() - {"target=1"}) == (alone["balance"], set())
    assert under["reference"] == f"{switch}={values.split(',')[1]}"


def test_only_the_deals_on_which_the_chosen_columns_part_are_listed(run, compared):
    chosen = EVENING, "--conventions", "greedy,modern-gentleman"
    found = compared(*chosen)
    assert (list(found["balance"]), [deal["number"] for deal in found["deals"]]) == (
        ["greedy", "modern-gentleman"],
        [1],
    )
    assert run("compare", *chosen).stdout.splitlines()[-1].split() == [
        "1.",
        "Anna",
        "6H",
        "down",
        "1",
        "modern-gentleman",
        "0",
        "-5",
        "+5",
        "0",
    ]


def test_the_difference_is_from_the_records_own_rules_though_they_are_no_column(compared):
    chosen, every = compared(EVENING, "--conventions", "gentleman,predator"), compared(EVENING)
    assert chosen["difference"] == {name: every["difference"][name] for name in ("gentleman", "predator")}
    assert chosen["verdict"].startswith("Against gentleman,")


def test_a_lone_column_is_held_against_the_rules_as_played(compared):
    found = compared(EVENING, "--conventions", "modern-gentleman")
    assert found["verdict"].startswith("Against the rules as played, Vera would have gained most: 5 whists")
    assert len(found["deals"]) == 1


def test_the_verdict_comes_first_and_names_the_kind_of_deal(run, compared):
    _title, verdict, *_ = run("compare", "-", stdin=EVENING.read_bytes()).stdout.splitlines()
    assert verdict.startswith("Against greedy, Gleb would have gained most: 26")
    [gained] = compared(EVENING)["gained_most"]
    assert gained == {
        "player": "Gleb",
        "column": "predator",
        "amount": 26,
        "from": {"failed contracts": 10, "made contracts": 16},
    }
    assert "all from all-passes" in compared(EVENING, "--vary", "all-pass-prices=[1,2,3],[2]")["verdict"]
    assert (
        "all from the starting sheet"
        in compared("-", "--vary", "scale=1,2", stdin=preference(ALL_PASS, players=4, sheet="{pool: [9, 0, 0, 0]}"))[
            "verdict"
        ]
    )


@pytest.mark.parametrize(
    ("deals", "varied", "illegal"),
    [
        (["auction: 6S pass 6C here pass, contract: 8C, whisters: none"], "hold=true,false", 1),
        ([ALL_PASS, DOWN], "all-pass-exit=[6],[7]", 2),
        (["contract: all-pass, tricks: [3, 3, 3, 1]"], "all-pass-talon=true,false", 1),
    ],
)
def test_a_variation_that_makes_a_deal_illegal_says_so(run, compared, deals, varied, illegal):
    text = preference(*deals, players=4)
    [(column, [upset])] = compared("-", "--vary", varied, stdin=text)["upsets"].items()
    assert (column.partition("=")[2], upset["kind"], upset["deal"]) == (varied.rpartition(",")[2], "illegal", illegal)
    assert f"deal {illegal} would not have been legal" in said(run("compare", "-", "--vary", varied, stdin=text))
    assert "1 game would have had a deal that was not" in said(
        run("compare", "-", "--vary", varied, "--total", stdin=text)
    )


@pytest.mark.parametrize("name", ["classic", "evening", "played", "puzzle", "starter"])
def test_a_switch_that_only_prices_deals_upsets_none(compared, run, name):
    printed = run(
        "compare", SAMPLES / f"preference-{name}.yaml", "--vary", "consolation=3,7", "--format", "json"
    ).stdout
    assert all(json.loads(line)["upsets"] == {} for line in printed.splitlines())


def test_a_variation_that_changes_who_dealt_says_so(run):
    text = preference("contract: all-pass, tricks: [0, 4, 6]", DOWN)
    named, unnamed = (
        said(run("compare", "-", "--vary", "dealer-stays=true,false", stdin=each))
        for each in (text, text.replace("rules: classic", ""))
    )
    assert "Anna would have dealt deal 2. The deals are scored as they were dealt." in named
    assert "Anna would have dealt deal 2. The record names no rules" in unnamed


def test_scopone_says_which_plays_were_illegal_and_who_would_have_won(run, compared):
    played = sample("scopone-played") + "rules: scopone\n"
    assert compared("-", "--vary", "layout=9+4,10+0", stdin=played)["upsets"]["layout=10+0"][0]["kind"] == "illegal"
    assert compared("-", "--vary", "rebello=true,false", stdin=played)["upsets"] == {}
    found = compared("-", "--vary", "napola=false,true", stdin=scopone(PILE, PILE, PILE))
    assert found["verdict"].startswith(
        "The match goes on under napola=false. The match goes to South and North under napola=true."
    )
    assert found["verdict"].endswith("15 points under napola=true, all from the napola.")


def test_a_column_that_cannot_score_a_record_is_an_error_and_leaves_it_out_of_totals(run, compared):
    alone = run("compare", WHOLE_GAME, "--vary", "blind=true,false", status=1)
    assert "Under blind=false, deal 28 cannot be scored" in said(alone)
    assert "[switched-off]" in alone.stderr
    total = compared(WHOLE_GAME, EVENING, "--vary", "blind=true,false", "--total", status=1)
    assert (total["records"], total["left_out"], total["balance"]["blind=true"]["Anna"]) == (1, 1, -67.5)


def test_a_hand_needs_to_be_legal_only_under_the_columns(run, compared):
    hand = "--contract", "6S", "--tricks", 5, "--whisters", 1
    run("score", *hand, status=1)
    assert compared(*hand, "--vary", "preset=sochi,leningrad")["balance"]["preset=leningrad"][
        "Declarer"
    ] == pytest.approx(-164 / 3)


def test_each_column_reads_the_flags_of_a_hand_by_its_own_rules(run, compared):
    hand = "--contract", "10H", "--tricks", "9,1,0"
    found = compared(*hand, "--vary", "ten=checked,whisted")
    for ten in ("checked", "whisted"):
        assert (
            found["balance"][f"ten={ten}"]
            == json.loads(run("score", *hand, "--set", f"ten={ten}", "--format", "json").stdout)["balance"]
        )


def test_one_deal_keeps_the_price_that_each_column_gives_it_in_its_game(run, compared):
    found = compared(WHOLE_GAME, "--deal", 38, "--vary", "dealer-stays=true,false")
    alone = json.loads(run("score", WHOLE_GAME, "--deal", 38, "--set", "dealer-stays=false", "--format", "json").stdout)
    assert found["balance"]["dealer-stays=false"] == alone["balance"] != found["balance"]["dealer-stays=true"]
    assert found["upsets"] == {}


def test_totals_are_those_of_score_and_join_the_same_names(run, compared):
    games = "---\n".join(preference(DOWN, players=4).replace("Anna", name) for name in ("Лёня", "Леня"))
    assert "may be one person" in run("compare", "-", "--total", stdin=games).stderr
    flags = "-", "--total", "--same", "Леня=Лёня"
    found = compared(*flags, "--vary", "scale=1,2", stdin=games)
    assert (
        found["balance"]["scale=2"]
        == json.loads(run("score", *flags, "--set", "scale=2", "--format", "json", stdin=games).stdout)["balance"]
    )
    assert found["gained_most"] == [
        {"player": "Boris", "column": "scale=2", "amount": 34, "from": {"failed contracts": 34}}
    ]
    assert found["players"][0] == "Леня"


def test_a_sheet_alone_is_only_settled_again(run, compared):
    sheet = SAMPLES / "preference-sheet.yaml"
    assert compared(sheet, "--vary", "aid=off,anyone")["verdict"].startswith("A sheet alone cannot be rewritten")
    assert "Boris would have gained most: 40 whists" in compared(sheet, "--vary", "scale=1,2")["verdict"]
    assert "nothing to rewrite in 1 record" in said(run("compare", sheet, EVENING, "--total"))


@pytest.mark.parametrize("total", [(), ("--total",)])
@pytest.mark.parametrize(
    ("text", "varied"), [(preference(DOWN, players=4), "free-misere"), (scopone(PILE), "napola-limit=3,4")]
)
def test_columns_that_agree_are_shown_once_and_stay_whole_for_programs(run, compared, text, varied, total):
    flags = "-", "--vary", varied, *total
    shown = run("compare", *flags, stdin=text).stdout
    assert ("The columns agree" in shown, "Under each" in shown) == (True, True)
    assert not re.search("Difference|part on|=", shown)
    assert len(compared(*flags, stdin=text)["difference"]) == 2


def test_scopone_totals_give_wins_and_points(compared):
    found = compared(
        "-",
        "--total",
        "--vary",
        "napola=false,true",
        stdin="---\n".join(f"id: {n}\n{scopone(PILE, PILE, PILE)}" for n in "12"),
    )
    assert (found["wins"]["napola=true"]["North"], found["wins"]["napola=false"]["North"]) == (2, 0)
    assert found["difference"]["napola=true"] == {"South": 30, "East": 0, "North": 30, "West": 0}


@pytest.mark.parametrize("total", [(), ("--total",)])
@pytest.mark.parametrize(
    ("text", "varied"),
    [
        (preference(DOWN, ALL_PASS.replace("0]", "0], dealer: Gleb"), players=4), "scale=1,2"),
        (scopone(PILE, PILE).replace("South", "Anna") + "players: [Anna, Boris, Vera, Gleb]\n", "napola=true,false"),
    ],
    ids=["preference", "scopone"],
)
def test_names_stay_text(run, text, varied, total):
    text = text.replace("Anna", '"=1+1"').replace("Boris", '"<script>"').replace("Vera", '"a;b"')
    printed = {
        name: run("compare", "-", "--vary", varied, *total, "--format", name, stdin=text).stdout
        for name in ("csv", "markdown")
    }
    cells = [cell for row in csv.reader(io.StringIO(printed["csv"])) for cell in row]
    assert any(cell.startswith("'=1+1") for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)
    assert 'a;b"' in printed["csv"]
    assert "script" in printed["markdown"]
    assert not re.search(r"(?<!\\)<script", printed["markdown"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary target", "takes target=A,B, where each is a whole number"),
        ("--vary preset", "sochi, leningrad"),
        ("--vary aidd", "did you mean 'aid'"),
        ("--vary stake=1,2", "--stake sets it"),
        ("--set stake=1", "--stake sets it"),
        ("--vary aid=off,", "an empty value"),
        ("--vary aid=off,no", "twice"),
        ("--vary aid=off --vary aid=anyone", "varied twice"),
        ("--conventions greedy --vary convention=predator", "varied twice"),
        ("--conventions greedy --conventions predator", "more than once"),
        ("--conventions gredy", "did you mean 'greedy'"),
        ("--vary aid=off,scale=2", "takes one switch"),
        ("--vary scale=1,3", "scale"),
        ("--vary preset=sochi,scopone", "of one game"),
        ("--vary napola=true,false", "a rule of the other game"),
        ("--vary target=1,2,3,4,5,6,7,8,9 --vary consolation=1,2,3,4,5,6,7,8", "72 columns"),
    ],
)
def test_columns_that_make_no_sense_are_wrong_usage(run, flags, message):
    assert message in run("compare", EVENING, *flags.split(), status=2).stderr


@pytest.mark.parametrize("varied", ["whist-liability", "whist-liability="])
def test_a_switch_with_no_values_takes_all_its_words(compared, varied):
    assert compared(EVENING, "--vary", varied)["columns"] == ["whist-liability=full", "whist-liability=half"]


def test_the_hint_for_a_list_has_the_numbers_that_were_typed(run):
    assert "'all-pass-prices=[1,2]'" in run("compare", EVENING, "--vary", "all-pass-prices=1,2").stderr


@pytest.mark.parametrize("total", [(), ("--total",)])
def test_the_figure_of_the_verdict_stands_in_a_table(run, compared, total):
    flags, text = ("-", "--vary", "consolation=3,11", *total), preference(DOWN, players=4)
    gain = compared(*flags, stdin=text)["gained_most"][0]
    table = run("compare", *flags, stdin=text).stdout.split("Difference from consolation=3")[1].split("\n\n")[0]
    assert re.search(rf"{gain['player']} +\+{gain['amount']}$", table, re.MULTILINE)


def test_the_switch_that_a_preset_drops_is_named_and_brings_the_game_back(run, compared):
    flags = WHOLE_GAME, "--total", "--vary", "preset=classic,sochi"
    advice = re.search("; (--set .*) keeps it", run("compare", *flags, status=1).stderr)[1].split()
    assert ("blind=true" in advice, compared(*flags, *advice)["records"]) == (True, 1)
    for place in range(0, len(advice), 2):
        run("score", WHOLE_GAME, "--preset", "sochi", *advice[:place], *advice[place + 2 :], status=1)


def test_the_library_varies_as_the_command_does(compared):
    [record], [match] = tallyhand.load(EVENING), tallyhand.loads(scopone(PILE))
    found = tallyhand.compare(record, vary={"amnesty": [True, False], "all-pass-prices": [[1, 2], [3]]})
    assert (
        found.balance
        == compared(EVENING, "--vary", "amnesty=true,false", "--vary", "all-pass-prices=[1,2],[3]")["balance"]
    )
    assert list(tallyhand.compare(record, conventions=["predator", "greedy"]).balance) == ["predator", "greedy"]
    points = tallyhand.compare(match, vary={"napola": [False, True]}).points
    assert points["napola=true"][0] == points["napola=false"][0] + 5
    with pytest.raises(ValueError, match="not a rule of this record's game"):
        tallyhand.compare(record, vary={"napola": [True]})
    with pytest.raises(TypeError, match="a list of values"):
        tallyhand.compare(record, vary={"aid": "off"})
    with pytest.raises(tallyhand.RecordError):
        tallyhand.compare(*tallyhand.load(WHOLE_GAME), vary={"blind": [True, False]})

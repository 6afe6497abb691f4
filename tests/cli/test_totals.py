"""Each game counts once, and whatever does not count is named, wherever games are added up."""

import csv
import io
import json
import shutil
from datetime import date
from fractions import Fraction

import pytest
import yaml

import tallyhand
from tallyhand.library.season.dates import readings
from tests.records_by_hand import preference, scored

DEALS = [
    f"declarer: {declarer}, contract: {level}H, whisters: {whister}, tricks: {level + over}"
    for level in (6, 7, 8)
    for declarer, whister, over in (("Anna", "Boris", 0), ("Vera", "Anna", -1), ("Boris", "Vera", 1))
]
COMMANDS = "score --total", "compare --total", "standings"


def game(deals=DEALS[:2], **keys):
    return preference(*deals, **{"rules": "sochi", "date": "2026-10-02", **keys})


def undated(deals):
    return preference(*deals, rules="sochi")


def match(players, points, **keys):
    return yaml.safe_dump({"game": "scopone", "players": players, "deals": [{"points": points}], **keys})


@pytest.fixture
def totals(run, tmp_path):
    """Anna's balance and the kinds of remark, in which every command and the library must agree."""

    def of(*texts, status=0):
        folder = tmp_path / "club"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for number, text in enumerate(texts):
            (folder / f"{number}.yaml").write_text(text, encoding="utf-8")
        total, compared, ranked = (
            json.loads(run(*each.split(), "club", "--format", "json", status=status).stdout) for each in COMMANDS
        )
        try:
            library = tallyhand.total("club")
        except tallyhand.RecordError as error:
            library = error.answer
            assert status
        anna = Fraction(total["exact_balance"]["Anna"])
        row = next(row for row in ranked["rows"] if row["player"] == "Anna")
        assert Fraction(row["exact_balance"]) == library.preference.balance["Anna"] == anna
        assert compared["balance"]["greedy"]["Anna"] == float(anna)
        assert total["remarks"] == compared["remarks"] == ranked["remarks"]
        kinds = [each["kind"] for each in total["remarks"]]
        assert [each.kind for each in library.remarks] == kinds
        return anna, total["games"]["Anna"], kinds

    return of


def anna(*texts):
    return sum(scored(text).balance["Anna"] for text in texts)


@pytest.mark.parametrize(
    "copy",
    [
        game(),
        "# sent again\n" + game().replace("Anna", "ANNA").replace("[ANNA", "[Anna"),
        json.dumps(yaml.safe_load(game()), default=str),
        game(date="2 ottobre 2026", note="from Vera"),
        game([DEALS[0].replace("tricks: 6", "down: 0"), DEALS[1].replace("tricks: 5", "tricks: {Vera: 5, Anna: 5}")]),
        game(DEALS[:1]),
        game([]),
        game(date="02/10/2026"),
        game([f"dealer: Vera, {DEALS[0]}", DEALS[1]]).replace("[Anna, Boris, Vera]", "[Vera, Anna, Boris]"),
    ],
)
def test_a_copy_counts_once_in_its_fullest_form(totals, copy):
    assert totals(copy, game()) == totals(game(), copy) == (anna(game()), 1, ["copy"])
    assert totals(f"{copy}\n---\n{game()}---\n{copy}") == (anna(game()), 1, ["copy", "copy"])


def test_the_copy_with_a_stake_is_the_fuller(totals):
    totals(game(), game(stake=2))
    assert tallyhand.total("club").preference.money["Anna"] == 2 * anna(game())


@pytest.mark.parametrize(
    "keys",
    [{"id": 2}, {"round": 2}, {"board": 2}, {"title": "B"}, {"date": "2026-10-03"}, {"date": "2026-10-02 21:00"}],
)
def test_records_that_differ_in_a_name_are_two_games(totals, keys):
    assert totals(game(), game(**keys)) == (2 * anna(game()), 2, [])


def test_games_of_one_day_that_begin_alike_are_two(totals):
    other = game([DEALS[0], DEALS[2]])
    assert totals(game(), other) == (anna(game(), other), 2, [])


@pytest.mark.parametrize(("deals", "games", "kinds"), [(1, 2, []), (2, 2, ["alike"]), (3, 1, ["copy"])])
def test_short_undated_records_may_be_alike_by_chance(totals, deals, games, kinds):
    text = undated(DEALS[:deals])
    assert totals(text, text) == (games * anna(text), games, kinds)


@pytest.mark.parametrize(
    "other",
    [
        game([*DEALS[:7], DEALS[0]]),
        game(DEALS, rules="rostov"),
        game(DEALS[:2], rules="rostov"),
        game([*DEALS[:4], DEALS[0], *DEALS[5:]]),
        game([DEALS[0], *DEALS[2:]]),
        game([*DEALS[:8], f"{DEALS[8]}, penalties: {{Anna: 2}}"]),
    ],
)
def test_copies_that_disagree_count_once_and_fail(totals, other):
    assert totals(game(DEALS), other, status=1) == (anna(game(DEALS)), 1, ["conflict"])


def test_one_id_and_a_shared_deal_are_one_game(totals):
    assert totals(game(id=7), game([DEALS[0], DEALS[2]], id=7), status=1) == (anna(game()), 1, ["conflict"])


def test_a_copy_with_the_talon_is_the_fuller_and_a_shorter_one_may_bring_the_stake(totals):
    deals, keys = [DEALS[0], DEALS[2]], {"rules": "classic", "players": 4}
    full = game([f"{deals[0]}, talon: AS AC", deals[1]], **keys)
    others = game(deals, **keys), game(deals[:1], stake=2, **keys)
    assert totals(*others, full) == totals(full, *others) == (anna(full), 1, ["copy", "copy"])
    assert tallyhand.total("club").preference.money["Anna"] == 2 * anna(full) != 2 * anna(others[0])


def test_who_is_named_first_makes_no_other_game(totals, run, tmp_path):
    result = {"game": "preference", "date": "2026-10-02", "balance": {"Vera": -7, "Anna": 12, "Boris": -5}}
    assert totals(json.dumps(result), json.dumps(result, sort_keys=True)) == (12, 1, ["copy"])
    (tmp_path / "m.yaml").write_text(f"{match(['A', 'B'], [3, 1], id=1)}---\n{match(['B', 'A'], [1, 3], id=1)}")
    assert json.loads(run("score", "--total", "m.yaml", "--format", "json").stdout)["points"] == {"A": 3, "B": 1}


def test_a_date_with_its_day_and_month_exchanged_is_another(totals):
    assert totals(game(), game(date="2026-02-10"))[1] == 2


def test_a_sequel_of_a_copy_that_is_behind_fails(totals):
    rest = game(DEALS[2:3], sheet=SHEET, date="2026-10-09")
    assert totals(game(DEALS[:1]), game(), rest, status=1)[2] == ["copy", "overlap"]


def test_a_carried_sheet_may_have_its_thirds_rounded(totals):
    first = game([], sheet="{whists: {Anna: {Boris: 40/3}}}")
    assert totals(first, game(sheet="{whists: {Anna: {Boris: 13.33}}}", date="2026-10-09"))[1:] == (1, [])


@pytest.mark.parametrize("command", COMMANDS)
def test_remarks_are_given_even_if_every_record_is_left_out(run, command):
    shown = run(*command.split(), "-", "--format", "json", stdin=game(["contract: 6H"]), status=1).stdout
    assert [each["kind"] for each in json.loads(shown)["remarks"]] == ["error"]


def test_a_file_counts_once_by_whatever_name(run, tmp_path):
    (tmp_path / "a.yaml").write_text(undated(DEALS[:1]))
    (tmp_path / "b.yaml").hardlink_to(tmp_path / "a.yaml")
    total = json.loads(run("score", "--total", "a.yaml", ".", "--format", "json").stdout)
    assert (total["records"], [each["kind"] for each in total["remarks"]]) == (1, ["given-again"] * 2)
    assert tallyhand.total("a.yaml", ".").preference.records == 1


@pytest.mark.parametrize(("kind", "bots"), [("scopone", "greedy"), ("preference", "simple")])
def test_every_deal_of_a_simulation_counts_and_a_copy_of_its_file_does_not(run, tmp_path, kind, bots):
    run("simulate", kind, "--bots", bots, "--deals", 6, "--save", "a.yaml")
    shutil.copy(tmp_path / "a.yaml", tmp_path / "b.yaml")
    for paths in (["a.yaml"], ["a.yaml", "b.yaml"]):
        assert json.loads(run("score", "--total", *paths, "--format", "json").stdout)["records"] == 6


SHEET = "{pool: [2, 0, 0], whists: {Boris: {Anna: 8}}}"


@pytest.mark.parametrize("deals", [DEALS[1:2], []])
def test_a_sheet_that_is_where_a_record_ends_is_its_sequel(totals, deals):
    first, rest = game(DEALS[:1]), game(deals, sheet=SHEET, date="2026-10-09", stake=2)
    assert totals(first, rest) == totals(rest, first) == (anna(rest), 1, [])
    assert tallyhand.total("club").preference.money["Anna"] == 2 * anna(rest)


@pytest.mark.parametrize("keys", [{"date": "2026-09-01"}, {"date": "2026-10-09", "carried": "false"}])
def test_no_sheet_goes_on_from_a_later_record_or_against_its_own_word(totals, keys):
    records = game(DEALS[:1]), game(DEALS[1:2], sheet=SHEET, **keys)
    assert totals(*records) == (anna(*records), 2, [])


def test_two_sheets_to_settle_are_two_games(totals):
    assert totals(*(game([], sheet=SHEET, date=f"2026-10-0{day}") for day in "12"))[1] == 2


def test_a_sequel_brings_nothing_from_before_the_period(run):
    text = f"{game(DEALS[:1])}---\n{game(DEALS[1:2], sheet=SHEET, date='2026-10-09')}"
    ranked = json.loads(run("standings", "-", "--since", "2026-10-05", "--format", "json", stdin=text).stdout)
    assert {row["player"]: Fraction(row["exact_balance"]) for row in ranked["rows"]} == scored(game(DEALS[1:2])).balance
    assert (ranked["carried_over"], ranked["remarks"]) == (1, [])


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("odd.yaml", game(), 0),
        ("odd.yaml", game(sheet="{hill: [60, 0, 0]}", carried="true", id=2), 0),
        ("odd.yaml.txt", game(id=2), 0),
        ("odd.yaml", "", 1),
        ("odd.json", "", 1),
        ("odd.yaml", game(["contract: 6H"]), 1),
        ("odd.yaml", game(id=2, expect="{pool: [9, 9, 9]}"), 1),
    ],
)
def test_whatever_does_not_simply_count_is_named_in_every_form(run, tmp_path, name, text, status):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "a.yaml").write_text(game())
    (tmp_path / "club" / name).write_text(text)
    for command in COMMANDS:
        for form in ("table", "markdown", "json", "csv"):
            assert name in (shown := run(*command.split(), "club", "--format", form, status=status).stdout)
        assert len({len(row) for row in csv.reader(io.StringIO(shown))}) == 1
    page = run("standings", "club", "--html", "-", status=status)
    assert (name in page.stderr, name in page.stdout, "provisional" in page.stdout) == (True, False, bool(status))


@pytest.mark.parametrize("form", ["--format=table", "--format=json", "--format=csv", "--html=-"])
def test_a_game_with_no_date_leaves_a_period_incomplete(run, tmp_path, form):
    (tmp_path / "odd.yaml").write_text(undated(DEALS[:1]))
    said = "provisional" if "html" in form else "odd.yaml"
    assert said in run("standings", "odd.yaml", "--since", "2026", form, status=1).stdout


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("mar 06/10/2026", ["2026-10-06"]),
        ("Mar. 06-10-26", ["2026-10-06"]),
        ("06.10.2026 mar", ["2026-10-06"]),
        ("mar 6 ott 2026", ["2026-10-06"]),
        ("mar 3 mar 2026", ["2026-03-03"]),
        ("mar 6/10 2026", ["2026-03-06", "2026-10-06"]),
        ("mar 07/10/2026", ["2026-10-07", "2026-07-10"]),
        ("вт 06/10/2026", ["2026-10-06"]),
        ("Wed 06/10/2026", ["2026-06-10"]),
        ("Mar 6, 2026", ["2026-03-06"]),
        ("6 mar 2026", ["2026-03-06"]),
        ("Mar 6-10, 2026", ["2026-03-06"]),
        ("2512", []),
        ("Maggio 06/10/2026", []),
        ("ottobre 06/10/2026", ["2026-10-06"]),
    ],
)
def test_no_date_is_read_as_another(text, days):
    assert [each.first for each in readings(text)] == list(map(date.fromisoformat, days))


@pytest.mark.parametrize(
    ("name", "same"),
    [
        *((name, ()) for name in ("Lucia e Anna", "Anna/Lucia", "lucia + anna", "Anna, Lucia", "Lucia - Anna")),
        ("Le Sorelle", ("--same", "Lucia/Anna=Le Sorelle")),
        ("Lucia ed Annina", ("--same", "Anna=Annina")),
    ],
)
def test_a_pair_is_one_however_it_is_spelt(run, name, same):
    text = "---\n".join(match([pair, "Loro"], [4, 1], rules={"length": 1}) for pair in ("Anna & Lucia", name))
    ranked = run("standings", "-", "--by", "pair", "--format", "json", *same, stdin=text)
    assert [(row["players"], row["wins"]) for row in json.loads(ranked.stdout)["rows"]] == [
        (["Anna", "Lucia"], 2),
        (["Loro"], 0),
    ]
    total = run("score", "-", "--total", "--format", "json", *same, stdin=text)
    assert (json.loads(total.stdout)["wins"], total.stderr + ranked.stderr) == ({"Anna & Lucia": 2, "Loro": 0}, "")


@pytest.mark.parametrize(
    ("case", "games", "kinds", "status"),
    [
        ("a-copy", 1, ["copy"], 0),
        ("a-copy-one-deal-behind", 1, ["copy"], 0),
        ("saved-as-json-too", 1, ["copy"], 0),
        ("two-games-alike", 2, [], 0),
        ("sheet-goes-on", 1, [], 0),
        ("carried-from-nowhere", 1, ["carried-from-nowhere"], 0),
        ("an-empty-file", 1, ["empty"], 1),
        ("no-date", 1, ["undated"], 1),
        ("a-weekday", 2, [], 0),
    ],
)
def test_the_reference_cases(run, cases, case, games, kinds, status):
    shown = json.loads(
        run("standings", cases / "totals" / case, "--since", "2026-10-01", "--format", "json", status=status).stdout
    )
    assert (shown["games"], [each["kind"] for each in shown["remarks"]]) == (games, kinds)


def test_the_reference_case_of_pairs(run, cases):
    shown = run("standings", cases / "totals" / "pairs-spelt-otherwise", "--by", "pair", "--format", "json").stdout
    assert [(row["players"][0], row["wins"]) for row in json.loads(shown)["rows"]] == [
        ("Anna", 2),
        ("Ciro", 1),
        ("Maria", 0),
    ]

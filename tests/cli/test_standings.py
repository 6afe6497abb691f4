import csv
import io
import json
import re
from datetime import date
from random import Random

import pytest

from tallyhand.library.season.dates import readings
from tallyhand.library.season.preference import Lead, Rate, lead_of
from tests.records_by_hand import SAMPLES, preference, sample

EIGHT = "declarer: {}, contract: 8H, whisters: none"
SEASON = SAMPLES / "season"


def standings(run, records, *flags, status=0):
    done = run("standings", "-", "--format", "json", *flags, stdin="---\n".join(records), status=status)
    return json.loads(done.stdout or "null"), done.stderr


def by_name(run, records, *flags):
    return {row["player"]: row for row in standings(run, records, *flags)[0]["rows"]}


def result(day="", won=10):
    return f"game: preference\nbalance: {{Anna: {won}, Boris: {-won}, Vera: 0}}\n" + (f"date: {day}\n" if day else "")


def match(players, *deals, keys=""):
    return f"game: scopone\nplayers: [{players}]\n{keys}\ndeals: [{', '.join(f'{{{deal}}}' for deal in deals)}]\n"


@pytest.mark.parametrize(
    "text",
    [
        *("2026-12-25", "2026/12/25", "20261225", "2026-12-25T19:30:00Z", "2026-12-25 19:30+03:00", "25.12.2026"),
        *("25.12.26", "25. 12. 2026 г.", "12/25/2026", "25/12/2026", "25-12-2026", "25.XII.2026", "25 Dec 2026"),
        *("25 Dec 2026 7pm", "25 Dec 2026, 7.30 p.m.", "2026-12-25 19.30", "25.12.2026 19.30", "25 Dec '26"),
        *("Round 3, 25 Dec 2026", "25 Dec 2026 round 3", "25th of December 2026", "2026 Dec 25", "25dec2026"),
        *("25 dicembre 2026 ore 21", "Game 25.12.2026", "25-XII-26", "25-го декабря 26 г."),
        *(
            "Friday, December 25th, 2026",
            "25-Dec-26",
            "25 декабря 2026 года",
            "25 дек. 2026",
            "venerdì 25 dicembre 2026",
        ),
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert readings(text) == ((date(2026, 12, 25),) * 2,)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("03.04.2026", ["2026-04-03 2026-04-03"]),
        ("03/04/2026", ["2026-04-03 2026-04-03", "2026-03-04 2026-03-04"]),
        ("04/04/2026", ["2026-04-04 2026-04-04"]),
        ("26-12-25", ["2025-12-26 2025-12-26", "2026-12-25 2026-12-25"]),
        ("26/12/25", ["2025-12-26 2025-12-26", "2026-12-25 2026-12-25"]),
        *(
            (text, ["2026-12-25 2026-12-26"])
            for text in ("25-26 Dec 2026", "25–26 декабря 2026", "Dec 25-26, 2026", "25-26.12.2026", "25/26 Dec 26")
        ),
        ("30 Dec - 2 Jan 2027", ["2026-12-30 2027-01-02"]),
        *((text, ["2026-12-01 2026-12-31"]) for text in ("Dec '26", "Dec 2026 round 3", "round 3 Dec 2026")),
        *((text, []) for text in ("Dec 2026 heat 3", "26-25 Dec 2026", "25 Dec heat 12", "25 декабря 19 часов")),
        *((text, []) for text in ("25 Dec 19.30", "25 Dec 10-11pm", "25 Dec 26 Dec")),
        ("1° maggio 2026", ["2026-05-01 2026-05-01"]),
        ("февраль 2028", ["2028-02-01 2028-02-29"]),
        ("2026-02", ["2026-02-01 2026-02-28"]),
        ("2026", ["2026-01-01 2026-12-31"]),
        *(
            (text, [])
            for text in ("31.02.2026", "25 Dec", "5 Foo 2026", "Friday", "0000", "1.1.1", "9" * 60 + ".1.2026")
        ),
    ],
)
def test_what_a_date_may_mean(text, spans):
    assert [f"{first} {last}" for first, last in readings(text)] == spans


@pytest.mark.parametrize("text", ["1 Oct", "25.12", "25/12", "25-26 Dec", "25–26 декабря", "13-14 Nov", "Dec 25-26"])
def test_a_date_without_a_year_says_so(run, text):
    assert "the year is missing" in standings(run, [result()], "--since", text, status=2)[1]
    assert "the year is missing" in standings(run, [result(text)], "--since", "2000", status=1)[1]


@pytest.mark.parametrize(
    ("broken", "left_out"),
    [
        (preference("contract: 5H", date="2025-01-05"), 0),
        ("game: preference\ndate: '5 Jan 2025' # cold\ndeals: [{\n", 0),
        (preference("contract: 5H", date="2026-01-05"), 1),
        (preference("contract: 5H"), 1),
        (result("2025-01-05") + result("2026-01-05"), 1),
    ],
)
def test_a_broken_record_of_another_time_is_named_and_leaves_the_totals_complete(run, broken, left_out):
    shown, said = standings(run, [result("2026-05-01"), broken], "--since", "2026", status=1)
    assert (shown["left_out"], "error" in said) == (left_out, True)


@pytest.mark.parametrize("game", ["preference", "scopone"])
@pytest.mark.parametrize("by", ["player", "pair", "game", "board"])
def test_csv_has_its_columns_with_or_without_rows(run, game, by):
    text = (SEASON / f"{game}.yaml").read_text().replace("game: preference", "game: preference\nboard: 1")
    if by == "board":
        text = re.sub("date: .*", "date: 2026-10-04", text)
    full, empty, shown = (
        run("standings", "-", "--by", by, "--format", *flags, stdin=text).stdout
        for flags in (["csv"], ["csv", "--since", "2027"], ["json"])
    )
    rows = list(csv.DictReader(io.StringIO(full)))
    assert empty.splitlines() == [full.splitlines()[0].removesuffix(",remarks")]
    assert {column for column in rows[0] if not any(row[column] for row in rows)} <= {"title"}
    if by != "game":
        keys = json.loads(shown)["rows"][0].keys() - {"exact_balance", "contracts"}
        assert keys <= rows[0].keys()


def test_both_ends_belong_to_the_period(run):
    records = [result(f"{day} Oct 2026", 2**day) for day in (1, 2, 3, 4)]
    assert by_name(run, records, "--since", "2.10.2026", "--until", "2026-10-03")["Anna"]["balance"] == 12
    assert by_name(run, records, "--since", "2026", "--until", "Oct 2026")["Anna"]["games"] == 4
    assert standings(run, records, "--since", "2027")[0]["rows"] == []
    assert "is after" in standings(run, records, "--since", "2027", "--until", "2026", status=2)[1]
    assert "cannot be read" in standings(run, records, "--since", "Friday", status=2)[1]


def test_a_date_of_two_meanings_is_refused_only_when_it_matters(run):
    records = [result("2026-05-01"), result("03/04/2026")]
    assert [by_name(run, records, "--since", since)["Anna"]["games"] for since in ("2026-03-04", "2026-04-04")] == [
        2,
        1,
    ]
    shown, said = standings(run, records, "--since", "2026-04-01", status=1)
    assert (shown["games"], shown["left_out"]) == (1, 1)
    assert said.startswith("<stdin>:7:7: error: '03/04/2026' may be 2026-04-03 or 2026-03-04")


def test_so_is_a_flag_of_two_meanings(run):
    assert by_name(run, [result("2026-05-01")], "--since", "03/04/2026")["Anna"]["games"] == 1
    assert "--until 03/04/2026 may be" in standings(run, [result("2026-03-20")], "--until", "03/04/2026", status=2)[1]


def test_a_record_without_a_date_is_left_out_of_a_period_and_named(run):
    records = [result("2026-05-01"), result(), preference(EIGHT.format("Anna") + ", date: 2026-06-01")]
    shown, said = standings(run, records, "--since", "2026", status=1)
    assert (shown["games"], shown["undated"], "want of a date: <stdin>, record 2" in said) == (2, 1, True)
    assert standings(run, [result("last Friday")])[0]["games"] == 1
    assert "cannot be read as a date" in standings(run, [result("last Friday")], "--since", "2026", status=1)[1]


@pytest.mark.parametrize(
    ("days", "order"),
    [(("", "2 May 2026", "1.5.2026"), [3, 2, 1]), (("20 Mar 2026", "03/04/2026", "2026-01-01"), [1, 2, 3])],
)
def test_games_go_by_date_where_that_is_certain(run, days, order):
    assert [row["record"] for row in standings(run, map(result, days), "--by", "game")[0]["rows"]] == order


def test_a_record_with_an_error_is_left_out_and_named(run):
    shown, said = standings(run, [result(), preference("contract: 5H")], status=1)
    assert (shown["games"], shown["left_out"], said.startswith("<stdin>:8:")) == (1, 1, True)
    assert "incomplete" in run("standings", "-", stdin=f"{result()}---\ngame: go", status=1).stdout


def test_a_flag_of_the_other_game_is_wrong_usage(run):
    assert "other game" in standings(run, [result()], "--set", "napola=true", status=2)[1]


def test_equal_figures_share_a_rank(run):
    shown, _ = standings(run, ["game: preference\nbalance: {A: -3, B: 2, C: 2, D: -1}"])
    assert [(row["rank"], row["player"]) for row in shown["rows"]] == [(1, "B"), (1, "C"), (3, "D"), (4, "A")]
    assert shown["lead"]["text"] == "B and C share the lead."
    assert [shown["rows"][0][key] for key in ("deals", "whists_per_deal", "ci95", "money")] == [0, None, None, None]


@pytest.mark.parametrize("step", [1, -1])
def test_a_carried_sheet_is_one_game_with_the_record_that_it_comes_from(run, step):
    deals = [EIGHT.format(name) for name in ("Anna", "Boris")]
    parts = [
        preference(deals[0], rules="sochi"),
        preference(deals[1], rules="sochi", sheet="{pool: [6, 0, 0]}", carried="true"),
    ]
    whole, split = by_name(run, [preference(*deals, rules="sochi")]), by_name(run, parts[::step])
    for row in (*whole.values(), *split.values()):
        row["best"], row["worst"] = row["best"]["balance"], row["worst"]["balance"]
    assert split == whole
    assert standings(run, parts, "--set", "scale=2")[0]["games"] == 1
    assert [by_name(run, parts[1:])["Boris"][key] for key in ("games", "deals", "balance", "best")] == [0, 1, 40, None]


def test_an_unfinished_deal_counts_for_nothing(run):
    record = preference(EIGHT.format("Anna"), "hands: {Anna: 7S 8S 9S 10S JS QS KS AS 7C 8C}", rules="sochi")
    assert {row["deals"] for row in by_name(run, [record]).values()} == {1}
    assert run("score", "-", "--format", "csv", "--rows", "deals", stdin=record).stdout.count("\n") == 1 + 1


def test_the_deeds_of_a_defence(run):
    deals = [
        "declarer: Anna, contract: 6H, half-whist: Vera",
        "declarer: Anna, contract: 7H, whisters: Boris, revoke: Boris",
    ]
    rows = by_name(run, [preference(*deals, rules="sochi")])
    assert rows["Anna"]["contracts"]["7"] == {"played": 1, "made": 1}
    deeds = ("whisted", "defeated", "half_whisted", "passed")
    assert [[rows[name][deed] for deed in deeds] for name in ("Boris", "Vera")] == [[1, 0, 0, 1], [0, 0, 1, 1]]


def test_the_contracts_of_a_first_half_are_told_apart(run):
    assert {row["compulsory"] for row in by_name(run, [sample("preference-classic")]).values()} == {6}


def test_joined_names_are_one_player(run):
    records = [result(), result().replace("Anna", "Аnna")]
    assert "with a Cyrillic А" in standings(run, records)[1]
    assert {name: row["games"] for name, row in by_name(run, records, "--same", "anna=Аnna").items()}["Anna"] == 2


@pytest.mark.parametrize(
    ("declarers", "verdict"),
    [
        (["Anna"] * 30 + ["Boris"] * 3, "Anna's lead over Boris is more than luck"),
        (["Anna"] * 12 + ["Boris", "Vera"] * 10, "may be luck"),
        (["Anna"] * 9 + ["Boris"], "too few deals"),
        (["Anna"] * 60 + ["Boris"] * 50, "Anna wins more than luck explains, but the lead over Boris may be luck"),
    ],
)
def test_the_lead_is_judged_in_words(run, declarers, verdict):
    assert verdict in standings(run, [preference(*map(EIGHT.format, declarers), rules="sochi")])[0]["lead"]["text"]


def test_a_second_who_does_better_per_deal_is_said_to(run):
    deals = map(EIGHT.format, ["Boris"] * 30 + ["Anna"] * 3)
    bare = "game: preference\nbalance: {Anna: 5000, Boris: -1000, Vera: -4000}\n"
    lead = standings(run, [bare, preference(*deals, rules="sochi")])[0]["lead"]
    assert (lead["verdict"], "Boris does better per deal" in lead["text"]) == ("second-does-better", True)


def test_a_bare_result_has_only_the_rules_that_it_names(run):
    def is_mixed(bare):
        return (
            "different rules"
            in run("standings", "-", stdin=f"{bare}---\n{preference(EIGHT.format('Anna'), rules='sochi')}").stdout
        )

    assert (is_mixed(result()), is_mixed(result() + "rules: leningrad\n")) == (False, True)


def test_best_and_worst_are_rounded_as_their_game_is(run):
    text = preference("declarer: Anna, contract: 9H, whisters: none", rules="sochi")
    rows = list(csv.DictReader(io.StringIO(run("standings", "-", "--format", "csv", stdin=text).stdout)))
    assert [row["best"] for row in rows] == [row["worst"] for row in rows] == ["53.34", "-26.67", "-26.67"]
    assert "Best and worst" not in run("standings", "-", stdin=text).stdout
    _, table = run("standings", "-", stdin=f"{text}---\n{result()}").stdout.split("Best and worst")
    assert re.search(r"Anna +\+53\.34 ", table)


def test_whoever_never_played_for_a_stake_has_no_money(run):
    records = [result() + "stake: 1\n", result().replace("Vera", "Gleb")]
    shown = run("standings", "-", "--format", "csv", stdin="---\n".join(records)).stdout
    money = {row["player"]: row["money"] for row in csv.DictReader(io.StringIO(shown))}
    assert (money["Vera"], money["Gleb"], by_name(run, records)["Gleb"]["money"]) == ("0", "", 0)
    for command in (["standings"], ["score", "--total"]):
        assert re.search(r"Gleb[ 1]+0(\.00)? +-", run(*command, "-", stdin="---\n".join(records)).stdout)


def test_a_side_named_as_a_pair_is_those_two(run):
    records = [match("A, B, C, D", "points: 4-1"), match("C & A, Rovers", "points: 4-0")]
    assert {name: row["matches"] for name, row in by_name(run, records).items()} == {
        "A": 2,
        "C": 2,
        "B": 1,
        "D": 1,
        "Rovers": 1,
    }
    assert standings(run, records, "--by", "pair")[0]["rows"][0]["for"] == 8


def test_the_points_of_the_compass_are_said_to_be_nobody(run):
    done = run("standings", "-", stdin="game: scopone\ndeals: [points: 4-1]")
    assert ("no 'players' are named" in done.stderr, "stand for whoever played" in done.stdout) == (True, True)


def equal_players(rng, games, form):
    """Mostly small gains and a rare disaster, which the others share. `form` is how much a whole evening sways."""
    rates = [Rate() for _ in range(3)]
    for _ in range(games):
        moods = [rng.gauss(0, form) for _ in rates]
        deals = [[mood + rng.gauss(0, 15) - 200 * (rng.random() < 0.02) for mood in moods] for _ in range(15)]
        for seat, rate in enumerate(rates):
            rate.add_game([deal[seat] - sum(deal) / 3 for deal in deals])
    return rates


@pytest.mark.parametrize(("games", "form"), [(3, 0), (10, 10)])
def test_among_equals_the_interval_holds_and_a_lead_is_seldom_called_real(games, form):
    rng = Random(1)
    seasons = [sorted(equal_players(rng, games, form), key=lambda rate: -rate.mean) for _ in range(300)]
    assert sum(abs(rate.mean) <= rate.ci95 for rates in seasons for rate in rates) / 900 >= 0.93
    assert sum(lead_of(*rates[:2], 3) is not Lead.LUCK for rates in seasons) / 300 <= 0.07


def test_a_match_that_goes_on_in_another_record_is_one_match(run):
    records = [
        match("A, B, C, D", "points: 4-1", "points: 4-0"),
        match("D, C, B, A", "points: 1-3", keys="start: [1, 8]"),
    ]
    assert [by_name(run, records)["A"][key] for key in ("matches", "wins", "for", "against")] == [1, 1, 11, 2]


def test_a_board_sets_each_pair_against_those_who_held_its_cards(run):
    records = [
        match("A, B, C, D", "board: 1, points: 4-0", "board: 2, points: 4-0"),
        match("E, F, G, H", "board: 1, points: 1-3, dealer: E"),
        match("I, J, K, L", "points: 2-2", keys="board: 1"),
    ]
    rows = standings(run, records, "--by", "board")[0]["rows"]
    assert [("".join(row["players"]), row["cards"], row["rank"], row["result"], row["gain"]) for row in rows] == [
        ("AC", "first", 1, 4, 3),
        ("FH", "first", 2, 2, 0),
        ("IK", "first", 3, 0, -3),
        ("JL", "dealer", 1, 0, 3),
        ("EG", "dealer", 2, -2, 0),
        ("BD", "dealer", 3, -4, -3),
    ]
    assert standings(run, records, "--by", "pair")[0]["rows"][0]["board_gain"] == 3


def test_a_board_of_preference_goes_by_the_seat(run):
    records = [preference(EIGHT.format("Anna") + ", board: 1", rules="sochi")]
    records.append(preference(EIGHT.format("Anna") + ", board: 1, dealer: Anna", rules="sochi"))
    totals = standings(run, records, "--by", "board")[0]["totals"]
    assert {row["player"]: row["board_gain"] for row in totals} == {"Anna": 120, "Boris": -60, "Vera": -60}


@pytest.mark.parametrize(
    ("other", "is_like"),
    [
        ({"rules": "sochi", "target": 30}, True),
        ({"rules": "leningrad"}, False),
        ({"rules": "sochi", "players": 4}, False),
    ],
)
def test_a_board_compares_like_with_like(run, other, is_like):
    deal = EIGHT.format("Anna") + ", board: 1"
    records = [preference(deal, rules="sochi"), preference(deal, **other).replace("Anna", "Dina")]
    shown, _ = standings(run, records, "--by", "board")
    assert (bool(shown["rows"]), len(shown["remarks"])) == (is_like, not is_like)


@pytest.mark.parametrize(("day", "rows"), [("2 Oct 2026", 4), ("2026-10-09", 0)])
def test_a_label_names_the_same_cards_only_within_a_day(run, day, rows):
    records = [
        match("A, B", "points: 4-1", keys="board: 1\ndate: 2026-10-02"),
        match("C, D", "points: 2-2", keys=f"board: 1\ndate: {day}"),
    ]
    assert len(standings(run, records, "--by", "board")[0]["rows"]) == rows


@pytest.mark.parametrize(("flags", "boards"), [((), ["7/1", "7/2"]), (("--deal", 1), ["7/1"])])
def test_the_table_of_deals_names_boards_as_the_standings_do(run, flags, boards):
    shown = run(
        "score", "-", "--rows", "deals", *flags, stdin=match("A, B", "points: 4-1", "points: 2-2", keys="board: 7")
    )
    assert [row["board"] for row in csv.DictReader(io.StringIO(shown.stdout))] == boards


def test_a_board_whose_cards_differ_is_not_compared(run):
    def boards(*flags):
        saved = run(
            "simulate", "scopone", "--bots", "random,greedy", "--deals", 2, "--seed", 1, "--save", "-", *flags
        ).stdout
        return standings(run, [saved.replace("game: scopone", "game: scopone\nboard: 1")])[0]["remarks"]

    assert (boards(), [each["kind"] for each in boards("--fixed-seats")]) == ([], ["unlike-boards"])


@pytest.mark.parametrize("by", ["player", "pair", "game", "board"])
def test_odd_names_stay_text_and_both_games_share_one_header(run, by):
    text = "---\n".join(file.read_text() for file in sorted(SEASON.iterdir()))
    text = text.replace("Anna", '"=1+1"').replace("Boris", '"<script>"').replace("Bruno", '"a;b<script>"')
    shown = {
        form: run("standings", "-", "--by", by, "--format", form, stdin=text).stdout
        for form in ("table", "csv", "markdown")
    }
    header, *rows = csv.reader(io.StringIO(shown["csv"]))
    assert ({len(row) for row in rows}, {row[0] for row in rows} - {"preference"}) == ({len(header)}, {"scopone"})
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert ("'=1+1" in shown["csv"], '"a;b' in shown["csv"], "<script>" in shown["markdown"]) == (True, True, False)
    assert max(map(len, shown["table"].splitlines())) <= 80


@pytest.mark.parametrize("game", ["preference", "scopone"])
def test_new_prints_the_sample_season(run, game):
    assert run("new", game, "--sample", "season").stdout_bytes == (SEASON / f"{game}.yaml").read_bytes()


def test_rows_is_for_csv_and_keeps_to_the_last_deal_if_asked(run):
    evening = SAMPLES / "preference-evening.yaml"
    assert "--rows has no effect" in run("score", evening, "--rows", "deals", "--format", "table").stderr
    implied = run("score", evening, "--rows", "deals", "--bom")
    assert (implied.stdout[:10], implied.stderr) == ("\ufeffdate,game", "")
    [row] = csv.DictReader(io.StringIO(run("score", evening, "--format", "csv", "--rows", "deals", "--last").stdout))
    assert [row[key] for key in ("deal", "contract", "tricks", "made")] == ["7", "7NT", "8", "1"]

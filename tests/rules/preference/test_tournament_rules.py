"""`over-misere: either`, `total-target` and `race-prizes`. The figures are worked out by hand."""

import json
from fractions import Fraction

import pytest

import tallyhand
from tallyhand.rules.preference.settlement import steps
from tests.records_by_hand import codes, preference, scored

SIX = "declarer: {}, contract: 6H, whisters: none"
ANNA, VERA = SIX.format("Anna"), SIX.format("Vera")
EITHER, TOTAL = "preset: sochi, over-misere: either", "preset: sochi, aid: off, total-target: 25"
RACE = "preset: sochi, aid: off, race-prizes: [300, 200]"


def race(*deals, pool=(8, 0, 0, 0), hill=(6, 2, 4, 8), rules=RACE, **keys):
    sheet = f"{{pool: {list(pool)}, hill: {list(hill)}}}"
    return preference(*deals, players=len(pool), rules=rules, target=10, sheet=sheet, **keys)


def prizes(record):
    """What they add to each balance."""
    plain = scored(record, switches={"race-prizes": "none"})
    return [a - b for a, b in zip(scored(record).balances, plain.balances, strict=True)]


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ("auction: misere 9S pass pass, contract: 9S, whisters: none", []),
        ("auction: misere 9NT pass no-talon misere pass, tricks: 0", []),
        ("auction: misere 9S pass no-talon misere 10S pass, contract: 10S, whisters: none", []),
        ("declarer: Anna, contract: misere, no-talon: true, tricks: 0", []),
        ("auction: misere 9S pass no-talon misere 9NT pass, contract: 9NT, whisters: none", ["bid-too-low"]),
        ("auction: misere 10S pass no-talon misere pass, tricks: 0", ["bid-too-low"]),
        ("auction: misere no-talon 9S pass pass, contract: 9S, whisters: none", ["switched-off"]),
        ("auction: misere 9S no-talon misere pass pass, tricks: 0", ["illegal-misere"]),
        ("auction: no-talon misere pass pass, tricks: 0", ["illegal-misere"]),
        ("declarer: Anna, contract: 9S, no-talon: true, whisters: none", ["switched-off"]),
    ],
)
def test_a_plain_nine_beats_misere_and_only_its_bidder_answers_without_the_talon(deal, expected):
    assert codes(preference(deal, rules=EITHER)) == expected


@pytest.mark.parametrize(("pool", "finished"), [([4, 10, 8], False), ([4, 10, 9], True), ([23, 0, 0, 0], True)])
def test_a_total_target_is_the_same_for_any_table_and_any_target(pool, finished):
    for keys in ({}, {"target": 5}, {"target": 50}):
        record = preference(ANNA, players=len(pool), rules=TOTAL, sheet=f"{{pool: {pool}}}", **keys)
        assert scored(record).finished == finished


@pytest.mark.parametrize("rules", ["preset: sochi, total-target: 25", f"{RACE}, total-target: 25"])
def test_switches_that_cannot_go_together_are_refused(rules):
    assert codes(preference(ANNA, rules=rules)) == ["contradiction"]


@pytest.mark.parametrize("command", ["new preference", "rules --format yaml", "simulate preference --games 1"])
def test_a_total_target_with_aid_is_wrong_usage_where_there_is_no_record(run, command):
    refused = run(*command.split(), "--preset", "sochi", "--set", "total-target=25", status=2)
    assert "needs 'aid: off'" in refused.stderr


def test_a_study_refuses_a_column_whose_switches_cannot_go_together(run):
    refused = run("compare", "--simulate", 4, "--preset", "sochi", "--vary", "total-target=none,5", status=2)
    assert "needs 'aid: off'" in refused.stderr


@pytest.mark.parametrize("setting", ["300", "[300]", "[300, 200, 100]", "[-1, 200]", "[]", "some"])
def test_a_race_has_two_prizes(setting):
    assert codes(preference(rules=f"race-prizes: {setting}")) == ["bad-value"]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (race(ANNA), [900 - 200, 600 - 300, -500, -500]),
        (race(ANNA, pool=(7, 0, 0, 0)), [0, 0, 0, 0]),
        (race(ANNA, hill=(0, 2, 4, 8)), [1500, -500, -500, -500]),
        (race(ANNA, pool=(8, 0, 0), hill=(6, 2, 4)), [600 - 200, 400 - 300, -500]),
        # Boris and Vera each write 100 on three others, and so have 100 written on them by the other.
        (race(ANNA, hill=(6, 2, 2, 8)), [900 - 200, 200 - 300, 200 - 300, -500]),
        (race(ANNA, hill=(6, 2, 2, 2)), [700, *[Fraction(200, 3) - 300] * 3]),
        (race(ANNA, hill=(2, 2, 2, 2)), [900, -300, -300, -300]),
        # Two clean all-passes fill two pools at once.
        (race("contract: all-pass, tricks: [0, 0, 10]", pool=(9, 9, 0), hill=(1, 0, 0)), [-50, 550, -500]),
        (race("contract: all-pass, tricks: [0, 0, 10]", pool=(9, 9.5, 0), hill=(0, 1, 0)), [100, 400, -500]),
        # A deal after the end moves no prize, and neither does the winner's leaving or a newcomer.
        (race(ANNA, "declarer: Vera, contract: misere, tricks: 0", pool=(8, 0, 9, 0)), [700, 300, -500, -500]),
        (race(ANNA, "leaves: Anna"), [700, 300, -500, -500]),
        (race(ANNA, "joins: Gleb", pool=(8, 0, 0), hill=(6, 2, 4)), [400, 100, -500, 0]),
        # A leaver's empty hill is not the lowest, and the leaver pays nothing.
        (race("leaves: Boris", ANNA), [600 - 200, 0, 400 - 300, -500]),
        (race("joins: Gleb", ANNA, pool=(8, 0, 0), hill=(6, 2, 4)), [700, 300, -500, -500]),
        # An adjustment counts with the deal before it.
        (race(ANNA, "adjust: {hill: {Boris: 10}}"), [700, -500, 300, -500]),
        (race(ANNA, "adjust: {pool: {Anna: -1}}"), [0, 0, 0, 0]),
        (race(VERA, "adjust: {pool: {Anna: 2}}"), [700, 300, -500, -500]),
        (race(ANNA, VERA, "adjust: {hill: {Boris: 10}}"), [700, 300, -500, -500]),
        (race(pool=(10, 0, 0, 0)), [700, 300, -500, -500]),
        (race(pool=(10, 0, 0, 0), carried="true"), [0, 0, 0, 0]),
        (race(ANNA, carried="true"), [700, 300, -500, -500]),
    ],
)
def test_the_prizes_of_a_race(record, expected):
    score = scored(record)
    assert prizes(record) == expected
    assert [sum(row) for row in steps(score.sheet, 1).set_off] == score.balances
    assert score.history[-1] == score.sheet
    assert score.finished == (max(scored(record).game.start.pool) >= 10 or any(expected))
    assert tallyhand.preference.Game.from_record(*tallyhand.loads(record)).balance == score.balance


@pytest.mark.parametrize("aid", ["anyone", "passers", "off"])
def test_no_aid_moves_a_prize(aid):
    rules = f"preset: sochi, aid: {aid}, race-prizes: [300, 200]"
    record = race("declarer: Anna, contract: misere, tricks: 0", pool=(9, 9, 8), hill=(4, 2, 6), rules=rules)
    assert (scored(record).sheet.pool, prizes(record)) == ([19, 9, 8], [600 - 200, 400 - 300, -500])


def test_a_race_says_what_it_could_not_know():
    assert "needs a 'target'" in scored(preference(ANNA, rules=RACE)).notes[0]
    assert "prizes are added" in scored(race(pool=(10, 0, 0, 0))).notes[0]
    assert "prizes already" in scored(race(pool=(10, 0, 0, 0), carried="true")).notes[0]


@pytest.mark.parametrize("carried", [{}, {"carried": "true"}])
@pytest.mark.parametrize("cut", [1, 2])
def test_a_race_in_two_records_has_its_prizes_once(carried, cut):
    deals = [SIX.format("Boris"), f"dealer: Vera, {ANNA}", f"dealer: Gleb, {VERA}"]
    first = race(*deals[:cut])
    sheet = scored(first).sheet
    figures = f"{{pool: {sheet.pool}, hill: {sheet.hill}, whists: {sheet.whists}}}"
    second = preference(*deals[cut:], players=4, rules=RACE, target=10, sheet=figures, **carried)
    total = tallyhand.total(*tallyhand.loads(f"{first}---\n{second}"))
    assert total.preference.balance == scored(race(*deals)).balance


def test_a_corrected_deal_takes_the_prizes_with_it(run, tmp_path):
    (tmp_path / "race.yaml").write_text(race(rules="preset: sochi, aid: off"))

    def after(*lines):
        run("keep", "race.yaml", stdin="\n".join(lines))
        return json.loads(run("score", "race.yaml", "--format", "json").stdout)

    # The debts are -4, 2, 4 and 8, and their mean is 2.5.
    ended = after("правило скачки 300 200", "Anna 6H none")
    assert (ended["finished"], list(ended["balance"].values())) == (True, [765, 305, -515, -555])
    corrected = after("fix 1 Vera 6H none")
    assert (corrected["finished"], list(corrected["balance"].values())) == (False, [45, 5, 5, -55])
    assert after("set race-prizes none")["rules"]["race-prizes"] == "none"


def test_a_comparison_puts_the_difference_down_to_the_prizes(run):
    record = race(ANNA, rules="preset: sochi, aid: off")
    found = json.loads(
        run("compare", "-", "--vary", "race-prizes=none,[300,200]", "--format", "json", stdin=record).stdout
    )
    assert list(found["difference"]["race-prizes=[300,200]"].values()) == [700, 300, -500, -500]
    assert "the prizes" in found["verdict"]


def test_a_board_is_compared_without_the_prizes(run):
    tables = [race(f"{ANNA}, board: 1"), race(f"{ANNA}, board: 1", pool=(0, 0, 0, 0)).replace("Anna", "Zoya")]
    rows = json.loads(run("standings", "-", "--by", "board", "--format", "json", stdin="---\n".join(tables)).stdout)
    assert {row["gain"] for row in rows["rows"]} == {0}


def test_the_gains_of_the_librarys_deal_have_the_prizes():
    game = tallyhand.preference.Game.from_record(*tallyhand.loads(race(ANNA)))
    assert list(game.deals[0].gains.values()) == [715, 295, -505, -505]


@pytest.mark.parametrize("switch", ["race-prizes=300,200", "total-target=7", "over-misere=either"])
def test_bots_play_games_that_score_as_they_were_played(run, switch):
    flags = "--preset", "leningrad", "--set", switch, *(() if "total" in switch else ("--target", 4))
    run("simulate", "preference", "--games", 3, "--seed", 1, "--bots", "club,simple,random", *flags, "--save", "s.yaml")
    run("check", "--strict", "s.yaml")
    games = [json.loads(line) for line in run("score", "s.yaml", "--format", "json").stdout.splitlines()]
    assert any(game["finished"] for game in games)
    for game in filter(lambda game: game["finished"], games):
        pools, reasons = game["sheet"]["pool"].values(), [each["reason"] for each in game["deals"][-1]["entries"]]
        assert sum(pools) >= 7 if "total" in switch else max(pools) >= 4
        assert ("the prize for the pool" in " ".join(reasons)) == ("race" in switch)

"""Leagues, tie-breaks, rounds and pairings."""

import json
import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tallyhand.library.season.pairings import nearest_pairs
from tests.records_by_hand import SAMPLES, preference

NAMES = ["Alba", "Brio", "Cima", "Duna", "Elmo", "Faro", "Gala", "Hugo"]
RESULTS = "result: 21-{}", "result: {}-21"


def matches(*lines, rules="target: 11"):
    """Each is `ROUND SIDE SIDE RESULT`, with `~` for what is not given."""
    return "".join(
        "---\ngame: scopone\nround: {}\nplayers: [{}, {}]\nresult: {}\n".format(*line.split()) + f"rules: {{{rules}}}\n"
        for line in lines
    )


@pytest.fixture
def asked(run):
    return lambda *arguments, **keys: json.loads(run(*arguments, "--format", "json", **keys).stdout)


def order(table):
    return " ".join(f"{row['rank']}{row['player'][0]}" for row in table["rows"])


def test_four_draws_stand_above_one_win(asked, cases):
    rows = asked("standings", cases / "tournaments" / "league.yaml", "--league", "3,1,0")["rows"]
    expected = {"Cima": 13, "Duna": 10, "Elmo": 7, "Brio": 4, "Faro": 4, "Alba": 3}
    assert [(row["player"], row["league_points"]) for row in rows] == list(expected.items())


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", "1B 2A 3D 4C"),
        ("--tie-break head-to-head", "1A 2B 3C 4D"),
        ("--tie-break for", "1A 1B 3D 4C"),
        ("--tie-break for,head-to-head", "1A 2B 3D 4C"),
        ("--tie-break wins", "1A 1B 3C 3D"),
    ],
)
def test_each_tie_break_parts_those_who_are_still_level(asked, flags, expected):
    games = ("1 Alba Brio 11-10", "1 Cima Duna 11-10", "2 Alba Cima 11-9", "2 Brio Duna 11-9")
    text = matches(*games, "3 Duna Alba 11-10", "3 Brio Cima 11-0")
    assert order(asked("standings", "-", *flags.split(), stdin=text)) == expected


def test_three_who_beat_each_other_stay_level_until_the_next_tie_break(asked):
    text = matches("1 Alba Brio 11-1", "2 Brio Cima 11-5", "3 Cima Alba 11-9")
    assert order(asked("standings", "-", "--tie-break", "head-to-head", stdin=text)) == "1A 1B 1C"
    assert order(asked("standings", "-", "--tie-break", "head-to-head,difference", stdin=text)) == "1A 2B 2C"


def test_league_points_may_be_halves_and_an_unfinished_match_gives_none(run):
    text = matches("1 Alba Brio 2-2", rules="length: 1") + "---\ngame: scopone\nplayers: [Alba, Cima]\nstart: [3, 1]\n"
    lines = run("standings", "-", "--league", "2,1.5,1", "--format", "csv", stdin=text).stdout.splitlines()
    assert [line.split(",")[-1] for line in lines] == ["league_points", "1.5", "1.5", "0"]


@pytest.mark.parametrize(
    "flags",
    ["--league 3,1", "--league a,b,c", "--league 0,1,3", "--league 1,1,1", "--tie-break luck", "--tie-break for,for"],
)
def test_a_league_that_makes_no_sense_is_wrong_usage(run, flags):
    assert not run("standings", "-", *flags.split(), stdin=matches("1 Alba Brio 11-3"), status=2).stdout


def test_a_league_is_not_for_preference(run):
    assert "is for Scopone" in run("standings", "-", "--league", "3,1,0", stdin=preference(), status=2).stderr


def test_rounds_stand_in_their_order(asked):
    text = matches("Final A B 11-0", "10 A C 11-1", "~ B C 11-2", "2 A D 11-3", "02 B E ~")
    rows = asked("standings", "-", "--by", "round", stdin=text)["rows"]
    expected = [("2", [11, 3]), ("2", None), ("10", [11, 1]), ("Final", [11, 0]), (None, [11, 2])]
    assert [(row["round"], row["points"]) for row in rows] == expected
    text = "---\n".join(preference(round=number, sheet=f"{{hill: [{number}, 0, 0]}}") for number in (2, 1))
    assert [row["number"] for row in asked("standings", "-", "--by", "round", stdin=text)["rows"]] == [2, 1]


def test_a_result_of_a_round_counts_once_and_takes_the_place_of_its_blank_record(run, asked, tmp_path):
    (tmp_path / "a.yaml").write_text(matches("1 Alba Brio ~", "1 Cima Duna 11-4"))
    (tmp_path / "b.yaml").write_text(matches("1 Brio Alba 11-4", "1 Duna Cima 4-11"))
    table = asked("standings", ".", "--by", "round")
    assert ([row["played"] for row in table["rows"]], table["remarks"][0]["kind"]) == ([True, True], "copy")


@pytest.mark.parametrize("size", range(2, 9))
def test_in_a_round_robin_everyone_meets_everyone_once(asked, size):
    rounds, names = asked("pairings", *NAMES[:size])["rounds"], [*NAMES[:size], *[None] * (size % 2)]
    assert Counter(frozenset(pair) for each in rounds for pair in each) == Counter(
        map(frozenset, combinations(names, 2))
    )
    assert all(Counter(name for pair in each for name in pair) == Counter(names) for each in rounds)
    starts = Counter(first for each in rounds for first, second in each if second)
    assert max(starts.values()) - min(starts[name] for name in NAMES[:size]) <= 1


@pytest.mark.parametrize(
    "names",
    [["A"], ["A", "a"], ["A", " "], ["A & B", "B e A"], ["A & B", "A & C"], ["a.yaml", "b.yaml"], ["A", "B" * 300]],
)
def test_names_that_cannot_be_paired_are_wrong_usage(run, tmp_path, names):
    run("pairings", *names, "--records", "cup.yaml", status=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("file", ["cup.yaml", "cup.jsonl"])
def test_the_records_of_a_draw_pass_and_count_as_not_played(run, asked, tmp_path, file):
    names = ["Anna & Carla", "null", "007", "a: b, #c", "Лёня"]
    run("pairings", *names, "--target", 21, "--records", file)
    assert "10 records" in run("check", "--strict", file).stdout
    table = asked("standings", file, "--by", "pair", "--league", "3,1,0")
    assert (table["games"], table["remarks"], [row["matches"] for row in table["rows"]]) == (0, [], [0] * 5)
    assert set(
        json.loads(run("score", "--total", file, "--format", "json").stdout.splitlines()[-1])["matches"].values()
    ) == {0}
    run("standings", file, "--html", "cup.html")
    before = (tmp_path / file).read_text()
    run("pairings", "A", "B", "--records", file, status=2)
    run("pairings", "--after", file, "--records", file, "--force", status=2)
    assert (tmp_path / file).read_text() == before
    run("pairings", "A", "B", "--records", file, "--force")
    assert "1 record" in run("check", file).stdout


@pytest.mark.parametrize("name", ["Rossi & Rossi", "D & E & F"])
def test_a_name_that_is_no_two_players_is_one_side_in_its_matches_and_its_bye(run, asked, name):
    run("pairings", name, "Anna & Carla", "Brio", "--records", "cup.yaml")
    rows = asked("standings", "cup.yaml", "--by", "pair")["rows"]
    assert sorted(row["players"] for row in rows) == [["Anna", "Carla"], ["Brio"], [name]]


def every_pairing(places):
    if not places:
        yield []
    for other in places[1:]:
        for rest in every_pairing([each for each in places[1:] if each != other]):
            yield [(places[0], other), *rest]


@pytest.mark.parametrize("seed", range(200))
def test_the_matching_is_the_best_of_all(seed):
    rng = Random(seed)
    size, often = rng.randint(2, 9), rng.random()
    met, awaited = ({frozenset(e) for e in combinations(range(size), 2) if rng.random() < p} for p in (often, 0.2))
    rested = [place for place in range(size) if rng.random() < often]

    def cost(pairs):
        real = [pair for pair in pairs if pair[1] < size]
        bye = sum(one for one, other in pairs if other == size)
        return sum(frozenset(pair) in awaited for pair in real), -bye, sum((b - a) ** 2 for a, b in real)

    barred = met | {frozenset((place, size)) for place in rested}
    ways = [way for way in every_pairing(list(range(size + size % 2))) if barred.isdisjoint(map(frozenset, way))]
    found = nearest_pairs(size, met, awaited, rested)
    assert found in ways and cost(found) == min(map(cost, ways)) if ways else found is None


@pytest.mark.parametrize("seed", range(18))
def test_a_swiss_tournament_goes_on_until_no_round_is_left(run, asked, tmp_path, seed):
    rng, names, met = Random(seed), NAMES[: 3 + seed % 6], set()
    everyone, source = [*names, *[None] * (len(names) % 2)], [*names, "--rounds", 1, "--target", 21]
    while any(met.isdisjoint(map(frozenset, way)) for way in every_pairing(everyone)):
        number = len(list(tmp_path.iterdir())) + 1
        drawn = asked("pairings", *source, "--records", file := tmp_path / f"{number}.yaml")
        [pairs], source = drawn["rounds"], ["--after", "."]
        assert (drawn["first_round"], Counter(name for pair in pairs for name in pair)) == (number, Counter(everyone))
        assert met.isdisjoint(map(frozenset, pairs))
        met.update(map(frozenset, pairs))
        assert "target: 21" in file.read_text()
        file.write_text(re.sub("result:", lambda _: rng.choice(RESULTS).format(rng.randrange(20)), file.read_text()))
    assert "cannot be paired" in run("pairings", *source, status=2).stderr


def test_a_swiss_round_pairs_neighbours_and_follows_who_comes_and_goes(run, asked):
    text = matches("1 Alba Brio 11-0", "1 Cima Duna 11-5", "1 Elmo Faro 11-9")

    def paired(*flags):
        [pairs] = asked("pairings", "--after", "-", *flags, stdin=text)["rounds"]
        return " ".join(one[0] + (other or "-")[0] for one, other in pairs)

    assert paired() == "AC ED FB"  # the leaders meet, though AE CF DB is as near
    assert paired("--without", "faro") == "AC ED B-"
    assert paired("--with", "Gala") == "AE CF DG B-"
    run("pairings", "--after", "-", "--without", "Zed", stdin=text, status=2)
    run("pairings", "--after", "-", "--with", "Alba", stdin=text, status=2)


@pytest.mark.parametrize(
    ("last", "flags", "missed"),
    [
        (["2 A C 11-0", "2 B D 11-0"], [], []),
        (["2 A C 11-0"], [], ["B", "D"]),
        (["2 A C 11-0"], ["--without", "B", "--with", "E"], ["D"]),
        (["2 A C 11-0", "2 B Dd 11-0"], [], ["D"]),
        (["2 A C 11-0", "2 B Dd 11-0"], ["--same", "D=Dd"], []),
    ],
)
def test_a_side_that_missed_the_last_round_gets_a_warning(run, last, flags, missed):
    text = matches("1 A B 11-0", "1 C D 11-0", *last)
    text = text.replace("round: 1", "round: 1\nbye: Z", 1).replace("round: 2", "round: 2\nbye: Z", 1)
    said = run("pairings", "--after", "-", "--without", "Z", *flags, stdin=text).stderr
    assert re.findall(r"'(\w+)' was not in", said) == missed


def test_two_results_of_one_match_get_a_remark_and_two_blanks_none(asked, tmp_path):
    (tmp_path / "a.yaml").write_text(matches("1 A B 11-4", "2 A B ~", "Final A B 11-1", "Final A B 11-2"))
    (tmp_path / "b.yaml").write_text(matches("1 B A 5-11", "2 A B ~"))
    assert [each["kind"] for each in asked("standings", ".")["remarks"]] == ["same-round"]


def test_no_round_is_paired_from_a_table_that_may_be_wrong(run):
    assert not run("pairings", "--after", "-", stdin=matches("1 A B 11-0", "1 C D 11-11"), status=1).stdout
    assert "no result yet" in run("pairings", "--after", "-", stdin=matches("1 A B 11-0", "1 C D ~")).stderr
    assert (
        "two partners"
        in run("pairings", "--after", "-", stdin=matches("1 A/B C 11-0", "2 A/C B 11-0"), status=2).stderr
    )
    assert "for Scopone" in run("pairings", "--after", "-", stdin=preference(), status=2).stderr


def test_the_page_has_the_league_and_its_rounds_and_names_no_file(run, tmp_path):
    (tmp_path / "secret.yaml").write_text(matches("1 A/B C/D 11-3", "2 A/B E/F ~", "~ C/D E/F 11-4"))
    (tmp_path / "secret2.yaml").write_text("---\n".join(preference(sheet=f"{{hill: [{n}, 0, 0]}}") for n in (1, 2)))
    page = run("standings", ".", "--league", "3,1,0", "--html", "-").stdout
    assert all(each in page for each in ("A win gives 3", "Round 2", "not played", "Game 2", "A &amp; B"))
    (tmp_path / "secret3.yaml").write_text(matches("1 A/B C/D 11-3"))
    assert not re.search("secret|provisional", page + run("standings", ".", "--html", "-").stdout)
    (tmp_path / "secret3.yaml").write_text(matches("3 A/B C/D 11-11"))
    assert re.findall("secret|provisional", run("standings", ".", "--html", "-", status=1).stdout) == ["provisional"]


def test_the_page_leaves_out_a_rate_that_says_nothing(run):
    season = SAMPLES / "season" / "preference.yaml"
    assert "±" in run("standings", season, "--since", "1 Oct 2026").stdout
    assert "Whists a deal" not in run("standings", season, "--since", "1 Oct 2026", "--html", "-").stdout
    deals = [f"declarer: Anna, contract: {level}H, whisters: none" for level in (6, 7)] * 20
    assert "+20.00 ±" in run("standings", "-", "--html", "-", stdin=preference(*deals, rules="sochi")).stdout

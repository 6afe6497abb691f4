"""The figures of a season, against a plain recount of what `score` prints for each record."""

import csv
import io
import json
from collections import Counter, defaultdict
from itertools import combinations
from math import sqrt
from statistics import mean, stdev

import pytest

from tests.cli.made_up_season import preference_game, scopone_match, season
from tests.records_by_hand import sample

PREFERENCE = season(preference_game, 60) + "---\n" + sample("preference-classic")
SCOPONE = season(scopone_match, 60)


def objects(run, command, text, *flags):
    shown = run(command, "-", "--format", "json", *flags, stdin=text).stdout
    return [json.loads(line) for line in shown.splitlines()]


def deals_of(game):
    """Each deal, with those at the table and what it gave them."""
    joined = {change["joins"] for change in game["changes"]}
    first_change = {}
    for change in reversed(game["changes"]):
        first_change |= {change["leaves"]: "leaves", change["joins"]: "joins"}
    table = {name for name in game["players"] if name not in joined or first_change[name] == "leaves"}
    for deal in game["deals"]:
        for change in game["changes"]:
            if change["after_deal"] == deal["number"] - 1:
                table = (table | {change["joins"]}) - {change["leaves"], None}
        gains = dict.fromkeys(table, 0)
        for entry in deal["entries"]:
            if entry["column"] == "whists":
                gains[entry["player"]] += entry["amount"]
                gains[entry["against"]] -= entry["amount"]
                continue
            worth = 10 * entry["amount"] * (game["rules"]["scale"] if entry["column"] == "pool" else -1)
            for name in table:
                gains[name] += worth * ((name == entry["player"]) - 1 / len(table))
        yield deal, gains


def deeds_in(deal, table):
    active = [name for name in table if len(table) == 3 or name != deal["dealer"]]
    declarer, level = deal["declarer"], deal["contract"].rstrip("SCDHNT")
    if level == "all-pass":
        return [(name, deed) for name in active for deed in ["all_passes"] + ["tricks"] * deal["tricks"][name]]
    taken = deal["tricks"].get(declarer)
    made = taken is None or (taken == 0 if level == "misere" else taken >= int(level))
    deeds = [(declarer, f"played {level}")] + [(declarer, f"made {level}")] * made
    deeds += [(name, "whisted") for name in deal["whisters"] or ()]
    deeds += [(name, "defeated") for name in deal["whisters"] or () if not made]
    if level != "misere" and (deal["whisters"] is not None or taken is None):
        deeds += [(name, "no whist") for name in active if name not in (declarer, *(deal["whisters"] or ()))]
    return deeds


@pytest.mark.parametrize("flags", [(), ("--convention", "predator", "--stake", "2")])
def test_preference_players(run, flags):
    balances, money, gains, deeds = defaultdict(list), Counter(), defaultdict(list), Counter()
    for game in objects(run, "score", PREFERENCE, *flags):
        money.update(game["money"] or {})
        for name, balance in game["balance"].items():
            balances[name].append(balance)
        for deal, gained in deals_of(game):
            deeds.update(deeds_in(deal, gained))
            for name, gain in gained.items():
                gains[name].append(gain)
    [shown] = objects(run, "standings", PREFERENCE, *flags)
    assert [row["player"] for row in shown["rows"]] == sorted(balances, key=lambda name: -sum(balances[name]))
    for row in shown["rows"]:
        name = row["player"]
        own, dealt = balances[name], gains[name]
        expected = {
            "games": len(own),
            "deals": len(dealt),
            "balance": sum(own),
            "money": money[name],
            "whists_per_deal": mean(dealt),
            "all_pass_tricks": deeds[name, "tricks"] / deeds[name, "all_passes"],
            **{deed: deeds[name, deed] for deed in ("whisted", "defeated", "all_passes")},
        }
        assert {key: row[key] for key in expected} == pytest.approx(expected)
        assert (row["best"]["balance"], row["worst"]["balance"]) == (max(own), min(own))
        assert row["passed"] + row["half_whisted"] == deeds[name, "no whist"]
        assert row["contracts"] == {
            level: {deed: deeds[name, f"{deed} {level}"] for deed in ("played", "made")}
            for level in ("6", "7", "8", "9", "10", "misere")
        }
        assert 1.96 <= row["ci95"] / (stdev(dealt) / sqrt(len(dealt))) < 4


def test_head_to_head(run):
    differences = defaultdict(list)
    for game in objects(run, "score", PREFERENCE):
        for one, other in combinations(game["players"], 2):
            differences[one, other].append(game["balance"][one] - game["balance"][other])
            differences[other, one].append(-differences[one, other][-1])
    [shown] = objects(run, "standings", PREFERENCE, "--by", "pair")
    assert 2 * len(shown["rows"]) == len(differences)
    for row in shown["rows"]:
        own = differences[tuple(row["players"])]
        expected = len(own), sum(each > 0 for each in own), sum(each < 0 for each in own), abs(sum(own))
        assert (row["games"], row["ahead"], row["behind"], row["difference"]) == pytest.approx(expected)


@pytest.mark.parametrize("by", ["player", "pair"])
def test_scopone_players_and_pairs(run, by):
    counts = defaultdict(Counter)
    for match in objects(run, "score", SCOPONE):
        for side, names in enumerate(match["sides"]):
            for who in names if by == "player" else [frozenset(names)]:
                won, drawn = match["winner"] == side, match["finished"] and match["winner"] is None
                counts[who].update(matches=1, wins=won, draws=drawn, losses=match["winner"] == 1 - side)
                counts[who].update({"for": match["start"][side], "against": match["start"][1 - side]})
                for deal in match["deals"]:
                    own, other = deal["sides"][side], deal["sides"][1 - side]
                    counts[who].update({"deals": 1, "for": own["points"], "against": other["points"], **own["awards"]})
    merits = [(each["wins"], each["for"] - each["against"]) for each in counts.values()]
    [shown] = objects(run, "standings", SCOPONE, "--by", by)
    assert (len(shown["rows"]), any(each["draws"] for each in counts.values())) == (len(counts), True)
    for row in shown["rows"]:
        expected = counts[row["player"] if by == "player" else frozenset(row["players"])]
        assert {key: row[key] for key in expected} == expected
        assert row["rank"] == 1 + sum(merit > (row["wins"], row["difference"]) for merit in merits)


def test_the_flat_table_has_one_header_and_a_row_for_each_deal(run):
    shown = run("score", "-", "--format", "csv", "--rows", "deals", stdin=f"{PREFERENCE}---\n{SCOPONE}")
    expected = [
        (deal["dealer"], deal["declarer"] or "", deal["contract"], " & ".join(deal["whisters"] or ()), gains)
        for game in objects(run, "score", PREFERENCE)
        for deal, gains in deals_of(game)
    ] + [
        (
            deal["dealer"],
            "",
            "",
            "",
            {name: own["points"] for side, own in zip(match["sides"], deal["sides"], strict=True) for name in side},
        )
        for match in objects(run, "score", SCOPONE)
        for deal in match["deals"]
    ]
    rows = list(csv.DictReader(io.StringIO(shown.stdout)))
    for row, (*facts, gains) in zip(rows, expected, strict=True):
        assert [row[key] for key in ("dealer", "declarer", "contract", "whisters")] == facts
        seats = [seat for seat in "1234" if row[f"player_{seat}"]]
        assert {row[f"player_{seat}"]: float(row[f"gain_{seat}"]) for seat in seats} == pytest.approx(gains, abs=1e-6)
    assert ("2026-01-02" in {row["date"] for row in rows}, "only deals have rows" in shown.stderr) == (True, True)


def test_jobs_change_nothing(process):
    text = f"{PREFERENCE}---\n{SCOPONE}---\ngame: scopone\ndeals: 3".encode()
    one, two = (process("standings", "-", "--format", "json", "-j", n, stdin=text, status=1) for n in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)

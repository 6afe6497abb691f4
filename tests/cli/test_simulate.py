import json

import pytest

from tests.conftest import python_bot

QUITS = """
import json, sys
for number, line in zip(range(40), sys.stdin):
    print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""


@pytest.mark.parametrize(
    "flags",
    [
        "scopone --deals 30 --bots random,greedy",
        "scopone --games 3 --set layout=10+0 --set napola=true --set sums=fewest --target 16",
        "scopone --deals 30 --set last-card-sweep=true",
        "preference --deals 90 --bots random",
        "preference --deals 40 --bots simple,random,simple,random --preset rostov --set all-pass-prices=1,2",
        "preference --games 2 --players 4",
        "preference --games 1 --bots random",
        "preference --games 2 --bots club,club:bold,club:cautious:weak,club:strong",
        "preference --games 2 --preset leningrad --target 6",
    ],
)
def test_saved_records_pass_a_strict_check_and_do_not_depend_on_the_jobs(run, tmp_path, flags):
    one, two = (run("simulate", *flags.split(), "--save", f"{jobs}.yaml", "--jobs", jobs).stdout for jobs in (1, 2))
    assert (one, (tmp_path / "1.yaml").read_text()) == (two, (tmp_path / "2.yaml").read_text())
    assert run("check", "--strict", "1.yaml").stdout.startswith(f"{flags.split()[2]} record")
    assert max(map(len, one.splitlines())) <= 80


def test_the_json_of_scopone(run):
    figures = json.loads(
        run("simulate", "scopone", "--deals", 40, "--bots", "greedy,random", "--seed", 5, "--format", "json").stdout
    )
    assert (figures["deals"], figures["seed"], figures["ties"] + sum(side["wins"] for side in figures["sides"])) == (
        40,
        5,
        40,
    )
    assert figures["margin"] > figures["margin_ci95"] > 0


def test_the_json_of_preference(run):
    figures = json.loads(
        run("simulate", "preference", "--deals", 60, "--bots", "simple,random,random", "--format", "json").stdout
    )
    assert sum(figures["share"].values()) == pytest.approx(1)
    assert sum(seat["whists_per_deal"] for seat in figures["seats"]) == pytest.approx(0)
    assert list(figures["roles"]) == ["declarer", "whister", "passer", "dealer"]


def test_the_study_gives_every_convention_twice(run):
    study = json.loads(run("compare", "--simulate", 60, "--bots", "simple", "--format", "json").stdout)
    passer = {name: each["roles"]["passer"]["whists_per_deal"] for name, each in study["fixed"].items()}
    assert passer["predator"] > passer["greedy"] == passer["normal"] >= passer["gentleman"]
    assert study["adapted"].keys() == study["fixed"].keys()


def test_a_bot_that_stops_is_named_and_the_records_so_far_are_kept(run, tmp_path):
    (tmp_path / "quits, soon.py").write_text(QUITS)
    bot = python_bot("quits, soon.py")
    result = run("simulate", "scopone", "--bots", f"{bot},greedy", "--fixed-seats", "--save", "kept.yaml", status=1)
    assert ("quits, soon.py" in result.stderr, result.stdout) == (True, "")
    assert run("check", "kept.yaml").stdout == "4 records in 1 file: no problems\n"


@pytest.mark.parametrize(
    "flags",
    [
        "scopone --bots gready",
        "scopone --bots a,b,c",
        "scopone --preset sochi",
        "scopone --deals 2 --games 2",
        "preference --bots simple,simple",
        "preference --players 4 --bots simple,simple,simple",
        "preference --save .",
    ],
)
def test_wrong_usage_is_refused_before_any_play(process, flags):
    assert process("simulate", *flags.split(), status=2).stdout == b""


def test_like_bots_are_called_level_only_if_they_are(run):
    level, lucky = (
        run("simulate", "preference", "--bots", bot, "--deals", 30, "--seed", 1).stdout for bot in ("simple", "club")
    )
    assert ("come out level" in level, "come out level" in lucky) == (True, False)

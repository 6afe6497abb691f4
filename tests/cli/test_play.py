"""`play` with its moves from a pipe."""

import re
import sys
from datetime import date
from random import Random

import pytest
import yaml

import tallyhand
from tallyhand import preference, scopone
from tallyhand.cli.table.sitting import Keyboard
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.rules.preference.moves import Word
from tests.conftest import python_bot
from tests.records_by_hand import SAMPLES

SOCHI = "preference", "--preset", "sochi", "--bots", "simple"
CLASSIC = "preference", "--bots", "simple"
SCOPONE = "scopone", "--bots", "greedy"
ALWAYS_FIRST = "m1\n" * 3000
CARD = re.compile(r"\b(?:10|[2-9AJQK])[SCDH]\b")
HANDS = {
    "Player": "AC KC QC JC 10C AD KD AH 9S 10S",
    "Boris": "AS KS QS JS 9C 8C 7C QD JD 10D",
    "Vera": "9D 8D 7D KH QH JH 10H 9H 8H 7H",
}


@pytest.fixture
def play(run, monkeypatch):
    def sit(*arguments, moves="", status=0, file="g.yaml", patient=False):
        """A `patient` table gives another try after a refused line, as it does at a terminal."""
        start = ("--seed", 1, "--date", "2026-01-02", "--save", file) if "--resume" not in arguments else ()
        with monkeypatch.context() as patch:
            if patient:
                patch.setattr(Keyboard, "piped_lines", property(lambda _: 0, lambda *_: None), raising=False)
            return run("play", *start, *arguments, stdin=moves.replace("; ", "\n"), status=status)

    return sit


@pytest.fixture
def saved(tmp_path):
    return lambda file="g.yaml": yaml.safe_load((tmp_path / file).read_text(encoding="utf-8"))


@pytest.fixture
def go_on(play, tmp_path):
    """From a deal of HANDS, or from the deals given."""

    def resume(moves, rules="classic", players=HANDS, seat=1, heading=None, **keys):
        arrangement = {"seat": seat, "bots": ["simple"] * (len(players) - 1), "seed": 1}
        record = {"game": "preference", "players": [*players], "rules": rules, "x-play": arrangement}
        record |= heading or {"deals": [{"hands": HANDS, "talon": "7S 8S", **keys}]}
        (tmp_path / "g.yaml").write_text(yaml.safe_dump(record, sort_keys=False))
        return play("--resume", "g.yaml", moves=moves, patient=True)

    return resume


def first_half(*tricks):
    """All but its last deal are results alone, in which each player takes so many tricks."""
    items = (6, 7, 8, 9, 10, "misere")
    deals = [{"contract": item, "tricks": 1 if item == "misere" else taken} for item in items for taken in tricks]
    last = {"hands": dict(zip(("Vera", "Player", "Boris"), HANDS.values(), strict=True)), "talon": "7S 8S"}
    return [*deals[:-1], last]


@pytest.mark.parametrize(
    "table",
    [
        SCOPONE,
        (*SCOPONE, "--seat", 4, "--notation", "italian", "--set", "layout=10+0", "--target", 5),
        (*SOCHI, "--target", 3, "--seat", 2),
        ("preference", "--preset", "leningrad", "--bots", "simple,random,simple", "--seat", 4, "--deals", 5),
    ],
)
def test_a_game_is_played_to_its_end_and_its_record_is_sound(play, run, table):
    shown = play(*table, moves=ALWAYS_FIRST).stdout
    assert ("To look back at it" in shown, max(map(len, shown.splitlines())) <= 80) == (True, True)
    run("check", "--strict", "g.yaml")
    run("replay", "g.yaml")


def test_so_many_deals_of_scopone_are_played_whatever_the_points_and_more_can_follow(play, run, saved):
    play("scopone", "--bots", "greedy,random", "--deals", 6, moves=ALWAYS_FIRST)
    assert (len(saved()["deals"]), saved()["x-play"]["bots"]) == (6, ["random", "greedy", "random"])
    play("--resume", "g.yaml", "--deals", 1, moves=ALWAYS_FIRST)
    assert len(saved()["deals"]) == 7
    run("check", "--strict", "g.yaml")


@pytest.mark.parametrize("table", [(*SCOPONE[:2], "random"), (*CLASSIC[:2], "random", "--players", 4), CLASSIC])
def test_a_game_that_is_resumed_after_every_move_goes_as_one_that_is_not(play, saved, table):
    play(*table, "--deals", 2, moves=ALWAYS_FIRST, file="whole.yaml")
    shown = play(*table, "--deals", 2).stdout
    while "To go on" in shown:
        shown = play("--resume", "g.yaml", moves="m1").stdout
    assert saved() == saved("whole.yaml")


@pytest.mark.parametrize("table", [SCOPONE, (*CLASSIC, "--no-whole"), CLASSIC])
def test_undo_goes_back_a_decision_at_a_time_through_earlier_deals(play, saved, table):
    play(*table, moves="m1; m1; m1", file="three.yaml")
    shown = play(*table, moves="m1; " * 15 + "undo; " * 20 + "m1; m1; m1", patient=True)
    assert (saved(), "no move of yours to take back" in shown.stderr) == (saved("three.yaml"), True)


@pytest.mark.parametrize("table", [(*SCOPONE, "--seat", 2), (*CLASSIC, "--players", 4), (*SOCHI, "--seat", 3)])
def test_no_hidden_card_is_shown_whatever_is_typed(play, monkeypatch, tmp_path, table):
    """Before each move it tries cards that it does not hold, and asks for all that can be asked for."""
    rng, refusals = Random(1), []

    def typing(keyboard, choice):
        game = (scopone if "scopone" in table else preference).Game.from_record(next(tallyhand.load("g.yaml")))
        deal, shown = game.current, (sys.stdout.buffer.getvalue() + sys.stderr.buffer.getvalue()).decode()
        hidden = set(CARD.findall(repr(deal.hands) + repr(getattr(deal, "talon", ""))))
        hidden -= set(CARD.findall(repr(deal.view("Player").as_dict() | {"legal": None})))
        hidden = {card for card in hidden if deal.phase == "play" and (card[0] in "AJQK" or "scopone" in table)}
        assert not hidden & set(CARD.findall(shown))
        if hidden and rng.random() < 0.4:
            refusals.append(card := rng.choice(sorted(hidden)))
            return card
        return rng.choice(["sheet", "last", "m1", "m1", "m1"])

    monkeypatch.setattr(Keyboard, "line", typing)
    shown = play(*table, "--deals", 1)
    assert shown.stderr.count("that card is not in") == len(refusals) > 2
    assert not re.search("it is .*'s|lies in", shown.stderr)


def test_an_illegal_move_gets_the_rule_and_another_try(go_on, saved):
    shown = go_on("6S; 6D; pass; pass; 7H; AH; KH", "sochi", seat=3, auction="6C pass")
    assert "the bid stands at 6C" in shown.stderr
    assert saved()["deals"][0]["auction"].startswith("6C pass 6D")
    plays = {"auction": "pass pass pass", "plays": "9S"}
    assert "Boris must follow spades with one of" in go_on("9C; 40; hnit", "sochi", seat=2, **plays).stderr
    assert "did you mean 'hint'" in go_on("hnit", "sochi", seat=2, **plays).stderr


def test_nobody_calls_after_looking_without_having_been_shown_the_cards(go_on, saved):
    shown = go_on("pass")
    assert ("'look' first" in shown.stderr, "AC" in shown.stdout, "auction" in saved()["deals"][0]) == (
        True,
        False,
        False,
    )
    assert "Your hand  10S 9S  AC KC QC JC 10C  AD KD  AH" in go_on("смотрю").stdout
    assert saved()["deals"][0]["phase"] == "auction"
    go_on("6т втёмную")
    assert saved()["deals"][0]["auction"].startswith("blind 6C")


@pytest.mark.parametrize("discard", ["take; 7S 8S", "7п 8п", "беру; м3 М4", "m1; m4; m3", "take; AH; undo; 8s; 7s"])
def test_a_discard_is_typed_by_cards_or_labels_and_at_once_or_in_turn(go_on, saved, discard):
    go_on(discard, auction="6C pass pass")
    assert saved()["deals"][0]["discard"] == "7S 8S"


@pytest.mark.parametrize(("typed", "pledged"), [("6", 6), ("10", 10), ("m2", 7), ("мизер", "misere")])
def test_a_number_that_is_a_level_is_that_level(play, saved, typed, pledged):
    assert "m5) 10  m6) misere" in play(*CLASSIC, moves=typed).stdout
    assert saved()["first-half"][0]["contract"] == pledged


@pytest.mark.parametrize("table", [SOCHI, SCOPONE])
def test_a_bare_number_picks_nothing_and_a_pipe_stops_at_it(play, saved, table):
    play(*table, file="untouched.yaml")
    said = play(*table, moves="; # mine; 6; m1", status=1).stderr
    assert ("line 3, '6'" in said, "such as m6" in said, saved()) == (True, True, saved("untouched.yaml"))


def test_a_saved_game_has_its_date(run, play, saved):
    before = date.today()
    run("play", *SCOPONE, "--save", "g.yaml", stdin="")
    play(*SCOPONE, file="old.yaml")
    assert (str(saved()["date"]) in map(str, (before, date.today())), str(saved("old.yaml")["date"])) == (
        True,
        "2026-01-02",
    )


@pytest.mark.parametrize(
    "command", ["play scopone --save", "simulate scopone --deals 1 --save", "score --points 3,2 --svg"]
)
def test_force_replaces_no_file_that_is_read_only(run, tmp_path, command):
    (file := tmp_path / "g.yaml").write_text("mine")
    file.chmod(0o444)
    assert "read-only" in run(*command.split(), "g.yaml", "--force", status=2).stderr
    assert file.read_text() == "mine"


def test_a_claim_is_checked_by_the_solver_and_can_be_taken_back(go_on, saved):
    deal = {"auction": "6C pass pass", "discard": "9S 10S", "contract": "6C", "whisters": ["Boris", "Vera"]}
    assert "does not hold" in go_on("claim", "sochi", **deal).stderr
    assert "plays" not in saved()["deals"][0]
    hands = HANDS | {"Player": "AC KC QC JC 10C AD KD AH AS 10S", "Boris": "9S KS QS JS 9C 8C 7C QD JD 10D"}
    deal |= {"hands": hands, "talon": "7S 8S", "discard": "7S 8S", "plays": "10S KS 7H QS 8H AS"}
    assert "The claim holds." in go_on("claim", "sochi", **deal).stdout
    assert (
        len(CARD.findall(str(saved()["deals"][0]["plays"]))),
        tallyhand.score(*tallyhand.load("g.yaml")).deals[0].result.tricks[0],
    ) == (30, 9)
    go_on("мои; undo", "sochi", **deal)
    assert CARD.findall(str(saved()["deals"][0]["plays"])) == deal["plays"].split()


def test_a_declarer_may_concede(go_on, saved):
    go_on("take; сдаюсь", auction="6C pass pass")
    assert saved()["deals"][0]["conceded"]


@pytest.mark.parametrize(("accepts", "told"), [(True, "invites Gleb, who shares"), (False, "Gleb declines")])
def test_the_dealer_answers_a_declarers_invitation(go_on, saved, monkeypatch, accepts, told):
    monkeypatch.setattr(SimpleBot, "accepts", lambda bot, view: accepts)
    shown = go_on("7S 8S; invite; all-to-pool; 7C", players=[*HANDS, "Gleb"], auction="6C pass pass")
    deal = saved()["deals"][0]
    assert (told in shown.output, "invited" in deal, deal["all-to-pool"]) == (True, accepts, True)
    assert "  or concede" in shown.stdout.rpartition("> all-to-pool")[2]


@pytest.mark.parametrize(("replies", "invited"), [("accept", True), ("нет", None), ("hint; m2; undo; yes", True)])
def test_a_resting_dealer_is_asked_before_sharing_the_deal(go_on, saved, monkeypatch, replies, invited):
    usual = SimpleBot.move

    def inviting(bot, view, legal):
        return Word.INVITE if Word.INVITE in legal else usual(bot, view, [m for m in legal if m in view.legal])

    monkeypatch.setattr(SimpleBot, "volunteers", True)
    monkeypatch.setattr(SimpleBot, "move", inviting)
    shown = go_on(replies, players=[*HANDS, "Gleb"], seat=4, auction="6C pass pass").stdout
    assert ("Player invites you" in shown, saved()["deals"][0].get("invited")) == (True, invited)


def test_a_lone_whister_plays_both_hands_in_open_play(go_on, saved):
    deal = {"auction": "6C pass pass", "discard": "7S 8S", "contract": "6C", "whisters": "Boris"}
    shown = go_on("AS; open; m1; AS; m1", "sochi", seat=2, **deal)
    assert "open or closed" in shown.stderr
    assert "not in Vera's hand" in shown.stderr
    assert ("From Vera's hand:" in shown.stdout, "KH QH JH 10H 9H 8H 7H" in shown.stdout) == (True, True)
    assert "KH" not in go_on("closed", "sochi", seat=2, **deal).stdout.split("Trick 1")[0]


def test_a_forced_whist_is_told_and_not_asked(go_on):
    shown = go_on("", seat=2, auction="6S pass pass", discard="7S 8S", contract="6S").stdout
    assert "Boris and Vera must whist: both defenders must whist at six spades." in shown
    assert "Your card:" in shown


def test_the_highest_hill_sets_the_target_and_can_take_it_back(go_on, saved):
    heading = {"first-half": first_half(5, 5, 0)}
    shown = go_on("take; concede; hint; 9999; 12; undo; 11", seat=3, heading=heading)
    assert shown.stdout.count("you set the target: from 1 to 120.") == 2
    assert "The bots set 20, by habit" in shown.stdout
    assert ("no more than the lowest hill" in shown.stderr, saved()["target"]) == (True, 11)
    go_on("take; concede; 12; undo; undo", seat=3, heading=heading)
    assert ("target" in saved(), "half-time" in saved()) == (False, False)


def test_a_game_of_1971_goes_through_half_time_and_ends_with_the_last_lap(go_on, run, saved, monkeypatch, tmp_path):
    def typing(keyboard, choice):
        text = (tmp_path / "g.yaml").read_text()
        return "last-lap" if "\ndeals:" in text and "last-lap" not in text else "m1"

    monkeypatch.setattr(Keyboard, "line", typing)
    assert "The game is over." in go_on("", heading={"target": 999, "first-half": first_half(5, 5, 0)}).stdout
    record = saved()
    assert (len(record["half-time"]), record["target"], 3 <= len(record["deals"]) <= 9) == (6, 120, True)
    run("check", "--strict", "g.yaml")


def test_scopone_is_played_in_italian(play, saved):
    shown = play(*SCOPONE, "--notation", "italian", moves="sette di denari; settebello x 6C AC; esci; m1", patient=True)
    assert ("can take 6C AC or 6S AC" in shown.stderr, "Denari" in shown.stdout) == (True, True)
    assert saved()["deals"][0]["plays"][0].startswith("7D x 6C AC, ")


@pytest.mark.parametrize("table", [(*SCOPONE, "--notation", "italian"), (*SOCHI, "--seat", 2)])
def test_a_hint_changes_nothing_and_auto_makes_the_move_that_it_names(play, saved, table):
    hinted = play(*table, moves="hint", file="hinted.yaml").stdout.partition("> hint\n")[2]
    play(*table, file="unhinted.yaml")
    [move] = re.findall("Played for you: (.*)", play(*table, moves="auto").stdout)
    play(*table, moves=move, file="typed.yaml")
    assert move in hinted.splitlines()[0]
    assert saved("hinted.yaml") == saved("unhinted.yaml") != saved("typed.yaml") == saved()


def test_a_program_plays_but_a_record_alone_does_not_start_it(play, saved):
    bot = python_bot(SAMPLES.parent / "docs/examples/first_legal_bot.py")
    play("preference", "--bots", f"simple,{bot}", "--deals", 1, moves="look; pass")
    assert "name them in --bots" in play("--resume", "g.yaml", status=2).stderr
    play("--resume", "g.yaml", "--bots", bot, moves=ALWAYS_FIRST)
    assert saved()["x-play"]["bots"] == [bot, bot]


def test_a_bot_that_fails_leaves_the_game_saved(play, saved):
    bot = python_bot("-c", "pass")
    assert "stopped without an answer" in play("scopone", "--bots", bot, moves="m1", status=1).stderr
    assert saved()["deals"][0]["plays"] == ["QD"]


def test_a_file_that_another_program_changed_is_left_and_the_game_goes_on_elsewhere(play, tmp_path, monkeypatch):
    def typing(keyboard, choice):
        if (tmp_path / "g.yaml").read_text() == "mine":
            raise EOFError
        (tmp_path / "g.yaml").write_text("mine")
        return "m1"

    monkeypatch.setattr(Keyboard, "line", typing)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert "changed by another program" in play(*SCOPONE).stderr
    [spare] = (tmp_path / "tallyhand").iterdir()
    assert "- QD, " in spare.read_text()


def test_nothing_of_a_file_is_lost_without_force(play, tmp_path, saved):
    play(*SCOPONE, moves="m1")
    assert "exists; add --force" in play(*SCOPONE, status=2).stderr
    (tmp_path / "g.yaml").write_text(text := "# my best game\n" + (tmp_path / "g.yaml").read_text())
    assert "has comments" in play("--resume", "g.yaml", status=2).stderr
    play("--resume", "g.yaml", "--save", "copy.json", moves="m1")
    assert ((tmp_path / "g.yaml").read_text(), len(saved("copy.json")["deals"][0]["plays"])) == (text, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "say which game"),
        ("preference --seat 4 --players 3", "no seat 4"),
        ("preference --players 3 --bots simple,simple,simple", "you have 2 other players"),
        ("preference --bots greedy", "unknown bot"),
        ("preference --preset sochi --whole", "have no halves"),
        ("scopone --players 3", "four players"),
        ("scopone --preset sochi", "not a rule of Scopone"),
        ("scopone --save -", "plain file"),
        ("scopone --save nowhere/g.yaml", "No such file"),
        ("--resume missing.yaml", "No such file"),
        (f"--resume {SAMPLES / 'scopone-played.yaml'}", "was not saved by 'play'"),
        (f"preference --resume {SAMPLES / 'scopone-played.yaml'}", "is a game of Scopone"),
    ],
)
def test_wrong_usage_is_explained(run, arguments, cause):
    assert cause in run("play", *arguments.split(), status=2).stderr


def test_without_fast_the_experts_think_less_and_it_is_said(process):
    done = process("play", "preference", "--seed", 1, env={"TALLYHAND_PLAIN": "1"})
    assert (b"Boris (expert:4)" in done.stdout, b"without the extra 'fast'" in done.stderr) == (True, True)


def test_an_ascii_locale_loses_no_name_and_no_move(process, saved):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arguments = "play", *SOCHI, "--name", "Аня", "--save", "g.yaml"
    assert "Аня" in process(*arguments, stdin="пас".encode(), env=ascii_only).stdout.decode()
    assert (saved()["players"][0], saved()["deals"][0]["auction"][:4]) == ("Аня", "pass")

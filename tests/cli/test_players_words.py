"""Whatever is shown in another language can be typed back, and rules go by the players' words."""

import json
import re
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import pytest
import yaml

import tallyhand
from tallyhand.library.beginning import Beginning
from tallyhand.library.games import read_move
from tallyhand.library.keeping import COMMANDS
from tallyhand.library.language import LANGUAGES, language_named
from tallyhand.library.locale.borrowed import OF_THE_PROMPTS as TERMS
from tallyhand.library.playing.opening import new_table
from tallyhand.library.playing.table import DeclinedError
from tallyhand.records.lines.words import LineError, plain
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.line_words import KNOWN
from tallyhand.records.preference.words import DECK, contract_named
from tallyhand.records.rule_choice.overrides import NO_OVERRIDES
from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES, preset_named, read_overrides
from tallyhand.records.rule_choice.words import names_of
from tallyhand.records.scopone.line import KNOWN as KNOWN_IN_SCOPONE
from tallyhand.records.scopone.words import DECKS
from tallyhand.records.spelling import keyword
from tallyhand.records.terms import SPELLINGS, words_for
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE
from tallyhand.rules.preference.moves import Word
from tallyhand.rules.preference.whisting import Whist
from tallyhand.rules.wording import Term, msg
from tests.cli.terminals import CTRL_C, terminals
from tests.records.lines_of import kept, outcome
from tests.records_by_hand import scored

in_each_language = pytest.mark.parametrize("say", [*map(language_named, LANGUAGES[1:])], ids=LANGUAGES[1:])
TYPED = Path(__file__).parents[1] / "records" / "typed_lines.txt"
PLAYERS = "--players", "Anna,Boris,Vera,Gleb"


def spellings(word):
    return {word, word.upper(), word.replace("ё", "е"), word.replace("-", " ")}


@in_each_language
def test_every_term_is_shown_in_a_spelling_that_is_read(say):
    for term in {*SPELLINGS, *TERMS}:
        assert all(keyword(each) in words_for(term) for each in spellings(say(Term(term)))), term


@in_each_language
def test_cards_contracts_and_rules_are_read_as_they_are_shown(say):
    for deck in (DECK, *DECKS.values()):
        assert [deck.card(say(name)) for name in deck.names] == list(range(len(deck.names)))
    for contract in (*BIDS, MISERE, ALL_PASS):
        assert {contract_named(each) for each in spellings(say(str(contract)))} == {contract}
    for name, preset in PRESETS.items():
        assert {preset_named(each) for each in spellings(say(Term(name)))} == {preset}
    for name in ("convention", "ten"):
        for word in SWITCHES[name].words:
            for each in spellings(say(Term(word))):
                assert read_overrides(None, [(name, each)], None, None, None).switches == ((name, word),)


@in_each_language
def test_a_line_takes_a_term_wherever_it_takes_the_english_word(say):
    for known in (KNOWN, KNOWN_IN_SCOPONE):
        for term in (each for each in TERMS if each in known.meanings.get(plain(each), ())):
            assert known.meanings[plain(say(Term(term)))].keys() & known.meanings[plain(term)].keys(), term


@pytest.mark.parametrize(
    "terms",
    [
        {*COMMANDS.values(), "dealer", "hint", "auto", "last", "last-lap", *map(str, Word), "claim", "pass", "here"},
        {"accept", "decline", "undo", "sheet", "help", "quit", "hint", "auto", "last", "last-lap"},
        {*PRESETS, *SWITCHES["convention"].words, *SWITCHES["ten"].words, "yes", "no"},
    ],
)
def test_no_word_has_two_meanings_in_one_place(terms):
    assert max(Counter(word for term in terms for word in words_for(term)).values()) == 1


def test_no_two_switches_share_a_name():
    assert max(Counter(name for each in SWITCHES.values() for name in (each.name, *names_of(each))).values()) == 1


def read(record, line):
    try:
        return outcome(record, line)
    except LineError as error:
        return type(error), error.code


@in_each_language
def test_the_plain_form_of_a_line_means_the_same_when_it_is_translated(say):
    """It is what a question builds on, and what a choice of readings shows."""
    record, compared = "", 0
    for number, line in enumerate(TYPED.read_text("utf-8").splitlines()):
        if line.startswith("{"):
            record = line
        elif record and "=>" in line and number % 5 == 0:
            with suppress(LineError):
                for text in kept(record).entering()._readings(line.partition("=>")[0], initials=True):
                    assert read(record, say(text)) == read(record, text), say(text)
                    compared += 1
    assert compared > 100


@in_each_language
@pytest.mark.parametrize("game", ["preference", "scopone"])
def test_every_example_in_the_help_of_keep_is_taken(run, say, game):
    def keep(*lines):
        Path("f.yaml").unlink(missing_ok=True)
        flags = (
            ("--players", "Anna,Boris,Vera", "--preset", "sochi", "--set", "blind=yes")
            if game == "preference"
            else PLAYERS
        )
        return run("keep", "f.yaml", "--game", game, *flags, "--lang", say.code, stdin="\n".join(lines)).stdout

    deal = "Anna 7H 7 Boris" if game == "preference" else "cards 22 diamonds 6 settebello Anna primiera Anna"
    earlier = ["all-pass 3 3 4", "all-pass 3 3 4", "all-pass 3 3 4"] if game == "preference" else ["3 0", "0 3", "3 0"]
    rest = {"cards": "settebello Anna primiera Anna", "pile": "", "fix": earlier[0], "insert": earlier[0]}
    table = keep(say(Term("help"))).split("\n\n")[-2]
    examples = [each for row in re.findall(r"(?m)^  (\S.*?)(?:  |$)", table) for each in row.split(", ")]
    assert len(examples) > 13
    for example in examples:
        first = keyword(example.split()[0])
        line = example.replace("...", rest.get(words_for(*rest).get(first), deal))
        seated = ["joins Gleb"] * (first in words_for("leaves"))
        keep(*seated, *earlier * (first in words_for("fix", "insert", "remove", "dealer", "undo")), line)


@in_each_language
@pytest.mark.parametrize("game", ["preference", "preference --players 4", "scopone --notation standard", "scopone"])
def test_a_game_is_played_by_typing_back_the_moves_that_are_shown(say, game):
    kind, *flags = game.split()
    notation = "standard" if "standard" in flags else None
    start = Beginning(kind, None, False, NO_OVERRIDES, notation, None, say)
    table = new_table(start, None, 1, 4 if "4" in flags else None, ["random"], 6, 1)
    luck = Random(1)
    with ExitStack() as running:
        table.seat_bots(running, False)
        while table.deal or not table.is_over:
            if choice := table.choice():
                moves = choice.labelled if luck.random() < 0.9 else [*choice.labelled, *choice.others]
                with suppress(DeclinedError):
                    table.answer(luck.choice(sorted(spellings(say(luck.choice(moves))))))
            elif table.deal and table.deal.finished:
                table.clear()
            else:
                table.go_on()
    assert table.played == 6
    assert tallyhand.dumps(table.game).isascii() == (say.code == "it")  # only the names are not English


@in_each_language
@pytest.mark.parametrize("game", ["preference", "scopone"])
def test_the_commands_of_play_are_those_that_its_help_shows(run, say, game):
    def play(*lines):
        typed = "\n".join(say(Term(line)) for line in lines)
        printed = run("play", say(Term(game)), "--bots", "random", "--seed", 1, "--lang", say.code, stdin=typed).stdout
        return printed.partition("> ")[2]

    commands = "sheet", "last", "auto", "undo", "quit"
    assert all(say(Term(command)) in play("help") for command in commands)
    assert play(*commands, "nonsense").endswith(f"> {say(Term('quit'))}\n")


@in_each_language
def test_a_record_is_read_in_the_terms_that_are_shown(say):
    def score(*terms):
        record = (
            "game: preference\nplayers: [A, B, C]\nrules: {{preset: {}, convention: {}}}\ndeals:\n"
            "- {{auction: {}, contract: {}, whisters: B, tricks: 7}}\n"
            "- {{auction: {}, contract: 9S, whisters: none}}"
        )
        return scored(record.format(*terms)).sheet

    terms = "classic", "predator", "blind 6S 7C pass here pass", "7NT", "pass misere no-talon 9S pass"
    assert score(*(say(Term(each)) for each in terms)) == score(*terms)
    assert read_move(DealForm.keys["answers"].kind.read, say(Term(" ".join(map(str, Whist))))) == list(Whist)


@pytest.mark.parametrize(
    ("said", "switch", "setting"),
    [
        ("вист=Жлобский", "convention", "greedy"),
        ("конвенция=джентльменский", "convention", "modern-gentleman"),
        ("convenzione=gentiluomo", "convention", "gentleman"),
        ("вист=полуответственный", "whist-liability", "half"),
        ("ответственность=ответственный", "whist-liability", "full"),
        ("амнистия=да", "amnesty", True),
        ("сталинград=нет", "six-spades-whist", False),
        ("asso=pigliatutto", "ace", "takes-all"),
        ("napoli=sì", "napola", True),
    ],
)
def test_a_rule_is_found_and_set_by_the_players_words(run, said, switch, setting):
    name, value = said.split("=")
    assert yaml.safe_load(run("rules", "--set", said, "--format", "yaml").stdout)[switch] == setting
    found = run("rules", name if isinstance(setting, bool) else value, "--format", "json").stdout
    [switches] = json.loads(found)["switches"].values()
    assert switch in switches
    game = "scopone" if switch in ("ace", "napola") else "preference"
    run("keep", "f.yaml", "--game", game, *PLAYERS, stdin=f"правило {name} {value}")
    assert getattr(scored(Path("f.yaml").read_text("utf-8")).rules, SWITCHES[switch].attribute) == setting
    assert Path("f.yaml").read_text("utf-8").isascii()


def test_a_switch_keeps_its_place_in_a_record_that_names_it_in_russian():
    record = "game: preference\nplayers: [A, B, C]\nrules: {preset: сочинка, амнистия: нет, вист: хищный}\ndeals:\n"
    assert (kept(record).score.rules.amnesty, kept(record).score.rules.convention) == (False, "predator")
    assert kept(record).set_rule("amnesty", True).kept.text == record.replace("нет", "true")


@pytest.mark.parametrize("flags", ["--convention полуответственный", "--preset полуответственный"])
def test_a_word_of_another_switch_is_told_where_it_belongs(run, flags):
    assert "'whist-liability'" in run("rules", *flags.split(), status=2).stderr


def test_scientifico_is_never_guessed(run):
    Path("f.yaml").write_text("game: scopone\ndeals:\n")
    for answer in (
        run("rules", "--preset", "scientifico", status=2),
        run("rules", "--set", "layout=Scientifico", status=2),
        run("score", "-", stdin="game: scopone\nrules: scopone scientifico\ndeals: []", status=1),
        run("add", "f.yaml", "regola scientifico", status=1),
        run("rules", "scientifico"),
    ):
        assert re.search(r"9\+4.*10\+0", answer.output, re.S)


@in_each_language
def test_the_comments_in_a_file_of_rules_follow_the_language(run, say):
    english, other = (run("rules", "sochi", "--format", "yaml", "--lang", code).stdout for code in ("en", say.code))
    assert yaml.safe_load(other) == yaml.safe_load(english)
    assert not set(re.findall("#.*", english)) & set(re.findall("#.* .* .* .*", other))


@pytest.mark.parametrize(
    ("code", "flags", "notation"),
    [("it", (), "italian"), ("ru", (), None), ("it", ("--notation", "standard"), "standard")],
)
def test_an_italian_table_has_italian_cards_and_sides_that_can_be_typed(run, code, flags, notation):
    east = language_named(code)(Term("East"))
    run("keep", "f.yaml", "--game", "scopone", "--lang", code, *flags, stdin=f"{east} 3 South 1\ndealer 1 {east}")
    record = yaml.safe_load(Path("f.yaml").read_text("utf-8"))
    assert (record.get("notation"), record["deals"]) == (notation, [{"dealer": "East", "points": [1, 3]}])


@pytest.fixture
def terminal(tmp_path):
    yield from terminals(tmp_path, "keep")


def test_an_evening_is_kept_in_russian_alone(terminal, tmp_path):
    say = language_named("ru")
    table = terminal("f.yaml", "--lang", "ru")
    table.until(">")
    table.type("пре\t", "> преферанс")
    table.press("\rАня Борис Вера\rсочинка, без сталинград\r")
    table.until("> сочинка, без сталинград", "ошибка")
    table.press(CTRL_C)
    table.until(">")
    table.answer("сочинка, сталинград")
    for answer in ("джентльменский полуответственный", "", "", "проверяется", "20", "0,5 ₽"):
        table.answer(answer)
    first, second = (say(msg("deal {deal}>", deal=number)) for number in (1, 2))
    table.type("0,5\r", first)
    table.type("Аня 6♥ Борис -1\r", say(msg("Which is meant? (Enter for none)")), "Аня играет 6♥ минус 1")
    table.type("м1\r", second)
    table.type("отм\t", f"{second} отмена")
    assert table.leave("\rвыход\r") == 0
    record = yaml.safe_load((tmp_path / "f.yaml").read_text("utf-8"))
    assert (record["stake"], record["rounding"], record["deals"]) == (0.5, 0.5, None)
    assert record["rules"] == {
        "preset": "sochi",
        "convention": "modern-gentleman",
        "whist-liability": "half",
        "ten": "checked",
        "six-spades-whist": True,
    }


def test_the_opening_questions_ask_which_scientifico_is_meant(terminal, tmp_path):
    table = terminal("f.yaml", "--target", "21", "--set", "napola=sì", "--players", "Noi,Loro")
    table.until(">")
    assert "9+4 or 10+0" in table.answer("scopone scientifico")
    assert table.leave("10+0\rquit\r") == 0
    assert scored((tmp_path / "f.yaml").read_text("utf-8")).rules.layout == "10+0"


def test_the_game_a_seat_a_move_and_a_lone_rule_are_read_in_any_language(run):
    record = "game: Скопоне\ndeals: [{dealer: юг, points: {Est: 3, Север: 1}}]"
    assert (scored(record).points, scored(record).dealer_of(1)) == ((1, 3), "South")
    assert run("new", "преферанс").stdout == run("new", "preference").stdout
    deal = tallyhand.preference.Game(["A", "B", "C"]).deal(seed=1)
    deal.push("guardo")
    assert list(deal.moves) == ["look"]
    rules = yaml.safe_load(run("rules", "--set", "амнистия", "--set", "полуответственный", "--format", "yaml").stdout)
    assert (rules["amnesty"], rules["whist-liability"]) == (True, "half")


@pytest.mark.parametrize("code", ["ru", "it"])
def test_the_switches_in_a_heading_are_read_back(run, code):
    hand = "score", "--contract", "7", "--tricks", "7,2,1", "--preset", "sochi"
    settings = "whist-liability=half six-spades-whist=true all-pass-prices=2,4 all-pass-exit=7 ten=checked blind=true"
    english = run(*hand, *(f"--set={each}" for each in settings.split()), "--lang", code).stdout
    shown = re.findall(r"[\w-]+=\w+(?:, \d+)*", " ".join(english.split()))
    assert (len(shown), "true" in english) == (6, False)
    assert run(*hand, *(f"--set={each}" for each in shown), "--lang", code).stdout == english

import ast
import csv
import json
import os
import pickle
import re
import shlex
import shutil
import subprocess
from functools import cache
from html import unescape
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po
from click.testing import CliRunner

import tallyhand
from tallyhand.cli import language, main
from tallyhand.library.language import CATALOGUES, LANGUAGES, Translation
from tallyhand.records.problems import CODES
from tallyhand.records.rule_choice.presets import SWITCHES
from tests import outputs
from tests.conftest import COMMAND
from tests.records_by_hand import SAMPLES

OTHERS = LANGUAGES[1:]
HAND = ["score", "--contract", "6S", "--tricks", "5", "--whisters", "1", "--preset", "sochi"]


@cache
def in_the_source():
    """The context and the English forms of every message. Babel can miss one that has another within it."""
    layers = [SAMPLES.parent / each for each in ("cli", "library", "play", "records", "rules")]
    nodes = (
        node for layer in layers for file in layer.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))
    )
    found = set()
    for call in nodes:
        name = getattr(getattr(call, "func", None), "id", None)
        if name in ("msg", "msg_in", "plural") and isinstance(call.args[name != "msg"], ast.Constant):
            texts = tuple(each.value for each in call.args[: 1 if name == "msg" else 2])
            found.add({"msg": (None, texts[0]), "msg_in": texts, "plural": (None, texts)}[name])
    return found


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def arguments(template):
    return {field[1:] for field in Formatter().parse(template) if field[1] is not None}


@pytest.mark.parametrize("code", OTHERS)
def test_every_message_is_translated_with_the_same_arguments(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        catalogue = read_po(file)
    entries = [each for each in catalogue if each.id]
    done = {(each.context, each.id) for each in entries if all(forms(each.string)) and not each.fuzzy}
    assert done == in_the_source(), "run 'make translations', and fill in what is empty"
    for each in entries:
        assert len(forms(each.string)) == (catalogue.num_plurals if each.pluralizable else 1)
        english = list(map(arguments, forms(each.id)))
        assert all(arguments(form) in english for form in forms(each.string)), each.id


@cache
def pseudo_language():
    """It has no Latin letter, so any that is printed has escaped the catalogue."""

    def hidden(template):
        return re.sub(r"\{\{|\}\}|\{[^}]*\}|([A-Za-z])", lambda found: "ж" if found[1] else found[0], template)

    catalogue = Catalog("ru")  # Italian would bring its own cards
    for context, text in in_the_source():
        shown = hidden(text) if isinstance(text, str) else tuple(map(hidden, (*text, text[1])))
        if context == "name":  # players must differ
            shown = "".join(chr(ord("а") + ord(letter) % 32) for letter in text)
        catalogue.add(text, shown, context=context)
    return Translation(catalogue)


def lines_to_run(command):
    """Those of `tests.outputs` that print for a person, short of the long ones."""
    for each in outputs.commands():
        line, typed = (each, None) if isinstance(each, str) else each
        is_for_programs = re.search("--(format (json|csv|github|yaml)|rows|save -)", line)
        is_long = "cases/" in line and not re.search("illegal|refused|totals/", line)
        if line.startswith(command) and not (is_for_programs or is_long or "markdown" in line):
            yield line, typed


def escaped(text):
    """What is left once all that a person or a program wrote is taken out."""
    choice_of_presets = r"classic, sochi, leningrad,? (ж+ )?rostov|\((classic|sochi|leningrad|rostov)\)"
    text = re.sub(f"<[^<>]*>|{choice_of_presets}", " ", text)
    text = re.sub(r"""'[^']*'|"[^"]*"|\S*(?:\.yaml|\.json|/|=)\S*|--[\w-]+|\bm\d+\b| x |U\+\w+""", " ", unescape(text))
    return set(re.findall(r"\d*[A-Za-z][\w:-]*\w|\d[A-Z]\b|\d\.\d\d?\b", text))


@pytest.mark.parametrize("command", sorted(set(main.COMMANDS) - {"add", "undo", "rules", "new", "schema", "serve"}))
def test_no_text_escapes_the_catalogue(command, cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(language, "language_named", lambda _code: pseudo_language())
    shutil.copytree(SAMPLES, "samples")
    shutil.copytree(cases, "cases")
    (tmp_path / "slips.yaml").write_text("---\n".join(list(outputs.slips())[::4]), "utf-8")
    texts = "\n".join(each.read_text("utf-8", "ignore") for each in tmp_path.glob("[sc]*/**/*.yaml"))
    own_words = "\n".join(re.findall(r"(?:players|title|note|place|joins|board|date): .*", texts))
    typed_as_they_are = "random simple club expert tallyhand true false standard italian scopone preference 0.5 1.5 2.5"
    known = {*re.findall(r"[\w.:-]*\w", own_words), *SWITCHES, *CODES, *typed_as_they_are.split()}
    found = {}
    for line, typed in lines_to_run(command):
        printed = CliRunner().invoke(main.tallyhand, shlex.split(line), typed, catch_exceptions=False).output
        for each in re.sub(r"(?m)^жжжжж: tallyhand .*|(?s:<style>.*?</style>)", "", printed).splitlines():
            if each.strip("> ") in (typed or "").splitlines() or re.search(r": - \{|^  tallyhand ", each):
                continue  # what was typed, a record's own text, or a command to type
            is_italian = "napoletano.yaml" in line or "repeated-card" in each or "unknown-player" in each
            shown = re.sub(r"\b[2-7AFCR][DCSB]\b", "", each) if is_italian else each
            found |= dict.fromkeys(escaped(shown) - known, (line, each))
        assert "жж" in printed, line
    assert not found, "\n".join(f"{word} in {shown!r} from: {line}" for word, (line, shown) in found.items())


@pytest.mark.parametrize("command", ["", *main.COMMANDS])
def test_no_help_escapes_the_catalogue(run, command, monkeypatch):
    monkeypatch.setattr(language, "language_named", lambda _code: pseudo_language())
    printed = re.sub(r"(?m)^ +tallyhand .*|\A.*|^  (?:-.*?|\w+)(?:  |$)", "", run(*command.split(), "--help").stdout)
    assert not re.findall(r"\b(?:the|a|of|to|and|or|for|is)\b", printed)


def test_a_russian_reads_the_sheet_in_the_words_of_the_table(run):
    printed = run(*HAND, "--lang", "ru").stdout
    assert [word for word in ("6♠", "гора", "Пуля", "18,67", "Играющий") if word not in printed] == []
    assert not re.search("[A-Za-z]", printed)


@pytest.mark.parametrize(("tricks", "words"), [(1, "1 взятка"), (2, "2 взятки"), (5, "5 взяток")])
def test_a_russian_count_has_three_forms(run, tricks, words):
    assert words in run("score", "--contract", "6", "--tricks", 10 - tricks, "--whisters", "1", "--lang", "ru").stdout


def test_a_name_that_looks_like_a_card_or_a_figure_stays_as_it_is(run):
    record = (
        "game: preference\nplayers: [AS, pass, '1.5']\ndeals: [{declarer: AS, contract: 6S, whisters: [], tricks: 6}]"
    )
    printed = run("score", "-", "--lang", "ru", "--preset", "sochi", stdin=record).stdout
    assert re.search(r"AS +pass +1\.5", printed)
    assert "Т♠" not in printed


def test_italian_cards_are_never_shown_as_french_ones(run):
    for code in OTHERS:
        printed = run("replay", SAMPLES / "scopone-played.yaml", "--notation", "italian", "--lang", code).stdout
        assert (bool(re.search(r"\b7B\b", printed)), re.findall("[♠♣♦♥]", printed)) == (True, [])


@pytest.mark.parametrize("code", OTHERS)
def test_a_side_is_named_as_it_is_shown(run, code):
    east = re.search(r"(\w+) & \w+ +\w+\n-", run("score", "--points", "3,2", "--lang", code).stdout)[1]
    counts = "score", "--cards", "22", "--diamonds", "5", "--primiera", "75,78", "--lang", code, "--settebello"
    assert run(*counts, east).stdout == run(*counts, "East").stdout


def differing(english, other, key=""):
    """The keys under which two answers differ."""
    if isinstance(english, dict):
        assert list(english) == list(other)
        return {found for each in english for found in differing(english[each], other[each], each)}
    if isinstance(english, list):
        return {found for pair in zip(english, other, strict=True) for found in differing(*pair, key)}
    return set() if english == other else {key}


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize(
    "line",
    [
        "score preference-classic.yaml scopone-napoletano.yaml --steps",
        "score --contract 6H --tricks 5 --whisters 1",
        "score --points 3,2",
        "score --total season",
        "compare preference-evening.yaml",
        "compare scopone-napoletano.yaml --vary primiera",
        "compare --simulate 8 --bots simple",
        "replay preference-played.yaml scopone-played.yaml --review",
        "replay preference-played.yaml --deal 1 --fair --effort 1",
        "solve preference-puzzle.yaml",
        "advise --hand 'AS KS QS JS 7C 8C AD KD 9H 7H' --effort 2",
        "advise --hand '7D 7S 6H 5C AD 2D 3S KH QC' --table '4D 3H 2C JS' --effort 2",
        "simulate preference --deals 3",
        "simulate scopone --deals 4",
        *(f"standings season --by {each}" for each in ("player", "pair", "game", "board")),
        "rules",
    ],
)
def test_only_sentences_differ_in_what_a_program_reads(run, monkeypatch, line, form):
    monkeypatch.chdir(SAMPLES)
    answers = [run(*shlex.split(line), "--format", form, "--lang", code).stdout.splitlines() for code in ("en", "ru")]
    english, russian = (list(map(json.loads, each) if form == "json" else csv.DictReader(each)) for each in answers)
    sentences = "reason note notes text verdict assumed message remarks meaning values detail why"
    assert differing(english, russian) <= set(sentences.split())


def on_a_terminal(*words, **variables):
    """What the command prints there, with only these variables of language."""
    env = {key: value for key, value in os.environ.items() if not re.match("LANG|LC_", key)} | variables
    ours, its = pytest.importorskip("pty").openpty()
    with subprocess.Popen([*COMMAND, *words], stdout=its, stderr=its, env=env | {"PYTHONUTF8": "1"}):
        os.close(its)
        printed = b""
        with pytest.raises(OSError, match="Errno 5"):  # noqa: PT012 (that is how a terminal ends)
            while True:
                printed += os.read(ours, 4096)
    os.close(ours)
    return printed.decode()


@pytest.mark.parametrize(
    ("variables", "word"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "Пуля"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C", "LANGUAGE": "ru"}, "Pool"),
        ({"LANG": "de_DE.UTF-8"}, "Pool"),
        ({"LANG": "uk_UA.UTF-8", "LANGUAGE": "uk:ru"}, "Пуля"),
        ({"LANG": "ru_RU.UTF-8", "TALLYHAND_LANG": "en"}, "Pool"),
    ],
)
def test_a_terminal_follows_the_system(variables, word):
    assert word in on_a_terminal(*HAND, **variables)


def test_programs_get_english_unless_a_language_is_asked_for(process):
    russian = {"LANG": "ru_RU.UTF-8", "LANGUAGE": "ru"}
    assert process(*HAND, env=russian).stdout.isascii()
    assert on_a_terminal(*HAND, "--format", "json", **russian).isascii()
    assert "взят" in process(*HAND, "--format", "json", env={"TALLYHAND_LANG": "ru"}).stdout.decode()


@pytest.mark.parametrize("words", ["--lang ru score --nonsense", "score --nonsense --lang=ru", "nonsense --lang RU"])
def test_wrong_usage_is_told_in_the_language(run, words):
    assert not re.search("Usage|Error|Try|No such", run(*words.split(), status=2).stderr)


def test_a_language_that_there_is_not_is_wrong_usage(run, monkeypatch):
    assert "--lang" in run(*HAND, "--lang", "de", status=2).stderr
    monkeypatch.setenv("TALLYHAND_LANG", "de")
    assert "TALLYHAND_LANG is 'de'" in run(*HAND, status=2).stderr
    assert run(*HAND, "--lang", "en").stdout.isascii()


def test_workers_draw_in_the_language_too(process):
    pages = [
        process("standings", SAMPLES / "season", "--html", "-", "--lang", "ru", "-j", jobs).stdout for jobs in "12"
    ]
    assert pages[0] == pages[1]
    assert b'<html lang="ru">' in pages[0]


def test_english_loads_no_catalogue(process):
    assert b"babel" not in process(*HAND, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr


def test_the_library_takes_the_language_for_one_call():
    wrong, noted = {"game": "scopa"}, {"game": "preference", "players": "A, B, C", "rules": "sochi", "deals": []}
    [russian], [english] = tallyhand.check(wrong, lang="ru"), tallyhand.check(wrong)
    assert (russian.message.isascii(), english.message.isascii(), type(english.message)) == (False, True, str)
    assert russian._replace(message="") == english._replace(message="")
    for function in (tallyhand.score, tallyhand.compare, tallyhand.total):
        with pytest.raises(tallyhand.RecordError, match=re.escape(russian.message)):
            function(wrong, lang="ru")
    with pytest.raises(ValueError, match=r"[а-я]"):
        tallyhand.score(noted, preset="nowhere", lang="ru")
    scores = [tallyhand.score(noted, convention="gentleman", lang=code) for code in ("ru", "en")]
    assert [pickle.loads(pickle.dumps(each.say))(each.notes[0]).isascii() for each in scores] == [False, True]
    with pytest.raises(tallyhand.IllegalMoveError) as refusal:
        tallyhand.preference.Game(["A", "B", "C"]).deal(seed=1).push("5S")
    assert not tallyhand.translate(refusal.value.message, "ru").isascii()

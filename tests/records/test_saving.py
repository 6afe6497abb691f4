"""Files as people save them, with libyaml and without."""

import json
import shlex
from pathlib import Path

import pytest
import yaml

import tallyhand
from tests.records_by_hand import problems, scored

CLEAN = """\
# Friday
game: preference
players:
  - Аня
  - Борис
  - Вера
title: "a:} \t{b}, "
deals:
  - {declarer: Аня, contract: 7H, whisters: Борис, tricks: 6}

  - {contract: all-pass, tricks: [2, 3, 5]}  # Vera's
stake: 2
"""
SAVED = {
    "en dashes": CLEAN.replace("  - ", "  – "),
    "bullets": CLEAN.replace("  - ", "•\t"),
    "stars": CLEAN.replace("  - ", "  * "),
    "dashes in the names alone": CLEAN.replace("  - ", "  — ", 3),
    "commas after braces": CLEAN.replace("6}", "6},").replace("]}", "]} ,"),
    "tabs after dashes": CLEAN.replace("- ", "-\t"),
    "tabs after colons and lines": CLEAN.replace("game: preference", "game:\tpreference\t"),
    "a tab on a blank line": CLEAN.replace("\n\n", "\n \t\n"),
    "a tab before a comment": CLEAN.replace("\n\n", "\n\t# tea\n"),
    "empty values": CLEAN.replace("6}", "6, talon:}").replace("{con", "{talon:, con"),
    "line separators": CLEAN.replace("\n", "\u2028"),
    "paragraph separators": CLEAN.replace("\n", "\u2029"),
    "a stray separator": CLEAN.replace("game:", "note: 'a\u2028  b'\ngame:").removeprefix("# Friday\n"),
    "JSON with tabs": json.dumps(yaml.safe_load(CLEAN), indent="\t", ensure_ascii=False) + "\n",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_slip_of_typing_is_read_like_the_clean_file(how):
    score, clean = scored(SAVED[how]), scored(CLEAN)
    assert (score.payments, score.title, problems(SAVED[how])) == (clean.payments, clean.title, [])


@pytest.mark.parametrize("how", SAVED)
def test_later_problems_keep_their_places(how):
    line_end = "\n" if "\n" in SAVED[how] else SAVED[how][-1]
    text = f"---{line_end}".join([SAVED[how].replace("all-pass", "5H")] * 2)
    places = [(row, line.index("5H") + 1) for row, line in enumerate(text.split(line_end), 1) if "5H" in line]
    assert [(problem.line, problem.column) for problem in problems(text)] == places


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"Friday at the club\n{CLEAN}", 1, "'title: '"),
        (f"---\n# 1\n\nПятница, 20:00\n=====\n\n{CLEAN}", 4, "'title: '"),
        (f"[Friday]\n{CLEAN}", 1, "'title: '"),
        (f"rules sochi\n{CLEAN}", 1, "a colon and a space"),
        (CLEAN.replace("  - {", "  –{"), 9, "'-' and a space"),
        (CLEAN.replace("  - {", "\t- {"), 9, "a tab indents"),
        (CLEAN.replace("stake: 2", "note: good\u2028evening\nstake: 2"), 12, "U+2028"),
        (CLEAN.replace("6}", "6},").replace("5]", "5"), 11, "not closed"),
    ],
)
def test_what_is_not_mended_has_its_cause_named(text, line, cause):
    [problem] = problems(text)
    assert (problem.code, problem.line, cause in problem.message) == ("bad-yaml", line, True), problem


def test_a_dash_in_a_note_hides_no_error():
    text = CLEAN.replace("7H", "5H") + "note:\n  – a good\n  evening\n"
    assert [problem.code for problem in problems(text)] == ["bad-value"]


def test_records_divided_by_line_separators_are_found_across_blocks():
    records = tallyhand.loads("---\u2028game: scopone\u2028" * 30_001)
    assert [record.line for record in records] == list(range(1, 60_002, 2))


def names_in(file, encoding):
    return [tallyhand.score(record).players[0] for record in tallyhand.load(file, encoding=encoding)]


@pytest.mark.parametrize("named", ["cp1251", "koi8-r", "utf-16-le", "gbk"])
@pytest.mark.parametrize("padding", [0, 200_000])
def test_a_named_encoding_leaves_utf_8_alone(tmp_path, named, padding):
    for saved_as in ("utf-8", "utf-8-sig", named):
        (file := tmp_path / "game.yaml").write_bytes(f"# {'x' * padding}\n{CLEAN}".encode(saved_as))
        assert names_in(file, named) == ["Аня"]


def test_a_folder_or_a_pipe_of_two_encodings_has_each_player_once(run, tmp_path):
    saved = {encoding: f"---\nid: {encoding}\n{CLEAN}".encode(encoding) for encoding in ("utf-8", "cp1251")}
    for encoding, data in saved.items():
        (tmp_path / f"{encoding}.yaml").write_bytes(data)
    for path, stdin in ((".", None), ("-", b"".join(saved.values()))):
        total = run("score", "--total", "--encoding", "cp1251", "--format", "json", path, stdin=stdin).stdout
        assert json.loads(total)["games"] == {"Аня": 2, "Борис": 2, "Вера": 2}


def test_json_lines_of_two_encodings_are_each_read_in_their_own():
    line = json.dumps(yaml.safe_load(CLEAN), ensure_ascii=False) + "\n"
    records = tallyhand.loads(line.encode("cp1251") * 3 + line.encode(), encoding="cp1251")
    assert [tallyhand.score(record).players[0] for record in records] == ["Аня"] * 4


def test_damaged_utf_8_is_refused_and_not_garbled(tmp_path):
    (file := tmp_path / "game.yaml").write_bytes(CLEAN.encode() + b"# caf\xe9\n")
    assert [(each.line, each.code) for each in tallyhand.check(file, encoding="cp1251")] == [(13, "bad-encoding")]


def test_the_hook_passes_a_file_of_comments_but_no_empty_folder_or_mistyped_path(run, tmp_path):
    [hook] = yaml.safe_load((Path(__file__).resolve().parents[2] / ".pre-commit-hooks.yaml").read_bytes())
    command = shlex.split(hook["entry"])[1:]
    (tmp_path / "next.yaml").write_text("# next Friday\n")
    (tmp_path / "games").mkdir()
    assert "holds no record" in run(*command, "--strict", "next.yaml").stderr
    assert "no record was found" in run(*command, "games", status=2).stderr
    assert "cannot read" in run(*command, "next.yaml", "nxet.yaml", status=2).stderr

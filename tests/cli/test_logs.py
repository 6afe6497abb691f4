"""Logs that programs write, through the commands."""

import gzip
import json
import re

import jsonschema
import pytest
import yaml

import tallyhand
from tests.records_by_hand import SAMPLES

GOOD = {"$schema": "s.json", "game": "scopone", "id": 7, "deals": [{"piles": {"South": "7D 7S"}}]}
BAD = {"game": "scopone", "id": "b", "deals": [{"piles": {"South": "7X"}}]}
PACKAGE = '{"name": "scopone", "version": "1.0.0", "keywords": ["game"], "scripts": {"test": "jest"}}'


@pytest.mark.parametrize("name", ["a.json", "a.JSONL", "a.ndjson", "a.jsonl.GZ", "a.yaml.gz"])
def test_a_folder_is_searched_for_every_name(run, tmp_path, name):
    (tmp_path / name).write_text(json.dumps(BAD))
    assert run("check", ".", status=1).stdout.endswith("1 record in 1 file: 1 error\n")


@pytest.mark.parametrize("text", [PACKAGE, "[]", "[1, 2]", '{"a": 1}\n{"a": 2}\n', '{\n // why\n "a": [1,],\n}'])
def test_json_with_no_record_is_passed_over_and_counted(run, tmp_path, text):
    (tmp_path / "log.json").write_text(json.dumps(GOOD))
    (tmp_path / "other.json").write_text(text)
    (tmp_path / "log.txt").touch()
    result, report = run("check", ".", "--strict"), json.loads(run("check", ".", "--format", "json").stdout)
    assert result.stdout == "1 record in 1 file: no problems; 1 file with no record passed over\n"
    assert (report["files"], report["passed_over"], report["not_opened"]) == (1, 1, 1)
    for notes in (result.stderr, run("score", ".").stderr):
        assert ("other.json" in notes, "log.txt" in notes) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        '{"gmae": "scopone"}',
        '{"Game": "scopa"}',
        '{"deals": []}',
        '{"gaem": "x", "daels": []}',
        '{"ga',
        '{"games": [{"game": "scopone"}]}',
        '{"event": "start"}\n{"game": "scopone"}\n',
        '[{"a": 1}',
    ],
)
def test_a_broken_or_misspelt_log_is_not_passed_over(run, tmp_path, text):
    (tmp_path / "log.json").write_text(text)
    assert "passed over" not in run("check", ".", status=1).output


def test_the_library_logs_what_it_passes_over(tmp_path, caplog):
    (tmp_path / "log.json").write_text(json.dumps([GOOD, BAD]))
    (tmp_path / "package.json").write_text(PACKAGE)
    assert ([each.id for each in tallyhand.check(tmp_path)], "package.json" in caplog.text) == (["b"], True)


def test_the_hook_takes_logs_and_lets_other_json_pass(run, tmp_path):
    [hook] = yaml.safe_load((SAMPLES.parent / ".pre-commit-hooks.yaml").read_text())
    names = ["a.yml", "b/a.NDJSON", "a.json.gz", "a.py", "a.tar.gz", ".github/a.yml"]
    assert [name for name in names if not re.search(hook["exclude"], name)] == names[:3]
    (tmp_path / "package.json").write_text(PACKAGE)
    assert "1 file with no record passed over" in run(*hook["entry"].split()[1:], "package.json").stdout
    assert "missing-key" in run("check", "package.json", status=1).stdout


def test_gzip_is_known_in_a_pipe_and_its_damage_is_an_error(process):
    data = gzip.compress(json.dumps([GOOD, GOOD]).encode())
    assert process("check", "-", stdin=data).stdout == b"2 records in 1 file: no problems\n"
    assert b"bad-gzip" in process("check", "-", stdin=data[:12], status=1).stdout
    assert b"bad-gzip" in process("score", "-", stdin=data[:-4], status=1).stderr


def test_a_score_repeats_what_the_record_says_of_itself(run):
    own = {"id": 7, "title": "Final", "date": "2024-05-01", "place": None, "x-Table": {"seats": [1, "2", True, 0.5]}}
    score = json.loads(run("score", "-", "--format", "json", stdin=json.dumps(GOOD | own)).stdout)
    assert {key: score[key] for key in own} == own


def test_the_schema_takes_an_array_and_its_own_name(run):
    validator = jsonschema.Draft7Validator(json.loads(run("schema").stdout))
    logs = [GOOD, [GOOD, GOOD], [GOOD | {"dels": []}], [[GOOD]], [1], {}]
    assert list(map(validator.is_valid, logs)) == [True, True, False, False, False, False]


@pytest.mark.parametrize("join", ["\n".join, lambda texts: f"[{','.join(texts)}]"])
def test_jobs_share_out_one_file_with_the_same_output(run, tmp_path, join):
    (tmp_path / "a.gz").write_bytes(gzip.compress(join([json.dumps(GOOD), json.dumps(BAD)] * 600).encode())[:-20])
    one, two = (run("check", "a.gz", "--format", "json", "--jobs", jobs, status=1).stdout for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize("game", ["scopone", "preference"])
@pytest.mark.parametrize("name", ["a.jsonl", "a.NDJSON", "a.json", "a.json.gz", "a.jsonl.gz", "a.yaml.gz"])
def test_a_simulation_is_saved_as_its_file_is_named(run, tmp_path, game, name):
    for file in (name, f"again-{name}", "plain.yaml"):
        run("simulate", game, "--deals", 6, "--save", file)
    data = (tmp_path / name).read_bytes()
    assert data == (tmp_path / f"again-{name}").read_bytes()
    text = (gzip.decompress(data) if name.endswith(".gz") else data).decode()
    read = {"json": json.loads, "yaml": lambda text: list(yaml.safe_load_all(text))}
    records = read.get(name.split(".")[1], lambda text: list(map(json.loads, text.splitlines())))(text)
    assert records == list(yaml.safe_load_all((tmp_path / "plain.yaml").read_text()))
    assert run("check", "--strict", name).stdout == "6 records in 1 file: no problems\n"


def test_the_record_in_the_manual_is_as_it_says():
    [text] = re.findall("```json\n(.*?)```", (SAMPLES.parent / "docs" / "logs.md").read_text(encoding="utf-8"), re.S)
    forgotten = text.replace('"takes": ["KS"], ', "")
    found = [tallyhand.check(*tallyhand.loads(each)) for each in (text, forgotten)]
    assert [[(each.severity, each.id, each.deal) for each in problems] for problems in found] == [
        [("warning", 812, 1)],
        [("error", 812, 1)],
    ]
    assert found[1][0].play == 2

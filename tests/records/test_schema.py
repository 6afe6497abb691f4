import jsonschema
import pytest
import yaml

from tallyhand.records.schema import record_schema
from tests.records_by_hand import SAMPLES, preference, scopone

VALIDATOR = jsonschema.Draft7Validator(record_schema())


def test_it_is_a_schema():
    assert jsonschema.Draft7Validator.check_schema(VALIDATOR.schema) is None


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*.yaml")), ids=lambda file: file.stem)
def test_every_sample_is_valid(file):
    assert list(VALIDATOR.iter_errors(yaml.safe_load(file.read_bytes()))) == []


def test_a_scopone_sheet_and_a_log_are_valid():
    text = scopone(
        "points: [3, 2]",
        "adjust: {points: {East: -1}}",
        "counts: {carte: South, denari: pari}, scope: [1, 0]",
        "plays: [{card: 7D, takes: [4H, 3C], seat: 0}, 7C x -]",
        rules="length: 4, primiera: off, ace: takes-all",
    )
    assert list(VALIDATOR.iter_errors(yaml.safe_load(text + "start: [1, 2]\ncaptures: explicit"))) == []


def test_the_reference_cases_are_valid(cases):
    for file in sorted(cases.glob("*.yaml")):
        records = list(yaml.load_all(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        assert [error.message for record in records[::20] for error in VALIDATOR.iter_errors(record)] == []


@pytest.mark.parametrize(
    "text",
    [
        "game: bridge",
        "game: preference",
        preference("declarer: Anna, contract: 7H, whisers: Boris"),
        preference("contract: 7H, tricks: 11"),
        preference(rules="convention: gready"),
        preference(rules="napola: true"),
        preference(rules="soci"),
        scopone("piles: {South: 7D}, sweps: [1, 0]"),
        scopone("plays: [{card: 7D, took: []}]"),
        scopone(rules="layout: 8+8"),
    ],
)
def test_misspelt_keys_and_switches_are_not(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))

import pickle
import subprocess
import sys

import pytest

import tallyhand
from tests.records_by_hand import SAMPLES, preference, sample


def test_every_public_name_is_there_and_documented():
    assert all(getattr(tallyhand, name).__doc__ for name in tallyhand.__all__)
    assert not hasattr(tallyhand, "judge")


def test_importing_the_package_loads_nothing():
    code = "import sys, tallyhand; print([name for name in sys.modules if name.startswith(('tallyhand.', 'yaml'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_samples_have_no_problem_and_say_that_they_are_made_up():
    assert tallyhand.check(SAMPLES) == []
    assert all("made up" in file.read_text(encoding="utf-8").replace("-", " ") for file in SAMPLES.glob("*.yaml"))


def test_a_record_with_an_error_gets_no_score():
    with pytest.raises(tallyhand.RecordError, match=r"^friday:5:\d+: error: .* \[bad-value\]$") as error:
        tallyhand.score(*tallyhand.loads(preference("contract: 5H"), name="friday"))
    assert pickle.loads(pickle.dumps(error.value)).problems == error.value.problems


def test_only_preference_has_conventions():
    with pytest.raises(ValueError, match="Scopone"):
        tallyhand.compare(*tallyhand.loads(sample("scopone-match")))


def test_checking_nothing_is_not_a_pass(tmp_path):
    with pytest.raises(ValueError, match="no record"):
        tallyhand.check(tmp_path)
    with pytest.raises(FileNotFoundError):
        tallyhand.check(tmp_path / "missing.yaml")

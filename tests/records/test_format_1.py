"""Records keep opening: what a released version read, every later one reads."""

from pathlib import Path

import tallyhand


def test_every_key_of_format_1_opens_and_scores_as_it_did():
    found = tallyhand.check(Path(__file__).with_name("format_1"))
    assert [problem.code for problem in found] == ["part-length", "part-length"]

"""The source runs as it comes: from an sdist, which has no links, or from a clone that made them small files."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ("cli", "library", "play", "records", "rules", "sample_games")


@pytest.mark.parametrize("links_as_files", [False, True])
def test_the_module_runs_without_symbolic_links(tmp_path, links_as_files):
    shutil.copytree(ROOT / "tallyhand", tmp_path / "tallyhand", ignore=shutil.ignore_patterns("__pycache__", *LAYERS))
    for layer in LAYERS:
        shutil.copytree(ROOT / layer, tmp_path / layer, ignore=shutil.ignore_patterns("__pycache__"))
        if links_as_files:
            (tmp_path / "tallyhand" / layer).write_text(f"../{layer}")
    # Without `site` the dependencies are found, but not the installed checkout.
    command = [sys.executable, "-S", "-m", "tallyhand", "new", "scopone"]
    done = subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": sysconfig.get_path("purelib")}, capture_output=True)
    assert (done.stderr, done.stdout) == (b"", (ROOT / "sample_games" / "scopone-starter.yaml").read_bytes())

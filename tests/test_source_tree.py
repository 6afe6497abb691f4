import shutil
import subprocess
import sys
from pathlib import Path

import click

ROOT = Path(__file__).parents[1]
LAYERS = ("cli", "library", "play", "records", "rules", "sample_games")


def test_the_source_runs_without_being_installed(tmp_path):
    shutil.copytree(ROOT / "tallyhand", tmp_path / "tallyhand", ignore=shutil.ignore_patterns("__pycache__", *LAYERS))
    for layer in LAYERS:
        shutil.copytree(ROOT / layer, tmp_path / layer)
    # Without `site` the dependencies are found, but not the installed checkout.
    command = [sys.executable, "-S", "-m", "tallyhand", "new", "scopone"]
    done = subprocess.run(
        command, cwd=tmp_path, env={"PYTHONPATH": str(Path(click.__file__).parents[1])}, capture_output=True
    )
    assert (done.stderr, done.stdout) == (b"", (ROOT / "sample_games" / "scopone-starter.yaml").read_bytes())

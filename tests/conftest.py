import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.register_profile("fuzz", database=None, deadline=2000, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

SHARED = Path(os.environ.get("TALLYHAND_SHARED", Path(__file__).resolve().parents[2] / "shared"))


@pytest.fixture(scope="session")
def cases():
    """The folder of reference cases, which is kept outside the repository."""
    if not (SHARED / "cases").is_dir():
        pytest.skip("the reference cases are not here; see TALLYHAND_SHARED in docs/architecture.md")
    return SHARED / "cases"

import importlib
import sys
from types import SimpleNamespace

import pytest

import tallyhand.play
import tallyhand.play.scopone
from tallyhand.play import compiling

SEARCH = ("kernel", "position", "expert", "review", "advice")


def _search():
    return SimpleNamespace(**{name: importlib.import_module(f"tallyhand.play.scopone.{name}") for name in SEARCH})


@pytest.fixture(scope="session")
def compiled():
    """The searching modules, with even the kernel's inner functions compiled."""
    search = _search()
    if not compiling.CAN_COMPILE:
        pytest.skip("the kernel cannot be compiled")
    assert compiling.compile_now(search.kernel.__name__)
    search.kernel = SimpleNamespace(**vars(search.kernel) | compiling.compiled(search.kernel.__name__))
    return search


@pytest.fixture(scope="session")
def plain():
    """A second copy of the searching modules, imported as they would be without Numba."""
    _search()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TALLYHAND_PLAIN", "1")
        for package, name in [(tallyhand.play, "compiling"), *((tallyhand.play.scopone, name) for name in SEARCH)]:
            patch.delitem(sys.modules, f"{package.__name__}.{name}")
            patch.delattr(package, name)
        search = _search()
    assert isinstance(search.position.new_work(), list)
    return search


@pytest.fixture(params=["compiled", "plain"])
def search(request):
    return request.getfixturevalue(request.param)

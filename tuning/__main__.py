"""`python -m tuning NAME` prints one tuner's numbers, as they stand in the source."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path


def main(names: list[str]) -> int:
    """A tuner is a module of this folder whose `tuned()` yields each constant's name and value."""
    found = (each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]) if not each.name.startswith("_"))
    modules = {name: import_module(f"tuning.{name}") for name in found}
    tuners = {name: module.tuned for name, module in modules.items() if hasattr(module, "tuned")}
    if len(names) != 1 or names[0] not in tuners:
        print(f"usage: python -m tuning {'|'.join(tuners)}", file=sys.stderr)
        return 2
    for name, value in tuners[names[0]]():
        print(f"{name} = {value!r}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

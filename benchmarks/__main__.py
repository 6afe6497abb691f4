"""`python -m benchmarks [NAME...]` prints each figure beside its target, and fails if one is missed."""

import sys
from importlib import import_module

NAMES = ("scoring", "checking", "solver", "scopone_play", "scopone_strength", "preference_strength")


def main(names: list[str]) -> int:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(NAMES)}")
    missed = 0
    for name in names or NAMES:
        print(f"\n{name}", flush=True)
        for figure in import_module(f"benchmarks.{name}").measure():
            verdict = "" if not figure.target else "ok" if figure.met else "MISSED"
            print(
                f"  {figure.name:<62} {figure.value:>8.2f}  {figure.target:<16} {verdict:<6} {figure.detail}",
                flush=True,
            )
            missed += not figure.met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

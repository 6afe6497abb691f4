"""`python -m benchmarks [NAME...]` prints each figure beside its target, and fails if one is missed or unknown."""

import sys
from importlib import import_module

from benchmarks.measure import Figure, UnavailableError

NAMES = (
    "scoring",
    "keeping",
    "serving",
    "checking",
    "growth",
    "standings",
    "playing",
    "solver",
    "advising",
    "honesty",
    "scopone_play",
    "scopone_strength",
    "scopone_match",
    "scopone_advice",
    "preference_strength",
    "preference_games",
    "preference_choices",
    "preference_progress",
    "study",
)


def main(names: list[str]) -> int:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(NAMES)}")
    missed = 0
    for name in names or NAMES:
        print(f"\n{name}", flush=True)
        try:
            for figure in import_module(f"benchmarks.{name}").measure():
                print(_row(figure), flush=True)
                missed += not figure.met
        except (UnavailableError, ModuleNotFoundError) as error:
            print(f"  NOT MEASURED: {error}", flush=True)
            missed += 1
    return int(missed > 0)


def _row(figure: Figure) -> str:
    verdict = "" if not figure.target else "ok" if figure.met else "MISSED"
    return f"  {figure.name:<62} {figure.value:>8.2f}  {figure.target:<16} {verdict:<6} {figure.detail}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Score, check, play, solve and simulate Scopone and Preference.

The names in `__all__` are the library; everything else in the package is internal. They are loaded on first use, so
that the command starts quickly.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

__version__ = "1.0.0"
__all__ = [
    "Advice",
    "Comparison",
    "IllegalMoveError",
    "Option",
    "PreferenceScore",
    "Problem",
    "Record",
    "RecordError",
    "ScoponeComparison",
    "ScoponeScore",
    "Solution",
    "Total",
    "advise",
    "bot",
    "check",
    "compare",
    "dumps",
    "load",
    "loads",
    "preference",
    "scopone",
    "score",
    "simulate",
    "solve",
    "total",
    "translate",
]

# In the source the layers lie beside this folder; an installation has them within it.
if not Path(__file__).with_name("cli").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

if TYPE_CHECKING:
    from tallyhand import preference, scopone
    from tallyhand.library.comparing import compare
    from tallyhand.library.games import IllegalMoveError
    from tallyhand.library.language import translate
    from tallyhand.library.players import Advice, advise, bot
    from tallyhand.library.scoring import check, dumps, load, loads, score
    from tallyhand.library.season.total import Total, total
    from tallyhand.library.simulating import simulate
    from tallyhand.library.solving import Solution, solve
    from tallyhand.play.advice import Option
    from tallyhand.records.preference.comparison import Comparison
    from tallyhand.records.preference.scored import PreferenceScore
    from tallyhand.records.problems import Problem, RecordError
    from tallyhand.records.scopone.comparison import ScoponeComparison
    from tallyhand.records.scopone.scored import ScoponeScore
    from tallyhand.records.text.files import Record
else:
    _HOMES = {
        "IllegalMoveError": "games",
        "translate": "language",
        "Solution": "solving",
        "solve": "solving",
        "simulate": "simulating",
        **dict.fromkeys(("compare", "Comparison", "ScoponeComparison"), "comparing"),
        **dict.fromkeys(("advise", "bot", "Advice", "Option"), "players"),
        **dict.fromkeys(("total", "Total"), "season.total"),
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tallyhand' has no attribute {name!r}")
        if name in ("preference", "scopone"):
            return import_module(f"tallyhand.{name}")
        globals()[name] = found = getattr(import_module(f"tallyhand.library.{_HOMES.get(name, 'scoring')}"), name)
        return found

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

"""Telling the user how a search runs."""

from functools import cache

from tallyhand.cli.output import terminal

_note_once = cache(terminal.note)


def explain_search(hint: bool = True, otherwise: str = "") -> None:
    """Say so if the search is compiled, or cannot be. `otherwise` adds to the hint at the extra 'fast'."""
    from tallyhand.play import compiling

    compiling.listener = compiling.Listener(_note_compiling, _note_failure)
    if hint and not compiling.CAN_COMPILE:
        terminal.note(f"searching in plain Python; the extra 'fast' makes long work tens of times quicker{otherwise}")


def _note_compiling() -> None:
    _note_once("compiling the search, which takes some seconds the first time")


def _note_failure(error: Exception) -> None:
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    _note_once(f"searching in plain Python, because Numba does not work: {reason}")

"""Loading a search kernel, and telling the user what that involves."""

from importlib import import_module

from tallyhand.cli.output import terminal


def load_kernel(game: str, hint: bool = True, otherwise: str = "") -> None:
    """Load it here, before any worker starts, so that it is compiled only once."""
    from tallyhand.play import compiling

    compiling.before_compiling(lambda: terminal.note("compiling the search, which takes some seconds the first time"))
    import_module(f"tallyhand.play.{game}.kernel")
    if hint and not compiling.COMPILED:
        terminal.note(f"searching in plain Python; the extra 'fast' makes it tens of times quicker{otherwise}")

"""The file of a game against the bots. If it can no longer be written, the game goes on in a spare one."""

import os
import time
from itertools import count
from pathlib import Path
from typing import Any

import click

from tallyhand.cli.keeping import kept_file
from tallyhand.cli.keeping.kept_file import KeptFileError
from tallyhand.cli.keeping.showing import at_a_terminal, complain_wrapped
from tallyhand.cli.output.whole_file import check_writable, whole_file
from tallyhand.library.functions import dumps
from tallyhand.library.games import Game
from tallyhand.records.text.folders import JSON_LINES, is_named


class Saving:
    """With no `file` nothing is saved. `text` is what the file holds, and None before it is made."""

    def __init__(self, file: str | None, kind: str, text: str | None = None, is_spare: bool = False) -> None:
        self.file, self.text, self.is_spare = file, text, is_spare
        self.is_behind = False
        """Whether the last moves could be saved nowhere."""
        self._kind, self._replaces = kind, False

    @classmethod
    def new(cls, file: str | None, force: bool, kind: str) -> "Saving":
        """With no file, a person at a terminal gets a spare one. A script has its moves already."""
        if file is None:
            return cls(_spare_file(kind) if at_a_terminal() else None, kind, is_spare=True)
        check_writable(file, force)
        if file == "-" or file.lower().endswith(".gz") or (os.path.lexists(file) and not Path(file).is_file()):
            raise click.UsageError(f"--save needs a plain file that can be written after every move, not {file}")
        saving = cls(file, kind)
        saving._replaces = os.path.lexists(file)
        return saving

    def begin(self, game: Game[Any, Any]) -> None:
        """A file that was named must work from the start, or this raises KeptFileError."""
        if self.file is not None and self.text is None and not self.is_spare:
            self._write(self.file, game)

    def keep(self, game: Game[Any, Any]) -> None:
        if self.file is None:
            return
        try:
            self._write(self.file, game)
        except KeptFileError as error:
            self._fall_back(game, error.message)
        else:
            self.is_behind = False

    def _fall_back(self, game: Game[Any, Any], cause: str) -> None:
        spare = Saving(file := _spare_file(self._kind), self._kind, is_spare=True)
        try:
            spare._write(file, game)
        except KeptFileError:
            if not self.is_behind:
                complain_wrapped(f"{cause}. The game is not saved; each move will try again")
            self.is_behind = True
        else:
            complain_wrapped(f"{cause}. The game goes on in {file}")
            self.file, self.text, self.is_spare, self.is_behind = file, spare.text, True, False

    def _write(self, file: str, game: Game[Any, Any]) -> None:
        text = dumps(game, format="json") + "\n" if is_named(file, (".json", *JSON_LINES)) else dumps(game)

        def in_place_of(old: str) -> str:
            if old != self.text:
                raise KeptFileError(f"{file} was changed by another program, and is left as it is")
            return text

        if self._replaces:
            with whole_file(file, force=True) as stream:
                stream.write(text)
        elif self.text is None:
            kept_file.create(file, text, with_folders=self.is_spare)
        elif text != self.text:
            kept_file.change(file, None, in_place_of)
        self.text, self._replaces = text, False


def _spare_file(kind: str) -> str:
    """In the folder where the system has programs keep their state."""
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.local/state")  # noqa: PTH111
    stem = Path(home, "tallyhand", f"{kind}-{time.strftime('%Y%m%d-%H%M')}")
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))

"""What outlives a server but is no part of the record: the secrets of its links, and which entries it has saved."""

import os
from contextlib import suppress
from hashlib import sha256
from secrets import token_hex

from tallyhand.library.saving import create, state_folder

_BYTES = 16


class Links:
    """They are kept in a folder that only this user can open, in a file for each record."""

    def __init__(self, record: str, renew: bool) -> None:
        (folder := state_folder() / "links").mkdir(mode=0o700, parents=True, exist_ok=True)
        self._file = folder / sha256(os.fsencode(os.path.normcase(os.path.realpath(record)))).hexdigest()[:32]
        words = self._file.read_text("ascii", "replace").split() if self._file.exists() and not renew else []
        if [len(word) for word in words[:2] if word.isalnum()] != [2 * _BYTES] * 2:
            words = [token_hex(_BYTES), token_hex(_BYTES)]
            create(str(self._file), "\n".join([*words, ""]), replaces=True)
            self._file.chmod(0o600)
        self.scorer, self.watcher, *saved = words
        self.saved = set(saved)

    def remember(self, entry: str) -> None:
        """The deal is on record already, so a failure here must not be taken for its loss."""
        self.saved.add(entry)
        with suppress(OSError), self._file.open("a", encoding="ascii") as file:
            print(entry, file=file)

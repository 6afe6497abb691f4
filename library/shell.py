"""What the shells of Unix and of Windows do differently to a command line."""

import glob
import os
import re
import shlex
import sys


def quoted(word: str) -> str:
    """For a command that a person is to type. Only double quotes are known to cmd.exe, PowerShell and sh alike."""
    if re.fullmatch(r"[\w=./:-]+", word):
        return word
    if sys.platform == "win32" or not re.search(r'["$`\\!]', word):
        return '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)


def at_home(path: str) -> str:
    """With the home folder for a `~` that is not the name of a file."""
    return path if os.path.lexists(path) or not re.match(r"~([/\\]|$)", path) else os.path.expanduser(path)  # noqa: PTH111


def matching(pattern: str) -> list[str]:
    """The paths for `*` and `?`, which no name on Windows can hold. Names there often hold brackets."""
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]  # noqa: PTH207

"""The standard streams: what they can show, and keeping a record's text from acting on them."""

import io
import os
import re
import sys
import time
from pathlib import Path
from typing import Any, TextIO

import click

from tallyhand.library.language import ENGLISH, Language
from tallyhand.rules.wording import msg

# Control characters, line separators, the marks that reverse the direction of text, and halves of characters.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
SEVERITIES = {"error": msg("error"), "warning": msg("warning"), "note": msg("note")}
_CARD = re.compile(r"\b(10|[2-9AJQK])([SCDH])\b|\b(\w+)([♦♥])")
_SUIT_SIGNS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
_PROGRESS_EVERY = 0.1

language = _language_for_programs = ENGLISH
_progress_shown_at = 0.0


def speak(chosen: Language, is_asked: bool = False) -> None:
    """The sentences within JSON and CSV follow only a language that was asked for."""
    global language, _language_for_programs
    language, _language_for_programs = chosen, chosen if is_asked else ENGLISH


def for_programs(value: Any) -> Any:
    return value if _language_for_programs is ENGLISH else _language_for_programs.within(value)


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8 whatever the locale, and a terminal what it can show."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, as with >&-
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # or the classic console prints the codes of colours


def is_terminal(stream: TextIO) -> bool:
    """On Windows, `isatty` holds of NUL too."""
    if sys.platform == "win32" and stream.isatty():
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        return bool(windll.kernel32.GetConsoleMode(get_osfhandle(stream.fileno()), byref(wintypes.DWORD())))
    return stream.isatty()


def inert(text: str) -> str:
    """Text in the reader's language, with anything that a terminal would act on spelt out."""
    text = language(text)
    return text if text.isprintable() else UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def printable(text: str) -> str:
    """Text just as it will reach standard output, so that its width can be known."""
    text = inert(text)
    return text if text.isascii() else text.encode(_encoding(), "backslashreplace").decode(_encoding())


def can_show(text: str) -> bool:
    return printable(text) == text


def styled(text: str, colour: str | None = None, bold: bool = False, stream: TextIO | None = None) -> str:
    if (stream or sys.stdout).isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        return click.style(text, fg=colour, bold=bold or None)
    return text


def with_suits(text: str) -> str:
    """On a terminal, cards get their suit's sign and colour. Elsewhere they stay as a record spells them."""
    if not sys.stdout.isatty():
        return text
    signs = _SUIT_SIGNS if can_show("♠♣♦♥") else {}

    def card(match: re.Match[str]) -> str:
        rank, suit = filter(None, match.groups())
        name = rank + signs.get(suit, suit)
        return styled(name, "red") if suit in "DH♦♥" else name

    return _CARD.sub(card, text)


def reads_as_card(text: str) -> bool:
    return bool(_CARD.search(text))


def width() -> int:
    if not sys.stdout.isatty():
        return 80
    from shutil import get_terminal_size

    return max(40, min(get_terminal_size().columns, 120))


def out(line: str = "") -> None:
    clear_progress()
    sys.stdout.write(line + "\n")


def err(line: str) -> None:
    clear_progress()
    sys.stdout.flush()  # so that the two streams keep their order when they share a pipe
    print(line, file=sys.stderr, flush=True)


def note(text: str) -> None:
    err(f"{styled(inert(SEVERITIES['note']), 'cyan', stream=sys.stderr)}: {inert(text)}")


def warn(text: str) -> None:
    err(f"{styled(inert(SEVERITIES['warning']), 'yellow', True, sys.stderr)}: {inert(text)}")


def complain(text: str) -> None:
    """It does not touch standard output, which may be what failed."""
    clear_progress()
    print(f"{styled(inert(SEVERITIES['error']), 'red', True, sys.stderr)}: {inert(text)}", file=sys.stderr, flush=True)


def progress(what: str, done: int, total: int | None = None) -> None:
    """One line on a terminal's standard error. Unlike click's bar, it makes way for results printed in between."""
    global _progress_shown_at
    if time.monotonic() - _progress_shown_at >= _PROGRESS_EVERY and sys.stderr.isatty():
        _progress_shown_at = time.monotonic()
        bar = f"/{total} [{'#' * (20 * done // total):-<20}]" if total else ""
        sys.stderr.write(f"\r{inert(what)}: {done}{bar}")
        sys.stderr.flush()


def clear_progress() -> None:
    global _progress_shown_at
    if _progress_shown_at:
        _progress_shown_at = 0.0
        sys.stderr.write(f"\r{' ' * (min(width(), 64) - 1)}\r")
        sys.stderr.flush()


def _encoding() -> str:
    return sys.stdout.encoding or "utf-8"

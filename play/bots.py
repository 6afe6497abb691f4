"""The names of bots: `simple`, `expert:200`, `club:bold` or `exec:COMMAND`. Each game's roster says which it has."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, Generic, NamedTuple, TypeVar, cast

# MERGED Another program as a bot: it gets one JSON line for each decision, and answers with an element of `legal`.

PREFIX = "exec:"
TIMEOUT = 10.0
"""Seconds that a program may take over one answer."""

_LONGEST_LINE = 1 << 16
_GRACE = 0.5
"""Seconds that a program gets to end by itself once its input is closed."""


class BotError(Exception):
    """A bot is unknown, cannot start, or failed in play. The message names it."""


class Program:
    """The running program of the bot `exec:COMMAND`, for one seat. Close it, or use it in a `with`."""

    def __init__(self, name: str, timeout: float = TIMEOUT, show_stderr: bool = False) -> None:
        self.name, self.timeout, self.show_stderr = name, timeout, show_stderr
        self.wishes: set[str] = set()
        """What it has asked for in its answers."""
        self._process = self._start()
        self._closed = False
        self._last_words = b""
        self._lines: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        """Each with whether it wants an answer, and None at the end."""
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # A write can block as well as a read, and only threads can put a limit on both on every system.
        self._listener = Thread(target=self._listen, args=(self._process.stderr,), daemon=True)
        self._listener.start()
        Thread(target=self._converse, args=(self._process.stdin, self._process.stdout), daemon=True).start()

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, question: Mapping[str, Any], may_wish: Collection[str] = ()) -> int:
        """The index of the answer in `question["legal"]`. The items of a list in it may come in any order.

        Beside its move, an answer may set the keys of `may_wish` to true or false. A move that is no object then
        goes under the key `move`.
        """
        self._lines.put((json.dumps(question).encode() + b"\n", True))
        try:
            line = self._answers.get(timeout=self.timeout)
        except Empty:
            raise self._failure(f"gave no answer in {self.timeout:g} seconds (does it flush its output?)") from None
        if not line:
            self.close()
            raise self._failure(f"stopped without an answer ({self._ending()})")
        try:
            answer = _unordered(json.loads(line))
        except (ValueError, RecursionError):
            raise self._failure(f"answered {_quoted(line)}, which is not JSON") from None
        for wish in may_wish:
            if isinstance(answer, dict) and isinstance(answer.get(wish), bool):
                self.wishes = self.wishes | {wish} if answer.pop(wish) else self.wishes - {wish}
        if isinstance(answer, dict) and list(answer) == ["move"]:
            answer = answer["move"]
        for index, choice in enumerate(question["legal"]):
            if _unordered(choice) == answer:
                return index
        example = json.dumps(question["legal"][0])
        raise self._failure(f"answered {_quoted(line)}, which is illegal: it must be one of 'legal', like {example}")

    def tell(self, news: Mapping[str, Any]) -> None:
        """Send a line that is not to be answered."""
        self._lines.put((json.dumps(news).encode() + b"\n", False))

    def close(self) -> None:
        """End the program and whatever it started."""
        if self._closed:
            return
        self._closed = True
        self._lines.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE)
        finally:
            _kill_family(self._process)
            self._process.kill()
            self._process.wait()
        if self.show_stderr:
            self._listener.join(_GRACE)

    def _start(self) -> "subprocess.Popen[bytes]":
        command = self.name.removeprefix(PREFIX)
        try:
            if not command.strip():
                raise ValueError(f"no command follows '{PREFIX}'")
            return _start_apart(command)
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise BotError(f"bot {self.name!r} cannot start: {reason}") from None

    def _converse(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with stdout:
            with suppress(OSError), stdin:
                while sent := self._lines.get():
                    line, is_question = sent
                    # A program that has gone may still have left an answer.
                    with suppress(OSError):
                        stdin.write(line)
                        stdin.flush()
                    if is_question:
                        self._answers.put(stdout.readline(_LONGEST_LINE))
            while stdout.read(_LONGEST_LINE):
                pass

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(_LONGEST_LINE):
                self._last_words = line.strip() or self._last_words
                if self.show_stderr:
                    with suppress(OSError, ValueError):
                        print(line.decode(errors="replace"), end="", file=sys.stderr, flush=True)

    def _ending(self) -> str:
        status = self._process.returncode
        return f"exit status {status}" if status >= 0 else f"signal {-status}"

    def _failure(self, what: str) -> BotError:
        self.close()
        self._listener.join(_GRACE)
        last_words = f"; its last message was {_quoted(self._last_words)}" if self._last_words else ""
        return BotError(f"bot {self.name!r} {what}{last_words}")


def _start_apart(command: str) -> "subprocess.Popen[bytes]":
    """In a group of its own, Ctrl-C does not reach the program, and its children can be ended with it."""
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        apart = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=apart)
    return subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)


def _kill_family(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:  # Windows finds children only through a parent that still runs
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)


def _unordered(value: object) -> object:
    if isinstance(value, dict):
        return {key: _unordered(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return sorted(map(_unordered, value), key=repr)
    return value


def _quoted(line: bytes) -> str:
    """A program's words, cut short and safe for a terminal."""
    text = line.decode(errors="replace").strip()
    return repr(text if len(text) <= 160 else text[:160] + "...")


Bot = TypeVar("Bot")


class Effort(NamedTuple):
    """How long a bot thinks."""

    usual: int
    most: int
    unit: str


class Entry(Generic[Bot]):
    """`make` is given the effort, or 0 if the bot has none."""

    def __init__(self, make: Callable[[int], Bot], effort: Effort | None = None) -> None:
        self.make, self.effort = make, effort


class Character(Generic[Bot]):
    """A bot whose name may go on with one word from each of its `traits`, which `make` is given."""

    def __init__(self, make: Callable[[Sequence[str]], Bot], *traits: Sequence[str]) -> None:
        self.make, self.traits = make, traits

    def check(self, name: str) -> None:
        kind, *words = name.split(":")
        said = [sum(word in trait for word in words) for trait in self.traits]
        if sum(said) < len(words) or max(said) > 1:
            choices = ", and ".join(" or ".join(trait) for trait in self.traits)
            example = ":".join([kind, *(trait[0] for trait in self.traits)])
            raise BotError(f"bot {name!r}: {kind} may be {choices}, as in '{example}'")


class Guest(str):
    """The name of a bot that a Python program has brought along, with the bot itself."""

    bot: Any


class Roster(Generic[Bot]):
    """The built-in bots of a game. Simulations, messages and completion all read it."""

    def __init__(self, game: str, entries: Mapping[str, Entry[Bot] | Character[Bot]]) -> None:
        self.game, self.entries = game, entries

    def kind_of(self, name: str) -> str:
        """The name of an entry, `exec` or `python`. Any other is a BotError."""
        self.effort_of(name)
        return "python" if isinstance(name, Guest) else name.partition(":")[0]

    def effort_of(self, name: str) -> int:
        """0 for a bot that does not search."""
        if isinstance(name, Guest) or name.startswith(PREFIX):
            return 0
        kind, colon, given = name.partition(":")
        entry = self.entries.get(kind)
        if isinstance(entry, Character):
            entry.check(name)
            return 0
        if entry is None or (colon and entry.effort is None):
            raise self._unknown(name)
        if entry.effort is None:
            return 0
        usual, most, unit = entry.effort
        if colon and not (re.fullmatch("[1-9][0-9]{0,9}", given) and int(given) <= most):
            raise BotError(f"bot {name!r}: the effort is a count of {unit} from 1 to {most}, as in '{kind}:{usual}'")
        return int(given or usual)

    def make(self, name: str) -> Bot:
        if isinstance(name, Guest):
            return cast(Bot, name.bot)
        entry = self.entries[self.kind_of(name)]
        return entry.make(name.split(":")[1:]) if isinstance(entry, Character) else entry.make(self.effort_of(name))

    @property
    def names(self) -> list[str]:
        """Each bot, and each with one of its traits."""
        characters = {kind: entry for kind, entry in self.entries.items() if isinstance(entry, Character)}
        varied = (f"{kind}:{word}" for kind, entry in characters.items() for trait in entry.traits for word in trait)
        return [*self.entries, *varied]

    def _unknown(self, name: str) -> BotError:
        from difflib import get_close_matches

        hint = "".join(f" (did you mean '{close}'?)" for close in get_close_matches(name, self.entries, n=1))
        searching = (kind for kind, entry in self.entries.items() if isinstance(entry, Entry) and entry.effort)
        known = [*self.names, *(f"{kind}:EFFORT" for kind in searching)]
        return BotError(f"unknown bot {name!r}{hint}; {self.game} has {', '.join(known)} and {PREFIX}COMMAND")

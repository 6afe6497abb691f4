"""Bots by name: `simple`, `expert:200` or `club:bold` from a game's roster, and `exec:COMMAND` for another program.

Such a program gets one line of JSON for each decision, and answers with an element of its `legal`.
"""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, Generic, NamedTuple, TypeVar, cast

from tallyhand.play.parallel import undisturbed
from tallyhand.rules.wording import cause_of, either, joined, listed, msg

Bot = TypeVar("Bot")

PREFIX = "exec:"
TIMEOUT = 10.0
"""Seconds that a program may take over one answer."""
_GRACE = 0.5
"""Seconds that a program gets to end by itself once its input is closed."""
_LONGEST_LINE = 1 << 16


class BotError(ValueError):
    """A bot is unknown, cannot start, or failed in play. The message names it."""


class Effort(NamedTuple):
    """How long a bot thinks."""

    usual: int
    most: int
    meaning: str
    """A sentence that says what the effort counts, and within which bounds."""


class Breed(NamedTuple):
    """`make` is given the effort if there is one, or else the words chosen from the `traits`, one of each at most."""

    make: Callable[..., Any]
    effort: Effort | None = None
    traits: Sequence[Sequence[str]] = ()


class Guest(str):
    """The name of a bot that a Python program has brought along, with the bot itself."""

    bot: Any


class Roster(Generic[Bot]):
    """The built-in bots of a game. Simulations, messages and completion all read it."""

    def __init__(self, game: str, **breeds: Breed) -> None:
        self.game, self.breeds = game, breeds

    @property
    def names(self) -> list[str]:
        """Each bot, and each with one of its traits."""
        varied = (f"{kind}:{word}" for kind, each in self.breeds.items() for trait in each.traits for word in trait)
        return [*self.breeds, *varied]

    def kind_of(self, name: str) -> str:
        """The name of a breed, `exec` or `python`."""
        return "python" if isinstance(name, Guest) else name.partition(":")[0]

    def effort_of(self, name: str) -> int:
        """0 for a bot that does not search. A name that is no bot's is a BotError."""
        if isinstance(name, Guest) or name.startswith(PREFIX):
            return 0
        kind, colon, given = name.partition(":")
        breed = self.breeds.get(kind)
        if breed is None or (colon and not breed.effort and not breed.traits):
            raise self._unknown(name)
        if breed.traits:
            _check_traits(name, breed.traits)
        if breed.effort is None:
            return 0
        usual, most, meaning = breed.effort
        if colon and not (re.fullmatch("[1-9][0-9]{0,9}", given) and int(given) <= most):
            example = f"{kind}:{usual}"
            raise BotError(msg("bot {name!r}: {rule}, as in '{example}'", name=name, rule=meaning, example=example))
        return int(given or usual)

    def make(self, name: str) -> Bot:
        if isinstance(name, Guest):
            return cast(Bot, name.bot)
        effort, (kind, *words) = self.effort_of(name), name.split(":")
        make, _, traits = self.breeds[kind]
        return cast(Bot, make(effort) if effort else make(words) if traits else make())

    def _unknown(self, name: str) -> BotError:
        problem = msg("unknown bot {name!r}", name=name)
        for meant in get_close_matches(name, self.breeds, n=1):
            problem = msg("unknown bot {name!r} (did you mean '{meant}'?)", name=name, meant=meant)
        searching = (f"{kind}:EFFORT" for kind, breed in self.breeds.items() if breed.effort)
        known = listed([*self.names, *searching, f"{PREFIX}COMMAND"])
        return BotError(joined("; ", [problem, msg("{game} has {bots}", game=self.game, bots=known)]))


def _check_traits(name: str, traits: Sequence[Sequence[str]]) -> None:
    kind, *words = name.split(":")
    said = [sum(word in trait for word in words) for trait in traits]
    if sum(said) < len(words) or max(said) > 1:
        *others, last = map(either, traits)
        rule = msg("{kind} may be {others}, and {last}", kind=kind, others=joined(", ", others), last=last)
        example = ":".join([kind, *(trait[0] for trait in traits)])
        raise BotError(msg("bot {name!r}: {rule}, as in '{example}'", name=name, rule=rule, example=example))


class Program:
    """The running program of the bot `exec:COMMAND`, for one seat. Close it, or use it in a `with`."""

    def __init__(self, name: str, timeout: float = TIMEOUT, show_stderr: bool = False) -> None:
        self.name, self.timeout, self.show_stderr = name, timeout, show_stderr
        self.wishes: set[str] = set()
        """What it has asked for in its answers."""
        self._process = _started(name)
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
        name = self.name
        try:
            line = self._answers.get(timeout=self.timeout)
        except Empty:
            raise self._failure(
                msg(
                    "bot {name!r} gave no answer in {seconds:g} seconds (does it flush its output?)",
                    name=name,
                    seconds=self.timeout,
                )
            ) from None
        if not line:
            self.close()
            status = self._process.returncode
            raise self._failure(
                msg("bot {name!r} stopped without an answer (exit status {status})", name=name, status=status)
                if status >= 0
                else msg("bot {name!r} stopped without an answer (signal {signal})", name=name, signal=-status)
            )
        try:
            answer = _unordered(json.loads(line))
        except (ValueError, RecursionError):
            problem = msg("bot {name!r} answered {line}, which is not JSON", name=name, line=_quoted(line))
            raise self._failure(problem) from None
        for wish in may_wish:
            if isinstance(answer, dict) and isinstance(answer.get(wish), bool):
                self.wishes = self.wishes | {wish} if answer.pop(wish) else self.wishes - {wish}
        if isinstance(answer, dict) and list(answer) == ["move"]:
            answer = answer["move"]
        for index, choice in enumerate(question["legal"]):
            if _unordered(choice) == answer:
                return index
        raise self._failure(
            msg(
                "bot {name!r} answered {line}, which is illegal: it must be one of 'legal', like {example}",
                name=name,
                line=_quoted(line),
                example=json.dumps(question["legal"][0]),
            )
        )

    def tell(self, news: Mapping[str, Any]) -> None:
        """Send a line that is not to be answered."""
        self._lines.put((json.dumps(news).encode() + b"\n", False))

    def close(self) -> None:
        """End the program and whatever it started."""
        with undisturbed():
            if self._closed:
                return
            self._closed = True
            self._lines.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE)
            _kill_family(self._process)
        if self.show_stderr:
            self._listener.join(_GRACE)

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
                        print(line.decode(errors="replace").rstrip("\r\n"), file=sys.stderr, flush=True)

    def _failure(self, problem: str) -> BotError:
        self.close()
        self._listener.join(_GRACE)
        if self._last_words:
            problem = joined("; ", [problem, msg("its last message was {line}", line=_quoted(self._last_words))])
        return BotError(problem)


def _started(name: str) -> "subprocess.Popen[bytes]":
    """In a group of its own, Ctrl-C does not reach the program, and its children can be ended with it."""
    command, pipe = name.removeprefix(PREFIX), subprocess.PIPE
    try:
        if not command.strip():
            raise ValueError(msg("no command follows '{prefix}'", prefix=PREFIX))
        if sys.platform == "win32":
            apart = subprocess.CREATE_NEW_PROCESS_GROUP
            return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=apart)
        return subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
    except (OSError, ValueError) as error:
        reason = cause_of(error) if isinstance(error, OSError) else str(error)
        raise BotError(msg("bot {name!r} cannot start: {reason}", name=name, reason=reason)) from None


def _kill_family(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:  # Windows finds children only through a parent that still runs
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()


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

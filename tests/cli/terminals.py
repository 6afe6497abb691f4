"""A real pseudo-terminal of 80 by 24, and what stands on its screen."""

import multiprocessing
import os
import re
import select
import sys
import time

import pyte
import pytest
from wcwidth import wcswidth

from tallyhand.cli.commands import keep, play  # noqa: F401
from tallyhand.cli.main import main
from tallyhand.cli.table import prompt  # noqa: F401

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
UP, CTRL_C, CTRL_D, BACKSPACE = "\x1b[A", "\x03", "\x04", "\x7f"
_CONTROLS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r|\x08")


def forked(folder, arguments, stdin, stdout, ours):
    """The command in a process of its own, which has its modules already. `ours` is the other end of its output."""

    def run():
        os.close(ours)
        os.chdir(folder)
        os.environ |= {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "XDG_STATE_HOME": str(folder / "state")}
        for number, (name, descriptor) in enumerate({"stdin": stdin, "stdout": stdout, "stderr": stdout}.items()):
            setattr(sys, name, os.fdopen(os.dup2(descriptor, number), "w" if number else "r", encoding="utf-8"))
        sys.argv[1:] = arguments
        main()

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    os.close(stdout)
    return process


class Terminal:
    def __init__(self, folder, *arguments):
        self.keys, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.press
        self.stream = pyte.ByteStream(self.screen)
        self.process = forked(folder, arguments, theirs, theirs, self.keys)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, keys):
        os.write(self.keys, keys.encode())

    def until(self, last_line, before=""):
        """Wait for the cursor to stand in such a line, with some text above it, and give the screen."""
        deadline = time.monotonic() + 20
        while not (self.screen.display[self.screen.cursor.y].rstrip() == last_line and before in self.text):
            assert time.monotonic() < deadline, self.text
            if select.select([self.keys], [], [], 0.1)[0]:
                self.stream.feed(os.read(self.keys, 4096))
        return self.text

    def type(self, keys, last_line, before=""):
        self.press(keys)
        return self.until(last_line, before)

    def answer(self, line):
        """Type a line, and give what is printed up to the next prompt or the end. It must fit under that line."""
        self.type(line, f"> {line}".rstrip())
        self.press("\r")
        printed, deadline = b"", time.monotonic() + 20
        while b"\n" not in printed or self.screen.display[self.screen.cursor.y].rstrip() != ">":
            assert time.monotonic() < deadline, self.text
            if select.select([self.keys], [], [], 0.1)[0]:
                try:
                    more = os.read(self.keys, 4096)
                except OSError:  # the command has ended
                    break
                printed += more
                self.stream.feed(more)
        lines = _CONTROLS.sub("", printed.decode(errors="replace")).split("\n")[1:]
        assert (len(lines) <= 23, max(map(wcswidth, lines)) <= 80) == (True, True), "\n".join(lines)
        return "\n".join(lines)

    def status(self):
        self.process.join(20)
        return self.process.exitcode

    def send(self, signal):
        os.kill(self.process.pid, signal)

    def leave(self, keys):
        self.press(keys)
        status = self.status()
        os.close(self.keys)
        return status


def terminals(folder, command):
    """The body of a fixture that opens them, and ends their processes after the test."""
    opened = []

    def open_one(*arguments):
        opened.append(Terminal(folder, command, *arguments))
        return opened[-1]

    yield open_one
    for each in opened:
        each.process.kill()
        each.process.join()

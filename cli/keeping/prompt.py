"""`keep` on a terminal: questions, completion and a history."""

from collections.abc import Iterable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from tallyhand.cli.keeping.evening import Evening
from tallyhand.cli.keeping.keeper import COMMANDS, RecordRefusedError
from tallyhand.cli.keeping.kept_file import KeptFileError
from tallyhand.cli.keeping.showing import show_refusal
from tallyhand.cli.output import terminal
from tallyhand.cli.status import Status
from tallyhand.records.keeping import Kept
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.values.line_words import IncompleteError, LineError
from tallyhand.records.values.spelling import folded
from tallyhand.rules.preference.contracts import BIDS
from tallyhand.rules.preference.result import Part


class _Words(Completer):
    def __init__(self, kept: Kept) -> None:
        self.kept = kept

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Names come first. A keyword is offered in one spelling of those that fit."""
        score, typed = self.kept.score, document.get_word_before_cursor(WORD=True)
        if isinstance(score, ScoponeScore):
            words = {name: name for name in score.players}
        else:
            names = [score.players[seat] for seat in score.sheet.table]
            words = {word: word for word in (*names, *(map(str, BIDS) if typed else ()))}
        if typed:
            words |= self.kept.entering.KEYWORDS | ({} if " " in document.text_before_cursor.lstrip() else COMMANDS)
        offered = {meant: word for word, meant in reversed(words.items()) if folded(word).startswith(folded(typed))}
        for word in filter(set(offered.values()).__contains__, words):
            yield Completion(f"{word} ", -len(typed), display=word)


def keep_at_the_prompt(evening: Evening) -> Status:
    try:
        kept = evening.open()
    except RecordRefusedError as error:
        show_refusal(error, "")
        return Status.RECORD_ERROR
    terminal.out(terminal.printable(f"Type a line for each deal, such as '{_example(kept)}', or 'help'."))
    with suppress(EOFError):
        _Prompt(evening, kept).run()
    terminal.out(terminal.printable(f"It is all in {kept.file}."))
    return Status.FINE


class _Prompt:
    def __init__(self, evening: Evening, kept: Kept) -> None:
        self.evening, self.words = evening, _Words(kept)
        self.lines: PromptSession[str] = self._session()
        self.answers: PromptSession[str] = self._session()
        self.asked: set[str] = set()

    def run(self) -> None:
        draft, cursor = "", 0
        while True:
            line = self._ask_for_terms() or self._typed(
                self.lines, f"deal {len(self.words.kept.score.deals) + 1}> ", draft, cursor
            )
            draft, cursor = "", 0
            while line:
                try:
                    if not self.evening.take(line):
                        return
                    line = ""
                except IncompleteError as question:
                    answer = self._typed(self.answers, f"{terminal.inert(question.message)} ")
                    line = question.answered(line, answer) if answer.strip() else ""
                    if not line:
                        terminal.out("Nothing is written.")
                except (LineError, RecordRefusedError) as error:
                    show_refusal(error, line)
                    line, draft, cursor = (
                        "",
                        line,
                        _end_of_word(line, error.start) if isinstance(error, LineError) else len(line),
                    )
                except KeptFileError as error:
                    terminal.complain(error.message)
                    line, draft, cursor = "", line, len(line)
            if (known := self.evening.keeper.known) and not known.errors:
                self.words.kept = known

    def _ask_for_terms(self) -> str:
        """The line that sets the target or the stake, once, when the first half of a game of 1971 is over."""
        score = self.words.kept.score
        if isinstance(score, ScoponeScore) or not score.game.course.whole or score.game.course.part is Part.FIRST_HALF:
            return ""
        for key, value in (("stake", score.stake), ("target", score.rules.target)):
            if value is None and key not in self.asked:
                self.asked.add(key)
                if answer := self._typed(self.answers, f"What is the {key}? (Enter for none) ").strip():
                    return f"{key} {answer}"
        return ""

    def _session(self) -> PromptSession[str]:
        return PromptSession(
            completer=self.words, complete_style=CompleteStyle.READLINE_LIKE, complete_while_typing=False
        )

    def _typed(self, session: PromptSession[str], prompt: str, draft: str = "", cursor: int = 0) -> str:
        """Ctrl-C drops what is being typed, and on an empty line for a deal it ends the command."""
        try:
            return session.prompt(prompt, default=Document(draft, cursor))
        except KeyboardInterrupt:
            if session is self.lines and not session.default_buffer.text:
                raise
            return ""


def _example(kept: Kept) -> str:
    score = kept.score
    if isinstance(score, ScoponeScore):
        return "3 2"
    course = score.game.course
    first, second, _ = (course.names[seat] for seat in course.seating.active)
    return {Part.FIRST_HALF: "7H 7", Part.HALF_TIME: "3 3 4"}.get(course.part, f"{first} 7H 7 {second}")


def _end_of_word(line: str, start: int) -> int:
    end = line.find(" ", start)
    return len(line) if end < 0 else end

"""`keep` on a terminal: questions, completion and a history."""

from contextlib import suppress

from tallyhand.cli.keeping.evening import Evening
from tallyhand.cli.keeping.keeper import COMMANDS, RecordRefusedError
from tallyhand.cli.keeping.kept_file import KeptFileError
from tallyhand.cli.keeping.line_editor import LineEditor
from tallyhand.cli.keeping.showing import show_blocks, show_refusal
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Lines
from tallyhand.cli.status import Status
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.errors import AmbiguousError, IncompleteError, LineError
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.values.spelling import folded
from tallyhand.rules.preference.contracts import BIDS
from tallyhand.rules.preference.result import Part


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
        self.evening, self.kept = evening, kept
        self.lines, self.answers = LineEditor(self._words, ends=True), LineEditor(self._words, ends=False)
        self.asked: set[str] = set()

    def run(self) -> None:
        draft, cursor = "", 0
        while True:
            line = self._ask_for_terms() or self.lines.typed(f"deal {len(self.kept.score.deals) + 1}> ", draft, cursor)
            draft, cursor = "", 0
            while line:
                try:
                    if not self.evening.take(line):
                        return
                    line = ""
                except IncompleteError as question:
                    answer = self._answer(question.message)
                    line = question.answered(line, answer) if answer else ""
                    if not line:
                        terminal.out("Nothing is written.")
                except AmbiguousError as error:
                    line = self._chosen(error, line)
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
                self.kept = known

    def _ask_for_terms(self) -> str:
        """The line that sets the target or the stake, once, when the first half of a game of 1971 is over."""
        score = self.kept.score
        if isinstance(score, ScoponeScore) or not score.game.course.whole or score.game.course.part is Part.FIRST_HALF:
            return ""
        for key, value in (("stake", score.stake), ("target", score.rules.target)):
            if value is None and key not in self.asked:
                self.asked.add(key)
                if answer := self._answer(f"What is the {key}? (Enter for none)"):
                    return f"{key} {answer}"
        return ""

    def _chosen(self, error: AmbiguousError, line: str) -> str:
        """The line with the reading that the scorer picks. Anything else that they type stands in its place."""
        labels = {f"{letter}{number}": each for number, each in enumerate(error.readings, 1) for letter in "mм"}
        listed = [f"m{number}) {each}" for number, each in enumerate(error.readings, 1)]
        show_blocks([Lines(["This line can be read in more than one way:", *listed])])
        while (answer := self._answer("Which is meant? (Enter for none)")).isdecimal():
            terminal.out(f"Type its label, from m1 to m{len(listed)}.")
        if not answer:
            terminal.out("Nothing is written.")
        return answer and line[: error.start] + labels.get(answer.lower(), answer)

    def _answer(self, question: str) -> str:
        return (self.answers.typed(f"{terminal.inert(question)} ") or "").strip()

    def _words(self, typed: str, is_first: bool) -> dict[str, str]:
        """The start of a name is completed as that name."""
        score = self.kept.score
        if isinstance(score, ScoponeScore):
            words = {name: name for name in score.players}
        else:
            names = [score.players[seat] for seat in score.sheet.table]
            words = {word: word for word in (*names, *(map(str, BIDS) if typed else ()))}
        if typed and not any(folded(name).startswith(folded(typed)) for name in words):
            words |= (COMMANDS if is_first else {}) | self.kept.entering().grammar.known.spellings
        return words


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

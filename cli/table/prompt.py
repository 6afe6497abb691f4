"""`keep` on a terminal, where an unclear line gets a question and a wrong one comes back for editing."""

from contextlib import suppress

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Lines
from tallyhand.cli.table.evening import Evening
from tallyhand.cli.table.line_editor import LineEditor
from tallyhand.cli.table.showing import in_the_language, say, show_blocks, show_refusal
from tallyhand.library.keeping import COMMANDS, RecordRefusedError
from tallyhand.library.saving import KeptFileError
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.words import AmbiguousError, IncompleteError, LineError
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.spelling import folded, keyword
from tallyhand.records.terms import SPELLINGS, in_notation
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.contracts import BIDS
from tallyhand.rules.preference.result import Part
from tallyhand.rules.wording import Term, joined, msg


def keep_at_the_prompt(evening: Evening) -> None:
    kept = evening.open()
    say(msg("Type a line for each deal, such as '{line}', or 'help'.", line=_example(kept.score)))
    with suppress(EOFError):
        _Prompt(evening, kept).run()
    say(msg("It is all in {file}.", file=kept.file))


class _Prompt:
    """EOFError ends it."""

    def __init__(self, evening: Evening, kept: Kept) -> None:
        self._evening, self._kept = evening, kept
        self._lines, self._answers = LineEditor(self._words, ends=True), LineEditor(self._words, ends=False)
        self._unasked = {
            "stake": msg("What is the stake? (Enter for none)"),
            "target": msg("What is the target? (Enter for none)"),
        }

    def run(self) -> None:
        draft, cursor = "", 0
        while True:
            prompt = msg("deal {deal}>", deal=len(self._kept.score.deals) + 1)
            draft, cursor = self._take(self._ask_for_terms() or self._lines.typed(prompt, draft, cursor) or "")
            if (known := self._evening.keeper.known) and not known.errors:
                self._kept = known

    def _take(self, line: str) -> tuple[str, int]:
        """Gives what comes back for editing, and the place of the cursor in it."""
        while True:
            try:
                if self._evening.take(line):
                    return "", 0
                raise EOFError
            except IncompleteError as question:
                answer = self._answer(question.message)
                line = answer and terminal.language(question.answered(line, answer))
            except AmbiguousError as error:
                answer = self._reading(error)
                line = answer and line[: error.start] + answer  # untranslated, a reading has one meaning for sure
            except (LineError, RecordRefusedError) as error:
                show_refusal(error, line)
                end_of_word = line.find(" ", error.start) if isinstance(error, LineError) else -1
                return line, len(line) if end_of_word < 0 else end_of_word
            except KeptFileError as error:
                terminal.complain(str(error))
                return line, len(line)
            if not line:
                say(msg("Nothing is written."))

    def _ask_for_terms(self) -> str:
        """The line that sets the target or the stake, once, when the first half of a game of 1971 is over."""
        score = self._kept.score
        if isinstance(score, ScoponeScore) or not score.game.course.whole or score.game.course.part is Part.FIRST_HALF:
            return ""
        for key, value in (("stake", score.stake), ("target", score.rules.target)):
            if value is None and key in self._unasked and (answer := self._answer(self._unasked.pop(key))):
                return f"{terminal.language(Term(key))} {answer}"
        return ""

    def _reading(self, error: AmbiguousError) -> str:
        """The one that the scorer picks. Anything else that they type stands in its place."""
        labelled = {f"m{number}": each for number, each in enumerate(error.readings, 1)}
        shown = (joined(") ", [label, each]) for label, each in labelled.items())
        show_blocks([Lines([msg("This line can be read in more than one way:"), *shown])])
        while (answer := self._answer(msg("Which is meant? (Enter for none)"))).isdecimal():
            say(msg("Type its label, from m1 to m{last}.", last=len(labelled)))
        return labelled.get(answer.lower().replace("м", "m"), answer)

    def _answer(self, question: str) -> str:
        answer = (self._answers.typed(question) or "").strip()
        if COMMANDS.get(keyword(answer)) == "quit":
            raise EOFError
        return answer

    def _words(self, typed: str, is_first: bool) -> dict[str, str]:
        """The start of a name is completed as that name."""
        score = self._kept.score
        if isinstance(score, ScoponeScore):
            own = list(score.players)
        else:
            own = [*(score.players[seat] for seat in score.sheet.table), *(map(str, BIDS) if typed else ())]
        words = {word: word for word in map(terminal.language, own)}
        if typed and not any(folded(name).startswith(folded(typed)) for name in words):
            others = (COMMANDS if is_first else {}) | self._kept.entering().grammar.known.spellings
            terms = [term for term in SPELLINGS if others.get(term, "").rpartition("/")[2] == term]
            words |= in_the_language(typed, others, terms)
        return words


def _example(score: Score) -> str:
    if isinstance(score, ScoponeScore):
        return "3 2"
    course = score.game.course
    first, second, _ = (course.names[seat] for seat in course.seating.active)
    return {Part.FIRST_HALF: Term("7H 7"), Part.HALF_TIME: "3 3 4"}.get(
        course.part, in_notation("{} 7H 7 {}", first, second)
    )

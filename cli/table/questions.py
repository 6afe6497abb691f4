"""The opening questions, at the prompt of `keep`."""

import click

from tallyhand.cli.output import terminal
from tallyhand.cli.table.line_editor import LineEditor
from tallyhand.cli.table.showing import complain_wrapped, say
from tallyhand.library.beginning import Beginning
from tallyhand.library.keeping import COMMANDS
from tallyhand.library.questions import Asking, questions
from tallyhand.records.spelling import keyword
from tallyhand.rules.wording import msg


def completed(start: Beginning, file: str) -> Beginning:
    say(msg("{file} is new.", file=file))
    asked, typed = questions(start), ""
    try:
        asking = next(asked)
        while True:
            asking = asked.send(typed := _answer_to(asking, typed if asking.refusal else ""))
    except StopIteration as end:
        agreed: Beginning = end.value
        return agreed
    except EOFError:
        click.get_current_context().exit()


def _answer_to(asking: Asking, draft: str) -> str:
    question, words, usual, refusal = asking
    if usual:
        question = msg("{question} (Enter for {usual})", question=question, usual=usual)
    if refusal:
        complain_wrapped(refusal)
    else:
        say(question)
    shown = {word: word for word in map(terminal.language, words)}
    editor = LineEditor(lambda _typed, _is_first: shown, ends=True)
    while True:
        typed, draft = editor.typed(">", draft, len(draft)), ""
        command = COMMANDS.get(keyword(typed or ""))
        if command == "quit":
            raise EOFError
        if command == "help":
            say(msg("These questions start the record. Tab completes, and 'quit' leaves with no file."))
            say(question)
        elif typed is not None:
            return typed.strip()

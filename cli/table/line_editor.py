"""A line typed on a terminal, with editing, completion and a history. `keep` and `play` share it."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from tallyhand.cli.output import terminal
from tallyhand.cli.table.showing import fits

Offer: TypeAlias = Callable[[str, bool], Mapping[str, str]]
"""From the start of a word, and whether it is the first of its line, to each spelling with what it means."""


class _Words(Completer):
    def __init__(self, offer: Offer) -> None:
        self.offer = offer

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """A word is offered in one spelling of those that fit."""
        typed = document.get_word_before_cursor(WORD=True)
        words = self.offer(typed, " " not in document.text_before_cursor.lstrip())
        offered = {meant: word for word, meant in reversed([*words.items()]) if fits(word, typed)}
        for word in filter(set(offered.values()).__contains__, words):
            yield Completion(f"{word} ", -len(typed), display=word)


class LineEditor:
    """Ctrl-C drops what is being typed. If it `ends` the command, it does so on an empty line."""

    def __init__(self, offer: Offer, ends: bool) -> None:
        self._ends = ends
        self._session: PromptSession[str] = PromptSession(
            completer=_Words(offer), complete_style=CompleteStyle.READLINE_LIKE, complete_while_typing=False
        )

    def typed(self, prompt: str, draft: str = "", cursor: int = 0) -> str | None:
        """None for a line that was dropped. Ctrl-D raises EOFError."""
        try:
            return self._session.prompt(f"{terminal.inert(prompt)} ", default=Document(draft, cursor))
        except KeyboardInterrupt:
            if self._ends and not self._session.default_buffer.text:
                raise
            return None

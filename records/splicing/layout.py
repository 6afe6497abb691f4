"""Where the parts of a record start and end. Nodes know only the start, and nothing of aliases or brackets."""

import re
from typing import Any

import yaml

from tallyhand.records.text.parsing import _Parser

_HALF_OF_A_PAIR = re.compile(r"\\u[dD](?=[89a-fA-F])")
_KEEPS_BLANK_LINES = re.compile(r"(?:[&!]\S*\s+)*[|>]\d?\+")


class Span:
    """The parts of a mapping are its keys and values in turn."""

    __slots__ = ("end", "event", "parts", "start")

    def __init__(self, event: Any, start: int, end: int) -> None:
        self.event, self.start, self.end = event, start, end
        self.parts: list[Span] = []

    @property
    def is_alias(self) -> bool:
        return isinstance(self.event, yaml.AliasEvent)

    @property
    def is_list(self) -> bool:
        return isinstance(self.event, yaml.SequenceStartEvent)

    @property
    def in_brackets(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))

    @property
    def text(self) -> str | None:
        """Only a scalar has one."""
        return getattr(self.event, "value", None)

    def all(self) -> "list[Span]":
        return [self, *(span for part in self.parts for span in part.all())]


def layout_of(text: str, offset: int) -> Span:
    """The text is known to parse, and stands at `offset` in its file."""
    # YAML refuses JSON's halves of an emoji, and `parsable` would move the end of their string.
    parser = _Parser(_HALF_OF_A_PAIR.sub(r"\\u4", text))
    open_spans = [Span(None, 0, 0)]
    for event in iter(parser.get_event, None):
        kind = type(event)
        if kind is yaml.ScalarEvent or kind is yaml.AliasEvent:
            start, end = event.start_mark.index, event.end_mark.index
            if kind is yaml.ScalarEvent and event.style in ("|", ">"):
                end = start + len(_without_the_gap(text[start:end]))
            open_spans[-1].parts.append(Span(event, offset + start, offset + end))
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            open_spans.append(Span(event, offset + event.start_mark.index, 0))
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            span = open_spans.pop()
            # To the parser a block runs on over the comments after it.
            span.end = offset + event.end_mark.index if span.in_brackets else span.parts[-1].end
            open_spans[-1].parts.append(span)
    return open_spans[0].parts[0]


def _without_the_gap(block: str) -> str:
    return block.removesuffix("\n") if _KEEPS_BLANK_LINES.match(block) else block.rstrip()

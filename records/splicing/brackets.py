"""Edits to lists and mappings in brackets, which JSON's are too."""

import re

from tallyhand.records.splicing.draft import Draft, Edit
from tallyhand.records.splicing.layout import Span

_COMMA = re.compile(r"(?:\s|#.*\n)*,")
_REST_OF_LINE = re.compile(r" *,? *(?:#.*)?$", re.MULTILINE)


def first_added(draft: Draft, within: Span, item: str) -> list[Edit]:
    """The closing bracket is not moved, so that taking the item out restores any spacing."""
    at = _inside(draft, within)
    if "\n" not in draft.text[draft.top.start : draft.top.end]:
        return [Edit(at, at, item)]
    if _REST_OF_LINE.match(draft.text, at):
        at = draft.line_end(at)
    return [Edit(at, at, f"\n{draft.margin(within.start)}  {item}")]


def added_after(draft: Draft, start: int, end: int, item: str) -> list[Edit]:
    """The new item is set off as the one from `start` to `end` is."""
    if not draft.starts_line(start):
        return [Edit(end, end, f", {item}")]
    line = f"\n{draft.margin(start)}{item}"
    comma, line_end = _comma_after(draft, end), draft.line_end(end)
    if not _REST_OF_LINE.match(draft.text, end) or (comma and comma.start > line_end):
        return [Edit(end, end, f",{line}")]
    if comma:
        return [Edit(line_end, line_end, f"{line},")]
    return [Edit(end, end, ","), Edit(line_end, line_end, line)]


def item_removed(draft: Draft, within: Span, index: int) -> list[Edit]:
    item = within.parts[index]
    before = within.parts[index - 1].end if index else _inside(draft, within)
    own_comma = _comma_after(draft, item.end)
    comma = own_comma or (_comma_after(draft, before) if index else None)
    commas = [comma] if comma else []
    comments = draft.comments_within(item, item.start)
    if draft.starts_line(item.start) and _REST_OF_LINE.match(draft.text, item.end):
        lines = draft.without_lines(item.start, item.end, comments)
        if not own_comma or own_comma.start < lines.end:
            return [lines] if own_comma else [lines, *commas]
    if not comments and "#" not in draft.text[before : item.start]:
        if index or not own_comma:
            return [Edit(before, item.end)]
        if len(within.parts) > 1 and "#" not in draft.text[item.end : within.parts[1].start]:
            return [Edit(item.start, within.parts[1].start)]
    return [Edit(item.start, item.end, comments and f"{comments}\n{draft.margin(item.start)}"), *commas]


def _inside(draft: Draft, span: Span) -> int:
    return draft.text.index("[" if span.is_list else "{", span.start) + 1


def _comma_after(draft: Draft, at: int) -> Edit | None:
    """As the edit that takes it out."""
    found = _COMMA.match(draft.text, at)
    return Edit(found.end() - 1, found.end()) if found else None

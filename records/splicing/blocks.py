"""Edits to lists and mappings that are laid out by indentation."""

import re

from tallyhand.records.splicing.draft import Draft, Edit, Entry, SpliceError

_DASH = re.compile(r"^ *-", re.MULTILINE)


def dash_of(draft: Draft, entry: Entry, index: int) -> int:
    before = entry.value.parts[index - 1] if index else entry.key
    if not (dash := _DASH.search(draft.text, before.end, entry.value.parts[index].start)):
        raise SpliceError("an item of the list does not start its line; put each '-' on a new line")
    return dash.end() - 1


def lines_after(draft: Draft, entry: Entry, lines: str) -> Edit:
    """Comments indented under a key belong to it, and the others to what follows."""
    comments = re.compile(rf"(?:(?:\n *)*\n{draft.margin(entry.key.start)} +#.*)*")
    at = draft.line_end(entry.value.end)
    at = found.end() if (found := comments.match(draft.text, at)) else at
    return Edit(at, at, f"\n{lines}")


def key_added(draft: Draft, index: int, lines: list[str]) -> Edit:
    """It becomes the record's key number `index`."""
    first = draft.entries[0].key.start
    margin = draft.margin(first)
    if index:
        return lines_after(draft, draft.entries[index - 1], "\n".join(margin + line for line in lines))
    at = draft.line_start(first)
    return Edit(at, at, "".join(f"{margin}{line}\n" for line in lines))


def item_added(draft: Draft, entry: Entry, item: str) -> Edit:
    return lines_after(draft, entry, f"{draft.margin(dash_of(draft, entry, 0))}- {item}")


def item_removed(draft: Draft, entry: Entry, index: int) -> Edit:
    dash, item = dash_of(draft, entry, index), entry.value.parts[index]
    return draft.without_lines(dash, item.end, draft.comments_within(item, dash))


def value_cleared(draft: Draft, entry: Entry) -> Edit:
    """The spaces before it go too."""
    start = len(draft.text[: entry.value.start].rstrip(" "))
    return Edit(start, entry.value.end)

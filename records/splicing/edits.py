"""Changes to the text of a file that holds one record. Each gives the new text, or raises SpliceError.

Taking out an item that was just added gives the same text back. So a list shows how it was empty: brackets stay
brackets, and its dashes are indented if its key was as it usually is (absent or bare), and flush with the key if not.
"""

from collections.abc import Callable, Collection, Iterator

from tallyhand.records.splicing import blocks, brackets
from tallyhand.records.splicing.checking import checked, meaning, refuse_if_referred_to
from tallyhand.records.splicing.draft import Draft, Edit, Entry, SpliceError, is_key
from tallyhand.records.splicing.layout import Span
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.printing import as_json, in_one_line
from tallyhand.records.values.spelling import keyword

_FIRST_HALF = "first-half"
"""Even empty it marks a whole game, so it never goes, and is `[]` without items."""
_PARTS = (_FIRST_HALF, "half-time", "deals")


def appended(text: str, key: str, item: Mapping) -> str:
    draft, key = Draft(text), keyword(key)
    entry, items = _list(draft, key)
    line = _printed(draft, item)
    if entry is None:
        edits = _list_added(draft, key, line)
    elif not items:
        edits = _first_added(draft, entry, key, line)
    elif entry.value.in_brackets:
        last = entry.value.parts[-1]
        edits = brackets.added_after(draft, last.start, last.end, line)
    else:
        edits = [blocks.item_added(draft, entry, line)]
    return checked(draft, edits, key, Sequence([*items, item]))


def removed(text: str, key: str, index: int) -> str:
    """The index counts from 0, or from the end if it is negative."""
    draft, key = Draft(text), keyword(key)
    entry, items, index = _item(draft, key, index)
    if entry.value.in_brackets:
        edits = brackets.item_removed(draft, entry.value, index)
    elif len(items) == 1:
        edits = _only_item_removed(draft, entry, key)
    else:
        edits = [blocks.item_removed(draft, entry, index)]
    return checked(draft, edits, key, Sequence(items[:index] + items[index + 1 :]))


def replaced(text: str, key: str, index: int, item: Mapping) -> str:
    draft, key = Draft(text), keyword(key)
    entry, items, index = _item(draft, key, index)
    old, line = entry.value.parts[index], _printed(draft, item)
    line_end = draft.line_end(old.end)
    edits = [
        Edit(old.start, old.end, line if old.start < old.end else f" {line}"),
        Edit(line_end, line_end, draft.comments_within(old, old.start, also_beside=True)),
    ]
    return checked(draft, edits, key, Sequence([*items[:index], item, *items[index + 1 :]]))


def with_value(text: str, key: str, value: Node) -> str:
    """A new key goes above the deals."""
    draft, key = Draft(text), keyword(key)
    line = _printed(draft, value)
    if entry := draft.entry(key):
        refuse_if_referred_to(draft, entry.value)
        edits = [_value_set(entry, line)]
    else:
        edits = _key_added(draft, key, line)
    return checked(draft, edits, key, value)


def without_key(text: str, key: str) -> str:
    draft = Draft(text)
    if (entry := draft.entry(key)) is None:
        return text
    if draft.top.in_brackets:
        pairs = Span(draft.top.event, draft.top.start, draft.top.end)
        pairs.parts = [Span(each.value.event, each.key.start, each.value.end) for each in draft.entries]
        edits = brackets.item_removed(draft, pairs, draft.entries.index(entry))
    else:
        edits = [draft.without_lines(entry.key.start, entry.value.end)]
    return checked(draft, edits, key, Sequence([]))


def inserted(text: str, key: str, index: int, item: Mapping) -> str:
    """Before an item that is there."""
    draft, key = Draft(text), keyword(key)
    entry, items = _list(draft, key)
    assert entry
    line, at = _printed(draft, item), entry.value.parts[index].start
    if entry.value.in_brackets:
        edit = Edit(at, at, f"{line},\n{draft.margin(at)}" if draft.starts_line(at) else f"{line}, ")
    else:
        margin = draft.margin(blocks.dash_of(draft, entry, index))
        at = draft.line_end(entry.value.parts[index - 1].end if index else entry.key.end)
        edit = Edit(at, at, f"\n{margin}- {line}")
    return checked(draft, [edit], key, Sequence([*items[:index], item, *items[index:]]))


def with_item_value(text: str, key: str, index: int, name: str, value: Node) -> str:
    """One key of one item of a list."""
    draft, key = Draft(text), keyword(key)
    entry, items, index = _item(draft, key, index)
    edit, item = _inner_value_set(draft, entry.value.parts[index], items[index], (name,), value)
    return checked(draft, [edit], key, Sequence([*items[:index], item, *items[index + 1 :]]))


def with_inner_value(text: str, key: str, names: Collection[str], value: Node) -> str:
    """One key of a mapping, which may stand there under any of its `names`. The first is its usual one."""
    draft = Draft(text)
    entry, old = draft.entry(key), draft.value(key)
    assert entry
    assert old
    edit, changed = _inner_value_set(draft, entry.value, old, names, value)
    return checked(draft, [edit], key, changed)


def with_names(text: str, renamed: Callable[[str], str | None], is_free: Callable[[str], bool]) -> str:
    """Each key or value that is `renamed`, outside the keys that hold free text. It is for the caller to check."""
    draft = Draft(text)

    def edits(span: Span) -> Iterator[Edit]:
        if span.text and (new := renamed(span.text)):
            anchor = f"&{span.event.anchor} " if span.event.anchor else ""
            yield Edit(span.start, span.end, anchor + _printed(draft, Quoted(new)))
        for place, part in enumerate(span.parts):
            if span.is_list or place % 2 == 0 or not is_free(span.parts[place - 1].text or ""):
                yield from edits(part)

    return draft.edited(edits(draft.top))


def _inner_value_set(draft: Draft, span: Span, old: Node, names: Collection[str], value: Node) -> tuple[Edit, Mapping]:
    name, *_ = names
    if not isinstance(old, Mapping) or 2 * len(old.pairs) != len(span.parts) or not old.pairs:
        raise SpliceError(f"'{name}' would go into an alias or a merge; write that out")
    for place, (key, _) in enumerate(old.pairs):
        if any(is_key(key, each) for each in names):
            edit = _value_set(Entry(*span.parts[2 * place : 2 * place + 2]), _printed(draft, value))
            return edit, Mapping([*old.pairs[:place], (key, value), *old.pairs[place + 1 :]])
    at = span.parts[0].start
    joint = ", " if span.in_brackets else "\n" + " " * (at - draft.line_start(at))
    edit = Edit(at, at, f"{_printed(draft, Scalar(name))}: {_printed(draft, value)}{joint}")
    return edit, Mapping([(Scalar(name), value), *old.pairs])


def _printed(draft: Draft, node: Node) -> str:
    return as_json(node) if draft.is_json else in_one_line(node)


def _list(draft: Draft, key: str) -> tuple[Entry | None, list[Node]]:
    entry, value = draft.entry(key), draft.value(key)
    if entry and entry.value.is_alias:
        raise SpliceError(f"'{key}' is an alias of another list; write its items out")
    if isinstance(value, Sequence):
        return entry, value.items
    if value is None or meaning(value) is None:
        return entry, []
    raise SpliceError(f"'{key}' is not a list; start each of its items with '- '")


def _item(draft: Draft, key: str, index: int) -> tuple[Entry, list[Node], int]:
    """For an item that is about to go."""
    entry, items = _list(draft, key)
    if entry is None or not -len(items) <= index < len(items):
        raise SpliceError(f"'{key}' has no such item: it holds {len(items)}")
    refuse_if_referred_to(draft, entry.value.parts[index])
    return entry, items, index % len(items)


def _value_set(entry: Entry, text: str) -> Edit:
    start, end = entry.value.start, entry.value.end
    return Edit(start, end, text if start < end else f" {text}")


def _place_for(draft: Draft, key: str) -> int:
    later = _PARTS[_PARTS.index(key) + 1 :] if key in _PARTS else ("expect",) if key == "expect-after" else _PARTS
    names = [keyword(entry.key.text or "") for entry in draft.entries]
    return next((index for index, name in enumerate(names) if name in later), len(names))


def _key_added(draft: Draft, key: str, value: str) -> list[Edit]:
    index, pair = _place_for(draft, key), f"{_printed(draft, Scalar(key))}: {value}"
    if not draft.top.in_brackets:
        return [blocks.key_added(draft, index, [pair])]
    if index:
        before = draft.entries[index - 1]
        return brackets.added_after(draft, before.key.start, before.value.end, pair)
    at = draft.text.index("{", draft.top.start) + 1
    return [Edit(at, at, f"{pair}, " if draft.entries else pair)]


def _list_added(draft: Draft, key: str, item: str) -> list[Edit]:
    if draft.top.in_brackets:
        return _key_added(draft, key, f"[{item}]")
    lines = [f"{key}:", f"{_first_indent(draft, key, was_absent=True)}- {item}"]
    return [blocks.key_added(draft, _place_for(draft, key), lines)]


def _first_indent(draft: Draft, key: str, was_absent: bool) -> str:
    usually_absent = key != "deals" or draft.value(_FIRST_HALF) is not None
    return "  " if key == _FIRST_HALF or was_absent == usually_absent else ""


def _first_added(draft: Draft, entry: Entry, key: str, item: str) -> list[Edit]:
    value = entry.value
    if value.is_list:
        is_bare = draft.text[entry.key.end : value.end] == ": []"
        if draft.top.in_brackets or not (key == _FIRST_HALF and is_bare):
            return brackets.first_added(draft, value, item)
    elif draft.top.in_brackets:
        return [_value_set(entry, f"[{item}]")]
    margin = draft.margin(entry.key.start) + _first_indent(draft, key, was_absent=False)
    return [blocks.value_cleared(draft, entry), blocks.lines_after(draft, entry, f"{margin}- {item}")]


def _only_item_removed(draft: Draft, entry: Entry, key: str) -> list[Edit]:
    edit = blocks.item_removed(draft, entry, 0)
    if key == _FIRST_HALF:
        at = entry.value.event.anchor and draft.text.index("&", entry.key.end) + len(entry.value.event.anchor)
        at = (at or draft.text.index(":", entry.key.end)) + 1
        return [Edit(at, at, " []"), edit]
    start, item = entry.key.start, entry.value.parts[0]
    as_added = f"{key}:\n{draft.margin(start)}{_first_indent(draft, key, was_absent=True)}- "
    if draft.text[start : item.start] == as_added and not edit.text and len(draft.entries) > 1:
        return [draft.without_lines(start, item.end)]
    return [edit]

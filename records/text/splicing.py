"""Changes to the text of a file that holds one record. Each gives the new text, or raises SpliceError.

Taking out an item that was just added gives the same text back. So a list shows how it was empty: brackets stay
brackets, and its dashes are indented if its key was as it usually is (absent or bare), and flush with the key if not.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import yaml

from tallyhand.records.text.files import Record, records_of
from tallyhand.records.text.nodes import NULLS, Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.parsing import _Parser, parsable, parse, parse_tidy
from tallyhand.records.text.printing import as_json, in_one_line
from tallyhand.records.text.slips import BULLETS, JSON, ParseError, mended
from tallyhand.records.values.spelling import keyword

# MERGED Where the parts of a record start and end. Nodes know only the start, and nothing of aliases or brackets.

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


# MERGED A file's text as the reader sees it, and the way back from places in that to the file's own characters.

_UNSEEN = re.compile("\r(?=\n)|\ufeff")
_PLAINER = {"\r": "\n", "\u00a0": " ", "\u202f": " ", "\u3000": " "}
_COMMENT = re.compile(r"(?<!\S)#.*")
_LINE_END = re.compile(r"\r\n?|\n")
_SIGN_OF_A_SLIP = re.compile(rf"[\t{BULLETS}]|, *(?:#|$)|:[,}}]", re.MULTILINE)
"""Mending takes as long as parsing, and changes no text that has none of these."""


class SpliceError(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Entry(NamedTuple):
    key: Span
    value: Span


def parsed(text: str) -> tuple[Record, Mapping]:
    """The only record of a file, with its slips of typing mended."""
    records = list(islice(records_of(text, ""), 2))
    if not records:
        raise SpliceError("the file holds no record; start one with 'game:' and 'players:'")
    if len(records) > 1:
        raise SpliceError("the file holds several records; give this game a file of its own")
    record, root = _mended_if_it_parses(records[0])
    if not isinstance(root, Mapping):
        raise SpliceError("the file is not a record, which has keys such as 'game:' and 'players:'")
    return record, root


def _mended_if_it_parses(record: Record) -> tuple[Record, Node]:
    """The mended text goes before the typed one, since an odd bullet may well parse, as a part of a key."""
    if root := parse_tidy(record):
        return record, root
    if _SIGN_OF_A_SLIP.search(record.text) and (text := mended(record.text)) != record.text:
        with suppress(ParseError):
            return record._replace(text=text), parse(parsable(record._replace(text=text)))
    try:
        return record, parse(parsable(record))
    except ParseError as error:
        line = record.line + record.text.count("\n", 0, error.start)
        raise SpliceError(f"line {line}: {error.message}") from None


def is_key(node: Node, key: str) -> bool:
    return isinstance(node, Scalar) and keyword(node.text) == keyword(key)


class Draft:
    """Every place is one in `text`, which has plain spaces, dashes and line ends."""

    def __init__(self, original: str) -> None:
        record, self.root = parsed(original)
        self._original = original
        self._unseen = [found.start() - count for count, found in enumerate(_UNSEEN.finditer(original))]
        text = _UNSEEN.sub("", original)
        for odd, plain in _PLAINER.items():
            text = text.replace(odd, plain)
        offset = sum(len(line) + 1 for line in text.split("\n", record.line - 1)[:-1]) + record.column - 1
        end = offset + len(record.text)
        if text.count("\n", offset, end) != record.text.count("\n"):
            raise SpliceError("the file's line ends are not the usual ones; save it as plain text")
        self.text = text[:offset] + record.text + text[end:]
        self.top = layout_of(record.text, offset)
        self.entries = list(map(Entry, self.top.parts[::2], self.top.parts[1::2]))
        self.is_json = bool(JSON.match(self.text, self.top.start))

    def entry(self, key: str) -> Entry | None:
        written = [each for each in self.entries if keyword(each.key.text or "") == keyword(key)]
        if len(written) > 1:
            raise SpliceError(f"the record has '{key}' twice; make them one")
        if not written and self.value(key):
            raise SpliceError(f"'{key}' comes from a merge or an alias; write it out in the record itself")
        return written[0] if written else None

    def value(self, key: str) -> Node | None:
        return next((value for name, value in self.root.pairs if is_key(name, key)), None)

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def margin(self, at: int) -> str:
        line = self.text[self.line_start(at) : self.line_end(at)]
        return line[: len(line) - len(line.lstrip(" "))]

    def starts_line(self, at: int) -> bool:
        return not self.text[self.line_start(at) : at].strip()

    def comments_within(self, span: Span, start: int, also_beside: bool = False) -> str:
        """Those on lines of their own from `start` to the span's end, each after its line end.

        Those that stand `also_beside` a value get a line of their own.
        """
        scalars, comments, at = [each for each in span.all() if each.text], "", start
        while found := _COMMENT.search(self.text, at, span.end):
            inside = next((each for each in scalars if each.start <= found.start() < each.end), None)
            at = max(inside.end, found.start() + 1) if inside else found.end()
            if not inside and (also_beside or self.starts_line(found.start())):
                comments += f"\n{self.margin(found.start())}{found[0]}"
        return comments

    def without_lines(self, start: int, end: int, kept: str = "") -> Edit:
        """Lines come and go with the line end before them, so a file that ends without one stays so."""
        start, end = self.line_start(start), self.line_end(end)
        return Edit(start - 1, end, kept) if start else Edit(0, min(end + 1, len(self.text)))

    def edited(self, edits: Iterable[Edit]) -> str:
        """Edits at one place come out in the order given."""
        line_end = found[0] if (found := _LINE_END.search(self._original)) else "\n"
        pieces, done = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit.start):
            pieces += [self._original[done : start + bisect_left(self._unseen, start)], text.replace("\n", line_end)]
            done = end + bisect_left(self._unseen, end)
        return "".join(pieces) + self._original[done:]


# MERGED Edits to lists and mappings that are laid out by indentation.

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


def block_item_removed(draft: Draft, entry: Entry, index: int) -> Edit:
    dash, item = dash_of(draft, entry, index), entry.value.parts[index]
    return draft.without_lines(dash, item.end, draft.comments_within(item, dash))


def value_cleared(draft: Draft, entry: Entry) -> Edit:
    """The spaces before it go too."""
    start = len(draft.text[: entry.value.start].rstrip(" "))
    return Edit(start, entry.value.end)


# MERGED Edits to lists and mappings in brackets, which JSON's are too.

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


def bracketed_item_removed(draft: Draft, within: Span, index: int) -> list[Edit]:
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


# MERGED No edit is trusted: its result is read back, and must be the old record with just the change that was meant.


def checked(draft: Draft, edits: list[Edit], key: str, value: Node) -> str:
    """The edited text, if `key` has `value` in it. An empty list may also be null, or left out."""
    text = draft.edited(edits)
    with suppress(SpliceError):
        _, root = parsed(text)
        found = [meaning(each) for name, each in root.pairs if is_key(name, key)]
        wanted = meaning(value)
        if (found == [wanted] or (wanted == [] and found in ([], [None]))) and _rest(root, key) == _rest(
            draft.root, key
        ):
            return text
    raise SpliceError(f"'{key}' is written so that changing it would change more of the record; change it in an editor")


def refuse_if_referred_to(draft: Draft, span: Span) -> None:
    if draft.text.find("&", span.start, span.end) < 0:
        return
    anchors = {each.event.anchor for each in span.all() if not each.is_alias}
    for each in draft.top.all():
        if each.is_alias and each.start >= span.end and (name := each.event.anchor) in anchors:
            raise SpliceError(f"this holds the anchor &{name}, which is used further down; write out *{name} first")


def meaning(node: Node) -> object:
    if isinstance(node, Scalar):
        # A block of text at the very end of a file gains a line end when anything follows it.
        return None if node.text in NULLS and not isinstance(node, Quoted) else node.text.rstrip("\n")
    if isinstance(node, Sequence):
        return [meaning(item) for item in node.items]
    return tuple((meaning(name), meaning(value)) for name, value in node.pairs)


def _rest(root: Mapping, key: str) -> object:
    return meaning(Mapping([pair for pair in root.pairs if not is_key(pair[0], key)]))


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
        edits = added_after(draft, last.start, last.end, line)
    else:
        edits = [item_added(draft, entry, line)]
    return checked(draft, edits, key, Sequence([*items, item]))


def removed(text: str, key: str, index: int) -> str:
    """The index counts from 0, or from the end if it is negative."""
    draft, key = Draft(text), keyword(key)
    entry, items, index = _item(draft, key, index)
    if entry.value.in_brackets:
        edits = bracketed_item_removed(draft, entry.value, index)
    elif len(items) == 1:
        edits = _only_item_removed(draft, entry, key)
    else:
        edits = [block_item_removed(draft, entry, index)]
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
        edits = bracketed_item_removed(draft, pairs, draft.entries.index(entry))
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
        margin = draft.margin(dash_of(draft, entry, index))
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
        return [key_added(draft, index, [pair])]
    if index:
        before = draft.entries[index - 1]
        return added_after(draft, before.key.start, before.value.end, pair)
    at = draft.text.index("{", draft.top.start) + 1
    return [Edit(at, at, f"{pair}, " if draft.entries else pair)]


def _list_added(draft: Draft, key: str, item: str) -> list[Edit]:
    if draft.top.in_brackets:
        return _key_added(draft, key, f"[{item}]")
    lines = [f"{key}:", f"{_first_indent(draft, key, was_absent=True)}- {item}"]
    return [key_added(draft, _place_for(draft, key), lines)]


def _first_indent(draft: Draft, key: str, was_absent: bool) -> str:
    usually_absent = key != "deals" or draft.value(_FIRST_HALF) is not None
    return "  " if key == _FIRST_HALF or was_absent == usually_absent else ""


def _first_added(draft: Draft, entry: Entry, key: str, item: str) -> list[Edit]:
    value = entry.value
    if value.is_list:
        is_bare = draft.text[entry.key.end : value.end] == ": []"
        if draft.top.in_brackets or not (key == _FIRST_HALF and is_bare):
            return first_added(draft, value, item)
    elif draft.top.in_brackets:
        return [_value_set(entry, f"[{item}]")]
    margin = draft.margin(entry.key.start) + _first_indent(draft, key, was_absent=False)
    return [value_cleared(draft, entry), lines_after(draft, entry, f"{margin}- {item}")]


def _only_item_removed(draft: Draft, entry: Entry, key: str) -> list[Edit]:
    edit = block_item_removed(draft, entry, 0)
    if key == _FIRST_HALF:
        at = entry.value.event.anchor and draft.text.index("&", entry.key.end) + len(entry.value.event.anchor)
        at = (at or draft.text.index(":", entry.key.end)) + 1
        return [Edit(at, at, " []"), edit]
    start, item = entry.key.start, entry.value.parts[0]
    as_added = f"{key}:\n{draft.margin(start)}{_first_indent(draft, key, was_absent=True)}- "
    if draft.text[start : item.start] == as_added and not edit.text and len(draft.entries) > 1:
        return [draft.without_lines(start, item.end)]
    return [edit]

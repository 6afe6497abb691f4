"""Changes to the text of a file that holds one record. Each gives the new text, or raises SpliceError.

Only the bytes of the change move. No edit is trusted: its result is read back, and must be the old record with just
the change that was meant.

Taking out an item that was just added gives the same text back. So a list shows how it was empty: brackets stay
brackets, and its dashes are indented if its key was as it usually is (absent or bare), and flush with the key if not.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any, NamedTuple

import yaml

from tallyhand.records.spelling import keyword
from tallyhand.records.text.composing import Parser
from tallyhand.records.text.files import Record, records_of
from tallyhand.records.text.nodes import NULLS, Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.parsing import parse, parse_tidy
from tallyhand.records.text.printing import as_json, in_one_line
from tallyhand.records.text.slips import BULLETS, JSON, ParseError, mended
from tallyhand.rules.wording import msg

_FIRST_HALF = "first-half"
"""Even empty it marks a whole game, so it never goes, and is `[]` without items."""
LISTS = (_FIRST_HALF, "half-time", "deals")

_UNSEEN = re.compile("\r(?=\n)|\ufeff")
_PLAINER = {"\r": "\n", "\u00a0": " ", "\u202f": " ", "\u3000": " "}
_COMMENT = re.compile(r"(?<!\S)#.*")
_DASH = re.compile(r"^ *-", re.MULTILINE)
_COMMA = re.compile(r"(?:\s|#.*\n)*,")
_REST_OF_LINE = re.compile(r" *,? *(?:#.*)?$", re.MULTILINE)
_SIGN_OF_A_SLIP = re.compile(rf"[\t{BULLETS}]|, *(?:#|$)|:[,}}]", re.MULTILINE)
"""Mending takes as long as parsing, and changes no text that has none of these."""


class SpliceError(Exception):
    """The record is written so that it cannot be changed safely."""


def appended(text: str, key: str, item: Mapping) -> str:
    draft = _Draft(text)
    (pair, items), line = draft.list_of(key), draft.printed(item)
    if pair is None and draft.top.in_brackets:
        edits = _key_added(draft, key, f" [{line}]")
    elif pair is None:
        edits = _key_added(draft, key, f"\n{_first_indent(draft, key, was_absent=True)}- {line}")
    elif not items:
        edits = _first_added(draft, pair, key, line)
    elif pair.value.in_brackets:
        edits = _added_in_brackets(draft, pair.value.parts[-1].start, pair.value.parts[-1].end, line)
    else:
        edits = [_lines_after(draft, pair, f"{draft.margin(_dash_of(draft, pair, 0))}- {line}")]
    return draft.checked(edits, key, Sequence([*items, item]))


def inserted(text: str, key: str, index: int, item: Mapping) -> str:
    """Before an item that is there."""
    draft = _Draft(text)
    pair, items = draft.list_of(key)
    assert pair
    line, at = draft.printed(item), pair.value.parts[index].start
    if pair.value.in_brackets:
        edit = _put(at, f"{line},\n{draft.margin(at)}" if draft.starts_line(at) else f"{line}, ")
    else:
        at = draft.line_end(pair.value.parts[index - 1].end if index else pair.key.end)
        edit = _put(at, f"\n{draft.margin(_dash_of(draft, pair, index))}- {line}")
    return draft.checked([edit], key, Sequence([*items[:index], item, *items[index:]]))


def removed(text: str, key: str, index: int) -> str:
    """The index counts from 0, or from the end if it is negative."""
    draft = _Draft(text)
    pair, items, index = draft.item_to_change(key, index)
    if pair.value.in_brackets:
        edits = _removed_from_brackets(draft, pair.value, index)
    else:
        edits = _removed_from_block(draft, pair, key, index)
    return draft.checked(edits, key, Sequence(items[:index] + items[index + 1 :]))


def replaced(text: str, key: str, index: int, item: Mapping) -> str:
    draft = _Draft(text)
    pair, items, index = draft.item_to_change(key, index)
    old = pair.value.parts[index]
    comments = _put(draft.line_end(old.end), draft.comments_within(old, old.start, also_beside=True))
    edits = [_in_place_of(old, draft.printed(item)), comments]
    return draft.checked(edits, key, Sequence([*items[:index], item, *items[index + 1 :]]))


def with_value(text: str, key: str, value: Node | None) -> str:
    """A new key goes above the deals. None takes the key out."""
    draft = _Draft(text)
    pair = draft.pair(key)
    if value and pair:
        draft.refuse_if_referred_to(pair.value)
        edits = [_in_place_of(pair.value, draft.printed(value))]
    elif value:
        edits = _key_added(draft, key, f" {draft.printed(value)}")
    elif pair is None:
        return text
    elif draft.top.in_brackets:
        pairs = [_Span(each.value.event, each.key.start, each.value.end, []) for each in draft.pairs]
        edits = _removed_from_brackets(draft, draft.top._replace(parts=pairs), draft.pairs.index(pair))
    else:
        edits = [draft.without_lines(pair.key.start, pair.value.end)]
    return draft.checked(edits, key, value or Sequence([]))


def with_item_value(text: str, key: str, index: int, name: str, value: Node) -> str:
    """One key of one item of a list."""
    draft = _Draft(text)
    pair, items, index = draft.item_to_change(key, index)
    edit, item = _inner_value_set(draft, pair.value.parts[index], items[index], [name], value)
    return draft.checked([edit], key, Sequence([*items[:index], item, *items[index + 1 :]]))


def with_inner_value(text: str, key: str, names: Collection[str], value: Node) -> str:
    """One key of a mapping, which may stand there under any of its `names`. The first is its usual one."""
    draft = _Draft(text)
    pair = draft.pair(key)
    assert pair
    edit, changed = _inner_value_set(draft, pair.value, draft.value(key), names, value)
    return draft.checked([edit], key, changed)


def with_names(text: str, renamed: Callable[[str], str | None], is_free: Callable[[str], bool]) -> str:
    """Each key or value that is `renamed`, outside the keys that hold free text. It is for the caller to check."""
    draft = _Draft(text)

    def edits(span: _Span) -> Iterator[_Edit]:
        if span.text and (new := renamed(span.text)):
            anchor = f"&{span.event.anchor} " if span.event.anchor else ""
            yield _in_place_of(span, anchor + draft.printed(Quoted(new)))
        for place, part in enumerate(span.parts):
            if span.is_list or place % 2 == 0 or not is_free(span.parts[place - 1].text):
                yield from edits(part)

    return draft.edited(edits(draft.top))


class _Span(NamedTuple):
    """Where a part of the record starts and ends. Nodes know only the start, and nothing of aliases or brackets."""

    event: Any
    start: int
    end: int
    parts: "list[_Span]"
    """Those of a mapping are its keys and values in turn."""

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
    def text(self) -> str:
        """Only a scalar has any."""
        return getattr(self.event, "value", "")

    def all(self) -> "list[_Span]":
        return [self, *(span for part in self.parts for span in part.all())]


class _Pair(NamedTuple):
    key: _Span
    value: _Span


class _Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class _Draft:
    """A file as the reader sees it. Every place is one in `text`, which has plain spaces, dashes and line ends."""

    def __init__(self, original: str) -> None:
        record, self._root = _parsed(original)
        self._original = original
        text = _UNSEEN.sub("", original)
        for odd, plain in _PLAINER.items():
            text = text.replace(odd, plain)
        offset = sum(len(line) + 1 for line in text.split("\n", record.line - 1)[:-1]) + record.column - 1
        end = offset + len(record.text)
        if text.count("\n", offset, end) != record.text.count("\n"):
            raise SpliceError(msg("the file's line ends are not the usual ones; save it as plain text"))
        self.text = text[:offset] + record.text + text[end:]
        try:
            self.top = _layout(record.text, offset)
        except yaml.YAMLError:  # JSON that is no YAML, as with a tab before it or a key of a thousand letters
            raise SpliceError(msg("its JSON has an unusual layout or character; change it in an editor")) from None
        self.pairs = list(map(_Pair, self.top.parts[::2], self.top.parts[1::2]))
        self.printed: Callable[[Node], str] = as_json if JSON.match(self.text, self.top.start) else in_one_line

    def pair(self, key: str) -> _Pair | None:
        written = [each for each in self.pairs if keyword(each.key.text) == key]
        if len(written) > 1:
            raise SpliceError(msg("the record has '{key}' twice; make them one", key=key))
        if not written and self.value(key):
            raise SpliceError(msg("'{key}' comes from a merge or an alias; write it out in the record itself", key=key))
        return written[0] if written else None

    def value(self, key: str) -> Node | None:
        return next((value for name, value in self._root.pairs if _is_key(name, key)), None)

    def list_of(self, key: str) -> tuple[_Pair | None, list[Node]]:
        pair, value = self.pair(key), self.value(key)
        if pair and pair.value.is_alias:
            raise SpliceError(msg("'{key}' is an alias of another list; write its items out", key=key))
        if isinstance(value, Sequence):
            return pair, value.items
        if value is None or _meaning(value) is None:
            return pair, []
        raise SpliceError(msg("'{key}' is not a list; start each of its items with '- '", key=key))

    def item_to_change(self, key: str, index: int) -> tuple[_Pair, list[Node], int]:
        pair, items = self.list_of(key)
        if pair is None or not -len(items) <= index < len(items):
            raise SpliceError(msg("'{key}' has no such item: it holds {items}", key=key, items=len(items)))
        self.refuse_if_referred_to(pair.value.parts[index])
        return pair, items, index % len(items)

    def refuse_if_referred_to(self, span: _Span) -> None:
        anchors = {each.event.anchor for each in span.all() if not each.is_alias} - {None}
        for each in self.top.all() if anchors else ():
            if each.is_alias and each.start >= span.end and (name := each.event.anchor) in anchors:
                raise SpliceError(
                    msg("this holds the anchor &{name}, which is used further down; write out *{name} first", name=name)
                )

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def margin(self, at: int) -> str:
        line = self.text[self.line_start(at) : self.line_end(at)]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def starts_line(self, at: int) -> bool:
        return not self.text[self.line_start(at) : at].strip()

    def inside(self, span: _Span) -> int:
        """Just after its opening bracket."""
        return self.text.index("[" if span.is_list else "{", span.start) + 1

    def comments_within(self, span: _Span, start: int, also_beside: bool = False) -> str:
        """Those on lines of their own from `start` to the span's end, and `also_beside` a value, each on a new line."""
        scalars, comments, at = [each for each in span.all() if each.text], "", start
        while found := _COMMENT.search(self.text, at, span.end):
            scalar = next((each for each in scalars if each.start <= found.start() < each.end), None)
            at = max(scalar.end, found.start() + 1) if scalar else found.end()
            if not scalar and (also_beside or self.starts_line(found.start())):
                comments += f"\n{self.margin(found.start())}{found[0]}"
        return comments

    def without_comma_after(self, at: int) -> _Edit | None:
        found = _COMMA.match(self.text, at)
        return _Edit(found.end() - 1, found.end()) if found else None

    def without_lines(self, start: int, end: int, kept: str = "") -> _Edit:
        """Lines come and go with the line end before them, so a file that ends without one stays so."""
        start, end = self.line_start(start), self.line_end(end)
        return _Edit(start - 1, end, kept) if start else _Edit(0, min(end + 1, len(self.text)))

    def edited(self, edits: Iterable[_Edit]) -> str:
        """In the file's own characters. Edits at one place come out in the order given."""
        original, pieces, done = self._original, [], 0
        line_end = found[0] if (found := re.search(r"\r\n?|\n", original)) else "\n"
        unseen = [each.start() - count for count, each in enumerate(_UNSEEN.finditer(original))]
        for start, end, text in sorted(edits, key=lambda edit: edit.start):
            pieces += [original[done : start + bisect_left(unseen, start)], text.replace("\n", line_end)]
            done = end + bisect_left(unseen, end)
        return "".join(pieces) + original[done:]

    def checked(self, edits: list[_Edit], key: str, value: Node) -> str:
        """The edited text, if `key` has `value` in it and all else stays. An empty list may be null, or left out."""
        text, wanted = self.edited(edits), _meaning(value)
        with suppress(SpliceError):
            _, root = _parsed(text)
            found = [_meaning(each) for name, each in root.pairs if _is_key(name, key)]
            has_it = found == [wanted] or (wanted == [] and found in ([], [None]))
            if has_it and _meaning_without(root, key) == _meaning_without(self._root, key):
                return text
        raise SpliceError(
            msg(
                "'{key}' is written so that changing it would change more of the record; change it in an editor",
                key=key,
            )
        )


def _parsed(text: str) -> tuple[Record, Mapping]:
    """The only record of a file, with its slips of typing mended."""
    records = list(islice(records_of(text, ""), 2))
    if not records:
        raise SpliceError(msg("the file holds no record; start one with 'game:' and 'players:'"))
    if len(records) > 1:
        raise SpliceError(msg("the file holds several records; give this game a file of its own"))
    record, root = _mended_if_it_parses(records[0])
    if not isinstance(root, Mapping):
        raise SpliceError(msg("the file is not a record, which has keys such as 'game:' and 'players:'"))
    return record, root


def _mended_if_it_parses(record: Record) -> tuple[Record, Node]:
    """The mended text goes before the typed one, since an odd bullet may well parse, as a part of a key."""
    if root := parse_tidy(record):
        return record, root
    if _SIGN_OF_A_SLIP.search(record.text) and (text := mended(record.text)) != record.text:
        with suppress(ParseError):
            return record._replace(text=text), parse(record._replace(text=text))
    try:
        return record, parse(record)
    except ParseError as error:
        line = record.line + record.text.count("\n", 0, error.start)
        raise SpliceError(msg("line {line}: {cause}", line=line, cause=error.message)) from None


def _layout(text: str, offset: int) -> _Span:
    """The text stands at `offset` in its file."""
    # YAML refuses JSON's halves of an emoji, and joining them would move the end of their string.
    parser = Parser(re.sub(r"\\u[dD](?=[89a-fA-F])", r"\\u4", text))
    opened = [_Span(None, 0, 0, [])]
    for event in iter(parser.get_event, None):
        kind, start, end = type(event), event.start_mark.index, event.end_mark.index
        if kind is yaml.ScalarEvent or kind is yaml.AliasEvent:
            if kind is yaml.ScalarEvent and event.style in ("|", ">"):
                keeps_blank_lines = re.match(r"(?:[&!]\S*\s+)*[|>]\d?\+", block := text[start:end])
                end = start + len(block.removesuffix("\n") if keeps_blank_lines else block.rstrip())
            opened[-1].parts.append(_Span(event, offset + start, offset + end, []))
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            opened.append(_Span(event, offset + start, 0, []))
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            span = opened.pop()  # to the parser a block runs on over the comments after it
            opened[-1].parts.append(span._replace(end=offset + end if span.in_brackets else span.parts[-1].end))
    return opened[0].parts[0]


def _is_key(node: Node, key: str) -> bool:
    return isinstance(node, Scalar) and keyword(node.text) == key


def _meaning(node: Node) -> object:
    if isinstance(node, Scalar):
        # A block of text at the very end of a file gains a line end when anything follows it.
        return None if node.text in NULLS and not isinstance(node, Quoted) else node.text.rstrip("\n")
    if isinstance(node, Sequence):
        return [_meaning(item) for item in node.items]
    return tuple((_meaning(name), _meaning(value)) for name, value in node.pairs)


def _meaning_without(root: Mapping, key: str) -> object:
    return _meaning(Mapping([pair for pair in root.pairs if not _is_key(pair[0], key)]))


def _put(at: int, text: str) -> _Edit:
    return _Edit(at, at, text)


def _in_place_of(old: _Span, text: str) -> _Edit:
    return _Edit(old.start, old.end, text if old.start < old.end else f" {text}")


def _inner_value_set(
    draft: _Draft, span: _Span, old: Node | None, names: Collection[str], value: Node
) -> tuple[_Edit, Mapping]:
    name, *_ = names
    if not isinstance(old, Mapping) or 2 * len(old.pairs) != len(span.parts) or not old.pairs:
        raise SpliceError(msg("'{key}' would go into an alias or a merge; write that out", key=name))
    for place, (key, _) in enumerate(old.pairs):
        if any(_is_key(key, keyword(each)) for each in names):
            edit = _in_place_of(span.parts[2 * place + 1], draft.printed(value))
            return edit, Mapping([*old.pairs[:place], (key, value), *old.pairs[place + 1 :]])
    at = span.parts[0].start
    joint = ", " if span.in_brackets else "\n" + " " * (at - draft.line_start(at))
    edit = _put(at, f"{draft.printed(Scalar(name))}: {draft.printed(value)}{joint}")
    return edit, Mapping([(Scalar(name), value), *old.pairs])


def _key_added(draft: _Draft, key: str, after_the_colon: str) -> list[_Edit]:
    """It goes before the first key that usually follows it."""
    later = LISTS[LISTS.index(key) + 1 :] if key in LISTS else ("expect",) if key == "expect-after" else LISTS
    earlier = list(takewhile(lambda pair: keyword(pair.key.text) not in later, draft.pairs))
    text = f"{draft.printed(Scalar(key))}:{after_the_colon}"
    if draft.top.in_brackets and earlier:
        return _added_in_brackets(draft, earlier[-1].key.start, earlier[-1].value.end, text)
    if draft.top.in_brackets:
        return [_put(draft.inside(draft.top), f"{text}, " if draft.pairs else text)]
    first = draft.pairs[0].key.start
    lines = "\n".join(draft.margin(first) + line for line in text.split("\n"))
    return [_lines_after(draft, earlier[-1], lines) if earlier else _put(draft.line_start(first), f"{lines}\n")]


def _first_indent(draft: _Draft, key: str, was_absent: bool) -> str:
    usually_absent = key != "deals" or draft.value(_FIRST_HALF) is not None
    return "  " if key == _FIRST_HALF or was_absent == usually_absent else ""


def _first_added(draft: _Draft, pair: _Pair, key: str, item: str) -> list[_Edit]:
    value = pair.value
    is_bare_first_half = key == _FIRST_HALF and draft.text[pair.key.end : value.end] == ": []"
    if value.is_list and (draft.top.in_brackets or not is_bare_first_half):
        at = draft.inside(value)  # the closing bracket is not moved, so that taking the item out restores any spacing
        if "\n" not in draft.text[draft.top.start : draft.top.end]:
            return [_put(at, item)]
        at = draft.line_end(at) if _REST_OF_LINE.match(draft.text, at) else at
        return [_put(at, f"\n{draft.margin(value.start)}  {item}")]
    if draft.top.in_brackets:
        return [_in_place_of(value, f"[{item}]")]
    margin = draft.margin(pair.key.start) + _first_indent(draft, key, was_absent=False)
    cleared = _Edit(len(draft.text[: value.start].rstrip(" ")), value.end)
    return [cleared, _lines_after(draft, pair, f"{margin}- {item}")]


def _dash_of(draft: _Draft, pair: _Pair, index: int) -> int:
    before = pair.value.parts[index - 1] if index else pair.key
    if not (dash := _DASH.search(draft.text, before.end, pair.value.parts[index].start)):
        raise SpliceError(msg("an item of the list does not start its line; put each '-' on a new line"))
    return dash.end() - 1


def _lines_after(draft: _Draft, pair: _Pair, lines: str) -> _Edit:
    """Comments indented under a key belong to it, and the others to what follows."""
    at = draft.line_end(pair.value.end)
    comments = re.compile(rf"(?:(?:\n *)*\n{draft.margin(pair.key.start)} +#.*)+").match(draft.text, at)
    return _put(comments.end() if comments else at, f"\n{lines}")


def _removed_from_block(draft: _Draft, pair: _Pair, key: str, index: int) -> list[_Edit]:
    dash, item, start = _dash_of(draft, pair, index), pair.value.parts[index], pair.key.start
    edit = draft.without_lines(dash, item.end, draft.comments_within(item, dash))
    if len(pair.value.parts) > 1:
        return [edit]
    if key == _FIRST_HALF:
        opening = f"&{anchor}" if (anchor := pair.value.event.anchor) else ":"
        return [_put(draft.text.index(opening, pair.key.end) + len(opening), " []"), edit]
    as_added = f"{key}:\n{draft.margin(start)}{_first_indent(draft, key, was_absent=True)}- "
    was_absent = draft.text[start : item.start] == as_added and not edit.text and len(draft.pairs) > 1
    return [draft.without_lines(start, item.end) if was_absent else edit]


def _added_in_brackets(draft: _Draft, start: int, end: int, item: str) -> list[_Edit]:
    """After the item from `start` to `end`, and set off as that is."""
    if not draft.starts_line(start):
        return [_put(end, f", {item}")]
    line, comma, line_end = f"\n{draft.margin(start)}{item}", draft.without_comma_after(end), draft.line_end(end)
    if not _REST_OF_LINE.match(draft.text, end) or (comma and comma.start > line_end):
        return [_put(end, f",{line}")]
    return [_put(line_end, f"{line},")] if comma else [_put(end, ","), _put(line_end, line)]


def _removed_from_brackets(draft: _Draft, within: _Span, index: int) -> list[_Edit]:
    item = within.parts[index]
    before = within.parts[index - 1].end if index else draft.inside(within)
    own_comma = draft.without_comma_after(item.end)
    comma = own_comma or (draft.without_comma_after(before) if index else None)
    commas, comments = [comma] if comma else [], draft.comments_within(item, item.start)
    if draft.starts_line(item.start) and _REST_OF_LINE.match(draft.text, item.end):
        lines = draft.without_lines(item.start, item.end, comments)
        if not own_comma or own_comma.start < lines.end:
            return [lines] if own_comma else [lines, *commas]
    if not comments and "#" not in draft.text[before : item.start]:
        if index or not own_comma:
            return [_Edit(before, item.end)]
        if len(within.parts) > 1 and "#" not in draft.text[item.end : within.parts[1].start]:
            return [_Edit(item.start, within.parts[1].start)]
    return [_Edit(item.start, item.end, comments and f"{comments}\n{draft.margin(item.start)}"), *commas]

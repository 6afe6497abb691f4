"""No edit is trusted: its result is read back, and must be the old record with just the change that was meant."""

from contextlib import suppress

from tallyhand.records.splicing.draft import Draft, Edit, SpliceError, is_key, parsed
from tallyhand.records.splicing.layout import Span
from tallyhand.records.text.nodes import NULLS, Mapping, Node, Quoted, Scalar, Sequence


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

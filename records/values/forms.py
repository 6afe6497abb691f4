"""A form is a mapping with known keys. Its class is the one definition behind the reader, the writer and the schema."""

import re
from collections.abc import Callable, Collection
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar, cast

from tallyhand.records.spelling import keyword, nearest, quoted
from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence
from tallyhand.records.text.slips import BULLETS
from tallyhand.records.values.free_text import keys_within
from tallyhand.records.values.kinds import (
    COLON_HINT,
    COMMA_HINT,
    NOTHING,
    Kind,
    Schema,
    Writer,
    free,
    is_empty,
    wrong_shape,
)
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.wording import joined, msg

T = TypeVar("T")
F = TypeVar("F", bound="Form")

Values: TypeAlias = dict[str, Any]
"""What a form holds, by key and in order."""

_OTHER_WORDS = {
    word: key
    for key, words in (
        ("takes", "capture captures captured took taken take prende presa"),
        ("plays", "moves play played turns actions giocate ходы"),
    )
    for word in words.split()
}
"""What other programs call the keys without which a play would go unjudged."""
_SURELY_MEANT = 0.75
_WITHOUT_KEYS = ("plays", "rules")
"""Their values have no room for the user's own keys."""
_HARMLESS = {"game", "format", "table"}
"""Everyday words, whose loss within free text changes no score."""
_SENTENCE = r"(?<!\S)(?:(?!pass|пас)[^\W\d_]{2,}(?: |[.!?]?$)){3}"
_FIGURE = r"\W?\d[\d.,]* ?\S*"


class Key(NamedTuple):
    kind: Kind[Any]
    meaning: str
    attribute: str = ""
    also: tuple[str, ...] = ()
    """Its names in the game's own language."""


def key(kind: Kind[T], meaning: str, also: tuple[str, ...] = ()) -> T | None:
    """Declare a key of a form. On a form that has been read, the attribute is its value, or None."""
    return cast(T, Key(kind, meaning, also=also))


class Form:
    what: ClassVar[str]
    keys: ClassVar[dict[str, Key]] = {}
    _names: ClassVar[frozenset[str]]
    _other_names: ClassVar[dict[str, str]]
    _readers: ClassVar[dict[str, tuple[str, Callable[[Reader, Node], Any]]]]
    """Each key's attribute, and the function that reads its value."""
    is_annotated: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        declared = {attribute: value for attribute, value in vars(cls).items() if isinstance(value, Key)}
        cls.keys = dict(cls.keys)
        for attribute, each in declared.items():
            cls.keys[attribute.replace("_", "-")] = each._replace(attribute=attribute)
            setattr(cls, attribute, None)
        cls._names = frozenset(cls.keys)
        cls._readers = {name: (each.attribute, each.kind.read) for name, each in cls.keys.items()}
        cls._other_names = {other: name for name, each in cls.keys.items() for other in each.also}

    def __init__(self, reader: Reader, node: Node) -> None:
        """Sort out the keys; `read` then reads their values."""
        if not isinstance(node, Mapping):
            raise wrong_shape(reader, node, msg("{form}, written as 'key: value' pairs", form=self.what))
        self.reader, self.node = reader, node
        if self.is_annotated:
            reader.deal = node
        self.unreadable: set[str] = set()
        self.in_doubt = False
        """Whether a key that seems missing may be one that could not be read."""
        self.nodes: dict[str, Node] = {name.text: value for name, value in node.pairs if isinstance(name, Scalar)}
        if len(self.nodes) < len(node.pairs) or not self._names.issuperset(self.nodes):
            self._sort_out_keys()

    def read(self: F, *names: str) -> F:
        """Read the named keys, or all that are left. Those with a problem go to `unreadable`."""
        reader, nodes, readers, values = self.reader, self.nodes, self._readers, self.__dict__
        for name in names or tuple(nodes):
            if name not in nodes:
                continue
            node, (attribute, read) = nodes[name], readers[name]
            if attribute in values:
                continue
            if isinstance(node, Scalar) and node.text in NOTHING and is_empty(reader, node):
                del nodes[name]
                continue
            if read is free.read and (not isinstance(node, Scalar) or ":" in node.text):
                self._refuse_swallowed(name, node)
            try:
                values[attribute] = value = read(reader, node)
                if value is None:
                    del nodes[name]
            except ReportedError:
                values[attribute] = None
                self.unreadable.add(name)
        return self

    def values(self) -> Values:
        """All that was read, for `write`. Free keys keep their nodes, since anything may stand under them."""
        values: Values = {}
        for name_node, node in self.node.pairs:
            text = name_node.text if isinstance(name_node, Scalar) else ""
            if (name := self.name_of(text)) not in self.keys:
                values[text] = node
            elif name in self.nodes:
                key = self.keys[name]
                is_verbatim = key.kind is free or (name in _WITHOUT_KEYS and _holds_own_keys(node))
                values[name] = node if is_verbatim else getattr(self, key.attribute)
        return values

    @classmethod
    def write(cls, writer: Writer, values: "Values | Form") -> Mapping:
        """The node from which these values would be read. None is left out."""
        given = values.values() if isinstance(values, Form) else values
        return Mapping([(Scalar(name), cls._node(writer, name, v)) for name, v in given.items() if v is not None])

    @classmethod
    def _node(cls, writer: Writer, name: str, value: Any) -> Node:
        kind = cls.keys[name].kind if name in cls.keys else free
        return value if isinstance(value, Node) else kind.write(writer, value)

    def at(self, name: str) -> Node:
        """Where to point for a key: at its value, or at the form if it is left out."""
        return self.nodes.get(name, self.node)

    def error(self, name: str, code: str, message: str) -> ReportedError:
        if code == "missing-key" and (self.in_doubt or self.unreadable - {"expect"}):
            return ReportedError()
        return self.reader.error(self.at(name), code, message, lacking=name if code == "missing-key" else "")

    def require(self, *names: str) -> bool:
        """Report those that are missing, and tell whether all could be read."""
        missing = [name for name in names if name not in self.nodes]
        for name in () if self.in_doubt else missing:
            message = msg("{form} needs '{key}': {meaning}", form=self.what, key=name, meaning=self.keys[name].meaning)
            self.reader.error(self.node, "missing-key", message, name)
        return not missing and self.unreadable.isdisjoint(names)

    @classmethod
    def schema(cls, required: Collection[str] = ()) -> Schema:
        described = {
            name: {"description": each.meaning, "anyOf": [each.kind.schema, {"type": "null"}]}
            for name, each in cls.keys.items()
        }
        described |= {other: described[name] for other, name in cls._other_names.items()}
        schema: Schema = {"type": "object", "properties": described, "additionalProperties": False}
        schema["patternProperties"] = {"^x-": {}, r"^\$schema$": {}}
        return schema | ({"required": list(required)} if required else {})

    @classmethod
    def kind(cls: type[F]) -> Kind[F]:
        """The form as the value of another form's key."""

        def read(reader: Reader, node: Node) -> F:
            form = cls(reader, node).read()
            if form.unreadable:
                raise ReportedError
            return form

        return Kind(read, cls.schema(), cls.write)

    @classmethod
    def name_of(cls, text: str) -> str:
        """A key as it is declared, however it is spelt."""
        word = keyword(text)
        return cls._other_names.get(word, word)

    def home_of(self, name: str) -> str | None:
        """For a key that belongs further in, the key that it belongs under."""
        return None

    def hint_for(self, name: str) -> str:
        """What else such a key may have been meant for."""
        return ""

    def _sort_out_keys(self) -> None:
        """Some key is spelt in another way, repeated, free or unknown."""
        self.nodes = {}
        seen: dict[str, Node] = {}
        for name_node, value in self.node.pairs:
            text = name_node.text if isinstance(name_node, Scalar) else ""
            name = text if text in self.keys else self.name_of(text)
            if name in seen:
                message = msg(
                    "{word} is given twice, first on line {line}",
                    word=quoted(text),
                    line=self.reader.line_of(seen[name]),
                )
                if name == "game":
                    message = joined("; ", (message, msg("a line '---' divides records")))
                self.reader.error(name_node, "repeated-key", message)
                self.unreadable.add(name)
            elif name in self.keys:
                self.nodes[name] = value
            elif not is_own_key(name):
                self._unknown(name_node, text, value)
            seen.setdefault(name, name_node)

    def _unknown(self, name_node: Node, text: str, value: Node) -> None:
        name, bare = keyword(text), isinstance(value, Scalar) and not value.text
        home, meant = self.home_of(name), nearest(name, self.keys, _SURELY_MEANT)
        if (usual := _OTHER_WORDS.get(name)) in self.keys:
            meant = usual
        if bare and ":" in name:
            advice = COLON_HINT
        elif bare and (name.isdecimal() or self.reader.seat_of(text) is not None):
            advice = COMMA_HINT
        elif home:
            advice = joined("; ", (msg("it belongs under '{key}'", key=home), self.hint_for(name)))
        elif likely := meant or nearest(name, self.keys):
            advice = msg("did you mean '{word}'?", word=likely)
        else:
            advice = msg("the nearest is '{key}', and your own start with 'x-'", key=nearest(name, self.keys, 0))
        message = msg("{word} is not a key of {form}; {advice}", word=quoted(text), form=self.what, advice=advice)
        lost = home or (meant if meant and self.keys[meant].kind is not free else None)
        if self.reader.spares_unknown_keys and not lost and not bare:
            self.reader.warn(name_node, "unknown-key", message)
            self._refuse_swallowed(name, value)
            return
        # What the key was meant to say is unknown, so nothing that depends on it can be judged.
        self.in_doubt = True
        if lost or not self.is_annotated:
            self.unreadable.add(lost or name)
        self.reader.error(name_node, "unknown-key", message)

    def _refuse_swallowed(self, name: str, node: Node) -> None:
        """One error for the free key `name`, at the first key inside it that would have counted outside."""
        for key, value in keys_within(node, self.reader.record.text):
            if self._would_count(self.name_of(key.text.lstrip(BULLETS)), value):
                message = msg(
                    "{word} stands inside '{key}', which is free text, so it would not count; check the indentation",
                    word=quoted(key.text),
                    key=name,
                )
                self.reader.error(key, "swallowed-key", message)
                return

    def _would_count(self, name: str, value: Node | None) -> bool:
        """`rules: sochi` would, and `rules: as Vera remembers them` is a remark."""
        text = value.text if isinstance(value, Scalar) else ""
        if name in _HARMLESS:
            return False
        if name not in self.keys:
            return bool(name in ("deals", "rules") or self.home_of(name)) and not re.search(_SENTENCE, text[:200])
        if (kind := self.keys[name].kind) is free:
            return False
        if value is None or (name in ("stake", "target") and re.fullmatch(_FIGURE, text)):
            return True
        trial = Reader(self.reader.record._replace(text=""))  # its problems are dropped, so need no places
        trial.seat_players(self.reader.names)
        trial.notation = self.reader.notation
        try:
            kind.read(trial, value)
        except ReportedError:
            return False
        return True


def is_own_key(name: str) -> bool:
    """It is the user's, and is never looked at."""
    return name.startswith("x-") or name == "$schema"


def _holds_own_keys(node: Node) -> bool:
    if isinstance(node, Mapping):
        return any(isinstance(name, Scalar) and is_own_key(keyword(name.text)) for name, _ in node.pairs)
    return isinstance(node, Sequence) and any(map(_holds_own_keys, node.items))


class Annotated(Form):
    """A record or a deal, which may carry notes."""

    is_annotated = True
    title = key(free, msg("a heading, shown with the score"))
    date = key(free, msg("free text"))
    place = key(free, msg("free text"))
    source = key(free, msg("free text"))
    note = key(free, msg("free text"))
    id = key(free, msg("free text or a number, which JSON output repeats"))
    round = key(free, msg("free text or a number"))
    board = key(free, msg("free text or a number: deals with the same cards share it"))

"""The keywords of a Preference line, and the values that follow them."""

from tallyhand.records.preference.words import contract_named
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Sequence
from tallyhand.records.values.line_words import NOTES, Keys, LineError, Words, mapping_of, vocabulary
from tallyhand.records.values.spelling import keyword

FLAGS = {
    "open": "светлая всветлую",
    "blind": "втемную втёмную темная тёмная",
    "no-talon": "без-прикупа",
    "talon-refused": "отказ",
    "invited": "приглашен приглашён",
    "all-to-pool": "в-пулю",
    "conceded": "concede сдался сдалась без-трех без-трёх",
    "no-discard": "без-сноса",
    "last-lap": "последний-круг",
}
VALUED = {
    "dealer": "сдавал сдавала",
    "declarer": "играл играла",
    "revoke": "ренонс",
    "blind-pass": "пас-втемную пас-втёмную",
    "table-talk": "подсказка",
    "down": "без",
    "talon-tricks": "",
    "misdeals": "пересдачи",
    "talon": "прикуп",
    "discard": "снос",
    "penalties": "penalty штраф",
    "auction": "торговля",
    "hands": "",
    "plays": "",
}
_ENTRIES = {
    "joins": "join садится пришел пришёл пришла",
    "leaves": "leave уходит ушел ушёл ушла",
    "pool": "пуля",
    "hill": "гора",
    "whists": "висты",
}
_OTHERS = {
    "all-pass": "allpass rasp raspasy расп распас распасы распасовка",
    "misere": "мизер",
    "pass": "none пас",
    "both": "оба обе",
    "half-whist": "half полвиста",
    "whist": "вист",
    **dict.fromkeys(("contract", "whisters", "tricks", "true", "false"), ""),
}
KEYWORDS = vocabulary(FLAGS | VALUED | _ENTRIES | _OTHERS)
_CALLS = ("pass", "пас", "here", "здесь", "blind", "втемную", "no-talon")


def value_of(key: str, words: Words) -> Node:
    match key:
        case "dealer" | "declarer" | "revoke":
            return words.needed(words.take_name(), f"Whose name goes with '{key}'?")
        case "blind-pass" | "table-talk":
            first = words.needed(words.take_name(), f"Whose names go with '{key}'?")
            return Sequence([first, *words.take_names()], first.start)
        case "down" | "talon-tricks" | "misdeals":
            return words.needed(words.take_number(), f"Which number goes with '{key}'?")
        case "talon" | "discard":
            return words.needed(words.take_cards(most=2), f"Which two cards were the {key}?")
        case "plays":
            return words.needed(words.take_cards(), "Which cards were played?")
        case "auction":
            return words.needed(words.take_while(_is_call), "What were the calls?")
        case "penalties" | "hands":
            return _by_name(key, words)
    return words.take_note(key)


def entry_keys(words: Words) -> Keys:
    """Those of an entry that is no deal, if the line is one."""
    keys, columns = Keys(), Keys()
    while (key := words.next_keyword()) in _ENTRIES or (key in NOTES and (keys or columns)):
        start = words.take().start
        if key == "joins":
            name = words.needed(words.take_while(lambda word: keyword(word) not in KEYWORDS | NOTES), "Who joins?")
            if name.text[0] != '"' and (
                "," in name.text or any(words.reader.seat_of(word) is not None for word in name.text.split()[1:])
            ):
                raise LineError("one player joins at a time, and sits where the rules say", name.start)
            words.put(keys, key, Quoted(name.text.strip('"'), name.start))
        elif key == "leaves":
            words.put(keys, key, words.needed(words.take_name(), "Who leaves?"))
        elif key in _ENTRIES and key:
            words.put(columns, key, _by_name(key, words))
            keys["adjust"] = Mapping(mapping_of(columns).pairs, start)
        elif key:
            words.put(keys, key, words.take_note(key))
    if keys and words.left:
        raise words.unknown()
    return keys


def _by_name(key: str, words: Words) -> Mapping:
    pairs: list[tuple[Node, Node]] = []
    name: Quoted | None = words.needed(words.take_name(), f"Whose {key}?")
    while name:
        value: Node
        if key == "hands":
            value = words.needed(words.take_cards(), f"Which cards did {name.text} hold?")
        elif key == "whists":
            against = words.needed(words.take_name(), f"Against whom does {name.text} write?")
            value = Mapping([(against, words.needed(words.take_number(signed=True), "How many?"))], against.start)
        else:
            value = words.needed(words.take_number(signed=True), "How many points?")
        pairs.append((name, value))
        name = words.take_name()
    return Mapping(pairs, pairs[0][0].start)


def _is_call(word: str) -> bool:
    bid = contract_named(word)
    return keyword(word) in _CALLS or (bid is not None and bid.strain is not None)

"""Why a text is not YAML, in the terms of the person who typed it."""

import re

import yaml

from tallyhand.records.text.files import CONTENT, UNDECODABLE
from tallyhand.records.text.nodes import MOST_DEPTH

# MERGED Slips of typing that YAML refuses, but that can mean only one thing.
# MERGED Each is mended by one character in place of one, so every position in the mended text is that of the file.

BULLETS = "–—−‒‐‑•·●◦▪‣*"
"""What phones, word processors and Markdown put for a list's dash."""

_PART = re.compile(
    rf"""
      (?P<text>
          (?<![^\s\[{{,:]) (?: "[^"\\\n]*(?:\\.[^"\\\n]*)*" | '[^'\n]*(?:''[^'\n]*)*' )
        | (?<!\S) \#.*
        | (?<=[ ]) [|>][-+]?[ ]*\n+ (?P<margin>[ ]+) .* (?:\n+(?P=margin).*)*
      )
    | (?P<bullet> ^[ ]*[{BULLETS}] (?=[ \t]|$) )
    | (?P<indentation> ^[ ]*\t[ \t]* (?=[^\s\#]) )
    | (?P<tab> \t )
    | (?P<opening> [\[{{] )
    | (?P<closing> [\]}}] (?:[ ]*,(?=[ \t]*$|[ \t]+\#))? )
    | (?P<colon> :(?=[,}}]) )
    """,
    re.MULTILINE | re.VERBOSE,
)


def mended(text: str) -> str:
    """Comments, and text in quotes or in a block, stay as they are."""
    depth = 0

    def mend(part: re.Match[str]) -> str:
        nonlocal depth
        match part.lastgroup:
            case "opening" if depth or not text[part.start() - 1 : part.start()].strip():
                depth += 1
            case "closing" if depth:
                depth -= 1
                return part[0] if depth else part[0].replace(",", " ")
            case "bullet" if not depth:
                return part[0][:-1] + "-"
            case "tab":
                return " "
            case "indentation" if depth:  # outside brackets it decides the nesting, and a tab has no known width
                return part[0].replace("\t", " ")
            case "colon" if depth:  # within braces, a key without a colon has an empty value
                return " "
        return part[0]

    return _PART.sub(mend, text)


_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_OPENS_A_RECORD = re.compile(r"[{&!?]|```|-\s|\[(?!.*\])|.*:(?:\s|$)")
_BARE_DASH = re.compile(rf" *(?:[{BULLETS.replace('*', '')}]\S|-[{{\[])")
_SEPARATOR = re.compile("[\x85\u2028\u2029]")
JSON = re.compile(r'(?:---)?\s*\{\s*"')
_TIGHT_COLON = re.compile(r":[\[{]")


class ParseError(Exception):
    def __init__(self, start: int, code: str, message: str) -> None:
        self.start, self.code, self.message = start, code, message


def explained(error: Exception, text: str) -> ParseError:
    if control := _CONTROL.search(text):
        return _control_character(control)
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return ParseError(0, "bad-yaml", "this is not valid YAML")
    start = min(error.problem_mark.index, len(text))
    if "nesting depth" in str(error.problem):  # newer versions of libyaml look far enough ahead to say it first
        return ParseError(start, "too-big", f"a record may nest {MOST_DEPTH} deep, and no more")
    if JSON.match(text) and (broken := _as_json(text)):
        return broken
    return _text_above(text) or _slip_in_the_line(text, start) or _as_the_parser_saw_it(error, text, start)


def _control_character(found: re.Match[str]) -> ParseError:
    if found[0] in (UNDECODABLE, "\0"):
        message = "this is not text in the encoding read; save it as UTF-8, or name its own, as in --encoding cp1251"
        return ParseError(found.start(), "bad-encoding", message)
    return ParseError(found.start(), "bad-yaml", f"the control character U+{ord(found[0]):04X} is not allowed")


def _as_json(text: str) -> ParseError | None:
    """A program wrote it, so advice on indentation is no help."""
    import json

    try:
        _, end = json.JSONDecoder(parse_int=str).raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()):
            return ParseError(len(text.rstrip()), "bad-yaml", "this JSON breaks off before its brackets are closed")
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return ParseError(error.pos, "bad-yaml", f"this is not valid JSON: {cause[0].lower()}{cause[1:]}")
    except RecursionError:
        return None
    if rest := text[end:].lstrip():
        message = "more follows the end of this record; give each record one line, or put them all in an array"
        return ParseError(len(text) - len(rest), "bad-yaml", message)
    return None


def _text_above(text: str) -> ParseError | None:
    """It is not passed over as a title, since `rules sochi` looks just the same."""
    content = CONTENT.search(text)
    if content is None or _OPENS_A_RECORD.match(text, content.end() - 1):
        return None
    message = "this line is not 'key: value'; put 'title: ' or '# ' before a title, or a colon and a space after a key"
    return ParseError(content.end() - 1, "bad-yaml", message)


def _slip_in_the_line(text: str, start: int) -> ParseError | None:
    line_start = text.rfind("\n", 0, start) + 1
    line = text[line_start : start + 80].partition("\n")[0]
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return ParseError(start, "bad-yaml", "a tab indents this line; YAML indents with spaces")
    if line.startswith("```"):
        return ParseError(start, "bad-yaml", "this line is a Markdown code fence, and no part of a record; remove it")
    if dash := _BARE_DASH.match(line):
        return ParseError(line_start + dash.end() - 2, "bad-yaml", "an item of a list starts with '-' and a space")
    if _TIGHT_COLON.search(text, max(0, start - 1), start + 2):
        return ParseError(start, "bad-yaml", "a colon needs a space after it")
    return None


def _as_the_parser_saw_it(error: yaml.MarkedYAMLError, text: str, start: int) -> ParseError:
    opened = error.context_mark.index if error.context_mark else len(text)
    if text[opened : opened + 1] in ("[", "{", '"', "'") and ("flow" in str(error.context) or text[opened] in "\"'"):
        return ParseError(opened, "bad-yaml", f"what starts with this {text[opened]} is not closed: {error.problem}")
    if "simple key" in str(error.context):
        if separator := _SEPARATOR.search(text, text.rfind("\n", 0, opened) + 1, opened):
            message = f"the invisible U+{ord(separator[0]):04X} breaks this line in two; remove it"
            return ParseError(separator.start(), "bad-yaml", message)
        return ParseError(opened, "bad-yaml", "a key needs a colon and a space after it; a line '---' divides records")
    hint = "; check the indentation, and put text that holds ': ' in quotes"
    return ParseError(start, "bad-yaml", f"this is not valid YAML: {error.problem}{hint}")

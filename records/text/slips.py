"""Slips of typing that YAML refuses: those that can mean only one thing are mended, and the others explained.

The patterns are compiled only when a record has a slip.
"""

import json
import re
from typing import TYPE_CHECKING

from tallyhand.records.text.cutting import CONTENT
from tallyhand.records.text.files import UNDECODABLE
from tallyhand.records.text.nodes import MOST_DEPTH, MOST_NODES
from tallyhand.rules.wording import borrowed, msg

if TYPE_CHECKING:
    from yaml import MarkedYAMLError

BULLETS = "–—−‒‐‑•·●◦▪‣*"
"""What phones, word processors and Markdown put for a list's dash."""

JSON = re.compile(r'(?:---)?\s*\{\s*"')

_PART = rf"""(?mx)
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
    """


def mended(text: str) -> str:
    """One character takes the place of one, so positions hold. Comments, quotes and blocks stay as they are."""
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

    return re.sub(_PART, mend, text)


NOT_TEXT = msg("this is not text in the encoding read; save it as UTF-8, or name its own, as in --encoding cp1251")
_CONTROL = "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"
_END_OF_JSON = r'(?![ \t]*[-{&!#])(?=.*":).*\}\s*'
_OPENS_A_RECORD = r"[{&!?]|```|-\s|\[(?!.*\])|.*:(?:\s|$)"
_BARE_DASH = rf" *(?:[{BULLETS.replace('*', '')}]\S|-[{{\[])"


class ParseError(Exception):
    def __init__(self, start: int, code: str, message: str) -> None:
        self.start, self.code, self.message = start, code, message


def beyond_a_limit(start: int, depth: int) -> ParseError:
    """That of depth, or else that of nodes."""
    if depth > MOST_DEPTH:
        return ParseError(start, "too-big", msg("a record may nest {most} deep, and no more", most=MOST_DEPTH))
    return ParseError(
        start, "too-big", msg("a record may hold {most:,} nodes, aliases expanded, and no more", most=MOST_NODES)
    )


def explained(error: "MarkedYAMLError | None", text: str) -> ParseError:
    """Why a text is not YAML, in the terms of the person who typed it."""
    if control := re.search(_CONTROL, text):
        if control[0] in (UNDECODABLE, "\0"):
            return ParseError(control.start(), "bad-encoding", NOT_TEXT)
        return ParseError(
            control.start(), "bad-yaml", msg("the control character U+{code:04X} is not allowed", code=ord(control[0]))
        )
    if error is None or error.problem_mark is None:
        return ParseError(0, "bad-yaml", msg("this is not valid YAML"))
    start = min(error.problem_mark.index, len(text))
    if "nesting depth" in str(error.problem):  # newer versions of libyaml look far enough ahead to say it first
        return beyond_a_limit(start, MOST_DEPTH + 1)
    start, message = (
        _as_json(text)
        or _text_above(text)
        or _slip_in_the_line(text, start)
        or _as_the_parser_saw_it(error, text, start)
    )
    return ParseError(start, "bad-yaml", message)


def _as_json(text: str) -> tuple[int, str] | None:
    """If a program wrote it, advice on indentation is no help."""
    if re.fullmatch(_END_OF_JSON, text):
        return 0, msg("this line is the end of a record in JSON, and its start is missing")
    if not JSON.match(text):
        return None
    try:
        _, end = json.JSONDecoder(parse_int=str).raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()):
            return len(text.rstrip()), msg("this JSON breaks off before its brackets are closed")
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return error.pos, msg("this is not valid JSON: {cause}", cause=borrowed(cause[0].lower() + cause[1:]))
    except RecursionError:
        return None
    if rest := text[end:].lstrip():
        message = msg("more follows the end of this record; give each record one line, or put them all in an array")
        return len(text) - len(rest), message
    return None


def _text_above(text: str) -> tuple[int, str] | None:
    """It is not passed over as a title, since `rules sochi` looks just the same."""
    content = CONTENT.search(text)
    if content is None or re.compile(_OPENS_A_RECORD).match(text, content.end() - 1):
        return None
    return content.end() - 1, msg(
        "this line is not 'key: value'; put 'title: ' or '# ' before a title, or a colon and a space after a key"
    )


def _slip_in_the_line(text: str, start: int) -> tuple[int, str] | None:
    line_start = text.rfind("\n", 0, start) + 1
    line = text[line_start : start + 80].partition("\n")[0]
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return start, msg("a tab indents this line; YAML indents with spaces")
    if line.startswith("```"):
        return start, msg("this line is a Markdown code fence, and no part of a record; remove it")
    if dash := re.match(_BARE_DASH, line):
        return line_start + dash.end() - 2, msg("an item of a list starts with '-' and a space")
    if re.search(r":[\[{]", text[max(0, start - 1) : start + 2]):
        return start, msg("a colon needs a space after it")
    return None


def _as_the_parser_saw_it(error: "MarkedYAMLError", text: str, start: int) -> tuple[int, str]:
    opened = error.context_mark.index if error.context_mark else len(text)
    sign = text[opened : opened + 1]
    if sign in ('"', "'") or (sign in ("[", "{") and "flow" in str(error.context)):
        return opened, msg(
            "what starts with this {sign} is not closed: {cause}", sign=sign, cause=borrowed(error.problem)
        )
    if "simple key" in str(error.context):
        if stray := re.compile("[\x85\u2028\u2029]").search(text, text.rfind("\n", 0, opened) + 1, opened):
            return stray.start(), msg(
                "the invisible U+{code:04X} breaks this line in two; remove it", code=ord(stray[0])
            )
        return opened, msg("a key needs a colon and a space after it; a line '---' divides records")
    return start, msg(
        "this is not valid YAML: {cause}; check the indentation, and put text that holds ': ' in quotes",
        cause=borrowed(error.problem),
    )

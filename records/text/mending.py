"""Slips of typing that YAML refuses, but that can mean only one thing.

Each is mended by one character in place of one, so every position in the mended text is that of the file.
"""

import re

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

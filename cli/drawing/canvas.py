"""The little of SVG that a score sheet needs."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from tallyhand.cli.output.terminal import inert
from tallyhand.cli.output.text import width_of

INK, FAINT, RULE, PAPER = "#1d2733", "#66717d", "#c9cfd6", "#fffef9"
SANS = "'DejaVu Sans', Verdana, Arial, sans-serif"
MONO = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
LETTER = 0.72
"""A generous width for a letter, in font sizes: a drawing cannot ask its viewer's fonts."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. An underscore in an attribute's name is a hyphen."""
    written = "".join(f' {key.replace("_", "-")}="{escape(_short(value))}"' for key, value in attributes.items())
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _short(value: object) -> str:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else str(value)


def plain(words: str) -> str:
    return escape(inert(words))


def text(words: str, x: float, y: float, size: float = 13, fill: str = INK, **attributes: object) -> str:
    return element("text", plain(words), x=x, y=y, font_size=size, fill=fill, **attributes)


def line(points: Iterable[tuple[float, float]], stroke: str = INK, width: float = 1.2, **attributes: object) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return element("polyline", points=path, fill="none", stroke=stroke, stroke_width=width, **attributes)


def length_of(words: str, size: float) -> float:
    return width_of(inert(words)) * LETTER * size


def fitted(words: str, size: float, room: float) -> str:
    """The words, cut short if they must be."""
    if length_of(words := inert(words), size) <= room:
        return words
    words = words[: max(1, int(room / size / LETTER))]
    while len(words) > 1 and length_of(words + "…", size) > room:
        words = words[:-1]
    return words + "…"


def picture(title: str, width: float, height: float, parts: Iterable[str]) -> str:
    """An element that can also stand in a web page."""
    body = "\n".join([element("title", plain(title)), element("rect", width=width, height=height, fill=PAPER), *parts])
    page = f"0 0 {width:.0f} {height:.0f}"
    return element(
        "svg",
        f"\n{body}\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=page,
        width=width,
        height=height,
        font_family=SANS,
    )


def document(title: str, width: float, height: float, parts: Iterable[str]) -> str:
    root = picture(title, width, height, parts)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'

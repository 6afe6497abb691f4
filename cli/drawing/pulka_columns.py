"""The figures in one box of a pulka."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyhand.cli.drawing.canvas import FAINT, INK, MONO, Box, element, fitted, length_of, plain, text

PAD = 5
_SIZE, _LABEL, _DIGIT, _ROW = 12, 11, 7.3, 15
_MOST_FIGURES = 160


class Column(NamedTuple):
    label: str
    figures: list[str]
    box: Box
    against: str = ""


def _rows(figures: list[str], width: float) -> list[str]:
    shown = figures if len(figures) <= _MOST_FIGURES else ["…", *figures[-_MOST_FIGURES:]]
    rows: list[str] = []
    for each in shown:
        if rows and (len(rows[-1]) + 1 + len(each)) * _DIGIT <= width:
            rows[-1] += " " + each
        else:
            rows.append(each)
    return rows


def _label_rows(label: str, width: float) -> list[str]:
    """A long name gets a second line, since two names may begin alike."""
    first = fitted(label, _LABEL, width)
    if first == label:
        return [first]
    word, _, rest = label.partition(" ")
    if rest and length_of(rest, _LABEL) <= width:
        return [word, rest]
    cut = first.rfind(" ") if first.rfind(" ") > len(first) // 3 else len(first) - 1
    return [label[:cut], fitted(label[cut:].strip(), _LABEL, width)]


def fits(column: Column) -> bool:
    label, figures, box, _ = column
    rows = _rows(figures, box.width)
    height = (len(rows) + len(_label_rows(label, box.width))) * _ROW
    return height <= box.height and all(len(row) * _DIGIT <= box.width for row in rows)


def running_figures(column: Column) -> Iterator[str]:
    label, figures, box, _ = column
    labels, rows = _label_rows(label, box.width), _rows(figures, box.width)
    for number, row in enumerate(labels):
        yield text(row, box.left, box.top + 10 + _ROW * number, _LABEL, FAINT, font_style="italic")
    top = box.top + 11 + _ROW * (len(labels) - 1)
    for number, row in enumerate(rows, 1):
        content = plain(row)
        if number == len(rows):
            earlier, space, last = content.rpartition(" ")
            content = (
                earlier + space + element("tspan", last, fill=INK, font_weight="bold", text_decoration="underline")
            )
        yield element("text", content, x=box.left, y=top + _ROW * number, font_size=_SIZE, font_family=MONO, fill=FAINT)


def last_figure(column: Column, pixel: float) -> Iterator[str]:
    """Alone, it can be large enough to read on a phone."""
    box, last = column.box, column.figures[-1] if column.figures else ""
    x, y, room = (box.left + box.right) / 2, (box.top + box.bottom) / 2, box.width + 2 * PAD
    size = min(15 * pixel, room / (length_of(last, 1) or 1))
    if column.against:
        yield text(fitted(column.against, 8.5 * pixel, room), x, y - 5 * pixel, 10 * pixel, FAINT, font_style="italic")
        y += 7 * pixel
    if last:
        yield text(last, x, y + size / 3, size, font_weight="bold")

"""The traditional sheet: a sector for each player, with the hill innermost, then the pool, then the whists."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tallyhand.cli.drawing.canvas import FAINT, INK, MONO, PAPER, Box, element, fitted, length_of, line, plain, text
from tallyhand.cli.output.terminal import inert
from tallyhand.rules.wording import msg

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
    first = fitted(label := inert(label), _LABEL, width)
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
        yield text(fitted(column.against, 9.3 * pixel, room), x, y - 5 * pixel, 10 * pixel, FAINT, font_style="italic")
        y += 7 * pixel
    if last:
        yield text(last, x, y + size / 3, size, font_weight="bold")


MARGIN = 58
_SMALLEST, _CENTRE, _BOMB = 320, 34, 22
_MOST_BOMBS = 12
_PHONE = 355
"""The pixels across a narrow page."""
# A sector is laid out at the bottom, with u across and v outwards, and turned clockwise into place by quarters.
_QUARTERS = {3: (0, 1, 3), 4: (0, 1, 2, 3)}


class Sector(NamedTuple):
    """Each column is its running figures, the last of which counts."""

    name: str
    hill: list[str]
    pool: list[str]
    whists: list[tuple[str, list[str]]]
    """Against each of the others, clockwise, and then against those who have left."""
    bombs: Sequence[int]
    colour: str


class Pulka:
    """It grows until every figure fits at a size that can be read."""

    def __init__(self, sectors: Sequence[Sector], target: str, smallest: int = _SMALLEST) -> None:
        self.sectors, self.target, self.radius = sectors, target, smallest
        while not all(map(fits, self._columns())):
            self.radius += 20

    @property
    def size(self) -> float:
        return 2 * (self.radius + MARGIN)

    @property
    def _rings(self) -> tuple[float, float, float]:
        return 0.52 * self.radius, 0.7 * self.radius, self.radius

    def parts(self, for_a_phone_too: bool = False) -> Iterator[str]:
        """Drawn around the origin. For a phone, a page shows the group `last` in place of the group `running`."""
        hill, pool, edge = self._rings
        yield element(
            "rect", x=-edge, y=-edge, width=2 * edge, height=2 * edge, fill="none", stroke=INK, stroke_width=2
        )
        for seat, quarter in enumerate(_QUARTERS[len(self.sectors)]):
            reaches = self._reach(quarter, hill), self._reach(quarter, pool)
            for v, (start, end) in zip((hill, pool), reaches, strict=True):
                yield line([_turned(start, v, quarter), _turned(end, v, quarter)])
            for u in self._whist_cuts(quarter)[1:-1]:
                yield line([_turned(u, pool, quarter), _turned(u, edge, quarter)], FAINT, 0.8)
            open_end = len(self.sectors) == 3 and quarter == 1
            yield line([(0, 0), (0, -edge) if open_end else _turned(-edge, edge, quarter)], width=2)
            yield self._label(seat, quarter)
        running = (part for each in self._columns() for part in running_figures(each))
        if for_a_phone_too:
            last = (part for each in self._columns() for part in last_figure(each, self.size / _PHONE))
            yield element("g", "\n".join(running), **{"class": "running"})
            yield element("g", "".join(last), text_anchor="middle", display="none", **{"class": "last"})
        else:
            yield from running
        yield element("circle", r=_CENTRE, fill=PAPER, stroke=INK, stroke_width=2)
        size = min(24.0, 80 / len(self.target))
        yield text(self.target, 0, size / 3, size, font_weight="bold", text_anchor="middle")

    def _reach(self, quarter: int, v: float) -> tuple[float, float]:
        """At a table of three, the side sectors share the top."""
        three = len(self.sectors) == 3
        return -self.radius if three and quarter == 1 else -v, self.radius if three and quarter == 3 else v

    def _whist_cuts(self, quarter: int) -> list[float]:
        (start, end), others = self._reach(quarter, self._rings[1]), len(self.sectors[0].whists)
        return [start + (end - start) * cut / others for cut in range(others + 1)]

    def _columns(self) -> Iterator[Column]:
        hill, pool, edge = self._rings
        for sector, quarter in zip(self.sectors, _QUARTERS[len(self.sectors)], strict=True):
            start, end = self._reach(quarter, hill / 2)
            inner = _box(start, hill / 2, end, hill, quarter)
            if end - start > hill:
                start, end = (start, -_CENTRE) if quarter == 1 else (_CENTRE, end)
                inner = _box(start, 0, end, hill, quarter)
            yield Column(msg("hill"), sector.hill, inner)
            start, end = self._reach(quarter, hill)
            yield Column(msg("pool"), sector.pool, _box(start, hill, end, pool, quarter))
            cuts = self._whist_cuts(quarter)
            for (other, figures), start, end in zip(sector.whists, cuts, cuts[1:], strict=False):
                yield Column(msg("on {name}", name=other), figures, _box(start, pool, end, edge, quarter), other)

    def _label(self, seat: int, quarter: int) -> str:
        """The name outside the edge, and after it the bombs, oldest first."""
        sector, bombs = self.sectors[seat], self.sectors[seat].bombs[:_MOST_BOMBS]
        more = f"+{len(sector.bombs) - len(bombs)}" if len(sector.bombs) > len(bombs) else ""
        room = 2 * self.radius - _BOMB * len(bombs) - 12 * len(more) - 20
        size = max(12.0, min(19.0, room / (length_of(sector.name, 1) or 1)))
        name = fitted(sector.name, size, room)
        left = -(_BOMB * len(bombs) + 12 * len(more)) / 2
        right = left + length_of(name, size) / 2 + 8
        parts = [text(name, left, 7, size, sector.colour, font_weight="bold", text_anchor="middle")]
        for place, stack in enumerate(bombs):
            for layer in range(stack):
                # Flattened, so that the signs of a stack do not run into each other.
                flat = f"translate({right + _BOMB * place:.0f} {3 + 4 * stack - 8 * layer}) scale(1.5 0.7)"
                parts.append(text("∧", 0, 0, 20, sector.colour, transform=flat))
        if more:
            parts.append(text(more, right + _BOMB * len(bombs), 6))
        x, y = _turned(0, self.radius + MARGIN / 2.4, quarter)
        return element("g", "".join(parts), transform=f"translate({x:.0f} {y:.0f}) rotate({(0, -90, 0, 90)[quarter]})")


def _turned(u: float, v: float, quarter: int) -> tuple[float, float]:
    return ((u, v), (-v, u), (-u, -v), (v, -u))[quarter]


def _box(start: float, near: float, end: float, far: float, quarter: int) -> Box:
    (x1, y1), (x2, y2) = _turned(start, near, quarter), _turned(end, far, quarter)
    return Box(min(x1, x2) + PAD, min(y1, y2) + PAD, max(x1, x2) - PAD, max(y1, y2) - PAD)

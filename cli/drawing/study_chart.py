"""What each column of a study changes, as points with their intervals."""

from collections.abc import Iterator, Sequence

from tallyhand.cli.drawing.canvas import FAINT, INK, PAPER, RULE, Box, document, element, fitted, length_of, line, text
from tallyhand.cli.drawing.chart import colour_of
from tallyhand.cli.pages.columns import heading_of
from tallyhand.cli.pages.preference.study_figures import LENGTH, Measure
from tallyhand.cli.pages.preference.study_results import StudyPage
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.jackknife import Estimate
from tallyhand.play.preference.study import Study

_MARGIN, _GAP, _ROW, _HEAD = 24, 12, 38, 50
_PLOT, _PANEL = 104, 196
"""The figures stand in what the plot leaves of its panel."""
_ACROSS = 4
_PLAYS = ("bots that adapt", "the play held fixed")


def study_chart(page: StudyPage) -> str:
    study = page.study
    left = _MARGIN + _GAP + max((length_of(heading_of(name), 12) for name in study.others), default=100)
    width = left + _ACROSS * (_PANEL + _GAP) + _MARGIN
    title = f"The difference from {page.reference}, with 95% intervals"
    parts = [text(fitted(title, 16, width), _MARGIN, 32, 16, font_weight="bold")]
    for number, words in enumerate((page.title, rules_line(study.setup.rules))):
        parts.append(text(fitted(words, 12, width), _MARGIN, 52 + 17 * number, 12, FAINT))
    for play, words in enumerate(_PLAYS):
        start = _MARGIN + 170 * play
        parts += [*_mark(play, start + 14, 14, 88), text(words, start + 36, 92, 12)]
    parts.append(
        text("The upright line is zero. A bold figure's interval leaves it out.", _MARGIN + 370, 92, 12, FAINT)
    )
    top = 104.0
    for heading, measures in page.sections if study.others else ():
        parts.append(text(fitted(heading, 14, width), _MARGIN, top + 22, 14, font_weight="bold"))
        for row, name in enumerate(study.others):
            parts.append(text(heading_of(name), _MARGIN, top + _HEAD + _ROW * (row + 0.5) + 4, 12))
        bottom = top + _HEAD + _ROW * len(study.others)
        for place, measure in enumerate(measures):
            x = left + place * (_PANEL + _GAP)
            parts += _panel(study, measure, Box(x, top + _HEAD, x + _PANEL, bottom))
        top = bottom + 6
    return document(title, width, top + _MARGIN, parts)


def _panel(study: Study, measure: Measure, box: Box) -> Iterator[str]:
    """Zero is in the middle, and each panel has its own scale."""
    runs = [study.adapted] if measure == LENGTH else [study.adapted, study.fixed]
    marks = [(row, play, run[name]) for row, name in enumerate(study.others) for play, run in enumerate(runs)]
    changes = [measure.told(effect) for _, _, effect in marks]
    middle, scale = box.left + _PLOT / 2, (_PLOT / 2 - 6) / _reach(changes)
    title = measure.title + (", %" if measure.is_share else "")
    yield text(fitted(title, 12, box.width), box.left + box.width / 2, box.top - 7, 12, text_anchor="middle")
    for y in (box.top + _ROW * row for row in range(len(study.others) + 1)):
        yield line([(box.left, y), (box.right, y)], RULE, 1)
    yield line([(middle, box.top), (middle, box.bottom)], FAINT, 1)
    for (row, play, effect), change in zip(marks, changes, strict=True):
        y = box.top + _ROW * row + (12, 26)[play]
        if change:
            yield from _mark(play, middle + scale * change.mean, scale * (change.ci95 or 0), y)
        ink, weight = (INK, "bold") if change and change.is_clear else (FAINT, "normal")
        yield text(measure.change_cell(effect), box.right, y + 4, 10.5, ink, text_anchor="end", font_weight=weight)


def _reach(changes: Sequence[Estimate | None]) -> float:
    return max([1e-6, *(abs(each.mean) + (each.ci95 or 0) for each in changes if each)])


def _mark(play: int, x: float, reach: float, y: float) -> Iterator[str]:
    """The second is hollow, so that the two differ in a print in black too."""
    colour = colour_of(play)
    yield line([(x - reach, y), (x + reach, y)], colour, 2)
    yield element("circle", cx=x, cy=y, r=3.5, fill=(colour, PAPER)[play], stroke=colour, stroke_width=1.5)

"""The score of a record. Only the pages of its own game are loaded."""

from typing import TYPE_CHECKING, cast

from tallyhand.library.sources import Origin
from tallyhand.records.verdict import Score, is_preference

if TYPE_CHECKING:
    from tallyhand.cli.pages.preference.score import PreferenceSheet
    from tallyhand.cli.pages.scopone.score import ScoponeSheet
    from tallyhand.records.scopone.scored import ScoponeScore


def score_page(
    score: Score, origin: Origin, last: bool = False, steps: bool = False
) -> "ScoponeSheet | PreferenceSheet":
    if is_preference(score):
        from tallyhand.cli.pages.preference.score import PreferenceSheet

        return PreferenceSheet(score, origin, last, steps)
    from tallyhand.cli.pages.scopone.score import ScoponeSheet

    return ScoponeSheet(cast("ScoponeScore", score), origin, last)

"""The listing for each game and each `--by`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tallyhand.cli.pages.preference.standings import HeadToHead, PreferenceGames, PreferencePlayers
from tallyhand.cli.pages.scopone.standings import ScoponeEntrants, ScoponeMatches
from tallyhand.cli.pages.standings import Boards, Listing, Scope, StandingsPage, under_one_header
from tallyhand.library.season.names import Names
from tallyhand.library.season.preference import PreferenceSeason
from tallyhand.library.season.scopone import ScoponeSeason

if TYPE_CHECKING:
    from tallyhand.cli.season.reading import Seasons

_PREFERENCE: dict[str, Callable[[PreferenceSeason, Names], Listing]] = {
    "player": PreferencePlayers,
    "pair": HeadToHead,
    "game": PreferenceGames,
    "board": lambda season, names: Boards(season.holdings, names, of_pairs=False),
}
_SCOPONE: dict[str, Callable[[ScoponeSeason, Names], Listing]] = {
    "player": ScoponeEntrants,
    "pair": partial(ScoponeEntrants, of_pairs=True),
    "game": ScoponeMatches,
    "board": lambda season, names: Boards(season.holdings, names, of_pairs=True),
}


def pages_of(seasons: "Seasons", by: str, scope: Scope) -> list[StandingsPage]:
    """A game that was not played in the period has a page only if the other was not either."""
    preference, scopone, pages = seasons.preference, seasons.scopone, []
    if "Preference" in seasons.games:
        listing = _PREFERENCE[by](preference, scope.names)
        pages.append(StandingsPage("preference", len(preference.games), by, listing, scope, preference.carried_over))
    if "Scopone" in seasons.games:
        pages.append(StandingsPage("scopone", len(scopone.matches), by, _SCOPONE[by](scopone, scope.names), scope))
    pages = [page for page in pages if not page.is_empty] or pages
    under_one_header(pages)
    return pages

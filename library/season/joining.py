"""Which records are one game. It goes by their figures and dates, and not by their order in the files."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from tallyhand.library.season.dates import Readings, first_day


class Seam(NamedTuple):
    """Who has which figures at each end of a record. They are by its own rules, as the table wrote them down."""

    starts_from: Hashable | None
    """None if the record begins a game."""
    ends_at: Hashable | None
    """None if no record can go on from it."""
    days: Readings
    is_bare: bool = False
    """A sheet with no deals is a whole game, so a second one with the same figures does not go on from it."""

    def may_follow(self, other: "Seam") -> bool:
        return not other.is_later_than(self) and not (self.is_bare and other.is_bare)

    def is_later_than(self, other: "Seam") -> bool:
        """By every reading of both dates."""
        return bool(self.days and other.days) and all(
            own.first > theirs.last for own in self.days for theirs in other.days
        )


class Part(Protocol):
    @property
    def seam(self) -> Seam: ...


P = TypeVar("P", bound=Part)


def games_of(parts: Sequence[P]) -> list[list[P]]:
    """A record goes on from the earliest that ends on its starting figures, is not later, and has no other sequel."""
    seams = [part.seam for part in parts]
    starts = {seam.starts_from for seam in seams} - {None}
    by_date = sorted(range(len(seams)), key=lambda place: first_day(seams[place].days)) if starts else []
    open_ends = defaultdict(list)
    for place in by_date:
        if seams[place].ends_at in starts:
            open_ends[seams[place].ends_at].append(place)

    game_of = [[place] for place in range(len(seams))]
    sequels = [place for place in by_date if seams[place].starts_from is not None]
    # One that changes no figure goes first, or the record after it would take its place.
    for sequel in sorted(sequels, key=lambda place: seams[place].starts_from != seams[place].ends_at):
        rest, ends = game_of[sequel], open_ends[seams[sequel].starts_from]
        for end in ends:
            if game_of[end] is not rest and seams[sequel].may_follow(seams[end]):
                ends.remove(end)
                game_of[end] += rest
                for place in rest:
                    game_of[place] = game_of[end]
                break
    return [[parts[place] for place in game] for first, game in enumerate(game_of) if game[0] == first]

"""Two names in `players` are the two sides. Each name then also stands for its side's first seat."""

from tallyhand.records.values.spelling import folded


def seats_of(players: tuple[str, ...]) -> tuple[str, ...]:
    """Four different names, for the deals that are given card by card."""
    seats = list(players)
    while len(seats) < 4:
        name = f"{seats[-2]}'s partner"
        while folded(name) in map(folded, seats):
            name += "'s partner"
        seats.append(name)
    return tuple(seats)

"""A Scopone bot as a Python function, tried against the built-in `random`."""

import tallyhand
from tallyhand import scopone


def collector(view: scopone.View, legal: list[scopone.Move]) -> scopone.Move:
    """Sweep the table if possible; otherwise take most diamonds, and then most cards."""

    def merit(move: scopone.Move) -> tuple[bool, int, int]:
        won = (move.card, *move.takes) if move.takes else ()
        return bool(won) and len(move.takes) == len(view.table), sum(card.suit == "D" for card in won), len(won)

    return max(legal, key=merit)


if __name__ == "__main__":
    figures = tallyhand.simulate("scopone", [collector, "random"], deals=200, seed=1)
    print(f"collector wins {figures['sides'][0]['win_share']:.0%} of deals")

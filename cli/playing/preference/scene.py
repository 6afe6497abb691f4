"""The score and the cards of Preference as one player sees them. Nothing here is given more than a view."""

from collections.abc import Iterator, Sequence

from tallyhand.cli.output.page import Block, CardText, Lines, Table
from tallyhand.cli.pages.figures import signed
from tallyhand.cli.pages.preference.standing import standing_lines
from tallyhand.cli.playing.screen import Scene, by_suit, cards_table
from tallyhand.rules.cards import Cards, Seat, set_of
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.deck import NAMES, OF_SUIT
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.view import View
from tallyhand.rules.wording import listed


def scene_of(view: View, numbered: str) -> Scene:
    game, result = view.game, view.result
    title = [f"{numbered}, dealt by {game.names[result.seating.dealer]}"]
    if game.course.whole:
        title.append(result.part.value)
    if game.course.last_lap or result.last_lap:
        title.append("last lap")
    if game.rules.target:
        title.append(f"a pool of {game.rules.target}")
    score: list[Block] = [score_table(game, view.seat, view)]
    if view.phase in ("blind", "auction"):
        _who_deals, *terms = standing_lines(game)
        score.append(Lines([CardText(" ".join(terms))]))
    return Scene("; ".join(title), score, [cards_table(_cards(view))])


def score_table(game: Game, own: Seat, view: View | None = None) -> Table:
    sheet = game.sheet
    columns = {
        "": [f"{name} (you)" if seat == own else name for seat, name in enumerate(game.names)],
        "Pool": list(map(figure, sheet.pool)),
        "Hill": list(map(figure, sheet.hill)),
        "Balance": signed(game.balances),
    }
    if view and view.phase == "play":
        columns["Tricks"] = list(map(str, view.taken))
    roles = [CardText(_role(view, seat) if view else "") for seat in range(len(game.names))]
    rows = list(zip(*columns.values(), roles, strict=True))
    return Table((*columns, ""), rows, "l" + "r" * (len(columns) - 1) + "w")


def _role(view: View, seat: Seat) -> str:
    result = view.result
    if view.phase == "level":
        return f"owes {listed(map(str, view.game.course.owed[seat]))}" if view.game.course.owed[seat] else ""
    if seat == result.declarer:
        return f"plays {result.contract}" if view.contract_is_named else "declares"
    if seat in (result.whisters or ()):
        return "whists"
    if seat == result.seating.resting:
        return "is invited" if result.invited else "rests"
    if view.contract_is_named and result.contract == ALL_PASS:
        return "all-pass"
    return "passes" if result.whisters else ""


def _cards(view: View) -> Iterator[Sequence[str]]:
    if view.talon and view.result.declarer is not None:
        yield _row("Talon", set_of(view.talon))
    if view.discard:
        yield _row("Put away", view.discard)
    for seat in view.result.seating.others(view.seat):
        if hand := view.hands[seat]:
            yield _row(view.game.names[seat], hand)
    own = view.hands[view.seat]
    if view.seat == view.result.seating.resting:
        yield "Your hand", "none"
    else:
        yield ("Your hand", "face down") if own is None else _row("Your hand", own)


def _row(label: str, cards: Cards) -> Sequence[str]:
    """Each suit has its column, so that open hands can be compared."""
    return label, *(suit or "-" for suit in by_suit(cards, OF_SUIT, NAMES))

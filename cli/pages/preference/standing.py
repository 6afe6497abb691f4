"""Where an unfinished game stands: what the table needs for the next deal."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Json
from tallyhand.cli.pages.figures import as_number, decimal
from tallyhand.cli.pages.preference.payments import BOMBS
from tallyhand.rules.preference.all_pass_entries import doubled_if_blind
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part
from tallyhand.rules.wording import count, listed


def standing_lines(game: Game) -> Iterator[str]:
    course, names = game.course, game.names
    part = f" in the {course.part.value}" if game.rules.halves else ""
    left = "" if course.part is Part.SECOND_HALF else f", with {count(course.deals_left(course.part), 'deal')} left"
    yield f"{names[course.dealer]} deals next{part}{left}."
    if course.table != tuple(range(len(names))):
        yield f"At the table, clockwise: {listed(names[seat] for seat in course.table)}."
    if course.part is Part.FIRST_HALF:
        yield f"{names[course.first_half_declarer]} declares."
        yield from (
            f"{name} still owes {listed(map(str, owed))}."
            for name, owed in zip(names, course.owed, strict=True)
            if owed
        )
    else:
        yield from _auction_lines(game)
    for name, bombs in zip(names, game.sheet.bombs, strict=True):
        if bombs:
            yield f"{name} holds {count(len(bombs), 'bomb')}: {', then '.join(BOMBS[size] for size in bombs)}."
    if game.target_setter is not None and game.target_bound is not None and game.rules.target is None:
        setter, bound = names[game.target_setter], decimal(game.target_bound)
        yield f"{setter} ended the first half with the highest hill, and sets the target: at most {bound}."
    if course.last_lap:
        yield f"This is the last lap: the game ends as the deal comes back to {names[course.first_dealer]}."


def _auction_lines(game: Game) -> Iterator[str]:
    course, blind = game.course, game.rules.blind
    doubled = doubled_if_blind(course.price, blind_pass=True)
    if_blind = f", or {doubled} after a blind pass" if blind else ""
    yield f"An all-pass costs {course.price} a trick{if_blind}."
    if course.part is Part.SECOND_HALF:
        sighted, unsighted = (_lowest(game, True, is_blind) for is_blind in (False, True))
        if_blind = f"; after a blind pass {sighted}, or {unsighted} blind" if blind else ""
        yield f"The lowest bid is {_lowest(game)}{if_blind}."
    if course.uncovered:
        yield "The next made contract is not covered, and puts half its value on the hill."


def _lowest(game: Game, after_blind_pass: bool = False, blind: bool = False) -> str:
    return str(Contract(game.course.floor.lowest(after_blind_pass, blind), 0))


def standing_json(game: Game) -> Json:
    course, names = game.course, game.names
    first_half, second_half = course.part is Part.FIRST_HALF, course.part is Part.SECOND_HALF
    return {
        "dealer": names[course.dealer],
        "part": course.part.key,
        "declarer": names[course.first_half_declarer] if first_half else None,
        "owed": {name: list(map(str, owed)) for name, owed in zip(names, course.owed, strict=True)}
        if first_half
        else {},
        "all_pass_price": None if first_half else course.price,
        "lowest_bid": _lowest(game) if second_half else None,
        "lowest_bid_after_blind_pass": _lowest(game, True) if second_half and game.rules.blind else None,
        "target_setter": None if game.target_setter is None else names[game.target_setter],
        "target_bound": None if game.target_bound is None else as_number(game.target_bound),
        "last_lap": course.last_lap,
    }

"""A position from the flags of `advise`, as a record in which only what the player sees is known."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Literal, NamedTuple

import click

from tallyhand.cli.hand import FlagRecord
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import refuse_other_game
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Json
from tallyhand.library.games import IllegalMoveError, read_move
from tallyhand.records.preference import words
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone import words as scopone_words
from tallyhand.records.text.files import Record
from tallyhand.records.values.reader import UnplacedError
from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import Auction, Floor
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.deck import DECK, HAND_SIZE, NAMES, named, rank_of
from tallyhand.rules.preference.entries import leading_cards
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.switches import CLASSIC, Rules
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.scopone import deck as scopone
from tallyhand.rules.scopone.deal import COMPASS
from tallyhand.rules.scopone.lying import Lying
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.scopone.switches import STANDARD_RULES
from tallyhand.rules.scopone.switches import Rules as ScoponeRules
from tallyhand.rules.wording import Term, joined, msg, plural

_SEATS = tuple(map(Term, ("Eldest", "Second", "Third", "Dealer")))
_ONLY_PREFERENCE = (
    "auction",
    "talon",
    "discard",
    "contract",
    "declarer",
    "whists",
    "players",
    "partner",
    "left",
    "right",
)
_ONLY_AS_IT_LIES = ("gone", "ours", "theirs", "sweeps", "took_last")
_ONLY_SCOPONE = ("table", "notation", "score", *_ONLY_AS_IT_LIES)


class Position(NamedTuple):
    hand: str
    seat: int | None
    auction: str | None
    talon: str | None
    discard: str | None
    contract: str | None
    declarer: int | None
    whists: str | None
    players: int | None
    table: str | None
    plays: str | None
    notation: str | None
    partner: str | None
    left: str | None
    right: str | None
    gone: str | None
    ours: str | None
    theirs: str | None
    sweeps: Pair | None
    took_last: str | None
    score: Pair | None

    @property
    def open_to(self) -> Literal["declarer", "defender"] | None:
        return "defender" if self.partner is not None else "declarer" if self.given(("left", "right")) else None

    def given(self, names: tuple[str, ...]) -> list[str]:
        """Those of these flags that have a value."""
        return [f"--{name.replace('_', '-')}" for name in names if getattr(self, name) is not None]


def record_of(position: Position, game: str | None, inputs: Inputs) -> Record | Lying:
    """A Scopone deal without its plays is no record."""
    if position.hand is None:
        raise click.UsageError(msg("give a file ('-' is standard input), or your cards with --hand"))
    if (game or _game_of(position, inputs.overrides)) == "preference":
        for flag in position.given(_ONLY_SCOPONE):
            raise click.UsageError(msg("{flag} cannot go with Preference", flag=flag))
        refuse_other_game(inputs.overrides, CLASSIC)
        built = FlagRecord(*_preference(position, inputs.overrides))
    else:
        for flag in position.given(_ONLY_PREFERENCE):
            raise click.UsageError(msg("{flag} cannot go with Scopone", flag=flag))
        refuse_other_game(inputs.overrides, STANDARD_RULES)
        if isinstance(given := _scopone(position, inputs.overrides), Lying):
            return given
        built = FlagRecord(*given)
    inputs.reword = lambda problem: _about_flags(built.key_at(problem), problem)
    return built.record


def _game_of(position: Position, overrides: Overrides) -> str:
    """By the flags that only one game has, or else by the ranks that only one deck has."""
    cards = f"{position.hand} {position.plays or ''}"
    if position.given(_ONLY_PREFERENCE) or any(overrides.foreign_to(STANDARD_RULES)):
        return "preference"
    if position.given(_ONLY_SCOPONE) or any(overrides.foreign_to(CLASSIC)):
        return "scopone"
    if re.search("[2-6]", cards):
        return "scopone"
    if re.search("[89]|10", cards):
        return "preference"
    raise click.UsageError(msg("these cards could be of either game; add --game preference or --game scopone"))


def _about_flags(key: str, problem: Problem) -> str:
    flag = "--hand" if key == "hands" else f"--{key}"
    place = msg("{flag}, play {number}", flag=flag, number=problem.play) if problem.play else flag
    return joined(": ", [key and place, problem.message])


class _Typed(NamedTuple):
    hand: Cards
    talon: list[Card]
    discard: Cards
    plays: list[Card]
    auction: Auction | None
    contract: Contract | None

    @classmethod
    def read(cls, position: Position, seating: Seating, rules: Rules) -> "_Typed":
        auction, contract = None, read_move(words.contract.read, position.contract) if position.contract else None
        if position.auction:
            auction = Auction(seating, rules, Floor())
            for call in read_move(words.calls.read, position.auction) or ():
                auction.call(call)
            if auction.finished and auction.standing.bid in (None, MISERE):
                contract = contract or auction.standing.bid or ALL_PASS
        return cls(
            read_move(words.hand.read, position.hand),
            read_move(words.DECK.read_distinct, position.talon or ""),
            read_move(words.hand.read, position.discard or ""),
            read_move(words.plays.read, position.plays or ""),
            auction,
            contract,
        )

    @property
    def has_exchanged(self) -> bool:
        """Only a declarer can tell such things."""
        return bool(self.discard) or self.hand.bit_count() == HAND_SIZE + 2


def _preference(position: Position, overrides: Overrides) -> tuple[Json, Json]:
    """The head and the deal."""
    if (position.seat or 1) > 3:
        raise click.UsageError(msg("--seat is 1, 2 or 3 in Preference, as a resting dealer holds no cards"))
    names, rules = _SEATS[: position.players or 3], overrides.as_own(CLASSIC)
    seating = Seating.of(names, len(names) - 1)
    deal: Json = {key: getattr(position, key) for key in ("talon", "auction", "discard", "contract", "plays")}
    try:
        typed = _Typed.read(position, seating, rules)
    except (IllegalMoveError, RuleError):  # the record says why, at the flag
        return {"game": "preference", "players": names}, deal | {"hands": {names[0]: [position.hand]}}
    if position.partner is not None and not (position.seat and (position.declarer or position.auction)):
        raise click.UsageError(msg("--partner needs your --seat, and the --declarer or the --auction"))
    seat, declarer = _seats(position, typed, seating, rules)
    hand, talon = _as_dealt(typed, seat, seating, rules)
    hands = {seat: hand} | _open_hands(position, typed, seat, declarer, _replayed(typed, seating, rules))
    deal |= {
        "hands": {names[holder]: [named(cards)] for holder, cards in hands.items()},
        "talon": " ".join(NAMES[card] for card in talon) or None,
        "declarer": None if declarer is None else names[declarer],
    }
    if declarer is None and not (typed.auction or typed.contract) and seat:
        terminal.note(msg("with no --auction, those before you are taken to have passed"))
        deal["auction"] = " ".join(["pass"] * seat)
    if typed.hand.bit_count() == HAND_SIZE + 2 and not (typed.discard or typed.contract):
        deal["phase"] = "discard"
    return {"game": "preference", "players": names}, deal


def _seats(position: Position, typed: _Typed, seating: Seating, rules: Rules) -> tuple[Seat, Seat | None]:
    """The player's, and the declarer's if there is one."""
    auction, seat = typed.auction, position.seat and position.seat - 1
    declarer = position.declarer - 1 if position.declarer else auction.leader if auction and auction.finished else None
    if auction and not auction.finished:
        return auction.turn if seat is None else seat, declarer
    if declarer is None and typed.contract != ALL_PASS and (typed.contract or typed.talon or typed.has_exchanged):
        if typed.plays and not typed.has_exchanged:
            terminal.note(msg("you are taken to be the declarer; --declarer or --auction names another"))
        return seat or 0, seat or 0
    if declarer is not None and (typed.has_exchanged or not typed.contract):
        if typed.has_exchanged and seat not in (None, declarer):
            raise click.UsageError(
                msg("the declarer is in seat {seat}, and alone has twelve cards or a discard", seat=declarer + 1)
            )
        return declarer if seat is None else seat, declarer
    if seat is None and (typed.plays or typed.contract == ALL_PASS):
        return _replayed(typed, seating, rules).turn, declarer
    return seat or 0, declarer


def _open_hands(
    position: Position, typed: _Typed, seat: Seat, declarer: Seat | None, play: CardPlay
) -> dict[Seat, Cards]:
    """The other hands that are given, as they were dealt. The advice sees to it that they lie open."""
    if position.open_to is None:
        return {}
    left, right = play.seating.defenders(seat)
    seats = {"left": left, "right": right} if seat == declarer else {"partner": right if left == declarer else left}
    if position.given(("partner", "left", "right")) != [f"--{name}" for name in seats]:
        raise click.UsageError(msg("in open play a defender gives --partner, and the declarer both --left and --right"))
    held = {name: _cards(position, name, partial(read_move, words.hand.read)) for name in seats}
    _refuse_shared({"hand": typed.hand, **held}, named)
    return {
        holder: _whole_hand(f"--{name}", held[name], set_of(card for by, card in play.plays if by == holder), HAND_SIZE)
        for name, holder in seats.items()
    }


def _replayed(typed: _Typed, seating: Seating, rules: Rules) -> CardPlay:
    """The plays, whoever may hold what."""
    leads = leading_cards(typed.talon, None, rules) if typed.contract == ALL_PASS else ()
    if len(leads) == 1 and len(typed.plays) >= 3:
        raise click.UsageError(msg("--talon needs its second card, which leads the second trick"))
    play = CardPlay(seating, [0] * len(seating.names), typed.contract and typed.contract.trump, leads)
    for card in typed.plays[: 3 * HAND_SIZE]:
        play.lay(card)
    return play


def _as_dealt(typed: _Typed, seat: Seat, seating: Seating, rules: Rules) -> tuple[Cards, list[Card]]:
    """The hand and the talon. A player may give the cards that they were dealt, or those that they now hold."""
    hand, talon, discard = typed[:3]
    played = set_of(card for player, card in _replayed(typed, seating, rules).plays if player == seat)
    if hand.bit_count() < HAND_SIZE:
        hand |= played
    if typed.contract == ALL_PASS and len(talon) == 1:  # the other is not seen before the second trick
        talon = [*talon, *cards_in(DECK & ~(hand | set_of([*talon, *typed.plays])))[:1]]
    if hand.bit_count() == HAND_SIZE + 2 and not talon:
        talon = sorted(cards_in(hand), key=rank_of)[:2]  # which two came from the talon matters only for its bonus
        if rules.talon_bonus and (seating.resting is not None or rules.talon_bonus_for_three):
            terminal.note(msg("no --talon is given, so it is taken to be the two lowest cards, and to earn no bonus"))
    if not talon and discard & hand:
        raise click.UsageError(
            msg("--discard is still in --hand: give the --talon too, or the ten cards that you kept")
        )
    twelve = hand | discard
    has_taken = bool(talon) and not set_of(talon) & ~twelve and twelve.bit_count() == HAND_SIZE + 2
    return twelve & ~set_of(talon) if has_taken else hand, talon


def _scopone(position: Position, overrides: Overrides) -> tuple[Json, Json] | Lying:
    """The head and the deal. The hand may be as it was dealt, or as it is held after its own plays."""
    rules, hand, seat = overrides.in_force(STANDARD_RULES), position.hand, (position.seat or 1) - 1
    score = position.score or (0, 0)
    if position.score and rules.length != "none":
        raise click.UsageError(msg("--score does not say how many deals are left; give the match as a record"))
    if Match.starting(rules, score).finished:
        raise click.UsageError(msg("at this --score the match is over; for a longer one, add --target"))
    for flag in position.given(_ONLY_AS_IT_LIES) if position.plays else ():
        raise click.UsageError(msg("{flag} cannot go with --plays, which tell it all", flag=flag))
    if (position.table or "").strip() in scopone_words.DASHES:
        position = position._replace(table="")
    deck, bare = scopone_words.DECKS[position.notation or "standard"], (position.plays or "").split()
    if bare and all(deck.card(card) is not None for card in bare):  # in a record, `7D 4H 3C` could be one capture
        position = position._replace(plays=", ".join(bare))
    if read := _scopone_cards(position, position.notation or "standard"):
        held, table, plays = read
        is_under_way = held.bit_count() < rules.hand_size or seat or position.given(_ONLY_AS_IT_LIES)
        if is_under_way and not plays and 0 < held.bit_count() <= rules.hand_size:
            return _lying(position, held, table, rules)
        seat = len(plays) % 4
        if len(plays) >= 4 * rules.hand_size:
            raise click.UsageError(
                plural(
                    "--plays gives {n} play, so nothing is left to play",
                    "--plays gives {n} plays, so nothing is left to play",
                    len(plays),
                )
            )
        if position.seat not in (None, seat + 1):
            turn = plural(
                "after {n} play it is the turn of seat {due}, not of seat {given}",
                "after {n} plays it is the turn of seat {due}, not of seat {given}",
                len(plays),
                due=seat + 1,
                given=position.seat,
            )
            raise click.UsageError(joined("; ", [turn, msg("--plays takes all the plays of the deal so far")]))
        _refuse_shared({"hand": held, "table": table}, partial(scopone.named, notation=deck.names))
        if twice := scopone.named(table & set_of({card for card, _ in plays}), deck.names):
            raise click.UsageError(
                msg("both --table and --plays have {cards}; give the table as it was dealt", cards=twice)
            )
        played = set_of({card for card, _ in plays[seat::4]})
        remedy = msg("for ten cards each, add --set layout=10+0") if (held | played).bit_count() == 10 else ""
        hand = scopone.named(_whole_hand("--hand", held, played, rules.hand_size, remedy), deck.names)
    elif position.notation is None and _scopone_cards(position, "italian"):
        raise click.UsageError(msg("these cards are in denari, coppe, spade and bastoni; add --notation italian"))
    if not position.table and rules.table_size:
        raise click.UsageError(
            msg("give --table, the {n} cards dealt face up; or else --set layout=10+0", n=rules.table_size)
        )
    deal = {
        "hands": {COMPASS[seat]: [hand]},
        "table": [position.table] if position.table else None,
        "plays": position.plays,
    }
    start = position.score and list(map(str, score[:: -1 if seat & 1 else 1]))
    return {"game": "scopone", "notation": position.notation, "target": rules.target, "start": start}, deal


def _lying(position: Position, hand: Cards, table: Cards, rules: ScoponeRules) -> Lying:
    if position.table is None:
        raise click.UsageError(msg("give --table, the cards that lie there now, or '-' if there are none"))
    if position.seat is None and hand.bit_count() == 1:
        raise click.UsageError(msg("give your --seat, which says how many cards are still to come after your last"))
    notation = position.notation or "standard"
    read = partial(read_move, scopone_words.cards.read, notation=notation)
    gone, ours, theirs = (_cards(position, name, read) for name in ("gone", "ours", "theirs"))
    cards = {"hand": hand, "table": table, "ours": ours, "theirs": theirs, "gone": gone & ~(ours | theirs)}
    _refuse_shared(cards, partial(scopone.named, notation=scopone_words.DECKS[notation].names))
    seats = [position.seat - 1] if position.seat else range(4)
    took_last = None if position.took_last is None else position.took_last == "us"
    seen = gone | ours | theirs, (ours, theirs), position.sweeps, took_last
    lying = Lying(rules, seats, hand, table, *seen, position.score or (0, 0))
    if fitting := [seat for seat in seats if lying.at(seat).can_be()]:
        return lying._replace(seats=fitting)
    if (most := lying.at(seats[-1]).taken) < lying.gone.bit_count():
        raise click.UsageError(
            msg(
                "too many cards are given: this hand and table leave {most} at most for the piles, not {given}",
                most=most,
                given=lying.gone.bit_count(),
            )
        )
    raise click.UsageError(
        msg(
            "no play can have led to this; check the seat, the cards, the sweeps and who took last. "
            "The values in a side's pile add up to an even number"
        )
    )


def _scopone_cards(position: Position, notation: str) -> tuple[Cards, Cards, list[scopone.WrittenPlay]] | None:
    """The hand, the table and the plays. None if they cannot be read, which the record then says."""
    with suppress(IllegalMoveError, UnplacedError):
        plays = read_move(scopone_words.plays.read, position.plays, notation) if position.plays else []
        table = read_move(scopone_words.cards.read, position.table, notation) if position.table else 0
        return read_move(scopone_words.cards.read, position.hand, notation), table, plays
    return None


def _cards(position: Position, name: str, read: Callable[[str], Cards]) -> Cards:
    """Those of a flag that the record does not read."""
    try:
        return read(getattr(position, name) or "")
    except IllegalMoveError as error:
        raise click.UsageError(joined(": ", [f"--{name}", error.message])) from None


def _refuse_shared(cards: dict[str, Cards], spell: Callable[[Cards], str]) -> None:
    for (one, these), (other, those) in combinations(((f"--{name}", held) for name, held in cards.items()), 2):
        if twice := spell(these & those):
            raise click.UsageError(msg("both {one} and {other} have {cards}", one=one, other=other, cards=twice))


def _whole_hand(flag: str, held: Cards, played: Cards, size: int, remedy: str = "") -> Cards:
    for hand in held, held | played:
        if hand.bit_count() == size:
            return hand
    has = plural("{flag} has {n} card", "{flag} has {n} cards", held.bit_count(), flag=flag)
    due = msg("give all {size}", size=size)
    if played:
        left = size - played.bit_count()
        due = plural(
            "give the {n} that is still held, or all {size}",
            "give the {n} that are still held, or all {size}",
            left,
            size=size,
        )
    raise click.UsageError(joined("; ", [has, due, remedy]))

"""Advice in Scopone: from flags to a record, and from a record or a view to the advice."""

from contextlib import suppress

import click

from tallyhand.cli.advising.asked import Asked, NoAdviceError, Position
from tallyhand.cli.output.page import Json
from tallyhand.cli.pages.advise import Advised
from tallyhand.cli.pages.scopone.advise import in_words
from tallyhand.library.sources import FLAGS
from tallyhand.play.scopone.advice import PROMPT, THOROUGH, advice
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone import words
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Scalar
from tallyhand.records.values.reader import Reader, ReportedError, UnplacedError
from tallyhand.rules.cards import Cards, set_of
from tallyhand.rules.scopone.deal import COMPASS
from tallyhand.rules.scopone.deck import STANDARD, Notation, WrittenPlay, named
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules
from tallyhand.rules.scopone.view import View
from tallyhand.rules.wording import count


def advised(score: ScoponeScore, asked: Asked) -> Advised:
    """For the player in turn in the unfinished last deal."""
    if asked.exact:
        raise NoAdviceError("--exact is for a Preference declarer; 'solve' gives a Scopone ending exactly")
    engine = score.deals[-1].engine if score.deals else None
    if engine is None or engine.finished:
        raise NoAdviceError("there is no unfinished last deal; add one with a hand, its 'table' and the 'plays' so far")
    player = engine.names[engine.turn]
    if asked.player not in (None, player, score.name_of(engine.turn)):
        raise NoAdviceError(f"it is {player}'s turn, not {asked.player}'s")
    if not engine.is_known(engine.turn):
        raise NoAdviceError(f"it is {player}'s turn, and that hand is not on record; are all the 'plays' there?")
    view = engine.under(score.rules).view(engine.turn, score.match)
    notation = words.DECKS[asked.notation].names if asked.notation else score.notation
    return in_words(view, advice(view, asked.effort or THOROUGH.here(), asked.seed), asked.seed, notation)


def hint(view: View, seed: int, notation: Notation = STANDARD) -> Advised:
    return in_words(view, advice(view, PROMPT.here(), seed), seed, notation)


def record_of(position: Position, overrides: Overrides) -> tuple[Json, Json]:
    """The head and the deal of a record. The hand may be as it was dealt, or as it is held after its own plays."""
    position = _with_commas(position)
    rules, hand, seat = overrides.as_own(STANDARD_RULES), position.hand, (position.seat or 1) - 1
    if (read := _read(position)) is not None:
        held, table, plays = read
        seat = len(plays) % 4
        if len(plays) >= 4 * rules.hand_size:
            raise click.UsageError(f"--plays gives {len(plays)} plays, so nothing is left to play")
        if position.seat not in (None, seat + 1):
            raise click.UsageError(
                f"after {count(len(plays), 'play')} it is the turn of seat {seat + 1}, not of seat {position.seat}; "
                "--plays takes all the plays of the deal so far"
            )
        names = words.DECKS[position.notation or "standard"].names
        if twice := named(held & table, names):
            raise click.UsageError(f"both --hand and --table have {twice}")
        played = set_of({card for card, _ in plays[seat::4]})
        if taken := named(table & set_of({card for card, _ in plays}), names):
            raise click.UsageError(f"both --table and --plays have {taken}; give the table as it was dealt")
        hand = named(_as_dealt(held, played, rules), names)
    if position.table is None and rules.table_size:
        raise click.UsageError(f"give --table, the {rules.table_size} cards dealt face up; or else --set layout=10+0")
    deal = {"hands": {COMPASS[seat]: [hand]}, "table": position.table and [position.table], "plays": position.plays}
    return {"game": "scopone", "notation": position.notation}, deal


def _with_commas(position: Position) -> Position:
    """A record wants commas, as `7D 4H 3C` could be a capture. Here cards alone are plays, as in Preference."""
    cards, deck = (position.plays or "").split(), words.DECKS[position.notation or "standard"]
    is_bare = len(cards) > 1 and all(deck.card(card) is not None for card in cards)
    return position._replace(plays=", ".join(cards)) if is_bare else position


def _read(position: Position) -> tuple[Cards, Cards, list[WrittenPlay]] | None:
    """The hand, the table and the plays. None if they cannot be read, which the record then says."""
    reader = Reader(Record(FLAGS, 1, 1, ""))
    reader.notation = position.notation or reader.notation
    with suppress(ReportedError, UnplacedError):
        plays = words.plays.read(reader, Scalar(position.plays)) if position.plays else []
        table = words.cards.read(reader, Scalar(position.table)) if position.table else 0
        return words.cards.read(reader, Scalar(position.hand)), table, plays
    if position.notation is None and _read(position._replace(notation="italian")):
        raise click.UsageError("these cards are in denari, coppe, spade and bastoni; add --notation italian")
    return None


def _as_dealt(held: Cards, played: Cards, rules: Rules) -> Cards:
    if held.bit_count() == rules.hand_size:
        return held
    if (held | played).bit_count() == rules.hand_size:
        return held | played
    left = rules.hand_size - played.bit_count()
    due = f"the {left} that are still held, or all {rules.hand_size}" if played else f"all {rules.hand_size}"
    is_ten = (held | played).bit_count() == 10
    remedy = (
        "for ten cards each, add --set layout=10+0" if is_ten else "later in a deal, --plays takes the plays so far"
    )
    raise click.UsageError(f"--hand has {count(held.bit_count(), 'card')}; give {due}; {remedy}")

"""The engine: one deal of Scopone, play by play."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, TypeVar, overload

from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of, shuffle
from tallyhand.rules.engine import RuleError, shallow_copy
from tallyhand.rules.scopone.captures import (
    BY_VALUES,
    PLAYS,
    Spelling,
    captures,
    choices_at,
    is_ace_on_no_ace,
    is_sweep,
    plays_from,
)
from tallyhand.rules.scopone.deck import (
    DECK,
    DIAMONDS,
    KINGS,
    OF_VALUE,
    STANDARD,
    Notation,
    Play,
    WrittenPlay,
    named,
    value_of,
)
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Hauls, haul_of, score
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules
from tallyhand.rules.scopone.view import View
from tallyhand.rules.wording import Term, either, joined, msg

T = TypeVar("T")

COMPASS: tuple[str, ...] = tuple(map(Term, ("South", "East", "North", "West")))
_BITS = tuple(1 << card for card in range(40))


def _call_for_new_deal(table: Cards, rules: Rules, notation: Notation = STANDARD) -> RuleError | None:
    if (table & KINGS).bit_count() >= 3:
        message = msg("three kings on the table ({kings}) call for a new deal", kings=named(table & KINGS, notation))
        return RuleError("three-kings", message, "table")
    if rules.redeal_up_to != "none" and table and (total := sum(map(value_of, cards_in(table)))) <= rules.redeal_up_to:
        message = msg(
            "the table ({cards}) adds up to {total} and calls for a new deal: the switch 'redeal-up-to' is {most}",
            cards=named(table, notation),
            total=total,
            most=rules.redeal_up_to,
        )
        return RuleError("low-table", message, "table")
    return None


def shuffled(rng: Random, rules: Rules = STANDARD_RULES) -> tuple[list[Cards], Cards]:
    """Four hands and a table that may be played."""
    deck, size = list(_BITS), rules.hand_size
    while True:
        shuffle(deck, rng)
        table = sum(deck[4 * size :])
        if not _call_for_new_deal(table, rules):
            return [sum(deck[seat * size : (seat + 1) * size]) for seat in range(4)], table


def _choice(table: Cards, given: Cards | None, choices: tuple[Cards, ...]) -> Cards:
    """The choice that was given, or the only one if none was. Otherwise nothing."""
    for choice in choices:
        if choice & table == given or (given is None and len(choices) == 1):
            return choice
    return 0


class Deal:
    """Seats 0 and 2 are side 0, seats 1 and 3 side 1. `names` and `notation` only word the refusals.

    A hand that is short is not wholly known, and its player may play any card that is nowhere else.
    """

    def __init__(
        self,
        hands: Sequence[Cards],
        table: Cards,
        rules: Rules = STANDARD_RULES,
        first: Seat = 0,
        names: Sequence[str] = COMPASS,
        notation: Notation = STANDARD,
    ) -> None:
        if fault := _call_for_new_deal(table, rules, notation):
            raise fault
        self.rules, self.names, self.notation = rules, names, notation
        self.start_hands, self.start_table, self.first = tuple(hands), table, first
        self.hands, self.table, self.turn = list(hands), table, first
        self.piles = [0, 0]
        self.sweeps = [0, 0]
        self.last_taker = 0
        self.left_over: Cards = 0
        """What the last taker got from the table after the last play."""
        self.moves: list[Play] = []
        self.plays_left = 4 * rules.hand_size
        self.finished = False
        self.phase: Literal["play", "finished"] = "play"
        self._told: Hauls | None = None
        self._fewest, self._ace_takes_all = rules.sums == "fewest", rules.ace_takes_all
        self._choices = choices_at(table, self._fewest, self._ace_takes_all)
        self._unplaced = DECK ^ table ^ sum(hands)

    def restarted(self, rules: Rules | None = None) -> "Deal":
        """The same cards, before the first play."""
        return Deal(self.start_hands, self.start_table, rules or self.rules, self.first, self.names, self.notation)

    def under(self, rules: Rules) -> "Deal":
        """The same plays, counted by other rules."""
        again = self.restarted(rules.for_plays_under(self.rules))
        for play in self.moves:
            again.push(play)
        return again

    @property
    def hands_known(self) -> bool:
        return all(map(self.is_known, range(4)))

    def is_known(self, seat: Seat) -> bool:
        """Whether the whole of this hand is."""
        return self.start_hands[seat].bit_count() == self.rules.hand_size

    @property
    def result(self) -> Hauls:
        """What each side has taken."""
        piles, sweeps, rules = self.piles, self.sweeps, self.rules
        return self._told or (haul_of(piles[0], sweeps[0], rules), haul_of(piles[1], sweeps[1], rules))

    @overload
    def legal_moves(self) -> list[Play]: ...
    @overload
    def legal_moves(self, spelling: Spelling[T]) -> list[T]: ...
    def legal_moves(self, spelling: Spelling[Any] = PLAYS) -> list[Any]:
        """Plays, unless a caller wants them in terms of its own, which spares it a second list."""
        hand = self._playable() if self._unplaced or self.finished else self.hands[self.turn]
        return plays_from(hand, self.table, self._choices, spelling)

    def push(self, move: WrittenPlay) -> None:
        """Play a card. The capture may be left out where there is no choice."""
        card, takes = move
        seat, played, table, (takers, choices) = self.turn, 1 << card, self.table, self._choices
        if self.finished or not (self.hands[seat] & played or self._playable() & played):
            raise self._not_held(card)
        if takers & played:
            if not (takes := table & _choice(table, takes, choices[card >> 2])):
                raise self._bad_capture(card, move[1])
            self.last_taker = side = seat & 1
            self.piles[side] |= played | takes
            table ^= takes
            if not table and is_sweep(card, takes, self.plays_left == 1, self.rules):
                self.sweeps[side] += 1
        elif takes:
            raise self._bad_capture(card, takes)
        else:
            table |= played
        self.hands[seat] &= ~played
        self._unplaced &= ~played
        self.moves.append((card, takes or 0))
        self.plays_left -= 1
        self.turn = seat + 1 & 3
        if not self.plays_left:
            self.piles[self.last_taker] |= table
            self.left_over, table = table, 0
            self.finished, self.phase = True, "finished"
        self.table, self._choices = table, choices_at(table, self._fewest, self._ace_takes_all)

    def push_plays(self, plays: Sequence[WrittenPlay]) -> None:
        """As `push` for each. The last card, a card of no known hand and every refusal are left to `push` itself."""
        before = len(self.moves)
        for play in plays:
            values = (self.table | self.table >> 1 | self.table >> 2 | self.table >> 3) & DIAMONDS
            if values.bit_count() == self.table.bit_count() and not self.finished:
                self._push_while_plain(plays[len(self.moves) - before :][: self.plays_left - 1], values)
                break
            self.push(play)
        for play in plays[len(self.moves) - before :]:
            self.push(play)

    def _push_while_plain(self, plays: Sequence[WrittenPlay], values: Cards) -> None:
        """The table has no equal cards. Its `values`, as diamonds, are kept up in locals, which makes it quick."""
        hands, moves, table, seat, before = self.hands, self.moves, self.table, self.turn, len(self.moves)
        by_values = BY_VALUES[self._fewest][self._ace_takes_all]
        for card, given in plays:
            played, (takers, choices) = 1 << card, by_values[values]
            if not hands[seat] & played:
                break
            if takers & played:
                if not (choice := _choice(table, given, choices[card >> 2])):
                    break
                self.last_taker, takes = seat & 1, choice & table
                self.piles[seat & 1] |= played | takes
                table, values = table ^ takes, values ^ choice & DIAMONDS
                if not table and is_sweep(card, takes, False, self.rules):
                    self.sweeps[seat & 1] += 1
            elif given:
                break
            else:
                table, values, takes = table | played, values | 1 << (card & ~3), 0
            hands[seat] ^= played
            moves.append((card, takes))
            seat = seat + 1 & 3
        self.table, self.turn, self._choices = table, seat, by_values[values]
        self.plays_left -= len(moves) - before

    def pop(self) -> Play:
        card, takes = move = self.moves.pop()
        self.turn = seat = self.turn - 1 & 3
        self.finished, self.phase, self._told = False, "play", None
        if not self.plays_left:
            self.piles[self.last_taker] ^= self.left_over
            self.left_over, self.table = 0, self.left_over
        if takes:
            if not self.table and is_sweep(card, takes, not self.plays_left, self.rules):
                self.sweeps[seat & 1] -= 1
            self.piles[seat & 1] ^= 1 << card | takes
            takers = (self.first + number for number in reversed(range(len(self.moves))) if self.moves[number][1])
            self.last_taker = next(takers, 0) & 1
        self.table ^= takes or 1 << card
        self._choices = choices_at(self.table, self._fewest, self._ace_takes_all)
        self.plays_left += 1
        if self.start_hands[seat] >> card & 1:
            self.hands[seat] |= 1 << card
        else:
            self._unplaced |= 1 << card
        return move

    def copy(self) -> "Deal":
        twin = shallow_copy(self)
        twin.hands, twin.piles, twin.sweeps, twin.moves = self.hands[:], self.piles[:], self.sweeps[:], self.moves[:]
        return twin

    def view(self, seat: Seat, match: Match | None = None) -> View:
        """`match` is as it stood before this deal."""
        first, totals = self.first, match.points if match else (0, 0)
        one, other = first & 1, ~first & 1
        return View(
            seat - first & 3,
            self.hands[seat],
            self.table,
            self.start_table,
            tuple(self.moves),
            self.legal_moves() if seat == self.turn else [],
            self.rules,
            (*self.names[first:], *self.names[:first]),
            self.finished,
            match.deals + 1 if match else 1,
            (totals[one], totals[other]),
            None if self.plays_left else score((self.result[one], self.result[other]), self.rules),
        )

    def conclude(self, hauls: Hauls) -> None:
        """End the deal with what was counted at the table, though not every card is on record."""
        if not self.finished:
            self.finished, self.phase, self._told = True, "finished", hauls

    def _playable(self) -> Cards:
        """The hand in turn, and if it is short of cards for the rest of the deal, those that are nowhere else."""
        if self.finished:
            return 0
        hand = self.hands[self.turn]
        return hand | self._unplaced if 4 * hand.bit_count() < self.plays_left else hand

    def _not_held(self, card: Card) -> RuleError:
        player, name, hand = self.names[self.turn], self.notation[card], self.hands[self.turn]
        if self.finished:
            message = msg("{card} comes after the last of the {plays} plays", card=name, plays=len(self.moves))
            return RuleError("too-many-plays", message)
        played = [earlier for earlier, _ in self.moves]
        if card in played:
            place = played.index(card)
            why = msg("{name} played it at play {number}", name=self.names[self.first + place & 3], number=place + 1)
        else:
            holder = next((self.names[seat] for seat in range(4) if self.hands[seat] >> card & 1), None)
            where = msg("it is {name}'s", name=holder) if holder else msg("it was dealt to the table")
            held = msg("{name} holds {cards}", name=player, cards=named(hand, self.notation)) if hand else ""
            why = joined("; ", [where, held])
        return RuleError("card-not-held", msg("{name} cannot play {card}: {why}", name=player, card=name, why=why))

    def _bad_capture(self, card: Card, takes: Cards | None) -> RuleError:
        table, notation = self.table, self.notation
        choices = captures(card, table, self._fewest, self._ace_takes_all)
        facts = {
            "name": self.names[self.turn],
            "card": notation[card],
            "due": either(named(choice, notation) or msg("nothing") for choice in choices),
            "taken": named(takes or 0, notation),
        }
        if takes is None:
            return RuleError("ambiguous-capture", msg("{name}'s {card} can take {due}: say which, after an x", **facts))
        if absent := cards_in(takes & ~table):
            facts |= {"taken": notation[absent[0]], "table": named(table, notation) or msg("nothing")}
            message = msg("{name}'s {card} cannot take {taken}: the table holds {table}", **facts)
            return RuleError("not-on-table", message, card=absent[0])
        total = sum(map(value_of, cards_in(takes)))
        if not takes:
            message = msg("{name}'s {card} must take {due}: a card that can take must", **facts)
        elif is_ace_on_no_ace(card, table) and self._ace_takes_all:
            facts["ace"] = self.rules.ace
            message = msg("{name}'s {card} must take the whole table, {due}: the switch 'ace' is '{ace}'", **facts)
        elif is_ace_on_no_ace(card, table) and takes == table:
            message = msg(
                "{name}'s {card} cannot take {taken}: an ace takes all only if the switch 'ace' is 'takes-all'", **facts
            )
        elif total != value_of(card):
            message = msg(
                "{name}'s {card} counts {value} and cannot take {taken}, worth {total}; it takes {due}",
                value=value_of(card),
                total=total,
                **facts,
            )
        elif table & OF_VALUE[total]:
            message = msg("{name}'s {card} must take the {due}, not {taken}: an equal card comes before a sum", **facts)
            return RuleError("equal-card-first", message)
        else:
            message = msg("{name}'s {card} must take {due}, not {taken}: the switch 'sums' is 'fewest'", **facts)
            return RuleError("fewest-cards", message)
        return RuleError("wrong-capture", message)


def imagined(view: View, rng: Random, first: Seat = 0, notation: Notation = STANDARD) -> Deal:
    """The deal so far, with the unseen cards shared out at random. The view's seat 0 sits at `first`."""
    unseen = cards_in(view.unseen)
    rng.shuffle(unseen)
    hands = [set_of(card for card, _ in view.history[seat::4]) for seat in range(4)]
    hands[view.seat] |= view.hand
    for seat in range(4):
        while hands[seat].bit_count() < view.rules.hand_size:
            hands[seat] |= 1 << unseen.pop()
    names = view.names[-first:] + view.names[:-first]
    deal = Deal(hands[-first:] + hands[:-first], view.start_table, view.rules, first, names, notation)
    deal.push_plays(view.history)
    return deal

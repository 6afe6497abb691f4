"""The engine: one deal of Scopone, play by play."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.errors import RuleError
from tallyhand.rules.scopone.captures import captures, plays_from
from tallyhand.rules.scopone.deck import KINGS, OF_VALUE, STANDARD, Notation, named, value_of
from tallyhand.rules.scopone.points import Hauls, haul_of
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules
from tallyhand.rules.wording import listed

Play: TypeAlias = tuple[Card, Cards]
"""The card played, and the table cards that it takes."""

COMPASS = ("South", "East", "North", "West")


def notated(play: Play, notation: Notation = STANDARD) -> str:
    """`5C`, or `6H x 4C 2S`."""
    card, takes = play
    return notation[card] + (f" x {named(takes, notation)}" if takes else "")


def calls_for_new_deal(table: Cards) -> bool:
    return (table & KINGS).bit_count() >= 3


def shuffled(rng: Random, rules: Rules = STANDARD_RULES) -> tuple[list[Cards], Cards]:
    """Four hands and a table that may be played."""
    deck, size = list(range(40)), rules.hand_size
    while True:
        rng.shuffle(deck)
        table = set_of(deck[4 * size :])
        if not calls_for_new_deal(table):
            return [set_of(deck[seat * size : (seat + 1) * size]) for seat in range(4)], table


class Deal:
    """Seats 0 and 2 are side 0, seats 1 and 3 side 1. `names` and `notation` only word the refusals."""

    def __init__(
        self,
        hands: Sequence[Cards],
        table: Cards,
        rules: Rules = STANDARD_RULES,
        first: Seat = 0,
        names: Sequence[str] = COMPASS,
        notation: Notation = STANDARD,
    ) -> None:
        if calls_for_new_deal(table):
            kings = named(table & KINGS, notation)
            raise RuleError("three-kings", f"three kings on the table ({kings}) call for a new deal", "table")
        self.rules, self.names, self.notation = rules, names, notation
        self.start_hands, self.start_table, self.first = tuple(hands), table, first
        self.hands, self.table, self.turn = list(hands), table, first
        self.piles = [0, 0]
        self.sweeps = [0, 0]
        self.last_taker = 0
        self.last_card_cleared = False
        self.plays: list[Play] = []
        self.plays_left = 4 * rules.hand_size
        self._fewest = rules.sums == "fewest"

    def restarted(self) -> "Deal":
        """The same cards, before the first play."""
        return Deal(self.start_hands, self.start_table, self.rules, self.first, self.names, self.notation)

    @property
    def finished(self) -> bool:
        return not self.plays_left

    def legal(self) -> list[Play]:
        return plays_from(self.hands[self.turn], self.table, self._fewest)

    def play(self, card: Card, takes: Cards | None = None) -> None:
        """Play a card. The capture may be left out where there is no choice."""
        seat, played = self.turn, 1 << card
        if not self.hands[seat] & played:
            raise self._not_held(card)
        choices = captures(card, self.table, self._fewest)
        if takes is None and len(choices) == 1:
            takes = choices[0]
        elif takes is None or takes not in choices:
            raise self._bad_capture(card, takes, choices)

        self.hands[seat] ^= played
        self.plays.append((card, takes))
        self.plays_left -= 1
        self.turn = seat + 1 & 3
        if takes:
            self.last_taker = side = seat & 1
            self.piles[side] |= played | takes
            self.table ^= takes
            if not self.table and (self.plays_left or self.rules.last_card_sweep):
                self.sweeps[side] += 1
        else:
            self.table |= played
        if not self.plays_left:
            self.last_card_cleared = not self.table
            self.piles[self.last_taker] |= self.table
            self.table = 0

    def hauls(self, rules: Rules | None = None) -> Hauls:
        """What each side took. Other rules than the deal's own may differ on the last card's sweep."""
        sweeps = list(self.sweeps)
        if rules and self.last_card_cleared:
            sweeps[self.last_taker] += rules.last_card_sweep - self.rules.last_card_sweep
        return haul_of(self.piles[0], sweeps[0]), haul_of(self.piles[1], sweeps[1])

    def _not_held(self, card: Card) -> RuleError:
        player, name = self.names[self.turn], self.notation[card]
        if self.finished:
            return RuleError("too-many-plays", f"{name} comes after the last of the {len(self.plays)} plays")
        for number, (earlier, _) in enumerate(self.plays):
            if earlier == card:
                who = self.names[self.first + number & 3]
                return RuleError("card-not-held", f"{player} cannot play {name}: {who} played it at play {number + 1}")
        holder = next((self.names[seat] for seat in range(4) if self.hands[seat] >> card & 1), None)
        place = f"it is {holder}'s" if holder else "it was dealt to the table"
        held = f"; {player} holds {named(self.hands[self.turn], self.notation)}" if self.hands[self.turn] else ""
        return RuleError("card-not-held", f"{player} cannot play {name}: {place}{held}")

    def _bad_capture(self, card: Card, takes: Cards | None, choices: tuple[Cards, ...]) -> RuleError:
        play = f"{self.names[self.turn]}'s {self.notation[card]}"
        allowed = listed((named(choice, self.notation) or "nothing" for choice in choices), "or")
        if takes is None:
            return RuleError("ambiguous-capture", f"{play} can take {allowed}: say which, after an x")
        if not takes:
            return RuleError("wrong-capture", f"{play} must take {allowed}: a card that can take must")
        if absent := cards_in(takes & ~self.table):
            table = named(self.table, self.notation) or "nothing"
            message = f"{play} cannot take {self.notation[absent[0]]}: the table holds {table}"
            return RuleError("not-on-table", message, card=absent[0])
        taken, total = named(takes, self.notation), sum(map(value_of, cards_in(takes)))
        if total != value_of(card):
            message = f"{play} counts {value_of(card)} and cannot take {taken}, worth {total}; it takes {allowed}"
            return RuleError("wrong-capture", message)
        if self.table & OF_VALUE[total]:
            message = f"{play} must take the {allowed}, not {taken}: an equal card comes before a sum"
            return RuleError("equal-card-first", message)
        return RuleError("fewest-cards", f"{play} must take {allowed}, not {taken}: the switch 'sums' is 'fewest'")

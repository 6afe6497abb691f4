"""Bots play a Preference deal or game, with cards and luck that come from the seed and its number alone."""

from collections.abc import Generator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from tallyhand.play.bots import BotError
from tallyhand.play.preference.bots.bot import TARGET, Bot
from tallyhand.play.preference.roster import ROSTER, seated
from tallyhand.play.preference.table import is_over, next_deal, play_out, target_of
from tallyhand.play.simulation import Setup
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import Whist
from tallyhand.rules.wording import msg


@dataclass(frozen=True)
class Simulation(Setup):
    """`bots` names one for each player."""

    roster = ROSTER
    rules: Rules
    cards_by_turn: bool = False
    """Whether a dealer who stays gets extra cards, so that the later deals go to the same seats in every playing."""

    def __post_init__(self) -> None:
        if len(self.bots) not in (3, 4):
            raise BotError(msg("Preference takes 3 or 4 players, not {number}", number=len(self.bots)))
        if conflict := self.rules.conflict:
            raise ValueError(conflict)
        super().__post_init__()

    def seated(self) -> AbstractContextManager[Sequence[Bot]]:
        return seated(self.bots, self.show_stderr)

    @property
    def names(self) -> tuple[str, ...]:
        """What the records call each bot's player."""
        return tuple(f"{ROSTER.kind_of(name)}-{number}" for number, name in enumerate(self.bots, 1))


class DealFacts(NamedTuple):
    """What the statistics need of a deal."""

    result: Result
    gains: Sequence[Points]
    """What it did to each seat's balance."""
    whists: tuple[Whist, ...]
    """The last word of each defender who had a choice."""
    blind_calls: tuple[tuple[Seat, Call], ...] = ()
    bombs_earned: tuple[tuple[Seat, int], ...] = ()
    """Each with its size."""
    bomb: int = 0
    """The size of the bomb that multiplied the contract."""


class Playing(NamedTuple):
    """One record's worth: a deal or a game. The last seat deals first."""

    group: int
    """Playings of one group had the same cards."""
    rules: Rules
    """With the target that was played to."""
    names: tuple[str, ...]
    bots: tuple[int, ...]
    """By seat, the place in `Simulation.bots` of the bot that sat there."""
    outcomes: tuple[DealFacts, ...]
    finished: bool
    """Whether it is a game that reached its end."""
    deals: tuple[Deal, ...] = ()
    """With `keep_deals`."""

    @property
    def balances(self) -> list[Points]:
        return [sum(gains) for gains in zip(*(deal.gains for deal in self.outcomes), strict=True)]


def playings(simulation: Simulation, jobs: int = 1) -> Generator[Playing, None, None]:
    return simulation.run(play, jobs)


def play(simulation: Simulation, bots: Sequence[Bot], number: int) -> Playing:
    """The playing of this number, which depends on no other."""
    size, rules = len(bots), simulation.rules
    group, shift = (number, 0) if simulation.fixed_seats else divmod(number, size)
    order = tuple((seat - shift) % size for seat in range(size))
    names = simulation.names
    if simulation.games and not rules.halves and not rules.all_pools(size):
        rules = replace(rules, target=TARGET)
    game = Game.new(tuple(names[bot] for bot in order), rules, whole=simulation.games and rules.halves)
    table, deals, outcomes = [bots[bot] for bot in order], list[Deal](), list[DealFacts]()
    turn = 0
    while not deals or (simulation.games and not is_over(game)):
        again = game.course.dealer_run if simulation.cards_by_turn else 0
        which = f"{turn} again {again}" if again else f"{turn}"
        for seat, bot in enumerate(table):
            bot.begin(f"bot {simulation.seed} {number} {which} {seat}")
        deals.append(deal := next_deal(game, Random(f"cards {simulation.seed} {group} {which}")))
        play_out(deal, table)
        outcomes.append(_written(deal))
        turn += not (simulation.cards_by_turn and game.course.dealer_run)
        if deal.part is Part.FIRST_HALF and game.target_setter is not None:
            game.course.rules = replace(game.rules, target=target_of(game, table[game.target_setter]))
    finished, kept = simulation.games and game.finished, tuple(deals) if simulation.keep_deals else ()
    return Playing(group, game.rules, game.names, order, tuple(outcomes), finished, kept)


def _written(deal: Deal) -> DealFacts:
    """Write a finished deal in its game."""
    entered = deal.game.write(deal.result)
    last_words = dict(deal.whists.chosen if deal.whists else ())
    whists = tuple(call for seat, call in last_words.items() if seat != deal.seating.resting)
    blind_calls = tuple((seat, call) for seat, call in deal.auction.calls if call.blind)
    bombs = tuple(entered.bombs_earned.items())
    return DealFacts(deal.result, entered.gains(deal.rules.scale), whists, blind_calls, bombs, entered.bomb_used)

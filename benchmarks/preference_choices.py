"""What each choice of a whole game is worth, in whists to the player who makes it, among `club` bots.

A choice that ends with its deal is measured by playing that deal out both ways. The others are measured by playing
the same cards with one bot changed, or by scoring the same results again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from benchmarks.measure import Figure
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.bots.club import ClubBot, Skill, Temper
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.roster import ROSTER
from tallyhand.play.preference.simulation import Playing, Simulation, play
from tallyhand.play.preference.table import is_over, move_of, next_deal, play_out
from tallyhand.play.statistics import Mean
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.switches import CLASSIC, SOCHI
from tallyhand.rules.preference.view import View

FORKED_GAMES, PAIRED_GAMES = 30, 100
WHISTED_DEALS = {"club": 4000, "expert:8": 300}
SEED = 1971


class Sober(ClubBot):
    """A `club` bot without the faults."""

    def __init__(self) -> None:
        super().__init__(Temper(0, 0, 0), Skill(0, 40, 0, 1, 0))


class NeverBlind(Sober):
    def blind_call(self, view: View, legal: Sequence[Move]) -> Move:
        return Word.LOOK


class PlainOrder(Sober):
    def pledge(self, view: View, legal: Sequence[Contract]) -> Contract:
        return SimpleBot.pledge(self, view, legal)


def measure() -> Iterator[Figure]:
    for name, mean in (*sorted(_forks(3).items()), *_paired(3)):
        yield _figure(f"3 players: {name}", mean)
    for name, mean in sorted(_forks(4).items()):
        yield _figure(f"4 players: {name}", mean)
    for name, deals in WHISTED_DEALS.items():
        yield _figure(f"{name}, Sochi: closed whist against open, a deal", _closed_whist(name, deals))


def _figure(name: str, mean: Mean) -> Figure:
    return Figure(name, mean.mean, detail=f"± {mean.ci95 or 0:.2f} over {mean.count}")


def _closed_whist(name: str, deals: int) -> Mean:
    bots, mean, rng = [ROSTER.make(name) for _ in range(3)], Mean(), Random(f"whists {SEED}")
    for number in range(deals):
        deal = Deal.shuffled(Game.new(tuple("ABC"), SOCHI), rng)
        for seat, bot in enumerate(bots):
            bot.begin(f"{SEED} {number} {seat}")
        while deal.phase not in ("open", "play", "finished"):
            deal.push(move_of(deal, bots))
        if deal.phase == "open":
            mean.add(gain_after(deal, bots, Word.CLOSED, deal.turn) - gain_after(deal, bots, Word.OPEN, deal.turn))
    return mean


def _forks(players: int) -> dict[str, Mean]:
    means = defaultdict[str, Mean](Mean)
    bots = [Sober() for _ in range(players)]
    for number in range(FORKED_GAMES):
        game, rng = Game.new(tuple("ABCD"[:players]), CLASSIC, whole=True), Random(f"forks {SEED} {number}")
        while not is_over(game):
            deal = next_deal(game, rng)
            while not deal.finished:
                move = move_of(deal, bots)
                for name, seat, one, other in _choices(deal, bots, move):
                    means[name].add(gain_after(deal, bots, one, seat) - gain_after(deal, bots, other, seat))
                deal.push(move)
            game.write(deal.result)
    return means


def _choices(deal: Deal, bots: Sequence[Sober], move: Move) -> Iterator[tuple[str, Seat, Move, Move]]:
    """Each with its name, the player whose gain counts, and the two moves that it compares."""
    seat, legal = deal.turn, deal.legal_moves()
    if move is Word.CONCEDE:
        yield (
            "its concessions against playing on, a deal",
            seat,
            move,
            bots[seat].declare(deal.view(seat), deal.contracts),
        )
    if Word.INVITE in legal and bots[seat].move(deal.view(seat), legal) is Word.INVITE:
        yield "accepting against declining, a deal", deal.seating.dealer, Word.INVITE, move
    if deal.phase == "blind" and deal.auction.leader is None:
        bids = [call for call in legal if isinstance(call, Call) and call.bid not in (None, MISERE)]
        yield from (("a blind bid against looking, a deal", seat, bid, Word.LOOK) for bid in bids[:1])


def gain_after(deal: Deal, bots: Sequence[Bot], move: Move, seat: Seat) -> float:
    twin = deal.copy()
    twin.push(move)
    play_out(twin, bots)
    return float(deal.game.gains(twin.result)[seat])


def _paired(players: int) -> Iterator[tuple[str, Mean]]:
    """The bot under test takes each seat in turn, among ordinary `club` bots."""
    simulation = Simulation(CLASSIC, ("club",) * players, PAIRED_GAMES, games=True, seed=SEED, cards_by_turn=True)
    simulation = replace(simulation, fixed_seats=True)
    others = {"its blind calls against none": NeverBlind, "its first half against simple's order": PlainOrder}
    means = defaultdict[str, Mean](Mean)
    for number in range(PAIRED_GAMES):
        seat = number % players

        def game_with(bot: Bot, seat: Seat = seat, number: int = number) -> Playing:
            return play(simulation, [bot if each == seat else ClubBot() for each in range(players)], number)

        played = game_with(Sober())
        for name, kind in others.items():
            means[name].add(_balance(played, seat) - _balance(game_with(kind()), seat))
        for name, gain in _rescorings(played):
            means[name].add(gain)
    return ((f"{name}, a game", mean) for name, mean in means.items())


def _balance(playing: Playing, seat: Seat) -> float:
    return float(playing.balances[seat])


def _rescorings(played: Playing) -> Iterator[tuple[str, float]]:
    """For the highest hill of the first half."""
    game = _rescored(played, played.rules.target)
    setter, highest = game.target_setter, max(1, int(game.target_bound or 1))
    assert setter is not None
    for name, changed in (
        ("the lowest target against 20", _rescored(played, 1)),
        ("the highest target against 20", _rescored(played, highest)),
        ("always all to the pool", _rescored(played, played.rules.target, setter)),
    ):
        yield name, float(changed.balances[setter] - game.balances[setter])


def _rescored(played: Playing, target: int | None, seat: Seat | None = None) -> Game:
    """The same results as far as the game would have lasted, but `seat` always says all to the pool."""
    game = Game.new(played.names, replace(played.rules, target=target), whole=True)
    for result, *_ in played.outcomes:
        if not game.finished:
            is_own = seat is not None and result.declarer == seat
            game.write(result._replace(all_to_pool=True) if is_own else result)
    return game

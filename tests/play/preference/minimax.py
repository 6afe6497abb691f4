"""The reference for the solver's tests: every legal card tried on the engine, with no pruning."""

from random import Random

from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES, shuffled
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Won
from tallyhand.rules.preference.result import Part, Seating
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.preference.tricks import CardPlay

THREE = Seating.of(("Anna", "Boris", "Vera"), dealer=2)
FOUR = Seating.of(("Anna", "Boris", "Vera", "Gleb"), dealer=1)
GAMES = [(0, False), (1, False), (2, False), (3, False), (None, False), (None, True)]
"""Each as its trump suit, and whether it is a misère."""


def cards(text):
    return set_of(NAMES.index(name) for name in text.split())


def dealt(rng: Random, seating):
    """A hand for each seat, and the talon."""
    three, talon = shuffled(rng)
    hands = [0] * len(seating.names)
    for seat, hand in zip(seating.active, three, strict=True):
        hands[seat] = hand
    return hands, set_of(talon)


def played_at_random(rng: Random, trump, plays):
    """A random deal after so many random cards, and a declarer."""
    seating = rng.choice((THREE, FOUR))
    play = CardPlay(seating, dealt(rng, seating)[0], trump)
    for _ in range(plays):
        play.play(rng.choice(cards_in(play.legal())))
    return play, rng.choice(seating.active)


def won_by(declarer, seating, hands, talon=(), **how):
    """A deal of Sochi whose auction is over."""
    game = Game.new(seating.names, SOCHI)
    game.course.begin(Part.SECOND_HALF, seating.dealer)
    deal = Deal(game, hands, talon)
    deal.push(Won(declarer, **how))
    return deal


def after(play, *more):
    ahead = object.__new__(CardPlay)
    ahead.__dict__ = {name: list(value) if type(value) is list else value for name, value in vars(play).items()}
    for card in more:
        ahead.play(card)
    return ahead


def minimax(play, declarer, misere):
    if not play.legal():
        return play.taken[declarer]
    choose = max if (play.turn == declarer) != misere else min
    return choose(minimax(after(play, card), declarer, misere) for card in cards_in(play.legal()))

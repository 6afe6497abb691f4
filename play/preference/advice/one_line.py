"""Open defence against a declarer whose discard is not known: one line of play must serve for every discard."""

from collections.abc import Sequence

from tallyhand.play.compiling import integers, zeros
from tallyhand.play.preference import solver
from tallyhand.play.preference.advice import line_kernel
from tallyhand.play.preference.advice.guesses import Guess
from tallyhand.rules.cards import Card
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.view import View

_PATIENCE = 400_000
"""The solver is asked about so often at most for one card. What is not proved by then is taken to fail."""


def lined(view: View, cards: Sequence[Card], guesses: Sequence[Guess]) -> tuple[list[Guess], list[Card]]:
    """The guesses, which are all that there are, with their `line`; and the cards that are certain to succeed."""
    declarer, contract = view.result.declarer or 0, view.result.contract
    misere, had = contract == MISERE, view.taken[declarer]
    goal, work, beaten = had + 1 if misere else contract.level, zeros(line_kernel.WORK_SIZE), {}
    if goal <= had:
        return list(guesses), []
    guesses = sorted(guesses, key=lambda guess: -sum(guess.shares))
    for card in cards:
        positions = [solver.position_in(view, guess.layout, declarer, contract, card) for guess in guesses]
        beaten[card] = worlds = integers(position[0] for position in positions)
        line_kernel.most(*solver.memory(), work, worlds, *positions[0][1:], goal - had, _PATIENCE)
    certain = [card for card in cards if all(beaten[card]) and not (misere and had)]

    def tricks(number: int, card: Card) -> int:
        taken = solver.solved(view, guesses[number].layout, declarer, contract, card)
        if not beaten[card][number]:
            return had if misere else max(taken, goal)
        # Nothing beyond the goal is proved, so it cannot pay for giving up a certainty.
        return goal - (not misere) if certain and card not in certain else taken

    lines = ({card: tricks(number, card) for card in cards} for number in range(len(guesses)))
    return [guess._replace(line=line) for guess, line in zip(guesses, lines, strict=True)], certain

"""The bot `expert`: it plays the first option of the evaluation, and takes the others for experts too."""

from collections.abc import Sequence

from tallyhand.play.preference import kernel
from tallyhand.play.preference.advice import line_kernel
from tallyhand.play.preference.advice.adviser import Budget, advise
from tallyhand.play.preference.advice.opponents import EXPERT, EXPERTS
from tallyhand.play.preference.bots import card_kernel, hand_kernel
from tallyhand.play.preference.bots.planner import Planner
from tallyhand.play.preference.solver import lowest_equals
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.view import View

KERNELS = kernel.__name__, hand_kernel.__name__, card_kernel.__name__, line_kernel.__name__


class ExpertBot(Planner):
    def __init__(self, samples: int) -> None:
        super().__init__(EXPERT)
        self.samples = samples

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        if view.phase == "blind":  # with no card seen the answer is the same in every deal, and is worked out once
            return self.blind_call(view, legal)
        if (
            view.phase == "play"
            and len(set(lowest_equals(view, [e for e in legal if isinstance(e, int)]).values())) == 1
        ):
            return legal[0]
        seed = f"{self.luck} {view.phase} {len(view.calls)} {len(view.whists)} {len(view.plays)}"
        words = [move for move in legal if isinstance(move, Word) and move not in view.legal]
        if view.phase == "discard":  # it can still concede afterwards, and may then ask the dealer to share that
            words = []
        return advise(view, seed, Budget(self.samples, races=True), words, [EXPERTS]).options[0].move

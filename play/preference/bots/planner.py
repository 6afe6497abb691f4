"""The choices of a whole game, beyond bidding and playing one deal. `club` and `expert` both make them so."""

from collections.abc import Sequence
from typing import Any

from tallyhand.play.preference.bots import odds
from tallyhand.play.preference.bots.blind import blind_gains
from tallyhand.play.preference.bots.first_half import first_half_of
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View


class Planner(SimpleBot):
    volunteers = True
    optimism = 0.0
    """The tricks by which it overrates its hand in this deal."""

    def move(self, view: View, legal: Sequence[Any]) -> Move:
        match view.phase:
            case "blind":
                return self.blind_call(view, legal)
            case "contract":
                return self._announce(view, legal)
            case "open":
                return Word.OPEN if self.opens(view) else Word.CLOSED
        return super().move(view, legal)

    def blind_call(self, view: View, legal: Sequence[Move]) -> Move:
        gains = {Word.LOOK: 0.0, **blind_gains(view, legal)}
        return max(gains, key=gains.__getitem__)

    def pledge(self, view: View, legal: Sequence[Contract]) -> Contract:
        return first_half_of(view.rules, len(view.hands)).best(view.hand, legal, self.optimism)

    def trick_chances(self, view: View, contract: Contract) -> odds.Chances:
        """For the ten cards that it has kept as declarer."""
        return odds.chances_of(view.hand, contract, self.optimism)

    def opens(self, view: View) -> bool:
        """As a lone whister."""
        return True

    def _announce(self, view: View, legal: Sequence[Move]) -> Move:
        """The contract, or what is better said first or instead. All to the pool gains nothing, and is not said."""
        contract = self.declare(view, view.contracts) if len(view.contracts) > 1 else view.contracts[0]
        outlook, seat, chances = Outlook(view), view.seat, self.trick_chances(view, contract)

        def endings(start: Result) -> dict[Move, float]:
            played = (chance * outlook.after_contract(start, seat, contract, taken)[seat] for taken, chance in chances)
            worth: dict[Move, float] = {contract: sum(played)}
            if Word.CONCEDE in legal:
                worth[Word.CONCEDE] = outlook.conceding(start, seat, view.contracts[0])[seat]
            return worth

        alone = endings(view.result)
        best = max(alone, key=alone.__getitem__)
        if Word.INVITE in legal and max(endings(view.result._replace(invited=True)).values()) > alone[best]:
            return Word.INVITE
        return best

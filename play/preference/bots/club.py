"""The bot `club`: a sound player with a person's faults. Its settings are a model, not measured from people."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.habits import Style
from tallyhand.play.preference.bots.layouts import Layouts
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.planner import Planner
from tallyhand.rules.cards import Card
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View


class Temper(NamedTuple):
    boldness: float
    whists: float
    """Added to the worth of a blind pass, and of sharing another's contract."""
    gambles: float
    """The share of deals in which it bids six blind for the sport of it, if it may."""


class Skill(NamedTuple):
    """The first four are those of a `Style`."""

    spread: float
    thrift: int
    whim: int
    foresight: float
    miscalculates: float
    """The standard deviation of that worth, in whists."""


TEMPERS = {"bold": Temper(0.6, 3, 0.05), "": Temper(0.15, -3, 0.02), "cautious": Temper(-0.4, -9, 0)}
SKILLS = {"strong": Skill(0.15, 16, 8, 0.9, 3), "": Skill(0.35, 10, 20, 0.75, 6), "weak": Skill(0.55, 6, 40, 0.4, 10)}


def club_with(traits: Collection[str]) -> "ClubBot":
    temper = next((each for word, each in TEMPERS.items() if word in traits), TEMPERS[""])
    return ClubBot(temper, next((each for word, each in SKILLS.items() if word in traits), SKILLS[""]))


class ClubBot(Planner):
    def __init__(self, temper: Temper = TEMPERS[""], skill: Skill = SKILLS[""]) -> None:
        self.temper, self.skill = temper, skill
        super().__init__(Style(temper.boldness, *skill[:4], opens=False))

    def begin(self, seed: str) -> None:
        super().begin(seed)
        self.whim = self.temper.whists + self.rng.gauss(0, self.skill.miscalculates)
        self.gambles = self.rng.random() < self.temper.gambles

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        """The luck of working out a misere comes from the open cards, as the defenders consult."""
        usual, result = super().card(view, legal), view.result
        if result.contract != MISERE or result.declarer is None:
            return usual
        layouts, place = Layouts(view, self.rng), result.seating.active.index(result.declarer)
        if (
            set(layouts.hidden) - {place}
            or Random(layouts.known[place - 1] | layouts.played[place - 1]).random() >= self.style.foresight
        ):
            return usual
        from tallyhand.play.preference.solver import solved  # its tables take memory, and most deals do without

        count = counting.kept(MISERE, place)
        likeliest = max(layouts.every(), key=lambda layout: count.of(layout[place] | layouts.played[place]))
        sign = -1 if view.seat == result.declarer else 1
        return max((usual, *legal), key=lambda card: sign * solved(view, likeliest, result.declarer or 0, MISERE, card))

    def accepts(self, view: View) -> bool:
        """It sees only the level, and takes an invitation to mean a hand that is a little short of it."""
        outlook, declarer, lowest = Outlook(view), view.result.declarer, view.contracts[0]
        assert declarer is not None
        count = -1.5 if lowest == MISERE else min(lowest.level - 1, 6 if view.result.part is Part.FIRST_HALF else 9)
        shared, alone = (
            outlook.declaring(view.result._replace(invited=invited), declarer, lowest, count, raises=False)[view.seat]
            for invited in (True, False)
        )
        return shared + self.whim > alone

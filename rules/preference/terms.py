"""What the game so far means for one deal."""

from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.auction import Floor
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.switches import Rules


class Terms(NamedTuple):
    """All that decides whether a deal is legal. The sheet has no part in that."""

    rules: Rules
    seating: Seating
    part: Part
    floor: Floor
    first_half_declarer: Seat
    owed: tuple[Contract, ...]
    """What that declarer has yet to play in the first half."""

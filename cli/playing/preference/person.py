"""A person's seat among the bots, who may ask it one thing out of turn."""

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.rules.preference.view import View


class InvitedError(Exception):
    """The declarer's move must wait until the person has replied."""


class Person(Bot):
    volunteers = True

    def __init__(self) -> None:
        self.is_invited = False
        self.replied_at: tuple[int, int] | None = None
        """The deal's number, and how many moves it had then."""
        self._reply: bool | None = None

    def accepts(self, view: View) -> bool:
        if self._reply is None:
            self.is_invited = True
            raise InvitedError
        return self._reply

    def reply(self, accepts: bool, number: int, moves: int) -> None:
        self.is_invited, self._reply, self.replied_at = False, accepts, (number, moves)

    def forget(self) -> None:
        """A reply holds for one deal."""
        self.is_invited, self._reply = False, None

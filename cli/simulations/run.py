"""What a simulation of either game needs: its bots and rules, progress, and saving its records."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from typing import NamedTuple, TypeVar

import click

from tallyhand.cli.ending import Status
from tallyhand.cli.options import refuse_other_game
from tallyhand.cli.output import terminal
from tallyhand.cli.output.log_file import Saved, as_document, log_file
from tallyhand.cli.output.whole_file import check_writable
from tallyhand.play.bots import PREFIX, BotError
from tallyhand.records.heading import GAMES
from tallyhand.records.rule_choice.overrides import Overrides, R
from tallyhand.rules.wording import count

Playing = TypeVar("Playing")

SEED = 1


def built_in_bots(game: str) -> list[str]:
    return list(import_module(f"tallyhand.play.{game}.roster").ROSTER.names)


def _names_a_bot(text: str) -> bool:
    kind, colon, effort = text.strip().partition(":")
    known = [name for game in GAMES for name in built_in_bots(game)]
    is_built_in = kind in known and (effort.isdecimal() or not colon or f"{kind}:{effort.partition(':')[0]}" in known)
    return is_built_in or kind + colon == PREFIX


def bots_named(text: str) -> list[str]:
    """A comma inside a command is part of it, unless a bot's name follows."""
    names: list[str] = []
    for part in text.split(","):
        if names and names[-1].startswith(PREFIX) and not _names_a_bot(part):
            names[-1] += "," + part
        else:
            names.append(part.strip())
    return names


class Plan(NamedTuple):
    bots: str | None
    players: int | None
    playings: int
    games: bool
    seed: int
    fixed_seats: bool
    jobs: int
    overrides: Overrides
    save: str | None = None
    force: bool = False

    def bot_names(self, default: str) -> list[str]:
        return bots_named(default if self.bots is None else self.bots)

    def rules(self, default: R) -> R:
        refuse_other_game(self.overrides, default)
        if self.overrides.stake is not None:
            raise click.UsageError("a simulation counts in whists, and takes no --stake")
        return self.overrides.in_force(default)

    def follow(
        self,
        playings: Generator[Playing, None, None],
        add: Callable[[Playing], None],
        record_of: Callable[[Playing], Saved] | None = None,
    ) -> None:
        """Take in every playing. If a bot fails, the records so far are kept and the command ends."""
        failure, done = None, 0
        with ExitStack() as stack:
            stack.enter_context(closing(playings))
            write = self._saving(stack)
            try:
                terminal.progress(self._what, 0, self.playings)
                for done, playing in enumerate(playings, 1):
                    add(playing)
                    if write and record_of:
                        write(record_of(playing))
                    terminal.progress(self._what, done, self.playings)
            except BotError as error:
                failure = error
                if not done:  # there is nothing to keep, and an older file stays as it is
                    self._give_up(f"{failure}")
        if failure and self.save:
            self._give_up(f"{failure}; {count(done, 'record')} kept in {self.save}")
        elif failure:
            self._give_up(f"{failure}")

    @property
    def _what(self) -> str:
        return "games" if self.games else "deals"

    def _saving(self, stack: ExitStack) -> Callable[[Saved], object] | None:
        if self.save is None:
            return None
        if self.save == "-":
            return lambda record: sys.stdout.write(as_document(record))
        return stack.enter_context(log_file(self.save, self.force))

    def _give_up(self, message: str) -> None:
        terminal.complain(message)
        click.get_current_context().exit(Status.RECORD_ERROR)


@contextmanager
def checked_before_play(plan: Plan) -> Iterator[None]:
    """A bot that does not exist, or a file that does, is wrong usage."""
    if plan.save and plan.save != "-":
        check_writable(plan.save, plan.force)
    try:
        yield
    except BotError as error:
        raise click.BadParameter(str(error), param_hint="--bots") from None

"""What `simulate` and `compare --simulate` share: their flags, the progress line, and saving the records."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any, NamedTuple, NoReturn

import click

from tallyhand.cli.ending import Status
from tallyhand.cli.options import explain_search, refuse_other_game
from tallyhand.cli.output import terminal
from tallyhand.cli.output.files import Saved, as_document, check_writable, log_file
from tallyhand.play.bots import PREFIX, BotError
from tallyhand.play.simulation import Setup
from tallyhand.records.heading import GAMES
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import joined, msg, plural

SEED = 1
_QUICK_EXPERT = {"Scopone": "expert:100", "Preference": "expert:4"}


def built_in_bots(game: str) -> list[str]:
    from tallyhand.library.simulating import RUNS  # it loads the bots of both games

    return RUNS[game].roster.names


def bots_named(text: str) -> list[str]:
    """A comma inside a command is part of it, unless a bot's name follows."""
    names: list[str] = []
    for part in text.split(","):
        if names and names[-1].startswith(PREFIX) and not _names_a_bot(part):
            names[-1] += "," + part
        else:
            names.append(part.strip())
    return names


def _names_a_bot(text: str) -> bool:
    kind, colon, effort = text.strip().partition(":")
    known = [name for game in GAMES for name in built_in_bots(game)]
    is_built_in = kind in known and (effort.isdecimal() or not colon or f"{kind}:{effort.partition(':')[0]}" in known)
    return is_built_in or kind + colon == PREFIX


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

    @contextmanager
    def setting_up(self, rules: GameRules, file: str | None) -> Iterator[dict[str, Any]]:
        """The keywords for the library. A foreign rule, a bot that does not exist, or a file that does, is misuse."""
        if file and file != "-":
            check_writable(file, self.force)
        refuse_other_game(self.overrides, rules)
        if self.overrides.stake is not None:
            raise click.UsageError(msg("a simulation counts in whists, and takes no --stake"))
        try:
            yield {"count": self.playings, "games": self.games, "seed": self.seed, "fixed_seats": self.fixed_seats}
        except BotError as error:
            raise click.BadParameter(str(error), param_hint="--bots") from None
        except ValueError as error:
            raise click.UsageError(str(error)) from None

    def follow(
        self, setup: Setup, playings: Generator[Any, None, None], record_of: Callable[[Any], Saved] | None = None
    ) -> None:
        """Play to the end. If a bot fails, the records so far are kept and the command ends."""
        if setup.searches:
            hint = msg(
                "searching in plain Python; the extra 'fast' makes long work tens of times quicker, "
                "and the bot '{bot}' thinks less",
                bot=_QUICK_EXPERT[setup.rules.game],
            )
            explain_search(hint)
        what, failure, done = msg("games") if self.games else msg("deals"), "", 0
        with closing(playings), self._saving() as write:
            try:
                terminal.progress(what, 0, self.playings)
                for done, playing in enumerate(playings, 1):
                    if write and record_of:
                        write(record_of(playing))
                    terminal.progress(what, done, self.playings)
            except BotError as error:
                failure = str(error)
                if not (done and write):  # there is nothing to keep, and an older file stays as it is
                    _give_up(failure)
        if failure:
            kept = plural("{n} record kept in {file}", "{n} records kept in {file}", done, file=self.save)
            _give_up(joined("; ", [failure, kept]))

    def _saving(self) -> AbstractContextManager[Callable[[Saved], object] | None]:
        if self.save == "-":
            return nullcontext(lambda record: sys.stdout.write(as_document(record)))
        return log_file(self.save, self.force) if self.save else nullcontext()


def _give_up(message: str) -> NoReturn:
    terminal.complain(message)
    click.get_current_context().exit(Status.RECORD_ERROR)

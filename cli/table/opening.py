"""From the flags to a game, its arrangement and the file that keeps it."""

import os
import time
from dataclasses import replace
from importlib import import_module
from itertools import count
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple, NoReturn, TypeAlias

import click

from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.output.whole_file import check_writable, whole_file
from tallyhand.cli.simulations.run import bots_named
from tallyhand.cli.table import keeper
from tallyhand.cli.table.keeper import Beginning, Keeper, KeptFileError, RecordRefusedError, as_typed
from tallyhand.cli.table.showing import at_a_terminal, complain_wrapped, note_mismatches, show_refusal
from tallyhand.cli.table.table import KEY, Arrangement
from tallyhand.library.functions import dumps, loads
from tallyhand.library.games import Game, restated, state_of
from tallyhand.play.bots import PREFIX, BotError
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.folders import JSON_LINES, is_named
from tallyhand.records.values.spelling import folded
from tallyhand.rules.wording import listed

# MERGED The file of a game against the bots. If it can no longer be written, the game goes on in a spare one.


class Saving:
    """With no `file` nothing is saved. `text` is what the file holds, and None before it is made."""

    def __init__(self, file: str | None, kind: str, text: str | None = None, is_spare: bool = False) -> None:
        self.file, self.text, self.is_spare = file, text, is_spare
        self.is_behind = False
        """Whether the last moves could be saved nowhere."""
        self._kind, self._replaces = kind, False

    @classmethod
    def new(cls, file: str | None, force: bool, kind: str) -> "Saving":
        """With no file, a person at a terminal gets a spare one. A script has its moves already."""
        if file is None:
            return cls(_spare_file(kind) if at_a_terminal() else None, kind, is_spare=True)
        check_writable(file, force)
        if file == "-" or file.lower().endswith(".gz") or (os.path.lexists(file) and not Path(file).is_file()):
            raise click.UsageError(f"--save needs a plain file that can be written after every move, not {file}")
        saving = cls(file, kind)
        saving._replaces = os.path.lexists(file)
        return saving

    def begin(self, game: Game[Any, Any]) -> None:
        """A file that was named must work from the start, or this raises KeptFileError."""
        if self.file is not None and self.text is None and not self.is_spare:
            self._write(self.file, game)

    def keep(self, game: Game[Any, Any]) -> None:
        if self.file is None:
            return
        try:
            self._write(self.file, game)
        except KeptFileError as error:
            self._fall_back(game, error.message)
        else:
            self.is_behind = False

    def _fall_back(self, game: Game[Any, Any], cause: str) -> None:
        spare = Saving(file := _spare_file(self._kind), self._kind, is_spare=True)
        try:
            spare._write(file, game)
        except KeptFileError:
            if not self.is_behind:
                complain_wrapped(f"{cause}. The game is not saved; each move will try again")
            self.is_behind = True
        else:
            complain_wrapped(f"{cause}. The game goes on in {file}")
            self.file, self.text, self.is_spare, self.is_behind = file, spare.text, True, False

    def _write(self, file: str, game: Game[Any, Any]) -> None:
        text = dumps(game, format="json") + "\n" if is_named(file, (".json", *JSON_LINES)) else dumps(game)

        def in_place_of(old: str) -> str:
            if old != self.text:
                raise KeptFileError(f"{file} was changed by another program, and is left as it is")
            return text

        if self._replaces:
            with whole_file(file, force=True) as stream:
                stream.write(text)
        elif self.text is None:
            keeper.create(file, text, with_folders=self.is_spare)
        elif text != self.text:
            keeper.change(file, None, in_place_of)
        self.text, self._replaces = text, False


def _spare_file(kind: str) -> str:
    """In the folder where the system has programs keep their state."""
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.local/state")  # noqa: PTH111
    stem = Path(home, "tallyhand", f"{kind}-{time.strftime('%Y%m%d-%H%M')}")
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


AnyGame: TypeAlias = Game[Any, Any]

_PERSON = "Player"
_COMPANY = {"preference": ("Boris", "Vera", "Gleb", "Anna"), "scopone": ("Bruno", "Carla", "Dario", "Anna")}
_SEEDS = 1_000_000


class Wishes(NamedTuple):
    game: str | None
    name: str | None
    seat: int | None
    players: int | None
    bots: str | None
    deals: int | None
    whole: bool | None
    seed: int | None
    overrides: Overrides
    notation: str | None
    date: str | None
    save: str | None
    force: bool


class Opened(NamedTuple):
    kind: str
    game: AnyGame
    arrangement: Arrangement
    saving: Saving


def new_game(wishes: Wishes) -> Opened:
    start = Beginning(wishes.game, None, wishes.whole, wishes.overrides, wishes.notation, wishes.date)
    if (kind := start.known_game) is None:
        raise click.UsageError("say which game, preference or scopone, or give --resume FILE")
    if kind == "scopone" and wishes.players == 3:
        raise click.UsageError("Scopone is for four players")
    bots = _bots(kind, wishes.bots or "expert", 4 if kind == "scopone" else wishes.players or _size_for(wishes))
    names = _names(kind, wishes.name or _PERSON, wishes.seat or 1, len(bots) + 1)
    start = _with_its_end(start._replace(players=",".join(names)), kind, wishes.deals)
    game = _game_of(kind, start.text())
    seed = SystemRandom().randrange(_SEEDS) if wishes.seed is None else wishes.seed
    agreed = state_of(game).rules.target if start.whole else None
    arrangement = Arrangement(wishes.seat or 1, bots, seed, wishes.deals, agreed)
    return Opened(kind, restated(game, arrangement.written()), arrangement, Saving.new(wishes.save, wishes.force, kind))


def saved_game(file: str, wishes: Wishes) -> Opened:
    try:
        kept = Keeper(file, None).read()
    except KeptFileError as error:
        _give_up(error.message)
    if kept.errors:
        show_refusal(RecordRefusedError(f"{file} has errors; mend them first", kept.errors), "")
        click.get_current_context().exit(Status.RECORD_ERROR)
    note_mismatches(kept)
    kind, players = str(kept.score.form.game), kept.score.players
    if wishes.game not in (None, kind):
        _give_up(f"{file} is a game of {kept.score.rules.game}")
    game, arrangement = _game_of(kind, kept.text), Arrangement.read(kept.score.form.values())
    if arrangement is None:
        _give_up(f"{file} was not saved by 'play': it has no '{KEY}' with the seat, the bots and the seed")
    if game.players != players or len(players) < 3 or len(players) != len(arrangement.bots) + 1:
        _give_up(f"the players of {file} are no longer those for whom its '{KEY}' was written")
    if wishes.save is None or os.path.realpath(wishes.save) == os.path.realpath(file):
        if kept.text.count("#") > dumps(game).count("#") and not wishes.force:
            _give_up(f"{file} has comments, which saving would drop; go on in another file with --save, or add --force")
        saving = Saving(file, kind, kept.text)
    else:
        saving = Saving.new(wishes.save, wishes.force, kind)
    return Opened(kind, *_rearranged(kind, game, arrangement, wishes), saving)


def _rearranged(kind: str, game: AnyGame, old: Arrangement, wishes: Wishes) -> tuple[AnyGame, Arrangement]:
    """`--bots` seats others, and `--deals` counts from here."""
    if wishes.bots is None:
        _refuse_unasked_programs(old.bots)
        _must_exist(kind, old.bots)
    new = old._replace(
        bots=_bots(kind, wishes.bots, len(game.players)) if wishes.bots else old.bots,
        deals=len(game.deals) + wishes.deals if wishes.deals else old.deals,
    )
    heading, rules = new.written(), state_of(game).rules
    if kind == "scopone" and rules.length == old.deals != new.deals:
        heading["rules"] = replace(rules, length=new.deals)
    return restated(game, heading), new


def _refuse_unasked_programs(bots: tuple[str, ...]) -> None:
    """A record may come from anyone, so its word alone starts no program."""
    programs = listed(dict.fromkeys(repr(bot) for bot in bots if bot.startswith(PREFIX)))
    if not any(bot.startswith(PREFIX) for bot in bots):
        return
    if not (at_a_terminal() and _agrees(f"This game was played with {programs}. Run that again?")):
        _give_up(f"a record alone starts no program; to go on with {programs} or with others, name them in --bots")


def _agrees(question: str) -> bool:
    try:
        return click.confirm(terminal.printable(question))
    except click.Abort:
        return False


def _size_for(wishes: Wishes) -> int:
    return 4 if wishes.seat == 4 or len(bots_named(wishes.bots or "")) > 2 else 3


def _bots(kind: str, given: str, size: int) -> tuple[str, ...]:
    bots = tuple(bots_named(as_typed(given)))
    if len(bots) == 1:
        bots *= size - 1
    elif len(bots) == 2 and kind == "scopone":
        partner, other_side = bots
        bots = other_side, partner, other_side
    if len(bots) != size - 1:
        raise click.UsageError(f"--bots names {len(bots)}, but you have {size - 1} other players")
    _must_exist(kind, bots)
    return bots


def _must_exist(kind: str, bots: tuple[str, ...]) -> None:
    try:
        for bot in bots:
            import_module(f"tallyhand.play.{kind}.roster").ROSTER.effort_of(bot)
    except BotError as error:
        raise click.BadParameter(str(error), param_hint="--bots") from None


def _names(kind: str, person: str, seat: int, size: int) -> list[str]:
    if seat > size:
        raise click.UsageError(f"a table of {size} has no seat {seat}")
    if "," in person:
        raise click.UsageError("--name is your own name, which has no comma")
    names = [person, *(name for name in _COMPANY[kind] if folded(name) != folded(person))][:size]
    return [names[(place - seat + 1) % size] for place in range(size)]


def _with_its_end(start: Beginning, kind: str, deals: int | None) -> Beginning:
    """A whole game needs a target or a first half, and so many deals of Scopone are a match of that length."""
    overrides = start.overrides
    if kind == "scopone":
        has_an_end = overrides.target or {"target", "length"} & dict(overrides.switches).keys()
        if deals and not has_an_end:
            overrides = overrides._replace(switches=(*overrides.switches, ("length", deals)))
        return start._replace(overrides=overrides)
    from tallyhand.play.preference.bots.bot import TARGET
    from tallyhand.rules.preference.switches import CLASSIC

    rules = overrides.in_force(CLASSIC)
    whole = rules.halves and not deals if start.whole is None else start.whole
    if not (whole or deals or rules.target):
        overrides = overrides._replace(target=TARGET)
    return start._replace(whole=whole, overrides=overrides)


def _game_of(kind: str, text: str) -> AnyGame:
    game: AnyGame = import_module(f"tallyhand.library.{kind}").Game.from_record(next(loads(text)))
    return game


def _give_up(message: str) -> NoReturn:
    terminal.complain(message)
    click.get_current_context().exit(Status.USAGE)

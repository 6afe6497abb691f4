"""A table for a new game or a saved one, and the file that keeps it after every move."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from random import SystemRandom
from typing import Any, TypeAlias

from tallyhand.library.beginning import Beginning, BeginningError
from tallyhand.library.games import restated, state_of
from tallyhand.library.playing.preference import PreferenceTable
from tallyhand.library.playing.scopone import ScoponeTable
from tallyhand.library.playing.table import KEY, Arrangement, CardTable, is_playable
from tallyhand.library.saving import KeptFileError, change, create, state_folder, wants_json
from tallyhand.library.scoring import dumps, loads
from tallyhand.play.bots import PREFIX
from tallyhand.records.keeping import Kept
from tallyhand.records.spelling import folded
from tallyhand.rules.wording import listed, msg, msg_in, plural

AnyTable: TypeAlias = CardTable[Any, Any]

_TABLES: dict[str, type[AnyTable]] = {"preference": PreferenceTable, "scopone": ScoponeTable}
_PERSON = msg_in("name", "Player")
_SEEDS = 1_000_000


def new_table(
    start: Beginning,
    person: str | None,
    seat: int,
    size: int | None,
    bots: Sequence[str],
    deals: int | None,
    seed: int | None,
) -> AnyTable:
    """Raises BeginningError, or BotError for a bot that there is not."""
    if start.known_game is None:
        raise BeginningError(msg("say which game, preference or scopone, or give --resume FILE"))
    kind = _TABLES[start.known_game]
    if kind is ScoponeTable and size == 3:
        raise BeginningError(msg("Scopone is for four players"))
    size = size or (4 if kind is ScoponeTable or seat == 4 or len(bots) > 2 else 3)
    bots = _bots_for(kind, bots or ["expert"], size)
    players = _names(person or start.language(_PERSON), map(start.language, kind.COMPANY), seat, size)
    start = kind.with_an_end(start._replace(players=players), deals)
    game = kind.GAME.from_record(start.record())
    seed = SystemRandom().randrange(_SEEDS) if seed is None else seed
    arrangement = Arrangement(seat, bots, seed, deals, start.rules.target if start.whole else None)
    return kind(restated(game, arrangement.written()), arrangement)


def saved_table(kept: Kept, bots: Sequence[str], deals: int | None, may_run: Callable[[str], bool]) -> AnyTable:
    """Any `bots` take the others' seats, and `deals` count from here. Raises as `new_table`, or KeptFileError.

    A record may come from anyone, so its word alone starts no program: `may_run` is asked first.
    """
    kind, players, named = _TABLES[str(kept.score.form.game)], kept.score.players, {"file": kept.file, "key": KEY}
    game, old = kind.GAME.from_record(next(loads(kept.text))), Arrangement.read(kept.score.form.values())
    if old is None:
        raise KeptFileError(
            msg("{file} was not saved by 'play': it has no '{key}' with the seat, the bots and the seed", **named)
        )
    if game.players != players or len(players) < 3 or len(players) != len(old.bots) + 1:
        raise KeptFileError(msg("the players of {file} are no longer those for whom its '{key}' was written", **named))
    if game.current and not is_playable(game.current):
        raise KeptFileError(msg("the last deal lacks some of its cards or moves, so it cannot be played on"))
    programs = [repr(bot) for bot in dict.fromkeys(old.bots) if bot.startswith(PREFIX)]
    if programs and not bots and not may_run(listed(programs)):
        raise KeptFileError(
            msg(
                "a record alone starts no program; to go on with {programs} or with others, name them in --bots",
                programs=listed(programs),
            )
        )
    new = old._replace(
        bots=_bots_for(kind, bots or old.bots, len(players)), deals=len(game.deals) + deals if deals else old.deals
    )
    heading, rules = new.written(), state_of(game).rules
    if kind is ScoponeTable and rules.length == old.deals != new.deals:
        heading["rules"] = replace(rules, length=new.deals)
    return kind(restated(game, heading), new)


def _bots_for(kind: type[AnyTable], given: Sequence[str], size: int) -> tuple[str, ...]:
    bots = tuple(given)
    if len(bots) == 1:
        bots *= size - 1
    elif len(bots) == 2 and kind is ScoponeTable:
        partner, other_side = bots
        bots = other_side, partner, other_side
    if len(bots) != size - 1:
        others = plural("{n} other player", "{n} other players", size - 1)
        raise BeginningError(msg("--bots names {bots}, but you have {others}", bots=len(bots), others=others))
    for bot in bots:
        kind.ROSTER.effort_of(bot)
    return bots


def _names(person: str, company: Iterable[str], seat: int, size: int) -> str:
    if seat > size:
        raise BeginningError(msg("a table of {size} has no seat {seat}", size=size, seat=seat))
    if "," in person:
        raise BeginningError(msg("--name is your own name, which has no comma"))
    names = [person, *(name for name in company if folded(name) != folded(person))]
    return ",".join(names[(place - seat + 1) % size] for place in range(size))


class SavedGame:
    """The file of a table. If it can no longer be written, the game goes on in a spare one."""

    def __init__(self, table: AnyTable, file: str | None, text: str | None = None) -> None:
        """With no `file` nothing is saved. Without its `text` it is yet to be made."""
        self._table, self.file, self.text = table, file, text
        self.is_behind = False
        """Whether the last moves could be saved nowhere."""

    @classmethod
    def spare(cls, table: AnyTable) -> "SavedGame":
        return cls(table, _spare_file(table))

    def create(self, file: str, replaces: bool = False, with_folders: bool = False) -> None:
        """Raises KeptFileError."""
        create(file, text := self._text_for(file), replaces, with_folders)
        self.file, self.text = file, text

    def keep(self) -> str | None:
        """Gives what the person must be told, if it failed."""
        was_behind, self.is_behind = self.is_behind, False
        try:
            if self.file and self.text is None:
                self.create(self.file, with_folders=True)
            elif self.file and (text := self._text_for(self.file)) != self.text:
                self.text = change(self.file, None, partial(self._in_place_of, text))
        except KeptFileError as error:
            return self._fall_back(str(error), was_behind)
        return None

    def _fall_back(self, cause: str, was_behind: bool) -> str | None:
        try:
            self.create(_spare_file(self._table), with_folders=True)
        except KeptFileError:
            self.is_behind = True
            return None if was_behind else msg("{cause}. The game is not saved; each move will try again", cause=cause)
        return msg("{cause}. The game goes on in {file}", cause=cause, file=self.file)

    def _text_for(self, file: str) -> str:
        return dumps(self._table.game, format="json") + "\n" if wants_json(file) else dumps(self._table.game)

    def _in_place_of(self, new: str, old: str) -> str:
        if old != self.text:
            raise KeptFileError(msg("{file} was changed by another program, and is left as it is", file=self.file))
        return new


def _spare_file(table: AnyTable) -> str:
    stem = state_folder() / f"{table.KIND}-{time.strftime('%Y%m%d-%H%M')}"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))

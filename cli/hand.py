"""One hand from flags. They build a record, which goes the same way as a file."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, wraps
from typing import Any, NamedTuple

import click

from tallyhand.cli import flags
from tallyhand.cli.flags import between, section
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import notation_option, refuse_other_game
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Json
from tallyhand.library.sources import FLAGS
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.spelling import quoted
from tallyhand.records.text import nodes
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Node, Quoted
from tallyhand.records.values.kinds import WORD
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.scopone.switches import STANDARD_RULES
from tallyhand.rules.wording import Term, joined, msg


class FlagRecord:
    """A record of one deal. Its text is the flags' values in a row, so that a problem's column tells the flag."""

    def __init__(self, head: Json, deal: Json) -> None:
        self._keys: list[str] = []
        """For each character of the text, the key that it stands under."""
        self._text = ""
        root = self._node({**head, "deals": [deal]}, "")
        self.record = Record(FLAGS, 1, 1, self._text, root=root)

    def key_at(self, problem: Problem) -> str:
        return self._keys[problem.column - 1]

    def _node(self, value: object, under: str) -> Node:
        text = value if isinstance(value, str) else ""
        start = len(self._text)
        self._text += text.replace("\n", " ") + " "
        self._keys += [under] * (len(text) + 1)
        if isinstance(value, list | tuple):
            return nodes.Sequence([self._node(item, under) for item in value], start)
        if not isinstance(value, dict):
            return Quoted(str(value), start)
        pairs = []
        for key, each in value.items():
            if each is not None:
                own = under or ("" if key in _NO_FLAGS else key)
                pairs.append((self._node(key, own), self._node(each, own)))
        return Mapping(pairs, start)


_NO_FLAGS = "game", "players", "notation", "deals", "counts"
SEATS = tuple(map(Term, ("Declarer", "First", "Second", "Dealer")))
_COUNTS = ("cards", "diamonds", "settebello", "primiera", "napola", "rebello")
_SCOPONE_FORMS = ("pile", *_COUNTS, "points")


class Hand(NamedTuple):
    contract: str | None
    tricks: str | None
    whisters: int | None
    half_whist: bool | None
    talon: str | None
    players: int | None
    pile: str | None
    sweeps: str | None
    notation: str | None
    cards: str | None
    diamonds: str | None
    settebello: str | None
    primiera: str | None
    napola: str | None
    rebello: str | None
    points: str | None

    def records(self, paths: Sequence[str], inputs: Inputs) -> Iterable[Record]:
        """The records of the files, or else the hand's."""
        if paths:
            for flag in self.flags_given():
                raise click.UsageError(
                    msg(
                        "{flag} cannot go with the file {file!r}; put a list in quotes, or write it as 7,2,1",
                        flag=flag,
                        file=paths[0],
                    )
                )
            return inputs.records(paths)
        for flag in flags.given("--encoding"):
            terminal.note(msg("{flag} has no effect without a file", flag=flag))
        if inputs.record and inputs.record > 1:
            raise click.UsageError(msg("--record picks from a file, and none is given"))
        built = self._built_under(inputs.overrides)
        refuse_other_game(inputs.overrides, STANDARD_RULES if self._scopone_form else CLASSIC)
        is_for_three = self.talon is not None and len(self._seats) == 3
        if is_for_three and not inputs.overrides.as_own(CLASSIC).talon_bonus_for_three:
            terminal.note(msg("the talon counts only with --players 4, or with the switch 'talon-bonus-for-three'"))
        inputs.reword = partial(_about_flags, built)
        return [built.record]

    def record_under(self, overrides: Overrides) -> Record:
        """The rules say whether three numbers of tricks imply whisters."""
        return self._built_under(overrides).record

    def _built_under(self, overrides: Overrides) -> FlagRecord:
        return FlagRecord(*self._scopone(form) if (form := self._scopone_form) else self._preference(overrides))

    @property
    def _scopone_form(self) -> str | None:
        return next((name for name in _SCOPONE_FORMS if getattr(self, name) is not None), None)

    @property
    def _seats(self) -> tuple[str, ...]:
        return SEATS[: self.players or max(3, len(WORD.findall(self.tricks or "")))]

    def flags_given(self, but: Sequence[str] = ()) -> list[str]:
        given = (name for name, value in self._asdict().items() if value is not None and name not in but)
        return [f"--{name.replace('_', '-')}" for name in given]

    def _scopone(self, form: str) -> tuple[Json, Json]:
        for flag in self.flags_given(but=(*_SCOPONE_FORMS, "sweeps", "notation")):
            raise click.UsageError(msg("{flag} cannot go with --{form}, which is for Scopone", flag=flag, form=form))
        if self.points is not None and len(WORD.findall(self.points)) != 2:
            raise click.UsageError(msg("--points takes both sides' points, as in --points 3,2"))
        counts = {
            "cards": _by_side(self.cards),
            "diamonds": _by_side(self.diamonds),
            "settebello": _side(self.settebello),
            "primiera": _primiera(self.primiera),
            "napola": _by_side(self.napola),
            "rebello": _side(self.rebello),
        }
        deal = {
            "piles": None if self.pile is None else {"South": [self.pile]},
            "counts": counts if any(counts.values()) else None,
            "sweeps": _by_side(self.sweeps),
            "points": _by_side(self.points),
        }
        return {"game": "scopone", "notation": self.notation}, deal

    def _preference(self, overrides: Overrides) -> tuple[Json, Json]:
        from tallyhand.records.preference.words import contract_named
        from tallyhand.rules.preference.contracts import ALL_PASS
        from tallyhand.rules.preference.whisting import is_whisted

        if self.sweeps is not None or self.notation is not None:
            raise click.UsageError(
                msg("--sweeps and --notation are for Scopone, and go with --pile, --cards or --points")
            )
        if self.contract is None:
            raise click.UsageError(
                msg("give a file ('-' is standard input), or one hand with --contract, --pile, --cards or --points")
            )
        tricks, contract, seats = WORD.findall(self.tricks or ""), contract_named(self.contract), self._seats
        if len(tricks) > len(seats):
            raise click.UsageError(
                msg("--tricks gives {numbers} numbers for {players} players", numbers=len(tricks), players=len(seats))
            )
        whisters = self.whisters
        if whisters is None and not self.half_whist and len(tricks) >= 3 and contract:
            whisters = 2 if is_whisted(contract, overrides.as_own(CLASSIC)) else None
        by_seat = dict(zip(seats, tricks, strict=False))
        if contract == ALL_PASS and len(tricks) == 1:
            raise click.UsageError(msg("an all-pass needs each player's tricks, as in --tricks 2,3,5"))
        deal = {
            "contract": self.contract,
            "declarer": None if contract == ALL_PASS else seats[0],
            "whisters": None if whisters is None else seats[1 : 1 + whisters],
            "half-whist": seats[2] if self.half_whist else None,
            "tricks": by_seat or None,
            "talon": self.talon,
        }
        return {"game": "preference", "players": seats}, deal


def _side(name: str | None) -> str | None:
    """As the sheet shows it, or in English."""
    return name and terminal.language.in_english(name)


def _by_side(text: str | None) -> object:
    """Two numbers, or South and North's alone, or a winner's name."""
    if text is None or any(map(str.isalpha, text)):
        return _side(text)
    numbers = WORD.findall(text)
    return {"South": numbers[0]} if len(numbers) == 1 else numbers


def _primiera(text: str | None) -> object:
    """Two totals, or two lists of cards with a comma between them, or a winner's name."""
    if text is None or all(map(str.isdecimal, WORD.findall(text))):
        return _by_side(text)
    return text.split(",") if "," in text else _side(text)


def _about_flags(built: FlagRecord, problem: Problem) -> str:
    if problem.key == "whisters":
        return msg("say how many defenders whisted: --whisters 0, 1 or 2")
    if problem.key == "tricks":
        return msg(
            "give --tricks: the declarer's, as in --tricks 6, or with two whisters all three, as in --tricks 6,3,1"
        )
    if problem.key == "primiera":
        return msg("give --primiera: both totals, as in --primiera 75,78, or South, East or tie")
    if problem.key in _COUNTS:
        return msg("the counts need --{flag} too", flag=problem.key)
    key = built.key_at(problem)
    flag = "--pile" if key == "piles" else f"--{key}"
    if problem.key == "notation":
        card = quoted(problem.excerpt[1])
        return msg(
            "{flag}: {card} is not a card; for denari, coppe, spade and bastoni, add --notation italian",
            flag=flag,
            card=card,
        )
    if key == "half-whist" and problem.code == "switched-off":
        return msg(
            "{flag}: {problem}; use --whisters 0, or a --preset such as sochi", flag=flag, problem=problem.message
        )
    return joined(": ", (flag, problem.message)) if key else problem.message


_preference_options = section(
    msg("One hand of Preference"),
    flags.option("--contract", metavar="BID", help=msg("6S to 10NT, a bare level, misere or all-pass.")),
    flags.option(
        "--tricks", metavar="N[,N,N]", help=msg("The declarer's tricks, or those of Declarer, First, Second.")
    ),
    flags.option(
        "--whisters",
        metavar="0|1|2",
        type=between(0, 2),
        help=msg("1 is the first defender; three numbers of tricks imply 2."),
    ),
    flags.option("--half-whist", is_flag=True, default=None, help=msg("The second defender half-whisted.")),
    flags.option("--talon", metavar="CARDS", help=msg("The talon, for the resting dealer's bonus.")),
    flags.option("--players", metavar="3|4", type=between(3, 4), help=msg("3 unless given; with 4 the dealer rests.")),
)
_scopone_options = section(
    msg("One hand of Scopone"),
    flags.option("--pile", metavar="CARDS", help=msg("The cards that South and North took, as in '7D KH AS'.")),
    flags.option("--cards", metavar="N[,N]", help=msg("Or how many they took; or South, East or tie.")),
    flags.option("--diamonds", metavar="N[,N]", help=msg("How many diamonds they took; or South, East or tie.")),
    flags.option("--settebello", metavar="SIDE", help=msg("Who took the 7D: South or East.")),
    flags.option("--primiera", metavar="N,N", help=msg("Each side's total or best cards; or South, East or tie.")),
    flags.option("--napola", metavar="N[,N]", help=msg("With that switch, the length of each side's run.")),
    flags.option("--rebello", metavar="SIDE", help=msg("With that switch, who took the KD.")),
    flags.option("--sweeps", metavar="N,N", help=msg("The sweeps of South and North, and of East and West.")),
    flags.option("--points", metavar="N,N", help=msg("Each side's points, to be checked.")),
    notation_option,
)


def hand_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `hand`."""

    @wraps(command)
    def with_hand(**given: Any) -> None:
        hand = Hand(*map(given.pop, Hand._fields))
        command(hand=hand, **given)

    return _preference_options(_scopone_options(with_hand))

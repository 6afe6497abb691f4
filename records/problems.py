"""A problem is a value: where it is, how bad, its code and its message."""

from typing import Any, Literal, NamedTuple, TypeAlias

Severity: TypeAlias = Literal["error", "warning"]


class Problem(NamedTuple):
    """Something wrong in a record. An error means that it cannot be true or cannot be read; a warning can be scored."""

    file: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    excerpt: tuple[str, str, str] = ("", "", "")
    """The source line, cut before and after the offending word."""
    key: str = ""
    """The key that the record lacks, where that is the problem."""
    deal: int | None = None
    play: int | None = None
    record: int | None = None
    """These count from 1, and are None for a problem that is not within one."""
    id: str | int | float | None = None
    """The record's own `id`."""

    @property
    def withholds_score(self) -> bool:
        """A figure under `expect` may be wrong, and the deals still stand."""
        return self.severity == "error" and self.code != "expect-mismatch"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"


def empty_file(file: str) -> Problem:
    return Problem(file, 1, 1, "warning", "empty-file", "this file holds no record")


def not_judged(ignored: Problem) -> Problem:
    message = f"what depends on the ignored '{ignored.code}' here could not be checked"
    return ignored._replace(code="not-judged", message=message)


class RecordError(ValueError):
    """A record has errors, and `problems` holds them all.

    If it is only that an `expect` differs, `answer` is what the call would have returned. Otherwise it is None.
    """

    def __init__(self, problems: list[Problem], answer: Any = None) -> None:
        super().__init__(problems)
        self.problems, self.answer = problems, answer

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


# MERGED Every problem code: what it means, and what to do about it.


class Code(NamedTuple):
    meaning: str
    advice: str
    severity: Severity = "error"


_READING = {
    "bad-encoding": Code(
        "The bytes are not text in the encoding that was read.",
        "Save the file as UTF-8, or name its encoding, as in --encoding cp1251.",
    ),
    "bad-yaml": Code(
        "The text is not YAML or JSON.",
        "Indent with spaces, close every bracket and quote, and put a space after each colon.",
    ),
    "bad-gzip": Code(
        "A gzip file is cut short or corrupt. The records that could be unpacked were read.",
        "Copy the file again, or wait until its writer has closed it.",
    ),
    "too-big": Code(
        "A record is over 8 MB, a million nodes or 32 levels deep; a number has over 15 digits, many denominators are "
        "over 1,000, a name has over 200 characters, or a list has over 1,000 names or numbers.",
        "Divide a long log into records with lines of three dashes; a file may hold any number of them.",
    ),
    "empty-file": Code(
        "A file holds no record, so its text may have been lost.",
        "Restore the file or remove it; 'check --allow-empty' passes it.",
        "warning",
    ),
    "not-judged": Code(
        "An error that --ignore leaves out kept a part of the record from being checked.",
        "Mend that error; 'check' without --ignore says what it is.",
    ),
    "newer-format": Code("A newer version of tallyhand wrote the record.", "Upgrade tallyhand."),
    "unknown-key": Code(
        "A key is misspelt, or belongs elsewhere.",
        "Use the key that the message suggests. Keys of your own start with x-.",
    ),
    "swallowed-key": Code(
        "Deals, rules or other keys stand inside free text such as a note, where they count for nothing.",
        "Move them out, or move the note. To keep them aside on purpose, use a key that starts with x-.",
    ),
    "repeated-key": Code("One mapping has the same key twice.", "Keep the one that is right."),
    "missing-key": Code(
        "The score depends on something that the record does not say.", "Add the key that the message names."
    ),
    "bad-value": Code("A value is not of the kind that its key takes.", "Write it as the message says."),
    "ambiguous-value": Code(
        "A value can be read in two ways, such as 1,500.", "Write it in one of the ways that the message gives."
    ),
    "player-count": Code(
        "Scopone takes four players or two sides, and a table of Preference three or four.",
        "List them all, with commas between the names.",
    ),
    "unknown-player": Code("A name is not among the players.", "Spell it as in 'players'; case does not matter."),
    "repeated-name": Code(
        "A player or a side is named twice where once is allowed.",
        "Name each once; for a side, either partner will do.",
    ),
    "unknown-card": Code(
        "A word is not a card of this game's deck.",
        "Write rank then suit, as in 7D. Italian suits and courts need 'notation: italian'.",
    ),
}
_BOTH_GAMES = {
    "repeated-card": Code("One card is in two places.", "One of the two is a slip for a card that is missing."),
    "card-count": Code(
        "A hand, table, talon or pair of piles has the wrong number of cards.",
        "Add or remove cards, or check 'layout'.",
    ),
    "card-not-held": Code(
        "A player plays or discards a card that they do not hold.",
        "Check the card, and that no play before it is left out. If the very first play is refused, check the dealer.",
    ),
    "too-many-plays": Code("The plays go on after the last card.", "Remove what is left over."),
    "contradiction": Code("Two things that the record says cannot both be true.", "Correct one of them."),
    "switched-off": Code(
        "The deal uses something that the rules in force do not have.",
        "Turn on the switch that the message names, or choose another preset.",
    ),
    "cannot-score": Code(
        "The rules in force need a fact that this deal does not record.",
        "Record the deal more fully, or score it by its own rules.",
    ),
    "expect-mismatch": Code(
        "A figure under 'expect' differs from the score.",
        "The deals are scored all the same: 'tallyhand score' shows every entry with its reason.",
    ),
    "out-of-turn": Code(
        "A deal names a dealer whose turn it was not.", "It is followed; a deal may be missing.", "warning"
    ),
    "after-the-end": Code("Deals go on after the game was over.", "They are counted; check the target.", "warning"),
    "unfinished-deal": Code(
        "A deal has cards but no result.", "It replays and solves, and scores nothing until it is finished.", "warning"
    ),
}
_SCOPONE = {
    "three-kings": Code("Three or more kings on the table call for a new deal.", "Record the deal that was played."),
    "not-on-table": Code("A play takes a card that is not on the table.", "'tallyhand replay' shows the table."),
    "wrong-capture": Code("The cards taken do not add up to the card played.", "Name one of the captures allowed."),
    "equal-card-first": Code("A sum is taken while the table holds an equal card.", "The equal card must be taken."),
    "fewest-cards": Code("A longer sum is taken under 'sums: fewest'.", "Take a shortest sum, or drop the switch."),
    "ambiguous-capture": Code("A card can take in several ways, and none is named.", "Name it, as in KS x QS AD."),
    "impossible-count": Code(
        "No piles give these counts, sweeps, primiera or points.",
        "Count again: there are 40 cards, 10 diamonds and 4 sevens.",
    ),
}
_PREFERENCE = {
    "bid-too-low": Code(
        "A bid or contract is below the standing bid, or below what a blind call or all-passes require.",
        "The message gives the lowest that was allowed.",
    ),
    "cannot-hold": Code(
        "A bid is equalled by a player who may not hold.", "Only an earlier seat may say 'here', and only with 'hold'."
    ),
    "illegal-misere": Code(
        "Misere is bid after another bid, or its bidder goes on to another.", "Misere is a first call, and is final."
    ),
    "over-misere": Code(
        "A bid over misere is not without the talon, or a bid without the talon is not over misere.",
        "Write 'no-talon 9S', or set 'over-misere: nine'.",
    ),
    "blind-too-late": Code(
        "A blind pass comes after a bid, or a blind bid after a sighted one.", "Check the order of the calls."
    ),
    "auction-over": Code(
        "The calls go on after the auction has ended.", "A player who has passed does not call again."
    ),
    "auction-unfinished": Code("The calls stop before two players have passed.", "Add the last passes."),
    "contract-not-bid": Code(
        "The contract is not one that the auction allows.", "It is no lower than the last bid, and misere stays misere."
    ),
    "resting-dealer": Code(
        "The dealer of a table of four takes a part that a resting player cannot, or nobody rests.",
        "The last player deals first, unless the first deal names its 'dealer'.",
    ),
    "illegal-whist": Code(
        "Someone whists or half-whists who may not.",
        "Only defenders whist, never at misere or a checked ten; only the second half-whists, at six or seven.",
    ),
    "forced-whist": Code(
        "The whisters are not those whom the rules compel.", "Leave 'whisters' out: here it follows from the rules."
    ),
    "illegal-open": Code("Hands are open where they may not be, or closed where they must be open.", "Correct 'open'."),
    "must-follow-suit": Code(
        "A player who holds the suit led plays another.", "If it really happened, add 'revoke' with the player's name."
    ),
    "must-trump": Code(
        "A player who is void and holds a trump plays something else.",
        "If it really happened, add 'revoke' with the player's name.",
    ),
    "trick-count": Code("The tricks do not add up to ten.", "Count again; one missing figure is taken as the rest."),
    "wrong-part": Code(
        "A deal does not belong in its part of the 1971 game.",
        "The first half has contracts and no auction; the half-time has only all-passes.",
    ),
    "wrong-declarer": Code(
        "A first-half deal is declared by the wrong seat.", "Leave 'declarer' out, or set 'first-half-declarer'."
    ),
    "contract-repeated": Code(
        "A player declares the same level twice in the first half.", "The message lists what the player still owes."
    ),
    "part-length": Code(
        "The first half or the half-time has the wrong number of deals.",
        "They are scored as given: six and two for each player are due.",
        "warning",
    ),
    "declarer-talks": Code(
        "'table-talk' names the declarer, though the foul is advice between defenders or from the resting dealer.",
        "Check the name. An agreed penalty for the declarer goes under 'penalties'.",
        "warning",
    ),
    "target-too-high": Code(
        "The target is above the lowest hill after the first half.", "It is followed all the same.", "warning"
    ),
}

GROUPS = {"Reading": _READING, "Both games": _BOTH_GAMES, "Scopone": _SCOPONE, "Preference": _PREFERENCE}
CODES = {name: code for group in GROUPS.values() for name, code in group.items()}

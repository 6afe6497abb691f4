"""A problem is a value: where it is, how bad, its code and its message. Each code is explained here."""

from typing import Any, Literal, NamedTuple, TypeAlias

from tallyhand.rules.wording import msg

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
    return Problem(file, 1, 1, "warning", "empty-file", msg("this file holds no record"))


def not_judged(ignored: Problem) -> Problem:
    message = msg("what depends on the ignored '{code}' here could not be checked", code=ignored.code)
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


class Code(NamedTuple):
    meaning: str
    advice: str
    severity: Severity = "error"


_READING = {
    "bad-encoding": Code(
        msg("The bytes are not text in the encoding that was read."),
        msg("Save the file as UTF-8, or name its encoding, as in --encoding cp1251."),
    ),
    "bad-yaml": Code(
        msg("The text is not YAML or JSON."),
        msg("Indent with spaces, close every bracket and quote, and put a space after each colon."),
    ),
    "bad-gzip": Code(
        msg("A gzip file is cut short or corrupt. The whole records before the damage were read."),
        msg("Copy the file again, or wait until its writer has closed it."),
    ),
    "too-big": Code(
        msg(
            "A record is over 8 MB, a million nodes or 32 levels deep; a number has over 15 digits, many denominators "
            "are over 1,000, a name has over 200 characters, or a list has over 1,000 names or numbers."
        ),
        msg("Divide a long log into records with lines of three dashes; a file may hold any number of them."),
    ),
    "empty-file": Code(
        msg("A file holds no record, so its text may have been lost."),
        msg("Restore the file or remove it; 'check --allow-empty' passes it."),
        "warning",
    ),
    "not-judged": Code(
        msg("An error that --ignore leaves out kept a part of the record from being checked."),
        msg("Mend that error; 'check' without --ignore says what it is."),
    ),
    "newer-format": Code(msg("A newer version of tallyhand wrote the record."), msg("Upgrade tallyhand.")),
    "unknown-key": Code(
        msg("A key is misspelt, or belongs elsewhere."),
        msg("Use the key that the message suggests. Keys of your own start with x-."),
    ),
    "swallowed-key": Code(
        msg("Deals, rules or other keys stand inside free text such as a note, where they count for nothing."),
        msg("Move them out, or move the note. To keep them aside on purpose, use a key that starts with x-."),
    ),
    "repeated-key": Code(msg("One mapping has the same key twice."), msg("Keep the one that is right.")),
    "missing-key": Code(
        msg("The score depends on something that the record does not say."), msg("Add the key that the message names.")
    ),
    "bad-value": Code(msg("A value is not of the kind that its key takes."), msg("Write it as the message says.")),
    "ambiguous-value": Code(
        msg("A value can be read in two ways, such as 1,500."),
        msg("Write it in one of the ways that the message gives."),
    ),
    "player-count": Code(
        msg("Scopone takes four players or two sides, and a table of Preference three or four."),
        msg("List them all, with commas between the names."),
    ),
    "unknown-player": Code(
        msg("A name is not among the players."), msg("Spell it as in 'players'; case does not matter.")
    ),
    "repeated-name": Code(
        msg("A player or a side is named twice where once is allowed."),
        msg("Name each once; for a side, either partner will do."),
    ),
    "unknown-card": Code(
        msg("A word is not a card of this game's deck."),
        msg("Write rank then suit, as in 7D. Italian suits and courts need 'notation: italian'."),
    ),
}
_BOTH_GAMES = {
    "repeated-card": Code(
        msg("One card is in two places."), msg("One of the two is a slip for a card that is missing.")
    ),
    "card-count": Code(
        msg("A hand, table, talon or pair of piles has the wrong number of cards."),
        msg("Add or remove cards, or check 'layout'."),
    ),
    "card-not-held": Code(
        msg("A player plays or discards a card that they do not hold."),
        msg(
            "Check the card, and that no play before it is left out. "
            "If the very first play is refused, check the dealer."
        ),
    ),
    "too-many-plays": Code(msg("The plays go on after the last card."), msg("Remove what is left over.")),
    "contradiction": Code(msg("Two things that the record says cannot both be true."), msg("Correct one of them.")),
    "switched-off": Code(
        msg("The deal uses something that the rules in force do not have."),
        msg("Turn on the switch that the message names, or choose another preset."),
    ),
    "cannot-score": Code(
        msg("The rules in force need a fact that this deal does not record."),
        msg("Record the deal more fully, or score it by its own rules."),
    ),
    "expect-mismatch": Code(
        msg("A figure under 'expect' differs from the score."),
        msg("The deals are scored all the same: 'tallyhand score' shows every entry with its reason."),
    ),
    "out-of-turn": Code(
        msg("A deal names a dealer whose turn it was not."), msg("It is followed; a deal may be missing."), "warning"
    ),
    "after-the-end": Code(
        msg("Deals go on after the game was over."), msg("They are counted; check the target."), "warning"
    ),
    "unfinished-deal": Code(
        msg("A deal has cards but no result."),
        msg("It replays and solves, and scores nothing until it is finished."),
        "warning",
    ),
}
_SCOPONE = {
    "three-kings": Code(
        msg("Three or more kings on the table call for a new deal."), msg("Record the deal that was played.")
    ),
    "low-table": Code(
        msg("The table cards add up to so little that 'redeal-up-to' calls for a new deal."),
        msg("Record the deal that was played."),
    ),
    "not-on-table": Code(
        msg("A play takes a card that is not on the table."), msg("'tallyhand replay' shows the table.")
    ),
    "wrong-capture": Code(
        msg("The cards taken do not add up to the card played."), msg("Name one of the captures allowed.")
    ),
    "equal-card-first": Code(
        msg("A sum is taken while the table holds an equal card."), msg("The equal card must be taken.")
    ),
    "fewest-cards": Code(
        msg("A longer sum is taken under 'sums: fewest'."), msg("Take a shortest sum, or drop the switch.")
    ),
    "ambiguous-capture": Code(
        msg("A card can take in several ways, and none is named."), msg("Name it, as in KS x QS AD.")
    ),
    "impossible-count": Code(
        msg("No piles give these counts, sweeps, primiera or points."),
        msg("Count again: there are 40 cards, 10 diamonds and 4 sevens."),
    ),
    "impossible-result": Code(
        msg("No match can end with this 'result' under its rules."),
        msg("Check the figures, and the 'target' or the switch 'length'."),
    ),
}
_PREFERENCE = {
    "bid-too-low": Code(
        msg("A bid or contract is below the standing bid, or below what a blind call or all-passes require."),
        msg("The message gives the lowest that was allowed."),
    ),
    "cannot-hold": Code(
        msg("A bid is equalled by a player who may not hold."),
        msg("Only an earlier seat may say 'here', and only with 'hold'."),
    ),
    "illegal-misere": Code(
        msg("Misere is bid after another bid, or its bidder goes on to another."),
        msg("Misere is a first call, and is final."),
    ),
    "over-misere": Code(
        msg("A bid over misere is not without the talon, or a bid without the talon is not over misere."),
        msg("Write 'no-talon 9S', or set 'over-misere: nine'."),
    ),
    "blind-too-late": Code(
        msg("A blind pass comes after a bid, or a blind bid after a sighted one."), msg("Check the order of the calls.")
    ),
    "auction-over": Code(
        msg("The calls go on after the auction has ended."), msg("A player who has passed does not call again.")
    ),
    "auction-unfinished": Code(msg("The calls stop before two players have passed."), msg("Add the last passes.")),
    "contract-not-bid": Code(
        msg("The contract is not one that the auction allows."),
        msg("It is no lower than the last bid, and misere stays misere."),
    ),
    "resting-dealer": Code(
        msg("The dealer of a table of four takes a part that a resting player cannot, or nobody rests."),
        msg("The last player deals first, unless the first deal names its 'dealer'."),
    ),
    "illegal-whist": Code(
        msg("Someone whists or half-whists who may not."),
        msg("Only defenders whist, never at misere or a checked ten; only the second half-whists, at six or seven."),
    ),
    "forced-whist": Code(
        msg("The whisters are not those whom the rules compel."),
        msg("Leave 'whisters' out: here it follows from the rules."),
    ),
    "illegal-open": Code(
        msg("Hands are open where they may not be, or closed where they must be open."), msg("Correct 'open'.")
    ),
    "must-follow-suit": Code(
        msg("A player who holds the suit led plays another."),
        msg("If it really happened, add 'revoke' with the player's name."),
    ),
    "must-trump": Code(
        msg("A player who is void and holds a trump plays something else."),
        msg("If it really happened, add 'revoke' with the player's name."),
    ),
    "trick-count": Code(
        msg("The tricks do not add up to ten."), msg("Count again; one missing figure is taken as the rest.")
    ),
    "wrong-part": Code(
        msg("A deal does not belong in its part of the 1971 game."),
        msg("The first half has contracts and no auction; the half-time has only all-passes."),
    ),
    "wrong-declarer": Code(
        msg("A first-half deal is declared by the wrong seat."),
        msg("Leave 'declarer' out, or set 'first-half-declarer'."),
    ),
    "contract-repeated": Code(
        msg("A player declares the same level twice in the first half."),
        msg("The message lists what the player still owes."),
    ),
    "part-length": Code(
        msg("The first half or the half-time has the wrong number of deals."),
        msg("They are scored as given: six and two for each player are due."),
        "warning",
    ),
    "declarer-talks": Code(
        msg("'table-talk' names the declarer, though the foul is advice between defenders or from the resting dealer."),
        msg("Check the name. An agreed penalty for the declarer goes under 'penalties'."),
        "warning",
    ),
    "target-too-high": Code(
        msg("The target is above the lowest hill after the first half."), msg("It is followed all the same."), "warning"
    ),
}

GROUPS = {
    msg("Reading"): _READING,
    msg("Both games"): _BOTH_GAMES,
    msg("Scopone"): _SCOPONE,
    msg("Preference"): _PREFERENCE,
}
CODES = {name: code for group in GROUPS.values() for name, code in group.items()}

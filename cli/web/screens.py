"""What the page shows: the score, which is the same for everyone, and the scorer's next step."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from babel.messages import Catalog
from markupsafe import Markup

from tallyhand.cli.output import terminal
from tallyhand.cli.output.html import templates
from tallyhand.cli.output.page import Block, Lines, Table
from tallyhand.cli.pages.deal_list import deal_list
from tallyhand.cli.pages.drawing import pulka_alone
from tallyhand.cli.pages.figures import signed
from tallyhand.cli.table import showing
from tallyhand.cli.table.evening import answer_to
from tallyhand.library.beginning import Beginning
from tallyhand.library.keeping import Done, Keeper, command_of, version_of
from tallyhand.library.language import Language, Translation, language_named
from tallyhand.library.offering import Offer, offer
from tallyhand.library.questions import after
from tallyhand.library.saving import KeptFileError
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.words import Choice, LineError
from tallyhand.records.problems import Problem
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.values.cards import SUIT_SIGNS
from tallyhand.records.verdict import Score
from tallyhand.rules.wording import Term, joined, msg

_WORDS = {
    "offline": msg("No connection, so the score may be old. Trying again…"),
    "not_begun": msg("The game has not begun yet."),
    "changed": msg("The sheet has changed since you began this entry."),
    "again": msg("Nothing was saved, because the sheet had changed. Check that this is not on it already."),
    "errors": msg("The record has errors. Mend them in an editor, and this page will follow."),
    "preview": msg("Is this right?"),
    "ready": msg("Ready to begin"),
    "begin": msg("Begin"),
    "save": msg("Save"),
    "back": msg("Back"),
    "cancel": msg("Cancel"),
    "undo": msg("Undo"),
    "more": msg("More"),
    "go_on": msg("Next"),
    "a_line": msg("Or type a line"),
    "an_answer": msg("Or type the answer"),
    "the_answer": msg("Your answer"),
    "the_line": msg("The line"),
    "latest": msg("Last written"),
    "deals": msg("The deals"),
    "correct": msg("Correct"),
    "settle": msg("The settlement, step by step"),
    "compare": msg("Under each whist convention"),
    "help": msg("What can be typed"),
}
_SUIT = re.compile("(?s)<svg.*?</svg>|<title>.*?</title>|<[^>]*>|([♠♣♦♥])")


@cache
def language_of_pages(code: str) -> Language:
    """A browser can show the suits' signs in English too."""
    if code != "en":
        return language_named(code)
    catalogue = Catalog("en")
    for sign in "♠♣♦♥":
        catalogue.add(SUIT_SIGNS[sign], sign, context="term")
    return Translation(catalogue)


class Now(NamedTuple):
    """What the file holds at this moment."""

    version: str
    kept: Kept | None = None
    trouble: str = ""

    @property
    def is_new(self) -> bool:
        return not (self.kept or self.trouble)


class _Step(NamedTuple):
    """Where the scorer stands in an entry, or in the opening questions."""

    field: str
    steps: Sequence[str]
    """The values of that field so far."""
    offer: Offer = Offer()
    blocks: Sequence[Block] = ()
    carried: Mapping[str, str] = {}
    """The other fields of every form."""
    post: Mapping[str, str] | None = None
    """Those of the form that saves, once there is something to save."""
    typed: str = ""
    failure: str = ""
    warning: str = ""
    notice: str = ""


class Screens:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._templates = keeper, templates()
        self._templates.globals.update(words=_WORDS, undo=Term("undo"), fix=Term("fix"), on_line=_on_line)
        self._templates.filters.update(query=partial(urlencode, doseq=True))
        self._board = lru_cache(maxsize=8)(self._drawn)

    def look(self) -> Now:
        if not (self._keeper.known or os.path.lexists(self._keeper.file)):
            return Now("new")
        try:
            kept = self._keeper.read()
        except KeptFileError as error:
            return Now(version_of(str(error)), trouble=str(error))
        return Now(version_of(kept.text), kept)

    def for_watchers(self, now: Now) -> str:
        return self._page(now, None)

    def opening(self, now: Now, start: Beginning, answers: list[str], failure: str = "") -> str:
        taken, asking = after(start, answers)
        step = _Step("agreed", taken, typed="".join(answers[len(taken) :][:1]), failure=failure)
        if isinstance(asking, Beginning):
            score = Kept(asking.record().text, self._keeper.file).score
            blocks = [Lines([joined(", ", score.players), showing.terms_line(score)])]
            return self._page(now, step._replace(blocks=blocks, post={"begin": ""}))
        others = [Choice(word, str(word)) for word in asking.words if word != asking.usual]
        choices = [*([Choice(asking.usual, "")] if asking.usual else []), *others]
        return self._page(now, step._replace(offer=Offer(asking.question, choices, refusal=asking.refusal)))

    def for_the_scorer(
        self,
        now: Now,
        lines: Sequence[str] = (),
        entry: str = "",
        sheet: str = "",
        failure: str = "",
        notice: str = "",
        is_again: bool = False,
    ) -> str:
        if (kept := now.kept) is None:
            return self._page(now, None)
        line = "".join(lines[-1:])
        offered, blocks = self._offer(kept, line)
        if offered.refusal and lines[1:] and (asked := self._offer(kept, lines[-2])[0]).question:
            offered, lines = asked._replace(refusal=offered.refusal), lines[:-1]
        carried, warning = {"sheet": now.version}, ""
        if lines:
            carried = {"entry": entry, "sheet": sheet}
            warning = _WORDS["changed"] if sheet != now.version else _WORDS["again"] if is_again else ""
        post = offered.done and {"after": version_of(offered.done.step.kept.text)}
        typed = "" if offered.question else line
        return self._page(now, _Step("line", lines, offered, blocks, carried, post, typed, failure, warning, notice))

    def _offer(self, kept: Kept, line: str) -> tuple[Offer, list[Block]]:
        """With what is shown beside it."""
        command, rest = command_of(line)
        try:
            if command in ("sheet", "settle", "compare", "help") and not line[rest:] and not kept.errors:
                return Offer(), _answer_to(command, kept.score)
            offered = offer(self._keeper, kept, line, terminal.language)
        except (KeptFileError, LineError) as error:
            return Offer(refusal=str(error)), []
        if command == "fix" and offered.choices and line[rest:].strip().isdecimal():
            return offered, showing.running_blocks(kept.score, kept.place_of(int(line[rest:])))[:1]
        return offered, _preview(offered.done) if offered.done else []

    def _page(self, now: Now, step: _Step | None) -> str:
        kept, code = now.kept, terminal.language.code
        score = kept and kept.verdict.score
        page = self._templates.get_template("web/page.html").render(
            language=code,
            title=(score and score.title) or Path(self._keeper.file).stem,
            now=now,
            step=step,
            score=score,
            has_lines=score and _count(score),
            board=self._board(kept, code, bool(step)) if score else None,
        )
        # A phone would draw a suit's sign as an emoji, unless it is followed by this mark.
        return _SUIT.sub(lambda it: f'<span class="{SUIT_SIGNS[it[1]]}">{it[1]}\ufe0e</span>' if it[1] else it[0], page)

    def _drawn(self, kept: Kept, _language: str, is_scorer: bool) -> dict[str, Markup]:
        """It is drawn once for each change, however many are watching."""
        score = kept.score
        is_scopone = isinstance(score, ScoponeScore)
        count = _count(score)
        blocks = showing.running_blocks(score, count - 1 if count else None)
        commands = [] if is_scopone else ["settle", "compare"]
        board = self._templates.get_template("web/board.html").make_module(
            {
                "terms": showing.terms_line(score),
                "players": _players(score),
                "standing": blocks[-1:],
                "latest": blocks[:1] if count else [],
                "notes": [*showing.mismatches(kept), *score.notes],
                "pulka": None if isinstance(score, ScoponeScore) or score.sheet.settled else Markup(pulka_alone(score)),
                "deals": deal_list(score),
                "answers": {each: _answer_to(each, score) for each in commands + ["help"] * is_scorer},
                "is_scorer": is_scorer,
                "version": version_of(kept.text),
                "is_scopone": is_scopone,
                "is_over": score.finished,
            }
        )
        return {name: getattr(board, name)() for name in ("top", "last", "rest")}


def _answer_to(command: str, score: Score) -> list[Block]:
    """As at the prompt, but with no word of its keys, and with the conventions down the narrow page."""
    first, *_ = blocks = list(answer_to(command, score))
    if isinstance(first, Table) and command == "help":
        return [first._replace(rows=first.rows[:-1])]
    if isinstance(first, Table) and command == "compare":
        (_, *names), *rows = zip(first.header, *first.rows, strict=True)
        return [Table(("", *names), rows, "w" + "r" * len(names))]
    return blocks


def _count(score: Score) -> int:
    """Of the deals and the entries."""
    return len(score.entries if isinstance(score, ScoponeScore) else score.lines)


def _on_line(problem: Problem) -> str:
    return msg("line {line}: {cause}", line=problem.line, cause=problem.message)


def _players(score: Score) -> list[tuple[str, str, str, bool]]:
    """Each name with its figure, its money, and whether it deals next."""
    if isinstance(score, ScoponeScore):
        return [(side, str(points), "", False) for side, points in zip(score.side_names, score.points, strict=True)]
    money = signed(score.money, decimals=True)
    return [
        (
            name,
            balance,
            "" if score.stake is None else joined("\N{NO-BREAK SPACE}", (money[seat], score.currency or "")),
            seat == score.game.course.dealer and not score.finished,
        )
        for seat, (name, balance) in enumerate(zip(score.players, signed(score.balances), strict=True))
    ]


def _preview(done: Done) -> list[Block]:
    """A deal that goes is told in words, where the prompt quotes the record."""
    (kept, place, dropped, _), before = done.step, done.before.verdict.score
    blocks: list[Block] = []
    if dropped and before:
        was, now = deal_list(before), deal_list(kept.score).rows
        gone = next((row for row, new in zip(was.rows, [*now, None], strict=False) if row != new), None)
        blocks += [was._replace(rows=[gone], caption=msg("This goes from the sheet"))] if gone else []
        done = done._replace(step=done.step._replace(dropped=""))
    blocks += showing.effects(done)
    if before and done.taken_back and before.players == kept.score.players:
        blocks.append(showing.before_and_now(before, kept.score))
    if place is not None:
        blocks += showing.running_blocks(kept.score, place)[:1]
    return [*blocks, Lines(done.warnings)]

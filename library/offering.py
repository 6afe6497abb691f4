"""A line that is picked and not typed: what may come next in it, and at last what it would write.

Each answer is offered as the whole line that it leads to, and only if the judge does not refuse that line.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tallyhand.library.keeping import Done, Keeper, RecordRefusedError, command_of
from tallyhand.library.language import Language
from tallyhand.library.saving import KeptFileError
from tallyhand.records.keeping import Kept
from tallyhand.records.lines.grammar import Entering, keyed
from tallyhand.records.lines.words import AmbiguousError, Choice, IncompleteError, LineError, Menu
from tallyhand.rules.house_rules import settings, switches_of
from tallyhand.rules.wording import Term, joined, msg, msg_in

_OF_THE_HEADING = {
    "target": msg("The target"),
    "stake": msg("The stake"),
    "rounding": msg("Rounding"),
    "set": msg("A rule"),
    "rename": msg("A name"),
}


class Offer(NamedTuple):
    """The `words` of each choice are a whole line."""

    question: str = ""
    choices: Sequence[Choice] = ()
    menus: Sequence[Menu] = ()
    done: Done | None = None
    """What the line would do, once it is complete."""
    refusal: str = ""


def offer(keeper: Keeper, kept: Kept, line: str, language: Language) -> Offer:
    """Raises KeptFileError."""
    return _Offering(keeper, kept, line, language).offer()


def answered(keeper: Keeper, kept: Kept, line: str, answer: str, language: Language) -> str:
    """The line with a typed answer to its question. With no question, the answer is a line of its own."""
    try:
        if line.strip():
            keeper.tried(line, kept.text)
    except IncompleteError as error:
        return language(error.answered(line, answer.strip()))
    except (LineError, RecordRefusedError, KeptFileError):
        pass
    return answer


class _Offering:
    def __init__(self, keeper: Keeper, kept: Kept, line: str, language: Language) -> None:
        self.keeper, self.kept, self.line, self.say = keeper, kept, line, language
        self.command, rest = command_of(line)
        self.deal = re.compile(r"[0-9]{1,6}(?!\S)").match(line, rest) if self.command in ("fix", "insert") else None
        self.start = self.deal.end() if self.deal else 0
        """Of the words that speak of a deal."""

    def offer(self) -> Offer:
        try:
            if not self.line[self.start :].strip():
                return self._opening() if not self.kept.errors else Offer()
            done = self.keeper.tried(self.line, self.kept.text)
        except IncompleteError as error:
            question = error.question
            if self.command == "set":
                return Offer(question.text, menus=[*self._rules()])
            choices = [each._replace(words=error.answered(self.line, each.words)) for each in question.choices]
            return Offer(
                question.text,
                self._allowed(choices),
                self._menus(self._entering.menus(True)) if question.takes_more else (),
            )
        except AmbiguousError as error:
            head = self.line[: error.start]  # untranslated, a reading has one meaning for sure
            readings = [Choice(each, head + each) for each in error.readings]
            return Offer(msg("This line can be read in more than one way:"), readings)
        except (LineError, RecordRefusedError) as error:
            return Offer(refusal=error.message)
        is_a_deal = done.step.place is not None and done.step.kept.is_deal_at(done.step.place)
        return Offer(menus=self._menus(self._entering.menus(True)) if is_a_deal else (), done=done)

    def _opening(self) -> Offer:
        score, entering = self.kept.score, self._entering
        question = entering.opening()
        if self.deal:
            return Offer(
                question.text, self._allowed(self._after(question.choices)), [*self._of_the_deal(self.deal[0])]
            )
        changes = [Choice(label, self.say(Term(key))) for key, label in _OF_THE_HEADING.items() if self._has(key)]
        menus = [Menu(msg_in("choice", "Change"), changes)]
        if score.finished:
            return Offer(menus=menus)
        return Offer(question.text, self._allowed(question.choices), [*self._menus(entering.menus(False)), *menus])

    def _has(self, key: str) -> bool:
        is_overridden = key == "target" and settings(self.kept.score.rules).get("total-target", "none") != "none"
        return key in ("set", "rename") or (key in self.kept.score.form.keys and not is_overridden)

    def _rules(self) -> Iterator[Menu]:
        """The other values of each switch that takes words."""
        now = settings(rules := self.kept.score.rules)
        for name, switch in switches_of(rules).items():
            values = {"yes": True, "no": False} if switch.is_flag else {word: word for word in switch.words}
            others = [word for word, value in values.items() if value != now[name]]
            labels = [Term(word) if switch.is_flag or name == "convention" else msg_in(name, word) for word in others]
            lines = [joined(" ", [self.line.strip(), name, word]) for word in others]
            yield from [Menu(switch.meaning, [*map(Choice, labels, lines)])] if others else ()

    def _of_the_deal(self, number: str) -> Iterator[Menu]:
        if self.command == "fix":
            remove, insert = (self.say(keyed(key, number)) for key in ("remove", "insert"))
            yield Menu(
                msg("Instead"),
                [Choice(msg("Remove this deal"), remove), Choice(msg("Insert a deal before it"), insert)],
            )
            names = [name for name in self._entering.names if name != self.kept.score.dealer_of(int(number))]
            yield Menu(msg("Was dealt by"), [Choice(name, self.say(keyed("dealer", number, name))) for name in names])
        else:
            yield from self._menus(self._entering.menus(False))

    def _menus(self, menus: Iterable[Menu]) -> list[Menu]:
        said = self.line[self.start :].split(", ")
        new = (Menu(title, [each for each in choices if self.say(each.words) not in said]) for title, choices in menus)
        return [Menu(title, allowed) for title, choices in new if (allowed := self._allowed(self._after(choices)))]

    def _after(self, choices: Iterable[Choice]) -> Iterator[Choice]:
        joint = ", " if self.line[self.start :].strip() else " "
        return (each._replace(words=joined(joint, [self.line.rstrip(), each.words])) for each in choices)

    def _allowed(self, choices: Iterable[Choice]) -> list[Choice]:
        lines = (each._replace(words=self.say(each.words)) for each in choices)
        return [each for each in lines if self._may_be(f"{each.words[self.start :]} {each.trial}")]

    def _may_be(self, said: str) -> bool:
        try:
            self._entering.item(said)
        except LineError as error:
            return isinstance(error, IncompleteError | AmbiguousError)
        return True

    @cached_property
    def _entering(self) -> Entering[Any]:
        number = int(self.deal[0]) if self.deal else 0
        if not self.deal or (self.command == "insert" and number == len(self.kept.score.deals) + 1):
            return self.kept.entering()
        return self.kept.entering(self.kept.place_of(number), replaces=self.command == "fix")

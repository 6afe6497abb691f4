"""A deal of Preference in a short line, `Anna 6H 5 Boris`, as the keys of a recorded one."""

import re

from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.line_keys import FLAGS, KEYWORDS, VALUED, entry_keys, value_of
from tallyhand.records.preference.words import contract_named
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.values.line_words import NOTES, IncompleteError, Keys, LineError, Words, mapping_of
from tallyhand.records.values.reader import Reader
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.whisting import is_whisted, may_half_whist
from tallyhand.rules.wording import listed

_AGAINST_THE_CONTRACT = re.compile(r"=|[-+−–][0-9]{1,2}")


class Line:
    """It only sorts the words. Whether the deal can be true is for the judge of records to say."""

    def __init__(self, reader: Reader, course: Course) -> None:
        self.words = Words(reader, KEYWORDS, _is_special)
        self.reader, self.course, self.keys = reader, course, Keys()
        self.contract: Contract | None = None
        self.whisters: dict[str, Quoted] = {}
        self.passers: set[str] = set()
        self.tricks: dict[str, tuple[Quoted, Scalar]] = {}
        self.unnamed: list[Scalar] = []
        """Tricks with no name before them."""
        self.passes: list[Scalar] = []
        """With no name before them."""
        self.half: Scalar | None = None
        self.both: Scalar | None = None
        self.answers_go = len(self.words.line)
        """Before the first key with a value, which might take an answer for more of its own."""

    def node(self) -> Mapping:
        if entry := entry_keys(self.words):
            return mapping_of(entry)
        while self.words.left:
            self._read_next()
        self._sum_up()
        order = list(DealForm.keys)
        first = ["dealer", "declarer", "contract"]
        ordered = sorted(
            self.keys, key=lambda key: (key in NOTES, first.index(key) if key in first else order.index(key))
        )
        return mapping_of({key: self.keys[key] for key in ordered})

    def question(self, key: str) -> IncompleteError | None:
        """For a key that the judge misses."""
        names, seating = self.course.names, self._course.seating
        if key == "declarer":
            return IncompleteError("Who declared?", self.answers_go, "declarer")
        if key == "contract":
            return IncompleteError("Which contract?", self.answers_go)
        if key == "whisters" and self.contract:
            may_half = may_half_whist(self.contract, self.course.rules)
            choices = [*self._defenders, "both", *(["half"] if may_half else []), "pass"]
            return IncompleteError(f"Who whisted: {listed(choices, 'or')}?", self.answers_go)
        if key != "tricks":
            return None
        if self.contract == ALL_PASS:
            asked = [names[seat] for seat in seating.active]
        else:
            asked = [self._declarer or "", *self._defenders]
        name = next((name for name in asked if name not in self.tricks), None)
        return IncompleteError(f"How many tricks did {name} take?", self.answers_go, f'"{name}"') if name else None

    @property
    def _course(self) -> Course:
        if not isinstance(dealer := self.keys.get("dealer"), Scalar):
            return self.course
        course = self.course.copy()
        course.begin(course.part, self.reader.seats[dealer.text])
        return course

    @property
    def _declarer(self) -> str | None:
        if isinstance(named := self.keys.get("declarer"), Scalar):
            return named.text
        return self.course.names[self._course.first_half_declarer] if self.course.part is Part.FIRST_HALF else None

    @property
    def _defenders(self) -> list[str]:
        seating, declarer = self._course.seating, self.reader.seats.get(self._declarer or "")
        if declarer is None or declarer not in seating.active:
            return []
        return [seating.names[seat] for seat in seating.defenders(declarer)]

    def _read_next(self) -> None:
        words = self.words
        word = words.next_keyword()
        if word in FLAGS and word:
            start = words.take().start
            words.put(self.keys, word, words.take_keyword("true", "false") or Scalar("true", start))
        elif (word in VALUED or word in NOTES) and word:
            self.answers_go = min(self.answers_go, words.take().start)
            words.put(self.keys, word, value_of(word, words))
        elif word in ("pass", "both", "half-whist") and word:
            self._read_answer(word)
        elif word in ("whisters", "tricks"):
            self._read_names_of(word)
        elif name := words.take_name():
            self._read_player(name)
        elif self.contract is None:
            words.take_keyword("contract")
            self._read_contract()
        else:
            self._read_tricks()

    def _read_contract(self) -> None:
        words = self.words
        if not words.left:
            return
        if self.course.part is Part.HALF_TIME and words.left[0].text.isdecimal():
            self.contract, self.keys["contract"] = ALL_PASS, Scalar(str(ALL_PASS), words.place)
            return
        first, second, *_ = [*(word.text for word in words.left[:2]), ""]
        contract = contract_named(words.next_keyword() or first)
        apart = contract_named(f"{first} {second}") if first.isdecimal() and not second.isdecimal() else None
        if apart and apart.strain is not None:
            if len(second) <= 2 and (names := words.names_starting(second)):
                message = f"'{second}' may be the trump or {names[0]}; write {first}{second}, or more of the name"
                raise LineError(message, words.left[1].start, "ambiguous-value")
            contract, words.left[1:2] = apart, []
        if contract is None:
            if not first[0].isdecimal() and not _AGAINST_THE_CONTRACT.fullmatch(first):
                raise words.unknown()
            raise words.refusal("expected the contract here: 6S to 10NT or a bare level, misere or all-pass")
        self.contract, self.keys["contract"] = contract, Scalar(str(contract), words.take().start)

    def _read_player(self, name: Quoted) -> None:
        words = self.words
        if self.contract is None and "declarer" not in self.keys:
            self.keys["declarer"] = name
        elif name.text == self._declarer or self.contract == ALL_PASS:
            self._give(
                name, words.needed(words.take_number() or self._against(), f"How many tricks did {name.text} take?")
            )
        elif words.take_keyword("half-whist"):
            words.put(self.keys, "half-whist", name)
        else:
            passed = words.take_keyword("pass", "whist")
            taken = words.take_number() if self.contract else None
            if taken:
                self._give(name, taken)
            if passed and passed.text == "pass":
                self.passers.add(name.text)
            elif not (taken and self.contract and not is_whisted(self.contract, self.course.rules)):
                self.whisters.setdefault(name.text, name)

    def _read_answer(self, word: str) -> None:
        start = self.words.take().start
        if word == "pass":
            self.passes.append(Scalar("none", start))
        elif word == "both":
            self.both = Scalar(word, start)
        elif name := self.words.take_name():
            self.words.put(self.keys, word, name)
        else:
            self.half = Scalar(word, start)

    def _read_names_of(self, key: str) -> None:
        """After `tricks`, a name says nothing of whether the player whisted."""
        self.words.take()
        if key == "whisters":
            self.whisters |= {name.text: name for name in self.words.take_names()}
            return
        for name in self.words.take_names():
            self._give(name, self.words.needed(self.words.take_number(), f"How many tricks did {name.text} take?"))

    def _read_tricks(self) -> None:
        taken = self.words.take_number() or self._against()
        if taken is None:
            raise self.words.unknown()
        self.unnamed.append(taken)

    def _against(self) -> Scalar | None:
        """`=`, `+1` or `-1`, as the declarer's tricks."""
        word, contract = self.words.take_while(_AGAINST_THE_CONTRACT.fullmatch, 1), self.contract
        if word is None or contract is None:
            return word
        over = 0 if word.text == "=" else int(word.text[1:]) * (1 if word.text[0] == "+" else -1)
        taken = -over if contract == MISERE else contract.level + over
        if contract == ALL_PASS or not 0 <= taken <= TRICKS:
            raise LineError(f"{contract} cannot end {word.text}", word.start)
        return Scalar(str(taken), word.start)

    def _give(self, name: Quoted, taken: Scalar) -> None:
        if name.text in self.tricks:
            raise LineError(f"the line gives {name.text}'s tricks twice", taken.start, "repeated-name")
        self.tricks[name.text] = name, taken

    def _sum_up(self) -> None:
        keys, put = self.keys, self.words.put
        self._name_the_unnamed()
        if self._lacks_tricks_of_all_pass() and (question := self.question("tricks")):
            raise question
        self._sum_up_whists()
        if self.course.part is Part.FIRST_HALF and self._declarer:
            keys.setdefault("declarer", Quoted(self._declarer))
        if self.half and not self._defenders:
            put(keys, "half-whist", Quoted(self._declarer or "", self.half.start))  # for the judge to refuse
        elif self.half:
            if self.course.rules.whist_pass_half:
                end = self.words.line.find(" ", self.half.start)
                raise IncompleteError("Who half-whisted?", len(self.words.line) if end < 0 else end)
            put(keys, "half-whist", Quoted(self._defenders[1], self.half.start))
        half = keys.get("half-whist")
        for name in (*self.whisters.values(), *([half] if isinstance(half, Scalar) else [])):
            if name.text in self.passers:
                raise LineError(f"the line also says that {name.text} passed", name.start, "contradiction")
        if self.tricks.keys() == {self._declarer}:
            [(_, keys["tricks"])] = self.tricks.values()
        elif self.tricks:
            pairs: list[tuple[Node, Node]] = [self.tricks[name] for name in self.course.names if name in self.tricks]
            keys["tricks"] = Mapping(pairs, max(taken.start for _, taken in pairs))

    def _sum_up_whists(self) -> None:
        self.whisters.pop(self._declarer or "", None)  # named after the contract, and only then as the declarer
        whisters: list[Node] = [*self.whisters.values()]
        passed = len(self.passers) + len(self.passes)
        if passed and (self.both or len(whisters) > 1):
            start = (self.passes[0] if self.passes else self.both or whisters[1]).start
            raise LineError("the line says that both whisted, and that one passed", start, "contradiction")
        if (
            self.both
            and self._defenders
            and (strays := [self.whisters[n] for n in self.whisters if n not in self._defenders])
        ):
            raise LineError(f"{strays[0].text} is no defender", strays[0].start, "illegal-whist")
        if self.both:
            self.keys["whisters"] = self.both
        elif whisters:
            self.keys["whisters"] = Sequence(whisters, whisters[0].start)
        elif self.half or "half-whist" in self.keys:
            return
        elif self.passes:
            self.keys["whisters"] = self.passes[0]
        elif self._defenders and self.passers >= set(self._defenders):
            self.keys["whisters"] = Scalar("none", self.answers_go)

    def _lacks_tricks_of_all_pass(self) -> bool:
        """One player's may be left out, and are the rest."""
        given = [taken.text for _, taken in self.tricks.values()]
        if self.contract != ALL_PASS or not given or not all(map(str.isdecimal, given)):
            return False
        seating = self._course.seating
        takers = seating.table if self.course.rules.all_pass_talon else seating.active
        return sum(map(int, given)) < TRICKS and sum(seating.names[seat] not in self.tricks for seat in takers) > 1

    def _name_the_unnamed(self) -> None:
        """They are the declarer's, or in an all-pass each player's from eldest on."""
        seating = self._course.seating
        if self.contract == ALL_PASS:
            owners = [seating.names[seat] for seat in (*seating.others(seating.dealer), seating.dealer)]
            too_many = f"there are only {len(owners)} players"
        elif self._declarer:
            owners, too_many = [self._declarer], "a number needs its player's name before it, but for the declarer's"
        elif self.unnamed or self.half:
            raise IncompleteError("Who declared?", self.answers_go, "declarer")
        else:
            return
        if len(self.unnamed) > len(owners):
            raise LineError(too_many, self.unnamed[len(owners)].start, "trick-count")
        for name, taken in zip(owners, self.unnamed, strict=False):
            self._give(Quoted(name, taken.start), taken)


def _is_special(word: str) -> bool:
    """No card is: `Вт` may start a name, and cards stand only after their keys."""
    return word == "=" or contract_named(word) is not None

"""From the phrases of a line to the keys of a Preference deal, judged at its place in a record."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from tallyhand.records.lines import grammar
from tallyhand.records.lines.grammar import Judged, Reading, keyed, mapping_of, need, node_of, text_of
from tallyhand.records.lines.words import Choice, LineError, Menu, Question, Word, Words, each_of
from tallyhand.records.preference.judge import Scorer
from tallyhand.records.preference.keys import PARTS, DealForm
from tallyhand.records.preference.line import GRAMMAR, Said, contract_of
from tallyhand.records.preference.recording import node_of_line
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader
from tallyhand.rules.preference.contracts import ALL_PASS, CONTRACTS, LEVELS, MISERE
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.whisting import is_whisted, may_half_whist
from tallyhand.rules.wording import Term, either, joined, msg, msg_in, plural

_OF_AN_ENTRY = {"joins", "leaves", "pool", "hill", "whists"}
_ORDER = ["dealer", "declarer", "contract", *DealForm.keys]
_WITH_A_NAME = ("dealer", "revoke", "leader")
_LISTS, _BY_NAME = ("blind-pass", "table-talk"), ("penalties", "hands")
_ALL_PASS = Choice(str(ALL_PASS), str(ALL_PASS))
_WHICH_CONTRACT = Question(
    msg("Which contract?"), choices=[*(Choice(str(each), str(each)) for each in CONTRACTS), _ALL_PASS]
)
_FLAGS = {
    "blind": msg("Blind"),
    "conceded": msg("Conceded"),
    "invited": msg("Dealer invited"),
    "all-to-pool": msg("All to the pool"),
    "no-talon": msg("Without the talon"),
    "talon-refused": msg("Talon left"),
    "no-discard": msg("Forgot to discard"),
    "last-lap": msg("Last lap"),
}


class Entering(grammar.Entering[Course]):
    grammar = GRAMMAR

    def __init__(self, score: PreferenceScore, place: int, replaces: bool) -> None:
        """`place` counts the deals and entries before the line, which `replaces` the next of them or goes before it."""
        self.game = score.game_before(place)
        if self.game.sheet.settled:
            message = msg("this game is known only by its 'balance', so it has no sheet to go on with")
            raise LineError(message, code="contradiction")
        self.table = course = self.game.course
        self._due = course.dealer
        if place < len(score.lines) and isinstance(following := score.lines[place], ScoredDeal):
            seating = following.seating
            # Whoever is named to deal first may have been the second.
            is_named_first = following is score.deals[0] and seating.dealer != course.dealer
            dealer = seating.dealer if replaces else seating.others(seating.dealer)[-1] if is_named_first else self._due
            course.begin(following.engine.part, dealer)
        self.names = [self.game.names[seat] for seat in course.table]
        self.key, self._players_changed = PARTS[course.part], any(each.change.moves_players for each in score.changes)

    def opening(self) -> Question:
        if self.table.part is Part.FIRST_HALF:
            return _WHICH_CONTRACT
        if self.table.part is Part.HALF_TIME:
            eldest = self.game.names[self.table.seating.eldest]
            before = joined(", ", [_ALL_PASS.words, self.grammar.known.as_typed(eldest)])
            return Question(
                msg("How many tricks did {name} take?", name=eldest), choices=each_of(range(TRICKS + 1), before)
            )
        active = (self.game.names[seat] for seat in sorted(self.table.seating.active))
        typed = self.grammar.known.as_typed
        choices = [Choice(name, msg_in("line", "{name} plays", name=typed(name))) for name in active]
        return Question(msg("Who declared?"), choices=[*choices, _ALL_PASS])

    def menus(self, is_begun: bool) -> Iterator[Menu]:
        if is_begun:
            yield Menu(msg_in("choice", "The game"), [Choice(label, Term(key)) for key, label in _FLAGS.items()])
            yield Menu(msg("Passed blind"), self.by_name("blind-pass"))
            yield Menu(msg("Tricks in the talon"), each_of(range(1, 4), Term("talon-tricks")))
            yield Menu(msg("Revoked"), self.by_name("revoke"))
            yield Menu(msg("Talked at the table"), self.by_name("table-talk"))
            yield Menu(msg("Misdeals"), each_of(range(1, 4), Term("misdeals")))
            return
        newcomer, others = '"?"', [name for name in self.names if name != self.game.names[self.table.dealer]]
        yield Menu(msg("A penalty on the hill"), self.by_name("hill", trial="1"))
        yield Menu(msg("Agreed points in the pool"), self.by_name("pool", trial="1"))
        yield Menu(msg("Joins"), [Choice(msg("A new player"), Term("joins"), newcomer)])
        yield Menu(msg("Leaves"), self.by_name("leaves"))
        yield Menu(msg("Gives the seat to another"), self.by_name("leaves", then=Term("joins"), trial=newcomer))
        yield Menu(msg("Deals out of turn"), self.by_name("dealer", others))

    def readings(self, said: Said, words: Words) -> Iterator[Reading]:
        kinds = {fact[0] for fact in said.facts}
        if kinds <= {*_OF_AN_ENTRY, "penalties"}:
            yield _entry(said, words)
        elif kinds.isdisjoint(_OF_AN_ENTRY):
            yield from _TypedDeal(said, words).readings()

    def judged(self, reader: Reader, keys: Mapping) -> Judged | None:
        game = self.game.copy()
        reader.seat_players(game.names, game.course.table)
        reader.players_changed = self._players_changed
        scorer = Scorer(reader, game, game.rules)
        scorer.add(game.course.part, keys, is_last=False)
        if reader.errors:
            return None
        [judged] = scorer.lines
        values = judged.form.values() if judged.form else {}
        if isinstance(judged, ScoredDeal) and self.table.dealer != self._due:
            values = {"dealer": self.table.dealer} | values
        item = node_of_line(Writer(game.names, players_changed=True), values)
        if isinstance(judged, ScoredChange):
            return Judged(judged.change, item)
        assert judged.written
        result = judged.written.result
        return Judged((result.seating, result.declarer, result.contract, frozenset(judged.written.entries)), item)


def _entry(said: Said, words: Words) -> Reading:
    """A penalty with no deal goes on the hill."""
    keys: dict[str, Node] = {}
    columns, whists = defaultdict[str, dict[str, Node]](dict), defaultdict[str, dict[str, Node]](dict)
    plain = []
    for (key, *names), word in said.facts.items():
        key = "hill" if key == "penalties" else key
        if key in ("joins", "leaves"):
            keys[key] = text_of(word)
            plain.append(keyed(key, words.as_typed(word.value)))
        else:
            (whists[names[0]] if key == "whists" else columns[key])[names[-1]] = node_of(word)
            plain.append(keyed(key, *map(words.as_typed, names), word.value))
    if whists:
        columns["whists"] = {writer: mapping_of(row, by_name=True) for writer, row in whists.items()}
    if columns:
        keys["adjust"] = mapping_of({key: mapping_of(column, by_name=True) for key, column in columns.items()})
    return Reading(keys, joined(", ", plain))


def _answered(name: str, answer: str) -> str:
    if answer == "half-whist":
        return msg_in("line", "{name} half-whists", name=name)
    return (
        msg_in("line", "{name} whists", name=name) if answer == "whist" else msg_in("line", "{name} passes", name=name)
    )


def _who(answers: dict[str, Word], answer: str) -> list[str]:
    return [name for name, word in answers.items() if word.value == answer]


class _TypedDeal:
    """Gives each answer and each figure its player. Whether the deal can be true is for the judge of records to say."""

    def __init__(self, said: Said, words: Words) -> None:
        self.said, self.words, self.contract, course = said, words, contract_of(said), said.table.copy()
        if dealer := said.of("dealer"):
            course.begin(course.part, course.names.index(dealer))
        self.course, seating, self.declarer = course, course.seating, said.of("declarer")
        if course.part is Part.FIRST_HALF and self.contract != ALL_PASS:
            self.declarer = self.declarer or course.names[course.first_half_declarer]
        self.active = [course.names[seat] for seat in seating.active]
        self.takers = [course.names[seat] for seat in (*seating.others(seating.dealer), seating.dealer)]
        place = self.active.index(self.declarer) if self.declarer in self.active else None
        self.defenders = [] if place is None else [self.active[place - 2], self.active[place - 1]]
        self.named = {name: word for name, word in said.each("named").items() if name != self.declarer}
        self.unnamed = list(said.each("unnamed").values())

    def readings(self) -> Iterator[Reading]:
        said, figures = self.said, self.said.each("tricks")
        if said.of("beside_the_contract") and not self.declarer and self.contract != ALL_PASS:
            need(len(self.named) == 2 and figures.keys() >= self.named.keys())
        numbers = list(said.each("number").values())
        need(not said.of("ahead"))
        if dealers := said.word("of_the_dealer"):
            need(figures.setdefault(self.takers[-1], dealers) == dealers)
        if said.of("the_only_figure"):
            need(len(numbers) == 1 and not figures and not said.of("own") and self.contract != ALL_PASS)
        if self.contract == ALL_PASS:
            need(not (numbers and figures) and figures.keys() >= self.named.keys() and not said.each("answer"))
            reading = self._reading({}, figures or dict(zip(self.takers, numbers, strict=False)))
            if len(numbers) > len(self.takers):
                message = plural("there is only {n} player", "there are only {n} players", len(self.takers))
                reading = reading._replace(fault=LineError(message, numbers[-1].start, "trick-count"))
            yield reading
            return
        self._refuse_mixed_orders(numbers)
        for answers in self._answers():
            for tricks in self._tricks(numbers, answers):
                if self._bears_out_the_verb(answers, tricks):
                    yield self._reading(self._with_the_one_who_must_have_whisted(answers, tricks), tricks)

    def _bears_out_the_verb(self, answers: dict[str, Word], tricks: dict[str, Word]) -> bool:
        """`made` and `failed` must be true of the figures, if there are any."""
        said, own = self.said, tricks.get(self.declarer or "")
        whisters = set(_who(answers, "whist"))
        left = TRICKS - sum(int(word.value) for word in tricks.values())
        taken = int(own.value) if own else left if whisters and whisters <= tricks.keys() else None
        level = self.contract.level if self.contract else 0
        if said.of("at_least"):
            return taken is not None and taken >= level
        return not said.of("failed") or (taken < level if taken is not None else bool(whisters or not answers))

    def _refuse_mixed_orders(self, numbers: list[Word]) -> None:
        """Who puts one defender's figure before the name does so with the other's, and has said the declarer's."""
        said, words = self.said, self.words
        starts = [word.start for word in self.named.values()]
        whists = [word.after for word in self.unnamed if word.value == "whist"]
        need(not (len(numbers) == 1 and numbers[0].after - 1 in whists and int(numbers[0].value) < 5))
        need(len(numbers) < 2 or not any(numbers[-2].start < start < numbers[-1].start for start in starts))
        for name, word in said.each("tricks").items():
            is_of_the_next = word.after - 2 in words.commas and words.at(word.after, "name")
            need(not is_of_the_next or said.of("after_its_figure", name))
        if leading := [word.start for name, word in said.each("after_its_figure").items() if name != self.declarer]:
            own = [*numbers, *filter(None, [said.word("own")])]
            need(not any(word.start > min(leading) and word.text.isalnum() for word in own))
            need(not any(word.after - 2 in words.commas and words.at(word.after, "name") for word in numbers))

    def _answers(self) -> Iterator[dict[str, Word]]:
        said, answers, figures = self.said, self.said.each("answer"), self.said.each("tricks")
        is_whistless = self.contract is not None and not is_whisted(self.contract, self.course.rules)
        implied = {
            name: word.meaning("whist")
            for name, word in self.named.items()
            if name not in answers and not (is_whistless and name in figures)
        }
        if word := said.word("both") or said.word("nobody"):
            shared = "whist" if said.of("both") else "pass"
            need(not self.unnamed and not (said.of("both") and said.of("nobody")))
            need(all(each.value == shared for each in (answers | implied).values()))
            yield dict.fromkeys(self.defenders, word.meaning(shared)) | answers | implied
            return
        if said.of("unwhisted"):
            need(not implied and {each.value for each in (*answers.values(), *self.unnamed)} <= {"pass"})
        given = answers | implied
        whisters = _who(answers, "whist")
        if whisters and _who(answers, "half-whist"):  # a full whist makes it lapse
            given = {name: answers[name] for name in whisters} | implied
        if alone := said.of("alone"):
            need(implied.keys() - {alone} <= figures.keys())
            yield self._with_the_unnamed(answers | {name: word for name, word in implied.items() if name == alone})
            return
        yield self._with_the_unnamed(given)
        # One who is said to whist, and whose tricks come apart from that, may have whisted alone.
        is_apart = (figures.keys().isdisjoint(whisters) and bool(whisters)) or any(
            self.words.at(place, "name") or place in self.words.commas
            for name in whisters
            if name in figures
            for place in range(answers[name].after, figures[name].after - 1)
        )
        if is_apart and implied and implied.keys() <= figures.keys():
            yield answers

    def _with_the_unnamed(self, answers: dict[str, Word]) -> dict[str, Word]:
        """With no names they go round in turn. Beside a name, one is the other defender's."""
        unnamed = self.unnamed
        if not unnamed or not self.defenders:
            return answers
        if answers:
            [(name, own), *more] = answers.items()
            need(len(unnamed) == 1 and not more and name in self.defenders and "pass" in (own.value, unnamed[0].value))
            need(unnamed[0].start > own.start or name == self.defenders[1])
            return answers | {self.defenders[name == self.defenders[0]]: unnamed[0]}
        calls = [word.value for word in unnamed]
        if calls == ["pass"] or (calls == ["half-whist"] and not self.course.rules.whist_pass_half):
            return dict(zip(self.defenders, (unnamed[0].meaning("pass"), unnamed[0]), strict=True))
        need(len(calls) < 3 or (len(calls) == 3 and "half-whist" in calls[1:]))
        last_words = dict(zip(self.defenders * 2, unnamed, strict=False)) if len(calls) > 1 else {}
        return {self.defenders[0]: unnamed[2]} if calls[2:] == ["whist"] else last_words

    def _tricks(self, numbers: list[Word], answers: dict[str, Word]) -> Iterator[dict[str, Word]]:
        """Several bare figures are the defenders', after the declarer's; or everyone's from eldest on."""
        said, declarer, tricks = self.said, self.declarer or "", self.said.each("tricks")
        whisters = _who(answers, "whist")
        for name, short in said.each("short").items():
            assert self.contract
            due = self.contract.duty if len(whisters) < 2 else self.contract.duty_share
            need(name not in tricks and due >= max(1, int(short.value)))
            tricks[name] = short.meaning(due - int(short.value))
        if each := said.word("each"):
            tricks |= dict.fromkeys(whisters, each)
        for own in filter(None, (said.word("own"), numbers[0] if len(numbers) == 1 else None)):
            need(tricks.setdefault(declarer, own).value == own.value)
        if len(said.each("figure_first")) == 1 or tricks.keys() & _who(answers, "pass"):
            need(len(tricks) > 1)
        if (verb := said.word("made_by_default")) and self.contract and not said.of("failed"):
            made = verb.meaning(0 if self.contract == MISERE else self.contract.level)
            tricks = tricks or ({declarer: made} if (whisters or self.contract == MISERE) and not numbers else {})
        if len(numbers) < 2:
            yield tricks
            return
        need(self.defenders and tricks.keys() <= {declarer} and (len(numbers) == 3 or len(whisters) == 2))
        in_turn = [self.defenders, sorted(self.defenders, key=self.active.index)]
        if self.named.keys() == set(self.defenders):
            in_turn = [list(self.named), *in_turn * (not said.of("named_together"))]
        if len(numbers) == 3:
            need(not tricks)
            orders = [[declarer, *each] for each in in_turn] + [self.active] * (len(in_turn) > 1)
        else:
            may_be_own = not tricks and int(numbers[0].value) >= LEVELS[0] - 1
            orders = in_turn + [[declarer, self.defenders[0]]] * may_be_own
        for order in orders:
            need(len(order) == len(numbers))
            yield tricks | dict(zip(order, numbers, strict=True))

    def _with_the_one_who_must_have_whisted(self, answers: dict[str, Word], tricks: dict[str, Word]) -> dict[str, Word]:
        """One passed, and the tricks show that the cards were played."""
        own = tricks.get(self.declarer or "")
        passers = set(_who(answers, "pass")).intersection(self.defenders)
        if len(passers) == len(answers) == 1 and own and self.contract and int(own.value) != self.contract.level:
            return answers | {name: own.meaning("whist") for name in self.defenders if name not in passers}
        return answers

    def _reading(self, answers: dict[str, Word], tricks: dict[str, Word]) -> Reading:
        said, keys, others = self.said, dict[str, Node](), list[str]()
        if self.declarer:
            keys["declarer"] = text_of(said.word("declarer") or Word(self.declarer))
        for (key, *name), word in said.facts.items():
            if key in _LISTS:
                keys[key] = Sequence([text_of(each) for each in said.each(key).values()], word.start)
                others.append(keyed(key, self.words.as_typed(word.value)))
            elif key in _BY_NAME:
                keys[key] = mapping_of({each: node_of(own) for each, own in said.each(key).items()}, by_name=True)
                others.append(keyed(key, self.words.as_typed(name[0]), word.value))
            elif key in DealForm.keys and not name and key != "declarer":
                keys[key] = text_of(word) if key in _WITH_A_NAME else node_of(word)
                value = self.words.as_typed(word.value) if key in _WITH_A_NAME else word.value
                is_in_the_head = key == "contract" or (key, value) == ("blind", "true")
                others += [] if is_in_the_head else [keyed(key, "" if value == "true" else value)]
        keys |= self._whist_keys(answers)
        if tricks.keys() == {self.declarer or ""}:
            [keys["tricks"]] = map(node_of, tricks.values())
        elif tricks and not self._lacks_tricks_of_all_pass(tricks):
            keys["tricks"] = mapping_of({n: node_of(tricks[n]) for n in self.course.names if n in tricks}, by_name=True)
        fault = said.word("fault")
        return Reading(
            {key: keys[key] for key in sorted(keys, key=_ORDER.index)},
            joined(", ", self._plain(answers, tricks)),
            others,
            partial(self._question, tricks),
            fault=fault and LineError(fault.value, fault.start),
        )

    def _whist_keys(self, answers: dict[str, Word]) -> dict[str, Node]:
        keys: dict[str, Node] = {}
        order = self.defenders or self.takers
        in_turn = sorted(_who(answers, "whist"), key=lambda name: order.index(name) if name in order else len(order))
        whisters: list[Node] = [Quoted(name, answers[name].start) for name in in_turn]
        halves = [Quoted(name, answers[name].start) for name in _who(answers, "half-whist")]
        need(len(halves) < 2 and all(name in self.takers for name in answers))
        if halves:
            keys["half-whist"] = halves[0]
        if whisters:
            keys["whisters"] = Sequence(whisters, whisters[0].start)
        elif not halves and self.defenders and answers.keys() >= set(self.defenders) and not self.said.of("unwhisted"):
            keys["whisters"] = Scalar("none", answers[self.defenders[0]].start)
        return keys

    def _plain(self, answers: dict[str, Word], tricks: dict[str, Word]) -> Iterator[str]:
        """Each phrase as a comma can follow it, and as nothing else can be read."""
        said, typed, own = self.said, self.words.as_typed, tricks.get(self.declarer or "")
        head = [msg_in("line", "{name} plays", name=typed(self.declarer))] if self.declarer else []
        head += [str(self.contract)] if self.contract else []
        head += [Term("blind")] if said.of("blind") == "true" else []  # after a whister, `втёмную` is a closed whist
        if own and self.contract:
            down = 0 if self.contract == MISERE else self.contract.undertricks(int(own.value))
            made = msg_in("line", "and takes {tricks}", tricks=own.value)
            head.append(msg_in("line", "down {tricks}", tricks=down) if down else made)
        yield joined(" ", head)
        for name in sorted(answers.keys() | tricks.keys() - {self.declarer or ""}, key=self.takers.index):
            answer, taken = (each[name].value if name in each else "" for each in (answers, tricks))
            if answer == "whist" and taken:
                yield msg_in("line", "{name} whists with {tricks}", name=typed(name), tricks=taken)
                continue
            if answer:
                yield _answered(typed(name), answer)
            if taken:
                yield keyed("" if self.contract == ALL_PASS and not answer else "tricks", typed(name), taken)
        if not self.defenders:
            yield from (Term(word.value) for word in self.unnamed)
            yield from map(Term, filter(None, (said.of("both"), said.of("nobody"))))

    def _lacks_tricks_of_all_pass(self, tricks: dict[str, Word]) -> bool:
        """One player's may be left out, and are the rest."""
        takers = self.takers if self.course.rules.all_pass_talon else self.active
        is_short = sum(int(word.value) for word in tricks.values()) < TRICKS
        return self.contract == ALL_PASS and bool(tricks) and is_short and sum(n not in tricks for n in takers) > 1

    def _question(self, tricks: dict[str, Word], key: str) -> Question | None:
        typed = self.words.as_typed
        if key == "declarer":
            choices = [Choice(name, typed(name)) for name in self.active]
            return Question(msg("Who declared?"), Term("declarer"), choices=choices)
        if key == "contract":
            return _WHICH_CONTRACT
        if key == "whisters" and self.contract and self.defenders:
            if [word.value for word in self.unnamed] == ["half-whist"]:
                choices = [Choice(name, typed(name)) for name in self.defenders]
                return Question(msg("Who half-whisted?"), Term("half-whist"), choices=choices)
            may_half = may_half_whist(self.contract, self.course.rules)
            left = [name for name in self.defenders if not self.said.of("answer", name)]
            answers = [*left, *map(Term, [*["both"] * (len(left) == 2), *["half"] * may_half, "pass"])]
            text = msg("Who whisted: {choices}?", choices=either(answers))
            return Question(text, choices=[*self._ways_to_whist()], takes_more=True)
        asked = self.active if self.contract == ALL_PASS else [self.declarer or "", *self.defenders]
        name = next((name for name in asked if name not in tricks), None) if key == "tricks" else None
        if name is None:
            return None
        text = msg("How many tricks did {name} take?", name=name)
        may_whist = name != self.declarer and self.contract != ALL_PASS  # a bare name would say that they did
        return Question(
            text, keyed("tricks" * may_whist, typed(name)), choices=each_of(range(TRICKS + 1)), takes_more=True
        )

    def _ways_to_whist(self) -> Iterator[Choice]:
        def alone(name: str, answer: str) -> str:
            answers = dict.fromkeys(self.defenders, "pass") | {name: answer}
            return joined(", ", (_answered(self.words.as_typed(each), said) for each, said in answers.items()))

        yield from (Choice(name, alone(name, "whist")) for name in self.takers if name != self.declarer)
        yield Choice(Term("both"), Term("both"))
        yield Choice(Term("none"), alone(self.defenders[0], "pass"))
        for name in self.defenders:
            yield Choice(joined(": ", [name, Term("half-whist")]), alone(name, "half-whist"))

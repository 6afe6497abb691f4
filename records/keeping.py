"""A record that grows at the table: from its text and a typed line to its next text."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tallyhand.records.lines.words import LONGEST_LINE, LineError
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.rule_choice.overrides import setting_kind
from tallyhand.records.text import splicing
from tallyhand.records.text.files import records_of
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.splicing import SpliceError
from tallyhand.records.values.forms import Annotated, is_own_key
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.spelling import folded, keyword, nearest, quoted
from tallyhand.records.verdict import Score, Verdict, is_preference, judge
from tallyhand.rules.house_rules import GameRules, Setting, switches_of
from tallyhand.rules.wording import count, listed

if TYPE_CHECKING:
    from tallyhand.records.lines.grammar import Entering
    from tallyhand.records.preference.scored import PreferenceScore
    from tallyhand.records.scopone.scored import ScoponeScore

_LISTS = ("first-half", "half-time", "deals")


class Step(NamedTuple):
    """A change that was judged with the whole record, and left it without an error."""

    kept: "Kept"
    place: int | None = None
    """Of the deal or entry that was written, among them all."""
    dropped: str = ""
    """The text that was taken out."""
    effects: tuple[str, ...] = ()
    """What it did to other deals."""


class Kept:
    """Its methods raise LineError for a fault of the line, and RecordError or SpliceError for one of the record."""

    def __init__(self, text: str, file: str) -> None:
        records = list(records_of(text, file))
        if len(records) != 1:
            raise SpliceError(f"it holds {count(len(records), 'record')}, and a game is kept in a file of its own")
        self.text, self.file = text, file
        self.verdict: Verdict = judge(records[0])

    @property
    def score(self) -> Score:
        if self.verdict.score is None:
            raise RecordError(self.errors)
        return self.verdict.score

    @property
    def errors(self) -> list[Problem]:
        """An `expect` that differs is none of them: the game can go on."""
        return [problem for problem in self.verdict.problems if problem.withholds_score]

    def entering(self, place: int | None = None, replaces: bool = False) -> "Entering[Any]":
        """What reads a line of this game at a place, or after them all. The other game's grammar is not imported."""
        module = import_module(f"tallyhand.records.{self.score.form.game}.entering")
        entering: Entering[Any] = module.Entering(self.score, len(self._items()) if place is None else place, replaces)
        return entering

    def add(self, line: str) -> Step:
        if any(
            problem.code == "unfinished-deal" and problem.deal == len(self.score.deals)
            for problem in self.verdict.problems
        ):
            raise SpliceError("its last deal has cards and no result; finish that deal, or undo it")
        place = len(self._items())
        text = splicing.appended(self.text, *self._entered(place, line))
        return Step(self._then(self._with_expect_after(text, self._expected_at, place + 1)), place)

    def fix(self, number: int, line: str) -> Step:
        """The deal keeps its dealer and its notes, unless the line gives others."""
        place = self.place_of(number)
        (key, index, old), (_, item) = self._items()[place], self._entered(place, line, replaces=True)
        if self._is_entry(item):
            raise LineError("a deal can be replaced only by a deal")
        item.pairs += _pairs_to_keep(old, item)
        text = splicing.replaced(self.text, key, index, item)
        others = {each: each for each in range(number + 1, len(self.score.deals) + 1)}
        return self._rearranged(text, others)._replace(place=place, dropped=self._dropped(text))

    def insert(self, number: int, line: str) -> Step:
        """A deal or an entry that was forgotten, before the deal that has this number."""
        deals = len(self.score.deals)
        if number == deals + 1:
            return self.add(line)
        place = self.place_of(number)
        (key, index, _), (_, item), after = self._items()[place], self._entered(place, line), self._expected_at
        text = splicing.inserted(self.text, key, index, item)
        text = self._with_expect_after(text, after + (place < after), len(self._items()) + 1)
        later = {each: each + (not self._is_entry(item)) for each in range(number, deals + 1)}
        return self._rearranged(text, later)._replace(place=place)

    def redeal(self, number: int, name: str) -> Step:
        """Another player dealt this deal, and the later ones follow in turn unless they name their dealer."""
        key, index, _ = self._items()[self.place_of(number)]
        text = splicing.with_item_value(self.text, key, index, "dealer", Quoted(self._player(name)))
        kept, old = self._then(text), self.score
        deals = range(number, len(old.deals) + 1)
        moved = [
            (each, kept.score.dealer_of(each)) for each in deals if kept.score.dealer_of(each) != old.dealer_of(each)
        ]
        effects = [f"Deal {each} is now dealt by {dealer}." for each, dealer in moved]
        if is_preference(old) and (all_passes := [str(n) for n, _ in moved if old.deals[n - 1].declarer is None]):
            effects.append(
                f"Check who took the tricks of each all-pass that was typed with no names: {listed(all_passes)}."
            )
        return Step(kept, effects=tuple(effects))

    def rename(self, old: str, new: str) -> Step:
        score, old = self.score, self._player(old)
        if folded(new) in (folded(name) for name in score.players if name != old):
            raise LineError(f"{new} is another player's name", code="repeated-name")

        def renamed(text: str) -> str | None:
            names = [text] if folded(text) == folded(old) else [name.strip() for name in text.split(",")]
            is_there = folded(old) in map(folded, names)
            return ", ".join(new if folded(name) == folded(old) else name for name in names) if is_there else None

        def is_free(key: str) -> bool:
            return folded(key) not in map(folded, score.players) and (is_own_key(keyword(key)) or key in Annotated.keys)

        kept = Kept(splicing.with_names(self.text, renamed, is_free), self.file)
        wanted = tuple(new if name == old else name for name in score.players)
        if kept.errors or (kept.score.players, _figures(kept.score)) != (wanted, _figures(score)):
            raise LineError(f"{old} cannot become {quoted(new)} without changing more of the record; use an editor")
        return Step(kept, effects=(f"{old} is now {new}.",))

    def remove(self, number: int | None = None) -> Step:
        """A deal by its number, or else whatever stands last. That may well be what gives the record its error."""
        items = self._items()
        if not items:
            raise LineError("there is nothing to take back: the record has no deals")
        place = len(items) - 1 if number is None else self.place_of(number)
        key, index, _ = items[place]
        if key == "first-half" and (key, index) != items[-1][:2]:
            raise LineError(
                "without this deal every later one of the first half would have another declarer; use 'fix'"
            )
        text = splicing.removed(self.text, key, index)
        dropped, after = self._dropped(text), self._expected_at
        # The last deal may be typed again, and an `expect` that spoke of it is then checked against the new one.
        text = self._with_expect_after(text, after - (place < min(after, len(items) - 1)), len(items) - 1)
        later = range(number + 1, len(self._known.deals) + 1) if number else ()
        step = self._rearranged(text, {each: each - 1 for each in later})._replace(dropped=dropped)
        if not later and "dealer" in _keys_of(items[place][2]) and not self.errors:
            dealer = self.score.dealer_of(len(self.score.deals))
            return step._replace(effects=(f"That deal named its dealer. To have it so again, add 'dealer {dealer}'.",))
        return step

    def restore(self, text: str) -> Step:
        return Step(self._then(text))

    def set(self, key: str, value: str | None) -> Step:
        """A key of the record, such as the stake. None takes it out."""
        if key not in self.score.form.keys:
            raise LineError(f"{self.score.rules.game} has no {key}")
        if key == "target" and self.score.form.sets("target"):
            text = splicing.with_inner_value(self.text, "rules", [key], Scalar(value or "none"))
        elif value is None:
            text = splicing.without_key(self.text, key)
        else:
            text = splicing.with_value(self.text, key, Scalar(value))
        kept = Kept(text, self.file)
        for error in kept.errors:
            if error.deal is None:
                raise LineError(error.message, code=error.code)
        return Step(kept._sound())

    def set_rule(self, name: str, setting: Setting | GameRules) -> Step:
        """A switch or the preset, for the deals so far too."""
        rules, given = self.score.rules, self.score.form.nodes.get("rules")
        switch = switches_of(rules).get(name)
        value = setting_kind(switch).write(Writer(()), setting) if switch else Scalar(getattr(setting, "preset", ""))
        if isinstance(given, Mapping) and given.pairs:
            text = splicing.with_inner_value(self.text, "rules", [name, *(switch.also if switch else ())], value)
        else:
            pairs: list[tuple[Node, Node]] = [(Scalar("preset"), Scalar(rules.preset)), (Scalar(name), value)]
            text = splicing.with_value(self.text, "rules", Mapping(pairs) if switch else value)
        step = self._rearranged(text, {each: each for each in range(1, len(self.score.deals) + 1)}, in_detail=False)
        if name == "napola" and setting and not getattr(rules, name):
            counted = [str(deal.number) for deal in self.score.deals if deal.form and "counts" in deal.form.nodes]
            told = f"The counts so far have no napola; 'fix' any deal that had one: {listed(counted)}."
            return step._replace(effects=(told,) * bool(counted))
        return step

    def _player(self, typed: str) -> str:
        """By the whole name, or by a start that fits only one."""
        names, start = self.score.players, folded(typed)
        fitting = [name for name in names if folded(name) == start] or [n for n in names if folded(n).startswith(start)]
        if len(fitting) != 1:
            meant = nearest(typed, names)
            advice = f"did you mean '{meant}'?" if meant else f"the players are {listed(names)}"
            raise LineError(f"{quoted(typed)} is not one player's name; {advice}", code="unknown-player")
        return fitting[0]

    def _entered(self, place: int, line: str, replaces: bool = False) -> tuple[str, Mapping]:
        if len(line) > LONGEST_LINE:
            raise LineError(f"a line may have {LONGEST_LINE:,} characters, and no more", code="too-big")
        entering = self.entering(place, replaces)
        return entering.key, entering.item(line)

    def _then(self, text: str) -> "Kept":
        return Kept(text, self.file)._sound()

    def _sound(self) -> "Kept":
        if self.errors:
            raise RecordError(self.errors)
        return self

    @property
    def _known(self) -> Score:
        """As much as can be made of the record, even if it has errors."""
        return self.verdict.partial or self.score

    @property
    def _expected_at(self) -> int:
        after = self._known.form.expect_after
        return len(self._items()) if after is None else after

    def _with_expect_after(self, text: str, after: int, items: int) -> str:
        """The record's own `expect` stays as it was typed, and goes on speaking of the deal that it followed."""
        if "expect" not in self._known.form.nodes:
            return text
        return (
            splicing.without_key(text, "expect-after")
            if after == items
            else splicing.with_value(text, "expect-after", Scalar(str(after)))
        )

    def _rearranged(self, text: str, numbers: dict[int, int], in_detail: bool = True) -> Step:
        """The record with that text, in which the deals that had these `numbers` still have their dealers."""
        kept, old, effects = Kept(text, self.file), self._known, []
        for before, now in numbers.items():
            dealer, new = old.dealer_of(before), kept._known
            if now <= len(new.deals) and new.dealer_of(now) != dealer:
                key, index, _ = kept._items()[kept.place_of(now)]
                due = new.dealer_of(now)
                advice = f" If {due} dealt it, type 'dealer {now} {due}'." * (not kept.errors)
                kept = Kept(splicing.with_item_value(kept.text, key, index, "dealer", Quoted(dealer)), self.file)
                effects.append(f"Deal {now} is still dealt by {dealer}.{advice}")
        kept = kept._sound()
        if in_detail and is_preference(old) and is_preference(new := kept.score) and not self.errors:
            effects += _rewritten(old, new, numbers)
        return Step(kept, effects=tuple(effects))

    def _items(self) -> list[tuple[str, int, Node]]:
        """Each deal or entry: its list, its index there, and its node."""
        lists = [(key, node) for key in _LISTS if isinstance(node := self._known.form.nodes.get(key), Sequence)]
        return [(key, index, item) for key, node in lists for index, item in enumerate(node.items)]

    def place_of(self, number: int) -> int:
        deals = [place for place, (_, _, item) in enumerate(self._items()) if not self._is_entry(item)]
        if not 1 <= number <= len(deals):
            raise LineError(f"the record has {count(len(deals), 'deal')}, so there is no deal {number}")
        return deals[number - 1]

    @staticmethod
    def _is_entry(item: Node) -> bool:
        return not _keys_of(item).isdisjoint(("adjust", "joins", "leaves"))

    def _dropped(self, text: str) -> str:
        before, after = self.text.splitlines(), text.splitlines()
        while before and after and before[-1] == after[-1]:
            del before[-1], after[-1]
        start = next((row for row, (old, new) in enumerate(zip(before, after, strict=False)) if old != new), len(after))
        return "\n".join(before[start:])


def _rewritten(old: "PreferenceScore", new: "PreferenceScore", numbers: dict[int, int]) -> Iterator[str]:
    """The other deals that write something else now, for a price, a bomb or a full pool."""
    if len(old.changes) == len(new.changes) and _clockwise(old) != _clockwise(new):
        raise LineError("that would put a player who joined later in another seat; change the file in an editor")
    for before, now in numbers.items():
        was, written = old.deals[before - 1].written, new.deals[now - 1].written
        if not was or not written:
            continue
        if was.result.seating.active != written.result.seating.active:
            raise LineError(f"that would seat the players of deal {before} otherwise; change the file in an editor")
        if was.value != written.value:
            what = "costs {} a trick, not {}" if written.result.declarer is None else "is worth {}, not {}"
            yield f"Deal {now} now {what.format(written.value, was.value)}."
        elif was.bombs_earned != written.bombs_earned:
            yield f"Deal {now} now earns other bombs."
        elif was.entries != written.entries:
            yield f"Deal {now} now writes other entries, as the pools and hills before it have changed."


def _figures(score: Score) -> object:
    return score.sheet if is_preference(score) else cast("ScoponeScore", score).points


def _clockwise(score: "PreferenceScore") -> list[str]:
    names = [score.players[seat] for seat in score.game.course.table]
    first = names.index(min(names))
    return names[first:] + names[:first]


def _keys_of(item: Node) -> set[str]:
    return (
        {keyword(key.text) for key, _ in item.pairs if isinstance(key, Scalar)} if isinstance(item, Mapping) else set()
    )


def _pairs_to_keep(old: Node, new: Mapping) -> list[tuple[Node, Node]]:
    wanted = {key for key in _keys_of(old) if key in (*Annotated.keys, "dealer") or key.startswith("x-")} - _keys_of(
        new
    )
    pairs = old.pairs if isinstance(old, Mapping) else []
    return [(key, value) for key, value in pairs if isinstance(key, Scalar) and keyword(key.text) in wanted]

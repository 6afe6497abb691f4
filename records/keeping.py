"""A record that grows at the table: from its text and a typed line to its next text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tallyhand.records.lines.grammar import Entering
from tallyhand.records.lines.words import LONGEST_LINE, LineError
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.rule_choice.overrides import setting_kind
from tallyhand.records.rule_choice.words import names_of
from tallyhand.records.spelling import folded, keyword, nearest, quoted
from tallyhand.records.terms import other_names
from tallyhand.records.text import splicing
from tallyhand.records.text.files import records_of
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.splicing import SpliceError
from tallyhand.records.values.forms import Annotated, is_own_key
from tallyhand.records.values.kinds import Writer
from tallyhand.records.verdict import Score, Verdict, is_preference, judge
from tallyhand.rules.house_rules import GameRules, Setting, switches_of
from tallyhand.rules.wording import Term, joined, listed, msg, plural

if TYPE_CHECKING:  # a record of one game does not pay for importing the other
    from tallyhand.records.preference.scored import PreferenceScore
    from tallyhand.records.scopone.scored import ScoponeScore


class Step(NamedTuple):
    """A change that was judged with the whole record, and left it without an error."""

    kept: "Kept"
    place: int | None = None
    """Of the deal or entry that was written, among them all."""
    dropped: str = ""
    """The text that was taken out."""
    effects: tuple[str, ...] = ()
    """What it did to other deals."""


class _Item(NamedTuple):
    """A deal or an entry, as it stands in the list that has this key."""

    key: str
    row: int
    node: Node


class Kept:
    """Its methods raise LineError for a fault of the line, and RecordError or SpliceError for one of the record."""

    def __init__(self, text: str, file: str) -> None:
        records = list(records_of(text, file))
        if len(records) != 1:
            held = plural("{n} record", "{n} records", len(records))
            raise SpliceError(msg("it holds {records}, and a game is kept in a file of its own", records=held))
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

    def entering(self, place: int | None = None, replaces: bool = False) -> Entering[Any]:
        """What reads a line at a place, or after them all. Only this game's grammar is imported."""
        score, place = self.score, len(self._items) if place is None else place
        if is_preference(score):
            from tallyhand.records.preference import entering as preference

            return preference.Entering(score, place, replaces)
        from tallyhand.records.scopone import entering as scopone

        return scopone.Entering(cast("ScoponeScore", score), place, replaces)

    def place_of(self, number: int) -> int:
        """Of a deal, among the deals and the entries."""
        deals = [place for place, item in enumerate(self._items) if self._is_deal(item.node)]
        if not 1 <= number <= len(deals):
            held = plural("{n} deal", "{n} deals", len(deals))
            raise LineError(msg("the record has {deals}, so there is no deal {deal}", deals=held, deal=number))
        return deals[number - 1]

    def is_deal_at(self, place: int) -> bool:
        return self._is_deal(self._items[place].node)

    def add(self, line: str) -> Step:
        if ("unfinished-deal", len(self.score.deals)) in ((each.code, each.deal) for each in self.verdict.problems):
            raise SpliceError(msg("its last deal has cards and no result; finish that deal, or undo it"))
        place = len(self._items)
        text = splicing.appended(self.text, *self._entered(place, line))
        return Step(self._then(self._with_expect_after(text, self._expected_at, place + 1)), place)

    def fix(self, number: int, line: str) -> Step:
        """The deal keeps its dealer and its notes, unless the line gives others."""
        place = self.place_of(number)
        (key, index, old), (_, new) = self._items[place], self._entered(place, line, replaces=True)
        if not self._is_deal(new):
            raise LineError(msg("a deal can be replaced only by a deal"))
        given = _pairs_of(new)
        new.pairs += [
            pair
            for name, pair in _pairs_of(old).items()
            if name not in given and (name in (*Annotated.keys, "dealer") or name.startswith("x-"))
        ]
        text = splicing.replaced(self.text, key, index, new)
        return self._rearranged(text, number + 1)._replace(place=place, dropped=self._dropped(text))

    def insert(self, number: int, line: str) -> Step:
        """A deal or an entry that was forgotten, before the deal that has this number."""
        if number == len(self.score.deals) + 1:
            return self.add(line)
        place, after = self.place_of(number), self._expected_at
        (key, index, _), (_, new) = self._items[place], self._entered(place, line)
        text = splicing.inserted(self.text, key, index, new)
        text = self._with_expect_after(text, after + (place < after), len(self._items) + 1)
        return self._rearranged(text, number, shift=self._is_deal(new))._replace(place=place)

    def remove(self, number: int | None = None) -> Step:
        """A deal by its number, or else whatever stands last. That may well be what gives the record its error."""
        if (last := len(self._items) - 1) < 0:
            raise LineError(msg("there is nothing to take back: the record has no deals"))
        place, deals = last if number is None else self.place_of(number), len(self._known.deals)
        key, index, node = self._items[place]
        if key == "first-half" and place != last:
            raise LineError(
                msg("without this deal every later one of the first half would have another declarer; use 'fix'")
            )
        text = splicing.removed(self.text, key, index)
        dropped, after = self._dropped(text), self._expected_at
        # The last deal may be typed again, and an `expect` that spoke of it is then checked against the new one.
        text = self._with_expect_after(text, after - (place < min(after, last)), last)
        step = self._rearranged(text, (number or deals) + 1, shift=-1)._replace(dropped=dropped)
        if number in (None, deals) and "dealer" in _pairs_of(node) and not self.errors:
            name = self.score.dealer_of(deals)
            told = msg("That deal named its dealer. To have it so again, add 'dealer {name}'.", name=name)
            return step._replace(effects=(told,))
        return step

    def restore(self, text: str) -> Step:
        return Step(self._then(text))

    def redeal(self, number: int, name: str) -> Step:
        """Another player dealt this deal, and the later ones follow in turn unless they name their dealer."""
        kept, old = self._then(self._with_dealer(number, self._player(name))), self.score
        dealer_of = kept.score.dealer_of
        moved = [deal for deal in range(number, len(old.deals) + 1) if dealer_of(deal) != old.dealer_of(deal)]
        effects = [msg("Deal {deal} is now dealt by {name}.", deal=deal, name=dealer_of(deal)) for deal in moved]
        if is_preference(old) and (all_passes := [str(n) for n in moved if old.deals[n - 1].declarer is None]):
            deals = listed(all_passes)
            effects.append(
                msg("Check who took the tricks of each all-pass that was typed with no names: {deals}.", deals=deals)
            )
        return Step(kept, effects=tuple(effects))

    def rename(self, old: str, new: str) -> Step:
        score, old = self.score, self._player(old)
        if folded(new) in (folded(name) for name in score.players if name != old):
            raise LineError(msg("{name} is another player's name", name=new), code="repeated-name")

        def renamed(text: str) -> str | None:
            names = [text] if folded(text) == folded(old) else [name.strip() for name in text.split(",")]
            is_there = folded(old) in map(folded, names)
            return ", ".join(new if folded(name) == folded(old) else name for name in names) if is_there else None

        def is_free(key: str) -> bool:
            return folded(key) not in map(folded, score.players) and (is_own_key(keyword(key)) or key in Annotated.keys)

        kept = Kept(splicing.with_names(self.text, renamed, is_free), self.file)
        wanted = tuple(new if name == old else name for name in score.players)
        if kept.errors or (kept.score.players, _figures(kept.score)) != (wanted, _figures(score)):
            names = {"old": old, "new": quoted(new)}
            raise LineError(
                msg("{old} cannot become {new} without changing more of the record; use an editor", **names)
            )
        return Step(kept, effects=(msg("{old} is now {new}.", old=old, new=new),))

    def set(self, key: str, value: str | None) -> Step:
        """A key of the record, such as the stake. None takes it out."""
        if key not in self.score.form.keys:
            raise LineError(msg("{game} has no {key}", game=self.score.rules.game, key=Term(key)))
        if key == "target" and self.score.form.sets("target"):
            text = splicing.with_inner_value(self.text, "rules", [key], Scalar(value or "none"))
        else:
            text = splicing.with_value(self.text, key, None if value is None else Scalar(value))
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
            text = splicing.with_inner_value(self.text, "rules", [name, *(names_of(switch) if switch else ())], value)
        else:
            pairs: list[tuple[Node, Node]] = [(Scalar("preset"), Scalar(rules.preset)), (Scalar(name), value)]
            text = splicing.with_value(self.text, "rules", Mapping(pairs) if switch else value)
        step = self._rearranged(text, 1, in_detail=False)
        counted = [str(deal.number) for deal in self.score.deals if deal.form and "counts" in deal.form.nodes]
        if name == "napola" and setting and not getattr(rules, name) and counted:
            told = msg("The counts so far have no napola; 'fix' any deal that had one: {deals}.", deals=listed(counted))
            return step._replace(effects=(told,))
        return step

    @property
    def _known(self) -> Score:
        """As much as can be made of the record, even if it has errors."""
        return self.verdict.partial or self.score

    @property
    def _items(self) -> list[_Item]:
        lists = {key: node for key in splicing.LISTS if isinstance(node := self._known.form.nodes.get(key), Sequence)}
        return [_Item(key, index, item) for key, node in lists.items() for index, item in enumerate(node.items)]

    @property
    def _expected_at(self) -> int:
        after = self._known.form.expect_after
        return len(self._items) if after is None else after

    def _is_deal(self, item: Node) -> bool:
        if not is_preference(self._known):
            return "adjust" not in _pairs_of(item)
        from tallyhand.records.preference.keys import CHANGES  # which a match of Scopone does without

        return CHANGES.isdisjoint(_pairs_of(item))

    def _player(self, typed: str) -> str:
        """By the whole name, or by a start that fits only one."""
        names, start = self.score.players, folded(typed)
        whole = [name for name in names if start in (folded(name), *other_names(name))]
        fitting = whole or [name for name in names if folded(name).startswith(start)]
        if len(fitting) == 1:
            return fitting[0]
        word = quoted(typed)
        if meant := nearest(typed, names):
            message = msg("{word} is not one player's name; did you mean '{meant}'?", word=word, meant=meant)
        else:
            message = msg("{word} is not one player's name; the players are {names}", word=word, names=listed(names))
        raise LineError(message, code="unknown-player")

    def _entered(self, place: int, line: str, replaces: bool = False) -> tuple[str, Mapping]:
        """The key of the list that a line goes in, and its item."""
        if len(line) > LONGEST_LINE:
            raise LineError(msg("a line may have {most:,} characters, and no more", most=LONGEST_LINE), code="too-big")
        entering = self.entering(place, replaces)
        return entering.key, entering.item(line)

    def _then(self, text: str) -> "Kept":
        return Kept(text, self.file)._sound()

    def _sound(self) -> "Kept":
        if self.errors:
            raise RecordError(self.errors)
        return self

    def _with_dealer(self, number: int, name: str) -> str:
        key, index, _ = self._items[self.place_of(number)]
        return splicing.with_item_value(self.text, key, index, "dealer", Quoted(name))

    def _with_expect_after(self, text: str, after: int, items: int) -> str:
        """The record's own `expect` stays as it was typed, and goes on speaking of the deal that it followed."""
        if "expect" not in self._known.form.nodes:
            return text
        return splicing.with_value(text, "expect-after", None if after == items else Scalar(str(after)))

    def _rearranged(self, text: str, first: int, shift: int = 0, in_detail: bool = True) -> Step:
        """The record with that text. The deals from the `first` on have moved by `shift`, and keep their dealers."""
        kept, old, effects = Kept(text, self.file), self._known, []
        numbers = {number: number + shift for number in range(first, len(old.deals) + 1)}
        for before, deal in numbers.items():
            name, new = old.dealer_of(before), kept._known
            if deal <= len(new.deals) and (due := new.dealer_of(deal)) != name:
                told = msg("Deal {deal} is still dealt by {name}.", deal=deal, name=name)
                advice = msg("If {due} dealt it, type 'dealer {deal} {due}'.", deal=deal, due=due)
                effects.append(told if kept.errors else joined(" ", [told, advice]))
                kept = Kept(kept._with_dealer(deal, name), self.file)
        kept = kept._sound()
        if in_detail and is_preference(old) and is_preference(new := kept.score) and not self.errors:
            effects += _rewritten(old, new, numbers)
        return Step(kept, effects=tuple(effects))

    def _dropped(self, text: str) -> str:
        before, after = self.text.splitlines(), text.splitlines()
        while before and after and before[-1] == after[-1]:
            del before[-1], after[-1]
        are_same = [old.rstrip(",") == new.rstrip(",") for old, new in zip(before, after, strict=False)]
        start = [*are_same, False].index(False)
        return "\n".join(before[start:])


def _rewritten(old: "PreferenceScore", new: "PreferenceScore", numbers: dict[int, int]) -> Iterator[str]:
    """The other deals that write something else now, for a price, a bomb or a full pool."""
    if len(old.changes) == len(new.changes) and _clockwise(old) != _clockwise(new):
        raise LineError(msg("that would put a player who joined later in another seat; change the file in an editor"))
    for before, deal in numbers.items():
        was, now = old.deals[before - 1].written, new.deals[deal - 1].written
        if not was or not now:
            continue
        if was.result.seating.active != now.result.seating.active:
            raise LineError(
                msg("that would seat the players of deal {deal} otherwise; change the file in an editor", deal=before)
            )
        if was.value != now.value and now.result.declarer is None:
            yield msg("Deal {deal} now costs {now} a trick, not {was}.", deal=deal, now=now.value, was=was.value)
        elif was.value != now.value:
            yield msg("Deal {deal} now is worth {now}, not {was}.", deal=deal, now=now.value, was=was.value)
        elif was.bombs_earned != now.bombs_earned:
            yield msg("Deal {deal} now earns other bombs.", deal=deal)
        elif was.entries != now.entries:
            yield msg("Deal {deal} now writes other entries, as the pools and hills before it have changed.", deal=deal)


def _figures(score: Score) -> object:
    return score.sheet if is_preference(score) else cast("ScoponeScore", score).points


def _clockwise(score: "PreferenceScore") -> list[str]:
    names = [score.players[seat] for seat in score.game.course.table]
    first = names.index(min(names))
    return names[first:] + names[:first]


def _pairs_of(item: Node) -> dict[str, tuple[Node, Node]]:
    pairs = item.pairs if isinstance(item, Mapping) else []
    return {keyword(key.text): (key, value) for key, value in pairs if isinstance(key, Scalar)}

"""From the phrases of a line to the keys of a Scopone deal, judged at its place in a record."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeAlias

from tallyhand.records.lines import grammar
from tallyhand.records.lines.grammar import Judged, Reading, keyed, mapping_of, need, node_of, text_of
from tallyhand.records.lines.words import Choice, Menu, Question, Word, Words, each_of
from tallyhand.records.scopone.judge import Scorer
from tallyhand.records.scopone.keys import Counts, DealForm
from tallyhand.records.scopone.line import GRAMMAR, Said, side_of
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore
from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader
from tallyhand.rules.wording import Term, joined, msg

Figures: TypeAlias = dict[str, dict[str, Word]]
"""By key and by side."""

_WITH_FIGURES = ("piles", "cards", "diamonds", "primiera", "napola", "sweeps", "points", "adjust")
_USUAL_SWEEPS = 5
_OF_A_WINNER = {
    "settebello": msg("Who took the settebello?"),
    "primiera": msg("Who won the primiera, or was it a tie?"),
    "napola": msg("Who has the napola, and how long is it? (0 for none)"),
    "rebello": msg("Who took the rebello?"),
}


class Entering(grammar.Entering[tuple[str, ...]]):
    grammar, key = GRAMMAR, "deals"

    def __init__(self, score: ScoponeScore, place: int, replaces: bool) -> None:
        """A deal of a line is judged alike wherever it stands."""
        self.score = score
        self.table = self.names = score.players
        self.sides = score.side_names
        self._typed = [GRAMMAR.known.as_typed(name) for name in score.players[:2]]
        """A name for each side."""

    @property
    def _how_many_sweeps(self) -> str:
        return msg("How many sweeps did each side make, {side} first?", side=self.sides[0])

    def opening(self) -> Question:
        """The sweeps lie face up, so they are counted first."""
        ours, theirs = self._typed
        choices = [
            Choice(f"{a}–{b}", joined(", ", [keyed("sweeps", ours, str(a)), keyed("sweeps", theirs, str(b))]))
            for a, b in product(range(_USUAL_SWEEPS), repeat=2)
        ]
        return Question(self._how_many_sweeps, choices=choices)

    def menus(self, is_begun: bool) -> Iterator[Menu]:
        if is_begun:
            return
        ours, theirs = self._typed
        yield Menu(
            msg("Only the points, first of {side}", side=self.sides[0]), each_of(range(15), keyed("points", ours))
        )
        for side, (name, other) in enumerate([(ours, theirs), (theirs, ours)]):
            many = each_of(range(_USUAL_SWEEPS, 2 * _USUAL_SWEEPS), keyed("sweeps", name))
            many = [each._replace(words=joined(", ", [each.words, keyed("sweeps", other)])) for each in many]
            yield Menu(msg("More sweeps by {side}", side=self.sides[side]), many)
        agreed = [Choice(side, keyed("adjust", name)) for side, name in zip(self.sides, self._typed, strict=True)]
        yield Menu(msg("A penalty, or agreed points"), agreed)

    def readings(self, said: Said, words: Words) -> Iterator[Reading]:
        """The lone figures of a line are all the first side's, or as far as they may be all the other's."""
        need(said.last != "owner")
        lone = said.each("lone")
        has_figures = any(said.of("named", key, "1") for key in ("cards", "diamonds"))
        others = {key for key in lone if has_figures or said.of("perhaps", key) == "1"}
        ways = set[str](), {"napola"}, others - {"napola"}, others | {"napola"}
        for theirs in dict.fromkeys(map(frozenset, ways)):
            figures: Figures = {key: said.each(key) for key in _WITH_FIGURES}
            owners = {key: "1" if key in theirs else "0" for key in lone}
            if all(side not in figures[key] for key, side in owners.items()):
                for key, side in owners.items():
                    figures[key][side] = lone[key]
                yield self._reading(said, {key: each for key, each in figures.items() if each}, words)

    def judged(self, reader: Reader, keys: Mapping) -> Judged | None:
        score = self.score
        reader.seat_players(score.seats)
        reader.notation = score.form.reader.notation
        scorer = Scorer(reader, score.players, replace(score.match), explicit=False)
        scorer.add(keys)
        if reader.errors:
            return None
        [entry] = scorer.entries
        item = DealForm.write(Writer(score.seats, reader.notation), entry.form.values() if entry.form else {})
        if isinstance(entry, Adjustment):
            return Judged(entry.points, item)
        assert entry.score
        return Judged((entry.dealer, entry.score.points, *entry.score.awards.items()), item)

    def _reading(self, said: Said, figures: Figures, words: Words) -> Reading:
        winners, names = said.each("winner"), [words.as_typed(name) for name in self.table]
        if rest := winners.pop("rest", None):
            left = ["cards", "diamonds", "primiera"]
            if rest.value:  # a single card is never tied
                left += ["settebello", "rebello"] if self.score.rules.rebello else ["settebello"]
            winners |= {key: rest for key in left if key not in winners and key not in figures}
        given = figures.keys() | winners.keys()
        need(len(said.each("plus")) != 1)
        need(len(figures.get("points", "01")) == 2 or given == {"points"})
        need("points" not in given or not said.each("lacks"))
        need("adjust" not in given or given == {"adjust"})
        nodes: dict[str, Node] = {}
        plain = []
        for key in ("piles", *Counts.keys, "sweeps", "points", "adjust"):
            if sides := figures.get(key):
                need(key not in winners or self._agree(said, winners[key], sides))
                by_name = {self.table[int(side)]: node_of(sides[side]) for side in sorted(sides)}
                is_pair = len(sides) == 2 and key != "piles"
                nodes[key] = Sequence([*by_name.values()], sides["0"].start) if is_pair else mapping_of(by_name, True)
                plain += [keyed(key, names[int(side)], sides[side].value) for side in sorted(sides)]
            elif winner := winners.get(key):
                nodes[key] = text_of(winner) if winner.value else Scalar("tie", winner.start)
                plain.append(keyed(key, words.as_typed(winner.value) if winner.value else Term("tie")))
        keys: dict[str, Node] = {}
        if dealer := said.word("dealer"):
            keys["dealer"] = text_of(dealer)
            plain.append(keyed("dealer", words.as_typed(dealer.value)))
        if counts := {key: nodes.pop(key) for key in Counts.keys if key in nodes}:
            keys["counts"] = mapping_of(counts)
        if "adjust" in nodes:
            nodes["adjust"] = mapping_of({"points": nodes["adjust"]})
        if len(figures.get("points", "")) == 1:
            del nodes["points"]
        unowned = said.each("unowned") | said.each("waiting")
        need("rest" not in unowned)
        mentioned = [*said.each("lacks"), *("sweeps" if key == "sweep" else key for key in unowned)]
        lacking = [key for key in mentioned if key not in figures]
        if counts and self.score.rules.napola and not given & {"napola", "piles"}:
            lacking.append("napola")
        return Reading(
            keys | nodes,
            joined(", ", plain),
            question=partial(self._question, said, figures, names),
            lacks=self._asked(lacking[0], names) if lacking else None,
            is_last_resort=bool(unowned) or self._is_beyond_the_deck(figures),
        )

    @staticmethod
    def _is_beyond_the_deck(figures: Figures) -> bool:
        """The judge would first ask for what such a reading lacks, and so it would seem to be possible."""
        sweeps, primiera = ([word.value for word in figures.get(key, {}).values()] for key in ("sweeps", "primiera"))
        return any(int(each) > 20 for each in sweeps) or (len(primiera) == 1 and len(primiera[0]) == 1)

    @staticmethod
    def _agree(said: Said, winner: Word, sides: dict[str, Word]) -> bool:
        """A winner beside both sides' figures must be the one that they show."""
        if len(sides) < 2 or not all(word.value.isdecimal() for word in sides.values()):
            return False
        lead = int(sides["0"].value) - int(sides["1"].value)
        return (side_of(said, winner.value) == str(int(lead < 0)) and lead != 0) if winner.value else lead == 0

    def _question(self, said: Said, figures: Figures, names: list[str], key: str) -> Question | None:
        """Whoever is led through the counts is asked for the sweeps too, which a whole line may leave out."""
        for partial_key in ("points", "primiera"):
            if len(sides := figures.get(partial_key, {})) == 1:
                other = int("0" in sides)
                choices = each_of(range(15)) if partial_key == "points" else ()
                return Question(
                    msg("And {side}?", side=self.sides[other]), keyed(partial_key, names[other]), "", choices
                )
        if key in Counts.keys and "sweeps" not in figures:
            key = "sweeps"
        return self._asked(key, names) or self._asked(
            "cards" if said.each("waiting") or "sweeps" in figures else "points", names
        )

    def _asked(self, key: str, names: list[str]) -> Question | None:
        """A bare figure in answer is the first side's."""
        of_a_figure = {
            "cards": msg("How many cards did {side} take, or who took most?", side=self.sides[0]),
            "diamonds": msg("How many diamonds did {side} take, or who took most?", side=self.sides[0]),
            "sweeps": self._how_many_sweeps,
            "points": msg("How many points did each side score, {side} first?", side=self.sides[0]),
        }
        winners = [*map(Choice, self.sides, names), Choice(Term("tie"), Term("tie"))]
        if key == "napola":
            runs = (
                Choice(joined(": ", [a.label, str(n)]), joined(" ", [a.words, str(n)]))
                for n in range(3, 11)
                for a in winners[:2]
            )
            winners = [Choice(Term("none"), "0"), *runs]
        if key in of_a_figure:
            return Question(of_a_figure[key], Term(key), keyed(key, names[0]), winners if key in Counts.keys else ())
        return Question(_OF_A_WINNER[key], Term(key), "", winners) if key in _OF_A_WINNER else None

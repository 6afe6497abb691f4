"""A deal of Scopone in a short line, `3 2` or `cards 22 diamonds 6 ...`, judged at its place in a record."""

import re
from dataclasses import replace

from tallyhand.records.scopone.judge import Scorer
from tallyhand.records.scopone.keys import Counts, DealForm
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.words import deck_of
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.line_words import (
    NOTES,
    IncompleteError,
    Keys,
    LineError,
    Words,
    mapping_of,
    refuse_errors,
    vocabulary,
)
from tallyhand.records.values.reader import Reader

KEYWORDS = vocabulary(
    {
        "points": "punti",
        "cards": "carte",
        "diamonds": "denari ori",
        "settebello": "",
        "primiera": "settanta",
        "napola": "",
        "rebello": "",
        "sweeps": "scope scopa",
        "pile": "piles prese",
        "adjust": "rettifica",
        "dealer": "mazziere",
        "tie": "pari",
    }
)
_SCORE = re.compile(r"(\d+)[-–:,](\d+)")
_QUESTIONS = {
    "cards": "How many cards did {} take, or who took most?",
    "diamonds": "How many diamonds did {} take, or who took most?",
    "settebello": "Who took the settebello?",
    "primiera": "Who won the primiera, or was it a tie?",
    "napola": "Who has the napola, and how long is it? (0 for none)",
    "rebello": "Who took the rebello?",
    "sweeps": "How many sweeps did each side make, {} first?",
    "points": "How many points did each side score, {} first?",
    "pile": "Which cards did {} take?",
    "adjust": "Whose points change, and by how many?",
    "dealer": "Who dealt?",
}


def entered(score: ScoponeScore, place: int, reader: Reader) -> tuple[str, Mapping]:
    """The list that the line goes in, and its item there. `place` counts the deals and entries before it."""
    reader.seat_players(score.seats)
    reader.notation = score.form.reader.notation
    line, scorer = _Line(reader, score), Scorer(reader, score.players, replace(score.match), explicit=False)
    scorer.add(line.node())
    refuse_errors(reader, line.question)
    form = scorer.entries[0].form
    return "deals", DealForm.write(Writer(score.seats, reader.notation), form.values() if form else {})


class _Line:
    """A figure with no name before it is the first side's, and a second one the other side's."""

    def __init__(self, reader: Reader, score: ScoponeScore) -> None:
        self.words = Words(reader, KEYWORDS, _SCORE.fullmatch)
        self.words.names = score.players
        self.sides = [" & ".join(side) for side in score.sides]
        self.first, self.answers_go = score.players[0], len(self.words.line)
        self.given, self.unnamed = set[str](), set[str]()
        """The keys of the line, and those of them with a lone figure."""
        self.is_card = deck_of(reader).style_of

    def node(self) -> Mapping:
        words, keys, counts = self.words, Keys(), Keys()
        if not words.next_keyword():
            keys["points"] = self._value("points")
        while words.left:
            key = words.next_keyword()
            if key is None or key == "tie":
                raise words.unknown()
            start = words.take().start
            if key in NOTES:
                self.answers_go = min(self.answers_go, start)
                words.put(keys, key, words.take_note(key))
            elif key in Counts.keys:
                words.put(counts, key, self._value(key))
                keys["counts"] = Mapping(mapping_of(counts).pairs, start)
            elif key == "adjust":
                words.put(keys, key, mapping_of({"points": self._value(key)}))
            else:
                words.put(keys, "piles" if key == "pile" else key, self._value(key))
        self.given = {*keys, *counts}
        self._refuse_sweeps_of_nobody(keys)
        return mapping_of(keys)

    def _refuse_sweeps_of_nobody(self, keys: Keys) -> None:
        """Beside the other side's pile, a lone figure may well be meant as theirs."""
        if "sweeps" in self.unnamed and "piles" in keys and "pile" not in self.unnamed:
            raise LineError(
                "say whose sweeps these are, by a name or with both figures", keys["sweeps"].start, "ambiguous-value"
            )

    def question(self, key: str) -> IncompleteError | None:
        """Whoever is led through the counts is asked for the sweeps too, which a whole line may leave out."""
        if key in self.given:
            return None
        if key in Counts.keys and "sweeps" not in self.given:
            key = "sweeps"
        key = key if key in _QUESTIONS else "points"
        return IncompleteError(_QUESTIONS[key].format(self.sides[0]), self.answers_go, key)

    def _value(self, key: str) -> Node:
        words, question = self.words, _QUESTIONS[key].format(self.sides[0])
        if tie := words.take_keyword("tie"):
            return tie
        if both := words.take_while(_SCORE.fullmatch, 1):
            return Sequence([Scalar(each, both.start) for each in re.findall(r"\d+", both.text)], both.start)
        if key in ("dealer", "settebello", "rebello"):
            return words.needed(words.take_name(), question)
        pairs: list[tuple[Node, Node]] = []
        while not (words.left and self.is_card(words.left[0].text)) and (name := words.take_name()):
            figure = self._figure(key)
            if figure is None and not pairs and key in ("cards", "diamonds", "primiera"):
                return name
            pairs.append((name, words.needed(figure, f"What is the figure for {name.text}?")))
        if len(pairs) == 1 and key == "points" and isinstance(named := pairs[0][0], Scalar):
            other = 1 - list(words.names).index(named.text) % 2
            raise IncompleteError(f"And {self.sides[other]}?", words.place, f'"{list(words.names)[other]}"')
        if pairs:
            return Mapping(pairs, pairs[0][0].start)
        ours = words.needed(self._figure(key), question)
        if theirs := self._figure(key):
            return Sequence([ours, theirs], ours.start)
        if key in ("points", "primiera") and ours.text.isdecimal():
            words.needed(None, f"And {self.sides[1]}?")
        self.unnamed.add(key)
        return Mapping([(Quoted(self.first, ours.start), ours)], ours.start)

    def _figure(self, key: str) -> Scalar | None:
        if key == "pile":
            return self._pile()
        return self.words.take_number(signed=key == "adjust") or (
            self.words.take_while(self.is_card) if key == "primiera" else None
        )

    def _pile(self) -> Scalar | None:
        """`denari` is a keyword, but not after a rank."""
        words, before = self.words, ""

        def belongs(word: str) -> bool:
            nonlocal before
            is_a_suit, before = before.lower() == "di" or self.is_card(f"{before} {word}"), word
            return bool(
                is_a_suit
                or self.is_card(word)
                or not (words.next_keyword() or words.names_starting(word))
                or word == "di"
            )

        return words.take_while(belongs)

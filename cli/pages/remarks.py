"""What every page of totals says of the records behind it, in every format."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from tallyhand.cli.output.page import Block, Json, Lines, Page, Row
from tallyhand.library.origin import Origin
from tallyhand.library.season.likeness import stray_letters
from tallyhand.library.season.names import Names
from tallyhand.library.season.remarks import LEFT_OUT, Kind, Remark
from tallyhand.rules.wording import listed

_SENTENCES: dict[Kind, str] = {
    "error": "These totals are incomplete. Left out for an error: {}.",
    "unreadable": "These totals are incomplete. Left out, since it could not be read as asked: {}.",
    "empty": "These totals are incomplete. Empty, with no record: {}.",
    "undated": "These totals are incomplete. Left out for want of a date: {}.",
    "unscored": "These totals are incomplete. Left out of every column, since one cannot score it: {}.",
    "conflict": "{} is a copy of {} that disagrees with it, and is passed over. Remove the one that is wrong.",
    "overlap": "{} goes on from the middle of {}, so some deals count twice. Mend its sheet, or remove one.",
    "other-currency": "Counted in whists but not in money, since its currency is not that of the first game: {}.",
    "no-currency": "Names no currency, and its money is taken to be in that of the others: {}.",
    "expect-differs": "Counted by its deals, though its 'expect' differs: {}.",
    "copy": "{} is a copy of {}, and is passed over.",
    "given-again": "Given again, and passed over as a copy: {}.",
    "alike": "{} is like {}, and both count, since so short a game may recur. A 'date' on each would tell.",
    "carried-from-nowhere": "Goes on from none of these records, so its carried sheet is in no total: {}.",
    "other-game": "Passed over, since no rule of its game is varied: {}.",
    "not-opened": "Passed over, as no file of records: {}.",
    "unlike-boards": "Has a board with other cards, rules or size of table, compared only with its like: {}.",
}


def sentence(remark: Remark) -> str:
    return _SENTENCES[remark.kind].format(remark.origin, remark.counted)


def sentences(remarks: Sequence[Remark], names: Names, shown: Callable[[Origin], str] = str) -> list[str]:
    """Remarks of one kind share a sentence, unless each names a second record."""
    lines, grouped = [], defaultdict(list)
    for remark in remarks:
        grouped[remark.kind].append(remark)
    for kind, text in _SENTENCES.items():
        lines += [text.format(shown(each.origin), shown(each.counted)) for each in grouped[kind] if each.counted]
        if origins := dict.fromkeys(shown(each.origin) for each in grouped[kind] if not each.counted):
            lines.append(text.format("; ".join(origins)))
    doubts = ((_spelt(one.name), _spelt(other.name)) for one, other in names.doubts())
    return lines + [f"{one} and {other} may be one person, and are counted as two." for one, other in doubts]


def with_strays(name: str) -> str:
    """The letters of another alphabet, which the eye cannot tell."""
    strays = [f"a {alphabet} {letter}" for letter, alphabet in stray_letters(name)]
    return f"with {listed(strays)}" if strays else ""


def _spelt(name: str) -> str:
    return f"{name} ({strays})" if (strays := with_strays(name)) else name


class Remarked:
    """A page of totals with its remarks. Where they are `told`, a table ends with them and CSV has them in a row."""

    def __init__(self, page: Page, remarks: Sequence[Remark], names: Names, told: bool) -> None:
        self.page, self.remarks, self.names = page, remarks, names
        said = sentences(remarks, names)
        self.columns, self.told = (*page.columns, *["remarks"] * bool(said)), said if told else []

    def blocks(self) -> Iterator[Block]:
        yield from self.page.blocks()
        if self.told:
            yield Lines(self.told)

    def json(self) -> Json:
        return self.page.json() | {
            "left_out": sum(each.kind in LEFT_OUT for each in self.remarks),
            "similar_names": [[one.name, other.name] for one, other in self.names.doubts()],
            "remarks": [
                {
                    "kind": each.kind,
                    "file": each.origin.file,
                    "record": each.origin.record or None,
                    "text": sentence(each),
                }
                for each in self.remarks
            ],
        }

    def rows(self) -> Iterator[Row]:
        """The remarks stand beside the first row, since a row of their own would be added up as a player's."""
        rows, said = iter(self.page.rows()), " ".join(self.told)
        if said:
            yield *next(rows, [None] * len(self.page.columns)), said
        yield from ((*row, *[None] * (len(self.columns) - len(row))) for row in rows)

"""A game's deals in a row each, under the numbers that `fix`, `insert` and `remove` take."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Table
from tallyhand.cli.pages.figures import decimal
from tallyhand.cli.pages.preference.entries import change_table, column_of, story
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore
from tallyhand.records.verdict import Score
from tallyhand.rules.wording import joined, msg


def deal_list(score: Score) -> Table:
    header = msg("Deal"), msg("Dealer")
    if isinstance(score, ScoponeScore):
        return Table((*header, *score.side_names, msg("Total")), list(_scopone(score)), "rwrrr")
    return Table((*header, msg("What happened")), list(_preference(score)), "rww")


def _scopone(score: ScoponeScore) -> Iterator[list[str]]:
    for entry in score.entries:
        total = "{}-{}".format(*entry.totals)
        if isinstance(entry, Adjustment):
            yield ["", msg("agreed"), *(f"{each:+}" if each else "-" for each in entry.points), total]
        else:
            points = map(str, entry.score.points if entry.score else "--")
            yield [str(entry.number), score.name_of(entry.dealer), *points, total]


def _preference(score: PreferenceScore) -> Iterator[list[str]]:
    names = score.players
    for line in score.lines:
        if isinstance(line, ScoredChange):
            agreed = (
                msg(
                    "{name}, {column} {amount}.",
                    name=names[e.player],
                    column=column_of(e, names),
                    amount=decimal(e.amount),
                )
                for e in line.change.adjustments
            )
            yield ["", "", joined(" ", [change_table(line, names).caption, *agreed])]
            continue
        told = [story(line.written) if line.written else msg("unfinished.")]
        if line.written and line.written.result.declarer is None and (tricks := line.written.result.tricks):
            taken = ", ".join(f"{names[seat]} {each}" for seat, each in sorted(tricks.items()))
            told.append(msg("Tricks: {tricks}.", tricks=taken))
        yield [str(line.number), score.dealer_of(line.number), joined(" ", told)]

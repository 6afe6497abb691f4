"""Preference deals with open cards: solved, or held against how they were played."""

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.preference.entries import caption
from tallyhand.cli.pages.preference.hands import ending_line, hands_table, in_order, steps_of, with_cards
from tallyhand.cli.pages.replay import NO_CARDS
from tallyhand.cli.pages.titles import origin_json, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, STRAINS, Contract
from tallyhand.rules.preference.deck import NAMES, named
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.wording import msg, plural, short_by

if TYPE_CHECKING:
    from tallyhand.play.preference.analysis import Answer

THREE_SIDES = msg("An all-pass has three sides and no single best play, so it has no exact answer.")
_RECORDED = ("", *(plural("{n} card as recorded", "{n} cards as recorded", n) for n in (1, 2)), msg("as recorded"))


class SolutionPage:
    columns = ("file", "record", "deal", "answer", "declarer", "contract", "tricks", "discard", "line")

    def __init__(self, score: PreferenceScore, origin: Origin) -> None:
        self.score, self.origin, self.names = score, origin, score.players
        self.unanswered = deque(deal for deal in score.deals if deal.engine.hands_known)
        self.answers: dict[int, Answer] = {}

    def add(self, answer: "Answer") -> None:
        self.answers[self.unanswered.popleft().number] = answer

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        if any(deal.engine.ending for deal in self.score.deals):
            yield Lines([msg("All three see every card and play their best; eldest leads to the first trick.")])
        else:
            yield Lines([msg("All three see every card and play their best; eldest leads.")])
        for deal in self.score.deals:
            yield Heading(caption(deal))
            answer = self.answers.get(deal.number)
            if answer is None:
                yield Lines([_why_unsolved(deal)])
                continue
            yield hands_table(deal.engine)
            yield Lines([with_cards(line, self.names) for line in self._findings(deal, answer)])
            if answer.line:
                yield self._line_table(answer.line, answer.played)
            if answer.table:
                yield self._trick_table(deal, answer)

    def _trick_table(self, deal: ScoredDeal, answer: "Answer") -> Table:
        rows = [[self.names[seat], *map(str, (*row.by_strain, row.misere))] for seat, row in answer.table.items()]
        if deal.engine.discard:
            title = msg("Tricks for each declarer, after the exchange; at misere the fewest:")
        else:
            title = msg("Tricks for each declarer, without the talon; at misere the fewest:")
        return Table((msg("Declarer"), *STRAINS, msg("misere")), rows, "lrrrrrr", title)

    def _findings(self, deal: ScoredDeal, answer: "Answer") -> Iterator[str]:
        if deal.engine.ending:
            yield ending_line(deal.engine.ending, deal.engine)
        if deal.contract == ALL_PASS:
            yield THREE_SIDES
        for seat, best in answer.highest.items():
            name = self.names[seat]
            if best is None:
                yield msg("{name} has no contract that cannot be beaten.", name=name)
            elif best.discard:
                yield msg(
                    "The highest contract that {name} cannot lose is {contract}, discarding {cards}.",
                    name=name,
                    contract=best.contract,
                    cards=named(best.discard),
                )
            else:
                yield msg(
                    "The highest contract that {name} cannot lose is {contract}.", name=name, contract=best.contract
                )
        if answer.line and (contract := answer.contract) and deal.declarer is not None:
            if answer.discard:
                yield msg("The best discard for {contract} is {cards}.", contract=contract, cards=named(answer.discard))
            elif deal.engine.discard:
                yield msg("The discard was {cards}.", cards=named(deal.engine.discard))
            yield _result(self.names[deal.declarer], contract, answer.line.taken[deal.declarer], answer.played)

    def _line_table(self, line: CardPlay, played: int) -> Table:
        rows = []
        for step in steps_of(line):
            if step.winner is not None:
                note = _RECORDED[min(3, max(0, played - step.number + 3))]
                leader = self.names[line.plays[step.number - 3][0]]
                rows.append([str(step.trick), leader, in_order(step.table), self.names[step.winner], note])
        header, shown = (msg("Trick"), msg("Led by"), msg("A best line"), msg("Taken by"), ""), 5 if played else 4
        return Table(header[:shown], [row[:shown] for row in rows], "rwlwl"[:shown])

    def json(self) -> Json:
        return {**origin_json(self.score, self.origin), "deals": [self._deal_json(deal) for deal in self.score.deals]}

    def _deal_json(self, deal: ScoredDeal) -> Json:
        declarer, answer = deal.declarer, self.answers.get(deal.number)
        shown: Json = {"number": deal.number, "declarer": None if declarer is None else self.names[declarer]}
        shown |= {"contract": deal.contract and str(deal.contract), "declarer_tricks": None, "line": []}
        if answer is None:
            return shown | {"notes": [_why_unsolved(deal)]}
        if answer.line and answer.contract and declarer is not None:
            tricks = answer.line.taken[declarer]
            shown |= {
                "contract": str(answer.contract),
                "declarer_tricks": tricks,
                "made": not answer.contract.undertricks(tricks),
                "discard": named(answer.discard or deal.engine.discard).split(),
                "played": answer.played,
                "line": [NAMES[card] for _, card in answer.line.plays],
            }
        if answer.highest:
            shown["highest"] = {
                self.names[seat]: best and {"contract": str(best.contract), "discard": named(best.discard).split()}
                for seat, best in answer.highest.items()
            }
        if answer.table:
            shown["table"] = {
                self.names[seat]: dict(zip(STRAINS, row.by_strain, strict=True)) | {"misere": row.misere}
                for seat, row in answer.table.items()
            }
        return shown | {"notes": list(self._findings(deal, answer))}

    def rows(self) -> Iterator[Row]:
        for deal in map(self._deal_json, self.score.deals):
            place = (*self.origin, deal["number"])
            cards = " ".join(deal.get("discard", ())), " ".join(deal["line"])
            yield *place, "deal", deal["declarer"], deal["contract"], deal["declarer_tricks"], *cards
            for name, best in deal.get("highest", {}).items():
                yield *place, "highest", name, best and best["contract"], None, best and " ".join(best["discard"]), None
            for name, row in deal.get("table", {}).items():
                yield from ((*place, "table", name, strain, tricks, None, None) for strain, tricks in row.items())


def _result(name: str, contract: Contract, tricks: int, played: int) -> str:
    down = contract.undertricks(tricks)
    if contract == MISERE:
        outcome = msg("it can be caught, as below") if down else msg("it cannot be caught")
    else:
        outcome = msg("down {tricks}", tricks=short_by(down)) if down else msg("made")
    facts = {"name": name, "contract": contract, "outcome": outcome}
    if not played:
        return plural(
            "{name} takes {n} trick at {contract}: {outcome}.",
            "{name} takes {n} tricks at {contract}: {outcome}.",
            tricks,
            **facts,
        )
    return plural(
        "{name} takes {tricks} at {contract} after the {n} card on record: {outcome}.",
        "{name} takes {tricks} at {contract} after the {n} cards on record: {outcome}.",
        played,
        tricks=plural("{n} trick", "{n} tricks", tricks),
        **facts,
    )


def _why_unsolved(deal: ScoredDeal) -> str:
    return msg("It takes all three hands to solve a deal.") if any(deal.engine.hands) else NO_CARDS

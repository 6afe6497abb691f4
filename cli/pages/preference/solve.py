"""Preference deals, solved with open cards."""

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.preference.hands import ending_line, hands_table, in_order, steps_of, with_cards
from tallyhand.cli.pages.preference.score import caption
from tallyhand.cli.pages.replay import HINDSIGHT, NO_CARDS
from tallyhand.cli.pages.titles import origin_json, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, STRAINS
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES, named
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.wording import count

if TYPE_CHECKING:
    from tallyhand.play.preference.analysis import Answer, Mistake, Review


# MERGED A played Preference deal, held against best open play.

THREE_SIDES = "An all-pass has three sides and no single best play, so it has no exact answer."


class Hindsight:
    """The review of a deal; with no deal, an empty one."""

    def __init__(self, deal: Deal | None) -> None:
        self.review: Review | None = None
        self.mistakes: dict[int, Mistake] = {}
        self.lines: list[str] = []
        if deal is None:
            return
        if deal.contract == ALL_PASS:
            self.lines = [f"Review: {THREE_SIDES}"]
        elif deal.play and deal.contract and deal.declarer is not None and deal.hands_known and not deal.open_talon:
            from tallyhand.play.preference.analysis import review

            self.review = review(deal)
            self.mistakes = {mistake.play + 1: mistake for mistake in self.review.mistakes}
            self.lines = list(_verdict(deal, deal.declarer, self.review))
        elif any(deal.hands) and not deal.hands_known:
            self.lines = ["Review: it needs all three hands."]
        elif deal.hands_known:
            missing = "discard" if deal.contract else "contract"
            self.lines = [f"Review: it needs the {missing}; 'tallyhand solve' finds the best one."]

    def json(self) -> Json:
        review = self.review
        return {
            "certain": review and review.certain,
            "underbid": str(review.underbid) if review and review.underbid else None,
            "notes": self.lines,
        }


def _verdict(deal: Deal, declarer: int, review: "Review") -> Iterator[str]:
    name, result = deal.seating.names[declarer], deal.result
    yield f"Review: with best play on all sides {name} takes {count(review.certain, 'trick')} at {review.contract}."
    if review.underbid:
        yield f"{name} named less than was certain: {review.underbid} could not be beaten."
    if deal.play and deal.play.plays:
        yield (
            f"{count(len(review.mistakes), 'play')} cost tricks, marked ?."
            if review.mistakes
            else "No play cost a trick."
        )
    if review.revoke is not None:
        yield "The review stops at the revoke."
    elif deal.finished and result.tricks and result.tricks.get(declarer, review.outcome) != review.outcome:
        claimed = result.tricks[declarer]
        yield f"The record gives {name} {claimed}, but best play from the last recorded card gives {review.outcome}."
    yield HINDSIGHT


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
        has_ending = any(deal.engine.ending for deal in self.score.deals)
        leads = "eldest leads to the first trick" if has_ending else "eldest leads"
        yield Lines([f"All three see every card and play their best; {leads}."])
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
                rows = [
                    [self.names[seat], *map(str, (*row.by_strain, row.misere))] for seat, row in answer.table.items()
                ]
                hands = "after the exchange" if deal.engine.discard else "without the talon"
                yield Table(
                    ("Declarer", *STRAINS, "misere"),
                    rows,
                    "lrrrrrr",
                    f"Tricks for each declarer, {hands}; at misere the fewest:",
                )

    def _findings(self, deal: ScoredDeal, answer: "Answer") -> Iterator[str]:
        if deal.engine.ending:
            yield ending_line(deal.engine.ending, deal.engine)
        if deal.contract == ALL_PASS:
            yield THREE_SIDES
        for seat, best in answer.highest.items():
            discarding = f", discarding {named(best.discard)}" if best and best.discard else ""
            name = self.names[seat]
            yield (
                f"The highest contract that {name} cannot lose is {best.contract}{discarding}."
                if best
                else f"{name} has no contract that cannot be beaten."
            )
        if answer.line and answer.contract and deal.declarer is not None:
            tricks = answer.line.taken[deal.declarer]
            down = answer.contract.undertricks(tricks)
            if answer.contract == MISERE:
                outcome = "it can be caught, as below" if down else "it cannot be caught"
            else:
                outcome = f"down {down}" if down else "made"
            if answer.discard or deal.engine.discard:
                yield (
                    f"The best discard for {answer.contract} is {named(answer.discard)}."
                    if answer.discard
                    else f"The discard was {named(deal.engine.discard)}."
                )
            after = f" after the {count(answer.played, 'card')} on record" if answer.played else ""
            yield f"{self.names[deal.declarer]} takes {count(tricks, 'trick')} at {answer.contract}{after}: {outcome}."

    def _line_table(self, line: CardPlay, played: int) -> Table:
        rows = []
        for step in steps_of(line):
            if step.winner is not None:
                recorded = min(3, max(0, played - step.number + 3))
                note = ("", "1 card as recorded", "2 cards as recorded", "as recorded")[recorded]
                leader = self.names[line.plays[step.number - 3][0]]
                rows.append([str(step.trick), leader, in_order(step.table), self.names[step.winner], note])
        header, shown = ("Trick", "Led by", "A best line", "Taken by", ""), 5 if played else 4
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


def _why_unsolved(deal: ScoredDeal) -> str:
    return "It takes all three hands to solve a deal." if any(deal.engine.hands) else NO_CARDS

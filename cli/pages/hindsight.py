"""What a review in hindsight adds to a replay: the plays that cost something, with all hands seen."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tallyhand.cli.output.page import Json
from tallyhand.cli.pages.preference.solve import THREE_SIDES
from tallyhand.cli.pages.replay import HINDSIGHT, Marks, Review, Spell
from tallyhand.cli.pages.scopone.plays import play_json
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.scored import ScoredDeal as ScoponeDeal
from tallyhand.records.verdict import Score
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import either, joined, msg, plural

if TYPE_CHECKING:
    from tallyhand.play.preference import analysis


def hindsight(score: Score) -> Review:
    return _ScoponeHindsight(score.rules) if isinstance(score, ScoponeScore) else _PreferenceHindsight()


class Hindsight:
    """The review of a deal; with no deal, an empty one."""

    def __init__(self, deal: Deal | None) -> None:
        self.review: analysis.Review | None = None
        self.mistakes: dict[int, analysis.Mistake] = {}
        self.lines: list[str] = []
        if deal is None:
            return
        if deal.contract == ALL_PASS:
            self.lines = [msg("Review: {reason}", reason=THREE_SIDES)]
        elif deal.play and deal.contract and deal.declarer is not None and deal.hands_known and not deal.open_talon:
            from tallyhand.play.preference.analysis import review  # only a review pays for importing the kernel

            self.review = review(deal)
            self.mistakes = {mistake.play + 1: mistake for mistake in self.review.mistakes}
            self.lines = list(_verdict(deal, deal.declarer, self.review))
        elif any(deal.hands) and not deal.hands_known:
            self.lines = [msg("Review: it needs all three hands.")]
        elif deal.hands_known and deal.contract:
            self.lines = [msg("Review: it needs the discard; 'tallyhand solve' finds the best one.")]
        elif deal.hands_known:
            self.lines = [msg("Review: it needs the contract; 'tallyhand solve' finds the best one.")]

    def json(self) -> Json:
        review = self.review
        return {
            "certain": review and review.certain,
            "underbid": str(review.underbid) if review and review.underbid else None,
            "notes": self.lines,
        }


def _verdict(deal: Deal, declarer: int, review: "analysis.Review") -> Iterator[str]:
    name, result = deal.seating.names[declarer], deal.result
    yield plural(
        "Review: with best play on all sides {name} takes {n} trick at {contract}.",
        "Review: with best play on all sides {name} takes {n} tricks at {contract}.",
        review.certain,
        name=name,
        contract=review.contract,
    )
    if contract := review.underbid:
        yield msg("{name} named less than was certain: {contract} could not be beaten.", name=name, contract=contract)
    if review.mistakes:
        yield plural("{n} play cost tricks, marked ?.", "{n} plays cost tricks, marked ?.", len(review.mistakes))
    elif deal.play and deal.play.plays:
        yield msg("No play cost a trick.")
    if review.revoke is not None:
        yield msg("The review stops at the revoke.")
    elif deal.finished and result.tricks and result.tricks.get(declarer, review.outcome) != review.outcome:
        yield msg(
            "The record gives {name} {claimed}, but best play from the last recorded card gives {best}.",
            name=name,
            claimed=result.tricks[declarer],
            best=review.outcome,
        )
    yield HINDSIGHT


class _PreferenceHindsight(Review):
    def marks(self, deal: ScoredDeal, spell: Spell) -> Marks:
        found, notes, figures = Hindsight(deal.engine), {}, {}
        for number, mistake in found.mistakes.items():
            better = [NAMES[card] for card in cards_in(mistake.better)]
            cost = plural("? costs {n} trick", "? costs {n} tricks", mistake.lost)
            notes[number], figures[number] = blame(cost, better), {"lost": mistake.lost, "better": better}
        return Marks(notes, figures, found.lines, lambda: {"review": found.json()})


class _ScoponeHindsight(Review):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def marks(self, deal: ScoponeDeal, spell: Spell) -> Marks:
        from tallyhand.play.scopone.review import review  # a replay without a review needs no kernel

        if not (deal.engine and deal.engine.hands_known):
            lines = [msg("Review: it needs all four hands.")]
            return Marks(lines=lines, json=lambda: {"review": {"from_play": None, "notes": lines}})
        found, notes, figures = review(deal.engine.under(self._rules)), {}, {}
        for slip in found.slips:
            cost = plural("? costs {n} point", "? costs {n} points", slip.lost)
            notes[slip.number + 1] = blame(
                msg("? costs a cappotto") if slip.cappotto else cost, list(map(spell, slip.better))
            )
            cappotto = {"cappotto": True} if slip.cappotto else {}
            figures[slip.number + 1] = {"lost": slip.lost, "better": list(map(play_json, slip.better)), **cappotto}
        first = found.start + 1
        slips = plural("{n} play cost points, marked ?", "{n} plays cost points, marked ?", len(found.slips))
        verdict = msg(
            "Review from play {first} on: {slips}. A cost is the loss in the difference between the sides.",
            first=first,
            slips=slips if found.slips else msg("no play cost a point"),
        )
        too_short = msg("Review: it starts at play {first}, and the deal stops before that.", first=first)
        lines = [too_short] if found.margin is None else [verdict, HINDSIGHT]
        return Marks(notes, figures, lines, lambda: {"review": {"from_play": first, "notes": lines}})


def blame(cost: str, better: Sequence[str]) -> str:
    return joined("; ", [cost, msg("better {moves}", moves=either(better))])

"""What a review in hindsight adds to a replay: the plays that cost something, with all hands seen."""

from collections.abc import Sequence

from tallyhand.cli.pages.preference.solve import Hindsight
from tallyhand.cli.pages.replay import HINDSIGHT, Marks, Review, Spell
from tallyhand.cli.pages.scopone.plays import play_json
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.scored import ScoredDeal as ScoponeDeal
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.deck import named
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import either, joined, msg, plural


def hindsight(score: Score) -> Review:
    return _ScoponeHindsight(score.rules) if isinstance(score, ScoponeScore) else _PreferenceHindsight()


class _PreferenceHindsight(Review):
    def marks(self, deal: ScoredDeal, spell: Spell) -> Marks:
        found, notes, figures = Hindsight(deal.engine), {}, {}
        for number, mistake in found.mistakes.items():
            better = named(mistake.better).split()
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

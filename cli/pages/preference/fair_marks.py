"""The decisions of recorded Preference deals, judged by what their players knew."""

from collections.abc import Iterator, Sequence

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Json, Lines
from tallyhand.cli.pages.fair_review import Mark, marked, summary, summary_json
from tallyhand.cli.pages.replay_wishes import Fair
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.rules.cards import Card, Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.moves import notated

_ASSUMED = (
    "Each is held against the advice that its player could have had, which assumes best open play after it and "
    "counts this deal alone. Defenders' cards are judged by what the two gain together, unless one whists alone."
)


class DealMarks:
    def __init__(self, marks: Sequence[Mark] = (), notes: Sequence[str] = ()) -> None:
        self.marks, self.notes = marks, notes
        self._cards = {mark.judgement.move: mark for mark in marks if mark.judgement.phase == "play"}

    def of_card(self, card: Card) -> Mark | None:
        return self._cards.get(card)

    def of_call(self, seat: Seat, call: Call) -> Json:
        made = seat, call._replace(here=False)
        return next((mark.figures() for mark in self.marks if (mark.judgement.seat, mark.judgement.move) == made), {})

    @property
    def before_play(self) -> list[Mark]:
        """Those that are not sound."""
        return [mark for mark in self.marks if mark.judgement.phase != "play" and mark.note]

    def blocks(self) -> Iterator[Block]:
        yield from marked(self.before_play)
        if self.notes:
            yield Lines(self.notes)


class FairMarks:
    """With no wish for them, there are none."""

    def __init__(self, score: PreferenceScore, fair: Fair | None) -> None:
        self.score, self.fair = score, fair
        self.players = [name for name in score.players if fair and fair.player in (None, name)]
        self._deals: dict[int, DealMarks] = {}

    def of(self, deal: ScoredDeal) -> DealMarks:
        if self.fair is None or not any(deal.engine.hands):
            return DealMarks()
        if deal.number not in self._deals:
            self._deals[deal.number] = self._judged(deal, self.fair)
        return self._deals[deal.number]

    def ending(self) -> Iterator[Block]:
        """Of the deals that were asked for."""
        return summary(self._marks, self.players, "whists", _ASSUMED) if self.fair else iter(())

    def json(self) -> Json:
        return {"fair": summary_json(self._marks, self.players)} if self.fair else {}

    @property
    def _marks(self) -> list[Mark]:
        return [mark for deal in self._deals.values() for mark in deal.marks]

    def _judged(self, deal: ScoredDeal, fair: Fair) -> DealMarks:
        from tallyhand.play.preference.advice.fair import fair_review

        names, marks, notes = self.score.players, [], []
        seats = [names.index(name) for name in self.players]
        try:
            for each in fair_review(deal.engine, self.score.game_of(deal), seats, fair.seed, fair.effort):
                marks.append(Mark(each, names[each.seat], "whists", notated))
                terminal.progress(f"deal {deal.number}, decisions judged", len(marks))
        except RuleError as error:
            notes.append(f"The review stops where these rules would not allow the deal: {error.message}.")
        if not deal.engine.hands_known:
            notes.append("Only the hands on record are judged, and bad luck cannot be told without all three.")
        return DealMarks(marks, notes)

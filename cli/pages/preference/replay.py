"""Preference deals, play by play."""

from collections import deque
from collections.abc import Iterator, Sequence

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.preference.hands import Step, ending_line, hands_table, in_order, steps_of, with_cards
from tallyhand.cli.pages.preference.score import PreferenceSheet, caption, change_table, deal_json, entries_table
from tallyhand.cli.pages.preference.solve import Hindsight
from tallyhand.cli.pages.replay import COLUMNS, NO_CARDS, Fair, Mark, Wishes, marked, summary, summary_json
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.rules.cards import Card, Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.deck import NAMES, TRICKS, named
from tallyhand.rules.preference.moves import notated
from tallyhand.rules.preference.whisting import opened_after
from tallyhand.rules.wording import count, either, listed

# MERGED The decisions of recorded Preference deals, judged by what their players knew.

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
        from tallyhand.play.preference.advice.review import fair_review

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


class PreferenceReplay:
    columns = COLUMNS

    def __init__(self, score: PreferenceScore, origin: Origin, wishes: Wishes) -> None:
        self.origin, self.wishes, self.names = origin, wishes, score.players
        self.deals = wishes.shown(score.deals)
        self.score = score.only(wishes.deal) if wishes.deal else score
        self.sheet, self.fair = PreferenceSheet(self.score, origin), FairMarks(score, wishes.fair)

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules, self.score.stake, self.score.currency)])
        changes = deque(self.score.changes if self.wishes.scored else ())
        for deal in self.deals:
            while changes and changes[0].after < deal.number:
                yield change_table(changes.popleft(), self.names)
            yield Heading(caption(deal))
            if any(deal.engine.hands):
                yield hands_table(deal.engine)
            if before := [with_cards(line, self.names) for line in self._before_play(deal)]:
                yield Lines(before)
            yield from self.fair.of(deal).blocks()
            hindsight = self._hindsight(deal)
            yield from self._plays(deal, hindsight)
            if hindsight.lines:
                yield Lines([with_cards(line, self.names) for line in hindsight.lines])
            if self.wishes.scored:
                yield entries_table(deal, "The score")
        yield from (change_table(change, self.names) for change in changes)
        if self.wishes.scored:
            yield from self.sheet.ending()
        yield from self.fair.ending()

    def _before_play(self, deal: ScoredDeal) -> Iterator[str]:
        names, engine, result = self.names, deal.engine, deal.result
        if calls := _recorded_calls(deal):
            yield "Auction: " + ", ".join(f"{names[seat]} {call}" for seat, call in calls) + "."
        if not any(engine.hands):
            if not deal.faulty:
                yield NO_CARDS
            return
        if deal.declarer is not None and deal.contract and engine.discard and engine.talon:
            yield f"{names[deal.declarer]} takes the talon, discards {named(engine.discard)} and plays {deal.contract}."
        elif deal.declarer is not None and deal.contract:
            yield f"{names[deal.declarer]} plays {deal.contract}."
        elif engine.play and engine.play.leads:
            yield "All-pass: the talon's cards lead the first two tricks."
        if result and result.whisters is not None:
            yield f"Whisting: {listed(names[seat] for seat in result.whisters)}."
        if engine.ending:
            yield ending_line(engine.ending, engine)
        elif self._opened_after(deal) == 0:
            yield "The defenders' hands are laid open before the first card."

    def _plays(self, deal: ScoredDeal, hindsight: Hindsight) -> Iterator[Block]:
        play = deal.engine.play
        if not play or not play.plays:
            return
        header = ["Trick", "Player", "Plays", "Table", *(["Still holds"] if self.wishes.hands else []), ""]
        rows = [self._row(deal, step, hindsight) for step in steps_of(play)]
        yield Table(header, rows, "rwll" + "w" * (len(header) - 4), steps=True)
        takers = [seat for seat, taken in enumerate(play.taken) if taken or seat in deal.seating.active]
        if play.ending and sum(play.taken) < TRICKS - play.length + len(play.winners):  # not all are on record
            takers = list(play.ending.taken)
        tricks = ", ".join(f"{self.names[seat]} {play.taken[seat]}" for seat in takers)
        if play.finished:
            yield Lines([f"Tricks: {tricks}."])
        elif deal.written and not deal.written.result.broken_off:
            yield Lines([f"Tricks so far: {tricks}. The rest are claimed."])
        else:
            yield Lines([f"Tricks so far: {tricks}."])

    def _row(self, deal: ScoredDeal, step: Step, hindsight: Hindsight) -> list[str]:
        number = str(step.trick) if step.number % 3 == 1 else ""
        row = [number, self.names[step.seat], in_order([step.card]), in_order(step.table)]
        if self.wishes.hands:
            row.append(CardText(_holds(deal, step)))
        return [*row, self._note(deal, step, hindsight)]

    def _note(self, deal: ScoredDeal, step: Step, hindsight: Hindsight) -> str:
        notes = ["revoke!"] if _is_revoke(deal, step) else []
        if self._opened_after(deal) == step.number:
            notes.append("the defenders' hands are laid open")
        if mistake := hindsight.mistakes.get(step.number):
            better = either(named(mistake.better).split())
            notes.append(f"? costs {count(mistake.lost, 'trick')}; better {better}")
        if (mark := self.fair.of(deal).of_card(step.card)) and mark.note:
            notes.append(mark.note)
        if step.winner is not None:
            notes.append(f"{self.names[step.winner]} takes it ({step.taken})")
        return with_cards("; ".join(notes), self.names)

    def json(self) -> Json:
        whole = self.sheet.json()
        if not self.wishes.scored:
            said = origin_json(self.score, self.sheet.origin)
            whole = {key: whole[key] for key in ("game", *said, "players", "rules")}
        return whole | {"deals": [self._deal_json(deal) for deal in self.deals]} | self.fair.json()

    def _deal_json(self, deal: ScoredDeal) -> Json:
        names, engine, hindsight = self.names, deal.engine, self._hindsight(deal)
        marks = self.fair.of(deal)
        calls = [
            {"player": names[seat], "call": str(call), **marks.of_call(seat, call)}
            for seat, call in _recorded_calls(deal)
        ]
        hands = {names[seat]: named(engine.hands[seat]).split() for seat in deal.seating.active if engine.hands[seat]}
        return {
            **(deal_json(deal) if self.wishes.scored else {"number": deal.number}),
            "hands": hands or None,
            "talon": [NAMES[card] for card in engine.talon] or None,
            "auction": calls or None,
            "discard": named(engine.discard).split(),
            "opened_after": self._opened_after(deal),
            "plays": [self._step_json(deal, step, hindsight) for step in steps_of(engine.play)],
            **({"review": (Hindsight(engine) if self.wishes.fair else hindsight).json()} if self.wishes.review else {}),
            **({"decisions": [mark.json() for mark in marks.marks]} if self.wishes.fair else {}),
        }

    def _step_json(self, deal: ScoredDeal, step: Step, hindsight: Hindsight) -> Json:
        mistake, mark = hindsight.mistakes.get(step.number), self.fair.of(deal).of_card(step.card)
        return {
            "trick": step.trick,
            "player": self.names[step.seat],
            "card": NAMES[step.card],
            "table": [NAMES[card] for card in step.table],
            "winner": None if step.winner is None else self.names[step.winner],
            **({"holds": _holds(deal, step).split()} if self.wishes.hands else {}),
            **({"revoke": True} if _is_revoke(deal, step) else {}),
            **({"lost": mistake.lost, "better": named(mistake.better).split()} if mistake else {}),
            **(mark.figures() if mark else {}),
        }

    def rows(self) -> Iterator[Row]:
        for deal in self.deals:
            hindsight = self._hindsight(deal)
            for mark in self.fair.of(deal).before_play:
                move = mark.spell(mark.judgement.move)
                yield (*self.origin, deal.number, None, mark.player, move, None, None, None, mark.note)
            for step in steps_of(deal.engine.play):
                taker = None if step.winner is None else self.names[step.winner]
                cards = NAMES[step.card], taker, in_order(step.table), _holds(deal, step)
                yield (
                    *self.origin,
                    deal.number,
                    step.number,
                    self.names[step.seat],
                    *cards,
                    self._note(deal, step, hindsight),
                )

    def _opened_after(self, deal: ScoredDeal) -> int | None:
        return opened_after(deal.result, self.score.rules) if deal.result and not deal.result.unplayed else None

    def _hindsight(self, deal: ScoredDeal) -> Hindsight:
        return Hindsight(deal.engine if self.wishes.review and not self.wishes.fair else None)


def _holds(deal: ScoredDeal, step: Step) -> str:
    return named(step.holds) if deal.engine.hands[step.seat] else ""


def _recorded_calls(deal: ScoredDeal) -> list[tuple[Seat, Call]]:
    """The engine also has the passes that go without saying at half-time."""
    return deal.engine.auction.calls if deal.form and deal.form.auction else []


def _is_revoke(deal: ScoredDeal, step: Step) -> bool:
    """A declarer whose discard is unknown seems to hold cards that were put away."""
    return step.revoke and deal.result is not None and deal.result.revoke == step.seat

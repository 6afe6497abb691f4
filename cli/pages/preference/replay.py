"""Preference deals, play by play."""

from collections import deque
from collections.abc import Iterator

from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.preference.entries import caption, change_table, deal_json, entries_table
from tallyhand.cli.pages.preference.hands import (
    Step,
    by_player,
    ending_line,
    hands_table,
    in_order,
    steps_of,
    with_cards,
)
from tallyhand.cli.pages.preference.score import PreferenceSheet
from tallyhand.cli.pages.replay import COLUMNS, NO_CARDS, Marks, Review, Wishes
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.deck import NAMES, TRICKS, named
from tallyhand.rules.preference.moves import notated
from tallyhand.rules.preference.whisting import opened_after
from tallyhand.rules.wording import joined, listed, msg


class PreferenceReplay:
    columns = COLUMNS

    def __init__(self, score: PreferenceScore, origin: Origin, wishes: Wishes) -> None:
        self.origin, self.wishes, self.names = origin, wishes, score.players
        self.deals = wishes.shown(score.deals)
        self.score = score.only(wishes.deal) if wishes.deal else score
        self.sheet, self.review = PreferenceSheet(self.score, origin), wishes.review or Review()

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
            marks = self.review.marks(deal, notated)
            if rows := [[player, CardText(move), CardText(note)] for player, move, note in marks.before_play]:
                yield Table([msg("Player"), msg("Chose"), ""], rows, "wlw")
            yield from self._plays(deal, marks)
            if marks.lines:
                yield Lines([with_cards(line, self.names) for line in marks.lines])
            if self.wishes.scored:
                yield entries_table(deal, msg("The score"))
        yield from (change_table(change, self.names) for change in changes)
        if self.wishes.scored:
            yield from self.sheet.ending()
        yield from self.review.blocks()

    def _before_play(self, deal: ScoredDeal) -> Iterator[str]:
        names, engine, result = self.names, deal.engine, deal.result
        if calls := _recorded_calls(deal):
            yield msg("Auction: {calls}.", calls=by_player(names, calls))
        if not any(engine.hands):
            if not deal.faulty:
                yield NO_CARDS
            return
        if deal.declarer is not None and (contract := deal.contract):
            name, cards = names[deal.declarer], named(engine.discard)
            if engine.discard and engine.talon:
                yield msg(
                    "{name} takes the talon, discards {cards} and plays {contract}.",
                    name=name,
                    cards=cards,
                    contract=contract,
                )
            else:
                yield msg("{name} plays {contract}.", name=name, contract=contract)
        elif engine.play and engine.play.leads:
            yield msg("All-pass: the talon's cards lead the first two tricks.")
        if result and result.whisters is not None:
            yield msg("Whisting: {names}.", names=listed(names[seat] for seat in result.whisters))
        if engine.ending:
            yield ending_line(engine.ending, engine)
        elif self._opened_after(deal) == 0:
            yield msg("The defenders' hands are laid open before the first card.")

    def _plays(self, deal: ScoredDeal, marks: Marks) -> Iterator[Block]:
        play = deal.engine.play
        if not play or not play.plays:
            return
        header = [
            msg("Trick"),
            msg("Player"),
            msg("Plays"),
            msg("Table"),
            *([msg("Still holds")] if self.wishes.hands else []),
            "",
        ]
        rows = [self._row(deal, step, marks) for step in steps_of(play)]
        yield Table(header, rows, "rwll" + "w" * (len(header) - 4), steps=True)
        takers = [seat for seat, taken in enumerate(play.taken) if taken or seat in deal.seating.active]
        if play.ending and sum(play.taken) < TRICKS - play.length + len(play.winners):  # not all are on record
            takers = list(play.ending.taken)
        tricks = by_player(self.names, ((seat, play.taken[seat]) for seat in takers))
        if play.finished:
            yield Lines([msg("Tricks: {tricks}.", tricks=tricks)])
        elif deal.written and not deal.written.result.broken_off:
            yield Lines([msg("Tricks so far: {tricks}. The rest are claimed.", tricks=tricks)])
        else:
            yield Lines([msg("Tricks so far: {tricks}.", tricks=tricks)])

    def _row(self, deal: ScoredDeal, step: Step, marks: Marks) -> list[str]:
        number = str(step.trick) if step.number % 3 == 1 else ""
        row = [number, self.names[step.seat], in_order([step.card]), in_order(step.table)]
        if self.wishes.hands:
            row.append(CardText(_holds(deal, step)))
        return [*row, self._note(deal, step, marks)]

    def _note(self, deal: ScoredDeal, step: Step, marks: Marks) -> str:
        notes = [
            msg("revoke!") if _is_revoke(deal, step) else "",
            msg("the defenders' hands are laid open") if self._opened_after(deal) == step.number else "",
            marks.notes.get(step.number, ""),
            ""
            if step.winner is None
            else msg("{name} takes it ({tricks})", name=self.names[step.winner], tricks=step.taken),
        ]
        return with_cards(joined("; ", notes), self.names)

    def json(self) -> Json:
        whole = self.sheet.json()
        if not self.wishes.scored:
            said = origin_json(self.score, self.sheet.origin)
            whole = {key: whole[key] for key in ("game", *said, "players", "rules")}
        return whole | {"deals": [self._deal_json(deal) for deal in self.deals]} | self.review.json()

    def _deal_json(self, deal: ScoredDeal) -> Json:
        names, engine, marks = self.names, deal.engine, self.review.marks(deal, notated)
        calls = [
            {"player": names[seat], "call": str(call), **marks.calls.get((seat, call._replace(here=False)), {})}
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
            "plays": [self._step_json(deal, step, marks) for step in steps_of(engine.play)],
            **marks.json(),
        }

    def _step_json(self, deal: ScoredDeal, step: Step, marks: Marks) -> Json:
        return {
            "trick": step.trick,
            "player": self.names[step.seat],
            "card": NAMES[step.card],
            "table": [NAMES[card] for card in step.table],
            "winner": None if step.winner is None else self.names[step.winner],
            **({"holds": _holds(deal, step).split()} if self.wishes.hands else {}),
            **({"revoke": True} if _is_revoke(deal, step) else {}),
            **marks.figures.get(step.number, {}),
        }

    def rows(self) -> Iterator[Row]:
        for deal in self.deals:
            marks, place = self.review.marks(deal, notated), (*self.origin, deal.number)
            for player, move, note in marks.before_play:
                yield *place, None, player, move, None, None, None, note
            for step in steps_of(deal.engine.play):
                taker = None if step.winner is None else self.names[step.winner]
                cards = NAMES[step.card], taker, in_order(step.table), _holds(deal, step)
                yield *place, step.number, self.names[step.seat], *cards, self._note(deal, step, marks)

    def _opened_after(self, deal: ScoredDeal) -> int | None:
        return opened_after(deal.result, self.score.rules) if deal.result and not deal.result.unplayed else None


def _holds(deal: ScoredDeal, step: Step) -> str:
    return named(step.holds) if deal.engine.hands[step.seat] else ""


def _recorded_calls(deal: ScoredDeal) -> list[tuple[Seat, Call]]:
    """The engine also has the passes that go without saying at half-time."""
    return deal.engine.auction.calls if deal.form and deal.form.auction else []


def _is_revoke(deal: ScoredDeal, step: Step) -> bool:
    """A declarer whose discard is unknown seems to hold cards that were put away."""
    return step.revoke and deal.result is not None and deal.result.revoke == step.seat

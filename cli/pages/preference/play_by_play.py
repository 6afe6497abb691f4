"""Preference deals, play by play."""

from collections.abc import Iterator

from tallyhand.cli.origin import Origin
from tallyhand.cli.output.page import Block, CardText, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.preference.entries import caption, deal_json, entries_table
from tallyhand.cli.pages.preference.hands import Step, hands_table, in_order, steps_of, with_cards
from tallyhand.cli.pages.preference.hindsight import Hindsight
from tallyhand.cli.pages.preference.scoresheet import PreferenceSheet
from tallyhand.cli.pages.replay_wishes import COLUMNS, NO_CARDS, Wishes
from tallyhand.cli.pages.titles import rules_line, title_of
from tallyhand.records.preference.scored import PreferenceDeal, PreferenceScore
from tallyhand.rules.preference.deck import NAMES, named
from tallyhand.rules.preference.whisting import opened_after
from tallyhand.rules.wording import count, listed


class PreferenceReplay:
    columns = COLUMNS

    def __init__(self, score: PreferenceScore, origin: Origin, wishes: Wishes) -> None:
        self.origin, self.wishes, self.names = origin, wishes, score.players
        self.deals = wishes.shown(score.deals)
        self.score = score.only(wishes.deal) if wishes.deal else score
        self.sheet = PreferenceSheet(self.score, origin)

    def blocks(self) -> Iterator[Block]:
        yield Heading(title_of(self.score, self.origin))
        yield Lines([rules_line(self.score.rules, self.score.stake)])
        for deal in self.deals:
            yield Heading(caption(deal))
            if deal.hands:
                yield hands_table(deal.seating, deal.hands, deal.talon)
            if before := [with_cards(line, self.names) for line in self._before_play(deal)]:
                yield Lines(before)
            hindsight = self._hindsight(deal)
            yield from self._plays(deal, hindsight)
            if hindsight.lines:
                yield Lines([with_cards(line, self.names) for line in hindsight.lines])
            if self.wishes.scored:
                yield entries_table(deal, "The score")
        if self.wishes.scored:
            yield from self.sheet.ending()

    def _before_play(self, deal: PreferenceDeal) -> Iterator[str]:
        names, result = self.names, deal.result
        if deal.auction and deal.auction.calls:
            yield "Auction: " + ", ".join(f"{names[seat]} {call}" for seat, call in deal.auction.calls) + "."
        if not deal.hands:
            yield from [NO_CARDS] * (not deal.faulty)
            return
        if deal.declarer is not None and deal.contract:
            exchange = f" takes the talon, discards {named(deal.discard)} and" * bool(deal.discard and deal.talon)
            yield f"{names[deal.declarer]}{exchange} plays {deal.contract}."
        elif deal.play and deal.play.leads:
            yield "All-pass: the talon's cards lead the first two tricks."
        if result and result.whisters is not None:
            yield f"Whisting: {listed(names[seat] for seat in result.whisters)}."
        if self._opened_after(deal) == 0:
            yield "The defenders' hands are laid open before the first card."

    def _plays(self, deal: PreferenceDeal, hindsight: Hindsight) -> Iterator[Block]:
        if not deal.play or not deal.play.plays:
            return
        hands = self.wishes.hands
        rows = [
            [
                str(step.trick) if step.number % 3 == 1 else "",
                self.names[step.seat],
                in_order([step.card]),
                in_order(step.table),
                *[CardText(named(step.holds))] * hands,
                self._note(deal, step, hindsight),
            ]
            for step in steps_of(deal.play)
        ]
        header = ("Trick", "Player", "Plays", "Table", *["Still holds"] * hands, "")
        yield Table(header, rows, "rwll" + "w" * (len(header) - 4), steps=True)
        takers = [seat for seat, taken in enumerate(deal.play.taken) if taken or seat in deal.seating.active]
        tricks = ", ".join(f"{self.names[seat]} {deal.play.taken[seat]}" for seat in takers)
        claimed = deal.finished and not deal.play.finished and deal.result and not deal.result.broken_off
        yield Lines(
            [f"Tricks{'' if deal.play.finished else ' so far'}: {tricks}." + " The rest are claimed." * bool(claimed)]
        )

    def _note(self, deal: PreferenceDeal, step: Step, hindsight: Hindsight) -> str:
        notes = ["revoke!"] * _is_revoke(deal, step) + ["the defenders' hands are laid open"] * (
            self._opened_after(deal) == step.number
        )
        if mistake := hindsight.mistakes.get(step.number):
            notes.append(
                f"? costs {count(mistake.lost, 'trick')}; better {listed(named(mistake.better).split(), 'or')}"
            )
        if step.winner is not None:
            notes.append(f"{self.names[step.winner]} takes it ({step.taken})")
        return with_cards("; ".join(notes), self.names)

    def json(self) -> Json:
        whole = self.sheet.json()
        if not self.wishes.scored:
            whole = {key: whole[key] for key in ("game", "file", "record", "title", "players", "rules")}
        return whole | {"deals": [self._deal_json(deal) for deal in self.deals]}

    def _deal_json(self, deal: PreferenceDeal) -> Json:
        names, hindsight = self.names, self._hindsight(deal)
        return {
            **(deal_json(deal) if self.wishes.scored else {"number": deal.number}),
            "hands": deal.hands and {names[seat]: named(deal.hands[seat]).split() for seat in deal.seating.active},
            "talon": deal.talon and [NAMES[card] for card in deal.talon],
            "auction": deal.auction
            and [{"player": names[seat], "call": str(call)} for seat, call in deal.auction.calls],
            "discard": named(deal.discard).split(),
            "opened_after": self._opened_after(deal),
            "plays": [self._step_json(deal, step, hindsight) for step in steps_of(deal.play)] if deal.play else [],
            **({"review": hindsight.json()} if self.wishes.review else {}),
        }

    def _step_json(self, deal: PreferenceDeal, step: Step, hindsight: Hindsight) -> Json:
        mistake = hindsight.mistakes.get(step.number)
        return {
            "trick": step.trick,
            "player": self.names[step.seat],
            "card": NAMES[step.card],
            "table": [NAMES[card] for card in step.table],
            "winner": None if step.winner is None else self.names[step.winner],
            **({"holds": named(step.holds).split()} if self.wishes.hands else {}),
            **({"revoke": True} if _is_revoke(deal, step) else {}),
            **({"lost": mistake.lost, "better": named(mistake.better).split()} if mistake else {}),
        }

    def rows(self) -> Iterator[Row]:
        for deal in self.deals:
            hindsight = self._hindsight(deal)
            for step in steps_of(deal.play) if deal.play else ():
                taker = None if step.winner is None else self.names[step.winner]
                cards = NAMES[step.card], taker, in_order(step.table), named(step.holds)
                yield (
                    *self.origin,
                    deal.number,
                    step.number,
                    self.names[step.seat],
                    *cards,
                    self._note(deal, step, hindsight),
                )

    def _opened_after(self, deal: PreferenceDeal) -> int | None:
        return opened_after(deal.result, self.score.rules) if deal.result and not deal.result.unplayed else None

    def _hindsight(self, deal: PreferenceDeal) -> Hindsight:
        return Hindsight(deal if self.wishes.review else None)


def _is_revoke(deal: PreferenceDeal, step: Step) -> bool:
    """A declarer whose discard is unknown seems to hold cards that were put away."""
    return step.revoke and deal.result is not None and deal.result.revoke == step.seat

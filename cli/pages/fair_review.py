"""What a fair review adds to a replay: each decision, judged by what its player knew."""

from collections.abc import Iterator, Sequence
from typing import Any

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.advise import Unit, amount, gap
from tallyhand.cli.pages.hindsight import Hindsight, blame
from tallyhand.cli.pages.replay import Marks, Review, Spell
from tallyhand.cli.pages.scopone.advise import on_cappotto
from tallyhand.cli.pages.scopone.plays import play_json
from tallyhand.library.advising import Asked, PreferenceJudge, ScoponeJudge
from tallyhand.play.advice import Judgement
from tallyhand.play.scopone.expert import ENDING
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.scored import ScoredDeal as ScoponeDeal
from tallyhand.records.verdict import Score
from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.wording import Numeral, joined, listed, msg, plural


def fair_review(score: Score, asked: Asked) -> Review:
    return _FairScopone(score, asked) if isinstance(score, ScoponeScore) else _FairPreference(score, asked)


class _Fair(Review):
    """It keeps its judgements, to sum up each player."""

    unit: Unit

    def __init__(self, names: Sequence[str], seats: Sequence[Seat], method: str) -> None:
        self.names, self.seats, self._method = names, seats, method
        self.judgements: list[Judgement[Any]] = []

    def blocks(self) -> Iterator[Block]:
        lost = msg("Lost, in whists") if self.unit == "whists" else msg("Lost, in points")
        header = [msg("Player"), msg("Decisions"), msg("Poor"), lost, msg("Unlucky"), msg("Their cost")]
        rows = [
            [name, *(str(each) if isinstance(each, int) else Numeral(f"{each:.1f}") for each in sums.values())]
            for name, sums in self.json()["fair"].items()
        ]
        yield Heading(msg("The fair review"))
        yield Table(header, rows, "wrrrrr")
        verdicts = msg(
            "A poor decision (?) lost on average, by what its player knew. "
            "An unlucky one was sound, and cost only as the cards lay."
        )
        yield Lines([verdicts, self._method])

    def json(self) -> Json:
        return {"fair": {self.names[seat]: self._sums(seat) for seat in self.seats}}

    def _sums(self, seat: Seat) -> Json:
        own = [each for each in self.judgements if each.seat == seat]
        poor = [each.lost for each in own if each.verdict == "poor"]
        unlucky = [each.cost or 0.0 for each in own if each.verdict == "unlucky"]
        return {
            "decisions": len(own),
            "poor": len(poor),
            "lost": sum(poor, 0.0),
            "unlucky": len(unlucky),
            "bad_luck": sum(unlucky, 0.0),
        }

    def note(self, each: Judgement[Any], spell: Spell) -> str:
        """Nothing for a sound decision."""
        if each.verdict == "poor":
            lost = amount(gap(each.lost, each.ci95 or None, decimals=1), self.unit)
            return blame(msg("? loses {amount}", amount=lost), list(map(spell, each.better)))
        if each.verdict == "unlucky":
            move = spell(each.worked)
            return msg("unlucky: sound, but {move} would have brought {cost:.1f} more", move=move, cost=each.cost)
        return ""

    def decision(self, each: Judgement[Any], spell: Spell) -> Json:
        return {"player": self.names[each.seat], "phase": each.phase, "move": spell(each.move), **_figures(each, spell)}


class _FairPreference(_Fair):
    unit = "whists"

    def __init__(self, score: PreferenceScore, asked: Asked) -> None:
        self._judge = PreferenceJudge(score, asked)
        method = msg(
            "Each is held against the advice that its player could have had. A cost is with open cards. "
            "A passer's cards are judged by what both defenders gain together."
        )
        super().__init__(score.players, self._judge.seats, method)

    def marks(self, deal: ScoredDeal, spell: Spell) -> Marks:
        engine, found, lines = deal.engine, [], []
        try:
            for each in self._judge.judgements(deal):
                found.append(each)
                terminal.progress(msg("deal {number}, decisions judged", number=deal.number), len(found))
        except RuleError as error:
            lines.append(msg("The review stops where these rules would not allow the deal: {why}.", why=error.message))
        if any(engine.hands) and not engine.hands_known:
            lines.append(msg("Only the hands on record are judged, and bad luck cannot be told without all three."))
        self.judgements += found
        cards = [card for _, card in engine.play.plays] if engine.play else []
        plays = {cards.index(each.move) + 1: each for each in found if isinstance(each.move, int)}
        marked = [each for each in found if each.phase != "play" and each.verdict != "sound"]
        return Marks(
            {number: self.note(each, spell) for number, each in plays.items()},
            {number: _figures(each, spell) for number, each in plays.items()},
            lines,
            lambda: {"review": Hindsight(engine).json(), "decisions": [self.decision(each, spell) for each in found]},
            {(each.seat, each.move): _figures(each, spell) for each in reversed(found)},
            [(self.names[each.seat], spell(each.move), self.note(each, spell)) for each in marked],
        )


class _FairScopone(_Fair):
    unit = "points"

    def __init__(self, score: ScoponeScore, asked: Asked) -> None:
        self._judge = ScoponeJudge(score, asked)
        points = msg("Points are the side's less the other's in the whole deal, weighed by the score of the match.")
        loss = plural(
            "A loss is as 'advise' finds it on {n:,} guess at the hidden hands.",
            "A loss is as 'advise' finds it on {n:,} guesses at the hidden hands.",
            self._judge.guesses,
        )
        cost = msg(
            "A cost is with the real hands, played on by rules of thumb, "
            "and in the last {n} plays with best open play.",
            n=ENDING,
        )
        super().__init__(score.seats, self._judge.seats, joined(" ", [points, *on_cappotto(score.rules), loss, cost]))

    def marks(self, deal: ScoponeDeal, spell: Spell) -> Marks:
        plays, figures, lines = {}, {}, []
        for each in self._judge.judgements(deal):
            plays[each.number + 1] = each
            better = {"better": list(map(play_json, each.better))} if each.better else {}  # as in hindsight
            figures[each.number + 1] = _figures(each, spell) | better
            self.judgements.append(each)
            terminal.progress(msg("plays judged"), len(self.judgements))
        if deal.engine and not deal.engine.hands_known:
            if unknown := [self.names[seat] for seat in self.seats if not deal.engine.is_known(seat)]:
                lines.append(
                    msg("Review: it lacks the hand of {names}, and cannot judge those plays.", names=listed(unknown))
                )
            lines.append(msg("Review: to tell bad luck it needs all four hands."))
        notes = {number: self.note(each, spell) for number, each in plays.items()}
        decisions = [{"play": number, **self.decision(each, spell)} for number, each in plays.items()]
        return Marks(
            notes, figures, lines, lambda: {"review": {"from_play": 1, "notes": lines}, "decisions": decisions}
        )


def _figures(each: Judgement[Any], spell: Spell) -> Json:
    """What is added to the JSON of the move itself."""
    poor = {"lost": each.lost, "ci95": each.ci95, "better": list(map(spell, each.better))}
    in_hindsight = {"cost": each.cost, "worked": spell(each.worked) if each.cost else None}
    return {"verdict": each.verdict, **(poor if each.verdict == "poor" else {}), **in_hindsight}

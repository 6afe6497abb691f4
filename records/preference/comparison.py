"""The same Preference deals, settled under several rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from tallyhand.records.comparing import Compared, Figures, Parting, Upset, less
from tallyhand.records.preference.deal_judge import DealJudge
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Result
from tallyhand.rules.wording import msg


def kind_of(result: Result) -> str:
    if result.declarer is None:
        return "all-passes"
    if result.contract == MISERE:
        return "miseres"
    return "made contracts" if result.made else "failed contracts"


class Comparison(Compared[PreferenceScore]):
    """`scores` holds the record under the rules of each column, and `own` under those that it was played by."""

    @classmethod
    def of(cls, score: PreferenceScore) -> "Comparison":
        """Under each whist convention."""
        return cls(score, {name: score.under(replace(score.rules, convention=name)) for name in CONVENTIONS})

    @property
    def balance(self) -> dict[str, dict[str, Fraction]]:
        """Each player's balance in whists, by column."""
        return {name: score.balance for name, score in self.scores.items()}

    @property
    def only_conventions(self) -> bool:
        return self.scores.keys() | self.refusals.keys() <= CONVENTIONS.keys()

    @property
    def caveats(self) -> list[str]:
        own, start = self.own, self.own.game.start
        if own.sheet.settled and self.only_conventions:
            return [msg("Balances alone cannot be rewritten under another convention: that takes the deals.")]
        if own.sheet.settled:
            return [msg("Balances alone cannot be rewritten under other rules: that takes the deals.")]
        if not own.deals and self.only_conventions:
            return [msg("A sheet alone cannot be rewritten under another convention: that takes the deals.")]
        if not own.deals:
            return [msg("A sheet alone cannot be rewritten under other rules: that takes the deals.")]
        if not own.picked and not self.only_conventions and any((*start.pool, *start.hill)):
            return [msg("The starting sheet stays as written; only the deals are rewritten.")]
        if not own.picked and any(map(any, start.whists)):
            return [msg("The whists of the starting sheet stay as written; only the deals are rewritten.")]
        return []

    def figures_of(self, score: PreferenceScore) -> Figures:
        return score.balances

    def _by_deal(self, score: PreferenceScore) -> Iterator[Figures]:
        for deal in score.deals:
            gains = deal.written.gains(score.rules.scale) if deal.written else []
            yield gains + [0] * (len(score.players) - len(gains))

    def _by_cause(self, parting: Parting, column: str) -> Iterator[tuple[str, Figures]]:
        if result := self.own.deals[parting.place].result:
            before, after = (_prizes(each, parting.place) for each in (self.own, self.scores[column]))
            if any(prizes := less(after, before)):
                yield "the prizes", prizes
            yield kind_of(result), less(less(parting.changes[column], parting.own), prizes)


def _prizes(score: PreferenceScore, place: int) -> Figures:
    """What those of a race add to the gains of a deal."""
    deal, scale = score.deals[place].written, score.rules.scale
    gains = less(deal.gains(scale), deal.without_prizes().gains(scale)) if deal and deal.prize_entries else []
    return [*gains, *[0] * (len(score.players) - len(gains))]


def upsets(own: PreferenceScore, other: PreferenceScore) -> Iterator[Upset]:
    """Where the game could not have gone as it is recorded, had the table played by the other rules.

    Each deal is judged after those before it as they were played, so that one upset does not bring on the rest.
    """
    reader, ended = Reader(other.form.reader.record), False
    for (played, own_game), (deal, game) in zip(_in_turn(own), _in_turn(other), strict=True):
        if game.finished and not own_game.finished and not ended:
            ended = True
            yield Upset("ended", deal.number)
        due = game.course.dealer
        if deal.number > 1 and due not in (own_game.course.dealer, played.seating.dealer):
            yield Upset("dealer", deal.number, game.names[due])
        if fault := _first_fault(reader, deal, game, is_last=deal is other.lines[-1]):
            yield Upset("illegal", deal.number, fault)


def _in_turn(score: PreferenceScore) -> Iterator[tuple[ScoredDeal, Game]]:
    """Each deal, with a copy of the game as it stood before it."""
    game = score.game.restarted(score.rules)
    for line in score.lines:
        if isinstance(line, ScoredChange):
            game.change(line.change)
            continue
        yield line, game.copy()
        if line.written:
            game.write(line.written.result)


def _first_fault(reader: Reader, deal: ScoredDeal, game: Game, is_last: bool) -> str | None:
    assert deal.form
    reader.problems = []
    reader.seat_players(game.names, game.course.table)
    game.course.begin(deal.engine.part, deal.seating.dealer)
    with suppress(ReportedError):
        DealJudge(DealForm(reader, deal.form.node).read(), deal.number, game, is_last).judge()
    return next((problem.message for problem in reader.problems if problem.severity == "error"), None)

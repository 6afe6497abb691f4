"""Where a Preference game could not have gone as it is recorded, had the table played by other rules."""

from collections.abc import Iterator
from contextlib import suppress

from tallyhand.records.comparing import Upset
from tallyhand.records.preference.deal_judge import DealJudge
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.preference.game import Game


def upsets(own: PreferenceScore, other: PreferenceScore) -> Iterator[Upset]:
    """Each deal is judged after those before it as they were played, so that one upset does not bring on the rest."""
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

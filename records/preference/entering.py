"""A typed line, judged at its place in a Preference record."""

from tallyhand.records.preference.keys import PARTS
from tallyhand.records.preference.line import Line
from tallyhand.records.preference.line_keys import KEYWORDS as KEYWORDS
from tallyhand.records.preference.recording import node_of_line
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.records.preference.scorer import Scorer
from tallyhand.records.text.nodes import Mapping
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.line_words import LineError, refuse_errors
from tallyhand.records.values.reader import Reader


def entered(score: PreferenceScore, place: int, reader: Reader) -> tuple[str, Mapping]:
    """The list that the line goes in, and its item there. `place` counts the deals and entries before it."""
    game = score.game_before(place)
    if game.sheet.settled:
        raise LineError(
            "this game is known only by its 'balance', so it has no sheet to go on with", code="contradiction"
        )
    if place < len(score.lines) and isinstance(replaced := score.lines[place], ScoredDeal):
        game.course.begin(replaced.engine.part, replaced.seating.dealer)
    part = game.course.part
    reader.seat_players(game.names, game.course.table)
    reader.players_changed = any(line.change.moves_players for line in score.changes)
    line, scorer = Line(reader, game.course.copy()), Scorer(reader, game, game.rules)
    scorer.add(part, line.node(), is_last=False)
    refuse_errors(reader, line.question)
    [judged] = scorer.lines
    values = judged.form.values() if judged.form else {}
    return PARTS[part], node_of_line(Writer(game.names, players_changed=True), values)

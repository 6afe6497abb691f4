"""Advice from what a player may know: on the decision that a record stops at, and on each that it records."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from tallyhand.library.games import IllegalMoveError
from tallyhand.library.preference import read
from tallyhand.play.advice import Judgement, Option
from tallyhand.play.preference.advice import adviser, opponents, review
from tallyhand.play.preference.advice.evidence import MOST_LAYOUTS, Progress, TooManyLayoutsError
from tallyhand.play.preference.advice.opponents import Opponents
from tallyhand.play.preference.imagining import imagined
from tallyhand.play.scopone import advice as scopone
from tallyhand.play.scopone.review import fair_review
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.scored import ScoredDeal as ScoponeDeal
from tallyhand.records.spelling import folded
from tallyhand.records.values.kinds import WORD
from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.moves import UNKNOWN, Move, Word
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import opened_after
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.lying import Lying
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.view import View as ScoponeView
from tallyhand.rules.wording import joined, listed, msg

_WHERE_MOVES_GO = {
    **dict.fromkeys(("blind", "auction"), msg("the calls so far go in the auction")),
    "whist": msg("the answers so far go in --whists, or in a record's 'answers'"),
    "open": msg("'open' or 'closed' goes in --whists, or in a record's 'open'"),
    "play": msg("all the cards so far go in the plays"),
}
_UNSEEN_EXCHANGE: dict[str, Move] = {"talon": Word.TAKE, "discard": UNKNOWN, "contract": MISERE}
"""A record of a misere with a talon and no discard stops at the exchange, which a defender is past."""


class Asked(NamedTuple):
    """A fair review goes by the first four."""

    seed: int = 0
    effort: int | None = None
    player: str | None = None
    opponents: str | None = None
    """One kind of player for all the others, or one for each from the left, with commas between."""
    exact: bool = False
    jobs: int = 1
    also: tuple[str, ...] = ()
    """Moves to weigh beside the likely ones."""
    looked: bool = False
    """The player has seen their cards, so can no longer call blind."""
    whists: str | None = None
    """The defenders' answers, and `open` or `closed`, where the record lacks them."""
    open_to: Literal["declarer", "defender"] | None = None
    """Who asks, if they give the defenders' hands as lying open."""

    def player_among(self, players: Sequence[str]) -> str | None:
        """As the record spells the name."""
        found = next((each for each in players if folded(each) == folded(self.player or "")), None)
        if self.player and not found:
            raise NoAdviceError(
                msg("{name!r} is not a player; the players are {players}", name=self.player, players=listed(players))
            )
        return found


class NoAdviceError(ValueError):
    """There is no decision that can be advised on. The message says why."""


def tables_of(
    named: str | None, others: int, before: Sequence[Result] = (), seat: Seat | None = None
) -> list[Opponents]:
    """The table that is named, or else those that may have played the deals `before` with this player."""
    if named is None:
        return opponents.inferred(before, seat)
    table = opponents.named(named.lower().replace(",", " ").split())
    if table is None or len(table.styles) not in (1, others):
        raise NoAdviceError(
            msg(
                "{text!r} does not name the opponents: give bold, plain, cautious or a bot such as expert or "
                "club:strong, once for all or once for each of the {others} from your left",
                text=named,
                others=others,
            )
        )
    return [table]


def _tables_in(score: PreferenceScore, deal: ScoredDeal, asked: Asked, seat: Seat) -> list[Opponents]:
    before = [each.written.result for each in score.deals if each.written and each.number < deal.number]
    return tables_of(asked.opponents, len(deal.seating.table) - 1, before, seat)


def options_of(
    view: View | ScoponeView, effort: int | None, seed: int, named: str | None
) -> tuple[Sequence[Option[Any]], Call | None]:
    """For the player in turn, with what they may volunteer, and how high to bid. A record may lack what they know."""
    if isinstance(view, ScoponeView):
        if 4 * view.hand.bit_count() < view.plays_left:
            raise ValueError("the record lacks this player's hand")
        if named is not None:
            raise ValueError("only Preference has a choice of opponents")
        return scopone.advice(view, effort or scopone.THOROUGH.here(), seed).options, None
    if missing := review.cannot_advise(view):
        raise ValueError(f"the record lacks this player's {missing}")
    tables = tables_of(named, len(view.result.seating.table) - 1)
    found = adviser.advise(view, seed, adviser.Budget(effort), imagined(view, Random(0)).volunteered_moves(), tables)
    return found.options, found.up_to


def scopone_advice(given: ScoponeScore | Lying, asked: Asked) -> tuple[ScoponeView | Lying, scopone.Advice]:
    if asked.exact:
        raise NoAdviceError(msg("--exact is for a Preference declarer; 'solve' gives a Scopone ending exactly"))
    view = given if isinstance(given, Lying) else _scopone_view(given, asked)
    return view, scopone.advice(view, asked.effort or scopone.THOROUGH.here(), asked.seed)


def _scopone_view(score: ScoponeScore, asked: Asked) -> ScoponeView:
    """Of the player in turn in the unfinished last deal."""
    player, deal = asked.player_among(score.players), score.deals[-1].engine if score.deals else None
    if deal is None or deal.finished:
        raise NoAdviceError(
            msg("there is no unfinished last deal; add one with a hand, its 'table' and the 'plays' so far")
        )
    name = deal.names[deal.turn]
    if player not in (None, name, score.name_of(deal.turn)):
        raise _out_of_turn(name, player)
    if not deal.is_known(deal.turn):
        raise NoAdviceError(
            msg("it is {name}'s turn, and that hand is not on record; are all the 'plays' there?", name=name)
        )
    return deal.under(score.rules).view(deal.turn, score.match)


def scopone_hint(view: ScoponeView, seed: int) -> scopone.Advice:
    return scopone.advice(view, scopone.PROMPT.here(), seed)


class ScoponeJudge:
    """Of the plays of a record, by what their players knew."""

    def __init__(self, score: ScoponeScore, asked: Asked) -> None:
        self._rules, self._seed, player = score.rules, asked.seed, asked.player_among(score.players)
        self.seats = [seat for seat, name in enumerate(score.seats) if player in (None, name, score.name_of(seat))]
        has_cards = any(deal.engine for deal in score.deals)
        self.guesses = asked.effort or (scopone.PROMPT.here() if has_cards else scopone.PROMPT.plain)

    def judgements(self, deal: ScoponeDeal) -> Iterator[Judgement[Play]]:
        if deal.engine:
            points = deal.score.points if deal.score else (0, 0)
            before = Match(
                self._rules, points=(deal.totals[0] - points[0], deal.totals[1] - points[1]), deals=deal.number - 1
            )
            yield from fair_review(deal.engine.under(self._rules), self.seats, self.guesses, self._seed, before)


class PreferenceJudge:
    """Of the decisions of a record, by what their players knew."""

    def __init__(self, score: PreferenceScore, asked: Asked) -> None:
        self._score, self._asked, player = score, asked, asked.player_among(score.players)
        self.seats = [seat for seat, name in enumerate(score.players) if player in (None, name)]
        self._tables = {
            deal.number: {seat: _tables_in(score, deal, asked, seat) for seat in self.seats}
            for deal in score.deals
            if any(deal.engine.hands)
        }

    def judgements(self, deal: ScoredDeal) -> Iterator[Judgement[Move]]:
        """Raises RuleError at a move that the rules in force would not allow."""
        if tables := self._tables.get(deal.number):
            game, asked = self._score.game_of(deal), self._asked
            yield from review.fair_review(
                deal.engine, game, tables, asked.opponents is not None, asked.seed, asked.effort
            )


def preference_hint(view: View, seed: int, volunteered: Sequence[Move], bots: Sequence[str]) -> adviser.Advice:
    """The `bots` go from the player's left. A program's habits are not known."""
    table = opponents.named(bots)
    return adviser.advise(
        view, seed, adviser.Budget(searches=adviser.SEARCHES / 2), volunteered, [table] if table else ()
    )


def preference_advice(
    score: PreferenceScore, asked: Asked, progress: Progress
) -> tuple[adviser.Advice, adviser.Advice | None]:
    """On the unfinished last deal. A declarer before the first card also gets that on the level of the contract."""
    player, recorded = asked.player_among(score.players), score.deals[-1] if score.deals else None
    if recorded is None or recorded.written or not any(recorded.engine.hands):
        raise NoAdviceError(
            msg("there is no unfinished last deal; add one with the player's 'hands' and the moves so far")
        )
    deal = _position(score, recorded, asked)
    seat = _seat_in_open_play(deal, asked.open_to) if asked.open_to else _seat(deal, player, asked.exact)
    view = _view(deal, recorded, seat)
    effort = adviser.Budget(asked.effort, exact=asked.exact, jobs=asked.jobs, progress=progress)
    tables = _tables_in(score, recorded, asked, seat)
    try:
        if adviser.has_odds(view):
            return adviser.weigh_opening(view, asked.seed, effort, tables)
        also = [*deal.volunteered_moves(), *(_legal(deal, text) for text in asked.also)]
        return adviser.advise(view, asked.seed, effort, also, tables), None
    except TooManyLayoutsError:
        raise NoAdviceError(
            msg(
                "--exact goes through {most:,} layouts at most, as behind a declarer's ten cards and discard; "
                "here more cards are unseen, so raise --effort instead",
                most=MOST_LAYOUTS,
            )
        ) from None


def _position(score: PreferenceScore, recorded: ScoredDeal, asked: Asked) -> Deal:
    """Under the rules in force, and past whatever the player need not be asked."""
    try:
        deal = review.replayed(recorded.engine, score.game_of(recorded))
    except RuleError as error:
        raise NoAdviceError(msg("under these rules the deal cannot have gone so: {why}", why=error.message)) from None
    while asked.open_to == "defender" and recorded.contract == MISERE and deal.phase in _UNSEEN_EXCHANGE:
        deal.push(_UNSEEN_EXCHANGE[deal.phase])
    if asked.whists:
        _answer(deal, asked.whists)
    while deal.phase == "whist" and not deal.hands_known and len(forced := deal.asked_moves()) == 1:
        deal.push(forced[0])
    if deal.phase == "blind" and (asked.looked or (deal.hands[deal.turn] and not deal.hands_known)):
        deal.push(Word.LOOK)  # a record that gives this hand alone is written by someone who has seen it
    if deal.finished:
        raise NoAdviceError(msg("nobody whisted in full, so the deal is over without play"))
    return deal


def _answer(deal: Deal, whists: str) -> None:
    """They come before any plays, for which the record passed over them."""
    cards = [deal.pop() for _ in (deal.play.plays[:] if deal.play else ())]
    if deal.whists is None or (not deal.whists.legal and not deal.whists.calls):
        raise NoAdviceError(msg("--whists needs a contract that can be whisted"))
    while deal.moves[-1] in (Word.CLOSED, UNKNOWN) or deal.whists.calls:
        deal.pop()
    words = WORD.findall(whists)
    try:
        if deal.whists.forced and words[0].lower() in ("open", "closed"):
            while deal.phase == "whist":
                deal.push(deal.asked_moves()[0])
        for word in words:
            deal.push(read(word, "whist"))
        if cards and deal.phase not in ("open", "play"):
            raise NoAdviceError(msg("--whists: cards were played, so these must be all the answers, and one a whist"))
        for card in reversed(cards):
            deal.push(card)
    except (IllegalMoveError, RuleError) as error:
        raise NoAdviceError(joined(": ", ["--whists", error.message])) from None


def _seat(deal: Deal, player: str | None, exact: bool) -> Seat:
    """The player in turn. Before the first card a declarer has odds to ask for, whoever is in turn."""
    names, declarer = deal.seating.names, deal.declarer
    if declarer is not None and deal.play and not deal.play.plays and deal.hands[declarer]:
        is_turn_known = bool(deal.hands[deal.turn]) or deal.turn == deal.seating.resting
        if player == names[declarer] if player else exact or not is_turn_known:
            return declarer
    if player not in (None, names[deal.turn]):
        raise _out_of_turn(names[deal.turn], player)
    return deal.turn


def _seat_in_open_play(deal: Deal, asker: str) -> Seat:
    """The defenders know the same, so either may ask about the card of either."""
    declarer, names = deal.declarer, deal.seating.names
    if declarer is None or deal.phase != "play" or (opening := opened_after(deal.result, deal.rules)) is None:
        raise NoAdviceError(
            msg(
                "the defenders' hands do not lie open here; they do against a misere or a checked ten, "
                "and after --whists such as 'whist pass open'"
            )
        )
    plays = len(deal.view(declarer).plays)
    if plays < opening:
        raise NoAdviceError(msg("the defenders' hands are laid open only once the declarer has led"))
    if asker == "defender" and deal.turn == declarer:
        raise NoAdviceError(joined("; ", [msg("it is the declarer's turn"), _WHERE_MOVES_GO["play"]]))
    if asker == "declarer" and deal.open_talon:
        raise NoAdviceError(
            msg("{name} knows what was put away, so the advice needs the discard", name=names[declarer])
        )
    if asker == "declarer" and plays and deal.turn != declarer:
        raise _out_of_turn(names[deal.turn], names[declarer])
    return declarer if asker == "declarer" else deal.turn


def _view(deal: Deal, recorded: ScoredDeal, seat: Seat) -> View:
    """A declarer who gives a contract but no discard is asking what to discard for it."""
    if seat == deal.declarer and deal.play and not deal.play.plays and deal.talon and deal.open_talon:
        while deal.phase != "discard":
            deal.pop()
    view = deal.view(seat)
    if seat == deal.turn and (missing := review.cannot_advise(view)):
        name = deal.seating.names[view.turn]
        no_hand = msg("it is {name}'s turn, and that hand is not given", name=name)
        why = {
            "hand": joined("; ", [no_hand, _WHERE_MOVES_GO.get(deal.phase, "")]),
            "talon": msg("{name} has seen the talon, so the advice needs it", name=name),
            "discard": msg("{name} knows what was put away, so the advice needs the discard", name=name),
        }
        raise NoAdviceError(why[missing])
    if view.phase in ("talon", "discard") and recorded.contract and recorded.contract.strain is not None:
        return view._replace(contracts=(recorded.contract,))
    return view


def _legal(deal: Deal, text: str) -> Move:
    try:
        trial = deal.copy()
        trial.push(move := read(text, deal.phase))
    except (IllegalMoveError, RuleError) as error:
        raise NoAdviceError(joined(": ", ["--also", error.message])) from None
    if move not in deal.legal_moves():
        raise NoAdviceError(
            msg("--also: {text!r} is not among the moves of the phase '{phase}'", text=text, phase=deal.phase)
        )
    return move


def _out_of_turn(name: str, other: str | None) -> NoAdviceError:
    return NoAdviceError(msg("it is {name}'s turn, not {other}'s", name=name, other=other))

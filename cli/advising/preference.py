"""Advice in Preference: whom a record's last deal is about, and what they are asked."""

from collections.abc import Sequence

from tallyhand.cli.advising.asked import Asked, NoAdviceError
from tallyhand.cli.output import terminal
from tallyhand.cli.pages.advise import Advised
from tallyhand.cli.pages.preference.advise import in_words
from tallyhand.library import preference
from tallyhand.library.games import IllegalMoveError
from tallyhand.play.preference.advice import adviser
from tallyhand.play.preference.advice.adviser import Budget
from tallyhand.play.preference.advice.questions import MOST_LAYOUTS, TooManyLayoutsError
from tallyhand.play.preference.advice.review import cannot_advise, replayed
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.records.values.kinds import WORD
from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.moves import UNKNOWN, Move, Word
from tallyhand.rules.preference.view import View

_BESIDE_EXACT = 6
"""So many times the usual work goes into the leads, for someone who is willing to wait."""
_MISSING = {
    "hand": "it is {name}'s turn, and that hand is not given",
    "talon": "{name} has seen the talon, so the advice needs it",
    "discard": "{name} knows what was put away, so the advice needs the discard",
}
_NEXT = {
    "blind": "the calls so far go in the auction",
    "auction": "the calls so far go in the auction",
    "whist": "the answers so far go in --whists, or in a record's 'answers'",
    "open": "'open' or 'closed' goes in --whists, or in a record's 'open'",
    "play": "all the cards so far go in the plays",
}


def advised(score: PreferenceScore, asked: Asked) -> Advised:
    recorded = score.deals[-1] if score.deals else None
    if recorded is None or recorded.written or not any(recorded.engine.hands):
        raise NoAdviceError("there is no unfinished last deal; add one with the player's 'hands' and the moves so far")
    deal = _position(score, recorded, asked)
    effort = Budget(asked.effort, exact=asked.exact, jobs=asked.jobs, progress=_show_progress)
    view = _bound(deal, recorded, _adviser_of(deal, asked))
    try:
        if adviser.has_odds(view):
            return _with_odds(view, asked.seed, effort)
        also = [*deal.volunteered_moves(), *(_legal(deal, text) for text in asked.also)]
        return in_words(adviser.advise(view, asked.seed, effort, also), asked.seed)
    except TooManyLayoutsError:
        raise NoAdviceError(
            f"--exact goes through {MOST_LAYOUTS:,} layouts at most, as behind a declarer's ten cards and discard; "
            "here more cards are unseen, so raise --effort instead"
        ) from None


def hint(view: View, seed: int, also: Sequence[Move]) -> Advised:
    return in_words(adviser.advise(view, seed, Budget(searches=adviser.SEARCHES / 2), also), seed)


def _with_odds(view: View, seed: int, effort: Budget) -> Advised:
    """Solving every layout again for each lead would take many times as long, so the leads are always sampled."""
    lead = adviser.on_lead(view)
    effort = effort._replace(searches=effort.searches / 2) if lead else effort
    contract = adviser.weigh_contract(view, seed, effort)
    if effort.exact:
        effort = effort._replace(exact=False, searches=_BESIDE_EXACT * effort.searches)
    advice = adviser.advise(lead, seed, effort) if lead else contract
    return in_words(advice, seed, contract)


def _position(score: PreferenceScore, recorded: ScoredDeal, asked: Asked) -> Deal:
    """Under the rules in force, and past whatever the player need not be asked."""
    try:
        deal = replayed(recorded.engine, score.game_of(recorded))
    except RuleError as error:
        raise NoAdviceError(f"under these rules the deal cannot have gone so: {error.message}") from None
    if asked.whists:
        _answer(deal, asked.whists)
    while deal.phase == "whist" and not deal.hands_known and len(forced := deal.asked_moves()) == 1:
        deal.push(forced[0])
    if deal.phase == "blind" and (asked.looked or (deal.hands[deal.turn] and not deal.hands_known)):
        deal.push(Word.LOOK)  # a record that gives this hand alone is written by someone who has seen it
    if deal.finished:
        raise NoAdviceError("nobody whisted in full, so the deal is over without play")
    return deal


def _answer(deal: Deal, whists: str) -> None:
    """They come before any plays, for which the record passed over them."""
    cards = [deal.pop() for _ in (deal.play.plays[:] if deal.play else ())]
    if deal.whists is None or (not deal.whists.legal and not deal.whists.calls):
        raise NoAdviceError("--whists needs a contract that can be whisted")
    while deal.moves[-1] in (Word.CLOSED, UNKNOWN) or deal.whists.calls:
        deal.pop()
    words = WORD.findall(whists)
    try:
        if deal.whists.forced and words[0].lower() in ("open", "closed"):
            while deal.phase == "whist":
                deal.push(deal.asked_moves()[0])
        for word in words:
            deal.push(preference.read(word, "whist"))
        if cards and deal.phase not in ("open", "play"):
            raise NoAdviceError("--whists: cards were played, so these must be all the answers, and one a whist")
        for card in cards:
            deal.push(card)
    except (IllegalMoveError, RuleError) as error:
        raise NoAdviceError(f"--whists: {error.message}") from None


def _adviser_of(deal: Deal, asked: Asked) -> Seat:
    """The player in turn. Before the first card a declarer has odds to ask for, whoever is in turn."""
    names, declarer = deal.seating.names, deal.declarer
    may_ask = declarer is not None and deal.play is not None and not deal.play.plays and bool(deal.hands[declarer])
    is_turn_known = bool(deal.hands[deal.turn]) or deal.turn == deal.seating.resting
    if declarer is not None and may_ask:
        is_meant = asked.player == names[declarer] if asked.player else asked.exact or not is_turn_known
        if is_meant:
            return declarer
    if asked.player not in (None, names[deal.turn]):
        raise NoAdviceError(f"it is {names[deal.turn]}'s turn, not {asked.player}'s")
    return deal.turn


def _bound(deal: Deal, recorded: ScoredDeal, seat: Seat) -> View:
    """The player's view. A declarer who gives a contract but no discard is asking what to discard for it."""
    if seat == deal.declarer and deal.play and not deal.play.plays and deal.talon and deal.open_talon:
        while deal.phase != "discard":
            deal.pop()
    view = deal.view(seat)
    if seat == deal.turn and (missing := cannot_advise(view)):
        how = f"; {_NEXT[deal.phase]}" if missing == "hand" and deal.phase in _NEXT else ""
        raise NoAdviceError(_MISSING[missing].format(name=deal.seating.names[view.turn]) + how)
    if view.phase in ("talon", "discard") and recorded.contract and recorded.contract.strain is not None:
        return view._replace(contracts=(recorded.contract,))
    return view


def _legal(deal: Deal, text: str) -> Move:
    try:
        trial = deal.copy()
        trial.push(move := preference.read(text, deal.phase))
    except (IllegalMoveError, RuleError) as error:
        raise NoAdviceError(f"--also: {error.message}") from None
    if move not in deal.legal_moves():
        raise NoAdviceError(f"--also: {text!r} is not among the moves of the phase '{deal.phase}'")
    return move


def _show_progress(done: int, total: int) -> None:
    terminal.progress("layouts solved", done, total)

"""Advice on a Scopone play, in a player's words."""

from collections.abc import Iterator

from tallyhand.cli.pages.advise import Advised, Reasoned
from tallyhand.cli.pages.scopone.plays import card_text, cards_json, play_json
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.advice import Option
from tallyhand.play.scopone.advice import Advice, Reasons, reasons
from tallyhand.play.scopone.expert import ENDING
from tallyhand.play.scopone.position import MATCH_WIN
from tallyhand.rules.scopone.deck import (
    DIAMONDS,
    OF_VALUE,
    REBELLO,
    SETTEBELLO,
    STANDARD,
    Notation,
    Play,
    diamonds_in,
    named,
    notated,
)
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.scopone.view import View
from tallyhand.rules.wording import count, listed

_KINDS = {"sweeps": "sweeps", "cards": "the cards", "settebello": "the settebello", "primiera": "the primiera"}
_OTHER_SEVENS = OF_VALUE[7] ^ 1 << SETTEBELLO


def in_words(view: View, advice: Advice, seed: int, notation: Notation = STANDARD) -> Advised:
    player, is_certain = view.names[view.seat], view.plays_left <= 2
    seen = f"Hand: {named(view.hand, notation)}", f"Table: {named(view.table, notation) or 'empty'}"
    return Advised(
        game="scopone",
        player=player,
        phase="play",
        question=f"{player} to play, at play {len(view.history) + 1} of {4 * view.rules.hand_size}",
        unit="points",
        options=[_reasoned(view, advice, option, notation) for option in advice.options],
        position=[rules_line(view.rules), *(card_text(line, notation) for line in seen)],
        remarks=[] if is_certain else list(_remarks(view, advice)),
        assumed=[_worth(view.rules), *([] if is_certain else _assumed(advice))],
        guesses=advice.guesses,
        seed=seed,
        exact=is_certain,
        facts={"hand": cards_json(view.hand), "table": cards_json(view.table), "solved": advice.solved},
    )


def assumed_in_review(rules: Rules, guesses: int) -> str:
    return (
        f"{_worth(rules)} A loss is as 'advise' finds it on {guesses:,} guesses at the hidden hands. A cost is with "
        f"the real hands, played on by rules of thumb, and in the last {ENDING} plays with best open play."
    )


def _worth(rules: Rules) -> str:
    cappotto = f" A cappotto counts as {MATCH_WIN} more." if rules.cappotto else ""
    return f"Points are the side's less the other's in the whole deal, whatever the score of the match.{cappotto}"


def _assumed(advice: Advice) -> Iterator[str]:
    yield (
        f"The other hands are guessed {advice.guesses:,} times, each guess as often as it explains the plays so far: "
        "whoever passed up a good capture probably lacked the card."
    )
    if advice.solved:
        yield "All four then play their best with open cards, which is better than a real table plays."
    else:
        yield "All four then play on by the same sound rules of thumb. Other players would give other figures."
    yield "Intervals are 95%, and cover only the luck of the guesses. A risk is that the next player can do it."


def _remarks(view: View, advice: Advice) -> Iterator[str]:
    if view.unseen >> SETTEBELLO & 1:
        seats = [view.seat + step & 3 for step in range(1, min(4, view.plays_left))]
        chances = (f"{view.names[seat]} {_percent(advice.chance(seat, 1 << SETTEBELLO))}" for seat in seats)
        yield f"Who holds the settebello: {', '.join(chances)}."


def _reasoned(view: View, advice: Advice, option: Option[Play], notation: Notation) -> Reasoned:
    play, why = option.move, reasons(view, advice, option.move)
    facts = play_json(play) | {
        "sweep": why.sweep,
        "sweep_risk": why.sweep_risk,
        "settebello_risk": why.settebello_risk,
        "seven_risk": why.seven_risk,
        "shares": advice.shares[play] or None,
    }
    reason = "; ".join([_deed(why, view, notation), *_risks(why, view), *_balance(why, notation)])
    return Reasoned(option, notated(play), reason, facts, notated(play, notation))


def _deed(why: Reasons, view: View, notation: Notation) -> str:
    if not why.won:
        if why.twins and why.strangers:
            return f"lays one of {why.twins + 1} in hand"
        return "takes nothing" if why.strangers else "lays a value that no one else holds"
    rules, prizes = view.rules, []
    if why.won >> SETTEBELLO & 1:
        prizes.append("the settebello")
    if rules.rebello and why.won >> REBELLO & 1:
        prizes.append("the rebello")
    if rules.primiera != "off" and (sevens := (why.won & OF_VALUE[7]).bit_count()) and why.won & _OTHER_SEVENS:
        prizes.append(count(sevens, "seven"))
    if diamonds := (why.won & DIAMONDS).bit_count():
        prizes.append(count(diamonds, "diamond") if notation == STANDARD else f"{diamonds} of {diamonds_in(notation)}")
    cards = f"{'a sweep of' if why.sweep else 'wins'} {why.won.bit_count()} cards"
    return f"{cards}, with {listed(prizes)}" if prizes else cards


def _risks(why: Reasons, view: View) -> Iterator[str]:
    risks = {"a sweep": why.sweep_risk, "the settebello": why.settebello_risk}
    if view.rules.primiera != "off":
        risks["a seven"] = why.seven_risk
    if run := [f"{prize} {_percent(chance)}" for prize, chance in risks.items() if chance]:
        yield f"risks {', '.join(run)}"
    elif view.plays_left > 1:
        yield "no risk of a sweep"


def _balance(why: Reasons, notation: Notation) -> Iterator[str]:
    kinds = _KINDS | {"diamonds": f"the {diamonds_in(notation)}"}
    if why.gains_by:
        yield f"gains most on {kinds[why.gains_by]}"
    if why.loses_by:
        yield f"loses most on {kinds[why.loses_by]}"


def _percent(chance: float) -> str:
    """Only what every guess agrees on is 0% or 100%."""
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"

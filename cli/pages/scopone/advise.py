"""Advice on a Scopone play, in a player's words."""

from collections.abc import Iterator

from tallyhand.cli.pages.advise import Advised, Reasoned, percent
from tallyhand.cli.pages.scopone.plays import card_text, cards_json, play_json
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.advice import Option
from tallyhand.play.scopone.advice import Advice, Reasons, is_certain, reasons
from tallyhand.play.scopone.position import MATCH_WIN
from tallyhand.rules.cards import Cards
from tallyhand.rules.scopone.deal import COMPASS
from tallyhand.rules.scopone.deck import (
    DIAMONDS,
    OF_VALUE,
    REBELLO,
    SETTEBELLO,
    STANDARD,
    Notation,
    Play,
    named,
    notated,
)
from tallyhand.rules.scopone.lying import Lying
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.scopone.view import View
from tallyhand.rules.wording import joined, listed, msg, plural

_OTHER_SEVENS = OF_VALUE[7] ^ 1 << SETTEBELLO
_GAINS_AND_LOSSES = {
    "sweeps": (msg("gains most on sweeps"), msg("loses most on sweeps")),
    "cards": (msg("gains most on the cards"), msg("loses most on the cards")),
    "diamonds": (msg("gains most on the diamonds"), msg("loses most on the diamonds")),
    "settebello": (msg("gains most on the settebello"), msg("loses most on the settebello")),
    "primiera": (msg("gains most on the primiera"), msg("loses most on the primiera")),
}
_IN_ITALIAN = _GAINS_AND_LOSSES | {"diamonds": (msg("gains most on the denari"), msg("loses most on the denari"))}


def in_words(view: View | Lying, advice: Advice, notation: Notation) -> Advised:
    hand = msg("Hand: {cards}", cards=named(view.hand, notation))
    table = msg("Table: {cards}", cards=named(view.table, notation)) if view.table else msg("Table: empty")
    exact, is_relative = is_certain(view), isinstance(view, Lying) and not view.is_whole
    score = view.totals[view.seat & 1], view.totals[~view.seat & 1]
    assumed = [msg("No card is hidden.") if exact else _evidence(advice)]
    assumed += [_on_the_score(*score)] if advice.match else on_cappotto(view.rules)
    if isinstance(view, Lying):
        player, question = COMPASS[view.seat] if len(view.seats) == 1 else "", msg("Your play, as the table lies now")
        remarks = list(_not_given(view))
    else:
        player, plays = view.names[view.seat], 4 * view.rules.hand_size
        question = msg(
            "{name} to play, at play {number} of {plays}", name=player, number=len(view.history) + 1, plays=plays
        )
        remarks = [_settebello(view, advice)] if view.unseen >> SETTEBELLO & 1 and not exact else []
    return Advised(
        game="scopone",
        player=player,
        phase="play",
        question=question,
        unit="points",
        options=[_reasoned(view, advice, option, notation, is_relative) for option in advice.options],
        position=[rules_line(view.rules), card_text(hand, notation), card_text(table, notation)],
        remarks=remarks,
        assumed=assumed,
        guesses=advice.guesses,
        exact=exact,
        is_italian=notation != STANDARD,
        facts={
            "hand": cards_json(view.hand),
            "table": cards_json(view.table),
            "solved": advice.solved,
            "score": list(score) if advice.match else None,
            "relative": is_relative,
        },
    )


def _on_the_score(ours: int, theirs: int) -> str:
    return msg(
        "At {ours} to {theirs} these are not the deal's own points: each result is weighed by what it does for the "
        "match, with equal sides in later deals.",
        ours=ours,
        theirs=theirs,
    )


def _not_given(view: Lying) -> Iterator[str]:
    taken = view.at(view.seats[-1]).taken
    drawn = {
        msg("your seat (--seat)"): len(view.seats) > 1,
        msg("the cards that went unseen (--gone)"): view.gone.bit_count() < taken,
        msg("who took what (--ours, --theirs)"): sum(view.piles).bit_count() < taken,
        msg("who took last (--took-last)"): view.took_last is None and taken and view.table,
    }
    if any(drawn.values()):
        yield msg("Not given, and so drawn at random: {facts}.", facts=joined("; ", filter(drawn.get, drawn)))
    if view.sweeps is None and taken:
        yield msg("No earlier sweep is counted (--sweeps).")
    if not view.is_whole:
        yield msg("So the points are counted from the best play's, and say nothing of who wins the deal.")


def on_cappotto(rules: Rules) -> list[str]:
    return [msg("A cappotto counts as {points} more.", points=MATCH_WIN)] if rules.cappotto else []


def _evidence(advice: Advice) -> str:
    guessed = plural(
        "The other hands are guessed {n:,} time.", "The other hands are guessed {n:,} times.", advice.guesses
    )
    solved = msg("Each guess is solved with open cards.") if advice.solved else ""
    return joined(" ", [guessed, solved, msg("Intervals are 95%.")])


def _settebello(view: View, advice: Advice) -> str:
    seats = [view.seat + step & 3 for step in range(1, min(4, view.plays_left))]
    chances = (joined(" ", [view.names[seat], percent(advice.chance(seat, 1 << SETTEBELLO))]) for seat in seats)
    return msg("Who holds the settebello: {chances}.", chances=joined(", ", chances))


def _reasoned(
    view: View | Lying, advice: Advice, option: Option[Play], notation: Notation, is_relative: bool
) -> Reasoned:
    play, why = option.move, reasons(view, advice, option.move)
    match = None if is_relative else advice.match.get(play)
    facts = play_json(play) | {
        "sweep": why.sweep,
        "sweep_risk": why.sweep_risk,
        "settebello_risk": why.settebello_risk,
        "seven_risk": why.seven_risk,
        "shares": None if is_relative else advice.shares[play] or None,
        "match": match,
    }
    kinds = _GAINS_AND_LOSSES if notation == STANDARD else _IN_ITALIAN
    balance = kinds[why.gains_by][0] if why.gains_by else kinds[why.loses_by][1] if why.loses_by else ""
    chance = ""
    if match is not None:  # guesses that all agree are no certainty
        chance = msg(
            "wins the match in {chance}", chance=percent(match if is_certain(view) else min(max(match, 0.001), 0.999))
        )
    reason = joined("; ", [_deed(why, view.rules, notation), _risks(why, view), balance, chance])
    return Reasoned(option, notated(play), reason, facts, notated(play, notation))


def _deed(why: Reasons, rules: Rules, notation: Notation) -> str:
    if not why.won:
        if why.twins and why.strangers:
            return msg("lays one of {n} in hand", n=why.twins + 1)
        return msg("takes nothing") if why.strangers else msg("lays a value that no one else holds")
    cards, prizes = why.won.bit_count(), list(_prizes(why.won, rules, notation))
    deed = plural("wins {n} card", "wins {n} cards", cards)
    if why.sweep:
        deed = plural("a sweep of {n} card", "a sweep of {n} cards", cards)
    return msg("{deed}, with {prizes}", deed=deed, prizes=listed(prizes)) if prizes else deed


def _prizes(won: Cards, rules: Rules, notation: Notation) -> Iterator[str]:
    if won >> SETTEBELLO & 1:
        yield msg("the settebello")
    if rules.rebello and won >> REBELLO & 1:
        yield msg("the rebello")
    if rules.primiera != "off" and won & _OTHER_SEVENS:
        yield plural("{n} seven", "{n} sevens", (won & OF_VALUE[7]).bit_count())
    if n := (won & DIAMONDS).bit_count():
        yield (
            plural("{n} diamond", "{n} diamonds", n)
            if notation == STANDARD
            else plural("{n} of denari", "{n} of denari", n)
        )


def _risks(why: Reasons, view: View | Lying) -> str:
    risks = [(msg("a sweep"), why.sweep_risk), (msg("the settebello"), why.settebello_risk)]
    if view.rules.primiera != "off":
        risks.append((msg("a seven"), why.seven_risk))
    if run := [joined(" ", [prize, percent(chance)]) for prize, chance in risks if chance]:
        return msg("risks {risks}", risks=joined(", ", run))
    return msg("no risk of a sweep") if view.plays_left > 1 else ""

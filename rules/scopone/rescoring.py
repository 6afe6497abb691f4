"""A deal that is not known card by card, under other rules than it was counted by."""

from dataclasses import replace

from tallyhand.rules.engine import RuleError
from tallyhand.rules.house_rules import departures
from tallyhand.rules.scopone.deck import value_of
from tallyhand.rules.scopone.points import Haul, Score, score, total_of
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.wording import msg

_OF_SWEEPS = {"last-card-sweep", "ace"}
_OF_PRIMIERA = {"primiera", "primiera-courts", "primiera-by"}


def rescored(counted: Score, rules: Rules) -> Score:
    """Raises RuleError if the rules have a point that the counts do not give."""
    if counted.hauls is None:
        for name in _other_points(counted.rules, rules):
            message = msg(
                "the switch '{switch}' is changed, but the points alone do not show what that would give", switch=name
            )
            raise RuleError("cannot-score", message, "points")
        return counted._replace(rules=rules)
    ours, theirs = counted.hauls
    if ours.primiera_cards is None:
        return score(counted.hauls, replace(rules, primiera_courts=counted.rules.primiera_courts))
    return score((_with_total(ours, rules), _with_total(theirs, rules)), rules)


def left_as_counted(counted: Score, rules: Rules, from_piles: bool) -> set[str]:
    """The changed switches that might have given other points, if more were known."""
    own, hauls, in_doubt = counted.rules, counted.hauls, set(_OF_SWEEPS)
    if hauls is None or hauls[0].primiera is None:
        in_doubt |= _OF_PRIMIERA
    elif not from_piles and not all(_shows_its_best(haul, own) for haul in hauls):
        in_doubt.add("primiera-courts")
    if rules.primiera == "off":
        in_doubt -= _OF_PRIMIERA
    is_raised = rules.napola and rules.napola_limit > own.napola_limit
    if hauls and not from_piles and is_raised and any(haul.napola == own.napola_limit for haul in hauls):
        in_doubt.add("napola-limit")
    return in_doubt & departures(rules, own).keys()


def _other_points(own: Rules, rules: Rules) -> list[str]:
    """The switches by which one of them has a point that the other lacks."""
    differs = {
        "primiera": (own.primiera == "off") != (rules.primiera == "off"),
        "napola": own.napola != rules.napola,
        "napola-limit": own.napola and own.napola_limit != rules.napola_limit,
        "rebello": own.rebello != rules.rebello,
    }
    return [name for name in differs if differs[name]]


def _with_total(haul: Haul, rules: Rules) -> Haul:
    return haul._replace(primiera=total_of(haul.primiera_cards or (), rules.primiera_courts))


def _shows_its_best(haul: Haul, own: Rules) -> bool:
    """Where the courts count alike, a side that shows a jack or a queen may hold the king too."""
    if haul.primiera_cards is None:
        return False
    return own.primiera_courts == "graded" or all(value_of(card) not in (8, 9) for card in haul.primiera_cards)

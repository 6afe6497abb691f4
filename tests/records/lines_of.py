"""A judged deal as the line that a scorer would type for it."""

from functools import lru_cache

from tallyhand.records.keeping import Kept
from tallyhand.records.preference.scored import ScoredChange
from tallyhand.records.scopone.scored import Adjustment
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.result import Part

FLAGS = ["blind", "no-talon", "talon-refused", "invited", "all-to-pool", "conceded", "no-discard", "last-lap"]
RUSSIAN = {"S": "п", "C": "т", "D": "б", "H": "ч", "NT": "бк", "misere": "мизер", "all-pass": "расп"}


def preference_line(line, names, russian=False):
    """`names` are as they are typed."""
    if isinstance(line, ScoredChange):
        return _entry(line.change, names)
    result, form = line.result, line.form
    contract, tricks = str(result.contract), {} if result.unplayed else result.tricks or {}
    for english, word in RUSSIAN.items() if russian else ():
        contract = contract.replace(english, word)
    words = [contract]
    if result.declarer is None:
        words += [tricks[seat] for seat in result.seating.active if tricks]
    else:
        words[:0] = [] if result.part is Part.FIRST_HALF else [names[result.declarer]]
        words += _defence(result, tricks, names, russian)
    words += [flag for flag in FLAGS if getattr(result, flag.replace("-", "_"))]
    keys = {
        "open": {True: "true", False: "false"}.get(form.open),
        "dealer": form.dealer is not None and names[form.dealer],
        "revoke": form.revoke is not None and names[form.revoke],
        "blind-pass": " ".join(names[seat] for seat in result.blind_pass),
        "table-talk": " ".join(names[seat] for seat in result.table_talk),
        "misdeals": form.misdeals,
        "talon-tricks": form.talon_tricks is not None and str(form.talon_tricks),
        "talon": " ".join(NAMES[card] for card in form.talon or ()),
        "penalties": " ".join(f"{names[seat]} {figure(each)}" for seat, each in (form.penalties or {}).items()),
        "auction": " ".join(map(str, form.auction or ())),
    }
    return " ".join(map(str, [*words, *(f"{key} {value}" for key, value in keys.items() if value)]))


def _defence(result, tricks, names, russian):
    whisters, own = result.whisters, tricks.get(result.declarer)
    if result.half_whister is not None:
        return [names[result.half_whister], "полвиста" if russian else "half"]
    if whisters == ():
        return ["пас" if russian else "pass"]
    if len(whisters or ()) == 2 and tricks.keys() >= set(whisters):
        return [f"{names[seat]} {tricks[seat]}" for seat in whisters]
    return [*([] if own is None else [own]), *(names[seat] for seat in whisters or ())]


def _entry(change, names):
    words = [] if change.leaves is None else ["leaves", names[change.leaves]]
    words += [] if change.joins is None else ["joins", change.joins]
    for column in ("pool", "hill", "whists"):
        entries = [each for each in change.adjustments if each.column == column]
        words += [column] if entries else []
        for each in entries:
            words += [names[each.player], *([] if each.against is None else [names[each.against]]), figure(each.amount)]
    return " ".join(words)


def scopone_line(entry, score):
    names, form = [f'"{name}"' for name in score.players], entry.form
    if isinstance(entry, Adjustment):
        return "adjust {} {}".format(*entry.points)

    def said(value):
        if isinstance(value, tuple):
            return names[value.index(True)] if any(value) else "tie"
        if isinstance(value, dict):
            return " ".join(f"{names[side]} {said(each)}" for side, each in value.items())
        return " ".join(score.notation[card] for card in value) if isinstance(value, list) else str(value)

    keys = {"points": form.points, "sweeps": form.sweeps} | (form.counts.values() if form.counts else {})
    keys["pile"] = {side: cards_in(pile) for side, pile in (form.piles or {}).items() if pile} or None
    keys["dealer"] = form.dealer
    by_name = ("settebello", "rebello", "dealer")
    return " ".join(
        f"{key} {names[value] if key in by_name else said(value)}"
        for key, value in keys.items()
        if value not in (None, {})
    )


@lru_cache
def kept(record):
    return Kept(record, "f")


@lru_cache
def outcome(record, line):
    return figures_of(kept(record).add(line).kept.score)


def figures_of(score):
    """What a record comes to, however its keys are spelt."""
    if score.form.game == "scopone":
        return score.points, [deal.score.awards for deal in score.deals]
    return score.sheet, [(deal.contract, deal.declarer) for deal in score.deals]

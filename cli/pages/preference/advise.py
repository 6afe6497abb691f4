"""Advice on a decision of Preference, in words."""

from collections.abc import Iterator

from tallyhand.cli.output.page import CardText, Json, Table
from tallyhand.cli.pages.advise import Advised, Reasoned
from tallyhand.cli.pages.preference.hands import in_order, with_cards
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.preference.advice.adviser import Advice, Odds, Prospect, talon_help
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE
from tallyhand.rules.preference.deck import SUIT_NAMES, TRICKS, named
from tallyhand.rules.preference.moves import Move, Word, notated
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, is_whisted, opened_after
from tallyhand.rules.wording import count, either, listed

# MERGED Why an option of Preference is worth what it is, in a player's terms.

_WITH_SUITS = 3
"""For so many options a misere is played out, to see where it is caught."""
_THEN = {Word.INVITE: "share it with the dealer, and play", Word.ALL_TO_POOL: "all in the pool, and play"}


def percent(chance: float) -> str:
    """Rounding makes no certainty."""
    if 1e-9 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def _among(advice: Advice, chance: float) -> str:
    """Nor does a sample."""
    if advice.evidence.exact or 1e-9 < chance < 1 - 1e-9:
        return percent(chance)
    return "all layouts tried" if chance > 0.5 else "no layout tried"


def reasoned(advice: Advice) -> list[Reasoned]:
    found = []
    for place, option in enumerate(advice.options):
        move, prospect = option.move, advice.prospect(option.move)
        suits = advice.caught_in(move) if prospect.contract == MISERE and place < _WITH_SUITS else []
        facts = {
            "contract": str(prospect.contract),
            "makes": prospect.makes,
            "mean_tricks": prospect.tricks,
            **({"discard": named(prospect.discard).split()} if prospect.discard else {}),
            **({"caught_in": [SUIT_NAMES[suit] for suit in suits]} if suits else {}),
        }
        if advice.question.view.phase in ("blind", "auction"):
            facts |= {"declares": prospect.declares, "all_pass": prospect.all_pass}
        found.append(Reasoned(option, notated(move), _reason(advice, move, prospect, suits), facts))
    return found


def _reason(advice: Advice, move: Move, prospect: Prospect, suits: list[int]) -> str:
    phase, fate = advice.question.view.phase, _fate(advice, prospect, suits)
    if move is Word.CONCEDE:
        return f"give up {prospect.contract} without play"
    if phase in ("blind", "auction"):
        return _of_a_call(move, prospect, fate)
    if isinstance(move, Whist):
        return _of_an_answer(advice, move)
    if move is Word.TAKE:
        return f"discard {named(prospect.discard)} and play {prospect.contract}: {fate}"
    if isinstance(move, Word) and move in _THEN:
        return f"{_THEN[move]} {prospect.contract}: {fate}"
    if phase in ("talon", "discard"):
        return f"then play {prospect.contract}: {fate}"
    if phase == "level":
        return f"{fate}; the figure is against a random hand at this level"
    if prospect.makes is None:
        return f"you end with {prospect.tricks:.1f} tricks on average"
    if prospect.declares:
        return f"{fate}; you take {prospect.tricks:.1f} tricks on average"
    beaten = fate if prospect.contract == MISERE else f"beaten in {_among(advice, max(0.0, 1 - prospect.makes))}"
    return f"{prospect.contract} is {beaten}; the declarer takes {prospect.tricks:.1f} on average"


def _fate(advice: Advice, prospect: Prospect, suits: list[int]) -> str:
    if prospect.makes is None:
        return ""
    if prospect.contract != MISERE:
        return f"made in {_among(advice, prospect.makes)}"
    where = f", mostly in {either(SUIT_NAMES[suit] for suit in suits)}" if suits else ""
    return f"caught in {_among(advice, max(0.0, 1 - prospect.makes))}{where}"


def _of_a_call(move: Move, prospect: Prospect, fate: str) -> str:
    if prospect.declares:
        which = "" if isinstance(move, Call) and move.bid == MISERE else f", most often {prospect.contract}"
        return f"you declare in {percent(prospect.declares)}{which}: {fate}"
    if prospect.all_pass:
        return f"an all-pass in {percent(prospect.all_pass)}, where you take {prospect.tricks:.1f} tricks on average"
    return f"you defend, and the contract is beaten in {percent(1 - (prospect.makes or 0))}"


def _of_an_answer(advice: Advice, answer: Whist) -> str:
    odds = advice.odds(answer)
    if answer is Whist.WHIST:
        does_duty = sum(odds.chances[: TRICKS - odds.contract.duty + 1])
        duty = count(odds.contract.duty, "trick")
        return f"the defence takes its {duty} in {percent(does_duty)}, and beats it in {percent(1 - odds.makes)}"
    if advice.whists_again(answer) and answer is Whist.PASS:
        return "then take the whist back, if your partner half-whists"
    return "nothing on your hill" if answer is Whist.PASS else "half the duty's whists, and nothing on your hill"


_QUESTIONS = {
    "blind": "to look, or to call blind",
    "auction": "to call",
    "level": "to name a level",
    "talon": "to take the talon or leave it",
    "discard": "to discard",
    "contract": "to name the contract",
    "whist": "to whist or pass",
    "open": "to play open or closed",
    "play": "to play",
}
_BEYOND_HELP = 0.15
"""For a bid that is made less often than this, no talon card is worth naming."""
OPEN_PLAY = (
    "All three play their best with open cards. That is a harder defence than a real table's, "
    "and also a declarer who never guesses wrong."
)
_ALL_PASS = "An all-pass has no exact answer: all three play on by one quick rule, each seeing only their own hand."
_WHIST_ON_DUTY = "Defenders whist just when they can do their duty."
_BY_COUNTING = "Later calls, the exchange and the contract are chosen by counting tricks."
_ASSUMED = {
    "blind": [OPEN_PLAY, _BY_COUNTING, _WHIST_ON_DUTY],
    "auction": [OPEN_PLAY, _BY_COUNTING, _WHIST_ON_DUTY, "A jump only takes contracts away; --also weighs one."],
    "level": [OPEN_PLAY, "Each level is played once, so its worth is what this hand gains at it over a random hand."],
    "talon": [OPEN_PLAY, _WHIST_ON_DUTY],
    "discard": [OPEN_PLAY, _WHIST_ON_DUTY, "Only the most promising discards are weighed; --also adds one."],
    "contract": [OPEN_PLAY, _WHIST_ON_DUTY],
    "whist": [
        OPEN_PLAY,
        "The declarer bids soundly; a bold one goes down more often.",
        "The other defender answers by counting, and the pair's tricks are shared by strength.",
    ],
    "open": [
        "Both ways are played by a beginner's maxims, as best play sees all the cards anyway. It is a rough guide."
    ],
    "play": [OPEN_PLAY],
}


def in_words(advice: Advice, seed: int, levels: Advice | None = None) -> Advised:
    """`levels` is of a declarer's contract and the others of its strain, before the first card."""
    view = advice.question.view
    odds = levels.odds(view.result.contract) if levels else None
    names = view.result.seating.names
    question = "to look at the odds" if odds and view.phase == "contract" else _QUESTIONS[view.phase]
    return Advised(
        "preference",
        names[view.seat],
        view.phase,
        f"{names[view.seat]} {question}" + (f" from {names[view.turn]}'s hand" if view.turn != view.seat else ""),
        "whists",
        reasoned(advice),
        [rules_line(view.rules), *(with_cards(line, names) for line in _position(view, odds is not None))],
        list(
            map(
                CardText, [*_remarks(advice, odds), *(_better_level(levels) if levels and levels is not advice else ())]
            )
        ),
        list(_assumed(advice, odds)),
        advice.evidence.layouts,
        seed,
        advice.evidence.exact,
        [_odds_table(odds)] if odds else [],
        _odds_json(odds) if odds else {},
    )


def _position(view: View, is_named: bool) -> Iterator[str]:
    names, result = view.result.seating.names, view.result
    for seat, hand in enumerate(view.hands):
        if hand:
            yield f"{'Your hand' if seat == view.seat else names[seat]}: {named(hand)}"
    if view.calls:
        yield "Auction: " + ", ".join(f"{names[seat]} {call}" for seat, call in view.calls)
    if view.talon and view.phase != "discard" and not view.discard:
        yield f"Talon: {in_order(view.talon)}"
    if view.discard:
        yield f"Put away: {named(view.discard)}"
    if result.declarer is not None and (is_named or view.contract_is_named):
        whists = "".join(f"; {names[seat]} {call}" for seat, call in view.whists)
        yield f"{names[result.declarer]} plays {result.contract}{whists}"
    if any(view.taken):
        yield "Tricks: " + ", ".join(f"{names[seat]} {view.taken[seat]}" for seat in result.seating.table)
    if view.trick:
        yield "On the table: " + ", ".join(f"{names[seat]} {in_order([card])}" for seat, card in view.trick)


def _remarks(advice: Advice, odds: Odds | None) -> Iterator[str]:
    view = advice.question.view
    bids = [move for move in advice.plans if isinstance(move, Call) and not move.no_talon and view.phase == "auction"]
    for call, bid in {call.bid == MISERE: (call, call.bid) for call in reversed(bids) if call.bid}.values():
        cards, chance = talon_help(view.hand, bid)
        if cards and (advice.prospect(call).makes or 0) > _BEYOND_HELP:
            what = "a misere" if bid == MISERE else "a contract"
            yield f"Talon cards that help {what}: {named(cards)}. One or both come {percent(chance)} of the time."
    if odds:
        width = "" if odds.exact else f", give or take {100 * odds.makes_ci95:.1f}"
        share = f"{odds.makes:.2%}" if odds.exact else f"{odds.makes:.1%}"
        yield f"With best open play {odds.contract} is made in {share} of layouts{width}."
    if odds and view.phase == "play":
        yield "That finds the best lead in each layout, so one lead for them all may do worse."


def _better_level(levels: Advice) -> Iterator[str]:
    best, named = levels.options[0], levels.question.view.result.contract
    if not (own := next(each for each in levels.options if each.move == named)).may_be_best:
        yield f"Naming {best.move} instead is worth {own.behind:.1f} whists more."


def _assumed(advice: Advice, odds: Odds | None) -> Iterator[str]:
    view, found = advice.question.view, advice.evidence
    result = view.result
    if view.phase == "play" and result.contract == ALL_PASS:
        yield _ALL_PASS
    else:
        is_misere = all(outcome.contract == MISERE for outcome in found.examples[0][1]) and result.declarer is not None
        yield from (line for line in _ASSUMED[view.phase] if not (is_misere and line is _WHIST_ON_DUTY))
    if view.phase == "play" and result.whisters is None and is_whisted(result.contract, view.rules):
        yield "Both defenders whist." if view.plays or view.seat != result.declarer else _WHIST_ON_DUTY
    if len(advice.question.side) > 1:
        yield "The defenders are one side, and the whists are what the two gain together."
    if view.phase == "play" and opened_after(result, view.rules) in range(len(view.plays) + 1):
        defenders = result.seating.defenders(result.declarer or 0)
        if guessed := [result.seating.names[seat] for seat in defenders if view.hands[seat] is None]:
            yield f"The cards of {listed(guessed)} lie open, but are not given; a record can give them."
    if view.phase == "blind" or (view.phase == "auction" and result.blind_pass):
        yield "The whists are those of this deal, and in a whole game the bots' estimate of the bombs it earns."
    elif view.phase != "level":
        yield "The whists are those of this deal alone."
    likely = "those that fit what the others did count for more" if advice.is_weighted else "all count the same"
    if odds and odds.exact and not found.exact:
        yield f"The tricks are from all {odds.layouts:,} layouts, and the leads from {found.layouts:,}; {likely}."
    elif found.layouts == 1:
        yield "No card is hidden."
    elif found.exact:
        yield f"All {found.layouts:,} layouts of the unseen cards are solved, and {likely}."
    else:
        yield f"{found.layouts:,} layouts of the unseen cards are drawn, and {likely}. Intervals are 95%."


def _odds_table(odds: Odds) -> Table:
    rows, decimals = [], 2 if odds.exact else 1
    for tricks, (chance, width) in enumerate(zip(odds.chances, odds.ci95, strict=True)):
        if chance:
            so_far = sum(odds.chances[: tricks + 1] if odds.contract == MISERE else odds.chances[tricks:])
            interval = [] if odds.exact else [f"{100 * width:.1f}"]
            rows.append([count(tricks, "trick"), _share(chance, decimals), *interval, _share(so_far, decimals)])
    header = ["You take", "Chance", *([] if odds.exact else ["Give or take"])]
    return Table([*header, "Or fewer" if odds.contract == MISERE else "Or more"], rows, "r" * (len(header) + 1))


def _share(chance: float, decimals: int) -> str:
    least = 10.0 ** -(decimals + 2)
    return f"<{least:.{decimals}%}" if chance < least else f"{chance:.{decimals}%}"


def _odds_json(odds: Odds) -> Json:
    return {
        "contract": str(odds.contract),
        "makes": odds.makes,
        "makes_ci95": odds.makes_ci95,
        "tricks": odds.chances,
        "tricks_ci95": odds.ci95,
        "tricks_layouts": odds.layouts,
        "tricks_exact": odds.exact,
    }

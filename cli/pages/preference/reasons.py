"""Why an option of Preference is worth what it is, in a player's terms."""

from tallyhand.cli.pages.advice import Reasoned
from tallyhand.play.preference.advice.adviser import Advice
from tallyhand.play.preference.advice.prospects import Prospect
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deck import SUIT_NAMES, TRICKS, named
from tallyhand.rules.preference.moves import Move, Word, notated
from tallyhand.rules.preference.whisting import Whist
from tallyhand.rules.wording import count, listed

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
    where = f", mostly in {listed((SUIT_NAMES[suit] for suit in suits), 'or')}" if suits else ""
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

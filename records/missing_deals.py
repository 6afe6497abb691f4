"""One deal left out puts every later dealer out of turn. That is said once, rather than at each deal that it spoils."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Protocol, TypeAlias, TypeVar

from tallyhand.records.problems import Problem
from tallyhand.records.values.reader import Reader
from tallyhand.rules.wording import joined, msg

Skips: TypeAlias = Mapping[int, int]
"""By a deal's number, how many more places the deal had moved on before it than the record shows."""

NO_SKIPS: Skips = MappingProxyType({})
_MOST_SKIPS = 3


class _Scorer(Protocol):
    def dealer_of(self, number: int) -> str: ...


S = TypeVar("S", bound=_Scorer)


def judged_minding_the_dealer(reader: Reader, judge: Callable[[Skips], S], players: int) -> S:
    """Judge the deals, and if several have errors, see whether another dealer for the first of them explains those."""
    start, before = len(reader.problems), reader.errors
    scorer = judge(NO_SKIPS)
    if reader.errors < before + 2:
        return scorer
    found, skips, causes = reader.problems[start:], dict(NO_SKIPS), list[Problem]()

    def trial(more: Skips) -> tuple[list[Problem], S, Skips]:
        del reader.problems[start:]
        other = judge(skips | dict(more))
        return reader.problems[start:], other, more

    while len(skips) < _MOST_SKIPS and len(spoilt := _spoilt(found, after=max(skips, default=0))) > 1:
        first = spoilt[0]
        trials = [trial({first: step}) for step in range(1, players)]
        left, other, more = min(trials, key=lambda each: _clean_until(each[0], first))
        now_spoilt = _spoilt(left, after=first - 1)
        if now_spoilt and now_spoilt[0] <= spoilt[1]:  # it must explain at least two deals, and spoil none between
            break
        cause = next(each for each in found if each.deal == first and each.withholds_score)
        advice = _advice(other.dealer_of(first), more[first], players)
        causes.append(cause._replace(message=joined("; ", (cause.message, advice))))
        found, skips = left, skips | dict(more)
    reader.problems[start:] = causes + found
    reader.errors = before + sum(each.withholds_score for each in causes + found)
    return scorer


def _spoilt(problems: list[Problem], after: int) -> list[int]:
    return sorted({each.deal for each in problems if each.deal and each.deal > after and each.withholds_score})


def _clean_until(problems: list[Problem], first: int) -> tuple[float, int]:
    """The lowest is the best: the later the next error comes, and then the fewer there are."""
    spoilt = _spoilt(problems, after=first - 1)
    return -(spoilt[0] if spoilt else float("inf")), len(spoilt)


def _advice(dealer: str, step: int, players: int) -> str:
    if step == players - 1:
        return msg(
            "this deal and later ones fit if {dealer} dealt it, so a deal before it may be written twice; "
            "otherwise name its 'dealer'",
            dealer=dealer,
        )
    return msg(
        "this deal and later ones fit if {dealer} dealt it, so a deal may be missing before it; "
        "otherwise name its 'dealer'",
        dealer=dealer,
    )

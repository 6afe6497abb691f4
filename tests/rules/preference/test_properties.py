"""What holds of any game, under any switches."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tallyhand.rules.house_rules import switches_of
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.result import Result, Seating
from tallyhand.rules.preference.switches import PRESETS
from tests.records_by_hand import PLAYERS


@st.composite
def games(draw):
    rng, rules = Random(draw(st.integers())), draw(st.sampled_from(list(PRESETS.values())))
    for switch in rng.sample(list(switches_of(rules).values()), 6):
        if switch.is_flag or switch.words:
            rules = replace(rules, **{switch.attribute: rng.choice(switch.words or (True, False))})
    rules = replace(rules, scale=rng.choice((1, 2)), target=rng.choice((None, 4, 10)))
    game, results = Game.new(PLAYERS[: draw(st.integers(3, 4))], rules), []
    while len(results) < 25:
        result = completed(any_result(rng, game.course.seating), game.course.terms)
        if not faults(result, game.course.terms):
            game.write(result)
            results.append(result)
    return game, results


def any_result(rng, seating):
    def rarely():
        return rng.random() < 0.08

    low, high = sorted((rng.randint(0, 10), rng.randint(0, 10)))
    tricks = dict(zip(rng.sample(seating.active, 3), (low, high - low, 10 - high), strict=True))
    if rng.random() < 0.25:
        return Result(seating, ALL_PASS, tricks=tricks, blind_pass=seating.active[: rng.randint(0, 3) * rarely()])
    declarer = max(tricks, key=tricks.get) if rng.random() < 0.8 else seating.eldest
    return Result(
        seating,
        rng.choice((*BIDS[:10], *BIDS, MISERE)),
        declarer=declarer,
        whisters=tuple(rng.sample(seating.defenders(declarer), rng.randint(0, 2))),
        tricks=tricks,
        talon_tricks=rng.randint(0, 3),
        misdeals=int(rarely()),
        **{flag: rarely() for flag in ("blind", "invited", "talon_refused", "all_to_pool", "conceded")},
    )


changed = lru_cache(replace)


def history(game, results, **switches):
    again = Game.new(game.names, changed(game.rules, **switches))
    for result in results:
        again.write(result)
        yield again


@given(games())
def test_balances_sum_to_zero_after_every_deal(played):
    assert {sum(game.balances) for game in history(*played)} == {0}


@given(games())
def test_the_sheet_is_the_sum_of_the_entries(played):
    game, results = played
    again = Game.new(game.names, game.rules)
    total = game.start.plus(entry for result in results for entry in again.write(result).entries)
    assert (total.pool, total.hill, total.whists) == (game.sheet.pool, game.sheet.hill, game.sheet.whists)
    assert min(total.hill) >= 0


@given(games(), st.sampled_from(["passers", "anyone"]))
def test_aid_moves_no_balance_deal_by_deal(played, aid):
    game, results = played
    for before, result in zip(history(game, results, aid=aid), results[1:], strict=False):
        with_aid, without = (Game.new(game.names, changed(game.rules, aid=each), before.sheet) for each in (aid, "off"))
        with_aid.write(result)
        without.write(result)
        assert with_aid.balances == without.balances


@given(games(), st.sampled_from(list(CONVENTIONS)))
def test_a_convention_never_changes_a_pool_or_a_hill(played, convention):
    game, results = played
    *_, other = history(game, results, convention=convention)
    assert (other.sheet.pool, other.sheet.hill, other.sheet.bombs) == (
        game.sheet.pool,
        game.sheet.hill,
        game.sheet.bombs,
    )


@given(games())
def test_amnesty_changes_no_balance_of_a_deal(played):
    game, results = played
    for result in results:
        [with_it], [without] = (history(game, [result], amnesty=each, clean_all_pass="pool") for each in (True, False))
        assert with_it.balances == without.balances


@given(games(), st.integers(1, 2))
def test_rotating_the_seats_rotates_the_result(played, by):
    game, results = played
    size = len(game.names)

    def moved(seats):
        return None if seats is None else tuple((seat + by) % size for seat in seats)

    turned = Game.new(game.names, game.rules)
    for result in results:
        turned.write(
            result._replace(
                seating=Seating.of(game.names, (result.seating.dealer + by) % size),
                declarer=None if result.declarer is None else (result.declarer + by) % size,
                whisters=moved(result.whisters),
                blind_pass=moved(result.blind_pass),
                tricks=dict(zip(moved(result.tricks), result.tricks.values(), strict=True)),
            )
        )
    for figures, rotated in (
        (game.balances, turned.balances),
        (game.sheet.pool, turned.sheet.pool),
        (game.sheet.hill, turned.sheet.hill),
    ):
        assert figures == rotated[by:] + rotated[:by]

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyhand.rules.preference.amounts import divided, figure
from tallyhand.rules.preference.settlement import payments, rounded
from tests.records_by_hand import preference, scored

zero_sums = st.lists(st.fractions(-999, 999, max_denominator=24), min_size=2, max_size=7).map(
    lambda some: [*some, -sum(some)]
)


def test_a_point_is_ten_whists_from_the_mean():
    start = "{pool: [2, 0, 0], hill: [0, 3, 0], whists: {Vera: {Anna: 4}}}"
    assert scored(preference(sheet=start)).balances == [Fraction(58, 3), Fraction(-80, 3), Fraction(22, 3)]
    assert scored(preference(sheet=start, rules="leningrad")).balances == [
        Fraction(98, 3),
        Fraction(-100, 3),
        Fraction(2, 3),
    ]


@pytest.mark.parametrize(
    ("thirds", "cents"),
    [((40, -20, -20), [1334, -667, -667]), ((-40, 20, 20), [-1333, 667, 666]), ((1, 2, -3), [33, 67, -100])],
)
def test_the_largest_remainders_go_up_and_ties_in_seat_order(thirds, cents):
    assert [100 * each for each in rounded([Fraction(each, 3) for each in thirds])] == cents


@given(zero_sums)
def test_shown_figures_sum_to_zero_and_are_within_a_hundredth(amounts):
    shown = rounded(amounts)
    assert sum(shown) == 0
    assert all(
        abs(a - b) < Fraction(1, 100) and (100 * a).denominator == 1 for a, b in zip(shown, amounts, strict=True)
    )


def test_the_largest_debtor_pays_the_largest_creditor():
    assert payments([-10, 40, -50, 20]) == [(2, 1, 40), (0, 3, 10), (2, 3, 10)]


@given(zero_sums)
def test_the_payments_leave_everyone_square(amounts):
    made = payments(amounts)
    got = [
        sum(each.amount * ((each.payee == seat) - (each.payer == seat)) for each in made)
        for seat in range(len(amounts))
    ]
    assert got == amounts
    assert len(made) < len(amounts)


def test_payments_are_in_money_or_else_in_whists():
    start = "{whists: {Vera: {Anna: 17}}}"
    assert scored(preference(sheet=start, stake="0.1")).payments == [("Anna", "Vera", Fraction(17, 10))]
    assert scored(preference(sheet=start)).payments == [("Anna", "Vera", 17)]


@pytest.mark.parametrize(
    ("amount", "text"), [(120, "120"), (Fraction(5, 2), "2.5"), (Fraction(-1, 40), "-0.025"), (Fraction(-4, 3), "-4/3")]
)
def test_a_figure_is_shown_exactly(amount, text):
    assert figure(amount) == text


def test_a_division_stays_an_integer_where_it_can():
    assert (type(divided(6, 2)), divided(3, 2)) == (int, Fraction(3, 2))


@given(st.lists(st.integers(-4, 4), max_size=12).map(lambda some: [*some, -sum(some)]))
def test_each_payment_is_from_the_first_largest_debtor_to_the_first_largest_creditor(amounts):
    left = amounts.copy()
    for payer, payee, amount in payments(amounts):
        assert (payer, payee, amount) == (left.index(min(left)), left.index(max(left)), min(-min(left), max(left)))
        left[payer] += amount
        left[payee] -= amount
    assert not any(left)

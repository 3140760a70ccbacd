import pickle

import pytest

import lastmove
from lastmove import Recurrence


def test_terms_follow_the_definition():
    terms = [1, -(2**64)]
    while len(terms) < 300:
        terms.append(-3 * terms[-1] + terms[-2] + 7)
    recurrence = Recurrence([-3, 1], start=terms[:2], constant=7, start_index=5)
    recurrence = pickle.loads(pickle.dumps(recurrence))
    assert recurrence.terms(5, 304) == terms
    assert recurrence.term(304) == terms[-1]
    assert recurrence.sum(6, 304, mod=2**64 - 1) == sum(terms[1:]) % (2**64 - 1)
    assert eval(repr(recurrence)).term(-9) == recurrence.term(-9)


@pytest.mark.parametrize("size", [2**63, 2**64, 2**127, 2**128, 2**1_000_000], ids=int.bit_length)
def test_integers_cross_both_ways_at_word_boundaries(size):
    values = [sign * size + offset for sign in (1, -1) for offset in (-1, 0, 1)]
    assert Recurrence([1], start=values).start == values


def test_a_large_term_meets_cassinis_identity():
    before, middle, after = (lastmove.fib(n) for n in range(299_999, 300_002))
    assert before * after - middle**2 == 1


def test_calls_are_keyed_by_base_case():
    assert lastmove.calls(5, "f(n) = f(n-1) + f(n-2)", start_index=1).base_hits == {1: 2, 2: 3}


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: lastmove.fib(1e3), TypeError),
        (lambda: lastmove.fib(5, mod=0), ValueError),
        (lambda: lastmove.fib(5, mod=2**64), ValueError),
        (lambda: lastmove.guess([1, 2], mod=10), ValueError),
        (lambda: Recurrence("a(n) = a(n-1)^2", start=[1]), ValueError),
        (lambda: Recurrence([1, 1], start=[1]), ValueError),
        (lambda: lastmove.fib(10**18), lastmove.LimitError),
        (lambda: Recurrence([1], start=[1]).terms(0, 10**30), lastmove.LimitError),
    ],
)
def test_refusals(ask, error):
    with pytest.raises(error):
        ask()

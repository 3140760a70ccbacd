import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lastmove
from lastmove import Stones


def cubes():
    return (root**3 for root in itertools.count(1))


def test_tables_follow_the_definition():
    values = []
    for heap in range(200):
        options = {values[heap - take] for take in (1, 8, 27, 64, 125) if take <= heap}
        values.append(next(value for value in itertools.count() if value not in options))
    game = Stones(take=cubes)
    assert game.grundy_table(199).tolist() == values
    assert game.outcome_table(np.int16(199)).tolist() == [value != 0 for value in values]
    assert game.summary(199, "grundy") == (values.count(0), max(values), sum(values))


def test_positions_of_any_size_and_form():
    nim = Stones(game="nim")
    assert nim.grundy([10**1000, 5]) == 10**1000 ^ 5
    assert nim.winner(np.array([1, 2, 3])) == nim.winner(np.array([1, 2, 3], "u1")) == "second"
    assert nim.winner(np.int64(3)) == "first"
    assert list(nim.winning_moves([10**30, 1])) == [(0, 10**30 - 1, (1,))]
    assert [move.take for move in nim.moves(iter([21]))] == list(range(1, 22))


def test_winning_moves_are_lazy():
    kayles = Stones(octal="0.77")
    moves = list(itertools.islice(kayles.winning_moves(10**18), 100))
    assert len(set(moves)) == 100
    assert all(kayles.grundy(move.leaves) == 0 for move in moves)


def test_games_pickle_under_their_public_name():
    game = pickle.loads(pickle.dumps(Stones(iter([4, 1, 3]), misere=True)))
    assert repr(game) == "Stones(take=[1, 3, 4], misere=True)"
    assert game.winner(1) == "second"
    assert b"_stones" not in pickle.dumps([game, game.period()])


def test_threads_can_share_a_game():
    game = Stones(take=cubes)
    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(game.grundy, range(0, 40_000, 100)))
    assert values == Stones(take=cubes).grundy_table(39_999)[::100].tolist()


def test_an_error_in_the_listing_of_amounts_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Stones(take=lambda: (1 // n for n in (1, 0))).winner(5)
    with pytest.raises(ValueError, match="ascending"):
        Stones(take=lambda: [2, 1]).winner(5)


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: Stones(), TypeError),
        (lambda: Stones([1], game="nim"), TypeError),
        (lambda: Stones(octal=0.77), TypeError),
        (lambda: Stones([1]).winner(1e18), TypeError),
        (lambda: Stones([0]), ValueError),
        (lambda: Stones("cubes"), ValueError),
        (lambda: Stones([1]).winner(-1), ValueError),
        (lambda: Stones([1]).period("mex"), ValueError),
        (lambda: Stones([1], misere=True).grundy(3), ValueError),
        (lambda: Stones("squares").winner(10**18), lastmove.LimitError),
        (lambda: Stones("squares").period(), lastmove.LimitError),
        (lambda: Stones([1]).grundy_table(2**64 - 1), lastmove.LimitError),
        (lambda: Stones([1]).outcome_table(2**64 - 1), lastmove.LimitError),
    ],
)
def test_refusals(ask, error):
    with pytest.raises(error):
        ask()

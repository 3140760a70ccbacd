"""The periods of whole families of subtraction games."""

from typing import TYPE_CHECKING, NamedTuple

from . import _core
from ._types import Values

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class Survey(NamedTuple):
    """Arrays with a row for each set, in lexicographic order of `moves`.

    Where `proved` is false, `preperiod` and `period` are 0 and mean nothing.
    """

    moves: "NDArray[numpy.uint32]"
    proved: "NDArray[numpy.bool_]"
    preperiod: "NDArray[numpy.uint64]"
    period: "NDArray[numpy.uint64]"


def survey(
    size: int,
    max: int,
    *,
    values: Values = "outcome",
    misere: bool = False,
    max_heaps: int | None = None,
    shard: tuple[int, int] = (1, 1),
    records: bool = False,
) -> Survey:
    """Proves the period of every set of `size` moves up to `max`, on all cores.

    A set whose proof needs more than `max_heaps` (10**8 by default) is left unproved.
    `shard=(i, n)` does the i-th of n parts, from 1. `records` keeps only the sets whose period is
    longer than all before it, and the unproved ones.

    >>> survey(2, 3).period.tolist()
    [3, 2, 5]
    """
    moves, preperiod, period = _core.survey((size, max), shard, values, misere, max_heaps, records)
    return Survey(moves.reshape(-1, size), period > 0, preperiod, period)

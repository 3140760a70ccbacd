"""Bounds on time and memory."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager

from . import _core


@contextmanager
def limits(*, seconds: float | None = None, memory: int | None = None) -> Iterator[None]:
    """Bounds each call in the `with` block, which raises `LimitError` past a bound.

    By default a search that might not end has 60 seconds, other work has no time limit, and
    `memory` is 4 GiB, in bytes. `seconds=math.inf` lifts the time limit.
    """
    if seconds is not None and not seconds > 0:
        raise ValueError("seconds must be above 0")
    if memory is not None and not 0 < operator.index(memory) < 2**64:
        raise ValueError("memory must be from 1 to 2**64 - 1 bytes")
    variable = _core.limits_variable()
    outer_seconds, outer_memory = variable.get((None, None))
    token = variable.set((seconds or outer_seconds, memory or outer_memory))
    try:
        yield
    finally:
        variable.reset(token)

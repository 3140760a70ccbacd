"""Times the Python package: `time_python.py JOB ARGUMENT...` prints the seconds and a check."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy

import lastmove

# A prime that the transforms do not use.
CHECK = 1_000_000_007
SMALL = 200_000


def report(repeats: int, work: Callable[[], Any], check: Callable[[Any], object]) -> None:
    # Importing NumPy starts threads that spin for a moment, and would take a core.
    time.sleep(0.5)
    start = time.perf_counter()
    for _ in range(repeats):
        answer = work()
    print((time.perf_counter() - start) / repeats, check(answer))


match sys.argv[1:]:
    case ["small-cards"]:
        report(SMALL, lambda: lastmove.cards([1, 2, 5, 2]), lambda found: found.first)
    case ["small-stones"]:
        game = lastmove.Stones([1, 3, 4])
        report(SMALL, lambda: game.winner(10**18), str)
    case ["small-fib"]:
        report(SMALL, lambda: lastmove.fib(10**18, CHECK), str)
    case ["cards", path]:
        row = numpy.fromfile(path, numpy.int64, sep=" ")
        report(1, lambda: lastmove.cards(row), lambda found: found.first)
    case ["grundy-table", amounts, last]:
        report(1, lambda: lastmove.Stones(amounts).grundy_table(int(last)), numpy.sum)
    case ["survey", size, most]:
        report(1, lambda: lastmove.survey(int(size), int(most)), lambda rows: rows.period.sum())
    case ["fib", index]:
        report(1, lambda: lastmove.fib(int(index)), lambda term: term % CHECK)
    case ["gmpy2-fib", index]:
        import gmpy2  # type: ignore[import-not-found, import-untyped, unused-ignore]

        report(1, lambda: int(gmpy2.fib(int(index))), lambda term: term % CHECK)
    case _:
        sys.exit("unknown job: the source lists them")

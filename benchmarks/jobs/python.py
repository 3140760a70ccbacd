"""The Python package, against the Rust library and gmpy2."""

import subprocess
import sys
from functools import cache, partial
from pathlib import Path

from harness import ROOT, SCRATCH, Argument, Job, Jobs, Run, library, self_timed
from jobs.cards import row_file


@cache
def interpreter() -> Path:
    """A Python with this checkout installed, as pip builds it."""
    python = SCRATCH / "python" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "gmpy2", ROOT], check=True)
    return python


def python(*arguments: Argument) -> Run:
    return self_timed(interpreter(), ROOT / "benchmarks" / "time_python.py", *arguments)


def small(name: str, expected: str) -> Job:
    return Job(python(f"small-{name}"), expected=expected, most_seconds=2e-6)


def large(*arguments: Argument) -> Job:
    return Job(python(*arguments), library(*arguments), "library", 0.9, repeats=5)


JOBS: Jobs = {
    "python: cards([1, 2, 5, 2])": partial(small, "cards", "6"),
    "python: winner(10**18)": partial(small, "stones", "first"),
    "python: fib(10**18, mod)": partial(small, "fib", "209783453"),
    "python: an array of 10^8 cards": lambda: large("cards", row_file("random", 8, "on one line")),
    "python: Grundy table of squares to 10^6": partial(large, "grundy-table", "squares", 10**6),
    "python: survey(5, 40)": partial(large, "survey", 5, 40),
    "python: fib(10**8)": partial(large, "fib", 10**8),
    "python: fib(10**7)": lambda: Job(python("fib", 10**7), python("gmpy2-fib", 10**7), "gmpy2", 1),
}

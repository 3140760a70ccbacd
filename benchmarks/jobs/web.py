"""The page in headless Chromium, against the command.

Both explain each answer, and the page also paints that. Its jobs need what `.ci/web` needs.
"""

import json
import subprocess
from functools import cache, partial
from pathlib import Path

from harness import ROOT, Argument, Job, Jobs, Run, lastmove, numbers

WEB = ROOT / "crates" / "lastmove-web"
FRAME = 1 / 60
PRIME = 998244353
# What makes the command do as the page does: list no more moves, and explain all but a guess.
FLAGS = {"stones": ["--max-moves", "20", "--explain"], "guess": []}


@cache
def build() -> None:
    subprocess.run(["npm", "install", "--silent"], check=True, cwd=WEB)
    subprocess.run(["cargo", "page", "--out", "dist"], check=True, cwd=WEB, capture_output=True)


def answer(output: Path) -> object:
    fields = json.loads(output.read_text())
    return {key: value for key, value in fields.items() if key not in ("seconds", "explanation")}


def job(*question: Argument, is_small: bool = False) -> Job:
    """A small question is answered within a frame, and a large one in five times the command's."""
    build()
    page = Run(
        ["node", WEB / "tests" / "timing.js", *question],
        answer=answer,
        seconds=lambda output: json.loads(output.read_text())["seconds"],
    )
    flags = FLAGS.get(str(question[0]), ["--explain"])
    command = Run(lastmove(*question, *flags, "--json"), answer=answer)
    if is_small:
        return Job(page, command, "command", most_seconds=FRAME)
    return Job(page, command, "command", target=1 / 5)


def drawn(count: int, bound: int) -> str:
    return f"@{numbers(count, bound)}"


small = partial(job, is_small=True)
TRIBONACCI = ("--rule", "a(n) = a(n-1) + a(n-2) + a(n-3)", "--start", "0,0,1")

JOBS: Jobs = {
    "web: 12 cards": lambda: small("cards", drawn(12, 100)),
    "web: 10^18 stones, take 2,5,7": partial(small, "stones", "10^18", "--take", "2,5,7"),
    "web: calls of fib(40)": partial(small, "calls", 40),
    "web: fib(10^18) modulo a prime": partial(small, "fib", "10^18", "--mod", PRIME),
    "web: 10^5 cards": lambda: job("cards", drawn(10**5, 10**4)),
    "web: 10^6 cards": lambda: job("cards", drawn(10**6, 10**4)),
    "web: 10^7 stones, take squares": partial(job, "stones", "10^7", "--take", "squares"),
    "web: Grundy value of 10^6, take squares": partial(
        job, "stones", "10^6", "--take", "squares", "--values", "grundy"
    ),
    "web: a sum of 10^5 heaps": lambda: job("stones", drawn(10**5, 10**9), "--take", "1,3,4"),
    "web: a misère search of three heaps": partial(
        job, "stones", 100, 101, 102, "--take", "1,3,4", "--misere"
    ),
    "web: period of 0.16": partial(job, "period", "--octal", "0.16", "--values", "grundy"),
    "web: Grundy's game at 10^5": partial(job, "stones", "10^5", "--game", "grundy"),
    "web: fib(10^7)": partial(job, "fib", "10^7"),
    "web: fib(10^8)": partial(job, "fib", "10^8"),
    "web: tribonacci at 3*10^6": partial(job, "term", "3*10^6", *TRIBONACCI),
    "web: calls of fib(3*10^6)": partial(job, "calls", "3*10^6"),
    "web: guess from 10^5 terms": lambda: job("guess", drawn(10**5, PRIME), "--mod", PRIME),
}

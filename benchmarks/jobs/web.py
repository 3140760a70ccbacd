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
    # The page lists no more moves than this.
    most_moves = ["--max-moves", "20"] if question[0] == "stones" else []
    command = Run(lastmove(*question, *most_moves, "--json", "--explain"), answer=answer)
    if is_small:
        return Job(page, command, "command", most_seconds=FRAME)
    return Job(page, command, "command", target=1 / 5)


small = partial(job, is_small=True)

JOBS: Jobs = {
    "web: 12 cards": lambda: small("cards", f"@{numbers(12, 100)}"),
    "web: 10^18 stones, take 2,5,7": partial(small, "stones", "10^18", "--take", "2,5,7"),
    "web: calls of fib(40)": partial(small, "calls", 40),
    "web: fib(10^18) modulo a prime": partial(small, "fib", "10^18", "--mod", PRIME),
    "web: 10^5 cards": lambda: job("cards", f"@{numbers(10**5, 10**4)}"),
    "web: 10^7 stones, take squares": partial(job, "stones", "10^7", "--take", "squares"),
    "web: period of 0.16": partial(job, "period", "--octal", "0.16", "--values", "grundy"),
    "web: Grundy's game at 10^5": partial(job, "stones", "10^5", "--game", "grundy"),
    "web: fib(10^7)": partial(job, "fib", "10^7"),
}

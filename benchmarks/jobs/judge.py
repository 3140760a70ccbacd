"""`solve` against `cat` and against each judge's time limit, and judging whole programs."""

import random
import subprocess
import tempfile
import tomllib
from functools import partial
from pathlib import Path

from harness import ROOT, Job, Jobs, Run, cached, digest, execute, field, lastmove, text

PROBLEMS = ROOT / "crates" / "lastmove-judge" / "problems"
PROGRAMS = ROOT / "crates" / "lastmove-cli" / "tests" / "programs"


def against_cat() -> Job:
    cards = random.Random(11062)
    rows = [
        f"1000\n{' '.join(map(str, cards.choices(range(1, 10001), k=1000)))}\n" for _ in range(50)
    ]
    full = cached("boj-11062-full", lambda path: path.write_text("50\n" + "".join(rows)))
    table = cached(
        "cards-table",
        lambda path: subprocess.run(["g++", "-O2", PROGRAMS / "cards.cpp", "-o", path], check=True),
    )
    expected = subprocess.check_output(table, input=full.read_text(), text=True).strip()
    ours = Run(lastmove("solve", "boj-11062"), stdin=full, answer=text)
    return Job(ours, Run(["cat"], stdin=full), "cat", 1 / 3, expected=expected, repeats=200)


def largest(problem: Path) -> Job:
    """The generated test with the most numbers and then the most digits, in the time limit."""

    def size(path: Path) -> tuple[int, int, str]:
        content = path.read_text()
        return len(content.split()), len(content), content

    def keep(folder: Path) -> None:
        folder.mkdir()
        with tempfile.TemporaryDirectory(dir=folder) as tests:
            execute(Run(lastmove("tests", problem.stem, "--out", tests)))
            chosen = max(Path(tests).glob("*.in"), key=size)
            chosen.with_suffix(".out").rename(folder / "out")
            chosen.rename(folder / "in")

    test = cached(f"largest-{problem.stem}", keep)
    limit = tomllib.loads(problem.read_text()).get("seconds", 1)
    ours = Run(lastmove("solve", problem.stem), stdin=test / "in")
    return Job(ours, expected=digest(test / "out"), most_seconds=limit)


def judged(problem: str, name: str, verdict: str, seconds: float | None, prefix: str = "") -> Job:
    source = prefix + (PROGRAMS / name).read_text()
    program = cached(f"judged-{len(source)}-{name}", lambda path: path.write_text(source))
    status = 0 if verdict == "accepted" else 1
    ours = Run(
        lastmove("judge", problem, program, "--json"), answer=field("verdict"), status=status
    )
    return Job(ours, expected=verdict, most_seconds=seconds, repeats=1)


JOBS: Jobs = {"solve: boj-11062 at full size": against_cat}
for path in sorted(PROBLEMS.glob("*.toml")):
    JOBS[f"solve: largest {path.stem}"] = partial(largest, path)
right = partial(judged, verdict="accepted")
JOBS |= {
    "judge: right C++, boj-11062": partial(right, "boj-11062", "cards.cpp", seconds=8),
    "judge: right C++, all of boj-9657": partial(right, "boj-9657", "stones.cpp", seconds=8),
    "judge: right Python, boj-11062": partial(right, "boj-11062", "cards.py", seconds=30),
    "judge: right Python, all of boj-9657": partial(right, "boj-9657", "stones.py", seconds=30),
    "judge: shrink a wrong answer in C": partial(
        judged, "boj-11062", "cards_mistakes.c", "wrong-answer", None, "#define GREEDY_OPPONENT\n"
    ),
    "judge: shrink Python's recursion limit": partial(
        judged, "boj-11062", "cards_recursive.py", "runtime-error", None
    ),
}

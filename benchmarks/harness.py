"""Times two commands side by side, and refuses to give a ratio unless their answers agree."""

import hashlib
import json
import os
import random
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
SCRATCH = Path(os.environ.get("LASTMOVE_BENCH_DIR", TARGET / "benchmarks"))

Argument = str | int | Path


def digest(output: Path) -> str:
    """The default answer of a command: all that it printed."""
    with output.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def text(output: Path) -> str:
    return output.read_text().strip()


def field(*keys: str) -> Callable[[Path], str]:
    """The answer that is these keys of the printed JSON object, joined by spaces."""

    def pick(output: Path) -> str:
        answer: dict[str, Any] = json.loads(output.read_text())
        return " ".join(str(answer[key]) for key in keys)

    return pick


@dataclass(frozen=True)
class Run:
    """A command line, its input, and how to find the answer in its output."""

    arguments: Sequence[Argument]
    stdin: Path | None = None
    answer: Callable[[Path], object] = digest
    # Where the program times itself, as a library benchmark must: finds the seconds in its output.
    seconds: Callable[[Path], float] | None = None
    status: int = 0


@dataclass(frozen=True)
class Job:
    """One row of the results."""

    ours: Run
    peer: Run | None = None
    peer_name: str = ""
    # The least that the peer's time divided by ours should be.
    target: float | None = None
    # Seconds of ours that the target leaves out. The ratio shown still counts them.
    allowance: float = 0
    # The known answer, for a peer that is only a yardstick (such as `cat`) or for no peer.
    expected: object = None
    most_seconds: float | None = None
    most_megabytes: float | None = None
    repeats: int = 3


# Each job is made on demand, since that may build a peer or write a large input.
Jobs = dict[str, Callable[[], Job]]


def lastmove(*arguments: Argument) -> list[Argument]:
    return [TARGET / "release" / "lastmove", *arguments]


def self_timed(*arguments: Argument) -> Run:
    """A program that prints its seconds and then its answer."""
    return Run(
        arguments,
        answer=lambda output: text(output).split()[1],
        seconds=lambda output: float(text(output).split()[0]),
    )


def library(*arguments: Argument) -> Run:
    """A job of the library's own timer, which is a cargo example."""
    return self_timed(TARGET / "release" / "examples" / "time_library", *arguments)


def cached(name: str, write: Callable[[Path], object]) -> Path:
    """A file in the scratch folder, which `write` makes the first time."""
    path = SCRATCH / name
    if not path.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"draft-{os.getpid()}-{name}")
        write(draft)
        draft.rename(path)
    return path


def peer(source: str, *libraries: str) -> Path:
    """A program of `peers/`, built for this processor."""
    path = ROOT / "benchmarks" / "peers" / source
    compiler = "g++" if path.suffix == ".cpp" else "gcc"
    command = [compiler, "-O3", "-march=native", str(path), *(f"-l{name}" for name in libraries)]
    name = f"{path.stem}-{digest(path)[:8]}"
    return cached(name, lambda program: subprocess.run([*command, "-o", program], check=True))


def installed(crate: str, version: str) -> Path:
    """A peer that is published as a crate, built for this processor."""

    def install(root: Path) -> None:
        command = ["cargo", "install", "--quiet", f"{crate}@{version}", "--root", str(root)]
        subprocess.run(command, check=True, env={**os.environ, "RUSTFLAGS": "-Ctarget-cpu=native"})

    return cached(f"{crate}-{version}", install) / "bin" / crate


def numbers(count: int, bound: int) -> Path:
    """A file of random numbers below `bound`."""
    generator = random.Random(count)
    drawn = (str(generator.randrange(bound)) for _ in range(count))
    return cached(f"numbers-{count}-{bound}", lambda path: path.write_text("\n".join(drawn)))


def execute(run: Run, prefix: Sequence[Argument] = ()) -> tuple[float, object]:
    """The wall time and the answer of one run."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    output = SCRATCH / f"output-{os.getpid()}"
    arguments = [str(argument) for argument in (*prefix, *run.arguments)]
    arguments[0] = shutil.which(arguments[0]) or arguments[0]
    try:
        with open(run.stdin or os.devnull, "rb") as stdin, output.open("wb") as stdout:
            start = time.perf_counter()
            status = subprocess.run(arguments, check=False, stdin=stdin, stdout=stdout).returncode
            seconds = time.perf_counter() - start
        if status != run.status:
            raise subprocess.CalledProcessError(status, arguments)
        return run.seconds(output) if run.seconds else seconds, run.answer(output)
    finally:
        output.unlink()


def peak_megabytes(run: Run) -> float:
    """A child's peak includes its parent's, so the small GNU time starts it."""
    report = SCRATCH / f"peak-{os.getpid()}"
    execute(run, ["time", "--format=%M", f"--output={report}"])
    kibibytes = int(report.read_text())
    report.unlink()
    return kibibytes * 1024 / 1e6


def measure(job: Job) -> tuple[float, float | None]:
    """The least time of our command and of the peer's, run in turn."""
    ours, theirs = [], []
    for _ in range(job.repeats):
        seconds, answer = execute(job.ours)
        ours.append(seconds)
        expected = job.expected
        if job.peer:
            seconds, peers_answer = execute(job.peer)
            theirs.append(seconds)
            expected = peers_answer if expected is None else expected
        if answer != expected:
            raise SystemExit(f"the answers differ: ours is {answer}, and {expected} was expected")
    return min(ours), min(theirs, default=None)

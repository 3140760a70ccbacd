"""A survey of subtraction games, against a plain cycle search in C that prints the same rows."""

from functools import partial

from harness import Argument, Job, Jobs, Run, lastmove, peer


def job(size: int, largest: int, *flags: str) -> Job:
    ours = lastmove("survey", "--size", size, "--max", largest, "--lang", "en", *flags)
    theirs: list[Argument] = [peer("survey_cycles.c"), size, largest, *flags]
    return Job(Run(ours), Run(theirs), "C", 4, repeats=5)


JOBS: Jobs = {
    "survey: 5 moves up to 40": partial(job, 5, 40),
    "survey: 5 moves up to 40, as JSON": partial(job, 5, 40, "--json"),
    "survey: 4 moves up to 63": partial(job, 4, 63),
    "survey: 7 moves up to 28": partial(job, 7, 28),
}

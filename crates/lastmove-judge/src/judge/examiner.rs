//! Runs a built program on one input, and gives that run its verdict.

use super::compare;
use crate::input::Input;
use crate::launch::{Bench, Ending, Limits, Order, Run, Start};
use crate::program::Built;
use crate::{Error, Problem, Program, Verdict, visible};
use lastmove::Budget;
use std::time::Duration;

/// Output may be twice the expected size and this much more.
const SPARE_OUTPUT: u64 = 256 << 10;
/// What runtimes say when their own heap is full.
const OUT_OF_MEMORY: [&str; 4] =
    ["MemoryError", "bad_alloc", "heap out of memory", "memory allocation of"];

pub(super) struct Examiner<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
    pub bench: &'a Bench<'a>,
    pub built: &'a Built,
    /// For reference answers.
    pub budget: &'a Budget<'a>,
    pub time: Duration,
    pub memory: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Mode<'a> {
    /// A slow run goes on past the limit, to show whether it is only just too slow.
    Plain,
    /// A slow run is stopped at the limit.
    Hard,
    /// Only a sanitizer's report fails the run.
    Sanitized(&'a Start),
}

pub(super) struct Trial {
    pub verdict: Verdict,
    pub run: Run,
    pub expected: String,
    pub actual: String,
}

impl Examiner<'_> {
    pub(super) fn examine(
        &self,
        input: &Input<'_>,
        mode: Mode<'_>,
        wanted: impl Fn() -> bool,
    ) -> Result<Trial, Error> {
        // If the reference was stopped, the bench knows how many tests were done.
        let expected = self.problem.engine.answer(input, self.budget);
        self.bench.check()?;
        let expected = expected?;
        let (time, memory) = (self.time, self.memory);
        let limits = Limits {
            time,
            memory,
            stack: memory,
            output: 2 * expected.len() as u64 + SPARE_OUTPUT,
        };
        let (start, limits) = match mode {
            Mode::Plain => (&self.built.plain, Limits { time: time * 3 / 2, ..limits }),
            Mode::Hard => (&self.built.plain, limits),
            Mode::Sanitized(start) => (
                start,
                Limits {
                    time: 20 * time,
                    memory: 2 * memory + (512 << 20),
                    stack: 4 * memory,
                    ..limits
                },
            ),
        };
        let order = Order {
            start,
            folder: self.built.folder.as_deref(),
            input: &input.to_string(),
            limits,
        };
        let (run, output) = self.bench.run(order, wanted)?.ok_or_else(|| start.missing())?;
        // This is how a POSIX shell ends when it cannot find or execute a command.
        if let (Start::Shell(_), Ending::Exit(126 | 127)) = (start, run.ending) {
            return Err(Error::Command(visible::lines(&run.errors, 3).join(" ")));
        }
        let actual = String::from_utf8_lossy(&output).into_owned();
        let verdict = match mode {
            Mode::Sanitized(_) if sanitizer_report(&run).is_some() => Verdict::RuntimeError,
            Mode::Sanitized(_) => Verdict::Accepted,
            _ => self.verdict(&run, &expected, &actual),
        };
        Ok(Trial { verdict, run, expected, actual })
    }

    fn verdict(&self, run: &Run, expected: &str, actual: &str) -> Verdict {
        match run.ending {
            Ending::Flood => Verdict::OutputLimit,
            _ if run.usage.memory > self.memory => Verdict::MemoryLimit,
            Ending::Idle | Ending::Dropped => Verdict::TimeLimit,
            _ if run.usage.time > self.time => Verdict::TimeLimit,
            Ending::Exit(0) if compare::difference(expected, actual).is_none() => Verdict::Accepted,
            Ending::Exit(0) => Verdict::WrongAnswer,
            _ if OUT_OF_MEMORY.iter().any(|sign| run.errors.contains(sign)) => Verdict::MemoryLimit,
            _ => Verdict::RuntimeError,
        }
    }
}

impl Trial {
    /// Whether it passed the time limit so narrowly that another run might not.
    pub(super) fn is_marginal(&self) -> bool {
        self.verdict == Verdict::TimeLimit
            && !matches!(self.run.ending, Ending::Slow | Ending::Idle)
    }

    pub(super) fn fails_like(&self, other: &Self) -> bool {
        let same_crash =
            self.run.ending == other.run.ending && self.exception() == other.exception();
        self.verdict == other.verdict
            && !self.is_marginal()
            && (same_crash || self.verdict != Verdict::RuntimeError)
    }

    /// The name of the exception that the program died of.
    fn exception(&self) -> Option<&str> {
        let mut words = self.run.errors.split(|c: char| !c.is_alphanumeric());
        words.rfind(|word| word.ends_with("Error") || word.ends_with("Exception"))
    }
}

/// The line in which a sanitizer names a fault. Its larger stack frames are not the program's.
pub(super) fn sanitizer_report(run: &Run) -> Option<&str> {
    let is_report = |line: &&str| {
        line.contains(": runtime error: ") || line.starts_with("SUMMARY: AddressSanitizer")
    };
    let report = run.errors.lines().find(is_report);
    report.filter(|line| run.ending != Ending::Exit(0) && !line.contains("stack-overflow"))
}

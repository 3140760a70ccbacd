//! Judges one program: build it, test it, test it under sanitizers, and explain a failure.

pub(crate) mod compare;
mod examiner;
mod failure;
mod hints;
mod shrink;

use crate::launch::{Bench, Ending, Usage};
use crate::program::Toolchain;
use crate::report::{Note, Report, Sentence};
use crate::suite::Coverage;
use crate::{Error, Program, Suite, Test, Verdict};
use examiner::{Examiner, Mode, Trial};
use lastmove::{Budget, Progress, parallel};
use std::ffi::OsString;
use std::sync::Mutex;
use std::time::Duration;

/// How programs are judged.
#[derive(Clone, Debug)]
pub struct Judge {
    /// A command line that starts a small process which calls [`serve`](crate::serve).
    pub launcher: Vec<OsString>,
    /// The processor time allowed for one test, in place of the problem's.
    pub time: Option<Duration>,
    /// Whether C and C++ also run under the address and undefined-behaviour sanitizers.
    pub sanitize: bool,
}

impl Judge {
    /// Runs `program` on the tests, on all cores, and shrinks the first failure.
    ///
    /// The program runs with the caller's rights. Nothing that it started outlives the call, and
    /// the temporary folder is removed, also when `budget` cancels.
    pub fn run(
        &self,
        program: &Program,
        suite: &Suite<'_>,
        budget: &Budget,
    ) -> Result<Report, Error> {
        let (problem, toolchain) = (suite.problem, program.toolchain());
        let extended =
            toolchain.filter(|_| problem.extra_time).map(|it| it.extended(problem.time()));
        let time = self.time.or(extended).unwrap_or(problem.time());
        let mut report = Report::new(program.name.clone(), problem.id.clone());

        let bench = Bench::new(&self.launcher, budget)?;
        let built = match program.build(&bench, problem.memory(), self.sanitize)? {
            Ok(built) => built,
            Err(messages) => {
                report.hint = hints::for_compiler(&messages);
                return Ok(Report { verdict: Verdict::CompileError, messages, ..report });
            }
        };
        let monitor = |_: Progress| bench.check().is_ok();
        let budget = &budget.with_monitor(&monitor);
        let memory = problem.memory() + toolchain.map_or(0, Toolchain::overhead);
        let examiner = Examiner { problem, bench: &bench, built: &built, budget, time, memory };

        let chosen = chosen_tests(suite, toolchain);
        let (usual, hard) = chosen.split_at(chosen.partition_point(|test| !test.hard));
        bench.plan(chosen.len() + built.sanitized.as_ref().map_or(0, |_| usual.len()));
        let mut rounds = vec![(usual, Mode::Plain), (hard, Mode::Hard)];
        rounds.extend(built.sanitized.as_ref().map(|start| (usual, Mode::Sanitized(start))));

        let (mut peak, mut sanitized, mut passed) = (Usage::default(), false, usual.len());
        for (tests, mode) in rounds {
            let round = Round::run(&examiner, tests, mode)?;
            match (mode, round.failure) {
                (Mode::Hard, Some((_, trial))) if trial.verdict == Verdict::TimeLimit => {
                    report.notes.push(Note::SlowOnHard);
                }
                (_, Some((index, trial))) => {
                    let passed = if suite.coverage == Coverage::Given {
                        None
                    } else {
                        Some(&tests[..index])
                    };
                    failure::explain(
                        &examiner,
                        program,
                        mode,
                        (tests[index], trial),
                        passed,
                        &mut report,
                    )?;
                    return Ok(report);
                }
                (Mode::Sanitized(_), None) => sanitized = round.finished > 0,
                (_, None) => {
                    peak = peak.max(round.peak);
                    passed += if matches!(mode, Mode::Hard) { tests.len() } else { 0 };
                }
            }
        }
        report.passed = passed;
        report.summary.push(match suite.coverage {
            Coverage::Complete if passed < suite.tests.len() => {
                Sentence::Sampled { passed, of: suite.tests.len() }
            }
            coverage => Sentence::Passed { passed, coverage },
        });
        report.summary.extend(sanitized.then_some(Sentence::Sanitized));
        report.summary.push(Sentence::Used { peak, time, memory });
        report.peak = Some(peak);
        report.notes.extend(
            (self.sanitize && program.can_be_sanitized() && !sanitized)
                .then_some(Note::NoSanitizers),
        );
        report.notes.extend(problem.has_our_limits().then_some(Note::OurLimits));
        Ok(report)
    }
}

/// All the tests, except that a Java machine starts too slowly to try a thousand inputs.
fn chosen_tests<'s, 'a>(suite: &'s Suite<'a>, toolchain: Option<Toolchain>) -> Vec<&'s Test<'a>> {
    let count = suite.tests.len();
    let samples =
        toolchain == Some(Toolchain::Java) && suite.coverage == Coverage::Complete && count > 150;
    let is_chosen =
        |index: usize| !samples || index < 50 || index + 10 >= count || index.is_multiple_of(23);
    (0..count).filter(|&index| is_chosen(index)).map(|index| &suite.tests[index]).collect()
}

/// What came of running some tests in order.
#[derive(Default)]
struct Round {
    /// The first test that failed, by index. A clear time-out outranks a marginal one before it.
    failure: Option<(usize, Trial)>,
    peak: Usage,
    /// How many runs exited normally.
    finished: usize,
}

impl Round {
    fn run(examiner: &Examiner<'_>, tests: &[&Test<'_>], mode: Mode<'_>) -> Result<Self, Error> {
        const MOST_MARGINAL: usize = 4;
        struct State {
            round: Round,
            failures: Vec<(usize, Result<Trial, Error>)>,
            /// Tests from this one on cannot change the result.
            end: usize,
        }
        let state =
            Mutex::new(State { round: Self::default(), failures: Vec::new(), end: tests.len() });
        let lock = || state.lock().expect("nothing panics under this lock");
        let is_marginal = |result: &Result<Trial, _>| result.as_ref().is_ok_and(Trial::is_marginal);
        parallel::for_each(tests.iter().enumerate(), |(index, test)| {
            let wanted = || index < lock().end;
            if !wanted() {
                return;
            }
            let result = examiner.examine(&test.input, mode, wanted);
            examiner.bench.count_test();
            let mut state = lock();
            match result {
                _ if index >= state.end => {}
                Ok(Trial { verdict: Verdict::Accepted, run, .. }) => {
                    state.round.peak = state.round.peak.max(run.usage);
                    state.round.finished += usize::from(run.ending == Ending::Exit(0));
                }
                failure => {
                    if !is_marginal(&failure) || state.failures.len() >= MOST_MARGINAL {
                        state.end = index;
                    }
                    state.failures.push((index, failure));
                }
            }
        });
        let State { round, failures, .. } =
            state.into_inner().expect("nothing panics under this lock");
        let first =
            failures.into_iter().min_by_key(|(index, result)| (is_marginal(result), *index));
        let failure =
            first.map(|(index, result)| result.map(|trial| (index, trial))).transpose()?;
        Ok(Self { failure, ..round })
    }
}

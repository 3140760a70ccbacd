//! Judges one program: build it, test it, test it under sanitizers, and explain a failure.

pub(crate) mod compare;
mod examiner;
mod failure;
mod hints;
mod round;
mod shrink;

use crate::launch::{Bench, Usage};
use crate::program::Toolchain;
use crate::report::{Note, Report, Sentence};
use crate::suite::Coverage;
use crate::{Error, Program, Suite, Test, Verdict};
use examiner::{Examiner, Mode};
use lastmove::{Budget, Progress};
use round::Round;
use std::ffi::OsString;
use std::time::Duration;

const LONGEST_TEST: Duration = Duration::from_hours(24);

/// How programs are judged.
#[derive(Clone, Debug)]
pub struct Judge {
    /// A command line that starts a small process which calls [`serve`](crate::serve).
    pub launcher: Vec<OsString>,
    /// The processor time allowed for one test, in place of the problem's; a day at most.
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
        let time = self.time.or(extended).unwrap_or(problem.time()).min(LONGEST_TEST);
        let mut report = Report::new(program.name.clone(), problem.id.clone());
        if suite.coverage == Coverage::Given && suite.tests[0].input.check_limits().is_err() {
            report.notes.push(Note::BeyondLimits);
        }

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
        let examiner =
            Examiner { problem, program, bench: &bench, built: &built, budget, time, memory };
        self.grade(&examiner, suite, &mut report)?;
        Ok(report)
    }

    /// Every plain run comes before the sanitized ones, since a plain failure says more.
    fn grade(
        &self,
        examiner: &Examiner<'_>,
        suite: &Suite<'_>,
        report: &mut Report,
    ) -> Result<(), Error> {
        let Examiner { problem, program, built, time, memory, .. } = *examiner;
        let chosen = chosen_tests(suite, program.toolchain());
        let (usual, hard) = chosen.split_at(chosen.partition_point(|test| !test.hard));
        let mut rounds = vec![(usual, Mode::Plain), (hard, Mode::Hard)];
        rounds.extend(built.sanitized.as_ref().map(|start| (usual, Mode::Sanitized(start))));
        examiner.bench.plan(rounds.iter().map(|round| round.0.len()).sum());

        let (mut peak, mut sanitized, mut passed) = (Usage::default(), false, 0);
        for (tests, mode) in rounds {
            let round = Round::run(examiner, tests, mode)?;
            match (mode, round.failure) {
                (Mode::Hard, Some((_, trial))) if trial.verdict == Verdict::TimeLimit => {
                    report.notes.push(Note::SlowOnHard);
                }
                (_, Some((index, trial))) => {
                    let (mut input, mut trial) = (tests[index].input.clone(), trial);
                    if suite.coverage != Coverage::Given && !trial.is_marginal() {
                        (input, trial) =
                            failure::shrunk(examiner, mode, input, trial, &tests[..index])?;
                    }
                    return failure::explain(examiner, mode, &input, trial, report);
                }
                (Mode::Sanitized(_), None) => sanitized = round.finished > 0,
                (_, None) => (peak, passed) = (peak.max(round.peak), passed + tests.len()),
            }
        }
        report.summary.push(match suite.tests.len() {
            of if chosen.len() < of => Sentence::Sampled { passed, of },
            _ => Sentence::Passed { passed, coverage: suite.coverage },
        });
        report.summary.extend(sanitized.then_some(Sentence::Sanitized));
        report.summary.push(Sentence::Used { peak, time, memory });
        report.success = Some((passed, peak));
        let unsanitized = self.sanitize && program.can_be_sanitized() && !sanitized;
        report.notes.extend(unsanitized.then_some(Note::NoSanitizers));
        report.notes.extend(problem.has_our_limits().then_some(Note::OurLimits));
        Ok(())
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

#[test]
fn only_java_gets_a_sample_and_it_holds_both_ends() {
    let problem = crate::Problem::find("boj-9655").unwrap();
    let suite = Suite::generate(&problem, 0, &Budget::default()).unwrap();
    assert_eq!(chosen_tests(&suite, Some(Toolchain::JavaScript)).len(), 1000);
    let sample = chosen_tests(&suite, Some(Toolchain::Java));
    assert_eq!((sample.len(), sample[0].name(), sample[100].name()), (101, "0001-all", "1000-all"));
}

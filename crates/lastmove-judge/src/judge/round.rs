//! Runs tests on all cores, and finds the same first failure as running them in order would.

use super::examiner::{Examiner, Mode, Trial};
use crate::launch::{Ending, Usage};
use crate::{Error, Test, Verdict};
use lastmove::parallel;
use std::sync::Mutex;

/// What came of running some tests in order.
#[derive(Default)]
pub(super) struct Round {
    /// The first test that failed, by index. A clear time-out outranks a marginal one before it.
    pub failure: Option<(usize, Trial)>,
    pub peak: Usage,
    /// How many runs exited normally.
    pub finished: usize,
}

impl Round {
    pub(super) fn run(
        examiner: &Examiner<'_>,
        tests: &[&Test<'_>],
        mode: Mode<'_>,
    ) -> Result<Self, Error> {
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

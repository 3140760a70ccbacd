//! Input for `solve`. The first byte picks the problem.
#![no_main]

use lastmove::Budget;
use lastmove_judge::{Catalogue, Strictness};
use std::sync::LazyLock;
use std::time::Instant;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::load);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [which, input @ ..] = bytes else { return };
    let problem = &CATALOGUE.problems[usize::from(*which) % CATALOGUE.problems.len()];
    let started = Instant::now();
    let briefly = |_| started.elapsed().as_millis() < 5;
    let budget = Budget::default().with_memory(64 << 20);
    let lenient = problem.read(input, Strictness::Lenient, &budget);
    if let Ok(strict) = problem.read(input, Strictness::Strict, &budget) {
        assert_eq!(strict.input(), lenient.as_ref().unwrap().input());
    }
    // An input may be out of reach, but answering it must not panic.
    drop(lenient.and_then(|test| test.output(&budget.with_monitor(&briefly))));
});

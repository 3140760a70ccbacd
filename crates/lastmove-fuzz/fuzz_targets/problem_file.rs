//! A setter's problem file.
#![no_main]

use lastmove_judge::Problem;
use lastmove_tutor::Phrase;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = Problem::parse("fuzzed", bytes) {
        assert!(!error.english().contains('\u{1b}') && !error.korean().contains('\u{1b}'));
    }
});

//! A streamed file of cards against the plain reader, and its answer against the table.
#![no_main]

use lastmove::Budget;
use lastmove::cards::{Table, solve};
use lastmove::notation::{decode, free_list, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = Budget::default();
    let Ok(reading) = read::<Vec<i64>>(bytes, &budget) else { return };
    let cards = reading.numbers;
    if reading.skipped_lines == 0 {
        assert_eq!(free_list(&decode(bytes)).as_ref(), Ok(&cards));
    }
    assert_eq!(solve(&cards), Table::new(&cards, &budget).unwrap().solution(0..cards.len()));
});

//! Times the library for the benchmarks, and prints the seconds and a check on the answer.
//!
//! `time_term N` computes F(N) as a big integer; `time_term N M` computes it modulo M, many times.

use lastmove::notation::number;
use lastmove::sequences::Recurrence;
use lastmove::{Budget, IBig};
use std::hint::black_box;
use std::time::Instant;

/// A prime that the transforms do not use.
const CHECK: u64 = 1_000_000_007;

const REPEATS: u32 = 200_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let index: IBig = number(&arguments.next().ok_or("usage: time_term N [M]")?)?;
    let (fibonacci, budget, start) = (Recurrence::fibonacci(), Budget::default(), Instant::now());
    let Some(modulus) = arguments.next() else {
        let term = fibonacci.term(&index, &budget)?;
        println!("{} {}", start.elapsed().as_secs_f64(), term % CHECK);
        return Ok(());
    };
    let (modulus, mut term) = (number::<u64>(&modulus)?.try_into()?, 0);
    for _ in 0..REPEATS {
        term = black_box(black_box(&fibonacci).term_mod(
            black_box(&index),
            black_box(modulus),
            &budget,
        )?);
    }
    println!("{} {term}", start.elapsed().as_secs_f64() / f64::from(REPEATS));
    Ok(())
}

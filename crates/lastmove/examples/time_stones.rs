//! Times the library for the benchmarks, and prints the seconds and a check on the answer.
//!
//! `time_stones AMOUNTS` asks one game who wins each of a million heaps from 10^18 on, and prints
//! the time of one question and how many the second player wins.

use lastmove::stones::{Ending, Game, Rule, Values};
use lastmove::{Budget, Player};
use std::time::Instant;

const QUESTIONS: u64 = 1_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let amounts = std::env::args().nth(1).ok_or("usage: time_stones AMOUNTS")?;
    let (mut game, budget) = (Game::new(Rule::take(&amounts)?, Ending::Normal), Budget::default());
    game.period(Values::Outcome, &budget)?;
    let (start, mut losing) = (Instant::now(), 0);
    for heap in (0..QUESTIONS).map(|offset| 10_u64.pow(18) + offset) {
        losing += u64::from(game.winner(&[heap.into()], &budget)? == Player::Second);
    }
    println!("{} {losing}", start.elapsed().as_secs_f64() / QUESTIONS as f64);
    Ok(())
}

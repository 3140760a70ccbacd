//! A wrong answer to boj-11062: both players always take the larger end.

use std::collections::VecDeque;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    for line in input.lines().skip(2).step_by(2) {
        let mut cards: VecDeque<u32> = line.split(' ').map(|card| card.parse().unwrap()).collect();
        let mut scores = [0, 0];
        for turn in 0..cards.len() {
            let left_is_larger = cards.front() >= cards.back();
            let card = if left_is_larger { cards.pop_front() } else { cards.pop_back() };
            scores[turn % 2] += card.unwrap();
        }
        println!("{}", scores[0]);
    }
}

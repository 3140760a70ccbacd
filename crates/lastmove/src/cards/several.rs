//! Several rows and stacks in one game.

use super::valley::Valley;
use super::{Scores, batch};

/// Solves a game in which a move takes an end card of any row or the top card of any stack.
/// A stack is listed from its open end. O(n log n) time and O(n) memory.
///
/// ```
/// let scores = lastmove::cards::solve_several(&[&[1, 2, 5, 2][..]], &[&[3, 9][..]]);
/// assert_eq!((scores.first, scores.second), (9, 13));
/// ```
pub fn solve_several(rows: &[impl AsRef<[i64]>], stacks: &[impl AsRef<[i64]>]) -> Scores {
    let mut total = 0;
    let mut reduce = |cards: &[i64], pool: &mut Vec<i128>| {
        let mut valley = Valley::default();
        total += batch::push_all(&mut valley, cards);
        pool.extend(valley.values().map(|block| block.value));
    };
    let mut pool = Vec::new();
    rows.iter().for_each(|row| reduce(row.as_ref(), &mut pool));

    // Nobody wants to uncover a bottom card that is at least the one above it. Such pairs are
    // left until the end, when the player then to move must open every one of them.
    let mut forced = 0;
    for stack in stacks {
        let top = pool.len();
        reduce(stack.as_ref(), &mut pool);
        while let [.., above, bottom] = pool[top..]
            && bottom >= above
        {
            forced += above - bottom;
            pool.truncate(pool.len() - 2);
        }
    }

    // Every other block can be had in order of value. Count back from the end of the game.
    pool.sort();
    Scores::new(total, pool.iter().fold(forced, |lead, value| value - lead))
}

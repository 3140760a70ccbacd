//! Each problem solved from its statement, sharing nothing with the engines or the problem files.

use lastmove::IBig;
use std::collections::HashMap;

type Position = Vec<i64>;
type Moves<'a> = &'a dyn Fn(&Position) -> Vec<Position>;

/// The output for `input`, or `None` where that would take too long.
pub(crate) fn solve(id: &str, input: &str) -> Option<String> {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let several = ["11062", "1003", "9095", "9461", "16187", "1730", "1098", "1099", "2207"];
    let name = id.split_once('-').unwrap().1;
    let (cases, head) = match name {
        "2600" => (5, numbers.by_ref().take(3).collect()),
        _ if several.contains(&name) => (numbers.next()?, Vec::new()),
        _ => (1, Vec::new()),
    };
    let output =
        (0..cases).map(|_| Some(case(name, &head, &mut numbers)? + "\n")).collect::<Option<_>>()?;
    assert_eq!(numbers.next(), None);
    Some(output)
}

fn case(name: &str, head: &[i64], numbers: &mut dyn Iterator<Item = i64>) -> Option<String> {
    let n = numbers.next()?;
    let mut list = |count: i64| -> Vec<i64> { numbers.take(count as usize).collect() };
    let say = |first_wins: bool, words: [&str; 2]| words[usize::from(!first_wins)].to_string();
    let stones =
        |moves: &[i64], misere| Some(say(outcomes(n, moves, misere)?[n as usize], ["SK", "CY"]));
    let (lower, koosaga) = (["first", "second"], ["koosaga", "cubelover"]);
    let nim: Vec<i64> = (1..=64).collect();
    let fib = |n| sequence(n, &[0, 1], &[1, 1]);
    let modulo = |value: IBig, modulus: i64| (value % IBig::from(modulus)).to_string();
    Some(match name {
        "11062" | "1097" => row(&list(n), None)?[0].to_string(),
        "dp-l" => row(&list(n), None).map(|[first, second]| first - second)?.to_string(),
        "termites" => row(&list(n), Some(0)).map(|[first, second]| format!("{first} {second}"))?,
        "9655" | "9659" => stones(&[1, 3], false)?,
        "9656" => stones(&[1, 3], true)?,
        "9657" | "9660" => stones(&[1, 3, 4], false)?,
        "9658" => stones(&[1, 3, 4], true)?,
        "9661" => stones(&[1, 4, 16, 64, 256, 1024, 4096], false)?,
        "9662" | "1729" => {
            let count = list(1)[0];
            let wins = outcomes(n, &list(count), false)?.split_off(1);
            match name {
                "9662" => wins.iter().filter(|&&wins| !wins).count().to_string(),
                _ => wins.into_iter().map(|wins| say(wins, ["W", "L"])).collect(),
            }
        }
        "dp-k" => {
            let heap = list(1)[0];
            say(outcomes(heap, &list(n), false)?[heap as usize], ["First", "Second"])
        }
        "2600" => say(wins(vec![n, list(1)[0]], &taking(head), false)?, ["A", "B"]),
        "11868" => say(wins(list(n), &taking(&nim), false)?, koosaga),
        "11694" => say(wins(list(n), &taking(&nim), true)?, koosaga),
        "16877" => say(wins(list(n), &taking(&[1, 2, 3, 5, 8, 13, 21, 34]), false)?, koosaga),
        "1730" => say(wins(list(n), &taking(&nim), false)?, lower),
        "1098" => say(wins(list(n), &taking(&[1, 2, 3]), false)?, lower),
        "1099" => say(wins(list(n), &stairs, false)?, lower),
        "16895" => {
            let heaps = Some(list(n)).filter(is_small)?;
            let after =
                taking(&nim)(&heaps).into_iter().map(|heaps| wins(heaps, &taking(&nim), false));
            after.collect::<Option<Vec<_>>>()?.iter().filter(|&&wins| !wins).count().to_string()
        }
        // A line uses up its two corners and parts the rest. In 16187 a line that touches another
        // lets the opponent close a triangle, so the same positions arise.
        "13034" | "16187" => {
            let chords =
                splitting(|size| (0..size - 1).map(|left| [left, size - 2 - left]).collect());
            say(
                wins(vec![n], &chords, false)?,
                if name == "13034" { ["1", "2"] } else { ["First", "Second"] },
            )
        }
        "2207" => {
            let unequal =
                splitting(|size| (1..(size + 1) / 2).map(|left| [left, size - left]).collect());
            say(wins(vec![n], &unequal, false)?, lower)
        }
        "1003" => calls(n, 0).map(|[zeros, ones, _]| format!("{zeros} {ones}"))?,
        "24416" => {
            calls(n, 1).map(|[ones, twos, _]| format!("{} {}", ones + twos, (3..=n).count()))?
        }
        "17175" => calls(n, 0)?[2].to_string(),
        "2747" | "2748" | "10826" | "10870" => fib(n)?.to_string(),
        "2749" => modulo(fib(n)?, 1_000_000),
        "11444" | "1722" => modulo(fib(n)?, 1_000_000_007),
        "2086" => modulo(
            (n..=Some(list(1)[0]).filter(|&b| b < 200)?).map(fib).sum::<Option<_>>()?,
            1_000_000_000,
        ),
        "1788" => {
            let term = if n < 0 { sequence(-n, &[0, 1], &[-1, 1])? } else { fib(n)? };
            format!("{}\n{}", term.signum(), modulo(&term * term.signum(), 1_000_000_000))
        }
        "9461" => sequence(n - 1, &[1, 1, 1], &[0, 1, 1])?.to_string(),
        "9095" => sums(n, &[1, 2, 3])?.to_string(),
        "11726" => modulo(sums(n, &[1, 2])?, 10_007),
        "11727" => modulo(sums(n, &[1, 2, 2])?, 10_007),
        "1904" => modulo(sums(n, &[1, 2])?, 15_746),
        "1096" | "1633" => modulo(sums(n, &[1, 2, 3, 4, 5, 6])?, 1_000_000_007),
        "kth-term" => {
            let index = Some(list(1)[0]).filter(|&index| index < 100 && n < 100)?;
            modulo(sequence(index, &list(n), &list(n))?, 998_244_353)
        }
        _ => panic!("no naive solver for {name}"),
    })
}

/// Both scores, by trying every game. With `gap`, a card must be next to one; else at an end.
fn row(cards: &[i64], gap: Option<i64>) -> Option<[i64; 2]> {
    fn play(places: &mut [Option<i64>]) -> [i64; 2] {
        let mut best: Option<[i64; 2]> = None;
        for at in 0..places.len() {
            let open = at > 0 && places[at - 1].is_none() || places.get(at + 1) == Some(&None);
            if let Some(card) = places[at].take_if(|_| open) {
                let [theirs, mine] = play(places);
                best = best.max(Some([mine + card, theirs]));
                places[at] = Some(card);
            }
        }
        best.unwrap_or_default()
    }
    let mut places: Vec<_> =
        cards.iter().map(|&card| Some(card).filter(|&card| Some(card) != gap)).collect();
    if gap.is_none() {
        places = [&[None], &places[..], &[None]].concat();
    }
    (cards.len() < 10).then(|| play(&mut places))
}

fn outcomes(last: i64, moves: &[i64], misere: bool) -> Option<Vec<bool>> {
    let mut wins = vec![misere];
    for heap in 1..=Some(last).filter(|&last| last < 5000)? {
        wins.push(moves.iter().any(|&take| take <= heap && !wins[(heap - take) as usize]));
    }
    Some(wins)
}

fn is_small(position: &Position) -> bool {
    position
        .iter()
        .try_fold(1_i64, |states, heap| states.checked_mul(heap + 1))
        .is_some_and(|states| states < 300)
        && position.iter().sum::<i64>() <= 24
        && position.len() <= 7
}

/// Whether the player to move wins, by a search of whole positions.
fn wins(start: Position, moves: Moves<'_>, misere: bool) -> Option<bool> {
    fn search(
        position: Position,
        game: (Moves<'_>, bool),
        known: &mut HashMap<Position, bool>,
    ) -> bool {
        if let Some(&wins) = known.get(&position) {
            return wins;
        }
        let options = game.0(&position);
        let wins = if options.is_empty() {
            game.1
        } else {
            options.into_iter().any(|next| !search(next, game, known))
        };
        *known.entry(position).or_insert(wins)
    }
    is_small(&start).then(|| search(start, (moves, misere), &mut HashMap::new()))
}

fn changed(position: &Position, changes: &[(usize, i64)]) -> Position {
    let mut next = position.clone();
    changes.iter().for_each(|&(at, change)| next[at] += change);
    next
}

fn taking(amounts: &[i64]) -> impl Fn(&Position) -> Vec<Position> {
    move |heaps| {
        let moves = (0..heaps.len()).flat_map(|at| amounts.iter().map(move |&take| (at, -take)));
        moves
            .filter(|&(at, change)| heaps[at] + change >= 0)
            .map(|it| changed(heaps, &[it]))
            .collect()
    }
}

fn stairs(balls: &Position) -> Vec<Position> {
    let carry = |at: usize| {
        (1..=balls[at]).map(move |count| changed(balls, &[(at, -count), (at - 1, count)]))
    };
    (1..balls.len()).flat_map(carry).collect()
}

fn splitting(parts: fn(i64) -> Vec<[i64; 2]>) -> impl Fn(&Position) -> Vec<Position> {
    move |heaps| {
        let replace = |at: usize, pair: [i64; 2]| {
            let mut next = [&heaps[..at], &heaps[at + 1..], &pair].concat();
            next.retain(|&heap| heap > 1);
            next.sort();
            next
        };
        (0..heaps.len())
            .flat_map(|at| parts(heaps[at]).into_iter().map(move |pair| replace(at, pair)))
            .collect()
    }
}

/// Hits on the two base cases, and all calls, by making them.
fn calls(n: i64, first_base: i64) -> Option<[u64; 3]> {
    let (mut counts, mut waiting) = ([0; 3], vec![Some(n).filter(|&n| n <= 24)?]);
    while let Some(n) = waiting.pop() {
        counts[2] += 1;
        match n - first_base {
            base @ 0..2 => counts[base as usize] += 1,
            _ => waiting.extend([n - 1, n - 2]),
        }
    }
    Some(counts)
}

fn sequence(index: i64, start: &[i64], coefficients: &[i64]) -> Option<IBig> {
    let mut terms: Vec<IBig> = start.iter().map(|&term| term.into()).collect();
    while terms.len() <= Some(index).filter(|&index| index < 300)? as usize {
        terms.push(terms.iter().rev().zip(coefficients).map(|(term, factor)| term * factor).sum());
    }
    terms.get(index as usize).cloned()
}

/// The ordered ways to make `total` from `parts`.
fn sums(total: i64, parts: &[usize]) -> Option<IBig> {
    let mut ways = vec![IBig::ONE];
    for sum in 1..=Some(total).filter(|&total| total < 200)? as usize {
        ways.push(parts.iter().filter_map(|&part| Some(&ways[sum.checked_sub(part)?])).sum());
    }
    ways.pop()
}

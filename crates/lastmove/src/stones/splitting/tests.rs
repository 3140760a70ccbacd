use super::classes::Classes;
use super::*;
use crate::simd::on_each_level;

fn game(code: &str) -> Splitting {
    match code {
        "grundy" => Splitting::grundys_game(),
        _ => Splitting::octal(&code.parse().unwrap()),
    }
}

fn solved(code: &str, heap: u64) -> Splitting {
    let mut game = game(code);
    game.extend_to(heap, &Budget::default()).unwrap();
    game
}

/// The values of heaps 0 to `last`, through the period where there is one.
fn values(code: &str, last: usize) -> Vec<u32> {
    let game = solved(code, last as u64);
    let reduce = |heap: usize| match game.period() {
        Some((start, period)) if heap >= start => start + (heap - start) % period,
        _ => heap,
    };
    (0..=last).map(|heap| game.values[reduce(heap)]).collect()
}

fn by_definition(rules: &Rules, mut table: Vec<u32>, last: usize) -> Vec<u32> {
    while table.len() <= last {
        table.push(rules.next_value(&table));
    }
    table
}

/// The rows of a file of facts that are about octal games.
fn facts(file: &str) -> impl Iterator<Item = Vec<&str>> {
    let octal = |line: &&str| line.starts_with("0.") || line.starts_with("4.");
    file.lines().filter(octal).map(|line| line.split('\t').collect())
}

fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(list: &str) -> Vec<T> {
    list.split(',').map(|number| number.parse().unwrap()).collect()
}

#[test]
fn published_periods_are_proved_at_the_first_possible_heap() {
    for row in facts(include_str!("../../../tests/facts/octal_periods.tsv")) {
        let (preperiod, period) = (row[1].parse().unwrap(), row[2].parse().unwrap());
        // The longest two are among the benchmarks.
        if preperiod < 1_000_000 {
            let game = solved(row[0], u64::MAX);
            assert_eq!(game.period(), Some((preperiod, period)), "{}", row[0]);
            assert_eq!(game.values.len(), 2 * (preperiod.max(1) + period) + game.rules.reach);
        }
    }
}

#[test]
fn published_sequences() {
    let rows: Vec<_> = facts(include_str!("../../../tests/facts/sequences.tsv")).collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        let first: usize = row[1].strip_prefix("grundy from ").unwrap().parse().unwrap();
        let terms: Vec<u32> = numbers(row[2]);
        assert_eq!(values(row[0], first + terms.len() - 1)[first..], terms, "{}", row[0]);
    }
}

#[test]
fn published_counts() {
    let fact = |name: &str| -> Vec<usize> {
        let mut rows = facts(include_str!("../../../tests/facts/counts.tsv"));
        numbers(rows.find(|row| row[0].starts_with(name)).unwrap()[1])
    };
    for (code, power) in [("0.6", 21), ("0.04", 17)] {
        let table = values(code, 1 << power);
        let largest = table.iter().max().unwrap();
        let heap = table.iter().position(|value| value == largest).unwrap();
        assert_eq!(fact(&format!("{code}: largest value to 2^{power}")), [*largest as usize, heap]);
    }
    let same =
        values("0.161", 999).into_iter().zip(values("0.36", 999)).take_while(|(a, b)| a == b);
    assert_eq!(fact("0.161 and 0.36: first heap that differs"), [same.count()]);
}

#[test]
fn every_level_agrees_with_the_definition() {
    // Few rare heaps, flipped labels of either parity, several splitting moves, and dense games.
    for code in ["0.16", "0.104", "0.106", "0.056", "0.376", "0.161", "0.007", "0.6426", "grundy"] {
        let expected = by_definition(&game(code).rules, vec![0], 7000);
        on_each_level(|| assert!(values(code, 7000) == expected, "{code}"));
    }
}

#[test]
fn random_codes_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let length = if round % 50 == 0 { 70 } else { random.usize(1..7) };
        let digits: String = (0..length).map(|_| random.digit(8)).collect();
        let code = format!("{}.{digits}", random.choice([0, 0, 4]).unwrap());
        let expected = by_definition(&game(&code).rules, vec![0], 2200);
        assert!(values(&code, 2200) == expected, "{code}");
    }
}

/// A value depends only on the table before it, so a made-up table reaches cases that real games
/// take hours to: values about each power of two, and rare heaps beyond the window.
#[test]
fn made_up_tables_continue_as_the_definition_says() {
    let mut random = fastrand::Rng::with_seed(2);
    let cases =
        [(600, 64), (3000, 256), (9000, 4096), (2000, 1 << 16), (900, 1 << 17), (40_000, 128)];
    for (len, bound) in cases {
        for code in ["4.0", "0.0404", "0.67", "grundy"] {
            let sparse = code != "4.0";
            let mut value = || random.u32(..bound) | u32::from(sparse && random.u8(..) > 1);
            let table: Vec<u32> = std::iter::once(0).chain((1..len).map(|_| value())).collect();
            let mut game = Splitting {
                values: table.clone(),
                proof: Proof::NotBefore(usize::MAX),
                ..game(code)
            };
            game.extend_to(len + 600, &Budget::default()).unwrap();
            let expected = by_definition(&game.rules, table, len as usize + 600);
            assert!(game.values == expected, "{code}, {len} heaps below {bound}");
        }
    }
}

#[test]
fn a_move_may_take_more_than_a_block() {
    let code = format!("0.6{}4", "0".repeat(899));
    let (mut game, expected) = (game(&code), by_definition(&game(&code).rules, vec![0], 6000));
    // Uneven goals stop the work at every place in a block.
    for heap in (0..=6000).step_by(25) {
        game.extend_to(heap, &Budget::default()).unwrap();
    }
    assert!(game.values == expected);
}

#[test]
fn values_outgrow_sixteen_bits() {
    let table: Vec<u32> =
        [0].into_iter().chain(0..1 << 16).chain(std::iter::repeat_n(0, 1 << 16)).collect();
    let mut game =
        Splitting { values: table.clone(), proof: Proof::NotBefore(usize::MAX), ..game("4.0") };
    game.extend_to(table.len() as u64 + 2, &Budget::default()).unwrap();
    assert_eq!(game.values[table.len()], 1 << 16);
    assert!(game.values == by_definition(&game.rules, table, game.values.len() - 1));
}

#[test]
fn the_sparse_space_is_found_with_and_without_a_flip() {
    for (code, most_rare) in [("0.16", 60), ("0.104", 30), ("0.106", 20)] {
        let game = solved(code, 5000);
        let classes = Classes::choose(&game.rules, &game.values, 64);
        let rare = (1..=5000).filter(|&heap| classes.is_rare(heap, game.values[heap] as usize));
        assert!((1..most_rare).contains(&rare.count()), "{code}");
    }
}

#[test]
fn a_pattern_may_start_at_heap_zero() {
    assert_eq!(solved("0.333", u64::MAX).period(), Some((0, 4)));
    assert_eq!(solved("0.0", u64::MAX).period(), Some((0, 1)));
}

#[test]
fn work_resumes_after_either_limit() {
    let mut game = game("0.6");
    let early = |progress: Progress| progress.done < 3000;
    let stopped = game.extend_to(u64::MAX, &Budget::default().with_monitor(&early)).unwrap_err();
    assert!((3000..3600).contains(&stopped.progress().done));
    let stopped = game.extend_to(u64::MAX, &Budget::default().with_memory(1 << 20));
    assert!(matches!(stopped, Err(Stopped::Memory { .. })));
    game.extend_to(30_000, &Budget::default()).unwrap();
    assert!(game.values == values("0.6", 30_000));
}

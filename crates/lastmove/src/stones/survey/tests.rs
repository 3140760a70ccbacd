use super::*;
use crate::simd::on_each_level;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type Row = (Vec<u32>, Option<(u64, u64)>);

fn owned(row: SurveyRow) -> Row {
    (row.moves.to_vec(), row.period.map(|proved| (proved.preperiod, proved.period)))
}

fn rows(plan: SurveyPlan) -> Vec<Row> {
    let (mut survey, mut all) = (Survey::new(plan).unwrap(), Vec::new());
    while let Some(rows) = survey.next_rows(&Budget::default()).unwrap() {
        all.extend(rows.iter().map(owned));
    }
    all
}

fn all_sets(size: u64, from: u32, max: u32) -> Vec<Vec<u32>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let starting = |first: u32| {
        all_sets(size - 1, first + 1, max).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    (from..=max).flat_map(starting).collect()
}

/// Values by the definition, until a window of them recurs.
fn naive(set: &[u32], plan: &SurveyPlan) -> Option<(u64, u64)> {
    let largest = set[set.len() - 1] as usize;
    let (mut values, mut starts) = (Vec::<u8>::new(), HashMap::new());
    while (values.len() as u64) < plan.max_heaps {
        let options = set.iter().filter_map(|&take| values.len().checked_sub(take as usize));
        let options = options.fold(0_u32, |bits, heap| bits | 1 << values[heap]);
        values.push(match plan.values {
            Values::Grundy => options.trailing_ones() as u8,
            Values::Outcome => {
                u8::from(options & 1 == 1 || (options == 0 && plan.ending == Ending::Misere))
            }
        });
        if let Some(start) = values.len().checked_sub(largest)
            && let Some(first) = starts.insert(values[start..].to_vec(), start)
        {
            return Some((first as u64, (start - first) as u64));
        }
    }
    None
}

#[track_caller]
fn assert_matches_naive(plan: SurveyPlan) {
    let sets = all_sets(plan.size, 1, plan.max as u32).into_iter();
    let sets = sets.skip(plan.shard.index as usize - 1).step_by(plan.shard.count as usize);
    let expected: Vec<Row> = sets.map(|set| (set.clone(), naive(&set, &plan))).collect();
    on_each_level(|| assert!(rows(plan) == expected, "{plan:?}"));
}

fn sampled(size: u64, max: u64, count: u64) -> SurveyPlan {
    SurveyPlan { shard: Shard { index: count / 2 + 1, count }, ..SurveyPlan::new(size, max) }
}

#[test]
fn periods_agree_with_the_definition() {
    for plan in [
        sampled(1, 64, 1),
        sampled(7, 7, 1),
        sampled(4, 15, 1),
        sampled(3, 64, 41),
        sampled(3, 65, 199),
    ] {
        assert_matches_naive(plan);
        assert_matches_naive(SurveyPlan { ending: Ending::Misere, ..plan });
    }
    assert_matches_naive(SurveyPlan { values: Values::Grundy, ..sampled(4, 14, 3) });
}

#[test]
fn a_set_is_proved_just_if_its_proof_fits() {
    for max_heaps in [0, 25, 64, 150] {
        assert_matches_naive(SurveyPlan { max_heaps, ..sampled(3, 30, 7) });
        assert_matches_naive(SurveyPlan {
            max_heaps,
            values: Values::Grundy,
            ..sampled(3, 30, 37)
        });
    }
}

#[test]
fn long_periods_leave_the_lanes_and_meet_the_same_budget() {
    let plan = sampled(5, 40, 23);
    let (set, period) = rows(SurveyPlan { records_only: true, ..plan }).pop().unwrap();
    assert_eq!(period, naive(&set, &plan));
    let (preperiod, period) = period.unwrap();
    assert!(period > 4096);
    let needed = preperiod + period + u64::from(set[4]);
    let unproved =
        |max_heaps| rows(SurveyPlan { max_heaps, ..plan }).contains(&(set.clone(), None));
    assert!(!unproved(needed) && unproved(needed - 1));
}

#[test]
fn a_search_ends_at_its_budget_of_heaps() {
    let survey = Survey::new(SurveyPlan { max_heaps: 1000, ..SurveyPlan::new(5, 97) }).unwrap();
    assert_eq!(survey.search(&[11, 37, 60, 86, 97], &Budget::default()), Ok(None));
}

#[test]
fn shards_are_even_and_interleave_to_the_whole() {
    let whole = rows(SurveyPlan::new(3, 9));
    for count in [2, 5, 84, 100] {
        for index in 1..=count {
            let shard = rows(SurveyPlan { shard: Shard { index, count }, ..SurveyPlan::new(3, 9) });
            assert!(shard.iter().eq(whole.iter().skip(index as usize - 1).step_by(count as usize)));
        }
    }
}

#[test]
fn the_last_set_of_the_largest_survey_is_reached() {
    let count = 14_226_520_737_620_288_370;
    let plan = SurveyPlan { shard: Shard { index: count, count }, ..SurveyPlan::new(33, 67) };
    assert_eq!(rows(plan), [((35..=67).collect(), Some((0, 102)))]);
}

#[test]
fn records_beat_all_earlier_periods_or_are_unproved() {
    let plan = SurveyPlan { max_heaps: 200, ..SurveyPlan::new(4, 20) };
    let all = rows(plan);
    let period = |row: &Row| row.1.map(|(_, period)| period);
    let is_record = |at: usize| {
        all[at].1.is_none() || all[..at].iter().all(|row| period(row) < period(&all[at]))
    };
    let expected: Vec<Row> =
        (0..all.len()).filter(|&at| is_record(at)).map(|at| all[at].clone()).collect();
    assert!(expected.iter().any(|row| row.1.is_none()));
    assert_eq!(rows(SurveyPlan { records_only: true, ..plan }), expected);
}

#[test]
fn a_stopped_survey_says_how_far_it_got_and_carries_on() {
    let plan = SurveyPlan { values: Values::Grundy, ..SurveyPlan::new(3, 20) };
    let (mut survey, mut all, checks) = (Survey::new(plan).unwrap(), Vec::new(), AtomicU64::new(0));
    let monitor = |_: Progress| checks.fetch_add(1, Relaxed) < 300;
    let stopped = loop {
        match survey.next_rows(&Budget::default().with_monitor(&monitor)) {
            Ok(rows) => all.extend(rows.unwrap().iter().map(owned)),
            Err(stopped) => break stopped,
        }
    };
    assert_eq!(stopped, Stopped::Cancelled(Progress::new(Unit::Sets, all.len() as u64).of(1140)));
    while let Some(rows) = survey.next_rows(&Budget::default()).unwrap() {
        all.extend(rows.iter().map(owned));
    }
    assert!(all == rows(plan));
}

#[test]
fn bad_plans_are_refused() {
    let error = |plan| Survey::new(plan).unwrap_err();
    assert_eq!(error(SurveyPlan::new(0, 5)), SurveyError::Size);
    assert_eq!(error(SurveyPlan::new(6, 5)), SurveyError::Max { size: 6 });
    assert_eq!(error(SurveyPlan::new(1, 1 << 32)), SurveyError::Max { size: 1 });
    assert_eq!(error(SurveyPlan::new(34, 68)), SurveyError::TooManySets);
    for text in ["0/4", "5/4", "1/0"] {
        let shard = text.parse().unwrap();
        assert_eq!(error(SurveyPlan { shard, ..SurveyPlan::new(2, 5) }), SurveyError::Shard);
    }
    assert_eq!("2".parse::<Shard>(), Err(SurveyError::Shard));
    assert_eq!(" 2 / 1e3".parse(), Ok(Shard { index: 2, count: 1000 }));
}

//! What the latest heaps foretell of the next, and so which lines the sieve does best to read.
//! A poor forecast costs time, never an answer.

use super::classes::Classes;
use super::layout::Layout;
use super::planes::BLOCK;
use std::cmp::Reverse;

/// The most witnesses of one label. Heaps of one label often come in a run and find the same rests.
const MOST_ALIKE: usize = 24;

/// For the same reason, a line finds about this share of what chance alone would give it.
const YIELD: f32 = 0.4;

/// The lines that cost as much as one search for a value.
const LINES_PER_SEARCH: f32 = 25.0;

/// A line that is of use to a smaller share of its rests does less than marks of the same cost.
const LEAST_USE: f32 = 0.002;

pub(super) struct Forecast {
    takes: f32,
    /// Labels with the share of recent heaps that have them, the most frequent first.
    frequent: Vec<(usize, f32)>,
    demand: Vec<f32>,
    /// For each label, some heaps within the window that have it.
    parts: Vec<Vec<usize>>,
}

impl Forecast {
    pub(super) fn new(layout: &Layout, classes: Classes, table: &[u32]) -> Self {
        let Layout { bound, window, takes, .. } = *layout;
        let label_of = |heap: usize| classes.label(heap, table[heap] as usize);
        let recent = table.len() - window / 2..table.len();
        let (mut by_label, mut at_least) = (vec![0_u32; bound], vec![0_u32; bound]);
        for heap in recent.clone() {
            by_label[label_of(heap)] += 1;
            at_least[table[heap] as usize] += 1;
        }
        (1..bound).rev().for_each(|value| at_least[value - 1] += at_least[value]);
        let share = |count: u32| count as f32 / recent.len() as f32;
        let asked = |heap, label| share(at_least[classes.label(heap, label)]);
        let demand = (0..bound).map(|label| asked(0, label).midpoint(asked(1, label))).collect();

        let mut labels: Vec<usize> = (0..bound).filter(|&label| by_label[label] > 0).collect();
        labels.sort_unstable_by_key(|&label| Reverse(by_label[label]));
        let frequent = labels.iter().map(|&label| (label, share(by_label[label]))).collect();

        // A smaller part would pair with heaps that the sieve may not see yet.
        let mut parts = vec![Vec::new(); bound];
        for heap in (2 * BLOCK).min(window / 2)..window {
            let alike = &mut parts[label_of(heap)];
            if alike.len() < MOST_ALIKE {
                alike.push(heap);
            }
        }
        Self { takes: takes as f32, frequent, demand, parts }
    }

    /// The share of heaps whose value is so large that they must ask about `label`.
    pub(super) fn demand(&self, label: usize) -> f32 {
        self.demand[label]
    }

    /// Names the parts whose lines save more than they cost in finding `label`, the best first.
    pub(super) fn witnesses(&self, label: usize, mut name: impl FnMut(usize)) {
        let demand = self.demand(label);
        let mut searches = BLOCK as f32 * demand;
        for &(other, share) in
            self.frequent.iter().take_while(|(_, share)| share * demand >= LEAST_USE)
        {
            let chance = share * YIELD * self.takes;
            let kept = 1.0 / (1.0 + chance);
            for &part in &self.parts[label ^ other] {
                if searches * chance * LINES_PER_SEARCH < 1.0 {
                    return;
                }
                name(part);
                searches *= kept;
            }
        }
    }
}

//! A stage: a run of heaps that is solved under one choice of classes and one plan of the sieve.

use super::classes::Classes;
use super::layout::Layout;
use super::marks::Part;
use super::planes::BLOCK;
use super::rows::Rows;
use super::rules::Rules;
use super::sieve::Sieve;
use super::solver::Solver;
use fearless_simd::Level;

#[derive(Clone, Debug)]
pub(super) struct Stage {
    layout: Layout,
    /// The first rest that has no row yet.
    next: usize,
    sieve: Sieve,
    solver: Solver,
}

impl Stage {
    /// The stage after `table`. It takes time in proportion to the table and the sieve's lines.
    pub(super) fn new(rules: &Rules, layout: Layout, table: &[u32]) -> Self {
        let classes = Classes::choose(rules, table, layout.bound);
        let heaps = (0..).zip(table).skip(1).map(|(heap, &value)| Part { heap, value });
        let rare: Vec<Part> =
            heaps.filter(|part| classes.is_rare(part.heap as usize, part.value as usize)).collect();
        let (sieve, sifted) = Sieve::new(&layout, classes, table, &rare);
        let solver = Solver::new(&layout, classes, table, Rows::new(rules, &layout, sifted, rare));
        Self { layout, next: layout.first_rest, sieve, solver }
    }

    /// Whether the stage has solved all its heaps, or has met a value too large for it.
    pub(super) fn is_over(&self, table: &[u32]) -> bool {
        table.len() == self.layout.end || table.last() == Some(&(self.layout.bound as u32))
    }

    /// Works through one block at most, on the way to a table of `len` values.
    pub(super) fn advance(
        &mut self,
        level: Level,
        rules: &Rules,
        table: &mut Vec<u32>,
        len: usize,
    ) {
        let Self { layout, next, sieve, solver } = self;
        let place = (*next - layout.first_rest) % BLOCK;
        let next_block = *next - place + BLOCK;
        let rests = *next..len.min(next_block).min(layout.end);
        *next = rests.end;
        let sifted = solver.sifted();
        let reads_ahead = place == 0 && sifted.lag > 0 && next_block < layout.end;
        if place == 0 {
            sieve.sift(level, table, rests.start, sifted);
        }
        let solve = || solver.solve(level, rules, table, rests, place);
        if reads_ahead { sieve.read_ahead(level, next_block, solve) } else { solve() }
    }
}

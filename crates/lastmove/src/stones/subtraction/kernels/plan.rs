//! What every [`Plane`](super::plane::Plane) of one game needs to know of its moves.

use std::sync::OnceLock;

use super::BLOCK_HEAPS;
use super::members::Successors;
use super::pull::Group;
use super::word::WordSolver;

/// A set of moves, arranged for planes. Near moves are shorter than a block.
pub(super) struct Plan {
    pub(super) len: usize,
    pub(super) largest: usize,
    pub(super) far_groups: Vec<Group>,
    pub(super) near_groups: Vec<Group>,
    pub(super) near: Vec<u16>,
    pub(super) near_successors: Successors,
    all_successors: OnceLock<Successors>,
    /// The moves below 64, as bits.
    pub(super) tiny: u64,
    word_solver: OnceLock<WordSolver>,
}

impl Plan {
    pub(super) fn new(amounts: &[u64]) -> Self {
        let (near, far) = amounts.split_at(amounts.partition_point(|&s| s < BLOCK_HEAPS as u64));
        Self {
            len: amounts.len(),
            largest: amounts.last().map_or(0, |&largest| largest as usize),
            far_groups: Group::all(far),
            near_groups: Group::all(near),
            near: near.iter().map(|&amount| amount as u16).collect(),
            near_successors: Successors::new(
                near.iter().map(|&amount| amount as usize),
                BLOCK_HEAPS,
            ),
            all_successors: OnceLock::new(),
            tiny: near.iter().take_while(|&&amount| amount < 64).map(|amount| 1 << amount).sum(),
            word_solver: OnceLock::new(),
        }
    }

    /// How many blocks to solve between checks of the budget.
    pub(super) fn stretch(&self) -> usize {
        ((1 << 23) / (self.len + 1)).clamp(2, 128)
    }

    pub(super) fn word_solver(&self) -> &WordSolver {
        self.word_solver.get_or_init(|| WordSolver::new(self.tiny))
    }

    pub(super) fn all_successors(&self) -> &Successors {
        let amounts = self.near_groups.iter().chain(&self.far_groups).flat_map(Group::amounts);
        self.all_successors.get_or_init(|| Successors::new(amounts, self.largest + 1))
    }

    /// Whether so many members mark a block quicker than the moves do.
    pub(super) fn outnumbers(&self, members: usize) -> bool {
        // The successors of long moves fall out of the cache sooner than a plane does.
        let cost = (1 + (self.largest >> 17)).min(4);
        members * cost < self.len
    }
}

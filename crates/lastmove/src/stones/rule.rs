//! What a move may do, who wins at the end, and which values are meant.

use super::{Amounts, OctalCode};

/// What a player may do to one heap in a move.
///
/// [`Rule::take`], [`Rule::octal`] and [`Rule::named`] read rules as people write them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Take one of these amounts: a subtraction game.
    Take(Amounts),
    /// Take stones and perhaps split the rest, as an octal code says.
    Octal(OctalCode),
    /// Grundy's game: split a heap into two of different sizes.
    Grundy,
}

impl Rule {
    /// Nim: take any amount.
    pub const NIM: Self = Self::Take(Amounts::Any);

    /// Whether some move leaves two heaps in place of one.
    pub fn splits(&self) -> bool {
        match self {
            Self::Take(_) => false,
            Self::Octal(code) => code.digits().iter().any(|digit| digit & leaves::TWO != 0),
            Self::Grundy => true,
        }
    }

    pub(super) fn is_nim(&self) -> bool {
        matches!(self, Self::Take(Amounts::Any))
    }
}

/// The bits of an octal digit: what may be left of the heap.
pub(super) mod leaves {
    pub(crate) const NOTHING: u8 = 1;
    pub(crate) const ONE: u8 = 2;
    pub(crate) const TWO: u8 = 4;
}

/// What happens to the player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// That player loses.
    #[default]
    Normal,
    /// That player wins.
    Misere,
}

/// A sequence with one value for each size of a single heap. In both, 0 marks a losing heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Values {
    /// 1 where the player to move wins, 0 where that player loses.
    #[default]
    Outcome,
    /// The Grundy value: the least number that is not the value of a position one move away.
    Grundy,
}

//! The answers of [`lastmove`] as people read them, in English and Korean.

mod language;
mod particles;

pub use language::{Language, Phrase};
pub use particles::settle_particles;

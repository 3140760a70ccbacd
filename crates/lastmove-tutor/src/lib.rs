//! The answers of [`lastmove`] as people read them, in English and Korean.

mod answer;
pub mod cards;
mod errors;
mod language;
mod particles;

pub use answer::{Answer, Quoted};
pub use language::{Language, Phrase};
pub use particles::settle_particles;

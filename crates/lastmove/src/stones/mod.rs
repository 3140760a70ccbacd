//! Heaps of stones.

#[allow(dead_code, unused_imports)]
mod splitting;

pub use splitting::{OctalCode, OctalError};

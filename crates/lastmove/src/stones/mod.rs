//! Heaps of stones.

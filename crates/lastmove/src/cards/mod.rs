//! A row of cards taken from either end.

//! Cutting a stream into blocks of text that can be read apart.

use super::scan::is_ascii_separator;
use std::io::{self, Read};

/// Bytes in a block: it stays in the second-level cache between being copied and being read.
pub(super) const BLOCK: usize = 1 << 18;

/// Hands out the text of a stream in order. No number and no CRLF lies across two blocks.
pub(super) struct Blocks<R> {
    source: R,
    /// What the last block left over.
    carried: Vec<u8>,
    pub(super) ended: bool,
}

/// Why there is no next block.
pub(super) enum Unreadable {
    Io(io::Error),
    /// A whole block held no separator.
    Unbroken,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, carried: Vec::new(), ended: false }
    }

    /// Fills `buffer`, of `BLOCK` bytes, and returns the part of it that is the next block.
    pub(super) fn next<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8], Unreadable> {
        let mut filled = self.carried.len();
        buffer[..filled].copy_from_slice(&self.carried);
        self.carried.clear();
        self.ended = true;
        while filled < buffer.len() {
            match self.source.read(&mut buffer[filled..]) {
                Ok(0) => return Ok(&buffer[..filled]),
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Unreadable::Io(error)),
            }
        }
        let (block, rest) = buffer.split_at(cut(buffer).ok_or(Unreadable::Unbroken)?);
        self.carried.extend(rest);
        self.ended = false;
        Ok(block)
    }
}

/// Where a full buffer can be cut.
fn cut(buffer: &[u8]) -> Option<usize> {
    /// More than any word in digit groups.
    const NEAR: usize = 256;
    let buffer = buffer.strip_suffix(b"\r").unwrap_or(buffer);
    let near = buffer.len() - NEAR;
    match buffer[near..].iter().rposition(|byte| is_ascii_separator(byte) && *byte != b',') {
        Some(at) => Some(near + at + 1),
        // The comma goes with the next block, where `,100,200` cannot pass for digit groups.
        None => buffer.iter().rposition(is_ascii_separator).filter(|&at| at > 0),
    }
}

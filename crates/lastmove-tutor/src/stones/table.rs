//! A table of values as bytes, made about as fast as they can be copied.
//!
//! A row is put together from three ready-made pieces: the heap's thousands, its last three digits
//! and the value. Each piece is stored at a fixed width, and the next overwrites the excess.

use super::value_text;
use lastmove::Budget;
use lastmove::stones::{Game, StonesError, Table, Values};
use std::ops::RangeInclusive;

/// How a table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableFormat {
    /// A heap and its value on each line.
    #[default]
    Text,
    /// The same with a comma between them, under a header.
    Csv,
    /// An OEIS b-file, in which a win is 1 and a loss 0.
    BFile,
    /// One object with the array `values`. It is closed only if the table is whole.
    Json,
}

impl TableFormat {
    /// The text before a value, and the text that ends its row.
    fn around_value(self) -> (&'static str, &'static str) {
        if self == Self::Json { ("\"", "\",") } else { ("", "\n") }
    }
}

/// Up to `N` bytes of text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<const N: usize> {
    bytes: [u8; N],
    len: u8,
}

impl<const N: usize> Piece<N> {
    pub(super) fn new(parts: &[&str]) -> Self {
        let mut piece = Self { bytes: [0; N], len: 0 };
        for part in parts {
            piece.bytes[piece.len.into()..][..part.len()].copy_from_slice(part.as_bytes());
            piece.len += part.len() as u8;
        }
        piece
    }

    /// Stores the piece at `at`, and returns where it ends.
    pub(super) fn put(&self, out: &mut [u8], at: usize) -> usize {
        out[at..at + N].copy_from_slice(&self.bytes);
        at + usize::from(self.len)
    }
}

/// No row is longer, with the excess of its last piece.
const LONGEST_ROW: usize = 48;
/// Values below this have a ready-made piece.
const READY_VALUES: usize = 1 << 12;

/// A table that is computed and written out a chunk at a time.
///
/// ```
/// use lastmove::stones::{Ending, Game, Rule, Values};
/// use lastmove_tutor::stones::{TableFormat, TableText};
///
/// let mut game = Game::new(Rule::take("1,3,4")?, Ending::Normal);
/// let budget = lastmove::Budget::default();
/// let mut table = TableText::new(&mut game, Values::Outcome, 0..=2, TableFormat::Csv, &budget)?;
/// let mut csv = Vec::new();
/// while let Some(chunk) = table.next_chunk()? {
///     csv.extend_from_slice(chunk);
/// }
/// assert_eq!(csv, b"heap,outcome\n0,L\n1,W\n2,L\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TableText<'a> {
    table: Table<'a>,
    rows: Rows,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Unopened,
    Open,
    Closed,
}

impl<'a> TableText<'a> {
    /// The table of `heaps`. One that is known not to fit `budget` is refused here.
    pub fn new(
        game: &'a mut Game,
        values: Values,
        heaps: RangeInclusive<u64>,
        format: TableFormat,
        budget: &Budget<'a>,
    ) -> Result<Self, StonesError> {
        let rows = Rows::new(format, values, *heaps.start());
        Ok(Self { table: game.table(values, heaps, budget)?, rows, stage: Stage::Unopened })
    }

    /// The next whole rows as ASCII text, or `None` after the last.
    pub fn next_chunk(&mut self) -> Result<Option<&[u8]>, StonesError> {
        let is_json = self.rows.format == TableFormat::Json;
        let block = self.table.next_block()?;
        let opening = match (self.stage, self.rows.format, self.rows.values) {
            (Stage::Closed, ..) => return Ok(None),
            (Stage::Unopened, TableFormat::Json, _) => "{\"values\":[",
            (Stage::Unopened, TableFormat::Csv, Values::Outcome) => "heap,outcome\n",
            (Stage::Unopened, TableFormat::Csv, Values::Grundy) => "heap,grundy\n",
            (Stage::Open, TableFormat::Json, _) if block.is_some() => ",",
            _ => "",
        };
        self.stage = if block.is_some() { Stage::Open } else { Stage::Closed };
        let closing = if is_json && block.is_none() { "]}\n" } else { "" };
        Ok(Some(self.rows.write(opening, block.unwrap_or_default(), closing)))
    }
}

#[derive(Debug)]
struct Rows {
    format: TableFormat,
    values: Values,
    next_heap: u64,
    /// `000` to `999`, and the same without leading zeros, each with the separator.
    units: [Vec<Piece<4>>; 2],
    ready_values: Vec<Piece<8>>,
    large_values: Option<LargeValues>,
    buffer: Vec<u8>,
}

impl Rows {
    fn new(format: TableFormat, values: Values, next_heap: u64) -> Self {
        let separator = if format == TableFormat::Csv { "," } else { " " };
        let units = [3, 0].map(|width| {
            (0..1000).map(|units| Piece::new(&[&format!("{units:0width$}"), separator])).collect()
        });
        Self {
            format,
            values,
            next_heap,
            units,
            ready_values: Vec::new(),
            large_values: None,
            buffer: Vec::new(),
        }
    }

    fn write(&mut self, opening: &str, mut block: &[u32], closing: &str) -> &[u8] {
        let format = self.format;
        let shown = if format == TableFormat::BFile { Values::Grundy } else { self.values };
        let bound = block.iter().fold(0, |all, value| all | value) as usize;
        // Where every row is as long as the next, no store has to wait for the one before.
        let one_character =
            bound < 10 || bound < 16 && block.iter().fold(true, |all, &value| all & (value < 10));
        let missing = self.ready_values.len()..=bound.min(READY_VALUES - 1);
        let (before, after) = format.around_value();
        let ready = missing.map(|it| Piece::new(&[before, &value_text(shown, it as u32), after]));
        self.ready_values.extend(ready);
        self.buffer.resize(self.buffer.len().max((block.len() + 1) * LONGEST_ROW), 0);

        let (out, ready_values) = (&mut self.buffer[..], &self.ready_values[..]);
        let large_values = &mut self.large_values;
        let mut put_value = |value: u32, out: &mut [u8], at| match ready_values.get(value as usize)
        {
            Some(piece) => piece.put(out, at),
            None => {
                large_values.get_or_insert_with(|| LargeValues::new(format)).put(value, out, at)
            }
        };
        let mut at = Piece::<16>::new(&[opening]).put(out, 0);
        if format == TableFormat::Json {
            at = if one_character {
                let cells = out[at..].as_chunks_mut::<4>().0.iter_mut().zip(block);
                cells.for_each(|(cell, &value)| {
                    cell.copy_from_slice(&ready_values[value as usize].bytes[..4])
                });
                at + 4 * block.len()
            } else {
                block.iter().fold(at, |at, &value| put_value(value, out, at))
            };
            // The comma after the last row waits until another row follows.
            at -= usize::from(!block.is_empty());
        } else {
            while !block.is_empty() {
                let (thousands, units) = (self.next_heap / 1000, (self.next_heap % 1000) as usize);
                let units = &self.units[usize::from(thousands == 0)][units..];
                let mut digits = itoa::Buffer::new();
                let thousands =
                    Piece::<24>::new(&[digits.format(thousands).trim_start_matches('0')]);
                let rows;
                (rows, block) = block.split_at(block.len().min(units.len()));
                if one_character && thousands.len > 0 {
                    at += even_rows(&thousands, units, rows, ready_values, &mut out[at..]);
                } else {
                    for (units, &value) in units.iter().zip(rows) {
                        at = thousands.put(out, at);
                        at = units.put(out, at);
                        at = put_value(value, out, at);
                    }
                }
                self.next_heap = self.next_heap.wrapping_add(rows.len() as u64);
            }
        }
        at = Piece::<4>::new(&[closing]).put(out, at);
        &out[..at]
    }
}

/// Values too many to keep ready, in two pieces. Nim's share the first with their neighbours.
#[derive(Debug)]
struct LargeValues {
    before: &'static str,
    /// The thousands of the last value, with their text.
    thousands: (u32, Piece<8>),
    units: Vec<Piece<8>>,
}

impl LargeValues {
    fn new(format: TableFormat) -> Self {
        let (before, after) = format.around_value();
        let units = (0..1000).map(|units| Piece::new(&[&format!("{units:03}"), after])).collect();
        Self { before, thousands: (0, Piece::new(&[])), units }
    }

    #[inline]
    fn put(&mut self, value: u32, out: &mut [u8], at: usize) -> usize {
        if self.thousands.0 != value / 1000 {
            let text = Piece::new(&[self.before, itoa::Buffer::new().format(value / 1000)]);
            self.thousands = (value / 1000, text);
        }
        let at = self.thousands.1.put(out, at);
        self.units[value as usize % 1000].put(out, at)
    }
}

/// Writes rows with three digits of units and one character of value, and returns their length.
fn even_rows(
    thousands: &Piece<24>,
    units: &[Piece<4>],
    values: &[u32],
    ready_values: &[Piece<8>],
    out: &mut [u8],
) -> usize {
    let head = usize::from(thousands.len).min(24);
    let width = head + 6;
    for (row, (units, &value)) in units.iter().zip(values).enumerate() {
        let row = &mut out[row * width..][..LONGEST_ROW];
        thousands.put(row, 0);
        units.put(row, head);
        ready_values[value as usize].put(row, head + 4);
    }
    values.len() * width
}

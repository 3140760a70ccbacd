//! A file of numbers, streamed: threads take blocks in turn, read them apart and join them in order.

use super::Located;
use super::blocks::{BLOCK, Blocks, Unreadable};
use super::file::{FileError, Layout, skip_titles};
use super::scan::Scanner;
use crate::{Budget, Progress, Stopped, Unit, parallel};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Mutex;

/// Takes the numbers of a file. Stretches are filled apart and then joined in order.
pub trait Sink: Default + Send {
    /// Adds numbers at the end.
    fn extend_from_slice(&mut self, numbers: &[i64]);
    /// Adds the stretch that follows this one.
    fn append(&mut self, next: &Self);
    /// The memory held, in bytes.
    fn bytes(&self) -> usize;
}

impl Sink for Vec<i64> {
    fn extend_from_slice(&mut self, numbers: &[i64]) {
        self.extend(numbers);
    }

    fn append(&mut self, next: &Self) {
        crate::memory::reserve(self, next.len());
        self.extend(next);
    }

    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

/// A file that was read to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading<S> {
    /// Its numbers.
    pub numbers: S,
    /// How many lines at the top were skipped because their first word is not a number.
    pub skipped_lines: u64,
}

/// Why a stream gave no numbers.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is wrong or ambiguous.
    #[error(transparent)]
    Text(#[from] Located<FileError>),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Reads 64-bit numbers as people save them: a [`free_list`](super::free_list) in UTF-8, or in
/// UTF-16 with a byte order mark, perhaps under a title. O(n) time, on all cores where the text is
/// long. Beside the sink it holds under 1 MB a thread.
///
/// ```
/// use lastmove::{Budget, cards::Row, notation::read};
///
/// let reading = read::<Row>(&b"cards\r\n1\r\n2\r\n5\r\n2\r\n"[..], &Budget::default())?;
/// assert_eq!((reading.numbers.solve().scores.first, reading.skipped_lines), (6, 1));
/// # Ok::<(), lastmove::notation::ReadError>(())
/// ```
pub fn read<S: Sink>(source: impl Read + Send, budget: &Budget) -> Result<Reading<S>, ReadError> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut blocks = Blocks::new(decoded);
    let mut buffer = vec![0; BLOCK];
    let first = blocks.next(&mut buffer)?;
    let (titles, skipped_lines) = skip_titles(first)?;
    let mut whole = Stretch::<S> { numbers: S::default(), layout: Layout::blank(&first[..titles]) };
    whole.join(Stretch::read(&first[titles..], &mut Scanner::default()), budget)?;
    if !blocks.ended {
        whole = read_rest(blocks, whole, budget)?;
    }
    whole.layout.check()?;
    Ok(Reading { numbers: whole.numbers, skipped_lines })
}

/// Some consecutive blocks, read.
struct Stretch<S> {
    numbers: S,
    layout: Layout,
}

impl<S: Sink> Stretch<S> {
    fn read(block: &[u8], scanner: &mut Scanner) -> Result<Self, ReadError> {
        let mut numbers = S::default();
        let layout = Layout::read(block, scanner, &mut |read| numbers.extend_from_slice(read))?;
        Ok(Self { numbers, layout })
    }

    fn join(&mut self, next: Result<Self, ReadError>, budget: &Budget) -> Result<(), ReadError> {
        let next = next.map_err(|error| match error {
            ReadError::Text(error) => ReadError::Text(error.after(self.layout.extent)),
            other => other,
        })?;
        self.layout.append(next.layout);
        let progress = Progress::new(Unit::Cards, self.layout.count);
        budget.check(progress)?;
        budget.fit((self.numbers.bytes() + next.numbers.bytes()) as u64, progress)?;
        self.numbers.append(&next.numbers);
        Ok(())
    }
}

fn read_rest<S: Sink>(
    blocks: Blocks<impl Read + Send>,
    whole: Stretch<S>,
    budget: &Budget,
) -> Result<Stretch<S>, ReadError> {
    const HELD: &str = "nothing panics under this lock";
    let source = Mutex::new((blocks, 0_u64..));
    let joined = Mutex::new((Ok(whole), 0, BTreeMap::new()));
    parallel::for_each(0..parallel::threads(), |_| {
        let (mut buffer, mut scanner) = (vec![0; BLOCK], Scanner::default());
        loop {
            let (block, index) = match &mut *source.lock().expect(HELD) {
                (blocks, _) if blocks.ended => return,
                (blocks, indices) => (blocks.next(&mut buffer), indices.next().unwrap_or_default()),
            };
            let stretch =
                block.map_err(ReadError::from).and_then(|block| Stretch::read(block, &mut scanner));
            let (outcome, due, early) = &mut *joined.lock().expect(HELD);
            early.insert(index, stretch);
            while let Ok(whole) = outcome
                && let Some(next) = early.remove(due)
            {
                *due += 1;
                if let Err(error) = whole.join(next, budget) {
                    *outcome = Err(error);
                }
            }
            if outcome.is_err() {
                return;
            }
        }
    });
    joined.into_inner().expect(HELD).0
}

impl From<Unreadable> for ReadError {
    fn from(cause: Unreadable) -> Self {
        match cause {
            Unreadable::Io(error) => error.into(),
            Unreadable::Unbroken => Located::new("", 0, FileError::Unbroken).into(),
        }
    }
}

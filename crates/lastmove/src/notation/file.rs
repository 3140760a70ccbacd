//! What a file of numbers may look like: its titles, and the layouts that are ambiguous.

use super::list::DigitGroups;
use super::located::Extent;
use super::scan::{Scanner, is_ascii_separator, pieces};
use super::{Located, NumberError, items, list, number};
use encoding_rs::UTF_8;

/// What is wrong with a file of numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// One entry is at fault.
    #[error(transparent)]
    Number(#[from] NumberError),
    /// There is nothing but blanks.
    #[error("expected at least one number, but found none")]
    Empty,
    /// There are two lines, and the first is the count of the second, as in a judge's input.
    #[error(
        "this {0} could be a card or the count of the next line: remove it or put all the cards on \
         one line, or use `lastmove solve` for a judge's input"
    )]
    LeadingCount(u64),
    /// The text goes on and on with no separator, so it is no list.
    #[error("expected a list of numbers, but found 256 KiB with no space, comma or line end")]
    Unbroken,
}

/// The length in bytes and the number of the lines before the first line that starts with a number.
pub(super) fn skip_titles(block: &[u8]) -> Result<(usize, u64), Located<FileError>> {
    let (mut start, mut titles, mut first_error) = (0, 0, None);
    for line in block.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
        let text = String::from_utf8_lossy(line);
        if let Some(word) = items(&text).next() {
            let Err(error @ NumberError::NotANumber(_)) = number::<i64>(word.text) else {
                return Ok((if titles == 0 { 0 } else { start }, titles));
            };
            titles += 1;
            first_error.get_or_insert_with(|| {
                Located::new(&text, word.offset, error.into()).after(Extent::of(&block[..start]))
            });
        }
        start += line.len();
    }
    first_error.map_or(Ok((0, 0)), Err)
}

/// As much of the shape of a stretch of text as [`Layout::check`] needs.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) extent: Extent,
    pub(super) count: u64,
    first_number: Option<i64>,
    /// Where the first two numbers start, as far as there are any.
    first_places: Vec<Extent>,
    /// Line ends before the last number.
    last_line: u64,
    digit_groups: Option<DigitGroups>,
}

impl Layout {
    /// The layout of a text that holds no numbers.
    pub(super) fn blank(text: &[u8]) -> Self {
        Self { extent: Extent::of(text), ..Self::default() }
    }

    /// Reads a block, and passes its numbers to `take`.
    pub(super) fn read(
        block: &[u8],
        scanner: &mut Scanner,
        take: &mut dyn FnMut(&[i64]),
    ) -> Result<Self, Located<FileError>> {
        let mut layout = Self::blank(block);
        let (mut start, mut plain) = (0, true);
        for piece in pieces(block) {
            let listed;
            let numbers = match scanner.read_piece(piece) {
                Some(numbers) => numbers,
                None => {
                    plain = false;
                    listed = list(&String::from_utf8_lossy(piece)).map_err(|error| {
                        error.map(FileError::Number).after(Extent::of(&block[..start]))
                    })?;
                    &listed
                }
            };
            layout.count += numbers.len() as u64;
            layout.first_number = layout.first_number.or(numbers.first().copied());
            take(numbers);
            start += piece.len();
        }
        if std::mem::take(&mut scanner.saw_tight_comma) || !plain {
            layout.digit_groups = DigitGroups::find(&UTF_8.decode_without_bom_handling(block).0);
        }
        layout.find_numbers(block);
        Ok(layout)
    }

    fn find_numbers(&mut self, block: &[u8]) {
        let words =
            block.split(is_ascii_separator).filter(|word| word.iter().any(u8::is_ascii_digit));
        let start = |word: &[u8]| word.as_ptr().addr() - block.as_ptr().addr();
        self.first_places = words.take(2).map(|word| Extent::of(&block[..start(word)])).collect();
        let last = block.iter().rposition(u8::is_ascii_digit).unwrap_or(0);
        self.last_line = self.extent.line_ends - Extent::of(&block[last..]).line_ends;
    }

    pub(super) fn append(&mut self, next: Self) {
        let missing = 2 - self.first_places.len();
        let places = next.first_places.iter().take(missing);
        self.first_places.extend(places.map(|&place| self.extent.then(place)));
        self.first_number = self.first_number.or(next.first_number);
        if next.count > 0 {
            self.last_line = self.extent.line_ends + next.last_line;
        }
        if self.digit_groups.is_none() {
            self.digit_groups = next.digit_groups.map(|groups| groups.after(self.extent));
        }
        self.count += next.count;
        self.extent = self.extent.then(next.extent);
    }

    /// Refuses a whole file that is empty or could be read in two ways.
    pub(super) fn check(self) -> Result<(), Located<FileError>> {
        let at = |place, error| Err(Located::new("", 0, error).after(place));
        if self.count == 0 {
            return at(Extent::default(), FileError::Empty);
        }
        if let Some(groups) = self.digit_groups
            && groups.are_ambiguous_among(self.count)
        {
            return Err(groups.error.map(FileError::Number));
        }
        let others = self.count - 1;
        if let [first, second] = self.first_places[..]
            && first.line_ends < second.line_ends
            && second.line_ends == self.last_line
            && others >= 2
            && self.first_number == i64::try_from(others).ok()
        {
            return at(first, FileError::LeadingCount(others));
        }
        Ok(())
    }
}

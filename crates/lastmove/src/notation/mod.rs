//! Numbers and lists as people write them.

mod blocks;
mod file;
mod list;
mod located;
mod number;
mod scan;
mod stream;
#[cfg(test)]
mod tests;

pub use file::FileError;
pub use list::{Item, free_list, items, list};
pub use located::Located;
pub use number::{MAX_DIGITS, Number, NumberError, excerpt, number, visible};
pub use scan::Scanner;
pub use stream::{ReadError, Reading, Sink, read};

use std::borrow::Cow;

/// The text in `bytes`: UTF-8, or UTF-16 after a byte order mark. A malformed byte becomes
/// U+FFFD, which no parser here accepts inside a number. Linear time.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

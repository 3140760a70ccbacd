//! Reading and writing the files that users name. `-` is standard input.

use crate::messages::Message;
use crate::{context::Context, watch};
use lastmove_tutor::Phrase;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// The most that is read into memory whole.
const LARGEST_TEXT: u64 = 256 << 20;

/// What to call the file in a message, with control characters escaped.
pub(crate) fn name(path: &Path, context: &Context) -> String {
    if path == "-" {
        return Message::StandardInput.say(context.language);
    }
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    path.to_string_lossy().chars().map(escape).collect()
}

pub(crate) fn open(path: &Path, context: &Context) -> Result<Box<dyn Read + Send>, Message> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path)
        .map_err(|error| Message::CannotRead { file: name(path, context), error })?;
    Ok(Box::new(file))
}

/// The bytes of a whole file.
pub(crate) fn read(path: &Path, context: &Context) -> Result<Vec<u8>, Message> {
    let mut bytes = Vec::new();
    match open(path, context)?.take(LARGEST_TEXT + 1).read_to_end(&mut bytes) {
        Err(error) => Err(Message::CannotRead { file: name(path, context), error }),
        Ok(size) if size as u64 > LARGEST_TEXT => {
            Err(Message::FileTooLarge { file: name(path, context), limit: LARGEST_TEXT })
        }
        Ok(_) => Ok(bytes),
    }
}

/// Writes a file whole or not at all; an earlier one stays until the new one is complete.
pub(crate) fn write(path: &Path, bytes: &[u8], context: &Context) -> Result<(), Message> {
    let written = match fs::metadata(path) {
        // A device or pipe, such as /dev/stdout, must be written to and not replaced.
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        Ok(existing) => fs::canonicalize(path)
            .and_then(|target| replace(&target, bytes, Some(existing.permissions()))),
        Err(_) => replace(path, bytes, None),
    };
    written.map_err(|error| Message::CannotWrite { file: name(path, context), error })
}

fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    watch::uninterrupted(|| {
        let folder = path.parent().unwrap_or(path);
        let mut draft =
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        permissions.map_or(Ok(()), |kept| draft.as_file().set_permissions(kept))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    })
}

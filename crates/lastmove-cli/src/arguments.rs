//! Numbers and lists on the command line, and errors that point into them.

use crate::context::Context;
use crate::failure::Failure;
use crate::files;
use crate::messages::Message;
use lastmove::notation::{self, Located, Number};
use lastmove_tutor::{Language, Phrase};
use std::ffi::OsString;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

/// Gives a negative number the typographic minus, which the notation reads and the argument parser
/// does not take for a flag. So `cards -1e3 -5,2 --json` needs no `--`.
pub(crate) fn shield_negative(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => format!("−{rest}").into(),
        _ => argument,
    }
}

/// The number given for `name`, which is a flag or a placeholder such as `N`.
pub(crate) fn number<T: Number>(name: &str, text: &str) -> Result<T, Failure> {
    notation::number(text).map_err(|error| at(name, error))
}

/// The list given for a flag, written out or as `@PATH`.
pub(crate) fn list<T: Number>(
    flag: &str,
    text: &str,
    context: &Context,
) -> Result<Vec<T>, Failure> {
    parse_list(flag, text, context, notation::list)
}

/// Parses the text given for a flag, or for `@PATH` that file's text.
pub(crate) fn parse_list<T, E: Phrase + 'static>(
    flag: &str,
    text: &str,
    context: &Context,
    parse: impl FnOnce(&str) -> Result<T, Located<E>>,
) -> Result<T, Failure> {
    let Some(path) = text.strip_prefix('@').map(Path::new) else {
        return parse(text).map_err(|error| pointing(flag, text, error));
    };
    let bytes = files::read(path, context)?;
    let text = notation::decode(&bytes);
    parse(&text).map_err(|error| pointing(&files::name(path, context), &text, error))
}

/// The numbers in a command's positional arguments, or in the file of a lone `@PATH`.
pub(crate) fn positional<T: Number>(
    arguments: &[String],
    context: &Context,
) -> Result<Vec<T>, Failure> {
    if let [only] = arguments
        && only.starts_with('@')
    {
        return parse_list("", only, context, notation::free_list);
    }
    let lines: Vec<_> =
        arguments.iter().map(|argument| argument.replace(['\r', '\n'], " ")).collect();
    notation::free_list(&lines.join("\n"))
        .map_err(|fault| at(&Message::Argument(fault.line).say(context.language), fault.error))
}

/// An error in the flag, argument or file called `place`.
pub(crate) fn at(place: &str, error: impl Phrase + 'static) -> Failure {
    Failure::input(Placed { place: place.into(), error, caret: String::new() })
}

/// An error in `text`, which came from `place`, with a caret under the spot.
pub(crate) fn pointing<E: Phrase + 'static>(place: &str, text: &str, error: Located<E>) -> Failure {
    const CONTEXT: usize = 36;
    let unix = text.replace("\r\n", "\n");
    let line = unix.split(['\n', '\r']).nth(error.line as usize - 1).unwrap_or_default();
    let column = error.column as usize - 1;
    let skipped = column.saturating_sub(CONTEXT);
    let mut shown = line.chars().skip(skipped).map(|c| if c.is_control() { ' ' } else { c });
    let before: String = shown.by_ref().take(column - skipped).collect();
    let after: String = shown.take(CONTEXT).collect();
    let caret = format!("\n  {before}{after}\n  {}^", " ".repeat(before.width()));
    Failure::input(Placed { place: place.into(), error, caret })
}

struct Placed<E> {
    place: String,
    error: E,
    caret: String,
}

impl<E: Phrase> Placed<E> {
    fn worded(&self, language: Language) -> String {
        format!("{}: {}{}", self.place, self.error.say(language), self.caret)
    }
}

impl<E: Phrase> Phrase for Placed<E> {
    fn english(&self) -> String {
        self.worded(Language::English)
    }

    fn korean(&self) -> String {
        self.worded(Language::Korean)
    }
}

//! The fields of the page, and errors that point at one of them.

use crate::limits::{Limit, MAX_TEXT};
use lastmove::notation::{self, FileError, Number};
use lastmove::stones::{Ending, Game, Rule};
use lastmove_tutor::{Language, Phrase};
use std::num::NonZeroU64;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The text of each field, by its name in a link. Bytes cross far quicker than a string.
    #[wasm_bindgen(typescript_type = "Map<string, Uint8Array>")]
    pub type Form;

    #[wasm_bindgen(method)]
    fn get(form: &Form, field: &str) -> Option<Vec<u8>>;
}

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Why there is no answer, in the form's language, and the field at fault if one is.
    pub type Problem;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, field: &str) -> Problem;
}

impl Form {
    pub(crate) fn text(&self, field: &str) -> String {
        String::from_utf8(self.get(field).unwrap_or_default()).expect("TextEncoder writes UTF-8")
    }

    pub(crate) fn language(&self) -> Language {
        Language::from_locale(&self.text("lang")).unwrap_or_default()
    }

    pub(crate) fn is_ticked(&self, field: &str) -> bool {
        !self.text(field).is_empty()
    }

    /// A problem with `field`, or with the question as a whole if that is empty.
    pub(crate) fn problem(&self, field: &str, cause: &dyn Phrase) -> Problem {
        Problem::new(&cause.say(self.language()), field)
    }

    pub(crate) fn read<T, E: Phrase>(
        &self,
        field: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Problem> {
        let text = self.text(field);
        if text.len() > MAX_TEXT {
            return Err(self.problem(field, &Limit::Text));
        }
        parse(&text).map_err(|cause| self.problem(field, &cause))
    }

    pub(crate) fn number<T: Number>(&self, field: &str) -> Result<T, Problem> {
        self.read(field, |text| notation::number(text.trim()))
    }

    /// The number in a field that may be left blank.
    pub(crate) fn optional<T: Number>(&self, field: &str) -> Result<Option<T>, Problem> {
        (!self.text(field).trim().is_empty()).then(|| self.number(field)).transpose()
    }

    /// One number or more.
    pub(crate) fn numbers<T: Number>(&self, field: &str) -> Result<Vec<T>, Problem> {
        let numbers = self.read(field, notation::free_list)?;
        if numbers.is_empty() { Err(self.problem(field, &FileError::Empty)) } else { Ok(numbers) }
    }

    pub(crate) fn modulus(&self) -> Result<Option<NonZeroU64>, Problem> {
        self.optional("mod")
    }

    pub(crate) fn game(&self) -> Result<Game, Problem> {
        let rule = match &*self.text("by") {
            "octal" => self.read("octal", Rule::octal),
            "game" => self.read("game", Rule::named),
            _ => self.read("take", Rule::take),
        };
        Ok(Game::new(rule?, if self.is_ticked("misere") { Ending::Misere } else { Ending::Normal }))
    }
}

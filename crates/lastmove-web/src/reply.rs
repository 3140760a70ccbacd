//! An answer with its explanation, in each form that the page shows or saves.

use lastmove_tutor::document::Document;
use lastmove_tutor::{Answer, Language};
use wasm_bindgen::prelude::wasm_bindgen;

/// The characters of an answer that are shown. The rest can be saved.
const MOST_SHOWN: usize = 1000;

/// An [`Answer`] of any type.
trait AnyAnswer {
    fn as_text(&self, language: Language) -> String;
    fn as_json(&self) -> String;
}

impl<A: Answer> AnyAnswer for A {
    fn as_text(&self, language: Language) -> String {
        self.text(language).to_string()
    }

    fn as_json(&self) -> String {
        serde_json::to_string(self).expect("every key of an answer is a string")
    }
}

/// The reply to one question.
#[wasm_bindgen]
pub struct Reply {
    answer: Box<dyn AnyAnswer>,
    document: Option<Document>,
    language: Language,
}

impl Reply {
    pub(crate) fn new(
        answer: impl Answer + 'static,
        document: Option<Document>,
        language: Language,
    ) -> Self {
        let document = document.map(|document| document.with_answer(&answer));
        Self { answer: Box::new(answer), document, language }
    }
}

#[wasm_bindgen]
impl Reply {
    /// The question in a few words, if there is an explanation.
    pub fn title(&self) -> Option<String> {
        self.document.as_ref().map(|document| document.title().into())
    }

    /// The answer for a person, ending in `…` if it is cut short.
    pub fn opening(&self) -> String {
        let text = self.answer.as_text(self.language);
        match text.char_indices().nth(MOST_SHOWN) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    }

    /// The explanation as HTML, in which all text is escaped.
    pub fn explanation(&self) -> Option<String> {
        self.document.as_ref().map(Document::html_fragment)
    }

    /// The contents of a file with this extension, in the formats that the command writes.
    pub fn file(&self, extension: &str) -> Option<String> {
        match extension {
            "txt" => Some(self.answer.as_text(self.language) + "\n"),
            "json" => Some(self.answer.as_json() + "\n"),
            "svg" => self.document.as_ref().map(Document::svg),
            "html" => self.document.as_ref().map(Document::html_page),
            _ => None,
        }
    }
}

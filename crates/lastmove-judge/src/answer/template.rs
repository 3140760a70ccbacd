//! The output of one case: text with `{quantities}` in it.

use crate::Error;
use crate::problem::{Flaw, ProblemError};
use lastmove::notation::excerpt;
use toml::Spanned;

#[derive(Debug)]
pub(super) struct Template<Q> {
    /// Each quantity, after the text that comes before it.
    pieces: Vec<(String, Q)>,
    tail: String,
}

impl<Q: Copy> Template<Q> {
    /// `find` reads the name of a quantity, and `known` lists the names for a message.
    pub(super) fn new(
        written: &Spanned<String>,
        known: &[(&'static str, Q)],
        find: impl Fn(&str) -> Option<Q>,
    ) -> Result<Self, Flaw> {
        let unknown = |found: &str| {
            let known: Vec<_> = known.iter().map(|entry| format!("{{{}}}", entry.0)).collect();
            ProblemError::Quantity { found: excerpt(found), known: known.join(", ") }.at(written)
        };
        let (mut pieces, mut rest) = (Vec::new(), written.as_ref().trim_end());
        while let Some((text, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}').ok_or_else(|| unknown(rest))?;
            let listed = known.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
            pieces.push((text.into(), listed.or_else(|| find(name)).ok_or_else(|| unknown(name))?));
            rest = after;
        }
        if pieces.is_empty() {
            return Err(unknown(rest));
        }
        Ok(Self { pieces, tail: format!("{rest}\n") })
    }

    pub(super) fn quantities(&self) -> impl Iterator<Item = Q> {
        self.pieces.iter().map(|piece| piece.1)
    }

    /// Appends one case's output, line end included.
    pub(super) fn fill(
        &self,
        out: &mut String,
        mut value: impl FnMut(Q) -> Result<String, Error>,
    ) -> Result<(), Error> {
        for (text, quantity) in &self.pieces {
            out.push_str(text);
            out.push_str(&value(*quantity)?);
        }
        out.push_str(&self.tail);
        Ok(())
    }
}

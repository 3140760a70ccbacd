//! Looks up the fields that an engine's table names, and gathers what the engine needs of them.

use super::{Flaw, ProblemError};
use crate::input::{Need, Shape};
use toml::Spanned;

pub(crate) struct Names<'a> {
    pub(super) shape: &'a Shape,
    pub(super) needs: Vec<Need>,
}

impl Names<'_> {
    /// Whether `text` names a field.
    pub(crate) fn has(&self, text: &Spanned<String>) -> bool {
        self.find(text).is_ok()
    }

    /// A field of 64-bit numbers, none below `least`.
    pub(crate) fn narrow(&mut self, name: &Spanned<String>, least: i64) -> Result<usize, Flaw> {
        self.need(name, least, false)
    }

    /// A field of numbers of any size, none below `least`.
    pub(crate) fn wide(&mut self, name: &Spanned<String>, least: i64) -> Result<usize, Flaw> {
        self.need(name, least, true)
    }

    /// Fails if the field is a list.
    pub(crate) fn single(&self, name: &Spanned<String>) -> Result<(), Flaw> {
        match self.shape.fields[self.find(name)?].count {
            Some(_) => Err(ProblemError::NotSingle(name.as_ref().clone()).at(name)),
            None => Ok(()),
        }
    }

    /// Makes the field always hold `value`.
    pub(crate) fn require(&mut self, name: &Spanned<String>, value: i64) -> Result<(), Flaw> {
        let (field, includes) = (self.find(name)?, Some(value));
        if self.shape.fields[field].includes != includes {
            return Err(ProblemError::MustInclude(value).at(name));
        }
        self.needs.push(Need { field, least: i64::MIN, wide: true, includes });
        Ok(())
    }

    fn need(&mut self, name: &Spanned<String>, least: i64, wide: bool) -> Result<usize, Flaw> {
        let field = self.find(name)?;
        if self.shape.least(self.shape.fields[field].min) < least {
            return Err(ProblemError::Below(least).at(name));
        }
        self.needs.push(Need { field, least, wide, includes: None });
        Ok(field)
    }

    fn find(&self, name: &Spanned<String>) -> Result<usize, Flaw> {
        let field = self.shape.fields.iter().position(|field| field.name == *name.as_ref());
        field.ok_or_else(|| ProblemError::UnknownName(name.as_ref().clone()).at(name))
    }
}

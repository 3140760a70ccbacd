//! A problem: its words, its limits, the shape of its input, and the engine that answers it.

mod catalogue;
mod describe;
mod error;
mod file;
mod layout;
mod names;

pub use catalogue::Catalogue;
pub(crate) use error::Flaw;
pub use error::ProblemError;
pub(crate) use file::Written;
pub(crate) use names::Names;

use crate::answer::Engine;
use crate::input::{Need, Shape, Source, Strictness};
use crate::{Error, Test, visible};
use lastmove::Budget;
use lastmove::notation::{self, Located};
use lastmove_tutor::{Language, Phrase};
use serde::Deserialize;
use std::io::Read;
use std::time::Duration;

/// The longest problem file, in bytes.
const MAX_FILE: usize = 1 << 20;

/// One problem, from the catalogue or from a setter's file.
#[derive(Debug)]
pub struct Problem {
    pub(crate) id: String,
    title: Text,
    statement: Text,
    /// The limits, where the judge states them.
    time: Option<Duration>,
    megabytes: Option<u64>,
    /// Whether slow languages get more time.
    pub(crate) extra_time: bool,
    /// A test that is larger than this many full cases is a hard one.
    pub(crate) full_cases: i64,
    pub(crate) shape: Shape,
    needs: Vec<Need>,
    pub(crate) engine: Engine,
}

impl Problem {
    /// Reads a problem file of up to 1 MiB, in linear time. Any bytes give a problem or an error.
    pub fn parse(id: &str, bytes: &[u8]) -> Result<Self, Located<ProblemError>> {
        if bytes.len() > MAX_FILE {
            return Err(Located::new("", 0, ProblemError::TooLong));
        }
        let text = notation::decode(bytes);
        file::parse(&visible::line(id), &text)
            .map_err(|flaw| Located::new(&text, flaw.offset, flaw.error))
    }

    /// The output that the judge expects for `input`, all of which is checked first.
    ///
    /// Reading takes linear time, and up to nine bytes of the budget's memory for each byte read.
    ///
    /// ```
    /// use lastmove::Budget;
    /// use lastmove_judge::{Problem, Strictness};
    ///
    /// let problem = Problem::find("boj-11062")?;
    /// let solve = |input: &[u8]| problem.solve(input, Strictness::Lenient, &Budget::default());
    /// assert_eq!(solve(b"1\n3\n4 9 2\n")?, "6\n");
    /// assert!(solve(b"1\n3\n4 9\n").is_err());
    /// # Ok::<(), lastmove_judge::Error>(())
    /// ```
    pub fn solve(
        &self,
        input: impl Read,
        strictness: Strictness,
        budget: &Budget,
    ) -> Result<String, Error> {
        self.read(input, strictness, budget)?.output(budget)
    }

    /// The first half of [`solve`](Self::solve): reads and checks an input. Any bytes give a test
    /// or an error.
    pub fn read(
        &self,
        input: impl Read,
        strictness: Strictness,
        budget: &Budget,
    ) -> Result<Test<'_>, Error> {
        let input = Source::load(input, &self.shape, budget)?.input(
            &self.shape,
            &self.needs,
            strictness,
        )?;
        Ok(Test { name: "given".into(), problem: self, input, hard: false })
    }

    /// The processor time allowed for one test.
    pub(crate) fn time(&self) -> Duration {
        self.time.unwrap_or(Duration::from_secs(1))
    }

    /// The memory allowed, in bytes.
    pub(crate) fn memory(&self) -> u64 {
        self.megabytes.unwrap_or(256) << 20
    }

    /// Whether we chose the time or the memory, since the judge states none.
    pub(crate) fn has_our_limits(&self) -> bool {
        self.time.is_none() || self.megabytes.is_none()
    }
}

/// Words in each language. Where one language is missing, the other stands in.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Text {
    pub en: Option<String>,
    pub ko: Option<String>,
}

impl Text {
    pub(crate) fn new(say: impl Fn(Language) -> String) -> Self {
        Self { en: Some(say(Language::English)), ko: Some(say(Language::Korean)) }
    }
}

impl Phrase for Text {
    fn english(&self) -> String {
        safe(self.en.as_ref().or(self.ko.as_ref()))
    }

    fn korean(&self) -> String {
        safe(self.ko.as_ref().or(self.en.as_ref()))
    }
}

fn safe(text: Option<&String>) -> String {
    text.map_or("", |text| text.trim_end())
        .lines()
        .map(visible::line)
        .collect::<Vec<_>>()
        .join("\n")
}

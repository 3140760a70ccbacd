//! The problems that come with the crate. Each is a problem file, parsed only when asked for.

use super::Problem;
use crate::Error;
use lastmove::notation::excerpt;
use lastmove_tutor::{Answer, Language, Phrase};
use serde::Serialize;
use std::fmt;

macro_rules! files {
    ($($id:literal)*) => {
        &[$(($id, include_bytes!(concat!("../../problems/", $id, ".toml")))),*]
    };
}

const FILES: &[(&str, &[u8])] = files! {
    "atcoder-dp-k" "atcoder-dp-l" "boj-1003" "boj-1788" "boj-1904" "boj-2086" "boj-2600" "boj-2747"
    "boj-2748" "boj-2749" "boj-9095" "boj-9461" "boj-9655" "boj-9656" "boj-9657" "boj-9658"
    "boj-9659" "boj-9660" "boj-9661" "boj-9662" "boj-10826" "boj-10870" "boj-11062" "boj-11444"
    "boj-11694" "boj-11726" "boj-11727" "boj-11868" "boj-13034" "boj-16187" "boj-16877" "boj-16895"
    "boj-17175" "boj-24416" "cses-1096" "cses-1097" "cses-1098" "cses-1099" "cses-1633" "cses-1722"
    "cses-1729" "cses-1730" "cses-2207" "pa2010-termites" "yosupo-kth-term"
};

fn load(&(id, bytes): &(&str, &[u8])) -> Problem {
    Problem::parse(id, bytes).expect("the tests parse every file of the catalogue")
}

impl Problem {
    /// The catalogue's problem with this id, in any letter case. A near miss gets a suggestion.
    pub fn find(id: &str) -> Result<Self, Error> {
        let file = FILES.iter().find(|file| file.0.eq_ignore_ascii_case(id));
        file.map(load).ok_or_else(|| {
            let id = excerpt(id);
            Error::UnknownProblem { suggestion: nearest(&id.to_lowercase()), id }
        })
    }
}

fn nearest(typed: &str) -> Option<&'static str> {
    let distance = |id: &str| {
        let number = id.split_once('-').map_or(id, |parts| parts.1);
        let same_number =
            typed.rsplit(['-', '_', '/', ' ']).next() == Some(number) || typed == number;
        if same_number { 0 } else { strsim::osa_distance(typed, id) }
    };
    FILES.iter().map(|file| file.0).min_by_key(|id| distance(id)).filter(|id| distance(id) <= 2)
}

/// The answer of `lastmove problems`: some problems, listed by id and title.
#[derive(Debug, Serialize)]
pub struct Catalogue {
    /// The problems, by judge and then by number.
    pub problems: Vec<Problem>,
}

impl Catalogue {
    /// Every problem that comes with the crate.
    pub fn load() -> Self {
        Self { problems: FILES.iter().map(load).collect() }
    }
}

impl Answer for Catalogue {
    fn write(&self, out: &mut fmt::Formatter<'_>, language: Language) -> fmt::Result {
        let width = self.problems.iter().map(|problem| problem.id.len()).max().unwrap_or(0);
        let line =
            |problem: &Problem| format!("{:width$}  {}", problem.id, problem.title.say(language));
        out.write_str(&self.problems.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}

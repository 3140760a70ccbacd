//! `lastmove problems` and `lastmove solve`, and how every judge command names its problem.

use crate::context::Context;
use crate::failure::Failure;
use crate::{arguments, files};
use lastmove_judge::{Catalogue, Error, Problem, Program, Strictness, Test};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Problems {
    /// Describe this problem, given by its id or as a problem file
    #[arg(value_name = "ID")]
    problem: Option<PathBuf>,
}

impl Problems {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        match self.problem.map(|name| load(&name, context)).transpose()? {
            Some(problem) if context.json => context.print(&Catalogue { problems: vec![problem] }),
            Some(problem) => context.print(&problem),
            None => context.print(&Catalogue::load()),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// A problem's id, such as boj-11062, or a problem file
    #[arg(value_name = "ID")]
    problem: PathBuf,
    /// The file to read; - is standard input
    #[arg(long, value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// Refuse an input that breaks the problem's limits or is not laid out exactly
    #[arg(long)]
    strict: bool,
}

impl Solve {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let problem = load(&self.problem, context)?;
        let strictness = if self.strict { Strictness::Strict } else { Strictness::Lenient };
        let test = read(&problem, &self.input, strictness, context)?;
        let output = context.search(|budget| test.output(budget))?;
        let mut out = io::stdout();
        out.write_all(output.as_bytes())?;
        Ok(out.flush()?)
    }
}

/// The catalogue's problem of that name, or else the problem file.
pub(super) fn load(name: &Path, context: &Context) -> Result<Problem, Failure> {
    let found = Problem::find(&name.to_string_lossy());
    let is_program = Program::from_source(name, b"").is_ok();
    let is_file = name.is_file() || name.extension().is_some_and(|it| it == "toml");
    if found.is_ok() || is_program || !is_file {
        return Ok(found?);
    }
    let (bytes, id) = (files::read(name, context)?, name.file_stem().unwrap_or_default());
    Problem::parse(&id.to_string_lossy(), &bytes).map_err(|error| {
        arguments::pointing(&files::name(name, context), &lastmove::notation::decode(&bytes), error)
    })
}

/// One input of `problem`. Time spent typing it does not count against a search's limit.
pub(super) fn read<'a>(
    problem: &'a Problem,
    path: &Path,
    strictness: Strictness,
    context: &Context,
) -> Result<Test<'a>, Failure> {
    let input = files::open(path, context)?;
    context.work(|budget| problem.read(input, strictness, budget)).map_err(|error| match error {
        Error::Input(error) => arguments::at(&files::name(path, context), error),
        error => error.into(),
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            Error::Stones(error) => error.into(),
            _ => Self::input(error),
        }
    }
}

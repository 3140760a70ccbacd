//! `lastmove tests`.

use crate::context::Context;
use crate::failure::Failure;
use crate::messages::Message;
use crate::{arguments, files};
use lastmove::{Budget, Progress, Unit};
use lastmove_judge::Suite;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A problem's id, such as boj-11062, or a problem file
    #[arg(value_name = "ID")]
    problem: PathBuf,
    /// The folder for the NAME.in and NAME.out pairs
    #[arg(long, value_name = "DIR", default_value = "test")]
    out: PathBuf,
    /// The seed of the random tests
    #[arg(long, value_name = "S", default_value = "0")]
    seed: String,
    /// Replace files of the same names
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let problem = super::problems::load(&self.problem, context)?;
        let seed = arguments::number("--seed", &self.seed)?;
        let suite = context.search(|budget| Suite::generate(&problem, seed, budget))?;
        context.work(|budget| self.write(&suite, context, budget))?;
        context.print(&suite.exported(files::name(&self.out, context)))
    }

    /// Writes every file into a hidden folder first, so that a failure leaves none of them.
    fn write(&self, suite: &Suite<'_>, context: &Context, budget: &Budget) -> Result<(), Failure> {
        let names = |name| ["in", "out"].map(|extension| format!("{name}.{extension}"));
        let all: Vec<_> = suite.tests().iter().flat_map(|test| names(test.name())).collect();
        let mut taken = all
            .iter()
            .map(|name| self.out.join(name))
            .filter(|path| path.symlink_metadata().is_ok());
        if let Some(path) = taken.find(|path| !self.force || path.is_dir()) {
            return Err(Message::FileExists(files::name(&path, context)).into());
        }
        let cannot_write =
            |path: &Path, error| Message::CannotWrite { file: files::name(path, context), error };
        let progress = |done| Progress::new(Unit::Tests, done).of(suite.tests().len() as u64);
        budget.check(progress(0))?;
        let drafts = fs::create_dir_all(&self.out).and_then(|()| tempfile::tempdir_in(&self.out));
        let drafts = drafts.map_err(|error| cannot_write(&self.out, error))?;
        for (done, test) in (1..).zip(suite.tests()) {
            for (name, text) in names(test.name()).iter().zip([test.input(), test.output(budget)?])
            {
                let written = fs::write(drafts.path().join(name), text);
                written.map_err(|error| cannot_write(&self.out.join(name), error))?;
            }
            budget.check(progress(done))?;
        }
        for name in &all {
            let path = self.out.join(name);
            fs::rename(drafts.path().join(name), &path)
                .map_err(|error| cannot_write(&path, error))?;
        }
        Ok(())
    }
}

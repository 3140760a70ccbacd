//! A temporary folder, and a launcher for each thread that works in it.

use super::{Ending, Job, Launcher, Limits, Run, Start};
use crate::Error;
use lastmove::{Budget, Progress, Stopped, Unit};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use tempfile::TempDir;

pub(crate) struct Bench<'a> {
    /// Dropped before the folder, so that nothing still runs in it.
    idle: Mutex<Vec<Seat>>,
    folder: TempDir,
    launcher: &'a [OsString],
    budget: &'a Budget<'a>,
    stopped: OnceLock<Stopped>,
    done: AtomicU64,
    planned: AtomicU64,
}

struct Seat {
    launcher: Launcher,
    folder: PathBuf,
}

/// One run, as the judge asks for it.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub start: &'a Start,
    /// Where it runs; by default in an empty folder.
    pub folder: Option<&'a Path>,
    pub input: &'a str,
    pub limits: Limits,
}

impl<'a> Bench<'a> {
    pub(crate) fn new(launcher: &'a [OsString], budget: &'a Budget<'a>) -> Result<Self, Error> {
        // From its first check, the caller knows that there is something to clean up.
        budget.check(Progress::new(Unit::Tests, 0))?;
        let folder = tempfile::Builder::new().prefix("lastmove-").tempdir();
        let folder = folder.map_err(Error::Scratch)?;
        let (idle, stopped, done, planned) = Default::default();
        Ok(Self { idle, folder, launcher, budget, stopped, done, planned })
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Adds to the number of tests that progress is counted against.
    pub(crate) fn plan(&self, tests: usize) {
        self.planned.fetch_add(tests as u64, Relaxed);
    }

    pub(crate) fn count_test(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// Reports progress. Once the caller has cancelled, it fails for every thread.
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        let done = self.done.load(Relaxed);
        let total = Some(self.planned.load(Relaxed)).filter(|&planned| planned > done);
        let progress = Progress { unit: Unit::Tests, done, total };
        match (self.stopped.get(), self.budget.check(progress)) {
            (Some(&stopped), _) => Err(stopped),
            (None, checked) => checked.map_err(|stopped| *self.stopped.get_or_init(|| stopped)),
        }
    }

    /// The run and its output, or `None` if there is no such program. It is cut short as
    /// [`Ending::Dropped`] once `wanted` says no.
    pub(crate) fn run(
        &self,
        order: Order<'_>,
        wanted: impl Fn() -> bool,
    ) -> Result<Option<(Run, Vec<u8>)>, Error> {
        self.check()?;
        let idle = self.idle().pop();
        let mut seat = idle.map_or_else(|| self.new_seat(), Ok)?;
        let result = seat.run(order, || self.check().is_ok() && wanted());
        self.idle().push(seat);
        if let Ok(Some((Run { ending: Ending::Dropped, .. }, _))) = result {
            self.check()?;
        }
        result
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Seat>> {
        self.idle.lock().expect("nothing panics under this lock")
    }

    fn new_seat(&self) -> Result<Seat, Error> {
        let folder = tempfile::tempdir_in(self.folder()).map_err(Error::Scratch)?.keep();
        fs::create_dir(folder.join("empty")).map_err(Error::Scratch)?;
        Ok(Seat {
            launcher: Launcher::new(self.launcher, self.folder()).map_err(Error::Launch)?,
            folder,
        })
    }
}

impl Seat {
    fn run(
        &mut self,
        order: Order<'_>,
        wanted: impl Fn() -> bool,
    ) -> Result<Option<(Run, Vec<u8>)>, Error> {
        let [input, output, empty] =
            ["input", "output", "empty"].map(|name| self.folder.join(name));
        fs::write(&input, order.input).map_err(Error::Scratch)?;
        // Whatever a killed compiler or program leaves behind then goes with our folder.
        let temporary =
            ["TMPDIR", "TMP", "TEMP"].map(|name| (name.into(), self.folder.clone().into()));
        let fixed =
            [("ONLINE_JUDGE", "1"), ("ASAN_OPTIONS", "detect_leaks=0"), ("UBSAN_OPTIONS", "")];
        let fixed = fixed.map(|(name, value)| (name.into(), value.into()));
        let job = Job {
            start: order.start.clone(),
            environment: [temporary, fixed].concat(),
            folder: order.folder.unwrap_or(&empty).into(),
            input: input.into(),
            output: output.clone().into(),
            limits: order.limits,
        };
        let Some(run) = self.launcher.run(job, wanted).map_err(Error::Launch)? else {
            return Ok(None);
        };
        Ok(Some((run, fs::read(&output).map_err(Error::Scratch)?)))
    }
}

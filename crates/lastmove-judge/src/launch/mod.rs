//! Runs programs under limits, through a small launcher process.
//!
//! A child's reported peak memory includes its parent's, and the judge may be large (it holds the
//! tests, and may live inside Python). So each worker keeps one launcher, which holds nothing and
//! starts the programs. The two talk in lines of JSON. When the judge goes, however it goes, the
//! launcher sees its input end, ends what it started and removes the working folder.

mod bench;
mod serve;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tree;

pub(crate) use bench::{Bench, Order};
pub use serve::serve;

use crate::Error;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

/// One run of one program. Paths are `OsString`s, which serde carries even if they are not UTF-8.
#[derive(Debug, Serialize, Deserialize)]
struct Job {
    start: Start,
    environment: Vec<(String, OsString)>,
    folder: OsString,
    input: OsString,
    output: OsString,
    limits: Limits,
}

/// How a program is started.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Start {
    /// A program and its arguments.
    Words(Vec<OsString>),
    /// A line for the system's shell.
    Shell(String),
}

impl Start {
    /// The error for when it cannot be found.
    pub(crate) fn missing(&self) -> Error {
        Error::MissingTool(match self {
            Self::Words(words) => words[0].to_string_lossy().into(),
            Self::Shell(_) => "sh".into(),
        })
    }
}

/// Where a run is cut short. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Exit(i32),
    Signal(i32),
    /// Cut short for its processor time.
    Slow,
    /// Cut short by the clock, while using little processor time.
    Idle,
    /// Cut short for its memory.
    Large,
    /// Cut short for its output.
    Flood,
    /// Cut short because the judge no longer needs it.
    Dropped,
}

/// What a run did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// The start and the end of standard error.
    pub errors: String,
}

/// Processor time and resident memory in bytes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub time: Duration,
    pub memory: u64,
}

impl Usage {
    pub(crate) fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

#[derive(Serialize, Deserialize)]
enum Request {
    /// Remove this folder on leaving.
    Guard(OsString),
    Run(Job),
    Drop,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Running,
    Finished(Run),
    NotFound,
    Failed(String),
}

fn send(mut pipe: impl Write, message: &impl Serialize) -> io::Result<()> {
    pipe.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    pipe.flush()
}

/// The judge's end of one launcher.
struct Launcher {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Launcher {
    /// Starts `command`, which must call [`serve`], and leaves `folder` in its care.
    fn new(command: &[OsString], folder: &Path) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C must reach the judge alone, so that the launcher lives to clean up.
        let mut process = tree::apart(&mut command).spawn()?;
        let replies = BufReader::new(process.stdout.take().expect("it was piped"));
        let mut launcher = Self { process, replies };
        launcher.ask(&Request::Guard(folder.into()))?;
        Ok(launcher)
    }

    /// Runs a job, and drops it as soon as `wanted` says no. `None` if there is no such program.
    fn run(&mut self, job: Job, wanted: impl Fn() -> bool) -> io::Result<Option<Run>> {
        self.ask(&Request::Run(job))?;
        loop {
            let mut line = String::new();
            self.replies.read_line(&mut line)?;
            match serde_json::from_str(&line)? {
                Reply::Running if wanted() => {}
                Reply::Running => self.ask(&Request::Drop)?,
                Reply::Finished(run) => return Ok(Some(run)),
                Reply::NotFound => return Ok(None),
                Reply::Failed(reason) => return Err(io::Error::other(reason)),
            }
        }
    }

    fn ask(&mut self, request: &Request) -> io::Result<()> {
        send(self.process.stdin.as_mut().expect("it was piped"), request)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Waiting closes its input first, which is its signal to leave.
        self.process.wait().ok();
    }
}

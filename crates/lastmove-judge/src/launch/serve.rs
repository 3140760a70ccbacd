//! The launcher's own side: starts each program, watches it, and ends all that it leaves.

use super::tree::{self, Tree};
use super::{Ending, Job, Limits, Reply, Request, Run, Start, Usage, send};
use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};
use wait4::{ResUse, Wait4};

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(10);
const SECOND: Duration = Duration::from_secs(1);

enum Event {
    /// The judge asks for something, or has gone.
    Asked(Option<Request>),
    Exited(io::Result<ResUse>),
    /// Standard output is closed or over its limit, after this many bytes.
    Wrote(io::Result<u64>),
    Complained(String),
}

/// Serves a [`Judge`](crate::Judge) on standard input and output, until the input ends.
///
/// Call it in a process that does nothing else: it adopts and ends every descendant.
pub fn serve() {
    let (sender, events) = mpsc::channel();
    let asked = sender.clone();
    thread::spawn(move || {
        let lines = io::stdin().lock().lines().map_while(Result::ok);
        let requests = lines.map_while(|line| serde_json::from_str(&line).ok());
        requests
            .map(Some)
            .chain([None])
            .try_for_each(|request| asked.send(Event::Asked(request)).ok())
    });
    let mut server = Server { sender, events, judge_is_gone: false };
    let mut folder = None;
    while !server.judge_is_gone {
        match server.events.recv().expect("the server holds a sender") {
            Event::Asked(None) => break,
            Event::Asked(Some(Request::Guard(path))) => folder = Some(path),
            Event::Asked(Some(Request::Run(job))) => {
                let reply =
                    server.run(&job).unwrap_or_else(|error| Reply::Failed(error.to_string()));
                server.reply(&reply);
            }
            _ => {}
        }
    }
    // Every launcher tries, since another may still be writing there; the last one succeeds.
    folder.map(fs::remove_dir_all);
}

struct Server {
    sender: Sender<Event>,
    events: Receiver<Event>,
    judge_is_gone: bool,
}

impl Server {
    fn reply(&mut self, reply: &Reply) {
        self.judge_is_gone |= send(io::stdout(), reply).is_err();
    }

    fn in_background(&self, work: impl FnOnce() -> Event + Send + 'static) {
        let sender = self.sender.clone();
        thread::spawn(move || sender.send(work()).ok());
    }

    fn run(&mut self, job: &Job) -> io::Result<Reply> {
        let mut output = File::create(&job.output)?;
        let (tree, mut child) = match Tree::start(&mut command(job)?, job.limits.stack) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Reply::NotFound),
            started => started?,
        };
        // Output passes through here so that a full disk is our error, not the program's.
        let mut stdout = child.stdout.take().expect("it was piped").take(job.limits.output + 1);
        let stderr = child.stderr.take().expect("it was piped");
        self.in_background(move || Event::Wrote(io::copy(&mut stdout, &mut output)));
        self.in_background(move || Event::Complained(both_ends(stderr)));
        self.in_background(move || Event::Exited(child.wait4()));
        self.follow(&tree, job.limits).map(Reply::Finished)
    }

    /// Waits until the program has exited and its two streams have closed.
    fn follow(&mut self, tree: &Tree, limits: Limits) -> io::Result<Run> {
        let mut watch = Watch::new(limits);
        let (mut exit, mut written, mut errors, mut cut) = (None, None, None, None);
        while exit.is_none() || written.is_none() || errors.is_none() {
            let reason =
                match self.events.recv_timeout(if exit.is_some() { 5 * SECOND } else { TICK }) {
                    Ok(Event::Exited(result)) => {
                        tree.clear();
                        exit = Some(result);
                        None
                    }
                    Ok(Event::Wrote(bytes)) => {
                        let fits = bytes.as_ref().is_ok_and(|&bytes| bytes <= limits.output);
                        written = Some(bytes);
                        (!fits).then_some(Ending::Flood)
                    }
                    Ok(Event::Complained(text)) => {
                        errors = Some(text);
                        None
                    }
                    Ok(Event::Asked(request)) => {
                        self.judge_is_gone |= request.is_none();
                        Some(Ending::Dropped)
                    }
                    Err(_) if exit.is_some() => {
                        return Err(io::Error::other(
                            "a process left its group and holds the output open",
                        ));
                    }
                    Err(_) => {
                        self.reply(&Reply::Running);
                        watch.observe(tree.usage())
                    }
                };
            cut = cut.or(reason);
            if cut.is_some() && exit.is_none() {
                tree.end();
            }
        }
        written.transpose()?;
        let ResUse { status, rusage } = exit.expect("the loop waited for it")?;
        let usage =
            watch.peak.max(Usage { time: rusage.utime + rusage.stime, memory: rusage.maxrss });
        let ending = cut.unwrap_or_else(|| tree::ending(status));
        Ok(Run { ending, usage, errors: errors.unwrap_or_default() })
    }
}

fn command(job: &Job) -> io::Result<Command> {
    let mut command = match &job.start {
        Start::Shell(line) => tree::shell(line),
        Start::Words(words) => {
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]);
            command
        }
    };
    command.current_dir(&job.folder).envs(job.environment.iter().cloned());
    // A file, unlike a socket or a pipe, can be opened as /dev/stdin, mapped, or left unread.
    command.stdin(File::open(&job.input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ok(command)
}

/// Reads a stream to its end, and keeps its start and its end.
fn both_ends(mut stream: impl Read) -> String {
    const KEPT: usize = 8 << 10;
    let (mut kept, mut chunk) = (Vec::new(), [0; KEPT]);
    while let Ok(count @ 1..) = stream.read(&mut chunk) {
        kept.extend(&chunk[..count]);
        if kept.len() > 2 * KEPT {
            kept.drain(KEPT..kept.len() - KEPT);
        }
    }
    String::from_utf8_lossy(&kept).into_owned()
}

/// Decides when a running program has had its share.
struct Watch {
    limits: Limits,
    peak: Usage,
    started: Instant,
    last_worked: Instant,
}

impl Watch {
    fn new(limits: Limits) -> Self {
        let started = Instant::now();
        Self { limits, peak: Usage::default(), started, last_worked: started }
    }

    fn observe(&mut self, usage: Usage) -> Option<Ending> {
        if usage.time > self.peak.time {
            self.last_worked = Instant::now();
        }
        self.peak = self.peak.max(usage);
        // A program that is still getting processor time may only be on a busy machine.
        let patience = if self.last_worked.elapsed() > SECOND { 2 } else { 10 };
        if usage.memory > self.limits.memory {
            Some(Ending::Large)
        } else if usage.time > self.limits.time {
            Some(Ending::Slow)
        } else {
            (self.started.elapsed() > (self.limits.time + SECOND / 2) * patience)
                .then_some(Ending::Idle)
        }
    }
}

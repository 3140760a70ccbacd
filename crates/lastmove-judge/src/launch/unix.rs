//! A program and its descendants on Unix: a process group.

use super::{Ending, Usage};
use rustix::process::{self, Pid, Resource, Signal, WaitOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

/// Makes `command` start outside this process's group.
pub(super) fn apart(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

pub(super) fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    status.code().map_or(Ending::Signal(status.signal().unwrap_or(0)), Ending::Exit)
}

pub(super) struct Tree {
    group: Pid,
}

impl Tree {
    pub(super) fn start(command: &mut Command, stack: u64) -> io::Result<(Self, Child)> {
        // The child inherits these from the launcher.
        for (resource, bytes) in [(Resource::Stack, stack), (Resource::Core, 0)] {
            let mut limit = process::getrlimit(resource);
            limit.current = Some(bytes.min(limit.maximum.unwrap_or(u64::MAX)));
            process::setrlimit(resource, limit)?;
        }
        // Orphans then stay among our descendants, even those that leave the group.
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        let child = apart(command).spawn()?;
        Ok((Self { group: Pid::from_child(&child) }, child))
    }

    /// What the living members use together.
    pub(super) fn usage(&self) -> Usage {
        let each = system::members(self.group).into_iter().filter_map(system::usage);
        each.fold(Usage::default(), |sum, one| Usage {
            time: sum.time + one.time,
            memory: sum.memory + one.memory,
        })
    }

    /// Kills every member. One that has just gone is no error.
    pub(super) fn end(&self) {
        process::kill_process_group(self.group, Signal::KILL).ok();
        for member in system::members(self.group) {
            process::kill_process(member, Signal::KILL).ok();
        }
    }

    /// Kills and waits for what is left, once the program itself has been waited for.
    pub(super) fn clear(&self) {
        process::kill_process_group(self.group, Signal::KILL).ok();
        while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
            if reaped.is_none() {
                self.end();
                std::thread::yield_now();
            }
        }
    }
}

#[cfg(not(target_os = "macos"))]
mod system {
    use super::{Pid, Usage};
    use rustix::param::{clock_ticks_per_second, page_size};
    use std::fs;
    use std::time::Duration;

    /// Every descendant of the launcher, in whatever group.
    pub(super) fn members(_: Pid) -> Vec<Pid> {
        let (mut found, mut waiting) = (Vec::new(), vec![rustix::process::getpid()]);
        while let Some(parent) = waiting.pop() {
            for task in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten()
            {
                let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
                let children = children.split(' ').filter_map(|id| Pid::from_raw(id.parse().ok()?));
                waiting.extend(children.clone());
                found.extend(children);
            }
        }
        found
    }

    /// From proc_pid_stat(5): fields 14 to 17 are times, with those of waited-for children, and
    /// 24 is resident pages.
    pub(super) fn usage(member: Pid) -> Option<Usage> {
        let stat = fs::read(format!("/proc/{member}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let from_third: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| from_third.get(number - 3)?.parse::<u64>().ok();
        let ticks: u64 = (14..=17).filter_map(field).sum();
        let time = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        Some(Usage { time, memory: field(24)? * page_size() as u64 })
    }
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code, reason = "libproc is the only way to see a running process's memory")]
mod system {
    use super::{Pid, Usage};

    pub(super) fn members(group: Pid) -> Vec<Pid> {
        let mut ids = [0_i32; 1024];
        let bytes = size_of_val(&ids) as i32;
        // SAFETY: the call writes at most `bytes` bytes of process ids.
        unsafe { libc::proc_listpgrppids(group.as_raw_pid(), ids.as_mut_ptr().cast(), bytes) };
        ids.into_iter().filter_map(Pid::from_raw).collect()
    }

    /// Memory alone. The clock stops a slow program, and its time is known once it has ended.
    pub(super) fn usage(member: Pid) -> Option<Usage> {
        // SAFETY: all zeros is a valid `rusage_info_v0`, which is what this flavour writes.
        let (status, info) = unsafe {
            let mut info: libc::rusage_info_v0 = std::mem::zeroed();
            let buffer = (&raw mut info).cast();
            (libc::proc_pid_rusage(member.as_raw_pid(), libc::RUSAGE_INFO_V0, buffer), info)
        };
        (status == 0).then(|| Usage { memory: info.ri_phys_footprint, ..Usage::default() })
    }
}

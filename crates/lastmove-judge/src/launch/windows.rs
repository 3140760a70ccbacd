//! A program and its descendants on Windows: a job object.

use super::{Ending, Usage};
use std::cell::RefCell;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};

/// Makes `command` start where Ctrl-C does not reach it.
pub(super) fn apart(command: &mut Command) -> &mut Command {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

pub(super) fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/D /S /C \"{line}\""));
    command
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    Ending::Exit(status.code().expect("every Windows process has one"))
}

pub(super) struct Tree {
    /// Closing the job kills its members.
    job: RefCell<Option<Job>>,
    program: OwnedHandle,
}

impl Tree {
    /// The size of the stack is fixed when a program is linked, so it is not set here.
    pub(super) fn start(command: &mut Command, _: u64) -> io::Result<(Self, Child)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let child = apart(command).spawn()?;
        job.assign_process(child.as_raw_handle() as isize)?;
        let program = child.as_handle().try_clone_to_owned()?;
        Ok((Self { job: RefCell::new(Some(job)), program }, child))
    }

    /// The time of all members, and the memory of the program itself.
    pub(super) fn usage(&self) -> Usage {
        let job = self.job.borrow();
        let totals = job.as_ref().and_then(|job| job.query_basic_and_io_accounting_info().ok());
        let counters = get_process_memory_info(self.program.as_raw_handle() as isize);
        Usage {
            time: totals.map(|all| all.total_user_time + all.total_kernel_time).unwrap_or_default(),
            memory: counters.map_or(0, |counters| counters.working_set_size as u64),
        }
    }

    /// Kills every member.
    pub(super) fn end(&self) {
        self.job.take();
    }

    /// Kills what is left once the program itself has exited.
    pub(super) fn clear(&self) {
        self.end();
    }
}

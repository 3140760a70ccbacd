//! The `lastmove` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    let relaunch = std::env::current_exe().into_iter().map(Into::into).collect();
    lastmove_cli::run(std::env::args_os(), relaunch).into()
}

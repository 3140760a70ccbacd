//! `lastmove completions` and `lastmove man`, both made from the definition of the arguments.

use crate::Cli;
use crate::context::Context;
use crate::failure::Failure;
use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use std::io::Write;

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let (mut command, mut out) = (Cli::command(), context.stdout());
        command.build();
        self.shell.try_generate(&command, &mut out)?;
        Ok(out.flush()?)
    }
}

#[derive(clap::Args)]
pub(crate) struct Man;

impl Man {
    /// One page holds every command, so that one file installs it.
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let (command, mut out) = (Cli::command(), context.stdout());
        let page = clap_mangen::Man::new(command.clone());
        page.render_title(&mut out)?;
        page.render_name_section(&mut out)?;
        page.render_synopsis_section(&mut out)?;
        page.render_options_section(&mut out)?;
        write_commands(&command, "lastmove", &mut out)?;
        page.render_extra_section(&mut out)?;
        Ok(out.flush()?)
    }
}

fn write_commands(parent: &clap::Command, path: &str, out: &mut impl Write) -> std::io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let path = format!("{path} {}", command.get_name());
        let page = clap_mangen::Man::new(command.clone().bin_name(&path).disable_help_flag(true));
        let mut roff = Vec::new();
        page.render_synopsis_section(&mut roff)?;
        page.render_description_section(&mut roff)?;
        page.render_options_section(&mut roff)?;
        let subsections = String::from_utf8_lossy(&roff).replace(".SH ", ".SS ");
        write!(out, ".SH \"{}\"\n{subsections}", path.to_uppercase())?;
        write_commands(command, &path, out)?;
    }
    Ok(())
}

//! A learner's program, from its source to something that can be started.

mod java;
mod toolchain;

pub(crate) use toolchain::{EXTENSIONS, Toolchain};

use crate::launch::{Bench, Ending, Limits, Order, Run, Start};
use crate::{Error, visible};
use lastmove::{notation, parallel};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

const COMPILER_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 4 << 30, stack: 64 << 20, output: 1 << 20 };

/// A program to judge.
#[derive(Clone, Debug)]
pub struct Program {
    /// The file or the command, fit to show.
    pub(crate) name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Source { toolchain: Toolchain, extension: &'static str, text: String },
    Command(String),
}

/// A program that is ready to run.
pub(crate) struct Built {
    pub plain: Start,
    /// The same under sanitizers, if they were asked for and it compiled so.
    pub sanitized: Option<Start>,
    /// Where it must run, if not in an empty folder.
    pub folder: Option<PathBuf>,
    /// What our copy of the source is called.
    pub copy: String,
}

impl Program {
    /// The source `bytes` of the file at `path`, whose extension gives its language.
    pub fn from_source(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let name = visible::line(&path.to_string_lossy());
        let given = path.extension().unwrap_or_default();
        let known = EXTENSIONS.into_iter().find(|known| given.eq_ignore_ascii_case(known.0));
        let (extension, toolchain) = known.ok_or_else(|| Error::UnknownLanguage(name.clone()))?;
        // A judge gets pasted text, so comments in an old encoding must not upset a compiler.
        let text = notation::decode(bytes).replace(char::REPLACEMENT_CHARACTER, "_");
        Ok(Self { name, kind: Kind::Source { toolchain, extension, text } })
    }

    /// A line for the system's shell, which runs in the current folder.
    pub fn from_command(line: &str) -> Self {
        Self { name: visible::line(line), kind: Kind::Command(line.into()) }
    }

    pub(crate) fn toolchain(&self) -> Option<Toolchain> {
        match &self.kind {
            Kind::Source { toolchain, .. } => Some(*toolchain),
            Kind::Command(line) => Toolchain::of_command(line),
        }
    }

    pub(crate) fn source(&self) -> Option<&str> {
        match &self.kind {
            Kind::Source { text, .. } => Some(text),
            Kind::Command(_) => None,
        }
    }

    pub(crate) fn can_be_sanitized(&self) -> bool {
        self.toolchain().and_then(Toolchain::sanitizers).is_some()
    }

    /// Compiles the program for a limit of `memory` bytes. The inner error is the compiler's text.
    pub(crate) fn build(
        &self,
        bench: &Bench<'_>,
        memory: u64,
        sanitize: bool,
    ) -> Result<Result<Built, String>, Error> {
        let (toolchain, extension, text) = match &self.kind {
            Kind::Source { toolchain, extension, text } => (*toolchain, extension, text),
            Kind::Command(line) => {
                let (plain, folder) = (Start::Shell(line.clone()), Some(".".into()));
                return Ok(Ok(Built { plain, sanitized: None, folder, copy: self.name.clone() }));
            }
        };
        let (stem, class) = match toolchain {
            Toolchain::Java => java::names(text),
            _ => ("program".into(), String::new()),
        };
        let (copy, folder) = (format!("{stem}.{extension}"), bench.folder());
        fs::write(folder.join(&copy), text).map_err(Error::Scratch)?;

        let tools = find_tools(bench, toolchain)?;
        let compile = |binary: &str, extra: Vec<String>| {
            let arguments = [toolchain.compile(&copy, binary, memory), extra].concat();
            for tool in &tools {
                let Some((run, _)) = run_tool(bench, tool, &arguments, folder)? else { continue };
                if run.ending == Ending::Exit(0) {
                    let entry = match toolchain {
                        Toolchain::Java => &class,
                        Toolchain::Python | Toolchain::JavaScript => &copy,
                        _ => binary,
                    };
                    return Ok(Ok(Start::Words(toolchain.start(
                        tool.clone(),
                        folder,
                        entry,
                        memory,
                    ))));
                }
                if run.errors.contains("No space left on device") {
                    return Err(Error::Scratch(io::ErrorKind::StorageFull.into()));
                }
                // macOS and rustup install stand-ins that fail whatever they are given.
                let version = if toolchain == Toolchain::Java { "-version" } else { "--version" };
                if run_tool(bench, tool, &[version], folder)?
                    .is_some_and(|(run, _)| run.ending == Ending::Exit(0))
                {
                    return Ok(Err(run.errors));
                }
            }
            Err(Error::MissingTool(toolchain.tools()[0].into()))
        };
        let extra = toolchain.sanitizers().filter(|_| sanitize);
        let (plain, sanitized) = parallel::join(
            || compile("plain.exe", Vec::new()),
            || extra.map(|extra| compile("sanitized.exe", extra)).transpose(),
        );
        let sanitized = sanitized?.and_then(Result::ok);
        Ok(match plain? {
            Ok(plain) => Ok(Built { plain, sanitized, folder: None, copy }),
            Err(messages) => Err(self.rename(&messages, bench, &copy)),
        })
    }

    /// Messages about our copy of the source, reworded to speak of the learner's own file.
    pub(crate) fn rename(&self, messages: &str, bench: &Bench<'_>, copy: &str) -> String {
        let folder = format!("{}{}", bench.folder().display(), std::path::MAIN_SEPARATOR);
        messages.replace(&folder, "").replace(copy, &self.name)
    }
}

/// The compilers to try in turn, or the real path of the first interpreter that answers.
fn find_tools(bench: &Bench<'_>, toolchain: Toolchain) -> Result<Vec<OsString>, Error> {
    let names = toolchain.tools().iter().map(OsString::from);
    let Some(query) = toolchain.path_query() else { return Ok(names.collect()) };
    for name in names {
        // A version manager chooses by the current folder.
        if let Some((run, path)) = run_tool(bench, &name, &query, Path::new("."))?
            && run.ending == Ending::Exit(0)
        {
            return Ok(vec![String::from_utf8_lossy(&path).trim_end().into()]);
        }
    }
    Ok(Vec::new())
}

fn run_tool(
    bench: &Bench<'_>,
    tool: &OsString,
    arguments: &[impl AsRef<std::ffi::OsStr>],
    folder: &Path,
) -> Result<Option<(Run, Vec<u8>)>, Error> {
    let words = [tool.clone()].into_iter().chain(arguments.iter().map(OsString::from));
    let start = Start::Words(words.collect());
    bench.run(
        Order { start: &start, folder: Some(folder), input: "", limits: COMPILER_LIMITS },
        || true,
    )
}

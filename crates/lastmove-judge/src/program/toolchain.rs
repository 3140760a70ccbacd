//! The languages that a program may be written in, and how each is built and started.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Toolchain {
    C,
    Cpp,
    Python,
    Java,
    JavaScript,
    Rust,
}

/// Each extension that is understood.
pub(crate) const EXTENSIONS: [(&str, Toolchain); 11] = [
    ("c", Toolchain::C),
    ("cpp", Toolchain::Cpp),
    ("cc", Toolchain::Cpp),
    ("cxx", Toolchain::Cpp),
    ("c++", Toolchain::Cpp),
    ("py", Toolchain::Python),
    ("java", Toolchain::Java),
    ("js", Toolchain::JavaScript),
    ("cjs", Toolchain::JavaScript),
    ("mjs", Toolchain::JavaScript),
    ("rs", Toolchain::Rust),
];

impl Toolchain {
    /// The language of a shell command that starts with a well-known interpreter.
    pub(super) fn of_command(line: &str) -> Option<Self> {
        let program = Path::new(line.split_whitespace().next()?).file_stem()?.to_str()?;
        match program.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "python" | "pypy" | "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            "node" => Some(Self::JavaScript),
            _ => None,
        }
    }

    /// The compilers or interpreters that will do, best first.
    pub(super) fn tools(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "clang", "cc"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Python => &["python3", "python", "py"],
            Self::Java => &["javac"],
            Self::JavaScript => &["node"],
            Self::Rust => &["rustc"],
        }
    }

    /// Arguments that make an interpreter print its own path. The one on `PATH` may be a slow shim.
    pub(super) fn path_query(self) -> Option<[&'static str; 2]> {
        match self {
            Self::Python => {
                Some(["-c", "import sys; sys.stdout.buffer.write(sys.executable.encode())"])
            }
            Self::JavaScript => Some(["-p", "process.execPath"]),
            _ => None,
        }
    }

    /// Arguments that compile `source` into `binary`, or check its syntax.
    pub(super) fn compile(self, source: &str, binary: &str, stack: u64) -> Vec<String> {
        let gcc = |standard: &[&str]| {
            let rest = ["-O2", "-DONLINE_JUDGE", source, "-o", binary, "-lm"];
            [words(standard), words(&rest), Vec::from_iter(link_stack(stack))].concat()
        };
        match self {
            // Newer compilers refuse a function whose header is missing, so all are made to.
            Self::C => gcc(&["-std=gnu11", "-Werror=implicit-function-declaration"]),
            Self::Cpp => gcc(&["-std=gnu++20"]),
            Self::Python => words(&["-I", "-m", "py_compile", source]),
            Self::Java => words(&["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d", ".", source]),
            Self::JavaScript => words(&["--check", source]),
            Self::Rust => {
                let mut arguments =
                    words(&["--edition=2021", "-O", "-Awarnings", source, "-o", binary]);
                if cfg!(all(windows, target_env = "msvc")) {
                    arguments.push(format!("-Clink-arg=/STACK:{stack}"));
                } else {
                    arguments.extend(link_stack(stack).map(|flag| format!("-Clink-arg={flag}")));
                }
                arguments
            }
        }
    }

    /// Further arguments that build with the address and undefined-behaviour sanitizers.
    pub(super) fn sanitizers(self) -> Option<Vec<String>> {
        let flags = ["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
        // Older sanitizers hang when a newer kernel loads the program where they keep their heap.
        let fixed_address: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };
        matches!(self, Self::C | Self::Cpp).then(|| words(&[&flags, fixed_address].concat()))
    }

    /// The words that start the program. `entry` is its binary, script or main class.
    pub(super) fn start(
        self,
        tool: OsString,
        folder: &Path,
        entry: &str,
        memory: u64,
    ) -> Vec<OsString> {
        let (megabytes, path) = (memory >> 20, folder.join(entry).into_os_string());
        match self {
            Self::C | Self::Cpp | Self::Rust => vec![path],
            Self::Python => vec![tool, path],
            Self::Java => {
                let (heap, stack) =
                    (format!("-Xmx{megabytes}m"), format!("-Xss{}m", megabytes.min(1024)));
                let flags = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=1"];
                let front = ["java", &heap, &stack].into_iter().chain(flags).chain(["-cp"]);
                front.map(OsString::from).chain([folder.into(), entry.into()]).collect()
            }
            Self::JavaScript => {
                // Node must stop short of the real stack's end to report a RangeError.
                let stack = format!("--stack-size={}", megabytes * 768);
                vec![tool, stack.into(), format!("--max-old-space-size={megabytes}").into(), path]
            }
        }
    }

    /// The time allowed by a judge that gives slow languages more.
    pub(crate) fn extended(self, time: Duration) -> Duration {
        match self {
            Self::Python | Self::JavaScript => 3 * time + Duration::from_secs(2),
            Self::Java => 2 * time + Duration::from_secs(1),
            Self::C | Self::Cpp | Self::Rust => time,
        }
    }

    /// Memory that a virtual machine may hold for itself, beyond the problem's limit.
    pub(crate) fn overhead(self) -> u64 {
        if matches!(self, Self::Java | Self::JavaScript) { 64 << 20 } else { 0 }
    }
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(ToString::to_string).collect()
}

/// Linux sets the stack when a program starts; the others need it from the linker.
fn link_stack(bytes: u64) -> Option<String> {
    if cfg!(target_os = "macos") {
        // The linker for Apple silicon allows no more.
        Some(format!("-Wl,-stack_size,{:#x}", bytes.min(512 << 20)))
    } else {
        cfg!(windows).then(|| format!("-Wl,--stack,{bytes}"))
    }
}

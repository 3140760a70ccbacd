//! Programs that do not behave, and a judge that is interrupted.

use super::{Desk, c, has, judged};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

impl Desk {
    /// The processes whose ids the judged command wrote down, if they still exist.
    fn survivors(&self) -> Vec<String> {
        let ids = fs::read_to_string(self.home.path().join("ids")).unwrap();
        ids.lines().filter(|id| Path::new("/proc").join(id).exists()).map(Into::into).collect()
    }
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn each_gets_its_verdict_and_leaves_no_process() {
    let commands = [
        ("while :; do :; done", "time-limit"),
        ("sleep 100", "time-limit"),
        ("yes", "output-limit"),
        ("yes >&2", "time-limit"),
        ("kill -SEGV $$", "runtime-error"),
        ("echo SK; exit 3", "runtime-error"),
        (
            "sleep 100 & echo $! >>ids; setsid sleep 100 & echo $! >>ids; sleep 0.1; echo SK",
            "accepted",
        ),
    ];
    for (line, verdict) in commands {
        let (desk, line) = (Desk::new().with("one", "1"), format!("echo $$ >>ids; {line}"));
        let run = desk.judge(&[
            "boj-9655",
            "--cmd",
            &line,
            "--input",
            "one",
            "--test-time",
            "0.2",
            "--json",
        ]);
        assert_eq!(run.json()["verdict"], verdict, "{line}");
        assert_eq!(desk.survivors(), [""; 0], "{line}");
    }
    Desk::new()
        .judge(&["boj-9655", "--cmd", "./missing"])
        .assert_fails(2, "cannot start the command");
}

#[test]
fn memory_is_the_programs_own() {
    if !has("gcc") {
        return;
    }
    let hungry = c("for (;;) { volatile char *page = malloc(4096); *page = 1; }");
    judged("boj-9655", "my.c", hungry, &["--no-sanitizers", "--test-time", "5"], "memory-limit");

    // The judge holds 64 MiB of padding, and the program 40 MiB of stack.
    let deep = c("volatile char stack[40 << 20];
        for (int i = 0; i < 40 << 20; i += 4096) stack[i] = 1; puts(\"SK\");");
    let desk =
        Desk::new().with("my.c", deep).with("padded", "1".to_string() + &" ".repeat(64 << 20));
    let report =
        desk.judge(&["boj-9655", "my.c", "--no-sanitizers", "--input", "padded", "--json"]).json();
    let bytes: u64 = report["bytes"].as_str().unwrap().parse().unwrap();
    assert!((40 << 20..48 << 20).contains(&bytes), "{report}");
}

#[test]
fn slowness_on_hard_tests_alone_is_a_note() {
    let file = include_str!("../../../lastmove-judge/problems/boj-9095.toml");
    let desk = Desk::new().with("sums.toml", file.replace("full-cases = 100", "full-cases = 60"));
    let line = "awk 'NR == 1 { while ($1 > 60); split(\"1 2 4 7 13 24 44 81 149 274\", a) }
        NR > 1 { print a[$1] }'";
    let report = desk.judge(&["sums.toml", "--cmd", line, "--test-time", "0.2", "--json"]).json();
    assert_eq!(report["verdict"], "accepted");
    assert!(report["notes"][0].as_str().unwrap().contains("too slow"), "{report}");
}

#[test]
fn control_characters_are_shown_and_not_obeyed() {
    let run =
        Desk::new().judge(&["boj-9655", "--cmd", r"printf '\033[2JSK\0'; printf '\033]0;x\a' >&2"]);
    assert!(
        run.stdout.contains(r"\u{1b}[2JSK\0") && !run.stdout.contains(['\x1b', '\0', '\x07']),
        "{run:?}"
    );
}

#[test]
fn a_judge_that_is_ended_leaves_nothing_behind() {
    for (signal, status) in [("INT", Some(130)), ("KILL", None)] {
        let desk = Desk::new();
        let mut command = desk.command(&[
            "boj-9655",
            "--cmd",
            "sleep 100 & echo $! >>ids; wait",
            "--test-time",
            "100",
        ]);
        let mut judge = command.stderr(Stdio::null()).spawn().unwrap();
        assert!(eventually(
            || fs::metadata(desk.home.path().join("ids")).is_ok_and(|ids| ids.len() > 0)
        ));
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", judge.id())])
            .status()
            .unwrap();
        assert_eq!(judge.wait().unwrap().code(), status);
        let is_clean = || desk.is_tidy() && desk.survivors().is_empty();
        assert!(if signal == "INT" { is_clean() } else { eventually(is_clean) }, "{signal}");
    }
}

use crate::lastmove;
use serde_json::{Value, json};

fn json_rows(arguments: &str) -> Vec<Value> {
    lastmove(arguments).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_row_agrees_with_the_period_command() {
    for flags in ["", " --misere", " --values grundy"] {
        let rows = json_rows(&format!("survey --size 3 --max 1200 --shard 4e7/9e7 --json{flags}"));
        assert_eq!(rows.len(), 3);
        for row in rows {
            let moves: Vec<String> = serde_json::from_value(row["moves"].clone()).unwrap();
            let alone =
                lastmove(&format!("period --take {} --json{flags}", moves.join(","))).json();
            for key in ["proved", "preperiod", "period"] {
                assert_eq!(row[key], alone[key], "{row}");
            }
        }
    }
}

#[test]
fn an_unproved_set_has_no_period() {
    let rows = json_rows("survey --size 1 --max 2 --max-heaps 5 --json");
    let proved = json!({"moves": ["1"], "proved": true, "preperiod": "0", "period": "2"});
    assert_eq!(rows, [proved, json!({"moves": ["2"], "proved": false})]);
}

#[test]
fn a_time_limit_ends_on_a_whole_row_and_counts_the_rows() {
    let run = lastmove("survey --size 5 --max 200 --time-limit 0.3 --json");
    assert!(run.status == 3 && (run.stdout.is_empty() || run.stdout.ends_with("}\n")));
    assert!(
        run.stderr.contains(&format!("after {} of", run.stdout.lines().count())),
        "{}",
        run.stderr
    );
}

#[test]
fn the_longest_rows_fit() {
    let run = lastmove("survey --size 1000 --max 1001 --max-heaps 1 --shard 1/10");
    assert_eq!((run.status, run.stdout.lines().count()), (0, 101));
}

#[test]
fn mistakes_name_their_flag() {
    lastmove("survey --size 0 --max 4").assert_fails(2, "--size");
    lastmove("survey --size 5 --max 4").assert_fails(2, "from 5 to");
    lastmove("survey --size 2 --max 4 --shard 0/3").assert_fails(2, "--shard");
    lastmove("survey --size 2 --max 4 --shard 4/3 --lang ko").assert_fails(2, "I/N 꼴");
    lastmove("survey --size 50 --max 100").assert_fails(2, "2^64");
    lastmove("survey --size 2 --max 4 --misere --values grundy").assert_fails(2, "normal play");
}

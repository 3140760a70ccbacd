//! `--explain`, `--svg`, `--html`, `--markdown` and `play`.

use crate::{lastmove, piped};
use std::fs;

const QUESTIONS: [&str; 11] = [
    "cards 1 2 5 2",
    "cards --row 1,2 --stack 3,9",
    "stones 10^18 --take 1,3,4",
    "period --game kayles --values grundy",
    "table --take 1,3,4 --to 20",
    "table --take squares --to 1000 --summary",
    "fib 10^18 --mod 1e9+7",
    "fib -3..5",
    "fib 3..9 --sum",
    "term 30 --coefficients 1,2 --start 1,1",
    "calls 40",
];

#[test]
fn an_explanation_follows_the_unchanged_answer() {
    for question in QUESTIONS {
        let (plain, explained) = (lastmove(question), lastmove(&format!("{question} --explain")));
        let reasoning = explained.stdout.strip_prefix(&plain.stdout).expect(question);
        assert!(explained.status == 0 && reasoning.contains("\n---"), "{explained:?}");
    }
}

#[test]
fn each_file_is_written_and_the_answer_is_still_printed() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("--svg", "<svg "), ("--html", "<!doctype html>"), ("--markdown", "# ")];
    let paths = files.map(|(flag, _)| folder.path().join(&flag[2..]));
    for question in QUESTIONS {
        let flags =
            files.iter().zip(&paths).flat_map(|(file, path)| [file.0, path.to_str().unwrap()]);
        assert_eq!(piped(question.split(' ').chain(flags), b"").stdout, lastmove(question).stdout);
        for ((flag, start), path) in files.iter().zip(&paths) {
            let text = fs::read_to_string(path).unwrap();
            assert!(text.starts_with(start), "{question} {flag}");
            assert_eq!(text, lastmove(&format!("{question} {flag} -")).stdout);
        }
    }
    lastmove("cards 1 2 --svg no/such/folder.svg").assert_fails(2, "cannot write");
}

#[test]
fn output_for_programs_stays_valid() {
    let answer = lastmove("cards 1 2 5 2 --json --explain").json();
    assert_eq!(answer["first"], "6");
    assert!(answer["explanation"].as_str().unwrap().starts_with("# Cards: 1 2 5 2"));
    let table = lastmove("table --take 1,3,4 --to 3 --json --explain");
    assert_eq!(table.json()["values"][2], "L");
    assert!(table.stderr.contains("Can I hand over a losing heap?"));
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    let pictures = [
        ("stones.svg", "stones 10^18 --take 1,3,4"),
        ("stones.ko.svg", "stones 10^18 --take 1,3,4 --lang ko"),
        ("cards.svg", "cards 1 2 5 2"),
        ("calls.svg", "calls 6"),
    ];
    for (name, question) in pictures {
        let path = format!("docs/pictures/{name}");
        let saved = fs::read_to_string(format!("../../{path}")).unwrap();
        let drawn = lastmove(&format!("{question} --svg -")).stdout;
        assert!(saved == drawn, "redraw it with `lastmove {question} --svg {path}`");
    }
}

#[test]
fn a_game_is_played_through_a_pipe() {
    let entries = "\u{feff}up\r\nright\r\nundo\r\n\r\nhint\r\nL\r\n5";
    let utf16: Vec<u8> = entries.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [game, same] =
        [entries.as_bytes(), &utf16].map(|input| piped("play cards 1 2 5 2".split(' '), input));
    for said in
        ["`up` is no move", "That cost you 2", "undone", "Hint: take the 1", "You win, 6 to 4."]
    {
        assert!(game.stdout.contains(said), "{said}: {game:?}");
    }
    assert_eq!((game.status, game.stdout), (0, same.stdout));
}

#[test]
fn the_end_of_input_leaves_a_game() {
    let game = piped("play stones 10^18 --take 1,3,4 --json".split(' '), b"3\n");
    let last: serde_json::Value =
        serde_json::from_str(game.stdout.lines().nth(1).unwrap()).unwrap();
    assert_eq!((game.status, game.stdout.lines().count()), (0, 2));
    assert_eq!(last["remarks"][1]["kind"], "mistake");
    assert_eq!(last["board"]["heaps"][0], "999999999999999994");
    lastmove("play stones 10^18 --take squares").assert_fails(3, "memory");
}

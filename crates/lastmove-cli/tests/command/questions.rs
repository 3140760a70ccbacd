//! The questions that the command, Python and the page must answer alike.

use crate::piped;
use serde::Deserialize;

#[derive(Deserialize)]
struct Question {
    arguments: Vec<String>,
    answer: serde_json::Value,
}

#[test]
fn the_shared_questions_get_their_answers() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/questions.json");
    let questions: Vec<Question> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(!questions.is_empty());
    for Question { arguments, answer } in questions {
        let run = piped(arguments.iter().map(String::as_str).chain(["--json"]), b"");
        assert_eq!(run.json(), answer, "{arguments:?}");
    }
}

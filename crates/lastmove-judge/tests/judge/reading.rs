//! Judge input as people save it, and as they get it wrong.

use lastmove::Budget;
use lastmove_judge::Strictness::{self, Lenient, Strict};
use lastmove_judge::{Error, Problem};
use lastmove_tutor::Phrase;
use std::io::{self, Read};

fn solve(id: &str, input: impl Read, strictness: Strictness) -> Result<String, Error> {
    Problem::find(id).unwrap().solve(input, strictness, &Budget::default())
}

#[test]
fn the_way_that_a_file_was_saved_changes_nothing() {
    let clean = "2\n3\n4 9 2\n1\n7\n";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', " \r\n\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        "2\n3\n[4, 9, 2]\n1\n7e0".into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(solve("boj-11062", &bytes[..], Lenient).unwrap(), "6\n7\n", "{bytes:?}");
    }
    assert!(solve("boj-11062", clean.replace('\n', "\r\n").as_bytes(), Strict).is_ok());
}

#[test]
fn input_beyond_the_limits_is_answered() {
    let beyond = [
        ("boj-9657", "0", "CY\n"),
        ("boj-9657", "7000000000000000000000000000002", "CY\n"),
        ("boj-2747", "100", "354224848179261915075\n"),
        ("boj-11062", "0", ""),
        (
            "boj-11062",
            "2 0 3 9223372036854775807 0 9223372036854775807",
            "0\n9223372036854775807\n",
        ),
        ("cses-1729", "5 2 3 2", "LWWWL\n"),
        ("boj-11868", "2 10^30 1e30", "cubelover\n"),
    ];
    for (id, input, output) in beyond {
        assert_eq!(solve(id, input.as_bytes(), Lenient).unwrap(), output, "{id} on {input}");
        assert!(solve(id, input.as_bytes(), Strict).is_err());
    }
}

#[test]
fn each_error_says_where() {
    let errors = [
        ("boj-9655", Lenient, "", "line 1, column 1: the input ends here, but N is missing"),
        (
            "boj-9655",
            Lenient,
            "5\n 6",
            "line 2, column 2: the input should end here, but it has 1 more number",
        ),
        ("boj-9655", Lenient, "-1", "line 1, column 1: N must be 0 or more"),
        ("boj-2086", Lenient, "1,000", "line 1, column 1: `1,000`"),
        (
            "boj-11062",
            Lenient,
            "2\n1\n5\n3\n1 2\n",
            "line 5, column 4: the input ends here, but cards of case 2 has only 2 of its 3",
        ),
        ("boj-11062", Lenient, "1\n2\n5 x\n", "line 3, column 3: expected a whole number"),
        ("cses-1097", Lenient, "100000000000000\n1 2", "line 1, column 1: n is a count"),
        (
            "cses-1097",
            Lenient,
            "2\n1 2^63",
            "line 2, column 3: `9223372036854775808` is out of range",
        ),
        ("cses-1729", Lenient, "5 2\n1 0", "line 2, column 3: moves must be 1 or more"),
        ("pa2010-termites", Lenient, "2\n3 4", "line 2, column 1: cards must include 0"),
        ("boj-9655", Strict, "1001\n", "line 1, column 1: N must be 1 to 1000"),
        (
            "boj-9655",
            Strict,
            "5",
            "line 1, column 2: expected the end of the line, but found the end of the input",
        ),
        (
            "boj-9655",
            Strict,
            "5 \n",
            "line 1, column 2: expected the end of the line, but found a space",
        ),
        ("boj-9655", Strict, "1e2\n", "line 1, column 1: expected `100`, but found `1e2`"),
        (
            "boj-9655",
            Strict,
            "\u{feff}5\n",
            "line 1, column 1: expected `5`, but found `\\u{feff}5`",
        ),
        ("boj-2086", Strict, "5 4\n", "line 1, column 3: b must be 5 to"),
        ("boj-9662", Strict, "9\n2\n3 2\n", "line 3, column 3: moves must be in ascending order"),
        ("cses-1729", Strict, "5 3\n1 2 1\n", "line 2, column 5: moves must hold distinct numbers"),
        ("cses-1729", Strict, "5 1\n2\n", "line 2, column 1: moves must include 1"),
    ];
    for (id, strictness, input, start) in errors {
        let error = solve(id, input.as_bytes(), strictness).unwrap_err();
        assert!(error.english().starts_with(start), "{input:?} gave {error}");
        assert!(
            error.korean().ends_with('다') || error.korean().ends_with('요'),
            "{}",
            error.korean()
        );
    }
    let two_full_cases = format!("2\n{0}{0}", format!("200000\n{}1\n", "1 ".repeat(199_999)));
    let error = solve("cses-1730", two_full_cases.as_bytes(), Strict).unwrap_err().to_string();
    assert!(error.starts_with("line 4, column 1: the sum of n"), "{error}");
}

#[test]
fn an_impossible_count_is_refused_before_the_input_ends() {
    let endless = b"1\n100000000000000\n".chain(io::repeat(b' '));
    let error = solve("boj-11062", endless, Lenient).unwrap_err().to_string();
    assert!(error.starts_with("line 2, column 1: N is a count"), "{error}");
    let (problem, small) =
        (Problem::find("boj-9655").unwrap(), Budget::default().with_memory(32 << 20));
    assert!(matches!(problem.solve(io::repeat(b'1'), Lenient, &small), Err(Error::Stopped(_))));
}

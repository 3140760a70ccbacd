//! Files as people save them, across the seams between blocks.

use super::blocks::BLOCK;
use super::*;
use crate::{Budget, Stopped};

fn numbers(bytes: impl AsRef<[u8]>) -> Result<Vec<i64>, Located<FileError>> {
    match read(bytes.as_ref(), &Budget::default()) {
        Ok(reading) => Ok(reading.numbers),
        Err(ReadError::Text(error)) => Err(error),
        Err(other) => panic!("{other}"),
    }
}

fn fault(
    line: u64,
    column: u64,
    error: impl Into<FileError>,
) -> Result<Vec<i64>, Located<FileError>> {
    Err(Located { line, column, error: error.into() })
}

#[test]
fn every_way_of_saving_gives_the_same_numbers() {
    let texts = [
        "1 -20 300",
        "\u{feff}1\r\n-20\r\n300\r\n\r\n",
        "1\r-20\r300\r",
        "[1, -20, 300]",
        "(１, -20.0, 300)",
        "\"1\";\"-20\";\"300\"  \n",
        "카드\n\nround one\n+1\t−20\t3e2",
        "1\u{a0}-20\u{3000}300",
    ];
    for text in texts {
        assert_eq!(numbers(text), Ok(vec![1, -20, 300]), "{text:?}");
        let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(numbers(units().flat_map(order).collect::<Vec<_>>()), Ok(vec![1, -20, 300]));
        }
    }
    assert_eq!(numbers(b"\xc4\xab\xb5\xe5\n7"), Ok(vec![7]));
}

#[test]
fn ambiguous_files_name_their_cause() {
    let groups = |word: &str| NumberError::DigitGroups(word.into());
    assert_eq!(numbers("7\n1,250 2,500"), fault(2, 1, groups("1,250")));
    assert_eq!(numbers("\"1,250\",\"3\""), fault(1, 2, groups("1,250")));
    assert_eq!(numbers("1,000"), fault(1, 1, groups("1,000")));
    assert_eq!(numbers("\"(20)\"\n1"), fault(1, 2, NumberError::Bracketed("(20)".into())));
    assert_eq!(numbers("1.5\n2"), fault(1, 1, NumberError::Fraction("1.5".into())));
    assert_eq!(numbers("title\n3\n\n1 5 2\n\n"), fault(2, 1, FileError::LeadingCount(3)));
    assert_eq!(numbers("\n x 1 2"), fault(2, 2, NumberError::NotANumber("x".into())));
    assert_eq!(numbers(" \n"), fault(1, 1, FileError::Empty));
    assert_eq!(numbers(vec![b'1'; 2 * BLOCK]), fault(1, 1, FileError::Unbroken));
    for clear in ["1,250,300\n", "1\n5", "2\n1\n5", "2 1 5", "3\n1 5", "100, 200", "1,2\n3,4"] {
        assert_eq!(numbers(clear).ok(), list(clear).ok(), "{clear:?}");
    }
}

#[test]
fn long_files_read_alike_wherever_the_seams_fall() {
    for separator in ["\r\n", ",", " "] {
        let cards: Vec<i64> = (0..BLOCK as i64 / 2).map(|n| 100 + n % 900).collect();
        let body = cards.iter().map(i64::to_string).collect::<Vec<_>>().join(separator);
        for indent in 0..5 {
            let text = " ".repeat(indent) + &body;
            assert_eq!(numbers(&text).as_ref(), Ok(&cards));
            let spoilt = format!("{text}{separator}x");
            let error = FileError::from(NumberError::NotANumber("x".into()));
            assert_eq!(numbers(&spoilt), Err(Located::new(&spoilt, spoilt.len() - 1, error)));
        }
    }
    let count = BLOCK as u64 * 2;
    let counted = format!("{count}\n{}\n", "1 ".repeat(count as usize));
    assert_eq!(numbers(counted), fault(1, 1, FileError::LeadingCount(count)));
}

#[test]
fn an_endless_stream_stops_at_the_memory_limit() {
    struct Endless;
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            (&b"7\n".repeat(99)[..]).read(buffer)
        }
    }
    let outcome = read::<Vec<i64>>(Endless, &Budget::default().with_memory(4 << 20));
    assert!(matches!(outcome, Err(ReadError::Stopped(Stopped::Memory { .. }))));
}

#[test]
fn a_long_list_is_held_to_the_range_of_its_type() {
    let ending_in = |last: i64| format!("{}{last}", "7 ".repeat(10_000));
    let largest = list::<u32>(&ending_in(u32::MAX.into())).unwrap();
    assert_eq!((largest.len(), largest[0], largest[10_000]), (10_001, 7, u32::MAX));
    for last in [-1, 1 << 32] {
        assert_eq!(list::<u32>(&ending_in(last)).unwrap_err().column, 20_001);
    }
    assert!(list::<crate::UBig>(&ending_in(-1)).is_err());
}

//! Numbers and lists, and the vectorised reader against the plain one.
#![no_main]

use lastmove::IBig;
use lastmove::notation::{Scanner, free_list, items, list, number};
use lastmove_tutor::Phrase;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut scanned = Vec::new();
    if Scanner::default().read(bytes, &mut scanned) {
        assert!(items(&text).map(|item| number::<i64>(item.text)).eq(scanned.into_iter().map(Ok)));
    }
    match free_list::<i64>(&text) {
        Ok(numbers) => assert_eq!(list(&text), Ok(numbers)),
        Err(error) => assert!(!error.korean().contains(char::is_control)),
    }
    if let Ok(value) = number::<i64>(&text) {
        assert_eq!(number::<IBig>(&value.to_string()), Ok(value.into()));
    }
});

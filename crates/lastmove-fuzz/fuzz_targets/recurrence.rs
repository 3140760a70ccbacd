//! Written rules: what parses displays as text that parses to the same rule.
#![no_main]

use lastmove::sequences::Rule;
use lastmove_tutor::Phrase;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => {
            let again: Rule = rule.to_string().parse().unwrap();
            assert_eq!(again.to_string(), rule.to_string());
        }
        Err(error) => assert!(!error.korean().contains(char::is_control)),
    }
});

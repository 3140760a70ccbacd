//! How a recurrence is computed: by naive calls, one term at a time, and by doubling.

mod calls;
mod doubling;
mod terms;
mod tree;

use lastmove::sequences::Rule;

pub use calls::calls;
pub use terms::{sum, term};

use crate::wording::{list, short};

/// The most summands that a formula writes out.
const MOST_SUMMANDS: usize = 6;

/// The right side of `rule`, with `earlier(lag)` for each term.
fn right_side(rule: &Rule, earlier: impl Fn(usize) -> String) -> String {
    let terms = rule.coefficients().iter().enumerate().map(|(at, factor)| (factor, Some(at + 1)));
    let parts = terms.chain([(rule.constant(), None)]).filter(|(factor, _)| !factor.is_zero());
    let summands = parts.map(|(factor, lag)| {
        let size = short(factor.clone());
        let (sign, size) = size.strip_prefix('-').map_or(("+", &*size), |size| ("-", size));
        match (size, lag) {
            (_, None) => format!("{sign} {size}"),
            ("1", Some(lag)) => format!("{sign} {}", earlier(lag)),
            (_, Some(lag)) => format!("{sign} {size}×{}", earlier(lag)),
        }
    });
    match list(summands, " ", MOST_SUMMANDS).split_at_checked(2) {
        Some(("+ ", rest)) => rest.into(),
        Some((_, rest)) => format!("-{rest}"),
        None => "0".into(),
    }
}

fn rule_text(rule: &Rule) -> String {
    let name = rule.name();
    format!("{name}(n) = {}", right_side(rule, |lag| format!("{name}(n-{lag})")))
}

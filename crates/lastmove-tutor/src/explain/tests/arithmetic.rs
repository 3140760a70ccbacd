//! A reader for the equations that explanations print, so that tests can check them.

use lastmove::IBig;

/// The value of `text`, if it is plain arithmetic: `+ - × /`, `²`, brackets, `max` and `min`.
fn evaluate(text: &str) -> Option<IBig> {
    let text = text.replace(' ', "");
    let mut rest = text.as_str();
    sum(&mut rest).filter(|_| rest.is_empty())
}

fn eat(rest: &mut &str, token: &str) -> bool {
    rest.strip_prefix(token).map(|after| *rest = after).is_some()
}

fn sum(rest: &mut &str) -> Option<IBig> {
    let mut value = product(rest)?;
    loop {
        match () {
            () if eat(rest, "+") => value += product(rest)?,
            () if eat(rest, "-") => value -= product(rest)?,
            () => return Some(value),
        }
    }
}

fn product(rest: &mut &str) -> Option<IBig> {
    let mut value = atom(rest)?;
    loop {
        match () {
            () if eat(rest, "×") => value *= atom(rest)?,
            () if eat(rest, "/") => value /= atom(rest)?,
            () if eat(rest, "²") => value = value.pow(2),
            () => return Some(value),
        }
    }
}

fn atom(rest: &mut &str) -> Option<IBig> {
    if eat(rest, "-") {
        return Some(-atom(rest)?);
    }
    let pick = if eat(rest, "min") { IBig::min } else { IBig::max };
    eat(rest, "max");
    if eat(rest, "(") {
        let mut value = sum(rest)?;
        if eat(rest, ",") {
            value = pick(value, sum(rest)?);
        }
        return eat(rest, ")").then_some(value);
    }
    let digits;
    (digits, *rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    digits.parse().ok()
}

/// Checks that the plain sides of the equation `line` agree, and returns its first side and the
/// value of its last.
pub(super) fn check(line: &str) -> Option<(&str, IBig)> {
    let line = line.rsplit("->").next()?;
    let (line, modulus) = match line.split_once(" (mod ") {
        Some((line, modulus)) => (line, evaluate(modulus.trim_end_matches(')'))),
        None => (line, None),
    };
    let (name, sides) = (line.split_once(['=', '≡'])?.0.trim(), line.split(['=', '≡']));
    let result = evaluate(sides.clone().next_back()?)?;
    for side in sides.filter_map(evaluate) {
        let difference = side - &result;
        assert!(
            modulus.as_ref().map_or(difference.clone(), |m| difference % m).is_zero(),
            "{line}"
        );
    }
    Some((name, result))
}

#[test]
#[should_panic = "max(1 - (-1), 2 - 4) = 3"]
fn a_false_equation_is_caught() {
    check("lead(1,4) = max(1 - (-1), 2 - 4) = 3");
}

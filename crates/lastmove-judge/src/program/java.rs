//! Finds what a Java source must be called, and which class starts it.

/// The name that the file needs (without `.java`), and the full name of the class with `main`.
pub(super) fn names(source: &str) -> (String, String) {
    let tokens = tokens(source);
    let (mut package, mut public, mut main) = (String::new(), None, None);
    let (mut depth, mut current, mut is_public) = (0, "Main", false);
    for (index, &token) in tokens.iter().enumerate() {
        match (token, depth, &tokens[index + 1..]) {
            ("{", ..) => depth += 1,
            ("}", ..) => depth -= 1,
            ("package", 0, rest) => {
                package =
                    rest.iter().copied().take_while(|&part| part != ";").chain(["."]).collect();
            }
            ("public", 0, _) => is_public = true,
            ("class" | "interface" | "enum" | "record", 0, [name, ..]) if is_word(name) => {
                current = name;
                public = public.or(is_public.then_some(current));
            }
            ("void", 1, ["main", "(", ..]) if main.is_none() || public == Some(current) => {
                main = Some(current);
            }
            _ => {}
        }
    }
    let main = main.or(public).unwrap_or(current);
    (public.unwrap_or(main).into(), package + main)
}

fn is_word(text: &str) -> bool {
    text.starts_with(is_letter)
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Words and punctuation, without comments and literals.
fn tokens(source: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.into_iter().find(|pair| rest.starts_with(pair.0)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().starts_with(close) {
                match inside.next() {
                    Some('\\') if first != '/' => drop(inside.next()),
                    Some(_) => {}
                    None => return tokens,
                }
            }
            rest = &inside.as_str()[close.len()..];
        } else {
            let length = rest.find(|c| !is_letter(c)).unwrap_or(rest.len()).max(first.len_utf8());
            tokens.push(&rest[..length]);
            rest = &rest[length..];
        }
        rest = rest.trim_start();
    }
    tokens
}

#[test]
fn comments_literals_and_helpers_do_not_mislead() {
    let source = r#"package ps.week_3; // public class Wrong {
        /* class Other { */ class Helper { char c = '{'; String s = "\"{"; }
        public final class 카드 { static class Inner {} public static void main(String[] a) {} }"#;
    assert_eq!(names(source), ("카드".into(), "ps.week_3.카드".into()));
    let apart = "public class A {} class B { static public void main (String... a) {} }";
    assert_eq!(names(apart), ("A".into(), "B".into()));
}

//! Korean particles, which depend on the sound before them: 3은, but 4는.

/// Like `format!`, but settles every particle that is written in its undecided form: `이(가)`,
/// `은(는)`, `을(를)`, `과(와)`, `(으)로`, and `(이)` as in `(이)라서` or `(이)면`.
///
/// ```
/// use lastmove_tutor::korean;
///
/// let (left, right) = (3, 12);
/// assert_eq!(korean!("{left}과(와) {right}을(를) 10(으)로"), "3과 12를 10으로");
/// ```
#[macro_export]
macro_rules! korean {
    ($($format:tt)*) => {
        $crate::settle_particles(&format!($($format)*))
    };
}

/// How the last syllable of a word ends when it is read aloud.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Vowel,
    Rieul,
    Consonant,
}

/// Each undecided form, then what it becomes after a vowel, after ㄹ and after another consonant.
const PARTICLES: [(&str, [&str; 3]); 6] = [
    ("이(가)", ["가", "이", "이"]),
    ("은(는)", ["는", "은", "은"]),
    ("을(를)", ["를", "을", "을"]),
    ("과(와)", ["와", "과", "과"]),
    ("(으)", ["", "", "으"]),
    ("(이)", ["", "이", "이"]),
];

/// What [`korean!`] does after formatting.
#[doc(hidden)]
pub fn settle_particles(sentence: &str) -> String {
    let mut settled = String::with_capacity(sentence.len());
    let mut rest = sentence;
    while let Some(next) = rest.chars().next() {
        if let Some((undecided, forms)) = PARTICLES.iter().find(|(form, _)| rest.starts_with(form))
        {
            settled.push_str(forms[ending(&settled) as usize]);
            rest = &rest[undecided.len()..];
        } else {
            settled.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    settled
}

fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

fn ending(text: &str) -> Ending {
    // A remark in brackets is not read: 선공(A)이. The argument of a function is: F(2)가.
    let before_remark = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let text = before_remark
        .map(|(word, _)| word)
        .filter(|word| word.ends_with(is_hangul))
        .unwrap_or(text);
    let text = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    match text.chars().next_back() {
        Some(c) if is_hangul(c) => syllable_ending(c),
        Some(c) if c.is_ascii_digit() => number_ending(text),
        _ => latin_ending(text),
    }
}

fn syllable_ending(syllable: char) -> Ending {
    match (syllable as u32 - '가' as u32) % 28 {
        0 => Ending::Vowel,
        8 => Ending::Rieul,
        _ => Ending::Consonant,
    }
}

fn number_ending(text: &str) -> Ending {
    const DIGITS: [char; 10] = ['영', '일', '이', '삼', '사', '오', '육', '칠', '팔', '구'];
    // 십, 백 and 천 end alike, and each later unit stands for four more zeros.
    const UNITS: [char; 13] =
        ['십', '만', '억', '조', '경', '해', '자', '양', '구', '간', '정', '재', '극'];

    let before = text.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, ',' | '_'));
    let mut digits = text[before.len()..].bytes().rev().filter(u8::is_ascii_digit);
    let last = usize::from(text.as_bytes()[text.len() - 1] - b'0');
    syllable_ending(match digits.position(|digit| digit != b'0') {
        _ if before.ends_with('^') => '곱',
        Some(zeros @ 1..) if !before.ends_with('.') => *UNITS.get(zeros / 4).unwrap_or(&'영'),
        _ => DIGITS[last],
    })
}

/// A lone letter or an abbreviation is read by its name, and a word as Korean would spell it.
fn latin_ending(text: &str) -> Ending {
    let word = &text[text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    let is_spelled = word.len() == 1 || word.bytes().all(|letter| letter.is_ascii_uppercase());
    let word = word.to_ascii_lowercase();
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if ends_with(&["l", "le"]) || is_spelled && ends_with(&["r"]) {
        Ending::Rieul
    } else if ends_with(&["m", "n"])
        || !is_spelled && ends_with(&["me", "ne", "ng", "ck", "ap", "ip", "op", "it", "et"])
    {
        Ending::Consonant
    } else {
        Ending::Vowel
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn particles_follow_the_sound_of_the_word() {
        let words = "0은 1은 2는 3은 4는 5는 6은 7은 8은 9는 -20은 1,000은 100000000은 \
            1000000000000는 1000000000000000000은 10^12은 0.70은 0.354는 F(2)는 a(n)은 \
            선공은 카드는 선공(A)은 `x`는 L은 R은 W는 JSON은 Python은 Java는 Rust는 --file은";
        for expected in words.split(' ') {
            let word = expected.trim_end_matches(['은', '는']);
            assert_eq!(korean!("{word}은(는)"), expected);
        }
    }

    #[test]
    fn every_particle_has_three_forms() {
        let all = |n: u8| korean!("{n}이(가) {n}을(를) {n}과(와) {n}(으)로 {n}(이)면");
        assert_eq!(all(1), "1이 1을 1과 1로 1이면");
        assert_eq!(all(2), "2가 2를 2와 2로 2면");
        assert_eq!(all(3), "3이 3을 3과 3으로 3이면");
    }
}

//! Numbers and truth values as people and spreadsheets write them.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::node::{Node, Value};
use super::word::{ascii_form, fold};

/// A truth value, in the words of TOML, people and spreadsheets.
pub fn boolean(text: &str) -> Result<bool, String> {
    match fold(text).as_str() {
        "true" | "yes" | "y" | "on" | "1" | "1.0" | "是" | "真" | "wahr" | "vrai" => Ok(true),
        "false" | "no" | "n" | "off" | "0" | "0.0" | "否" | "假" | "falsch" | "faux" => Ok(false),
        _ => Err(format!("expected true or false, found `{text}`")),
    }
}

/// Typed text, with a decimal point or comma, as a finite number. `25%` is 0.25.
pub fn real(text: &str) -> Result<f64, String> {
    real_unless_doubtful(text, &[','])
}

/// The same for a number that is usually whole and often large, where `10.000` may mean ten thousand.
pub fn real_count(text: &str) -> Result<f64, String> {
    real_unless_doubtful(text, &[',', '.'])
}

fn real_unless_doubtful(text: &str, doubtful: &[char]) -> Result<f64, String> {
    let plain = plain_number(text, doubtful)?;
    let Some(percent) = plain.strip_suffix('%') else { return finite(&plain, text) };
    // Moving the point rounds once, so that "1.1%" is the same number as 0.011.
    finite(&format!("{percent}e-2"), text).or_else(|_| Ok(finite(percent, text)? / 100.0))
}

/// Typed text as a whole number.
pub fn whole(text: &str) -> Result<i128, String> {
    integer(&plain_number(text, &[',', '.'])?, text)
}

fn integer(plain: &str, typed: &str) -> Result<i128, String> {
    let number = decimal(plain).filter(Decimal::is_integer).and_then(|number| number.to_i128());
    number.ok_or_else(|| format!("expected a whole number, found `{typed}`"))
}

/// Whether the text ends in a percent sign.
pub fn is_percent(text: &str) -> bool {
    without_percent_sign(text) != text.trim()
}

/// The number in `25%` or `25`.
pub fn without_percent_sign(text: &str) -> &str {
    let text = text.trim();
    text.strip_suffix(|c| ascii_form(c) == '%').unwrap_or(text).trim_end()
}

fn finite(plain: &str, typed: &str) -> Result<f64, String> {
    plain
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("expected a number, found `{typed}`"))
}

/// A number that has no digit grouping or decimal comma, exactly.
pub fn decimal(plain: &str) -> Option<Decimal> {
    Decimal::from_str_exact(plain).or_else(|_| Decimal::from_scientific(plain)).ok()
}

impl Node {
    pub(super) fn scalar(&self, expected: &str) -> Result<&str, String> {
        let found = if matches!(self.value, Value::List(_)) { "a list" } else { "a table" };
        self.as_text().ok_or_else(|| format!("expected {expected}, found {found}"))
    }

    pub(super) fn real(&self) -> Result<f64, String> {
        real(self.scalar("a number")?)
    }

    pub(super) fn whole(&self) -> Result<i128, String> {
        let text = self.scalar("a whole number")?;
        match self.value {
            Value::Number(_) => integer(text, text),
            _ => whole(text),
        }
    }
}

/// Drops digit grouping and turns a decimal comma into a point. A lone `doubtful` mark before
/// exactly three digits could be either, and is refused.
fn plain_number(typed: &str, doubtful: &[char]) -> Result<String, String> {
    let text: String = typed.trim().chars().map(ascii_form).collect();
    let text =
        ungroup(&text, ' ').or_else(|| ungroup(&text, '\'')).unwrap_or(text).replace(" %", "%");
    let marks: Vec<char> = text.chars().filter(|c| matches!(c, ',' | '.')).collect();
    match marks[..] {
        [] => Ok(text),
        [mark] => match ungroup(&text, mark) {
            Some(grouped)
                if doubtful.contains(&mark) && text.ends_with(|c: char| c.is_ascii_digit()) =>
            {
                let fraction = text.replace(mark, ".");
                let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
                Err(format!(
                    "`{typed}` could mean {grouped} or {fraction}; write it without digit grouping or with fewer decimals"
                ))
            }
            _ => Ok(text.replace(',', ".")),
        },
        [grouping, ..] => {
            Ok(ungroup(&text, grouping).map_or(text, |plain| plain.replace(',', ".")))
        }
    }
}

/// `text` without `mark`, if the mark groups its digits in threes.
fn ungroup(text: &str, mark: char) -> Option<String> {
    let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
    let (first, rest) = text.trim_start_matches(['-', '+']).split_once(mark)?;
    let leads =
        (1..=3).contains(&first.len()) && digits(first) == first.len() && !first.starts_with('0');
    (leads && rest.split(mark).all(|group| digits(group) == 3)).then(|| text.replace(mark, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_in_local_spellings() {
        for (text, number) in [
            ("0,5", 0.5),
            ("0,125", 0.125),
            ("1.250", 1.25),
            ("1.234,5", 1234.5),
            ("1,234.5", 1234.5),
            ("−2", -2.0),
            ("25 %", 0.25),
            ("１２", 12.0),
        ] {
            assert_eq!(real(text), Ok(number), "{text}");
        }
        for (text, number) in [
            ("3,0", 3),
            ("1,000,000", 1_000_000),
            ("2\u{a0}000", 2000),
            ("1e3", 1000),
            ("18446744073709551615", u64::MAX.into()),
        ] {
            assert_eq!(whole(text), Ok(number), "{text}");
        }
    }

    #[test]
    fn refuses_to_guess() {
        assert!(real("1,250").unwrap_err().contains("1250 or 1.25"));
        assert!(whole("2.000").unwrap_err().contains("2000 or 2;"));
        for text in ["nan", "inf", "", "1,2,3", "1 2"] {
            assert!(real(text).is_err(), "{text}");
        }
        assert!(whole("1.5").is_err());
    }
}

//! Closed vocabularies, matched however people capitalise and separate the words.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, Visitor};

/// What a Chinese keyboard or a word processor made of an ASCII character, turned back.
pub fn ascii_form(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '’' => '\'',
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn folded(text: &str) -> impl Iterator<Item = char> + '_ {
    let separator = |c: char| c.is_whitespace() || matches!(c, '-' | '_' | '\'' | '’' | '‐'..='—');
    text.chars().map(ascii_form).filter(move |&c| !separator(c)).flat_map(char::to_lowercase)
}

/// A word without its case and separators: `Blood Moon` and `blood-moon` fold alike.
pub fn fold(text: &str) -> String {
    folded(text).collect()
}

/// Whether two words [`fold`] alike.
pub fn same_word(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        // Names are looked up by scanning, so the usual case is worth a path of its own.
        folded_ascii(a).eq(folded_ascii(b))
    } else {
        folded(a).eq(folded(b))
    }
}

/// [`folded`] for ASCII text.
fn folded_ascii(text: &str) -> impl Iterator<Item = u8> + '_ {
    let is_separator = |byte: &u8| matches!(byte, b'\t'..=b'\r' | b' ' | b'-' | b'_' | b'\'');
    text.bytes().filter(move |byte| !is_separator(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// The complaint about a word that is not among `known`, with the nearest one that is.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    unknown_among(what, word, known.into_iter().collect())
}

/// Apart from [`unknown`], so that it is compiled once and not for each kind of list.
fn unknown_among(what: &str, word: &str, mut known: Vec<&str>) -> String {
    const MOST_LISTED: usize = 20;
    /// Likeness runs from 0 to 2. Above these a word is probably a slip, and possibly one.
    const PROBABLE: f64 = 1.45;
    const POSSIBLE: f64 = 1.2;
    let word: String = word.chars().take(80).collect();
    known.retain(|name| name.is_ascii() == word.is_ascii() || name.is_ascii());
    let typed = fold(&word);
    let likeness = |name: &str| {
        let name = fold(name);
        strsim::normalized_damerau_levenshtein(&typed, &name) + strsim::jaro_winkler(&typed, &name)
    };
    let nearest =
        known.iter().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    let listed: Vec<&str> = known.iter().copied().filter(|name| name.is_ascii()).collect();
    let choices = (listed.len() <= MOST_LISTED).then(|| listed.join(", "));
    let hint = match (nearest, choices) {
        (None, _) => String::new(),
        (Some((PROBABLE.., name)), _) | (Some((POSSIBLE.., name)), None) => {
            format!("; did you mean `{name}`?")
        }
        (Some((POSSIBLE.., name)), Some(choices)) => {
            format!("; did you mean `{name}`? The choices are: {choices}")
        }
        (Some(_), Some(choices)) => format!("; expected one of: {choices}"),
        (Some((_, name)), None) => format!("; the nearest is `{name}`"),
    };
    format!("unknown {what} `{word}`{hint}")
}

/// An enum whose values are words in a file. Declare one with `words!`.
pub trait Word: Copy + 'static {
    /// Every value, in the order of declaration.
    const ALL: &'static [Self];
    /// Every spelling of every value.
    const SPELLINGS: &'static [&'static str];

    /// This value's name, then its other spellings.
    fn spellings(self) -> &'static [&'static str];

    /// The spelling that results use.
    fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The value that `text` spells. An exact spelling wins over a loose one.
    fn from_word(text: &str) -> Option<Self> {
        let spelled = |alike: fn(&str, &str) -> bool| {
            Self::ALL
                .iter()
                .copied()
                .find(|value| value.spellings().iter().any(|word| alike(word, text)))
        };
        spelled(|a, b| a == b).or_else(|| spelled(same_word))
    }
}

/// Hands the vocabulary to the deserializer, which needs it to split `Blood Moon Eclipse` in two.
pub fn deserialize_word<'de, W: Word, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<W, D::Error> {
    struct WordVisitor<W>(PhantomData<W>);

    impl<'de, W: Word> Visitor<'de> for WordVisitor<W> {
        type Value = W;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a word")
        }

        fn visit_enum<A: de::EnumAccess<'de>>(self, stored: A) -> Result<W, A::Error> {
            self.visit_str(&stored.variant::<String>()?.0)
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<W, E> {
            W::from_word(text)
                .ok_or_else(|| E::custom(unknown("value", text, W::SPELLINGS.iter().copied())))
        }
    }

    deserializer.deserialize_enum("word", W::SPELLINGS, WordVisitor(PhantomData))
}

/// Declares a [`Word`] enum: `Jungle = "jungle" | "丛林"` gives a value its name and other spellings.
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$value_meta:meta])* $value:ident = $word:literal $(| $other:literal)*),+ $(,)?
    }) => {
        $(#[$meta])*
        #[allow(clippy::enum_variant_names, reason = "the names are the games' own")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $vis enum $name {
            $($(#[$value_meta])* #[serde(rename = $word)] $value),+
        }

        impl $crate::input::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$value),+];
            const SPELLINGS: &'static [&'static str] = &[$($word $(, $other)*),+];

            fn spellings(self) -> &'static [&'static str] {
                match self {
                    $(Self::$value => &[$word $(, $other)*]),+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::input::Word::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::input::deserialize_word(deserializer)
            }
        }
    };
}
pub(crate) use words;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_text_folds_the_same_on_both_paths() {
        let ascii: String = (0..128_u8).map(char::from).collect();
        assert_eq!(folded_ascii(&ascii).map(char::from).collect::<String>(), fold(&ascii));
    }
}

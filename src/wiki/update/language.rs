//! Telling which language a page, or one of its tables, is in.

use std::collections::HashSet;

use crate::input::Word;
use crate::tables::Language;
use crate::wiki::draft::words;

/// The language of a table that spawnstat wrote: the one whose labels make up most of it. The
/// editor's own captions and names may be in any other.
pub fn of_table(text: &str) -> Option<Language> {
    let characters_explained = |language: Language| -> usize {
        let phrases: HashSet<&str> =
            words(language).vocabulary().flat_map(|label| label.split("{}")).collect();
        let is_telling = |phrase: &&str| phrase.chars().filter(|c| c.is_alphabetic()).count() > 1;
        let found = phrases.into_iter().filter(is_telling).filter(|phrase| text.contains(phrase));
        found.map(str::len).sum()
    };
    let is_table = text.contains("{|") || text.contains("| ---");
    // The last of equals wins, and text that suits both scripts is taken as Simplified.
    let best =
        Language::ALL.iter().rev().copied().max_by_key(|&language| characters_explained(language));
    best.filter(|&language| is_table && characters_explained(language) > 0)
}

/// The language of an article's own text.
pub fn of_prose(text: &str) -> Language {
    let is_han = |c: &char| ('\u{4e00}'..='\u{9fff}').contains(c);
    let is_latin_word = |word: &&str| word.chars().all(|c| c.is_ascii_alphabetic());
    // Markup is in Latin letters on any wiki, so only words that stand alone count.
    if text.chars().filter(is_han).count() <= text.split_whitespace().filter(is_latin_word).count()
    {
        return Language::English;
    }
    let characters_known = |language: Language| {
        let known: HashSet<char> = words(language).vocabulary().flat_map(str::chars).collect();
        text.chars().filter(is_han).filter(|c| known.contains(c)).count()
    };
    if characters_known(Language::Traditional) > characters_known(Language::Simplified) {
        Language::Traditional
    } else {
        Language::Simplified
    }
}

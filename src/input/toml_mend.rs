//! What people type and TOML does not allow: `TRUE` or `yes`, wide spaces, and Windows paths.

use toml::de::DeValue;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::word::same_word;

/// The keys, in any table, whose values name files.
const PATH_KEYS: [&str; 8] =
    ["cases", "rules", "extends", "world", "grid", "file", "resource_table", "choice_table"];

/// A second try for text that is not valid TOML. Every line keeps its number, and strings that are
/// valid by themselves keep their content.
pub(super) fn mend(text: &str) -> String {
    // Each wide space becomes as many plain ones as it has bytes, so that spans fit both texts.
    let spaced = text.replace('\u{a0}', "  ").replace('\u{3000}', "   ");
    let mut mended = String::with_capacity(text.len());
    for token in Source::new(&spaced).lex() {
        let span = token.span().start()..token.span().end();
        let typed = &text[span.clone()];
        match token.kind() {
            TokenKind::Whitespace => mended += &spaced[span],
            // Quotes change nothing if the word is a key.
            TokenKind::Atom if is_truth_value(typed) => mended += &format!("\"{typed}\""),
            TokenKind::BasicString if DeValue::parse(typed).is_err() => {
                mended += &with_plain_backslashes(typed);
            }
            _ => mended += typed,
        }
    }
    mended
}

fn is_truth_value(word: &str) -> bool {
    ["true", "false", "yes", "no"].iter().any(|truth| word.eq_ignore_ascii_case(truth))
}

/// The quoted string with each backslash standing for itself, unless it escapes a quote.
fn with_plain_backslashes(quoted: &str) -> String {
    quoted.replace('\\', "\\\\").replace("\\\\\"", "\\\"")
}

/// The path in `quoted`, as it was typed, if `key` names a file and the backslashes are Windows'
/// own. TOML would take the `\n` of `"farms\narrow.txt"` for a line break.
pub(super) fn windows_path<'a>(key: &str, quoted: &'a str) -> Option<&'a str> {
    let path = quoted.strip_prefix('"')?.strip_suffix('"')?;
    if !path.contains('\\') || path.starts_with('"') {
        return None;
    }
    let last_part = key.rsplit('.').next()?;
    let names_a_file = PATH_KEYS.iter().any(|known| same_word(known, last_part));
    let is_escaped = path.replace("\\\\", "").split('\\').skip(1).all(starts_with_meant_escape);
    (names_a_file && !is_escaped).then_some(path)
}

/// Whether the text after a backslash is one of the escapes that a path can hold on purpose.
fn starts_with_meant_escape(text: &str) -> bool {
    let has_code = |letter: char, digits: usize| {
        let code = text.strip_prefix(letter).and_then(|rest| rest.get(..digits));
        code.is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    text.starts_with('"') || has_code('u', 4) || has_code('U', 8)
}

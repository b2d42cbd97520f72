//! Checking the two keys of a table whose text goes into wikitext as it is.

use crate::input::same_word;

/// The wikitext to put round each name.
pub fn wrap(text: &str) -> Result<String, String> {
    if same_word(text, "link") {
        return Ok("[[NAME]]".to_owned());
    }
    let has_name = text.contains("NAME") || text.contains("ENGLISH");
    if has_name && is_one_call(text) && !text.contains(|c: char| c.is_control() || "<>".contains(c))
    {
        return Ok(text.to_owned());
    }
    Err("expected \"link\", or one link or template with NAME in it, such as \"{{item|NAME}}\""
        .to_owned())
}

/// Whether the brackets that open the text are closed at its end, and no sooner.
fn is_one_call(text: &str) -> bool {
    let mut closers = Vec::new();
    let mut rest = text;
    loop {
        let token = rest.get(..2);
        match token {
            Some("{{") => closers.push("}}"),
            Some("[[") => closers.push("]]"),
            _ if closers.is_empty() => return false,
            Some("}}" | "]]") if closers.pop() != token => return false,
            Some("}}" | "]]") if closers.is_empty() => return rest.len() == 2,
            Some("}}" | "]]") => {}
            _ => {
                let Some(first) = rest.chars().next() else { return false };
                rest = &rest[first.len_utf8()..];
                continue;
            }
        }
        rest = &rest[2..];
    }
}

pub fn class(text: &str) -> Result<String, String> {
    if text.chars().all(|c| c.is_alphanumeric() || " -_".contains(c)) {
        return Ok(text.to_owned());
    }
    Err("expected CSS classes with spaces between them, such as \"terraria sortable\"".to_owned())
}

//! TOML text to a [`Node`] tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::encoding::{Encoding, EncodingNotice, Text};
use super::error::{InputError, Origin, Result};
use super::node::{Entry, Node, Value};
use super::toml_mend::{mend, windows_path};

/// Keys are looked up by scanning, so a table's size is bounded.
const MAX_KEYS: usize = 2_000;

impl Node {
    /// A scenario file, which may name its own `encoding`. If it needed to and did not, the notice
    /// says what was guessed.
    pub fn from_scenario_bytes(
        bytes: &[u8],
        file: &Origin,
    ) -> Result<(Self, Option<EncodingNotice>)> {
        let (document, guess) = Self::decode_toml(bytes, None, file)?;
        let Some(guess) = guess else { return Ok((document, None)) };
        match document.read_key("encoding")? {
            Some(named) => Ok((Self::decode_toml(bytes, Some(named), file)?.0, None)),
            None => Ok((document, Some(EncodingNotice { file: file.file_name(), guess }))),
        }
    }

    /// The document, and its encoding if that was guessed. TOML is meant to be UTF-8, so `named`,
    /// which may be there for a spreadsheet's sake, only applies to a file that is not.
    pub(super) fn decode_toml(
        bytes: &[u8],
        named: Option<Encoding>,
        file: &Origin,
    ) -> Result<(Self, Option<Encoding>)> {
        let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        let text = Text::decode(bytes, named.filter(|_| !is_utf8), file)?;
        Ok((Self::from_toml(&text.content, file)?, text.guess))
    }

    /// Valid TOML is read as it stands. Anything else is mended and tried once more.
    pub fn from_toml(text: &str, file: &Origin) -> Result<Self> {
        if let Ok(table) = DeTable::parse(text) {
            return Converter::of_file(text, file).document(table.get_ref());
        }
        let mended = mend(text);
        let converter = Converter::of_file(&mended, file);
        match DeTable::parse(&mended) {
            Ok(table) => converter.document(table.get_ref()),
            Err(error) => {
                let index = converter.line_index(error.span().map_or(0, |span| span.start));
                let line = text.lines().nth(index).unwrap_or_default().trim();
                Err(syntax_error(error.message().trim(), line).or_at(&file.line(index + 1)))
            }
        }
    }

    /// The value for `key` as typed on the command line: a TOML list, table or quoted string, or
    /// else plain text.
    pub fn from_argument(key: &str, text: &str, origin: &Origin) -> Self {
        if text.starts_with(['[', '{', '"', '\''])
            && let Ok(value) = DeValue::parse(text)
            && let Ok(node) = (Converter { text, file: origin, line_ends: None }).node(key, &value)
        {
            return node;
        }
        Self::text(text, origin)
    }
}

/// Turns the parser's values into nodes that know their lines.
struct Converter<'a> {
    text: &'a str,
    file: &'a Origin,
    /// The offset of each line break; `None` for text that is not in a file.
    line_ends: Option<Vec<usize>>,
}

impl<'a> Converter<'a> {
    fn of_file(text: &'a str, file: &'a Origin) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { text, file, line_ends: Some(line_ends) }
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_ends.as_ref().map_or(0, |ends| ends.partition_point(|&end| end < offset))
    }

    fn origin(&self, offset: usize) -> Origin {
        match self.line_ends {
            Some(_) => self.file.line(self.line_index(offset) + 1),
            None => self.file.clone(),
        }
    }

    fn document(&self, table: &DeTable<'_>) -> Result<Node> {
        Ok(Node { value: self.table(table)?, origin: self.file.line(1) })
    }

    fn table(&self, table: &DeTable<'_>) -> Result<Value> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let origin = self.origin(key.span().start);
            if entries.len() == MAX_KEYS {
                return Err(origin.error(format!("a table may have at most {MAX_KEYS} keys")));
            }
            let key = key.get_ref().to_string();
            entries.push(Entry { node: self.node(&key, value)?, key, origin });
        }
        Ok(Value::Table(entries))
    }

    fn node(&self, key: &str, spanned: &Spanned<DeValue<'_>>) -> Result<Node> {
        let value = match spanned.get_ref() {
            DeValue::String(text) => {
                let path = windows_path(key, &self.text[spanned.span()]);
                Value::Text(path.unwrap_or(text).to_owned())
            }
            DeValue::Boolean(flag) => Value::Text(flag.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Float(number) => Value::Number(number.as_str().to_owned()),
            DeValue::Integer(number) => Value::Number(
                i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.to_string(), |whole| whole.to_string()),
            ),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(key, item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => self.table(table)?,
        };
        Ok(Node { value, origin: self.origin(spanned.span().start) })
    }
}

fn syntax_error(message: &str, line: &str) -> InputError {
    let shown: String = line.chars().take(80).collect();
    InputError::new(format!("not valid TOML: {message}, in `{shown}`{}", hint(line)))
}

fn hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "; use straight quotes"
    } else if line.contains('\\') {
        "; put text with backslashes in 'single quotes'"
    } else if line
        .as_bytes()
        .windows(3)
        .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit())
    {
        "; write numbers with a decimal point and no commas"
    } else {
        ""
    }
}

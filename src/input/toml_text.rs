//! TOML text to a [`Node`] tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::Entry;
use super::{Node, Origin, Result, Value, decode};

/// Keys are looked up by scanning, so a table's size is bounded.
const MAX_KEYS: usize = 2_000;

impl Node {
    pub fn from_toml_bytes(bytes: &[u8], file: &Origin) -> Result<Self> {
        Self::from_toml(&decode(bytes, file)?, file)
    }

    pub fn from_toml(text: &str, file: &Origin) -> Result<Self> {
        let text: String = text.split_inclusive('\n').map(mend_line).collect();
        let lines =
            Lines { file, ends: Some(text.match_indices('\n').map(|(at, _)| at).collect()) };
        let table = DeTable::parse(&text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            let line = text.lines().nth(lines.index(at)).unwrap_or_default().trim();
            let shown: String = line.chars().take(80).collect();
            lines.origin(at).error(format!(
                "not valid TOML: {}, in `{shown}`{}",
                error.message().trim(),
                hint(line)
            ))
        })?;
        Ok(Self { value: lines.table(table.get_ref())?, origin: file.line(1) })
    }

    /// A value typed on the command line: a TOML list, table or quoted string, or else plain text.
    pub fn from_argument(text: &str, origin: &Origin) -> Self {
        let parsed = DeValue::parse(text).ok().filter(|_| text.starts_with(['[', '{', '"', '\'']));
        let lines = Lines { file: origin, ends: None };
        parsed.and_then(|value| lines.node(&value).ok()).unwrap_or_else(|| Self::text(text, origin))
    }
}

struct Lines<'a> {
    file: &'a Origin,
    /// Where each line ends; `None` for text that is not in a file.
    ends: Option<Vec<usize>>,
}

impl Lines<'_> {
    fn index(&self, offset: usize) -> usize {
        self.ends.as_ref().map_or(0, |ends| ends.partition_point(|&end| end < offset))
    }

    fn origin(&self, offset: usize) -> Origin {
        self.ends
            .as_ref()
            .map_or_else(|| self.file.clone(), |_| self.file.line(self.index(offset) + 1))
    }

    fn table(&self, table: &DeTable<'_>) -> Result<Value> {
        let entries = table.iter().enumerate().map(|(index, (key, value))| {
            let origin = self.origin(key.span().start);
            if index == MAX_KEYS {
                return Err(origin.error(format!("a table may have at most {MAX_KEYS} keys")));
            }
            Ok(Entry { key: key.get_ref().to_string(), origin, node: self.node(value)? })
        });
        entries.collect::<Result<_>>().map(Value::Table)
    }

    fn node(&self, spanned: &Spanned<DeValue<'_>>) -> Result<Node> {
        let value = match spanned.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Boolean(flag) => Value::Text(flag.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Float(number) => Value::Number(number.as_str().to_owned()),
            DeValue::Integer(number) => Value::Number(
                i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.to_string(), |whole| whole.to_string()),
            ),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => self.table(table)?,
        };
        Ok(Node { value, origin: self.origin(spanned.span().start) })
    }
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

/// Accepts what people type and TOML does not: wide spaces, `TRUE` or `yes`, and a Windows path.
fn mend_line(line: &str) -> String {
    let (bare, from_quote) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
    let line = &(bare.replace(['\u{a0}', '\u{3000}'], " ") + from_quote);
    if let Some((key, rest)) = line.split_once('=') {
        let value = rest.split('#').next().unwrap_or_default().trim();
        if ["true", "false", "yes", "no"].iter().any(|word| value.eq_ignore_ascii_case(word))
            && !key.contains(['"', '\'', '#'])
        {
            return format!("{key}={}", rest.replacen(value, &format!("\"{value}\""), 1));
        }
    }
    let pieces = line.split('"').enumerate().map(|(index, piece)| {
        let quoted = index % 2 == 1;
        if quoted && is_unescaped_path(piece) {
            piece.replace('\\', "\\\\")
        } else {
            piece.to_owned()
        }
    });
    pieces.collect::<Vec<_>>().join("\"")
}

/// Without this, the `\n` of `farms\narrow.txt` would silently become a line break.
fn is_unescaped_path(text: &str) -> bool {
    let is_escape = |after: &str| {
        after.is_empty()
            || after
                .strip_prefix('u')
                .and_then(|code| code.get(..4))
                .is_some_and(|code| code.bytes().all(|b| b.is_ascii_hexdigit()))
    };
    let extension = text.rsplit('.').next().unwrap_or_default();
    ["txt", "csv", "tsv", "toml", "wld", "civ6map"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        && !text.split('\\').skip(1).any(is_escape)
}

//! Bytes to text. `chardetng` guesses the encoding where none is named, and `encoding_rs` decodes.

use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::error::{ENCODING_REMEDY, Origin, Result};
use super::units::text_value;

/// The value of a scenario's `encoding`: any label of the WHATWG Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(Self(encoding)),
            None => Err(format!(
                "unknown encoding `{label}`; the usual ones are utf-8, gbk, big5, windows-1252, utf-16le and utf-16be"
            )),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
text_value!(Encoding);

/// Tells the user that a file is not Unicode, and which encoding was guessed for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodingNotice {
    /// The file, as the user named it.
    pub file: String,
    pub guess: Encoding,
}

impl fmt::Display for EncodingNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, guess } = self;
        write!(f, "{file} is not Unicode and was read as {guess}. To be sure, {ENCODING_REMEDY}.")
    }
}

/// The content of a text file.
pub struct Text {
    /// With `\n` for every kind of line break.
    pub content: String,
    /// The encoding, if it was guessed and is not Unicode.
    pub guess: Option<Encoding>,
}

impl Text {
    /// A byte order mark decides the encoding; failing that, `named` does; failing that, a guess.
    pub fn decode(bytes: &[u8], named: Option<Encoding>, file: &Origin) -> Result<Self> {
        let expected = named.map_or_else(|| guess(bytes), |named| named.0);
        let (text, used, is_damaged) = expected.decode(bytes);
        // Some editors end a file with zeros or Ctrl-Z.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
        let content = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");

        let is_unreadable = |c: char| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER);
        if let Some(at) = content.find(is_unreadable) {
            let line = content[..at].matches('\n').count() + 1;
            return Err(file.line(line).error(why_unreadable(bytes, Encoding(used))));
        }
        // Only the Unicode encodings are written out as UTF-8.
        let is_unicode = used.output_encoding() == encoding_rs::UTF_8;
        Ok(Self { content, guess: (named.is_none() && !is_unicode).then_some(Encoding(used)) })
    }
}

fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

fn why_unreadable(bytes: &[u8], tried: Encoding) -> String {
    const ZIP: &[u8] = b"PK\x03\x04";
    const OLD_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";
    if bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL) {
        return "this is a workbook or an archive, not text; save the sheet as CSV".to_owned();
    }
    format!(
        "this is not {tried} text: it is damaged, not a text file, or in another encoding; save it as UTF-8, or name its encoding in the scenario, as in `encoding = \"utf-16le\"`"
    )
}

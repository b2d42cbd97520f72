//! Sets of block or wall ids, written as rule files write them: `"1 179-183"`.

use std::fmt;
use std::str::FromStr;

use super::tile::Tile;
use crate::input::{ascii_form, text_value};

const WORDS: usize = (Tile::MAX_ID as usize + 1).div_ceil(64);

/// Block or wall ids, one bit each.
#[derive(Clone, PartialEq, Eq)]
pub struct IdSet(Box<[u64; WORDS]>);

impl IdSet {
    #[inline]
    pub fn contains(&self, id: u16) -> bool {
        self.0.get(usize::from(id / 64)).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    /// In rising order.
    pub fn ids(&self) -> impl Iterator<Item = u16> + '_ {
        let words = (0_u16..).zip(self.0.iter()).filter(|(_, word)| **word != 0);
        words.flat_map(|(index, _)| 64 * index..64 * (index + 1)).filter(|&id| self.contains(id))
    }
}

impl Default for IdSet {
    fn default() -> Self {
        Self(Box::new([0; WORDS]))
    }
}

impl FromStr for IdSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut set = Self::default();
        let text: String = text.chars().map(ascii_form).collect();
        for part in text.split([' ', '\t', '\r', '\n', ',', ';']).filter(|part| !part.is_empty()) {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (Ok(first), Ok(last)) = (first.parse::<u16>(), last.parse::<u16>()) else {
                return Err(format!("expected ids such as \"1 179-183\", found `{part}`"));
            };
            if first > last || last > Tile::MAX_ID {
                return Err(format!(
                    "`{part}` is out of range: ids run upwards, from 0 to {}",
                    Tile::MAX_ID
                ));
            }
            for id in first..=last {
                set.0[usize::from(id / 64)] |= 1 << (id % 64);
            }
        }
        Ok(set)
    }
}

impl fmt::Display for IdSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids: Vec<u16> = self.ids().collect();
        let ranges = ids.chunk_by(|id, next| id + 1 == *next).map(|range| match range {
            [first, .., last] => format!("{first}-{last}"),
            _ => range[0].to_string(),
        });
        f.write_str(&ranges.collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for IdSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "IdSet({self})")
    }
}
text_value!(IdSet);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_written_as_it_is_read() {
        let set: IdSet = "179-183, 1 63-64;0".parse().unwrap();
        assert_eq!(set.to_string(), "0-1 63-64 179-183");
        assert_eq!([2, 64, 183, 60_000].map(|id| set.contains(id)), [false, true, true, false]);
        for wrong in ["5-3", "stone", "1-", "5000"] {
            assert!(wrong.parse::<IdSet>().is_err(), "{wrong}");
        }
    }
}

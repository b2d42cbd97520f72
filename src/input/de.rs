//! A [`Node`] tree to typed settings. Every error gains its file, line and key on the way out.

use std::collections::VecDeque;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::forward_to_deserialize_any;

use super::error::{InputError, Origin, Result};
use super::node::{Entry, Node, Value};
use super::scalar;
use super::word::{same_word, unknown};

impl Node {
    /// Reads the whole node as a `T`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        self.read_beside(&[])
    }

    /// Reads a table whose `others` keys belong to another reader.
    pub fn read_beside<T: DeserializeOwned>(&self, others: &[&str]) -> Result<T> {
        T::deserialize(Reader { node: self, others }).map_err(|error| error.or_at(&self.origin))
    }

    /// Reads the value at a dotted key, if there is one.
    pub fn read_key<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(Self::read).transpose().map_err(|error| error.under(key))
    }

    fn feed<'de, S: DeserializeSeed<'de>>(&self, seed: S) -> Result<S::Value> {
        seed.deserialize(Reader { node: self, others: &[] })
            .map_err(|error| error.or_at(&self.origin))
    }
}

/// Shows a node to serde as whatever the target type asks for.
struct Reader<'a> {
    node: &'a Node,
    others: &'a [&'a str],
}

impl Reader<'_> {
    fn table<'de, V: Visitor<'de>>(
        self,
        fields: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value> {
        let Value::Table(entries) = &self.node.value else {
            let example =
                fields.and_then(<[_]>::first).map(|key| format!(" with keys such as `{key}`"));
            return Err(InputError::new(format!(
                "expected a table{}",
                example.unwrap_or_default()
            )));
        };
        visitor.visit_map(Entries {
            rest: entries.iter(),
            current: None,
            fields,
            others: self.others,
        })
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.node.scalar("a single value").map_err(InputError::new)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(
            self.node.scalar("true or false").and_then(scalar::boolean).map_err(InputError::new)?,
        )
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i128(self.node.whole().map_err(InputError::new)?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let whole = self.node.whole().map_err(InputError::new)?;
        visitor.visit_u64(whole.try_into().map_err(|_| {
            InputError::new(format!("{whole} is out of range: it must be from 0 to {}", u64::MAX))
        })?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.node.real().map_err(InputError::new)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &self.node.value {
            Value::Text(text) => visitor.visit_seq(TypedList::new(text, &self.node.origin)),
            _ => visitor.visit_seq(Items(self.node.items().iter())),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.node.items() {
            items if items.len() == length => visitor.visit_seq(Items(items.iter())),
            items => Err(InputError::new(format!(
                "expected a list of {length} values, found {}",
                items.len()
            ))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.table(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.table(Some(fields), visitor)
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u128 f32 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple_struct enum identifier ignored_any
    }
}

/// A table's entries, with each key respelled as the field that it means.
struct Entries<'a> {
    rest: std::slice::Iter<'a, Entry>,
    current: Option<&'a Entry>,
    /// `None` for a table whose keys the user chooses.
    fields: Option<&'static [&'static str]>,
    others: &'a [&'a str],
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = InputError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current =
            self.rest.find(|entry| !self.others.iter().any(|other| same_word(other, &entry.key)));
        let Some(entry) = self.current else { return Ok(None) };
        let key = match self.fields {
            Some(fields) if !fields.contains(&entry.key.as_str()) => {
                let field = fields.iter().find(|field| same_word(field, &entry.key));
                let known = fields.iter().chain(self.others).copied();
                field.ok_or_else(|| {
                    entry.origin.error(unknown("key", &entry.key, known)).under(&entry.key)
                })?
            }
            _ => entry.key.as_str(),
        };
        Node::text(key, &entry.origin).feed(seed).map(Some).map_err(|error| error.under(&entry.key))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let entry = self.current.take().expect("serde asks for a key before its value");
        entry.node.feed(seed).map_err(|error| error.under(&entry.key))
    }
}

/// A list's items.
struct Items<'a>(std::slice::Iter<'a, Node>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = InputError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| item.feed(seed)).transpose()
    }
}

/// A list in one piece of text. Punctuation always separates items; spaces do when the items come
/// from a vocabulary and the words do not spell one item together.
struct TypedList<'a> {
    phrases: VecDeque<&'a str>,
    origin: &'a Origin,
}

impl<'a> TypedList<'a> {
    fn new(text: &'a str, origin: &'a Origin) -> Self {
        let text = if same_word(text, "none") { "" } else { text };
        let phrases = text
            .split([',', ';', '+', '|', '\n', '、', '，', '；'])
            .map(str::trim)
            .filter(|phrase| !phrase.is_empty());
        Self { phrases: phrases.collect(), origin }
    }
}

impl<'de> SeqAccess<'de> for TypedList<'_> {
    type Error = InputError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(phrase) = self.phrases.pop_front() else { return Ok(None) };
        seed.deserialize(Phrase { phrase, list: self }).map(Some)
    }
}

/// The text between two marks of a [`TypedList`]. What one item leaves of it goes back to the list.
struct Phrase<'a, 'list> {
    phrase: &'a str,
    list: &'list mut TypedList<'a>,
}

impl<'de> Deserializer<'de> for Phrase<'_, '_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.phrase)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        Reader { node: &Node::text(self.phrase, self.list.origin), others: &[] }
            .table(Some(fields), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        spellings: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        const MOST_WORDS: usize = 5;
        let spaces = self.phrase.match_indices(char::is_whitespace).map(|(at, _)| at);
        let ends: Vec<usize> = spaces.chain([self.phrase.len()]).take(2 * MOST_WORDS).collect();
        let spelled =
            |&&end: &&usize| spellings.iter().any(|word| same_word(word, &self.phrase[..end]));
        let (word, rest) =
            self.phrase.split_at(*ends.iter().rev().find(spelled).unwrap_or(&ends[0]));
        if !rest.trim().is_empty() {
            self.list.phrases.push_front(rest.trim_start());
        }
        visitor.visit_str(word)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

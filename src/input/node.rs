//! The tree that TOML files, table rows and `--set` all become.

use std::fmt;

use super::error::{InputError, Origin, Result};
use super::word::same_word;

/// A value and the line it came from.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
}

/// What a node holds.
#[derive(Clone, Debug)]
pub enum Value {
    /// As someone typed it; the key it belongs to decides whether it is a word, a number or a list.
    Text(String),
    /// A TOML number, whose point is certainly a decimal point.
    Number(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

/// A key of a table, with its value.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// Where the key stands: for a table cell, in the header.
    pub origin: Origin,
    pub node: Node,
}

/// The parts of a dotted key. A dot in quotes, as in `enemy."Dr. Man Fly".slots`, divides nothing.
pub fn key_parts(key: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let divides = move |c: char| {
        is_quoted ^= c == '"';
        c == '.' && !is_quoted
    };
    key.split(divides).map(|part| part.trim().trim_matches('"'))
}

/// Where `key` stands among `entries`. An exact spelling wins over a loose one.
fn position(entries: &[Entry], key: &str) -> Option<usize> {
    let exact = entries.iter().position(|entry| entry.key == key);
    exact.or_else(|| entries.iter().position(|entry| same_word(&entry.key, key)))
}

impl Node {
    pub fn text(text: impl Into<String>, origin: &Origin) -> Self {
        Self { value: Value::Text(text.into()), origin: origin.clone() }
    }

    pub fn empty_table(origin: &Origin) -> Self {
        Self { value: Value::Table(Vec::new()), origin: origin.clone() }
    }

    /// The text of a single value.
    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Number(text) => Some(text.trim()),
            Value::List(_) | Value::Table(_) => None,
        }
    }

    /// A table's entries; nothing for any other value.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items. Any other value stands for a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The value at one key of this table, however the key is spelled.
    pub fn child(&self, key: &str) -> Option<&Node> {
        position(self.entries(), key).map(|index| &self.entries()[index].node)
    }

    /// The node at a dotted key, in which a number picks an item of a list, counting from 1.
    pub fn get(&self, key: &str) -> Option<&Node> {
        key_parts(key).try_fold(self, Self::step)
    }

    fn step(&self, part: &str) -> Option<&Node> {
        self.child(part).or_else(|| self.items().get(part.parse::<usize>().ok()?.checked_sub(1)?))
    }

    /// An error at `key`, or at the nearest table around it when the key was left out.
    pub fn error_at(&self, key: &str, cause: impl fmt::Display) -> InputError {
        let mut nearest = self;
        for part in key_parts(key) {
            match nearest.step(part) {
                Some(node) => nearest = node,
                None => break,
            }
        }
        nearest.origin.error(cause).under(key)
    }

    /// Takes one key out of this table.
    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        position(entries, key).map(|index| entries.remove(index).node)
    }

    /// Sets a dotted key. In a list of tables a number picks one table; a name reaches them all.
    pub fn set(&mut self, key: &str, key_origin: &Origin, node: &Node) -> Result<()> {
        const DEEPEST: usize = 8;
        let parts: Vec<&str> = key_parts(key).collect();
        let outcome = if parts.len() > DEEPEST {
            Err("no key has so many parts".to_owned())
        } else {
            self.set_parts(&parts, key_origin, node)
        };
        outcome.map_err(|cause| key_origin.error(cause).under(key))
    }

    fn set_parts(
        &mut self,
        parts: &[&str],
        key_origin: &Origin,
        node: &Node,
    ) -> Result<(), String> {
        let Some((&part, rest)) = parts.split_first() else {
            *self = node.clone();
            return Ok(());
        };
        match (&mut self.value, part.parse::<usize>()) {
            (Value::List(items), Ok(number)) => {
                let count = items.len();
                let item = number.checked_sub(1).and_then(|index| items.get_mut(index));
                item.ok_or(format!(
                    "there is no item {number}; the list has {count}, counted from 1"
                ))?
                .set_parts(rest, key_origin, node)
            }
            (Value::List(items), Err(_)) => {
                for item in items {
                    item.set_parts(parts, key_origin, node)?;
                }
                Ok(())
            }
            (Value::Table(entries), _) => {
                let index = position(entries, part).unwrap_or_else(|| {
                    entries.push(Entry {
                        key: part.to_owned(),
                        origin: key_origin.clone(),
                        node: Node::empty_table(key_origin),
                    });
                    entries.len() - 1
                });
                entries[index].node.set_parts(rest, key_origin, node)
            }
            _ => Err(format!("what comes before `{part}` is a single value, not a table")),
        }
    }

    /// Lays `top` over this node: tables merge key by key, anything else is replaced.
    pub fn overlay(&mut self, top: &Node) {
        let (Value::Table(entries), Value::Table(changes)) = (&mut self.value, &top.value) else {
            *self = top.clone();
            return;
        };
        self.origin = top.origin.clone();
        let inherited = entries.len();
        for change in changes {
            match position(&entries[..inherited], &change.key) {
                Some(index) => entries[index].node.overlay(&change.node),
                None => entries.push(change.clone()),
            }
        }
    }

    /// Respells this table's keys.
    pub fn rename_keys(&mut self, rename: impl Fn(&str) -> Option<String>) {
        let Value::Table(entries) = &mut self.value else { return };
        for entry in entries {
            if let Some(key) = rename(&entry.key) {
                entry.key = key;
            }
        }
    }
}

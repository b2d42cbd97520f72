//! A row as it is written, and how it changes a table.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::luck::{Chance, LuckRoll};
use super::table::{ChoiceTable, Companion, Entry, Gives, ListId, Row};
use crate::input::{Fraction, InputError, Origin, Result, fold, same_word, unknown};
use crate::terraria::conditions::Condition;

const MAX_COMPANIONS: usize = 20;
const MAX_LUCKY_SIDES: u32 = 100_000;

/// A row of the choice table that is replaced, removed or added.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct RowSettings {
    /// `list.name`.
    pub id: String,
    /// The list that it is in. Default: its neighbour's, or else the first part of its id.
    pub list: Option<String>,
    /// Terms that must all hold, such as "night", "not water", "snow or ground:ice" or "Wyvern < 1".
    pub when: Vec<String>,
    /// A fraction or a decimal. Default 1.
    pub chance: Option<String>,
    /// How luck bends the chance, which must then be a fraction.
    pub luck: Option<LuckRoll>,
    /// An NPC, "nothing", "list:NAME", or a mix such as "3 Zombie | Bird".
    pub gives: String,
    /// Companions, each an NPC or a list with an optional chance before it: "1/4 Bird".
    pub plus: Vec<String>,
    /// "replace", "remove", "append", "before ID" or "after ID".
    pub change: String,
    /// For the reader.
    pub note: Option<String>,
}

fn at(key: &'static str) -> impl Fn(String) -> InputError {
    move |cause| InputError::new(cause).under(key)
}

impl ChoiceTable {
    /// Applies one row. `origin` is where a user wrote it.
    pub fn change(&mut self, written: &RowSettings, origin: Option<&Origin>) -> Result<()> {
        if written.id.is_empty() {
            return Err(at("id")("each row needs an `id`, such as \"night.ogre\"".to_owned()));
        }
        let (verb, neighbour) = written.change.split_once(' ').unwrap_or((&written.change, ""));
        let verb = fold(verb);
        let (list, position) = match (verb.as_str(), neighbour.trim()) {
            ("remove", "") => return self.take(&written.id).map(|_| ()).map_err(at("id")),
            ("replace", "") => self.take(&written.id).map_err(at("id"))?,
            ("before" | "after", neighbour) => {
                self.remove_if_there(&written.id);
                let (list, position) = self.position(neighbour).map_err(at("change"))?;
                (list, position + usize::from(verb == "after"))
            }
            ("append", "") => {
                self.remove_if_there(&written.id);
                return self.append(written, origin);
            }
            _ => {
                let expected =
                    "expected \"replace\", \"remove\", \"append\", \"before ID\" or \"after ID\"";
                return Err(at("change")(format!("{expected}, found `{}`", written.change)));
            }
        };
        let name = &self.list(list).name;
        if let Some(other) = written.list.as_ref().filter(|other| !same_word(other, name)) {
            return Err(at("list")(format!(
                "this change puts the row in `{name}`, not in `{other}`"
            )));
        }
        let row = self.read_row(written, origin)?;
        self.rows_mut(list).insert(position, row);
        Ok(())
    }

    /// Puts a row with a new id at the end of its list.
    pub fn append(&mut self, written: &RowSettings, origin: Option<&Origin>) -> Result<()> {
        let name = written.list.as_deref().or_else(|| Some(written.id.split_once('.')?.0));
        let name =
            name.ok_or_else(|| at("list")("name the list that the row goes in".to_owned()))?;
        let list = self.list_named(name);
        let row = self.read_row(written, origin)?;
        self.rows_mut(list).push(row);
        Ok(())
    }

    fn find_row(&self, id: &str) -> Option<(ListId, usize)> {
        let mut lists = self.lists.iter().enumerate();
        lists.find_map(|(index, list)| {
            Some((ListId(index), list.rows.iter().position(|row| row.id.eq_ignore_ascii_case(id))?))
        })
    }

    fn position(&self, id: &str) -> Result<(ListId, usize), String> {
        self.find_row(id).ok_or_else(|| unknown("row", id, self.rows().map(|row| row.id.as_str())))
    }

    /// Removes a row, and says where it was.
    fn take(&mut self, id: &str) -> Result<(ListId, usize), String> {
        let (list, position) = self.position(id)?;
        self.rows_mut(list).remove(position);
        Ok((list, position))
    }

    fn remove_if_there(&mut self, id: &str) {
        if let Some((list, position)) = self.find_row(id) {
            self.rows_mut(list).remove(position);
        }
    }

    fn read_row(&mut self, written: &RowSettings, origin: Option<&Origin>) -> Result<Arc<Row>> {
        let terms = written.when.iter().flat_map(|terms| terms.split(';'));
        Ok(Arc::new(Row {
            id: written.id.clone(),
            when: Condition::parse(terms, self.names()).map_err(at("when"))?,
            chance: read_chance(written.chance.as_deref(), written.luck).map_err(at("chance"))?,
            mix: self.read_mix(&written.gives).map_err(at("gives"))?,
            companions: self.read_companions(&written.plus).map_err(at("plus"))?,
            is_sampled: false,
            origin: origin.cloned(),
        }))
    }

    fn read_mix(&mut self, text: &str) -> Result<Vec<Entry>, String> {
        let mut mix = Vec::new();
        for part in text.split('|') {
            let (weight, name) = self.split_number(part);
            let weight = match weight.map(str::parse::<f64>) {
                None => 1.0,
                Some(Ok(weight)) if weight > 0.0 && weight <= 1e9 => weight,
                Some(_) => {
                    return Err(format!(
                        "in `{}`, a weight must be above 0 and at most a billion",
                        part.trim()
                    ));
                }
            };
            mix.push(Entry::plain(weight, self.read_gives(name)?));
        }
        Ok(mix)
    }

    fn read_companions(&mut self, written: &[String]) -> Result<Vec<Companion>, String> {
        let mut companions = Vec::new();
        for part in
            written.iter().flat_map(|parts| parts.split(';')).filter(|part| !part.trim().is_empty())
        {
            if companions.len() == MAX_COMPANIONS {
                return Err(format!("a row may have at most {MAX_COMPANIONS} companions"));
            }
            let (chance, name) = self.split_number(part);
            let chance = chance.map_or(Ok(1.0), |chance| chance.parse().map(Fraction::value))?;
            companions.push(Companion { chance, gives: self.read_gives(name)? });
        }
        Ok(companions)
    }

    /// `3 Zombie` is a number and a name, unless an NPC is called just that.
    fn split_number<'a>(&self, text: &'a str) -> (Option<&'a str>, &'a str) {
        let text = text.trim();
        let is_number =
            |first: &str| first.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        match text.split_once(' ') {
            Some((first, name)) if is_number(first) && self.npcs.lookup(text).is_none() => {
                (Some(first), name.trim())
            }
            _ => (None, text),
        }
    }

    fn read_gives(&mut self, text: &str) -> Result<Gives, String> {
        match text.split_once(':') {
            Some((prefix, name)) if same_word(prefix, "list") => {
                Ok(Gives::List(self.list_named(name.trim())))
            }
            _ if text.is_empty() => Err("expected an NPC, \"nothing\" or \"list:NAME\"".to_owned()),
            _ if same_word(text, "nothing") => Ok(Gives::Nothing),
            _ => self.npcs.find(text).map(Gives::Npc),
        }
    }
}

fn read_chance(text: Option<&str>, luck: Option<LuckRoll>) -> Result<Chance, String> {
    let text = text.unwrap_or("1");
    let chance = text.parse::<Fraction>()?.value();
    let Some(roll) = luck else { return Ok(Chance::Plain(chance)) };
    let whole = |part: &str| {
        part.trim().parse().ok().filter(|number| (1..=MAX_LUCKY_SIDES).contains(number))
    };
    let lucky = text.split_once('/').and_then(|(hits, sides)| {
        Some(Chance::Lucky { hits: whole(hits)?, sides: whole(sides)?, roll })
    });
    lucky.ok_or_else(|| {
        format!("luck needs a fraction of whole numbers up to {MAX_LUCKY_SIDES}, such as \"1/400\", found `{text}`")
    })
}

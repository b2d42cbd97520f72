//! `resource_table`: all the resources at once, from a CSV file or from the game's database.

use super::database::{self, MAX_DATABASE_BYTES};
use super::resource::MAX_RESOURCES;
use crate::civ6::sqlite::{LOG_SUFFIX, is_database};
use crate::input::{Loader, Node, Origin, Result, Table, fold, has_extension, is_note, same_word};

const KEY: &str = "resource_table";

/// Where a table of resources came from, with its rows as a rule file's `[resources]`.
pub enum ResourceTable {
    Text(Node),
    Database(Node),
}

/// The two kinds of file are cached apart, each under a type of its own.
struct FromText(Node);
struct FromDatabase(Option<Node>);

/// The table that `layer` names. Its content tells which kind it is.
pub fn open(layer: &Node, loader: &Loader<'_>) -> Result<ResourceTable> {
    let database = loader.open_with_companion(
        layer,
        KEY,
        LOG_SUFFIX,
        MAX_DATABASE_BYTES,
        |bytes, log, file| {
            if is_database(bytes) {
                Ok(FromDatabase(Some(database::parse(bytes, log, file)?)))
            } else if has_extension(file.path(), "sqlite") {
                Err(file.error("this is not an SQLite database; the game may still be writing it"))
            } else {
                Ok(FromDatabase(None))
            }
        },
    )?;
    Ok(match &database.0 {
        Some(resources) => ResourceTable::Database(resources.clone()),
        None => ResourceTable::Text(loader.open_text(layer, KEY, parse_text)?.0.clone()),
    })
}

fn parse_text(text: &str, file: &Origin) -> Result<FromText> {
    const HEADINGS: [&str; 6] =
        ["name", "class", "frequency", "sea_frequency", "valid_terrains", "valid_features"];
    let table = Table::from_text(text, file, |cell| {
        HEADINGS.iter().any(|heading| same_word(heading, cell))
    })?;
    let header = &table.header;
    let name_column = header.cells().position(|heading| same_word(heading, "name"));
    let name_column =
        name_column.ok_or_else(|| header.origin.error("a resource table needs a `name` column"))?;
    let is_remark = |heading: &str| {
        is_note(heading)
            || ["name", "introducedin"].contains(&fold(heading).as_str())
            || fold(heading).starts_with("base")
    };
    if table.rows.is_empty() || table.rows.len() > MAX_RESOURCES {
        return Err(header
            .origin
            .error(format!("a resource table needs from 1 to {MAX_RESOURCES} rows")));
    }
    let mut resources = Node::empty_table(&header.origin);
    for row in &table.rows {
        let name = row.cell(name_column);
        if name.is_empty() || name.contains('.') || resources.child(name).is_some() {
            let cause = format!(
                "each resource needs a name of its own, without dots; this one is `{name}`"
            );
            return Err(row.origin.error(cause).under("name"));
        }
        resources.set(name, &row.origin, &table.record(row, is_remark)?)?;
    }
    Ok(FromText(resources))
}

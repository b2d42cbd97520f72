//! The resources in `DebugGameplay.sqlite`, where the game writes its rules with every mod merged.

use indexmap::IndexMap;

use super::resource::MAX_RESOURCES;
use crate::civ6::sqlite::{Database, Read};
use crate::civ6::vocabulary::{Class, Feature, Terrain};
use crate::input::{Node, Origin, Result, Word};

/// The largest such file that is read.
pub const MAX_DATABASE_BYTES: u64 = 256 << 20;

/// The columns of `Resources` after the name and the class, each with its key in a rule file.
const COLUMNS: [(&str, &str); 6] = [
    ("Frequency", "frequency"),
    ("SeaFrequency", "sea_frequency"),
    ("NoRiver", "no_river"),
    ("RequiresRiver", "requires_river"),
    ("LakeEligible", "lake_eligible"),
    ("AdjacentToLand", "adjacent_to_land"),
];

/// A resource's keys, with their values as a table's cells would hold them.
type Record = IndexMap<&'static str, String>;

/// The resources as a rule file's `[resources]` would give them.
pub fn parse(bytes: &[u8], log: Option<&[u8]>, file: &Origin) -> Result<Node> {
    let records = Database::open(bytes, log)
        .and_then(|database| read(&database))
        .map_err(|cause| file.error(format!("the game's database cannot be read: {cause}")))?;
    let mut resources = Node::empty_table(file);
    for (name, record) in records {
        let mut resource = Node::empty_table(file);
        for (key, value) in record.into_iter().filter(|(_, value)| !value.is_empty()) {
            resource.set(key, file, &Node::text(value, file))?;
        }
        resources.set(&name, file, &resource)?;
    }
    Ok(resources)
}

fn read(database: &Database) -> Read<IndexMap<String, Record>> {
    let mut records = IndexMap::new();
    let columns =
        [&["ResourceType", "ResourceClassType"], &COLUMNS.map(|(column, _)| column)[..]].concat();
    database.each_row("Resources", &columns, |cells| {
        // Artifacts and ley lines have classes of their own, which no phase places.
        let Some(class) = Class::from_word(&cells.word(1, "resourceclass_")) else { return Ok(()) };
        let name = cells.word(0, "resource_");
        if name.is_empty() || name.contains('.') || records.contains_key(&name) {
            let given = cells.text(0);
            return Err(format!("each row of Resources needs a ResourceType of its own, without dots; one has `{given}`").into());
        }
        if records.len() == MAX_RESOURCES {
            return Err(format!("there may be at most {MAX_RESOURCES} resources").into());
        }
        let mut record = Record::from([("class", class.name().to_owned())]);
        record.extend((2..).zip(COLUMNS).map(|(column, (_, key))| (key, cells.text(column))));
        records.insert(name, record);
        Ok(())
    })?;
    if records.is_empty() {
        return Err("the Resources table has no bonus, luxury or strategic resource".into());
    }
    read_grounds::<Terrain>(
        database,
        ["Resource_ValidTerrains", "TerrainType", "terrain_", "valid_terrains"],
        &mut records,
    )?;
    read_grounds::<Feature>(
        database,
        ["Resource_ValidFeatures", "FeatureType", "feature_", "valid_features"],
        &mut records,
    )?;
    Ok(records)
}

/// Lists each resource's terrains or features under `key`. A mod's own never occur on a generated
/// map, and are passed over.
fn read_grounds<Ground: Word>(
    database: &Database,
    [table, column, prefix, key]: [&'static str; 4],
    records: &mut IndexMap<String, Record>,
) -> Read<()> {
    database.each_row(table, &["ResourceType", column], |cells| {
        if let Some(record) = records.get_mut(&cells.word(0, "resource_"))
            && let Some(ground) = Ground::from_word(&cells.word(1, prefix))
        {
            let list = record.entry(key).or_default();
            if !list.is_empty() {
                list.push(';');
            }
            list.push_str(ground.name());
        }
        Ok(())
    })
}

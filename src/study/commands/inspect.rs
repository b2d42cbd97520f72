//! `inspect`: what a world or a map holds.

use std::path::Path;

use serde_json::Value;

use crate::input::{self, Origin};
use crate::study::error::Error;
use crate::study::game::Game;
use crate::{civ6, terraria};

/// The facts of a world or a map, told by its content, and warnings about it.
pub fn inspect(path: &Path) -> Result<(Value, Vec<String>), Error> {
    let (facts, warnings) = if Game::that_saved(path) == Some(Game::Civ6) {
        civ6::inspect(path)?
    } else {
        let bytes = input::read_file(path, terraria::MAX_WORLD_BYTES).map_err(Error::input)?;
        terraria::SavedWorld::parse(&bytes, &Origin::file(path))
            .map(|world| (world.facts(), world.warnings()))?
    };
    let name = ("file".to_owned(), path.file_name().unwrap_or_default().to_string_lossy().into());
    Ok((
        Value::Object(
            [name].into_iter().chain(facts.as_object().cloned().unwrap_or_default()).collect(),
        ),
        warnings,
    ))
}

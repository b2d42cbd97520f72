//! From `[[drop]]` to the items of a case.

use super::settings::DropSettings;
use crate::input::{Node, Result};
use crate::terraria::case::Drop;
use crate::terraria::game::{NpcTypes, World};

const MAX_DROPS: usize = 200;

pub fn resolve_drops(
    settings: &[DropSettings],
    npcs: &NpcTypes,
    world: &World,
    document: &Node,
) -> Result<Vec<Drop>> {
    let drop = |(index, drop): (usize, &DropSettings)| {
        let fail = |key: &str, cause: String| {
            document.error_at(&format!("drop.{}.{key}", index + 1), cause)
        };
        if index == MAX_DROPS {
            return Err(fail("name", format!("a scenario may have at most {MAX_DROPS} drops")));
        }
        if settings[..index].iter().any(|earlier| earlier.name == drop.name) {
            return Err(fail("name", format!("there is already a drop called `{}`", drop.name)));
        }
        let mut enemies = drop
            .enemies
            .iter()
            .map(|name| npcs.find_enemy(name))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|cause| fail("enemies", cause))?;
        enemies.sort_unstable();
        enemies.dedup();
        if enemies.is_empty() {
            return Err(fail("enemies", "name at least one enemy".to_owned()));
        }
        let chance =
            drop.expert_chance.filter(|_| world.is_expert()).unwrap_or(drop.chance).value();
        Ok(Drop { name: drop.name.clone(), enemies, chance })
    };
    settings.iter().enumerate().map(drop).collect()
}

//! From `[[drop]]` to the items of a case.

use super::settings::DropSettings;
use crate::input::{Node, Result};
use crate::terraria::choice::BuiltInChoice;
use crate::terraria::drops::{Drop, DropRule, Item};
use crate::terraria::game::{NpcTypes, World};

const MAX_DROPS: usize = 200;

/// The key at fault, and the cause.
type Fault = (&'static str, String);

pub fn resolve_drops(
    settings: &[DropSettings],
    npcs: &NpcTypes,
    version: BuiltInChoice,
    world: &World,
    document: &Node,
) -> Result<Vec<Drop>> {
    let mut drops: Vec<Drop> = Vec::new();
    for (index, written) in settings.iter().enumerate() {
        let fail = |(key, cause): Fault| {
            let numbered = format!("drop.{}", index + 1);
            let table = if document.get(&numbered).is_some() { &numbered } else { "drop" };
            document.error_at(&format!("{table}.{key}"), cause)
        };
        let naming_key = if written.name.is_some() { "name" } else { "item" };
        if index == MAX_DROPS {
            return Err(fail((
                naming_key,
                format!("a scenario may have at most {MAX_DROPS} drops"),
            )));
        }
        let drop = resolve_drop(written, npcs, version, world).map_err(fail)?;
        if drops.iter().any(|earlier| earlier.name == drop.name) {
            let cause = format!(
                "there is already a drop called `{}`; give this one another `name`",
                drop.name
            );
            return Err(fail((naming_key, cause)));
        }
        drops.push(drop);
    }
    Ok(drops)
}

fn resolve_drop(
    written: &DropSettings,
    npcs: &NpcTypes,
    version: BuiltInChoice,
    world: &World,
) -> Result<Drop, Fault> {
    let enemies: Result<Vec<_>, _> =
        written.enemies.iter().map(|name| npcs.find_enemy(name)).collect();
    let mut enemies = enemies.map_err(|cause| ("enemies", cause))?;
    enemies.sort_unstable();
    enemies.dedup();
    let count = written.count.map_or(1, |count| count.0 as usize);

    if let Some(item) = &written.item {
        let item = Item::find(item).map_err(|cause| ("item", cause))?;
        if written.chance.is_some() || written.expert_chance.is_some() {
            let key = if written.chance.is_some() { "chance" } else { "expert_chance" };
            let cause = "the chance of an `item` comes from the game's table; for a chance of your own, write `name` and `enemies` in place of `item`";
            return Err((key, cause.to_owned()));
        }
        let drop = Drop::of_item(item, version);
        return Ok(Drop {
            name: written.name.clone().unwrap_or(drop.name),
            count,
            enemies,
            ..drop
        });
    }

    let Some(name) = written.name.clone() else {
        return Err(("item", "name the item, as in item = \"Rod of Discord\"".to_owned()));
    };
    let or_by_item = || match Item::lookup(&name) {
        Some(item) => format!(", or write item = \"{}\" to use the game's table", item.name),
        None => String::new(),
    };
    if enemies.is_empty() {
        return Err(("enemies", format!("name at least one enemy{}", or_by_item())));
    }
    let chance = written
        .chance
        .ok_or_else(|| ("chance", format!("give the `chance` for each kill{}", or_by_item())))?;
    let chance = written.expert_chance.filter(|_| world.is_expert()).unwrap_or(chance);
    Ok(Drop { name, count, enemies, rule: DropRule::Given(chance.value()) })
}

//! Which question a row of zero raises.

use super::row_names::MetricName;
use crate::input::Word;
use crate::model::Key;
use crate::terraria::advice::{why_no_drop, why_no_enemies, why_no_npc};
use crate::terraria::exact::PossibleSpawns;
use crate::terraria::game::NpcKind;
use crate::terraria::spawner::Spawner;

/// One sentence on why a row that must be zero or "never" is so.
pub fn why_never(
    key: &Key,
    possible: &PossibleSpawns<'_>,
    spawners: &[Spawner<'_>],
) -> Option<String> {
    let case = possible.case;
    let npcs = case.npcs();
    match MetricName::from_word(&key.metric)? {
        MetricName::Drops | MetricName::WaitMedian | MetricName::WaitP90 => {
            let drop = case.drops.iter().find(|drop| drop.name == key.subject)?;
            Some(why_no_drop(drop, possible, spawners))
        }
        MetricName::Spawns | MetricName::EnemyShare => {
            match (npcs.lookup(&key.subject), key.subject.as_str()) {
                (Some(npc), name) => {
                    let wanted = |other| npcs.get(other).enemy == npcs.get(npc).enemy;
                    Some(why_no_npc(name, &wanted, possible, spawners))
                }
                (None, "friendly") => {
                    Some("Friendly spawns need town NPCs near the player, and no event.".to_owned())
                }
                (None, "critters") => {
                    Some("No row of the choice gives a critter at these spots.".to_owned())
                }
                (None, _) => why_no_enemies(possible).or_else(|| {
                    let has_enemies = possible
                        .npc_types
                        .iter()
                        .any(|&npc| npcs.enemy_of(npc).kind == NpcKind::Enemy);
                    (!has_enemies)
                        .then(|| "No row of the choice gives an enemy at these spots.".to_owned())
                }),
            }
        }
        _ => None,
    }
}

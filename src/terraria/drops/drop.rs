//! An item that a scenario asks about, and what one kill gives of it.

use std::collections::BTreeSet;

use super::amounts::Amounts;
use super::items::Item;
use super::kill::{Kill, KillPlace};
use super::origins::OtherOrigin;
use super::table::DropRow;
use crate::input::same_word;
use crate::terraria::choice::BuiltInChoice;
use crate::terraria::conditions::PlayerReader;
use crate::terraria::game::{EnemyId, NpcKind, NpcTypeId, NpcTypes};

/// The game's ids. A Windy Balloon drops nothing itself, and is taken to carry a Blue Slime.
const WINDY_BALLOON: i32 = 594;
const BLUE_SLIME: i32 = 1;

/// An item whose rate and waits are reported.
#[derive(Clone)]
pub struct Drop {
    /// The subject of its rows.
    pub name: String,
    /// The waits are for this many.
    pub count: usize,
    /// Only these are killed for it. With none, every NPC is.
    pub enemies: Vec<EnemyId>,
    pub rule: DropRule,
}

/// What says how often an item drops.
#[derive(Clone)]
pub enum DropRule {
    /// The scenario does: one item, with this chance for each kill.
    Given(f64),
    /// The game's rows for its item.
    Table(Vec<&'static DropRow>),
}

impl Drop {
    /// One of an item from whatever drops it.
    pub fn of_item(item: &'static Item, version: BuiltInChoice) -> Self {
        let rule = DropRule::Table(DropRow::all_of(item, version));
        Self { name: item.name.clone(), count: 1, enemies: Vec::new(), rule }
    }

    /// Whether a user means it by this name, which may be its item's in any script.
    pub fn is_called(&self, name: &str) -> bool {
        same_word(&self.name, name) || Item::lookup(name).is_some_and(|item| item.name == self.name)
    }

    pub fn rows(&self) -> &[&'static DropRow] {
        match &self.rule {
            DropRule::Given(_) => &[],
            DropRule::Table(rows) => rows,
        }
    }

    fn is_hunted(&self, npc: NpcTypeId, npcs: &NpcTypes) -> bool {
        self.enemies.is_empty() || self.enemies.contains(&npcs.get(npc).enemy)
    }

    /// Whether a row is for this type. A scenario's own enemies count as "any enemy".
    pub fn row_is_for(&self, row: &DropRow, npc: NpcTypeId, npcs: &NpcTypes) -> bool {
        let is_named = match npcs.get(npc).game_id {
            Some(WINDY_BALLOON) => row.is_for(BLUE_SLIME),
            Some(game_id) => row.is_for(game_id),
            None => {
                row.is_for_any_enemy()
                    && npc != NpcTypeId::UNCLASSIFIED
                    && npcs.enemy_of(npc).kind == NpcKind::Enemy
            }
        };
        is_named && self.is_hunted(npc, npcs)
    }

    /// Whether this type drops it under any conditions.
    pub fn may_come_from(&self, npc: NpcTypeId, npcs: &NpcTypes) -> bool {
        match &self.rule {
            DropRule::Given(_) => self.is_hunted(npc, npcs),
            DropRule::Table(rows) => rows.iter().any(|row| self.row_is_for(row, npc, npcs)),
        }
    }

    /// The kill of this type, as its drops see it.
    pub fn kill<'a>(
        npc: NpcTypeId,
        npcs: &NpcTypes,
        player: PlayerReader<'a>,
        place: KillPlace,
    ) -> Kill<'a> {
        Kill { player, place, is_ballooned: npcs.get(npc).game_id == Some(WINDY_BALLOON) }
    }

    /// What the kill of one NPC gives.
    pub fn amounts(
        &self,
        npc: NpcTypeId,
        npcs: &NpcTypes,
        player: PlayerReader<'_>,
        place: KillPlace,
    ) -> Amounts {
        match &self.rule {
            DropRule::Given(chance) if self.is_hunted(npc, npcs) => Amounts::of_roll(*chance, 1, 1),
            DropRule::Given(_) => Amounts::none(),
            DropRule::Table(rows) => {
                let kill = Self::kill(npc, npcs, player, place);
                let matching = rows.iter().filter(|row| self.row_is_for(row, npc, npcs));
                matching.fold(Amounts::none(), |sum, row| sum.plus(&row.amounts(kill)))
            }
        }
    }

    /// The enemies that the table names for it and that never spawn by themselves.
    pub fn sources_left_out(&self) -> Vec<&'static OtherOrigin> {
        let named: BTreeSet<&String> = self.rows().iter().flat_map(|row| &row.enemies).collect();
        let origins = named.into_iter().filter_map(|name| OtherOrigin::lookup(name));
        // The rows of a dungeon's enemies count the spirits that they release.
        origins
            .filter(|origin| origin.spawns_as.is_none() && origin.enemy != "Dungeon Spirit")
            .collect()
    }
}

//! A validated Terraria case: everything the engines need, and nothing left to go wrong.

use std::ops::Range;
use std::sync::Arc;

use crate::input::Ticks;
use crate::random::Stream;
use crate::terraria::choice::{ChoiceTable, Spawn};
use crate::terraria::drops::Drop;
use crate::terraria::game::{
    Engine, Kind, Lifetime, LifetimeKind, Loss, NpcTypeId, NpcTypes, Player, Situation, Slots,
    World,
};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::rule_set::Rules;
use crate::terraria::search::{PlayersInRange, search_window};
use crate::terraria::terrain::{
    Edit, Grid, Ground, Landscape, Legend, Palette, Recipe, SavedWorld, Wall,
};
use crate::terraria::warning::Warning;

/// Where a case's tiles come from.
pub enum Terrain {
    Flat,
    Grid(Arc<Grid>, Legend),
    /// Drawn afresh for each replicate.
    Generated(Recipe),
    Saved(Arc<SavedWorld>),
}

/// One world with its players, under one rule set, with every default filled in.
pub struct Case {
    pub rules: Arc<Rules>,
    pub rules_name: String,
    pub world: World,
    /// In the order in which the game handles them.
    pub players: Vec<Player>,
    /// One for each player.
    pub rates: Vec<RatesByOccupancy>,
    pub terrain: Terrain,
    /// Those that are switched on, in order.
    pub edits: Arc<[Edit]>,
    pub ground: Option<Ground>,
    pub wall: Option<Wall>,
    /// The rules' choice of NPC, with the scenario's changes.
    pub choice: Arc<ChoiceTable>,
    /// False under `pools = "none"`, where every NPC is unclassified.
    pub names_npcs: bool,
    /// Alive throughout, somewhere else, and taking no slots.
    pub held_alive: Vec<NpcTypeId>,
    /// Every player's occupied slots are pinned at this, and nothing that spawns stays.
    pub held_slots: Option<f64>,
    /// Of every NPC that has none of its own.
    pub lifetime: Lifetime,
    pub lifetime_kind: LifetimeKind,
    /// The world's limit on NPCs, less the town NPCs.
    pub room: u32,
    pub drops: Vec<Drop>,
    pub duration: Ticks,
    pub warmup: Option<Ticks>,
    pub engine: Engine,
    /// Whether the results say where spawns land.
    pub keeps_spots: bool,
    /// Subjects that get rows even if they cannot spawn.
    pub watched: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Case {
    pub fn situation(&self, player_index: usize) -> Situation<'_> {
        Situation { world: &self.world, player: &self.players[player_index] }
    }

    pub fn npcs(&self) -> &NpcTypes {
        &self.choice.npcs
    }

    pub fn saved_world(&self) -> Option<&SavedWorld> {
        match &self.terrain {
            Terrain::Saved(saved) => Some(saved),
            _ => None,
        }
    }

    /// Every replicate has the same terrain.
    pub fn has_fixed_terrain(&self) -> bool {
        !matches!(self.terrain, Terrain::Generated(_))
    }

    /// The tiles are a user's own, so a floor in the dungeon may be the wrong one.
    pub fn has_drawn_terrain(&self) -> bool {
        matches!(self.terrain, Terrain::Grid(..) | Terrain::Saved(_))
    }

    /// The columns and rows a player's tries pick from, widened by `margin` and cut to the world.
    pub fn window(&self, player: &Player, margin: i32) -> (Range<i32>, Range<i32>) {
        search_window(&self.world, player, self.rules.reach(player.scope), margin)
    }

    pub fn palette(&self, player_index: usize) -> Palette {
        Palette::new(self.situation(player_index), self.ground, self.wall)
    }

    /// The tiles round each player, after the edits. Only generated terrain draws from `stream`.
    pub fn landscapes(&self, stream: &mut Stream) -> Vec<Landscape> {
        self.unedited_landscapes(stream).into_iter().map(|land| land.edited(&self.edits)).collect()
    }

    fn unedited_landscapes(&self, stream: &mut Stream) -> Vec<Landscape> {
        /// Room for the clearance check, and for the player's feet.
        const MARGIN: i32 = 4;
        let first = &self.players[0];
        let players = self.players.iter().enumerate();
        match &self.terrain {
            Terrain::Flat => players
                .map(|(index, player)| Landscape::Flat {
                    floor: player.y + Player::HEIGHT,
                    palette: self.palette(index),
                })
                .collect(),
            Terrain::Grid(grid, legend) => {
                vec![grid.landscape((first.x, first.y), legend, self.palette(0)); players.len()]
            }
            Terrain::Saved(saved) => vec![Landscape::of_world(&saved.map); players.len()],
            Terrain::Generated(recipe) => players
                .map(|(index, player)| {
                    recipe.landscape(
                        player,
                        self.window(player, MARGIN),
                        self.palette(index),
                        stream,
                    )
                })
                .collect(),
        }
    }

    pub fn can_attempt(&self, player_index: usize, kind: Kind) -> bool {
        self.rates[player_index].bands.iter().any(|band| band.attempt[kind] > 0.0)
    }

    fn lifetimes(&self) -> impl Iterator<Item = Lifetime> {
        self.npcs().enemies().iter().filter_map(|enemy| enemy.lifetime).chain([self.lifetime])
    }

    /// Some NPCs never die, so a play has no steady state.
    pub fn has_endless_lives(&self) -> bool {
        self.lifetimes().any(|lifetime| lifetime == Lifetime::Never)
    }

    /// No NPC that spawns is still there at the next attempt.
    pub fn stays_empty(&self) -> bool {
        self.held_slots.is_some() || self.lifetimes().all(|lifetime| lifetime.ticks() == Some(1))
    }

    pub fn slots_of(&self, npc: NpcTypeId) -> Slots {
        self.npcs().slots(npc, &self.world)
    }

    /// The lifetime that the scenario gives this NPC, or else the one that it gives all.
    pub fn usual_lifetime(&self, npc: NpcTypeId) -> Lifetime {
        self.npcs().enemy_of(npc).lifetime.unwrap_or(self.lifetime)
    }

    /// An NPC that is near no player despawns at once.
    pub fn lifetime_of(&self, npc: NpcTypeId, in_range: &PlayersInRange) -> Lifetime {
        if in_range.is_empty() { Lifetime::INSTANT } else { self.usual_lifetime(npc) }
    }

    /// The spawn, and how many of its NPCs are created when `alive` are there already.
    pub fn admit<'s>(
        &self,
        spawn: Option<&'s Spawn>,
        alive: usize,
    ) -> Result<(&'s Spawn, usize), Loss> {
        let spawn = spawn.ok_or(Loss::Nothing)?;
        match (self.room as usize).saturating_sub(alive) {
            0 => Err(Loss::NpcLimit),
            room => Ok((spawn, room.min(1 + spawn.companions.len()))),
        }
    }
}

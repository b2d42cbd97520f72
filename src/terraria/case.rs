//! A validated Terraria case: everything the engines need, and nothing left to go wrong.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::input::Ticks;
use crate::random::Stream;
use crate::terraria::choice::{Catalogue, Chooser, Group, NpcTypeId};
use crate::terraria::conditions::Fact;
use crate::terraria::game::{Engine, Kind, Lifetime, LifetimeKind, Loss, Player, Situation, World};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::rule_set::Rules;
use crate::terraria::search::{PlayersInRange, SearchArea};
use crate::terraria::terrain::{
    Grid, Ground, Landscape, Legend, Palette, Recipe, SavedWorld, Wall,
};

pub enum Terrain {
    Flat,
    Grid(Arc<Grid>, Legend),
    Generated(Recipe),
    Saved(Arc<SavedWorld>),
}

pub struct Drop {
    pub name: String,
    pub npc_types: Vec<NpcTypeId>,
    /// For each kill.
    pub chance: f64,
}

pub struct Case {
    pub rules: Arc<Rules>,
    pub rules_name: String,
    pub world: World,
    pub players: Vec<Player>,
    /// One for each player.
    pub rates: Vec<RatesByOccupancy>,
    pub terrain: Terrain,
    pub ground: Option<Ground>,
    pub wall: Option<Wall>,
    pub catalogue: Cow<'static, Catalogue>,
    pub uses_pools: bool,
    pub held_slots: Option<f64>,
    pub lifetime: Lifetime,
    pub lifetime_kind: LifetimeKind,
    /// The world's limit on NPCs, less the town NPCs.
    pub room: u32,
    pub drops: Vec<Drop>,
    pub duration: Ticks,
    pub warmup: Option<Ticks>,
    pub engine: Engine,
    pub keeps_spots: bool,
    /// Subjects that get rows even if they cannot spawn.
    pub watched: Vec<String>,
    pub warnings: Vec<String>,
}

impl Case {
    pub fn situation(&self, player_index: usize) -> Situation<'_> {
        Situation { world: &self.world, player: &self.players[player_index] }
    }

    pub fn saved_world(&self) -> Option<&SavedWorld> {
        match &self.terrain {
            Terrain::Saved(saved) => Some(saved),
            _ => None,
        }
    }

    /// The columns and rows a player's tries pick from, widened by `margin` and cut to the world.
    pub fn window(&self, player: &Player, margin: i32) -> (Range<i32>, Range<i32>) {
        let reach = self.rules.reach(player.scope);
        let span = |centre: i32, reach: i32, end: i32| {
            (centre - reach - margin).max(0)..(centre + reach + margin).min(end)
        };
        (
            span(player.x, reach.reach_x.0, self.world.width),
            span(player.y, reach.reach_y.0, self.world.height),
        )
    }

    pub fn palette(&self, player_index: usize) -> Palette {
        Palette::new(self.situation(player_index), self.ground, self.wall)
    }

    /// The tiles round each player. Only generated terrain draws from `stream`.
    pub fn landscapes(&self, stream: &mut Stream) -> Vec<Landscape> {
        /// Room for the clearance check, and for the player's feet.
        const MARGIN: i32 = 4;
        let (seats, first) = (self.players.len(), &self.players[0]);
        match &self.terrain {
            Terrain::Flat => (0..seats)
                .map(|player_index| Landscape::Flat {
                    floor: self.players[player_index].y + Player::HEIGHT,
                    palette: self.palette(player_index),
                })
                .collect(),
            Terrain::Grid(grid, legend) => {
                vec![grid.landscape((first.x, first.y), legend, self.palette(0)); seats]
            }
            Terrain::Saved(saved) => vec![Landscape::of_world(&saved.map); seats],
            Terrain::Generated(recipe) => {
                let draw = |(player_index, player)| {
                    recipe.landscape(
                        player,
                        self.window(player, MARGIN),
                        self.palette(player_index),
                        stream,
                    )
                };
                self.players.iter().enumerate().map(draw).collect()
            }
        }
    }

    /// Each player's site for each kind of attempt.
    pub fn areas(&self, stream: &mut Stream) -> Vec<[SearchArea<'_>; 2]> {
        let both = |(player_index, land): (usize, Landscape)| {
            [Kind::Hostile, Kind::Friendly]
                .map(|kind| SearchArea::new(self, &self.players, player_index, kind, land.clone()))
        };
        self.landscapes(stream).into_iter().enumerate().map(both).collect()
    }

    pub fn can_attempt(&self, player_index: usize, kind: Kind) -> bool {
        self.rates[player_index].bands.iter().any(|band| band.attempt[kind as usize] > 0.0)
    }

    /// Some NPCs never die, so a play has no steady state.
    pub fn has_endless_lives(&self) -> bool {
        let own = self.catalogue.npc_types.iter().filter_map(|npc_type| npc_type.lifetime);
        own.chain([self.lifetime]).any(|lifetime| lifetime == Lifetime::Never)
    }

    /// What the measured pools leave out of this case, at some spots or at all of them.
    pub fn pool_gap(&self) -> Option<&'static str> {
        let moons = self.situation(0).is(Fact::MoonEvent).then_some("the Pumpkin and Frost Moons");
        (0..self.players.len())
            .find_map(|player_index| Chooser::gap(&self.rules, self.situation(player_index)))
            .or(moons)
    }

    /// Its own, or else the scenario's.
    pub fn usual_lifetime(&self, npc_type: NpcTypeId) -> Lifetime {
        self.catalogue.npc_type(npc_type).lifetime.unwrap_or(self.lifetime)
    }

    pub fn lifetime_of(&self, npc_type: NpcTypeId, in_range: &PlayersInRange) -> Lifetime {
        if in_range.is_empty() { Lifetime::INSTANT } else { self.usual_lifetime(npc_type) }
    }

    /// What is created of a drawn group when `alive` NPCs are there already.
    pub fn admit(&self, group: Option<Group>, alive: u32) -> Result<Group, Loss> {
        let group = group.ok_or(Loss::Nothing)?;
        match self.room.saturating_sub(alive) {
            0 => Err(Loss::NpcLimit),
            room => Ok(Group { size: group.size.min(room), ..group }),
        }
    }
}

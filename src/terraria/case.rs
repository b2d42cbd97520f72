//! A validated Terraria case: everything the engines need, and nothing left to go wrong.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::farm::Farm;
use super::pools::{Catalogue, Chooser, CreatureId, Group};
use super::rules::{Fact, Ladder, Rules};
use super::search::{Audience, Site};
use super::state::{Player, Situation, World};
use super::terrain::{Grid, Ground, Landscape, Legend, Palette, Recipe, Wall};
use super::units::Lifetime;
use super::vocabulary::{Engine, Kind, LifetimeKind, Loss};
use super::wld::SavedWorld;
use super::{explain, metrics, notes, picture};
use crate::input::Ticks;
use crate::model::{Context, Key, Model, Raster, Section, Setup, Unknown};
use crate::random::Stream;

pub enum Terrain {
    Flat,
    Grid(Arc<Grid>, Legend),
    Generated(Recipe),
    Saved(Arc<SavedWorld>),
}

pub struct Drop {
    pub name: String,
    pub creatures: Vec<CreatureId>,
    /// For each kill.
    pub chance: f64,
}

pub struct Case {
    pub rules: Arc<Rules>,
    pub rules_name: String,
    pub world: World,
    pub players: Vec<Player>,
    /// One for each player.
    pub ladders: Vec<Ladder>,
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
    pub fn situation(&self, seat: usize) -> Situation<'_> {
        Situation { world: &self.world, player: &self.players[seat] }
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

    pub fn palette(&self, seat: usize) -> Palette {
        Palette::new(self.situation(seat), self.ground, self.wall)
    }

    /// The tiles round each player. Only generated terrain draws from `stream`.
    pub fn landscapes(&self, stream: &mut Stream) -> Vec<Landscape> {
        /// Room for the clearance check, and for the player's feet.
        const MARGIN: i32 = 4;
        let (seats, first) = (self.players.len(), &self.players[0]);
        match &self.terrain {
            Terrain::Flat => (0..seats)
                .map(|seat| Landscape::Flat {
                    floor: self.players[seat].y + Player::HEIGHT,
                    palette: self.palette(seat),
                })
                .collect(),
            Terrain::Grid(grid, legend) => {
                vec![grid.landscape((first.x, first.y), legend, self.palette(0)); seats]
            }
            Terrain::Saved(saved) => vec![Landscape::of_world(&saved.map); seats],
            Terrain::Generated(recipe) => {
                let draw = |(seat, player)| {
                    recipe.landscape(
                        player,
                        self.window(player, MARGIN),
                        self.palette(seat),
                        stream,
                    )
                };
                self.players.iter().enumerate().map(draw).collect()
            }
        }
    }

    /// Each player's site for each kind of attempt.
    pub fn sites(&self, stream: &mut Stream) -> Vec<[Site<'_>; 2]> {
        let both = |(seat, land): (usize, Landscape)| {
            [Kind::Hostile, Kind::Friendly]
                .map(|kind| Site::new(self, &self.players, seat, kind, land.clone()))
        };
        self.landscapes(stream).into_iter().enumerate().map(both).collect()
    }

    pub fn can_attempt(&self, seat: usize, kind: Kind) -> bool {
        self.ladders[seat].levels.iter().any(|level| level.attempt[kind as usize] > 0.0)
    }

    /// Some NPCs never die, so a play has no steady state.
    pub fn has_endless_lives(&self) -> bool {
        let own = self.catalogue.creatures.iter().filter_map(|creature| creature.lifetime);
        own.chain([self.lifetime]).any(|lifetime| lifetime == Lifetime::Never)
    }

    /// What the measured pools leave out of this case, at some spots or at all of them.
    pub fn pool_gap(&self) -> Option<&'static str> {
        let moons = self.situation(0).is(Fact::MoonEvent).then_some("the Pumpkin and Frost Moons");
        (0..self.players.len())
            .find_map(|seat| Chooser::gap(&self.rules, self.situation(seat)))
            .or(moons)
    }

    /// Its own, or else the scenario's.
    pub fn usual_lifetime(&self, creature: CreatureId) -> Lifetime {
        self.catalogue.creature(creature).lifetime.unwrap_or(self.lifetime)
    }

    pub fn lifetime_of(&self, creature: CreatureId, audience: &Audience) -> Lifetime {
        if audience.is_empty() { Lifetime::INSTANT } else { self.usual_lifetime(creature) }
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

impl Setup for Case {
    fn prepare(&self) -> Box<dyn Model + '_> {
        Box::new(Farm::new(self))
    }

    fn cost(&self) -> u64 {
        let ticks = (self.duration.0
            + self.warmup.map_or(15 * self.lifetime.ticks().unwrap_or(0), |warmup| warmup.0))
            as f64;
        let attempts: f64 =
            self.ladders.iter().map(|ladder| ladder.levels[0].attempt_chance()).sum::<f64>()
                * ticks;
        let players = self.players.len() as f64;
        let terrain =
            if matches!(self.terrain, Terrain::Generated(_)) { 5e5 * players } else { 0.0 };
        let play = match self.engine {
            Engine::Fast => 25.0 * attempts * players,
            Engine::Tick => 4.0 * ticks * players + 300.0 * attempts,
        };
        (1_000.0 + terrain + play) as u64
    }

    fn context(&self) -> Context {
        notes::context(self)
    }

    fn watch(&mut self, metric: &str, subject: &str) -> Result<Key, Unknown> {
        let key = metrics::find(self, metric, subject)?;
        self.watched.push(key.subject.clone());
        Ok(key)
    }

    fn explain(&self, stream: &mut Stream) -> Vec<Section> {
        explain::sections(self, stream)
    }

    fn picture(&self, stream: &mut Stream) -> Raster {
        picture::surroundings(self, &self.landscapes(stream)[0])
    }

    fn tiles(&self, stream: &mut Stream) -> Section {
        picture::tiles(self, &self.landscapes(stream)[0])
    }
}

//! Every place to stand in an area, best first.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::Serialize;

use super::rating::Rater;
use super::target::{Sought, Target};
use crate::input::{InputError, Result};
use crate::random::stream;
use crate::terraria::case::Case;
use crate::terraria::exact::reachable_share;
use crate::terraria::game::{Biome, Compass, Depth, Event, Kind, Player, Situation};
use crate::terraria::report::{choice_gap, drop_notes};
use crate::terraria::scenario::{PlayerSettings, with_detected, with_overrides};
use crate::terraria::search::SearchTable;
use crate::terraria::spawner::Spawner;
use crate::terraria::terrain::{Area, Landscape, can_stand};

/// Players cannot come closer than this to the world's edges.
const BORDER: i32 = 41;
/// So many neighbouring columns go to one thread, which reuses its work among them.
const COLUMNS_A_TASK: usize = 128;

/// A place to stand, and what it gives.
#[derive(Serialize)]
pub struct Place {
    /// `player.x` and `player.y`.
    pub x: i32,
    pub y: i32,
    /// With every NPC killed the moment it appears.
    pub per_hour: f64,
    /// As the game shows them to a player there.
    pub compass: String,
    pub depth: String,
    pub biomes: Vec<Biome>,
    /// The share of its enemies' spots that lie in open space connected to the player.
    pub reachable_share: f64,
}

/// A search of one saved world, with its edits, for one target.
pub struct Scout {
    /// Its slots are held at 0.
    case: Case,
    land: Landscape,
    /// The player as written, so that what the scenario leaves out is detected at each place.
    settings: PlayerSettings,
    target: Target,
    pub columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

impl Scout {
    /// `area` is any two opposite corners; without it the whole world is searched.
    pub fn new(
        mut case: Case,
        settings: PlayerSettings,
        sought: Sought<'_>,
        area: Option<Area>,
    ) -> Result<Self> {
        if case.saved_world().is_none() {
            return Err(InputError::new(
                "scout needs a real world: give a .wld file, or a scenario with `terrain.world`",
            ));
        }
        if !case.names_npcs {
            return Err(InputError::new("with `pools = \"none\"` no enemy has a name to look for"));
        }
        case.held_slots = Some(0.0);
        let target = Target::new(sought, &case)?;
        let [x1, y1, x2, y2] = area.map_or([0, 0, i32::MAX, i32::MAX], |area| area.0);
        let span = |a: i32, b: i32, end: i32| {
            a.min(b).max(BORDER)..=a.max(b).min(end - BORDER - Player::HEIGHT)
        };
        let columns = span(x1, x2, case.world.width);
        let rows = span(y1, y2, case.world.height);
        if columns.is_empty() || rows.is_empty() {
            return Err(InputError::new(format!(
                "the area lies outside the part of this {} x {} world that a player can reach",
                case.world.width, case.world.height
            ))
            .under("--area"));
        }
        let land = case.landscapes(&mut stream(0, 0)).swap_remove(0);
        Ok(Self { case, land, settings, target, columns, rows })
    }

    /// The enemy or item, as results spell it.
    pub fn target_name(&self) -> &str {
        &self.target.name
    }

    pub fn rules_name(&self) -> &str {
        &self.case.rules_name
    }

    /// The `top` best places that are at least `apart` tiles from each other, best first.
    pub fn rank(
        &self,
        top: usize,
        apart: u32,
        column_done: impl Fn() + Sync,
    ) -> Result<Vec<Place>> {
        let columns: Vec<i32> = self.columns.clone().collect();
        let rate_columns = |columns: &[i32]| self.rate_columns(columns, &column_done);
        let rated: Result<Vec<_>> = columns.par_chunks(COLUMNS_A_TASK).map(rate_columns).collect();
        let mut rated = rated?.concat();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut best: Vec<Place> = Vec::new();
        for ((x, y), per_hour) in rated {
            if best.len() == top {
                break;
            }
            if best.iter().all(|better| better.x.abs_diff(x).max(better.y.abs_diff(y)) >= apart) {
                best.push(self.place(x, y, per_hour));
            }
        }
        Ok(best)
    }

    /// The places that give any, each with its rate an hour.
    fn rate_columns(
        &self,
        columns: &[i32],
        column_done: &impl Fn(),
    ) -> Result<Vec<((i32, i32), f64)>> {
        let Self { case, land, target, .. } = self;
        let mut rater = Rater::new(case, target, land);
        let mut rated = Vec::new();
        for &x in columns {
            for y in self.rows.clone().filter(|&y| can_stand(land, x, y)) {
                let (_, rows) =
                    case.window(&Player { scope: case.players[0].scope, ..Player::at(x, y) }, 0);
                let lowest = if case.rules.version.search.floor_within_reach {
                    rows.end
                } else {
                    case.world.height
                };
                if !target.may_be_in(rows.start..lowest) {
                    continue;
                }
                let player = self.player_at(x, y);
                if target.may_come_to(
                    case.rules.reader(Situation { world: &case.world, player: &player }),
                ) {
                    let per_hour = rater.per_hour(&player)?;
                    rated.extend((per_hour > 0.0).then_some(((x, y), per_hour)));
                }
            }
            column_done();
        }
        Ok(rated)
    }

    fn player_at(&self, x: i32, y: i32) -> Player {
        let case = &self.case;
        let player = Player { x, y, ..case.players[0].clone() };
        let saved = case.saved_world().expect("`new` checked that there is a save");
        let found = with_detected(player, &case.world, saved, &self.land, &case.rules);
        with_overrides(found, &self.settings)
    }

    fn place(&self, x: i32, y: i32, per_hour: f64) -> Place {
        let world = &self.case.world;
        let players = [self.player_at(x, y)];
        let spawner = Spawner::new(&self.case, &players[0], &players, self.land.clone());
        let table = SearchTable::new(&spawner.areas[Kind::Hostile]);
        Place {
            x,
            y,
            per_hour,
            compass: Compass::at(x, world.width).as_shown(),
            depth: Depth::at(y, world.surface).as_shown(world.layer_shown_at(y)),
            biomes: players[0].biomes.clone(),
            reachable_share: reachable_share(&table, &spawner),
        }
    }

    /// One sentence on what is missing, for when no place was found.
    pub fn why_nowhere(&self) -> String {
        match choice_gap(&self.case) {
            Some(gap) => format!("The choice of NPC is not modelled for {gap}."),
            None => self.target.why_nowhere(&self.case),
        }
    }

    /// What a reader of the ranking must know about its target.
    pub fn notes(&self) -> Vec<String> {
        let of_drop = self.target.drop.iter().flat_map(|drop| drop_notes(drop, &self.case));
        self.target.remark.iter().cloned().chain(of_drop).collect()
    }

    /// Where the scenario's own player stands has no bearing on the ranking.
    pub fn warnings(&self) -> Vec<String> {
        let general = self.case.warnings.iter().filter(|warning| !warning.is_about_a_position());
        let mut warnings: Vec<String> = general.map(ToString::to_string).collect();
        warnings.extend(choice_gap(&self.case).map(|gap| {
            format!("The choice of NPC is not modelled for {gap}, so those spawns are left out of the ranking.")
        }));
        if self.case.world.has(Event::SlimeRain) {
            warnings.push("Slime rain's own slimes are left out of the ranking.".to_owned());
        }
        warnings
    }
}

//! Ranking the places to stand in a world by one enemy's rate, from the exact search tables.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::input::{InputError, Result, Ticks, Word};
use crate::terraria::case::Case;
use crate::terraria::choice::NpcTypeId;
use crate::terraria::game::{Compass, Depth, Kind, Player, Situation};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::scenario::PlayerSettings;
use crate::terraria::scenario::{overridden, surveyed};
use crate::terraria::search::{Ending, SearchArea, SearchTable};
use crate::terraria::terrain::{Landscape, SavedWorld, can_stand};

/// Players cannot come closer than this to the world's edges.
const BORDER: i32 = 41;

pub struct Place {
    pub x: i32,
    pub y: i32,
    pub compass: Compass,
    pub depth: Depth,
    pub biomes: String,
    /// With every NPC killed the moment it appears.
    pub per_hour: f64,
}

pub struct Scout<'a> {
    case: &'a Case,
    saved: &'a SavedWorld,
    /// The player as written, so that what the scenario leaves out is detected at each place.
    settings: &'a PlayerSettings,
    enemy: NpcTypeId,
    pub columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

impl<'a> Scout<'a> {
    /// `area` is two opposite corners; without it the whole world is searched.
    pub fn new(
        case: &'a Case,
        settings: &'a PlayerSettings,
        enemy: &str,
        area: Option<[i32; 4]>,
    ) -> Result<Self> {
        let saved = case.saved_world().ok_or_else(|| {
            InputError::new(
                "scout needs a real world: give a .wld file, or a scenario with `terrain.world`",
            )
        })?;
        if !case.uses_pools {
            return Err(InputError::new("with `pools = \"none\"` no enemy has a name to look for"));
        }
        let enemy =
            case.catalogue.find(enemy).map_err(|cause| InputError::new(cause).under("--enemy"))?;
        let [x0, y0, x1, y1] = area.unwrap_or([0, 0, i32::MAX, i32::MAX]);
        let span = |a: i32, b: i32, end: i32| {
            a.min(b).max(BORDER)..=a.max(b).min(end - BORDER - Player::HEIGHT)
        };
        let (columns, rows) = (span(x0, x1, case.world.width), span(y0, y1, case.world.height));
        if columns.is_empty() || rows.is_empty() {
            return Err(InputError::new(format!(
                "the area lies outside the part of this {} x {} world that a player can reach",
                case.world.width, case.world.height
            ))
            .under("--area"));
        }
        Ok(Self { case, saved, settings, enemy, columns, rows })
    }

    pub fn enemy(&self) -> &str {
        &self.case.catalogue.npc_type(self.enemy).name
    }

    /// The `top` best places that are at least `apart` tiles from each other, best first.
    pub fn rank(
        &self,
        top: usize,
        apart: u32,
        column_done: impl Fn() + Sync,
    ) -> Result<Vec<Place>> {
        let land = Landscape::of_world(&self.saved.map);
        let column = |x: i32| {
            let rated = self
                .rows
                .clone()
                .filter(|&y| can_stand(&land, x, y))
                .map(|y| Ok((self.rate(self.player_at(x, y), &land)?, x, y)));
            let rated =
                rated.filter(|place| !matches!(place, Ok((0.0, ..)))).collect::<Result<Vec<_>>>();
            column_done();
            rated
        };
        let mut places =
            self.columns.clone().into_par_iter().map(column).collect::<Result<Vec<_>>>()?.concat();
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best: Vec<Place> = Vec::new();
        for (per_hour, x, y) in places {
            if best.len() < top
                && best.iter().all(|better| better.x.abs_diff(x).max(better.y.abs_diff(y)) >= apart)
            {
                let (world, biomes) = (&self.case.world, self.player_at(x, y).biomes);
                let biomes = biomes.iter().map(|biome| biome.name()).collect::<Vec<_>>().join(" ");
                best.push(Place {
                    x,
                    y,
                    compass: Compass::at(x, world.width),
                    depth: Depth::at(y, world.surface),
                    biomes,
                    per_hour,
                });
            }
        }
        Ok(best)
    }

    fn player_at(&self, x: i32, y: i32) -> Player {
        let player = Player { x, y, ..self.case.players[0].clone() };
        overridden(
            surveyed(player, &self.case.world, self.saved, &self.case.rules),
            &mut self.settings.clone(),
        )
    }

    fn rate(&self, player: Player, land: &Landscape) -> Result<f64> {
        let (case, players) = (self.case, [player]);
        let by_occupancy = RatesByOccupancy::new(
            &case.rules,
            Situation { world: &case.world, player: &players[0] },
            Some(0.0),
        )?;
        let attempts = Kind::ALL
            .iter()
            .map(|&kind| (by_occupancy.bands[0].attempt[kind as usize], kind))
            .filter(|&(chance, _)| chance > 0.0);
        let areas: Vec<(f64, SearchArea<'_>)> = attempts
            .map(|(chance, kind)| (chance, SearchArea::new(case, &players, 0, kind, land.clone())))
            .collect();
        if !areas.iter().any(|(_, area)| area.chooser.may_give(self.enemy)) {
            return Ok(0.0);
        }
        let (mut wanted, mut any) = (0.0, 0.0);
        for (attempt, area) in &areas {
            for class in SearchTable::new(area).classes {
                let Ending::Placed(mix, _) = class.ending else { continue };
                for (entry, share) in case.catalogue.shares(mix) {
                    wanted += if entry.npc_type == Some(self.enemy) {
                        attempt * class.chance * share
                    } else {
                        0.0
                    };
                    any +=
                        if entry.npc_type.is_some() { attempt * class.chance * share } else { 0.0 };
                }
            }
        }
        // Each kill skips one tick.
        Ok(Ticks::HOUR.0 as f64 * wanted / (1.0 + any))
    }
}

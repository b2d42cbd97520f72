//! Ranking the places to stand in a world by one enemy's rate, from the exact search tables.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::input::{InputError, Result, Ticks, Word};
use crate::terraria::case::Case;
use crate::terraria::choice::Choosers;
use crate::terraria::conditions::ScanCache;
use crate::terraria::exact::{AttemptOdds, Yield};
use crate::terraria::game::{Compass, Depth, EnemyId, Kind, NpcTypeId, Player};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::scenario::{PlayerSettings, with_detected, with_overrides};
use crate::terraria::spawner::Spawner;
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
    enemy: EnemyId,
    types: Vec<NpcTypeId>,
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
        if !case.names_npcs {
            return Err(InputError::new("with `pools = \"none\"` no enemy has a name to look for"));
        }
        let enemy = case
            .npcs()
            .find_enemy(enemy)
            .map_err(|cause| InputError::new(cause).under("--enemy"))?;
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
        Ok(Self {
            case,
            saved,
            settings,
            enemy,
            types: case.npcs().types_of(enemy).collect(),
            columns,
            rows,
        })
    }

    pub fn enemy(&self) -> &str {
        &self.case.npcs().enemy(self.enemy).name
    }

    /// The `top` best places that are at least `apart` tiles from each other, best first.
    pub fn rank(
        &self,
        top: usize,
        apart: u32,
        column_done: impl Fn() + Sync,
    ) -> Result<Vec<Place>> {
        let land = Landscape::of_world(&self.saved.map);
        let column = |caches: &mut (Choosers, ScanCache), x: i32| {
            let rated = self
                .rows
                .clone()
                .filter(|&y| can_stand(&land, x, y))
                .map(|y| Ok((self.rate(self.player_at(x, y), &land, caches)?, x, y)));
            let rated =
                rated.filter(|place| !matches!(place, Ok((0.0, ..)))).collect::<Result<Vec<_>>>();
            column_done();
            rated
        };
        let mut places = self
            .columns
            .clone()
            .into_par_iter()
            .map_init(Default::default, column)
            .collect::<Result<Vec<_>>>()?
            .concat();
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
        with_overrides(
            with_detected(player, &self.case.world, self.saved, &self.case.rules),
            self.settings,
        )
    }

    fn rate(
        &self,
        player: Player,
        land: &Landscape,
        (choosers, scans): &mut (Choosers, ScanCache),
    ) -> Result<f64> {
        let case = self.case;
        let players = [player];
        let spawner = Spawner::new(case, &players[0], &players, land.clone());
        let rates =
            RatesByOccupancy::new(&case.rules.rate, spawner.surroundings().player, Some(0.0))?;
        let (mut wanted, mut any) = (0.0, 0.0);
        for &kind in Kind::ALL {
            let attempts = rates.bands[0].attempt[kind];
            if attempts > 0.0 {
                let each = Yield::of(&AttemptOdds::new(&spawner, 0, kind, choosers, scans).choices);
                wanted += attempts * each.led_by(&self.types);
                any += attempts * each.spawns;
            }
        }
        // Each kill skips one tick.
        Ok(Ticks::HOUR.0 as f64 * wanted / (1.0 + any))
    }
}

//! From a scenario's settings to a case: defaults, the save file, and every check.

use super::player::{player_key, resolve_player};
use super::settings::{DropSettings, PlayerSettings, Settings, TerrainSettings, WorldSettings};
use crate::input::{
    Fraction, Loader, MAX_TEXT_BYTES, Node, Real, Result, Ticks, Whole, rules_name,
};
use crate::terraria::case::{Case, Drop, Terrain};
use crate::terraria::choice::Catalogue;
use crate::terraria::conditions::{Condition, Fact};
use crate::terraria::game::{
    Difficulty, Engine, Event, Lifetime, LifetimeKind, Player, Pools, Preset, Progress, Situation,
    Time, World,
};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::rule_set::{BUILT_IN, Rules};
use crate::terraria::terrain::{Grid, Legend, MAX_WORLD_BYTES, Recipe, SavedWorld};

const MAX_PLAYERS: usize = 255;
const MAX_DROPS: usize = 200;

/// The keys of `[run]` that only Terraria has.
#[derive(Clone, Copy)]
pub struct Timing {
    pub duration: Ticks,
    pub warmup: Option<Ticks>,
    pub engine: Engine,
    pub spots: bool,
}

impl Case {
    /// Fills the defaults into `settings`, so that results can show them. Errors point into `document`.
    pub fn new(
        settings: &mut Settings,
        timing: Timing,
        document: &Node,
        loader: &Loader<'_>,
    ) -> Result<Self> {
        let rules = Rules::load(document, loader)?;
        let rules_name = rules_name(document, BUILT_IN);
        let catalogue = Catalogue::amended(&settings.enemy, &settings.pool, document)?;
        let mut warnings = super::unused_keys::warnings(settings, &catalogue);
        let terrain = terrain(&settings.terrain, document, loader)?;
        let saved = if let Terrain::Saved(saved) = &terrain { Some(&**saved) } else { None };
        if settings.player.len() > MAX_PLAYERS {
            return Err(document.error_at(
                &format!("player.{}", MAX_PLAYERS + 1),
                format!("a world holds at most {MAX_PLAYERS} players"),
            ));
        }
        if settings.player.is_empty() {
            settings.player.push(Default::default());
        }
        check_version(settings, &rules, &rules_name, document)?;
        let world = World {
            players: settings.player.len(),
            ..world(&mut settings.world, saved, &rules, document)?
        };
        let seats = settings.player.iter_mut().enumerate().map(|(index, player)| {
            resolve_player(index, player, &world, saved, &rules, document, &mut warnings)
        });
        let players: Vec<Player> = seats.collect::<Result<_>>()?;

        let held_slots = settings.enemies.held_slots.map(|slots| slots.0);
        let by_occupancy = |player| {
            RatesByOccupancy::new(
                &rules,
                Situation { world: &world, player },
                held_slots.map(|slots| slots as f32),
            )
        };
        let rates = players.iter().map(by_occupancy).collect::<Result<_>>()?;
        let uses_pools = *settings.enemies.pools.get_or_insert(Pools::BuiltIn) == Pools::BuiltIn;
        let town_npcs = saved
            .map_or(0, |saved| saved.town_npcs().count() as u32)
            .max(players.iter().map(|player| player.town_npcs).max().unwrap_or(0));
        Ok(Self {
            drops: drops(&settings.drop, &catalogue, &world, document)?,
            // Held slots stand for everything alive, so they are never short of room.
            room: if held_slots.is_some() {
                1_000
            } else {
                (rules.version.npc_limit.0 as u32).saturating_sub(town_npcs)
            },
            keeps_spots: timing.spots && !matches!(terrain, Terrain::Generated(_)),
            ground: settings.terrain.ground,
            wall: settings.terrain.wall,
            lifetime: *settings.enemies.lifetime.get_or_insert(Lifetime::DEFAULT),
            lifetime_kind: *settings.enemies.lifetime_kind.get_or_insert(LifetimeKind::Memoryless),
            duration: timing.duration,
            warmup: timing.warmup,
            engine: timing.engine,
            watched: Vec::new(),
            rules,
            rules_name,
            world,
            players,
            rates,
            terrain,
            catalogue,
            uses_pools,
            held_slots,
            warnings,
        })
    }
}

fn terrain(settings: &TerrainSettings, document: &Node, loader: &Loader<'_>) -> Result<Terrain> {
    if settings.world.is_some() {
        return loader
            .open(document, "terrain.world", MAX_WORLD_BYTES, SavedWorld::parse)
            .map(Terrain::Saved);
    }
    if settings.grid.is_some() {
        let entry = |(symbol, &material): (&String, _)| match symbol.parse::<char>() {
            Ok(symbol) if symbol != '@' && !symbol.is_whitespace() => Ok((symbol, material)),
            _ => Err(document.error_at(
                &format!("terrain.legend.{symbol}"),
                "a legend's key is a single character other than `@`",
            )),
        };
        let legend: Legend = settings.legend.iter().map(entry).collect::<Result<_>>()?;
        let grid = loader.open(document, "terrain.grid", MAX_TEXT_BYTES, Grid::parse)?;
        grid.check(&legend)?;
        return Ok(Terrain::Grid(grid, legend));
    }
    let size = |default: i32| f64::from(settings.feature_size.map_or(default, |size| size.0));
    Ok(match settings.preset {
        None | Some(Preset::Flat) => Terrain::Flat,
        Some(Preset::Hills) => Terrain::Generated(Recipe::Hills {
            amplitude: settings.amplitude.map_or(12, |tiles| tiles.0).into(),
            size: size(40),
        }),
        Some(Preset::Caves) => Terrain::Generated(Recipe::Caves {
            openness: settings.openness.map_or(0.35, Fraction::value),
            size: size(14),
        }),
    })
}

/// Refuses what the scenario itself switches on and the version lacks.
fn check_version(
    settings: &Settings,
    rules: &Rules,
    rules_name: &str,
    document: &Node,
) -> Result<()> {
    let difficulty = |difficulty| settings.world.difficulty == Some(difficulty);
    for &lacked in &rules.version.lacks {
        let by_player = |key: &str, has: &dyn Fn(&PlayerSettings) -> bool| {
            settings.player.iter().position(has).map(|index| player_key(document, index, key))
        };
        let key = match lacked {
            Condition::Fact(Fact::Journey) if difficulty(Difficulty::Journey) => {
                Some("world.difficulty".to_owned())
            }
            Condition::Fact(Fact::Master) if difficulty(Difficulty::Master) => {
                Some("world.difficulty".to_owned())
            }
            Condition::Fact(Fact::ForTheWorthy) if settings.world.for_the_worthy == Some(true) => {
                Some("world.for_the_worthy".to_owned())
            }
            Condition::Event(event) if settings.world.events.contains(&event) => {
                Some("world.events".to_owned())
            }
            Condition::Biome(biome) => by_player("biomes", &|player| {
                player.biomes.iter().flatten().any(|&given| given == biome)
            }),
            Condition::Effect(effect) => by_player("effects", &|player| {
                player.effects.iter().flatten().any(|&given| given == effect)
            }),
            _ => None,
        };
        if let Some(key) = key {
            return Err(document.error_at(
                &key,
                format!("`{lacked}` does not exist under the rules `{rules_name}`"),
            ));
        }
    }
    Ok(())
}

fn world(
    settings: &mut WorldSettings,
    saved: Option<&SavedWorld>,
    rules: &Rules,
    document: &Node,
) -> Result<World> {
    let base = saved.map_or_else(World::default, |saved| from_save(saved, rules));
    let width = settings.width.get_or_insert(Whole(base.width)).0;
    let skeletron_alive =
        settings.progress.iter().flatten().any(|&progress| progress == Progress::SkeletronAlive);
    let world = World {
        width,
        height: settings.height.get_or_insert(Whole(base.height)).0,
        surface: settings.surface_y.get_or_insert(Real(base.surface)).0,
        rock: settings.rock_y.get_or_insert(Real(base.rock)).0,
        spawn_x: settings
            .spawn_x
            .get_or_insert(Whole(if saved.is_some() { base.spawn_x } else { width / 2 }))
            .0,
        hardmode: *settings.hardmode.get_or_insert(base.hardmode),
        difficulty: *settings.difficulty.get_or_insert(base.difficulty),
        journey_rate: settings.journey_rate.map_or(base.journey_rate, |rate| rate.0 as f32),
        for_the_worthy: *settings.for_the_worthy.get_or_insert(base.for_the_worthy),
        time: *settings.time.get_or_insert(base.time),
        weather: *settings.weather.get_or_insert(base.weather),
        cloud_alpha: settings.cloud_alpha.0 as f32,
        events: settings.events.clone(),
        progress: settings.progress.get_or_insert(base.progress).clone(),
        skeletron_defeated: *settings
            .skeletron_defeated
            .get_or_insert(base.skeletron_defeated && !skeletron_alive),
        players: 1,
    };
    let fail = |key: &str, cause: String| Err(document.error_at(key, cause));
    for &event in &world.events {
        match (event, world.time) {
            (Event::Eclipse, Time::Night) => {
                return fail(
                    "world.events",
                    "an eclipse cannot happen at night; set `world.time` to \"day\"".to_owned(),
                );
            }
            (Event::BloodMoon | Event::PumpkinMoon | Event::FrostMoon, Time::Day) => {
                return fail(
                    "world.events",
                    format!("`{event}` cannot happen by day; set `world.time` to \"night\""),
                );
            }
            _ => {}
        }
    }
    match settings.journey_rate {
        Some(_) if world.difficulty != Difficulty::Journey => fail(
            "world.journey_rate",
            format!("this needs `world.difficulty = \"journey\"`, not \"{}\"", world.difficulty),
        ),
        Some(Real(rate)) if rate > 0.0 && rate < 0.1 => fail(
            "world.journey_rate",
            format!("{rate} is out of range: the slider offers 0, or 0.1 to 10"),
        ),
        _ if world.surface > world.rock || world.rock > f64::from(world.height) => {
            let key = ["world.rock_y", "world.surface_y"]
                .into_iter()
                .find(|key| document.get(key).is_some())
                .unwrap_or("world.height");
            fail(
                key,
                format!(
                    "out of range: `surface_y` ({}), `rock_y` ({}) and `height` ({}) must come in that order",
                    world.surface, world.rock, world.height
                ),
            )
        }
        _ => Ok(world),
    }
}

/// Modes that the rules lack fall back on the nearest that they have.
fn from_save(saved: &SavedWorld, rules: &Rules) -> World {
    let (header, lacks) =
        (&saved.header, |fact| rules.version.lacks.contains(&Condition::Fact(fact)));
    World {
        width: header.width,
        height: header.height,
        surface: header.surface,
        rock: header.rock,
        spawn_x: header.spawn.0,
        hardmode: header.hardmode,
        difficulty: match header.difficulty {
            Difficulty::Master if lacks(Fact::Master) => Difficulty::Expert,
            Difficulty::Journey if lacks(Fact::Journey) => Difficulty::Classic,
            difficulty => difficulty,
        },
        for_the_worthy: saved.is_for_the_worthy() && !lacks(Fact::ForTheWorthy),
        progress: header.progress.clone(),
        skeletron_defeated: header.skeletron_defeated,
        ..World::default()
    }
}

fn drops(
    settings: &[DropSettings],
    catalogue: &Catalogue,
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
        let mut npc_types = drop
            .enemies
            .iter()
            .map(|name| catalogue.find(name))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|cause| fail("enemies", cause))?;
        npc_types.sort_unstable();
        npc_types.dedup();
        if npc_types.is_empty() {
            return Err(fail("enemies", "name at least one enemy".to_owned()));
        }
        let chance =
            drop.expert_chance.filter(|_| world.is_expert()).unwrap_or(drop.chance).value();
        Ok(Drop { name: drop.name.clone(), npc_types, chance })
    };
    settings.iter().enumerate().map(drop).collect()
}

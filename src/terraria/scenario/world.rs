//! From `[world]` and a save to the world of a case. Any key overrides what the save says.

use super::settings::WorldSettings;
use crate::input::{Node, Real, Result, Whole};
use crate::terraria::conditions::{Meaning, WorldWord};
use crate::terraria::game::{Clock, Difficulty, Event, Progress, Time, World};
use crate::terraria::rule_set::Rules;
use crate::terraria::terrain::{PassingState, SavedWorld};

pub fn resolve_world(
    settings: &WorldSettings,
    saved: Option<&SavedWorld>,
    rules: &Rules,
    document: &Node,
) -> Result<World> {
    let mut base = saved.map_or_else(World::default, |saved| lasting_state(saved, rules));
    if let Some(saved) = saved.filter(|_| settings.as_saved) {
        add_passing_state(&mut base, &saved.header.passing, settings);
    }
    let time = settings.time.or(settings.clock.map(Clock::time)).unwrap_or(base.time);
    let usual_clock = if settings.time.is_some() { Clock::typical_of(time) } else { base.clock };
    // A saved Blood Moon ends when the scenario makes it day.
    base.events.retain(|event| event.only_at().is_none_or(|only_at| only_at == time));
    let width = settings.width.map_or(base.width, |width| width.0);
    let is_skeletron_alive =
        settings.progress.iter().flatten().any(|&progress| progress == Progress::SkeletronAlive);
    let world = World {
        width,
        height: settings.height.map_or(base.height, |height| height.0),
        surface: settings.surface_y.map_or(base.surface, |row| row.0),
        rock: settings.rock_y.map_or(base.rock, |row| row.0),
        spawn_x: settings
            .spawn_x
            .map_or(if saved.is_some() { base.spawn_x } else { width / 2 }, |column| column.0),
        hardmode: settings.hardmode.unwrap_or(base.hardmode),
        difficulty: settings.difficulty.unwrap_or(base.difficulty),
        journey_rate: settings.journey_rate.map_or(base.journey_rate, |rate| rate.0 as f32),
        for_the_worthy: settings.for_the_worthy.unwrap_or(base.for_the_worthy),
        time,
        clock: settings.clock.unwrap_or(usual_clock),
        wind_mph: settings.wind.map_or(base.wind_mph, |mph| mph.0 as f32),
        wave: settings.wave.map_or(base.wave, |wave| wave.0),
        missing: settings.missing.clone().unwrap_or(base.missing),
        cavern_monsters: settings.cavern_monsters.clone().unwrap_or(base.cavern_monsters),
        has_fallen_log: settings.fallen_log.unwrap_or(base.has_fallen_log),
        weather: settings.weather.unwrap_or(base.weather),
        cloud_alpha: settings.cloud_alpha.map_or(base.cloud_alpha, |alpha| alpha.0 as f32),
        events: settings.events.clone().unwrap_or(base.events),
        progress: settings.progress.clone().unwrap_or(base.progress),
        skeletron_defeated: settings
            .skeletron_defeated
            .unwrap_or(base.skeletron_defeated && !is_skeletron_alive),
        ..base
    };
    match fault(&world, settings, document) {
        Some((key, cause)) => Err(document.error_at(key, cause)),
        None => Ok(world),
    }
}

/// What a save keeps from day to day. Modes that the rules lack fall back on the nearest that they have.
fn lasting_state(saved: &SavedWorld, rules: &Rules) -> World {
    let header = &saved.header;
    let lacks = |word| rules.lacks(Meaning::World(word));
    World {
        width: header.width,
        height: header.height,
        surface: header.surface,
        rock: header.rock,
        spawn_x: header.spawn.0,
        has_buried_spawn: f64::from(header.spawn.1) > header.surface,
        hardmode: header.hardmode,
        difficulty: match header.difficulty {
            Difficulty::Master if lacks(WorldWord::Master) => Difficulty::Expert,
            Difficulty::Journey if lacks(WorldWord::Journey) => Difficulty::Classic,
            difficulty => difficulty,
        },
        for_the_worthy: saved.is_for_the_worthy() && !lacks(WorldWord::ForTheWorthy),
        progress: header.progress.clone(),
        skeletron_defeated: header.skeletron_defeated,
        missing: header.missing.clone(),
        cavern_monsters: header.cavern_monsters.clone(),
        has_fallen_log: saved.has_fallen_log(),
        events: header.endless_events.clone(),
        ..World::default()
    }
}

fn add_passing_state(world: &mut World, passing: &PassingState, settings: &WorldSettings) {
    world.clock = passing.clock;
    world.time = passing.clock.time();
    world.wind_mph = passing.wind_mph;
    world.weather = passing.weather;
    // The clouds belong to the saved weather, and the invasion's progress to the saved invasion.
    if settings.weather.is_none_or(|weather| weather == passing.weather) {
        world.cloud_alpha = passing.cloud_alpha;
    }
    if passing.invasion_late && settings.events.is_none() {
        world.progress.push(Progress::InvasionLate);
    }
    for &event in &passing.events {
        if !world.events.contains(&event) {
            world.events.push(event);
        }
    }
}

/// The key at fault and the cause, if the world cannot be.
fn fault(
    world: &World,
    settings: &WorldSettings,
    document: &Node,
) -> Option<(&'static str, String)> {
    let when = if world.time == Time::Day { "by day" } else { "at night" };
    if world.clock.time() != world.time {
        let cause = format!(
            "{} is not {when}; the day runs from {} to {}",
            world.clock,
            Clock::DAWN,
            Clock::DUSK
        );
        return Some(("world.clock", cause));
    }
    for &event in &world.events {
        if let Some(only_at) = event.only_at().filter(|&only_at| only_at != world.time) {
            let event = if event == Event::Eclipse {
                "an eclipse".to_owned()
            } else {
                format!("`{event}`")
            };
            return Some((
                "world.events",
                format!("{event} cannot happen {when}; set `world.time` to \"{only_at}\""),
            ));
        }
    }
    if !world.cavern_monsters.iter().any(|monster| Some(monster) != world.cavern_monsters.first()) {
        let cause = "a world has two of crawdad, giant-shelly and salamander; name two, or all three for the mean over worlds";
        return Some(("world.cavern_monsters", cause.to_owned()));
    }
    match settings.journey_rate {
        Some(_) if world.difficulty != Difficulty::Journey => {
            let cause = format!(
                "this needs `world.difficulty = \"journey\"`, not \"{}\"",
                world.difficulty
            );
            return Some(("world.journey_rate", cause));
        }
        Some(Real(rate)) if rate > 0.0 && rate < 0.1 => {
            return Some((
                "world.journey_rate",
                format!("{rate} is out of range: the slider offers 0, or 0.1 to 10"),
            ));
        }
        _ => {}
    }
    let World { surface, rock, height, .. } = *world;
    if surface > rock || rock > f64::from(height) {
        let written =
            ["world.rock_y", "world.surface_y"].into_iter().find(|key| document.get(key).is_some());
        let cause = format!(
            "out of range: `surface_y` ({surface}), `rock_y` ({rock}) and `height` ({height}) must come in that order"
        );
        return Some((written.unwrap_or("world.height"), cause));
    }
    None
}

/// `written` with the values that `world` took for the keys left out.
pub fn effective_world(written: &WorldSettings, world: &World) -> WorldSettings {
    WorldSettings {
        hardmode: Some(world.hardmode),
        difficulty: Some(world.difficulty),
        for_the_worthy: Some(world.for_the_worthy),
        time: Some(world.time),
        clock: Some(world.clock),
        wind: written.wind.or(Some(Real(world.wind_mph.into()))),
        wave: Some(Whole(world.wave)),
        missing: Some(world.missing.clone()),
        cavern_monsters: Some(world.cavern_monsters.clone()),
        fallen_log: Some(world.has_fallen_log),
        weather: Some(world.weather),
        cloud_alpha: written.cloud_alpha.or(Some(Real(world.cloud_alpha.into()))),
        events: Some(world.events.clone()),
        progress: Some(world.progress.clone()),
        skeletron_defeated: Some(world.skeletron_defeated),
        width: Some(Whole(world.width)),
        height: Some(Whole(world.height)),
        surface_y: Some(Real(world.surface)),
        rock_y: Some(Real(world.rock)),
        spawn_x: Some(Whole(world.spawn_x)),
        ..written.clone()
    }
}

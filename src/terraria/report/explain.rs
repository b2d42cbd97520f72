//! The derivation of a case, from the evaluator and the tables that the engines use.

use std::fmt::Display;

use indexmap::IndexMap;

use super::notes::assumes;
use crate::input::Word;
use crate::model::Section;
use crate::random::Stream;
use crate::terraria::advice::why_no_drop;
use crate::terraria::case::Case;
use crate::terraria::choice::WalkEnd;
use crate::terraria::drops::Drop;
use crate::terraria::exact::{
    AttemptOdds, Choices, DropOdds, PlacedSpawn, PossibleSpawns, SteadyState,
};
use crate::terraria::game::{Compass, Depth, Kind, Loss, LossStage, Player};
use crate::terraria::scenario::with_detected;
use crate::terraria::search::Ending;
use crate::terraria::spawner::Spawner;
use crate::terraria::terrain::Landscape;

/// `explain` lists this many NPCs for an attempt, and this many rows for each.
const MOST_NPCS: usize = 30;
const MOST_ROWS: usize = 3;

pub fn sections(case: &Case, stream: &mut Stream) -> Vec<Section> {
    let spawners = Spawner::all(case, stream);
    let possible = PossibleSpawns::new(case, &spawners);
    let mut sections = vec![world(case)];
    for (player_index, spawner) in spawners.iter().enumerate() {
        sections.push(player(case, player_index, &spawner.surroundings().land));
        sections.extend(chain(case, player_index));
        for odds in possible.attempts.iter().filter(|odds| odds.player_index == player_index) {
            sections.push(search(odds, case.has_fixed_terrain()));
            sections.extend(likeliest(
                case,
                &format!("a placed {} attempt", odds.kind),
                &odds.choices,
            ));
        }
        for (_, choices) in possible.slime_rain.iter().filter(|(index, _)| *index == player_index) {
            sections.extend(likeliest(case, "slime rain", choices));
        }
    }
    sections.extend(drops(&possible, &spawners));
    sections
}

/// For each item, what one kill gives of every enemy that spawns here and drops it.
fn drops(possible: &PossibleSpawns<'_>, spawners: &[Spawner<'_>]) -> Vec<Section> {
    let case = possible.case;
    let spawns = PlacedSpawn::all(possible, &SteadyState::new(possible, spawners), spawners);
    let of_item = |drop: &Drop| {
        let odds = DropOdds::new(drop, &spawns, spawners);
        if odds.items_per_npc.is_empty() && !possible.has_unclassified() {
            return Section { title: why_no_drop(drop, possible, spawners), rows: Vec::new() };
        }
        let mut section = Section::new(
            format!("Drops of {}", drop.name),
            &["from", "items a kill", "kills an item"],
        );
        for (npc, items) in odds.items_per_npc {
            let row = vec![
                case.npcs().enemy_of(npc).name.to_string(),
                format!("{items:.6}"),
                format!("{:.1}", 1.0 / items),
            ];
            if !section.rows.contains(&row) {
                section.rows.push(row);
            }
        }
        section
    };
    case.drops.iter().map(of_item).collect()
}

fn list<T: Display>(items: &[T]) -> String {
    if items.is_empty() {
        "none".to_owned()
    } else {
        items.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
    }
}

fn percent(share: f64) -> String {
    format!("{:.3}%", 100.0 * share)
}

fn one_in(chance: f64) -> String {
    if chance > 0.0 { format!("1 in {:.1}", 1.0 / chance) } else { "never".to_owned() }
}

fn world(case: &Case) -> Section {
    let world = &case.world;
    let title = case.saved_world().map_or_else(
        || "World".to_owned(),
        |saved| {
            format!(
                "World `{}`, from its file unless the scenario says otherwise",
                saved.header.name
            )
        },
    );
    let mut section = Section::new(title, &["setting", "value"]);
    section.row(&[&"rules", &case.rules_name]);
    section.row(&[
        &"size",
        &format!(
            "{} x {}, surface line {}, rock line {}",
            world.width, world.height, world.surface, world.rock
        ),
    ]);
    section.row(&[&"difficulty", &world.difficulty]);
    section.row(&[&"hardmode", &world.hardmode]);
    section.row(&[&"progress", &list(&world.progress)]);
    section.row(&[&"skeletron_defeated", &world.skeletron_defeated]);
    section.row(&[
        &"time and weather",
        &format!(
            "{} ({}), {}, wind {} mph",
            world.time, world.clock, world.weather, world.wind_mph
        ),
    ]);
    section.row(&[&"events", &list(&world.events)]);
    if world.has_moon_event() {
        section.row(&[&"wave", &world.wave]);
    }
    section.row(&[&"missing", &list(&world.missing)]);
    section.row(&[&"cavern_monsters", &list(&world.cavern_monsters)]);
    section.row(&[&"fallen_log", &world.has_fallen_log]);
    section.row(&[&"enemies", &assumes(case)]);
    section
}

fn player(case: &Case, player_index: usize, land: &Landscape) -> Section {
    let (world, player) = (&case.world, &case.players[player_index]);
    let found = case
        .saved_world()
        .map(|saved| with_detected(player.clone(), world, saved, land, &case.rules));
    let detected =
        if found.is_some() { ", as detected unless the scenario says otherwise" } else { "" };
    let mut section =
        Section::new(format!("Player {}{detected}", player_index + 1), &["setting", "value"]);
    let readings =
        format!("{}, {}", Compass::at(player.x, world.width), Depth::at(player.y, world.surface));
    section.row(&[&"position", &format!("x = {}, y = {} ({readings})", player.x, player.y)]);
    let mut row = |setting: &str, value: fn(&Player) -> String| {
        let used = value(player);
        match found.as_ref().map(value).filter(|found| *found != used) {
            Some(found) => section.row(&[&setting, &format!("{used} (detected: {found})")]),
            None => section.row(&[&setting, &used]),
        }
    };
    row("biomes", |player| list(&player.biomes));
    row("effects", |player| list(&player.effects));
    row("town_npcs", |player| player.town_npcs.to_string());
    row("luck", |player| player.luck.to_string());
    section
}

fn chain(case: &Case, player_index: usize) -> Vec<Section> {
    let slots = case.held_slots.unwrap_or(0.0);
    let trace = case
        .rules
        .evaluate(case.situation(player_index), slots as f32)
        .expect("the case's rates were built from this evaluation");
    let mut steps = Section::new(
        format!("Rate chain with {slots} slots occupied"),
        &["step", "rate change", "cap change", "rate", "cap"],
    );
    for (step, rate_and_cap) in &trace.steps {
        steps.row(&[&step.id, &step.rate, &step.cap, &rate_and_cap.rate, &rate_and_cap.cap]);
    }
    let title = match trace.town {
        Some(town) => format!("Town rule `{}`: one branch is drawn each tick", town.id),
        None if trace.branches.is_empty() => {
            "The Journey slider is at 0, so the player is skipped".to_owned()
        }
        None if trace.branches.len() > 1 => {
            "Town rule: off. Bad luck is drawn each tick".to_owned()
        }
        None => "Town rule: off".to_owned(),
    };
    let mut town = Section::new(title, &["branch", "chance", "rate", "cap"]);
    for branch in &trace.branches {
        town.row(&[
            &branch.kind,
            &percent(branch.chance),
            &branch.rate_and_cap.rate,
            &branch.rate_and_cap.cap,
        ]);
    }
    let mut by_occupancy = Section::new(
        "Chance of an attempt in a tick",
        &["slots from", "any", "hostile", "friendly"],
    );
    for band in &case.rates[player_index].bands {
        by_occupancy.row(&[
            &case.held_slots.map_or(band.from.to_f32(), |held| held as f32),
            &one_in(band.attempt_chance()),
            &one_in(band.attempt[Kind::Hostile]),
            &one_in(band.attempt[Kind::Friendly]),
        ]);
    }
    vec![steps, town, by_occupancy]
}

fn search(AttemptOdds { kind, table, .. }: &AttemptOdds, is_fixed: bool) -> Section {
    let sample = if is_fixed { "" } else { ", on the terrain of replicate 1" };
    let title = format!(
        "Search odds for a {kind} attempt{sample}: {:.2} tries on average",
        table.mean_tries()
    );
    let mut odds = Section::new(title, &["outcome", "of tries", "of attempts"]);
    let lands = 1.0 - table.try_failures.iter().map(|(_, chance)| chance).sum::<f64>();
    let finds_spot = table.chance_of(
        |ending| !matches!(ending, Ending::Lost(loss) if loss.stage() == LossStage::Try),
    );
    odds.row(&[&"spot found", &percent(lands.max(0.0)), &percent(finds_spot)]);
    for &loss in Loss::ALL {
        let per_try = table
            .try_failures
            .iter()
            .find(|(failure, _)| *failure == loss)
            .map(|&(_, chance)| chance);
        let per_attempt = table.chance_of(|ending| ending == Ending::Lost(loss));
        if per_attempt > 0.0 || per_try.is_some_and(|chance| chance > 0.0) {
            odds.row(&[
                &format!("lost: {loss}"),
                &per_try.map(percent).unwrap_or_default(),
                &percent(per_attempt),
            ]);
        }
    }
    odds.row(&[&"placed", &"", &percent(table.placed_share())]);
    odds
}

/// The NPCs that these choices give, likeliest first, each with the rows that give it most often.
fn likeliest(case: &Case, of_what: &str, choices: &Choices) -> Option<Section> {
    let mut by_name = IndexMap::<&str, IndexMap<&str, f64>>::new();
    let mut total = 0.0;
    for WalkEnd { row, spawn, chance } in choices.iter().flat_map(|(_, odds)| odds.endings()) {
        let name = spawn.map_or("nothing", |spawn| &case.npcs().enemy_of(spawn.leader).name);
        *by_name.entry(name).or_default().entry(&row.id).or_default() += chance;
        total += chance;
    }
    if !case.names_npcs || total == 0.0 {
        return None;
    }
    let chance_of = |rows: &IndexMap<&str, f64>| rows.values().sum::<f64>();
    by_name.sort_by(|_, a, _, b| chance_of(b).total_cmp(&chance_of(a)));
    let while_empty = if case.stays_empty() { "" } else { ", while nothing is alive" };
    let mut section =
        Section::new(format!("NPCs of {of_what}{while_empty}"), &["npc", "share", "rows"]);
    for (name, rows) in by_name.iter_mut().take(MOST_NPCS) {
        rows.sort_by(|_, a, _, b| b.total_cmp(a));
        let mut ids: Vec<&str> = rows.keys().copied().take(MOST_ROWS).collect();
        ids.extend((rows.len() > MOST_ROWS).then_some("..."));
        section.row(&[name, &percent(chance_of(rows) / total), &ids.join(" ")]);
    }
    if by_name.len() > MOST_NPCS {
        let rest: f64 = by_name.values().skip(MOST_NPCS).map(chance_of).sum();
        section.row(&[&format!("{} more", by_name.len() - MOST_NPCS), &percent(rest / total), &""]);
    }
    Some(section)
}

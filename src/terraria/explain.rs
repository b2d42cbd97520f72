//! The derivation of a case, from the evaluator and the tables that the engines use.

use std::fmt::Display;

use super::case::Case;
use super::notes;
use super::prospect::{Prospect, Route};
use super::search::Ending;
use super::seating::surveyed;
use super::state::Player;
use super::units::{Compass, Depth};
use super::vocabulary::Loss;
use crate::input::Word;
use crate::model::Section;
use crate::random::Stream;

pub fn sections(case: &Case, stream: &mut Stream) -> Vec<Section> {
    let sites = case.sites(stream);
    let prospect = Prospect::new(case, &sites);
    let mut sections = vec![world(case)];
    for seat in 0..case.players.len() {
        sections.push(player(case, seat));
        sections.extend(chain(case, seat));
        sections.extend(
            prospect
                .routes
                .iter()
                .filter(|route| route.seat == seat)
                .flat_map(|route| search(case, route, prospect.is_fixed())),
        );
    }
    sections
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
    section.row(&[&"time and weather", &format!("{}, {}", world.time, world.weather)]);
    section.row(&[&"events", &list(&world.events)]);
    section.row(&[&"enemies", &notes::assumes(case)]);
    section
}

fn player(case: &Case, seat: usize) -> Section {
    let (world, player) = (&case.world, &case.players[seat]);
    let found = case.saved_world().map(|saved| surveyed(player.clone(), world, saved, &case.rules));
    let detected =
        if found.is_some() { ", as detected unless the scenario says otherwise" } else { "" };
    let mut section = Section::new(format!("Player {}{detected}", seat + 1), &["setting", "value"]);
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
    section
}

fn chain(case: &Case, seat: usize) -> Vec<Section> {
    let slots = case.held_slots.unwrap_or(0.0);
    let trace = case
        .rules
        .evaluate(case.situation(seat), slots as f32)
        .expect("the case's ladder was built from this evaluation");
    let mut steps = Section::new(
        format!("Rate chain with {slots} slots occupied"),
        &["step", "rate change", "cap change", "rate", "cap"],
    );
    for (step, pace) in &trace.steps {
        steps.row(&[&step.id, &step.rate, &step.cap, &pace.rate, &pace.cap]);
    }
    let title = match trace.town {
        Some(town) => format!("Town rule `{}`: one branch is drawn each tick", town.id),
        None if trace.branches.is_empty() => {
            "The Journey slider is at 0, so the player is skipped".to_owned()
        }
        None => "Town rule: off".to_owned(),
    };
    let mut town = Section::new(title, &["branch", "chance", "rate", "cap"]);
    for branch in &trace.branches {
        town.row(&[&branch.kind, &percent(branch.chance), &branch.pace.rate, &branch.pace.cap]);
    }
    let mut ladder = Section::new(
        "Chance of an attempt in a tick",
        &["slots from", "any", "hostile", "friendly"],
    );
    for level in &case.ladders[seat].levels {
        ladder.row(&[
            &case.held_slots.map_or(level.from.to_f32(), |held| held as f32),
            &one_in(level.attempt_chance()),
            &one_in(level.attempt[0]),
            &one_in(level.attempt[1]),
        ]);
    }
    vec![steps, town, ladder]
}

fn search(case: &Case, Route { kind, table, .. }: &Route, is_fixed: bool) -> Vec<Section> {
    let sample = if is_fixed { "" } else { ", on the terrain of replicate 1" };
    let title = format!(
        "Search odds for a {kind} attempt{sample}: {:.2} tries on average",
        table.mean_tries()
    );
    let mut odds = Section::new(title, &["outcome", "of tries", "of attempts"]);
    let lands = 1.0 - table.try_failures.iter().map(|(_, chance)| chance).sum::<f64>();
    odds.row(&[
        &"spot found",
        &percent(lands.max(0.0)),
        &percent(
            table
                .chance_of(|ending| !matches!(ending, Ending::Lost(loss) if loss < Loss::OnScreen)),
        ),
    ]);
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
    if !case.uses_pools || table.placed_share() == 0.0 {
        return vec![odds];
    }
    let mut shares = indexmap::IndexMap::<&str, f64>::new();
    for class in &table.classes {
        if let Ending::Placed(mix, _) = class.ending {
            *shares.entry(&case.catalogue.pool(mix).name).or_default() +=
                class.chance / table.placed_share();
        }
    }
    shares.sort_by(|_, a, _, b| b.total_cmp(a));
    let mut pools = Section::new(format!("Pools of placed {kind} attempts"), &["pool", "share"]);
    shares.iter().for_each(|(name, &share)| pools.row(&[name, &percent(share)]));
    vec![odds, pools]
}

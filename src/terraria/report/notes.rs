//! What is said beside Terraria's figures: assumptions, gaps and doubts.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::row_names::{MetricName, player_subject};
use crate::input::Ticks;
use crate::model::{Context, Key};
use crate::terraria::advice::listed;
use crate::terraria::case::{Case, Terrain};
use crate::terraria::choice::BuiltInChoice;
use crate::terraria::conditions::{Fact, KillWord, Meaning, PlayerWord, Question};
use crate::terraria::drops::{Drop, DropRule};
use crate::terraria::exact::{PossibleSpawns, WARMUP_LIFETIMES};
use crate::terraria::game::{Biome, Event, Kind, Lifetime, LifetimeKind, Player};
use crate::terraria::spawner::Spawner;
use crate::terraria::terrain::{Tile, ids, is_buried};
use crate::terraria::warning::Warning;

/// The headline table has room for this many players' own rates.
const MOST_PLAYERS_SHOWN: usize = 3;
/// Every row of a summary repeats the assumptions, so they name no more enemies than this.
const MOST_LIFETIMES_SHOWN: usize = 3;
const MOST_COUNTS_SHOWN: usize = 3;

pub fn context(case: &Case) -> Context {
    let mut lead: Vec<Key> = Vec::new();
    for drop in &case.drops {
        lead.extend(
            [MetricName::Drops, MetricName::WaitMedian, MetricName::WaitP90]
                .map(|metric| metric.key(&drop.name)),
        );
    }
    lead.push(MetricName::Spawns.key("enemies"));
    if case.saved_world().is_some() || !case.edits.is_empty() {
        lead.push(MetricName::ReachableShare.key("all"));
    }
    lead.push(MetricName::Spawns.key("hostile"));
    if (2..=MOST_PLAYERS_SHOWN).contains(&case.players.len()) {
        lead.extend(
            (0..case.players.len()).map(|index| MetricName::Spawns.key(&player_subject(index))),
        );
    }
    let for_several = case.drops.iter().filter(|drop| drop.count > 1).take(MOST_COUNTS_SHOWN);
    let counts = for_several.map(|drop| format!("waits for {} {}", drop.count, drop.name));
    Context {
        rules: case.rules_name.clone(),
        assumes: [assumes(case)].into_iter().chain(counts).collect::<Vec<_>>().join("; "),
        lead,
        headline: MetricName::Spawns.key("hostile"),
        notes: notes(case),
        warnings: case.warnings.iter().map(Warning::to_string).collect(),
        hours: Some(case.duration.0 as f64 / Ticks::HOUR.0 as f64),
        has_spots: case.keeps_spots,
    }
}

pub fn assumes(case: &Case) -> String {
    if let Some(slots) = case.held_slots {
        return format!("slots held at {slots}");
    }
    let is_fixed = case.lifetime_kind == LifetimeKind::Fixed && case.lifetime != Lifetime::Never;
    let mut parts =
        vec![format!("{}lifetime {}", if is_fixed { "fixed " } else { "" }, case.lifetime)];
    let mut own =
        case.npcs().enemies().iter().filter_map(|enemy| Some((&enemy.name, enemy.lifetime?)));
    parts.extend(
        own.by_ref()
            .take(MOST_LIFETIMES_SHOWN)
            .map(|(name, lifetime)| format!("{name} {lifetime}")),
    );
    match own.count() {
        0 => {}
        others => parts.push(format!("{others} more with their own")),
    }
    parts.join("; ")
}

fn notes(case: &Case) -> Vec<String> {
    let follows_table = case.names_npcs && case.rules.built_in_choice != BuiltInChoice::None;
    let in_dungeon = case.players.iter().any(|player| player.is_in(Biome::Dungeon));
    let notes = [
        (
            case.held_slots.is_none(),
            "NPCs do not move or fight here: the lifetime stands for the time until each is killed or gone.",
        ),
        (
            case.held_slots.is_none() && case.has_endless_lives(),
            "With a lifetime of \"never\", figures describe a play that starts empty, not a steady state.",
        ),
        (!case.names_npcs, "Every NPC takes one slot and has no name."),
        (
            follows_table,
            "NPCs are chosen by the game's own ordered rules, with insects at their mean over days. Statues, secret seeds and whatever else spawns outside those rules are left out.",
        ),
        (
            follows_table && in_dungeon && !case.stays_empty(),
            "In the game a Spike Ball keeps another from spawning within 19 tiles; here it does not.",
        ),
        (
            case.world.has(Event::SlimeRain),
            "Slime rain's slimes count as hostile spawns. They make no attempt and no search, so those rows leave them out.",
        ),
        (
            !case.drops.is_empty(),
            "Drops assume that every such enemy is killed. Waits follow from the rate, and may exceed the simulated time.",
        ),
        (
            !matches!(case.terrain, Terrain::Flat) || !case.edits.is_empty(),
            "`reachable_share` is the share of spawns that land in open space connected to the player: any path of tiles without a block counts, within 20 tiles of the spawn area. Drops are not reduced by it.",
        ),
        (
            !case.has_fixed_terrain(),
            "The terrain is smooth noise drawn afresh for each replicate, not the game's world generation.",
        ),
    ];
    let applying =
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned());
    let of_drops = case.drops.iter().flat_map(|drop| drop_notes(drop, case));
    let notes: IndexSet<String> = applying.chain(of_drops).collect();
    notes.into_iter().chain(case.rules.version.caveat.clone()).collect()
}

/// What the figures for one item assume and leave out.
pub fn drop_notes(drop: &Drop, case: &Case) -> Vec<String> {
    let name = &drop.name;
    let asks = |is_word: fn(KillWord) -> bool| {
        let mut tests = drop.rows().iter().flat_map(|row| row.when.terms.iter().flatten());
        tests.any(|test| matches!(test.question, Question::Fact(Fact { meaning: Meaning::Kill(word), .. }) if is_word(word)))
    };
    let mut notes = Vec::new();
    if drop.count > 1 {
        notes.push(format!("The waits for {name} are for {} of them.", drop.count));
    }
    let left_out: Vec<&str> =
        drop.sources_left_out().iter().map(|source| source.enemy.as_str()).collect();
    if !left_out.is_empty() {
        notes.push(format!(
            "{name} also comes from {}, which the figures leave out: only natural spawns count.",
            listed(&left_out, "and")
        ));
    }
    if matches!(drop.rule, DropRule::Table(_)) {
        notes.push("Drops count natural spawns only: summoned bosses, statues and the offspring of enemies are left out.".to_owned());
        if case.rules.built_in_choice == BuiltInChoice::None {
            notes.push("These rules have no table of drops, so that of 1.4.4 is used.".to_owned());
        }
    }
    if asks(|word| {
        !matches!(word, KillWord::Ballooned | KillWord::PumpkinLoot | KillWord::FrostLoot)
    }) {
        notes.push(format!(
            "{name} depends on where an enemy dies, which is taken to be where it spawned."
        ));
    }
    if asks(|word| word == KillWord::SpiritsKilled) {
        notes.push(format!(
            "For {name}, every Dungeon Spirit that rises is taken to be killed and is counted."
        ));
    }
    notes
}

/// What the choice table leaves unclassified in this case, if anything.
pub fn choice_gap(case: &Case) -> Option<&'static str> {
    let is_invaded =
        |index: usize| case.rules.reader(case.situation(index)).is(PlayerWord::Invaded);
    let has_named_invasion =
        Event::NAMED_INVASIONS.iter().any(|&invasion| case.world.has(invasion));
    let at_unnamed_pillar = |player: &Player| {
        player.is_in(Biome::Pillar)
            && !Biome::NAMED_PILLARS.iter().any(|&pillar| player.is_in(pillar))
    };
    if case.rules.built_in_choice == BuiltInChoice::None {
        Some("this rule set")
    } else if case.players.iter().any(at_unnamed_pillar) {
        Some("a plain `pillar` (name one of the pillars, such as `solar-pillar`)")
    } else if case.world.has(Event::Invasion)
        && !has_named_invasion
        && (0..case.players.len()).any(is_invaded)
    {
        Some("a plain `invasion` (name it, such as `goblin-army`)")
    } else {
        None
    }
}

/// Warnings that need the exact odds.
pub fn late_warnings(possible: &PossibleSpawns<'_>, spawners: &[Spawner<'_>]) -> Vec<Warning> {
    let case = possible.case;
    let mut warnings = Vec::new();
    if case.names_npcs && possible.has_unclassified() {
        let gap = choice_gap(case).unwrap_or("some spots here");
        warnings.push(Warning::Unclassified { gap, is_partial: possible.npc_types.len() > 1 });
    }
    let settling = possible.settling_lifetime();
    if case.warmup.is_some_and(|warmup| settling > 1 && warmup.0 < WARMUP_LIFETIMES * settling) {
        warnings.push(Warning::ShortWarmup { lifetimes: WARMUP_LIFETIMES });
    }
    if matches!(case.terrain, Terrain::Grid(..)) {
        for ((number, player), spawner) in (1..).zip(&case.players).zip(spawners) {
            if is_buried(&spawner.surroundings().land, player.x, player.y) {
                warnings.push(Warning::PlayerInGrid { number });
            }
        }
    }
    if case.has_fixed_terrain() && !possible.attempts.is_empty() && possible.spawns.is_empty() {
        warnings.push(Warning::NoLegalSpot);
    }
    if case.world.has(Event::SlimeRain)
        && possible.slime_rain.iter().all(|(_, choices)| choices.is_empty())
    {
        warnings.push(Warning::NoRoomForSlimeRain);
    }
    if possible.has_strays {
        warnings.push(Warning::Strays);
    }
    if case.saved_world().is_some() {
        warnings.extend(unknown_ids(spawners));
    }
    warnings
}

fn unknown_ids(spawners: &[Spawner<'_>]) -> impl Iterator<Item = Warning> + use<> {
    let mut blocks = BTreeSet::new();
    let mut walls = BTreeSet::new();
    for area in spawners.iter().map(|spawner| &spawner.areas[Kind::Hostile]) {
        let mut tiles = vec![Tile::AIR; area.rows.len()];
        for x in area.columns.clone() {
            area.land().read_column(x, area.rows.start, &mut tiles);
            blocks.extend(
                tiles.iter().filter_map(|tile| tile.block()).filter(|&id| id > ids::LAST_BLOCK),
            );
            walls.extend(tiles.iter().map(|tile| tile.wall()).filter(|&id| id > ids::LAST_WALL));
        }
    }
    let blocks = (!blocks.is_empty()).then(|| Warning::UnknownBlocks(blocks.into_iter().collect()));
    let walls = (!walls.is_empty()).then(|| Warning::UnknownWalls(walls.into_iter().collect()));
    blocks.into_iter().chain(walls)
}

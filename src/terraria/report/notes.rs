//! What is said beside Terraria's figures: assumptions, gaps and doubts.

use super::metrics::{DROPS, SPAWNS, WAITS, player_subject};
use crate::input::Ticks;
use crate::model::{Context, Key};
use crate::terraria::case::{Case, Terrain};
use crate::terraria::choice::NpcTypeId;
use crate::terraria::exact::{PossibleSpawns, WARMUP_LIFETIMES};
use crate::terraria::game::{Lifetime, LifetimeKind};
use crate::terraria::search::SearchArea;
use crate::terraria::terrain::{ids, is_buried};

/// The headline table has room for this many players' own rates.
const MOST_PLAYERS_SHOWN: usize = 3;

pub fn context(case: &Case) -> Context {
    let mut lead: Vec<Key> = ["enemies", "hostile"].map(|subject| Key::new(SPAWNS, subject)).into();
    lead.extend(case.drops.iter().flat_map(|drop| {
        [DROPS, WAITS[0].0, WAITS[1].0].map(|metric| Key::new(metric, &drop.name))
    }));
    if (2..=MOST_PLAYERS_SHOWN).contains(&case.players.len()) {
        lead.extend(
            (0..case.players.len())
                .map(|player_index| Key::new(SPAWNS, &player_subject(player_index))),
        );
    }
    let mut warnings = case.warnings.clone();
    if let Some(saved) = case.saved_world() {
        warnings.extend(saved.warnings());
        if saved.format > case.rules.version.world_format.0 {
            warnings.push(format!("The world (format {}) is newer than the rules `{}`; its version of the game may spawn differently.", saved.format, case.rules_name));
        }
    }
    let hours = Some(case.duration.0 as f64 / Ticks::HOUR.0 as f64);
    Context {
        rules: case.rules_name.clone(),
        assumes: assumes(case),
        lead,
        headline: Key::new(SPAWNS, "hostile"),
        notes: notes(case),
        warnings,
        hours,
        has_spots: case.keeps_spots,
    }
}

pub fn assumes(case: &Case) -> String {
    if let Some(slots) = case.held_slots {
        return format!("slots held at {slots}");
    }
    let kind = if case.lifetime_kind == LifetimeKind::Fixed && case.lifetime != Lifetime::Never {
        "fixed "
    } else {
        ""
    };
    let own = case
        .catalogue
        .npc_types
        .iter()
        .filter_map(|npc_type| Some(format!("; {} {}", npc_type.name, npc_type.lifetime?)));
    format!("{kind}lifetime {}{}", case.lifetime, own.collect::<String>())
}

fn notes(case: &Case) -> Vec<String> {
    let measured = case.uses_pools && case.rules.version.measured_pools;
    let notes = [
        (
            case.held_slots.is_none(),
            "NPCs do not move or fight here: the lifetime stands for the time until each is killed or gone.",
        ),
        (
            case.held_slots.is_none() && case.has_endless_lives(),
            "With a lifetime of \"never\", figures describe a play that starts empty, not a steady state.",
        ),
        (!case.uses_pools, "Every NPC takes one slot and has no name."),
        (
            measured,
            "Enemy types come from pools sampled from Terraria 1.4.4.9 in Classic. Their sampling error (`pool_error`) is not in the intervals, and they leave out Expert, luck, wind, holidays and special seeds.",
        ),
        (
            !case.drops.is_empty(),
            "Drops assume that every such enemy is killed. Waits follow from the rate, and may exceed the simulated time.",
        ),
        (
            matches!(case.terrain, Terrain::Generated(_)),
            "The terrain is smooth noise drawn afresh for each replicate, not the game's world generation.",
        ),
    ];
    notes
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, note)| note.to_owned())
        .chain(case.rules.version.caveat.clone())
        .collect()
}

/// Warnings that need the search tables.
pub fn late_warnings(
    case: &Case,
    possible_spawns: &PossibleSpawns<'_>,
    areas: &[[SearchArea<'_>; 2]],
) -> Vec<String> {
    let mut warnings = Vec::new();
    if case.uses_pools && possible_spawns.npc_types.contains(&NpcTypeId::UNCLASSIFIED) {
        let gap = case.pool_gap().unwrap_or("every spot here");
        let rest = if possible_spawns.npc_types.len() > 1 {
            " Figures for named NPCs and drops count only the other spawns."
        } else {
            ""
        };
        warnings.push(format!("The measured pools do not cover {gap}: those spawns are counted as `unclassified`, with one slot each.{rest}"));
    }
    let settling = possible_spawns.settling_lifetime();
    if case.warmup.is_some_and(|warmup| settling > 1 && warmup.0 < WARMUP_LIFETIMES * settling) {
        warnings.push(format!("`run.warmup` is under {WARMUP_LIFETIMES} lifetimes, so the estimates include the empty start. `exact` is for the steady state."));
    }
    if matches!(case.terrain, Terrain::Grid(..)) {
        let buried = (1..)
            .zip(&case.players)
            .zip(areas)
            .filter(|((_, player), [area, _])| is_buried(&area.land, player.x, player.y));
        warnings.extend(buried.map(|((number, _), _)| format!("Player {number} overlaps solid tiles. A player takes 2 x 3 tiles, with `@` at the top left, and all round the grid is rock.")));
    }
    if possible_spawns.is_fixed()
        && !possible_spawns.routes.is_empty()
        && possible_spawns.mixes.is_empty()
    {
        warnings.push(
            "Nothing can spawn here: no search ends on a legal spot. `lost_per_hour` says why."
                .to_owned(),
        );
    }
    if possible_spawns.has_strays {
        warnings.push("Some spots lie so far below that their NPCs despawn at once; they still count as spawns.".to_owned());
    }
    if case.saved_world().is_some() {
        let tiles = || {
            areas.iter().flat_map(|[area, _]| {
                area.columns
                    .clone()
                    .flat_map(move |x| area.rows.clone().map(move |y| area.land.at(x, y)))
            })
        };
        let unknown = |ids: &mut dyn Iterator<Item = u16>, last: u16| {
            ids.filter(|&id| id > last).collect::<std::collections::BTreeSet<u16>>()
        };
        let blocks = unknown(&mut tiles().filter_map(|tile| tile.block()), ids::LAST_BLOCK);
        let walls = unknown(&mut tiles().map(|tile| tile.wall()), ids::LAST_WALL);
        for (what, found, treatment) in [
            ("tile", blocks, "plain blocks were taken as solid and furniture as not"),
            ("wall", walls, "they were taken not to block spawns"),
        ] {
            if !found.is_empty() {
                let listed: Vec<String> = found.iter().take(8).map(u16::to_string).collect();
                warnings.push(format!(
                    "Unknown {what} ids are in range ({}); {treatment}.",
                    listed.join(", ")
                ));
            }
        }
    }
    warnings
}

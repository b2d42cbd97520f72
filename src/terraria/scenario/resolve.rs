//! From a scenario's settings to a case: defaults, the save file, and every check.

use std::sync::Arc;

use super::drops::resolve_drops;
use super::lacking::refuse_what_rules_lack;
use super::player::{effective_player, resolve_player};
use super::settings::{Enemies, PlayerSettings, Settings};
use super::terrain::resolve_terrain;
use super::unused_keys::{clashes, unused_keys};
use super::world::{effective_world, resolve_world};
use crate::input::{Loader, Node, Result, Ticks, naming_rules, rules_name};
use crate::terraria::case::{Case, Terrain};
use crate::terraria::choice::{BuiltInChoice, ChoiceTable};
use crate::terraria::game::{
    Engine, Lifetime, LifetimeKind, NpcTypeId, NpcTypes, Pools, Situation, World,
};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::rule_set::{BUILT_IN, Rules};
use crate::terraria::terrain::{Edit, Landscape, SavedWorld, mod_warning};
use crate::terraria::warning::Warning;

const MAX_PLAYERS: usize = 255;
/// The first save format that 1.4.5 wrote.
const FIRST_1_4_5_FORMAT: i32 = 315;

/// The keys of `[run]` that only Terraria has.
#[derive(Clone, Copy)]
pub struct Timing {
    pub duration: Ticks,
    pub warmup: Option<Ticks>,
    pub engine: Engine,
    pub spots: bool,
}

impl Case {
    /// The case that `settings` describe. They were read from `document`, into which errors point.
    pub fn resolve(
        settings: &Settings,
        timing: Timing,
        document: &Node,
        loader: &Loader<'_>,
    ) -> Result<Self> {
        let terrain = resolve_terrain(&settings.terrain, document, loader)?;
        let saved = if let Terrain::Saved(saved) = &terrain { Some(&**saved) } else { None };
        let (rules, rules_name) = rules_for(saved, document, loader)?;
        refuse_what_rules_lack(settings, &rules, &rules_name, document)?;
        let names_npcs = settings.enemies.pools != Some(Pools::None);
        let choice = choice_table(settings, &rules, document, loader)?;
        if settings.player.len() > MAX_PLAYERS {
            let cause = format!("a world holds at most {MAX_PLAYERS} players");
            return Err(document.error_at(&format!("player.{}", MAX_PLAYERS + 1), cause));
        }
        let alone = [PlayerSettings::default()];
        let written_players =
            if settings.player.is_empty() { &alone[..] } else { &settings.player };
        let world = World {
            players: written_players.len(),
            ..resolve_world(&settings.world, saved, &rules, document)?
        };

        let edits: Arc<[Edit]> =
            Edit::enabled_among(&settings.terrain.edit, &world, document)?.into();
        let land = saved.map(|saved| Landscape::of_world(&saved.map).edited(&edits));

        let mut warnings = unused_keys(settings, &world, &choice);
        let mut players = Vec::new();
        for (index, player) in written_players.iter().enumerate() {
            players.push(resolve_player(
                index,
                player,
                &world,
                saved.zip(land.as_ref()),
                &rules,
                document,
                &mut warnings,
            )?);
        }
        warnings.extend(clashes(&world, &players));
        if let Some(saved) = saved {
            warnings.extend(save_warnings(saved, &rules, &rules_name, document));
        }

        let held_slots = settings.enemies.held_slots.map(|slots| slots.0);
        let rates_of = |player| {
            let reader = rules.reader(Situation { world: &world, player });
            RatesByOccupancy::new(&rules.rate, reader, held_slots.map(|slots| slots as f32))
        };
        let near_players = players.iter().map(|player| player.town_npcs).max().unwrap_or(0);
        let town_npcs = saved.map_or(0, |saved| saved.town_npcs().count() as u32).max(near_players);
        let room = (rules.version.npc_limit.0 as u32).saturating_sub(town_npcs);
        Ok(Self {
            rates: players.iter().map(rates_of).collect::<Result<_>>()?,
            drops: resolve_drops(
                &settings.drop,
                &choice.npcs,
                rules.built_in_choice,
                &world,
                document,
            )?,
            held_alive: held_alive(&settings.enemies.alive, &choice.npcs)
                .map_err(|cause| document.error_at("enemies.alive", cause))?,
            // Held slots stand for everything alive, so they are never short of room.
            room: if held_slots.is_some() { 1_000 } else { room },
            keeps_spots: timing.spots && !matches!(terrain, Terrain::Generated(_)),
            ground: settings.terrain.ground,
            wall: settings.terrain.wall,
            lifetime: settings.enemies.lifetime.unwrap_or(Lifetime::DEFAULT),
            lifetime_kind: settings.enemies.lifetime_kind.unwrap_or(LifetimeKind::Memoryless),
            duration: timing.duration,
            warmup: timing.warmup,
            engine: timing.engine,
            watched: Vec::new(),
            rules,
            rules_name,
            world,
            players,
            terrain,
            edits,
            choice,
            names_npcs,
            held_slots,
            warnings,
        })
    }

    /// The settings that this case was resolved from, with the defaults that it took filled in.
    pub fn effective_settings(&self, written: &Settings) -> Settings {
        let unwritten = PlayerSettings::default();
        let player = |(index, player)| {
            effective_player(written.player.get(index).unwrap_or(&unwritten), player)
        };
        Settings {
            world: effective_world(&written.world, &self.world),
            player: self.players.iter().enumerate().map(player).collect(),
            enemies: Enemies {
                lifetime: Some(self.lifetime),
                lifetime_kind: Some(self.lifetime_kind),
                pools: Some(if self.names_npcs { Pools::BuiltIn } else { Pools::None }),
                ..written.enemies.clone()
            },
            ..written.clone()
        }
    }
}

/// The rules that the scenario names. Failing that, a save of 1.4.5 plays by its own version.
fn rules_for(
    saved: Option<&SavedWorld>,
    document: &Node,
    loader: &Loader<'_>,
) -> Result<(Arc<Rules>, String)> {
    let is_implied = document.child("rules").is_none()
        && saved.is_some_and(|saved| saved.format >= FIRST_1_4_5_FORMAT);
    let naming = if is_implied { &naming_rules("1.4.5", &document.origin)? } else { document };
    Ok((Rules::load(naming, loader)?, rules_name(naming, BUILT_IN)))
}

fn choice_table(
    settings: &Settings,
    rules: &Rules,
    document: &Node,
    loader: &Loader<'_>,
) -> Result<Arc<ChoiceTable>> {
    let names_npcs = settings.enemies.pools != Some(Pools::None);
    let changes_rows =
        rules.changes_choice() || !settings.choice.is_empty() || settings.choice_table.is_some();
    let start =
        if names_npcs || changes_rows { rules.choice() } else { BuiltInChoice::None.table() };
    let mut table = start.amend(document, loader)?;
    if !settings.pool.is_empty() {
        let has_samples = rules.built_in_choice != BuiltInChoice::None;
        Arc::make_mut(&mut table).put_pools_first(&settings.pool, has_samples, document)?;
    }
    // The changes are checked even where names are off, and their NPCs can still be asked about.
    let unnamed = BuiltInChoice::None.table();
    if !names_npcs && !Arc::ptr_eq(&table, &unnamed) {
        let mut unnamed = Arc::unwrap_or_clone(unnamed);
        unnamed.npcs = table.npcs.clone();
        return Ok(Arc::new(unnamed));
    }
    Ok(table)
}

/// Spaces may divide the names too, so the longest run of words that is a name is taken each time.
fn held_alive(written: &[String], npcs: &NpcTypes) -> Result<Vec<NpcTypeId>, String> {
    const MOST_WORDS: usize = 8;
    let mut alive = Vec::new();
    for phrase in written {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        let mut rest = &words[..];
        while !rest.is_empty() {
            let first_name =
                |length: usize| Some((npcs.lookup(&rest[..length].join(" "))?, length));
            let (npc, length) = match (1..=rest.len().min(MOST_WORDS)).rev().find_map(first_name) {
                Some(found) => found,
                None => (npcs.find(&rest.join(" "))?, rest.len()),
            };
            alive.push(npc);
            rest = &rest[length..];
        }
    }
    Ok(alive)
}

fn save_warnings(
    saved: &SavedWorld,
    rules: &Rules,
    rules_name: &str,
    document: &Node,
) -> Vec<Warning> {
    let path =
        document.get("terrain.world").and_then(|node| Some(node.origin.resolve(node.as_text()?)));
    let about_mods = path.and_then(|path| mod_warning(&path));
    let mut warnings: Vec<Warning> =
        saved.warnings().into_iter().chain(about_mods).map(Warning::AboutTheSave).collect();
    if saved.format > rules.version.world_format.0 {
        warnings.push(Warning::SaveIsNewer { format: saved.format, rules: rules_name.to_owned() });
    }
    warnings
}

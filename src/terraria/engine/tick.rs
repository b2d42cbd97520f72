//! The plain reading of the rules: every tick draws the town branch, the roll and each NPC's death,
//! every attempt makes its tries, and every choice walks the table with real rolls.

use rand::Rng;

use super::counts::{Counts, Placement, Span};
use crate::random::{Draw, Stream};
use crate::stats::Spots;
use crate::terraria::case::Case;
use crate::terraria::choice::{Circumstances, Spawn};
use crate::terraria::conditions::ScanCache;
use crate::terraria::game::{Kind, LifetimeKind, NpcTypeId, Slots, Spot};
use crate::terraria::search::{Ending, PlayersInRange};
use crate::terraria::spawner::Spawner;

/// A living NPC.
struct Npc {
    npc_type: NpcTypeId,
    in_range: PlayersInRange,
    death: Death,
}

enum Death {
    /// In each tick.
    ByChance(f64),
    /// At the end of this tick.
    AtTick(u64),
}

/// The `tick` engine.
pub struct Tick<'a> {
    case: &'a Case,
    alive: Vec<Npc>,
    /// Each player's, as they stood when this tick began.
    slots: Vec<Slots>,
    now: u64,
    /// Somebody died in the last tick.
    skips_spawning: bool,
    is_measuring: bool,
    scans: Vec<ScanCache>,
    /// Over all its plays.
    pub spots: Spots,
}

impl<'a> Tick<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            alive: Vec::new(),
            slots: Vec::new(),
            now: 0,
            skips_spawning: false,
            is_measuring: false,
            scans: Vec::new(),
            spots: Spots::default(),
        }
    }

    pub fn play(
        &mut self,
        spawners: &[Spawner<'_>],
        span: Span,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        self.alive.clear();
        self.slots = vec![Slots(0); spawners.len()];
        self.now = 0;
        self.skips_spawning = false;
        if self.scans.is_empty() || !self.case.has_fixed_terrain() {
            self.scans = spawners.iter().map(|_| ScanCache::default()).collect();
        }
        for (ticks, is_measuring) in [(span.warmup, false), (span.measured, true)] {
            self.is_measuring = is_measuring;
            counts.clear();
            for _ in 0..ticks {
                self.tick(spawners, counts, stream);
            }
        }
    }

    fn tick(&mut self, spawners: &[Spawner<'_>], counts: &mut Counts, stream: &mut Stream) {
        for ((player, rates), &slots) in
            counts.players.iter_mut().zip(&self.case.rates).zip(&self.slots)
        {
            player.slot_ticks += u64::from(slots.0);
            player.band_ticks[rates.index_at(slots)] += 1;
        }
        let before = self.alive.len();
        if !self.skips_spawning {
            for (player_index, spawner) in spawners.iter().enumerate() {
                self.rain_slime(player_index, spawner, counts, stream);
                let Some(kind) = self.roll(player_index, stream) else { continue };
                if self.attempt(player_index, kind, spawner, counts, stream) {
                    break;
                }
            }
        }
        let with_newborn = self.alive.len();
        self.alive.retain(|npc| match npc.death {
            Death::ByChance(chance) => !stream.chance(chance),
            Death::AtTick(last) => self.now < last,
        });
        self.skips_spawning = self.alive.len() < with_newborn;
        if self.skips_spawning || with_newborn > before {
            self.count_slots();
        }
        self.now += 1;
    }

    fn count_slots(&mut self) {
        for (player_index, slots) in self.slots.iter_mut().enumerate() {
            let in_range = self.alive.iter().filter(|npc| npc.in_range.contains(player_index));
            *slots = Slots(in_range.map(|npc| self.case.slots_of(npc.npc_type).0).sum());
        }
    }

    /// Draws a branch of the town rule, and makes its roll.
    fn roll(&self, player_index: usize, stream: &mut Stream) -> Option<Kind> {
        let mut left = stream.unit();
        for branch in &self.case.rates[player_index].at(self.slots[player_index]).rolls {
            left -= branch.chance;
            if left < 0.0 {
                return (stream.next_u64() < branch.limit).then_some(branch.kind);
            }
        }
        None
    }

    fn rain_slime(
        &mut self,
        player_index: usize,
        spawner: &Spawner<'_>,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        let Some((rain, circumstances)) = &spawner.slime_rain else { return };
        let slots =
            self.case.held_slots.map_or(self.slots[player_index].to_f32(), |held| held as f32);
        if stream.chance(rain.roll_chance(slots))
            && let Some(spot) = rain.try_once(stream)
        {
            let spawn = self.choose(player_index, spawner, circumstances, spot, stream);
            self.create(
                player_index,
                Kind::Hostile,
                spawn,
                rain.range_finder.at(spot.x, spot.y),
                counts,
            );
        }
    }

    /// Returns whether a spot was found, which ends the tick for everyone.
    fn attempt(
        &mut self,
        player_index: usize,
        kind: Kind,
        spawner: &Spawner<'_>,
        counts: &mut Counts,
        stream: &mut Stream,
    ) -> bool {
        let area = &spawner.areas[kind];
        let (ending, spot, tries) = area.search(stream);
        counts.players[player_index].attempts[kind] += 1;
        counts.tries += u64::from(tries);
        let in_range = match ending {
            Ending::Placed(in_range) => in_range,
            Ending::Lost(loss) => {
                counts.lost[loss as usize] += 1;
                return false;
            }
        };
        counts.placed += 1;
        counts.placement.add(&Placement::of(spot, area.player()), 1);
        if self.case.keeps_spots && self.is_measuring {
            self.spots.add(spot.x, spot.y, 1);
        }
        let spawn = self.choose(player_index, spawner, &spawner.circumstances[kind], spot, stream);
        self.create(player_index, kind, spawn, in_range, counts);
        true
    }

    fn choose(
        &mut self,
        player_index: usize,
        spawner: &Spawner<'_>,
        circumstances: &Circumstances,
        spot: Spot,
        stream: &mut Stream,
    ) -> Option<Spawn> {
        let alive =
            |npc_type| self.alive.iter().filter(|npc| npc.npc_type == npc_type).count() as u32;
        spawner.roll_choice(circumstances, spot, &alive, &mut self.scans[player_index], stream)
    }

    fn create(
        &mut self,
        player_index: usize,
        kind: Kind,
        spawn: Option<Spawn>,
        in_range: PlayersInRange,
        counts: &mut Counts,
    ) {
        let (spawn, created) = match self.case.admit(spawn.as_ref(), self.alive.len()) {
            Ok(admitted) => admitted,
            Err(loss) => return counts.lost[loss as usize] += 1,
        };
        counts.add_spawns(player_index, kind, spawn, created, 1);
        if self.case.held_slots.is_some() {
            return;
        }
        for npc_type in spawn.npcs().take(created) {
            let lifetime = self.case.lifetime_of(npc_type, &in_range);
            let death = match (lifetime.ticks(), self.case.lifetime_kind) {
                (Some(ticks), LifetimeKind::Fixed) => Death::AtTick(self.now + ticks - 1),
                _ => Death::ByChance(lifetime.death_chance()),
            };
            self.alive.push(Npc { npc_type, in_range, death });
        }
    }
}

//! Boils a case down to the lane loop's tables.

use pulp::Arch;

use super::cohort::Packing;
use super::streams::LARGEST_EXPONENTIAL;
use super::tables::{Entry, LifetimeScales, NEVER, PartyRates, RollChances, Tables};
use crate::input::Word;
use crate::random::Alias;
use crate::terraria::choice::Spawn;
use crate::terraria::engine::lifetimes::{LifetimeOdds, hazard};
use crate::terraria::engine::outcomes::{Choice, Newborn, Outcome, Outcomes, Placed};
use crate::terraria::exact::PossibleSpawns;
use crate::terraria::game::{ByKind, Kind, LifetimeKind, NpcTypeId};
use crate::terraria::rate::OccupancyBand;

/// A case that the lane loop can play.
pub struct Lanes {
    /// The instruction set, which changes no result.
    pub arch: Arch,
    /// Its entries are the outcomes in order, and then one for a tick with several candidates.
    pub(super) tables: Tables,
    pub(super) players: Vec<Candidacy>,
    /// By the index of each NPC type: whether some choice depends on how many of it are alive.
    pub(super) is_watched: Vec<bool>,
}

/// A player's part in the candidate ticks.
pub struct Candidacy {
    /// An index into [`Tables::parties`].
    pub party: usize,
    /// Of being a candidate in a tick: the greatest chance that they ever have of an attempt.
    pub chances: ByKind<f64>,
    /// The chances that at least 0, 1 and 2 of the players after them are candidates.
    pub later: [f64; 3],
}

impl Candidacy {
    pub fn chance(&self) -> f64 {
        self.chances.iter().sum()
    }

    /// [`Self::later`], with this player too.
    pub fn at_least(&self) -> [f64; 3] {
        let with = |count: usize| {
            self.chance() * self.later[count - 1] + (1.0 - self.chance()) * self.later[count]
        };
        [1.0, with(1), with(2)]
    }
}

impl Lanes {
    /// `None` under slime rain, whose chance changes with every thirtieth of a slot; if an NPC may
    /// not fit in a word; and for the rare mod or crowd of players that the tables cannot describe.
    pub fn new(possible: &PossibleSpawns<'_>, outcomes: &Outcomes<'_>) -> Option<Self> {
        let case = possible.case;
        let for_sums = packing(most_slots(possible, outcomes), possible, outcomes);
        let for_one_npc = || packing(heaviest_npc(possible, outcomes), possible, outcomes);
        let packing = for_sums.or_else(for_one_npc)?;
        let (players, parties) = players_and_parties(outcomes);
        let fits = possible.slime_rain.is_empty()
            && players.iter().all(|player| player.chance() <= 1.0)
            && outcomes.cohorts.len() < Entry::COHORT.full() as usize
            && parties.len() * Kind::ALL.len() < Entry::ROLL.full() as usize;
        if !fits {
            return None;
        }
        let is_watched = watched_types(outcomes);

        let [_, any, several] = players[0].at_least();
        let mut weights = lone_weights(&players, outcomes);
        let mut entries = entries_of(outcomes, &is_watched);
        for (entry, outcome) in entries.iter_mut().zip(&outcomes.list) {
            *entry = entry.thinned_by(roll_id(players[outcome.player_index].party, outcome.kind));
        }
        let most_companions = entries.iter().map(Entry::companions).max().unwrap_or(0);
        // With no candidates at all, the table is never used but must still be whole.
        weights.push(if any > 0.0 { several } else { 1.0 });
        entries.push(Entry::without_npc(Entry::RARE).thinned_by(Entry::ROLL.full()));
        let columns = (entries.len() + 1).next_power_of_two().max(Tables::LEAST_ENTRIES);
        weights.resize(columns, 0.0);
        entries.resize(columns, Entry::without_npc(Entry::NO_NPC));

        let tables = Tables {
            gap_scale: (1.0 / hazard(any)) as f32,
            columns: Alias::new(weights).packed(),
            fields: entries.iter().map(|entry| entry.fields).collect(),
            lifetime_scales: LifetimeScales::of(&entries),
            has_fixed_lifetimes: case.lifetime_kind == LifetimeKind::Fixed,
            packing,
            sum_fits: for_sums.is_some(),
            // Strays take no slots, and go in the first.
            cohorts: outcomes.cohorts.len().max(1),
            parties,
            nearly_full: case.room.saturating_sub(most_companions),
        };
        Some(Self { arch: Arch::new(), tables, players, is_watched })
    }
}

/// The split of a word that holds so many hundredths of a slot and any lifetime, if there is one.
fn packing(slots: u64, possible: &PossibleSpawns<'_>, outcomes: &Outcomes<'_>) -> Option<Packing> {
    let packing = Packing::for_slots(slots)?;
    let fits = |npc: Newborn| match npc.lifetime {
        LifetimeOdds::Exactly(ticks) => ticks <= packing.most_ticks().into(),
        LifetimeOdds::Geometric { scale } => {
            scale * f64::from(LARGEST_EXPONENTIAL) + 1.0 < packing.most_ticks().into()
        }
        LifetimeOdds::Endless => false,
    };
    let mut npcs = possible.npc_types.iter().filter_map(|&id| outcomes.newborn(id, Some(0)));
    npcs.all(fits).then_some(packing)
}

/// In hundredths.
fn slots_of(npc_type: NpcTypeId, outcomes: &Outcomes<'_>) -> u64 {
    outcomes.newborn(npc_type, Some(0)).map_or(0, |npc| npc.slots.0.into())
}

fn heaviest_npc(possible: &PossibleSpawns<'_>, outcomes: &Outcomes<'_>) -> u64 {
    possible.npc_types.iter().map(|&id| slots_of(id, outcomes)).max().unwrap_or(0)
}

/// A bound on the slots of one cohort, in hundredths.
fn most_slots(possible: &PossibleSpawns<'_>, outcomes: &Outcomes<'_>) -> u64 {
    let case = possible.case;
    let full_world = u64::from(case.room.max(1)) * heaviest_npc(possible, outcomes);

    // A cohort grows only while the player who spawns into it has room, if it takes their slots.
    let spawn_slots = |spawn: &Spawn| spawn.npcs().map(|id| slots_of(id, outcomes)).sum::<u64>();
    let heaviest_spawn = possible.spawns.iter().flatten().map(spawn_slots).max().unwrap_or(0);
    let bound = |outcome: &Outcome| match outcome.result {
        Ok(Placed { cohort: Some(cohort), .. })
            if outcomes.cohorts[cohort].contains(outcome.player_index) =>
        {
            u64::from(capped_from(&case.rates[outcome.player_index].bands)) + heaviest_spawn
        }
        Ok(Placed { cohort: Some(_), .. }) => u64::MAX,
        _ => 0,
    };
    outcomes.list.iter().map(bound).max().unwrap_or(0).min(full_world)
}

/// The slots from which no attempt is ever made.
fn capped_from(bands: &[OccupancyBand]) -> u32 {
    bands.iter().rev().take_while(|band| band.is_capped()).last().map_or(NEVER, |band| band.from.0)
}

fn roll_id(party: usize, kind: Kind) -> u32 {
    (party * Kind::ALL.len() + kind as usize) as u32
}

fn players_and_parties(outcomes: &Outcomes<'_>) -> (Vec<Candidacy>, Vec<PartyRates>) {
    let mut players = Vec::new();
    let mut parties: Vec<PartyRates> = Vec::new();
    let mut later = [1.0, 0.0, 0.0];
    for (player_index, rates) in outcomes.case.rates.iter().enumerate().rev() {
        let mut chances = ByKind::<f64>::default();
        for &kind in Kind::ALL {
            chances[kind] = rates.bands.iter().map(|band| band.attempt[kind]).fold(0.0, f64::max);
        }
        let in_range = |&cohort: &usize| outcomes.cohorts[cohort].contains(player_index);
        let cohorts: Vec<usize> = (0..outcomes.cohorts.len()).filter(in_range).collect();
        let as_party = |party| party_rates(party, cohorts.clone(), &rates.bands, &chances);
        let party = (0..parties.len())
            .find(|&party| parties[party].cohorts == cohorts && parties[party] == as_party(party))
            .unwrap_or_else(|| {
                parties.push(as_party(parties.len()));
                parties.len() - 1
            });
        let player = Candidacy { party, chances, later };
        later = player.at_least();
        players.push(player);
    }
    players.reverse();
    (players, parties)
}

fn party_rates(
    party: usize,
    cohorts: Vec<usize>,
    bands: &[OccupancyBand],
    candidate_chances: &ByKind<f64>,
) -> PartyRates {
    let roll = |&kind: &Kind| {
        let chance = |band: &OccupancyBand| {
            (band.attempt[kind] / candidate_chances[kind] * f64::from(Tables::CERTAIN)).round()
                as u32
        };
        let change = |pair: &[OccupancyBand]| {
            (pair[1].from.0, chance(&pair[1]).wrapping_sub(chance(&pair[0])))
        };
        RollChances {
            id: roll_id(party, kind),
            first: chance(&bands[0]),
            changes: bands.windows(2).map(change).filter(|&(_, by)| by != 0).collect(),
        }
    };
    let cap_bands = bands.iter().skip_while(|band| band.blocked == 0.0 && !band.is_capped());
    PartyRates {
        cohorts,
        rolls: Kind::ALL.iter().filter(|&&kind| candidate_chances[kind] > 0.0).map(roll).collect(),
        cap_bands: cap_bands.map(|band| band.from.0).collect(),
        capped_from: capped_from(bands),
    }
}

fn watched_types(outcomes: &Outcomes<'_>) -> Vec<bool> {
    let mut is_watched = vec![false; outcomes.case.npcs().ids().len()];
    for outcome in &outcomes.list {
        if let Ok(Placed { choice: Choice::Varying(varying), .. }) = &outcome.result {
            for npc_type in varying.odds.watched() {
                is_watched[npc_type.index()] = true;
            }
        }
    }
    is_watched
}

/// For each outcome, the chance of a tick that holds it and has no other candidate.
fn lone_weights(players: &[Candidacy], outcomes: &Outcomes<'_>) -> Vec<f64> {
    let mut no_other = Vec::new();
    let mut none_earlier = 1.0;
    for player in players {
        no_other.push(none_earlier * (1.0 - player.later[1]));
        none_earlier *= 1.0 - player.chance();
    }
    let weight = |&Outcome { player_index, kind, chance, .. }: &Outcome| {
        no_other[player_index] * players[player_index].chances[kind] * chance
    };
    outcomes.list.iter().map(weight).collect()
}

/// One for each outcome.
fn entries_of(outcomes: &Outcomes<'_>, is_watched: &[bool]) -> Vec<Entry> {
    let entry = |outcome| entry_of(outcome, outcomes, is_watched);
    let mut entries: Vec<Entry> = outcomes.list.iter().map(entry).collect();
    // A companion takes the lifetime that was drawn for a later candidate, so that must do for any NPC.
    if let LifetimeScales::ByEntry(_) = LifetimeScales::of(&entries) {
        for entry in entries.iter_mut().filter(|entry| entry.companions() > 0) {
            *entry = Entry::without_npc(Entry::RARE);
        }
    }
    entries
}

/// Vector code plays what brings no NPC, or a few that are alike and that no choice watches.
fn entry_of(outcome: &Outcome, outcomes: &Outcomes<'_>, is_watched: &[bool]) -> Entry {
    let (spawn, cohort) = match &outcome.result {
        Ok(Placed { choice: Choice::Fixed(Some(spawn)), cohort }) => (spawn, *cohort),
        Ok(Placed { choice: Choice::Varying(_), .. }) => return Entry::without_npc(Entry::RARE),
        Ok(Placed { choice: Choice::Fixed(None), .. }) | Err(_) => {
            return Entry::without_npc(Entry::NO_NPC);
        }
    };
    let leader = outcomes.newborn(spawn.leader, cohort);
    let is_plain =
        |id: NpcTypeId| !is_watched[id.index()] && outcomes.newborn(id, cohort) == leader;
    let companions = spawn.companions.len() as u32;
    if companions > Entry::COMPANIONS.full() || !spawn.npcs().all(is_plain) {
        return Entry::without_npc(Entry::RARE);
    }
    let companions = Entry::COMPANIONS.holding(companions);
    let Some(Newborn { slots, lifetime }) = leader else {
        return Entry::without_npc(Entry::NO_NPC | companions);
    };
    let lifetime_scale = match lifetime {
        LifetimeOdds::Geometric { scale } => scale as f32,
        LifetimeOdds::Exactly(1) => 0.0,
        LifetimeOdds::Exactly(ticks) => ticks as f32 - 0.5,
        LifetimeOdds::Endless => unreachable!("an endless life has no packing"),
    };
    let cohort = Entry::COHORT.holding(cohort.unwrap_or(0) as u32);
    Entry { lifetime_scale, fields: Entry::SLOTS.holding(slots.0) | cohort | companions }
}

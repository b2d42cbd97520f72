//! Every way for an attempt to end, with its exact odds, made ready for drawing.

use std::ops::Range;

use indexmap::IndexSet;

use super::counts::Counts;
use super::lifetimes::LifetimeOdds;
use super::searches::Searches;
use super::varying::VaryingChoice;
use crate::random::{Alias, Stream};
use crate::stats::Spots;
use crate::terraria::case::Case;
use crate::terraria::choice::Spawn;
use crate::terraria::exact::{AttemptOdds, Choices};
use crate::terraria::game::{ByKind, Kind, Loss, NpcTypeId, Slots};
use crate::terraria::search::{Ending, PlayersInRange};

/// One way for an attempt to end.
pub struct Outcome {
    pub player_index: usize,
    pub kind: Kind,
    /// Given the attempt.
    pub chance: f64,
    pub result: Result<Placed, Lost>,
}

/// A search that found a spot.
pub struct Placed {
    /// The players in range of it, as an index into [`Outcomes::cohorts`]; `None` if there are none.
    pub cohort: Option<usize>,
    pub choice: Choice,
}

/// What spawns at a spot.
pub enum Choice {
    /// `None` is nothing.
    Fixed(Option<Spawn>),
    Varying(Box<VaryingChoice>),
}

/// A search that found none.
pub struct Lost {
    loss: Loss,
    /// The index of its table of tries.
    tries: usize,
}

/// The outcomes of one player's attempts of one kind, or of their slime rain.
pub struct Source {
    /// Their place in [`Outcomes::list`].
    outcomes: Range<usize>,
    pick: Alias,
    /// The sum of their chances. Slime rain's leave out the rolls that find no room.
    pub chance: f64,
}

impl Source {
    /// An index into [`Outcomes::list`].
    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> usize {
        self.outcomes.start + self.pick.sample(stream)
    }
}

/// Where one player's NPCs come from. What cannot happen is `None`.
#[derive(Default)]
pub struct Sources {
    pub attempts: ByKind<Option<Source>>,
    pub slime_rain: Option<Source>,
}

/// What a loop needs to know of a new NPC.
#[derive(Clone, Copy, PartialEq)]
pub struct Newborn {
    pub slots: Slots,
    pub lifetime: LifetimeOdds,
}

impl Newborn {
    /// An NPC that is near no player despawns at once.
    const STRAY: Self = Self { slots: Slots(0), lifetime: LifetimeOdds::INSTANT };
}

/// The NPCs of one play, however a loop keeps them.
pub trait Living {
    /// It need only be right for the types that some [`Choice::Varying`] watches.
    fn count_of(&self, npc_type: NpcTypeId) -> u32;

    /// How many are alive, or any other number if both are at most `spare`.
    fn total_if_over(&self, spare: usize) -> usize;

    /// `lifetime` is in ticks.
    fn add(&mut self, npc_type: NpcTypeId, cohort: Option<usize>, slots: Slots, lifetime: u64);
}

/// What has been counted of one play.
pub struct Play {
    pub counts: Counts,
    /// How often each outcome came up.
    hits: Vec<u64>,
}

impl Play {
    pub fn new(case: &Case) -> Self {
        Self { counts: Counts::new(case), hits: Vec::new() }
    }

    /// Begins to count afresh, as at the start of a warm-up and at its end.
    pub fn clear(&mut self, outcomes: &Outcomes<'_>) {
        self.counts.clear();
        self.hits.clear();
        self.hits.resize(outcomes.list.len(), 0);
    }
}

/// How often searches have ended on each spot: by source, then by spot.
#[derive(Default)]
pub struct Landed(Vec<Vec<u64>>);

/// All that can come of a case's attempts on one terrain.
pub struct Outcomes<'a> {
    pub case: &'a Case,
    pub list: Vec<Outcome>,
    /// By player.
    pub sources: Vec<Sources>,
    /// Each set of players that an NPC can take slots from. The NPCs of one set are a cohort.
    pub cohorts: IndexSet<PlayersInRange>,
    /// The same sets, as lists of the players' indices.
    pub cohort_players: Vec<Vec<usize>>,
    /// With the outcomes that each gives.
    searches: Vec<(Range<usize>, Searches)>,
    /// By the index of each type, for those that can spawn.
    newborn: Vec<Option<Newborn>>,
}

impl<'a> Outcomes<'a> {
    /// `slime_rain` has the index of each player under it, and the odds of one of its rolls.
    pub fn new(case: &'a Case, attempts: &[AttemptOdds], slime_rain: &[(usize, Choices)]) -> Self {
        let mut outcomes = Self {
            case,
            list: Vec::new(),
            sources: case.players.iter().map(|_| Sources::default()).collect(),
            cohorts: IndexSet::new(),
            cohort_players: Vec::new(),
            searches: Vec::new(),
            newborn: vec![None; case.npcs().ids().len()],
        };
        for &AttemptOdds { player_index, kind, ref table, ref choices } in attempts {
            let first = outcomes.list.len();
            for class in &table.classes {
                if let Ending::Lost(loss) = class.ending {
                    let result = Err(Lost { loss, tries: class.tries });
                    outcomes.list.push(Outcome {
                        player_index,
                        kind,
                        chance: class.chance,
                        result,
                    });
                }
            }
            outcomes.add_choices(player_index, kind, choices);
            outcomes.sources[player_index].attempts[kind] = outcomes.source_from(first);
            let searches = Searches::new(table, &case.players[player_index]);
            outcomes.searches.push((first..outcomes.list.len(), searches));
        }
        for (player_index, choices) in slime_rain {
            let first = outcomes.list.len();
            outcomes.add_choices(*player_index, Kind::Hostile, choices);
            outcomes.sources[*player_index].slime_rain = outcomes.source_from(first);
        }
        outcomes
    }

    fn add_choices(&mut self, player_index: usize, kind: Kind, choices: &Choices) {
        for (in_range, odds) in choices {
            let cohort = (!in_range.is_empty()).then(|| self.cohort_of(in_range));
            let mut add = |choice, chance| {
                let result = Ok(Placed { cohort, choice });
                self.list.push(Outcome { player_index, kind, chance, result });
            };
            for (spawn, chance) in &odds.fixed {
                add(Choice::Fixed(spawn.clone()), *chance);
            }
            if odds.varying_chance > 0.0 {
                let varying = VaryingChoice::new(odds.clone());
                add(Choice::Varying(Box::new(varying)), odds.varying_chance);
            }
            let case = self.case;
            for npc_type in odds.possible().flatten().flat_map(Spawn::npcs) {
                self.newborn[npc_type.index()].get_or_insert_with(|| Newborn {
                    slots: case.slots_of(npc_type),
                    lifetime: LifetimeOdds::new(case.usual_lifetime(npc_type), case.lifetime_kind),
                });
            }
        }
    }

    fn cohort_of(&mut self, in_range: &PlayersInRange) -> usize {
        let (cohort, is_new) = self.cohorts.insert_full(*in_range);
        if is_new {
            self.cohort_players.push(in_range.indices().collect());
        }
        cohort
    }

    /// The source of the outcomes from `first` on, if there are any.
    fn source_from(&self, first: usize) -> Option<Source> {
        let chances = || self.list[first..].iter().map(|outcome| outcome.chance);
        let chance: f64 = chances().sum();
        let outcomes = first..self.list.len();
        (chance > 0.0).then(|| Source { outcomes, pick: Alias::new(chances()), chance })
    }

    /// `None` under held slots, where nothing stays.
    #[inline]
    pub fn newborn(&self, npc_type: NpcTypeId, cohort: Option<usize>) -> Option<Newborn> {
        match cohort {
            _ if self.case.held_slots.is_some() => None,
            Some(_) => self.newborn[npc_type.index()],
            None => Some(Newborn::STRAY),
        }
    }

    /// Plays one outcome. Returns whether it found a spot.
    #[inline]
    pub fn play(
        &self,
        index: usize,
        living: &mut impl Living,
        play: &mut Play,
        stream: &mut Stream,
    ) -> bool {
        play.hits[index] += 1;
        let Outcome { player_index, kind, ref result, .. } = self.list[index];
        let Ok(Placed { cohort, choice }) = result else { return false };
        let spawn = match choice {
            Choice::Fixed(spawn) => spawn.as_ref(),
            Choice::Varying(varying) => varying.draw(&|npc_type| living.count_of(npc_type), stream),
        };
        let wanted = spawn.map_or(0, |spawn| 1 + spawn.companions.len());
        let alive = living.total_if_over((self.case.room as usize).saturating_sub(wanted));
        match self.case.admit(spawn, alive) {
            Err(loss) => play.counts.lost[loss as usize] += 1,
            Ok((spawn, created)) => {
                play.counts.add_spawns(player_index, kind, spawn, created, 1);
                for npc_type in spawn.npcs().take(created) {
                    if let Some(Newborn { slots, lifetime }) = self.newborn(npc_type, *cohort) {
                        living.add(npc_type, *cohort, slots, lifetime.draw(stream));
                    }
                }
            }
        }
        true
    }

    /// Counts an outcome that a loop has played by itself so many times. It must be a lost search,
    /// nothing, or a fixed spawn for which the world had room.
    #[inline]
    pub fn count(&self, index: usize, times: u64, play: &mut Play) {
        play.hits[index] += times;
        let Outcome { player_index, kind, ref result, .. } = self.list[index];
        if let Ok(Placed { choice: Choice::Fixed(spawn), .. }) = result {
            match spawn {
                Some(spawn) => {
                    let created = 1 + spawn.companions.len();
                    play.counts.add_spawns(player_index, kind, spawn, created, times);
                }
                None => play.counts.lost[Loss::Nothing as usize] += times,
            }
        }
    }

    /// Ends a play: counts its attempts and lost searches, and draws their spots and tries.
    pub fn finish(&self, play: &mut Play, Landed(landed): &mut Landed, stream: &mut Stream) {
        let Play { counts, hits } = play;
        landed.resize(self.searches.len(), Vec::new());
        for ((outcomes, searches), landed) in self.searches.iter().zip(landed) {
            let mut undrawn = searches.none_undrawn();
            for (outcome, &times) in self.list[outcomes.clone()].iter().zip(&hits[outcomes.clone()])
            {
                counts.players[outcome.player_index].attempts[outcome.kind] += times;
                match outcome.result {
                    Ok(_) => undrawn.placed += times,
                    Err(Lost { loss, tries }) => {
                        counts.lost[loss as usize] += times;
                        undrawn.lost[tries] += times;
                    }
                }
            }
            searches.draw(undrawn, counts, landed, stream);
        }
    }

    /// The spots that [`Self::finish`] has drawn.
    pub fn spots(&self, Landed(landed): &Landed) -> Spots {
        let mut spots = Spots::default();
        for ((_, searches), landed) in self.searches.iter().zip(landed) {
            searches.add_spots(landed, &mut spots);
        }
        spots
    }
}

//! The plain reading: every tick draws the town branch, the roll and each NPC's death, and every
//! attempt makes its tries.

use rand::Rng;

use super::population::{Npc, Population};
use super::{Counts, Placement, Span};
use crate::model::{Draw, Stream, threshold};
use crate::stats::Spots;
use crate::terraria::case::Case;
use crate::terraria::rules::Level;
use crate::terraria::search::{Ending, Site};
use crate::terraria::vocabulary::{Kind, LifetimeKind};

pub struct Tick<'a> {
    case: &'a Case,
    population: Population<'a>,
    alive: Vec<(Fate, Npc)>,
    now: u64,
    skips: bool,
    pub spots: Spots,
}

#[derive(Clone, Copy)]
enum Fate {
    /// Dies in any tick whose draw is below this.
    Chance(u64),
    /// Dies at the end of this tick.
    At(u64),
}

impl Fate {
    #[inline(always)]
    fn strikes(self, now: u64, stream: &mut Stream) -> bool {
        match self {
            Self::Chance(below) => stream.next_u64() < below,
            Self::At(tick) => now == tick,
        }
    }
}

/// The kind of attempt that a player makes this tick, if any.
#[inline(always)]
fn roll(level: &Level, stream: &mut Stream) -> Option<Kind> {
    let &(branch, has_room) = match level.branches.as_slice() {
        [only] => only,
        branches => {
            let mut left = stream.unit();
            branches.iter().find(|(branch, _)| {
                left -= branch.chance;
                left < 0.0
            })?
        }
    };
    (has_room && stream.below(branch.pace.rate as usize) == 0).then_some(branch.kind)
}

impl<'a> Tick<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            population: Population::new(case),
            alive: Vec::with_capacity(case.room as usize),
            now: 0,
            skips: false,
            spots: Spots::default(),
        }
    }

    /// `sites` has each player's site for each kind of attempt.
    pub fn play(
        &mut self,
        sites: &[[Site<'_>; 2]],
        span: Span,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        self.population.clear();
        self.alive.clear();
        (self.now, self.skips) = (0, false);
        let spots = std::mem::take(&mut self.spots);
        self.run(sites, span.warmup, counts, stream);
        self.spots = spots;
        counts.clear();
        self.run(sites, span.measured, counts, stream);
    }

    fn run(
        &mut self,
        sites: &[[Site<'_>; 2]],
        ticks: u64,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        for _ in 0..ticks {
            self.population.spend(1, counts);
            if !self.skips {
                for (seat, sites) in sites.iter().enumerate() {
                    if let Some(kind) = roll(self.population.level(seat), stream)
                        && self.attempt(seat, kind, &sites[kind as usize], counts, stream)
                    {
                        break;
                    }
                }
            }
            let before = self.alive.len();
            self.alive.retain(|(fate, npc)| {
                let dies = fate.strikes(self.now, stream);
                if dies {
                    self.population.remove(npc);
                }
                !dies
            });
            self.skips = self.alive.len() < before;
            self.now += 1;
        }
    }

    /// Returns whether a spot was found, which ends the tick for everyone.
    fn attempt(
        &mut self,
        seat: usize,
        kind: Kind,
        site: &Site<'_>,
        counts: &mut Counts,
        stream: &mut Stream,
    ) -> bool {
        let (ending, spot, tries) = site.search(stream);
        counts.seats[seat].attempts[kind as usize] += 1;
        counts.tries += u64::from(tries);
        let (mix, audience) = match ending {
            Ending::Placed(mix, audience) => (mix, audience),
            Ending::Lost(loss) => {
                counts.lost[loss as usize] += 1;
                return false;
            }
        };
        counts.placed += 1;
        counts.placement.add(&Placement::of(spot, site.player));
        if self.case.keeps_spots {
            self.spots.add(spot.x, spot.y, 1);
        }
        let result = self.population.admit(self.case.catalogue.draw(
            mix,
            |creature| self.population.blocks(creature),
            stream,
        ));
        counts.add_results(seat, kind, result, 1);
        if let (Ok(group), None) = (result, self.case.held_slots) {
            let npc = Npc { creature: group.creature, audience };
            let lifetime = self.case.lifetime_of(npc.creature, &audience);
            let fate = match (lifetime.ticks(), self.case.lifetime_kind) {
                (None, _) => Fate::At(u64::MAX),
                (Some(ticks @ 1), _) | (Some(ticks), LifetimeKind::Fixed) => {
                    Fate::At(self.now + ticks - 1)
                }
                (Some(_), LifetimeKind::Memoryless) => {
                    Fate::Chance(threshold(lifetime.death_chance()))
                }
            };
            for _ in 0..group.size {
                self.population.add(&npc);
                self.alive.push((fate, npc));
            }
        }
        true
    }
}

//! The `fast` engine for one player whose NPCs come singly, take one slot each and share a
//! memoryless lifetime.
//!
//! Only the number alive feeds back then. So the loop just counts the attempts that gave an NPC and
//! those that did not, and their outcomes are drawn afterwards.

use rand::Rng;

use super::Span;
use super::counts::Counts;
use super::outcomes::{OutcomeCounts, Outcomes};
use super::transition::{Transition, several_deaths};
use crate::random::{Alias, Exponential, Stream};
use crate::terraria::case::Case;
use crate::terraria::game::{Kind, Slots};

/// The sorts of attempt: their kind, and whether they give an NPC.
const SORTS: [(Kind, bool); 4] = [
    (Kind::Hostile, true),
    (Kind::Friendly, true),
    (Kind::Hostile, false),
    (Kind::Friendly, false),
];

/// The outcomes of one sort of attempt.
#[derive(Default)]
struct Sort {
    outcomes: Vec<usize>,
    pick: Alias,
}

/// One number of NPCs alive.
struct State {
    step: Transition<4>,
    /// The ticks of this play that began in it.
    ticks: u64,
    band: usize,
}

pub struct Alike<'a> {
    case: &'a Case,
    death_chance: f64,
    sorts: [Sort; 4],
    /// By the number alive, up to the cap.
    states: Vec<State>,
    pub outcome_counts: OutcomeCounts,
}

/// What changes in the loop.
#[derive(Clone, Copy, Default)]
struct Play {
    alive: usize,
    /// Ticks not yet counted.
    left: i64,
    /// 1 if the first of them is the skipped tick of the last step.
    after_death: i64,
    /// Attempts of each sort or an earlier one.
    attempts: [u64; 4],
}

impl<'a> Alike<'a> {
    /// The cap must stop spawning before the world's NPC limit does.
    pub fn new(case: &'a Case, death_chance: f64) -> Self {
        let (sorts, states) = Default::default();
        Self { case, death_chance, sorts, states, outcome_counts: OutcomeCounts::new(1) }
    }

    /// Must come before playing on these outcomes.
    pub fn learn(&mut self, outcomes: &[Outcomes; 2]) {
        let mut shares = [0.0; 4];
        for (((kind, gives), sort), share) in
            SORTS.into_iter().zip(&mut self.sorts).zip(&mut shares)
        {
            let list = &outcomes[kind as usize].list;
            sort.outcomes =
                (0..list.len()).filter(|&index| list[index].group.is_some() == gives).collect();
            let chances = sort.outcomes.iter().map(|&index| list[index].chance);
            (*share, sort.pick) = (chances.clone().sum(), Alias::new(chances));
        }
        let by_occupancy = &self.case.rates[0];
        self.states.clear();
        for alive in 0.. {
            let band = by_occupancy.index_at(Slots(alive * Slots::ONE.0));
            let chance = |sort: usize| {
                shares[sort] * by_occupancy.bands[band].attempt[SORTS[sort].0 as usize]
            };
            let step =
                Transition::new(alive as usize, self.death_chance, std::array::from_fn(chance));
            self.states.push(State { step, ticks: 0, band });
            if step.attempts[1] == 0 {
                break;
            }
        }
    }

    pub fn play(
        &mut self,
        outcomes: &[Outcomes; 2],
        span: Span,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        let mut play = Play::default();
        for ticks in [span.warmup, span.measured] {
            self.states.iter_mut().for_each(|state| state.ticks = 0);
            play = Play { alive: play.alive, left: ticks as i64, ..Play::default() };
            while run_usual(&mut self.states, &mut play, stream) {
                play.alive -= several_deaths(play.alive, self.death_chance, stream);
            }
        }
        counts.clear();
        for (alive, state) in (0..).zip(&self.states) {
            counts.players[0].band_ticks[state.band] += state.ticks;
            counts.players[0].slot_ticks += state.ticks * alive * u64::from(Slots::ONE.0);
        }
        self.outcome_counts.start(std::slice::from_ref(outcomes));
        let mut earlier = 0;
        for (((kind, _), sort), so_far) in SORTS.into_iter().zip(&self.sorts).zip(play.attempts) {
            let hits = &mut self.outcome_counts.hits[0][kind as usize].outcomes;
            match sort.outcomes[..] {
                [only] => hits[only] = so_far - earlier,
                _ => (earlier..so_far)
                    .for_each(|_| hits[sort.outcomes[sort.pick.sample(stream)]] += 1),
            }
            earlier = so_far;
        }
        self.outcome_counts.settle(std::slice::from_ref(outcomes), counts, stream);
    }
}

/// Plays until time is up, or returns true at a step with several deaths. All that changes lives
/// in registers.
#[inline(never)]
fn run_usual(states: &mut [State], shared_play: &mut Play, shared_stream: &mut Stream) -> bool {
    let (exponential, mut play, mut stream) =
        (Exponential::shared(), *shared_play, shared_stream.clone());
    let several_die = loop {
        let State { step, ticks, .. } = &mut states[play.alive];
        let quiet = play.after_death + step.wait(exponential, &mut stream);
        if quiet >= play.left {
            *ticks += play.left as u64;
            break false;
        }
        let what = stream.next_u64();
        let is_within = step.attempts.map(|limit| what < limit);
        let [_, is_birth, _, is_attempt] = is_within;
        // An attempt's tick begins in this state; the tick after a death begins in the next.
        let spent = quiet + i64::from(is_attempt);
        (*ticks, play.left) = (*ticks + spent as u64, play.left - spent);
        play.after_death = i64::from(!is_attempt);
        play.attempts =
            std::array::from_fn(|sort| play.attempts[sort] + u64::from(is_within[sort]));
        if what >= step.one_death {
            break true;
        }
        play.alive = play.alive + usize::from(is_birth) - usize::from(!is_attempt);
    };
    (*shared_play, *shared_stream) = (play, stream);
    several_die
}

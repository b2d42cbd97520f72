//! What the loops for one player with one memoryless lifetime share.
//!
//! Take a step to be one tick's deaths and the next tick's spawning. A death skips that spawning,
//! so a step holds deaths, or an attempt, or nothing, with chances that depend only on the slots
//! and the number alive. The wait for a step that holds something is geometric.
//!
//! Whether that is a birth or a death is a coin toss to the processor, so the loops work out both
//! and select, and branch only for what is rare.

use super::event_queue::hazard;
use crate::random::{Draw, Exponential, Stream, threshold};
use crate::terraria::exact::binomial;

/// The chances for the next step that holds something. The limits divide one draw: each of `N`
/// sorts of attempt in turn, then one death, and beyond that several.
#[derive(Clone, Copy)]
pub struct Transition<const N: usize> {
    /// Turns an exponential draw into a number of empty steps; endless where nothing can happen.
    wait_scale: f64,
    pub attempts: [u64; N],
    pub one_death: u64,
}

impl<const N: usize> Transition<N> {
    /// `attempts` has the chance of each sort in a tick that is not skipped.
    pub fn new(alive: usize, death_chance: f64, attempts: [f64; N]) -> Self {
        let [none_die, one_dies] = [0, 1].map(|deaths| binomial(alive, deaths, death_chance));
        let mut attempt = 0.0;
        let rising = attempts.map(|chance| {
            attempt += none_die * chance;
            attempt
        });
        let any = 1.0 - none_die + attempt;
        Self {
            wait_scale: 1.0 / hazard(any),
            attempts: rising.map(|chance| threshold(chance / any)),
            one_death: threshold((attempt + one_dies) / any),
        }
    }

    /// Draws the number of empty steps before it, up to 10¹⁵.
    #[inline(always)]
    pub fn wait(&self, exponential: &Exponential, stream: &mut Stream) -> i64 {
        // Adding this leaves the nearest whole number in the low bits, with no checked conversion.
        const SHIFT: f64 = (3_u64 << 51) as f64;
        let wait = exponential.sample(stream) * self.wait_scale;
        let wait = if wait < 1e15 { wait } else { 1e15 };
        (((wait - 0.5) + SHIFT).to_bits() - SHIFT.to_bits()) as i64
    }
}

/// How many die in a step in which more than one does.
pub fn several_deaths(alive: usize, death_chance: f64, stream: &mut Stream) -> usize {
    let chance_of = |deaths: usize| binomial(alive, deaths, death_chance);
    let mut left = stream.unit() * (1.0 - chance_of(0) - chance_of(1));
    let is_it = |&deaths: &usize| {
        left -= chance_of(deaths);
        left < 0.0
    };
    (2..=alive).find(is_it).unwrap_or(alive.min(2))
}

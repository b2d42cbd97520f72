//! Plays replicates a vector at a time, and reads their counts out of the lanes.

use pulp::{Simd, WithSimd};

use super::setup::Lanes;
use super::side_path::SidePath;
use super::stops::Plays;
use super::streams::Streams;
use super::vector::Words;
use crate::random::Stream;
use crate::terraria::engine::counts::Span;
use crate::terraria::engine::outcomes::{Outcomes, Play};

/// The most ticks that are played before the lanes' 32-bit counts are read out.
const LONGEST_LEG: u64 = 1 << 30;

impl Lanes {
    /// How many plays a vector holds.
    pub fn width(&self) -> usize {
        struct Width;
        impl WithSimd for Width {
            type Output = usize;

            fn with_simd<S: Simd>(self, _: S) -> usize {
                S::U32_LANES
            }
        }
        self.arch.dispatch(Width)
    }

    /// Plays one replicate for each span, play and stream. `outcomes` are those it was made from.
    pub fn play(
        &self,
        outcomes: &Outcomes<'_>,
        spans: &[Span],
        plays: &mut [Play],
        streams: &mut [Stream],
    ) {
        let mut sides: Vec<SidePath<'_>> = plays
            .iter_mut()
            .zip(streams)
            .map(|(play, stream)| SidePath::new(play, stream))
            .collect();
        for (spans, sides) in spans.chunks(self.width()).zip(sides.chunks_mut(self.width())) {
            self.arch.dispatch(Replicates { lanes: self, outcomes, spans, sides });
        }
    }
}

/// No more replicates than a vector has lanes.
struct Replicates<'a, 'plays> {
    lanes: &'a Lanes,
    outcomes: &'a Outcomes<'a>,
    spans: &'a [Span],
    sides: &'a mut [SidePath<'plays>],
}

impl WithSimd for Replicates<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let mut plays = Plays::new(simd, &self.lanes.tables);
        let phases: [fn(&Span) -> u64; 2] = [|span| span.warmup, |span| span.measured];
        for ticks_of in phases {
            let mut ticks_left: Vec<u64> = self.spans.iter().map(ticks_of).collect();
            for side in self.sides.iter_mut() {
                side.play.clear(self.outcomes);
            }
            while ticks_left.iter().any(|&ticks| ticks > 0) {
                let (ticks, streams) = self.start_leg(simd, &mut ticks_left);
                let Self { lanes, outcomes, sides, .. } = &mut self;
                plays.run(ticks, streams, &mut |stop| sides[stop.lane].play(lanes, outcomes, stop));
                self.read_counts(&mut plays);
            }
        }
    }
}

impl Replicates<'_, '_> {
    /// The ticks of each play's next leg, and streams for it. A lane goes on drawing until its
    /// neighbours finish, so its last stream is of no further use.
    fn start_leg<S: Simd>(&mut self, simd: S, ticks_left: &mut [u64]) -> (Words<S>, Streams<S>) {
        let mut ticks = Words::zero(simd);
        let mut streams = Streams::unseeded(simd);
        for (lane, (side, left)) in self.sides.iter_mut().zip(ticks_left).enumerate() {
            let leg = LONGEST_LEG.min(*left);
            if leg > 0 {
                *left -= leg;
                side.last_tick += leg;
                ticks.lanes_mut()[lane] = leg as u32;
                streams.seed(lane, side.stream);
            }
        }
        (ticks, streams)
    }

    /// Moves what the lanes have counted into each play's own counts.
    fn read_counts<S: Simd>(&mut self, plays: &mut Plays<'_, S>) {
        let Self { lanes, outcomes, .. } = *self;
        let tables = &lanes.tables;
        for (side, hits) in self.sides.iter_mut().zip(plays.hits()) {
            for (index, &times) in hits[..outcomes.list.len()].iter().enumerate() {
                if times > 0 {
                    outcomes.count(index, times.into(), side.play);
                }
            }
        }
        for hits in plays.hits() {
            hits.fill(0);
        }
        for (lane, side) in self.sides.iter_mut().enumerate() {
            for (counts, player) in side.play.counts.players.iter_mut().zip(&lanes.players) {
                for &cohort in &tables.parties[player.party].cohorts {
                    counts.slot_ticks += plays.cohorts[cohort].slot_ticks(lane, tables.packing);
                }
                plays.parties[player.party].add_band_ticks(lane, &mut counts.band_ticks);
            }
        }
        for cohort in &mut plays.cohorts {
            cohort.restart_count(tables.packing);
        }
        for party in &mut plays.parties {
            party.restart_count();
        }
    }
}

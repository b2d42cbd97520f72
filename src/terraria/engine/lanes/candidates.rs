//! Candidate ticks, drawn a block at a time. Nothing in them depends on who is alive.

use pulp::Simd;

use super::streams::{Logarithm, Streams, whole_ticks};
use super::tables::{LifetimeScales, Tables};
use super::vector::Words;

/// Enough for the processor to overlap the steps of a pass, and few enough to waste little at the
/// end of a play.
pub const BLOCK: usize = 16;

/// The next [`BLOCK`] candidate ticks of each play.
pub struct Candidates<S: Simd> {
    /// The ticks since the play's last stop.
    pub gaps: [Words<S>; BLOCK],
    /// Indices into [`Tables::fields`].
    pub entries: [Words<S>; BLOCK],
    /// Those entries' `fields`.
    pub fields: [Words<S>; BLOCK],
    /// In ticks, of the NPCs that they bring.
    pub lifetimes: [Words<S>; BLOCK],
    /// Uniform under 2³¹. A candidate is an attempt if this is under its roll's chance.
    pub rolls: [Words<S>; BLOCK],
    logarithms: [Logarithm<S>; BLOCK],
}

impl<S: Simd> Candidates<S> {
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        let blank = [Words::zero(simd); BLOCK];
        let logarithms = [Logarithm::begin(blank[0]); BLOCK];
        Self {
            gaps: blank,
            entries: blank,
            fields: blank,
            lifetimes: blank,
            rolls: blank,
            logarithms,
        }
    }

    /// Works in passes that are each all vector code or all lookups. Until its last pass, an array
    /// holds what it will be made from.
    #[inline(always)]
    pub fn draw(&mut self, tables: &Tables, streams: &mut Streams<S>) {
        for step in 0..BLOCK {
            self.entries[step] = streams.next();
            self.rolls[step] = streams.next() >> 1;
        }
        look_up(&tables.columns, &self.entries, &mut self.fields);
        let last = tables.columns.len() as u32 - 1;
        for (draw, column) in self.entries.iter_mut().zip(&self.fields) {
            *draw = column.exceeds(*draw | last).select(*draw, *column) & last;
        }
        look_up(&tables.fields, &self.entries, &mut self.fields);
        match &tables.lifetime_scales {
            LifetimeScales::Same(scale) => self.lifetimes = [self.gaps[0].all(*scale); BLOCK],
            LifetimeScales::ByEntry(scales) => look_up(scales, &self.entries, &mut self.lifetimes),
        }
        if tables.has_fixed_lifetimes {
            for lifetime in &mut self.lifetimes {
                *lifetime = whole_ticks(lifetime.as_floats());
            }
        } else {
            self.begin_logarithms(streams);
            for (lifetime, logarithm) in self.lifetimes.iter_mut().zip(&self.logarithms) {
                *lifetime = whole_ticks(logarithm.finish() * lifetime.as_floats());
            }
        }
        self.begin_logarithms(streams);
        for (gap, logarithm) in self.gaps.iter_mut().zip(&self.logarithms) {
            *gap = whole_ticks(logarithm.finish() * tables.gap_scale);
        }
    }

    /// A logarithm is one long chain. Begun in a pass of their own, the processor overlaps several.
    #[inline(always)]
    fn begin_logarithms(&mut self, streams: &mut Streams<S>) {
        for logarithm in &mut self.logarithms {
            *logarithm = Logarithm::begin(streams.next());
        }
    }
}

/// The table's length is a power of two, and the indices are taken modulo it.
#[inline(always)]
fn look_up<S: Simd>(table: &[u32], indices: &[Words<S>; BLOCK], found: &mut [Words<S>; BLOCK]) {
    // Either way no index needs a check, and a byte needs no mask.
    if let Ok(table) = <&[u32; Tables::LEAST_ENTRIES]>::try_from(table) {
        map_lanes(indices, found, |index| table[usize::from(index as u8)]);
    } else {
        let last = table.len() - 1;
        let table = &table[..=last];
        map_lanes(indices, found, |index| table[index as usize & last]);
    }
}

#[inline(always)]
fn map_lanes<S: Simd>(
    from: &[Words<S>; BLOCK],
    to: &mut [Words<S>; BLOCK],
    map: impl Fn(u32) -> u32,
) {
    for (from, to) in from.iter().zip(to) {
        for (&from, to) in from.lanes().iter().zip(to.lanes_mut()) {
            *to = map(from);
        }
    }
}

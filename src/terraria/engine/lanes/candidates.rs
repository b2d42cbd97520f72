//! Candidate ticks, drawn a block at a time. Nothing in them depends on who is alive.

use pulp::Simd;

use super::streams::{Streams, whole_ticks};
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
}

impl<S: Simd> Candidates<S> {
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        let blank = [Words::zero(simd); BLOCK];
        Self { gaps: blank, entries: blank, fields: blank, lifetimes: blank, rolls: blank }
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
        if !tables.has_fixed_lifetimes {
            streams.scale_by_exponentials(&mut self.lifetimes);
        }
        self.gaps = [self.gaps[0].all(tables.gap_scale.to_bits()); BLOCK];
        streams.scale_by_exponentials(&mut self.gaps);
        for step in 0..BLOCK {
            self.gaps[step] = whole_ticks(self.gaps[step].as_floats());
            self.lifetimes[step] = whole_ticks(self.lifetimes[step].as_floats());
        }
    }
}

/// The table's length is a power of two, and the indices are taken modulo it.
#[inline(always)]
fn look_up<S: Simd>(table: &[u32], indices: &[Words<S>; BLOCK], found: &mut [Words<S>; BLOCK]) {
    // Cut so, the table needs no check of each index.
    let last = table.len() - 1;
    let table = &table[..=last];
    for (indices, found) in indices.iter().zip(found) {
        for (&index, found) in indices.lanes().iter().zip(found.lanes_mut()) {
            *found = table[index as usize & last];
        }
    }
}

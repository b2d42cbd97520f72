//! What the lane loop reads: a case boiled down to numbers.

use super::cohort::Packing;

/// All that the vector code knows of a case.
pub struct Tables {
    /// The mean of the exponential wait that gives the gap between candidate ticks.
    pub gap_scale: f32,
    /// [`Alias::packed`](crate::random::Alias::packed), over the entries. The last entry is never
    /// drawn, and stands for a candidate that came to nothing.
    pub columns: Vec<u32>,
    /// Each entry's [`Entry::fields`].
    pub fields: Vec<u32>,
    pub lifetime_scales: LifetimeScales,
    pub has_fixed_lifetimes: bool,
    pub packing: Packing,
    /// The packing has room for the slots of a whole cohort, and not only for those of one NPC.
    pub sum_fits: bool,
    pub cohorts: usize,
    pub parties: Vec<PartyRates>,
    /// With so many NPCs alive, the world may lack room for all that an entry brings.
    pub nearly_full: u32,
}

impl Tables {
    /// The fewest entries that a table is given. One with no more can be indexed by a byte.
    pub const LEAST_ENTRIES: usize = 1 << u8::BITS;
    /// The chance of a roll that always comes up.
    pub const CERTAIN: u32 = 1 << 31;
}

/// The bits of the entries' [`Entry::lifetime_scale`].
pub enum LifetimeScales {
    /// Of every entry that brings an NPC, which spares a lookup.
    Same(u32),
    ByEntry(Vec<u32>),
}

impl LifetimeScales {
    pub fn of(entries: &[Entry]) -> Self {
        let bits = |entry: &Entry| entry.lifetime_scale.to_bits();
        let brings_npc = |entry: &&Entry| entry.fields & Entry::COHORT.mask() != Entry::NO_NPC;
        let mut used = entries.iter().filter(brings_npc).map(bits);
        let first = used.next().unwrap_or(0);
        if used.all(|scale| scale == first) {
            Self::Same(first)
        } else {
            Self::ByEntry(entries.iter().map(bits).collect())
        }
    }
}

/// What a candidate tick brings, if its roll comes up.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The NPC lives 1 + ⌊this × E⌋ ticks, where E is exponential, or 1 for fixed lifetimes.
    pub lifetime_scale: f32,
    /// The fields below, in one word so that one lookup fetches them.
    pub fields: u32,
}

impl Entry {
    /// The NPC's slots, in hundredths.
    pub const SLOTS: Field = Field { shift: 0, bits: Packing::MOST_SLOT_BITS };
    /// The NPC's cohort; full for none.
    pub const COHORT: Field = Field { shift: 15, bits: 8 };
    /// The [`RollChances::id`] that thins this entry; full if it is never thinned.
    pub const ROLL: Field = Field { shift: 23, bits: 5 };
    /// How many more NPCs like it come in the same tick.
    pub const COMPANIONS: Field = Field { shift: 28, bits: 3 };
    /// Set if the entry is played on the side path.
    pub const IS_RARE: Field = Field { shift: 31, bits: 1 };

    /// The fields of an entry that brings no NPC.
    pub const NO_NPC: u32 = Self::COHORT.mask();
    /// The fields of an entry that the side path plays.
    pub const RARE: u32 = Self::NO_NPC | Self::IS_RARE.mask();

    pub fn without_npc(fields: u32) -> Self {
        Self { lifetime_scale: 0.0, fields }
    }

    pub fn companions(&self) -> u32 {
        Self::COMPANIONS.of(self.fields)
    }

    pub fn thinned_by(self, roll: u32) -> Self {
        Self { fields: self.fields | Self::ROLL.holding(roll), ..self }
    }
}

/// Some bits of a word.
#[derive(Clone, Copy)]
pub struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    /// The greatest value that fits.
    pub const fn full(self) -> u32 {
        (1 << self.bits) - 1
    }

    /// The word that has `value` in this field and nothing else.
    pub const fn holding(self, value: u32) -> u32 {
        value << self.shift
    }

    /// The value of this field in `word`.
    pub const fn of(self, word: u32) -> u32 {
        word >> self.shift & self.full()
    }

    pub const fn mask(self) -> u32 {
        self.holding(self.full())
    }
}

/// The rates of a party: players who have the same rates and the same NPCs in range, and so always
/// the same slots. Slots are in hundredths.
#[derive(PartialEq)]
pub struct PartyRates {
    /// The cohorts that take their slots.
    pub cohorts: Vec<usize>,
    /// One for each kind of attempt that they can make.
    pub rolls: Vec<RollChances>,
    /// Where each band begins, from the first in which a cap blocks some roll.
    pub cap_bands: Vec<u32>,
    /// From these slots up they make no attempts; [`NEVER`] if they always can.
    pub capped_from: u32,
}

/// More slots than are ever taken.
pub const NEVER: u32 = i32::MAX as u32;

/// The chance that a candidate is a real attempt, by the slots taken, out of [`Tables::CERTAIN`].
#[derive(PartialEq)]
pub struct RollChances {
    pub id: u32,
    /// With no slots taken.
    pub first: u32,
    /// The slots at which it changes, and what is added to it there, modulo 2³².
    pub changes: Vec<(u32, u32)>,
}

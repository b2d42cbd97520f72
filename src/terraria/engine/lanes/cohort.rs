//! The living NPCs of every play in a vector.

use std::hint::select_unpredictable;

use pulp::Simd;

use super::vector::Words;

/// How an NPC is held in one word: the ticks until it is gone, above its slots. So one subtraction
/// ages it, and words sort by expiry. 0 is nobody.
#[derive(Clone, Copy)]
pub struct Packing {
    pub slot_bits: u32,
}

impl Packing {
    pub const MOST_SLOT_BITS: u32 = 15;
    /// So that no count of ticks is past where floats hold every half of a whole number.
    const LEAST_SLOT_BITS: u32 = 9;

    /// The one that leaves most room for ticks, beside so many hundredths of a slot.
    pub fn for_slots(most: u64) -> Option<Self> {
        let slot_bits = (u64::BITS - most.leading_zeros()).max(Self::LEAST_SLOT_BITS);
        (slot_bits <= Self::MOST_SLOT_BITS).then_some(Self { slot_bits })
    }

    #[inline(always)]
    pub fn slot_mask(self) -> u32 {
        (1 << self.slot_bits) - 1
    }

    /// The most ticks that fit under the sign bit.
    #[inline(always)]
    pub fn most_ticks(self) -> u32 {
        i32::MAX as u32 >> self.slot_bits
    }
}

/// A [`Packing`] in every lane, made once for a block of stops.
#[derive(Clone, Copy)]
pub struct LanePacking<S: Simd> {
    pub slot_bits: Words<S>,
    slot_mask: Words<S>,
    pub most_ticks: Words<S>,
}

impl<S: Simd> LanePacking<S> {
    #[inline(always)]
    pub fn new(simd: S, packing: Packing) -> Self {
        let zero = Words::zero(simd);
        Self {
            slot_bits: zero.all(packing.slot_bits),
            slot_mask: zero.all(packing.slot_mask()),
            most_ticks: zero.all(packing.most_ticks()),
        }
    }
}

/// The NPCs that take slots from one set of players.
pub struct Cohort<S: Simd> {
    /// Packed NPCs. Their order, and the number of empty rows, change no result.
    rows: Vec<Words<S>>,
    /// The NPC born in this tick, which joins the rows when they are next aged.
    newborn: Words<S>,
    /// In hundredths.
    pub slots: Words<S>,
    /// The packed NPC that goes first, even if it goes in this tick; over 2³¹ if there is none.
    pub first_to_go: Words<S>,
    /// Hundredths of a slot times the ticks they are taken for, of the NPCs born so far: the low 31
    /// bits, and the rest.
    slot_ticks: [Words<S>; 2],
}

impl<S: Simd> Cohort<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let zero = Words::zero(simd);
        Self {
            rows: Vec::new(),
            newborn: zero,
            slots: zero,
            first_to_go: zero,
            slot_ticks: [zero; 2],
        }
    }

    /// Moves each play on by `ticks`.
    ///
    /// The newborn is carried down the rows, changing places with each NPC that goes sooner. What
    /// is left at the end is nobody, unless every row of its lane is taken.
    ///
    /// If the cohort's `SUM_FITS` in the bits for slots, whole words are added up, which is quicker.
    #[inline(always)]
    pub fn age<const SUM_FITS: bool>(&mut self, ticks: Words<S>, packing: LanePacking<S>) {
        let elapsed = ticks << packing.slot_bits;
        let slot_mask = packing.slot_mask;
        // An NPC that is long gone wraps round to over 2³¹.
        let mut first_to_go = self.newborn - elapsed;
        let mut carried = first_to_go.exceeds(slot_mask).keep(first_to_go);
        let mut sum = if SUM_FITS { carried } else { carried & slot_mask };
        for row in &mut self.rows {
            let aged = *row - elapsed;
            let living = aged.exceeds(slot_mask).keep(aged);
            first_to_go = first_to_go.min(aged);
            sum = sum + if SUM_FITS { living } else { living & slot_mask };
            *row = living.max(carried);
            carried = living.min(carried);
        }
        if !carried.is_zero() {
            self.rows.push(carried);
        }
        self.newborn = ticks.all(0);
        self.slots = if SUM_FITS { sum & slot_mask } else { sum };
        self.first_to_go = first_to_go;
    }

    /// Adds one packed NPC, or nobody, to each play.
    #[inline(always)]
    pub fn add(&mut self, newborn: Words<S>, packing: LanePacking<S>) {
        let slots = newborn & packing.slot_mask;
        self.newborn = newborn;
        self.slots = self.slots + slots;
        // Nobody wraps round to last. Any other is at worst a tick early, which costs a stop.
        self.first_to_go = self.first_to_go.min(newborn - 1);
        // The tick of its birth began without it.
        let [low, high] = self.slot_ticks;
        let low = low + slots * ((newborn >> packing.slot_bits) - 1);
        self.slot_ticks = [low & LOW_BITS, high + (low >> 31)];
    }

    /// Adds an NPC to one play.
    pub fn add_to_lane(&mut self, lane: usize, slots: u32, lifetime: u32, packing: Packing) {
        let npc = lifetime << packing.slot_bits | slots;
        // Looking at every row is quicker than a branch that cannot be predicted.
        let mut free = self.rows.len();
        for (index, row) in self.rows.iter().enumerate().rev() {
            free = select_unpredictable(row.lanes()[lane] == 0, index, free);
        }
        if free == self.rows.len() {
            self.rows.push(self.slots.all(0));
        }
        self.rows[free].lanes_mut()[lane] = npc;
        self.slots.lanes_mut()[lane] += slots;
        let first_to_go = &mut self.first_to_go.lanes_mut()[lane];
        *first_to_go = npc.min(*first_to_go);
        let [low, high] = self.slot_ticks.each_mut().map(|part| &mut part.lanes_mut()[lane]);
        *low += slots * (lifetime - 1);
        *high += *low >> 31;
        *low &= LOW_BITS;
    }

    /// No play has more NPCs in this cohort, once it has been aged.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// How many NPCs each play has, once it has been aged.
    #[inline(always)]
    pub fn alive(&self) -> Words<S> {
        let one = self.slots.all(1);
        let mut alive = one.all(0);
        for &row in &self.rows {
            alive = alive + row.min(one);
        }
        alive
    }

    /// The packed NPCs of one play.
    pub fn npcs(&self, lane: usize) -> impl Iterator<Item = u32> {
        self.rows
            .iter()
            .chain([&self.newborn])
            .map(move |row| row.lanes()[lane])
            .filter(|&npc| npc != 0)
    }

    /// Drops the last row if it is empty, since every row costs time.
    #[inline(always)]
    pub fn shrink(&mut self) {
        self.rows.pop_if(|row| row.is_zero());
    }

    /// Hundredths of a slot, summed over one play's ticks since the count was restarted.
    pub fn slot_ticks(&self, lane: usize, packing: Packing) -> u64 {
        let [low, high] = self.slot_ticks.each_ref().map(|part| u64::from(part.lanes()[lane]));
        (high << 31) + low - self.slot_ticks_to_come(lane, packing)
    }

    pub fn restart_count(&mut self, packing: Packing) {
        for lane in 0..S::U32_LANES {
            let to_come = self.slot_ticks_to_come(lane, packing);
            self.slot_ticks[0].lanes_mut()[lane] = to_come as u32 & LOW_BITS;
            self.slot_ticks[1].lanes_mut()[lane] = (to_come >> 31) as u32;
        }
    }

    fn slot_ticks_to_come(&self, lane: usize, packing: Packing) -> u64 {
        let of = |npc: u32| (npc & packing.slot_mask()) * ((npc >> packing.slot_bits) - 1);
        self.npcs(lane).map(|npc| u64::from(of(npc))).sum()
    }
}

const LOW_BITS: u32 = i32::MAX as u32;

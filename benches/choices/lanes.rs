//! The usual steps of the spawn loop, for several plays at once in vector lanes.
//!
//! The random numbers and the arithmetic vectorise. The table lookups and the writes to each play's
//! own NPCs and counts do not. Rare steps are left out, which flatters the lanes.

use std::hint::select_unpredictable as select;

pub const STEPS: usize = 100_000;
const SIZE: usize = 64;

/// Shaped like a daytime forest's.
pub struct Tables {
    /// By the number alive: patience, and the limit for an attempt.
    odds: [(f64, u64); SIZE],
    level_at: [u8; 1024],
    ziggurat: [f64; 1024],
    alias: [(u64, usize); SIZE],
    slots: [u64; SIZE],
}

impl Tables {
    pub fn new() -> Self {
        let odds = |alive: usize| {
            let (birth, death) = (if alive < 9 { 1.0 / 420.0 } else { 0.0 }, alive as f64 / 600.0);
            (1.0 / (birth + death), (birth / (birth + death) * u64::MAX as f64) as u64)
        };
        Self {
            odds: std::array::from_fn(odds),
            level_at: std::array::from_fn(|slots| (slots / 100).min(5) as u8),
            ziggurat: std::array::from_fn(|layer| 2.0 - layer as f64 / 512.0),
            alias: std::array::from_fn(|column| (u64::MAX / 3, column / 2)),
            slots: std::array::from_fn(|outcome| 25 + 25 * (outcome as u64 % 4)),
        }
    }
}

/// xoshiro256++, a lane for each play.
#[inline(always)]
fn draw<const N: usize>([a, b, c, d]: &mut [[u64; N]; 4]) -> [u64; N] {
    let mut drawn = [0; N];
    for lane in 0..N {
        drawn[lane] = a[lane].wrapping_add(d[lane]).rotate_left(23).wrapping_add(a[lane]);
        let shifted = b[lane] << 17;
        c[lane] ^= a[lane];
        d[lane] ^= b[lane];
        b[lane] ^= c[lane];
        a[lane] ^= d[lane];
        c[lane] ^= shifted;
        d[lane] = d[lane].rotate_left(45);
    }
    drawn
}

/// Returns a digest of each play's counts.
#[inline(always)]
pub fn play<const N: usize>(tables: &Tables, seeds: [u64; N]) -> [u64; N] {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    let mut state = [1, 2, 3, 4]
        .map(|word: u64| seeds.map(|seed| (4 * seed + word).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    let (mut alive, mut slots, mut slot_ticks) = ([0_usize; N], [0_u64; N], [0_u64; N]);
    let (mut npcs, mut drawn, mut level_ticks) =
        ([[0_u64; SIZE]; N], [[0_u64; SIZE]; N], [[0_u64; 256]; N]);
    for _ in 0..STEPS {
        let (wait, what) = (draw(&mut state), draw(&mut state));
        let (mut scale, mut limit, mut ticks) = ([0.0; N], [0; N], [0; N]);
        for lane in 0..N {
            let (patience, attempt) = tables.odds[alive[lane] % SIZE];
            (scale[lane], limit[lane]) =
                (patience * tables.ziggurat[wait[lane] as usize % 1024], attempt);
        }
        for lane in 0..N {
            let unit = f64::from_bits(wait[lane] >> 12 | 1_f64.to_bits()) - 1.0;
            ticks[lane] = (unit * scale[lane] + SHIFT).to_bits() - SHIFT.to_bits()
                + u64::from(what[lane] < limit[lane]);
            slot_ticks[lane] += u64::from(ticks[lane] as u32) * u64::from(slots[lane] as u32);
        }
        for lane in 0..N {
            let (is_attempt, which) = (what[lane] < limit[lane], what[lane].rotate_left(32));
            level_ticks[lane][usize::from(tables.level_at[slots[lane] as usize % 1024])] +=
                ticks[lane];
            let column = (which >> 58) as usize;
            let outcome =
                select(which << 6 < tables.alias[column].0, column, tables.alias[column].1) % SIZE;
            drawn[lane][outcome] += u64::from(is_attempt);
            let victim = (((which >> 32) * alive[lane] as u64) >> 32) as usize % SIZE;
            let (born, dead, last) = (
                tables.slots[outcome],
                npcs[lane][victim],
                npcs[lane][alive[lane].wrapping_sub(1) % SIZE],
            );
            npcs[lane][select(is_attempt, alive[lane] % SIZE, victim)] =
                select(is_attempt, born, last);
            alive[lane] = alive[lane].wrapping_add(select(is_attempt, 1, usize::MAX));
            slots[lane] = slots[lane].wrapping_add(select(is_attempt, born, dead.wrapping_neg()));
        }
    }
    std::array::from_fn(|lane| {
        drawn[lane]
            .iter()
            .chain(&level_ticks[lane])
            .fold(slot_ticks[lane], |digest, count| digest.rotate_left(5) ^ count)
    })
}

/// [`play`] compiled for the best instructions that the processor has.
pub struct Together<'a>(pub &'a Tables, pub [u64; 4]);

impl pulp::WithSimd for Together<'_> {
    type Output = [u64; 4];

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> [u64; 4] {
        play(self.0, self.1)
    }
}

//! Smooth random fields that join up round the map.
//!
//! A noise library answers one point at a time and needs three dimensions to wrap. Filling whole
//! rows from a lattice is many times faster; `benches/choices` measures both.

use rand::Rng;

#[derive(Default)]
pub struct Noise {
    lattice: Vec<f32>,
    /// For each column: the lattice point to its left, and how far it lies towards the next.
    columns: Vec<(usize, f32)>,
    /// The lattice rows below and above the current one, blended across to every column.
    rows: [Vec<f32>; 2],
}

fn signed(stream: &mut impl Rng) -> f32 {
    stream.next_u32() as i32 as f32 / (1_u32 << 31) as f32
}

/// The lattice point at or before a position, and the eased share of the way to the next.
fn split(position: f32) -> (usize, f32) {
    let point = position as usize;
    let t = position - point as f32;
    (point, t * t * (3.0 - 2.0 * t))
}

impl Noise {
    /// Fills `field`, in rows of `width`, with features about `grain` tiles across. Each further
    /// octave is half the size and `roughness` times as strong. Values lie between -1 and 1.
    pub fn fill(
        &mut self,
        field: &mut [f32],
        width: usize,
        grain: f32,
        octaves: usize,
        roughness: f32,
        stream: &mut impl Rng,
    ) {
        field.fill(0.0);
        let strengths =
            std::iter::successors(Some(1.0), |strength| Some(strength * roughness)).take(octaves);
        let total: f32 = strengths.clone().sum();
        for (octave, strength) in strengths.enumerate() {
            self.add_octave(
                field,
                width,
                (grain / (1 << octave) as f32).max(1.0),
                strength / total,
                stream,
            );
        }
    }

    fn add_octave(
        &mut self,
        field: &mut [f32],
        width: usize,
        spacing: f32,
        strength: f32,
        stream: &mut impl Rng,
    ) {
        let points = ((width as f32 / spacing + 0.5) as usize).max(2);
        let (shift_x, shift_y) = (signed(stream).abs(), signed(stream).abs());
        self.columns.clear();
        self.columns
            .extend((0..width).map(|x| split(x as f32 * (points as f32 / width as f32) + shift_x)));
        let mut made = 0;
        for (y, row) in field.chunks_exact_mut(width).enumerate() {
            let (below, t) = split(y as f32 / spacing + shift_y);
            while made < below + 2 {
                self.next_row(points, strength, stream);
                made += 1;
            }
            let [low, high] = &self.rows;
            row.iter_mut()
                .zip(low.iter().zip(high))
                .for_each(|(value, (low, high))| *value += low + (high - low) * t);
        }
    }

    fn next_row(&mut self, points: usize, strength: f32, stream: &mut impl Rng) {
        self.lattice.clear();
        self.lattice.extend((0..points).map(|_| strength * signed(stream)));
        self.lattice.extend_from_within(..2);
        self.rows.swap(0, 1);
        let (lattice, row) = (&self.lattice, &mut self.rows[1]);
        row.clear();
        row.extend(
            self.columns
                .iter()
                .map(|&(left, t)| lattice[left] + (lattice[left + 1] - lattice[left]) * t),
        );
    }
}

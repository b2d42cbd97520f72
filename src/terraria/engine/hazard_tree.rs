//! The hazards of one tick's rolls, laid end to end in the order that the game makes them.

/// A binary tree of sums, so that changing a hazard and finding a roll each take a few steps,
/// however many players there are.
pub struct HazardTree {
    /// The root is at 1, the children of `n` are at `2n` and `2n + 1`, and the rolls are the
    /// second half.
    sums: Vec<f64>,
}

/// A roll that came up.
#[derive(Debug, PartialEq)]
pub struct FoundRoll {
    pub index: usize,
    /// The sum of its hazard and all those before it.
    pub end: f64,
}

impl HazardTree {
    /// So many rolls, of which none can come up yet.
    pub fn new(rolls: usize) -> Self {
        Self { sums: vec![0.0; 2 * rolls.next_power_of_two()] }
    }

    fn first_roll(&self) -> usize {
        self.sums.len() / 2
    }

    #[inline]
    pub fn total(&self) -> f64 {
        self.sums[1]
    }

    #[inline]
    pub fn set(&mut self, roll: usize, hazard: f64) {
        let mut node = self.first_roll() + roll;
        if self.sums[node] == hazard {
            return;
        }
        self.sums[node] = hazard;
        // Each sum is made afresh, so that rounding errors do not build up.
        while node > 1 {
            node /= 2;
            self.sums[node] = self.sums[2 * node] + self.sums[2 * node + 1];
        }
    }

    /// The roll in which the hazards pass `position`. The total must be over 0.
    #[inline]
    pub fn find(&self, position: f64) -> FoundRoll {
        let mut node = 1;
        let mut start = 0.0;
        while node < self.first_roll() {
            let (left, right) = (self.sums[2 * node], self.sums[2 * node + 1]);
            // Rounding must not lead to a roll that cannot come up.
            let goes_right = (position >= start + left) & (right > 0.0);
            start += if goes_right { left } else { 0.0 };
            node = 2 * node + usize::from(goes_right);
        }
        FoundRoll { index: node - self.first_roll(), end: start + self.sums[node] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Draw, stream};

    #[test]
    fn a_roll_is_found_where_a_walk_through_all_finds_it() {
        let mut stream = stream(1, 0);
        for rolls in [2, 5, 16, 510] {
            let mut tree = HazardTree::new(rolls);
            let mut plain = vec![0.0; rolls];
            for _ in 0..2000 {
                // Whole numbers add up exactly in any order.
                let (roll, hazard) = (stream.below(rolls), stream.below(4) as f64);
                tree.set(roll, hazard);
                plain[roll] = hazard;
                assert_eq!(tree.total(), plain.iter().sum::<f64>());
                let position = (stream.unit() * tree.total()).floor();
                let mut end = 0.0;
                let passes = |hazard: &f64| {
                    end += hazard;
                    end > position
                };
                if let Some(index) = plain.iter().position(passes) {
                    assert_eq!(tree.find(position), FoundRoll { index, end });
                }
            }
        }
    }

    #[test]
    fn a_position_rounded_past_the_end_finds_the_last_roll_that_can_come_up() {
        let mut tree = HazardTree::new(8);
        tree.set(2, 0.5);
        assert_eq!(tree.find(0.5), FoundRoll { index: 2, end: 0.5 });
    }
}

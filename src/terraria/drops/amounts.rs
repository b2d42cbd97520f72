//! How many items a kill gives, and how long it takes to collect a number of them.

/// The chance of each number of items, from 0 up.
#[derive(Clone, Debug, PartialEq)]
pub struct Amounts(Vec<f64>);

impl Amounts {
    /// Surely none.
    pub fn none() -> Self {
        Self(vec![1.0])
    }

    /// With `chance`, any number from `least` to `most`, all equally likely; otherwise none.
    pub fn of_roll(chance: f64, least: usize, most: usize) -> Self {
        let mut chances = vec![0.0; most + 1];
        chances[least..].fill(chance / (most - least + 1) as f64);
        chances[0] += 1.0 - chance;
        Self(chances)
    }

    /// One of several, each in proportion to its weight.
    pub fn mixed<'a>(parts: impl IntoIterator<Item = (f64, &'a Self)>) -> Self {
        let mut chances = vec![0.0];
        let mut total = 0.0;
        for (weight, part) in parts {
            chances.resize(chances.len().max(part.0.len()), 0.0);
            for (sum, chance) in chances.iter_mut().zip(&part.0) {
                *sum += weight * chance;
            }
            total += weight;
        }
        if total == 0.0 {
            return Self::none();
        }
        Self(chances.into_iter().map(|chance| chance / total).collect())
    }

    /// The sum of two that are rolled apart.
    pub fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.0.len() + other.0.len() - 1];
        for (own, chance) in self.0.iter().enumerate() {
            for (sum, others_chance) in chances[own..].iter_mut().zip(&other.0) {
                *sum += chance * others_chance;
            }
        }
        Self(chances)
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().enumerate().map(|(items, chance)| items as f64 * chance).sum()
    }

    pub fn chance_of_any(&self) -> f64 {
        self.0[1..].iter().fold(0.0, |sum, chance| sum + chance)
    }

    /// Spawns that give at least one item come at random, at a steady rate, each with this amount.
    /// This is the time by which `count` items have come with `chance`, in mean gaps between them.
    pub fn gaps_until(&self, count: usize, chance: f64) -> f64 {
        if count == 1 || self.chance_of_any() == 0.0 {
            return -libm::log1p(-chance);
        }
        let mut early = 0.0;
        let mut late = 2.0 * count as f64 + 20.0;
        for _ in 0..60 {
            let middle = f64::midpoint(early, late);
            if 1.0 - self.chance_of_fewer(count, middle) < chance {
                early = middle;
            } else {
                late = middle;
            }
        }
        late
    }

    /// That fewer than `count` items have come after so many mean gaps: Panjer's recursion for a
    /// compound Poisson sum.
    fn chance_of_fewer(&self, count: usize, gaps: f64) -> f64 {
        const LARGE: f64 = 1e200;
        let rate = gaps / self.chance_of_any();
        // The chance of each total, over e to the power of `log_scale`, which alone would underflow.
        let mut totals = vec![1.0];
        let mut log_scale = -gaps;
        for total in 1..count {
            let stacks = self.0.iter().enumerate().skip(1).zip(totals.iter().rev());
            let sum: f64 = stacks.map(|((size, chance), rest)| size as f64 * chance * rest).sum();
            totals.push(rate * sum / total as f64);
            if totals[total] > LARGE {
                totals = totals.into_iter().map(|chance| chance / LARGE).collect();
                log_scale += libm::log(LARGE);
            }
        }
        libm::exp(libm::log(totals.iter().sum()) + log_scale)
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Gamma};

    use super::*;

    #[test]
    fn equal_stacks_wait_as_a_gamma_distribution_does() {
        for (stack, count, stacks_needed) in
            [(1, 15, 15.0), (5, 11, 3.0), (4, 4, 1.0), (1, 9999, 9999.0)]
        {
            for chance in [0.5, 0.9] {
                let gaps = Amounts::of_roll(0.2, stack, stack).gaps_until(count, chance);
                let reached = Gamma::new(stacks_needed, 1.0).unwrap().cdf(gaps);
                assert!((reached - chance).abs() < 1e-7, "{count} in {stack}s: {reached}");
            }
        }
    }
}

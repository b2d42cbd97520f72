//! The steady state of one player's one-slot, memoryless NPCs.

/// The share of ticks that begin with a given number alive.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub open: f64,
    /// Those that follow a death, and so do not spawn.
    pub skipped: f64,
}

/// `births[n]` is the chance of a spawn in an open tick with `n` alive, and ends with a 0.
///
/// The count rises by at most one a tick, so the flow up across each gap equals the flow down from
/// all the counts above it. Solving from the top takes only sums of positive terms.
pub fn shares_by_number_alive(births: &[f64], death_chance: f64) -> Vec<Share> {
    let survival = |count: usize| power(1.0 - death_chance, count);
    let rises = |count: usize| births[count] * survival(count + 1);
    let top = (0..births.len()).find(|&count| rises(count) < 1e-150).unwrap_or(0);
    let mut shares = vec![Share::default(); top + 1];
    for count in (0..=top).rev() {
        // So far `skipped` holds only what arrives from higher counts.
        let open = if count == top {
            1.0
        } else {
            shares[..=count].iter().map(|share| share.skipped).sum::<f64>() / rises(count)
        };
        shares[count].open = open;
        let thin = |shares: &mut [Share], alive: usize, mass: f64, most_survivors: usize| {
            (0..most_survivors).for_each(|left| {
                shares[left].skipped += mass * binomial(alive, alive - left, death_chance)
            });
        };
        thin(&mut shares, count + 1, open * births[count], count + 1);
        let without_birth = open * (1.0 - births[count]) + shares[count].skipped;
        thin(&mut shares, count, without_birth, count);
        let total: f64 = shares[count..].iter().map(|share| share.open + share.skipped).sum();
        shares.iter_mut().for_each(|share| {
            *share = Share { open: share.open / total, skipped: share.skipped / total }
        });
    }
    shares
}

/// The chance of exactly so many successes.
fn binomial(trials: usize, successes: usize, chance: f64) -> f64 {
    let Some(failures) = trials.checked_sub(successes) else { return 0.0 };
    let ways: f64 = (1..=successes.min(failures))
        .map(|step| (trials + 1 - step) as f64 / step as f64)
        .product();
    ways * power(chance, successes) * power(1.0 - chance, failures)
}

/// By squaring, which unlike `powi` rounds alike on every machine.
fn power(base: f64, exponent: usize) -> f64 {
    match exponent {
        0 => 1.0,
        _ => power(base * base, exponent / 2) * if exponent % 2 == 1 { base } else { 1.0 },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instant_kills_skip_one_tick_for_each_spawn() {
        let shares = shares_by_number_alive(&[0.25, 0.25, 0.0], 1.0);
        assert_eq!(shares.len(), 1);
        assert!((shares[0].open - 0.8).abs() < 1e-15 && (shares[0].skipped - 0.2).abs() < 1e-15);
    }

    #[test]
    fn births_balance_deaths() {
        let (births, death_chance) = ([0.3, 0.2, 0.4, 0.05, 0.0], 0.07);
        let shares = shares_by_number_alive(&births, death_chance);
        let born: f64 = shares.iter().zip(births).map(|(share, birth)| share.open * birth).sum();
        let alive: f64 = shares
            .iter()
            .enumerate()
            .map(|(count, share)| count as f64 * (share.open + share.skipped))
            .sum();
        assert!((born - (alive + born) * death_chance).abs() < 1e-14);
    }
}

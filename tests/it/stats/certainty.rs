//! Replicates that happen to agree prove nothing, and neither do a handful.

use crate::support::*;

#[test]
fn an_unseen_or_unvarying_row_has_width_unless_the_rules_settle_it() {
    let few = civ6("map.size = 'duel'\nrun.replicates = 3");
    let many = civ6("map.size = 'duel'\nrun.replicates = 1000");
    let mut agreed_by_chance = 0;
    for row in few.rows().filter(|row| row.sd == Some(0.0)) {
        if many.find("default", row.metric, row.subject).unwrap().sd > Some(0.0) {
            agreed_by_chance += 1;
            assert!(row.ci_low < row.ci_high, "{row:?}");
        }
    }
    assert!(agreed_by_chance > 10, "{agreed_by_chance}");

    let town = terraria("player.town_npcs = 3");
    let never = row(&town, "spawns_per_hour", "hostile");
    assert_eq!((never.ci_low, never.ci_high), (Some(0.0), Some(0.0)));
}

#[test]
fn a_target_is_not_met_while_every_replicate_agrees() {
    // NPCs that never leave fill the cap of 5 in every play.
    let results = terraria(
        "enemies = { pools = 'none', lifetime = 'never' }
        run = { replicates = 30, precision = '10%', max_replicates = 200 }",
    );
    let spawns = row(&results, "spawns_per_hour", "hostile");
    assert_eq!((spawns.n, spawns.sd), (200, Some(0.0)), "{spawns:?}");
    assert_has(&results.warnings().join("\n"), &["was not reached"]);
}

/// With 1,500 seeds, a true 95% scores under 93% once in 2,500 tries.
#[test]
fn a_target_begun_from_two_replicates_covers() {
    const SEEDS: usize = 1500;
    let results = terraria(&format!(
        "enemies.pools = 'none'
        run = {{ replicates = 2, precision = '2%', spots = false }}
        sweep.seed = {{ from = 1, to = {SEEDS} }}"
    ));
    let mut held = 0;
    for row in results.rows() {
        if (row.metric, row.subject) == ("spawns_per_hour", "hostile") {
            assert!(row.n >= 20, "{row:?}");
            held += usize::from(row.ci_low <= row.exact && row.exact <= row.ci_high);
        }
    }
    assert!(held * 100 >= SEEDS * 93, "{held} of {SEEDS}");
}

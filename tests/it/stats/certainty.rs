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

#[test]
fn a_certain_rows_interval_is_its_exact_value() {
    let map = shipped_map("pangaea-standard");
    let results = civ6(&format!("map.file = '{}'\nrun.replicates = 3", map.display()));
    let terrain: Vec<_> = results.rows().filter(|row| row.metric == "terrain").collect();
    assert!(terrain.len() > 20, "{} rows", terrain.len());
    for row in terrain {
        assert_eq!([row.mean, row.ci_low, row.ci_high], [row.exact; 3], "{row:?}");
    }
}

#[test]
fn an_interval_stops_at_the_least_value_that_there_can_be() {
    let maps = civ6("map.size = 'duel'\nrun.replicates = 20");
    let ratio = row(&maps, "strategic_rate_ratio", "one_luxury_neighbour");
    assert!(ratio.ci_low == Some(0.0) && ratio.ci_high > Some(0.0), "{ratio:?}");
    let plays =
        terraria("run = { replicates = 3, duration = '20s' }\nsweep.seed = { from = 1, to = 40 }");
    let lows =
        || plays.rows().filter(|row| row.metric == "mean_tries").filter_map(|row| row.ci_low);
    assert_eq!(lows().reduce(f64::min), Some(1.0));
}

#[test]
fn a_target_that_is_not_for_the_drop_says_so() {
    let scratch = Scratch::new();
    let scenario = "game = 'terraria'\ndrop = [{ item = 'Gel' }]\nrun.precision = '5%'";
    scratch.write("s.toml", scenario).ok("run s.toml");
    assert_has(&scratch.read("results/s/run.json"), &["To aim it at the drop"]);
    scratch.write(
        "s.toml",
        format!("{scenario}\nrun.headline = {{ metric = 'drops_per_hour', subject = 'Gel' }}"),
    );
    scratch.ok("run s.toml");
    assert_lacks(&scratch.read("results/s/run.json"), &["To aim it at the drop"]);
}

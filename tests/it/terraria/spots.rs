//! Exact shares against spawns sampled from the game's routine at places in real worlds.

use std::collections::BTreeMap;

use crate::support::*;

/// The game's 100,000 spawns at a spot are themselves off by about 0.006 in total variation.
#[test]
#[ignore = "needs real worlds"]
fn every_reference_spot_has_the_games_shares() {
    for (suffix, count) in [("", 80), ("-1.4.5", 30)] {
        let table = data(&format!("terraria/spots{suffix}.csv"));
        let worlds = shared("terraria/worlds");
        let scratch = Scratch::new();
        let text = std::fs::read_to_string(&table).unwrap();
        scratch.write(
            "spots.csv",
            text.replace(",v", &format!(",{}/v", worlds.display()))
                .replace(&format!("{}/vortex", worlds.display()), "vortex"),
        );
        let results = scratch.simulate(
            "game = 'terraria'\ncases = 'spots.csv'\nrun = { replicates = 1, duration = '1s' }",
        );
        let mix = records(data(&format!("terraria/spot-mix{suffix}.csv")));
        let mut distances = Vec::new();
        for spot in records(&table) {
            let id = spot["id"].as_str();
            let mut gaps = BTreeMap::<&str, f64>::new();
            for seen in mix.iter().filter(|seen| seen["id"] == id) {
                let share = results.find(id, "enemy_share", &seen["enemy"]);
                assert!(share.is_some(), "{id}: the game gave {}, which has no row", seen["enemy"]);
                *gaps.entry(&seen["enemy"]).or_default() -=
                    number(seen, "spawns") / number(&spot, "expect.spawns");
            }
            for row in results.rows().filter(|row| row.case == id && row.metric == "enemy_share") {
                *gaps.entry(row.subject).or_default() += row.exact.unwrap();
            }
            let distance = gaps.values().map(|gap| gap.abs()).sum::<f64>() / 2.0;
            assert!(distance <= 0.012, "{id}: {distance} in total variation: {gaps:?}");
            distances.push(distance);

            // 110 checks at 4.5 standard errors: false alarms under 0.1%.
            let exact = |metric| results.find(id, metric, "all").unwrap().exact.unwrap();
            let ours = exact("spawns_per_hour") / (216_000.0 * exact("attempt_chance"));
            let attempts = number(&spot, "expect.attempts");
            let games = number(&spot, "expect.spawns") / attempts;
            let error = (ours * (1.0 - ours).max(0.0) / attempts).sqrt();
            assert!(
                (ours - games).abs() <= 4.5 * error + 1e-9,
                "{id}: {ours} of attempts spawn, against {games}"
            );
        }
        assert_eq!(distances.len(), count);
        distances.sort_by(f64::total_cmp);
        println!(
            "spots{suffix}: median {:.4}, worst {:.4}",
            distances[count / 2],
            distances[count - 1]
        );
    }
}

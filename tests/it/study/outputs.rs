//! What `run` writes and prints.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::*;

#[track_caller]
fn assert_starts(text: &str, start: &str) {
    assert_eq!(text.get(..start.len()), Some(start));
}

#[test]
fn the_summary_and_its_record_have_the_fixed_shape() {
    let scratch = Scratch::new();
    scratch.write("in/deep/a.toml", "game = 'terraria'\nseed = 7\nterrain.grid = 'g.txt'\nenemies.held_slots = 0\nsweep.world.cloud_alpha = { from = 0, to = 0.3, step = 0.1 }");
    let ran =
        scratch.write("in/deep/g.txt", "@").write("in/b.toml", "game = 'terraria'").ok("run in");
    assert_has(&ran.out, &["enemies per hour", "lifetime 10s", "95% confidence"]);
    assert_lacks(&ran.err, &["\u{1b}", "\r"]);
    assert_has(&scratch.ok("check in").out, &["deep/a: 4 cases", "5 cases in 2 scenarios"]);

    let columns = "scenario,case,metric,subject,unit,n,mean,sd,std_error,ci_low,ci_high,exact";
    let summary = scratch.read("results/deep/a/summary.csv");
    assert_starts(&summary, &format!("{columns},world.cloud_alpha,"));
    let plain = format!("{columns},pool_error,assumes\nb,default,");
    assert_starts(&scratch.read("results/b/summary.csv"), &plain);
    assert_has(
        &summary,
        &[
            "deep/a,world.cloud_alpha=0.3,attempt_chance,all,per tick,64,",
            ",0.00277777777778,0.3,",
            ",mean_dy,all,tiles,64,,,,,,,",
        ],
    );
    let record: Value = serde_json::from_str(&scratch.read("results/deep/a/run.json")).unwrap();
    assert_eq!(
        (&record["format_version"], &record["seed"], &record["rules"]),
        (&1.into(), &7.into(), &"1.4.4".into())
    );
    assert_eq!(
        record["inputs"][1]["sha256"],
        "c3641f8544d7c02f3580b07c0f9887f0c6a27ff5ab1d4a3e29caf197cfc299ae"
    );
    assert_has(&record["warnings"].to_string(), &["Nothing can spawn"]);
}

#[test]
fn spots_add_up_to_the_placed_attempts() {
    let scratch = Scratch::new();
    for engine in ["fast", "tick"] {
        scratch
            .write("s.toml", "game = 'terraria'\nenemies.pools = 'none'\nrun.replicates = 16")
            .ok(&format!("run s.toml --engine {engine}"));
        let spots = records(scratch.path("results/s/spots.csv"));
        let summary = records(scratch.path("results/s/summary.csv"));
        let columns: Vec<i32> = spots.iter().map(|spot| number(spot, "x") as i32 - 2000).collect();
        assert_eq!(columns, (-84..=-64).chain(65..=83).collect::<Vec<_>>());
        let spawns = summary.iter().find(|row| row["metric"] == "spawns_per_hour").unwrap();
        let counted = spots.iter().map(|spot| number(spot, "count")).sum::<f64>() / 16.0;
        assert!((counted - number(spawns, "mean")).abs() < 0.01, "{counted} against {spawns:?}");
    }
}

#[test]
fn a_case_against_an_identical_one_differs_by_exactly_zero() {
    let scratch = Scratch::new();
    scratch.write("c.csv", "id,run.replicates,world.time\na,8,\nb,8,day\nc,20,night");
    scratch.write("s.toml", "game = 'terraria'\ncases = 'c.csv'\nbaseline = 'a'").ok("run s.toml");
    let rows = records(scratch.path("results/s/differences.csv"));
    assert!(rows.len() > 50, "only {} rows", rows.len());
    for row in &rows {
        assert_eq!(row["n"], "20", "{row:?}");
        assert_ne!(row["case"], "a", "{row:?}");
    }
    for row in rows.iter().filter(|row| row["case"] == "b") {
        assert!(
            ["difference", "std_error", "ci_low", "ci_high"]
                .iter()
                .all(|&column| row[column] == "0"),
            "{row:?}"
        );
        assert!(
            ["ratio", "ratio_ci_low", "ratio_ci_high"]
                .iter()
                .all(|&column| row[column] == if row["baseline_mean"] == "0" { "" } else { "1" }),
            "{row:?}"
        );
    }
}

pub const HOSTILE_NAMES: [&str; 5] =
    ["a|b", "{{tpl}}", "<script>alert(1)</script>", "-2+3", "=SUM(A1)"];

pub fn run_with_hostile_names() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "c.csv",
        format!("id,player.y\n{}", HOSTILE_NAMES.map(|name| format!("{name},100\n")).concat()),
    );
    let enemy =
        "enemy.'<script>x' = { slots = 1 }\npool.p = { when = {}, mix = { '<script>x' = 1 } }";
    scratch.write("=s.toml", format!("game = 'terraria'\ntitle = '<script>'\ncases = 'c.csv'\nbaseline = 'a|b'\n{enemy}\n[[table]]\ncaption = '<script>'\nmetric = 'mean_dy'"));
    scratch.ok("run =s.toml");
    scratch
}

#[test]
fn names_from_users_stay_text() {
    let scratch = run_with_hostile_names();
    for (path, text) in scratch.tree("results") {
        match path.extension().unwrap().to_str().unwrap() {
            "csv" => {
                let cells: Vec<String> = records(scratch.path("results").join(&path))
                    .into_iter()
                    .flat_map(Record::into_values)
                    .collect();
                assert!(
                    cells.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])
                        || cell.parse::<f64>().is_ok()),
                    "{path:?}"
                );
            }
            "json" => {}
            "html" => assert_lacks(&text, &["<script"]),
            _ => assert_lacks(&text, &["<script", "{{", "a|b"]),
        }
    }
    assert_has(&scratch.read("results/=s/summary.csv"), &["'=s,'-2+3,mean_dy,all,tiles,64,-"]);
    scratch.write("m.toml", "game = 'civ6'\nresources.'<script>' = { class = 'bonus', frequency = 9, valid_terrains = 'grass' }").ok("sample m.toml -o m.svg");
    assert_has(&scratch.read("m.svg"), &["&lt;script&gt;"]);
    assert_lacks(&scratch.read("m.svg"), &["<script"]);
}

#[test]
fn a_report_stands_alone_and_stays_small() {
    let scratch = Scratch::new();
    scratch.write("in/big one.toml", "game = 'terraria'\nrun = { replicates = 2, duration = '1m' }\nsweep = { 'player.y' = { from = 300, to = 799 }, seed = { from = 1, to = 8 } }");
    scratch.write("in/map.toml", "game = 'civ6'\nrun.replicates = 20").ok("run in");
    let [sweep, map, index] = ["big one/report.html", "map/report.html", "index.html"]
        .map(|name| scratch.read(&format!("results/{name}")));
    assert!(sweep.len() < 300_000, "{}", sweep.len());
    assert_has(&sweep, &["Across 4000 cases", "<svg", "95% confidence", "lifetime 10s"]);
    assert_has(&map, &["A sample map", "From map to map", "other random numbers", "before starts"]);
    assert_has(&index, &["href=\"./big%20one/report.html\""]);
    for page in [sweep, map, index] {
        assert_lacks(&page.replace("http://www.w3.org/2000/svg", ""), &["http", " src="]);
    }
    assert_has(&scratch.read("results/map/run.json"), &["terrain_percent_from_reference"]);
}

#[test]
fn a_flag_can_fix_a_key_that_a_table_or_the_baseline_names() {
    let scratch = Scratch::new();
    scratch.write(
        "s.toml",
        "game = 'terraria'\nbaseline = 'player.town_npcs=0'\nsweep.'player.town_npcs' = [0, 1]\ntable = [{ metric = 'placed_share', row = 'player.town_npcs' }]",
    );
    let ran = scratch.ok("run s.toml --set player.town_npcs=3");
    assert_has(&ran.err, &["nothing is compared with a baseline"]);
    let rows = records(scratch.path("results/s/summary.csv"));
    let values: BTreeSet<&str> = rows.iter().map(|row| row["player.town_npcs"].as_str()).collect();
    assert_eq!(values, BTreeSet::from(["3"]));
    assert_has(&scratch.read("results/s/tables/table-1.md"), &["| 3 |"]);
}

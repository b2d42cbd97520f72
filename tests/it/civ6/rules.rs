//! Rules that the reference figures cannot see, and modders' changes.

use crate::support::*;

fn pangaea(settings: &str) -> spawnstat::Results {
    civ6(&format!(
        "map.file = '{}'\nmap.sea_richness = 2\nrun.replicates = 200\n{settings}",
        shipped_map("pangaea-standard").display()
    ))
}

#[test]
fn nothing_grows_beside_torres_del_paine() {
    let scratch = Scratch::new();
    // Wonders on every third column leave no tile that is not one or beside one.
    for (wonder, grows) in [("TORRES_DEL_PAINE", false), ("ULURU", true)] {
        map::write(&scratch.path(wonder), (12, 8), |x, _| {
            ("GRASS", if x % 3 == 1 { wonder } else { "" }, "A".to_owned())
        });
        let results = scratch.simulate(&format!("game = 'civ6'\nmap.file = '{wonder}'"));
        assert_eq!(
            results.rows().any(|row| row.metric == "count" && row.mean > Some(0.0)),
            grows,
            "{wonder}"
        );
    }
}

#[test]
fn weights_run_out_at_eight_continents_unless_starts_are_balanced() {
    let scratch = Scratch::new();
    let horses = |continents: usize, starts: &str| {
        let file = format!("{continents}-{starts}");
        map::write(&scratch.path(&file), (20 * continents, 20), |x, _| {
            ("PLAINS", "", format!("C{}", x / 20))
        });
        mean(&scratch.simulate(&format!("game = 'civ6'\nrun.replicates = 20\nmap = {{ file = '{file}', starts = '{starts}' }}")), "count", "horses")
    };
    // 400 tiles x 30% x 21.7% x 11/63 is 4.5 horses; a continent of weight 0 gets the minimum of 1.
    assert_eq!(
        [
            horses(7, "standard"),
            horses(8, "standard"),
            horses(9, "standard"),
            horses(9, "balanced")
        ],
        [28.0, 29.0, 9.0, 36.0]
    );
    assert_has(&scratch.ok("inspect 9-standard").err, &["9 continents"]);
}

#[test]
fn land_without_a_continent_gets_bonus_resources_only() {
    let scratch = Scratch::new();
    map::write(&scratch.path("m.Civ6Map"), (12, 8), |_, _| ("GRASS", "", String::new()));
    let results = scratch.simulate("game = 'civ6'\nmap.file = 'm.Civ6Map'");
    assert_eq!(
        ["luxury", "strategic", "bonus"].map(|class| mean(&results, "class_count", class) > 0.0),
        [false, false, true]
    );
    assert_has(&results.warnings().concat(), &["96 land tiles have no continent"]);
}

#[test]
fn only_the_game_keeps_land_luxuries_from_the_ice() {
    let scratch = Scratch::new();
    map::write(&scratch.path("m.Civ6Map"), (40, 2), |_, y| {
        if y == 0 { ("COAST", "ICE", String::new()) } else { ("PLAINS", "", "A".to_owned()) }
    });
    let luxuries = |rules: &str| {
        mean(&scratch.simulate(&format!("game = 'civ6'\nrules = '{rules}'\nconstants.at_least_one = true\nmap.file = 'm.Civ6Map'")), "class_count", "luxury_land")
    };
    assert_eq!([luxuries("gathering-storm"), luxuries("gathering-storm-as-published")], [0.0, 4.0]);
}

#[test]
fn the_base_game_and_the_start_options_have_their_quotas() {
    let tiles = 1815.0;
    let base = pangaea("rules = 'base-game'\nmap.starts = 'balanced'");
    assert!((mean(&base, "quota", "luxury_land") - tiles * 0.29 * 0.20).abs() < 1e-6);
    assert!((mean(&base, "quota", "horses") - tiles * 0.29 * 0.19 * 12.0 / 69.0).abs() < 1e-6);
    assert!(base.find("default", "count", "amber").is_none());
    // Dealing 0.75, 1, 1 and 1.25 to these four continents spreads the quota by 0.476.
    assert!(
        (row(&pangaea("rules = 'base-game'"), "quota", "horses").sd.unwrap() - 0.476).abs() < 0.1
    );
    let inland = |starts: &str| {
        mean(
            &civ6(&format!(
                "run.replicates = 5\nmap = {{ type = 'inland_sea', starts = '{starts}' }}"
            )),
            "quota",
            "luxury_land",
        )
    };
    assert!((inland("legendary") / inland("standard") - 2.0).abs() < 1e-6);
}

#[test]
fn the_built_in_resources_are_the_games_table() {
    for dlc in [false, true] {
        let (built_in, table) = (
            pangaea(&format!("map.dlc = {dlc}")),
            pangaea(&format!("map.dlc = {dlc}\nresource_table = 'resources.csv'")),
        );
        assert!(built_in.rows().eq(table.rows()));
    }
}

#[test]
fn a_modder_can_add_change_and_sweep() {
    let results = pangaea(
        "resources.tin = { class = 'strategic', frequency = 63, valid_terrains = 'Grass Hills; plains' }\nresources.'馬'.frequency = 0\nsweep.'constants.strategic_percent' = [10, 20]",
    );
    for percent in [10, 20] {
        let find = |metric, subject| {
            results
                .find(&format!("constants.strategic_percent={percent}"), metric, subject)
                .unwrap()
                .mean
                .unwrap()
        };
        assert!(
            (find("quota", "tin") - 1815.0 * 0.3 * f64::from(percent) / 100.0 * 63.0 / 115.0).abs()
                < 1e-6
        );
        assert!(find("count", "tin") > 20.0 && find("count", "horses") == 0.0);
    }
    assert!(results.warnings().is_empty());
}

#[test]
fn a_change_is_called_futile_exactly_when_it_changes_nothing() {
    let plain = pangaea("");
    let changes = [
        ("resources.jade.frequency = 4", true),
        ("resources.oil.sea_frequency = 1", true),
        ("resources.maize.frequency = 1", true),
        ("constants.strategic_divisor.sparse = 1", true),
        ("constants.weight_percent = 50", true),
        ("constants.abundance_step = 9", true),
        ("resources.jade.frequency = 0", false),
        ("resources.turtles.sea_frequency = 1", false),
        ("constants.strategic_divisor.standard = 1", false),
    ];
    for (change, futile) in changes {
        let changed = pangaea(change);
        assert_eq!(
            (
                changed.warnings().concat().contains("cannot affect"),
                changed.rows().eq(plain.rows())
            ),
            (futile, futile),
            "{change}"
        );
    }
}

#[test]
fn histograms_and_continents_add_up_to_the_summary() {
    let scratch = Scratch::new();
    scratch
        .write(
            "s.toml",
            format!("game = 'civ6'\nmap.file = '{}'", shipped_map("lakes-standard").display()),
        )
        .ok("run s.toml");
    let (summary, histograms) = (
        records(scratch.path("results/s/summary.csv")),
        records(scratch.path("results/s/histograms.csv")),
    );
    let of = |metric: &str, subject: &str| {
        summary
            .iter()
            .filter(|row| row["metric"] == metric && row["subject"].ends_with(subject))
            .map(|row| number(row, "mean"))
            .sum::<f64>()
    };
    let jade: Vec<_> = histograms
        .iter()
        .filter(|row| row["metric"] == "count" && row["subject"] == "jade")
        .collect();
    assert!(
        (jade.iter().map(|bar| number(bar, "value") * number(bar, "share")).sum::<f64>()
            - of("count", "jade"))
        .abs()
            < 0.01
    );
    assert!(
        (1.0 - number(jade[0], "share") - of("presence", "jade")).abs() < 1e-3
            && jade[0]["p5"] == "0"
    );
    assert!((of("continent_count", "/horses") - of("count", "horses")).abs() < 0.01);
    assert!((of("count_per_100_land", "horses") - of("count", "horses") / 33.63).abs() < 0.001);
}

#[test]
fn a_rule_file_is_warned_about_as_a_scenario_is() {
    let scratch = Scratch::new();
    let printed = scratch.ok("rules base-game").out;
    scratch.write("copy.toml", printed);
    scratch.write("jade.toml", "extends = 'copy.toml'\nresources.jade.frequency = 4");
    let warnings = |rules: &str| {
        scratch
            .simulate(&format!("game = 'civ6'\nrun.replicates = 2\nrules = '{rules}'"))
            .warnings()
    };
    assert_eq!(warnings("copy.toml"), [""; 0]);
    assert_has(&warnings("jade.toml").concat(), &["`resources.jade.frequency` cannot affect"]);
}

#[test]
fn what_cannot_be_placed_gets_a_warning() {
    let warnings =
        |settings: &str| civ6(&format!("run.replicates = 2\n{settings}")).warnings().concat();
    for (settings, warning) in [
        ("resources.tin = { class = 'strategic', frequency = 8 }", "no `valid_terrains`"),
        ("resources.tin = { class = 'bonus', valid_terrains = 'grass' }", "no `frequency`"),
        ("resources.horses.sea_frequency = 5", "suits no water tile"),
        ("map.continents = 8", "1 of the 8 continents"),
        ("map.continents = 9", "run out after 6 of the 9"),
    ] {
        assert_has(&warnings(settings), &[warning]);
    }
    assert!(!warnings("map = { continents = 9, starts = 'balanced' }").contains("weights"));
}

#[test]
fn the_same_rules_under_another_name_differ_by_exactly_nothing() {
    let scratch = Scratch::new();
    scratch.write("same.toml", "extends = 'gathering-storm'");
    scratch.write("s.toml", "game = 'civ6'\nrun.replicates = 8\nbaseline = 'rules=same.toml'\nsweep.rules = ['same.toml', 'gathering-storm']").ok("run s.toml");
    let rows = records(scratch.path("results/s/differences.csv"));
    let jade = rows.iter().find(|row| (&*row["metric"], &*row["subject"]) == ("count", "jade"));
    assert_eq!(["ci_low", "ci_high"].map(|end| number(jade.unwrap(), end)), [0.0; 2]);
}

#[test]
fn only_the_game_gives_a_tiny_continent_one_of_each_strategic() {
    let scratch = Scratch::new();
    // 48 tiles x 30% x 21.7% x 11/63 is a quota of 0.55 horses.
    map::write(&scratch.path("m"), (8, 6), |_, _| ("PLAINS", "", "A".to_owned()));
    for (switch, horses) in [(true, 1.0), (false, 0.0)] {
        let results = scratch.simulate(&format!(
            "game = 'civ6'\nrun.replicates = 20\nmap.file = 'm'\nconstants.at_least_one = {switch}"
        ));
        assert_eq!(mean(&results, "count", "horses"), horses, "at_least_one = {switch}");
    }
}

#[test]
fn only_the_game_places_on_a_sea_score_that_equals_the_threshold() {
    let scratch = Scratch::new();
    map::write(&scratch.path("m"), (100, 30), |_, _| ("COAST", "", String::new()));
    // With q = 0 the roll is rand(300) / D against 85. This D makes the highest roll a tie.
    let density = 299.0 / 85.0;
    assert_eq!(299.0 / density, 85.0);
    let oil = |switch: bool| {
        let results = scratch.simulate(&format!(
            "game = 'civ6'\nrun.replicates = 20\nmap.file = 'm'\n[constants]\nstrategic_percent = 0
             sea_strategic_density.standard = {density}\nsea_tie_places = {switch}"
        ));
        mean(&results, "count", "oil")
    };
    assert!(oil(true) > 1.0, "{}", oil(true));
    assert_eq!(oil(false), 0.0);
}

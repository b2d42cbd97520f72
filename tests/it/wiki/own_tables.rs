//! A scenario's own `[[table]]`s.

use expect_test::expect_file;

use super::{body, fixture, markdown_rows};
use crate::support::*;

/// Runs a scenario that has one table, and returns that as Markdown.
fn table_of(scratch: &Scratch, scenario: &str, flags: &str) -> String {
    scratch.write("s.toml", scenario).ok(format!("run s.toml {flags}").trim());
    scratch.read("results/s/tables/table-1.md")
}

/// Each of these rates is exact: 1 in 360 by day and 1 in 216 at night, halved by a Battle Potion.
const RATES: &str = "game = 'terraria'
run = { replicates = 2, duration = '1m' }
enemies.held_slots = 0
[sweep]
'player.effects' = [[], ['battle']]
'world.time' = ['day', 'night']
[[table]]
metric = 'attempt_chance'
format = '1-in-N'
";

const MAPS: &str = "game = 'civ6'\nrun.replicates = 40\nmap.size = 'duel'\n";

#[test]
fn exact_figures_are_in_words_and_do_not_change_with_the_seed() {
    let scratch = Scratch::new();
    let scenario = format!("{RATES}column = ['player.effects', 'world.time']");
    let table = table_of(&scratch, &scenario, "");
    assert_eq!(table, table_of(&scratch, &scenario, "--set seed=2"));
    expect_file!["snapshots/rates.wiki"].assert_eq(&scratch.read("results/s/tables/table-1.wiki"));
}

#[test]
fn cases_are_headed_by_their_values_and_never_by_their_keys() {
    let table = table_of(&Scratch::new(), RATES, "");
    let expected = [
        ["Effects", "Time", "Chance of a spawn attempt in a tick"],
        ["None", "Day", "1 in 360"],
        ["None", "Night", "1 in 216"],
        ["Battle Potion", "Day", "1 in 180"],
        ["Battle Potion", "Night", "1 in 108"],
    ];
    assert_eq!(markdown_rows(&table), expected);
}

#[test]
fn rows_are_sorted_under_the_headings_that_they_share() {
    let scratch = Scratch::new();
    let scenario = format!("{RATES}row = ['world.time', 'player.effects']\nsort = 'largest'");
    let table = table_of(&scratch, &scenario, "");
    let rates: Vec<String> = body(&table).into_iter().map(|row| row[2].clone()).collect();
    assert_eq!(rates, ["1 in 180", "1 in 360", "1 in 108", "1 in 216"]);
    assert_has(
        &scratch.read("results/s/tables/table-1.wiki"),
        &["| rowspan=\"2\" | Day\n| Battle Potion\n| 1 in 180\n|-\n| None\n"],
    );
    let common = table_of(&scratch, &format!("{scenario}\nleast = '1/180'"), "");
    assert_eq!(body(&common).len(), 2, "{common}");
}

#[test]
fn a_sampled_figure_has_no_digit_below_its_standard_error() {
    let scratch = Scratch::new();
    let scenario = format!("{MAPS}[[table]]\nmetric = 'count'\nrow = 'subject'\ndigits = 4");
    let table = table_of(&scratch, &scenario, "");
    let summary = records(scratch.path("results/s/summary.csv"));
    let mut worst: f64 = 0.0;
    let rows = body(&table);
    for row in &rows {
        let is_it =
            |it: &&Record| it["metric"] == "count" && it["subject"] == row[0].to_lowercase();
        let record = summary.iter().find(is_it).unwrap();
        let [mean, error, low, high] =
            ["mean", "std_error", "ci_low", "ci_high"].map(|column| number(record, column));
        worst = worst.max(mean - low).max(high - mean);
        if let Some(bound) = row[1].strip_prefix("&lt;") {
            assert!(bound.parse::<f64>().unwrap() >= high, "{row:?} against {record:?}");
            continue;
        }
        let places = row[1].split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let unit = 0.1_f64.powi(places as i32);
        let digits = row[1].trim_start_matches(['0', '.']).replace('.', "").len();
        // The first digit stays if it is clearly no zero, and a second if the first alone misleads.
        assert!(unit >= error || (digits <= 2 && 10.0 * unit >= error), "{row:?}, {record:?}");
        assert!((row[1].parse::<f64>().unwrap() - mean).abs() <= 5.0 * unit, "{row:?}, {record:?}");
    }
    assert!(rows.len() > 30, "{table}");
    let (_, stated) = table.split_once("from 40 maps. The worst error is ±").expect(&table);
    let stated: f64 = stated.split(' ').next().unwrap().parse().unwrap();
    assert!((stated / worst - 1.0).abs() < 0.06, "{stated} against {worst}");
}

#[test]
fn the_iron_table_is_fit_to_publish() {
    let scratch = Scratch::new();
    scratch.write("iron.toml", fixture("iron.toml")).ok("run iron.toml --set run.replicates=8");
    let table = scratch.read("results/iron/tables/iron.md");
    let rows = markdown_rows(&table);
    assert_eq!(rows[0], ["Map type", "Map size: Duel", "Map size: Standard", "Map size: Huge"]);
    assert_eq!(rows[3][0], "Small Continents");
    assert!(rows.concat().iter().all(|cell| !cell.contains('±')), "{table}");
    assert_has(
        &table,
        &[
            "Number on a map: Iron (Civilization VI: Gathering Storm)",
            "Resources are counted before starts are placed.",
        ],
    );
}

#[test]
fn the_critter_table_has_dashes_its_assumptions_and_no_empty_row() {
    let scratch = Scratch::new();
    scratch.write("c.toml", fixture("critters.toml")).ok("run c.toml");
    let table = scratch.read("results/c/tables/critters.md");
    let rows = markdown_rows(&table);
    assert_eq!(rows[0][..4], ["NPC", "Forest: Day", "Forest: Night", "Jungle: Day"]);
    let penguin = rows.iter().find(|row| row[0] == "Penguin").unwrap();
    assert!(penguin[1] == "—" && penguin[5].ends_with('%'), "{penguin:?}");
    assert!(!table.contains("Others") && !table.contains("unclassified"), "{table}");
    assert_has(
        &table,
        &[
            "(Terraria 1.4.4)",
            "Town NPCs nearby: 3; Lifetime: 0 s.",
            "“—” means that it cannot happen.",
        ],
    );
}

#[test]
fn resources_have_the_games_names_in_each_script_or_the_editors_own() {
    let scratch = Scratch::new();
    let names = |keys: &str| -> Vec<String> {
        let scenario = format!(
            "{MAPS}resources.my_ore = {{ class = 'bonus', frequency = 9, valid_terrains = ['plains'] }}
            [[table]]\nmetric = 'count'\nrow = 'subject'\nsubjects = ['鐵', 'horses', 'my_ore']\n{keys}"
        );
        markdown_rows(&table_of(&scratch, &scenario, ""))
            .into_iter()
            .map(|row| row[0].clone())
            .collect()
    };
    assert_eq!(names("lang = 'zh-hans'"), ["资源", "铁", "马", "My ore"]);
    assert_eq!(names("lang = 'zh-Hant'"), ["資源", "鐵", "馬", "My ore"]);
    let own = "lang = 'zh-hant'\nlabels = { Resource = '物產', '鐵' = '鐵礦', my_ore = '我的礦' }";
    assert_eq!(names(own), ["物產", "鐵礦", "馬", "我的礦"]);
}

#[test]
fn a_rule_file_is_named_without_its_folder_and_with_its_version() {
    let scratch = Scratch::new();
    scratch.write("private/mod.toml", "extends = '1.3.5'");
    let flag = format!("--set rules={}", scratch.path("private/mod.toml").display());
    let swept = RATES.replace("[sweep]", "[sweep]\nrules = ['1.4.4', 'private/mod.toml']");
    for (scenario, flag, expected) in [
        (RATES, flag.as_str(), ["(rules: mod.toml)", "a changed copy of Terraria 1.3.5."]),
        (&swept, "", ["(Terraria 1.4.4, rules: mod.toml)", "| rules: mod.toml | None |"]),
    ] {
        assert_has(&table_of(&scratch, scenario, flag), &expected);
        for (path, text) in scratch.tree("results/s/tables") {
            assert!(!text.contains("private"), "{path:?}:\n{text}");
        }
    }
}

#[test]
fn a_format_that_does_not_suit_the_metric_gets_a_warning() {
    let scratch = Scratch::new();
    let warnings = |metric: &str, format: &str| {
        let table = format!("metric = '{metric}'\nsubject = 'iron'\nformat = '{format}'");
        scratch.write("s.toml", format!("{MAPS}[[table]]\n{table}")).ok("check s.toml").err
    };
    assert_has(&warnings("count", "percent"), &["`format = \"percent\"` does not suit `count`"]);
    assert_has(&warnings("count", "1-in-N"), &["does not suit"]);
    assert_eq!(warnings("presence", "percent"), "");
}

#[test]
fn a_bad_key_of_a_table_is_an_error_at_its_line() {
    let faults = [
        ("row = ['world.time', 'world.tme']", "table.1.row: unknown varied key `world.tme`"),
        ("row = ['subject', 'subject']", "table.1.row: `subject` is named twice"),
        ("lang = 'fr'", "table.lang: unknown value `fr`"),
        ("digits = -1", "table.digits: -1 is out of range"),
        ("least = 'few'", "table.1.least: "),
        ("least = 5", "table.1.least: no chance reaches 5"),
        ("subjects = ['hostile']", "table.1.subjects: this key needs `subject` among"),
        ("wrap = '{{item|NAME}} |} {{x}}'", "table.1.wrap: expected \"link\""),
        ("wrap = '{{item}}'", "table.1.wrap: expected \"link\""),
        ("class = 'a\" onclick=\"b'", "table.1.class: expected CSS classes"),
    ];
    let scratch = Scratch::new();
    for (key, cause) in faults {
        let error = scratch.write("s.toml", format!("{RATES}{key}")).expect(2, "run s.toml").err;
        assert_has(&error, &[&format!("s.toml:10: {cause}")]);
    }
}

#[test]
fn a_caption_starts_no_markdown_list() {
    let scratch = Scratch::new();
    scratch.write("s.toml", fixture("caption.toml")).ok("run s.toml --set run.replicates=2");
    let tables = scratch.tree("results/s/tables");
    let (_, markdown) = tables.iter().find(|(path, _)| path.extension().unwrap() == "md").unwrap();
    assert_has(markdown, &["\n1\\. Night farms (Terraria 1.4.4)\n"]);
}

#[test]
fn a_scenarios_text_is_escaped_in_each_markup_and_only_safe_names_are_wrapped() {
    let scratch = Scratch::new();
    scratch.write("s.toml", fixture("hostile.toml")).ok("run s.toml");
    for extension in ["wiki", "md", "lua"] {
        let table = scratch.read(&format!("results/s/tables/hostile.{extension}"));
        let (cells, _) = table.split_once("Assumed").unwrap();
        expect_file![format!("snapshots/hostile.{extension}")]
            .assert_eq(&format!("{}\n", cells.trim_end()));
    }
}

#[test]
fn a_table_of_shares_is_all_in_traditional_chinese_and_the_same_under_any_seed() {
    let scratch = Scratch::new();
    let scenario = "game = 'terraria'
        run = { replicates = 2, duration = '1m' }
        enemies.held_slots = 0
        sweep = { 'player.biomes' = ['forest', 'jungle', 'snow'], 'world.time' = ['day', 'night'] }
        [[table]]
        metric = 'enemy_share'
        row = 'subject'
        column = ['player.biomes', 'world.time']
        format = 'percent'
        digits = 1
        lang = 'zh-hant'";
    let table = table_of(&scratch, scenario, "");
    let files = scratch.tree("results/s/tables");
    table_of(&scratch, scenario, "--set seed=99");
    assert_eq!(scratch.tree("results/s/tables"), files);
    let names = records(format!("{ROOT}/src/terraria/data/names.csv"));
    let rows = body(&table);
    assert!(rows.len() > 25, "{table}");
    for row in &rows {
        assert!(names.iter().any(|name| name["zh_hant"] == row[0]), "{row:?}");
    }
    assert_eq!(markdown_rows(&table)[0][3], "叢林: 白天");
    let (_, text) = table.split_once("table-1 -->").unwrap();
    let (text, _) = text.split_once("<!--").unwrap();
    assert!(
        !text.replace("&lt;", "").contains(|c: char| c.is_ascii_alphabetic() || c == '±'),
        "{text}"
    );
}

//! Valid UTF-8 is UTF-8; any other encoding is guessed aloud, or named by the `encoding` key.

use encoding_rs::{BIG5, Encoding, GBK, WINDOWS_1252};

use crate::support::*;

const SCENARIO: &str = "game = 'terraria'\ncases = 'c.csv'\nrun.replicates = 2\n";

fn encoded(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into()
}

/// The summary and the standard error of a run that must succeed.
fn run(scenario: impl AsRef<[u8]>, table: impl AsRef<[u8]>) -> (String, String) {
    let scratch = Scratch::new();
    let ran = scratch.write("s.toml", scenario).write("c.csv", table).ok("run s.toml");
    (scratch.read("results/s/summary.csv"), ran.err)
}

#[test]
fn valid_utf8_is_never_taken_for_anything_else() {
    for id in ["Perú y Cancún", "Ménage à trois", "雪原", "Straße"] {
        let (summary, err) = run(SCENARIO, format!("id,world.time\n{id},night\nb,day"));
        assert_has(&summary, &[&format!("\ns,{id},")]);
        assert!(!err.contains("encoding"), "{err}");
    }
}

#[test]
fn a_guess_gets_one_notice_with_the_remedy() {
    for (encoding, table) in [
        (GBK, "id,player.biomes\n丛林农场,丛林\n沙漠农场,沙漠\n蘑菇地,蘑菇"),
        (BIG5, "id,player.biomes\n叢林農場,叢林\n沙漠農場,沙漠\n蘑菇地,蘑菇"),
        (WINDOWS_1252, "id,player.biomes\nforêt gelée,snow\ndésert brûlant,desert"),
    ] {
        let (summary, err) = run(SCENARIO, encoded(encoding, table));
        assert_eq!(summary, run(SCENARIO, table).0);
        assert_eq!(err.matches("is not Unicode").count(), 1, "{err}");
        assert_has(&err, &["c.csv", encoding.name(), "UTF-8", "`encoding = "]);
    }
}

#[test]
fn the_key_settles_what_no_detector_can() {
    // In GBK, 雪原 is valid UTF-8 for two Cyrillic letters.
    let table = "id,player.biomes\na,雪原";
    let unmarked_utf16: Vec<u8> = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = run(SCENARIO, table).0;
    for (label, bytes) in [("GBK", encoded(GBK, table)), ("utf-16le", unmarked_utf16)] {
        let scratch = Scratch::new();
        scratch.write("s.toml", SCENARIO).write("c.csv", &bytes);
        assert_has(&scratch.expect(2, "check s.toml").err, &["c.csv:", "UTF-8", "`encoding = "]);
        scratch.ok(&format!("check s.toml --set encoding={label}"));

        let (summary, err) = run(format!("{SCENARIO}encoding = '{label}'"), &bytes);
        assert_eq!(summary, expected, "{label}");
        assert!(!err.contains("encoding"), "{err}");
    }
}

#[test]
fn the_key_leaves_unicode_toml_and_marked_files_alone() {
    let scratch = Scratch::new();
    scratch
        .write("s.toml", format!("{SCENARIO}encoding = 'gbk'\nrules = 'r.toml'\ntitle = 'Perú'"));
    scratch.write("r.toml", "extends = '1.4.4'\ncaveat = 'Cancún'");
    scratch.write("c.csv", "\u{feff}id,seed\nAsunción,1").ok("run s.toml");
    assert_has(&scratch.read("results/s/report.html"), &["Perú", "Cancún"]);
    assert_has(&scratch.read("results/s/summary.csv"), &["Asunción"]);
}

#[test]
fn a_scenario_may_name_its_own_encoding() {
    let scratch = Scratch::new();
    let scenario = "game = 'terraria'\nrun.replicates = 2\ntitle = '丛林农场的生成速度'\n";
    assert_has(&scratch.write("s.toml", encoded(GBK, scenario)).ok("check s.toml").err, &["GBK"]);
    scratch.write("s.toml", encoded(BIG5, "game = 'terraria'\nencoding = 'big5'\ntitle = '馬'"));
    let err = scratch.ok("run s.toml").err;
    assert!(!err.contains("encoding"), "{err}");
    assert_has(&scratch.read("results/s/report.html"), &["馬"]);
    scratch.write("s.toml", "game = 'terraria'\nencoding = 'ansi'");
    assert_has(&scratch.expect(2, "check s.toml").err, &["s.toml:2: encoding: unknown encoding"]);
}

#[test]
fn the_key_reaches_grids_and_resource_tables() {
    let scratch = Scratch::new();
    scratch.write("g.txt", encoded(GBK, "..@..\n.....\n.....\n雪原雪原雪"));
    let legend = "terrain = { grid = 'g.txt', legend = { '雪' = 'stone', '原' = 'dirt' } }";
    scratch.write("s.toml", format!("game = 'terraria'\nencoding = 'gbk'\n{legend}"));
    scratch.ok("check s.toml");
    scratch
        .write("r.csv", encoded(BIG5, "name,class,frequency,valid_terrains\n馬,strategic,2,grass"));
    let results = scratch
        .simulate("game = 'civ6'\nencoding = 'big5'\nrun.replicates = 2\nresource_table = 'r.csv'");
    assert!(results.find("default", "count", "horses").is_some());
}

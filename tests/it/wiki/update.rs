//! `wiki --update`.

use super::fixture;
use crate::support::*;

const OWN: &str = "game = 'terraria'
run = { replicates = 2, duration = '1m' }
enemies.held_slots = 0
sweep.'world.time' = ['day', 'night']
[[table]]
name = 'rates'
caption = '生成速度一覽'
metric = 'attempt_chance'
format = '1-in-N'
";

fn markers(name: &str) -> String {
    format!("<!-- spawnstat:{name} -->\n<!-- /spawnstat:{name} -->\n")
}

#[test]
fn an_update_touches_only_what_is_between_the_markers() {
    let scratch = Scratch::new();
    let before = "\u{feff}生成 \r\n<!-- spawnstat:items -->";
    let between = "<!-- spawnstat:items -->\n\tx<!--spawnstat:scopes-->";
    let after = "<!-- /spawnstat:scopes --> end";
    scratch
        .write("page", format!("{before}old{between}old{after}"))
        .ok("wiki --update page --lang zh-hant");
    let page = scratch.read("page");
    assert!(page.starts_with(before) && page.ends_with(after) && !page.contains("old"), "{page}");
    assert_has(&page, &[between, "| 鎮靜藥水\r\n| 1/1.65\r\n| -39%\r\n| -40%\r\n"]);
    assert_has(&scratch.ok("wiki --update page").out, &["page is unchanged"]);
    assert_eq!(scratch.read("page"), page);
}

#[test]
fn a_faulty_page_is_left_alone() {
    let scratch = Scratch::new();
    scratch.write("own.toml", OWN).write("bare.toml", "game = 'civ6'");
    let items = markers("items");
    for (page, flags, cause) in [
        ("\n<!-- spawnstat:items -->", "", "page:2: the marker for `items` has no partner"),
        ("text", "", "no <!-- spawnstat:NAME --> markers"),
        (&fixture("own-marker.wiki"), "", "page:5: unknown table `iron`"),
        (&fixture("own-marker.wiki"), "", "needs `--from SCENARIO`"),
        (&items, " --from own.toml", "page has no markers for its tables: rates"),
        (&items, " --from bare.toml", "bare.toml: this scenario has no [[table]]"),
        (&items, " --format lua", "a Lua module has no markers"),
    ] {
        let error =
            scratch.write("page", page).expect(2, &format!("wiki --update page{flags}")).err;
        assert_has(&error, &[cause]);
        assert_eq!(scratch.read("page"), page);
    }
}

#[test]
fn a_scenarios_table_is_the_one_that_run_writes() {
    let scratch = Scratch::new();
    let scenario = fixture("iron.toml").replace("200", "4");
    scratch.write("iron.toml", scenario).write("page", fixture("own-marker.wiki"));
    let report = scratch.ok("wiki --update page --from iron.toml").out;
    assert_eq!(report, "Updated 2 of the tables in page.\n");
    assert!(!scratch.path("results").exists());
    scratch.ok("run iron.toml");
    let written = scratch.read("results/iron/tables/iron.wiki");
    let (_, table) = written.split_once("\n\n").unwrap();
    assert_has(&scratch.read("page"), &[table, "| Water Candle\n"]);
}

#[test]
fn another_scenarios_table_is_left_as_it_is_with_a_warning() {
    let scratch = Scratch::new();
    let other = "<!-- spawnstat:other -->theirs<!-- /spawnstat:other -->";
    scratch.write("own.toml", OWN).write("page", markers("rates") + other);
    let warning = scratch.ok("wiki --update page --from own.toml").err;
    assert_has(&warning, &["warning: page:3: unknown table `other`"]);
    assert_has(&scratch.read("page"), &["1 in 360", other]);
}

#[test]
fn a_dry_run_prints_the_changed_cells_and_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("r.toml", "extends = '1.4.4'\nstep = [{ id = 'meteorite', cap = 2 }]");
    for (page, column) in [("p.wiki", "Surface / Night"), ("p.md", "Surface: Night")] {
        scratch.write(page, markers("pre-hardmode")).ok(&format!("wiki --update {page}"));
        let saved = scratch.read(page);
        let changes = scratch.ok(&format!("wiki --update {page} --rules r.toml --dry-run")).out;
        let cell = format!("pre-hardmode: Meteorite / {column}: 1/144, 6 -> 1/144, 12\n");
        assert_has(&changes, &[&cell, "Would update 1 of the tables"]);
        assert!(!changes.contains("Jungle"), "{changes}");
        assert_eq!(scratch.read(page), saved);
    }
}

#[test]
fn a_page_keeps_its_language_unless_the_flag_or_the_table_names_one() {
    let scratch = Scratch::new();
    scratch.write("own.toml", OWN).write("hant.toml", format!("{OWN}lang = 'zh-hant'"));
    let update = |flags: &str| {
        scratch.ok(&format!("wiki --update page {flags}"));
        scratch.read("page")
    };
    scratch.write("page", fixture("zh-page.wiki") + &markers("rates"));
    assert_has(&update("--from own.toml"), &["| 水蜡烛\n", "! 时间\n"]);
    assert_has(&update("--from hant.toml"), &["| 水蜡烛\n", "! 時間\n"]);
    assert_has(&update("--from own.toml"), &["| 水蜡烛\n", "! 時間\n"]);
    assert_has(&update("--from hant.toml --lang en"), &["| Water Candle\n", "! 時間\n"]);
    let english = update("--from own.toml --lang en");
    assert_has(&english, &["生成速度一覽", "! Time\n"]);
    assert_eq!(update("--from own.toml"), english);
}

#[test]
fn new_markers_take_the_language_of_the_article() {
    let scratch = Scratch::new();
    for (article, candle) in [
        ("Candles (蜡烛 in Chinese) change the rate of spawning.", "Water Candle"),
        ("{{item|Water Candle}}会改变敌怪的生成速度。", "水蜡烛"),
        ("{{item|Water Candle}}會改變敵怪的生成速度。", "水蠟燭"),
    ] {
        scratch.write("page", format!("{article}\n{}", markers("items"))).ok("wiki --update page");
        assert_has(&scratch.read("page"), &[&format!("\n| {candle}\n")]);
    }
}

#[test]
fn our_footnotes_never_share_a_group_with_the_pages() {
    let scratch = Scratch::new();
    scratch.write("page", fixture("article-notes.wiki")).ok("wiki --update page");
    let page = scratch.read("page");
    assert_eq!(page.matches("group=\"note\"").count(), 4, "{page}");
    assert_has(&page, &["<references group=\"†\" />"]);
    scratch.write("page", format!("<ref group=†>Theirs.</ref>\n{page}")).ok("wiki --update page");
    assert_has(&scratch.read("page"), &["<references group=\"††\" />"]);
}

#[test]
fn a_note_sits_on_the_figure_that_it_is_about() {
    let scratch = Scratch::new();
    scratch.write("p.md", markers("hardmode")).ok("wiki --update p.md");
    let page = scratch.read("p.md");
    let number_of = |note: &str| {
        let line = page.lines().find(|line| line.ends_with(note)).expect(&page);
        line.split_once(':').unwrap().0
    };
    let rate = number_of("The rate is limited to 1/60.");
    let cap = number_of("The cap is limited to 15.");
    assert_has(&page, &[&format!("| 1/38{rate}, 18{cap} |")]);
}

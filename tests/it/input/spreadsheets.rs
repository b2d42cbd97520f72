//! Files as people and their programs save them give the same results as clean ones.

use crate::support::*;

const CLEAN: &str =
    "id,world.hardmode,world.time,world.events,world.cloud_alpha,player.biomes,player.effects
a,true,night,blood-moon,0.5,snow jungle,water-candle-held battle
b,false,,,0.25,underground-desert,
";
const SCENARIO: &str = "game = 'terraria'\ncases = 'cases.csv'\nrun.replicates = 2\n";

fn summary(scenario: impl AsRef<[u8]>, table: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::new();
    scratch.write("s.toml", scenario).write("cases.csv", table).ok("run s.toml");
    scratch.read("results/s/summary.csv")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let simplified = CLEAN
        .replace("snow jungle", "雪原、丛林")
        .replace("battle", "战斗药水")
        .replace("blood-moon", "血月");
    let traditional = CLEAN.replace("snow jungle", "雪原 叢林").replace("battle", "戰鬥藥水");
    let variants: [(&str, Vec<u8>); 13] = [
        ("BOM and CRLF", format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into()),
        ("UTF-16 with tabs", utf16(&CLEAN.replace(',', "\t"), u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(CLEAN, u16::to_be_bytes)),
        (
            "decimal commas",
            format!("sep=;\n{}", CLEAN.replace(',', ";").replace("0.", "0,")).into(),
        ),
        ("truth", CLEAN.replace("true", "ＹＥＳ").replace("false", "0").into()),
        ("spaces", CLEAN.replace(',', " ,\u{a0}").into()),
        (
            "blank rows and a title",
            format!("States, v1.2\n,,\n\n{}", CLEAN.replace('\n', "\n,,,,,,\n\n")).into(),
        ),
        (
            "empty columns",
            CLEAN.lines().map(|line| format!(",{line},,\n")).collect::<String>().into(),
        ),
        (
            "names",
            CLEAN
                .replace("blood-moon", "Blood Moon")
                .replace("-candle-held battle", " Candle Held Battle Potion")
                .replace("underground-desert", "Underground Desert")
                .into(),
        ),
        (
            "headings",
            CLEAN.replace("id,", "ID,").replace("world.cloud_alpha", "World.Cloud Alpha").into(),
        ),
        ("Chinese", simplified.clone().into()),
        ("GBK", encoding_rs::GBK.encode(&simplified).0.into()),
        ("Big5", encoding_rs::BIG5.encode(&traditional).0.into()),
    ];
    let expected = summary(SCENARIO, CLEAN);
    assert_has(
        &expected,
        &[
            ",true,night,blood-moon,0.5,snow jungle,water-candle-held battle,",
            ",false,day,,0.25,underground-desert,,",
        ],
    );
    for (name, table) in variants {
        assert_eq!(summary(SCENARIO, table), expected, "{name}");
    }
}

#[test]
fn a_scenario_reads_the_same_however_it_was_typed() {
    let expected = summary(format!("{SCENARIO}player.idle = true"), CLEAN);
    let typed = "Game = 'Terraria'\r\nCases =\u{a0}\".\\cases.csv\"\r\n[Run]\r\nReplicates = '2'\r\n[Player]\r\nIdle = TRUE # yes\r\n";
    assert_eq!(summary(typed, CLEAN), expected);
    assert_eq!(summary(utf16(typed, u16::to_le_bytes), CLEAN), expected);
}

#[test]
fn paths_and_grids_may_come_from_windows() {
    let (scratch, grid) = (
        Scratch::new(),
        std::fs::read_to_string(data("terraria/placement/platforms.txt")).unwrap(),
    );
    scratch.write(
        "我的 农场/new/tall grid.txt",
        utf16(&format!("\r\n{}\r\n", grid.replace('\n', " \r\n")), u16::to_le_bytes),
    );
    scratch.write("我的 农场/一.toml", "game = 'terraria'\nterrain.grid = \"new\\tall grid.txt\"");
    scratch
        .write("plain.txt", grid)
        .write("一.toml", "game = 'terraria'\nterrain.grid = 'plain.txt'");
    scratch.ok("run 我的|农场\\一.toml -o 结果|1");
    scratch.ok("run 一.toml");
    assert_eq!(scratch.read("结果 1/一/summary.csv"), scratch.read("results/一/summary.csv"));
}

#[test]
fn a_resource_table_reads_the_same_from_a_spreadsheet() {
    let scratch = Scratch::new();
    scratch.write("clean.csv", "name,class,frequency,valid_terrains,lake_eligible\nhorses,strategic,2.5,grass;plains_hills,true\njade,luxury,2,plains,false\n");
    let saved = "My mod\r\n\r\nName;Class;Frequency;Valid Terrains;Lake Eligible\r\n马;Strategic;2,5;\"Grass; Plains Hills\";TRUE\r\nRESOURCE_JADE;奢侈;2;PLAINS;no\r\n";
    scratch.write("saved.csv", encoding_rs::GBK.encode(saved).0);
    let [clean, saved] = ["clean", "saved"].map(|name| {
        scratch
            .simulate(&format!("game = 'civ6'\nrun.replicates = 3\nresource_table = '{name}.csv'"))
    });
    assert_eq!(clean.rows().collect::<Vec<_>>(), saved.rows().collect::<Vec<_>>());
    let horses = mean(&clean, "count", "horses");
    assert!(horses > 50.0, "{horses}");
}

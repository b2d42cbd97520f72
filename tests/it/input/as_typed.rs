//! Values mean what the person who typed them meant, or are refused.

use crate::support::*;

/// The ids of a scenario's cases, which show each varied key as it was understood.
fn ids(scratch: &Scratch, scenario: &str) -> Vec<String> {
    let scenario = spawnstat::Scenario::parse(scenario, scratch.path(""))
        .unwrap_or_else(|error| panic!("{error}\n{scenario}"));
    scenario.cases().map(str::to_owned).collect()
}

fn error(scenario: &str) -> String {
    match spawnstat::Scenario::parse(scenario, ".") {
        Ok(_) => panic!("accepted:\n{scenario}"),
        Err(error) => error.to_string(),
    }
}

fn drop_with(chance: &str) -> String {
    format!("game = 'terraria'\n[[drop]]\nname = 'x'\nenemies = ['Zombie']\nchance = '{chance}'")
}

#[test]
fn a_point_that_may_group_digits_is_refused() {
    for chance in ["1/10.000", "1/10,000", "1 in 10.000", "1 ／ 10.000"] {
        assert_has(&error(&drop_with(chance)), &[":5: drop", "could mean 10000 or 10"]);
    }
    assert_has(&error("game = 'terraria'\nrun.duration = '36.000 ticks'"), &["36000 or 36"]);
    let sweep = "[sweep]\n'drop.1.chance' = ['1/10 000', '1 In 1.000.000', '1/12.5', '0.125']";
    assert_eq!(
        ids(&Scratch::new(), &format!("{}\n{sweep}", drop_with("1"))),
        ["1/10000", "1/1000000", "1/12.5", "0.125"].map(|id| format!("drop.1.chance={id}"))
    );
}

#[test]
fn a_range_in_percent_is_a_share_where_the_key_is_one() {
    let sweep = |range: &str| format!("game = 'terraria'\nsweep.'world.cloud_alpha' = {range}");
    assert_eq!(
        ids(&Scratch::new(), &sweep("{ from = 0, to = '2.2%', step = '1.1%' }")),
        ["0", "0.011", "0.022"].map(|id| format!("world.cloud_alpha={id}"))
    );
    assert_has(&error(&sweep("{ from = '10%', to = '30%', step = 10 }")), &["\"10%\""]);
}

#[test]
fn a_range_of_large_seeds_keeps_every_digit() {
    let scenario =
        "game = 'terraria'\nsweep.seed = { from = 9007199254740993, to = 9007199254740994 }";
    assert_eq!(ids(&Scratch::new(), scenario), ["seed=9007199254740993", "seed=9007199254740994"]);
}

#[test]
fn strings_are_never_mended() {
    let title = r#"title = """
idle = yes
night = TRUE　# "a\tb.txt"
""""#;
    // The second is not valid TOML, so the rest of that file is mended.
    for idle in ["true", "\u{3000}TRUE"] {
        let scratch = Scratch::new();
        let scenario =
            format!("game = 'terraria'\nrun.replicates = 2\nplayer.idle = {idle}\n{title}");
        scratch.write("s.toml", scenario).ok("run s.toml");
        let report = scratch.read("results/s/report.html");
        assert_has(&report, &["idle = yes", "night = TRUE\u{3000}#", "a\tb.txt"]);
    }
}

#[test]
fn bare_truth_values_work_wherever_a_value_can_stand() {
    let scenario =
        "game = 'terraria'\nworld = { hardmode = YES }\nsweep.'player.idle' = [TRUE, no]";
    assert_eq!(ids(&Scratch::new(), scenario), ["player.idle=true", "player.idle=false"]);
}

#[test]
fn a_windows_path_opens_whatever_follows_its_backslashes() {
    let scratch = Scratch::new();
    let names = ["new.txt.bak", "tall", "x64.txt", "east.grid", "My Farm.txt", "users.txt"];
    for name in names {
        scratch.write(&format!("saves/{name}"), "..@..\n.....\n.....\n#####");
        for typed in [r#""saves\NAME""#, r#""saves\\NAME""#, r"'saves\NAME'", r#"".\\saves\NAME""#]
        {
            let path = typed.replace("NAME", name);
            for key in
                [format!("terrain.grid = {path}"), format!("sweep.'terrain.grid' = [{path}]")]
            {
                let ids = ids(&scratch, &format!("game = 'terraria'\n{key}"));
                assert!(ids[0] == "default" || ids[0].ends_with(name), "{key}: {ids:?}");
            }
        }
    }
}

#[test]
fn instruments_are_read_in_chinese() {
    let readings: [(&str, &str, &[&str]); 9] = [
        ("compass", "120' East", &["东120英尺", "120' 東", "１２０＇ 東"]),
        ("compass", "120' West", &["西120英尺", "120' 西"]),
        ("compass", "Center", &["中心"]),
        ("depth", "730' Caverns", &["730的 洞穴", "730英尺 洞穴", "730' 洞穴"]),
        ("depth", "Level", &["级别", "水平面", "關卡地圖", "级别 地表", "關卡地圖 地底"]),
        ("depth", "700' Space", &["700的 太空", "700' 空間"]),
        ("depth", "80' Surface", &["80英尺 地表"]),
        ("depth", "80' Underground", &["80英尺 地下", "80' 地底"]),
        ("depth", "2400' Underworld", &["2400英尺 地狱", "2400' 地下世界"]),
    ];
    let scratch = Scratch::new();
    for (key, english, chinese) in readings {
        let understood = |reading: &str| {
            ids(&scratch, &format!("game = 'terraria'\nsweep.'player.{key}' = [\"{reading}\"]"))
        };
        for reading in chinese {
            assert_eq!(understood(reading), understood(english), "{reading}");
        }
    }
    scratch.write("s.toml", "game = 'terraria'\nplayer.depth = '730的 洞穴'");
    assert_has(&scratch.ok("explain s.toml").out, &["812"]);
    assert_has(&error("game = 'terraria'\nplayer.depth = '730 级别'"), &["Depth Meter"]);
}

#[test]
fn a_percent_sign_changes_nothing_in_a_key_whose_unit_is_percent() {
    let scratch = Scratch::new();
    for key in ["luxury_percent", "strategic_percent", "weight_percent", "abundance"] {
        for values in ["['25%', '30 ％']", "{ from = '25%', to = '30%', step = '5%' }"] {
            assert_eq!(
                ids(&scratch, &format!("game = 'civ6'\nsweep.'constants.{key}' = {values}")),
                [25, 30].map(|percent| format!("constants.{key}={percent}"))
            );
        }
    }
}

//! Bad input is refused before any work, by file, line, key and cause.

use crate::support::*;

#[track_caller]
fn refused(scratch: &Scratch, scenario: &str, expected: &[&str]) {
    assert_has(&scratch.write("s.toml", scenario).expect(2, "run s.toml").err, expected);
    assert!(!scratch.path("results").exists());
}

#[test]
fn a_terraria_fault_is_named() {
    let faults = [
        ("wrold.time = 'day'", "s.toml:2: wrold: unknown key `wrold`; did you mean `world`?"),
        (
            "[player]\ntown_npc = 1",
            "s.toml:3: player.town_npc: unknown key `town_npc`; did you mean `town_npcs`?",
        ),
        (
            "player.biomes = [\n'snow',\n'jungel']",
            "s.toml:4: player.biomes: unknown value `jungel`; did you mean `jungle`?",
        ),
        ("world.cloud_alpha = 1.5", "s.toml:2: world.cloud_alpha: 1.5 is out of range"),
        ("world.cloud_alpha = nan", "s.toml:2: world.cloud_alpha: expected a number"),
        ("player.y = 1800", "s.toml:2: player.y: row 1800 is out of range"),
        ("player = [{}, { x = 7000 }]", "s.toml:2: player.2.x: column 7000 is out of range"),
        (
            "world.time = 'night'\nworld.events = ['eclipse']",
            "s.toml:3: world.events: an eclipse cannot happen at night",
        ),
        (
            "world.events = ['blood-moon']",
            "s.toml:2: world.events: `blood-moon` cannot happen by day",
        ),
        ("world.journey_rate = 2", "s.toml:2: world.journey_rate: this needs"),
        (
            "rules = '1.3.5'\nplayer.effects = ['fairy']",
            "s.toml:3: player.effects: `fairy` does not exist under the rules `1.3.5`",
        ),
        ("rules = '1.4.9'", "s.toml:2: rules: unknown rule set `1.4.9`; did you mean"),
        ("run.duration = 10", "s.toml:2: run.duration: expected a time with its unit"),
        ("run.duration = '99999h'", "s.toml:2: run.duration: out of range"),
        ("run.replicates = 0", "s.toml:2: run.replicates: 0 is out of range"),
        (
            "run.replicates = 99999999999999",
            "s.toml:2: run.replicates: 99999999999999 is out of range",
        ),
        ("run.confidence = 95", "s.toml:2: run.confidence: `95` is out of range"),
        (
            "run.headline = { metric = 'spawns_per_hour', subject = 'Zombi' }",
            "s.toml:2: run.headline.subject: unknown subject `Zombi`; did you mean `Zombie`?",
        ),
        ("terrain.grid = 'none.txt'", "s.toml:2: terrain.grid: cannot read none.txt"),
        (
            "enemy.Zombi.lifetime = '1s'",
            "s.toml:2: enemy.Zombi: unknown enemy `Zombi`; did you mean `Zombie`?",
        ),
        (
            "baseline = 'defualt'",
            "s.toml:2: baseline: unknown case `defualt`; did you mean `default`?",
        ),
        (
            "[[table]]\nmetric = 'placed_shar'",
            "s.toml:3: table.1.metric: unknown metric `placed_shar`; did you mean `placed_share`?",
        ),
        ("format = 2", "s.toml:2: format: this version of spawnstat knows only 1"),
        ("seed = ", "s.toml:2: not valid TOML"),
        ("[sweep]\n'player.town_npc' = [1]", "s.toml:3: player.town_npc: unknown key"),
        ("[sweep]\n'player.x' = []", "s.toml:3: sweep.player.x: the list is empty"),
        (
            "[sweep]\n'player.x' = { from = 1, to = 5, step = 0 }",
            "s.toml:3: sweep.player.x.step: steps of 0 never lead",
        ),
        ("[sweep]\nseed = { from = 0, to = 1e15 }", "s.toml:3: sweep.seed: the range is too long"),
        (
            "[sweep]\nseed = { from = 1, to = 1000 }\n'player.x' = { from = 1, to = 1000 }",
            "s.toml:4: sweep.player.x: this makes 1000000 cases",
        ),
        ("[sweep]\ngame = ['civ6']", "s.toml:3: game: this key belongs to the whole scenario"),
    ];
    let scratch = Scratch::new();
    for (settings, message) in faults {
        refused(&scratch, &format!("game = 'terraria'\n{settings}"), &[message]);
    }
    refused(
        &scratch,
        "gmae = 'civ6'",
        &["s.toml:1: gmae: unknown key `gmae`; did you mean `game`?"],
    );
    refused(&scratch, "", &["s.toml:1: game: this key is missing"]);
}

#[test]
fn a_civ6_fault_is_named() {
    let faults = [
        (
            "map.type = 'pangea'",
            "s.toml:2: map.type: unknown value `pangea`; did you mean `pangaea`?",
        ),
        ("map.width = 100000", "s.toml:2: map.width: 100000 is out of range"),
        ("map.file = 's.toml'", "s.toml: this is not a .Civ6Map"),
        ("player.x = 1", "s.toml:2: player: unknown key"),
        (
            "constants.luxury_percnt = 1",
            "s.toml:2: constants.luxury_percnt: unknown key `luxury_percnt`; did you mean `luxury_percent`?",
        ),
        ("constants.bonus_divisor = 0", "s.toml:2: constants.bonus_divisor: 0 is out of range"),
        (
            "resources.hroses.frequency = 1",
            "s.toml:2: resources.hroses: unknown resource `hroses`; did you mean `horses`?",
        ),
        ("resources.rice.fertility = 101", "s.toml:2: resources.rice.fertility: "),
    ];
    let scratch = Scratch::new();
    for (settings, message) in faults {
        refused(&scratch, &format!("game = 'civ6'\n{settings}"), &[message]);
    }
}

#[test]
fn a_fault_in_a_named_file_is_located_there() {
    let faults = [
        ("cases", "id,world.time\n\na,day\nb,dusk", "f:4: world.time: unknown value `dusk`"),
        (
            "cases",
            "id,world.tmie\na,day",
            "f:1: world.tmie: unknown key `tmie`; did you mean `time`?",
        ),
        (
            "cases",
            "id,world.tmie\na,",
            "f:1: world.tmie: unknown key `world.tmie`; did you mean `world.time`?",
        ),
        ("cases", "id,seed\na,1\na,2", "f:3: id: `a` is already the id of the case at f:2"),
        (
            "cases",
            "id,world.cloud_alpha\na,0,5",
            "f:2: `5` stands in column 3, which has no heading",
        ),
        ("cases", "id;player.x\na;2,000", "f:2: player.x: `2,000` could mean 2000 or 2"),
        ("cases", "id,note\na,\"open\nb,x", "f:2: a quote is left open"),
        ("cases", "id,seed\na,1\nTotal,1", "f:3: the last row looks like a spreadsheet's totals"),
        ("cases", "id,seed", "f:1: the table has no rows"),
        ("terrain.grid", "..@\n#?#", "f:2: unknown character '?' in column 2"),
        ("terrain.grid", "..@\n##", "f:2: this row has 2 tiles and the first has 3"),
        ("terrain.grid", "...\n###", "f:1: the grid has no `@`"),
        ("rules", "extends = 'f'", "f:1: extends: `f` leads back to this file"),
        (
            "rules",
            "extends = '1.4.4'\n[[step]]\nid = 'nigth'\nrate = 2",
            "f:3: step.id: unknown step `nigth`; did you mean `night`?",
        ),
        (
            "rules",
            "extends = '1.4.4'\n[[step]]\nid = 'x'\nwhen = []\nrate = 0.001",
            "f:2: rate: `x` leaves a rate under 1",
        ),
        (
            "rules",
            "extends = '1.4.4'\n[[step]]\nid = 'x'\nwhen = ['nigth']",
            "f:4: step.when: unknown condition `nigth`; did you mean `night`?",
        ),
    ];
    let scratch = Scratch::new();
    for (key, text, message) in faults {
        refused(scratch.write("f", text), &format!("game = 'terraria'\n{key} = 'f'"), &[message]);
    }
    refused(
        scratch.write("f", ".".repeat(2001)),
        "game = 'terraria'\nterrain.grid = 'f'",
        &["at most 2000 tiles"],
    );
    for depth in 0..20 {
        scratch.write(&format!("{depth}.toml"), format!("extends = '{}.toml'", depth + 1));
    }
    refused(&scratch, "game = 'terraria'\nrules = '0.toml'", &["at most 16 deep"]);
    std::fs::File::create(scratch.path("f")).unwrap().set_len(1 << 30).unwrap();
    refused(
        &scratch,
        "game = 'terraria'\ncases = 'f'",
        &["s.toml:2: cases: f is larger than the limit of 16 MB"],
    );
}

#[test]
fn one_bad_file_stops_the_batch_and_all_are_listed() {
    let scratch = Scratch::new();
    scratch
        .write("in/a.toml", "game = 'terraria'")
        .write("in/b.toml", "game = 'civ7'")
        .write("in/c.toml", "game = 'civ6'\nseed = -1");
    assert_has(&scratch.expect(2, "run in").err, &["in/b.toml:1: game", "in/c.toml:2: seed"]);
    assert!(!scratch.path("results").exists());
    assert_has(
        &scratch.expect(2, "run in/a.toml --set world.time=dusk").err,
        &["--set: world.time: unknown value"],
    );
    assert_has(
        &scratch.write("a.toml", "game = 'civ6'").expect(2, "run a.toml in/a.toml").err,
        &["would both write"],
    );
}

#[test]
fn odd_but_buildable_states_run() {
    let states = [
        "player = { x = 0, y = 0 }",
        "player = { x = 6399, y = 1799, scope = 'sniper-rifle-and-scope' }\nterrain.preset = 'caves'",
        "player = { x = 0, y = 0 }\nterrain.preset = 'hills'",
        "player.biomes = ['corruption', 'crimson', 'hallow', 'dungeon']\nplayer.layer = 'space'",
        "world = { difficulty = 'journey', journey_rate = 0 }",
        "world = { width = 200, height = 300, surface_y = 1, rock_y = 1 }",
        "seed = 18446744073709551615\nrun.duration = '1 tick'",
        &format!("run.duration = '10s'\nplayer = [{}]", "{},".repeat(255)),
    ];
    let scratch = Scratch::new();
    for (state, engine) in
        states.iter().flat_map(|state| ["fast", "tick"].map(|engine| (state, engine)))
    {
        scratch
            .write("s.toml", format!("game = 'terraria'\nrun.replicates = 2\n{state}"))
            .ok(&format!("run s.toml --engine {engine}"));
        let summary = scratch.read("results/s/summary.csv");
        assert!(!summary.contains("NaN") && !summary.contains("inf,"), "{state}");
    }
    for state in [
        "map = { width = 12, height = 8, continents = 255, type = 'archipelago' }",
        "constants = { abundance = 1000, luxuries_per_continent = 128 }",
        "constants.abundance = 0",
    ] {
        scratch
            .write("s.toml", format!("game = 'civ6'\nrun.replicates = 20\n{state}"))
            .ok("run s.toml");
    }
}

#[test]
fn a_table_is_refused_at_its_first_row_too_many() {
    let scratch = Scratch::new();
    scratch.write("f", format!("seed\n{}", "1\n".repeat(2_000_000)));
    refused(&scratch, "game = 'terraria'\ncases = 'f'", &["f:100002: ", "at most 100000 cases"]);
}

//! Work in a real small world, from the folder of real files that the ignored tests use.

use std::path::Path;

use crate::command::Invocation;
use crate::costs;
use crate::table::{Spread, Target, line, seconds, spread_line, unmeasured_line};
use crate::workloads::{one_thread, scenario, spawns};

const WORLD: &str = "terraria/worlds/v279-master-hardmode.wld";

pub fn print() {
    let Some(folder) = std::env::var_os("SPAWNSTAT_SHARED") else {
        return unmeasured_line("a real world", "`SPAWNSTAT_SHARED` names no folder of real files");
    };
    let path = Path::new(&folder).join(WORLD).canonicalize().expect("the world is in the folder");
    let world = format!("terrain.world = '{}'", path.display());

    let cavern = format!("{world}\nplayer = {{ x = 1568, y = 595, effects = 'battle' }}");
    costs::print(&[spawns("a cavern in a real world", &cavern, 32, 100, None)]);
    print_preparing(&world);
    // Gel drops nearly everywhere, so no place is ruled out early.
    for item in ["Rod of Discord", "Gel"] {
        let scenario = format!("game = 'terraria'\n{world}");
        let seconds = Invocation::new(&["scout", "--drop", item], &scenario).seconds();
        let work = format!("scouting a small world for {item}, on every core");
        line(&work, "s", seconds, Target::AtMost(60.0));
    }
}

/// Plays of one tick leave only the preparing, here of places from the sky to the underworld.
fn print_preparing(world: &str) {
    const SPOTS: f64 = 24.0;
    let spots = scenario(&format!(
        "game = 'terraria'\n{world}\nrun = {{ replicates = 2, duration = '1 ticks' }}
         [sweep]
         'player.x' = [300, 1568, 2100, 3300]
         'player.y' = [100, 292, 450, 595, 850, 1080]"
    ));
    let thread = one_thread();
    let times = (0..5).map(|_| seconds(|| thread.install(|| spots.run())));
    let each = Spread::of(times).times(1e3 / SPOTS);
    spread_line("preparing a spot in a real world", "ms", &each, Target::AtMost(50.0));
}

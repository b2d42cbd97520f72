//! The table against drops that the game's own code rolled.

use serde::Deserialize;

use super::amounts::Amounts;
use super::items::Item;
use super::kill::{Kill, KillPlace};
use super::table::DropRow;
use crate::input::{Word, embedded_csv};
use crate::terraria::choice::BuiltInChoice;
use crate::terraria::conditions::PlayerReader;
use crate::terraria::game::{Biome, Difficulty, Event, Player, Progress, Switches, World};

#[derive(Debug, Deserialize)]
struct Check {
    item: String,
    npc_id: i32,
    rules: BuiltInChoice,
    difficulty: Difficulty,
    true_words: String,
    wave: Option<i32>,
    luck: f64,
    kills: f64,
    drops: f64,
    mean_stack: Option<f64>,
    stack_sd: Option<f64>,
}

impl Check {
    fn amounts(&self) -> Amounts {
        let words = || self.true_words.split_whitespace();
        let has = |word: &str| words().any(|given| given == word);
        let world = World {
            difficulty: self.difficulty,
            hardmode: has("hardmode"),
            skeletron_defeated: !has("skeletron-alive"),
            wind_mph: if has("windy") { 25.0 } else { 0.0 },
            wave: self.wave.unwrap_or(1),
            events: words().filter_map(Event::from_word).collect(),
            progress: words().filter_map(Progress::from_word).collect(),
            ..World::default()
        };
        let player = Player {
            biomes: words().filter_map(Biome::from_word).collect(),
            luck: self.luck,
            ..Player::at(if has("beach") { 100 } else { 2000 }, 400)
        };
        let kill = Kill {
            player: PlayerReader { world: &world, player: &player, switches: &Switches::default() },
            place: KillPlace {
                below_rock_line: has("dies:rock"),
                deep: has("dies:deep"),
                very_deep: has("dies:very-deep"),
                underworld: has("dies:underworld"),
                coast: has("dies:coast"),
                before_dungeon_wall: has("spirits-killed"),
            },
            is_ballooned: has("ballooned"),
        };
        let rows = DropRow::all_of(Item::find(&self.item).unwrap(), self.rules);
        let matching = rows.iter().filter(|row| row.is_for(self.npc_id));
        matching.fold(Amounts::none(), |sum, row| sum.plus(&row.amounts(kill)))
    }
}

/// 300 checks at 4.5 standard errors: false alarms under 0.3%. The game's generator, rolled back to
/// back, skews a figure by up to 0.2% of itself.
#[test]
fn every_rolled_figure_is_matched() {
    let checks: Vec<Check> =
        embedded_csv(include_str!("../../../tests/data/farm/drop-checks.csv")).collect();
    assert_eq!(checks.len(), 150);
    let mut worst: f64 = 0.0;
    for check in checks {
        let amounts = check.amounts();
        let chance = amounts.chance_of_any();
        let rolled = check.drops / check.kills;
        let error = (chance * (1.0 - chance).max(0.0) / check.kills).sqrt();
        assert!((chance - rolled).abs() <= 4.5 * error + 0.002 * rolled, "{chance} for {check:?}");
        if error > 1e-9 {
            worst = worst.max((chance - rolled).abs() / error);
        }
        if let (Some(rolled), Some(sd), 1.0..) = (check.mean_stack, check.stack_sd, check.drops) {
            let stack = amounts.mean() / chance;
            let allowed = 4.5 * sd / check.drops.sqrt() + 0.002 * rolled;
            assert!((stack - rolled).abs() <= allowed, "stacks of {stack} for {check:?}");
        }
    }
    println!("the worst chance is {worst:.2} standard errors off");
}

//! One kill, and the answers that it gives to a drop's conditions.

use crate::terraria::choice::{Chance, LuckRoll};
use crate::terraria::conditions::{Condition, Fact, KillWord, Meaning, PlayerReader, Question};
use crate::terraria::game::{Event, Player, World};
use crate::terraria::terrain::{Landscape, ids};

/// All that a drop can ask about where an NPC dies. NPCs do not move here, so that is its spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KillPlace {
    pub(super) below_rock_line: bool,
    pub(super) deep: bool,
    pub(super) very_deep: bool,
    pub(super) underworld: bool,
    pub(super) coast: bool,
    pub(super) before_dungeon_wall: bool,
}

impl KillPlace {
    /// For an NPC of a player's height on this floor tile. The game tests the row of its top.
    pub fn on_floor(x: i32, floor: i32, world: &World, land: &Landscape) -> Self {
        let top = f64::from(floor) - 2.5;
        let height = f64::from(world.height);
        Self {
            below_rock_line: top > world.rock,
            deep: top > (world.rock + 2.0 * height) / 3.0,
            very_deep: top > height - 350.0,
            underworld: top > world.underworld().into(),
            coast: top < world.surface + 10.0 && world.is_ocean(x),
            before_dungeon_wall: ids::is_dungeon_wall(land.at(x, floor - 2).wall()),
        }
    }

    /// Where a player stands.
    pub fn beside(player: &Player, world: &World, land: &Landscape) -> Self {
        Self::on_floor(player.x, player.y + Player::HEIGHT, world, land)
    }
}

/// The death of one NPC. Biomes and luck are those of the player for whom it spawned.
#[derive(Clone, Copy)]
pub struct Kill<'a> {
    pub player: PlayerReader<'a>,
    pub place: KillPlace,
    /// It is a slime that came on a Windy Balloon.
    pub is_ballooned: bool,
}

impl Kill<'_> {
    /// A Moon's roll for loot counts as made while that Moon is on.
    pub fn answer(self, question: Question) -> bool {
        let Question::Fact(Fact { meaning: Meaning::Kill(word), .. }) = question else {
            return self.player.answer(question) == Some(true);
        };
        match word {
            KillWord::BelowRockLine => self.place.below_rock_line,
            KillWord::Deep => self.place.deep,
            KillWord::VeryDeep => self.place.very_deep,
            KillWord::Underworld => self.place.underworld,
            KillWord::Coast => self.place.coast,
            KillWord::SpiritsKilled => self.place.before_dungeon_wall,
            KillWord::Ballooned => self.is_ballooned,
            KillWord::PumpkinLoot => self.player.world.has(Event::PumpkinMoon),
            KillWord::FrostLoot => self.player.world.has(Event::FrostMoon),
        }
    }

    /// The chance that a drop's condition holds: 0, 1, or that of a Moon's roll for loot.
    pub fn chance_of(self, condition: &Condition) -> f64 {
        if !condition.holds(|question| self.answer(question)) {
            return 0.0;
        }
        let roll = |question| match question {
            Question::Fact(Fact { meaning: Meaning::Kill(KillWord::PumpkinLoot), .. }) => {
                self.loot_chance(24, 1.0)
            }
            Question::Fact(Fact { meaning: Meaning::Kill(KillWord::FrostLoot), .. }) => {
                self.loot_chance(28, 2.0)
            }
            _ => 1.0,
        };
        condition.terms.iter().flatten().map(|test| roll(test.question)).product()
    }

    /// The die loses a side every two and a half waves. Expert is five waves ahead, with `expert_bonus`
    /// fewer sides still.
    fn loot_chance(self, last_wave: i32, expert_bonus: f64) -> f64 {
        let PlayerReader { world, player, .. } = self.player;
        let sides = if world.is_expert() {
            f64::from(last_wave - 5 - world.wave) / 2.5 - expert_bonus
        } else {
            f64::from(last_wave - world.wave) / 2.5
        };
        if sides < 2.0 {
            return 1.0;
        }
        Chance::Lucky { hits: 1, sides: sides as u32, roll: LuckRoll::Good }.at(player.luck)
    }
}

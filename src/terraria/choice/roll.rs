//! The plain walk of the table, with real rolls. It shares nothing with the exact walk but the rows.

use super::luck::{Chance, LuckRoll};
use super::table::{ChoiceTable, Entry, Gives, ListId, Row, Spawn};
use crate::random::{Draw, Stream};
use crate::terraria::conditions::Question;
use crate::terraria::game::NpcTypeId;

/// One walk. `answer` says what is true of this attempt, and may roll for it.
pub struct RolledWalk<'a> {
    pub table: &'a ChoiceTable,
    pub luck: f64,
    pub answer: &'a mut dyn FnMut(Question, &mut Stream) -> bool,
    pub stream: &'a mut Stream,
}

/// What a list comes to.
enum Decision {
    Spawn(Spawn),
    Nothing,
    /// No row fired.
    Undecided,
}

impl RolledWalk<'_> {
    /// `None` is nothing.
    pub fn spawn_from(mut self, list: ListId) -> Option<Spawn> {
        match self.list(list) {
            Decision::Spawn(spawn) => Some(spawn),
            Decision::Nothing | Decision::Undecided => None,
        }
    }

    fn list(&mut self, list: ListId) -> Decision {
        for row in &self.table.list(list).rows {
            let holds = row.when.holds(|question| (self.answer)(question, self.stream));
            if !holds || !self.comes_up(row.chance) {
                continue;
            }
            match self.mix(&row.mix) {
                Decision::Spawn(spawn) => return Decision::Spawn(self.with_companions(spawn, row)),
                Decision::Nothing => return Decision::Nothing,
                Decision::Undecided => {}
            }
        }
        Decision::Undecided
    }

    fn comes_up(&mut self, chance: Chance) -> bool {
        let (hits, sides, roll) = match chance {
            Chance::Plain(chance) => return self.stream.chance(chance),
            Chance::Lucky { hits, sides, roll } => (hits, sides, roll),
        };
        let sides = match roll.swapped_sides(sides, self.luck) {
            Some(swapped) if self.stream.chance(self.luck.abs()) => {
                swapped.start as usize + self.stream.below(swapped.len())
            }
            _ if roll == LuckRoll::BadNeeded => return false,
            _ => sides as usize,
        };
        self.stream.below(sides) < hits as usize
    }

    fn mix(&mut self, mix: &[Entry]) -> Decision {
        let mut allowed = Vec::new();
        for entry in mix {
            if self
                .table
                .requirements(entry)
                .all(|test| (self.answer)(test.question, self.stream) == test.wanted)
            {
                allowed.push(entry);
            }
        }
        let mut left = self.stream.unit() * allowed.iter().map(|entry| entry.weight).sum::<f64>();
        for entry in allowed {
            left -= entry.weight;
            if left < 0.0 {
                return match entry.gives {
                    Gives::Npc(leader) => Decision::Spawn(self.group(leader, entry.mean_group)),
                    Gives::Nothing => Decision::Nothing,
                    Gives::List(list) => self.list(list),
                };
            }
        }
        Decision::Undecided
    }

    fn group(&mut self, leader: NpcTypeId, mean_group: f64) -> Spawn {
        let mean = self.table.npcs.enemy_of(leader).mean_group.unwrap_or(mean_group);
        let size = mean as usize + usize::from(self.stream.chance(mean.fract()));
        Spawn { leader, companions: vec![leader; size - 1] }
    }

    fn with_companions(&mut self, mut spawn: Spawn, row: &Row) -> Spawn {
        if self.table.npcs.enemy_of(spawn.leader).mean_group.is_some() {
            return spawn;
        }
        for companion in &row.companions {
            if !self.stream.chance(companion.chance) {
                continue;
            }
            match companion.gives {
                Gives::Npc(npc) => spawn.companions.push(npc),
                Gives::Nothing => {}
                Gives::List(list) => {
                    if let Decision::Spawn(more) = self.list(list) {
                        spawn.companions.extend(more.npcs());
                    }
                }
            }
        }
        spawn
    }
}

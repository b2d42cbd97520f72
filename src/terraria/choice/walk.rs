//! The exact odds of one walk of the table, in a single pass.
//!
//! A question about the living may be left open. The walk then gives the least chance that each
//! outcome has whoever is alive, by letting an open row give nothing for sure and take all that it
//! might from the rows after it. With every question answered, those chances are the exact ones.

use super::table::{ChoiceTable, Companion, Entry, Gives, ListId, Row, Spawn};
use crate::terraria::conditions::Question;
use crate::terraria::game::NpcTypeId;

/// One way for a walk to end.
#[derive(Clone, Debug)]
pub struct WalkEnd<'a> {
    /// The row that gave the leader.
    pub row: &'a Row,
    /// `None` is nothing.
    pub spawn: Option<Spawn>,
    /// 0 if it needs an open question to go one way.
    pub chance: f64,
}

/// Bounds on the chance that a row or a list leaves the choice to what comes after it.
#[derive(Clone, Copy)]
struct Passing {
    least: f64,
    most: f64,
}

impl Passing {
    const ALWAYS: Self = Self { least: 1.0, most: 1.0 };
    const NEVER: Self = Self { least: 0.0, most: 0.0 };
}

/// Every ending that can happen, and the least chance that no row fires at all.
pub fn walk_exactly<'a>(
    table: &'a ChoiceTable,
    list: ListId,
    luck: f64,
    answer: &mut dyn FnMut(Question) -> Option<bool>,
) -> (Vec<WalkEnd<'a>>, Option<f64>) {
    let mut endings = Vec::new();
    let passing = Walk { table, luck, answer }.list(list, 1.0, &mut endings);
    (endings, (passing.most > 0.0).then_some(passing.least))
}

struct Walk<'a, 'f> {
    table: &'a ChoiceTable,
    luck: f64,
    answer: &'f mut dyn FnMut(Question) -> Option<bool>,
}

impl<'a> Walk<'a, '_> {
    /// `reach` is the chance of getting to the top of this list.
    fn list(&mut self, list: ListId, reach: f64, endings: &mut Vec<WalkEnd<'a>>) -> Passing {
        let mut passing = Passing::ALWAYS;
        for row in &self.table.list(list).rows {
            let holds = row.when.may_hold(&mut *self.answer);
            if holds == Some(false) {
                continue;
            }
            let chance = row.chance.at(self.luck);
            if chance == 0.0 {
                continue;
            }
            let sure_chance = if holds.is_some() { chance } else { 0.0 };
            let first = endings.len();
            let inner = self.mix(row, reach * passing.least * sure_chance, endings);
            self.add_companions(row, endings, first);
            passing.least *= 1.0 - chance * (1.0 - inner.least);
            passing.most *= 1.0 - sure_chance * (1.0 - inner.most);
            if passing.most == 0.0 {
                break;
            }
        }
        passing
    }

    fn is_allowed(&mut self, entry: &Entry) -> Option<bool> {
        let mut allowed = Some(true);
        for test in self.table.requirements(entry) {
            match (self.answer)(test.question) {
                Some(answer) if answer != test.wanted => return Some(false),
                Some(_) => {}
                None => allowed = None,
            }
        }
        allowed
    }

    /// What a row that has fired gives. If all its entries are left out, it passes.
    fn mix(&mut self, row: &'a Row, reach: f64, endings: &mut Vec<WalkEnd<'a>>) -> Passing {
        let mut entries: Vec<(&Entry, Option<bool>)> =
            row.mix.iter().map(|entry| (entry, self.is_allowed(entry))).collect();
        entries.retain(|&(_, allowed)| allowed != Some(false));
        let total: f64 = entries.iter().map(|(entry, _)| entry.weight).sum();
        let sure_total: f64 = entries
            .iter()
            .filter(|(_, allowed)| allowed.is_some())
            .map(|(entry, _)| entry.weight)
            .sum();
        let mut passing = Passing::NEVER;
        for (entry, allowed) in &entries {
            let least_share = if allowed.is_some() { entry.weight / total } else { 0.0 };
            let chance = reach * least_share;
            match entry.gives {
                Gives::Nothing => endings.push(WalkEnd { row, spawn: None, chance }),
                Gives::Npc(leader) => {
                    self.add_group(row, leader, entry.mean_group, chance, endings)
                }
                Gives::List(list) => {
                    let inner = self.list(list, chance, endings);
                    passing.least += least_share * inner.least;
                    passing.most += entry.weight / sure_total * inner.most;
                }
            }
        }
        if entries.is_empty() {
            Passing::ALWAYS
        } else if sure_total == 0.0 {
            Passing { least: 0.0, most: 1.0 }
        } else {
            passing
        }
    }

    /// The two group sizes nearest the mean, with chances that give that mean.
    fn add_group(
        &self,
        row: &'a Row,
        leader: NpcTypeId,
        mean_group: f64,
        chance: f64,
        endings: &mut Vec<WalkEnd<'a>>,
    ) {
        let mean = self.table.npcs.enemy_of(leader).mean_group.unwrap_or(mean_group);
        for (size, share) in
            [(mean as usize, 1.0 - mean.fract()), (mean as usize + 1, mean.fract())]
        {
            if share > 0.0 {
                let spawn = Spawn { leader, companions: vec![leader; size - 1] };
                endings.push(WalkEnd { row, spawn: Some(spawn), chance: chance * share });
            }
        }
    }

    /// Splits each ending from `first` on by which of the row's companions come.
    fn add_companions(&mut self, row: &'a Row, endings: &mut Vec<WalkEnd<'a>>, first: usize) {
        for companion in &row.companions {
            let arrivals = self.arrivals(companion);
            for ending in endings.split_off(first) {
                let has_own_group =
                    |spawn: &&Spawn| self.table.npcs.enemy_of(spawn.leader).mean_group.is_some();
                let Some(spawn) = ending.spawn.as_ref().filter(|spawn| !has_own_group(spawn))
                else {
                    endings.push(ending);
                    continue;
                };
                for (npcs, share) in &arrivals {
                    let mut larger = spawn.clone();
                    larger.companions.extend(npcs);
                    larger.companions.sort_unstable();
                    endings.push(WalkEnd {
                        row: ending.row,
                        spawn: Some(larger),
                        chance: ending.chance * share,
                    });
                }
            }
        }
    }

    /// The NPCs that one companion may add, each set with its chance.
    fn arrivals(&mut self, companion: &Companion) -> Vec<(Vec<NpcTypeId>, f64)> {
        let mut arrivals = Vec::new();
        if companion.chance < 1.0 {
            arrivals.push((Vec::new(), 1.0 - companion.chance));
        }
        match companion.gives {
            _ if companion.chance == 0.0 => {}
            Gives::Nothing => arrivals.push((Vec::new(), companion.chance)),
            Gives::Npc(npc) => arrivals.push((vec![npc], companion.chance)),
            Gives::List(list) => {
                let mut endings = Vec::new();
                let passing = self.list(list, companion.chance, &mut endings);
                for WalkEnd { spawn, chance, .. } in endings {
                    arrivals.push((spawn.iter().flat_map(Spawn::npcs).collect(), chance));
                }
                if passing.most > 0.0 {
                    arrivals.push((Vec::new(), companion.chance * passing.least));
                }
            }
        }
        arrivals
    }
}

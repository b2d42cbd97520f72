//! The exact odds of each spawn over all the spots of a search.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::table::{ChoiceTable, ListId, Spawn};
use super::walk::{WalkEnd, walk_exactly};
use crate::terraria::conditions::{
    About, Alive, Fact, LivingReader, LivingTest, Meaning, PlayerReader, Question,
};
use crate::terraria::game::{Kind, NpcTypeId};

/// What is known of an attempt before its search. Players for whom it is equal share their walks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Circumstances {
    /// Where the walk begins.
    pub list: ListId,
    /// By the index of each word: whether it holds, for the words about the world and the player.
    pub facts: Vec<Option<bool>>,
    /// The bits of the player's luck.
    luck: u64,
    wave: i32,
    players: usize,
    pub living: LivingReader,
    /// No NPC of the play is ever alive at an attempt, as under held slots or instant kills.
    stays_empty: bool,
}

impl Circumstances {
    pub fn new(
        table: &ChoiceTable,
        list: ListId,
        player: PlayerReader<'_>,
        kind: Kind,
        living: LivingReader,
        stays_empty: bool,
    ) -> Self {
        let known = |fact: Fact| match fact.meaning {
            Meaning::Branch(branch) => Some(branch == kind),
            _ => player.answer(Question::Fact(fact)),
        };
        Self {
            list,
            facts: table.vocabulary.facts().map(known).collect(),
            luck: player.player.luck.to_bits(),
            wave: player.world.wave,
            players: player.world.players,
            living,
            stays_empty,
        }
    }

    pub fn luck(&self) -> f64 {
        f64::from_bits(self.luck)
    }

    /// `None` for a question about the spot, the living, or the attempt beyond its branch.
    pub fn answer(&self, question: Question) -> Option<bool> {
        match question {
            Question::Fact(fact) => self.facts[fact.index],
            Question::Comparison(comparison) => comparison.in_world(self.wave, self.players),
        }
    }

    /// Walks `table` exactly. What these circumstances leave open is asked of the two functions.
    pub(super) fn walk<'t>(
        &self,
        table: &'t ChoiceTable,
        mut about_living: impl FnMut(LivingTest) -> Option<bool>,
        mut about_spot: impl FnMut(Fact) -> Option<bool>,
    ) -> (Vec<WalkEnd<'t>>, Option<f64>) {
        let mut answer = |question: Question| match (self.answer(question), question) {
            _ if question.about() == About::Alive => {
                about_living(self.living.test(question, &table.npcs))
            }
            (None, Question::Fact(fact)) => about_spot(fact),
            (known, _) => known,
        };
        walk_exactly(table, self.list, self.luck(), &mut answer)
    }

    /// The answer to a question about the living, if the play cannot change it.
    pub fn settles(&self, test: &LivingTest) -> Option<bool> {
        if self.stays_empty { Some(test.holds(&|_| 0)) } else { test.settled() }
    }
}

/// The spots that give the same answers to every question that a walk asks of them.
#[derive(Debug)]
pub struct FactSet {
    /// Those answers.
    pub answers: Vec<(Fact, bool)>,
    /// Each outcome that can happen, with the least chance that it has whoever is alive.
    pub outcomes: BTreeMap<Option<Spawn>, f64>,
    /// The questions about the living that the walk may come to.
    pub living_tests: Vec<LivingTest>,
}

/// The odds of a choice over some spots. Chances are for each attempt, and so add up to the chance
/// of landing on one of those spots.
#[derive(Clone)]
pub struct ChoiceOdds {
    /// The chances that hold whoever is alive. `None` is nothing.
    pub fixed: Vec<(Option<Spawn>, f64)>,
    /// The rest of the chance, which [`Self::varying`] divides by who is alive.
    pub varying_chance: f64,
    table: Arc<ChoiceTable>,
    circumstances: Arc<Circumstances>,
    sets: Vec<(Arc<FactSet>, f64)>,
    living_tests: Vec<LivingTest>,
}

impl ChoiceOdds {
    /// Each set comes with the chance of landing in it.
    pub fn new(
        table: Arc<ChoiceTable>,
        circumstances: Arc<Circumstances>,
        sets: Vec<(Arc<FactSet>, f64)>,
    ) -> Self {
        let mut fixed = BTreeMap::<&Option<Spawn>, f64>::new();
        let mut varying_chance = 0.0;
        let mut living_tests: Vec<LivingTest> = Vec::new();
        for (set, weight) in &sets {
            for (spawn, chance) in set.outcomes.iter().filter(|(_, chance)| **chance > 0.0) {
                *fixed.entry(spawn).or_default() += weight * chance;
            }
            if !set.living_tests.is_empty() {
                varying_chance += weight * (1.0 - set.outcomes.values().sum::<f64>()).max(0.0);
            }
            for test in &set.living_tests {
                if living_tests.iter().all(|known| known.question != test.question) {
                    living_tests.push(test.clone());
                }
            }
        }
        let fixed = fixed.into_iter().map(|(spawn, chance)| (spawn.clone(), chance)).collect();
        Self { fixed, varying_chance, table, circumstances, sets, living_tests }
    }

    /// Every outcome that can happen with somebody or nobody alive, some of them more than once.
    pub fn possible(&self) -> impl Iterator<Item = &Option<Spawn>> {
        self.sets.iter().flat_map(|(set, _)| set.outcomes.keys())
    }

    /// The types whose living numbers the odds depend on.
    pub fn watched(&self) -> BTreeSet<NpcTypeId> {
        self.living_tests.iter().flat_map(|test| &test.counted).map(|&(npc, _)| npc).collect()
    }

    /// All that matters about the living: equal keys have equal [`Self::varying`] odds.
    pub fn living_key(&self, alive: Alive<'_>) -> impl Iterator<Item = bool> {
        self.living_tests.iter().map(move |test| test.holds(alive))
    }

    /// How [`Self::varying_chance`] divides while these NPCs are alive.
    pub fn varying(&self, alive: Alive<'_>) -> Vec<(Option<Spawn>, f64)> {
        /// What is left below this after a subtraction of equal chances is rounding.
        const ROUNDING: f64 = 1e-14;
        let mut varying = BTreeMap::<Option<Spawn>, f64>::new();
        for (set, weight) in self.sets.iter().filter(|(set, _)| !set.living_tests.is_empty()) {
            let (endings, undecided) = self.walk(set, alive);
            for (spawn, chance) in by_outcome(endings, undecided) {
                let beyond_fixed = chance - set.outcomes.get(&spawn).unwrap_or(&0.0);
                if beyond_fixed > ROUNDING * chance {
                    *varying.entry(spawn).or_default() += weight * beyond_fixed;
                }
            }
        }
        varying.into_iter().collect()
    }

    /// Every ending with its row, while nothing of the play is alive.
    pub fn endings(&self) -> impl Iterator<Item = WalkEnd<'_>> {
        self.sets.iter().flat_map(move |(set, weight)| {
            let (endings, _) = self.walk(set, &|_| 0);
            endings
                .into_iter()
                .map(move |ending| WalkEnd { chance: weight * ending.chance, ..ending })
        })
    }

    fn walk(&self, set: &FactSet, alive: Alive<'_>) -> (Vec<WalkEnd<'_>>, Option<f64>) {
        let about_living = |test: LivingTest| Some(test.holds(alive));
        self.circumstances.walk(&self.table, about_living, |fact| answer_to(fact, &set.answers))
    }
}

/// The answer to `fact`, if it is among these.
pub(super) fn answer_to(fact: Fact, answers: &[(Fact, bool)]) -> Option<bool> {
    answers.iter().find(|(asked, _)| asked.index == fact.index).map(|&(_, answer)| answer)
}

/// Adds up the endings of a walk by what spawns. A walk that no row decides gives nothing.
pub fn by_outcome(
    endings: Vec<WalkEnd<'_>>,
    undecided: Option<f64>,
) -> BTreeMap<Option<Spawn>, f64> {
    let mut outcomes: BTreeMap<_, _> = undecided.map(|chance| (None, chance)).into_iter().collect();
    for WalkEnd { spawn, chance, .. } in endings {
        *outcomes.entry(spawn).or_default() += chance;
    }
    outcomes
}

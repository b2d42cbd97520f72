//! Sorts spots into sets with equal odds, so that the table is walked once for each set.
//!
//! The sorting is a tree of the questions that the walk itself asks, grown as spots arrive. So a spot
//! is asked only what matters there, and costly words such as `near-marble` are seldom worked out.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::odds::{ChoiceOdds, Circumstances, FactSet, answer_to, by_outcome};
use super::table::ChoiceTable;
use crate::terraria::conditions::{Fact, LivingTest, Meaning};

enum Node {
    /// No spot has come this way yet.
    Unexplored,
    /// The nodes for "no" and for "yes" are at `no` and right after it.
    Ask {
        fact: Fact,
        no: usize,
    },
    Sorted(Arc<FactSet>),
}

/// The walks made so far under one set of [`Circumstances`]. They hold on any terrain.
pub struct Chooser {
    table: Arc<ChoiceTable>,
    circumstances: Arc<Circumstances>,
    /// The root is the first.
    nodes: Vec<Node>,
    /// The answers that led to the node being visited.
    path: Vec<(Fact, bool)>,
}

/// Spots that have been sorted: the node of each set that was met, and the chance of landing in it.
#[derive(Default)]
pub struct SortedSpots(IndexMap<usize, f64>);

impl Chooser {
    pub fn new(table: Arc<ChoiceTable>, circumstances: Circumstances) -> Self {
        Self {
            table,
            circumstances: Arc::new(circumstances),
            nodes: vec![Node::Unexplored],
            path: Vec::new(),
        }
    }

    /// Adds a spot that is landed on with chance `weight`. `chance_of` says how likely a word is to
    /// hold there. A word that is neither sure nor impossible splits the weight, which is exact
    /// because the game settles it once for each attempt.
    pub fn sort(
        &mut self,
        weight: f64,
        chance_of: &mut impl FnMut(Meaning) -> f64,
        sorted: &mut SortedSpots,
    ) {
        self.path.clear();
        self.descend(0, weight, chance_of, sorted);
    }

    /// Each set that was met, with the chance of landing in it.
    pub fn sets(&self, sorted: &SortedSpots) -> Vec<(Arc<FactSet>, f64)> {
        let set = |(&node, &weight): (&usize, &f64)| match &self.nodes[node] {
            Node::Sorted(set) => (Arc::clone(set), weight),
            _ => unreachable!("spots are sorted only into sets"),
        };
        sorted.0.iter().map(set).collect()
    }

    pub fn odds(&self, sorted: &SortedSpots) -> ChoiceOdds {
        ChoiceOdds::new(Arc::clone(&self.table), Arc::clone(&self.circumstances), self.sets(sorted))
    }

    fn descend(
        &mut self,
        mut node: usize,
        mut weight: f64,
        chance_of: &mut impl FnMut(Meaning) -> f64,
        sorted: &mut SortedSpots,
    ) {
        loop {
            match self.nodes[node] {
                Node::Unexplored => self.explore(node, chance_of),
                Node::Sorted(_) => return *sorted.0.entry(node).or_default() += weight,
                Node::Ask { fact, no } => {
                    let chance = chance_of(fact.meaning);
                    if chance > 0.0 && chance < 1.0 {
                        let depth = self.path.len();
                        self.path.push((fact, false));
                        self.descend(no, weight * (1.0 - chance), chance_of, sorted);
                        self.path.truncate(depth);
                        weight *= chance;
                    }
                    self.path.push((fact, chance > 0.0));
                    node = no + usize::from(chance > 0.0);
                }
            }
        }
    }

    /// Walks the table for the present spot, and adds the questions that were new to the tree.
    fn explore(&mut self, mut node: usize, chance_of: &mut impl FnMut(Meaning) -> f64) {
        let Self { table, circumstances, .. } = self;
        let mut answers = self.path.clone();
        let mut living_tests: Vec<LivingTest> = Vec::new();
        let about_living = |test: LivingTest| {
            let settled = circumstances.settles(&test);
            if settled.is_none() {
                living_tests.push(test);
            }
            settled
        };
        let about_spot = |fact: Fact| {
            answer_to(fact, &answers).or_else(|| {
                let answer = chance_of(fact.meaning) > 0.0;
                answers.push((fact, answer));
                Some(answer)
            })
        };
        let (endings, undecided) = circumstances.walk(table, about_living, about_spot);
        let outcomes = by_outcome(endings, undecided);
        for &(fact, answer) in &answers[self.path.len()..] {
            let no = self.nodes.len();
            self.nodes.extend([Node::Unexplored, Node::Unexplored]);
            self.nodes[node] = Node::Ask { fact, no };
            node = no + usize::from(answer);
        }
        self.nodes[node] = Node::Sorted(Arc::new(FactSet { answers, outcomes, living_tests }));
    }
}

/// A chooser for each set of circumstances met so far, on one table.
#[derive(Default)]
pub struct Choosers(HashMap<Circumstances, Chooser>);

impl Choosers {
    pub fn under(
        &mut self,
        table: &Arc<ChoiceTable>,
        circumstances: &Circumstances,
    ) -> &mut Chooser {
        let new = || Chooser::new(Arc::clone(table), circumstances.clone());
        self.0.entry(circumstances.clone()).or_insert_with(new)
    }
}

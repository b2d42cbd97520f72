//! The chains of rows by which the choice table comes to an NPC, and what each of them needs.

use std::collections::HashMap;

use crate::terraria::choice::{Chance, ChoiceTable, Gives, ListId, Row};
use crate::terraria::conditions::{Meaning, PlaceWord, Question, Test};
use crate::terraria::game::{Event, NpcTypeId};

/// Tests of which one must pass.
pub type Term = Vec<Test>;

/// One chain of rows from a first list to an NPC.
#[derive(Clone, Debug)]
pub struct Route {
    pub npc: NpcTypeId,
    /// The conditions of its own rows.
    pub needs: Vec<Term>,
    /// What must hold so that no earlier row of the first list takes every spawn.
    pub clear_of_first_list: Vec<Term>,
    /// The same for the later lists.
    pub clear_of_later_lists: Vec<Term>,
    /// The list that it begins in.
    pub start: ListId,
}

impl Route {
    /// The search stops at so many, since a mod's lists could branch almost without end.
    pub const MAX: usize = 5_000;

    /// Every route to one of the `wanted` types, as a leader or a companion.
    pub fn all_to(table: &ChoiceTable, wanted: &dyn Fn(NpcTypeId) -> bool) -> Vec<Self> {
        let mut search = Search { table, wanted, leads_there: HashMap::new(), routes: Vec::new() };
        for start in [table.start, ChoiceTable::SLIME_RAIN] {
            let mut route = Self {
                npc: NpcTypeId::UNCLASSIFIED,
                needs: Vec::new(),
                clear_of_first_list: Vec::new(),
                clear_of_later_lists: Vec::new(),
                start,
            };
            if start == ChoiceTable::SLIME_RAIN {
                route.needs.push(vec![word(table, Meaning::Event(Event::SlimeRain), true)]);
            }
            search.follow(start, &route, true);
        }
        search.routes
    }

    /// All that must hold for it to be taken.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.needs.iter().chain(&self.clear_of_later_lists).chain(&self.clear_of_first_list)
    }

    /// The terms that surely fail. `answer` gives `None` for what is not known.
    pub fn unmet(&self, answer: &mut impl FnMut(Question) -> Option<bool>) -> Vec<&Term> {
        self.terms().filter(|term| fails(term, answer)).collect()
    }

    pub fn may_be_taken(&self, answer: &mut impl FnMut(Question) -> Option<bool>) -> bool {
        !self.terms().any(|term| fails(term, answer))
    }
}

/// Whether every test of a term is known to fail.
pub fn fails(term: &[Test], answer: &mut impl FnMut(Question) -> Option<bool>) -> bool {
    term.iter().all(|test| answer(test.question) == Some(!test.wanted))
}

/// A test of one of the words that every table has.
pub fn word(table: &ChoiceTable, meaning: Meaning, wanted: bool) -> Test {
    let fact = table.vocabulary.facts().find(|fact| fact.meaning == meaning);
    Test { question: Question::Fact(fact.expect("this is a basic word")), wanted }
}

fn negated(test: Test) -> Test {
    Test { wanted: !test.wanted, ..test }
}

struct Search<'a> {
    table: &'a ChoiceTable,
    wanted: &'a dyn Fn(NpcTypeId) -> bool,
    leads_there: HashMap<ListId, bool>,
    routes: Vec<Route>,
}

impl Search<'_> {
    fn leads_there(&mut self, gives: Gives) -> bool {
        let list = match gives {
            Gives::Npc(npc) => return (self.wanted)(npc),
            Gives::Nothing => return false,
            Gives::List(list) => list,
        };
        if let Some(&known) = self.leads_there.get(&list) {
            return known;
        }
        let mut targets = self.table.list(list).rows.iter().flat_map(|row| row.targets());
        let leads_there = targets.any(|gives| self.leads_there(gives));
        self.leads_there.insert(list, leads_there);
        leads_there
    }

    fn follow(&mut self, list: ListId, so_far: &Route, is_first: bool) {
        let table = self.table;
        let rows = &table.list(list).rows;
        for (index, row) in rows.iter().enumerate() {
            let entries =
                row.mix.iter().map(|entry| (entry.gives, table.requirements(entry).collect()));
            let companions = row.companions.iter().map(|companion| (companion.gives, Vec::new()));
            for (gives, requirements) in entries.chain(companions) {
                if self.routes.len() == Route::MAX || !self.leads_there(gives) {
                    continue;
                }
                let mut route = so_far.clone();
                route.needs.extend(row.when.terms.iter().cloned());
                route.needs.extend(requirements.into_iter().map(|test| vec![test]));
                let sure_rows = rows[..index].iter().filter(|earlier| self.surely_decides(earlier));
                let clear = sure_rows.flat_map(|earlier| terms_to_miss(earlier));
                if is_first {
                    route.clear_of_first_list.extend(clear);
                } else {
                    route.clear_of_later_lists.extend(clear);
                }
                match gives {
                    Gives::List(next) => self.follow(
                        next,
                        &route,
                        is_first && row.when.terms.is_empty() && next == ChoiceTable::SPAWN,
                    ),
                    Gives::Npc(npc) => self.routes.push(self.tidied(Route { npc, ..route })),
                    Gives::Nothing => {}
                }
            }
        }
    }

    /// Whether the walk ends at this row whenever its condition holds.
    fn surely_decides(&self, row: &Row) -> bool {
        let decides = |gives: Gives| match gives {
            Gives::List(list) => {
                let last = self.table.list(list).rows.last();
                last.is_some_and(|last| last.when.terms.is_empty() && self.surely_decides(last))
            }
            Gives::Npc(_) | Gives::Nothing => true,
        };
        row.chance == Chance::Plain(1.0) && row.mix.iter().all(|entry| decides(entry.gives))
    }

    /// Leaves out what the route's own needs settle, and names the cavern, which is the layer that is left.
    fn tidied(&self, mut route: Route) -> Route {
        let place = |place, wanted| vec![word(self.table, Meaning::Place(place), wanted)];
        let other_layers = [PlaceWord::Surface, PlaceWord::Underground, PlaceWord::Underworld]
            .map(|layer| place(layer, false));
        if other_layers.iter().all(|term| route.clear_of_first_list.contains(term)) {
            route.clear_of_first_list.retain(|term| !other_layers.contains(term));
            route.needs.insert(0, place(PlaceWord::Cavern, true));
        }
        let sure: Vec<Test> =
            route.needs.iter().filter(|term| term.len() == 1).map(|term| term[0]).collect();
        for terms in [&mut route.clear_of_first_list, &mut route.clear_of_later_lists] {
            terms.retain(|term| !term.iter().any(|test| sure.contains(test)));
            for term in terms {
                term.retain(|&test| !sure.contains(&negated(test)));
            }
        }
        route
    }
}

/// Terms that all hold just when the row's condition does not: one for each way to pick a test from
/// each of its terms.
fn terms_to_miss(row: &Row) -> Vec<Term> {
    const MOST_TERMS: usize = 64;
    let mut terms = vec![Term::new()];
    for tests in &row.when.terms {
        let longer = |term: &Term| {
            tests
                .iter()
                .map(|&test| [term.as_slice(), &[negated(test)]].concat())
                .collect::<Vec<_>>()
        };
        terms = terms.iter().flat_map(longer).take(MOST_TERMS).collect();
    }
    terms
}

//! The choice table: named lists of ordered rows.
//!
//! A row fires if its conditions hold and its chance comes up. The first that fires decides: it gives
//! an NPC, nothing, or another list. If that list ends with no row fired, the walk goes on.

use std::sync::Arc;

use super::luck::Chance;
use crate::input::{Origin, same_word};
use crate::terraria::conditions::{Condition, Fact, Names, Quantity, Question, Test, Vocabulary};
use crate::terraria::game::{NpcTypeId, NpcTypes};

/// An index into the lists of a [`ChoiceTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListId(pub usize);

/// What a row, or one entry of its mix, leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Npc(NpcTypeId),
    /// No NPC comes, and the tick still ends.
    Nothing,
    List(ListId),
}

/// One alternative of a row's mix.
#[derive(Clone, Debug)]
pub struct Entry {
    pub weight: f64,
    pub gives: Gives,
    /// Unless these all pass it is left out, and the other entries share its weight.
    pub only_if: Vec<Test>,
    /// The mean number of its NPC that arrive together.
    pub mean_group: f64,
}

impl Entry {
    pub fn plain(weight: f64, gives: Gives) -> Self {
        Self { weight, gives, only_if: Vec::new(), mean_group: 1.0 }
    }
}

/// An NPC that may come along with whatever its row gives.
#[derive(Clone, Copy, Debug)]
pub struct Companion {
    pub chance: f64,
    pub gives: Gives,
}

/// One rule of the choice.
#[derive(Clone, Debug)]
pub struct Row {
    pub id: String,
    pub when: Condition,
    pub chance: Chance,
    pub mix: Vec<Entry>,
    pub companions: Vec<Companion>,
    /// Its weights are counts of samples of the game, and so carry sampling error.
    pub is_sampled: bool,
    /// Where a user wrote it.
    pub origin: Option<Origin>,
}

impl Row {
    /// A row that always fires where its condition holds.
    pub fn certain(id: String, when: Condition, mix: Vec<Entry>) -> Self {
        Self {
            id,
            when,
            chance: Chance::Plain(1.0),
            mix,
            companions: Vec::new(),
            is_sampled: false,
            origin: None,
        }
    }

    /// Everything that it leads to directly, companions included.
    pub fn targets(&self) -> impl Iterator<Item = Gives> + '_ {
        let companions = self.companions.iter().map(|companion| companion.gives);
        self.mix.iter().map(|entry| entry.gives).chain(companions)
    }
}

/// Rows that are tried in order.
#[derive(Clone, Debug)]
pub struct List {
    pub name: String,
    pub rows: Vec<Arc<Row>>,
    /// Some row was put in it. Otherwise it has only been named.
    pub is_defined: bool,
}

/// The NPCs of one spawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spawn {
    /// The one that the row gave. Shares count these.
    pub leader: NpcTypeId,
    pub companions: Vec<NpcTypeId>,
}

impl Spawn {
    pub fn npcs(&self) -> impl Iterator<Item = NpcTypeId> + '_ {
        std::iter::once(self.leader).chain(self.companions.iter().copied())
    }
}

/// The rows of one version of the game or a mod, with the words and the NPCs that they name.
#[derive(Clone, Debug)]
pub struct ChoiceTable {
    pub vocabulary: Arc<Vocabulary>,
    pub npcs: NpcTypes,
    pub lists: Vec<Arc<List>>,
    /// Where the walk for an ordinary attempt begins: a scenario's pools, or else [`Self::SPAWN`].
    pub start: ListId,
    no_worms: Fact,
}

impl ChoiceTable {
    /// The game's own first list.
    pub const SPAWN: ListId = ListId(0);
    /// The list of slime rain's own spawner.
    pub const SLIME_RAIN: ListId = ListId(1);

    pub fn empty() -> Self {
        let vocabulary = Vocabulary::basic().clone();
        let mut table = Self {
            no_worms: vocabulary.lookup("no-worms").expect("this is a basic word"),
            vocabulary: Arc::new(vocabulary),
            npcs: NpcTypes::built_in().clone(),
            lists: Vec::new(),
            start: Self::SPAWN,
        };
        table.list_named("spawn");
        table.list_named("slime-rain");
        table
    }

    pub fn list(&self, id: ListId) -> &List {
        &self.lists[id.0]
    }

    /// The rows of a list, to be changed.
    pub fn rows_mut(&mut self, id: ListId) -> &mut Vec<Arc<Row>> {
        let list = Arc::make_mut(&mut self.lists[id.0]);
        list.is_defined = true;
        &mut list.rows
    }

    /// The list of this name, which is added if it is new.
    pub fn list_named(&mut self, name: &str) -> ListId {
        // Rows mostly name a list that was named a moment ago.
        let exact = self.lists.iter().rposition(|list| list.name == name);
        let alike = || self.lists.iter().position(|list| same_word(&list.name, name));
        exact.or_else(alike).map_or_else(|| self.add_list(name), ListId)
    }

    pub fn add_list(&mut self, name: &str) -> ListId {
        self.lists.push(Arc::new(List {
            name: name.to_owned(),
            rows: Vec::new(),
            is_defined: false,
        }));
        ListId(self.lists.len() - 1)
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.lists.iter().flat_map(|list| &list.rows).map(|row| &**row)
    }

    pub fn names(&self) -> Names<'_> {
        Names::Choice(&self.vocabulary, &self.npcs)
    }

    /// The test that keeps a burrower away while the no-worms rule holds.
    pub fn worms_allowed(&self) -> Test {
        Test { question: Question::Fact(self.no_worms), wanted: false }
    }

    /// What must pass for an entry to stay in its mix: its own tests, its NPC's `limit`, and a
    /// scenario's `unique` and `burrows`.
    pub fn requirements<'a>(&self, entry: &'a Entry) -> impl Iterator<Item = Test> + use<'a> {
        let mut of_npc = [None; 3];
        if let Gives::Npc(id) = entry.gives {
            let npc = self.npcs.get(id);
            let enemy = self.npcs.enemy(npc.enemy);
            of_npc = [
                (enemy.burrows == Some(true)).then(|| self.worms_allowed()),
                npc.limit.map(|limit| Test::fewer_than(limit, Quantity::Alive(id))),
                (enemy.unique == Some(true))
                    .then(|| Test::fewer_than(1, Quantity::AliveAs(npc.enemy))),
            ];
        }
        entry.only_if.iter().copied().chain(of_npc.into_iter().flatten())
    }
}
